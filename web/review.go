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

func (v *Viewer) review(c echo.Context) (*review.Review, *page.Review, error) {
	j, err := v.oneRun(c)
	if err != nil {
		return nil, nil, err
	}
	opened, err := review.Open(j.Runs[0], j.Judge)
	return opened, &page.Review{Run: j.Name, Judge: j.Judge.Digest()}, err
}

func (v *Viewer) reviewPage(c echo.Context) error {
	opened, view, err := v.review(c)
	if err != nil {
		return err
	}
	number, _ := strconv.Atoi(c.QueryParam("n")) // no number means the next claim
	view.Card, view.Labelled, view.Claims = opened.Card(number), opened.Labelled(), opened.Claims()
	return show(c, http.StatusOK, "Review of "+view.Run, view)
}

func (v *Viewer) labelByForm(c echo.Context) error {
	opened, view, err := v.review(c)
	if err != nil {
		return err
	}
	number, err := opened.Save(c.FormValue("id"), review.Label(c.FormValue("label")))
	if err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, view.URL(number+1))
}

func (v *Viewer) reviewState(c echo.Context) (any, error) {
	opened, _, err := v.review(c)
	if err != nil {
		return nil, err
	}
	return map[string]any{"next": opened.Card(0), "result": opened.Result()}, nil
}

func (v *Viewer) labelByJSON(c echo.Context) (any, error) {
	var given struct {
		ID    string       `json:"id"`
		Label review.Label `json:"label"`
	}
	if err := readJSON(c, &given); err != nil {
		return nil, err
	}
	opened, _, err := v.review(c)
	if err == nil {
		_, err = opened.Save(given.ID, given.Label)
	}
	if err != nil {
		return nil, err
	}
	return v.reviewState(c)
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

func (v *Viewer) disputesPage(c echo.Context) error {
	view, err := v.disputed(c)
	if err != nil {
		return err
	}
	return show(c, http.StatusOK, "Judges of "+view.Run, view)
}

func (v *Viewer) disputes(c echo.Context) (any, error) {
	view, err := v.disputed(c)
	if err != nil {
		return nil, err
	}
	return view.Disputes, nil
}
