package source

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/records"
)

// record is one question with its paragraphs, in any data set's JSON layout.
type record struct {
	OfficialID    records.Word  `json:"_id"`
	ID            records.Word  `json:"id"`
	Question      string        `json:"question"`
	Answer        *records.Word `json:"answer"`
	AnswerAliases []string      `json:"answer_aliases"`
	Type          string        `json:"type"`

	// HotpotQA and 2WikiMultihopQA.
	Context titled[[]string] `json:"context"`
	// Gold is a whole passage, so the sentence numbers may be written in any way.
	SupportingFacts titled[any] `json:"supporting_facts"`
	// Evidences, of any shape, marks 2WikiMultihopQA.
	Evidences any `json:"evidences"`

	// MuSiQue.
	Paragraphs []struct {
		Title      string `json:"title"`
		Text       string `json:"paragraph_text"`
		Supporting bool   `json:"is_supporting"`
	} `json:"paragraphs"`
	Answerable *bool `json:"answerable"`
}

func (r record) id() string { return string(cmp.Or(r.OfficialID, r.ID)) }

func (r record) dataSet() dataSet {
	switch {
	case r.Paragraphs != nil:
		return muSiQue
	case r.Evidences != nil:
		return twoWiki
	default:
		return hotpotQA
	}
}

func (r record) check() error {
	switch {
	case r.Context.titles == nil && r.Paragraphs == nil:
		return errors.New(`it has no "context" (HotpotQA, 2WikiMultihopQA) and no "paragraphs" (MuSiQue); for passages of your own, add --qa FILE`)
	case r.id() == "":
		return errors.New(`it has no "_id" or "id"`)
	case r.Question == "":
		return errors.New(`it has no "question"`)
	case r.Answer == nil:
		return errors.New(`it has no "answer"; a test split with hidden answers cannot be scored`)
	case r.Paragraphs == nil && r.SupportingFacts.titles == nil:
		return errors.New(`it has no "supporting_facts"`)
	}
	return nil
}

func (r record) kind() string {
	// MuSiQue's ids start with "2hop", "3hop" or "4hop".
	if hops, _, ok := strings.Cut(r.id(), "hop"); ok && r.dataSet() == muSiQue && (hops == "3" || hops == "4") {
		return corpus.Bridge + "_" + hops + "hop"
	}
	if strings.HasSuffix(strings.ToLower(r.Type), corpus.Comparison) {
		return corpus.Comparison
	}
	return corpus.Bridge
}

// passages hands the record's paragraphs to keep, and returns the ids of those that have text and of the gold ones.
func (r record) passages(keep func(corpus.Passage) corpus.Passage) (context, gold []string, err error) {
	idsByTitle := map[string][]string{}
	add := func(title, text string) (id string) {
		p := keep(corpus.NewPassage(title, text))
		if p.Text != "" {
			context = append(context, p.ID)
		}
		idsByTitle[p.Title] = append(idsByTitle[p.Title], p.ID)
		return p.ID
	}
	for _, paragraph := range r.Paragraphs {
		if id := add(paragraph.Title, paragraph.Text); paragraph.Supporting {
			gold = appendNew(gold, id)
		}
	}
	// HotpotQA's sentences carry their own spaces, and some end inside a word.
	gap := ""
	if r.dataSet() == twoWiki {
		gap = " "
	}
	for i, title := range r.Context.titles {
		add(title, strings.Join(r.Context.values[i], gap))
	}
	for _, title := range r.SupportingFacts.titles {
		title = corpus.Normalise(title)
		if idsByTitle[title] == nil {
			return nil, nil, fmt.Errorf("its gold passage %q is not among its paragraphs", title)
		}
		gold = appendNew(gold, idsByTitle[title]...)
	}
	return context, gold, nil
}

// appendNew appends the items that the list lacks.
func appendNew(list []string, items ...string) []string {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
