package trap

import (
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"citetrap/corpus"
	"citetrap/data"
	"citetrap/internal/text"
)

var (
	isA      = text.Pattern(`\b(?:is|was|are|were) an? `)
	oneName  = text.Pattern(`^\p{Lu}\p{Ll}\pL+$`)
	lifeSpan = text.Pattern(`^\((?:born |\S+ \S+ \d{4} ?–)`)
	// A word that is put before a name goes after these.
	namePrefix = text.Pattern(`^(?:The |Mount |River |Lake |.* of )`)
	namesakes  = sync.OnceValue(func() [][]string { return data.WordRows("namesakes") })
)

// rename gives body to a near-namesake whom neither the input nor the question names.
func (pl *planner) rename(original corpus.Passage, body, question string, dice *rand.Rand) (corpus.Passage, bool) {
	name := subject(original)
	for range 10 {
		title, renamed := pl.personNamesake(original, body, dice)
		if title == "" {
			title = thingNamesake(name, body, dice)
			renamed = replace(body, name, title)
		}
		if title == "" || holds(question+" "+original.Text, title) || pl.words.MoreThan(0, title) {
			continue
		}
		// A qualifier stays unless it holds a year, which would contradict the text.
		if len(years(original.Title)) == 0 {
			title += strings.TrimPrefix(original.Title, name)
		}
		return rewrite(original, title, renamed), true
	}
	return corpus.Passage{}, false
}

// personNamesake gives a person a double surname. With another given name the twin
// would share too little with the question to be retrieved.
func (pl *planner) personNamesake(original corpus.Passage, body string, dice *rand.Rand) (name, renamed string) {
	name = subject(original)
	given, _, _ := strings.Cut(name, " ")
	surname := name[strings.LastIndex(name, " ")+1:]
	opening, rest, _ := strings.Cut(body, " "+surname+" ")
	who, ok := biography(original)
	if !ok && lifeSpan().MatchString(rest) {
		if who.group, ok = pl.people.groupOf(given); !ok && len(pl.people.everyone) > 0 {
			who, ok = pick(dice, pl.people.everyone), true
		}
	}
	// After the surname come the dates or the verb, not a married name or honours.
	if !ok || !strings.HasPrefix(rest, "(") && !isA().MatchString(rest[:min(len(rest), 8)]) || !oneName().MatchString(surname) || len(strings.Fields(opening)) > 3 || holds(rest, given) || !standsAlone(rest, surname) {
		return "", ""
	}
	second := pl.people.draw(who.group, dice).surname
	if holds(original.Text, second) {
		return "", ""
	}
	name += "-" + second
	return name, name + " " + replace(rest, surname, surname+"-"+second)
}

// thingNamesake names a thing of the same kind, which the opening "NAME is a ..." tells.
func thingNamesake(name, body string, dice *rand.Rand) string {
	at := isA().FindStringIndex(body)
	if at == nil || !slices.Contains([]string{name + " ", "The " + name + " ", `"` + name + `" `}, body[:at[0]]) {
		return ""
	}
	// A later mention, unless it opens a sentence, may be a short form, or the
	// book or the place of the same name.
	rest := strings.NewReplacer(". "+name, ". ", `. "`+name, ". ", ". The "+name, ". ").Replace(body[at[1]:])
	if len(spans(rest, firstWord(name))) > 0 {
		return ""
	}
	head := headNoun(body[at[1]:])
	for _, row := range namesakes() {
		equals := slices.Index(row, "=")
		if !slices.Contains(row[:equals], head) {
			continue
		}
		pattern := strings.ReplaceAll(pick(dice, row[equals+1:]), "_", " ")
		front := ""
		if !strings.HasPrefix(pattern, "*") {
			front = namePrefix().FindString(name)
		}
		return front + strings.Replace(pattern, "*", name[len(front):], 1)
	}
	return ""
}

func firstWord(name string) string {
	word, _, _ := strings.Cut(namePrefix().ReplaceAllString(name, ""), " ")
	return word
}

// headNoun returns the last word of the noun phrase that s starts with.
func headNoun(s string) (head string) {
	for _, token := range text.Tokens(s) {
		gap := s[max(token.Start-1, 0)]
		ends := text.IsStop(token.Word) && token.Word != "and" ||
			strings.HasSuffix(token.Text, "ed") || slices.Contains([]string{"written", "starring", "made", "built"}, token.Text)
		if head != "" && gap == ' ' && ends {
			break
		}
		if head = token.Word; strings.HasPrefix(s[token.End:], ".") {
			break
		}
	}
	return head
}
