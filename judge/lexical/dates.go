package lexical

import "citetrap/internal/text"

// checkDates accuses a month that the evidence lacks, or a date put together from several of its dates.
func (c *comparison) checkDates() *fault {
	claimed := text.Dates(c.claim.Terms)
	if len(claimed) == 0 {
		return nil
	}
	stated := map[text.Date]bool{}
	for _, d := range text.Dates(c.evidence.Terms) {
		for _, known := range []text.Date{{Year: d.Year, Month: d.Month, Day: d.Day}, {Year: d.Year, Month: d.Month, Day: anyPart}, {Year: anyPart, Month: d.Month, Day: d.Day}, {Year: anyPart, Month: d.Month, Day: anyPart}} {
			stated[known] = true
		}
	}
	for _, d := range claimed {
		day, year := d.Day, d.Year
		if day == 0 {
			day = anyPart
		}
		if year == 0 {
			year = anyPart
		}
		if stated[text.Date{Year: year, Month: d.Month, Day: day}] || stated[text.Date{Month: d.Month, Day: day}] || c.excused[d.First] {
			continue
		}
		date := spell(c.claim, d.First, d.Last+1)
		for i := d.First; i <= d.Last; i++ {
			for _, at := range c.places(i) {
				if month := monthNear(c.evidence.Terms, at); month != text.Absent && d.Last > d.First {
					return c.differs(date, month)
				}
			}
		}
		if d.Last > d.First || c.absent(d.First) {
			return lacks(date)
		}
	}
	return nil
}

// anyPart stands for a day or year that a claim leaves out.
const anyPart = -1

func monthNear(terms []text.Term, at int) int {
	for i := max(at-2, 0); i < min(at+2, len(terms)); i++ {
		if terms[i].Kind == text.Month {
			return i
		}
	}
	return text.Absent
}
