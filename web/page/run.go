package page

import (
	"cmp"
	"fmt"
	"slices"

	"citetrap/internal/setting"
	"citetrap/internal/terminal"
	"citetrap/judge"
	"citetrap/leaderboard"
	"citetrap/leaderboard/review"
	"citetrap/run"
	"citetrap/score"
)

// Run is a run's figures, its questions and their traces.
type Run struct {
	Site
	*leaderboard.Summary
	Watch *Watch

	Explorer explorer
	// Open is the trace that a served page starts with. An exported page has its traces in a Pack.
	Open *Trace
	// Review is nil until a person has labelled a claim. Labels that cannot be read are a ReviewProblem.
	Review        *review.Result
	ReviewProblem error

	run *run.Run
}

func (*Run) template() string { return "run" }

// NewRun makes the view of a run under one of its judges. An empty questionID opens a telling one.
func NewRun(site Site, r *run.Run, identity judge.Identity, questionID string) (*Run, error) {
	view := &Run{Site: site, Summary: leaderboard.Summarize(r, identity), run: r}
	rows, err := leaderboard.Rows(r, identity)
	if err != nil {
		return nil, err
	}
	var labelled *review.Review
	if labelled, view.ReviewProblem = review.Open(r, identity); view.ReviewProblem == nil {
		view.Review = labelled.Result()
	} else if !site.Served() {
		return nil, view.ReviewProblem
	}
	if len(rows) == 0 {
		return view, nil
	}
	view.list(rows)
	view.Explorer.First = rows[0].QuestionID
	if specimen := leaderboard.SpecimenIn(r, identity); specimen != nil {
		view.Explorer.First = specimen.QuestionID
	}
	if !site.Served() {
		view.Explorer.Held = view.Name
		return view, nil
	}
	view.Explorer.Fetch = link("/runs/"+view.Name+"/trace", "judge", identity.Digest())
	view.Explorer.Texts = textsURL(view.Name, identity)
	trace, err := leaderboard.TraceOf(r, identity, cmp.Or(questionID, view.Explorer.First))
	if view.Explorer.Problem = err; err == nil {
		view.Open, view.Explorer.OpenID = site.Trace(trace, view.Name, identity.Digest()), trace.QuestionID
	}
	return view, nil
}

func (v *Run) trace(questionID string) (View, error) {
	trace, err := leaderboard.TraceOf(v.run, v.Method.Judge, questionID)
	if err == nil && v.NoTraces {
		return bareTrace{trace.WithoutText(), outcomeOf(trace.Row)}, nil
	}
	return &Trace{Trace: trace}, err
}

func (v *Run) list(rows []leaderboard.Row) {
	for _, row := range rows {
		o := outcomeOf(row)
		if v.NoTraces {
			row = row.WithoutText()
		}
		entry := newItem(row, v.params()...)
		entry.add(row, o)
		entry.pass("cell", o.cellKey())
		entry.pass("cell", o.Key())
		v.Explorer.Items = append(v.Explorer.Items, entry)
	}
	byCell := filter{Name: "cell", Title: "Outcome"}
	for _, o := range outcomes() {
		if o.Cause == score.Causes[0] && o.Cell != "" {
			byCell.Choices = append(byCell.Choices, choice{Value: o.cellKey(), Text: o.Title()})
		}
		byCell.Choices = append(byCell.Choices, choice{Value: o.Key(), Text: o.String()})
	}
	v.Explorer.addFilters(byCell)
}

// params are those that every link within the page keeps.
func (v *Run) params() []string {
	switch v.Form {
	case Served:
		return []string{"judge", v.Method.JudgeDigest}
	case OneFile:
		return []string{"run", v.Name}
	default:
		return nil
	}
}

// FilterURL leads to the questions that pass one filter. It is empty when the page lists none.
func (v *Run) FilterURL(name, value string) string {
	if len(v.Explorer.Items) == 0 {
		return ""
	}
	return link("", append(v.params(), name, value)...)
}

// SubURL leads to a served page below the run's.
func (v *Run) SubURL(name string, params ...string) string {
	return link("/runs/"+v.Name+"/"+name, append(v.params(), params...)...)
}

// Judges links to the run under each of its judges.
func (v *Run) Judges() []Link {
	var links []Link
	for _, identity := range v.run.Judges {
		links = append(links, Link{judgeName(v.run, identity), v.RunURL(v.Name, "judge", identity.Digest()), identity == v.Method.Judge})
	}
	return links
}

// Rivals links to where each other judge disagrees with this one.
func (v *Run) Rivals() []Link {
	var links []Link
	for _, identity := range v.run.Judges {
		if identity != v.Method.Judge {
			links = append(links, Link{Text: judgeName(v.run, identity), URL: v.SubURL("disputes", "other", identity.Digest())})
		}
	}
	return links
}

// judgeName adds the digest when the run has two judges of one name.
func judgeName(r *run.Run, identity judge.Identity) string {
	if slices.ContainsFunc(r.Judges, func(other judge.Identity) bool { return other != identity && other.String() == identity.String() }) {
		return identity.String() + " (" + identity.Digest() + ")"
	}
	return identity.String()
}

// Grid returns the four cells, then the outcomes outside them.
func (v *Run) Grid() [2][]portion {
	all := cells(&v.Tally)
	return [2][]portion{all[:gridCells], all[gridCells:]}
}

// mainFigures is how many of the figures, from the first, stand beside the grid.
const mainFigures = 8

// MainReadings returns the main figures that have a meaning for the run.
func (v *Run) MainReadings() []reading { return v.readings(v.InOrder()[:mainFigures]) }

// OtherReadings returns the rest.
func (v *Run) OtherReadings() []reading { return v.readings(v.InOrder()[mainFigures:]) }

func (v *Run) readings(figures []leaderboard.Figure) []reading {
	var readings []reading
	for _, figure := range figures {
		if estimate := v.Figures[figure.Name]; v.Shows(figure.Name) {
			readings = append(readings, reading{figure, estimate})
		}
	}
	return readings
}

// LabelCounts returns how many claims have each label that any has.
func (v *Run) LabelCounts() []labelCount {
	var counts []labelCount
	for _, label := range score.Labels {
		if v.Labels[label] > 0 {
			counts = append(counts, labelCount{label, v.Labels[label]})
		}
	}
	return counts
}

type labelCount struct {
	Label score.Label
	Count int
}

// Breakdowns returns the ways to split the run's questions.
func (v *Run) Breakdowns() []breakdown { return breakdowns(v.Summary) }

// Notes says how far the figures can be trusted. An exported page names no folder.
func (v *Run) Notes() []string {
	dir := "RUN"
	if v.Served() {
		dir = terminal.Quote(v.run.Dir)
	}
	all := notes(v.Method.Judge, dir, v.Baseline)
	if v.Doubted() {
		all = append(all, leaderboard.DoubtNote)
	}
	if !v.NoTraces {
		all = append(all, leaderboard.LapsedNotes(v.Lapsed)...)
	}
	if v.Served() && !v.Corrects {
		all = append(all, fmt.Sprintf("To overrule the judge on a claim's card, start the viewer with %s FILE.", setting.Corrections))
	}
	return append(v.WhatToFix(), all...)
}

func notes(identity judge.Identity, runs string, baseline bool) []string {
	if baseline {
		return []string{leaderboard.BaselineNote, leaderboard.JudgeNote(identity, runs)}
	}
	return []string{leaderboard.JudgeNote(identity, runs)}
}
