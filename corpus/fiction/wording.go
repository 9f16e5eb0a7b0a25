package fiction

import (
	"bytes"
	"strings"
)

// section is a heading of one of the data files, and the lines below it.
type section struct {
	heading string
	lines   []string
}

func sections(file string) []section {
	var all []section
	for line := range strings.Lines(file) {
		line = strings.TrimSpace(line)
		if heading, ok := strings.CutPrefix(line, "== "); ok {
			all = append(all, section{heading: heading})
		} else if line != "" && line[0] != '#' {
			last := &all[len(all)-1]
			last.lines = append(last.lines, line)
		}
	}
	return all
}

// step is a sentence or two of a passage, or a question, in each of its wordings.
type step struct {
	wordings []string
	optional bool
}

func (s section) steps() []step {
	var steps []step
	for _, line := range s.lines {
		if wording, ok := strings.CutPrefix(line, "| "); ok {
			last := &steps[len(steps)-1]
			last.wordings = append(last.wordings, wording)
			continue
		}
		wording, optional := strings.CutPrefix(line, "? ")
		steps = append(steps, step{wordings: []string{wording}, optional: optional})
	}
	return steps
}

// tell writes the steps about an entity, leaving out those that need a fact it lacks.
func (w *world) tell(steps []step, about *entity) string {
	told := make([]byte, 0, 512)
	previous := ""
	for _, s := range steps {
		if s.optional && w.chance(50) {
			continue
		}
		nth := w.below(len(s.wordings))
		// Two sentences in a row read badly when they open alike.
		if opening(s.wordings[nth]) == previous {
			nth = (nth + 1) % len(s.wordings)
		}
		if longer, ok := w.fill(told, s.wordings[nth], about); ok {
			told, previous = longer, opening(s.wordings[nth])
			told = append(told, ' ')
		}
	}
	return string(bytes.TrimSpace(told))
}

func opening(wording string) string {
	word, _, _ := strings.Cut(wording, " ")
	return word
}

// fill appends a wording, in the notation that passages.txt explains, and
// reports whether the entity had every fact that it needs.
func (w *world) fill(out []byte, wording string, about *entity) ([]byte, bool) {
	for {
		open := strings.IndexAny(wording, "{[<")
		if open < 0 {
			return appendProse(out, wording), true
		}
		out = appendProse(out, wording[:open])
		bracket := wording[open]
		// Each closing bracket stands two places after its opening one in ASCII.
		inner, rest, _ := strings.Cut(wording[open+1:], string(rune(bracket+2)))
		ok := true
		switch {
		case bracket == '[':
			out, ok = w.fill(out, pick(w.dice, strings.Split(inner, "|")), about)
		case bracket == '<':
			out = appendProse(out, w.word(inner))
		case inner == "a":
			out = appendProse(out, "a")
			next := len(out)
			if out, ok = w.fill(out, rest, about); ok && takesAn(out[next+1:]) {
				out = append(out[:next+1], out[next:]...)
				out[next] = 'n'
			}
			return out, ok
		default:
			value := about.spell(inner)
			out, ok = appendProse(out, value), value != ""
		}
		if !ok {
			return out, false
		}
		wording = rest
	}
}

// appendProse appends text, with a capital letter if it starts a sentence.
func appendProse(out []byte, text string) []byte {
	start := len(out)
	out = append(out, text...)
	if text != "" && 'a' <= text[0] && text[0] <= 'z' && (start == 0 || bytes.HasSuffix(out[:start], []byte(". "))) {
		out[start] -= 'a' - 'A'
	}
	return out
}

// takesAn is right for every word of the lists, and for years such as 1884.
func takesAn(word []byte) bool {
	return strings.IndexByte("aeiouAEIOU", word[0]) >= 0 || bytes.HasPrefix(word, []byte("18"))
}
