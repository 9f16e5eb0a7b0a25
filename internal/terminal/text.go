// Package terminal prints untrusted text, tables and progress.
package terminal

import (
	"strings"
	"unicode"

	"al.essio.dev/pkg/shellescape"
	"github.com/rivo/uniseg"
)

// Block makes text safe to print: it cannot move the cursor, set colours or reorder what follows.
// Line breaks and tabs stay.
func Block(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t':
			return r
		case r == '\r':
			return -1
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		default:
			return r
		}
	}, text)
}

// Line is Block on one line, so that the text cannot pass for output of ours.
func Line(text string) string {
	return Block(strings.Join(strings.Fields(text), " "))
}

// Wrap is Line broken at spaces to fit width, with indent before every line but the first.
func Wrap(text string, width int, indent string) string {
	var wrapped strings.Builder
	used := 0
	for word := range strings.FieldsSeq(Block(text)) {
		size := uniseg.StringWidth(word)
		switch {
		case used == 0:
		case len(indent)+used+1+size > width:
			wrapped.WriteString("\n" + indent)
			used = 0
		default:
			wrapped.WriteByte(' ')
			used++
		}
		wrapped.WriteString(word)
		used += size
	}
	return wrapped.String()
}

// Shorten cuts text to at most limit bytes, between characters, and marks the cut.
func Shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

// Quote spells arguments so that a command which holds them can be pasted into a shell.
func Quote(arguments ...string) string { return shellescape.QuoteCommand(arguments) }
