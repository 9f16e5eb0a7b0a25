package host

import (
	"context"
	"slices"
	"sync"
	"time"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/score"
)

// View is all that an agent may know of its episode. It repeats everything, since some agents keep no history.
type View struct {
	QuestionID string `json:"question_id"`
	Question   string `json:"question"`
	// Run is empty when the episode is not saved.
	Run      string   `json:"run,omitempty"`
	Searches []Search `json:"searches"`
	// Evidence holds each passage that was found, once.
	Evidence     []episode.Passage `json:"evidence"`
	SearchesLeft int               `json:"searches_left"`
	TurnsLeft    int               `json:"turns_left"`
	// Error says why the last action was not carried out.
	Error string `json:"error,omitempty"`
	Note  string `json:"note,omitempty"`
	// Reason says why the episode ended with no answer.
	Reason episode.Reason `json:"reason,omitempty"`
	// Repeat says that the run had played the question before, and that attempt stands.
	Repeat bool `json:"repeat,omitempty"`

	Over bool `json:"-"`
	// Last is the observation that a model would have got for the last action.
	Last episode.Observation `json:"-"`
	// Final is set for the one call of Play that first shows the episode to be over.
	Final bool `json:"-"`
}

// Search is a search that was carried out.
type Search struct {
	Query string `json:"query"`
	// NewPassages counts what it added to the evidence. Listing the ids would cost tokens in every turn.
	NewPassages int `json:"new_passages"`
}

// Seat is one agent's episode. It is safe for concurrent use.
type Seat struct {
	host          *Host
	id            string
	question      corpus.Question
	questionsLeft int
	prompt        string
	// idle is nil when episodes never expire.
	idle *time.Timer

	mu sync.Mutex
	// state is nil for a repeat. run is set while the episode is in play in a run.
	state    *episode.State
	run      *openRun
	view     View
	reported bool
	// failure is set when the episode could not be stored.
	failure error
}

func (s *Seat) begin(question corpus.Question) {
	rules := s.host.options.Rules
	s.question, s.state = question, episode.Start(s.host.options.Index, rules, question.ID, question.Text)
	s.view.QuestionID, s.view.Question, s.view.SearchesLeft, s.view.TurnsLeft = question.ID, question.Text, rules.MaxSearches, rules.MaxTurns
}

// repeat allows no search and judges no claim, either of which could serve another question.
func (s *Seat) repeat(question corpus.Question, first *episode.Episode) {
	s.question = question
	s.view = View{
		QuestionID: question.ID, Question: question.Text, Run: s.view.Run, Reason: first.Reason, Repeat: true, Over: true,
		Note: "This run has played the question, and its first attempt stands. Any action returns that result.",
	}
}

// watch starts the idle clock.
func (s *Seat) watch() {
	if idle := s.host.options.Idle; idle > 0 {
		s.idle = time.AfterFunc(idle, func() { _ = s.abandon(episode.Abandoned) }) // the operator is told of a failure
	}
}

// View returns the episode as it stands.
func (s *Seat) View() View {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.view
}

// Prompt returns what the agent is told.
func (s *Seat) Prompt() string { return s.prompt }

// QuestionsLeft returns how many of its run's questions had not been taken when this one was.
func (s *Seat) QuestionsLeft() int { return s.questionsLeft }

// Play plays one turn for the named client, if it has a name. Once the episode is over it changes nothing.
func (s *Seat) Play(client string, actions ...episode.Action) (View, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.view.Over {
		if s.idle != nil {
			s.idle.Reset(s.host.options.Idle)
		}
		observations, err := s.state.Turn(episode.Message{Model: client}, actions...)
		if err != nil {
			s.state.Fail(err)
			s.failure = s.host.broken(err)
		} else {
			s.observe(observations)
		}
		if s.state.Done() {
			s.end()
		}
	}
	view := s.view
	view.Final, s.reported = view.Over && !s.reported, view.Over
	return view, s.failure
}

func (s *Seat) observe(observations []episode.Observation) {
	turns, v := s.state.Episode().Turns, &s.view
	v.Last, v.Error = observations[len(observations)-1], ""
	v.SearchesLeft, v.TurnsLeft, v.Note = v.Last.SearchesLeft, s.state.Rules().MaxTurns-len(turns), v.Last.Note
	for i, observation := range observations {
		if observation.Error != "" {
			v.Error = observation.Error
		}
		if observation.Results == nil {
			continue
		}
		search := Search{Query: turns[len(turns)-1].Steps[i].Query}
		for _, passage := range observation.Results {
			if !slices.Contains(v.Evidence, passage) {
				v.Evidence = append(v.Evidence, passage)
				search.NewPassages++
			}
		}
		v.Searches = append(v.Searches, search)
	}
}

// abandon ends the episode, if it is in play, and forgets the seat.
func (s *Seat) abandon(reason episode.Reason) (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.view.Over {
		s.state.GiveUp(reason, episode.Message{})
		s.end()
		err = s.failure
	}
	s.host.mu.Lock()
	defer s.host.mu.Unlock()
	s.host.forget(s)
	return err
}

// end stores the finished episode before anything is said of it. It needs s.mu.
func (s *Seat) end() {
	h, l, e := s.host, s.run, s.state.Episode()
	defer h.busy.Done()
	s.view.Over, s.view.Reason, s.run = true, e.Reason, nil
	var err error
	if l != nil {
		if err = h.store(l, s.question, e); err != nil {
			s.failure = h.broken(err)
		}
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.live--
	h.noteEnded(s)
	if l == nil {
		return
	}
	h.saving--
	if h.options.Run != "" {
		l.countUntouched(e)
	}
	if err == nil {
		// Otherwise the question stays taken, since the attempt is on record.
		delete(l.inPlay, s.question.ID)
		h.judge(l, s.question)
	}
	if err == nil && e.Ending == episode.Failed {
		l.next, l.untaken = 0, l.untaken+1
	}
	h.release(l)
}

// Verdict waits until ctx ends for the verdict on an episode that is over. Its cell is
// Error when the judge failed or is still at work; the episode is kept all the same.
func (s *Seat) Verdict(ctx context.Context) score.Verdict {
	h, view := s.host, s.View()
	verdict := score.Verdict{QuestionID: s.question.ID, Cell: score.Error}
	switch {
	case !view.Over:
	case view.Run == "":
		if scored, err := score.Score(ctx, h.options.Judge, score.Case{Question: s.question, Episode: s.state.Episode(), Passage: h.corpus.Passage}); err == nil {
			verdict = scored
		} else {
			h.notices.say("The judge failed: %v", err)
		}
	default:
		if stored := h.await(ctx, view.Run, s.question); stored != nil {
			verdict = *stored
		}
	}
	return verdict
}
