package leaderboard

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"citetrap/internal/stats"
	"citetrap/score"
)

// Requirement is a bound that a run's figure must meet, such as ideal_rate>=0.6.
type Requirement struct {
	text string
	// name is that of a figure or of a count.
	name     string
	end      string
	relation string
	bound    float64
}

var requirementForm = regexp.MustCompile(`^([\w-]+)(?:\.(low|high))?(>=|<=|>|<)(\d*\.?\d+)(%?)$`)

// ParseRequirement reads COUNT, FIGURE, FIGURE.low or FIGURE.high, then >=, <=, > or <, then a number or a percentage.
func ParseRequirement(text string) (Requirement, error) {
	parts := requirementForm.FindStringSubmatch(strings.Join(strings.Fields(text), ""))
	if parts == nil {
		return Requirement{}, fmt.Errorf("%q is not of the form 'ideal_rate>=0.6'; quote it, or the shell takes the > away", text)
	}
	name := strings.ReplaceAll(strings.ToLower(parts[1]), "-", "_")
	figure, err := FigureNamed(name)
	switch counts := sortedKeys(new(Summary).counts()); {
	case slices.Contains(counts, name) && parts[2]+parts[5] != "":
		return Requirement{}, fmt.Errorf("%q: %s is a count, with no interval or percentage; write it as '%[2]s<=0'", text, name)
	case slices.Contains(counts, name):
		figure.scale = count
	case err != nil && name != idealThroughout.Name:
		return Requirement{}, fmt.Errorf("%q: %w, %s; or a count: %s", text, err, idealThroughout.Name, strings.Join(counts, ", "))
	}
	number := parts[4]
	if parts[5] == "%" {
		number += "e-2"
	}
	bound, err := strconv.ParseFloat(number, 64)
	if err != nil || figure.scale != count && bound > 1 {
		return Requirement{}, fmt.Errorf("%q: %s lies between 0 and 1; write a share as 0.6 or 60%%", text, name)
	}
	return Requirement{text: parts[0], name: name, end: parts[2], relation: parts[3], bound: bound}, nil
}

// Require returns an error for each bound that a run falls short of.
func Require(s *Summary, bounds []Requirement) error {
	boundsAnswers := slices.ContainsFunc(bounds, func(r Requirement) bool { return r.name == AnsweredRate })
	var failures []error
	for _, r := range bounds {
		if why := s.silence(); why != "" && wonBySilence(r.name) && !boundsAnswers {
			failures = append(failures, fmt.Errorf("%s does not meet %s: %s; if that is expected, give %s a bound of its own", s.Name, r.text, why, AnsweredRate))
		} else {
			failures = append(failures, r.check(s))
		}
	}
	return errors.Join(failures...)
}

func (r Requirement) check(s *Summary) error {
	if s.MarkersLost {
		return lostMarkers(s)
	}
	estimate := s.Figures[r.name]
	if n := s.counts()[r.name]; n != nil {
		estimate = &stats.Estimate{Value: float64(*n)}
	}
	if estimate == nil {
		return fmt.Errorf("%s does not meet %s: the run has no %s", s.Name, r.text, r.name)
	}
	value := map[string]float64{"": estimate.Value, "low": estimate.Low, "high": estimate.High}[r.end]
	if map[string]bool{">=": value >= r.bound, "<=": value <= r.bound, ">": value > r.bound, "<": value < r.bound}[r.relation] {
		return nil
	}
	return fmt.Errorf("%s does not meet %s: it has %.4g", s.Name, r.text, value)
}

// counts holds the claims with each label and the questions in each cell. A cell is nil without a grid, where a bound on it could never fail.
func (s *Summary) counts() map[string]*int {
	counts := map[string]*int{}
	for _, label := range score.Labels {
		counts[string(label)] = new(s.Labels[label])
	}
	for _, cell := range score.Cells {
		if counts[string(cell)] = nil; s.Cells != nil {
			counts[string(cell)] = new(s.Cells[cell])
		}
	}
	counts[string(score.Error)] = &s.Errors
	return counts
}

func lostMarkers(s *Summary) error {
	return fmt.Errorf("%s fails the gate: none of its answers cites anything; if that is by design, score it with --no-markers", s.Name)
}

// Gate is what later runs must hold to, against the first one compared.
type Gate struct {
	// Metric, if it has a name, must not be significantly worse.
	Metric Figure
	// MaxNewlyFailing, if set, bounds the questions that newly fail, with no allowance for noise.
	MaxNewlyFailing *int
	// AllowMissing accepts a run that dropped or changed questions, which is otherwise a way to lose the failing ones.
	AllowMissing bool
}

// Check returns what fails the gate, and warns of each loss that passes only because noise could explain it.
func (g Gate) Check(comparisons []*Comparison) (warnings []string, err error) {
	var failures []error
	for _, c := range comparisons {
		if c.Sides[0] != comparisons[0].Sides[0] {
			break
		}
		if missing := slices.Concat(c.Dropped, c.Changed); len(missing) > 0 && !g.AllowMissing {
			failures = append(failures, fmt.Errorf("%s dropped or changed %s of %s; if that is meant, pass --allow-missing", c.B, someQuestions(missing), c.A))
		}
		if most := g.MaxNewlyFailing; most != nil && len(c.NewlyFailing) > *most {
			failures = append(failures, fmt.Errorf("regression: %s newly fails %s, and may fail %d", c.B, Plural(len(c.NewlyFailing), "question"), *most))
		}
		regression := g.regression(c)
		if failures = append(failures, regression); regression == nil && g.MaxNewlyFailing == nil && (g.loss(c) > 0 || len(c.NewlyFailing) > 0) {
			warnings = append(warnings, fmt.Sprintf("%s newly fails %s, and its %s goes from %s to %s. That is no significant loss, but %s. To bound such failures, pass --max-newly-failing.",
				c.B, Plural(len(c.NewlyFailing), "question"), g.Metric.Name, g.Metric.Value(c.Values[g.Metric.Name][0]), g.Metric.Value(c.Values[g.Metric.Name][1]),
				g.Metric.Resolution(c.Differences[g.Metric.Name].SmallestGap)))
		}
	}
	return warnings, errors.Join(failures...)
}

func (g Gate) loss(c *Comparison) float64 {
	return c.Differences[g.Metric.Name].Difference * float64(g.Metric.Better)
}

// regression also fails a run that is unfinished, or a figure that cannot be tested: neither shows that all is well.
func (g Gate) regression(c *Comparison) error {
	metric := g.Metric
	switch d := c.Differences[metric.Name]; {
	case c.Sides[1].MarkersLost:
		return lostMarkers(c.Sides[1])
	case !c.Sides[0].Rankable() || !c.Sides[1].Rankable():
		return fmt.Errorf("%s or %s is incomplete, so a regression cannot be ruled out", c.A, c.B)
	case metric.Name == "":
		return nil
	case wonBySilence(metric.Name) && c.fellSilent():
		rates := c.Values[AnsweredRate]
		return fmt.Errorf("regression: %s answers %s of the questions where %s answered %s, so its %s shows nothing",
			c.B, metric.Value(rates[1]), c.A, metric.Value(rates[0]), metric.Name)
	case d == nil:
		return fmt.Errorf("%s and %s have no %s to compare", c.A, c.B, metric.Name)
	case g.loss(c) > 0 && d.Significant:
		return fmt.Errorf("regression: %s is worse than %s on %s by %s (%s)", c.B, c.A, metric.Name, metric.Gap(d.Difference), PValue(d.Adjusted))
	case g.loss(c) > 0 && d.N < stats.FewestPairs(stats.Alpha):
		return fmt.Errorf("%s is behind %s on %s by %s, and no test on %s could show a regression; add questions",
			c.B, c.A, metric.Name, metric.Gap(d.Difference), Plural(d.N, "question"))
	default:
		return nil
	}
}
