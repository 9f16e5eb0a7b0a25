// Package author has a model write questions about a user's documents.
package author

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"

	"citetrap/corpus"
	"citetrap/corpus/source"
	"citetrap/data"
	"citetrap/internal/parallel"
	"citetrap/internal/records"
	"citetrap/internal/spend"
	"citetrap/internal/terminal"
	"citetrap/llm"
)

const (
	// callsForEach bounds what a model that seldom passes the gates can cost.
	callsForEach = 3
	// pairEvery is how often a passage is offered together with a related one.
	pairEvery = 3
	// neighbours is how far down the search a passage of another document is preferred.
	neighbours = 5
)

// Options say what is to be written.
type Options struct {
	Client   *llm.Client
	Count    int
	Seed     uint64
	Progress io.Writer
}

// Work is what a model wrote.
type Work struct {
	// Questions passed the gates.
	Questions []corpus.Question
	// Refused holds the reason for each reply that gave none.
	Refused []string
	Usage   spend.Usage

	pool *source.Pool
}

// task is one request for a question.
type task struct {
	passages []corpus.Passage
	asked    []string
	reply    llm.Reply
	err      error
}

// Write asks for questions about the passages of a pool until Count have passed its gates.
// With an error it still returns what was written, since that was paid for.
func Write(ctx context.Context, pool *source.Pool, o Options) (*Work, error) {
	work := &Work{pool: pool}
	c, err := pool.Corpus("documents", nil)
	if err != nil {
		return work, err
	}
	ix, err := corpus.NewIndex(c)
	if err != nil {
		return work, err
	}
	defer ix.Close()
	bar := terminal.NewBar(o.Progress, "questions", o.Count)
	defer bar.Close()
	status := func(int) string { return fmt.Sprint(len(work.Refused), " refused") }

	order, admit := rand.New(rand.NewPCG(o.Seed, 0)).Perm(len(c.Passages)), pool.Gates()
	askedOf := map[string][]string{}
	for made := 0; err == nil && len(work.Questions) < o.Count && made < callsForEach*o.Count; {
		// A round has each passage once, so that the next can say what was asked of it.
		tasks := make([]task, min(o.Count-len(work.Questions), callsForEach*o.Count-made, len(order)))
		for i := range tasks {
			first := c.Passages[order[made%len(order)]]
			tasks[i] = task{passages: []corpus.Passage{first}, asked: askedOf[first.ID]}
			if made++; made%pairEvery == 0 {
				tasks[i].passages = withNeighbour(ix, first)
			}
		}
		err = parallel.Each(ctx, len(tasks), o.Client.Options().Concurrency, func(_ context.Context, i int) error {
			// Calls in flight are paid for, so another's failure does not stop them.
			defer bar.Add(1, status)
			return tasks[i].send(ctx, o.Client)
		})
		refused := len(work.Refused)
		for _, t := range tasks {
			work.Usage.Add(t.reply.Usage)
			if question := work.take(t, admit, o.Client.Endpoint().Name); question != "" {
				askedOf[t.passages[0].ID] = append(askedOf[t.passages[0].ID], question)
			}
		}
		bar.Add(refused-len(work.Refused), status)
	}
	return work, err
}

// withNeighbour adds the passage that is most like the first, by preference under another title.
func withNeighbour(ix *corpus.Index, first corpus.Passage) []corpus.Passage {
	hits, _ := ix.Search(first.Title+" "+first.Text, neighbours) // an index in memory cannot fail
	hits = slices.DeleteFunc(hits, func(hit corpus.Hit) bool { return hit.Text == first.Text })
	if len(hits) == 0 {
		return []corpus.Passage{first}
	}
	other := slices.IndexFunc(hits, func(hit corpus.Hit) bool { return hit.Title != first.Title })
	return []corpus.Passage{first, hits[max(other, 0)].Passage}
}

// send returns only an error that makes going on useless.
func (t *task) send(ctx context.Context, client *llm.Client) error {
	var passages []map[string]string
	for _, p := range t.passages {
		passages = append(passages, map[string]string{"title": p.Title, "text": p.Text})
	}
	material, _ := records.Encode(map[string]any{"passages": passages, "already_asked": t.asked}) // plain strings always encode
	t.reply, t.err = client.Chat(ctx, llm.Request{Messages: []llm.Message{llm.System(data.WriteQuestionPrompt), llm.User(string(material))}})
	if llm.IsFatal(t.err) {
		return t.err
	}
	if t.err == nil && t.reply.FinishReason == llm.FinishLength {
		t.err = errors.New("the reply was cut off; raise --max-tokens")
	}
	return ctx.Err()
}

// take keeps the question of a task that was sent, or the reason why it has none.
func (w *Work) take(t task, admit func(corpus.Question) bool, model string) (question string) {
	if t.err == nil && t.reply.Usage.Calls == 0 {
		return ""
	}
	q, err := read(t.reply.Text, t.passages)
	q.ID, q.WrittenBy = strconv.Itoa(len(w.Questions)+1), model
	switch err = cmp.Or(t.err, err); {
	case err != nil:
		w.Refused = append(w.Refused, err.Error())
	case admit(q):
		w.Questions = append(w.Questions, q)
	default:
		w.Refused = append(w.Refused, w.pool.Dropped[len(w.pool.Dropped)-1].Reason)
	}
	return q.Text
}
