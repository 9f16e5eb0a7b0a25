package document

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"citetrap/internal/test/testenv"
)

func expectText(t *testing.T, contentType string, cases map[string]string) {
	t.Helper()
	for content, want := range cases {
		d, err := Read([]byte(content), contentType)
		if got := strings.ReplaceAll(d.Text(), "\n\n", " | "); err != nil || got != want {
			t.Errorf("%s:\n got %q, %v\nwant %q", content, got, err, want)
		}
	}
}

func TestRaisedAndSunkText(t *testing.T) {
	expectText(t, "text/html", map[string]string{
		"Built in 1904<sup>7</sup> by a mason<sup>4,5</sup>.<sup>2</sup>":                        "Built in 1904 by a mason.",
		"It has 45<sup><a href=#n>2</a></sup> or 46<sup>[3]</sup> or 47<sup>*</sup> bells":       "It has 45 or 46 or 47 bells",
		"12<a role=doc-noteref href=#n>3</a> and 14<a href=#n><sup>5</sup></a>":                  "12 and 14",
		"10<sup>6</sup>, 10<sup>−4</sup>, 2<sup>n+1</sup>, 5 km<sup>2</sup>, 45<sup>3</sup>":     "10⁶, 10⁻⁴, 2^(n+1), 5 km², 45³",
		"the 21<sup>st </sup>of May, Acme<sup>®</sup>, <sup>14</sup>C, 3 metres<sup>2</sup>":     "the 21st of May, Acme®, ¹⁴C, 3 metres²",
		"2<sup>(<a href=#c>MAX_EXP</a> − 1)</sup>":                                               "2^(MAX_EXP − 1)",
		"CO<sub>2</sub>, 101<sub>2</sub>, x<sub>max</sub>":                                       "CO₂, 101₂, x_max",
		"<math><msup> <mn>10</mn> <mn>5</mn></msup><annotation>tex</annotation></math>":          "10⁵",
		"<style>.c{vertical-align:super}</style><span>10</span><span class=c>5</span>":           "10⁵",
		"Na<sup>+</sup> and <a href=x>10<sup>2</sup></a> and 2048<sup>−1</sup> 1024<sup>2</sup>": "Na⁺ and 10² and 2048⁻¹ 1024²",
	})
}

func TestStruckAndHiddenText(t *testing.T) {
	expectText(t, "text/html", map[string]string{
		"<del>8</del><ins>9</ins> <s>1</s><strike>2</strike><b style='text-decoration: red line-through'>3</b>":                              "9",
		"a<i style='DISPLAY : none'>b</i><i style=visibility:hidden>c</i><i style=font-size:0px>d</i>":                                       "a",
		"<body style=display:none><i style=font-size:0.8em>a</i> <i hidden=until-found>b</i>":                                                "a b",
		"<style>/* .a{display:none} */ .b,#c{display:none}</style><p class=a>a<p class='x b'>b<p id=c>c":                                     "a",
		"<style>@media print{.a{display:none} .b{display:none}} .c{display:none}</style><p class='a b'>a<p class=c>c":                        "a",
		"<style>.tab{display:none} .tab.open{display:block}</style><p class=tab>a":                                                           "a",
		`<style>.hidden{display:none} @media(min-width:9em){.md\:block{display:block}}</style><p class="hidden md:block">a<p class=hidden>b`: "a",
		"<div style=font-size:0><span style=font-size:9pt>a</span></div>":                                                                    "a",
		"<p>A text starts with <s> here.<p>More.":                                                                                            "A text starts with here. | More.",
	})
	expectText(t, "text/markdown", map[string]string{"~~4~~ 5 crowns, 10~20 or 30~40, `~~a~~`, 10<sup>2</sup>": "5 crowns, 10~20 or 30~40, ~~a~~, 10²"})
}

func TestSpansInTables(t *testing.T) {
	const head = "<table><tr><th>A<th>B<th>C"
	expectText(t, "text/html", map[string]string{
		head + "<tr><td rowspan=2>1<td>2<td>3<tr><td>4<td>5<tr><td>6<td>7<td>8":                     "A: 1; B: 2; C: 3. | A: 1; B: 4; C: 5. | A: 6; B: 7; C: 8.",
		head + "<tr><td>1<td>2<td rowspan=0>3<tr><td>4<tbody><tr><td>5<td>6":                        "A: 1; B: 2; C: 3. | A: 4; C: 3. | A: 5; B: 6.",
		head + "<tr><td colspan=2>1<td>2<tr><th colspan=3>South":                                    "A and B: 1; C: 2. | South.",
		head + "<tr><th>1<td><td><tr><td hidden>2<td>3<td>4":                                        "A: 1. | B: 3; C: 4.",
		"<table><tr><th rowspan=2>Town<th colspan=2>2020<tr><th>Men<th>Women<tr><th>Tarn<td>1<td>2": "Town: Tarn; 2020 Men: 1; 2020 Women: 2.",
		"<table><tr><td><th>Men<tr><th>Tarn<td>1":                                                   "Tarn; Men: 1.",
		"<table><tr><th>Mayor<th>Ida<tr><th>Clerk<th>Tom":                                           "Mayor; Ida. | Clerk; Tom.",
	})
	endless := "<table><tr><td rowspan=0>" + strings.Repeat("x", 1<<20) + strings.Repeat("<tr><td>1", 300)
	if _, err := Read([]byte(endless), "text/html"); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestPDFAsItLooks(t *testing.T) {
	t.Setenv("CITETRAP_CACHE", t.TempDir())
	shifted := func(before string, rise int, figures string) string {
		return fmt.Sprintf("(%s) Tj /F 7 Tf %d Ts (%s) Tj /F 10 Tf 0 Ts ", before, rise, figures)
	}
	const start = "BT /F 10 Tf 50 700 Td "
	expectText(t, "application/pdf", map[string]string{
		testenv.PDF(start + shifted("In 1904", 4, "7") + shifted(" it held 10", 4, "-3") + shifted(" g of CO", -2, "2") + "( and 104 eels.) Tj ET"): "In 1904 it held 10⁻³ g of CO₂ and 104 eels.",
		testenv.PDF(start + "(40 50 crowns) Tj ET 50 703 11 0.5 re f 64 698 11 0.5 re f"):                                                           "50 crowns",
		testenv.PDF(start + "(A chart) Tj ET 20 703 300 0.5 re f"):                                                                                  "A chart",
	})
}

func TestAsItLooks(t *testing.T) {
	for markdown, want := range map[string]string{
		"In 1904<sup>7</sup> it was ~~4~~ 5, <s>6</s> or 10<sup>2</sup>.":           "In 1904 it was  5,  or 10².",
		"`~~a~~` and `<s>b</s>`, <s> alone":                                         "`~~a~~` and `<s>b</s>`, <s> alone",
		"a ~~b\nc~~ d\ne":                                                           "a <!--\n--> d\ne",
		"<table>\n<tr><th>A<th>B\n<tr><td rowspan=2>1<td>2\n<tr><td>3</table>\n\nz": "A: 1; B: 2.\n\nA: 1; B: 3.<!--\n-->\n\nz",
	} {
		if got := AsItLooks(markdown); got != want {
			t.Errorf("%q:\n got %q\nwant %q", markdown, got, want)
		}
	}
}

func TestMarkdownLongerThanAWindow(t *testing.T) {
	const rows = 3 * windowBytes / 2000
	word := strings.Repeat("x", 1000)
	markdown := "# Stock\nParts:\n| Part | Name |\n|---|---|\n" + strings.Repeat("| 1 | "+word+" |\n", rows) +
		"\n" + strings.Repeat(word+"\nend\n\n", rows) + "```\n" + strings.Repeat("# "+word+"\n", rows) + "```\n\nLast.\n"
	d, err := Read([]byte(markdown), "text/markdown")
	if err != nil {
		t.Fatal(err)
	}
	for i := range rows {
		row, paragraph := Block{"Stock", "Part: 1; Name: " + word + ".", fmt.Sprint("line ", 5+i), running}, Block{"Stock", word + " end", fmt.Sprint("line ", 6+rows+3*i), running}
		if d.Blocks[1+i] != row || d.Blocks[1+rows+i] != paragraph {
			t.Fatalf("row %d: got %v and %v", i, d.Blocks[1+i], d.Blocks[1+rows+i])
		}
	}
	if last := d.Blocks[len(d.Blocks)-1]; last != (Block{"Stock", "Last.", fmt.Sprint("line ", 9+5*rows), running}) {
		t.Errorf("got %v", last)
	}
}
