package prose

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var known = Names{"1": "a", "2": "b", "3": "d", "doc-17": "c", "venn1990 pages 3-4": "e"}

// cuts gives each piece with its labels. ~ marks those that only cover it, and $ a block of code.
var cuts = map[string]struct{ reply, want string }{
	"before the stop":    {"It is old [1]. It is red [1, 2].", "It is old. [1]|It is red. [1 2]"},
	"after the stop":     {"It is old.[1][2] It is red. [doc-17] It is tall", "It is old. [1 2]|It is red. [doc-17]|It is tall"},
	"no space":           {"It is old.[1]It is red.[2]", "It is old. [1]|It is red. [2]"},
	"leading":            {"[1] It is old. [2] It is red.", "It is old. [1]|It is red. [2]"},
	"range and label":    {"It is old ([1-2], [Source 9]).", "It is old. [1 2 Source 9]"},
	"invented":           {"It is old [7][doc-x].", "It is old. [7 doc-x]"},
	"ordinary brackets":  {"It [sic] fell [1939-1945] (1) in `a[0]` [2019] [1].", "It [sic] fell [1939-1945] (1) in `a[0]` [2019]. [1]"},
	"round":              {"It is red (docs 1 and 2; p. 4). It is tall (doc-17).", "It is red. [docs 1 2]|It is tall. [doc-17]"},
	"page and title":     {"It is old [Doc 2, pp. 3-4]. It is red [1: Mills of Tarn].", "It is old. [Doc 2]|It is red. [1]"},
	"spoken":             {"It is red, according to source 2.", "It is red, according to source. [2]"},
	"superscript":        {"It covers 40 m².¹ It is red.<sup>2</sup>", "It covers 40 m². [1]|It is red. [2]"},
	"footnote and link":  {"It is **old**[^1]. It is red [2](https://x.example/a.b).", "It is old. [1]|It is red. [2]"},
	"a mere link":        {"It is [old](https://x.example).", "It is old."},
	"wrapped":            {"It was built by\nOrlen [1].\n[2]", "It was built by Orlen. [1 2]"},
	"a name with a mark": {"**Yahoo! Sports** bought it [1].", "Yahoo! Sports bought it. [1]"},
	"carriage returns":   {"# Mills\r\rIt is old [1].\r\r- It is red [2].\r\n", "Mills|It is old. [1]|It is red. [2]"},
	"thinking":           {"<think>\nIs it 1900 [2]?\n</think>It is old [1].", "It is old. [1]"},
	"thinking, unopened": {"So 1900 [2].\n</think>\nIt is old [1].", "It is old. [1]"},
	"thinking, cut off":  {"<think>It is old [1].", ""},
	"a bare figure":      {"1821. [1]", "1821. [1]"},
	"a figure first":     {"1999. It is old [1].", "1999. ~[1]|It is old. [1]"},
	"a list first":       {"1. It is old [1].\n2. It is red [2].", "It is old. [1]|It is red. [2]"},
	"no words":           {"--- \n\n🙂 [1]", ""},

	"a figure on a line":    {"How many?\n40. It is old [1].", "How many? ~[1]|40. ~[1]|It is old. [1]"},
	"a figure in a block":   {"Yes.\n\n**40.** It is old [1].\n\n7) It is red.", "Yes.|40. ~[1]|It is old. [1]|7) It is red."},
	"a figure after a list": {"1. Old\n2. Red\n\n40. It is wet.", "Old|Red|40.|It is wet."},
	"a figure in an item":   {"- 40. It is wet.", "40.|It is wet."},
	"a wrapped figure":      {"It has room for\n40. It is wet.", "It has room for 40.|It is wet."},
	"years in a row":        {"So:\n\n1821. Built\n\n1822. Burnt", "So:|1821.|Built|1822.|Burnt"},
	"a list that goes on":   {"1. Old\n\nThen:\n2. Red\n\nLast:\n\n5. Wet\n6. Dry", "Old|Then:|Red|Last:|Wet|Dry"},
	"sources with gaps":     {"It is old [3].\n\n**Sources:**\n3. Mills\n7. Dams", "It is old. [3]|Sources:|Mills|Dams"},

	"any label":            {"It is old [web:1][Web: 2, news:3]. It is red [web:9].", "It is old. [web:1 Web: 2 news:3]|It is red. [web:9]"},
	"tables of ids":        {"It is old [Data: Reports (1, 9), Text Units (3); Entities (2, +more)].", "It is old. [Reports:1 Reports:9 TextUnits:3 Entities:2]"},
	"private use":          {"It is old\ue200cite\ue202doc-17\ue202x\ue201. It is red.\ue200cite\ue2021\ue202L8-L13\ue201", "It is old. [doc-17 x]|It is red. [1]"},
	"pages in an id":       {"It is old (Venn1990 pages 3-4, Pike2 pages 1-2).", "It is old. [Venn1990 pages 3-4 Pike2 pages 1-2]"},
	"pages of no passage":  {"It is old (RFC2616 pages 3-4).", "It is old (RFC2616 pages 3-4)."},
	"words beside an id":   {"It is £4 (2 adults, doubled in 1999) (Age: 2) [2 adults] [Total: 95] [1].", "It is £4 (2 adults, doubled in 1999) (Age: 2) [2 adults] [Total: 95]. [1]"},
	"a dated source":       {"It is old [Data: Census (2019)].", "It is old [Data: Census (2019)]."},
	"glued to a word":      {"It is beech wood1. It burns to CO2, in utf8.\n\nWorks cited\n\n1. Mills\n2. Dams", "It is beech wood. [1]|It burns to CO2, in utf8.|Works cited|Mills|Dams"},
	"glued without a list": {"It runs on python3.", "It runs on python3."},

	"at a marker":       {"Orlen Mill closed in 1924 [1], and Kesh in 1926 [2].", "Orlen Mill closed in 1924 [1]|and Kesh in 1926. [2]"},
	"after two markers": {"Orlen Mill closed in 1924 [1][3]; Kesh did not [2].", "Orlen Mill closed in 1924 [1 3]|Kesh did not. [2]"},
	"four words before": {"Orlen closed in 1924 [1], and Kesh in 1926 [2].", "Orlen closed in 1924, and Kesh in 1926. [1 2]"},
	"two words after":   {"Orlen Mill closed in 1924 [1], or later [2].", "Orlen Mill closed in 1924, or later. [1 2]"},
	"beyond the last":   {"Orlen Mill closed in 1924 [1], after the flood.", "Orlen Mill closed in 1924 [1]|after the flood. ~[1]"},
	"a lead-up": {
		"It is old. It is red [1]. It is tall.\n\nIt is wet [2].", "It is old. ~[1]|It is red. [1]|It is tall.|It is wet. [2]",
	},
	"items stand apart":    {"- It is old.\n- It is red [1].", "It is old.|It is red. [1]"},
	"a lead-in":            {"It has [1]:\n- a wheel\n- a race [2]\n\nIt burnt.", "It has: [1]|a wheel ~[1]|a race [2]|It burnt."},
	"a heading":            {"## Mill facts [1]\n- It is old.\n\n## Next\nIt is red.", "Mill facts [1]|It is old. ~[1]|Next|It is red."},
	"a bold heading":       {"**Mill facts** [1]\n- It is old.\n\n## Next\nIt is red.", "Mill facts [1]|It is old. ~[1]|Next|It is red."},
	"a lead-in's own list": {"It has [1]:\n- a wheel\n\nKesh has:\n- a sail", "It has: [1]|a wheel ~[1]|Kesh has:|a sail"},

	"cells": {
		"| Mill | Built | Open |\n|-|-|-|\n| Orlen | 1882 [1] | No [2] |",
		"Mill | Built | Open|Orlen — Built: 1882 [1]|Orlen — Open: No [2]",
	},
	"a marked column": {
		"| Mill | Built [1] |\n|-|-|\n| Orlen | 1882 |\n| Pike | 1890 [2] |",
		"Mill | Built [1]|Orlen — Built: 1882 ~[1]|Pike — Built: 1890 [2]",
	},
	"a marked first cell": {"| Mill | Built |\n|-|-|\n| Orlen [1] | 1882 |", "Mill | Built|Orlen — Built: 1882 [1]"},
	"a column of markers": {
		"| Mill | Built | Open | Source |\n|-|-|-|-|\n| Pike | 1890 | Yes | [3] |",
		"Mill | Built | Open | Source|Pike — Built: 1890 ~[3]|Pike — Open: Yes [3]",
	},
	"empty cells": {"| Mill | Built |\n|-|-|\n| Orlen burnt | |\n| Pike | – |", "Mill | Built|Orlen burnt|Pike |"},

	"code": {
		"Set it so [1]:\n```\nmill --on # my_note\nmill --off\n```", "Set it so: [1]|$ mill --on # my_note\nmill --off ~[1]",
	},
	"code, then a source": {"```\nls\n```\n\nSource: [2]", "$ ls [2]"},
	"code, then a marker": {"```\nls\n```\n[2]", "$ ls [2]"},
	"code, then its line": {"```\nls\n```\nThat lists them [2].", "$ ls ~[2]|That lists them. [2]"},
	"code, then a step":   {"1. List:\n   ```\n   ls\n   ```\n2. Stop [2].", "List:|$ ls|Stop. [2]"},
	"an index in code":    {"```\nx = a[1]\n```", "$ x = a[1]"},
	"a worded comment":    {"```\nmill --on # it burnt in 1931\n```", "it burnt in 1931|$ mill --on"},
	"a sentence as code":  {"```\nVenn died in 1931.\n```", "Venn died in 1931."},

	"a source line":     {"It is old.\nSource: [1]", "It is old. [1]"},
	"a list of sources": {"It is old [1].\n\nReferences:\n[1] Mills, 1990\n[2] Dams", "It is old. [1]|References:|Mills, 1990|Dams"},
	"untitled sources":  {"It is old [1].\n\n[1] mills.pdf, page 3", "It is old. [1]|mills.pdf, page 3"},
	"a fact as a source": {
		"## Old [1]\n\nIt is.\n\nSources:\n- Venn died [2].\n- Pike too.", "Old [1]|It is. ~[1]|Sources:|Venn died. [2]|Pike too.",
	},
}

func outline(pieces []Piece) string {
	lines := make([]string, len(pieces))
	for i, p := range pieces {
		if lines[i] = p.Text; p.Code {
			lines[i] = "$ " + p.Text
		}
		switch {
		case p.Marked():
			lines[i] += fmt.Sprint(" ", p.Labels)
		case p.Covered:
			lines[i] += fmt.Sprint(" ~", p.Labels)
		}
	}
	return strings.Join(lines, "|")
}

func TestCut(t *testing.T) {
	for name, c := range cuts {
		if pieces, err := Cut(c.reply, known); err != nil || outline(pieces) != c.want {
			t.Errorf("%s: got %q, %v; want %q", name, outline(pieces), err, c.want)
		}
	}
}

func TestPiecesKeepTheirContext(t *testing.T) {
	pieces, err := Cut("# Orlen\nIt is old. It has:\n- a wheel [1]", known)
	var got []string
	for _, p := range pieces {
		got = append(got, fmt.Sprintf("%s < %s < %s", p.Text, p.Before, p.LeadIn))
	}
	want := []string{"Orlen <  < ", "It is old. < Orlen < Orlen:", "It has: < It is old. < Orlen:", "a wheel < It has: < Orlen: It has:"}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
	if got := Plain(pieces); got != "Orlen\n\nIt is old. It has:\n\na wheel" {
		t.Errorf("as plain text: %q", got)
	}
}

func TestPiecesKeepTheirPlace(t *testing.T) {
	const markdown = "Ørlen Mill is *very* old (Source 1), and Kesh is new [2](http://a.invalid). It is red. It is wet.[1, 2]\n\n" +
		"| Mill | Built | Shut |\n|-|-|-|\n| Pike | 1890 [1] | 1950 [2] |\n\n```\nls\npwd\n```"
	pieces, err := Cut(markdown, known)
	var got []string
	for _, p := range pieces {
		for _, span := range slices.Concat([]Range{p.Words}, p.Markers) {
			got = append(got, markdown[span[0]:span[1]])
		}
	}
	want := []string{
		"Ørlen Mill is *very* old", "(Source 1)", "and Kesh is new [2](http://a.invalid).", "[2](http://a.invalid)",
		"It is red.", "[1, 2]", "It is wet.", "[1, 2]", "Mill | Built | Shut", "Pike | 1890", "[1]", "1950", "[2]", "ls\npwd",
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestLimits(t *testing.T) {
	markers := func(count int) (reply string) {
		for i := range count {
			reply += fmt.Sprintf("[%d]", i+1)
		}
		return "It is old " + reply + "."
	}
	for name, c := range map[string]struct{ reply, want string }{
		"the most bytes":   {"a" + strings.Repeat(" ", maxReplyBytes-1), ""},
		"a byte more":      {strings.Repeat("a", maxReplyBytes+1), "the response has 100001 bytes; the limit is 100000"},
		"the most pieces":  {strings.Repeat("It is old. ", maxPieces), ""},
		"a piece more":     {strings.Repeat("It is old. ", maxPieces+1), "the response has more statements than the limit of 500"},
		"too many cells":   {"a|b\n-|-\n" + strings.Repeat("c|d\n", maxPieces), "the response has more statements than the limit of 500"},
		"the most markers": {markers(maxMarkers), ""},
		"a marker more":    {markers(maxMarkers + 1), "statement 1 cites more passages than the limit of 20"},
	} {
		if _, err := Cut(c.reply, known); (err == nil) != (c.want == "") || err != nil && err.Error() != c.want {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
	if pieces, err := CutLong(strings.Repeat("It is old. ", 600), known, 600); err != nil || len(pieces) != 600 {
		t.Errorf("a limit of the caller's: got %d pieces, %v", len(pieces), err)
	}
}

// shapes are the blocks of a made-up reply. Each W becomes a word of its own, and each M a marker or nothing.
var shapes = []string{
	"W W W W WM, W W WM. W WM.", "W WM", "M W W.", "W W:M", "W W WM:\n- W WM\n- W\n  - W WM", "1. **W.** W WM\n2. W", "• W W\n• WM",
	"# W WM", "W W\n===", "**W W**M", "> W WM\n> W.", "    W W WM", "W *W* `W` ~~W~~ (W W)M [W W](http://a.invalid) \"W\"?",
	"<div>W WM</div>", "<details><summary>W</summary>W W</details>", "W<br>W", "- [ ] W W",
	"| W | WM |\n|-|-|\n| WM | WM |\n| W | – |", "| | W | W |\n|-|-|-|\n| W | | WM |\n| | W | W |", "| W |\n|-|\n| WM |",
	"```\nW --W\n\nW # W W W W\n```", "```sh\n# W W W W\n```\nSource: [1]", "```\nW W W W W.\n```", "```\nW W",
	"Sources:\n- W WM\n- W", "## References\n[1] W W\n[2] W, http://a.invalid\nW W W.", "Source: W WM",
	"Notes:\n1. W W", "[^1]: W W", "[1]: W W W", "---",
}

var madeUpWord = regexp.MustCompile(`[Qq]u[a-z]+x`)

func madeUpReply(dice *rand.Rand) string {
	var blocks, reply strings.Builder
	for range 1 + dice.IntN(5) {
		blocks.WriteString(shapes[dice.IntN(len(shapes))] + "\n\n"[dice.IntN(2):])
	}
	for at, r := range blocks.String() {
		switch r {
		case 'W':
			fmt.Fprintf(&reply, "%cu%c%cx", "Qqq"[dice.IntN(3)], 'a'+at/26, 'a'+at%26)
		case 'M':
			reply.WriteString([]string{"", "", " [1]", "[2][3]", " (Source 1)", " [9]"}[dice.IntN(6)])
		default:
			reply.WriteRune(r)
		}
	}
	return reply.String()
}

func TestEveryWordIsInSomePiece(t *testing.T) {
	dice, shortest, lost := rand.New(rand.NewPCG(1, 2)), "", ""
	for range 3000 {
		reply := madeUpReply(dice)
		pieces, err := Cut(reply, known)
		if err != nil {
			t.Fatalf("%q: %v", reply, err)
		}
		checkPlaces(t, reply, pieces)
		kept := Plain(pieces)
		for _, word := range madeUpWord.FindAllString(reply, -1) {
			if !strings.Contains(kept, word) && (shortest == "" || len(reply) < len(shortest)) {
				shortest, lost = reply, word
			}
		}
	}
	if lost != "" {
		t.Errorf("%q is in no piece of %q", lost, shortest)
	}
}

func checkPlaces(t *testing.T, reply string, pieces []Piece) {
	t.Helper()
	for _, p := range pieces {
		for _, span := range slices.Concat(p.Markers, []Range{p.Words}) {
			if span[0] < 0 || span[1] < span[0] || span[1] > len(reply) {
				t.Fatalf("%+v is out of place in %q", p, reply)
			}
		}
		if strings.TrimSpace(p.Text) == "" || p.Covered && len(p.Labels) == 0 {
			t.Fatalf("%+v is no piece of %q", p, reply)
		}
	}
}

func FuzzCut(f *testing.F) {
	for _, c := range cuts {
		f.Add(c.reply)
	}
	f.Fuzz(func(t *testing.T, reply string) {
		// A reply past a limit has no pieces.
		pieces, _ := Cut(reply, known)
		checkPlaces(t, reply, pieces)
	})
}
