package prose

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"citetrap/internal/text"
)

// hidden is a model's thinking, or text that is styled away.
// A chat template may have swallowed the opening tag of the thinking, or a token limit the closing one.
var hidden = text.Pattern(`(?is)^\s*<(?:think|thinking|thought|reasoning)>.*?(?:</(?:think|thinking|thought|reasoning)>|$)|` +
	`^[^<\x60]*</think>|\n<think(?:ing)?>.*?</think(?:ing)?>|<(?:span|div) [^<>]*display: *none[^<>]*>[^<]*</(?:span|div)>`)

// blankHidden puts spaces in the place of what a reader is not shown, so that offsets and lines hold.
func blankHidden(source []byte) {
	if bytes.IndexByte(source, '<') < 0 {
		return
	}
	for _, span := range hidden().FindAllIndex(source, -1) {
		for at := span[0]; at < span[1]; at++ {
			if source[at] != '\n' {
				source[at] = ' '
			}
		}
	}
}

var (
	// raised is a note's number in superscript. After a short word or a digit it would be a power.
	raised = text.Pattern(`(?:\pL{4}|[.,;:)"”])([⁰¹²³⁴-⁹]+(?:[,˒][⁰¹²³⁴-⁹]+)*)|<sup>(\d{1,3}(?:, ?\d{1,3})*)</sup>`)
	// spoken is a passage's number as a part of the sentence.
	spoken = text.Pattern(`(?i)\b(?:according to|as (?:stated|noted|shown) in) (?:document|source|passage) (\d{1,3})\b|` +
		`\b(?:document|source|passage) (\d{1,3}) (?:says|states|notes|mentions|shows)\b`)
	// flattened is one that an export has lowered: "cars.1 The". After a number that is no year it would be a decimal.
	flattened = text.Pattern(`(?m)(?:\pL\pL|[%)"”*]|\b\d{4}|\.\d+)\\?[.!?]["”*]*(\d{1,3}(?:, ?\d{1,3})*)` +
		`(?:\p{Zs}+[\p{Lu}\p{Lo}"“*|]|\p{Zs}*\r?$)`)
	// glued is one that an export has lowered before the stop: "beech wood1."
	glued = text.Pattern(`(?m)(?:\p{Ll}{3}|[%)”])(\d{1,3}(?:,\d{1,3})*)(?:[.,;:!?](?:\p{Zs}|\r?$)|\p{Zs}\|)`)
	// spaced is the form that such an export gives one before a comma, or at the end of a cell.
	spaced  = text.Pattern(`(?:\b\p{Ll}{4,}|\b\d{4}|\))\p{Zs}(\d{1,3})(?:,\p{Zs}\p{Ll}|\p{Zs}\|)`)
	lowered = strings.NewReplacer("⁰", "0", "¹", "1", "²", "2", "³", "3", "⁴", "4",
		"⁵", "5", "⁶", "6", "⁷", "7", "⁸", "8", "⁹", "9", "˒", ",")
)

// bareMarkers returns where the text has markers without brackets, in order.
func (r *reader) bareMarkers(form *regexp.Regexp, listed func(number string) bool) (ranges []Range) {
	for _, at := range form.FindAllSubmatchIndex(r.source, -1) {
		span := Range{max(at[2], at[len(at)-2]), max(at[3], at[len(at)-1])}
		numbers := separator().Split(lowered.Replace(string(r.source[span[0]:span[1]])), -1)
		if !slices.ContainsFunc(numbers, func(number string) bool { return !listed(number) }) {
			ranges = append(ranges, span)
		}
	}
	return ranges
}

// unbracketed finds the markers of a text that has none in brackets, but numbered sources to cite.
func (r *reader) unbracketed() []Range {
	numbers := map[string]bool{}
	for _, s := range r.statements {
		if _, err := strconv.Atoi(s.Label); s.Form == Source && err == nil {
			numbers[s.Label] = true
		} else if s.Form != Source && slices.ContainsFunc(s.Marks, func(m Mark) bool { return m.Label != "" }) {
			return nil
		}
	}
	if r.Literal || len(numbers)+len(r.Names) == 0 {
		return nil
	}
	listed := func(number string) bool { return numbers[number] }
	named := func(number string) bool { return r.Names[number] != "" }
	if found := r.bareMarkers(raised(), func(number string) bool { return listed(number) || named(number) }); found != nil {
		return found
	}
	if found := r.bareMarkers(spoken(), named); found != nil {
		return found
	}
	found := r.bareMarkers(flattened(), listed)
	if found == nil {
		return r.bareMarkers(glued(), listed)
	}
	found = append(found, r.bareMarkers(spaced(), listed)...)
	slices.SortFunc(found, func(a, b Range) int { return a[0] - b[0] })
	return found
}
