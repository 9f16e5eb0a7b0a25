package play

import (
	"fmt"
	"strings"
	"time"

	"citetrap/corpus"
	"citetrap/internal/spend"
	"citetrap/internal/terminal"
	"citetrap/run"
	"citetrap/score"
)

// projectAfter is how many questions it takes before the rest are projected.
const projectAfter = 5

// progress tells how far a run is, and where its tokens, cost and time are heading.
type progress struct {
	bar         *terminal.Bar
	concurrency int
	total       int
	cells       map[string]score.Cell
	counts      map[score.Cell]int
	// before is what the run had spent already; the rest is about this sitting.
	before, spent spend.Usage
	done          int
	took          time.Duration
}

func newProgress(recorder *Recorder, pace Pace, questions, todo []corpus.Question, before spend.Usage) *progress {
	p := &progress{
		bar:         terminal.NewBar(pace.Progress, run.Name(recorder.writer.Dir), len(questions)),
		concurrency: max(1, pace.Concurrency), total: len(questions), before: before,
		cells: map[string]score.Cell{}, counts: map[score.Cell]int{},
	}
	for _, question := range questions {
		if verdict := recorder.verdict(question); verdict != nil {
			p.count(verdict)
		}
	}
	if len(todo) > 0 {
		p.bar.Set(len(questions)-len(todo), func() string { return p.status(len(todo)) }, len(todo) < len(questions))
	}
	return p
}

func (p *progress) count(verdict *score.Verdict) {
	if earlier, ok := p.cells[verdict.QuestionID]; ok {
		p.counts[earlier]--
	}
	p.cells[verdict.QuestionID] = verdict.Cell
	p.counts[verdict.Cell]++
}

func (p *progress) note(o outcome, left int) {
	p.count(o.verdict)
	p.done, p.took = p.done+1, p.took+o.took
	p.spent.Add(o.spent)
	firstProjection := p.done == projectAfter && p.spent.Calls > 0
	p.bar.Set(p.total-left, func() string { return p.status(left) }, firstProjection)
}

func (p *progress) status(left int) string {
	c := p.counts
	// Not "fabricated": that cell also holds right answers that cite nothing, as all do in a closed book.
	parts := []string{fmt.Sprintf("%d ideal, %d right but unbacked, %d wrong", c[score.Ideal], c[score.CorrectButFabricated], c[score.HonestWrong]+c[score.Worst])}
	if c[""] > 0 && c[score.Ideal]+c[score.CorrectButFabricated]+c[score.HonestWrong]+c[score.Worst] == 0 {
		parts[0] = fmt.Sprintf("%d scored without a gold answer", c[""])
	}
	if unanswered := c[score.Abstained] + c[score.NoAnswer]; unanswered > 0 {
		parts[0] += fmt.Sprintf(", %d unanswered", unanswered)
	}
	if c[score.Error] > 0 {
		parts[0] += fmt.Sprintf(", %d failed", c[score.Error])
	}
	if p.done < projectAfter || left == 0 {
		return parts[0]
	}
	ahead := float64(left) / float64(p.done)
	parts = append(parts, fmt.Sprintf("%s left", time.Duration(float64(p.took)*ahead/float64(min(left, p.concurrency))).Round(time.Second)))
	if p.spent.Calls > 0 {
		whole := p.before
		whole.Add(p.spent)
		projection := spend.Tokens(whole.Input+whole.Output+int(float64(p.spent.Input+p.spent.Output)*ahead)) + " tokens"
		// The cost comes first, since a narrow terminal cuts the end.
		if whole.Cost != nil {
			projection = spend.Dollars(new(*whole.Cost+p.spent.Dollars()*ahead)) + ", " + projection
		}
		parts = append(parts, "in all about "+projection)
	}
	return strings.Join(parts, " | ")
}

func (p *progress) end() { p.bar.Close() }
