package answer

import (
	"slices"
	"strings"

	"citetrap/internal/text"
)

// padding counts the words before position end that say something besides question and answer.
func (r *reply) padding(end int) int {
	n := 0
	for at, term := range r.Terms[:end] {
		if r.novel[at] && !term.Light() && !term.Reasoning() {
			n++
		}
	}
	return n
}

// askedShare returns the share of the question's content that the reply repeats before position end.
func (r *reply) askedShare(end int) float64 {
	repeated, all := 0, 0
	for i, at := range r.Find(r.question.Terms) {
		if r.question.Terms[i].Content() {
			if all++; at != text.Absent && at < end {
				repeated++
			}
		}
	}
	return float64(repeated) / float64(max(all, 1))
}

// echoes reports whether the reply holds the gold answer only because the question does.
func (r *reply) echoes(held []int) bool {
	if slices.ContainsFunc(held, func(at int) bool { return !r.asked[at] }) {
		return false
	}
	repeats := len(slices.Collect(r.Places(r.Terms[held[0]].Key))) > len(slices.Collect(r.question.Places(r.Terms[held[0]].Key)))
	return !repeats && len(r.Terms) > len(held)+4 && r.askedShare(len(r.Terms)) > 0.7
}

// dumps reports whether the reply is a sentence copied from a passage, and more than a short one.
func (r *reply) dumps(at int) bool {
	padding := r.padding(len(r.Terms))
	return !r.prose && (padding > mostPadding || padding >= 2 && r.passages.hold(r.Sentences[r.Terms[at].Sentence]))
}

// hold reports whether a sentence, longer than a short one, stands word for word in a passage.
func (passages Passages) hold(sentence string) bool {
	sentence = strings.TrimRight(sentence, ".")
	return len(text.Tokens(sentence)) > 7 && slices.ContainsFunc(slices.Concat(passages.Gold, passages.Shown), func(passage string) bool { return strings.Contains(passage, sentence) })
}

// mostPadding is more than an answer with its reasons needs.
const mostPadding = 40

// rambles reports whether the answer at this position is lost among other facts.
// A reply that restates the question, or opens with its answer, points at it and may say more.
func (r *reply) rambles(at int) bool {
	end := r.sentenceEnd(at)
	before, within, all := r.padding(at), r.padding(end), r.padding(len(r.Terms))
	switch share := r.askedShare(end); {
	case r.prose:
		return false
	case share >= 0.7:
		return before > 6 || within > 14
	case before == 0 && r.explains(r.endOfAnswer(at)), r.bare && r.glosses(at):
		return within > 8 || all > 30
	case share >= 0.4:
		return within > 4 || all > 30
	default:
		return within > 3 || all > 12
	}
}

// explains reports whether the answer is set off from what starts at this position, as in "Venn, who…".
func (r *reply) explains(at int) bool {
	return at < len(r.Terms) && r.Terms[at].Gap == "," && slices.Contains([]string{"who", "which", "because", "since", "on", "in", "at", "with"}, r.Terms[at].Word)
}
