package source

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/document"
	"citetrap/internal/records"
)

// The type of a user's question that states none.
const general = "general"

var answerKeys = append([]string{"answer", "gold_answer"}, ReferenceKeys...)

var ownColumns = records.Columns{
	Known: slices.Concat(QuestionKeys, answerKeys),
	Synonyms: map[string]string{
		"questions": "question", "answers": "answer", "gold_answer": "answer", "question_id": "id", "alias": "aliases",
		"gold_passage": "gold", "gold_passages": "gold",
	},
}

// A spreadsheet saves TRUE for true. A lower-case "true" may be a setting's value.
var yesNoSpellings = map[string]string{"TRUE": "yes", "FALSE": "no", "Yes.": "yes", "No.": "no", "yes.": "yes", "no.": "no"}

// ReadOwn reads a user's documents or passages, and a CSV or JSON Lines file of
// questions about them, if qa names one. It tells notes of the files that it skips.
func ReadOwn(from, qa string, notes io.Writer) (*Pool, error) {
	questions, err := readOwnQuestions(qa)
	if err != nil {
		return nil, err
	}
	shelf, err := readShelf(from, qa, notes)
	if err != nil {
		return nil, err
	}
	shelf.Source, shelf.Licence = "own documents", "as its owner sets it"
	if qa == "" {
		return shelf.Pool, nil
	}
	g := gatekeeperOf(shelf.Pool)
	// Among questions with answers, a missing one is a slip. A file with none is a log of what people asked.
	g.unanswered = !slices.ContainsFunc(questions, func(own records.Value) bool { return questionOf(own).Answer != "" })
	var cells []string
	for _, own := range questions {
		cells = append(cells, stringsOf(own.Get("gold"))...)
	}
	shelf.lookUp(cells)
	for _, own := range questions {
		q := questionOf(own)
		if q.Gold, err = shelf.gold(q, stringsOf(own.Get("gold"))); err != nil {
			g.drop(q, gateGoldMissing, err.Error())
		} else {
			g.admit(q)
		}
	}
	return g.finish(qa)
}

func questionOf(own records.Value) corpus.Question {
	answers := append(stringsOf(own.Get(answerKeys...)), "")
	answers[0] = cmp.Or(yesNoSpellings[answers[0]], records.Unguarded(answers[0]))
	kind := cmp.Or(strings.ToLower(corpus.Normalise(own.Word("type"))), general)
	aliases := stringsOf(own.Get("aliases"))
	if own.Get("aliases").Kind == '"' {
		aliases = splitList(own.Word("aliases"), "")
	}
	q := newQuestion(own.Word("id"), records.Unguarded(own.Word(QuestionKeys...)), answers[0], append(answers[1:], aliases...), kind)
	q.WrittenBy = corpus.Normalise(own.Word("written_by"))
	if q.ID == "" {
		// From the words and not the row, so that sorting the sheet changes nothing.
		sum := sha256.Sum256([]byte(q.Text))
		q.ID = fmt.Sprintf("q_%x", sum[:5])
	}
	return q
}

var errNoQuestion = errors.New(`it has no "question"; in a CSV file, a row near the top must name the columns question and answer`)

func readOwnQuestions(path string) (questions []records.Value, err error) {
	if path == "" {
		return nil, nil
	}
	file, err := records.OpenOr(path, os.Stdin)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	err = records.EachValue(path, file, ownColumns, func(_ records.Place, q records.Value) error {
		if q.Get(QuestionKeys...).Kind != '"' {
			return errNoQuestion
		}
		questions = append(questions, q)
		return nil
	})
	if err == nil && questions == nil {
		err = fmt.Errorf("%s: %w", path, errNoQuestion)
	}
	return questions, err
}

// holdsQuestions reports whether a table's header names questions and their answers.
func holdsQuestions(path string) (holds bool) {
	if document.TypeOf(path) != "text/csv" {
		return false
	}
	if file, err := os.Open(path); err == nil {
		defer file.Close()
		// A fault in the file shows when it is read as a document.
		_ = records.EachValue(path, file, ownColumns, func(_ records.Place, row records.Value) error {
			holds = row.Has("question") || row.Has(QuestionKeys...) && row.Has(answerKeys...)
			return io.EOF
		})
	}
	return holds
}

// splitList parts a cell that holds several values.
func splitList(cell, moreSeparators string) []string {
	return strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune(";|\n"+moreSeparators, r) })
}

func stringsOf(list records.Value) (all []string) {
	for _, item := range list.List() {
		all = append(all, item.Text)
	}
	return all
}
