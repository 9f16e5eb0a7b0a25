package score

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"citetrap/corpus"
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
	// The judge reads a claim against mostCandidates passages at once, if they have enough of its words.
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
		if candidates = c.likeliest(candidates); len(candidates) > 0 {
			tried, statements = append(tried, c), append(statements, c.citingToo(candidates))
		}
	}
	found, err := s.judgeAll(ctx, statements)
	for i, f := range found {
		switch c := tried[i]; {
		// Among all of a corpus's passages, some will leave a judge in doubt by chance.
		case f.Label == Supported, f.Leans == Supported && d == WrongMarker:
			c.recordSupport(d, f)
		case f.Label == Unjudged:
			c.Diagnosis = ""
		}
	}
	return err
}

// reusableEvidence returns the passages that may support a part of the claim.
func (c *labelled) reusableEvidence() []corpus.Passage {
	if c.Label == Contradicted || c.Label == Miscopied {
		return nil
	}
	return c.statement.Evidence
}

// likeliest returns the distinct passages that have most of the claim's words, the best first. Those that its own lack count twice.
func (c *labelled) likeliest(candidates []corpus.Passage) []corpus.Passage {
	said, shares := exact.WordsOf(c.Text), map[string]float64{}
	lacking := said.Less(wordsIn(c.reusableEvidence()))
	candidates = filter(candidates, func(p corpus.Passage) bool {
		_, repeated := shares[p.ID]
		words := exact.WordsOf(p.Title, p.Text)
		shares[p.ID] = said.ShareIn(words) + lacking.ShareIn(words)
		return !repeated && said.ShareIn(words) >= leastShared
	})
	slices.SortStableFunc(candidates, func(a, b corpus.Passage) int { return cmp.Compare(shares[b.ID], shares[a.ID]) })
	return candidates[:min(len(candidates), mostCandidates)]
}

// citingToo returns the claim as it would be with markers for other passages. Its own stay if they have words of it that those lack.
func (c *labelled) citingToo(others []corpus.Passage) Statement {
	asked := c.statement.Statement
	asked.Marked, asked.Asserted, asked.Evidence = true, true, others
	if len(exact.WordsOf(c.Text).Less(wordsIn(others)).In(wordsIn(c.reusableEvidence()))) > 0 {
		asked.Evidence = slices.Concat(others, c.reusableEvidence())
	}
	statement := Citing(asked)
	statement.Code = c.statement.Code
	return statement
}

// recordSupport names the new passage that has the deciding sentence, or else the likeliest.
func (c *labelled) recordSupport(d Diagnosis, again *labelled) {
	c.Diagnosis, c.FoundIn = d, []string{again.statement.Evidence[0].ID}
	for _, p := range slices.Backward(again.statement.Evidence) {
		if again.Sentence != "" && strings.Contains(p.Text, again.Sentence) && !slices.Contains(c.reusableEvidence(), p) {
			c.FoundIn, c.FoundSentence = []string{p.ID}, again.Sentence
		}
	}
}
