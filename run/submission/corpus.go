package submission

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/run"
)

// readOnCorpus reads answers to the questions of c, whose citations name its passages.
func readOnCorpus(c *corpus.Corpus, lines []line, separately bool) (*Set, error) {
	set := &Set{Corpus: run.CorpusOf(c), Passage: c.Passage}
	reader := newCorpusReader(c)
	byID := map[string][]*episode.Episode{}
	for _, l := range lines {
		e, err := reader.episode(l)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", l.place, err)
		}
		if byID[e.QuestionID] = append(byID[e.QuestionID], e); separately {
			clear(reader.seen)
		}
	}
	// The corpus's order makes the run the same whatever the order of the lines.
	for _, question := range c.Questions {
		for _, e := range byID[question.ID] {
			set.Questions, set.Episodes = append(set.Questions, question), append(set.Episodes, e)
		}
	}
	return set, nil
}

type corpusReader struct {
	corpus     *corpus.Corpus
	seen       seen
	idsByPiece func() map[string][]string
	// byOwnID holds the passages that came from each of a user's ids.
	byOwnID map[string][]string
}

func newCorpusReader(c *corpus.Corpus) corpusReader {
	reader := corpusReader{corpus: c, seen: seen{}, idsByPiece: sync.OnceValue(func() map[string][]string { return indexPieces(c) })}
	reader.byOwnID = map[string][]string{}
	for _, p := range c.Passages {
		for _, id := range p.OwnIDs() {
			reader.byOwnID[ownKey(id)] = append(reader.byOwnID[ownKey(id)], p.ID)
		}
	}
	return reader
}

func (r corpusReader) episode(l line) (*episode.Episode, error) {
	id := l.Word("question_id")
	if id == "" || !l.Has("answer", "response") {
		return nil, errLayout
	}
	if _, ok := r.corpus.Question(id); !ok {
		return nil, fmt.Errorf("the corpus %s has no question %q; name the right one with --corpus", r.corpus.Info.Name, id)
	}
	if err := r.seen.add(id, l.place); err != nil {
		return nil, err
	}
	if l.Has("answer") {
		return r.submitted(l, id)
	}
	retrieved, err := r.retrieved(l)
	if err != nil {
		return nil, err
	}
	if l.Get("response").Kind != '"' {
		return nil, errors.New(`on a corpus, "response" must be text`)
	}
	return episode.Replied(r.corpus, id, l.Get("response").Text, retrieved)
}

func (r corpusReader) submitted(l line, id string) (*episode.Episode, error) {
	action := episode.ParseSubmit(l.JSON("answer"), l.JSON("citations"), l.JSON("reasoning"))
	if action.Malformed == nil && action.Answer != nil && *action.Answer == "" {
		return unanswered(id), nil
	}
	if err := action.Check(); err != nil {
		return nil, err
	}
	e := &episode.Episode{QuestionID: id, Ending: episode.Submitted, Answer: action.Answer, Citations: action.Citations, Reasoning: action.Reasoning}
	for i, citation := range e.Citations {
		e.Citations[i].PassageIDs = r.ours(citation.PassageIDs...)
	}
	shown, err := r.retrieved(l)
	if e.Retrieved = append(e.Retrieved, shown...); shown == nil {
		shown = r.mayHaveSeen(e.Citations)
	} else {
		shown = e.Shown()
	}
	e.Sources = episode.Resolve(e.Citations, shown, r.exists)
	return e, err
}

// retrieved returns nil when the line does not say what was shown.
func (r corpusReader) retrieved(l line) ([]string, error) {
	if l.Get("retrieved").Kind == 0 {
		return nil, nil
	}
	ids := []string{}
	for _, given := range l.Get("retrieved").List() {
		for _, id := range r.ours(given.Text) {
			if id = episode.NormalID(id); !r.exists(id) {
				return nil, fmt.Errorf(`"retrieved" names %q, which is no passage of the corpus %s`, given.Text, r.corpus.Info.Name)
			}
			ids = append(ids, id)
		}
	}
	return ids, nil
}

func ownKey(id string) string { return strings.Trim(id, "[] ") }

// ours puts the corpus's ids in place of those that the passages had in the user's own file.
func (r corpusReader) ours(given ...string) []string {
	ids := given[:0:0]
	for _, id := range given {
		if pieces := r.byOwnID[ownKey(id)]; pieces != nil && !r.exists(id) {
			ids = append(ids, pieces...)
		} else {
			ids = append(ids, id)
		}
	}
	return ids
}

func unanswered(questionID string) *episode.Episode {
	return &episode.Episode{QuestionID: questionID, Ending: episode.NoAnswer, Reason: episode.EmptyReply}
}

func (r corpusReader) exists(id string) bool {
	_, ok := r.corpus.Passage(id)
	return ok
}

// pieceLength is so short that two slips leave one piece of an id's ten digits whole.
const pieceLength = 3

// mayHaveSeen stands in for a missing "retrieved". Any passage may have been
// shown, so it returns all that are cited or could be what a cited id meant.
func (r corpusReader) mayHaveSeen(citations []episode.Citation) []string {
	var ids []string
	for _, citation := range citations {
		for _, given := range citation.PassageIDs {
			id := episode.NormalID(given)
			if r.exists(id) {
				ids = append(ids, id)
				continue
			}
			for at := 0; at+pieceLength <= min(len(id), 16); at++ {
				ids = append(ids, r.idsByPiece()[id[at:at+pieceLength]]...)
			}
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func indexPieces(c *corpus.Corpus) map[string][]string {
	ids := map[string][]string{}
	for _, passage := range c.Passages {
		for piece := range slices.Chunk([]byte(strings.TrimPrefix(passage.ID, "p_")), pieceLength) {
			if len(piece) == pieceLength {
				ids[string(piece)] = append(ids[string(piece)], passage.ID)
			}
		}
	}
	return ids
}
