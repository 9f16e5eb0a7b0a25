package page

import (
	"slices"

	"citetrap/internal/terminal"
	"citetrap/judge"
	"citetrap/leaderboard"
	"citetrap/leaderboard/review"
	"citetrap/score"
)

// Run is the figures of a run or of a row of trials, its questions and their traces.
type Run struct {
	Site
	*leaderboard.Summary
	Watch *Watch

	Explorer explorer
	// Unsteady counts the questions whose outcome is not the same in every trial.
	Unsteady int
	// Review is nil until a person has labelled a claim. Labels that cannot be read are a ReviewProblem.
	Review        *review.Result
	ReviewProblem error

	judged *leaderboard.Judged
}

func (*Run) template() string { return "run" }

// NewRun makes the view. An empty questionID opens a telling question.
func NewRun(site Site, j *leaderboard.Judged, questionID string) (*Run, error) {
	view := &Run{Site: site, Summary: j.Summary(), judged: j}
	if !j.IsTrials() {
		var labelled *review.Review
		if labelled, view.ReviewProblem = review.Open(j.Runs[0], j.Judge); view.ReviewProblem == nil {
			view.Review = labelled.Result()
		} else if !site.Served() {
			return nil, view.ReviewProblem
		}
	}
	items, err := site.itemsOf(view.params(), j)
	if len(items) == 0 {
		return view, err
	}
	view.list(items)
	e := &view.Explorer
	e.First = e.Items[0].ID
	if specimen := leaderboard.SpecimenIn(j.Runs[0], j.Judge); specimen != nil && view.Unsteady == 0 {
		e.First = specimen.QuestionID
	}
	if site.Served() {
		e.serve(site, view.SubURL("trace"), questionID, j)
	} else {
		e.Held = view.Name
	}
	return view, nil
}

// list puts the unsteady questions first.
func (v *Run) list(items []*item) {
	var steady []*item
	for _, i := range items {
		for _, r := range i.Results {
			i.pass("cell", string(r.Cell))
			i.pass("cell", r.Key())
		}
		if i.outcomes() > 1 {
			i.pass("trials", "unsteady")
			v.Unsteady, v.Explorer.Items = v.Unsteady+1, append(v.Explorer.Items, i)
		} else {
			i.pass("trials", "steady")
			steady = append(steady, i)
		}
	}
	v.Explorer.Items = append(v.Explorer.Items, steady...)
	byCell := filter{Name: "cell", Title: "Outcome"}
	// addFilters drops the pairs that no question has.
	for _, cell := range append(slices.Clone(score.Cells), ungraded, atFault, unclaimed) {
		for _, cause := range append([]score.Cause{""}, score.Causes...) {
			o := outcome{cell, cause}
			byCell.Choices = append(byCell.Choices, choice{Value: o.Key(), Text: o.String()})
		}
	}
	v.Explorer.addFilters(byCell, filter{"trials", "Across trials", []choice{{Value: "unsteady", Text: "Outcome varies"}, {Value: "steady", Text: "Always the same"}}})
}

// TrialLinks leads to the page of each trial.
func (v *Run) TrialLinks() (links []Link) {
	for _, r := range v.judged.Runs {
		name := v.judged.NameOf(r)
		address := v.judgedURL(name, v.Method.JudgeDigest)
		if v.Form == Folder {
			address = "../" + address
		}
		links = append(links, Link{Text: trialOf(v.judged, name), URL: address})
	}
	return links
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
	return link(runPath(v.Name)+"/"+name, append(v.params(), params...)...)
}

// judgeLink is one of a run's judges.
type judgeLink struct {
	Name, Digest string
	Current      bool
}

// Judges lists the run's judges. Two of one name are told apart by their digests.
func (v *Run) Judges() (links []judgeLink) {
	all := v.judged.Runs[0].Judges
	for _, identity := range all {
		name := identity.String()
		if slices.ContainsFunc(all, func(other judge.Identity) bool { return other != identity && other.String() == name }) {
			name += " (" + identity.Digest() + ")"
		}
		links = append(links, judgeLink{name, identity.Digest(), identity.Digest() == v.Method.JudgeDigest})
	}
	return links
}

// mainFigures is how many of the figures, from the first, stand beside the grid.
const mainFigures = 8

// MainReadings returns the main figures that have a meaning for the run.
func (v *Run) MainReadings() []reading { return v.readings(v.InOrder()[:mainFigures]) }

// OtherReadings returns the rest.
func (v *Run) OtherReadings() []reading { return v.readings(v.InOrder()[mainFigures:]) }

func (v *Run) readings(figures []leaderboard.Figure) (readings []reading) {
	for _, figure := range v.Shown(figures...) {
		readings = append(readings, reading{figure, v.Figures[figure.Name]})
	}
	return readings
}

// LabelsGiven lists the labels that some claim has.
func (v *Run) LabelsGiven() []score.Label {
	return slices.DeleteFunc(slices.Clone(score.Labels), func(label score.Label) bool { return v.Labels[label] == 0 })
}

// Breakdowns returns the ways to split the run's questions.
func (v *Run) Breakdowns() []breakdown { return breakdowns(v.Summary) }

// Notes says how far the figures can be trusted. An exported page names no folder.
func (v *Run) Notes() []string {
	dir := "RUN"
	if v.Served() {
		dir = terminal.Quote(v.judged.Dir)
	}
	all := notes(v.Method.Judge, dir, v.Baseline)
	if v.Trials > 0 {
		all = append(all, leaderboard.TrialsNote)
	}
	if v.Doubted() {
		all = append(all, leaderboard.DoubtNote)
	}
	if !v.NoTraces {
		all = append(all, leaderboard.LapsedNotes(v.Lapsed)...)
	}
	if v.Served() && !v.Corrects {
		all = append(all, "To overrule the judge on a claim's card, start the viewer with --corrections FILE.")
	}
	return append(v.WhatToFix(), all...)
}

func notes(identity judge.Identity, runs string, baseline bool) []string {
	if baseline {
		return []string{leaderboard.BaselineNote, leaderboard.JudgeNote(identity, runs)}
	}
	return []string{leaderboard.JudgeNote(identity, runs)}
}
