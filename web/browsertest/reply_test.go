package browsertest

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"citetrap/internal/test/viewertest"
	"citetrap/judge"
	"citetrap/judge/lexical"
	"citetrap/llm/mock"
)

func TestWrittenRepliesWithoutGoldAnswers(t *testing.T) {
	dir := viewertest.Replies(t)
	for name, address := range map[string]string{"served": viewertest.Serve(t, dir, &mock.Server{}), "exported": exported(t, dir, "board.html", false)} {
		t.Run(name, func(t *testing.T) {
			b := open(t, address)
			b.sees(".ranking .metric", "%")
			b.click(".ranking .name a")
			b.sees(".overview", "no gold answers")
			b.sees(`#items [data-id=r2]`, "No claim at fault")
			b.sees(`#items [data-id=r3]`, "No claim to check")

			b.sees(".reply h5", "Skerry Light")
			b.sees(".reply li", "Skerry Light is a lighthouse on Ulvay [1].")
			b.sees(".reply", viewertest.Markup)
			b.sees(".reply .bad[aria-current]", "Ulvay has 214 inhabitants")
			b.sees(".reply .bad.marker", "[2]")
			b.sees(".chosen .quote mark", "It has 412 inhabitants.")
			b.press("n")
			b.sees(".chosen .claim .chip", "disclosed")
			b.sees(".reply .owned[aria-current]", "Odd Rask")

			b.do(chromedp.EmulateViewport(390, 800))
			b.click(".reply .good")
			b.sees(".chosen .quote mark", "Skerry Light is a lighthouse")
			b.inSight(".chosen .claim:not([hidden])")
			b.until(`document.querySelectorAll(".chosen .claim:not([hidden])").length === 1 && document.documentElement.scrollWidth <= 390`)
		})
	}
}

const richReply = "Skerry Light is a **lighthouse** on Ulvay [1].\n\n" +
	"| Island | Inhabitants |\n|---|---|\n| Ulvay | 214 [2] |\n\n" +
	"Run this [1]:\n\n```sh\nlamp --burn <oil>\n```\n\n" +
	"![a map](http://localhost:1/map.png) [more](javascript:window.ran=true)\n\n" +
	"Its lamp burns colza oil [1]. It was built in 1817 [1]."

func richRun(t *testing.T) string {
	dir := t.TempDir()
	viewertest.Score(t, filepath.Join(dir, "rich"), "Ulvay has 412 inhabitants [2].", richReply)
	return dir
}

func TestRepliesAreMarkdownWithClaimsInPlace(t *testing.T) {
	dir := richRun(t)
	for _, address := range []string{viewertest.Serve(t, dir, &mock.Server{}) + "/runs/rich", exported(t, filepath.Join(dir, "rich"), "run.html", false)} {
		b := open(t, address+"?q=r2")
		b.sees(".reply b .good", "lighthouse")
		b.sees(".reply table td .bad", "214")
		b.sees(".reply pre .bad", "lamp --burn <oil>")
		b.sees(".reply", "Image: [a map]")
		b.until(`document.querySelector(".reply :is(a, img, [href], [src])") === null`)
		b.click(".reply pre .bad")
		b.sees(".chosen .claim .said", "--burn")
		b.click(".as-written summary")
		b.sees(".as-written pre", richReply)
	}
}

func TestTheChosenClaimIsInTheAddress(t *testing.T) {
	const token = "sixteen-letters-or-more"
	dir := richRun(t)
	viewertest.Judge(t, dir, skipsAClaim{lexical.New()})
	address := viewertest.ServeWith(t, dir, &mock.Server{}, nil, token)
	chosen := func(b tab, text string) {
		b.Helper()
		b.sees(".chosen .claim .said", text)
		b.sees(".reply [aria-current]", text)
	}
	b := open(t, address+"/runs/rich?judge=text&q=r2&claim=1")
	b.click("[name=token]")
	b.press(token + kb.Enter)
	chosen(b, "on Ulvay")
	b.press("p")
	chosen(b, "built in 1817")
	b.press("p")
	b.do(chromedp.Reload())
	chosen(b, "colza oil")

	// The other judge gives the claim another number.
	b.click(".switch a[href]")
	b.sees("#open .verdict b + span", "by the llm")
	chosen(b, "colza oil")
	b.press("k")
	b.until(`location.search.includes("q=r1") && !location.search.includes("claim=")`)

	b.do(chromedp.Navigate(address + "/compare?a=rich&b=rich&judge=text&q=r2&claim=1"))
	const cardOfA = ".pair > :first-child .chosen .claim .said"
	b.sees(cardOfA, "on Ulvay")
	b.press("pp")
	b.sees(cardOfA, "colza oil")
	b.choose("judge", "llm:skips")
	b.click(".controls button")
	b.sees(".finding", "under the llm")
	b.sees(cardOfA, "colza oil")
}

// skipsAClaim is the text judge, but finds no fact in a reply's first statement.
type skipsAClaim struct{ judge.Judge }

func (skipsAClaim) Identity() judge.Identity {
	return judge.Identity{Kind: judge.LLM, Model: "skips", Revision: judge.Revision}
}

func (j skipsAClaim) Read(ctx context.Context, reply judge.Reply, statements []judge.Statement) ([]judge.Finding, error) {
	findings, err := j.Judge.Read(ctx, reply, statements)
	if len(findings) > 2 {
		findings[0] = judge.Finding{Stance: judge.NoFact}
	}
	return findings, err
}

func TestAFilterOpensOnTheClaimThatMatched(t *testing.T) {
	b := open(t, viewertest.Serve(t, richRun(t), &mock.Server{})+"/runs/rich?q=r2")
	b.sees(".chosen .claim .said", "214")
	b.search("colza")
	b.sees(".chosen .claim .said", "colza oil")
	b.click("#clear")
	b.do(chromedp.Navigate(viewertest.Serve(t, viewertest.Replies(t), &mock.Server{}) + "/runs/replies?label=disclosed"))
	b.sees(".chosen .claim .said", "Odd Rask")
	b.inSight(".reply [aria-current]")
}

func TestTheCardScrollsToTheDecidingSentence(t *testing.T) {
	long := strings.Repeat("The keepers wrote down the weather. ", 150) + "It was built in 1871."
	dir := t.TempDir()
	viewertest.ScoreAgainst(t, filepath.Join(dir, "long"), long, "The keepers wrote down the weather [1]. It was built in 1871 [1].")
	address := viewertest.Serve(t, dir, &mock.Server{}) + "/runs/long?q=r1&claim=2"
	b := open(t, address)
	for _, width := range []int64{1280, 390} {
		b.do(chromedp.EmulateViewport(width, 800), chromedp.Navigate(address))
		// What a finger would touch there is the sentence itself, and the claim is in sight too.
		for _, selector := range []string{".claim[aria-current] .quote mark", ".claim[aria-current] .said", ".reply [aria-current]"} {
			b.until(fmt.Sprintf(`((e, r = e.getClientRects()[0]) => e.contains(document.elementFromPoint(r.x + 3, r.y + r.height / 2)))(document.querySelector(%q))`, selector))
		}
		b.sees(".claim[aria-current] .quote mark", "1871")
	}
}

func TestTheLabellingCardShowsWhoItIs(t *testing.T) {
	dir := t.TempDir()
	viewertest.Score(t, filepath.Join(dir, "short"), "## Skerry Light\n\nIt was built in 1871 [1].")
	b := open(t, viewertest.Serve(t, dir, &mock.Server{})+"/runs/short/review")
	b.sees(".context", "What is on Ulvay?")
	b.sees(".context .reply h5", "Skerry Light")
	b.sees(".context .reply [data-claim]", "It was built in 1871")
	b.until(`document.querySelector("main :is(.good, .bad, mark)") === null`)
	b.sees(".progress", "0 of 1 labelled")
}

func TestOneSentenceInTwoPlacesIsNoDispute(t *testing.T) {
	dir := t.TempDir()
	viewertest.Score(t, filepath.Join(dir, "twice"), "It has 412 inhabitants [2].\n\nIt has 412 inhabitants [1].")
	viewertest.Judge(t, dir, skipsAClaim{lexical.New()})
	address := viewertest.Serve(t, dir, &mock.Server{}) + "/runs/twice"
	b := open(t, address+"/disputes")
	b.sees(".head", "Both judges decided 2 claims. On 0 of them")
	b.do(chromedp.Navigate(address + "?q=r1&claim=2"))
	b.until(`document.querySelector(".claim[aria-current] [data-name=text] .chip").matches(".bad")`)
}
