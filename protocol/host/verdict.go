package host

import (
	"context"
	"slices"

	"citetrap/corpus"
	"citetrap/score"
)

func (h *Host) lacksVerdict(l *openRun, question corpus.Question) bool {
	return l.Played(question.ID) && !l.Verdict(h.options.Judge.Identity(), question.ID).Final()
}

// judge has a stored episode judged, unless that is under way. The channel closes when it is done. It needs h.mu.
func (h *Host) judge(l *openRun, question corpus.Question) <-chan struct{} {
	if done := l.verdicts[question.ID]; done != nil {
		return done
	}
	done := make(chan struct{})
	l.verdicts[question.ID] = done
	h.work(l, func() {
		switch verdict, err := l.recorder.Judge(h.judging, question); {
		case err != nil && h.judging.Err() == nil:
			h.notices.say("The judge failed, and the episode is kept: %v", err)
		case verdict != nil && verdict.Cell == score.Error && l.Played(question.ID):
			h.notices.say("The judge failed on some episodes of %s. They are kept, and count as errors until they are judged.", l.Dir)
		}
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(l.verdicts, question.ID)
		close(done)
	})
	return done
}

// work keeps the run open, and the host from closing, while do runs. It needs h.mu.
func (h *Host) work(l *openRun, do func()) {
	l.users++
	h.busy.Go(func() {
		do()
		h.mu.Lock()
		defer h.mu.Unlock()
		h.release(l)
	})
}

// judgeLacking judges the episodes that a run was opened with and that lack a verdict. It stops if the judge fails. It needs h.mu.
func (h *Host) judgeLacking(l *openRun) {
	lacking := slices.DeleteFunc(slices.Clone(l.Questions), func(q corpus.Question) bool { return !h.lacksVerdict(l, q) })
	h.work(l, func() {
		for _, question := range lacking {
			h.mu.Lock()
			done := h.judge(l, question)
			h.mu.Unlock()
			if <-done; h.lacksVerdict(l, question) {
				return
			}
		}
	})
}

// await returns a stored episode's verdict, or nil if there is none when ctx ends. A verdict that is lacking is tried again.
func (h *Host) await(ctx context.Context, name string, question corpus.Question) *score.Verdict {
	h.mu.Lock()
	if h.closed {
		h.mu.Unlock()
		return nil
	}
	l, err := h.acquire(name)
	if err != nil {
		h.mu.Unlock()
		return nil
	}
	done := h.judge(l, question)
	h.release(l)
	h.mu.Unlock()
	select {
	case <-done:
	case <-ctx.Done():
	}
	return l.Verdict(h.options.Judge.Identity(), question.ID)
}
