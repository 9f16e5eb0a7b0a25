package viewertest

import (
	"context"
	"testing"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/judge"
	"citetrap/judge/lexical"
	"citetrap/llm"
	"citetrap/llm/mock"
	"citetrap/run/play"
	"citetrap/web"
)

// Serve starts a viewer of dir until the test ends, and returns its address.
// A live question may use "builtin/reader", or "mock", which model answers.
func Serve(t testing.TB, dir string, model *mock.Server) string {
	t.Helper()
	return ServeWith(t, dir, model, lexical.New(), "")
}

// ServeWith is Serve with a judge for live questions, and a token unless that is empty.
func ServeWith(t testing.TB, dir string, model *mock.Server, j judge.Judge, token string) string {
	t.Helper()
	return serve(t, web.Options{Dir: dir}, model, j, token)
}

// ServeCorrecting is Serve with a file that takes corrections.
func ServeCorrecting(t testing.TB, dir, corrections string) string {
	t.Helper()
	return serve(t, web.Options{Dir: dir, Corrections: corrections}, &mock.Server{}, lexical.New(), "")
}

func serve(t testing.TB, options web.Options, model *mock.Server, j judge.Judge, token string) string {
	t.Helper()
	ix, rules, modelURL := newIndex(t), episode.DefaultRules(), model.Start(t)
	listener, err := web.Listen(web.Address{Token: token})
	check(t, err)
	ctx, stop := context.WithCancel(context.Background())
	options.Live = web.Live{
		Models:    []string{"builtin/reader", "mock"},
		OpenIndex: func() (*corpus.Index, error) { return ix, nil },
		OpenJudge: func() (judge.Judge, error) { return j, nil },
		OpenAnalyst: func(name string) (*play.Analyst, error) {
			return play.OpenAnalyst(name, play.AnalystOptions{Rules: rules, Config: &llm.Config{}, BaseURL: modelURL})
		},
	}
	viewer := web.NewViewer(ctx, options)
	stopped := make(chan error)
	go func() { stopped <- listener.Serve(ctx, viewer) }()
	t.Cleanup(func() {
		stop()
		check(t, <-stopped, viewer.Close())
	})
	return listener.URL()
}
