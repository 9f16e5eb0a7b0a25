package prose

import (
	"fmt"
	"strings"
	"testing"
)

var outlines = map[string]struct{ markdown, want string }{
	"sentences":  {"It is **old** [1]. It\nis `a. B`.[2]", "0 It is old. [1]|0 It is `a. B`. [2]"},
	"lead-in":    {"# Mill\nIt has:\n- a wheel [1]\n- a race\n\nIt burnt.", "1 Mill|0 It has:|0 a wheel [1] < It has:|0 a race < It has:|0 It burnt."},
	"table":      {"| Mill | Built |\n|-|-|\n| Orlen | 1882 [1] |", "1 Mill | Built|2 Orlen | 1882 [1] [Mill Built]"},
	"code":       {"Run:\n```sh\nmill --on [1]\n```", "0 Run:|3 mill --on [1] < Run:"},
	"sources":    {"Old [1].\n\n**Sources used:**\n[1] Mills", "0 Old. [1]|1 Sources used:|4 Mills [1]"},
	"notes":      {"Old.\n\nNotes:\n1. It burnt.", "0 Old.|0 Notes:|0 It burnt. < Notes:"},
	"settings":   {"size = 4\nmode = fast", "0 size = 4|0 mode = fast"},
	"indented":   {"Old.\n\n     It burnt [1].", "0 Old.|0 It burnt. [1]"},
	"not markup": {"Use /mills/<id>, 2*3*4<br>times【1†x】", "0 Use /mills/<id>, 2*3*4 times [1]"},
}

func TestRead(t *testing.T) {
	for name, c := range outlines {
		var got []string
		for _, s := range Read(c.markdown, Options{}) {
			line := fmt.Sprint(s.Form, " ", s.Text)
			for _, m := range s.Marks {
				line += " [" + m.Label + "]"
			}
			if s.Columns != nil {
				line += fmt.Sprint(" ", s.Columns)
			}
			if s.LeadIn != "" {
				line += " < " + s.LeadIn
			}
			got = append(got, line)
		}
		if strings.Join(got, "|") != c.want {
			t.Errorf("%s: got %q", name, strings.Join(got, "|"))
		}
	}
}

func TestStatementsKeepTheirPlace(t *testing.T) {
	const markdown = "> It is *very* old [1]. It was\n> built in 1882.\n\n- A [wheel](http://a.invalid) turns."
	var got []string
	for _, s := range Read(markdown, Options{}) {
		got = append(got, fmt.Sprint(s.Lines, markdown[s.Start:s.End]))
	}
	if want := "[1 1]It is *very* old [1].|[1 2]It was\n> built in 1882.|[4 4]A [wheel](http://a.invalid) turns."; strings.Join(got, "|") != want {
		t.Errorf("got %q", got)
	}
}

func TestLongParagraphLosesNothing(t *testing.T) {
	statements := Read(strings.Repeat("The [mill](http://a.invalid) is old [1]. ", 2000), Options{})
	for _, s := range statements {
		if s.Text != "The mill is old." || len(s.Marks) != 2 || len(statements) != 2000 {
			t.Fatalf("%+v, of %d", s, len(statements))
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range outlines {
		f.Add(c.markdown)
	}
	f.Add("A ([b](c), [1][2]).\n\n[1]: d\n[^e]: f g")
	f.Fuzz(func(t *testing.T, markdown string) {
		for _, options := range []Options{{}, {Names: Names{"a": "a"}, LongestRange: 20}, {Literal: true}} {
			for _, s := range Read(markdown, options) {
				if s.Start < 0 || s.End < s.Start || s.End > len(markdown) || s.Lines[0] < 1 || s.Lines[1] > strings.Count(markdown, "\n")+1 {
					t.Fatalf("%+v is out of place", s)
				}
				at := 0
				for _, m := range s.Marks {
					if m.At < at || m.At > len(s.Text) {
						t.Fatalf("a mark of %+v is out of place", s)
					}
					at = m.At
				}
			}
		}
	})
}

// BenchmarkHostile shows the same MB/s at both sizes as long as reading is linear.
func BenchmarkHostile(b *testing.B) {
	for _, unit := range []string{">", "- ", "[", "[a](", "[1]", "*a_ ", "`a``", "<!--", "[a]: b\n", "[^a]\n", "a\n", "|a", "![[]()", "[1]\n\n", "A. "} {
		for _, size := range []int{1 << 17, 1 << 19} {
			markdown := strings.Repeat(unit, size/len(unit)) + "x"
			if unit == "|a" {
				markdown += "\n" + strings.Repeat("|-", size/2) + strings.Repeat("\na", size/2)
			}
			b.Run(fmt.Sprintf("%q/%d", unit, size), func(b *testing.B) {
				b.SetBytes(int64(len(markdown)))
				for b.Loop() {
					Read(markdown, Options{})
				}
			})
		}
	}
}

func TestMarkersOfReports(t *testing.T) {
	const mill = "It is old.>http://a.invalid/1"
	for name, c := range map[string]struct{ report, want string }{
		"anchor":                {"It is old ([1](#refs)).\n\n# References\n[1] Mills http://a.invalid/1", mill},
		"flattened":             {"It is old.1 It is 2.1 Pro wide.\n\n**Works cited**\n\n1. Mills, [x](http://a.invalid/1)", mill},
		"URL in square":         {"It is old [1].\n\n[1] Voss, \"Mills\" [http://a.invalid/1]", mill},
		"unknown title":         {"It is old. [1]\n\nLähteet\n[1] http://a.invalid/1 - Mills of Tarn", mill},
		"any title":             {"It is old [1].\n\n# Literatur\n1. Mills are old, http://a.invalid/1", mill},
		"flattened, any title":  {"It is old.1\n\n# Literatur\n1. Mills are old, http://a.invalid/1", mill},
		"a URL on its own line": {"It is old [1].\n\nSources:\n\n[1] Mills of Tarn.\nhttp://a.invalid/1", mill},
		"further reading":       {"It is [old](http://a.invalid/1).\n\n## Further reading\n- [Dams](http://a.invalid/2) are told of here", mill},
		"links alone":           {"It is [old](http://a.invalid/1).\n\n- [Mills are old](http://a.invalid/1)\n- [Dams are new](http://a.invalid/2)", mill},
		"hidden markers":        {"It is old.[^1]\n\nIt is red.<span style=\"display: none\">[^2]</span>\n\n[^1]: http://a.invalid/1\n[^2]: http://a.invalid/2", mill},
	} {
		statements, urls := Read(c.report, Options{}), map[string]string{}
		var got []string
		for _, s := range statements {
			if s.Form == Source && s.Label != "" {
				urls[s.Label] = s.Marks[len(s.Marks)-1].URL
			}
		}
		for _, s := range statements {
			if s.Form != Source && len(s.Marks) > 0 {
				got = append(got, s.Text+">"+s.Marks[0].URL+urls[s.Marks[0].Label])
			}
		}
		if strings.Join(got, "|") != c.want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
