package fiction

import (
	"strconv"
	"time"
)

// occupations gives the years of birth that suit each occupation. One that is
// listed twice is twice as common.
var occupations = []struct {
	name        string
	first, last int
}{
	{"novelist", 1815, 1960}, {"novelist", 1815, 1960},
	{"filmmaker", 1900, 1965}, {"filmmaker", 1900, 1965},
	{"actor", 1895, 1970},
	{"composer", 1800, 1960},
	{"architect", 1800, 1910},
	{"mountaineer", 1810, 1915},
	{"entrepreneur", 1800, 1940}, {"entrepreneur", 1800, 1940},
	{"painter", 1800, 1960},
	{"astronomer", 1800, 1960},
}

// The ages between which a person makes things. No one dies younger than shortestLife.
const (
	firstWork    = 27
	lastWork     = 68
	shortestLife = 44
)

func (w *world) addPerson(nth int) {
	occupation := occupations[nth%len(occupations)]
	person := w.namePerson(nth, occupation.name)
	person.setText("occupation", occupation.name)
	w.join(occupation.name, person)

	birthplace := w.any("town")
	country := birthplace.link("country")
	person.setLink("birthplace", birthplace)
	person.setText("nationality", country.text("nationality"))
	person.setLink("childhood", w.find(w.townsOf(country), func(town *entity) bool { return town != birthplace }))
	person.setText("parent", w.word("parent's trade"))

	born := w.between(occupation.first, occupation.last)
	w.addLife(person, born, country)
	if w.chance(85) {
		person.setLink("university", w.any("university"))
		person.setYear("graduated", born+w.between(20, 25))
	}
	if occupation.name == "composer" {
		person.setText("instrument", w.word("instrument"))
	}
	if prize, year := w.any("prize"), w.activeYear(person); year > prize.number("founded") && w.chance(65) {
		person.setLink("prize", prize)
		person.setYear("honoured", year)
	}
}

func (w *world) addLife(person *entity, born int, country *entity) {
	birthday := w.dayIn(born)
	person.setYear("born", born)
	person.setText("birthday", birthday)
	died := born + w.between(shortestLife, 94)
	person.setYear("retired", min(born+lastWork, died-1, present-5))
	if died >= present {
		person.setText("is", "is")
		person.setText("lifespan", "born "+birthday)
		return
	}
	deathday := w.dayIn(died)
	person.setText("is", "was")
	person.setText("lifespan", birthday+" – "+deathday)
	person.setYear("died", died)
	person.setText("deathday", deathday)
	person.setLink("deathplace", pick(w.dice, w.townsOf(country)))
}

// namePerson gives some people the whole name of someone in another occupation.
func (w *world) namePerson(nth int, occupation string) *entity {
	var namesake *entity
	if nth > 0 && w.chance(5) {
		if other := w.any("person"); !other.hasNamesake && other.text("occupation") != occupation {
			namesake = other
		}
	}
	female, surname := w.chance(50), w.coin("surname ending")
	if namesake != nil {
		female, surname = namesake.text("he") == "she", namesake.text("surname")
	}
	given, he, his, son := "male name", "he", "his", "son"
	if female {
		given, he, his, son = "female name", "she", "her", "daughter"
	}
	var person *entity
	if namesake == nil {
		person = w.add("person", "", w.fresh(func() string { return w.word(given) + " " + surname }))
	} else {
		person = w.add("person", "", namesake.name)
		person.qualify(occupation)
		namesake.qualify(namesake.text("occupation"))
	}
	person.facts = append(make([]fact, 0, 24), fact{key: "surname", text: surname},
		fact{key: "he", text: he}, fact{key: "his", text: his}, fact{key: "son", text: son})
	return person
}

func (w *world) dayIn(year int) string {
	return strconv.Itoa(w.between(1, 28)) + " " + time.Month(w.between(1, 12)).String() + " " + strconv.Itoa(year)
}

// activeYear returns a year of the person's working life.
func (w *world) activeYear(person *entity) int {
	return w.between(person.number("born")+firstWork, person.number("retired"))
}

// workingIn returns someone of the occupation who was at work in the year, if anyone was.
func (w *world) workingIn(occupation string, year int) *entity {
	return w.find(w.groups[occupation], func(person *entity) bool {
		return person.number("born")+firstWork <= year && year <= person.number("retired")
	})
}

func (w *world) addFirstAscent(nth int) {
	mountain, climber := w.groups["mountain"][nth], w.any("mountaineer")
	mountain.setLink("climber", climber)
	mountain.setYear("climbed", climber.number("born")+w.between(firstWork, shortestLife-1))
}
