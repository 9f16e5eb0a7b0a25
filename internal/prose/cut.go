package prose

import (
	"fmt"
	"slices"
	"strings"

	"citetrap/internal/text"
)

// The limits of one reply.
const (
	maxReplyBytes = 100_000
	maxPieces     = 500
	maxMarkers    = 20
)

// A sentence is cut at a marker only if this many words stand before it, and after it.
// Fewer, as in "According to the guide [1]", are too few to judge alone.
const (
	wordsBeforeCut = 5
	wordsAfterCut  = 3
)

// Range is the bytes of a reply from Range[0] up to Range[1].
type Range [2]int

// Place is where a piece stands in its reply.
type Place struct {
	// Words may take in markers, where they stand inside the piece.
	Words Range `json:"words,omitzero"`
	// Markers are its own or, if Covered, those of the text that covers it.
	Markers []Range `json:"markers,omitempty"`
	Covered bool    `json:"covered,omitempty"`
}

// Piece is a part of a reply that is judged alone: a sentence or its words up to a marker,
// a heading, a table's cell, a block of code, or an entry in a list of sources.
type Piece struct {
	Text string
	// Code says that it is a block of code, and Language is what its fence names.
	Code     bool
	Language string
	// Opens says that it is the first of its paragraph, item or row.
	Opens bool
	// LeadIn is the heading above it, and the line that introduces its list, table or code.
	LeadIn string
	// Before is the text of the piece before it.
	Before string
	// Labels are what the markers of its Place say.
	Labels []string
	Place

	marks []Mark
}

// Marked reports whether the piece has a marker of its own.
func (p Piece) Marked() bool { return len(p.Labels) > 0 && !p.Covered }

// Cut parts a reply into pieces by its Markdown, its sentences and its markers. Every word that is not markup is in one.
func Cut(markdown string, names Names) ([]Piece, error) {
	if len(markdown) > maxReplyBytes {
		return nil, fmt.Errorf("the response has %d bytes; the limit is %d", len(markdown), maxReplyBytes)
	}
	return CutLong(markdown, names, maxPieces)
}

// CutLong is Cut for a text whose size the caller has bounded, and that may have up to most pieces.
func CutLong(markdown string, names Names, most int) ([]Piece, error) {
	c := &cutter{leadIns: map[string][]Mark{}, most: most}
	statements := Read(markdown, Options{Names: names, LongestRange: maxMarkers})
	for len(statements) > 0 && !c.full() {
		count := 1
		for count < len(statements) && statements[count].block == statements[0].block {
			count++
		}
		c.block(statements[:count])
		statements = statements[count:]
	}
	if c.full() {
		return nil, fmt.Errorf("the response has more statements than the limit of %d", most)
	}
	for i := range c.pieces {
		if !c.pieces[i].listMarks() {
			return nil, fmt.Errorf("statement %d cites more passages than the limit of %d", i+1, maxMarkers)
		}
		if i > 0 {
			c.pieces[i].Before = c.pieces[i-1].Text
		}
	}
	return c.pieces, nil
}

// Plain returns the words of pieces as running text, with a blank line where one opens.
func Plain(pieces []Piece) string {
	var plain strings.Builder
	for _, p := range pieces {
		gap := " "
		if p.Opens {
			gap = "\n\n"
		}
		plain.WriteString(gap + p.Text)
	}
	return strings.TrimSpace(plain.String())
}

// listMarks fills Labels and Markers. It is false when there are too many.
func (p *Piece) listMarks() bool {
	for _, m := range p.marks {
		if !slices.Contains(p.Labels, m.Label) {
			p.Labels = append(p.Labels, m.Label)
		}
		if len(p.Labels) > maxMarkers {
			return false
		}
		if len(p.Markers) <= maxMarkers {
			p.Markers = slices.Compact(append(p.Markers, m.Range))
		}
	}
	return true
}

type cutter struct {
	pieces []Piece
	most   int
	// section holds the marks of the last heading, and leadIns those of each line that ends in a colon.
	section []Mark
	leadIns map[string][]Mark
}

func (c *cutter) full() bool { return len(c.pieces) > c.most }

// block cuts a paragraph, an item, a heading, a table, a block of code or an entry in a list of sources.
func (c *cutter) block(statements []Statement) {
	first, from := statements[0], len(c.pieces)
	switch {
	case first.Form == Source:
		// The marker that an entry opens with is its label, and cites nothing.
		c.add(first, 0, len(first.Text), slices.DeleteFunc(first.Marks, func(m Mark) bool { return m.At == 0 }))
	case first.Form == Code:
		c.code(statements)
	case first.Cells != nil:
		c.table(statements)
	case first.Form == Heading:
		first.Heading, c.section = "", citing(first.Marks)
		c.add(first, 0, len(first.Text), first.Marks)
	default:
		c.paragraph(statements)
		if from > 0 && from < len(c.pieces) && c.pieces[from-1].Code && !first.Item {
			coverLeadUp(c.pieces[from-1 : from+1])
		}
	}
	added := c.pieces[from:]
	if len(added) > 0 {
		added[0].Opens = true
	}
	if first.Form != Source {
		cover(added, c.leadIns[first.LeadIn])
		cover(added, c.section)
	}
}

// paragraph cuts each sentence, and lets each marker cover the unmarked pieces that lead up to it.
func (c *cutter) paragraph(statements []Statement) {
	from := len(c.pieces)
	for _, s := range statements {
		c.sentence(s)
		if strings.HasSuffix(s.Text, ":") {
			c.leadIns[s.Text] = citing(s.Marks)
		}
	}
	coverLeadUp(c.pieces[from:])
}

// sentence cuts a sentence at its markers. What follows the last one is covered by it.
func (c *cutter) sentence(s Statement) {
	marks, from, used := citing(s.Marks), 0, 0
	for i, m := range marks {
		lastHere := i+1 == len(marks) || marks[i+1].At > m.At
		if lastHere && !c.full() && standsAlone(s.Text[from:m.At]) && hasAtLeast(s.Text[m.At:], wordsAfterCut) {
			c.add(s, from, m.At, marks[used:i+1])
			from, used = m.At, i+1
		}
	}
	last := len(c.pieces)
	c.add(s, from, len(s.Text), marks[used:])
	if from > 0 {
		cover(c.pieces[last:], c.pieces[last-1].marks)
	}
}

// standsAlone reports whether the words before a marker can be judged alone. After "going by", a marker is a word of its sentence.
func standsAlone(words string) bool {
	return hasAtLeast(words, wordsBeforeCut) && !text.IsStop(words[strings.LastIndexByte(words, ' ')+1:])
}

func hasAtLeast(s string, words int) bool {
	for word := range strings.FieldsSeq(s) {
		if hasWords([]byte(word)) {
			if words--; words == 0 {
				return true
			}
		}
	}
	return false
}

// add makes a piece of a statement's text between two offsets, unless that has no word.
func (c *cutter) add(s Statement, from, to int, marks []Mark) {
	from += len(s.Text[from:to]) - len(strings.TrimLeft(s.Text[from:to], " ,;:—–"))
	to = from + len(strings.TrimRight(s.Text[from:to], " ,;—–"))
	if hasWords([]byte(s.Text[from:to])) {
		c.pieces = append(c.pieces, s.piece(text.OneLine(s.Text[from:to]), s.rangeOf(from, to), marks))
	}
}

func (s Statement) piece(words string, place Range, marks []Mark) Piece {
	leadIn := asContext(s.LeadIn)
	if s.Heading != "" {
		leadIn = strings.TrimSpace(strings.TrimSuffix(asContext(s.Heading), ":") + ": " + leadIn)
	}
	return Piece{Text: words, LeadIn: leadIn, Place: Place{Words: place}, marks: citing(marks)}
}

// longestContext, in bytes, bounds a text that is repeated for each piece under it.
const longestContext = 400

func asContext(s string) string { return strings.ToValidUTF8(s[:min(len(s), longestContext)], "") }

// citing returns the marks that are markers, and no mere links.
func citing(marks []Mark) []Mark {
	return slices.DeleteFunc(slices.Clone(marks), func(m Mark) bool { return m.Label == "" })
}

// cover gives marks to the pieces that have none.
func cover(pieces []Piece, marks []Mark) {
	for i := range pieces {
		if len(pieces[i].marks) == 0 && len(marks) > 0 {
			pieces[i].marks, pieces[i].Covered = marks, true
		}
	}
}

func coverLeadUp(pieces []Piece) {
	for i := len(pieces) - 1; i > 0; i-- {
		cover(pieces[i-1:i], pieces[i].marks)
	}
}
