package web

import (
	"fmt"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"citetrap/corpus"
	"citetrap/run/submission"
	"citetrap/verify/replies"
)

const (
	checkPath = "/api/check"
	// maxChecking bounds the requests that are being judged or wait for the judge, and so the memory that they hold.
	maxChecking   = 32
	maxCheckBytes = "4M"
)

// check judges the one reply that a request brings.
func (v *Viewer) check(c echo.Context) (any, error) {
	select {
	case v.checking <- struct{}{}:
		defer func() { <-v.checking }()
	default:
		c.Response().Header().Set("Retry-After", "1")
		return nil, withStatus(http.StatusTooManyRequests, fmt.Errorf("%d replies are being checked already; try again", maxChecking))
	}
	set, err := v.readReply(c)
	if err != nil {
		return nil, err
	}
	checker, ctx := replies.Checker{}, c.Request().Context()
	if v.stage.CorpusNamed {
		checker.Search = v.stage.search
	}
	if checker.Corrections, err = v.shelf.corrections(); err != nil {
		return nil, withStatus(http.StatusInternalServerError, err)
	}
	if checker.Judge, err = v.stage.judge.get(ctx, v.stage.OpenJudge); err != nil {
		return nil, withStatus(http.StatusServiceUnavailable, err)
	}
	results, err := checker.Check(ctx, set)
	if err != nil {
		return nil, withStatus(http.StatusServiceUnavailable, err)
	}
	return results[0], nil
}

func (v *Viewer) readReply(c echo.Context) (set *submission.Set, err error) {
	options := submission.Options{Separately: true, OpenCorpus: func() (*corpus.Corpus, error) {
		ix, err := v.stage.index()
		if err != nil {
			return nil, err
		}
		return ix.Corpus(), nil
	}}
	if given := c.QueryParam("no_markers"); given != "" {
		if options.NoMarkers, err = strconv.ParseBool(given); err != nil {
			return nil, fmt.Errorf("no_markers is true or false, and not %q", given)
		}
	}
	if set, err = submission.Read("the request's body", c.Request().Body, options); err == nil && len(set.Questions) > 1 {
		err = fmt.Errorf("the request holds %d replies; send one at a time", len(set.Questions))
	}
	return set, err
}
