package corpora

import (
	"io"
	"path/filepath"
	"testing"

	"citetrap/internal/test/testenv"
)

func TestTheDocsAnswerTheTutorialsQuestions(t *testing.T) {
	recipe := Recipe{From: filepath.Join(testenv.Root(), "docs"), QA: filepath.Join(testenv.Root(), "examples", "questions.csv")}
	c, err := Build(t.Context(), recipe, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	if len(c.Questions) != 10 {
		t.Errorf("change examples/questions.csv to fit the docs; these were dropped: %+v", c.Info.DroppedQuestions)
	}
}
