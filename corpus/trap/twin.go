package trap

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/text"
)

var (
	brackets       = text.Pattern(` ?\([^()]*\)`)
	asksNation     = text.Pattern(`(?i)\b(nationality|nationalities|country|countries)`)
	asksOccupation = text.Pattern(`(?i)\b(occupation|profession|career|job)`)
	dayOfMonth     = text.Pattern(`\b\d\d?\b`)
	fame           = text.Pattern(`,? (?:who|whose|(?:(?:also |well[ -]|\w+ly |perhaps |most |better |best[ -])*(?:known|noted|famous|described|considered))) `)
	shortRange     = text.Pattern(`\d{4}[-–/]\d\d\b`)
)

// lifeDates returns the first date of s that follows "born", or the first two with a dash between them.
func lifeDates(s string) string {
	dates := text.WrittenDates(s)
	for i, date := range dates {
		if strings.HasSuffix(s[:date.Start], "born ") {
			return s[date.Start-len("born ") : date.End]
		}
		if i+1 == len(dates) || strings.TrimSpace(s[date.End:dates[i+1].Start]) != "–" {
			continue
		}
		if death := dates[i+1]; death.Layout == text.YearLayout {
			return s[date.End-len(text.YearLayout) : death.End]
		} else if date.Layout != text.YearLayout {
			return s[date.Start:death.End]
		}
	}
	return ""
}

// otherFacts returns the passage up to the fact that the question needs from
// it, with that fact changed and every year moved.
func (pl *planner) otherFacts(q corpus.Question, original corpus.Passage, dice *rand.Rand) (string, bool) {
	// Of what stands in brackets only dates stay: the rest is other names and units.
	body := brackets().ReplaceAllStringFunc(original.Text, func(aside string) string {
		if dates := lifeDates(aside); dates != "" {
			return " (" + otherDays(dates, dice) + ")"
		}
		return ""
	})
	name, key := subject(original), pl.keyFact(q, original, body)
	if key != "" && !holds(name, key) {
		body = pl.otherKey(upTo(body, key), key, q.Text, dice)
	} else {
		body = pl.otherDescription(q, original, append(text.Sentences(body), "")[0], dice)
	}
	if body == "" || len(years(name)) > 0 || shortRange().MatchString(body) || strings.ContainsAny(brackets().ReplaceAllString(body, ""), "()[]{}") {
		return "", false
	}
	if q.Type == corpus.Comparison {
		body = withoutFame(body, key)
	}
	body = moveYears(body, pl.yearShift(q, original, body))
	return body, slices.Max(append(years(body), 0)) <= latestYear && (q.Type == corpus.Comparison || !holds(body, q.Answers()...))
}

func otherDays(dates string, dice *rand.Rand) string {
	return dayOfMonth().ReplaceAllStringFunc(dates, func(string) string { return strconv.Itoa(1 + dice.IntN(28)) })
}

// withoutFame ends the text where it starts to tell what only the original did.
func withoutFame(body, key string) string {
	at := fame().FindStringIndex(body)
	if at == nil || !isA().MatchString(body[:at[0]]) || strings.Contains(body[at[0]:], cmp.Or(key, "\n")) {
		return body
	}
	// In "about the famous pier" the sentence cannot end before the word.
	if words := text.Words(body[:at[0]]); text.IsStop(words[len(words)-1]) {
		return body
	}
	return body[:at[0]] + "."
}

// otherKey replaces key, unless it is a year, which moves with the others.
func (pl *planner) otherKey(body, key, question string, dice *rand.Rand) string {
	if _, isYear := text.YearOf(key); isYear {
		return body
	}
	other, ok := pl.substitute(key, question+" "+body, dice)
	if !ok || !standsAlone(body, key) || holds(replace(body, key, other), pl.traces(key)...) {
		return ""
	}
	return replace(body, key, other)
}

// otherDescription serves a comparison of nationalities or occupations: the opening
// sentence gets those of another person of the input.
func (pl *planner) otherDescription(q corpus.Question, original corpus.Passage, opening string, dice *rand.Rand) string {
	who, ok := biography(original)
	at := nationality().FindStringIndex(opening)
	if !ok || at == nil || q.Type != corpus.Comparison {
		return ""
	}
	verb, description, _ := strings.Cut(opening[at[0]:], " ")
	occupations := strings.Fields(strings.NewReplacer(" and ", " ", ",", "", ".", "", who.nationality, "").Replace(description))[1:]
	byNation := asksNation().MatchString(q.Text) || holds(q.Text, who.nationality)
	if !byNation && !asksOccupation().MatchString(q.Text) && !slices.ContainsFunc(occupations, func(word string) bool {
		return len(word) > 3 && !text.IsStop(word) && !holds(original.Title, word) && holds(q.Text, word, word+"s")
	}) {
		return ""
	}
	peers := pl.people.byGroup[who.group]
	if byNation {
		peers = pl.people.everyone
	}
	for range 40 {
		other := pick(dice, peers)
		if other.description != "" && other.pronoun == who.pronoun && !holds(other.description, occupations...) && (other.group != who.group) == byNation {
			return opening[:at[0]] + verb + " " + other.description + "."
		}
	}
	return ""
}

// keyFact returns what the question needs from the passage: the year or size
// that is compared, the answer, or the name that leads to the next passage.
func (pl *planner) keyFact(q corpus.Question, original corpus.Passage, body string) string {
	if q.Type == corpus.Comparison {
		// A title such as "The Last Lions" asks nothing.
		question := q.Text
		for _, id := range q.Gold {
			question = replace(question, subject(pl.pool.Passages[id]), "")
		}
		return compared(question, body)
	}
	var candidates []string
	// A year may be in the passage by chance when another passage states it too.
	if f, ok := pl.findFact(q); ok && f.home.ID == original.ID {
		candidates = append(candidates, q.Answer)
	}
	for _, id := range q.Gold {
		if next := subject(pl.pool.Passages[id]); id != original.ID && !holds(q.Text, next) {
			candidates = append(candidates, next)
		}
	}
	if at := slices.IndexFunc(candidates, func(s string) bool { return len(spans(body, s)) > 0 }); at >= 0 {
		return candidates[at]
	}
	return ""
}

func compared(question, body string) string {
	var dates, sizes []string
	for _, token := range text.Tokens(body) {
		if _, ok := text.YearOf(token.Text); ok {
			dates = append(dates, token.Text)
		} else if token.Numeric() && !holds(lifeDates(body), token.Text) {
			sizes = append(sizes, token.Text)
		}
	}
	leaning := text.LeaningOf(text.Read(question))
	switch when := leaning.InTime(); {
	case when && len(dates) > 0 && holds(question, "died", "die"):
		return dates[len(dates)-1]
	case when && len(dates) > 0:
		return dates[0]
	case !when && leaning != 0 && len(sizes) == 1:
		return sizes[0]
	}
	return ""
}

// upTo cuts a text after the first sentence that holds key.
func upTo(s, key string) string {
	sentences := text.Sentences(s)
	last := slices.IndexFunc(sentences, func(sentence string) bool { return len(spans(sentence, key)) > 0 })
	return strings.Join(sentences[:last+1], " ")
}

// yearShift reverses a comparison of dates where a modest shift can. It goes
// forward, so that a sequel follows its original, and by a multiple of 4, which
// keeps leap days, elections and games in their years.
func (pl *planner) yearShift(q corpus.Question, original corpus.Passage, body string) int {
	own := years(body)
	for _, id := range q.Gold {
		rival := years(pl.pool.Passages[id].Text)
		if q.Type != corpus.Comparison || id == original.ID || len(rival) == 0 || len(own) == 0 || rival[0] < own[0] {
			continue
		}
		if shift := (rival[0]-own[0])/4*4 + 4; shift <= 24 && slices.Max(own)+shift <= latestYear {
			return shift
		}
	}
	return 4
}
