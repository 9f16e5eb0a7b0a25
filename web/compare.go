package web

import (
	"errors"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"citetrap/internal/run"
	"citetrap/leaderboard"
	"citetrap/web/page"
)

func (v *Viewer) comparePage(c echo.Context) error {
	view := &page.Compare{Chosen: [2]string{c.QueryParam("a"), c.QueryParam("b")}}
	for _, dir := range v.shelf.dirs() {
		view.Names = append(view.Names, run.Name(dir))
	}
	if view.Problem = v.choosePair(&view.Chosen); view.Problem == nil {
		runs, judgeName, err := v.pair(view.Chosen, c.QueryParam("judge"))
		if view.Problem = err; err == nil {
			view.Problem = view.Fill(runs, judgeName, c.QueryParam("q"))
		}
	}
	status := http.StatusOK
	if view.Problem != nil {
		var text string
		status, text = statusOf(view.Problem)
		view.Problem = errors.New(text)
	}
	return show(c, status, "Compare", view)
}

// choosePair fills in the names that are empty with the best runs, from the other one's group if it can.
func (v *Viewer) choosePair(chosen *[2]string) error {
	if !slices.Contains(chosen[:], "") {
		return nil
	}
	board, err := v.shelf.board("", "")
	if err != nil {
		return err
	}
	var candidates []*leaderboard.Entry
	for _, group := range board.Groups {
		if slices.ContainsFunc(group.Entries, func(e *leaderboard.Entry) bool { return slices.Contains(chosen[:], e.Name) }) {
			candidates = group.Entries
		}
	}
	for _, entry := range slices.Concat(candidates, board.Entries()) {
		if at := slices.Index(chosen[:], ""); at >= 0 && !slices.Contains(chosen[:], entry.Name) {
			chosen[at] = entry.Name
		}
	}
	if slices.Contains(chosen[:], "") {
		return errors.New("a comparison needs two runs; make another with 'citetrap run' or 'citetrap demo'")
	}
	return nil
}

func (v *Viewer) pair(names [2]string, asked string) (runs [2]*run.Run, judgeName string, err error) {
	for i, name := range names {
		if runs[i], err = v.shelf.named(name); err != nil {
			return runs, "", err
		}
	}
	return runs, v.shelf.judgeFor(asked, runs[0].Judges, runs[1].Judges), nil
}

func (v *Viewer) askedPair(c echo.Context) ([2]*run.Run, string, error) {
	return v.pair([2]string{c.QueryParam("a"), c.QueryParam("b")}, c.QueryParam("judge"))
}

func (v *Viewer) pairPart(c echo.Context) (page.View, error) {
	runs, judgeName, err := v.askedPair(c)
	if err != nil {
		return nil, err
	}
	return page.NewPair(runs, judgeName, c.QueryParam("q"))
}

func (v *Viewer) comparison(c echo.Context) (any, error) {
	runs, judgeName, err := v.askedPair(c)
	if err != nil {
		return nil, err
	}
	comparisons, err := leaderboard.Compare(runs[:], judgeName)
	if err != nil {
		return nil, err
	}
	return comparisons[0], nil
}
