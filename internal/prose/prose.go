// Package prose is the one reader of Markdown and of citation markers. It turns a
// reply, a report or a source into statements, each with its place and what it cites.
package prose

// Form is the kind of a statement.
type Form uint8

// The forms.
const (
	Sentence Form = iota
	// Heading is also a line that is all bold, the header of a table, and the title of a list of sources.
	Heading
	Row
	// Code is one line of a fenced block.
	Code
	// Source is an entry in a list of sources, or a footnote.
	Source
)

// Statement is the least part of a text that can be checked alone.
type Statement struct {
	Form Form
	// Text has no markers and no Markdown, but for the backticks round code.
	Text  string
	Marks []Mark
	// Start and End are its bytes in the original, and Lines its first and last line there.
	Start, End int
	Lines      [2]int
	// Indent is that of its first line. Opens says that it is the first on its line or in its item.
	Indent int
	Opens  bool
	// Item says that it is in a list.
	Item bool
	// Heading is the one above it, and LeadIn the sentence that introduces its list, table or code.
	Heading, LeadIn string
	// Cells are those of a Row, and Columns those of its table's header.
	Cells, Columns []string
	// Language is what the fence of its block of Code names.
	Language string
	// Label is what markers call a Source, such as "1" or "^note".
	Label string

	// block counts the paragraphs, items, tables and other blocks before its own.
	block int
	// line holds Text from offset on.
	line   *line
	offset int
}

// rangeOf returns the bytes of the original that hold a part of Text.
func (s Statement) rangeOf(from, to int) Range {
	start := min(max(s.line.origin(s.offset+from), s.Start), s.End)
	return Range{start, min(max(s.line.origin(s.offset+max(to-1, from))+1, start), s.End)}
}

// Mark is a place that cites something: by a marker's label, by a URL, or by both as [1](URL) does.
type Mark struct {
	Label, URL string
	// At is an offset in the statement's Text, and Line a line of the original.
	At, Line int
	// Worded says that it is a link whose text is a part of the sentence.
	Worded bool
	// Range is the marker's bytes in the original, if it has a Label.
	Range Range
}

// Options says what counts as a citation. The zero value takes links, footnotes and single numbers.
type Options struct {
	// Names are the passages that markers may name.
	Names Names
	// LongestRange is how many numbers a marker such as [1-3] may stand for.
	LongestRange int
	// Literal leaves addresses, brackets and what is hidden in the text, and makes no marks.
	Literal bool
}
