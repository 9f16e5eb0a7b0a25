// Package host lets outside agents play episodes, and keeps each first attempt in a run.
// It is all that the protocols share; docs/protocols.md states its rules.
package host

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/data"
	"citetrap/judge"
	"citetrap/run"
	"citetrap/run/play"
)

// The limits on what agents can make a host hold.
const (
	DefaultMaxLive = 1000
	// MaxRequestBytes is several times the largest action that the rules allow in plain text.
	MaxRequestBytes = 1 << 20
	// MaxRuns bounds the folders that agents can make one host fill.
	MaxRuns = 100
)

// judgeWait is how long Close waits for verdicts. Those that it gives up on are made when the run is next opened.
const judgeWait = 10 * time.Second

// Options are a host's settings. Index and Judge are needed.
type Options struct {
	// Dir holds the runs.
	Dir   string
	Index *corpus.Index
	Judge judge.Judge
	Rules episode.Rules
	// Prompt is what the protocol tells the agents of a new run.
	Prompt string
	// Run, if set, is the only run: every episode is saved in it.
	Run string
	// Limit is how many questions a run has; zero is all.
	Limit int
	// MaxLive bounds the episodes in play.
	MaxLive int
	// Idle is how long an episode may go without a request; zero is for ever.
	Idle time.Duration
	// Context, if set, lends its values to the judge's calls. Its end does not stop them.
	Context context.Context
	// Notice tells the operator what agents are not told, or will not pass on.
	Notice func(text string)
}

// Host holds the episodes in play, under ids that agents choose. It is safe for concurrent use.
type Host struct {
	options    Options
	corpus     *corpus.Corpus
	questions  []corpus.Question
	questionAt map[string]int
	tools      []byte

	// judging outlasts any request, so that leaving does not lose a verdict.
	judging     context.Context
	stopJudging context.CancelFunc
	// busy counts the seats in play and the verdicts under way.
	busy    sync.WaitGroup
	notices notices

	// mu is taken after a seat's own lock, never before it.
	mu    sync.Mutex
	seats map[string]*Seat
	// ended holds the latest seats that are over, oldest first.
	ended []*Seat
	// live counts the episodes in play, and saving those of them that are in a run.
	live, saving int
	runs         map[string]*openRun
	// names holds each run that an episode was started in, with "" for none.
	names   map[string]bool
	unsaved int
	// A host that is stopping starts no episode, and one that is closed starts no work at all.
	stopping, closed bool
}

// Open returns a host, having found what would stop its first episode. It creates nothing.
func Open(options Options) (*Host, error) {
	options.Rules, options.MaxLive = cmp.Or(options.Rules, episode.DefaultRules()), cmp.Or(options.MaxLive, DefaultMaxLive)
	c := options.Index.Corpus()
	h := &Host{
		options: options, corpus: c, questions: c.Questions[:min(len(c.Questions), cmp.Or(options.Limit, len(c.Questions)))],
		notices: notices{print: options.Notice}, tools: data.Tools,
		seats: map[string]*Seat{}, runs: map[string]*openRun{}, names: map[string]bool{},
	}
	if len(h.questions) == 0 {
		return nil, errors.New("the corpus has no questions for agents to play")
	}
	h.questionAt = make(map[string]int, len(h.questions))
	for i, question := range h.questions {
		h.questionAt[question.ID] = i
	}
	if err := play.CheckJudge(options.Judge, h.questions, play.Pace{}); err != nil {
		return nil, err
	}
	h.judging, h.stopJudging = context.WithCancel(context.WithoutCancel(cmp.Or(options.Context, context.Background())))
	if options.Run == "" {
		return h, nil
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	w, err := run.Resume(h.dirOf(options.Run), h.settings(options.Run))
	if err == nil {
		h.tools = w.Manifest.ToolSchema()
		var l *openRun
		if l, err = h.keep(options.Run, w); err == nil {
			h.release(l)
		}
	}
	if err != nil && !errors.Is(err, run.ErrNoRun) {
		return nil, err
	}
	return h, nil
}

// Tools returns the schema of the two actions: that of the only run, if it has begun.
func (h *Host) Tools() []byte { return h.tools }

// Questions returns how many questions a run has.
func (h *Host) Questions() int { return len(h.questions) }

// Live returns how many episodes are in play.
func (h *Host) Live() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.live
}

// Drain refuses new episodes, and waits until ctx ends for those that would be lost to a run.
func (h *Host) Drain(ctx context.Context) {
	for ctx.Err() == nil {
		h.mu.Lock()
		h.stopping = true
		saving := h.saving
		h.mu.Unlock()
		if saving == 0 {
			return
		}
		h.notices.say("Waiting for the episodes in play to end. Ctrl-C again stops at once, and leaves them with no answer.")
		time.Sleep(50 * time.Millisecond)
	}
}

// Close ends the episodes in play with no answer, for this reason, and gives up the runs.
func (h *Host) Close(reason episode.Reason) error {
	h.mu.Lock()
	h.stopping, h.closed = true, true
	seats := slices.Collect(maps.Values(h.seats))
	h.mu.Unlock()
	var err error
	for _, seat := range seats {
		err = errors.Join(err, seat.abandon(reason))
	}
	deadline := time.AfterFunc(judgeWait, h.stopJudging)
	h.busy.Wait()
	deadline.Stop()
	h.stopJudging()

	h.mu.Lock()
	defer h.mu.Unlock()
	for _, l := range h.runs {
		err = errors.Join(err, h.shut(l))
	}
	return err
}
