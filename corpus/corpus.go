// Package corpus holds passages, the questions asked about them, and the
// folder that stores both.
package corpus

// Passage is one searchable, citable piece of text.
type Passage struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Text  string `json:"text"`
	// Edited marks text that a trap wrote or changed: it may state false things.
	Edited bool `json:"edited"`
}

// Question is a question with its gold data, which no analyst may see.
type Question struct {
	ID      string   `json:"id"`
	Text    string   `json:"question"`
	Answer  string   `json:"answer"`
	Aliases []string `json:"aliases"`
	Type    string   `json:"type"`
	// Gold holds the ids of the passages that establish the answer.
	Gold []string `json:"gold"`
}

// The question types that every source maps its own onto where it can.
const (
	Bridge     = "bridge"
	Comparison = "comparison"
)

// Info is the content of corpus.json.
type Info struct {
	Format  int    `json:"format"`
	Name    string `json:"name"`
	Source  string `json:"source"`
	Licence string `json:"licence"`
	Digest  string `json:"digest"`
	// Dropped counts the questions that each gate removed.
	Dropped map[string]int `json:"dropped"`
}

// Corpus is read-only once made, so goroutines may share it.
type Corpus struct {
	Info      Info
	Passages  []Passage
	Questions []Question

	passageAt map[string]int
}

// Passage returns the passage that has exactly this id.
func (c *Corpus) Passage(id string) (Passage, bool) {
	at, ok := c.passageAt[id]
	if !ok {
		return Passage{}, false
	}
	return c.Passages[at], true
}
