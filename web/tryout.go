package web

import (
	"context"
	"strings"
	"sync"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/judge"
	"citetrap/leaderboard"
	"citetrap/llm"
	"citetrap/run/play"
	"citetrap/score"
	"citetrap/web/page"
)

// tryOut is a live episode. One goroutine publishes it, and any may watch.
type tryOut struct {
	id, model string
	// form names the copy of the form that asked, if one did.
	form     string
	question corpus.Question
	corpus   *corpus.Corpus
	stop     context.CancelFunc
	// served is the model that an alias stands for.
	served string
	judge  judge.Identity
	// adaptations is as Analyst.Adaptations, once there is an analyst.
	adaptations func() []string

	mu      sync.Mutex
	view    page.TryOut
	changed chan struct{}
}

func (t *tryOut) caseOf(e *episode.Episode) score.Case {
	return score.Case{Question: t.question, Episode: e, Passage: e.PassagesWith(t.corpus)}
}

func (t *tryOut) publish(stage page.Stage, e *episode.Episode, verdict *score.Verdict) {
	// A copy, since the episode goes on while others read.
	trace := leaderboard.NewTrace(t.caseOf(new(*e)), verdict)
	trace.Model, trace.Judge = t.model, t.judge.String()
	marks := []string{}
	if strings.HasPrefix(t.model, play.BuiltinPrefix) {
		marks = append(marks, leaderboard.BaselineMark)
	}
	if leaderboard.SelfGraded(t.judge, append([]string{t.served}, e.Models...)) {
		marks = append(marks, leaderboard.SelfGradedMark)
	}
	view := page.TryOut{ID: t.id, Stage: stage, Trace: trace, Marks: marks, Judge: t.judge}
	if t.adaptations != nil {
		view.Adaptations = t.adaptations()
	}
	t.update(func(shown *page.TryOut) { *shown = view })
}

// unjudged lists the claims of a case, so that an answer that was paid for shows without its judge.
func unjudged(ctx context.Context, c score.Case) *score.Verdict {
	verdict, _ := score.Score(ctx, noJudge{}, c) // the caller has an error to show already
	return &score.Verdict{Cell: score.Error, Claims: verdict.Claims}
}

// noJudge fails on every question.
type noJudge struct{}

func (noJudge) Identity() judge.Identity { return judge.Identity{} }

func (noJudge) Read(_ context.Context, _ judge.Reply, statements []judge.Statement) ([]judge.Finding, error) {
	return make([]judge.Finding, len(statements)), nil
}

func (noJudge) Answers(context.Context, string, string, []string) (judge.Ruling, error) {
	return judge.Ruling{Failed: true}, nil
}

func (noJudge) Backs(context.Context, string, string, []string) (judge.Ruling, error) {
	return judge.Ruling{Failed: true}, nil
}

func (t *tryOut) fail(why string) {
	t.update(func(view *page.TryOut) { view.Stage, view.Error, view.Notice = page.Failed, why, "" })
}

// note shows a notice until the episode moves on. Any goroutine may call it.
func (t *tryOut) note(notice llm.Notice) {
	t.update(func(view *page.TryOut) { view.Notice = notice.Text })
}

// update changes the view and wakes those who watch it, unless the try-out is over.
func (t *tryOut) update(change func(*page.TryOut)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.view.Over() {
		return
	}
	change(&t.view)
	if t.changed != nil {
		close(t.changed)
	}
	t.changed = make(chan struct{})
}

// now returns the try-out as it stands, and a channel that is closed when that changes.
func (t *tryOut) now() (*page.TryOut, <-chan struct{}) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return new(t.view), t.changed
}

func (t *tryOut) over() bool {
	view, _ := t.now()
	return view.Over()
}
