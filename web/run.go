package web

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"citetrap/judge"
	"citetrap/leaderboard"
	"citetrap/run"
	"citetrap/web/page"
)

// judged opens the run and the judge that a request names.
func (v *Viewer) judged(c echo.Context) (*run.Run, judge.Identity, error) {
	return v.shelf.judged(c.Param("run"), c.QueryParam("judge"))
}

func (v *Viewer) site() page.Site { return page.Site{Corrects: v.shelf.correctionsPath != ""} }

func (v *Viewer) runPage(c echo.Context) error {
	watch := v.shelf.watch(c.Param("run"))
	r, identity, err := v.judged(c)
	if err != nil {
		return err
	}
	view, err := page.NewRun(v.site(), r, identity, c.QueryParam("q"))
	if err != nil {
		return err
	}
	view.Watch = watch
	return show(c, http.StatusOK, view.Name, view)
}

func (v *Viewer) trace(c echo.Context, questionID string) (*leaderboard.Trace, error) {
	r, identity, err := v.judged(c)
	if err != nil {
		return nil, err
	}
	trace, err := leaderboard.TraceOf(r, identity, questionID)
	if err != nil {
		return nil, withStatus(http.StatusNotFound, err)
	}
	return trace, nil
}

func (v *Viewer) tracePart(c echo.Context) (page.View, error) {
	trace, err := v.trace(c, c.QueryParam("q"))
	return v.site().Trace(trace, c.Param("run"), c.QueryParam("judge")), err
}

func (v *Viewer) traceByPath(c echo.Context) (any, error) { return v.trace(c, c.Param("*")) }

func (v *Viewer) summary(c echo.Context) (any, error) {
	r, identity, err := v.judged(c)
	if err != nil {
		return nil, err
	}
	return leaderboard.Summarize(r, identity), nil
}

func (v *Viewer) rows(c echo.Context) (any, error) {
	r, identity, err := v.judged(c)
	if err != nil {
		return nil, err
	}
	return leaderboard.Rows(r, identity)
}

// texts gives a page's search the claims of each question, and the passages that they cite.
func (v *Viewer) texts(c echo.Context) (any, error) {
	r, identity, err := v.judged(c)
	if err != nil {
		return nil, err
	}
	passage, err := r.Passages()
	if err != nil {
		return nil, err
	}
	var texts [][2]string
	for _, question := range r.Questions {
		verdict := r.Verdict(identity, question.ID)
		if verdict == nil {
			continue
		}
		var parts []string
		for _, claim := range verdict.Claims {
			parts = append(parts, claim.Text)
			for _, id := range claim.PassageIDs {
				cited, _ := passage(cmp.Or(claim.Meant[id], id)) // an invented id has no text
				parts = append(parts, id, cited.Title, cited.Text)
			}
		}
		slices.Sort(parts)
		texts = append(texts, [2]string{question.ID, strings.Join(slices.Compact(parts), "\n")})
	}
	return texts, nil
}
