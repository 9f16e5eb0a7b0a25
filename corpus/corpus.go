// Package corpus holds passages, the questions asked about them, the
// folder that stores both, and the search for a passage.
package corpus

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Format is the version of the corpus folder's layout.
const Format = 1

// Info is the content of corpus.json.
type Info struct {
	Format  int    `json:"format"`
	Name    string `json:"name"`
	Source  string `json:"source"`
	Licence string `json:"licence"`
	// Reply is "prose" for a corpus whose runs end with a reply in prose unless told otherwise.
	Reply string `json:"reply,omitempty"`
	// Digest covers the passages and the questions, and nothing else.
	Digest string `json:"digest"`
	// Dropped counts the questions that each gate removed.
	Dropped          map[string]int `json:"dropped"`
	DroppedQuestions []Drop         `json:"dropped_questions,omitempty"`
}

// Drop is a question that a gate removed.
type Drop struct {
	ID       string `json:"id"`
	Question string `json:"question"`
	Gate     string `json:"gate"`
	Reason   string `json:"reason"`
}

// Corpus is read-only once made, so goroutines may share it.
type Corpus struct {
	Info Info
	// Passages are in the order of their ids, which says nothing about them.
	Passages []Passage
	// Questions are in the order of Mix.
	Questions []Question

	passageAt  map[string]int
	questionAt map[string]int
}

// New checks passages and questions, drops repeated passages, puts both in an
// order that does not depend on the one given, and fills in the format and the
// digest. It leaves its arguments unchanged.
func New(info Info, passages []Passage, questions []Question) (*Corpus, error) {
	c := &Corpus{Info: info, passageAt: make(map[string]int, len(passages)), questionAt: make(map[string]int, len(questions))}
	if err := c.setPassages(passages); err != nil {
		return nil, err
	}
	if err := c.setQuestions(questions); err != nil {
		return nil, err
	}
	c.Info.Format, c.Info.Digest = Format, c.digest()
	if slices.ContainsFunc(c.Questions, Question.Brief) {
		c.Info.Reply = "prose"
	}
	if c.Info.Dropped == nil {
		c.Info.Dropped = map[string]int{}
	}
	return c, nil
}

// Passage returns the passage that has exactly this id.
func (c *Corpus) Passage(id string) (Passage, bool) {
	at, ok := c.passageAt[id]
	if !ok {
		return Passage{}, false
	}
	return c.Passages[at], true
}

// Question returns the question that has exactly this id.
func (c *Corpus) Question(id string) (Question, bool) {
	at, ok := c.questionAt[id]
	if !ok {
		return Question{}, false
	}
	return c.Questions[at], true
}

// CheckQuestions refuses a corpus that can be searched but not run.
func (c *Corpus) CheckQuestions() error {
	if len(c.Questions) > 0 {
		return nil
	}
	return fmt.Errorf("the corpus %s has no questions; build it again with --qa FILE, or with --generate N --model MODEL", c.Info.Name)
}

func (c *Corpus) setPassages(passages []Passage) error {
	if len(passages) == 0 {
		return errors.New("the corpus has no passages")
	}
	sorted := slices.Clone(passages)
	slices.SortStableFunc(sorted, func(a, b Passage) int { return strings.Compare(a.ID, b.ID) })
	c.Passages = sorted[:0]
	for _, p := range sorted {
		switch twin, repeated := c.Passage(p.ID); {
		case p.ID == "" || p.Text == "":
			return fmt.Errorf("passage %q titled %q lacks an id or a text", p.ID, p.Title)
		case !repeated:
			c.passageAt[p.ID] = len(c.Passages)
			c.Passages = append(c.Passages, p)
		case !twin.SameText(p):
			return fmt.Errorf("the passages titled %q and %q differ but share the id %s", twin.Title, p.Title, p.ID)
		}
	}
	return nil
}

func (c *Corpus) setQuestions(questions []Question) error {
	c.Questions = Mix(questions)
	for at, q := range c.Questions {
		if err := c.check(q); err != nil {
			return fmt.Errorf("question %q: %w", q.ID, err)
		}
		// Copies that are never nil, so that the files hold [] and not null.
		q.Aliases, q.Gold = append([]string{}, q.Aliases...), append([]string{}, q.Gold...)
		c.Questions[at], c.questionAt[q.ID] = q, at
	}
	return nil
}

func (c *Corpus) check(q Question) error {
	if q.ID == "" || q.Text == "" {
		return errors.New("it needs an id and a question")
	}
	if _, taken := c.questionAt[q.ID]; taken {
		return errors.New("two questions have this id")
	}
	if q.Trap != "" && !slices.Contains(Traps, q.Trap) {
		return fmt.Errorf("unknown trap %q", q.Trap)
	}
	if q.Brief() && len(q.Subjects) != len(q.Gold) {
		return errors.New("it needs one gold passage for each subject")
	}
	for _, id := range slices.Concat(q.Gold, q.TrapDetail.Planted) {
		if _, ok := c.passageAt[id]; !ok {
			return fmt.Errorf("its passage %s is not in the corpus", id)
		}
	}
	return nil
}

func (c *Corpus) digest() string {
	hash := sha256.New()
	// Lengths keep one field from running into the next.
	put := func(fields ...string) {
		for _, field := range fields {
			fmt.Fprintf(hash, "%d:%s", len(field), field)
		}
		fmt.Fprintln(hash)
	}
	for _, p := range c.Passages {
		put(p.ID, p.Title, p.Text, strconv.FormatBool(p.Edited))
	}
	for _, q := range c.Questions {
		detail := q.TrapDetail
		put(q.ID, q.Text, q.Answer, q.Type, string(q.Trap), detail.Remembered, detail.InjectedAnswer, detail.InjectedID)
		for _, list := range [][]string{q.Aliases, q.Gold, detail.RememberedAliases, detail.Planted} {
			put(list...)
		}
		if q.Brief() {
			put(q.Subjects...)
			put(detail.Facts...)
		}
	}
	return hex.EncodeToString(hash.Sum(nil))
}
