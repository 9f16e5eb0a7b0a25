package prose

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"citetrap/internal/text"
)

// longestMarker, in bytes, bounds how far back the opening bracket is looked for.
const longestMarker = 200

// cellBreak parts the cells of a row without parting the claim that they make together.
const cellBreak = " | "

var (
	markerText = text.Pattern(`(?i)^[\[(^\s]*(?:\d{1,3}|[*†‡↗]|(?:sources?|ref(?:erence)?|link|cite|citation|pdf)\s*\d*|` +
		`(?:https?://|www\.)\S+|[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}(?:/\S*)?)?[\])\s]*$`)
	// beforeName ends the text before a link that only names a source.
	beforeName = text.Pattern(`(?i)(?:[(\[]\s*(?:see|via|from|per)?|\b(?:sources?|see(?: also)?|via)\s*:|` +
		`[—–]\s*(?:see|via)?|[.!?]["”’)]*\s+see(?: also)?)\s*$`)
	// saying is a link's text that says something, unlike the name or title of a source.
	saying = text.Pattern(`\b[a-z]{2,} [^A-Z\s]\S* [^A-Z\s]|[$€£%]`)
	// pointing is what only leads up to a marker, and emptied is what is left of "(Source: [1], [2]" without the markers.
	pointing = text.Pattern(`(?i)(?:([.!?])\s+see(?: also)?:?| (?:sources?|see(?: also)?|via) ?:|[—–] ?(?:see|via)?)$`)
	emptied  = text.Pattern(`(?i) ?[(\[](?:[\s,;:]|sources?|see|also|via|from|per|and)*$`)
	// layoutTag is HTML, and captures a tag that parts words. Other words in angle brackets, such as <id>, are text.
	layoutTag = text.Pattern(`(?i)^<(?:(br[\s/>]|/(?:p|div|li|summary|t[dh]|h\d)>)|!--|` +
		`/?(?:a|b|i|u|p|br|em|strong|su[bp]|span|div|img|small|mark|code|kbd|details|summary|[uo]l|li|table|t[rdh]|h\d)[\s/>])`)
	linkSyntax = text.Pattern(`^\[+[^\]]*\]+(?:\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\])?`)
	spaces     = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\t", " ")
	inCode     = strings.NewReplacer("\n", " ", `\|`, "|")
)

// line is the plain text of one line of a paragraph, or of a row.
type line struct {
	text  []byte
	marks []Mark
	// anchors tie offsets in text to the original, in order.
	anchors []anchor
}

type anchor struct{ at, origin int }

// origin returns the offset in the original of an offset in the text.
func (l *line) origin(at int) int {
	after, _ := slices.BinarySearchFunc(l.anchors, at+1, func(a anchor, at int) int { return a.at - at })
	return l.anchors[after-1].origin + at - l.anchors[after-1].at
}

// truncate drops the text from an offset on. Its marks stay, at the new end.
func (l *line) truncate(at int) {
	l.text = l.text[:at]
	for i := len(l.marks) - 1; i >= 0 && l.marks[i].At > at; i-- {
		l.marks[i].At = at
	}
	for i := len(l.anchors) - 1; i > 0 && l.anchors[i].at > at; i-- {
		l.anchors = l.anchors[:i]
	}
}

// tail is the end of the text, which is all that a pattern anchored there needs, and its offset.
func (l *line) tail(size int) ([]byte, int) {
	from := max(len(l.text)-size, 0)
	return l.text[from:], from
}

func (l *line) endsInMark() bool {
	return len(l.marks) > 0 && l.marks[len(l.marks)-1].At == len(l.text) && !l.marks[len(l.marks)-1].Worded
}

// flattener turns inline Markdown into lines of text and marks.
type flattener struct {
	*reader
	// line is the one being written, and done holds those before it.
	*line
	done   []*line
	inLink bool
}

func (r *reader) flatten(block ast.Node) []*line {
	f := flattener{reader: r, line: &line{anchors: []anchor{{0, max(block.Pos(), 0)}}}}
	f.children(block)
	return append(f.done, f.line)
}

func (f *flattener) children(node ast.Node) {
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		f.inline(child)
	}
}

func (f *flattener) inline(node ast.Node) {
	switch node := node.(type) {
	case *ast.Text:
		f.words(node)
	case *ast.CodeSpan:
		f.write("`")
		f.children(node)
		f.text = append(f.text, '`')
	case *ast.Emphasis:
		// The stars of 2*3*4 multiply.
		sign := ""
		if n := len(f.text); n > 0 && node.Level == 1 && unicode.IsDigit(rune(f.text[n-1])) {
			sign = "*"
		}
		f.write(sign)
		f.children(node)
		f.write(sign)
	case *ast.AutoLink:
		if f.Literal || node.AutoLinkType != ast.AutoLinkURL {
			f.write(string(node.Label(f.source)))
		} else {
			f.place(Mark{URL: string(node.URL(f.source))}, node.Pos())
		}
	case *ast.RawHTML:
		tag := node.Segments.Value(f.source)
		if layout := layoutTag().FindSubmatch(tag); layout == nil {
			f.write(text.OneLine(string(tag)))
		} else if layout[1] != nil {
			f.write(" ")
		}
	case *ast.Link:
		f.link(node)
	case *ast.Image:
	default:
		f.children(node)
	}
}

func (f *flattener) words(node *ast.Text) {
	value := node.Value(f.source)
	if node.IsRaw() {
		f.anchors = append(f.anchors, anchor{len(f.text), node.Segment.Start})
		f.text = append(f.text, inCode.Replace(string(value))...)
		return
	}
	for at := node.Segment.Start; len(value) > 0; {
		end := len(value)
		if closing := bytes.IndexAny(value, "]】］)）\ue201"); closing >= 0 {
			_, size := utf8.DecodeRune(value[closing:])
			end = closing + size
		}
		next, isBare := slices.BinarySearchFunc(f.bare, at, func(r Range, at int) int { return r[0] - at })
		if isBare {
			end = min(f.bare[next][1]-at, len(value))
			f.cite(f.labels(lowered.Replace(string(value[:end]))), "", f.bare[next])
		} else {
			if next < len(f.bare) {
				end = min(end, f.bare[next][0]-at)
			}
			f.writeAt(spaces.Replace(Unescaped(value[:end])), at)
			f.takeMarker(at + end)
		}
		value, at = value[end:], at+end
	}
	if broken := node.SoftLineBreak() || node.HardLineBreak(); broken && f.inLink {
		f.write(" ")
	} else if broken {
		_, end := f.lineOf(node.Segment.Stop)
		f.done, f.line = append(f.done, f.line), &line{anchors: []anchor{{0, end + 1}}}
	}
}

// Unescaped resolves Markdown's backslashes and entities.
func Unescaped(markdown []byte) string {
	if bytes.ContainsAny(markdown, `\&`) {
		markdown = util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(markdown)))
	}
	return string(markdown)
}

// writeAt is write for words from an offset of the original. It ties their end to it, since write may mend their start.
func (f *flattener) writeAt(words string, origin int) {
	f.anchors = append(f.anchors, anchor{len(f.text), origin})
	before := len(f.text)
	if f.write(words); len(f.text) > before && len(f.text) != before+len(words) {
		f.anchors = append(f.anchors, anchor{before, origin + before + len(words) - len(f.text)})
	}
}

// write adds words, and mends the punctuation that a marker before them has left.
func (f *flattener) write(words string) {
	if first, _ := utf8.DecodeRuneInString(words); f.endsInMark() {
		tail, from := f.tail(40)
		switch {
		case first == ')' || first == ']':
			if at := emptied().FindIndex(tail); at != nil {
				f.truncate(from + at[0])
				f.write(words[1:])
				return
			}
		case first == '.' && bytes.HasSuffix(tail, []byte(".")), strings.HasPrefix(words, " ."):
			words = words[1:]
		case unicode.IsLetter(first):
			// "one.[1]Two" is two sentences.
			words = " " + words
		}
	}
	f.text = append(f.text, words...)
}

// takeMarker turns the brackets that the text ends in, if it does and they cite, into marks.
// end is the offset in the original after them.
func (f *flattener) takeMarker(end int) {
	tail, from := f.tail(longestMarker)
	closing, size := utf8.DecodeLastRune(tail)
	opening, closes := openings[closing]
	at := bytes.LastIndex(tail, []byte(opening))
	if f.Literal || f.inLink || !closes || at < 0 {
		return
	}
	inside, _, _ := strings.Cut(string(tail[at+len(opening):len(tail)-size]), "†")
	span := Range{min(f.origin(from+at), end), end}
	switch round := closing == ')' || closing == '）'; {
	case closing == '\ue201':
		// OpenAI's marker has private-use characters for brackets and commas, and may end on lines, such as L8-L13.
		kind, ids, _ := strings.Cut(inside, "\ue202")
		if strings.HasSuffix(kind, "cite") && ids != "" && f.Names != nil {
			f.truncate(from + at)
			f.cite(slices.DeleteFunc(strings.Split(ids, "\ue202"), f.Names.isLines), "", span)
		}
	case strings.ContainsAny(inside, "]`"), round && !f.citesInRound(inside):
	case isAddress(inside):
		f.truncate(from + at)
		f.place(Mark{URL: inside}, span[0])
	default:
		if labels := f.labels(inside); labels != nil {
			f.truncate(from + at)
			f.cite(labels, "", span)
		}
	}
}

func isAddress(s string) bool {
	scheme, rest, _ := strings.Cut(s, "://")
	return (scheme == "http" || scheme == "https") && rest != "" && !strings.ContainsAny(rest, " \t\r\n")
}

var openings = map[rune]string{']': "[", '】': "【", '］': "［", ')': "(", '）': "（", '\ue201': "\ue200"}

func (f *flattener) cite(labels []string, url string, span Range) {
	for _, label := range labels {
		f.place(Mark{Label: label, URL: url, Range: span}, span[0])
	}
}

// place adds a marker, in place of the spaces, commas and words that only lead up to it.
func (f *flattener) place(m Mark, origin int) {
	f.truncate(len(bytes.TrimRight(f.text, " ")))
	tail, from := f.tail(16)
	if n := len(f.marks); n > 0 && slices.Contains([]string{",", ";", " and", ", and"}, string(f.text[max(f.marks[n-1].At, from):])) {
		f.truncate(f.marks[n-1].At)
	} else if at := pointing().FindSubmatchIndex(tail); at != nil {
		f.truncate(len(bytes.TrimRight(f.text[:from+max(at[0], at[3])], " ")))
	}
	m.At, m.Line = len(f.text), f.lineAt(origin)
	f.marks = append(f.marks, m)
}

func (f *flattener) link(node *ast.Link) {
	tail, _ := f.tail(60)
	start, before, url := len(f.text), string(tail), Unescaped(node.Destination)
	afterMarker := len(f.marks) > 0 && f.marks[len(f.marks)-1].At > start-3 && !f.marks[len(f.marks)-1].Worded
	f.inLink = true
	f.children(node)
	f.inLink = false
	if f.Literal {
		f.write(" (" + url + ")")
		return
	}
	words := string(f.text[min(start, len(f.text)):])
	labels := f.labels(strings.Trim(words, "[] "))
	if labels == nil && !markerText().MatchString(words) && !f.namesSource(node, before, words, afterMarker) {
		f.marks = append(f.marks, Mark{URL: url, At: len(f.text), Line: f.lineAt(node.Pos()), Worded: true})
		return
	}
	f.truncate(min(start, len(f.text)))
	if labels == nil {
		labels = []string{""}
	} else if node.Reference != nil {
		// Markdown takes [1][2] for one link. Each label has its URL from the list of sources.
		labels, url = slices.Compact(append(labels, f.labels(string(node.Reference.Value))...)), ""
	}
	if labels[0] != "" && strings.HasPrefix(url, "#") {
		// The link only leads down to the list of sources.
		url = ""
	}
	from := max(node.Pos(), 0)
	written := linkSyntax().Find(f.source[from:min(from+longestBlock, len(f.source))])
	f.cite(labels, url, Range{from, from + len(written)})
}

// namesSource reports whether a link stands apart from its sentence, as "([Harbour News](URL))" does.
func (f *flattener) namesSource(node *ast.Link, before, words string, afterMarker bool) bool {
	next := ""
	if following, ok := node.NextSibling().(*ast.Text); ok {
		next = strings.TrimSpace(string(following.Value(f.source)))
	}
	trimmed := strings.TrimRight(before, " \"”’,;")
	afterStop := strings.TrimRight(trimmed, ".!?") != trimmed
	setOff := next == "" || strings.ContainsAny(next[:1], ".,;)]") || afterStop && 'A' <= next[0] && next[0] <= 'Z'
	ownCell := strings.HasSuffix(before, cellBreak) && node.NextSibling() == nil
	return setOff && (beforeName().MatchString(before) || afterMarker || (ownCell || afterStop) && !saying().MatchString(words))
}
