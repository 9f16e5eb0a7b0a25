package browsertest

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"citetrap/internal/test/viewertest"
	"citetrap/llm/mock"
)

var hasty = "/runs/" + url.PathEscape(viewertest.OddName)

func served(t *testing.T) string { return viewertest.Serve(t, viewertest.Runs(t), &mock.Server{}) }

func TestLeaderboard(t *testing.T) {
	b := open(t, served(t))
	b.sees(".example mark", "1817")
	b.sees(".ranking tbody tr:first-child", "careful")
	b.until(`document.querySelector(".bar").offsetWidth === document.querySelector(".bar .ideal").offsetWidth`)
	b.click("[data-sort=fabrication_rate]")
	b.until(`document.querySelector("[aria-sort=ascending]") && document.querySelector(".ranking .name a").textContent === "careful"`)
	b.click("[data-sort=fabrication_rate]")
	b.sees(".ranking tbody tr:first-child", viewertest.OddName)
	b.do(chromedp.Reload())
	b.sees(".ranking tbody tr:first-child", viewertest.OddName)
	b.click(".example a")
	b.sees("#open .said mark", "1817")
}

// countsAreRows chooses each option of a filter in turn, and then the one that was chosen.
func countsAreRows(b tab, name string) {
	b.Helper()
	before, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string](fmt.Sprintf(`document.querySelector("select[name=%s]").value`, name)))
	options, err := chromedp.Run(b.ctx, chromedp.Evaluate[[][]string](fmt.Sprintf(
		`[...document.querySelector("select[name=%s]").options].slice(1).map((o) => [o.value, o.text.match(/\((\d+)\)$/)[1]])`, name)))
	if err != nil || len(options) < 2 {
		b.Fatal(options, err)
	}
	for _, option := range options {
		b.choose(name, option[0])
		b.until(`document.querySelectorAll("#items a:not([hidden])").length === ` + option[1])
	}
	b.choose(name, before)
}

// exploreHasty goes through a run's page, served or exported.
func exploreHasty(b tab) {
	b.click(`[data-filter="cell=correct_but_fabricated"]`)
	b.sees("#count", "1 of 3, filtered from 6")
	b.sees("#open .quote mark", "It was built in 1871 by Maren Holt.")
	b.press("j")
	b.sees("#open .void", "No such passage")
	b.press("j")
	b.sees("#open .typo-ids", "It cited")
	b.do(chromedp.Reload())
	b.sees("#count", "3 of 3")
	b.sees("#open .typo-ids", "It cited")
	b.press("k")
	b.sees("#open .question", "How many inhabitants")

	// A cell opens its first question, though the one that is open is in it, and Back undoes that.
	b.click("#clear")
	b.click(`[data-filter="cell=correct_but_fabricated"]`)
	b.sees("#open .question", "Who built")
	b.back()
	b.until(`document.querySelector("#clear").hidden`)
	b.sees("#open .question", "How many inhabitants")

	b.click(`[data-filter="cell=correct_but_fabricated.false_source"]`)
	b.sees("#count", "1 of 2, filtered from 6")
	countsAreRows(b, "label")
	b.choose("label", "invented")
	countsAreRows(b, "cell")
	b.click("#clear")
	// One word is only in a claim, and the other only in its passage.
	b.search("zorn elm")
	b.sees("#count", "1 of 1, filtered from 6")
	b.sees("#open .question", "Brannock Mill")
	b.click("#clear")
	b.search("oxmouth")
	b.sees("#count", "1 of 1, filtered from 6")
	b.sees("#open .tag", "edited by a trap")
	b.click("#clear")

	b.click(`#items [data-id="mill/1"]`)
	for _, selector := range []string{"#open .question", "#open .verdict", "#open .claim .said", "#open .claim .quote", "#open .query"} {
		b.sees(selector, viewertest.Markup)
	}
	b.click("#open .messages summary")
	b.sees("#open .reasoning", viewertest.Markup)
}

func TestCellsTracesAndMarkup(t *testing.T) { exploreHasty(open(t, served(t)+hasty)) }

func TestExport(t *testing.T) {
	dir := viewertest.Runs(t)
	for _, test := range []struct{ source, out string }{{dir, "board.html"}, {dir, "site"}, {filepath.Join(dir, viewertest.OddName), "run.html"}} {
		t.Run(test.out, func(t *testing.T) {
			b := open(t, exported(t, test.source, test.out, false))
			if test.source == dir {
				b.click(".ranking tbody tr:last-child a")
			}
			b.sees(".facts", "invented for tests; licence: CC0")
			exploreHasty(b)
			if test.source == dir {
				b.click(".masthead nav a")
				b.sees(".ranking", "careful")
			}
		})
	}
}

func TestCompare(t *testing.T) {
	b := open(t, served(t)+"/compare")
	b.sees(".finding", "careful has a higher ideal rate")
	b.click(`[data-filter="move=ideal-correct_but_fabricated"]`)
	b.sees("#count", "1 of 3, filtered from 6")
	b.choose("label", "miscopied")
	b.sees("#count", "1 of 1, filtered from 6")
	seesBoth := func() {
		b.sees(".pair > :first-child .chip", "supported")
		b.sees(".pair > :last-child .chip", "miscopied")
	}
	seesBoth()
	b.do(chromedp.Reload())
	seesBoth()
	b.click(".key-moves a")
	b.sees("#count", "1 of 6")
	countsAreRows(b, "label")
	b.until(`[...document.querySelectorAll(".gaps tr.soft td:nth-of-type(3)")].some((gap) => /^[+−]\d/.test(gap.textContent))`)
}

func TestLive(t *testing.T) {
	// The model's second search waits until the page has shown its first.
	shown := make(chan struct{})
	model := &mock.Server{Reply: func(request mock.Request) mock.Reply {
		if strings.Contains(request.Last(), "Maren Holt") {
			select {
			case <-shown:
			case <-t.Context().Done():
			}
		}
		return mock.Model(request)
	}}
	b := open(t, viewertest.Serve(t, t.TempDir(), model)+"/live?model=mock")
	b.click("[name=question]")
	b.press("Which lighthouse is on Ulvay?" + kb.Enter)
	b.sees("#try-out .hits", "Skerry Light")
	b.sees("#try-out .working", "Waiting for mock")
	close(shown)
	for range 2 {
		b.sees("#try-out .claim .chip", "supported")
		b.until(`document.querySelectorAll("#try-out .step").length === 2 && !document.querySelector(".working")`)
		b.do(chromedp.Reload())
	}
}

func TestARunBeingWritten(t *testing.T) {
	dir := t.TempDir()
	next := viewertest.Begin(t, filepath.Join(dir, "new"))
	next()
	b := open(t, viewertest.Serve(t, dir, &mock.Server{})+"/runs/new")
	b.sees(".head", "incomplete: 1 of 6 scored")
	b.search("many inhabitants")
	b.sees("#count", "0 questions, filtered from 1")
	for range 5 {
		next()
	}
	b.sees("#count", "1 of 1, filtered from 6")
	b.sees("#open .question", "How many inhabitants")
	b.until(`document.activeElement.value === "many inhabitants" && !document.querySelector(".head").textContent.includes("incomplete")`)
}

func TestReview(t *testing.T) {
	b := open(t, served(t)+"/runs/careful/review")
	b.press("4")
	b.sees(".claim", "Claim 2")
	b.sees(".context", "Question")
	b.press(kb.ArrowLeft)
	b.sees("[aria-pressed]", "contradicted")
	b.press("1")
	b.sees(".claim", "Claim 2")
	b.press("3")
	b.sees(".progress", "2 of 6")
	b.click(".head a")
	b.sees("#check", "1of the 1 that you do not")
	b.sees("#check .sum", "100.0% × (1 − 1/2) = 50.0%")
	b.click(".weights summary")
	b.sees(".weights tr", "acceptednot supported1")
}

func TestNoPageIsWiderThanAPhone(t *testing.T) {
	address := served(t)
	b := open(t, address)
	b.do(chromedp.EmulateViewport(390, 800))
	for _, path := range []string{"/", hasty + "?q=mill", hasty + "/review", hasty + "/disputes", "/compare?q=mill", "/live"} {
		b.do(chromedp.Navigate(address + path))
		b.until(`document.documentElement.scrollWidth <= 390`)
	}
}

func TestAPhoneMovesBetweenTraces(t *testing.T) {
	b := open(t, served(t)+hasty+"?q=built")
	b.do(chromedp.EmulateViewport(390, 800))
	b.click(`[data-step="1"]`)
	b.sees("#open .question", "What does the lamp")
	b.inSight("#open .question")
	b.until(`document.querySelector("[name=cell]").offsetWidth === document.querySelector("#filters").offsetWidth`)
}

func TestAnUnknownQuestionHidesNothing(t *testing.T) {
	address := served(t)
	b := open(t, address)
	for _, path := range []string{hasty + "?q=nothing", "/compare?q=nothing"} {
		b.do(chromedp.Navigate(address + path))
		b.sees("#open .notice", "has no question")
		b.press("j")
		b.sees("#open .question", "Who built")
	}
}

func TestAnExportWithoutTracesKeepsIdsAndLabels(t *testing.T) {
	b := open(t, exported(t, filepath.Join(viewertest.Runs(t), viewertest.OddName), "run.html", true))
	b.choose("label", "contradicted")
	b.sees("#items [aria-current]", "built")
	b.sees("#open .chip", "contradicted")
	b.sees("#open td code", "p_")
}

func TestLabellingARunInProgress(t *testing.T) {
	dir := t.TempDir()
	next := viewertest.Begin(t, filepath.Join(dir, "new"))
	next()
	next()
	b := open(t, viewertest.Serve(t, dir, &mock.Server{})+"/runs/new/review")
	b.press("3")
	b.sees(".claim", "Claim 2")
	for range 4 {
		next()
	}
	for labelled := 2; labelled <= 6; labelled++ {
		b.press("1")
		b.sees(".progress", fmt.Sprint(labelled, " of 6"))
	}
	b.click(".progress a")
	b.sees("#check", "83.3%")
	b.inSight("#check h2")
}

func TestTheTokenLeavesTheAddress(t *testing.T) {
	const token = "sixteen-letters-or-more"
	address := viewertest.ServeWith(t, viewertest.Runs(t), &mock.Server{}, nil, token)
	b := open(t, address)
	b.sees("h1", "needs its token")
	b.click("[name=token]")
	b.press(token + kb.Enter)
	b.sees(".ranking", "careful")
	b.do(chromedp.Navigate(address + "/?token=" + token))
	b.until(`location.search === "" && document.querySelector(".ranking")`)
}
