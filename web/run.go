package web

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"citetrap/leaderboard"
	"citetrap/score"
	"citetrap/web/page"
)

// judged opens the run, or the row of trials, and the judge that a request names.
func (v *Viewer) judged(c echo.Context) (*leaderboard.Judged, error) {
	return v.shelf.judged(c.Param("run"), c.QueryParam("judge"))
}

// oneRun is judged for what a row of trials does not have.
func (v *Viewer) oneRun(c echo.Context) (*leaderboard.Judged, error) {
	j, err := v.judged(c)
	if err == nil && j.IsTrials() {
		err = fmt.Errorf("%s is a row of trials; name one of them, such as %s", j.Name, j.NameOf(j.Runs[0]))
	}
	return j, err
}

func (v *Viewer) site() page.Site { return page.Site{Corrects: v.shelf.correctionsPath != ""} }

func (v *Viewer) runPage(c echo.Context) error {
	watch := v.shelf.watch(c.Param("run"))
	j, err := v.judged(c)
	if err != nil {
		return err
	}
	view, err := page.NewRun(v.site(), j, c.QueryParam("q"))
	if err != nil {
		return err
	}
	view.Watch = watch
	return show(c, http.StatusOK, view.Name, view)
}

func (v *Viewer) tracePart(c echo.Context) (page.View, error) {
	j, err := v.judged(c)
	if err != nil {
		return nil, err
	}
	view, err := v.site().Question(c.QueryParam("q"), j)
	return view, withStatus(http.StatusNotFound, err)
}

func trace(c echo.Context, j *leaderboard.Judged) error {
	traces, err := j.Traces(c.Param("*"))
	if err != nil {
		return withStatus(http.StatusNotFound, err)
	}
	return replyOK(c, traces[0])
}

func summary(c echo.Context, j *leaderboard.Judged) error { return replyOK(c, j.Summary()) }

func (v *Viewer) rows(c echo.Context) (any, error) {
	j, err := v.judged(c)
	if err != nil {
		return nil, err
	}
	return j.Rows()
}

// texts gives a page's search the claims of each question, and the passages that they cite.
func texts(c echo.Context, j *leaderboard.Judged) error {
	var texts [][2]string
	for _, r := range j.Runs {
		passage, err := r.Passages()
		if err != nil {
			return err
		}
		for _, question := range r.Questions {
			var parts []string
			for _, claim := range cmp.Or(r.Verdict(j.Judge, question.ID), &score.Verdict{}).Claims {
				parts = append(parts, claim.Text)
				for _, id := range claim.PassageIDs {
					cited, _ := passage(cmp.Or(claim.Meant[id], id)) // an invented id has no text
					parts = append(parts, id, cited.Title, cited.Text)
				}
			}
			slices.Sort(parts)
			texts = append(texts, [2]string{question.ID, strings.Join(slices.Compact(parts), "\n")})
		}
	}
	return replyOK(c, texts)
}
