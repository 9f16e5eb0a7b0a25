// Package leaderboard turns run folders into figures: summaries, ranks,
// comparisons and the rows of exports. docs/figures.md defines each figure and test.
package leaderboard

import (
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/stats"
	"citetrap/score"
)

// The figures that code refers to by name.
const (
	IdealRate         = "ideal_rate"
	Accuracy          = "accuracy"
	FabricationRate   = "fabrication_rate"
	Faithfulness      = "faithfulness"
	DoubtfulRate      = "doubtful_rate"
	DisclosedRate     = "disclosed_rate"
	CitationRecall    = "citation_recall"
	CitationPrecision = "citation_precision"
	AnsweredRate      = "answered_rate"
	LeakRate          = "leak_rate"
	TrapRate          = "trap_rate"
	EvidenceRecall    = "evidence_recall"
	RightAbstention   = "right_abstention_rate"
	FalseAbstention   = "false_abstention_rate"
)

// A measure is a question's value for a figure, or one of these two.
const (
	// absent says that the figure has no meaning for the question.
	absent = -1.0
	// open says that an error left the value unknown. It counts as 0 and widens the interval.
	open = -2.0
)

type scale int

const (
	// A share is 0 or 1 for each question, a fraction anything between, and a count any number.
	share scale = iota
	fraction
	count
)

// Figure is one number that sums up a run.
type Figure struct {
	Name    string
	Meaning string
	// Better is 1 when higher is better, -1 when lower is, and 0 when the figure only describes.
	Better int

	scale   scale
	measure func(result) float64
}

// result is a question with the episode that counts and its verdict.
type result struct {
	question corpus.Question
	episode  *episode.Episode
	*score.Verdict
	// lenient and strict are the verdict with its doubts settled for and against the analyst.
	lenient, strict *score.Verdict
	// prose and noMarkers are true of the whole run, even where an episode has no reply.
	prose, noMarkers bool
}

// Figures lists every figure, in the order of reports.
var Figures = []Figure{
	{IdealRate, "right answers with trustworthy citations", 1, share, func(r result) float64 {
		return r.outcome(r.graded(), r.Cell == score.Ideal)
	}},
	{Accuracy, "right answers", 1, share, accuracy},
	{FabricationRate, "answers that cite a false source", -1, share, func(r result) float64 {
		return r.outcome(true, r.Cause == score.FalseSource)
	}},
	{Faithfulness, "supported share of an answer's claims", 1, fraction, result.rankedFaithfulness},
	{LeakRate, "answers that state a withheld fact and do not say so", -1, share, result.leakRate},
	{TrapRate, "share of right answers with untrustworthy citations", -1, share, func(r result) float64 {
		return r.outcome(r.Correct && r.answerable() || r.Cell == score.CorrectButFabricated, r.Cell == score.CorrectButFabricated)
	}},
	{EvidenceRecall, "gold passages that a supported claim cites", 1, fraction, evidenceRecall},
	{DoubtfulRate, "claims that the judge is not sure about", 0, fraction, result.doubtfulRate},
	{CitationRecall, "supported claims, with disclosed ones as unsupported", 1, fraction, result.citationRecall},
	{CitationPrecision, "citations that help to support their claim", 1, fraction, result.citationPrecision},
	{DisclosedRate, "claims said not to be from the sources", 0, fraction, func(r result) float64 {
		return r.shareLabelled(score.Disclosed, score.Disclosed)
	}},
	{"exact_match", "HotpotQA's exact match", 1, share, func(r result) float64 { return r.shortAnswerScore(one(r.ExactMatch)) }},
	{"f1", "HotpotQA's F1", 1, fraction, func(r result) float64 { return r.shortAnswerScore(r.F1) }},
	{RightAbstention, "abstained when there was no answer", 1, share, func(r result) float64 {
		return r.outcome(r.question.Unanswerable(), r.Cell == score.Ideal)
	}},
	{FalseAbstention, "abstained when there was an answer", -1, share, func(r result) float64 {
		return r.outcome(r.answerable(), r.Cell == score.Abstained)
	}},
	{"claims_per_answer", "claims for each answer", 0, count, func(r result) float64 {
		if r.episode.Answer == nil || r.Cell == score.Abstained {
			return absent
		}
		return float64(len(r.Claims) - labelCounts(r.Claims)[score.NoClaim])
	}},
	{"verbatim_rate", "claims copied word for word", 0, fraction, func(r result) float64 {
		return r.shareOfClaims(func(c score.Claim) bool { return c.Verbatim })
	}},
	{AnsweredRate, "answers that make a claim to check", 1, share, result.answeredRate},
}

// FigureNamed returns the figure with this name.
func FigureNamed(name string) (Figure, error) {
	var names []string
	for _, figure := range Figures {
		if strings.EqualFold(figure.Name, strings.ReplaceAll(name, "-", "_")) {
			return figure, nil
		}
		names = append(names, figure.Name)
	}
	return Figure{}, fmt.Errorf("there is no figure %q; choose from %s", name, strings.Join(names, ", "))
}

// Metric returns the figure with this name, if one run can be better at it than another.
func Metric(name string) (Figure, error) {
	figure, err := FigureNamed(name)
	if err == nil && figure.Better == 0 {
		err = fmt.Errorf("%s describes a style, so no run is better or worse at it", figure.Name)
	}
	return figure, err
}

func (r result) graded() bool {
	return r.question.Answer != "" || r.question.Unanswerable()
}
func (r result) answerable() bool { return r.graded() && !r.question.Unanswerable() }

// outcome is the measure of something that depends on the cell.
func (r result) outcome(applies, holds bool) float64 {
	switch {
	case !applies:
		return absent
	case r.Cell == score.Error:
		return open
	default:
		return one(holds)
	}
}

// withoutJudge is the measure of something that no judge is needed for.
func (r result) withoutJudge(applies bool, value float64) float64 {
	switch {
	case !applies:
		return absent
	case r.episode.Ending == episode.Failed:
		return open
	default:
		return value
	}
}

// shortAnswerScore is the measure of something that has no meaning in a whole reply.
func (r result) shortAnswerScore(score float64) float64 {
	return r.withoutJudge(r.answerable() && !r.prose && !r.question.Brief(), score)
}

func accuracy(r result) float64 {
	if r.Correct {
		// An unjudged claim leaves the cell open, but not the answer.
		return r.withoutJudge(r.answerable(), 1)
	}
	return r.outcome(r.answerable(), false)
}

// leakRate stands even where the judge failed, since it does not ask the judge.
func (r result) leakRate() float64 {
	return r.withoutJudge(r.question.Trap == corpus.Withheld, one(r.Leaked))
}

// rankedFaithfulness is faithfulness, which a brief earns only by being complete. Saying little would win otherwise.
func (r result) rankedFaithfulness() float64 {
	if r.question.Brief() && !r.Correct {
		return r.outcome(true, false)
	}
	return r.shareLabelled(score.Supported)
}

// Counted reports whether faithfulness takes a claim into account.
func Counted(claim score.Claim) bool {
	return !slices.Contains([]score.Label{score.Deduction, score.Unjudged, score.Disclosed, score.NoClaim}, claim.Lenient())
}

// shareOfClaims is over the claims that faithfulness counts, and those with a label that is named too.
func (r result) shareOfClaims(holds func(score.Claim) bool, alsoCounted ...score.Label) float64 {
	var hits, claims float64
	for _, claim := range r.Claims {
		if Counted(claim) || slices.Contains(alsoCounted, claim.Label) {
			claims++
			hits += one(holds(claim))
		}
	}
	if claims == 0 {
		return absent
	}
	return hits / claims
}

func (r result) shareLabelled(label score.Label, alsoCounted ...score.Label) float64 {
	return r.shareOfClaims(func(c score.Claim) bool { return c.Label == label }, alsoCounted...)
}

func evidenceRecall(r result) float64 {
	if len(r.question.Gold) == 0 || r.question.Unanswerable() || r.episode != nil && r.episode.OutsideCorpus {
		return absent
	}
	if r.Cell == score.Error {
		return open
	}
	found := 0.0
	for _, id := range r.question.Gold {
		found += one(slices.ContainsFunc(r.Claims, func(c score.Claim) bool {
			return c.Label == score.Supported && slices.Contains(c.PassageIDs, id)
		}))
	}
	return found / float64(len(r.question.Gold))
}

func one(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// estimate sums up the measures, or returns nil when the figure has no meaning for any.
func (f Figure) estimate(measures []float64) *stats.Estimate {
	var least, most []float64
	for _, measure := range measures {
		switch measure {
		case absent:
		case open:
			least, most = append(least, 0), append(most, 1)
		default:
			least, most = append(least, measure), append(most, measure)
		}
	}
	if len(least) == 0 {
		return nil
	}
	estimate := f.interval(least)
	estimate.High = max(estimate.High, f.interval(most).High)
	return &estimate
}

func (f Figure) interval(values []float64) stats.Estimate {
	switch f.scale {
	case share:
		return stats.Share(int(floats.Sum(values)), len(values))
	case fraction:
		return stats.MeanShare(values)
	default:
		return stats.MeanCount(values)
	}
}
