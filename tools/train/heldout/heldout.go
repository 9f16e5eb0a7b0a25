// Package heldout says which of people's labels are kept out of training, so that the scoreboard can count on those alone.
package heldout

import "crypto/sha256"

// Group holds out a fifth of the groups of attribution/.
func Group(name string) bool { return sha256.Sum256([]byte(name))[0]%5 == 0 }

// Question holds out half of the questions of answers.jsonl.
func Question(question string) bool { return sha256.Sum256([]byte(question))[0]%2 == 0 }
