package fiction

import "strings"

// addUniversity founds each one before anyone in the world is old enough to study.
func (w *world) addUniversity(int) {
	university := w.addInTown("university", "the ", func(town string) string { return strings.Replace(w.word("school"), "*", town, 1) })
	town := university.link("town")
	founded := w.between(town.number("founded")+40, 1805)
	if !strings.HasPrefix(university.name, "University") {
		university.mention = university.name
		founded = w.between(1700, 1805)
	}
	university.setYear("founded", founded)
	university.setYear("moved", w.between(1850, 1985))
	students := town.number("population") / w.between(5, 14)
	university.setCount("students", students)
	university.setCount("staff", students/w.between(7, 15))
	university.setText("subject", w.word("subject"))
}

func (w *world) addPrize(int) {
	prize := w.add("prize", "the ", w.fresh(func() string { return w.coin("surname ending") + " " + w.word("prize") }))
	prize.locate(w.largeTown())
	prize.setYear("founded", w.between(1820, 1930))
}

func (w *world) addCompany(nth int) {
	trade, founder := "manufacturer", w.any("entrepreneur")
	founded := w.activeYear(founder)
	switch {
	case nth%5 == 0:
		trade = "publisher"
	case nth%5 == 1:
		trade = "shipbuilder"
	case nth%5 == 2 && founded > 1905:
		trade = "studio"
	}
	company := w.add("company", "", w.fresh(func() string {
		family := w.coin("surname ending")
		if w.chance(20) {
			family = founder.text("surname")
		}
		return family + " " + w.word(trade+" suffix")
	}))
	company.locate(w.largeTown())
	company.setLink("founder", founder)
	company.setYear("founded", founded)
	company.setYear("changed", w.between(founded+4, min(founded+60, present)))
	company.setCount("employees", w.between(40, 2900))
	w.join(trade, company)
	switch trade {
	case "manufacturer":
		company.setText("product", w.word("product"))
	case "studio":
		trade = "film studio"
	}
	company.setText("trade", trade)
}

// tradingIn returns a company of the trade that existed in the year, if there is one.
func (w *world) tradingIn(trade string, year int) *entity {
	return w.find(w.groups[trade], func(company *entity) bool { return company.number("founded") < year })
}

func (w *world) addClub(int) {
	club := w.addInTown("club", "", func(town string) string { return town + " " + w.word("club suffix") })
	founded := w.between(1872, 1955)
	club.setYear("founded", founded)
	club.setYear("cup", w.between(founded+8, present-1))
	club.setText("ground", w.coin("surname ending")+" "+w.word("ground"))
	club.setCount("capacity", 50*w.between(40, 300))
	club.setText("colour", w.word("colour"))
	club.setText("nickname", w.word("animal"))
}
