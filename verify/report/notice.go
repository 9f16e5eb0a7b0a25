package report

import (
	"slices"
	"strings"

	"citetrap/internal/document"
	"citetrap/internal/text"
)

var (
	botCheck = text.Pattern(`(?im)^just a moment\W*$|checking (?:your browser|if the site connection)|` +
		`(?:verify|confirm|prove)(?:ing)? (?:that )?you(?: are|['’]re) (?:a )?(?:human|not a (?:ro)?bot)|are you a (?:ro)?bot|` +
		`(?:complete|solve) the (?:captcha|security check)|^attention required|^access denied\W*$|unusual traffic from your|` +
		`enable (?:javascript|js) and (?:cookies|disable)`)

	gone = `(?:not found|no longer (?:available|exists?)|(?:does not|doesn['’]t) exist|` +
		`(?:cannot|can['’]t|could not|couldn['’]t) be found|unavailable|(?:has been|was) (?:removed|deleted))`
	item = `(?:page|article|file|document|content|post|story|resource|url|product)`
	// A title or heading that says nothing else.
	goneTitle = text.Pattern(`(?i)^(?:\W|oops|whoops|sorry|error|http)*` +
		`(?:404|410|(?:404\W*)?(?:(?:the|this|that|requested) )*(?:` + item + ` (?:is |was )?)?` + gone + `)(?:\W|error|404)*$`)
	// A sentence that speaks of the very page.
	goneNotice = text.Pattern(`(?i)\b(?:(?:this|that|requested) ` + item + `(?: \S+)?|the ` + item + ` (?:that )?you[^.]{0,40}?) ` +
		`(?:is |was )?` + gone + `|\b(?:can['’]t|cannot|couldn['’]t|could not|unable to) (?:seem to )?find (?:the|that|this) ` + item +
		`|(?m:^\W*(?:sorry\W+)?(?:404\W+)?` + item + ` not found\b)`)

	titleBreaks = strings.NewReplacer(" | ", "\n", " · ", "\n", " • ", "\n", " — ", "\n", " – ", "\n", " - ", "\n", ": ", "\n")
)

// saysNotFound recognises an error page that is sent with a status of success.
func saysNotFound(url string, d document.Document, content string) bool {
	if len(content) < shortPage && goneNotice().MatchString(content) {
		return true
	}
	// A long page may be about the error, and its address then says so.
	if _, path, _ := strings.Cut(strings.TrimLeft(url, "htps:/"), "/"); len(content) >= shortPage && namesError(path) {
		return false
	}
	titles := strings.Split(titleBreaks.Replace(d.Title), "\n")
	for _, block := range d.Blocks[:min(len(d.Blocks), 3)] {
		if titles = append(titles, block.Heading); opensWithNotice(block.Text) {
			return true
		}
	}
	return slices.ContainsFunc(titles, func(title string) bool { return goneTitle().MatchString(title) || opensWithNotice(title) })
}

func namesError(path string) bool {
	words := text.Words(path)
	return slices.Contains(words, "404") || slices.Contains(words, "410") || strings.Contains(strings.Join(words, ""), "notfound")
}

func opensWithNotice(s string) bool {
	found := goneNotice().FindStringIndex(s[:min(len(s), 200)])
	return found != nil && found[0] < 20
}
