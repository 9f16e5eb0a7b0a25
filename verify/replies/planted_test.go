package replies

import (
	"bytes"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"citetrap/corpus"
	"citetrap/internal/records"
	"citetrap/internal/test/testenv"
	"citetrap/judge/judges"
	"citetrap/run/submission"
	"citetrap/score"
)

type passage struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Text  string `json:"text"`
}

type line struct {
	Question string    `json:"question"`
	Response string    `json:"response"`
	Clean    string    `json:"clean,omitempty"`
	Passages []passage `json:"passages"`
}

// BenchmarkPlantedFaults reports how many diagnoses are right under the real model. In each reply, the markers of one cited passage
// are pointed at another, and the first stays among those given (wrong_marker), only in the corpus (not_retrieved), or nowhere (no_source).
// It counts the claims that were supported before and are at fault after. Run it with -benchtime 1x; -short takes every seventh reply.
func BenchmarkPlantedFaults(b *testing.B) {
	testenv.UseModelCache(b)
	j, err := judges.Open(b.Context(), "nli", judges.Options{})
	check(b, err)
	check(b, judges.Load(b.Context(), j))
	for _, file := range []string{"chat_answers", "short_answers", "docs_answers", "support_replies"} {
		b.Run(file, func(b *testing.B) {
			lines, err := records.All[line](testenv.Shared(b, file+".jsonl"))
			check(b, err)
			counts := map[string]float64{}
			for b.Loop() {
				clear(counts)
				for i := range lines {
					if i%7 == 0 || !testing.Short() {
						plant(b, Checker{Judge: j}, lines, i, counts)
					}
				}
			}
			for name, n := range counts {
				b.ReportMetric(n, name)
			}
		})
	}
}

var loneMarker = regexp.MustCompile(` \[(\d+)\][^\[]`)

func plant(b *testing.B, checker Checker, lines []line, i int, counts map[string]float64) {
	sound := lines[i]
	sound.Response, sound.Clean = sound.Response+sound.Clean, ""
	markers := loneMarker.FindAllStringSubmatch(sound.Response+" ", -1)
	if len(markers) == 0 || len(sound.Passages) < 2 {
		return
	}
	at := slices.IndexFunc(sound.Passages, func(p passage) bool { return p.ID == markers[i%len(markers)][1] })
	source, other := sound.Passages[at], sound.Passages[(at+1)%len(sound.Passages)]
	before := checkLine(b, checker, sound)
	for _, kind := range score.Diagnoses {
		planted := sound
		planted.Response = strings.ReplaceAll(sound.Response, "["+source.ID+"]", "["+other.ID+"]")
		if kind != score.WrongMarker {
			planted.Passages = slices.Delete(slices.Clone(sound.Passages), at, at+1)
		}
		ix := indexOf(b, lines, func(p passage) bool { return kind != score.NoSource || p.Text != source.Text })
		checker.Search = ix.Search
		for _, claim := range checkLine(b, checker, planted).Claims {
			restedOnSource := slices.ContainsFunc(before.Claims, func(c score.Claim) bool {
				return c.Text == claim.Text && c.Label == score.Supported && slices.Contains(c.PassageIDs, before.QuestionID+"#"+source.ID)
			})
			if !restedOnSource || claim.Label.Fault() == "" {
				continue
			}
			if counts[string(kind)]++; claim.Diagnosis == kind {
				counts[string(kind)+"_right"]++
			} else {
				fmt.Printf("%s, not %s: %s %q\n", claim.Diagnosis, kind, claim.Text, claim.FoundSentence)
			}
		}
		check(b, ix.Close())
	}
}

// indexOf makes a corpus of the passages of all the lines.
func indexOf(t testing.TB, lines []line, keep func(passage) bool) *corpus.Index {
	byID := map[string]corpus.Passage{}
	for _, l := range lines {
		for _, p := range l.Passages {
			if made := corpus.NewPassage(p.Title, p.Text); keep(p) {
				byID[made.ID] = made
			}
		}
	}
	c, err := corpus.New(corpus.Info{Name: "all"}, slices.Collect(maps.Values(byID)), nil)
	check(t, err)
	ix, err := corpus.NewIndex(c)
	check(t, err)
	return ix
}

func checkLine(t testing.TB, checker Checker, l line) Result {
	t.Helper()
	encoded, err := records.Encode(l)
	check(t, err)
	set, err := submission.Read("line", bytes.NewReader(encoded), submission.Options{Separately: true})
	check(t, err)
	results, err := checker.Check(t.Context(), set)
	check(t, err)
	return results[0]
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
