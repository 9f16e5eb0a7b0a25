package claims

import (
	"fmt"
	"slices"
	"strings"

	"citetrap/internal/text"
	"citetrap/internal/verify"
)

const (
	// quotedShare of a claim's words, in the page's order, makes a quotation.
	quotedShare = 0.7
	// nearShare makes it so near that a changed word is a changed fact.
	nearShare = 0.6
	// leadIn is how many words before a quotation can deny it or stand in for its start.
	leadIn = 8
)

var (
	noteMarker = verify.Pattern(`\[(?:\d{1,3}|[a-z]|citation needed|note \d+)\]`)
	doubts     = text.TermSet("doubts")
	refutes    = text.TermSet("refutations")
)

// quotation is a claim's sentence laid word by word along a stretch of the page.
type quotation struct {
	claim, page []text.Term
	// written is the claim's sentence, and sentences are the page's.
	written   string
	sentences []string
	// pairs holds the positions, in claim and page, of the words that agree.
	pairs [][2]int
	share float64
}

func same(a, b text.Term) bool {
	return a.Key == b.Key || a.Kind == text.Negation && b.Kind == text.Negation
}

// align finds the common words in order, and prefers them in unbroken runs.
func align(claim, page []text.Term) [][2]int {
	width := len(page) + 1
	// best is the top score from a pair of positions on, and run the same when that pair agrees.
	best, run := make([]int32, (len(claim)+1)*width), make([]int32, (len(claim)+1)*width)
	for i, claimed := range slices.Backward(claim) {
		for j, stated := range slices.Backward(page) {
			at, after := i*width+j, (i+1)*width+j+1
			if same(claimed, stated) {
				run[at] = 1 + best[after]
				if run[after] > 0 {
					run[at] = 1 + max(best[after], run[after]+2)
				}
				if claimed.Content() {
					run[at] += 3
				}
			}
			best[at] = max(run[at], best[at+1], best[at+width])
		}
	}
	var pairs [][2]int
	for i, j, running := 0, 0, false; i < len(claim) && j < len(page); {
		switch at := i*width + j; {
		case run[at] > 0 && (run[at] == best[at] || running && run[at]+2 >= best[at]):
			pairs, running = append(pairs, [2]int{i, j}), true
			i, j = i+1, j+1
		case best[at+1] == best[at]:
			j, running = j+1, false
		default:
			i, running = i+1, false
		}
	}
	return pairs
}

// quote lays a claim along the page's sentences [from, to).
func (p *page) quote(written string, claim []text.Term, from, to int) quotation {
	q := quotation{claim: claim, page: p.Terms[p.starts[from]:p.starts[to]], written: written, sentences: p.Sentences}
	all := align(claim, q.page)
	// A lone "the" far from the rest is chance, and so is not a part of the quotation.
	near := func(a, b int) bool {
		return a >= 0 && b < len(all) && all[b][0]-all[a][0] <= 3 && all[b][1]-all[a][1] <= 3
	}
	for n, pair := range all {
		if claim[pair[0]].Content() || near(n-1, n) || near(n, n+1) {
			q.pairs = append(q.pairs, pair)
		}
	}
	q.share = float64(len(q.pairs)) / float64(len(claim))
	return q
}

// sentence returns the page's words that the quotation spans, as whole sentences.
func (q quotation) sentence() string {
	if len(q.pairs) == 0 {
		return ""
	}
	first, last := q.page[q.pairs[0][1]], q.page[q.pairs[len(q.pairs)-1][1]]
	spanned := strings.Join(q.sentences[first.Sentence:last.Sentence+1], " ")
	if skip := first.Start - 100; skip > 100 {
		return "…" + strings.ToValidUTF8(spanned[skip:], "")
	}
	return spanned
}

// difference is a place where the claim and the page part: what each has between two words that agree.
type difference struct {
	claim, page []text.Term
	// opening and closing mark the ends, where the page's words only adjoin the quotation.
	opening, closing bool
}

func (q quotation) differences() []difference {
	first, last := q.pairs[0], q.pairs[len(q.pairs)-1]
	// At the ends, the page's side reaches to the edge of its clause.
	from, to := first[1], last[1]+1
	for from > 0 && first[1]-from < leadIn+first[0] && q.page[from-1].Sentence == q.page[from].Sentence && !opensClause(q.page[from]) {
		from--
	}
	for to < len(q.page) && to-last[1] <= len(q.claim)-last[0] && q.page[to].Sentence == q.page[to-1].Sentence {
		to++
	}
	differences := []difference{{claim: q.claim[:first[0]], page: q.page[from:first[1]], opening: true}}
	for n, pair := range q.pairs[1:] {
		if before := q.pairs[n]; pair[0] > before[0]+1 || pair[1] > before[1]+1 {
			differences = append(differences, difference{claim: q.claim[before[0]+1 : pair[0]], page: q.page[before[1]+1 : pair[1]]})
		}
	}
	return append(differences, difference{claim: q.claim[last[0]+1:], page: q.page[last[1]+1 : to], closing: true})
}

func opensClause(t text.Term) bool {
	return t.Break() || t.Word == "but" || t.Word == "and" || t.Word == "although" || t.Word == "because" || t.Word == "while"
}

// flaw returns what keeps a near-quotation from being faithful: Unsupported for a
// changed fact, LowMatch for something that a person must weigh, or no tier.
func (q quotation) flaw() (Tier, string) {
	for _, pair := range q.pairs {
		if claimed, stated := q.claim[pair[0]], q.page[pair[1]]; claimed.Kind == text.Numeral && stated.Kind == text.Numeral {
			if tier, why := compareFigures(claimed, stated, q.written, q.sentences[stated.Sentence]); tier != "" {
				return tier, why
			}
		}
	}
	differences := q.differences()
	if why := q.flipped(differences); why != "" {
		return Unsupported, why
	}
	for _, d := range differences {
		if why := q.changed(d); why != "" {
			return Unsupported, why
		}
	}
	if why := q.qualified(differences); why != "" {
		return LowMatch, why
	}
	return "", ""
}

// flipped finds a negation that only one side has.
func (q quotation) flipped(differences []difference) string {
	claimDenies, pageDenies := false, false
	for _, d := range differences {
		claimDenies = claimDenies || text.Denies(d.claim)
		for i, term := range d.page {
			// In a long stretch that the claim leaves out, a negation belongs to that stretch.
			governs := d.opening || !slices.ContainsFunc(d.page[i+1:], opensClause) && len(d.page)-i <= 4
			denies := term.Kind == text.Negation || term.Kind == text.Common && refutes(term) && (!d.opening || slices.ContainsFunc(d.page[i:], isThat))
			pageDenies = pageDenies || denies && governs && (!d.closing || len(d.claim) > 0 && !opensClause(d.page[0]))
		}
	}
	unpaired := func(d difference) bool { return slices.ContainsFunc(d.claim, refutes) }
	switch {
	case claimDenies && !pageDenies && !slices.ContainsFunc(differences, negatesOpposite):
		return "the claim denies what the page states"
	case pageDenies && !claimDenies && !slices.ContainsFunc(differences, unpaired) && !slices.ContainsFunc(differences, negatesOpposite):
		return "the page denies what the claim states"
	default:
		return ""
	}
}

func isThat(t text.Term) bool { return t.Word == "that" }

// negatesOpposite recognises "not safe" for "unsafe", which is no flip.
func negatesOpposite(d difference) bool {
	return text.Denies(d.claim) != text.Denies(d.page) &&
		slices.ContainsFunc(d.claim, func(a text.Term) bool {
			return slices.ContainsFunc(d.page, func(b text.Term) bool { return opposed(a, b) })
		})
}

func opposed(a, b text.Term) bool {
	if len(a.Word) > len(b.Word) {
		a, b = b, a
	}
	prefix, prefixed := strings.CutSuffix(b.Word, a.Word)
	return slices.Contains(a.Rivals(), b.Key) || prefixed && len(a.Word) > 3 && slices.Contains([]string{"un", "in", "im", "il", "ir", "non", "dis"}, prefix)
}

// changed finds a number, a date, a name or an opposite that stands where the page has another.
func (q quotation) changed(d difference) string {
	if negatesOpposite(d) {
		return ""
	}
	for _, claimed := range d.claim {
		agrees := func(t text.Term) bool {
			low, high := claimed.Number.Range()
			return t.Key == claimed.Key || slices.Contains(claimed.ImpliedBy(), t.Key) || isName(t) && isName(claimed) && strings.HasPrefix(t.Word, claimed.Word) ||
				t.Kind == text.Numeral && claimed.Kind == text.Numeral && (claimed.Number.Bound != text.Exactly || claimed.Number.Span > 0) && satisfies(t.Number.Value, claimed.Number, low, high)
		}
		if !claimed.Content() || slices.ContainsFunc(d.page, agrees) {
			continue
		}
		for _, stated := range d.page {
			if q.replaces(claimed, stated, d) {
				return fmt.Sprintf("the page has %q where the claim has %q", stated.Text, claimed.Text)
			}
		}
	}
	return ""
}

func satisfies(value float64, claimed text.Number, low, high float64) bool {
	return low <= value && value <= high || claimed.Bound == text.Above && value > low || claimed.Bound == text.Below && value < high
}

func (q quotation) replaces(claimed, stated text.Term, d difference) bool {
	holds := func(terms []text.Term, key string) bool {
		return slices.ContainsFunc(terms, func(t text.Term) bool { return t.Key == key })
	}
	// Words that have only moved, as in "3 May" and "May 3", leave differences of unlike length.
	if moved := holds(q.page, claimed.Key) && holds(q.claim, stated.Key); holds(d.claim, stated.Key) || moved && len(d.claim) != len(d.page) {
		return false
	}
	switch {
	case claimed.Kind == text.Numeral || claimed.Kind == text.Month:
		return stated.Kind == claimed.Kind && stated.Number.Year == claimed.Number.Year && (len(d.page) <= len(d.claim)+2 || !holds(q.page, claimed.Key))
	case opposed(claimed, stated):
		return len(d.page) <= len(d.claim)+2
	default:
		return claimed.Kind == text.Name && stated.Kind == text.Name && (len(d.page) == len(d.claim) || len(d.page) <= len(d.claim)+1 && !holds(q.page, claimed.Key)) &&
			!claimed.Generic() && !stated.Generic() &&
			claimed.Acronym() == stated.Acronym() && !strings.HasPrefix(claimed.Word, stated.Word)
	}
}

// qualified finds a doubt, a condition or a question that the claim leaves out.
func (q quotation) qualified(differences []difference) string {
	left := func(t text.Term) bool {
		return t.Kind != text.Name && t.Kind != text.Month && !slices.ContainsFunc(q.claim, func(c text.Term) bool { return c.Key == t.Key })
	}
	for _, d := range differences[:len(differences)-1] {
		for _, term := range d.page {
			if (doubts(term) || term.Kind == text.Negation && !text.Denies(q.claim) && !slices.ContainsFunc(d.page, opensClause)) && left(term) {
				return fmt.Sprintf("the claim leaves out the page's %q", term.Text)
			}
		}
	}
	ending := q.page[q.pairs[len(q.pairs)-1][1]]
	for _, term := range q.page {
		if term.Sentence == ending.Sentence && (refutes(term) || term.Word == "if" || term.Word == "unless") && left(term) && !negatesOpposite(difference{claim: q.claim, page: []text.Term{term}}) {
			return fmt.Sprintf("the claim leaves out the page's %q", term.Text)
		}
	}
	if strings.HasSuffix(q.sentences[ending.Sentence], "?") && !strings.HasSuffix(q.written, "?") {
		return "the page only asks it"
	}
	return ""
}

var (
	figureSign = verify.Pattern(`(?:(?:^|[\s(])([-−]))?([$€£¥₹])?\s?$`)
	figureUnit = verify.Pattern(`^(?i)(?:\s?(%|°\s?[CF]|percentage point|percent|per cent))?`)
)

// compareFigures compares what stands round two equal numbers: sign, currency, unit and bound.
func compareFigures(claimed, stated text.Term, claim, sentence string) (Tier, string) {
	dress := func(t text.Term, in string) (minus bool, currency, unit string) {
		before := figureSign().FindStringSubmatch(in[max(t.Start-8, 0):t.Start])
		unit = strings.ToLower(figureUnit().FindStringSubmatch(in[t.End:])[1])
		if unit == "percent" || unit == "per cent" {
			unit = "%"
		}
		if glued := strings.TrimLeft(t.Word, "0123456789."); t.Numeric() && before[2] == "" && glued != "" {
			unit = glued
		}
		return before[1] != "", before[2], unit
	}
	claimedMinus, claimedCurrency, claimedUnit := dress(claimed, claim)
	statedMinus, statedCurrency, statedUnit := dress(stated, sentence)
	differ := func(a, b string) bool { return a != b && a != "" && b != "" }
	a, b := claimed.Number.Bound, stated.Number.Bound
	switch {
	case claimedMinus != statedMinus, differ(claimedCurrency, statedCurrency), differ(claimedUnit, statedUnit):
		return Unsupported, fmt.Sprintf("the page gives %q another sign, currency or unit", claimed.Text)
	case a >= text.Above && b >= text.Above && a != b:
		return Unsupported, fmt.Sprintf("the page bounds %q from the other side", claimed.Text)
	case (a >= text.Above) != (b >= text.Above):
		return LowMatch, fmt.Sprintf("only one of the page and the claim gives %q as a bound", claimed.Text)
	default:
		return "", ""
	}
}
