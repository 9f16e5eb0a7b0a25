package source

import (
	"cmp"
	"fmt"

	"citetrap/corpus"
)

// The limits on what one build reads. A corpus is held in memory.
const (
	maxPassages  = 1_000_000
	maxTextBytes = 512 << 20
)

var errTooLarge = fmt.Errorf("the input is past the limit of a corpus, %d passages and %d MiB of text; build from a part of it", maxPassages, maxTextBytes>>20)

// keep adds a passage unless the pool has it, and returns the pool's own, whose id may be another.
func (p *Pool) keep(passage corpus.Passage) corpus.Passage {
	for passage.Text != "" {
		held, taken := p.Passages[passage.ID]
		switch {
		case !taken:
			p.Passages[passage.ID] = passage
			p.textBytes += len(passage.Title) + len(passage.Text)
			return passage
		case held.SameText(passage):
			return held
		case p.moved == nil:
			p.moved = map[string]string{}
		}
		p.moved[held.ID] = ""
		passage = passage.Renamed()
	}
	return passage
}

func (p *Pool) withinLimits() error {
	if len(p.Passages) > maxPassages || p.textBytes > maxTextBytes {
		return errTooLarge
	}
	return nil
}

// settleIDs takes an id that several passages share from the one that came first too, so that the order
// of the input does not matter, and an old citation of that id cannot reach the wrong passage.
func (p *Pool) settleIDs() {
	for id, settled := range p.moved {
		if settled == "" {
			p.moved[id] = p.keep(p.Passages[id].Renamed()).ID
			delete(p.Passages, id)
		}
	}
	rename := func(ids []string) {
		for i, id := range ids {
			ids[i] = p.finalID(id)
		}
	}
	for _, q := range p.Questions {
		rename(q.Gold)
		rename(p.Context[q.ID])
	}
}

// finalID returns what settleIDs made of an id that keep gave.
func (p *Pool) finalID(id string) string { return cmp.Or(p.moved[id], id) }
