package web

import (
	"errors"
	"net/http"
	"slices"
	"strconv"

	"github.com/labstack/echo/v4"

	"citetrap/judge"
	"citetrap/leaderboard/review"
	"citetrap/web/page"
)

func (v *Viewer) review(c echo.Context) (*page.Review, error) {
	j, err := v.oneRun(c)
	if err != nil {
		return nil, err
	}
	opened, err := review.Open(j.Runs[0], j.Judge)
	return &page.Review{Review: opened, Run: j.Name, Judge: j.Judge.Digest()}, err
}

func reviewPage(c echo.Context, view *page.Review) error {
	number, _ := strconv.Atoi(c.QueryParam("n")) // no number means the next claim
	view.Card = view.CardAt(number)
	return show(c, http.StatusOK, "Review of "+view.Run, view)
}

func labelByForm(c echo.Context, view *page.Review) error {
	number, err := view.Save(c.FormValue("id"), review.Label(c.FormValue("label")))
	if err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, view.URL(number+1))
}

func reviewState(c echo.Context, view *page.Review) error {
	return replyOK(c, map[string]any{"next": view.CardAt(0), "result": view.Result()})
}

func (v *Viewer) labelByJSON(c echo.Context, view *page.Review) error {
	var given struct {
		ID    string       `json:"id"`
		Label review.Label `json:"label"`
	}
	if err := readJSON(c, &given); err != nil {
		return err
	}
	if _, err := view.Save(given.ID, given.Label); err != nil {
		return err
	}
	// Only a review that is opened again has the label.
	return with(v.review, reviewState)(c)
}

func (v *Viewer) disputed(c echo.Context) (*page.Disputes, error) {
	j, err := v.oneRun(c)
	if err != nil {
		return nil, err
	}
	r, identity, otherName := j.Runs[0], j.Judge, c.QueryParam("other")
	if otherName == "" {
		at := slices.IndexFunc(r.Judges, func(other judge.Identity) bool { return other != identity })
		if at < 0 {
			return nil, errors.New("this run has one judge; add another with: citetrap judge RUN --judge nli")
		}
		otherName = r.Judges[at].Digest()
	}
	other, err := r.ChooseJudge(otherName)
	if err != nil {
		return nil, err
	}
	disputes, err := review.Disputed(r, identity, other)
	return &page.Disputes{Run: j.Name, Judge: identity.Digest(), Disputes: disputes}, err
}

func disputesPage(c echo.Context, view *page.Disputes) error {
	return show(c, http.StatusOK, "Judges of "+view.Run, view)
}

func disputes(c echo.Context, view *page.Disputes) error { return replyOK(c, view.Disputes) }
