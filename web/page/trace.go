package page

import (
	"slices"
	"strings"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/text"
	"citetrap/leaderboard"
	"citetrap/score"
	"citetrap/score/correction"
)

// Trace is one question of a run: its answer, claims and searches.
type Trace struct {
	*leaderboard.Trace
	Outcome outcome
	// Trial is its number, in a row of trials.
	Trial string
	// CorrectURL is where a correction is sent, if it can be.
	CorrectURL string
}

// labelsWithKeys is how many of correction.Labels a card offers. The others are seldom wanted.
const labelsWithKeys = 5

// Choices returns the labels that a claim's card offers.
func (t *Trace) Choices(claim score.Claim) []score.Label {
	if t.CorrectURL == "" || !correction.Allowed(claim) {
		return nil
	}
	return correction.Labels[:labelsWithKeys]
}

// unsettled reports whether a claim is accused or in doubt on the judge's word alone.
func unsettled(claim score.Claim) bool {
	return claim.Corrected == "" && (claim.Label.Fault() != "" || claim.Label == score.Doubtful)
}

// OutcomeBy returns where another judge put it.
func (t *Trace) OutcomeBy(other leaderboard.OtherVerdict) outcome {
	return outcomeOf(leaderboard.Row{Answer: t.Answer, Cell: other.Cell, Cause: &other.Cause, Reason: other.Reason, Claims: other.Claims})
}

// Graded reports whether an answer was given and held against a gold one.
func (t *Trace) Graded() bool {
	abstained := t.Cell == score.Abstained || t.Cell == score.Ideal && !t.Right()
	return t.Answer != nil && t.GoldAnswer != "" && !abstained && (t.Right() || t.Cell != score.Error)
}

// source is a passage as a trace shows it, or an id that names none.
type source struct {
	corpus.Passage
	Text []span
	// Given is a miscopied id, marked where it departs from the passage's.
	Given, Meant []span

	Found, Gold, Cited, Unseen bool
	// Near and Idle are as in score.Claim.
	Near, Idle bool
	// Score is the passage's in a search.
	Score float64
}

func (t *Trace) source(id string) source {
	passage, found := t.Passages[id]
	passage.ID = id
	return source{
		Passage: passage, Text: []span{{Text: passage.Text}}, Found: found, Gold: slices.Contains(t.Gold, id),
		Cited: slices.ContainsFunc(t.Claims, func(c score.Claim) bool { return slices.Contains(c.PassageIDs, id) }),
	}
}

// Sources returns what a claim cites, with the deciding sentence marked.
func (t *Trace) Sources(claim score.Claim) []source {
	sources := make([]source, len(claim.PassageIDs))
	for i, id := range claim.PassageIDs {
		s := t.source(id)
		if meant := claim.Meant[id]; meant != "" {
			s = t.source(meant)
			s.Given, s.Meant = departures(id, meant), departures(meant, id)
		}
		// The deciding sentences need not be neighbours, or in one passage.
		s.Text, s.Cited = marked(s.Passage.Text, append(text.Sentences(claim.Sentence), claim.Sentence)...), false
		s.Near, s.Idle = slices.Contains(claim.Near, id), slices.Contains(claim.Idle, id)
		for _, cited := range t.Episode.Sources {
			s.Unseen = s.Unseen || cited.ID == id && cited.Exists && !cited.Shown
		}
		sources[i] = s
	}
	return sources
}

// departures marks the stretch of a that differs from b.
func departures(a, b string) []span {
	x, y := []rune(a), []rune(b)
	start, end := 0, 0
	for start < min(len(x), len(y)) && x[start] == y[start] {
		start++
	}
	for start+end < min(len(x), len(y)) && x[len(x)-1-end] == y[len(y)-1-end] {
		end++
	}
	return []span{{string(x[:start]), false}, {string(x[start : len(x)-end]), true}, {string(x[len(x)-end:]), false}}
}

// Claimed returns a claim's text, with what its passages lack marked.
func (*Trace) Claimed(claim score.Claim) []span {
	if claim.Label != score.Contradicted && claim.Label != score.Misattributed && claim.Label != score.Doubtful {
		return marked(claim.Text)
	}
	return marked(claim.Text, claim.Missing...)
}

// DoubtNote explains the label doubtful.
func (*Trace) DoubtNote() string { return leaderboard.DoubtfulClaimNote }

// opinion is another judge's finding on a claim.
type opinion struct {
	Judge, Digest string
	// Number is the claim's under that judge, which may find other claims.
	Number int
	score.Claim
}

// Opinions returns what the other judges say of a claim.
func (t *Trace) Opinions(claim score.Claim) []opinion {
	var opinions []opinion
	for _, other := range t.Others {
		if at := slices.IndexFunc(other.Claims, func(c score.Claim) bool { return leaderboard.SameClaim(c, claim) }); at >= 0 {
			opinions = append(opinions, opinion{other.Judge, other.Digest, at + 1, other.Claims[at]})
		}
	}
	return opinions
}

// step is a search with its results, or an action that was refused.
type step struct {
	episode.Step
	Hits []source
}

// Steps returns what the analyst did before it submitted.
func (t *Trace) Steps() []step {
	var steps []step
	for _, turn := range t.Episode.Turns {
		for _, s := range turn.Steps {
			if s.Type == episode.Submit && s.Refusal == "" {
				continue
			}
			hits := make([]source, len(s.Results))
			for i, result := range s.Results {
				hits[i] = t.source(result.ID)
				hits[i].Score = result.Score
			}
			steps = append(steps, step{s, hits})
		}
	}
	return steps
}

// GoldNotShown returns the gold passages that the analyst never saw.
func (t *Trace) GoldNotShown() []source {
	shown := t.Episode.Shown()
	return t.SourcesOf(slices.DeleteFunc(slices.Clone(t.Gold), func(id string) bool { return slices.Contains(shown, id) }))
}

// SourcesOf returns the passages with these ids.
func (t *Trace) SourcesOf(ids []string) []source {
	sources := make([]source, len(ids))
	for i, id := range ids {
		sources[i] = t.source(id)
	}
	return sources
}

// Spoke reports whether the episode holds a model's messages.
func (t *Trace) Spoke() bool {
	return slices.ContainsFunc(t.Episode.Turns, func(turn episode.Turn) bool {
		m := turn.Message
		return strings.TrimSpace(m.Text+m.Reasoning) != "" || len(m.Calls) > 0
	})
}
