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
	// description is "a Welsh poet and critic", where the biography says it so briefly.
	description string
	group
}

// group is the people among whom one name can pass for another.
type group struct{ pronoun, nationality string }

const maxSurnameHolders = 12

type people struct {
	everyone []person
	byGiven  map[string][]person
	byGroup  map[group][]person
	// common holds the words that some passage writes in lower case.
	common map[string]bool
}

var (
	twoNames         = text.Pattern(`^\p{Lu}\p{Ll}{2,} \p{Lu}\p{Ll}{2,}$`)
	briefDescription = text.Pattern(`^\w+ (an? \p{Lu}\p{Ll}+ [a-z]+(?: and [a-z]+)?)\.`)
	nationality      = text.Pattern(`\b(?:is|was) an? (?:former |retired )?(\p{Lu}\p{Ll}+) \p{Ll}`)
)

func newPeople(passages []corpus.Passage) people {
	all := people{byGiven: map[string][]person{}, byGroup: map[group][]person{}, common: map[string]bool{}}
	for _, p := range passages {
		for word := range strings.FieldsSeq(p.Text) {
			if 'a' <= word[0] && word[0] <= 'z' {
				all.common[strings.TrimRight(word, ".,;:")] = true
			}
		}
		if who, ok := biography(p); ok {
			all.everyone = append(all.everyone, who)
			all.byGiven[who.given] = append(all.byGiven[who.given], who)
			all.byGroup[who.group] = append(all.byGroup[who.group], who)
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
	if brief := briefDescription().FindStringSubmatch(p.Text[match[0]:]); brief != nil {
		who.description = brief[1]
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

// groupOf returns the group in which a given name is most usual, unless both
// men and women have the name.
func (all people) groupOf(given string) (group, bool) {
	counts, best := map[group]int{}, group{}
	for _, who := range all.byGiven[given] {
		if who.pronoun != all.byGiven[given][0].pronoun {
			return group{}, false
		}
		if counts[who.group]++; counts[who.group] > counts[best] {
			best = who.group
		}
	}
	return best, counts[best] > 0
}

// draw returns someone of the group. It prefers a given name that several
// people have, which is less likely to be a stage name.
func (all people) draw(c group, dice *rand.Rand) person {
	who := pick(dice, all.byGroup[c])
	for tries := 0; tries < 8 && len(all.byGiven[who.given]) < 2; tries++ {
		who = pick(dice, all.byGroup[c])
	}
	return who
}

// isPerson reports whether a name looks like a person's, and of which group.
func (pl *planner) isPerson(name string) (group, bool) {
	given, surname, _ := strings.Cut(name, " ")
	if !twoNames().MatchString(name) {
		return group{}, false
	}
	for _, who := range pl.people.byGiven[given] {
		if who.surname == surname {
			return who.group, true
		}
	}
	// "Victoria Park" starts with a given name too.
	if pl.people.common[strings.ToLower(surname)] || pl.people.common[strings.ToLower(given)] {
		return group{}, false
	}
	return pl.people.groupOf(given)
}

var (
	listedAfter  = text.Pattern(`^(?:, |,? and )\p{Lu}\p{Ll}+ \p{Lu}`)
	listedBefore = text.Pattern(`\p{Lu}\pL+ \p{Lu}\pL+(?:, |,? and )$`)
)

// amongPeers reports whether s lists a person with others, who may answer the question as well.
func (pl *planner) amongPeers(s, name string) bool {
	before, after, _ := strings.Cut(s, name)
	_, isPerson := pl.isPerson(name)
	return isPerson && (listedAfter().MatchString(after) || listedBefore().MatchString(before))
}

// inventPerson invents a person whom the input does not name, with no name from avoid.
func (pl *planner) inventPerson(c group, avoid string, dice *rand.Rand) (string, bool) {
	for range 20 {
		parts := []string{pl.people.draw(c, dice).given, pl.people.draw(c, dice).surname}
		name := strings.Join(parts, " ")
		// A surname that many passages hold is a famous one, or a place.
		usual := pl.words.MoreThan(maxSurnameHolders, parts[1])
		if !usual && !pl.words.MoreThan(0, name) && !holds(avoid, parts...) &&
			!slices.ContainsFunc(parts, func(part string) bool { return pl.people.common[strings.ToLower(part)] }) {
			return name, true
		}
	}
	return "", false
}

func pick[T any](dice *rand.Rand, from []T) T { return from[dice.IntN(len(from))] }
