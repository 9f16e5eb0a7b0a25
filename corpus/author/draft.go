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

// row is a question as a person edits it. Place and Passages are only for that person.
type row struct {
	Question  string `parquet:"question"`
	Answer    string `parquet:"answer"`
	Aliases   string `parquet:"aliases"`
	Gold      string `parquet:"gold"`
	Type      string `parquet:"type"`
	WrittenBy string `parquet:"written_by"`
	Place     string `parquet:"place"`
	Passages  string `parquet:"passages"`
}

// PrintCSV writes the questions as source.ReadOwn reads them.
func (w *Work) PrintCSV(out io.Writer) error {
	rows := make([]row, len(w.Questions))
	for i, q := range w.Questions {
		var places, texts []string
		for _, id := range q.Gold {
			places, texts = append(places, w.pool.Passages[id].Place), append(texts, w.pool.Passages[id].Text)
		}
		rows[i] = row{
			Question: q.Text, Answer: q.Answer, Gold: strings.Join(q.Gold, "; "), Type: q.Type, WrittenBy: q.WrittenBy,
			Place: strings.Join(places, "; "), Passages: strings.Join(texts, " ¶ "),
		}
	}
	// Without a byte-order mark, Excel misreads UTF-8.
	if _, err := io.WriteString(out, "\ufeff"); err != nil {
		return err
	}
	return records.PrintCSV(out, rows)
}
