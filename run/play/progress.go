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
	total, left int
	counts      map[score.Cell]int
	// before is what the runs had spent already; the rest is about this sitting.
	before, spent spend.Usage
	done          int
	took          time.Duration
}

func newProgress(jobs []*Job, w io.Writer, concurrency int) *progress {
	p, name := &progress{concurrency: concurrency}, run.Name(jobs[0].writer.Dir)
	for _, j := range jobs {
		p.total += len(j.asked)
		p.before.Add(j.writer.JudgeSpent(j.ledger.judge.Identity()).Priced(judges.Client(j.ledger.judge).Price()))
		if j.Analyst != nil {
			p.before.Add(j.writer.Spent())
		}
	}
	if len(jobs) > 1 {
		name = fmt.Sprint(len(jobs), " runs")
	}
	p.bar = terminal.NewBar(w, name, p.total)
	return p
}

// begin counts the finished questions, before a pass over those that are left.
func (p *progress) begin(jobs []*Job, left int) {
	p.left, p.counts = left, map[score.Cell]int{}
	for _, j := range jobs {
		for _, question := range j.asked {
			if verdict := j.recorder.verdict(question); verdict != nil && !j.unfinished(question) {
				p.counts[verdict.Cell]++
			}
		}
	}
	if left > 0 && p.done == 0 {
		p.bar.Set(p.total-left, p.status, left < p.total)
	}
}

func (p *progress) note(t task) {
	p.counts[t.verdict.Cell]++
	p.done, p.left, p.took = p.done+1, p.left-1, p.took+t.took
	p.spent.Add(t.spent)
	firstProjection := p.done == projectAfter && p.spent.Calls > 0
	p.bar.Set(p.total-p.left, p.status, firstProjection)
}

func (p *progress) status() string {
	c, left := p.counts, p.left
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
