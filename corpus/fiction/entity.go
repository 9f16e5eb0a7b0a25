package fiction

import (
	"strconv"
	"strings"

	"citetrap/corpus"
)

// entity is something in the invented world that has a passage.
type entity struct {
	kind string
	name string
	// title heads its passage and mention names it in running text. Both tell
	// it from a namesake.
	title, mention string
	aliases        []string
	hasNamesake    bool
	// facts is a list, because a map for each entity doubles the time to generate.
	facts   []fact
	passage corpus.Passage
}

// fact is a piece of text, a number with its spelling, or a link to another entity.
type fact struct {
	key    string
	text   string
	number int
	link   *entity
}

func (e *entity) fact(key string) (fact, bool) {
	for i := range e.facts {
		if e.facts[i].key == key {
			return e.facts[i], true
		}
	}
	return fact{}, false
}

func (e *entity) text(key string) string { f, _ := e.fact(key); return f.text }

func (e *entity) number(key string) int { f, _ := e.fact(key); return f.number }

func (e *entity) link(key string) *entity { f, _ := e.fact(key); return f.link }

func (e *entity) setText(key, text string) {
	e.facts = append(e.facts, fact{key: key, text: text})
}

func (e *entity) setYear(key string, year int) {
	e.facts = append(e.facts, fact{key: key, text: strconv.Itoa(year), number: year})
}

// setCount takes a count below a million.
func (e *entity) setCount(key string, count int) {
	digits := strconv.Itoa(count)
	if cut := len(digits) - 3; cut > 0 {
		digits = digits[:cut] + "," + digits[cut:]
	}
	e.facts = append(e.facts, fact{key: key, text: digits, number: count})
}

// setLink keeps the first link of each key, and ignores a nil target.
func (e *entity) setLink(key string, target *entity) {
	if target != nil && e.link(key) == nil {
		e.facts = append(e.facts, fact{key: key, link: target})
	}
}

// qualify sets the entity apart from a namesake, as "Ada Lorn (painter)" and
// "the painter Ada Lorn".
func (e *entity) qualify(role string) {
	e.hasNamesake = true
	e.title = e.name + " (" + role + ")"
	e.mention = "the " + role + " " + e.name
}

// spell returns the text for a path such as "author.nationality", or "" when
// the entity has no such fact.
func (e *entity) spell(path string) string {
	key, rest, deeper := strings.Cut(path, ".")
	switch key {
	case "it":
		return e.mention
	case "name":
		return e.name
	}
	f, _ := e.fact(key)
	switch {
	case f.link == nil:
		return f.text
	case deeper:
		return f.link.spell(rest)
	default:
		return f.link.mention
	}
}

// bare returns the fact as an answer gives it.
func (f fact) bare() string {
	if f.link != nil {
		return f.link.name
	}
	return f.text
}
