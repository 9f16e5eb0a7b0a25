package web

import (
	"context"
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
)

// Options say what a viewer shows.
type Options struct {
	// Dir is a run, or a folder of runs. It need not exist yet.
	Dir string
	// Judge is whose verdicts to show where the runs have them, as for run.JudgesNamed.
	Judge string
	// Corrections is the path of a file of them, if any. It need not exist yet.
	Corrections string
	Live        Live
}

// Viewer serves the pages and the JSON API. Serve it through a Listener, which guards it.
type Viewer struct {
	http.Handler
	shelf *shelf
	stage *stage
	// checking holds a place for each reply that is being checked.
	checking chan struct{}
}

// NewViewer returns a viewer whose live questions end with ctx. The caller closes it.
func NewViewer(ctx context.Context, options Options) *Viewer {
	e := echo.New()
	v := &Viewer{
		Handler: e, shelf: &shelf{dir: options.Dir, judge: options.Judge, correctionsPath: options.Corrections},
		stage: newStage(ctx, options.Live), checking: make(chan struct{}, maxChecking),
	}
	e.HTTPErrorHandler = v.explain
	e.Use(decodeParams)
	e.Use(middleware.BodyLimitWithConfig(middleware.BodyLimitConfig{Limit: "64K", Skipper: func(c echo.Context) bool { return c.Path() == checkPath }}))

	e.GET("/", v.boardPage)
	e.GET("/runs/:run", v.runPage)
	e.GET("/runs/:run/trace", part(v.tracePart))
	e.GET("/runs/:run/texts", with(v.judged, texts))
	e.GET("/runs/:run/review", with(v.review, reviewPage))
	e.POST("/runs/:run/review", with(v.review, labelByForm))
	e.GET("/runs/:run/disputes", with(v.disputed, disputesPage))
	e.GET("/compare", v.comparePage)
	e.GET("/compare/traces", part(v.pairPart))
	e.GET("/live", v.livePage)
	e.POST("/live", v.askByForm)
	e.GET("/live/:id", with(v.tryOut, v.tryOutPage))
	e.GET("/live/:id/events", with(v.tryOut, tryOutEvents))
	e.POST("/live/:id/stop", with(v.tryOut, stopTryOut))

	e.GET("/api/stamp", api(v.stamp))
	e.GET("/api/leaderboard", api(v.entries))
	e.GET("/api/runs/:run", with(v.judged, summary))
	e.GET("/api/runs/:run/questions", api(v.rows))
	e.GET("/api/runs/:run/questions/*", with(v.oneRun, trace))
	e.GET("/api/runs/:run/review", with(v.review, reviewState))
	e.POST("/api/runs/:run/review", with(v.review, v.labelByJSON))
	e.POST("/api/runs/:run/corrections", api(v.correct))
	e.GET("/api/runs/:run/disputes", with(v.disputed, disputes))
	e.GET("/api/compare", api(v.comparison))
	e.GET("/api/live", api(v.liveChoices))
	e.POST("/api/live", api(v.askByJSON))
	e.GET("/api/live/:id", with(v.tryOut, tryOutState))
	e.POST(checkPath, api(v.check), middleware.BodyLimit(maxCheckBytes))
	return v
}

// decodeParams lets a run's name hold a slash. Echo leaves the parameters of such a path as they were sent.
func decodeParams(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if values := c.ParamValues(); c.Request().URL.RawPath != "" {
			for i := range values {
				values[i], _ = url.PathUnescape(values[i]) // the server has parsed the path
			}
		}
		return next(c)
	}
}

// Close ends the live questions, and releases their corpus and judge.
func (v *Viewer) Close() error { return v.stage.close() }
