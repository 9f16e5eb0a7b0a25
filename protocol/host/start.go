package host

import (
	"math/big"
	"regexp"
	"time"
	"unicode/utf8"

	"citetrap/agent/episode"
	"citetrap/corpus"
)

// When its model is down, the mesocosm client takes question after question and leaves each
// untouched. A pause makes its other resets fail, which keeps them playable. That client cannot
// name a run, so only a host with a Run of its own pauses; other clients may skip what they like.
const (
	maxUntouchedInARow = 10
	untouchedPause     = time.Minute
)

// Request asks for an episode.
type Request struct {
	// Run is the run to save it in. Without one, here or on the host, it is not saved.
	Run string
	// QuestionID names the question, or else Seed picks it. With neither it is the next one.
	QuestionID string
	Seed       *big.Int
}

// longestName is counted apart, since a pattern that counts letters is slow to compile.
const longestName = 60

var plainName = regexp.MustCompile(`^[\pL\pN][\pL\pN._-]*$`)

// CheckName refuses a name for a run that is not plain, such as a path.
func CheckName(name string) error {
	if plainName.MatchString(name) && utf8.RuneCountInString(name) <= longestName {
		return nil
	}
	return Refuse(Malformed, `the run %.70q must be a plain name: up to %d letters, digits, ".", "_" and "-", that starts with a letter or digit`, name, longestName)
}

// Start begins an episode under an id, and abandons the one that had the id.
// A question that its run has already played is not played again: its seat is over from the start.
func (h *Host) Start(id string, request Request) (*Seat, error) {
	name, err := h.runFor(request.Run)
	if err != nil {
		return nil, err
	}
	question, err := h.questionFor(request)
	if err != nil {
		return nil, err
	}
	for {
		if err := h.Leave(id); err != nil {
			return nil, err
		}
		h.mu.Lock()
		// Another request may have taken the id meanwhile.
		if h.seats[id] == nil {
			defer h.mu.Unlock()
			return h.seat(id, name, question)
		}
		h.mu.Unlock()
	}
}

// Find returns the episode that has this id.
func (h *Host) Find(id string) (*Seat, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if seat := h.seats[id]; seat != nil {
		return seat, nil
	}
	return nil, Refuse(NoEpisode, "no episode has this id: it was never started, or was closed, or was idle for %s, or the server has restarted", h.options.Idle)
}

// Leave forgets an id. Its episode, if still in play, is abandoned.
func (h *Host) Leave(id string) error {
	h.mu.Lock()
	seat := h.seats[id]
	h.mu.Unlock()
	if seat == nil {
		return nil
	}
	return seat.abandon(episode.Abandoned)
}

func (h *Host) runFor(asked string) (string, error) {
	switch only := h.options.Run; {
	case asked == "" || asked == only:
		return only, nil
	case only != "":
		return "", Refuse(Conflict, "this server fills only the run %q", only)
	default:
		return asked, CheckName(asked)
	}
}

// questionFor returns nil when the request leaves the choice to us.
func (h *Host) questionFor(request Request) (*corpus.Question, error) {
	switch n := int64(len(h.questions)); {
	case request.QuestionID != "":
		at, found := h.questionAt[request.QuestionID]
		if !found {
			return nil, Refuse(Malformed, "none of the server's %d questions has the id %.70q", n, request.QuestionID)
		}
		return &h.questions[at], nil
	case request.Seed != nil:
		return &h.questions[new(big.Int).Mod(request.Seed, big.NewInt(n)).Int64()], nil
	default:
		return nil, nil
	}
}

// seat needs h.mu.
func (h *Host) seat(id, name string, question *corpus.Question) (*Seat, error) {
	switch {
	case h.stopping:
		return nil, Refuse(Stopping, "the server is stopping, and starts no more episodes")
	case h.live >= h.options.MaxLive:
		return nil, Refuse(Busy, "%d episodes are in play, which is the limit (--max-episodes); end or close one first", h.live)
	}
	s := &Seat{host: h, id: id, prompt: h.options.Prompt}
	if name == "" {
		if question == nil {
			question, h.unsaved = &h.questions[h.unsaved%len(h.questions)], h.unsaved+1
		}
		h.notices.say("An agent named no run, so its episodes are not saved. To save them, start the server with --run NAME.")
		s.begin(*question)
	} else if err := h.enter(s, name, question); err != nil {
		return nil, err
	}
	h.seats[id], h.names[name] = s, true
	if s.view.Over {
		h.noteEnded(s)
	} else {
		h.live++
		h.busy.Add(1)
	}
	s.watch()
	return s, nil
}

// enter gives a seat its question in a run. It needs h.mu.
func (h *Host) enter(s *Seat, name string, question *corpus.Question) error {
	l, err := h.acquire(name)
	if err != nil {
		return err
	}
	defer h.release(l)
	// Taken questions never return, but for our own failures, so the search goes on from where it was.
	for ; question == nil && l.next < len(h.questions); l.next++ {
		if id := h.questions[l.next].ID; !l.inPlay[id] && !l.Played(id) {
			question = &h.questions[l.next]
			break
		}
	}
	s.view.Run, s.prompt = name, h.promptOf(l)
	switch {
	case question == nil:
		return Refuse(Finished, "all %d questions of the run %q have been taken; there is nothing more to do", len(h.questions), name)
	case l.inPlay[question.ID]:
		return Refuse(Conflict, "question %s is in play in another episode of the run %q, which must end or go idle first", question.ID, name)
	case l.Played(question.ID):
		h.notices.say("The run %s was asked for questions that it has played. Each gets its first result again; a new attempt needs a new run.", name)
		s.repeat(*question, l.Episode(question.ID))
		return nil
	case time.Now().Before(l.pausedUntil):
		return Refuse(Busy, "%d episodes in a row of the run %q were left without an action, so its model seems to be down; it takes new questions again in a minute", maxUntouchedInARow, name)
	}
	s.begin(*question)
	if err := l.Begin(s.state.Episode()); err != nil {
		return h.broken(err)
	}
	s.run, l.inPlay[question.ID] = l, true
	l.users, l.untaken = l.users+1, l.untaken-1
	s.questionsLeft = l.untaken
	h.saving++
	return nil
}

// noteEnded lets a seat stay for its result, but bounds how many do for a client that never leaves. It needs h.mu.
func (h *Host) noteEnded(s *Seat) {
	if h.ended = append(h.ended, s); len(h.ended) > DefaultMaxLive+h.options.MaxLive {
		h.forget(h.ended[0])
		h.ended = h.ended[1:]
	}
}

// forget needs h.mu.
func (h *Host) forget(s *Seat) {
	if h.seats[s.id] == s {
		delete(h.seats, s.id)
	}
	if s.idle != nil {
		s.idle.Stop()
	}
}
