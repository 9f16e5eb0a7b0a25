package terminal

import (
	"strings"
	"testing"
)

func TestUntrustedTextStaysText(t *testing.T) {
	table := Table{{"name", "n"}, {"東京\x1b[2J", "1"}, {"a|b\n<i>", "2"}}
	var plain, markdown strings.Builder
	table.Print(&plain)
	table.PrintMarkdown(&markdown)
	for name, c := range map[string]struct{ got, want string }{
		"block":    {Block("a\x1b]0;x\a\r\n\u202eb"), "a�]0;x�\n�b"},
		"line":     {Line(" a\n\tb "), "a b"},
		"wrap":     {Wrap("one two three four", 11, "  "), "one two\n  three\n  four"},
		"table":    {plain.String(), "name      n\n東京�[2J  1\na|b <i>   2\n"},
		"markdown": {markdown.String(), "| name | n |\n|---|---|\n| 東京�\\[2J | 1 |\n| a\\|b \\<i> | 2 |\n"},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %q, want %q", name, c.got, c.want)
		}
	}
}

func TestATableFitsItsTerminal(t *testing.T) {
	table := Table{{"run", "first", "second"}, {"a", "1", "2"}, {"b", "3"}}
	for width, want := range map[int]string{
		18: "run  first  second\na    1      2\nb    3\n",
		16: "run first second\na   1     2\nb   3\n",
		15: "run  first\na    1\nb    3\n\nrun  second\na    2\nb\n",
		1:  "run  first\na    1\nb    3\n\nrun  second\na    2\nb\n",
	} {
		var got strings.Builder
		if table.printWithin(&got, width, 1); got.String() != want {
			t.Errorf("in %d columns:\n%s", width, &got)
		}
	}
}

func TestANarrowBarDropsWholeFigures(t *testing.T) {
	var got strings.Builder
	bar := &Bar{w: &got, name: "a-long-name", total: 9, width: 20}
	bar.Set(1, func() string { return "$2.07, 2.0M tokens" }, true)
	if strings.TrimSpace(got.String()) != "1/9 | $2.07" {
		t.Errorf("%q", &got)
	}
}
