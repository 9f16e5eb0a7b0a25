package document

import (
	"strings"
	"unicode/utf8"

	"citetrap/internal/text"
)

// Cut returns the text in pieces of at most size bytes. It joins neighbouring
// blocks under one heading and on one page, and parts a long block between
// sentences where it can.
func (d Document) Cut(size int) []Block {
	var pieces []Block
	for _, block := range d.Blocks {
		for i, part := range split(block.Text, size) {
			if last := len(pieces) - 1; last >= 0 && (i > 0 || joinable(pieces[last], block)) && len(pieces[last].Text)+1+len(part) <= size {
				pieces[last].Text += " " + part
			} else {
				pieces = append(pieces, Block{block.Heading, part, block.Place})
			}
		}
	}
	return pieces
}

func joinable(a, b Block) bool {
	return a.Heading == b.Heading && (a.Place == b.Place || !strings.HasPrefix(a.Place, "page "))
}

func split(block string, size int) []string {
	if len(block) <= size {
		return []string{block}
	}
	var parts []string
	for _, sentence := range text.Sentences(block) {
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
