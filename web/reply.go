package web

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"citetrap/internal/records"
	"citetrap/web/page"
)

var menu = []page.Link{{Text: "Leaderboard", URL: "/"}, {Text: "Compare", URL: "/compare"}, {Text: "Live", URL: "/live"}}

// show replies with a whole page.
func show(c echo.Context, status int, title string, view page.View) error {
	frame := page.Frame{Title: title, Home: "/", Script: true}
	for _, entry := range menu {
		entry.Current = c.Path() == entry.URL || strings.HasPrefix(c.Path(), entry.URL+"/")
		if entry.URL == "/compare" && c.QueryParam("judge") != "" {
			entry.URL += "?judge=" + url.QueryEscape(c.QueryParam("judge"))
		}
		frame.Nav = append(frame.Nav, entry)
	}
	return replyHTML(c, status, func(w io.Writer) error {
		return frame.Write(w, func(w io.Writer) error { return page.Render(w, view) })
	})
}

// part serves a piece of a page for its script, which shows a failure in the piece's place.
func part(get func(echo.Context) (page.View, error)) echo.HandlerFunc {
	return func(c echo.Context) error {
		status := http.StatusOK
		view, err := get(c)
		if err != nil {
			var text string
			status, text = statusOf(err)
			view = page.Notice(text)
		}
		return replyHTML(c, status, func(w io.Writer) error { return page.Render(w, view) })
	}
}

func replyHTML(c echo.Context, status int, write func(io.Writer) error) error {
	var body bytes.Buffer
	if err := write(&body); err != nil {
		return withStatus(http.StatusInternalServerError, err)
	}
	c.Response().Header().Set("Content-Security-Policy", policy())
	return c.HTMLBlob(status, body.Bytes())
}

// policy adds what only a header can say.
func policy() string { return page.Policy() + "; frame-ancestors 'none'" }

// with gives a handler what a request is about, such as a run, if that can be opened.
func with[T any](open func(echo.Context) (T, error), handle func(echo.Context, T) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		subject, err := open(c)
		if err != nil {
			return err
		}
		return handle(c, subject)
	}
}

// api replies with what get returns, as JSON.
func api(get func(echo.Context) (any, error)) echo.HandlerFunc { return with(get, replyOK) }

func replyOK(c echo.Context, value any) error { return replyJSON(c, http.StatusOK, value) }

func replyJSON(c echo.Context, status int, value any) error {
	encoded, err := records.Encode(value)
	if err != nil {
		return withStatus(http.StatusInternalServerError, err)
	}
	return c.JSONBlob(status, append(encoded, '\n'))
}

func readJSON(c echo.Context, into any) error {
	body, err := io.ReadAll(c.Request().Body)
	if err == nil {
		err = records.Decode(body, into)
	}
	if err != nil {
		return fmt.Errorf("the request's body: %w", err)
	}
	return nil
}

func withStatus(status int, err error) error {
	if err == nil {
		return nil
	}
	return echo.NewHTTPError(status, err.Error())
}

// statusOf takes an error that names no status for a request that the runs cannot answer.
func statusOf(err error) (status int, text string) {
	if known, ok := errors.AsType[*echo.HTTPError](err); ok {
		return known.Code, fmt.Sprint(known.Message)
	}
	return http.StatusBadRequest, err.Error()
}

func (v *Viewer) explain(err error, c echo.Context) {
	if c.Response().Committed {
		return
	}
	status, text := statusOf(err)
	if strings.HasPrefix(c.Request().URL.Path, "/api/") {
		_ = replyJSON(c, status, map[string]string{"error": text}) // the client may be gone
		return
	}
	message := page.Message{Heading: "This cannot be shown", Text: text}
	if errors.Is(err, echo.ErrNotFound) {
		message.Text = "No page has this address."
	}
	if c.Path() == "/runs/:run" {
		// A run that has just begun has no verdicts yet.
		message.Watch = v.shelf.watch(c.Param("run"))
	}
	_ = show(c, status, message.Heading, message) // as above
}
