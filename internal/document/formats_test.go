package document

import (
	"errors"
	"strings"
	"testing"

	"citetrap/internal/test/testenv"
)

// outline gives each piece as "heading @place: text".
func outline(pieces []Block) string {
	var lines []string
	for _, piece := range pieces {
		lines = append(lines, strings.TrimSpace(piece.Heading+" @"+piece.Place+": "+piece.Text))
	}
	return strings.Join(lines, "\n")
}

func word(body string) string {
	short := strings.NewReplacer("{", "<p><r><t>", "}", "</t></r></p>", "[", "<tc><p><r><t>", "]", "</t></r></p></tc>")
	return string(testenv.Word(short.Replace(body)))
}

func TestFormats(t *testing.T) {
	for name, c := range map[string]struct{ content, want string }{
		"heading.docx": {
			word(`<p><pPr><pStyle val="H"/><tabs><tab/></tabs></pPr><r><t>Fares</t></r></p><p><r><t>A tick</t></r><r><t>et &lt;b></t><tab/><t>4</t></r></p>`),
			"Fares @paragraph 1: A ticket <b> 4",
		},
		"unlisted-style.docx": {word(`<p><pPr><pStyle val="Heading2"/></pPr><r><t>Fares</t></r></p>{Free.}`), "Fares @paragraph 1: Free."},
		"changes.docx": {
			word(`<p><r><t>It is </t></r><del><r><delText>3</delText></r></del><r><rPr><strike/></rPr><t>4</t></r><r><rPr><vanish/></rPr><t>5</t></r>` +
				`<ins><r><rPr><strike val="0"/></rPr><t>10</t></r></ins><r><rPr><vertAlign val="superscript"/></rPr><t>3</t></r><r><instrText>PAGE</instrText></r></p>`),
			"@paragraph 1: It is 10³",
		},
		"table.docx": {
			word(`<tbl><tr>[Pier][Day][Fare]</tr><tr>[North][Monday][4]</tr><sdt><tr><tc><tcPr><vMerge/></tcPr><p/></tc>[Friday][5]</tr></sdt></tbl>` +
				`<tbl><tr>[Leave][28 days]</tr><tr>[Notice][a month]</tr></tbl>`),
			"@paragraph 1: Pier: North; Day: Monday; Fare: 4.\n@paragraph 2: Pier: North; Day: Friday; Fare: 5.\n" +
				"@paragraph 3: Leave; 28 days.\n@paragraph 4: Notice; a month.",
		},
		"fares.csv": {
			"\ufeffFares\r\n\r\nPier;Fare;Note\r\nNorth;4,50;\r\n;;\r\nSouth;5;\"Slow,\nbut dry\"\r\n",
			"@line 1: Fares.\n@line 4: Pier: North; Fare: 4,50.\n@line 6: Pier: South; Fare: 5; Note: Slow, but dry.",
		},
		"grouped.csv": {
			"Where,,When,\nPier,Berth,Day,Hour\n\x1b[32mNorth\x1b[0m,2,Monday,9\n", "@line 1: Where; When.\n@line 3: Pier: North; Berth: 2; Day: Monday; Hour: 9.",
		},
		"tides.ipynb": {
			`{"cells":[{"cell_type":"markdown","source":"# Tides"},{"cell_type":"markdown","source":["They *turn*\n","twice."]},` +
				`{"cell_type":"code","source":["if high:\n","    print(4)"],"outputs":[{"text":["4\n"]},{"data":{"image/png":"AAAA"}}]}]}`,
			"Tides @cell 2: They turn twice.\nTides @cell 3: if high:\n    print(4)\nTides @cell 3: 4",
		},
		"sections.rst": {
			".. _top:\n\n=====\nFerry\n=====\n\nUse ``a*b`` in :func:`~sail`, **not** `this <http://a.invalid>`_ [1]_.\n\n.. a comment\n   of two lines\n\n" +
				"Fares\n-----\n.. |fare| replace:: 4 euros\n.. note:: It costs |fare|.\n.. toctree::\n\n   piers\n",
			"Ferry @line 7: Use a*b in sail, not this.\nFares @line 15: note: It costs 4 euros.",
		},
		"settings.rst": {
			"Setup\n=====\n.. py:data:: WAIT\n\n   Default: ``5``\n\n- Then run::\n\n    for a in b:\n        go()\n\n  Done.\n\n" +
				".. code-block:: sh\n   :caption: x\n\n   ls\n   pwd",
			"WAIT @line 3: WAIT\nWAIT @line 5: Default: 5\nSetup @line 7: - Then run:\nSetup @line 9: for a in b:\n    go()\n" +
				"Setup @line 12: Done.\nSetup @line 17: ls\npwd",
		},
		"underlined.txt": {"It sails.\n\nFares\n-----\n\nIt is free.", "@line 1: It sails.\nFares @line 6: It is free."},
		"code.md":        {"Run:\n```\nif a:\n  b\n```", "@line 1: Run:\n@line 1: if a:\n  b"},
	} {
		if d, err := Read([]byte(c.content), TypeOf(name)); err != nil || outline(d.Blocks) != c.want {
			t.Errorf("%s: %v, got\n%s\nwant\n%s", name, err, outline(d.Blocks), c.want)
		}
	}
}

func TestWordFilesAreRefused(t *testing.T) {
	if _, err := Read(testenv.Word(strings.Repeat(" ", MaxBytes)), wordType); !errors.Is(err, ErrTooLarge) {
		t.Errorf("one that unpacks past the limit: %v", err)
	}
	for _, content := range []string{"\xd0\xcf\x11\xe0", word("<p>"), word(strings.Repeat("<p/>", mostElements))} {
		if _, err := Read([]byte(content), wordType); err == nil || !strings.Contains(err.Error(), "the Word file") {
			t.Errorf("a damaged one: %v", err)
		}
	}
}

func TestCutKeepsATermWithItsMeaningAndCodeOnItsLines(t *testing.T) {
	d, err := Read([]byte("<p>It sails daily.<dl><dt>WAIT<dd>Set it so:<pre>a = 1\n  b = 2\nc = 3456789</pre></dl><p>Go."), "text/html")
	const want = "@paragraph 1: It sails daily.\n@paragraph 2: WAIT Set it so:\na = 1\n  b = 2\n@paragraph 4: c = 3456789\nGo."
	if got := outline(d.Cut(32)); err != nil || got != want {
		t.Errorf("%v, got\n%s", err, got)
	}
}
