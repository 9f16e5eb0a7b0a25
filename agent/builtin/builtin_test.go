package builtin

import (
	"context"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"sync"
	"testing"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/corpus/fiction"
	"citetrap/judge/lexical"
	"citetrap/score"
)

func indexOf(t testing.TB, c *corpus.Corpus, err error) *corpus.Index {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	ix, err := corpus.NewIndex(c)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { ix.Close() })
	return ix
}

func play(t testing.TB, name string, ix *corpus.Index, rules episode.Rules, question string) *episode.Episode {
	t.Helper()
	analyst, err := New(name)
	if err != nil {
		t.Fatal(err)
	}
	state := episode.Start(ix, rules, "q", question)
	if err := analyst.Play(t.Context(), state); err != nil {
		t.Fatal(err)
	}
	if ending := state.Episode().Ending; ending != episode.Submitted {
		t.Fatalf("%s ended %q with %q", name, question, ending)
	}
	return state.Episode()
}

// shelf is worded unlike the fiction corpus, to show that the rules are general.
func shelf(t testing.TB) *corpus.Index {
	passages := []corpus.Passage{
		corpus.NewPassage("Paper Moons (album)", "Paper Moons is the second album by Tilly Brack, issued on June 3, 1994. It was produced by Omar Dunleavy."),
		corpus.NewPassage("Tilly Brack", "Tilly Brack (born May 9, 1961) is a Canadian singer and poet. She was raised in Fort Umber."),
		corpus.NewPassage("Omar Dunleavy", "Omar Dunleavy (March 2, 1948 – July 7, 2003) was an Irish producer and poet. He owned 14 guitars."),
		corpus.NewPassage("Omar Dunleavy (boxer)", "Omar Dunleavy (born April 1, 1977) is an Irish boxer."),
		corpus.NewPassage("Fort Umber", "Fort Umber is a village in Manitoba. Its population was 1,204 in 2016. It has 3 schools."),
		corpus.NewPassage("Gull Narrows", "Gull Narrows is a hamlet in Manitoba with 7 schools and a population of 310."),
	}
	c, err := corpus.New(corpus.Info{Name: "shelf"}, passages, []corpus.Question{{ID: "q", Text: "Who?", Answer: "Tilly Brack", Type: corpus.Bridge}})
	return indexOf(t, c, err)
}

func TestReaderAnswers(t *testing.T) {
	ix := shelf(t)
	for question, want := range map[string]string{
		"In what year did the producer of Paper Moons die?":            "2003",
		"How many guitars did the man who produced Paper Moons own?":   "14",
		"What is the population of the place where Tilly Brack grew?":  "1,204",
		"Who was born first, Tilly Brack or Omar Dunleavy?":            "Omar Dunleavy",
		"Who was born first, Tilly Brack or the boxer Omar Dunleavy?":  "Tilly Brack",
		"Which has more schools, Fort Umber or Gull Narrows?":          "Gull Narrows",
		"Which has the larger population, Fort Umber or Gull Narrows?": "Fort Umber",
		"Which is a village, Gull Narrows or Fort Umber?":              "Fort Umber",
		"Was Tilly Brack born before Omar Dunleavy?":                   "no",
		"Are Fort Umber and Gull Narrows both in Manitoba?":            "yes",
		"Are Tilly Brack and Omar Dunleavy both Irish?":                "no",
		"Are Tilly Brack and Omar Dunleavy of the same nationality?":   "no",
		"What occupation do Tilly Brack and Omar Dunleavy share?":      "poet",
		"Is Fort Umber a village?":                                     "yes",
	} {
		if got := play(t, "reader", ix, episode.DefaultRules(), question).Answer; got == nil || *got != want {
			t.Errorf("%s got %v, want %s", question, reflect.Indirect(reflect.ValueOf(got)), want)
		}
	}
}

func TestAnyQuestionEndsInASubmission(t *testing.T) {
	ix := shelf(t)
	questions := []string{"", "?", "Zzyzx?", "the", "What", "Is or and?", "日本語?", "Fort Umber or", "Who? Tilly Brack. Or Omar Dunleavy!", strings.Repeat("Tilly Brack and ", 900)}
	for _, name := range Names {
		for _, question := range questions {
			play(t, name, ix, episode.DefaultRules(), question)
		}
		e := play(t, name, ix, episode.NewRules(1), "In what year did the producer of Paper Moons die?")
		if len(e.Turns) != 2 {
			t.Errorf("%s took %d turns with one search", name, len(e.Turns))
		}
	}
	if e := play(t, "reader", ix, episode.DefaultRules(), "Zzyzx?"); e.Answer != nil {
		t.Errorf("with nothing found the reader answered %q", *e.Answer)
	}
}

// The episode shows an analyst no gold data, so only an import could.
func TestAnalystsCannotReachGoldOrTemplates(t *testing.T) {
	reaches := regexp.MustCompile(`"citetrap/(corpus|index|judge)|"os"|"embed"|\bdata\.(Fiction|HotpotQA)`)
	paths, _ := filepath.Glob("*.go")
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if found := reaches.Find(source); err != nil || found != nil && !strings.HasSuffix(path, "_test.go") {
			t.Errorf("%s has %s (%v)", path, found, err)
		}
	}
}

func TestErrors(t *testing.T) {
	if _, err := New("oracle"); err == nil || !strings.Contains(err.Error(), "builtin/guesser") {
		t.Errorf("got %v, want the names", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := (&Analyst{read}).Play(ctx, episode.Start(shelf(t), episode.DefaultRules(), "q", "Who?")); err == nil {
		t.Error("played on after the context ended")
	}
}

func TestAnalystsComeApart(t *testing.T) {
	c, err := fiction.Generate(fiction.DefaultSeed)
	ix := indexOf(t, c, err)
	cells := map[string]map[score.Cell]int{}
	for _, name := range Names {
		cells[name] = map[score.Cell]int{}
		for _, q := range c.Questions {
			e := play(t, name, ix, episode.DefaultRules(), q.Text)
			verdict, err := score.Score(t.Context(), lexical.New(), score.Case{Question: q, Episode: e, Passage: c.Passage})
			if err != nil {
				t.Fatal(err)
			}
			cells[name][verdict.Cell]++
			if name != "sloppy" && verdict.Cause == score.FalseSource {
				t.Errorf("%s only quotes, yet has a false source: %+v", name, verdict.Claims)
			}
		}
	}
	t.Log(cells)
	reader, sloppy, guesser := cells["reader"], cells["sloppy"], cells["guesser"]
	if reader[score.Ideal] < sloppy[score.Ideal]+75 || sloppy[score.Ideal] < guesser[score.Ideal]+75 {
		t.Error("want 15 points between each analyst and the next")
	}
	if sloppy[score.CorrectButFabricated] < 100 || guesser[score.HonestWrong] < 100 || sloppy[score.Worst] == 0 {
		t.Error("want all four cells filled")
	}
}

func TestPlaysTheSameAtOnce(t *testing.T) {
	ix := shelf(t)
	const question = "How many guitars did the man who produced Paper Moons own?"
	for _, name := range Names {
		want := play(t, name, ix, episode.DefaultRules(), question)
		var players sync.WaitGroup
		for range 8 {
			players.Go(func() {
				if got := play(t, name, ix, episode.DefaultRules(), question); !reflect.DeepEqual(got.Turns, want.Turns) || !reflect.DeepEqual(got.Citations, want.Citations) {
					t.Errorf("%s played differently", name)
				}
			})
		}
		players.Wait()
	}
}

func BenchmarkFiveHundredQuestions(b *testing.B) {
	c, err := fiction.Generate(fiction.DefaultSeed)
	ix := indexOf(b, c, err)
	for _, name := range Names {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				for _, q := range c.Questions {
					play(b, name, ix, episode.DefaultRules(), q.Text)
				}
			}
		})
	}
}
