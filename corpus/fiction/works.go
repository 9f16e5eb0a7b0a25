package fiction

// credit makes a person the maker of a work, in a year of their working life.
func (w *world) credit(work *entity, role string, maker *entity, year int) {
	work.setLink(role, maker)
	work.setYear("year", year)
	maker.setLink("work", work)
}

func (w *world) freshTitle() string {
	return w.fresh(func() string {
		title, _ := w.fill(nil, w.word("title"), nil)
		return string(title)
	})
}

func (w *world) addNovel(int) {
	novel, author := w.add("novel", "", w.freshTitle()), w.any("novelist")
	year := w.activeYear(author)
	w.credit(novel, "author", author, year)
	novel.setText("genre", w.word("novel genre"))
	novel.setLink("setting", w.any("town"))
	novel.setLink("publisher", w.tradingIn("publisher", year))
	novel.setCount("pages", w.between(140, 760))
}

// addFilm bases some films on a novel, and names some of those after it.
func (w *world) addFilm(int) {
	director := w.any("filmmaker")
	year := w.activeYear(director)
	novel := w.any("novel")
	if novel.number("year") >= year || novel.hasNamesake || w.chance(45) {
		novel = nil
	}
	var film *entity
	if novel != nil && w.chance(35) {
		film = w.add("film", "", novel.name)
		film.qualify("film")
		novel.qualify("novel")
	} else {
		film = w.add("film", "", w.freshTitle())
	}
	w.credit(film, "director", director, year)
	star := w.workingIn("actor", year)
	if star == nil {
		star = director
	}
	film.setLink("star", star)
	film.setLink("novel", novel)
	film.setLink("composer", w.workingIn("composer", year))
	film.setLink("studio", w.tradingIn("studio", year))
	film.setLink("location", w.any("town"))
	film.setText("genre", w.word("film genre"))
	film.setCount("minutes", w.between(72, 168))
}

func (w *world) addOpera(int) {
	opera, composer := w.add("opera", "", w.freshTitle()), w.any("composer")
	w.credit(opera, "composer", composer, w.activeYear(composer))
	opera.locate(w.largeTown())
}

func (w *world) addBuilding(int) {
	building := w.addInTown("building", "the ", func(town string) string { return town + " " + w.word("building") })
	architect := w.any("architect")
	year, works := w.activeYear(architect), w.between(2, 5)
	w.credit(building, "architect", architect, year)
	building.setCount("works", works)
	building.setYear("begun", year-works)
	building.setText("material", w.word("building material"))
	building.setCount("height", w.between(18, 96))
}

func (w *world) addShip(int) {
	ship := w.add("ship", "the ", w.fresh(func() string {
		if w.chance(50) {
			return "SS " + w.word("female name")
		}
		return "SS " + w.any("province").name
	}))
	builder := w.any("shipbuilder")
	year := w.between(builder.number("founded")+1, min(builder.number("founded")+50, present-4))
	ship.setLink("builder", builder)
	ship.setYear("year", year)
	ship.setYear("retired", w.between(year+3, min(year+45, present)))
	ship.setText("vessel", w.word("vessel"))
	ship.setCount("length", w.between(34, 180))
	ship.setCount("crew", w.between(12, 140))
	ship.setLink("port", pick(w.dice, w.townsOf(builder.link("country"))))
}
