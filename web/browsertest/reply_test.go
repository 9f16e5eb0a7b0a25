package browsertest

import (
	"testing"

	"github.com/chromedp/chromedp"

	"citetrap/internal/test/viewertest"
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

			b.sees(".reply", "## Skerry Light\n\nGlad to help!\n\n- Skerry Light is a lighthouse on Ulvay [1].\n")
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
