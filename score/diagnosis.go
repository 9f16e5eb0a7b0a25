package score

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"citetrap/corpus"
	"citetrap/judge"
	"citetrap/score/exact"
)

// Diagnosis says where the support is that a faulted claim lacks.
type Diagnosis string

// The diagnoses.
const (
	// WrongMarker says that another passage that the analyst was given supports the claim.
	WrongMarker Diagnosis = "wrong_marker"
	// NotRetrieved says that only a passage that it was not given does.
	NotRetrieved Diagnosis = "not_retrieved"
	NoSource     Diagnosis = "no_source"
)

// Diagnoses lists them in the order in which they are tried.
var Diagnoses = []Diagnosis{WrongMarker, NotRetrieved, NoSource}

const (
	hitsPerClaim = 5
	// The judge reads a claim against mostCandidates passages at once, each with leastShared of its words.
	mostCandidates = 2
	leastShared    = 1.0 / 3
)

// diagnose costs the judge at most two readings of a faulted claim, and two calls for a whole reply.
func (s scoring) diagnose(ctx context.Context) error {
	open := filter(s.claims, func(c *labelled) bool { return c.Label.Fault() != "" })
	if !s.Diagnose || len(open) == 0 {
		return nil
	}
	for _, c := range open {
		c.Diagnosis = NoSource
	}
	given := s.passages(s.Episode.Shown())
	err := s.lookForSupport(ctx, open, WrongMarker, func(c *labelled) ([]corpus.Passage, error) {
		return filter(given, func(p corpus.Passage) bool { return !slices.Contains(c.statement.Evidence, p) || c.Label == Miscopied }), nil
	})
	if err != nil {
		return err
	}
	open = filter(open, func(c *labelled) bool { return c.Diagnosis == NoSource })
	return s.lookForSupport(ctx, open, NotRetrieved, func(c *labelled) ([]corpus.Passage, error) { return s.notGiven(c, given) })
}

// notGiven returns the question's sources, what the claim cites unseen, and what a search for it finds, less what was given.
func (s scoring) notGiven(c *labelled, given []corpus.Passage) (found []corpus.Passage, err error) {
	var hits []corpus.Hit
	if s.Search != nil {
		hits, err = s.Search(c.statement.LeadIn+" "+c.Text, hitsPerClaim)
	}
	found = s.passages(slices.Concat(s.Question.Gold, c.PassageIDs))
	for _, hit := range hits {
		found = append(found, hit.Passage)
	}
	return filter(found, func(p corpus.Passage) bool {
		return !slices.ContainsFunc(given, func(g corpus.Passage) bool { return g.Text == p.Text })
	}), err
}

// lookForSupport gives a diagnosis to each claim that the likeliest of its candidates support. One that the judge fails on gets none.
func (s scoring) lookForSupport(ctx context.Context, open []*labelled, d Diagnosis, among func(*labelled) ([]corpus.Passage, error)) error {
	var tried []*labelled
	var statements []Statement
	for _, c := range open {
		candidates, err := among(c)
		if err != nil {
			return err
		}
		asked := c.statement.Statement
		if asked.Marked, asked.Asserted, asked.Evidence = true, true, likeliest(c.Text, candidates); len(asked.Evidence) > 0 {
			statement := Citing(asked)
			statement.Code = c.statement.Code
			tried, statements = append(tried, c), append(statements, statement)
		}
	}
	found, err := judgeAll(ctx, s.judge, s.reply(), statements)
	for i, f := range found {
		switch c := tried[i]; {
		case f.Label == Supported || f.Leans == Supported:
			c.Diagnosis, c.FoundIn, c.FoundSentence = d, holding(f.statement.Statement, f.Sentence), f.Sentence
		case f.Label == Unjudged:
			c.Diagnosis = ""
		}
	}
	return err
}

// likeliest returns the distinct passages that have most of a claim's words, the best first.
func likeliest(claim string, candidates []corpus.Passage) []corpus.Passage {
	said, shares := exact.WordsOf(claim), map[string]float64{}
	candidates = filter(candidates, func(p corpus.Passage) bool {
		_, repeated := shares[p.ID]
		shares[p.ID] = said.ShareIn(exact.WordsOf(p.Title, p.Text))
		return !repeated && shares[p.ID] >= leastShared
	})
	slices.SortStableFunc(candidates, func(a, b corpus.Passage) int { return cmp.Compare(shares[b.ID], shares[a.ID]) })
	return candidates[:min(len(candidates), mostCandidates)]
}

// holding returns the id of the passage that has the deciding sentence, or else of the likeliest.
func holding(s judge.Statement, sentence string) []string {
	at := slices.IndexFunc(s.Evidence, func(p corpus.Passage) bool { return strings.Contains(p.Text, sentence) })
	return []string{s.Evidence[max(at, 0)].ID}
}
