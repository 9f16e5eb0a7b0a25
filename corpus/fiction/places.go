package fiction

import "strings"

const provincesPerCountry = 8

func (w *world) addCountry(nth int) {
	fields := strings.Split(w.words["country"][nth], "/")
	country := w.add("country", "", fields[0])
	country.setText("nationality", fields[1])
	country.setText("currency", fields[2])
	country.setText("sea", w.word("sea"))
}

func (w *world) addProvince(nth int) {
	countries := w.groups["country"]
	province := w.add("province", "", w.fresh(func() string { return w.coin("province ending") }))
	province.setLink("country", countries[nth%len(countries)])
	province.setText("direction", w.words["direction"][nth/len(countries)])
	province.setCount("area", w.between(1800, 24000))
	province.setYear("created", w.between(1760, 1950))
}

func (w *world) addMountain(nth int) {
	provinces := w.groups["province"]
	province := provinces[nth%len(provinces)]
	root := w.fresh(func() string { return w.coin("mountain ending") })
	mountain := w.add("mountain", "", "Mount "+root)
	mountain.aliases = []string{root}
	mountain.setLink("province", province)
	mountain.setLink("country", province.link("country"))
	mountain.setCount("height", w.between(1400, 4900))
	mountain.setText("rock", w.word("rock"))
}

func (w *world) addRiver(nth int) {
	source := w.groups["mountain"][nth]
	country := source.link("country")
	root := w.fresh(func() string { return w.coin("river ending") })
	river := w.add("river", "the ", "River "+root)
	river.aliases = []string{root, root + " River"}
	river.setLink("source", source)
	river.setLink("country", country)
	river.setText("sea", country.text("sea"))
	river.setCount("length", w.between(60, 720))
}

// addTown puts the first towns on a river each, which gives every province its capital.
func (w *world) addTown(nth int) {
	river := w.any("river")
	if rivers := w.groups["river"]; nth < len(rivers) {
		river = rivers[nth]
	}
	province, country := river.link("source").link("province"), river.link("country")
	town := w.nameTown(nth, country)
	town.aliases = []string{town.name + ", " + country.name}
	town.setLink("river", river)
	town.setLink("province", province)
	town.setLink("country", country)
	population := w.between(1200, 19000)
	if province.link("capital") == nil || w.chance(25) {
		population = w.between(20000, 78000)
		w.join("large town", town)
	}
	town.setCount("population", population)
	founded := w.between(1080, 1640)
	town.setYear("founded", founded)
	town.setYear("chartered", founded+w.between(12, 90))
	town.setYear("fire", founded+w.between(100, 260))
	town.setYear("railway", w.between(1848, 1912))
	town.setText("craft", w.word("craft"))
	if twin := w.any("town"); twin.link("country") != country && twin.link("twin") == nil {
		town.setLink("twin", twin)
		twin.setLink("twin", town)
	}
	river.setLink("town", town)
	province.setLink("capital", town)
	country.setLink("capital", town)
	w.join(country.name, town)
}

// nameTown names some towns after an earlier one: exactly, if that one lies in
// another country, or else with a prefix.
func (w *world) nameTown(nth int, country *entity) *entity {
	if nth > 0 && w.chance(14) {
		other := w.any("town")
		switch {
		case other.hasNamesake || strings.Contains(other.name, " "):
		case other.link("country") != country && w.chance(40):
			town := w.add("town", "", other.name)
			town.qualifyTown(country)
			other.qualifyTown(other.link("country"))
			return town
		default:
			if name := w.word("town prefix") + " " + other.name; !w.taken[name] {
				w.taken[name] = true
				return w.add("town", "", name)
			}
		}
	}
	return w.add("town", "", w.fresh(func() string { return w.coin("town ending") }))
}

func (e *entity) qualifyTown(country *entity) {
	e.hasNamesake = true
	e.title = e.name + ", " + country.name
	e.mention = e.name + " in " + country.name
}
