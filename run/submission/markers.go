package submission

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/prose"
	"citetrap/run"
)

// setOf turns answers into episodes.
func setOf(path string, answers []answer, options Options) (*Set, error) {
	seen, repeats := seen{}, map[string]int{}
	for i := range answers {
		if err := answers[i].checkQuestion(seen, repeats, options.Separately); err != nil {
			return nil, fmt.Errorf("%s: %w", answers[i].place, err)
		}
	}
	set, err := counting{first: 1}.read(answers)
	if err != nil {
		return nil, err
	}
	marked := 0
	for _, e := range set.Episodes {
		marked += min(len(e.Sources), 1)
	}
	// In answers that cite nothing by design, a rare marker was copied from a passage.
	if marked == 0 && !options.Separately || options.NoMarkers && 2*marked < len(answers) {
		return set, set.citeAll(path, options)
	}
	chosen, notices, err := countingOf(answers, set.Episodes)
	if err == nil && notices != nil {
		set, err = chosen.read(answers)
	}
	if err != nil {
		return nil, err
	}
	set.Notices = notices
	return set, set.checkMarkers(path, answers, options)
}

func (c counting) read(answers []answer) (*Set, error) {
	stored := map[string]corpus.Passage{}
	set := &Set{Passage: func(id string) (corpus.Passage, bool) { p, ok := stored[id]; return p, ok }}
	for _, a := range answers {
		e, err := c.episode(a, stored)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", a.place, err)
		}
		set.Questions, set.Episodes = append(set.Questions, a.question), append(set.Episodes, e)
	}
	// Pipelines retrieve their own passages, so the questions alone decide which runs can be compared.
	sorted := slices.SortedFunc(slices.Values(set.Questions), func(a, b corpus.Question) int { return cmp.Compare(a.ID, b.ID) })
	for i := range sorted {
		sorted[i].Type = ""
	}
	set.Corpus = run.Corpus{Name: "own", Digest: digest(sorted), Source: "questions and passages that came with the answers", Questions: len(sorted)}
	return set, nil
}

// episode reads one answer, and adds its passages to stored. Chunks that share a name are one passage under it.
func (c counting) episode(a answer, stored map[string]corpus.Passage) (*episode.Episode, error) {
	named, chunks := prose.Names{}, map[string][]int{}
	var shown []string
	add := func(name string, chunk int) string {
		key := prose.FoldName(name)
		if named[key] == "" {
			// Every line may have its own [1].
			named[key] = a.question.ID + "#" + name
		}
		if held := chunks[named[key]]; len(held) == 0 || held[len(held)-1] != chunk {
			chunks[named[key]] = append(held, chunk)
		}
		return named[key]
	}
	own := make([]string, len(a.passages))
	for i, p := range a.passages {
		if p.id == "" || c.always && !a.bound {
			p.id = strconv.Itoa(c.first + i)
		}
		if own[i] = add(p.id, i); len(chunks[own[i]]) == 1 {
			shown = append(shown, own[i])
		}
	}
	taken := maps.Clone(named)
	for i, p := range a.passages {
		if i < a.counted {
			p.aliases = append(slices.Clip(p.aliases), strconv.Itoa(c.first+i))
		}
		for _, alias := range p.aliases {
			if taken[prose.FoldName(alias)] == "" {
				add(alias, i)
			}
		}
	}
	for key, id := range named {
		if len(chunks[id]) == 1 {
			named[key] = own[chunks[id][0]]
		}
	}

	e := &episode.Episode{QuestionID: a.question.ID, Ending: episode.Submitted, Sources: map[string]episode.Source{}, Retrieved: shown}
	if err := a.submitTo(e, named); err != nil || e.Answer == nil {
		return unanswered(a.question.ID), err
	}
	e.SourceID, e.Earlier = a.sourceID, a.earlier
	for _, id := range shown {
		stored[id] = a.merged(id, chunks[id])
	}
	for _, p := range a.told {
		id := a.question.ID + "##" + p.id
		stored[id], e.Told = corpus.Passage{ID: id, Title: p.title, Text: p.text}, append(e.Told, id)
	}
	for _, citation := range e.Citations {
		for _, marker := range citation.PassageIDs {
			id, exists := named.Find(marker)
			if exists && !slices.Contains(e.Retrieved, id) {
				stored[id], e.Retrieved = a.merged(id, chunks[id]), append(e.Retrieved, id)
			}
			if stored[id].Text == "" && !a.native {
				if at := holder(slices.Concat(a.passages, a.told), marker); at >= 0 {
					id, exists = slices.Concat(own, e.Told)[at], true
				}
			}
			partial := exists && stored[id].Text == "" || slices.ContainsFunc(chunks[id], func(i int) bool { return a.passages[i].partial })
			e.Sources[marker] = episode.Source{ID: cmp.Or(id, marker), Exists: exists, Shown: exists, Partial: partial}
		}
	}
	return e, nil
}

// submitTo makes listed claims the episode's, as on a corpus. Beside markers, or with no ids, they are more of the reply.
func (a answer) submitTo(e *episode.Episode, named prose.Names) error {
	if err := e.ReadReply(a.response, named); err != nil || a.claims == nil {
		return err
	}
	if e.Citations == nil && e.Answer != nil && slices.ContainsFunc(a.claims, func(c episode.Citation) bool { return c.PassageIDs != nil }) {
		e.Prose, e.Reply, e.Citations = false, "", a.claims
		return nil
	}
	parts := []string{a.response}
	for _, c := range a.claims {
		if e.Answer == nil || !strings.Contains(*e.Answer, c.Claim) {
			parts = append(parts, strings.TrimSuffix(c.Claim+" ["+strings.Join(c.PassageIDs, "][")+"]", " []"))
		}
	}
	return e.ReadReply(strings.Join(parts, "\n\n"), named)
}

func (a answer) merged(id string, chunks []int) corpus.Passage {
	var texts []string
	for _, i := range chunks {
		if !slices.Contains(texts, a.passages[i].text) {
			texts = append(texts, a.passages[i].text)
		}
	}
	first := a.passages[chunks[0]]
	return corpus.Passage{ID: id, Title: corpus.Normalise(first.title), Text: corpus.Normalise(strings.Join(texts, " ")), Place: first.origin}
}

// checkMarkers refuses markers that name nothing because of the file, which is no fault of the model's.
func (s *Set) checkMarkers(path string, answers []answer, options Options) error {
	resolved, stray := false, ""
	var textless []string
	for i, e := range s.Episodes {
		a := answers[i]
		for _, marker := range slices.Sorted(maps.Keys(e.Sources)) {
			source := e.Sources[marker]
			switch p, _ := s.Passage(source.ID); {
			case source.Exists:
				if resolved = true; p.Text == "" {
					textless = append(textless, fmt.Sprintf("%s, at %s", cmp.Or(p.Place, "["+marker+"]"), a.place))
				}
			case a.native:
				resolved = true
			case a.absent:
				return fmt.Errorf(`%s: the response cites [%s], but the line has no "passages"; --field says where they are`,
					a.place, marker)
			case a.joined:
				return fmt.Errorf("%s: the response cites [%s], but the passages are one text; give them as a list", a.place, marker)
			case stray == "":
				stray = fmt.Sprintf("[%s], at %s", marker, a.place)
			}
		}
	}
	if !resolved && !options.Separately {
		return fmt.Errorf(`%s: no marker in any response names a passage (the first is %s); a marker such as [1] or [doc-17] must hold a passage's "id", or its number`, path, stray)
	}
	if textless != nil {
		s.Notices = append(s.Notices, fmt.Sprintf(`The text of %d of the cited sources is absent, so claims that rest on them are unjudged. The first is %s. Supply each in the line's "passages", as {"id":URL or file id,"text":…}; for a TREC run, in the corpus.`, len(textless), textless[0]))
	}
	return nil
}

// citeAll makes every passage of an answer its source, in place of any stray marker.
func (s *Set) citeAll(path string, options Options) error {
	answered, shown := false, false
	for _, e := range s.Episodes {
		answered, shown = answered || e.Ending == episode.Submitted, shown || e.Retrieved != nil || e.Told != nil
		if e.Ending != episode.Submitted {
			continue
		}
		e.Citations, e.Sources = nil, map[string]episode.Source{}
		for _, id := range e.Retrieved {
			p, _ := s.Passage(id)
			e.Sources[id] = episode.Source{ID: id, Exists: true, Shown: true, Partial: p.Text == ""}
		}
	}
	s.NoMarkers, s.ByDesign = true, options.NoMarkers
	switch {
	case options.Separately:
		return nil
	case !answered:
		return errors.New(path + ": every response is empty")
	case !shown:
		return errors.New(path + `: no answer has a citation or any "passages", so there is nothing to judge it against`)
	}
	if !slices.ContainsFunc(s.Episodes, func(e *episode.Episode) bool { return e.Retrieved != nil }) {
		s.Notices = append(s.Notices, "No passage or tool result was found, so the only evidence is what the user and the system prompt said.")
	}
	notice := "Nothing is cited in this file, so each claim is judged against all the passages of its answer, and the run is not ranked with cited ones."
	if !s.ByDesign {
		notice += " If that is by design, say so with --no-markers; until then the run fails every gate."
	}
	s.Notices = append(s.Notices, notice)
	return nil
}
