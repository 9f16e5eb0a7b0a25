package agent

import (
	"slices"
	"strings"
	"sync"

	"citetrap/agent/episode"
)

// Canned is the replies that an endpoint is known to send whatever the question, such as a notice of an outage.
// It is safe for concurrent use.
type Canned struct {
	mu      sync.Mutex
	replies []string
}

// Known returns them, in the order in which they were found. The caller must not change the list.
func (c *Canned) Known() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clip(c.replies)
}

// In returns the canned reply that an episode took for the model's, or "".
func (c *Canned) In(e *episode.Episode) string {
	for _, turn := range e.Turns {
		if said := wording(turn.Message); c.has(said) {
			return said
		}
	}
	return ""
}

func (c *Canned) has(said string) bool { return slices.Contains(c.Known(), said) }

// Add makes a reply known.
func (c *Canned) Add(said string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if said != "" && !slices.Contains(c.replies, said) {
		c.replies = append(c.replies, said)
	}
}

func wording(message episode.Message) string {
	said := []string{strings.TrimSpace(message.Text)}
	for _, call := range message.Calls {
		said = append(said, call.Name, call.Arguments)
	}
	return strings.Join(said, "")
}
