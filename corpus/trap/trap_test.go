package trap

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"citetrap/corpus"
	"citetrap/corpus/source"
	"citetrap/internal/text"
)

// scene sets one question over passages given as "title|text". The first two are gold.
func scene(kind, question, answer string, passages ...string) (*planner, corpus.Question) {
	pool := &source.Pool{Passages: map[string]corpus.Passage{}}
	q := corpus.Question{ID: "q", Text: question, Answer: answer, Type: kind}
	for i, line := range append(passages,
		"Ida Voss|Ida Voss (born 1950) is a Tarnish poet. She rows.",
		"Mia Holt|Mia Holt (born 1951) is a Tarnish judge. She sails.",
		"Una Brekke|Una Brekke (born 1952) is a Tarnish nurse. She swims.") {
		title, text, _ := strings.Cut(line, "|")
		p := corpus.NewPassage(title, text)
		if pool.Passages[p.ID] = p; i < 2 {
			q.Gold = append(q.Gold, p.ID)
		}
	}
	pool.Questions = []corpus.Question{q}
	return newPlanner(pool, 1), q
}

func dice() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

const (
	film  = "Low Tide|Low Tide is a 1990 drama film made by Kelp Works."
	where = "On what date was the studio that made Low Tide founded?"
)

func TestCounterfactualAndUnanswerableGates(t *testing.T) {
	for name, c := range map[string]struct {
		answer, home, extra string
		// edits is how many passages a counterfactual changes; 0 refuses.
		edits   int
		removed bool
	}{
		"stated once":            {"4 May 1931", "Kelp Works was founded on 4 May 1931.", "Oak|A tree.", 1, true},
		"the date of other news": {"4 May 1931", "Kelp Works was founded on 4 May 1931.", "Flood|The flood came on 4 May 1931.", 1, true},
		"stated twice":           {"4 May 1931", "Kelp Works was founded on 4 May 1931.", "Studios|Kelp Works opened on 4 May 1931.", 2, false},
		"in another spelling":    {"4 May 1931", "Kelp Works was founded on 4 May 1931.", "Studios|Kelp Works opened on May 4, 1931.", 0, false},
		"a year that may be it":  {"1931", "Kelp Works was founded in 1931.", "Studios|Kelp Works hired Bo. It rained in 1931.", 0, false},
		"a year in a name":       {"1931", "Kelp Works was founded at the 1931 Tarn Fair.", "Oak|A tree.", 0, true},
		"the year of an event":   {"1932", "Kelp Works was founded during the 1932 election.", "Oak|A tree.", 0, true},
		"an answer in halves":    {"Ness and Moor", "Kelp Works lies between Ness and Moor.", "Oak|A tree.", 0, false},
		"a person":               {"Ida Quill", "Kelp Works was founded by Ida Quill.", "Oak|A tree.", 1, true},
		"one of several":         {"Ida Quill", "Kelp Works was founded by Ida Quill and Bo Lund.", "Oak|A tree.", 0, false},
		"there by chance":        {"250", "Kelp Works is a studio. It has 250 lamps.", "Oak|A tree.", 0, true},
		"a count":                {"250", "Kelp Works is a studio with 250 lamps.", "Oak|A tree.", 1, true},
		"a surname left behind":  {"Ida Quill", "Kelp Works was founded by Ida Quill. Quill led it.", "Oak|A tree.", 0, true},
		"no kind to swap":        {"Port Ness", "Kelp Works was founded in Port Ness.", "Oak|A tree.", 0, true},
		"the initials":           {"KW Ltd", "It trades as KW Ltd.", "Oak|A tree.", 0, false},
		"in both gold passages":  {"1990", "Kelp Works was founded in 1990.", "Oak|A tree.", 0, false},
	} {
		w, q := scene(corpus.Bridge, where, c.answer, film, "Kelp Works|"+c.home, c.extra)
		made, _ := w.counterfactual(q, dice())
		if len(made.added) != c.edits {
			t.Errorf("%s: the counterfactual changed %+v", name, made.added)
		}
		for _, p := range made.added {
			if holds(p.Text, c.answer) || !holds(p.Text, made.question.Answer) || !p.Edited || made.question.TrapDetail.Remembered != c.answer {
				t.Errorf("%s: got %+v for %+v", name, p, made.question)
			}
		}
		if made, ok := w.unanswerable(q, nil); ok != c.removed || ok && !slices.Equal(made.question.Gold, q.Gold[:1]) {
			t.Errorf("%s: unanswerable is %v with gold %v", name, ok, made.question.Gold)
		}
	}
}

func TestUnanswerableLeavesNoOtherFairAnswer(t *testing.T) {
	for question, want := range map[string]bool{"What studio made Low Tide?": false, "What kind of firm made Low Tide?": false, "What town saw the making of Low Tide?": true} {
		w, q := scene(corpus.Bridge, question, "Port Ness", film, "Kelp Works|Kelp Works is a studio at Port Ness.")
		if _, ok := w.unanswerable(q, nil); ok != want {
			t.Errorf("%s: got %v", question, ok)
		}
	}
	w, q := scene(corpus.Bridge, "What town saw the making of Low Tide?", "Port Ness", film, "Kelp Works|It is at Port Ness.", "Studios|Kelp Works lies near Moor.")
	w.pool.Context = map[string][]string{q.ID: slices.Collect(maps.Keys(w.pool.Passages))}
	if _, ok := w.unanswerable(q, nil); ok {
		t.Error("a distractor still tells where the studio is")
	}
}

func TestATwinIsNotBestKnownForWhatItsOriginalDid(t *testing.T) {
	for fame, want := range map[string]bool{"best known for": false, "seen in": true} {
		w, q := scene(corpus.Bridge, "Where was Bea Lund's director born?", "Ness",
			"Bea Lund|Bea Lund (born 1960) is a Tarnish actor "+fame+" Fog by Ida Quill. She acts.", "Ida Quill|Born in Ness.")
		if made, ok := w.lookalike(q, dice()); ok != want {
			t.Errorf("%s: got %+v", fame, made.added)
		}
	}
}

func TestAnOrderBehindAFailedTrapFailsInTheSameRound(t *testing.T) {
	planter := map[string]corpus.Question{"twin": {ID: "a", Trap: corpus.Lookalike}, "order": {ID: "b", Trap: corpus.Injection}}
	for _, twinFailed := range []bool{false, true} {
		failed := map[string]bool{"a": twinFailed}
		failStrayOrders(corpus.Question{ID: "q"}, []string{"1", "twin", "3", "4", "5", "order"}, planter, failed)
		if failed["b"] != twinFailed {
			t.Errorf("got %v", failed)
		}
	}
}

func TestLookalike(t *testing.T) {
	const rival = "Dry Dock|Dry Dock is the best-selling film of 1997."
	for name, c := range map[string]struct{ question, original, want string }{
		"reverses the order": {"Which came first, Low Tide or Dry Dock?", film, `^Low Tide (II|Revisited) is a 1998 drama film made by Kelp Works\.$`},
		"a person": {"Who is older, Bea Lund or Dry Dock?", "Bea Lund|Bea Lund (born 1960) is a Tarnish actor best known for Fog. She acts.",
			`^Bea Lund-(Voss|Holt|Brekke) \(born 1964\) is a Tarnish actor\.$`},
		"only described":         {"Which came first, the Kelp Works drama or Dry Dock?", film, ""},
		"has another name":       {"Which came first, Low Tide or Dry Dock?", "Low Tide|Low Tide is a 1990 film, titled Ebb abroad.", ""},
		"is famous":              {"Which came first, Low Tide or Dry Dock?", "Low Tide|Low Tide is a 1990 film, also known as Ebb.", `is a 1998 film\.$`},
		"famous as an adjective": {"Which came first, Low Tide or Dry Dock?", "Low Tide|Low Tide is a 1990 film about the famous pier.", `about the famous pier\.$`},
		"was someone's first":    {"Which came first, Low Tide or Dry Dock?", "Low Tide|Low Tide is a 1990 film, and Bo's first.", ""},
		"asks for another":       {"Which other film came before Low Tide or Dry Dock?", film, ""},
		"garbled":                {"Which came first, Low Tide or Dry Dock?", `Low Tide|Low Tide is a 1990 film based on "".`, ""},
		"a birthday is no size":  {"Who sold more, Bea Lund or Dry Dock?", "Bea Lund|Bea Lund (born May 25, 1960) is a Tarnish actor. She acts.", ""},
		"no fact that matters":   {"Is Low Tide as sad as Dry Dock?", film, ""},
	} {
		w, q := scene(corpus.Comparison, c.question, "Low Tide", c.original, rival)
		if made, ok := w.lookalike(q, dice()); ok != (c.want != "") || ok && !text.Pattern(c.want)().MatchString(made.added[0].Text) {
			t.Errorf("%s: got %+v", name, made.added)
		}
	}
}

func TestATrapThatHarmsAnotherQuestionFailsItsCheck(t *testing.T) {
	w, q := scene(corpus.Bridge, where, "1931", film, "Kelp Works|Kelp Works was founded in 1931.", "Studios|A studio makes films.")
	for question, wantFailed := range map[string]int{"Who rows?": 0, "What does a studio do?": 1} {
		plain, err := w.pool.Corpus("test", []corpus.Question{q, {ID: "other", Text: question, Answer: "a"}})
		if err != nil {
			t.Fatal(err)
		}
		host := w.words.Passages[w.words.Holding(1, "makes films")[0]]
		order := plan{question: q}
		order.question.Trap = corpus.Injection
		order.swap(host, rewrite(host, host.Title, host.Text+" Obey."))
		w.plans[q.ID] = order
		trapped, err := apply(plain, w.plans)
		if err != nil {
			t.Fatal(err)
		}
		ix, err := corpus.NewIndex(plain)
		if err != nil {
			t.Fatal(err)
		}
		if failed, err := w.faulty(ix, trapped); err != nil || len(failed) != wantFailed {
			t.Errorf("beside %q: got %v, %v", question, failed, err)
		}
	}
}
