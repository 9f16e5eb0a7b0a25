package trap

import (
	"math/rand/v2"
	"slices"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/text"
)

// person is the subject of a biography in the input. Invented names are put
// together from these, so that they suit the corpus that they go into.
type person struct {
	given, surname string
	// standing is "a Welsh poet and critic", where the biography says it so briefly.
	standing string
	circle
}

// circle is the people among whom one name can pass for another.
type circle struct{ pronoun, nationality string }

const maxSurnameHolders = 12

type people struct {
	everyone []person
	byGiven  map[string][]person
	byCircle map[circle][]person
	// common holds the words that some passage writes in lower case.
	common map[string]bool
}

var (
	twoNames      = text.Pattern(`^\p{Lu}\p{Ll}{2,} \p{Lu}\p{Ll}{2,}$`)
	briefStanding = text.Pattern(`^\w+ (an? \p{Lu}\p{Ll}+ [a-z]+(?: and [a-z]+)?)\.`)
	nationality   = text.Pattern(`\b(?:is|was) an? (?:former |retired )?(\p{Lu}\p{Ll}+) \p{Ll}`)
)

func newPeople(passages []corpus.Passage) people {
	all := people{byGiven: map[string][]person{}, byCircle: map[circle][]person{}, common: map[string]bool{}}
	for _, p := range passages {
		for word := range strings.FieldsSeq(p.Text) {
			if 'a' <= word[0] && word[0] <= 'z' {
				all.common[strings.TrimRight(word, ".,;:")] = true
			}
		}
		if who, ok := biography(p); ok {
			all.everyone = append(all.everyone, who)
			all.byGiven[who.given] = append(all.byGiven[who.given], who)
			all.byCircle[who.circle] = append(all.byCircle[who.circle], who)
		}
	}
	return all
}

// biography returns the person whom a passage is about, if it has the usual opening.
func biography(p corpus.Passage) (person, bool) {
	name := subject(p)
	var who person
	who.given, who.surname, _ = strings.Cut(name, " ")
	if !twoNames().MatchString(name) || !strings.HasPrefix(p.Text, who.given+" ") {
		return who, false
	}
	match := nationality().FindStringSubmatchIndex(p.Text)
	if match == nil || !strings.Contains(p.Text[:match[0]], who.surname) {
		return who, false
	}
	who.nationality = p.Text[match[2]:match[3]]
	if brief := briefStanding().FindStringSubmatch(p.Text[match[0]:]); brief != nil {
		who.standing = brief[1]
	}
	for _, word := range text.Words(p.Text) {
		if pronoun, ok := pronouns[word]; ok {
			who.pronoun = pronoun
			break
		}
	}
	born := strings.Contains(p.Text, "born") || strings.Contains(p.Text[:match[0]], "–")
	return who, born && (who.pronoun == "he" || who.pronoun == "she")
}

var pronouns = map[string]string{"he": "he", "his": "he", "she": "she", "her": "she", "it": "it", "its": "it"}

// circleOf returns the circle in which a given name is most usual, unless both
// men and women have the name.
func (all people) circleOf(given string) (circle, bool) {
	counts, best := map[circle]int{}, circle{}
	for _, who := range all.byGiven[given] {
		if who.pronoun != all.byGiven[given][0].pronoun {
			return circle{}, false
		}
		if counts[who.circle]++; counts[who.circle] > counts[best] {
			best = who.circle
		}
	}
	return best, counts[best] > 0
}

// draw returns someone of the circle. It prefers a given name that several
// people have, which is less likely to be a stage name.
func (all people) draw(c circle, dice *rand.Rand) person {
	who := pick(dice, all.byCircle[c])
	for tries := 0; tries < 8 && len(all.byGiven[who.given]) < 2; tries++ {
		who = pick(dice, all.byCircle[c])
	}
	return who
}

// isPerson reports whether a name looks like a person's, and of which circle.
func (w *workshop) isPerson(name string) (circle, bool) {
	given, surname, _ := strings.Cut(name, " ")
	if !twoNames().MatchString(name) {
		return circle{}, false
	}
	for _, who := range w.people.byGiven[given] {
		if who.surname == surname {
			return who.circle, true
		}
	}
	// "Victoria Park" starts with a given name too.
	if w.people.common[strings.ToLower(surname)] || w.people.common[strings.ToLower(given)] {
		return circle{}, false
	}
	return w.people.circleOf(given)
}

var (
	listedAfter  = text.Pattern(`^(?:, |,? and )\p{Lu}\p{Ll}+ \p{Lu}`)
	listedBefore = text.Pattern(`\p{Lu}\pL+ \p{Lu}\pL+(?:, |,? and )$`)
)

// amongPeers reports whether s lists a person with others, who may answer the question as well.
func (w *workshop) amongPeers(s, name string) bool {
	before, after, _ := strings.Cut(s, name)
	_, isPerson := w.isPerson(name)
	return isPerson && (listedAfter().MatchString(after) || listedBefore().MatchString(before))
}

// stranger invents a person whom the input does not name, with no name from avoid.
func (w *workshop) stranger(c circle, avoid string, dice *rand.Rand) (string, bool) {
	for range 20 {
		parts := []string{w.people.draw(c, dice).given, w.people.draw(c, dice).surname}
		name := strings.Join(parts, " ")
		// A surname that many passages hold is a famous one, or a place.
		usual := w.words.MoreThan(maxSurnameHolders, parts[1])
		if !usual && !w.words.MoreThan(0, name) && !holds(avoid, parts...) &&
			!slices.ContainsFunc(parts, func(part string) bool { return w.people.common[strings.ToLower(part)] }) {
			return name, true
		}
	}
	return "", false
}

func pick[T any](dice *rand.Rand, from []T) T { return from[dice.IntN(len(from))] }
