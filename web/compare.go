package web

import (
	"cmp"
	"errors"
	"maps"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"citetrap/leaderboard"
	"citetrap/web/page"
)

func (v *Viewer) comparePage(c echo.Context) error {
	view := &page.Compare{Chosen: [2]string{c.QueryParam("a"), c.QueryParam("b")}}
	view.Judges = page.NewJudgeChoice(c.QueryParam("judge"), judgesBelow(v.shelf.dir)...)
	status := http.StatusOK
	if err := v.fillComparison(view, c.QueryParam("judge"), c.QueryParam("q")); err != nil {
		status, view.Problem = statusOf(err)
	}
	return show(c, status, "Compare", view)
}

func (v *Viewer) fillComparison(view *page.Compare, judgeName, questionID string) error {
	folders, err := v.shelf.find(judgeName)
	view.Names = slices.Sorted(maps.Values(folders.Names))
	if err == nil && slices.Contains(view.Chosen[:], "") {
		view.Chosen, err = v.choosePair(folders, view.Chosen)
	}
	if err != nil {
		return err
	}
	comparison, err := v.compare(view.Chosen, judgeName)
	if err != nil {
		return err
	}
	sides, err := v.pair(view.Chosen, comparison.Sides[0].Method.JudgeDigest)
	if err != nil {
		return err
	}
	return view.Fill(comparison, sides, questionID)
}

// choosePair fills in the names that are empty with the best rows on one corpus. Two of one table come first.
func (v *Viewer) choosePair(folders leaderboard.Folders, chosen [2]string) ([2]string, error) {
	if _, err := named(folders, cmp.Or(chosen[:]...)); err != nil && chosen != [2]string{} {
		return chosen, err
	}
	board, err := v.shelf.board(folders.Judge, "")
	if err != nil {
		return chosen, err
	}
	for _, sameTable := range []bool{true, false} {
		rows := append(board.Entries(), board.Runs()...)
		for _, a := range rows {
			for _, b := range rows {
				wanted := a.Dir != b.Dir && a.Name == cmp.Or(chosen[0], a.Name) && b.Name == cmp.Or(chosen[1], b.Name)
				if wanted && (a.Group == b.Group || !sameTable) && a.Method.Settings.Corpus.Digest == b.Method.Settings.Corpus.Digest {
					return [2]string{a.Name, b.Name}, nil
				}
			}
		}
	}
	return chosen, errors.New("a comparison needs two runs on one corpus; choose two above, or make another with 'citetrap run'")
}

// compare is what the compare command does with two folders.
func (v *Viewer) compare(names [2]string, judgeName string) (*leaderboard.Comparison, error) {
	folders, err := v.shelf.find(judgeName)
	a, noA := named(folders, names[0])
	b, noB := named(folders, names[1])
	if err := cmp.Or(noA, noB, err); err != nil {
		return nil, err
	}
	folders.Judge = v.shelf.judgeFor(judgeName, a, b)
	comparisons, err := folders.Compare(a, b)
	if err != nil {
		return nil, err
	}
	return comparisons[0], nil
}

func (v *Viewer) pair(names [2]string, judgeName string) ([]*leaderboard.Judged, error) {
	a, noA := v.shelf.judged(names[0], judgeName)
	b, noB := v.shelf.judged(names[1], judgeName)
	return []*leaderboard.Judged{a, b}, cmp.Or(noA, noB)
}

func (v *Viewer) pairPart(c echo.Context) (page.View, error) {
	sides, err := v.pair([2]string{c.QueryParam("a"), c.QueryParam("b")}, c.QueryParam("judge"))
	if err != nil {
		return nil, err
	}
	return page.Site{}.Question(c.QueryParam("q"), sides...)
}

func (v *Viewer) comparison(c echo.Context) (any, error) {
	return v.compare([2]string{c.QueryParam("a"), c.QueryParam("b")}, c.QueryParam("judge"))
}
