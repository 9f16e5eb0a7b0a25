package submission

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"citetrap/corpus"
	"citetrap/internal/text"
)

// reply is a provider's reply, on its way to being text with markers.
type reply struct {
	text  strings.Builder
	spans []span
	// listed are the sources that the model's own [1] or [doc1] count, in the layouts that have them.
	listed []cited
	// fetched is what the provider's own tools returned, and calls says that it calls one of the caller's.
	fetched []passage
	calls   bool
	err     error
}

// span is bytes of the reply's text that rest on a source.
type span struct {
	start, end int
	source     cited
}

// cited is a source as a reply gives it. Its text may be only the words that were cited.
type cited struct {
	passage
	// index is its place among the line's passages, from 1, where the reply gives one.
	index int
	// chunk tells apart the pieces of one source that are cited apart.
	chunk string
	// marker is what the text calls a listed source, if not its number.
	marker string
	// invented says that the reply itself has no such source.
	invented bool
}

// write adds a piece of text, which rests as a whole on the sources.
func (r *reply) write(piece string, sources ...cited) (start int) {
	start = r.text.Len()
	r.text.WriteString(piece)
	r.cite(start, r.text.Len(), sources...)
	return start
}

func (r *reply) cite(start, end int, sources ...cited) {
	for _, source := range sources {
		r.spans = append(r.spans, span{start, end, source})
	}
}

// offsets is where a provider says that a citation is, in one piece of the text.
type offsets struct {
	start, end int
	inBytes    bool
	// quoted is the text there, if it is given. It outranks the numbers, whose unit some providers leave unsaid.
	quoted string
}

// citeIn cites a part of the piece that was written at base.
func (r *reply) citeIn(base int, piece string, at offsets, sources ...cited) {
	start, end := at.start, at.end
	if !at.inBytes {
		start, end = byteOffset(piece, start), byteOffset(piece, end)
	}
	fits := start <= end && end <= len(piece) && (end == len(piece) || utf8.RuneStart(piece[end]))
	if at.quoted != "" && (!fits || piece[start:end] != at.quoted) {
		if found := nearest(piece, at.quoted, start); found >= 0 {
			start, end, fits = found, found+len(at.quoted), true
		}
	}
	if !fits {
		r.err = fmt.Errorf("a citation from %d to %d does not fit the reply's text; give the reply as the provider sent it", at.start, at.end)
		return
	}
	r.cite(base+start, base+end, sources...)
}

// byteOffset is past the end of s when s has too few characters.
func byteOffset(s string, characters int) int {
	for at := range s {
		if characters == 0 {
			return at
		}
		characters--
	}
	return len(s) + characters
}

func nearest(s, part string, near int) int {
	near = min(near, len(s))
	before, after := strings.LastIndex(s[:min(len(s), near+len(part))], part), strings.Index(s[near:], part)
	if after >= 0 && (before < 0 || after < near-before) {
		return near + after
	}
	return before
}

var (
	// A span that is itself a citation, as OpenAI's "([site](URL))" is, gives way to our marker.
	citationOnly = text.Pattern(`^\s*(?:\(?\[[^\]]*\]\(\S+\)|【[^】]*】)\s*$`)
	// Beside a provider's citations a model's own "[1]" names nothing. Code comes first so that it is kept.
	ownMarker = text.Pattern("(?s)```.*?```|`[^`\n]*`| ?\\[\\^?(?:\\pL+[ :_-]?)?\\d{1,3}(?:\\s*[,–-]\\s*\\d{1,3})*\\](?:\\(https?://\\S+\\))?")
)

// take makes the answer's response and passages those of a provider's reply.
func (a *answer) take(r *reply) {
	if a.response = r.text.String(); r.spans == nil && r.listed == nil {
		a.passages = append(a.passages, r.fetched...)
		return
	}
	given, used, done := a.passages, map[string]bool{}, map[[2]string]bool{}
	a.passages, a.bound, a.native, a.joined, a.counted = nil, true, true, false, 0
	bind := func(name string, source cited) {
		if done[[2]string{name, source.text}] || source.invented {
			return
		}
		done[[2]string{name, source.text}] = true
		for _, p := range source.passagesIn(given, r.fetched) {
			p = passage{id: name, origin: source.id, title: cmp.Or(p.title, source.title), text: p.text, partial: p.partial}
			used[p.text], a.passages = true, append(a.passages, p)
		}
	}
	for i, source := range r.listed {
		bind(cmp.Or(source.marker, strconv.Itoa(i+1)), source)
	}
	// Our markers are [s1] and so on, with a stem that the text does not use.
	stem := "s"
	for lower := strings.ToLower(a.response); strings.Contains(lower, "["+stem); {
		stem += stem
	}
	markers, names := make([]string, len(r.spans)), map[string]string{}
	for i, s := range r.spans {
		key := fmt.Sprintln(s.source.id, s.source.index, s.source.chunk)
		if names[key] == "" {
			names[key] = stem + strconv.Itoa(len(names)+1)
		}
		markers[i] = "[" + names[key] + "]"
		bind(names[key], s.source)
	}
	if r.spans != nil {
		a.response = marked(a.response, r.spans, markers)
	}
	for i, p := range slices.Concat(given, r.fetched) {
		if !used[p.text] {
			a.passages = append(a.passages, passage{id: fmt.Sprint("uncited ", i+1), title: p.title, text: p.text})
		}
	}
}

// passagesIn returns the source's text. What a citation quotes is evidence only where the document is not at hand.
func (c cited) passagesIn(given, fetched []passage) []passage {
	found := c.among(given)
	if found == nil && c.index > 0 {
		found = c.among(fetched)
	}
	switch {
	case found != nil:
		return found
	case c.index > len(given) && len(given) > 0:
		return nil // no such document was given
	case c.index == 0 || len(given) == 0 || slices.ContainsFunc(given, func(p passage) bool { return p.text == "" }):
		return []passage{c.passage}
	default:
		return given[c.index-1 : c.index]
	}
}

// among finds the source in some passages: by its place, by name, or by the words that it quotes.
func (c cited) among(given []passage) (found []passage) {
	quoted := corpus.Normalise(c.text)
	quotes := func(i int) bool { return quoted != "" && strings.Contains(corpus.Normalise(given[i].text), quoted) }
	named := func(i int) bool {
		p := given[i]
		return slices.ContainsFunc(append([]string{c.id}, c.aliases...), func(name string) bool {
			return name != "" && (name == p.id || name == p.title || slices.Contains(p.aliases, name))
		})
	}
	placed := func(i int) bool { return i == c.index-1 && (quoted == "" || quotes(i)) }
	for _, matches := range []func(int) bool{placed, named, quotes} {
		for i := range given {
			if given[i].text != "" && matches(i) {
				found = append(found, given[i])
			}
		}
		if found != nil {
			break
		}
	}
	return found
}

// marked puts each span's marker at its end, and at the end of each line that it covers.
func marked(whole string, spans []span, markers []string) string {
	inserted, cut := map[int]string{}, make([]bool, len(whole)+1)
	for i, s := range spans {
		piece := whole[s.start:s.end]
		if citationOnly().MatchString(piece) {
			for at := s.start; at < s.end; at++ {
				cut[at] = true
			}
			piece = ""
		}
		var ends []int
		start := s.start
		for line := range strings.Lines(piece) {
			if strings.ContainsFunc(line, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) && !strings.HasPrefix(line, "```") {
				ends = append(ends, start+len(strings.TrimRight(line, " \t\r\n|")))
			}
			start += len(line)
		}
		if ends == nil {
			ends = []int{s.start}
		}
		for _, end := range ends {
			end += len(restOfWord().FindString(whole[end:]))
			if !strings.Contains(inserted[end], markers[i]) {
				inserted[end] += markers[i]
			}
		}
	}
	var out []byte
	for at := range cut {
		if out = append(out, inserted[at]...); at < len(whole) && !cut[at] {
			out = append(out, whole[at])
		}
	}
	return ownMarker().ReplaceAllStringFunc(string(out), func(found string) string {
		if found[0] == '`' || slices.Contains(markers, strings.TrimSpace(found)) {
			return found
		}
		return ""
	})
}

var restOfWord = text.Pattern(`^[A-Za-z0-9]*`)
