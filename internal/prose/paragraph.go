package prose

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"

	"citetrap/internal/text"
)

// shortestWrapped is the fewest bytes of a line that was broken only because it was full.
const shortestWrapped = 45

var (
	boldLine = text.Pattern(`^\s*\*\*[^*]*[^*.!?]\*\*(?: ?\[[^\]]*\])*:?\s*$`)
	// bullet is one that Markdown does not know, or the box of a task.
	bullet = text.Pattern(`^ *(?:[•✅✓✔]|\[[ xX]\]|[-*]|(\d{1,2})[.)]) +`)
	// ownLine starts a setting, a flag, a call, an endpoint or a line of output, which is never the rest of a wrapped sentence.
	ownLine = text.Pattern("^ *(?:[`\"]?[\\w.-]+[`\"]? *(?:=|: |:$)|\\[[\\w. \"-]+\\]$|--?\\w|[\\w.]+\\(|" +
		"(?:GET|POST|PUT|PATCH|DELETE) +/|(?:\\$|ok|PASS|FAIL|func|def) )")
	code = text.Pattern("`[^`]+`|\\b[a-z]\\w*(?:_\\w+|\\.\\w+\\(\\)|\\(\\))")
)

// maskCode turns code into a capitalised word of the same length, which can open a sentence and cannot end one.
func maskCode(s string) string {
	if !strings.ContainsAny(s, "`_") && !strings.Contains(s, "()") {
		return s
	}
	return code().ReplaceAllStringFunc(s, func(span string) string { return "X" + strings.Repeat("x", len(span)-1) })
}

func hasWords(s []byte) bool {
	return bytes.ContainsFunc(s, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// paragraph reads each run of wrapped lines as sentences.
func (r *reader) paragraph(block ast.Node, like Statement) {
	lines := r.flatten(block)
	if !like.Item {
		r.leadIn = ""
	}
	for len(lines) > 0 {
		first, count := lines[0], 1
		start, end := r.lineOf(first.origin(0))
		if r.bulletIn(first) > 0 {
			r.block++
		}
		// A bold line with a marker is a bare answer, unless a list follows.
		_, beforeList := block.NextSibling().(*ast.List)
		mayHead := len(first.marks) == 0 || beforeList && len(lines) == 1
		switch {
		case r.readSource(first, like):
		case !like.Item && mayHead && end-start < longestMarker && boldLine().Match(r.source[start:end]):
			r.addHeading(first, false)
		default:
			for count < len(lines) && r.wraps(lines[count-1], lines[count]) {
				count++
			}
			r.sentences(join(lines[:count]), like)
		}
		lines = lines[count:]
	}
	if last := len(r.statements) - 1; !like.Item && last >= 0 && r.statements[last].Form == Sentence {
		r.leadIn = r.statements[last].Text
	}
}

// wraps reports whether a line goes on in the next.
func (r *reader) wraps(l, next *line) bool {
	before := bytes.TrimSpace(l.text)
	last, _ := utf8.DecodeLastRune(before)
	first, _ := utf8.DecodeRune(bytes.TrimSpace(next.text))
	start, end := r.lineOf(l.origin(0))
	full := end-start >= shortestWrapped
	ended := strings.ContainsRune(`.!?:："”`, last) || l.endsInMark()
	switch {
	case r.bulletIn(next) > 0, sourcesTitle().Match(next.text), next.opensWithLabel() && (ended || next.linked()):
		return false
	case ownLine().Match(next.text):
		return full && !ended && !ownLine().Match(l.text)
	case unicode.IsLower(first):
		return true
	default:
		return !ended && (full || last == ',' || text.IsStop(string(before[bytes.LastIndexByte(before, ' ')+1:])))
	}
}

// join makes one line of several.
func join(lines []*line) *line {
	whole := lines[0]
	for _, l := range lines[1:] {
		whole.text = append(whole.text, ' ')
		for _, m := range l.marks {
			m.At += len(whole.text)
			whole.marks = append(whole.marks, m)
		}
		for _, a := range l.anchors {
			whole.anchors = append(whole.anchors, anchor{a.at + len(whole.text), a.origin})
		}
		whole.text = append(whole.text, l.text...)
	}
	return whole
}

// sentences gives each sentence the marks in it or just after it.
// Where a line opens with a marker and ends without one, each marker leads its sentence.
func (r *reader) sentences(l *line, s Statement) {
	at := r.bulletIn(l)
	s.Item, s.Opens, s.Label = s.Item || at > 0, true, ""
	masked, marks := maskCode(string(l.text)), l.marks
	leading := l.opensWithLabel() && hasWords(l.text[marks[len(marks)-1].At:])
	sentences := text.Sentences(masked[at:])
	for i, sentence := range sentences {
		from := at + strings.Index(masked[at:], sentence)
		at = from + len(sentence)
		count := 0
		for count < len(marks) && (i == len(sentences)-1 || marks[count].At < at || marks[count].At == at && !leading) {
			count++
		}
		s.Marks, marks = marks[:count:count], marks[count:]
		if from = at - len(strings.TrimLeft(sentence, ",; ")); !hasWords(l.text[from:at]) {
			r.citeLast(s.Marks)
			continue
		}
		r.add(s, l, from, at)
		s.Opens, r.sources.hasText = false, true
	}
	r.citeLast(marks)
	if !s.Opens && strings.HasSuffix(masked, ":") {
		r.leadIn = r.statements[len(r.statements)-1].Text
	}
}

// citeLast gives marks that have no words of their own to the statement before them.
func (r *reader) citeLast(marks []Mark) {
	if len(marks) > 0 && len(r.statements) == 0 {
		r.statements = append(r.statements, Statement{Lines: [2]int{marks[0].Line, marks[0].Line}})
	}
	for _, m := range marks {
		last := &r.statements[len(r.statements)-1]
		m.At = len(last.Text)
		last.Marks = append(last.Marks, m)
	}
}
