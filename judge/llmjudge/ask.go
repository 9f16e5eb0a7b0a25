package llmjudge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"time"

	"citetrap/corpus"
	"citetrap/internal/cache"
	"citetrap/internal/spend"
	"citetrap/judge"
	"citetrap/llm"
)

const (
	// asks is how often a question is put before it is left unjudged.
	asks = 3
	// checkPatience is the longest that Check may hold up a run. Refusals come at once.
	checkPatience = 10 * time.Second
)

// Check makes one call, to find a wrong key, address or model before anything else is paid for.
// A slow, busy or unreadable judge passes: its claims can be judged again later.
func (j *chatJudge) Check(ctx context.Context) error {
	limited, cancel := context.WithTimeout(ctx, checkPatience)
	defer cancel()
	s := judge.Statement{Text: "The mill is old.", Evidence: []corpus.Passage{{Text: "The old mill stands by the river."}}}
	_, err := j.chat(limited, claimQuestion(judge.Reply{}, s).request(false))
	if kind := llm.KindOf(err); kind == llm.Fatal || kind == llm.Rejected {
		return fmt.Errorf("the judge: %w", err)
	}
	return ctx.Err()
}

// sample returns the findings of the model's nth reply, of which the first bears the usage.
// Only a reply that can be read is cached, so that a failure is asked about afresh.
func (j *chatJudge) sample(ctx context.Context, q question, n int) ([]judge.Finding, error) {
	key := cache.Key(j.settings, q.instructions, q.material, strconv.Itoa(n))
	// Whoever has the same question waits, and then finds its reply in the cache.
	turn, _ := j.inFlight.LoadOrStore(key, new(sync.Mutex))
	turn.(*sync.Mutex).Lock()
	defer turn.(*sync.Mutex).Unlock()
	defer j.inFlight.Delete(key)
	if said, found := j.replies.Get(key); found {
		if findings, err := q.read(said); err == nil {
			return findings, nil
		}
	}
	return j.ask(ctx, q, key)
}

func (j *chatJudge) ask(ctx context.Context, q question, key string) ([]judge.Finding, error) {
	var paid spend.Usage
	var findings []judge.Finding
	for attempt := range asks {
		reply, err := j.chat(ctx, q.request(attempt > 0))
		paid.Add(reply.Usage)
		if err != nil && (ctx.Err() != nil || llm.IsFatal(err)) {
			return nil, cmp.Or(ctx.Err(), fmt.Errorf("the judge: %w", err))
		}
		if err != nil {
			findings = q.failure("the judge failed: " + err.Error())
			break
		}
		if findings, err = q.readWhole(reply); err == nil {
			j.replies.Put(key, reply.Text)
			break
		}
		findings = q.failure(fmt.Sprintf("the judge's reply %v: %q", err, shortened(reply.Text)))
	}
	findings[0].Usage = paid
	return findings, nil
}

func (q question) failure(reason string) []judge.Finding {
	return slices.Repeat([]judge.Finding{{Reason: reason}}, q.size)
}

func (q question) readWhole(reply llm.Reply) ([]judge.Finding, error) {
	switch reply.FinishReason {
	case llm.FinishLength:
		return nil, errors.New("was cut off")
	case llm.FinishContentFilter:
		return nil, errors.New("was stopped by a content filter")
	}
	return q.read(reply.Text)
}
