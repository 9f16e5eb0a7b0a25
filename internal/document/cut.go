package document

import (
	"slices"
	"strings"
	"unicode/utf8"

	"citetrap/internal/text"
)

// Cut returns the text in pieces of at most size bytes. It joins neighbouring
// blocks under one heading and on one page, and parts a long block between
// sentences or lines where it can. A term, or a line that ends in a colon, stays with what follows.
func (d Document) Cut(size int) []Block {
	var parts, pieces []Block
	room := size
	for _, block := range d.Blocks {
		for _, block.Text = range split(block, max(room, size/2)) {
			parts = append(parts, block)
		}
		if room -= len(block.Text) + 1; !block.leads() {
			room = size
		}
	}
	// needs holds the length of each part with all that it leads to.
	needs := make([]int, len(parts)+1)
	for i, part := range slices.Backward(parts) {
		if needs[i] = 1 + len(part.Text); part.leads() && needs[i]+needs[i+1] <= size+1 {
			needs[i] += needs[i+1]
		}
	}
	for i, part := range parts {
		last, gap := len(pieces)-1, " "
		if last < 0 || !joinable(parts[i-1], part) || len(pieces[last].Text)+needs[i] > size {
			pieces = append(pieces, part)
			continue
		}
		if part.form == code || parts[i-1].form == code {
			gap = "\n"
		}
		pieces[last].Text += gap + part.Text
	}
	return pieces
}

func (b Block) leads() bool { return b.form == term || strings.HasSuffix(b.Text, ":") }

func joinable(a, b Block) bool {
	return a.Heading == b.Heading && (a.Place == b.Place || !strings.HasPrefix(a.Place, "page "))
}

func split(block Block, size int) (parts []string) {
	if len(block.Text) <= size {
		return []string{block.Text}
	}
	sentences := strings.FieldsFunc(block.Text, func(r rune) bool { return r == '\n' })
	if block.form != code {
		sentences = text.Sentences(block.Text)
	}
	for _, sentence := range sentences {
		for len(sentence) > size {
			end := breakBefore(sentence, size)
			parts, sentence = append(parts, strings.TrimSpace(sentence[:end])), strings.TrimSpace(sentence[end:])
		}
		parts = append(parts, sentence)
	}
	return parts
}

// breakBefore finds the best place at or before size to part a sentence.
func breakBefore(sentence string, size int) int {
	for _, mark := range []string{"。", ". ", "; ", " "} {
		if at := strings.LastIndex(sentence[:size], mark); at > size/2 {
			return at + len(mark)
		}
	}
	end := size
	for end > 1 && !utf8.RuneStart(sentence[end]) {
		end--
	}
	return end
}
