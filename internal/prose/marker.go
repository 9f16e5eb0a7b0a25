package prose

import (
	"slices"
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
	// locator says where in a source, and titled gives a source's title after its number.
	locator = text.Pattern(`(?i)(\S)[,:]? +(?:pp?\.?|pages?|sec(?:tion|\.)?|§|para(?:graph|\.)?|lines?|ch(?:apter|\.)?|slide) ?` +
		`\d[\d.]*(?: ?[-–] ?\d+)?`)
	titled = text.Pattern(`^([^:]*\d)(?::| [-–—]) \D.*$`)
	// fileName is cited where no passages have names, as in "(Source: guide.pdf)".
	fileName = text.Pattern(`(?i)^sources?: *\S+\.[a-z]{2,4}$`)
	// tabled is one part of GraphRAG's "Data: Reports (7, 4); Entities (5, +more)".
	tabled = text.Pattern(`(?i)(?:data: *)?(\pL[\pL ]*?) ?\(([^()]*?)(?:,? *\+ ?more)?\)`)
)

// Find returns the passage that a marker names, as it stands or after a label such as "Source" or "web:".
func (n Names) Find(marker string) (id string, ok bool) {
	if id, ok = n[FoldName(marker)]; !ok && n != nil {
		id, ok = n[FoldName(labelled().ReplaceAllString(marker, "$1"))]
	}
	if rest, cut := strings.CutPrefix(strings.TrimLeftFunc(marker, unicode.IsLetter), ":"); !ok && cut {
		id, ok = n[FoldName(rest)]
	}
	return id, ok
}

// untabled spells "Reports (7, 4)" as "Reports:7, Reports:4". A year there is only a date.
func (n Names) untabled(group string) string {
	found := tabled().FindStringSubmatch(group)
	if year().MatchString(found[2]) && n[found[2]] == "" {
		return group
	}
	label := strings.ReplaceAll(found[1], " ", "") + ":"
	return label + separator().ReplaceAllLiteralString(found[2], ", "+label)
}

// takesInPages reports whether a name is an id with its pages in it, as PaperQA's are.
func (n Names) takesInPages(name string) bool {
	return n[FoldName(name)] != "" && locator().MatchString(name)
}

func (n Names) isLines(name string) bool {
	return n[FoldName(name)] == "" && strings.HasPrefix(name, "L") && strings.Trim(name, "L-0123456789") == ""
}

// labels returns what a pair of brackets cites, or nil when it holds ordinary words, as [sic] does.
func (o Options) labels(inside string) []string {
	if inside = strings.TrimSpace(inside); o.Names != nil {
		inside = strings.TrimPrefix(inside, "^")
	}
	if _, ok := o.Names.Find(inside); ok {
		return []string{inside}
	}
	if o.Names != nil && strings.HasPrefix(strings.ToLower(inside), "data:") {
		inside = tabled().ReplaceAllStringFunc(inside, o.Names.untabled)
	}
	if !slices.ContainsFunc(separator().Split(inside, -1), o.Names.takesInPages) {
		inside = titled().ReplaceAllString(locator().ReplaceAllString(inside, "$1"), "$1")
	}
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
		case known || o.Names.looksLikeOne(locator().ReplaceAllString(part, "$1")):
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
	return known && isID || o.Names.takesInPages(first)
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
	stem := FoldName(name[:strings.IndexAny(name, "-_:#")+1])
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
