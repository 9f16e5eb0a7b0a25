package fiction

import (
	"strings"
	"testing"
)

func TestDatesAgreeAcrossEntities(t *testing.T) {
	// In each rule the linked entity's date comes before the entity's own.
	rules := []struct{ kind, date, link, earlier string }{
		{"person", "born", "birthplace", "founded"},
		{"person", "graduated", "university", "founded"},
		{"person", "honoured", "prize", "founded"},
		{"university", "founded", "town", "founded"},
		{"mountain", "climbed", "climber", "born"},
		{"company", "founded", "founder", "born"},
		{"novel", "year", "author", "born"},
		{"novel", "year", "publisher", "founded"},
		{"film", "year", "novel", "year"},
		{"film", "year", "studio", "founded"},
		{"film", "year", "director", "born"},
		{"film", "year", "star", "born"},
		{"film", "year", "composer", "born"},
		{"opera", "year", "composer", "born"},
		{"building", "year", "architect", "born"},
		{"ship", "year", "builder", "founded"},
	}
	for _, seed := range seeds {
		w := invent(seed)
		for _, rule := range rules {
			for _, e := range w.groups[rule.kind] {
				other, year := e.link(rule.link), e.number(rule.date)
				if other == nil {
					continue
				}
				dead := other.number("died") != 0 && other.number("died") <= year
				if earlier := other.number(rule.earlier); earlier == 0 || earlier >= year || year > present || dead {
					t.Fatalf("seed %d: %s (%s %d) against its %s %s", seed, e.title, rule.date, year, rule.link, other.title)
				}
			}
		}
	}
}

// role returns what tells an entity from its namesake.
func role(e *entity) []string {
	if e.kind == "town" {
		return []string{e.spell("country"), e.spell("country.nationality")}
	}
	role := strings.TrimSuffix(strings.TrimPrefix(e.title, e.name+" ("), ")")
	return []string{role}
}

func says(text string, words []string) bool {
	for _, word := range words {
		if strings.Contains(text, word) {
			return true
		}
	}
	return false
}

func TestNamesakesAreNeverAmbiguous(t *testing.T) {
	for _, seed := range seeds {
		w := invent(seed)
		w.passages()
		questions, err := w.questions()
		if err != nil {
			t.Fatal(err)
		}
		byName, byID := map[string]int{}, map[string]*entity{}
		for _, e := range w.entities {
			byName[e.name]++
			byID[e.passage.ID] = e
		}
		for _, e := range w.entities {
			if (byName[e.name] > 1) != e.hasNamesake {
				t.Errorf("seed %d: %d entities are named %s", seed, byName[e.name], e.title)
			}
		}
		traps := 0
		for _, q := range questions {
			first, second := byID[q.Gold[0]], byID[q.Gold[1]]
			namesSecond := first.passage.Text
			if q.Type != "bridge" {
				namesSecond = q.Text
			}
			if first.hasNamesake && !says(q.Text, role(first)) || second.hasNamesake && !says(namesSecond, role(second)) {
				t.Errorf("seed %d: %s\n%s", seed, q.Text, first.passage.Text)
			}
			if first.hasNamesake || second.hasNamesake {
				traps++
			}
		}
		if traps < 30 {
			t.Errorf("seed %d: only %d questions involve a namesake", seed, traps)
		}
	}
}

func TestFill(t *testing.T) {
	author := &entity{name: "Ida Orl", mention: "the painter Ida Orl"}
	author.setYear("born", 1884)
	book := &entity{name: "Fog", mention: "Fog"}
	book.setLink("author", author)
	book.setText("genre", "epic")
	book.setCount("pages", 1204)
	for wording, want := range map[string]string{
		"{it} is {a} {genre} of {pages} pages.":   "Fog is an epic of 1,204 pages.",
		"{author} wrote it. {a} {pages}-page job": "The painter Ida Orl wrote it. A 1,204-page job",
		"{a} {author.born} birth":                 "An 1884 birth",
		"by [{author.name}|{author.name}]":        "By Ida Orl",
		"by {a} {editor.name}":                    "",
	} {
		w := &world{dice: newDice(1)}
		if got := w.tell([]step{{wordings: []string{wording}}}, book); got != want {
			t.Errorf("%q gave %q, want %q", wording, got, want)
		}
	}
}
