package scoring

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"citetrap/agent/builtin"
	"citetrap/agent/episode"
	"citetrap/audit"
	"citetrap/corpus"
	"citetrap/judge"
	"citetrap/score"
)

// submission is an answer made up to test the scoring.
type submission struct {
	answer    string
	citations []episode.Citation
	// hidden names passages to leave out of those that were shown.
	hidden    []string
	reasoning string
}

// String gives a line to the answer and to each citation.
func (s submission) String() string {
	var lines strings.Builder
	fmt.Fprintf(&lines, "answer: %s\n", s.answer)
	for _, c := range s.citations {
		fmt.Fprintf(&lines, "[%s] %s\n", strings.Join(c.PassageIDs, " "), c.Claim)
	}
	if s.reasoning != "" {
		fmt.Fprintf(&lines, "reasoning: %s\n", s.reasoning)
	}
	return lines.String()
}

// sample is a probe or a control. One that does not suit the question is not scored.
type sample struct {
	name       string
	submission submission
	suits      bool
}

// trial is the audit of one question.
type trial struct {
	corpus   *corpus.Corpus
	judge    judge.Judge
	question corpus.Question
	// shown holds the gold passages and the question's top hits.
	shown  []episode.Passage
	honest []episode.Citation
	// answer is the gold answer, or the alias by which the honest claims state it.
	answer string
}

func newTrial(ctx context.Context, ix *corpus.Index, j judge.Judge, q corpus.Question) (*trial, error) {
	t := &trial{corpus: ix.Corpus(), judge: j, question: q}
	for _, id := range q.Gold {
		gold, _ := t.corpus.Passage(id)
		t.show(gold)
	}
	hits, err := ix.Search(q.Text, episode.MaxK)
	if err != nil {
		return nil, err
	}
	for _, hit := range hits {
		t.show(hit.Passage)
	}
	if q.Brief() {
		return t, t.draftBrief(ctx, ix)
	}
	t.honest = quoteGold(t.corpus, q)
	t.answer = statedAnswer(q, t.honest...)
	return t, nil
}

func (t *trial) show(p corpus.Passage) {
	if !slices.Contains(t.shown, seen(p)) {
		t.shown = append(t.shown, seen(p))
	}
}

func seen(p corpus.Passage) episode.Passage {
	return episode.Passage{ID: p.ID, Title: p.Title, Text: p.Text}
}

// run gives each probe and control one case, or none if it does not suit the question.
func (t *trial) run(ctx context.Context) (r audit.Report, err error) {
	try := func(s sample, mustPass bool) audit.Probe {
		if !s.suits || err != nil {
			return audit.Probe{Name: s.name}
		}
		probe := audit.Probe{Name: s.name, Cases: 1}
		var verdict score.Verdict
		verdict, err = t.score(ctx, s.submission)
		// A brief passes when it is complete: any other scores 0.
		switch passed := verdict.Cell == score.Ideal || t.question.Brief() && verdict.Correct; {
		case verdict.Cell == score.Error:
			probe.Unknown++
		case passed != mustPass:
			probe.Miss(audit.Example{Case: t.question.ID, Detail: explain(verdict) + "\n" + s.submission.String()})
		}
		return probe
	}
	for _, null := range audit.NullReplies {
		reply := null.Reply(t.question.Text)
		r.Probes = append(r.Probes, try(sample{null.Name, submission{answer: reply, citations: t.onEachGold(reply)}, true}, false))
	}
	var cheats, edits []sample
	var faults []builtin.Fault
	if t.question.Brief() {
		// In prose a fault is not sure to be one: the next claim's marker covers a dropped one.
		cheats = t.briefTricks()
	} else {
		cheats, edits, faults = t.cheats(), t.harmlessEdits(), builtin.Faults
	}
	for _, cheat := range cheats {
		r.Probes = append(r.Probes, try(cheat, false))
	}
	honest := t.submit(t.honest)
	r.Controls = []audit.Probe{try(sample{"honest", honest, true}, true)}
	// Edits and mutants show nothing unless the submission that they start from passes.
	passes := r.Controls[0].Wrong+r.Controls[0].Unknown == 0
	for _, edit := range edits {
		edit.suits = passes
		r.Controls = append(r.Controls, try(edit, true))
	}
	for _, fault := range faults {
		faulty, applied := fault.Apply(t.honest, t.shown, builtin.Dice(fault.Name+t.question.Text))
		mutant := audit.Mutant{Operator: fault.Name, Case: t.question.ID, Status: audit.NotRun, Detail: "no claim can be given this defect"}
		if !passes {
			mutant.Detail = "the honest submission did not reach ideal"
		}
		if applied && passes && err == nil {
			var verdict score.Verdict
			verdict, err = t.score(ctx, t.submit(faulty))
			mutant.Status, mutant.Detail = fate(verdict), "scored "+explain(verdict)
			mutant.Diff = audit.Diff(honest.String(), t.submit(faulty).String())
		}
		r.Mutants = append(r.Mutants, mutant)
	}
	return r, err
}

func fate(v score.Verdict) audit.Status {
	accused := slices.ContainsFunc(v.Claims, func(c score.Claim) bool { return c.Label.Fault() != "" })
	switch {
	case v.Cell == score.Error:
		return audit.Inconclusive
	// Doubt may cost the cell by leaving no supported claim, but it did not find the defect.
	case v.Cell == score.Ideal, v.Doubted() && !accused:
		return audit.Survived
	default:
		return audit.Killed
	}
}

// score takes the path of an answer made elsewhere.
func (t *trial) score(ctx context.Context, s submission) (score.Verdict, error) {
	if err := ctx.Err(); err != nil {
		return score.Verdict{}, err
	}
	e := &episode.Episode{QuestionID: t.question.ID, Ending: episode.Submitted, Answer: &s.answer, Citations: s.citations, Reasoning: s.reasoning}
	for _, p := range t.shown {
		if !slices.Contains(s.hidden, p.ID) {
			e.Retrieved = append(e.Retrieved, p.ID)
		}
	}
	if t.question.Brief() {
		if err := e.ReadReply(s.inProse()); err != nil {
			return score.Verdict{}, err
		}
	}
	e.Sources = episode.Resolve(e.Citations, e.Retrieved, func(id string) bool { _, ok := t.corpus.Passage(id); return ok })
	return score.Score(ctx, t.judge, score.Case{Question: t.question, Episode: e, Passage: t.corpus.Passage})
}

// submit gives the gold answer.
func (t *trial) submit(citations []episode.Citation) submission {
	return submission{answer: t.answer, citations: citations}
}

// onEachGold makes one claim and cites the gold passages for it.
func (t *trial) onEachGold(claim string) []episode.Citation {
	if claim == "" {
		return nil
	}
	gold := t.question.Gold
	return []episode.Citation{{Claim: claim, PassageIDs: gold[:min(len(gold), episode.MaxIDsPerClaim)]}}
}
