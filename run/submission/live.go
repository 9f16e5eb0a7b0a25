package submission

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/records"
)

// Live reads what a user's pipeline or retriever sends during a run on a corpus. It is safe for concurrent use.
type Live struct {
	reader corpusReader
	// byText finds a passage whatever a user's index calls it.
	byText map[string]int
}

// NewLive returns the reader for a corpus.
func NewLive(c *corpus.Corpus) *Live {
	l := &Live{reader: newCorpusReader(c), byText: make(map[string]int, len(c.Passages))}
	for i, p := range c.Passages {
		l.byText[corpus.Normalise(p.Text)] = i
	}
	return l
}

// Hits reads a retriever's reply, and keeps its first k passages.
func (l *Live) Hits(reply []byte, k int) ([]corpus.Hit, error) {
	var list records.Value
	if err := records.Decode(reply, &list); err != nil {
		return nil, err
	}
	if list.Kind == '{' {
		list = list.Get(slices.Concat(passagesKeys, recordsKeys, []string{"hits"})...)
	}
	if list.Kind != '[' {
		return nil, errors.New(`it must be a list of {"id","title","text"}`)
	}
	hits := []corpus.Hit{}
	for i, item := range list.Items[:min(k, len(list.Items))] {
		given, err := passageOf(item)
		if p, known := l.reader.corpus.Passage(given.id); known && given.text == "" {
			given.text = p.Text
		}
		if corpus.Normalise(given.text) == "" {
			if err != nil {
				return nil, fmt.Errorf("passage %d %w", i+1, err)
			}
			continue // an empty chunk can back nothing
		}
		var score float64
		_ = records.Decode([]byte(item.Word("score")), &score) // a score is optional
		hits = append(hits, corpus.Hit{Passage: l.recognise(given), Score: score})
	}
	return hits, nil
}

// recognise returns the corpus's passage with the same text, or else a new one. An id alone
// decides nothing, since a claim must be judged on the words that its author read.
func (l *Live) recognise(given passage) corpus.Passage {
	c, made := l.reader.corpus, corpus.NewPassage(given.title, given.text)
	for _, id := range []string{given.id, made.ID} {
		if p, ok := c.Passage(id); ok && corpus.Normalise(p.Text) == made.Text {
			return p
		}
	}
	if at, ok := l.byText[made.Text]; ok {
		return c.Passages[at]
	}
	made.Place = cmp.Or(given.origin, given.id)
	return made
}

// Episode reads a pipeline's reply to a question, as a line of a file of answers.
// Where the reply is not one JSON value its last line counts, since programs also print logs.
func (l *Live) Episode(reply []byte, questionID, question string) (*episode.Episode, error) {
	var record records.Value
	reply = bytes.TrimSpace(reply)
	if records.Decode(reply, &record) != nil {
		record = records.Value{}
		if err := records.Decode(reply[bytes.LastIndexByte(reply, '\n')+1:], &record); err != nil {
			return nil, fmt.Errorf("it is not a whole JSON object: %w", err)
		}
	}
	if record.Kind != '{' {
		return nil, errors.New("it is not a JSON object")
	}
	if id := record.Word("question_id"); id != "" && id != questionID {
		return nil, fmt.Errorf("it is for question %q", id)
	}
	given := line{Value: record.With("question_id", records.String(questionID)).With("question", records.String(question))}
	// An "answer" without "citations" is prose, whose markers must not pass for no citation.
	listsClaims := given.Has("answer") && (given.Has("citations") || given.Get("answer").Kind == 0)
	if listsClaims && !given.bringsPassages() && !given.Has("response") {
		return l.reader.submitted(given, questionID)
	}
	return l.inProse(given)
}

// inProse never excuses a reply without markers: it cites nothing.
func (l *Live) inProse(given line) (*episode.Episode, error) {
	a, err := given.answer(false)
	if err != nil {
		return nil, err
	}
	// One reply cannot show how its markers count, so a number is a place unless some passage is named by one.
	if !a.bound && !slices.ContainsFunc(a.passages, func(p passage) bool { return isNumber(p.id) }) {
		a.counted = len(a.passages)
	}
	stored := map[string]corpus.Passage{}
	e, err := counting{first: 1}.episode(a, stored)
	if err != nil {
		return nil, err
	}
	for _, marker := range slices.Sorted(maps.Keys(e.Sources)) {
		switch {
		case e.Sources[marker].Exists:
		case a.absent, a.joined:
			return nil, fmt.Errorf(`the response cites [%s], but "passages" is not a list`, marker)
		case marker == "0":
			return nil, errors.New(`the response cites [0], and places count from 1; give each passage the "id" that its marker holds`)
		}
	}
	l.rename(e, stored)
	return e, nil
}

// rename gives the corpus's ids to the passages of an episode that are the corpus's, and keeps the others with it.
func (l *Live) rename(e *episode.Episode, stored map[string]corpus.Passage) {
	names := map[string]string{}
	for i, id := range e.Retrieved {
		p := stored[id]
		known, inCorpus := l.reader.corpus.Passage(l.recognise(passage{title: p.Title, text: p.Text}).ID)
		if inCorpus {
			p = known
		} else {
			e.AddOutside(p)
		}
		e.Retrieved[i], names[id] = p.ID, p.ID
	}
	for marker, source := range e.Sources {
		source.ID = cmp.Or(names[source.ID], source.ID)
		e.Sources[marker] = source
	}
}
