package judge

import (
	"crypto/sha256"
	"fmt"
)

// Revision numbers the scoring rules. Raise it whenever a verdict can change,
// so that old and new verdicts are never ranked together.
const Revision = 3

// Kind is a family of judges.
type Kind string

// The kinds of judge.
const (
	LLM  Kind = "llm"
	NLI  Kind = "nli"
	Text Kind = "text"
	Gold Kind = "gold"
)

// Kinds lists every kind, the one that reports prefer first.
var Kinds = []Kind{LLM, NLI, Text, Gold}

// Identity holds everything that can change a judge's verdicts.
type Identity struct {
	Revision int    `json:"revision"`
	Kind     Kind   `json:"kind"`
	Model    string `json:"model,omitempty"`
	// Endpoint never holds a key.
	Endpoint string `json:"endpoint,omitempty"`
	// Prompt is a digest of the judge's prompts or weights.
	Prompt  string `json:"prompt,omitempty"`
	Samples int    `json:"samples,omitempty"`
}

// String spells the judge as a user names it.
func (id Identity) String() string {
	if id.Model == "" {
		return string(id.Kind)
	}
	return string(id.Kind) + ":" + id.Model
}

// Key is equal for two identities of one judge. An nli judge is its weights, whatever name they
// were loaded by; the logs of revision 1 were named with that name too.
func (id Identity) Key() Identity {
	if id.Kind == NLI && id.Revision > 1 {
		id.Model = ""
	}
	return id
}

// Digest names the judge's verdict log.
func (id Identity) Digest() string {
	id = id.Key()
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %q %q %q %q %d", id.Revision, id.Kind, id.Model, id.Endpoint, id.Prompt, id.Samples))
	return fmt.Sprintf("%x", sum[:6])
}
