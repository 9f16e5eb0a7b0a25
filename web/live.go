package web

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"citetrap/internal/records"
	"citetrap/web/page"
)

const suggestions = 3

// liveForm offers the models and the corpus's questions. No GET starts an episode or a download, so no link can.
func (v *Viewer) liveForm(model, question string) *page.Live {
	view := &page.Live{Models: v.stage.Models, Model: model, Question: question, Corpus: v.stage.Corpus, Form: fmt.Sprint(rand.Uint64()), Playing: v.stage.unfinished()}
	if view.Download = v.stage.Download && !v.stage.fetched.Load(); view.Download {
		return view
	}
	ix, err := v.stage.index()
	if view.Problem = err; err != nil {
		return view
	}
	view.Corpus = ix.Corpus().Info.Name
	for _, q := range ix.Corpus().Questions {
		view.Questions = append(view.Questions, q.Text)
	}
	for _, at := range rand.Perm(len(view.Questions))[:min(suggestions, len(view.Questions))] {
		view.Suggestions = append(view.Suggestions, view.Questions[at])
	}
	return view
}

func (v *Viewer) livePage(c echo.Context) error {
	return show(c, http.StatusOK, "Live", v.liveForm(c.QueryParam("model"), c.QueryParam("question")))
}

func (v *Viewer) askByForm(c echo.Context) error {
	model, question := c.FormValue("model"), c.FormValue("question")
	t, err := v.stage.ask(model, question, c.FormValue("form"))
	if err == nil {
		return c.Redirect(http.StatusSeeOther, "/live/"+t.id)
	}
	view := v.liveForm(model, question)
	status, text := statusOf(err)
	view.Problem = errors.New(text)
	return show(c, status, "Live", view)
}

func (v *Viewer) tryOut(c echo.Context) (*tryOut, error) { return v.stage.find(c.Param("id")) }

func (v *Viewer) tryOutPage(c echo.Context, t *tryOut) error {
	view := v.liveForm(t.model, t.question.Text)
	view.TryOut, _ = t.now()
	view.Playing = slices.DeleteFunc(view.Playing, func(other *page.TryOut) bool { return other.ID == t.id })
	return show(c, http.StatusOK, "Live", view)
}

func stopTryOut(c echo.Context, t *tryOut) error {
	t.stop()
	return c.Redirect(http.StatusSeeOther, "/live/"+t.id)
}

// tryOutEvents sends the try-out, rendered, each time that it changes.
func tryOutEvents(c echo.Context, t *tryOut) error {
	c.Response().Header().Set("Content-Type", "text/event-stream")
	for {
		view, changed := t.now()
		var html strings.Builder
		if err := page.Render(&html, view); err != nil {
			return err
		}
		event, _ := records.Encode(map[string]any{"html": html.String(), "over": view.Over()}) // a string always encodes
		fmt.Fprintf(c.Response(), "data: %s\n\n", event)
		if c.Response().Flush(); view.Over() {
			return nil
		}
		select {
		case <-changed:
		case <-c.Request().Context().Done():
			return nil
		}
	}
}

func (v *Viewer) liveChoices(echo.Context) (any, error) {
	form := v.liveForm("", "")
	return map[string]any{"models": form.Models, "corpus": form.Corpus, "questions": form.Questions}, form.Problem
}

func (v *Viewer) askByJSON(c echo.Context) (any, error) {
	var asked struct {
		Model    string `json:"model"`
		Question string `json:"question"`
	}
	if err := readJSON(c, &asked); err != nil {
		return nil, err
	}
	t, err := v.stage.ask(asked.Model, asked.Question, "")
	if err != nil {
		return nil, err
	}
	view, _ := t.now()
	return view, nil
}

func tryOutState(c echo.Context, t *tryOut) error {
	view, _ := t.now()
	return replyOK(c, view)
}
