package web

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"citetrap/run"
	"citetrap/web/page"
)

func (v *Viewer) boardPage(c echo.Context) error {
	watch := v.shelf.watch("")
	board, err := v.shelf.board(c.QueryParam("judge"), c.QueryParam("metric"))
	switch {
	case errors.Is(err, run.ErrNoRuns):
		return show(c, http.StatusOK, "No runs yet", page.Message{Heading: "No runs yet", Text: err.Error() + ". They will appear here.", Watch: watch})
	case err != nil:
		return show(c, http.StatusBadRequest, "Leaderboard", page.Message{Heading: "There is nothing to rank", Text: err.Error(), Watch: watch})
	}
	view := page.NewBoard(page.Site{}, board)
	view.Judges, view.Watch = page.NewJudgeChoice(c.QueryParam("judge"), judgesBelow(v.shelf.dir)...), watch
	return show(c, http.StatusOK, "Leaderboard", view)
}

func (v *Viewer) entries(c echo.Context) (any, error) {
	board, err := v.shelf.board(c.QueryParam("judge"), c.QueryParam("metric"))
	if err != nil {
		return nil, err
	}
	problems := make([]string, len(board.Problems))
	for i, problem := range board.Problems {
		problems[i] = problem.Error()
	}
	return map[string]any{"metric": board.Metric.Name, "runs": board.Entries(), "notes": board.Notes(), "problems": problems}, nil
}

func (v *Viewer) stamp(c echo.Context) (any, error) {
	return map[string]string{"stamp": v.shelf.watch(c.QueryParam("run")).Stamp}, nil
}
