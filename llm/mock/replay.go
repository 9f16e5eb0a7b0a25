package mock

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"citetrap/internal/cache"
	"citetrap/internal/records"
)

const howToReply = `Below are instructions, each followed by its requests: an id, a space, and the user's message.
Answer each request on its own, as if you had seen no other. Write one line of JSON for each:
{"id":"THE ID","reply":THE JSON OBJECT THAT THE INSTRUCTIONS ASK FOR}
`

// Replay serves replies that a model wrote elsewhere, and collects the requests that have none.
// Results mean nothing while any is pending.
type Replay struct {
	replies map[string]string
	mu      sync.Mutex
	// pending holds each request's line under its instructions.
	pending map[string][]string
}

// OpenReplay reads the replies in the JSONL files of dir.
func OpenReplay(dir string) (*Replay, error) {
	r := &Replay{replies: map[string]string{}, pending: map[string][]string{}}
	paths, err := filepath.Glob(filepath.Join(dir, "*.jsonl"))
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		lines, err := records.All[struct {
			ID    string `json:"id"`
			Reply any    `json:"reply"`
		}](path)
		if err != nil {
			return nil, err
		}
		for _, line := range lines {
			r.replies[line.ID] = asText(line.Reply)
		}
	}
	return r, nil
}

// Reply is for Server.Reply. A request is known by its first and last message.
func (r *Replay) Reply(request Request) Reply {
	instructions := ""
	if len(request.Messages) > 1 {
		instructions = request.Messages[0].Text()
	}
	id := cache.Key(instructions, request.Last())[:10]
	if text, ok := r.replies[id]; ok {
		return Reply{Text: text}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.pending[instructions] = append(r.pending[instructions], id+" "+request.Last())
	// Agreeing brings out most of the later questions in the same round.
	return Judge(request)
}

// Pending writes out the requests that had no reply, or returns "". Their ids are digests, so sorting shuffles them.
func (r *Replay) Pending() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.pending) == 0 {
		return ""
	}
	var out strings.Builder
	out.WriteString(howToReply)
	for _, instructions := range slices.Sorted(maps.Keys(r.pending)) {
		lines := slices.Compact(slices.Sorted(slices.Values(r.pending[instructions])))
		fmt.Fprintf(&out, "\n# Instructions\n%s\n# %d requests\n%s\n", instructions, len(lines), strings.Join(lines, "\n"))
	}
	return out.String()
}
