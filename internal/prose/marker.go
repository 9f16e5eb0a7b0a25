package prose

import (
	"strconv"
	"strings"
	"unicode"

	"citetrap/internal/text"
)

// Names maps what a marker may say to the id of a passage.
type Names map[string]string

// FoldName returns the key in Names of a passage's name.
func FoldName(name string) string { return strings.ToLower(text.OneLine(name)) }

var (
	separator = text.Pattern(`\s*(?:[,;&，、]|\band\b)\s*`)
	labelled  = text.Pattern(`(?i)^(?:sources?|doc(?:ument)?s?|passages?|ref(?:erence)?s?|contexts?|chunks?|` +
		`excerpts?|results?|cit(?:e|ation)|id)[\s:#]*(\S.*)$`)
	numberRange = text.Pattern(`^(\d{1,3})\s*[-–]\s*(\d{1,3})$`)
	year        = text.Pattern(`^(?:1\d|20)\d\d(?:s|[-–]\d+)?$`)
	idStem      = text.Pattern(`^\pL+[-_:#]`)
	// locator says where in a source, and titled gives a source's title after its number.
	locator = text.Pattern(`(?i)(\S)[,:]? +(?:pp?\.?|pages?|sec(?:tion|\.)?|§|para(?:graph|\.)?|lines?|ch(?:apter|\.)?|slide) ?` +
		`\d[\d.]*(?: ?[-–] ?\d+)?`)
	titled = text.Pattern(`^([^:]*\d)(?::| [-–—]) \D.*$`)
	// fileName is cited where no passages have names, as in "(Source: guide.pdf)".
	fileName = text.Pattern(`(?i)^sources?: *\S+\.[a-z]{2,4}$`)
)

// Find returns the passage that a marker names, as it stands or after a label such as "Source".
func (n Names) Find(marker string) (id string, ok bool) {
	if id, ok = n[FoldName(marker)]; !ok && n != nil {
		id, ok = n[FoldName(labelled().ReplaceAllString(marker, "$1"))]
	}
	return id, ok
}

// labels returns what a pair of brackets cites, or nil when it holds ordinary words, as [sic] does.
func (o Options) labels(inside string) []string {
	if inside = strings.TrimSpace(inside); o.Names != nil {
		inside = strings.TrimPrefix(inside, "^")
	}
	if _, ok := o.Names.Find(inside); ok {
		return []string{inside}
	}
	inside = titled().ReplaceAllString(locator().ReplaceAllString(inside, "$1"), "$1")
	if _, ok := o.Names.Find(inside); ok || fileName().MatchString(inside) {
		return []string{inside}
	}
	var labels []string
	for _, part := range separator().Split(inside, -1) {
		_, known := o.Names.Find(part)
		switch from, to := rangeOf(labelled().ReplaceAllString(part, "$1")); {
		case part == "":
		case !known && from < to && to-from < o.LongestRange:
			for number := from; number <= to; number++ {
				labels = append(labels, strconv.Itoa(number))
			}
		case known || o.Names.looksLikeOne(part):
			labels = append(labels, part)
		default:
			return nil
		}
	}
	return labels
}

// citesInRound reports whether round brackets may cite. Mere numbers and titles in them are ordinary text.
func (o Options) citesInRound(inside string) bool {
	first := strings.TrimSpace(inside[:strings.IndexAny(inside+",", ",;")])
	_, known := o.Names.Find(first)
	if label := labelled().FindStringSubmatch(first); label != nil {
		return known || !unicode.IsLetter(rune(label[1][0])) || strings.Contains(first, ":")
	}
	isID := strings.ContainsFunc(first, unicode.IsLetter) && strings.ContainsAny(first, "_-.0123456789") && !strings.Contains(first, " ")
	return known && isID
}

func rangeOf(part string) (from, to int) {
	if ends := numberRange().FindStringSubmatch(part); ends != nil {
		from, _ = strconv.Atoi(ends[1]) // the pattern admits only digits
		to, _ = strconv.Atoi(ends[2])
	}
	return from, to
}

// looksLikeOne reports whether a name that no passage has was still meant as a citation.
func (n Names) looksLikeOne(name string) bool {
	if n == nil {
		footnote := len(name) > 1 && name[0] == '^' && !strings.Contains(name, " ")
		return footnote || len(name) <= 3 && strings.Trim(name, "0123456789") == "" || numberRange().MatchString(name)
	}
	if bare := labelled().ReplaceAllString(name, "$1"); strings.ContainsFunc(bare, unicode.IsDigit) {
		return !strings.Contains(bare, " ") && !year().MatchString(name) && !numberRange().MatchString(name)
	}
	stem := idStem().FindString(FoldName(name))
	for known := range n {
		// [doc-x] beside doc-a, or [F] beside A and B.
		if stem != "" && strings.HasPrefix(known, stem) || len(name) == 1 && len(known) == 1 && unicode.IsLetter(rune(known[0])) {
			return true
		}
	}
	return false
}

var noteMarker = text.Pattern(`\[(?:\d{1,3}|[a-z]|citation needed|note \d+)\]`)

// WithoutNotes removes the markers of a page's own notes from its plain text.
func WithoutNotes(plain string) string { return noteMarker().ReplaceAllString(plain, "") }
