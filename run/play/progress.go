package play

import (
	"fmt"
	"io"
	"strings"
	"time"

	"citetrap/internal/spend"
	"citetrap/internal/terminal"
	"citetrap/judge/judges"
	"citetrap/run"
	"citetrap/score"
)

// projectAfter is how many questions it takes before the rest are projected.
const projectAfter = 5

// progress tells how far the runs are, and where their tokens, cost and time are heading.
type progress struct {
	bar         *terminal.Bar
	concurrency int
	total       int
	cells       map[scored]score.Cell
	counts      map[score.Cell]int
	// before is what the runs had spent already; the rest is about this sitting.
	before, spent spend.Usage
	done          int
	took          time.Duration
}

// scored is a question in one of the runs.
type scored struct {
	run        *filling
	questionID string
}

func newProgress(runs []*filling, w io.Writer, concurrency, left int) *progress {
	p := &progress{concurrency: concurrency, cells: map[scored]score.Cell{}, counts: map[score.Cell]int{}}
	for _, f := range runs {
		p.total += len(f.questions)
		p.before.Add(priced(f.recorder.writer.JudgeSpent(f.ledger.judge.Identity()), judges.Client(f.ledger.judge)))
		if f.job != nil {
			p.before.Add(f.recorder.writer.Spent())
		}
		for _, question := range f.questions {
			if verdict := f.recorder.verdict(question); verdict != nil {
				p.count(f, verdict)
			}
		}
	}
	name := run.Name(runs[0].recorder.writer.Dir)
	if len(runs) > 1 {
		name = fmt.Sprint(len(runs), " runs")
	}
	if p.bar = terminal.NewBar(w, name, p.total); left > 0 {
		p.bar.Set(p.total-left, func() string { return p.status(left) }, left < p.total)
	}
	return p
}

func (p *progress) count(f *filling, verdict *score.Verdict) {
	key := scored{f, verdict.QuestionID}
	if earlier, ok := p.cells[key]; ok {
		p.counts[earlier]--
	}
	p.cells[key] = verdict.Cell
	p.counts[verdict.Cell]++
}

func (p *progress) note(o outcome, left int) {
	p.count(o.filling, o.verdict)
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
