package browsertest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"citetrap/internal/test/debertatest"
	"citetrap/internal/test/viewertest"
	"citetrap/judge"
	"citetrap/judge/judges"
	"citetrap/judge/nli/matrix"
	"citetrap/llm"
	"citetrap/llm/mock"
	"citetrap/run"
)

func openJudge(t *testing.T, name string, model *mock.Server) judge.Judge {
	t.Setenv("CITETRAP_CACHE", t.TempDir())
	options := judges.Options{Config: &llm.Config{}}
	if model != nil {
		options.BaseURL = model.Start(t)
	}
	j, err := judges.Open(t.Context(), name, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = judges.Close(j) })
	return j
}

func TestABoardIsJudgedAgain(t *testing.T) {
	for _, kind := range []string{"nli", "llm"} {
		t.Run(kind, func(t *testing.T) {
			var j judge.Judge
			switch {
			case kind == "llm":
				j = openJudge(t, "llm:mock", &mock.Server{})
			case matrix.Vectorised():
				j = openJudge(t, "nli:"+debertatest.Write(t), nil)
			default:
				t.Skip("the nli judge refuses this processor")
			}
			dir := viewertest.Runs(t)
			address := viewertest.Serve(t, dir, &mock.Server{})
			b := open(t, address+hasty+"?q=built")
			b.sees("#open .verdict b + span", "by the text judge")
			viewertest.Judge(t, dir, j)
			b.sees("#open .verdict p", "by the "+kind)
			b.sees("#open .verdict b + span", "by the text judge")
			b.click(".switch a")
			b.sees("#open .question", "Who built")
			b.sees("#open .verdict b + span", "by the "+kind)
			b.press("j")
			b.sees("#open .question", "What does the lamp")
			b.sees("#open .verdict b + span", "by the "+kind)

			b.click(".masthead nav a")
			b.sees(".group .soft", "judge "+kind)
			b.until(`document.querySelectorAll(".ranking tbody:not(.unranked) .name").length === 2`)
			b.choose("judge", "gold")
			b.click(".controls button")
			b.sees(".group .soft", "judge gold")
			b.click(`.masthead a[href^="/compare"]`)
			b.sees(".finding", "under the gold judge")
			b.click(".controls button")
			b.until(`location.search.includes("a=") && document.querySelector(".finding").textContent.includes("gold judge")`)
			b.choose("judge", j.Identity().String())
			b.click(".controls button")
			b.sees(".finding", "under the "+kind)
		})
	}
}

func TestTiesAndUnrankedRuns(t *testing.T) {
	dir := viewertest.Runs(t)
	next := viewertest.Begin(t, filepath.Join(dir, "begun"))
	next()
	b := open(t, viewertest.Serve(t, dir, &mock.Server{})+"/?sort=name")
	b.sees(".ranking tbody:last-child.unranked", "begun")
	b.click("[data-sort=name]")
	b.until(`[...document.querySelectorAll(".ranking .name a")].map((a) => a.textContent[0]).join("") === "chb"`)
	b.sees(".plot .unranked", "begun (no rank)")

	b.choose("metric", "accuracy")
	b.click(".controls button")
	b.sees(".ranking tbody tr:first-child .ties", "tied with "+viewertest.OddName)
	b.sees(".ranking .rank", "1-2")
	b.back()
	b.until(`!location.search.includes("metric") && document.querySelector("[name=metric]").value === "ideal_rate"`)

	// The board goes on while a control has the focus, and the choice in it stays.
	b.choose("metric", "faithfulness")
	next()
	b.sees(".unranked", "2 of 6 scored")
	b.until(`document.activeElement.value === "faithfulness"`)
}

func TestThePlotNamesRunsThatCoincide(t *testing.T) {
	dir := viewertest.Runs(t)
	for i := range 9 {
		if err := os.CopyFS(filepath.Join(dir, fmt.Sprint("another-", i)), os.DirFS(filepath.Join(dir, "careful"))); err != nil {
			t.Fatal(err)
		}
	}
	b := open(t, viewertest.Serve(t, dir, &mock.Server{}))
	b.do(chromedp.EmulateViewport(390, 800))
	b.until(`document.querySelectorAll(".plot a text").length === 11 && document.documentElement.scrollWidth <= 390`)
}

func TestAJudgeThatFailsIsNotHidden(t *testing.T) {
	dir := viewertest.Runs(t)
	viewertest.Judge(t, dir, openJudge(t, "llm:mock", &mock.Server{Reply: mock.Say("Lovely weather.")}))
	address := viewertest.Serve(t, dir, &mock.Server{})
	b := open(t, address+hasty+"/disputes")
	b.sees(".notice", "unjudged claim")
	b.do(chromedp.Navigate(address + "/?judge=llm&metric=accuracy"))
	b.sees(".unranked .tag", "error")
}

func TestANewJudgeLeavesTheOpenTraceAlone(t *testing.T) {
	dir := viewertest.Runs(t)
	b := open(t, viewertest.Serve(t, dir, &mock.Server{})+hasty+"?q=built")
	b.click("#open .hits summary")
	w, err := run.Lock(filepath.Join(dir, viewertest.OddName))
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(w.AddJudge(judge.Identity{Kind: judge.LLM, Model: "begun", Revision: judge.Revision}), w.Close()); err != nil {
		t.Fatal(err)
	}
	b.sees(".switch a", "llm:begun")
	b.sees("#open .hits [open] .quote", "")
	b.do(chromedp.Reload())
	b.sees("#open .said mark", "1817")
}

func TestABoardOfRepliesOpensWithItsRanking(t *testing.T) {
	b := open(t, viewertest.Serve(t, viewertest.Replies(t), &mock.Server{}))
	for _, size := range [][2]int64{{1280, 720}, {390, 660}} {
		b.do(chromedp.EmulateViewport(size[0], size[1]))
		b.until(`scrollY === 0 && document.querySelector(".ranking .metric").getBoundingClientRect().bottom < innerHeight`)
	}
}

func TestTheGapThatATieNeedsNamesItsPair(t *testing.T) {
	b := open(t, viewertest.Serve(t, viewertest.Study(t), &mock.Server{}))
	b.sees(`.name[data-value="thrice"] + .metric .gap`, "gap to new/model: ~ (needs ")
	b.sees(".notes li", "how far apart those two runs")
}
