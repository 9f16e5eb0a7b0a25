package text

import "strings"

// Leaning is the direction of a comparison. Opposite directions add up to 0.
type Leaning int

// The leanings.
const (
	Earlier Leaning = -1
	Later   Leaning = 1
	Less    Leaning = -2
	More    Leaning = 2
)

// InTime reports whether the comparison is of which came first.
func (l Leaning) InTime() bool { return l == Earlier || l == Later }

var leanings = map[Leaning]func(string) bool{
	Earlier: Among("earlier earliest before prior first older oldest elder eldest sooner predates predated precedes preceded"),
	Later:   Among("later latest after last younger youngest newer newest recent recently"),
	Less:    Among("less least fewer fewest smaller smallest shorter shortest lower lowest narrower lighter"),
	More: Among("more most greater greatest larger largest bigger biggest longer longest higher highest taller tallest wider heavier " +
		"deeper exceeds exceeded outnumbers outnumbered surpasses surpassed outlived"),
}

// LeaningOf returns the direction of the first comparison among terms, or 0.
func LeaningOf(terms []Term) Leaning {
	for i, term := range terms {
		for leaning, has := range leanings {
			switch {
			case !has(term.Word), i > 0 && term.Capital() && term.Text[1:] == term.Word[1:]:
			case leaning == More && i+1 < len(terms) && strings.HasPrefix(terms[i+1].Word, "recent"):
				return Later
			default:
				return leaning
			}
		}
	}
	return 0
}
