package leaderboard

import (
	"math"
	"slices"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/stats"
	"citetrap/score"
)

func newResult(question corpus.Question, e *episode.Episode, v *score.Verdict) result {
	return result{question: question, episode: e, Verdict: v, lenient: v.Lenient(), strict: v.Strict()}
}

func (r result) under(v *score.Verdict) result {
	r.Verdict = v
	return r
}

// doubtfulRate counts a doubtful conclusion too, which faithfulness leaves out.
func (r result) doubtfulRate() float64 { return r.shareLabelled(score.Doubtful, score.Doubtful) }

// Doubted reports whether any claim is doubtful.
func (t *Tally) Doubted() bool { return t.Labels[score.Doubtful] > 0 }

// Shows reports whether a table should hold the figure. Like doubtful_rate at zero, some say nothing.
func (t *Tally) Shows(name string) bool {
	switch name {
	case DoubtfulRate:
		return t.Doubted()
	case DisclosedRate:
		return t.Labels[score.Disclosed] > 0
	case AnsweredRate:
		return t.Figures[name] != nil && t.Figures[name].Value < 1
	default:
		// Only a reply can disclose, and without that recall is faithfulness.
		return t.Figures[name] != nil && (name != CitationRecall || t.Prose)
	}
}

// Shown returns those of some figures that a table should hold.
func (t *Tally) Shown(figures ...Figure) []Figure {
	return slices.DeleteFunc(slices.Clone(figures), func(f Figure) bool { return !t.Shows(f.Name) })
}

// measures are a figure's measure on each of some questions.
type measures struct {
	// Lenient gives doubtful claims the benefit of the doubt.
	Lenient []float64 `json:"lenient"`
	// Strict counts them as faults. It is empty when that changes nothing.
	Strict []float64 `json:"strict,omitempty"`
}

func (f Figure) measureAll(results []result) measures {
	m := measures{Lenient: make([]float64, len(results)), Strict: make([]float64, len(results))}
	for i, r := range results {
		if r.strict == r.Verdict || f.Name == DoubtfulRate {
			m.Lenient[i] = f.measure(r)
			m.Strict[i] = m.Lenient[i]
		} else {
			m.Lenient[i], m.Strict[i] = f.measure(r.under(r.lenient)), f.measure(r.under(r.strict))
		}
	}
	if slices.Equal(m.Lenient, m.Strict) {
		m.Strict = nil
	}
	return m
}

// estimate has the lenient value, and an interval that covers both outcomes.
func (m measures) estimate(f Figure) *stats.Estimate {
	estimate := f.estimate(m.Lenient)
	if strict := f.estimate(m.Strict); estimate != nil && strict != nil {
		estimate.Low, estimate.High = min(estimate.Low, strict.Low), max(estimate.High, strict.High)
	}
	return estimate
}

// each converts the lenient measures, and the strict ones if there are any.
func (m measures) each(convert func([]float64) []float64) measures {
	if len(m.Strict) == 0 {
		return measures{Lenient: convert(m.Lenient)}
	}
	return measures{convert(m.Lenient), convert(m.Strict)}
}

// series is measures that are ready to be tested.
type series struct {
	lenient, strict stats.Series
	doubted         bool
}

func (m measures) series() series {
	s := series{lenient: known(m.Lenient), doubted: len(m.Strict) > 0}
	if s.strict = s.lenient; s.doubted {
		s.strict = known(m.Strict)
	}
	return s
}

// known leaves out the open measures: a provider's failure must not make one model look worse than another.
func known(measures []float64) stats.Series {
	values := slices.Clone(measures)
	for i, value := range values {
		if value < 0 {
			values[i] = math.NaN()
		}
	}
	return stats.NewSeries(values)
}

// contrast is one run less another, under both outcomes of their doubts.
type contrast struct {
	lenient, strict stats.Paired
	doubted         bool
}

func contrastOf(a, b series) contrast {
	c := contrast{lenient: stats.Pair(a.lenient, b.lenient)}
	if a.doubted || b.doubted {
		c.strict = stats.Pair(a.strict, b.strict)
		c.doubted = c.strict.N() > 0
	}
	return c
}

// pValue is that of the weaker of the two tests, since a gap must hold, and point one way, in both.
func (c contrast) pValue() float64 {
	switch {
	case c.lenient.N() == 0:
		return 1
	case !c.doubted:
		return c.lenient.PValue()
	case c.lenient.Difference().Value*c.strict.Difference().Value <= 0:
		return 1
	default:
		return max(c.lenient.PValue(), c.strict.PValue())
	}
}

func (c contrast) difference() stats.Estimate {
	estimate := c.lenient.Difference()
	if c.doubted {
		strict := c.strict.Difference()
		estimate.Low, estimate.High = min(estimate.Low, strict.Low), max(estimate.High, strict.High)
	}
	return estimate
}
