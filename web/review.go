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

// openReview keeps a review beside its page, which must not reach what a judge said.
type openReview struct {
	*review.Review
	view *page.Review
}

func (v *Viewer) review(c echo.Context) (openReview, error) {
	j, err := v.oneRun(c)
	if err != nil {
		return openReview{}, err
	}
	opened, err := review.Open(j.Runs[0], j.Judge)
	return openReview{opened, &page.Review{Run: j.Name, Judge: j.Judge.Digest()}}, err
}

func reviewPage(c echo.Context, r openReview) error {
	number, _ := strconv.Atoi(c.QueryParam("n")) // no number means the next claim
	r.view.Card, r.view.Labelled, r.view.Claims = r.CardAt(number), r.Labelled(), r.Claims()
	return show(c, http.StatusOK, "Review of "+r.view.Run, r.view)
}

func labelByForm(c echo.Context, r openReview) error {
	number, err := r.Save(c.FormValue("id"), review.Label(c.FormValue("label")))
	if err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, r.view.URL(number+1))
}

func reviewState(c echo.Context, r openReview) error {
	return replyOK(c, map[string]any{"next": r.CardAt(0), "result": r.Result()})
}

func (v *Viewer) labelByJSON(c echo.Context, r openReview) error {
	var given struct {
		ID    string       `json:"id"`
		Label review.Label `json:"label"`
	}
	if err := readJSON(c, &given); err != nil {
		return err
	}
	if _, err := r.Save(given.ID, given.Label); err != nil {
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
