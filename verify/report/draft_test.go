package report

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestCitationsIn(t *testing.T) {
	// U stands for the start of a URL. Nothing here is fetched.
	for _, c := range []struct {
		name, markdown string
		want           []string
	}{
		{"a link in the sentence", "Intro here.\nThe ferry [carried **4 million** people](Ua) in\n2024. It sank.", []string{"2 a: The ferry carried 4 million people in 2024."}},
		{"a link after the stop", "The ferry is red. [Harbour News](Ua) The pier is long ([source](Ub)).", []string{"1 a: The ferry is red.", "1 b: The pier is long."}},
		{"a named source in brackets", "The ferry is red ([Harbour News](Ua), [Port Weekly](Ub)). It sank.", []string{"1 a: The ferry is red.", "1 b: The ferry is red."}},
		{"a whole sentence as a link", "It sank. [The ferry was red](Ua).", []string{"1 a: The ferry was red."}},
		{"a source line", "The ferry is red.\n\nSource: [Harbour News](Ua)", []string{"3 a: The ferry is red."}},
		{"a source after the sentence", "The ferry is red. Source: Ua", []string{"1 a: The ferry is red."}},
		{"bare URLs", "- The ferry is red (Ua).\n- The pier is long <Ub>", []string{"1 a: The ferry is red.", "2 b: The pier is long"}},
		{"brackets in a URL", "The ferry is red (Ua_(ship)).", []string{"1 a_(ship): The ferry is red."}},
		{"footnotes", "The ferry is red.[^x] The pier is long[^2].\n\n[^2]: Ub\n[^x]: Smith, [Boats](Ua), 2020.", []string{"1 a: The ferry is red.", "1 b: The pier is long."}},
		{"reference links", "The ferry is red [1][2].\n\n[1]: Ua\n[2]: Ub", []string{"1 a: The ferry is red.", "1 b: The ferry is red."}},
		{"numbered sources", "The ferry is red [1-2].\n\n## Sources\n\n1. [Boats](Ua)\n2. Piers, Ub\n3. Uc", []string{"1 a: The ferry is red.", "1 b: The ferry is red.", "skipped 7 c"}},
		{"bracketed sources", "The ferry is red [2].\n\n**References:**\n[1] Boats. Ua\n[2] Piers. Ub", []string{"1 b: The ferry is red.", "skipped 4 a"}},
		{"notes as the title", "# Notes\n\n1. The ferry is red ([source](Ua)).", []string{"3 a: The ferry is red."}},
		{"claims under notes", "The pier sank [1].\n\n## Notes\n\n1. Ub\n\nThe ferry is red (Ua).", []string{"1 b: The pier sank.", "7 a: The ferry is red."}},
		{"a clause for each source", "The ferry is red [[1]](Ua), and the pier is long [[2]](Ub).", []string{"1 a: The ferry is red", "1 b: and the pier is long."}},
		{"a clause for each link", "Sales [rose 4%](Ua) in May, while costs [fell 2%](Ub) in June.", []string{"1 a: Sales rose 4% in May", "1 b: while costs fell 2% in June."}},
		{"bare cells", "| Ship | Built in | From |\n|---|---|---|\n| Marit | Gdansk | [News](Ua) |", []string{"3 a: Marit, built in: Gdansk"}},
		{"a table", "| Fact | From |\n|---|---|\n| The ferry is red | [News](Ua) |", []string{"3 a: The ferry is red"}},
		{"no-break spaces", "The ferry is red\u00a0([source](Ua)).", []string{"1 a: The ferry is red."}},
		{"escapes", `R&amp;D costs \$5 a day ([1](Ua?x=1&amp;y=2)).`, []string{"1 a?x=1&y=2: R&D costs $5 a day."}},
		{"code and pictures", "![a red ferry](Ua) Use `x[1]` or `Ub` here.\n\n```\ncurl Uc\n```", nil},
		{"no claim", "[The docs](Ua).\n\nThe [ferry is red](notes.md). The pier is long.[^9]", []string{"skipped 1 a", "skipped 3 notes.md", "skipped 3 [^9]"}},
	} {
		const start = "https://site.invalid/"
		markdown := strings.NewReplacer("Ua", start+"a", "Ub", start+"b", "Uc", start+"c").Replace(c.markdown)
		citations, skipped := citationsIn(markdown)
		var got []string
		for _, citation := range citations {
			got = append(got, fmt.Sprintf("%d %s: %s", citation.Line, strings.TrimPrefix(citation.SourceURL, start), citation.Claim))
		}
		for _, link := range skipped {
			got = append(got, fmt.Sprintf("skipped %d %s", link.Line, strings.TrimPrefix(link.Link, start)))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q", c.name, got)
		}
	}
}
