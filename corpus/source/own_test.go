package source

import (
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"citetrap/corpus"
)

func handbook(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "handbook")
	write(t, filepath.Join(dir, "ferry.md"), "# Ferry\n\nThe ferry leaves from Tarn.\n\n## Fares and passes\n\nA day ticket costs 4 crowns.\n")
	write(t, filepath.Join(dir, "towns", "tarn.html"), "<title>Tarn, the town</title><p>The mayor of Tarn is Ida Voss.</p>")
	write(t, filepath.Join(dir, "old", "notes.txt"), "Old notes.")
	write(t, filepath.Join(dir, "new", "notes.txt"), "New notes.")
	write(t, filepath.Join(dir, ".private", "keys.txt"), "Never read.")
	return dir
}

func readOwn(t *testing.T, from, questions string) *corpus.Corpus {
	t.Helper()
	pool, err := ReadOwn(from, write(t, filepath.Join(t.TempDir(), "qa"), questions), io.Discard)
	return whole(t, pool, err)
}

func TestGoldNames(t *testing.T) {
	dir := handbook(t)
	const fares, start, town = "ferry.md, line 7", "ferry.md, line 3", "towns/tarn.html, paragraph 1"
	for gold, want := range map[string][]string{
		"":                              nil,
		"ferry.md":                      {fares},
		"./handbook/Ferry.MD":           {fares},
		"ferry.md#fares-and-passes":     {fares},
		"Ferry: Fares and passes":       {fares},
		`ferry; towns\tarn.html`:        {fares, town},
		"ferry.md, tarn.html":           {fares, town},
		"['ferry.md', 'tarn.html']":     {fares, town},
		"Tarn, the town | ferry.md":     {town, fares},
		"ferry.md#Ferry; ferry.md":      {start, fares},
		"ferry.md; notes.txt":           {"could be new/notes.txt or old/notes.txt"},
		"bus.md":                        {`"bus.md" names no file`},
		"tarn.html":                     {"no gold passage holds the answer"},
		"ferry.md; old/notes.txt; ; ;;": {fares, "old/notes.txt, line 1"},
	} {
		c := readOwn(t, dir, "id,question,answer,gold\nb,Who is mayor?,Ida Voss,\na,What does a ticket cost?,4 crowns,\""+gold+"\"\n")
		q, kept := c.Question("a")
		var got []string
		for _, id := range q.Gold {
			p, _ := c.Passage(id)
			got = append(got, p.Place)
		}
		if kept && !slices.Equal(got, want) || !kept && (len(want) != 1 || !strings.Contains(c.Info.DroppedQuestions[0].Reason, want[0])) {
			t.Errorf("%q: got %q and dropped %v, want %q", gold, got, c.Info.DroppedQuestions, want)
		}
	}
}

func TestAQuestionsFileAsPeopleSaveIt(t *testing.T) {
	dir := handbook(t)
	want := readOwn(t, dir, "question,answer,gold\n\"Who, today, is mayor?\",Ida Voss,tarn.html\nIs there a ferry?,yes,\n")
	for name, content := range map[string]string{
		"spreadsheet": "\ufeffHandbook quiz;;\r\n;;\r\nQuestion;ANSWER; Gold \r\nIs there a ferry?;Yes;\r\n;;\r\nWho, today, is mayor?;Ida Voss;tarn.html\r\n\r\n",
		"tabs":        "gold\tanswer\tquestion\tnote\ntarn.html\tIda Voss\tWho, today, is mayor?\teasy\n\tTRUE\tIs there a ferry?\n",
		"lines":       `{"question":"Who, today, is mayor?","answer":["Ida Voss"],"gold":["tarn.html"]}` + "\n\n" + `{"Question":"Is there a ferry?","answer":true}`,
	} {
		if got := readOwn(t, dir, content); len(got.Questions) != 2 || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", name, got.Questions, want.Questions)
		}
	}
}

func TestAFolderKeepsOutWhatIsNotItsDocuments(t *testing.T) {
	dir := handbook(t)
	qa := write(t, filepath.Join(dir, "quiz.txt"), "question,answer\nWho is mayor?,Ida Voss\nWho is king?,Otto\n")
	write(t, filepath.Join(dir, "logo.png"), "")
	write(t, filepath.Join(dir, "empty.md"), "")
	if err := os.Symlink(write(t, filepath.Join(t.TempDir(), "outside.txt"), "Outside."), filepath.Join(dir, "link.txt")); err != nil {
		t.Skip(err)
	}
	var notes strings.Builder
	pool, err := ReadOwn(dir, qa, &notes)
	if c := whole(t, pool, err); len(c.Passages) != 5 || len(c.Questions) != 1 {
		t.Errorf("got %+v", c)
	}
	if !strings.Contains(notes.String(), "link.txt, logo.png") || !strings.Contains(notes.String(), "empty.md") {
		t.Errorf("got notes %q", notes.String())
	}
}

func TestAFileOfPassages(t *testing.T) {
	long := strings.Repeat("The tide comes in twice a day. ", 100) + "The pier closes at dusk."
	from := write(t, filepath.Join(t.TempDir(), "passages.jsonl"), `{"id":17,"title":"Pier","text":"`+long+`"}`+"\n"+`{"id":"b","text":"No title."}`)
	c := readOwn(t, from, `{"question":"When does the pier close?","answer":"dusk","gold":17}`)
	gold, _ := c.Passage(c.Questions[0].Gold[0])
	if len(c.Questions[0].Gold) != 1 || len(gold.Text) > passageBytes || !strings.HasSuffix(gold.Text, "dusk.") || gold.Place != "passages.jsonl, line 1, id 17" {
		t.Errorf("got %+v", gold)
	}
}

func TestAnEmptyTextFileIsNotCalledAScan(t *testing.T) {
	dir := handbook(t)
	write(t, filepath.Join(dir, "draft.md"), "# Draft\n")
	var notes strings.Builder
	if _, err := readShelf(dir, "", &notes); err != nil || notes.String() != "Skipped draft.md: it holds no text\n" {
		t.Errorf("got %q, %v", notes.String(), err)
	}
}
