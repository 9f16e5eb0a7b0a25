package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"citetrap/internal/test/debertatest"
	"citetrap/internal/test/testenv"
	"citetrap/judge/nli/matrix"
	"citetrap/llm/mock"
)

// TestTheDefaultJudge runs its script with a tiny model in tiny/, a hub that serves it under every name, and no judge named.
func TestTheDefaultJudge(t *testing.T) {
	if !matrix.Vectorised() {
		t.Skip("the default judge refuses this processor")
	}
	tiny := debertatest.Write(t)
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.ServeFile(w, r, filepath.Join(tiny, path.Base(r.URL.Path)))
	}))
	t.Cleanup(hub.Close)
	unpaid := &mock.Server{Reply: func(mock.Request) mock.Reply {
		t.Error("the analyst was called before the judge had its model")
		return mock.Reply{}
	}}
	testscript.Run(t, testscript.Params{Files: []string{"testdata/default_judge.txtar"}, Cmds: scriptCommands, Setup: func(env *testscript.Env) error {
		env.Vars = append(env.Vars, "CITETRAP_CACHE="+filepath.Join(env.WorkDir, "cache"), "HF_ENDPOINT=offline://", "HUB="+hub.URL, "UNPAID="+unpaid.Start(t))
		return os.CopyFS(filepath.Join(env.WorkDir, "tiny"), os.DirFS(tiny))
	}})
}

func TestAFinishedRunNeedsNoModel(t *testing.T) {
	testenv.UseModelCache(t)
	passed := testscript.Params{Files: []string{"testdata/finished_run.txtar"}, Cmds: scriptCommands, Setup: func(env *testscript.Env) error {
		env.Vars = append(env.Vars, "CITETRAP_CACHE="+os.Getenv("CITETRAP_CACHE"), "HF_ENDPOINT="+os.Getenv("HF_ENDPOINT"))
		return nil
	}}
	testscript.Run(t, passed)
}
