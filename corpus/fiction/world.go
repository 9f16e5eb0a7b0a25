package fiction

import (
	"strings"

	"citetrap/data"
)

// present is the year in which the passages are written.
const present = 2010

// world holds the entities while they are invented.
type world struct {
	dice
	words    map[string][]string
	entities []*entity
	// groups lists entities by kind, people also by occupation, companies by
	// trade and towns by country.
	groups map[string][]*entity
	taken  map[string]bool
}

// invent makes a world. Each kind links only to kinds made before it, and takes
// its dates from theirs, which keeps the passages consistent with each other.
func invent(seed uint64) *world {
	w := &world{
		dice:   newDice(seed),
		words:  map[string][]string{},
		groups: map[string][]*entity{},
		taken:  map[string]bool{},
	}
	for _, list := range sections(data.FictionWords) {
		w.words[list.heading] = strings.Split(strings.Join(list.lines, ", "), ", ")
	}
	for _, kind := range []struct {
		count int
		add   func(nth int)
	}{
		{len(w.words["country"]), w.addCountry},
		{provincesPerCountry * len(w.words["country"]), w.addProvince},
		{260, w.addMountain},
		{240, w.addRiver},
		{800, w.addTown},
		{160, w.addUniversity},
		{40, w.addPrize},
		{1650, w.addPerson},
		{260, w.addFirstAscent},
		{300, w.addCompany},
		{420, w.addNovel},
		{360, w.addFilm},
		{170, w.addOpera},
		{250, w.addBuilding},
		{140, w.addShip},
		{120, w.addClub},
	} {
		for nth := range kind.count {
			kind.add(nth)
		}
	}
	return w
}

func (w *world) add(kind, article, name string) *entity {
	e := &entity{kind: kind, name: name, title: name, mention: article + name, facts: make([]fact, 0, 12)}
	w.entities = append(w.entities, e)
	w.groups[kind] = append(w.groups[kind], e)
	return e
}

// addInTown adds something that lies in a large town and is named after it.
func (w *world) addInTown(kind, article string, nameAfter func(town string) string) *entity {
	var town *entity
	e := w.add(kind, article, w.fresh(func() string {
		town = w.largeTown()
		return nameAfter(town.name)
	}))
	e.locate(town)
	return e
}

func (w *world) word(list string) string { return pick(w.dice, w.words[list]) }

// coin makes up a word from a stem and an ending of the given list.
func (w *world) coin(endings string) string { return w.word("stem") + w.word(endings) }

// fresh draws names until one is new, so that namesakes exist only on purpose.
func (w *world) fresh(draw func() string) string {
	for {
		if name := draw(); !w.taken[name] {
			w.taken[name] = true
			return name
		}
	}
}

func (w *world) any(group string) *entity { return pick(w.dice, w.groups[group]) }

func (w *world) townsOf(country *entity) []*entity { return w.groups[country.name] }

// largeTown returns a town that can hold a university or a company.
func (w *world) largeTown() *entity { return w.any("large town") }

func (w *world) join(group string, e *entity) { w.groups[group] = append(w.groups[group], e) }

// locate puts an entity in a town and in that town's country.
func (e *entity) locate(town *entity) {
	e.setLink("town", town)
	e.setLink("country", town.link("country"))
}
