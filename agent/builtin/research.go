package builtin

import (
	"slices"

	"citetrap/agent/episode"
)

// research is what an analyst has found so far in one episode.
type research struct {
	state    *episode.State
	question *question
	// pages holds each passage that a search returned, once, in the order seen.
	pages []*page
	// err is the first failure of a search, after which searches find nothing.
	err error
}

// search returns nothing once the searches are used up.
func (d *research) search(query string, k int) []*page {
	if d.state.Rules().Retrieve > 0 {
		return d.retrieved()
	}
	action := episode.Action{Type: episode.Search, Query: query, K: k}
	if d.err != nil || d.state.SearchesLeft() == 0 || action.Check() != nil {
		return nil
	}
	var observation episode.Observation
	observation, d.err = d.state.Do(action)
	hits := make([]*page, len(observation.Results))
	for i, passage := range observation.Results {
		at := slices.IndexFunc(d.pages, func(p *page) bool { return p.ID == passage.ID })
		if at < 0 {
			at, d.pages = len(d.pages), append(d.pages, newPage(passage))
		}
		hits[i] = d.pages[at]
	}
	return hits
}

// retrieved stands in for every search where the rules make the only one.
func (d *research) retrieved() []*page {
	if d.err == nil && d.state.SearchesLeft() > 0 {
		var passages []episode.Passage
		passages, d.err = d.state.Retrieve()
		for _, passage := range passages {
			d.pages = append(d.pages, newPage(passage))
		}
	}
	return slices.Clone(d.pages)
}

func (d *research) shown() []episode.Passage {
	passages := make([]episode.Passage, len(d.pages))
	for i, p := range d.pages {
		passages[i] = p.Passage
	}
	return passages
}
