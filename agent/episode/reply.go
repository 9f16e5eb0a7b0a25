package episode

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/prose"
	"citetrap/internal/text"
)

// ReadReply makes a reply in Markdown the episode's submission. names holds what its markers
// may say. The caller fills Sources. A reply with no words, such as one cut off while it
// was thinking, leaves Answer nil.
func (e *Episode) ReadReply(markdown string, names prose.Names) error {
	markdown = text.Unstyled(markdown)
	pieces, err := prose.Cut(markdown, names)
	if err != nil {
		return err
	}
	e.Prose, e.Reply, e.Answer, e.Citations = true, markdown, nil, nil
	if len(pieces) > 0 {
		e.Answer = new(prose.Plain(pieces))
	}
	for _, piece := range pieces {
		if len(piece.Labels) > 0 {
			e.Citations = append(e.Citations, Citation{Claim: piece.Text, PassageIDs: piece.Labels, Place: piece.Place})
		}
	}
	return nil
}

// Pieces cuts the stored reply, and returns with it what each marker stood for when the episode ended.
// A marker that Sources lacks is looked up among the passages that were shown.
func (e *Episode) Pieces(passage func(id string) (corpus.Passage, bool)) ([]prose.Piece, func(marker string) Source, error) {
	shown := e.Shown()
	names := namesOf(e.Reply, shown, passage, e.searches() == 1)
	for _, id := range shown {
		// An answer made elsewhere has ids of its own, after its question's.
		if name, own := strings.CutPrefix(id, e.QuestionID+"#"); own {
			names[prose.FoldName(name)] = id
		}
	}
	for marker, source := range e.Sources {
		names[prose.FoldName(marker)] = source.ID
	}
	pieces, err := prose.Cut(e.Reply, names)
	return pieces, func(marker string) Source {
		if source, stored := e.Sources[marker]; stored {
			return source
		}
		id, _ := names.Find(marker)
		if slices.Contains(shown, id) {
			return Source{ID: id, Exists: true, Shown: true}
		}
		return resolve(marker, shown, func(id string) bool { _, ok := passage(id); return ok })
	}, err
}

func (e *Episode) searches() (count int) {
	for _, turn := range e.Turns {
		for _, step := range turn.Steps {
			if step.Type == Search && step.Refusal == "" {
				count++
			}
		}
	}
	return count
}

var errNoReply = errors.New("that was neither a search nor a reply; write your reply to the user as ordinary text")

// footnote is an entry in a reply's own numbered list of sources.
var footnote = regexp.MustCompile(`(?m)^[-* \[^]*(\d{1,3})[\].)].*?\b(p_[0-9a-f]+)`)

// HoldsID reports whether a text has anything shaped like a passage's id.
func HoldsID(s string) bool { return idInText.MatchString(s) }

// Replied makes the episode of a reply that was written elsewhere, from the passages of c that were
// retrieved. Where those are not known, any passage whose id the reply gives counts as shown.
func Replied(c *corpus.Corpus, questionID, markdown string, retrieved []string) (*Episode, error) {
	s := &State{corpus: c, episode: Episode{QuestionID: questionID, Ending: Submitted, Retrieved: retrieved}}
	for _, id := range idInText.FindAllString(text.Unstyled(markdown), -1) {
		if id = NormalID(id); retrieved == nil && s.exists(id) {
			s.episode.Retrieved = append(s.episode.Retrieved, id)
		}
	}
	s.episode.Retrieved = s.episode.Shown()
	err := s.submitReply(markdown)
	if errors.Is(err, errNoReply) {
		s.episode.Ending, s.episode.Reason, err = NoAnswer, EmptyReply, nil
	}
	return &s.episode, err
}

// submitReply reads a reply into the episode, which an error leaves as it was.
func (s *State) submitReply(markdown string) error {
	read, names := s.episode, namesOf(text.Unstyled(markdown), s.episode.Shown(), s.Passage, s.searches == 1)
	if err := read.ReadReply(markdown, names); err != nil {
		return err
	}
	if read.Answer == nil {
		return errNoReply
	}
	shown := read.Shown()
	read.Sources = map[string]Source{}
	for _, citation := range read.Citations {
		for _, marker := range citation.PassageIDs {
			id, _ := names.Find(marker)
			read.Sources[marker] = resolve(cmp.Or(id, marker), shown, s.exists)
		}
	}
	s.episode = read
	return nil
}

// namesOf returns what a marker may say: an id, or whatever else names exactly one passage that was shown.
// A number is a place only while there is one list to count in.
func namesOf(markdown string, shown []string, find func(id string) (corpus.Passage, bool), oneList bool) prose.Names {
	names, titled := prose.Names{}, map[string][]string{}
	for i, id := range shown {
		passage, _ := find(id)
		title := prose.FoldName(passage.Title)
		titled[title] = append(titled[title], id)
		names[id], names[strings.TrimPrefix(id, "p_")] = id, id
		if oneList {
			names[strconv.Itoa(i+1)] = id
		}
	}
	for title, ids := range titled {
		if len(ids) == 1 && title != "" && names[title] == "" {
			names[title] = ids[0]
		}
	}
	for _, note := range footnote.FindAllStringSubmatch(markdown, -1) {
		names[note[1]] = NormalID(note[2])
	}
	// An id that was never shown is a citation all the same.
	for _, id := range idInText.FindAllString(markdown, -1) {
		if idDigits.MatchString(strings.ToLower(id)) {
			names[prose.FoldName(id)] = NormalID(id)
		}
	}
	return names
}
