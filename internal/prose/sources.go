package prose

import (
	"bytes"
	"slices"

	"github.com/yuin/goldmark/ast"

	"citetrap/internal/text"
)

// longestEntry, in words, tells an entry in a list of sources from prose that goes on after the list.
const longestEntry = 25

// sourcesTitle heads a list of sources, or a line that names some.
var sourcesTitle = text.Pattern(`(?i)^[^\pL]*(?:(?:key|main|cited|selected|list of) )?(?:sources?|references?|citations?|bibliography|` +
	`works cited|(?:foot|end)notes|further reading|see also|quellen|fuentes|références|referencias|fontes|источники|参考文献|参考资料|来源|出典)` +
	`(?: used| cited| consulted| list| (?:and|&) (?:references|citations|notes|further reading))? *(?:[:：]|$)`)

// sourceList says whether the text has come to a list of sources.
type sourceList struct {
	// titled is true under "References". marked says that this is a real heading, so that the list lasts until the next.
	titled, marked, hasEntries bool
	// hasText says that there has been more than headings. Above that, "Sources" is only the text's title.
	hasText bool
}

func (s *sourceList) open(title string, marked bool) {
	titled := s.hasText && title != "" && sourcesTitle().FindString(title) == title
	*s = sourceList{titled: titled, marked: marked, hasText: s.hasText}
}

// listsSources knows a list of sources under any title: its items are bare links, or it is numbered, links
// something in each item, and comes after text that cites by number.
func (r *reader) listsSources(list *ast.List) bool {
	bare := list.ChildCount() > 1
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		words := item.FirstChild()
		if words == nil || !isEntry(join(r.flatten(words))) {
			return false
		}
		bare = bare && words.ChildCount() == 1
	}
	_, headed := list.PreviousSibling().(*ast.Heading)
	last, byNumber := list.NextSibling() == nil, r.cited["1"] || r.cited["2"] || r.bare != nil
	if bare || !list.IsOrdered() {
		return bare && (last || headed)
	}
	return byNumber && (last || headed) || last && flattened().Match(r.source[:max(list.Pos(), 0)])
}

// isEntry reports whether a line has a link, and cites nothing by a marker.
func isEntry(l *line) bool {
	return l.linked() && !slices.ContainsFunc(l.marks, func(m Mark) bool { return m.Label != "" && m.At > 0 })
}

func (l *line) opensWithLabel() bool {
	return len(l.marks) > 0 && l.marks[0].At == 0 && l.marks[0].Label != ""
}

func (l *line) linked() bool {
	return slices.ContainsFunc(l.marks, func(m Mark) bool { return m.URL != "" && m.Label == "" })
}

// readSource takes a line that is the title of a list of sources, or an entry in one.
func (r *reader) readSource(l *line, like Statement) bool {
	list, title := &r.sources, sourcesTitle().Find(l.text)
	linked := l.linked()
	labelled := l.opensWithLabel() && (linked || hasWords(l.text))
	defined := labelled && (bytes.HasPrefix(l.text, []byte(":")) || r.cited[l.marks[0].Label] && !bytes.HasSuffix(l.text, []byte(".")))
	switch bare := title != nil && !hasWords(l.text[len(title):]); {
	case bare && len(l.marks) > 0:
		// "Source: [1]" cites the sentence before it.
		r.citeLast(l.marks)
		return true
	case bare:
		r.addHeading(l, false)
		return true
	case defined, labelled && (list.titled || linked):
		like.Label = l.marks[0].Label
	case linked && list.hasEntries && !like.Item && r.lastSourceEndsAbove(l):
		like.Label = r.statements[len(r.statements)-1].Label
	case title != nil, like.Item && list.titled, linked && list.titled && len(bytes.Fields(l.text)) <= longestEntry:
	default:
		if list.hasEntries && !list.marked {
			*list = sourceList{hasText: true}
		}
		return false
	}
	like.Form, list.hasEntries = Source, true
	r.block++
	r.addWhole(like, l)
	r.block++
	return true
}

// lastSourceEndsAbove reports whether l goes on with the entry on the line before it.
func (r *reader) lastSourceEndsAbove(l *line) bool {
	last := r.statements[len(r.statements)-1]
	return last.Form == Source && last.Lines[1]+1 == r.lineAt(l.origin(0))
}
