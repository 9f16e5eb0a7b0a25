package web

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/judge"
	"citetrap/judge/gold"
	"citetrap/judge/judges"
	"citetrap/llm"
	"citetrap/run/play"
	"citetrap/score"
	"citetrap/web/page"
)

const (
	// maxPlaying bounds what a stuck key can spend at once.
	maxPlaying  = 4
	tryOutsKept = 100
)

// Live says what a live question may use. A browser chooses among the Models, and nothing else.
type Live struct {
	Models []string
	// Corpus names what OpenIndex opens. If that is a Download, only a question may open it.
	Corpus   string
	Download bool
	// CorpusNamed says that the user chose it, so that it has to do with the replies that are sent to be checked.
	CorpusNamed bool
	// These are called on first use, so that viewing needs no key, corpus or judge.
	OpenAnalyst func(model string) (*play.Analyst, error)
	OpenIndex   func() (*corpus.Index, error)
	OpenJudge   func() (judge.Judge, error)
}

// stage plays live questions. It keeps them in memory, and writes to no run.
type stage struct {
	Live
	ctx     context.Context
	stop    context.CancelFunc
	ix      *lazy[*corpus.Index]
	judge   *lazy[judge.Judge]
	playing sync.WaitGroup
	// analysts holds, by name, those that have answered once.
	analysts sync.Map
	// fetched is set once a question has opened the corpus.
	fetched atomic.Bool

	mu      sync.Mutex
	tryOuts []*tryOut
}

func newStage(ctx context.Context, live Live) *stage {
	s := &stage{Live: live, ix: newLazy[*corpus.Index](), judge: newLazy[judge.Judge]()}
	s.ctx, s.stop = context.WithCancel(ctx)
	return s
}

func (s *stage) close() error {
	s.stop()
	s.playing.Wait()
	return errors.Join(s.ix.close((*corpus.Index).Close), s.judge.close(judges.Close))
}

func (s *stage) index() (*corpus.Index, error) { return s.ix.get(s.ctx, s.OpenIndex) }

func (s *stage) search(query string, k int) ([]corpus.Hit, error) {
	ix, err := s.index()
	if err != nil {
		return nil, err
	}
	return ix.Search(query, k)
}

// ask starts an episode on a question of the corpus, named by its text or id, or else on the text as it is.
// A form that is sent twice, as by a double click, gets the same episode.
func (s *stage) ask(model, text, form string) (*tryOut, error) {
	text = corpus.Normalise(text)
	switch length := utf8.RuneCountInString(text); {
	case !slices.Contains(s.Models, model):
		return nil, fmt.Errorf("%q is not offered here; choose from %s, or start again with: citetrap serve --model MODEL", model, strings.Join(s.Models, ", "))
	case length == 0:
		return nil, errors.New("the question is empty")
	case length > episode.MaxTextLength:
		return nil, fmt.Errorf("the question has %d characters; the limit is %d", length, episode.MaxTextLength)
	}
	ix, err := s.index()
	if err != nil {
		return nil, err
	}
	s.fetched.Store(true)
	question, own := corpus.Question{Text: text}, ix.Corpus().Questions
	if at := slices.IndexFunc(own, func(q corpus.Question) bool { return q.ID == text || corpus.Normalise(q.Text) == text }); at >= 0 {
		question = own[at]
	}
	ctx, stop := context.WithCancel(s.ctx)
	t := &tryOut{id: strings.ToLower(rand.Text()[:12]), model: model, form: form, question: question, corpus: ix.Corpus(), stop: stop}
	t.publish(page.Searching, &episode.Episode{}, &score.Verdict{})
	if admitted, err := s.admit(t); admitted != t {
		stop()
		return admitted, err
	}
	s.playing.Go(func() {
		defer stop()
		switch err := s.play(llm.WithNotices(ctx, t.note), ix, t); {
		case err != nil && ctx.Err() != nil:
			t.fail("It was stopped.")
		case err != nil:
			t.fail(err.Error())
		}
	})
	return t, nil
}

func (s *stage) admit(t *tryOut) (*tryOut, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, earlier := range s.tryOuts {
		if t.form != "" && earlier.form == t.form && earlier.model == t.model && earlier.question.Text == t.question.Text {
			return earlier, nil
		}
	}
	if len(slices.DeleteFunc(slices.Clone(s.tryOuts), (*tryOut).over)) >= maxPlaying {
		return nil, withStatus(http.StatusTooManyRequests, fmt.Errorf("%d live questions are being played already; wait for one, or stop it", maxPlaying))
	}
	if len(s.tryOuts) >= tryOutsKept {
		oldest := slices.IndexFunc(s.tryOuts, (*tryOut).over)
		s.tryOuts = slices.Delete(s.tryOuts, oldest, oldest+1)
	}
	s.tryOuts = append(s.tryOuts, t)
	return t, nil
}

// unfinished returns the try-outs that are being played.
func (s *stage) unfinished() []*page.TryOut {
	s.mu.Lock()
	defer s.mu.Unlock()
	var views []*page.TryOut
	for _, t := range s.tryOuts {
		if view, _ := t.now(); !view.Over() {
			views = append(views, view)
		}
	}
	return views
}

func (s *stage) find(id string) (*tryOut, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if at := slices.IndexFunc(s.tryOuts, func(t *tryOut) bool { return t.id == id }); at >= 0 {
		return s.tryOuts[at], nil
	}
	return nil, withStatus(http.StatusNotFound, fmt.Errorf("that live question is gone: the server keeps the last %d, until it stops", tryOutsKept))
}

// analystFor opens and checks an analyst for each question until one check has passed, so that none waits behind another's hang.
func (s *stage) analystFor(ctx context.Context, ix *corpus.Index, t *tryOut) (*play.Analyst, error) {
	if checked, ok := s.analysts.Load(t.model); ok {
		return checked.(*play.Analyst), nil
	}
	analyst, err := s.OpenAnalyst(t.model)
	if err == nil {
		analyst.On(ix.Corpus())
		err = analyst.Check(ctx, t.question)
	}
	if err == nil {
		s.analysts.Store(t.model, analyst)
	}
	return analyst, err
}

func (s *stage) play(ctx context.Context, ix *corpus.Index, t *tryOut) error {
	// The judge comes first, so that no analyst is paid for an answer that cannot be judged.
	t.note(llm.Notice{Text: "The judge is not ready yet. Its first use may download it, or wait for its server."})
	chosen, err := s.judge.get(ctx, s.OpenJudge)
	t.note(llm.Notice{})
	if err == nil && chosen.Identity().Kind == judge.Gold && len(t.question.Gold) == 0 {
		err = gold.ErrNoGold()
	}
	if err != nil {
		return err
	}
	t.judge = chosen.Identity()
	analyst, err := s.analystFor(ctx, ix, t)
	if err != nil {
		return err
	}
	t.served, t.adaptations = analyst.Name(), analyst.Adaptations
	played, err := analyst.Attempt(ctx, ix, t.question, func(e *episode.Episode) { t.publish(page.Searching, e, &score.Verdict{}) })
	if played == nil {
		return err
	}
	if played.Ending == episode.Failed {
		return errors.New(played.Error)
	}
	t.publish(page.Judging, played, &score.Verdict{})
	c := t.caseOf(played)
	c.Diagnose, c.Search = t.judge.Kind != judge.Gold, ix.Search
	verdict, err := score.Score(ctx, chosen, c)
	if err != nil {
		t.publish(page.Judging, played, unjudged(ctx, c))
		return err
	}
	t.publish(page.Done, played, &verdict)
	return nil
}
