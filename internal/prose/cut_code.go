package prose

import (
	"strings"

	"citetrap/internal/text"
)

// worded finds the words of a line of code that are not code: a comment of four words or more,
// or a whole line of as many that opens with a capital and has only a sentence's punctuation.
var worded = text.Pattern(`(?:^|\s)(?:#|//) *((?:\S+ +){3,}\S+)$|^\s*(\p{Lu}\p{Ll}*,?(?: [\pL\pN\[][\pL\pN,'’\[\]-]*){3,}[.!?]?)$`)

// code makes one piece of a block, and one of each sentence that is only dressed as code.
func (c *cutter) code(lines []Statement) {
	var code []string
	var place Range
	for _, s := range lines {
		rest := s.Text
		if at := worded().FindStringSubmatchIndex(s.Text); at != nil && !c.full() {
			c.add(s, max(at[2], at[4]), len(s.Text), nil)
			rest = s.Text[:at[0]]
		}
		if strings.TrimSpace(rest) == "" {
			continue
		}
		if code == nil {
			place[0] = s.Start
		}
		code, place[1] = append(code, rest), s.rangeOf(0, len(rest))[1]
	}
	// "Source: [1]" under the block has given its marks to the last line.
	marks := lines[len(lines)-1].Marks
	if code != nil {
		block := lines[0].piece(strings.Join(code, "\n"), place, marks)
		block.Code, block.Language = true, lines[0].Language
		c.pieces = append(c.pieces, block)
	} else if len(c.pieces) > 0 {
		c.pieces[len(c.pieces)-1].marks = citing(marks)
	}
}
