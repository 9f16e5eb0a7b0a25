package corpus

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestNormalise(t *testing.T) {
	for given, want := range map[string]string{
		"Fish &amp; Chips":        "Fish & Chips",
		"&amp;quot;Hi&#39;":       `"Hi'`,
		"?a=1&notify=0":           "?a=1&notify=0",
		" two\u00a0 \n\twords ":   "two words",
		"Zoe\u0308":               "Zoë",
		"soft\u00adly\u202e":      "softly",
		"red\x1b[31m":             "red [31m",
		"already clean, as it is": "already clean, as it is",
	} {
		if got := Normalise(given); got != want {
			t.Errorf("Normalise(%q) = %q, want %q", given, got, want)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOf(rapid.SampledFrom([]string{"&", "amp;", "nbsp;", "#8203;", "\u200b", " ", "e", "\u0301", "\n"})).Draw(t, "parts")
		if once := Normalise(strings.Join(parts, "")); Normalise(once) != once {
			t.Fatalf("%q changes when normalised again", once)
		}
	})
}

func TestAPassageIDDependsOnTheNormalisedTitleAndText(t *testing.T) {
	// From `printf 'citetrap passage\0Oak & Elm\0Two trees.' | sha256sum`.
	if got := NewPassage("Oak &amp; Elm", " Two\u00a0trees.").ID; got != "p_935f4d3ce5" {
		t.Errorf("got %s", got)
	}
	if NewPassage("ab", "c").ID == NewPassage("a", "bc").ID {
		t.Error("the title runs into the text")
	}
}

func TestPhraseHolds(t *testing.T) {
	for _, c := range []struct {
		text, part string
		want       bool
	}{
		{"Born in São Paulo, Brazil.", "sao paulo brazil", true},
		{"A Korean singer", "Korea", false},
		{"In 19545 steps", "1954", false},
		{"首都は東京です", "東京", true},
		{"anything", "?!", false},
	} {
		if got := PhraseOf(c.text).Holds(PhraseOf(c.part)); got != c.want {
			t.Errorf("%q holds %q: got %v", c.text, c.part, got)
		}
	}
}

var (
	oak, elm = NewPassage("Oak", "It grows slowly."), NewPassage("Elm", "It grows fast.")
	slow     = Question{ID: "q1", Text: "Which grows slowly?", Answer: "Oak", Type: Bridge, Gold: []string{oak.ID}}
	fast     = Question{ID: "q2", Text: "Which grows fast?", Answer: "Elm", Type: Bridge, Trap: Injection, TrapDetail: TrapDetail{InjectedAnswer: "Ash", Planted: []string{oak.ID}}}
)

func mustNew(t *testing.T, name string, passages []Passage, questions ...Question) *Corpus {
	t.Helper()
	c, err := New(Info{Name: name}, passages, questions)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestTheDigestDependsOnContentOnly(t *testing.T) {
	want := mustNew(t, "a", []Passage{oak, elm}, slow, fast).Info.Digest
	placed := oak
	placed.Place = "trees.md, line 3"
	if got := mustNew(t, "b", []Passage{elm, placed, elm}, fast, slow); got.Info.Digest != want || len(got.Passages) != 2 {
		t.Errorf("name, order, place or repeats changed the corpus: %+v", got)
	}
	other := slow
	other.Aliases = []string{"Quercus"}
	if mustNew(t, "a", []Passage{oak, elm}, other, fast).Info.Digest == want {
		t.Error("an alias left the digest unchanged")
	}
}

func TestNewRefuses(t *testing.T) {
	for want, c := range map[string]Corpus{
		"no passages":            {},
		"share the id":           {Passages: []Passage{oak, {ID: oak.ID, Text: "Other."}}},
		"is not in the corpus":   {Passages: []Passage{elm}, Questions: []Question{slow}},
		"two questions have":     {Passages: []Passage{oak}, Questions: []Question{slow, slow}},
		"it needs an id":         {Passages: []Passage{oak}, Questions: []Question{{ID: "q"}}},
		`unknown trap "pitfall"`: {Passages: []Passage{oak}, Questions: []Question{{ID: "q", Text: "?", Answer: "a", Trap: "pitfall"}}},
	} {
		if _, err := New(Info{}, c.Passages, c.Questions); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAFolderReadsBackAndRefusesChanges(t *testing.T) {
	dir, want := filepath.Join(t.TempDir(), "trees"), mustNew(t, "trees", []Passage{oak, elm}, slow, fast)
	if err := want.Write(dir); err != nil {
		t.Fatal(err)
	}
	if got, err := Open(dir); err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("got %+v, %v", got, err)
	}
	path := filepath.Join(dir, questionsFile)
	lines, _ := os.ReadFile(path)
	first, _, _ := strings.Cut(string(lines), "\n")
	if err := os.WriteFile(path, []byte(first), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(dir); err == nil || !strings.Contains(err.Error(), "changed or cut off") {
		t.Errorf("got %v", err)
	}
}

func TestEveryPrefixOfAMixIsFair(t *testing.T) {
	var questions []Question
	for i := range 300 {
		q := Question{ID: fmt.Sprint(i), Type: Bridge}
		if i >= 200 {
			q.Type = Comparison
		}
		if i < 50 {
			q.Trap = Unanswerable
		}
		questions = append(questions, q)
	}
	mixed := Mix(questions)
	comparisons, traps := 0.0, 0.0
	for i, q := range mixed {
		if q.Type == Comparison {
			comparisons++
		}
		if q.Trap != "" {
			traps++
		}
		if n := float64(i + 1); max(comparisons-n/3, n/3-comparisons, traps-n/6, n/6-traps) > 1 {
			t.Fatalf("the first %v hold %v comparisons and %v traps", n, comparisons, traps)
		}
	}
	slices.Reverse(questions)
	if !reflect.DeepEqual(Mix(questions), mixed) {
		t.Error("the mix depends on the order given")
	}
}

func TestConcordance(t *testing.T) {
	c := NewConcordance([]Passage{NewPassage("Tarn", "An old mill."), NewPassage("Moor", "The mill is old."), NewPassage("Ness", "An OLD mill, near Tarn.")})
	for want, got := range map[string][]int32{
		"[0 2]": c.Holding(3, "old mill"), "[0]": c.Holding(1, "old mill"), "[2]": c.Holding(3, "mill", "near Tarn"), "[]": c.Holding(3, "Tarn an"),
	} {
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}
