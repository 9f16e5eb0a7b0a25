package host

import (
	"math/big"
	"regexp"
	"slices"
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
	questionID, err := h.questionFor(request)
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
			return h.seat(id, name, questionID)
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
	if seat, _ := h.Find(id); seat != nil {
		return seat.abandon(episode.Abandoned)
	}
	return nil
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

// questionFor returns a question's id, or "" when the request leaves the choice to us.
func (h *Host) questionFor(request Request) (string, error) {
	id, n := request.QuestionID, int64(len(h.questions))
	switch {
	case id != "" && !slices.ContainsFunc(h.questions, func(q corpus.Question) bool { return q.ID == id }):
		return "", Refuse(Malformed, "none of the server's %d questions has the id %.70q", n, id)
	case id == "" && request.Seed != nil:
		return h.questions[new(big.Int).Mod(request.Seed, big.NewInt(n)).Int64()].ID, nil
	}
	return id, nil
}

// seat needs h.mu.
func (h *Host) seat(id, name, questionID string) (*Seat, error) {
	switch {
	case h.stopping:
		return nil, Refuse(Stopping, "the server is stopping, and starts no more episodes")
	case h.live >= h.options.MaxLive:
		return nil, Refuse(Busy, "%d episodes are in play, which is the limit (--max-episodes); end or close one first", h.live)
	}
	s := &Seat{host: h, id: id, Prompt: h.options.Prompt}
	if name == "" {
		if questionID == "" {
			questionID, h.unsaved = h.questions[h.unsaved%len(h.questions)].ID, h.unsaved+1
		}
		h.notices.say("An agent named no run, so its episodes are not saved. To save them, start the server with --run NAME.")
		s.begin(questionID)
	} else if err := h.enter(s, name, questionID); err != nil {
		return nil, err
	}
	h.seats[id], h.names[name] = s, true
	if s.view.Over {
		h.noteEnded(s)
	} else {
		h.live++
		h.busy.Add(1)
	}
	if h.options.Idle > 0 {
		s.idle = time.AfterFunc(h.options.Idle, func() { _ = s.abandon(episode.Abandoned) }) // the operator is told of a failure
	}
	return s, nil
}

// enter gives a seat its question in a run. It needs h.mu.
func (h *Host) enter(s *Seat, name, questionID string) error {
	l, err := h.acquire(name)
	if err != nil {
		return err
	}
	defer h.release(l)
	if questionID == "" && len(l.free) > 0 {
		questionID = l.free[0]
	}
	s.view.Run, s.Prompt = name, h.promptOf(l)
	at := slices.Index(l.free, questionID)
	switch {
	case questionID == "":
		return Refuse(Finished, "all %d questions of the run %q have been taken; there is nothing more to do", len(h.questions), name)
	case l.Played(questionID):
		h.notices.say("The run %s was asked for questions that it has played. Each gets its first result again; a new attempt needs a new run.", name)
		s.repeat(l.Episode(questionID))
		return nil
	case at < 0:
		return Refuse(Conflict, "question %s is in play in another episode of the run %q, which must end or go idle first", questionID, name)
	case time.Now().Before(l.pausedUntil):
		return Refuse(Busy, "%d episodes in a row of the run %q were left without an action, so its model seems to be down; it takes new questions again in a minute", maxUntouchedInARow, name)
	}
	s.begin(questionID)
	if err := l.Begin(s.state.Episode()); err != nil {
		return h.broken(err)
	}
	l.free = slices.Delete(l.free, at, at+1)
	s.run, s.QuestionsLeft = l, len(l.free)
	l.users++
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
