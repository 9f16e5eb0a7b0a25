package browsertest

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"citetrap/internal/test/viewertest"
	"citetrap/leaderboard"
	"citetrap/llm/mock"
)

// lists waits until the list holds these questions, whose ids are given sorted.
func (b tab) lists(ids string) {
	b.Helper()
	b.until(fmt.Sprintf(`[...document.querySelectorAll("#items a:not([hidden])")].map((a) => a.dataset.id).sort().join(" ") === %q`, ids))
}

func TestTheComparePageShowsWhatTheCommandCompares(t *testing.T) {
	dir := viewertest.Study(t)
	address := viewertest.Serve(t, dir, &mock.Server{})
	b := open(t, address)
	for _, test := range []struct{ a, b, below, listed, failing, passing string }{
		{"reworded", "model", "", "lamp mill/1 people sound", "lamp mill/1 people sound", ""},
		{"thrice", "new/model", "", "built ferry lamp mill/1 people sound", "", "lamp sound"},
		{"before", "after", "chat", "r1 r2 r3 r4", "r2", "r1"},
	} {
		dirs := []string{filepath.Join(dir, test.below, test.a), filepath.Join(dir, test.below, test.b)}
		compared, err := leaderboard.NewFolders(leaderboard.Verdicts{}, dirs...).Compare(dirs...)
		if err != nil {
			t.Fatal(err)
		}
		c := compared[0]
		b.do(chromedp.Navigate(address + "/compare?a=" + test.a + "&b=" + test.b))
		b.lists(test.listed)
		moves := 0
		for from, row := range c.Moves {
			for to, n := range row {
				moves++
				b.until(fmt.Sprintf(`parseInt(document.querySelector('.moves [data-filter="move=%s-%s"]').textContent) === %d`, from, to, n))
			}
		}
		b.until(fmt.Sprint(`document.querySelectorAll(".moves a").length === `, moves))
		b.sees(".key-moves a", fmt.Sprint(len(c.NewlyFailing), " newly failing"))
		b.click(`[data-filter="move=newly_failing"]`)
		b.lists(test.failing)
		b.click(`[data-filter="move=newly_passing"]`)
		b.lists(test.passing)
	}

	// The bars count the four questions that are the same, and no other can be opened.
	b.do(chromedp.Navigate(address + "/compare?a=reworded&b=model&q=built"))
	b.sees(".sides > :first-child .counts", "4 ideal")
	b.sees("#open .notice", "another text or gold answer")
}

func TestARowOfTrialsHasAPage(t *testing.T) {
	dir := viewertest.Study(t)
	for name, address := range map[string]string{
		"served": viewertest.Serve(t, dir, &mock.Server{}), "one file": exported(t, dir, "board.html", false), "folder": exported(t, dir, "site", false),
	} {
		t.Run(name, func(t *testing.T) {
			b := open(t, address)
			b.click(`.name[data-value="thrice"] a`)
			b.sees(".trials", "varies between trials on 2 questions")
			b.sees(".readings tr:last-child", "66.7%")
			b.until(`document.querySelector("#items [data-id=lamp]:first-child + [data-id=sound]")`)
			b.sees("#items [data-id=sound] .result", "Right answer, trustworthy citations trials 1, 3")
			b.sees("#items [data-id=sound] .result", "typo trial 2")
			b.sees("#open .trial[open] summary", "Trial 2 Wrong answer")
			b.press("j")
			b.sees("#open .typo-ids", "It cited")
			b.click("#open .trial summary")
			b.sees("#open .claim .chip", "supported")
			b.click(`[data-filter="trials=unsteady"]`)
			b.lists("lamp sound")
			b.click(".trial-link:last-child")
			b.sees("h1", "thrice-trial-3")

			// Two folders have one name.
			b.click(".masthead nav a")
			b.click(`.name[data-value="new/model"] a`)
			b.sees("h1", "new/model")
			b.press("j")
			b.sees("#open .question", "What does the lamp")
		})
	}
}

func TestWithoutGoldAnswersTheFilterTellsFaultsApart(t *testing.T) {
	b := open(t, viewertest.Serve(t, viewertest.Study(t), &mock.Server{})+"/runs/before")
	b.sees("select[name=cell]", "No claim at fault (2)")
	b.choose("cell", "ungraded")
	b.lists("r2 r3")
	b.choose("cell", "at_fault")
	b.lists("r1")
}
