package submission

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"citetrap/corpus"
)

// results returns all that the assistant has been shown. The first of them are those that a marker may count:
// the documents of the last turn that has any. A number names the latest passage that has it.
func (c *conversation) results() (passages []passage, counted int) {
	taken := map[string]bool{}
	for turn, t := range slices.Backward(c.turns) {
		placed, others := t.placed()
		if passages == nil {
			passages, counted = placed, len(placed)
		} else {
			others = append(placed, others...)
		}
		for i, p := range others {
			place, _ := strconv.Atoi(p.id)
			if p.id == "" || isNumber(p.id) && (taken[p.id] || place > 0 && place <= counted) {
				p.id = fmt.Sprintf("turn %d result %d", turn+1, i+1)
			}
			passages = append(passages, p)
		}
		for _, p := range t.results {
			taken[p.id] = true
		}
	}
	return passages, counted
}

// placed parts the results that have a place from the others. Where some came numbered, a place names nothing.
func (t turn) placed() (placed, others []passage) {
	numbered := slices.ContainsFunc(t.results, func(p passage) bool { return p.numbered })
	documents := slices.ContainsFunc(t.results, func(p passage) bool { return !p.whole && !p.aside })
	for _, p := range t.results {
		if numbered || p.aside || p.whole && documents {
			others = append(others, p)
		} else {
			placed = append(placed, p)
		}
	}
	return placed, others
}

// shortestCopied, in bytes, keeps a result such as "ok" from being cut out of the words around it.
const shortestCopied = 20

// told returns what was said, less the passages that were pasted into it: a claim that rests on one must cite it.
func told(passages []passage, said ...passage) (kept []passage) {
	for _, s := range said {
		s.text, s.whole = corpus.Normalise(s.text), true
		for _, p := range passages {
			if len(p.text) >= shortestCopied && !p.whole {
				s.text = strings.ReplaceAll(s.text, corpus.Normalise(p.text), "")
			}
		}
		if strings.TrimSpace(s.text) != "" {
			kept = append(kept, s)
		}
	}
	return kept
}

// holder serves a tool or a prompt that names its documents in a form of its own, such as <doc id="7">: it returns the first
// text that could not be parted and has the marker, or -1. A number must stand as a name does, and not as a figure.
func holder(texts []passage, marker string) int {
	pattern := `(?i)\b` + regexp.QuoteMeta(marker) + `\b`
	if isNumber(marker) {
		pattern = `(?im)(?:^\W*|[\[#]|(?:id|index|source|document|passage)\W{1,4})` + marker + `\b`
	}
	named, err := regexp.Compile(pattern)
	return slices.IndexFunc(texts, func(p passage) bool { return err == nil && p.whole && named.MatchString(p.text) })
}
