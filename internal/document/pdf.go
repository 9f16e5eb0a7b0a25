package document

import (
	"bytes"
	"fmt"
	"math"
	"strings"

	"github.com/ledongthuc/pdf"
	"golang.org/x/text/unicode/norm"
)

// A PDF holds placed glyphs, not words. These gaps, in font sizes, part them.
const (
	wordGap      = 0.15
	lineGap      = 0.5
	paragraphGap = 1.7
	// Some fonts tell the library no widths, so a gap includes the glyph itself.
	wordGapWithoutWidths = 1.1
)

func readPDF(content []byte) (d Document, err error) {
	// The library reports most damage by panicking.
	defer func() {
		if cause := recover(); cause != nil {
			d, err = Document{}, fmt.Errorf("the PDF is damaged: %v", cause)
		}
	}()
	reader, err := pdf.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return Document{}, fmt.Errorf("the PDF is damaged or locked: %w", err)
	}
	for number := 1; number <= reader.NumPage(); number++ {
		page := reader.Page(number)
		if page.V.IsNull() {
			break
		}
		for _, paragraph := range paragraphs(page.Content().Text) {
			d.add("", paragraph, fmt.Sprint("page ", number))
		}
	}
	return d, nil
}

func paragraphs(glyphs []pdf.Text) []string {
	var text strings.Builder
	var last pdf.Text
	for _, glyph := range glyphs {
		// The library ends each run of glyphs with a line break of its own making.
		if glyph.S == "\n" || glyph.S == "\ufffd" {
			continue
		}
		text.WriteString(separator(last, glyph))
		text.WriteString(glyph.S)
		last = glyph
	}
	return strings.Split(ligatures(text.String()), "\n")
}

func separator(last, next pdf.Text) string {
	size := max(math.Abs(next.FontSize), 1)
	down, across := math.Abs(next.Y-last.Y)/size, (next.X-last.X-last.W)/size
	switch {
	case down > paragraphGap:
		return "\n"
	case down > lineGap && last.S == "-":
		return ""
	case down > lineGap, across > wordGapWithoutWidths, last.W > 0 && across > wordGap:
		return " "
	}
	return ""
}

// ligatures spells out only ﬁ, ﬂ and their kin: NFKC of all would make 10² into 102.
func ligatures(s string) string {
	for r := 'ﬀ'; r <= 'ﬆ'; r++ {
		s = strings.ReplaceAll(s, string(r), norm.NFKC.String(string(r)))
	}
	return s
}
