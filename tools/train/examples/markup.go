package main

import (
	"regexp"
	"strings"

	"citetrap/internal/prose"
)

// markup finds a tag, or a true and a false wording. docs/training.md describes them.
var markup = regexp.MustCompile(`(?s)<(/?)([nfdc])>|\{\{(.*?)\|(.*?)\}\}`)

// The tags. Text under none is a fact.
const (
	noFact     = 'n'
	conclusion = 'f'
	disclosure = 'd'
	covered    = 'c'
)

// version is a marked-up reply with at most one of its faults applied.
type version struct {
	text string
	// tags holds the tag over each byte, and starts where each opens.
	tags   []byte
	starts []int
	// faults counts those that the reply has. The one applied put wrong at changed, in the place of right.
	faults       int
	changed      prose.Range
	right, wrong string
}

// faultless is the number of no fault.
const faultless = -1

func versionOf(marked string, fault int) version {
	var v version
	var tag byte
	write := func(s string) {
		v.text += s
		v.tags = append(v.tags, strings.Repeat(string(tag), len(s))...)
	}
	end := 0
	for _, at := range markup.FindAllStringSubmatchIndex(marked, -1) {
		write(marked[end:at[0]])
		end = at[1]
		switch {
		case at[4] >= 0 && at[3] > at[2]:
			tag = 0
		case at[4] >= 0:
			tag, v.starts = marked[at[4]], append(v.starts, len(v.text))
		case v.faults == fault:
			v.right, v.wrong = marked[at[6]:at[7]], marked[at[8]:at[9]]
			v.changed, v.faults = prose.Range{len(v.text), len(v.text) + len(v.wrong)}, v.faults+1
			write(v.wrong)
		default:
			v.faults++
			write(marked[at[6]:at[7]])
		}
	}
	write(marked[end:])
	return v
}

// tagOf returns the one tag over a piece. It is false where the markup parts the piece, and so does not label it.
func (v version) tagOf(p prose.Piece) (byte, bool) {
	counts := map[byte]int{}
	for _, tag := range v.tags[p.Words[0]:p.Words[1]] {
		counts[tag]++
	}
	size := p.Words[1] - p.Words[0]
	for tag, count := range counts {
		if 10*count > 9*size {
			return tag, true
		}
	}
	// A label or a remark before a fact leaves it a fact.
	return 0, 3*counts[0] > size && counts[0]+counts[noFact] == size
}

// opensTag reports whether a piece is the first under its tag.
func (v version) opensTag(pieces []prose.Piece, at int) bool {
	for _, start := range v.starts {
		if start < pieces[at].Words[1] && (at == 0 || pieces[at-1].Words[1] <= start) {
			return true
		}
	}
	return false
}

// touches reports whether the fault is in a piece's words or its own markers.
func (v version) touches(p prose.Piece) bool {
	span := p.Words
	if p.Marked() {
		span[1] = max(span[1], p.Markers[len(p.Markers)-1][1])
	}
	if v.wrong == "" {
		return span[0] <= v.changed[0] && v.changed[0] <= span[1]
	}
	// Punctuation that a fault adds at the edge of a piece is no fault of it.
	shared := v.text[max(span[0], v.changed[0]):max(min(span[1], v.changed[1]), span[0], v.changed[0])]
	return strings.Trim(shared, " .,;:*\n") != ""
}
