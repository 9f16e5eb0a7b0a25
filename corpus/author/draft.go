package author

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/records"
)

const (
	// A longer answer can be right in too many other words, and a shorter quotation proves nothing.
	maxAnswerWords   = 8
	minEvidenceWords = 3
)

// read returns the question in a reply. Its gold passages are those that the model quoted; the
// gates then see that one of them holds the answer.
func read(reply string, offered []corpus.Passage) (q corpus.Question, err error) {
	var draft records.Value
	if objects := records.ObjectsIn(reply); len(objects) == 0 || records.Decode(objects[len(objects)-1], &draft) != nil {
		return q, errors.New("the reply holds no JSON object")
	}
	q.Text, q.Answer = corpus.Normalise(draft.Word("question")), corpus.Normalise(draft.Word("answer"))
	for _, p := range offered {
		if slices.ContainsFunc(draft.Get("evidence").List(), func(quoted records.Value) bool {
			words := corpus.PhraseOf(quoted.Text)
			return len(words.Words()) >= minEvidenceWords && p.Phrase().Holds(words)
		}) {
			q.Gold = append(q.Gold, p.ID)
		}
	}
	if len(q.Gold) > 1 {
		q.Type = corpus.Bridge
	}
	switch answer := corpus.PhraseOf(q.Answer); {
	case q.Text == "":
		err = errors.New("the model found nothing to ask")
	case len(answer.Words()) == 0 || len(answer.Words()) > maxAnswerWords:
		err = fmt.Errorf("the answer must have from 1 to %d words", maxAnswerWords)
	case corpus.Question{Answer: strings.TrimSuffix(q.Answer, ".")}.YesNo():
		err = errors.New("the answer is yes or no, which cannot be checked")
	case corpus.PhraseOf(q.Text).Holds(answer):
		err = errors.New("the question holds its own answer")
	case q.Gold == nil:
		err = errors.New("the evidence is in no passage word for word")
	}
	return q, err
}

// PrintCSV writes the questions as source.ReadOwn reads them. The last two columns are only for the person who edits them.
func (w *Work) PrintCSV(out io.Writer) error {
	header := []string{"question", "answer", "aliases", "gold", "type", "written_by", "place", "passages"}
	rows := make([][]any, len(w.Questions))
	for i, q := range w.Questions {
		var places, texts []string
		for _, id := range q.Gold {
			places, texts = append(places, w.pool.Passages[id].Place), append(texts, w.pool.Passages[id].Text)
		}
		gold := strings.Join(q.Gold, "; ")
		rows[i] = []any{q.Text, q.Answer, "", gold, q.Type, q.WrittenBy, strings.Join(places, "; "), strings.Join(texts, " ¶ ")}
	}
	// Without a byte-order mark, Excel misreads UTF-8.
	if _, err := io.WriteString(out, "\ufeff"); err != nil {
		return err
	}
	return records.PrintCells(out, header, rows)
}
