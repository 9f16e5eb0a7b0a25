package page

import (
	"html"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"citetrap/internal/prose"
	"citetrap/score"
)

func rendered(t *testing.T, reply string, claims ...score.Claim) string {
	var out strings.Builder
	if err := views().ExecuteTemplate(&out, "markdown", render(reply, claims)); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestMarkdown(t *testing.T) {
	for reply, want := range map[string]string{
		"## Tides\n\n3. *High* at `6`":        `<h5>Tides</h5><ol start="3"><li><p><em>High</em> at <code>6</code></p></li></ol>`,
		"| a |\n|---|\n| b \\| c |":           `<div class="scroll"><table><thead><tr><td>a</td></tr></thead><tr><td>b | c</td></tr></table></div>`,
		"```\n<b> &amp;\n```":                 "<pre>&lt;b&gt; &amp;amp;\n</pre>",
		"<div onclick=x>\nfish &amp; chips":   "<p>&lt;div onclick=x&gt;\nfish &amp; chips</p>",
		`[log](<a"b>) ![map](m.png)`:          `<p><span title="a&#34;b">[log]</span> Image: <span title="m.png">[map]</span></p>`,
		"Yes [1][2].\n\n[2]: http://a.test/b": `<p>Yes <span title="http://a.test/b">[1][2]</span>.</p><p>[2]: http://a.test/b</p>`,
	} {
		if got := rendered(t, reply); got != want {
			t.Errorf("%q:\n got %s\nwant %s", reply, got, want)
		}
	}
}

func TestAClaimIsColouredAcrossMarkup(t *testing.T) {
	claim := score.Claim{Label: score.Contradicted, Places: []prose.Place{{Words: prose.Range{4, 18}, Markers: []prose.Range{{19, 22}}}}}
	want := `<p>Hi! <span data-claim="1" class="bad">Built </span><b><span data-claim="1" class="bad ends">1817</span></b> <span data-claim="1" class="bad marker">[1]</span></p>`
	if got := rendered(t, "Hi! Built **1817** [1]", claim); got != want {
		t.Errorf("got %s", got)
	}
}

func TestNoReplyMakesMarkupOrLosesAWord(t *testing.T) {
	parts := []string{"\n", "\n\n", " ", "\t", "# ", "- ", "1. ", "> ", "|", "|---|\n", "*", "**", "`", "\n```\n", "[", "]", "](x)", "[1]", "![", "<", ">", "<img src=x>", `"`, "\\", "&", "\r\n", " WORD ", " WORD "}
	ours := regexp.MustCompile(`</?(p|h5|blockquote|hr|ul|ol|li|pre|code|em|b|div|table|thead|tr|td|span)( (start|class|title|data-claim)="[^"<>]*")*>`)
	dice := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		var reply strings.Builder
		for range dice.IntN(14) {
			reply.WriteString(parts[dice.IntN(len(parts))])
		}
		claim := score.Claim{Label: score.Supported, Places: []prose.Place{{Words: prose.Range{dice.IntN(20), dice.IntN(60)}}}}
		text := ours.ReplaceAllString(rendered(t, reply.String(), claim), "")
		// What follows a fence on its line only names a language.
		shown := regexp.MustCompile("```.*").ReplaceAllString(reply.String(), "")
		if strings.ContainsAny(text, "<>") || strings.Count(html.UnescapeString(text), "WORD") < strings.Count(shown, "WORD") {
			t.Fatalf("%q shows as %q", &reply, text)
		}
	}
}
