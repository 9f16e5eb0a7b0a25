package ledger

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"citetrap/internal/prose"
	"citetrap/internal/text"
	"citetrap/score/exact"
)

// surface is the interface that the sources lay out. Only a name that is
// missing from a list of its own sort is shown to be invented.
type surface struct {
	// spelled holds every word of the sources, keys the names of their settings, and sections those that hold others. All are squashed.
	spelled, keys, sections exact.Words
	endpoints               []symbol
	lists                   lists
	// shouted says that some settings are in capitals, as variables of the environment are.
	shouted bool
}

// lists holds the names of each sort, with the lines that list them.
type lists map[sort][]fact

// shortestList is the fewest entries that make a list, and not a passing mention.
var shortestList = map[sort]int{method: 2, endpoint: 2, option: 3, key: 3}

var (
	builtin = text.WordSet("builtins")
	// declaration is all that may stand before a method on the line that lists it.
	declaration = text.Pattern("^(?:[`.]|(?:export|public|static|async|pub|func|def|function|fn|declare|new|await)\\s+|\\([^()]*\\)\\s*)*$")
	partial     = text.Pattern(`(?i)\b(?:partial|incomplete|non-exhaustive) (?:list|reference)|\bnot (?:an? )?(?:exhaustive|complete)\b|` +
		`\b(?:excerpt|abridged)\b|\bamong others\b|\bsome of the (?:\w+ )?(?:methods|functions|endpoints|options|settings)`)
	pathPrefix = text.Pattern(`^(?:/api|/v\d+)+`)
)

// read adds the names that a statement lists to the lists of its source.
func (s *surface) read(st prose.Statement, settings []pair, path []string, listed lists, where *Evidence) {
	for _, p := range settings {
		if st.Form == prose.Code || p.value != "" {
			listed[key] = append(listed[key], fact{p.name, where})
			s.keys[squash(lastPart(p.name))], s.shouted = true, s.shouted || p.name == strings.ToUpper(p.name)
		}
		for _, section := range slices.Concat(path, strings.Split(strings.TrimSuffix(p.name, lastPart(p.name)), ".")) {
			s.sections[squash(section)] = section != ""
		}
	}
	for _, y := range symbolsIn(st.Text, true) {
		switch {
		case y.sort == endpoint:
			s.endpoints = append(s.endpoints, y)
			listed[endpoint] = append(listed[endpoint], fact{y.written, where})
		case y.sort == option, st.Opens && !builtin(y.name) && declaration().MatchString(y.before):
			listed[y.sort] = append(listed[y.sort], fact{y.name, where})
		}
	}
}

// keep takes in a source's words, and its lists unless it calls itself partial.
func (s *surface) keep(source Text, listed lists) {
	partsNames := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N) && r != '_' && r != '-' }
	for word := range strings.FieldsFuncSeq(source.Content, partsNames) {
		s.spelled[squash(word)] = true
	}
	for of, found := range listed {
		if len(found) >= shortestList[of] && !partial().MatchString(source.opening()) {
			s.lists[of] = append(s.lists[of], found...)
		}
	}
}

// invented is the entry for a symbol that is missing from the list of its sort.
func (s *surface) invented(y symbol) Claim {
	var names []string
	for _, listed := range s.lists[y.sort] {
		names = append(names, listed.words)
	}
	reason := fmt.Sprintf("%s is not among the %ss that the source lists (%s)", y.written, y.sort, firstFew(names, mostNames))
	return Claim{Kind: Identifier, Status: Fabricated, Subject: y.written, Reason: reason, Evidence: s.lists[y.sort][0].where}
}

// hasEndpoint lets a path without a method be only the start of a listed one.
func (s *surface) hasEndpoint(y symbol) bool {
	segments := func(path string) []string { return strings.Split(pathPrefix().ReplaceAllString(path, ""), "/") }
	claimed := segments(y.name)
	return slices.ContainsFunc(s.endpoints, func(route symbol) bool {
		listed := segments(route.name)
		if y.owner == "" {
			listed = listed[:min(len(listed), len(claimed))]
		}
		return (y.owner == "" || route.owner == "" || y.owner == route.owner) && slices.EqualFunc(claimed, listed, fills)
	})
}

// fills reports whether a segment of a path is a listed one, or a value of the listed parameter. No plain word is an id.
func fills(claimed, listed string) bool {
	isWord := len(claimed) > 3 && !strings.ContainsAny(claimed, "{<:$_0123456789") && claimed != strings.ToUpper(claimed)
	return claimed == listed || strings.ContainsAny(listed, "{<:") && (!isWord || !strings.Contains(listed, "id"))
}
