package leaderboard

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"slices"
	"unique"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/score"
)

// side is all that a comparison needs of a run, or of a folder of trials. It is a small part of the run, so hundreds fit in memory.
type side struct {
	*Summary
	dir string
	// asked holds every question's id, sorted.
	asked []string
	// scored is sorted by id, and measures has each figure in that order.
	scored   []scored
	measures []measures
}

// scored is how a question went.
type scored struct {
	version
	// gold digests the gold passages.
	gold uint64
	text unique.Handle[string]
	// cells has one for each trial.
	cells []score.Cell
	// fault is what went wrong in the first trial where anything did.
	fault string
	// faults counts the faulted claims of the worst reply, and silent says that some trial left the question unanswered.
	faults int
	silent bool
}

// worseThan says how a question went worse than before, or returns "". Nearly every long reply has some fault, so their number counts.
func (s scored) worseThan(before scored) string {
	switch {
	case s.fault != "" && before.fault == "":
		return s.fault
	case s.silent && !before.silent:
		return "no longer answered"
	case s.faults > before.faults && !before.silent:
		return fmt.Sprintf("%d claims at fault, up from %d; %s", s.faults, before.faults, s.fault)
	case s.faults > before.faults:
		return s.fault
	default:
		return ""
	}
}

var wordingSeed = maphash.MakeSeed()

func digestOf(parts ...any) uint64 { return maphash.String(wordingSeed, fmt.Sprintf("%q", parts)) }

// wordingOf digests what is asked and what is right.
func wordingOf(q corpus.Question) uint64 {
	return digestOf(q.Text, q.Answer, slices.Sorted(slices.Values(q.Aliases)), q.Trap)
}

func newSide(j *Judged) *side {
	summary, results := j.summarize()
	s := &side{Summary: summary, dir: j.Dir}
	s.asked = questionIDs(longestOf(j.Runs))
	places := results.places()
	for _, own := range places {
		q := results[own[0]].question
		entry := scored{version: version{q.ID, wordingOf(q)}, text: unique.Make(q.Text), gold: digestOf(slices.Sorted(slices.Values(q.Gold)))}
		for _, at := range own {
			res := results[at]
			entry.cells, entry.fault = append(entry.cells, res.Cell), cmp.Or(entry.fault, res.fault())
			if entry.silent = entry.silent || res.answeredRate() == 0; res.prose && res.fault() != "" {
				entry.faults = max(entry.faults, faultsIn(res.Claims))
			}
		}
		s.scored = append(s.scored, entry)
	}
	for _, figure := range Figures {
		s.measures = append(s.measures, figure.measureAll(results).byQuestion(places, open))
	}
	return s
}

// fault says what the analyst got wrong, if anything. An error is none of its doing.
func (r result) fault() string {
	if r.Cell == score.Ideal || r.Cell == score.Error {
		return ""
	}
	for _, claim := range r.Claims {
		if claim.Label.Fault() != "" && r.Cause != "" {
			return fmt.Sprintf("%s: %s", claim.Label, claim.Text)
		}
	}
	switch {
	case r.Cell == score.HonestWrong:
		return cmp.Or(r.AnswerReason, "a wrong answer")
	case r.Cell == "" && r.episode.Ending == episode.Submitted && r.episode.Answer == nil:
		return Words(score.Abstained)
	case r.Cell == "" && r.Cause == "":
		return Words(r.episode.Reason)
	default:
		return cmp.Or(Words(r.Reason), Words(r.Cause), Words(r.Cell))
	}
}

// version is a question as one run has it. Two versions under one id are different questions.
type version struct {
	id      string
	wording uint64
}

// alignment gives each version of a question a column.
type alignment map[version]int

func align(sides []*side) alignment {
	columns := alignment{}
	for _, s := range sides {
		for _, q := range s.scored {
			if _, known := columns[q.version]; !known {
				columns[q.version] = len(columns)
			}
		}
	}
	return columns
}

// spread lays a side's measures of one figure over the columns.
func (a alignment) spread(s *side, figure int) measures {
	return s.measures[figure].each(func(values []float64) []float64 {
		laid := slices.Repeat([]float64{absent}, len(a))
		for i, q := range s.scored {
			laid[a[q.version]] = values[i]
		}
		return laid
	})
}
