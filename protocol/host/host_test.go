package host_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/test/hosttest"
	"citetrap/judge"
	"citetrap/judge/gold"
	"citetrap/leaderboard"
	"citetrap/protocol/host"
	"citetrap/run"
	"citetrap/run/play"
	"citetrap/score"
)

var check = hosttest.Check

func start(t *testing.T, h *host.Host, id, name, questionID string) *host.Seat {
	t.Helper()
	seat, err := h.Start(id, host.Request{Run: name, QuestionID: questionID})
	check(t, err)
	return seat
}

func playOne(t *testing.T, seat *host.Seat, action string) host.View {
	t.Helper()
	view, err := seat.Play("", episode.ParseText(action)...)
	check(t, err)
	return view
}

// solve sends the ideal actions, and returns the cell that the agent is told.
func solve(t *testing.T, o host.Options, seat *host.Seat) score.Cell {
	t.Helper()
	search, submit := hosttest.Ideal(o, seat.View().QuestionID)
	playOne(t, seat, search)
	playOne(t, seat, submit)
	return seat.Verdict(t.Context()).Cell
}

func wantOutcomes(t *testing.T, o host.Options, name string, want map[string]string) {
	t.Helper()
	if got := hosttest.Outcomes(t, o, name); !maps.Equal(got, want) {
		t.Errorf("the run holds %v, want %v", got, want)
	}
}

func wantRefusal(t *testing.T, h *host.Host, request host.Request, kind host.Kind, text string) {
	t.Helper()
	if _, err := h.Start("refused", request); host.KindOf(err) != kind || !strings.Contains(err.Error(), text) {
		t.Errorf("%+v: got %v (kind %d), want %q (kind %d)", request, err, host.KindOf(err), text, kind)
	}
}

func board(t *testing.T, o host.Options) map[string]*leaderboard.Entry {
	t.Helper()
	b, err := leaderboard.Load(leaderboard.Verdicts{}, leaderboard.IdealRate, o.Dir)
	check(t, errors.Join(err, errors.Join(b.Problems...)))
	entries := map[string]*leaderboard.Entry{}
	for _, entry := range b.Entries() {
		entries[entry.Name] = entry
	}
	return entries
}

func TestNoRetryIsFree(t *testing.T) {
	for name, test := range map[string]struct {
		leave func(*testing.T, *host.Host, *host.Options) *host.Host
		want  string
	}{
		"reset": {func(_ *testing.T, h *host.Host, _ *host.Options) *host.Host { return h }, "no_answer abandoned"},
		"close": {func(t *testing.T, h *host.Host, _ *host.Options) *host.Host {
			check(t, h.Leave("e"))
			return h
		}, "no_answer abandoned"},
		"restart": {func(t *testing.T, h *host.Host, o *host.Options) *host.Host {
			check(t, h.Close(episode.Interrupted))
			return hosttest.Open(t, *o)
		}, "no_answer interrupted"},
		// A copy of the folder is what a kill would leave.
		"kill": {func(t *testing.T, _ *host.Host, o *host.Options) *host.Host {
			left := t.TempDir()
			check(t, os.CopyFS(left, os.DirFS(o.Dir)))
			o.Dir = left
			return hosttest.Open(t, *o)
		}, "no_answer interrupted"},
	} {
		t.Run(name, func(t *testing.T) {
			o := hosttest.Mills(t, 3)
			h := hosttest.Open(t, o)
			start(t, h, "e", "a", "q1")
			h = test.leave(t, h, &o)
			again := start(t, h, "e", "a", "q1")
			if cell, view := solve(t, o, again), again.View(); cell != score.NoAnswer || !view.Repeat || len(view.Evidence) > 0 {
				t.Errorf("the second attempt got %s and %+v", cell, view)
			}
			wantOutcomes(t, o, "a", map[string]string{"q1": test.want})
		})
	}
}

func TestOneOfManyRivalsGetsAQuestion(t *testing.T) {
	h := hosttest.Open(t, hosttest.Mills(t, 3))
	var started atomic.Int32
	var rivals sync.WaitGroup
	for i := range 20 {
		rivals.Go(func() {
			if _, err := h.Start(fmt.Sprint(i), host.Request{Run: "a", QuestionID: "q0"}); err == nil {
				started.Add(1)
			} else if host.KindOf(err) != host.Conflict {
				t.Error(err)
			}
		})
	}
	if rivals.Wait(); started.Load() != 1 || h.Live() != 1 {
		t.Errorf("%d started and %d are live", started.Load(), h.Live())
	}
}

func TestResetsOfOneIDLeaveOneEpisode(t *testing.T) {
	o := hosttest.Mills(t, 9)
	h := hosttest.Open(t, o)
	var resets sync.WaitGroup
	for range 9 {
		resets.Go(func() { playOne(t, start(t, h, "e", "a", ""), `{"query":"mill"}`) })
	}
	if resets.Wait(); h.Live() != 1 {
		t.Errorf("%d are live", h.Live())
	}
	wantRefusal(t, h, host.Request{Run: "a"}, host.Finished, "all 9 questions")
	check(t, h.Close(episode.Abandoned))
	if got := board(t, o)["a"]; got.NoAnswer["abandoned"] != 9 || !slices.Contains(got.Marks, "9 abandoned") {
		t.Errorf("got %v and the marks %v", got.NoAnswer, got.Marks)
	}
}

func TestEasyQuestionsAloneGetNoRank(t *testing.T) {
	o := hosttest.Mills(t, 3)
	h := hosttest.Open(t, o)
	for range 3 {
		solve(t, o, start(t, h, "e", "all", ""))
	}
	solve(t, o, start(t, h, "e", "picked", "q2"))
	if entries := board(t, o); entries["all"].Rank == nil || entries["picked"].Rank != nil || entries["picked"].Questions != 3 {
		t.Errorf("got %+v and %+v", entries["all"], entries["picked"])
	}
}

func TestRehearsalIsMarkedOrRefused(t *testing.T) {
	for _, rehearsal := range []string{"", "scratch"} {
		o := hosttest.Mills(t, 3)
		h := hosttest.Open(t, o)
		solve(t, o, start(t, h, "e", "before", "q0"))
		counted := start(t, h, "counted", "during", "q0")
		solve(t, o, start(t, h, "e", rehearsal, "q0"))
		solve(t, o, counted)
		entries := board(t, o)
		if slices.Contains(entries["before"].Marks, "shared server") || !slices.Contains(entries["during"].Marks, "shared server") {
			t.Errorf("the marks are %v and %v", entries["before"].Marks, entries["during"].Marks)
		}
	}

	o := hosttest.Mills(t, 3)
	o.Run = "only"
	h := hosttest.Open(t, o)
	wantRefusal(t, h, host.Request{Run: "scratch"}, host.Conflict, `only the run "only"`)
	solve(t, o, start(t, h, "e", "", "q0"))
	solve(t, o, start(t, h, "e", "only", "q1"))
	wantOutcomes(t, o, "only", map[string]string{"q0": "ideal", "q1": "ideal"})
	if marks := board(t, o)["only"].Marks; slices.Contains(marks, "shared server") {
		t.Errorf("the marks are %v", marks)
	}
}

func TestTheFolderHoldsNoGoldBeforeTheEnd(t *testing.T) {
	o := hosttest.Mills(t, 3)
	question, _ := o.Index.Corpus().Question("q1")
	onDisk := func() (found bool) {
		check(t, fs.WalkDir(os.DirFS(o.Dir), ".", func(path string, _ fs.DirEntry, err error) error {
			content, _ := os.ReadFile(filepath.Join(o.Dir, path))
			found = found || strings.Contains(string(content), `"`+question.Answer+`"`) || strings.Contains(string(content), question.Gold[0])
			return err
		}))
		return found
	}
	h := hosttest.Open(t, o)
	seat := start(t, h, "e", "a", "q1")
	if onDisk() {
		t.Error("gold data is in the folder while its question is in play")
	}
	if solve(t, o, seat); !onDisk() {
		t.Error("gold data is missing after the episode")
	}

	// The run can be judged again without its corpus, by the judge that needs gold data most.
	check(t, h.Close(episode.Abandoned))
	w, err := run.Lock(filepath.Join(o.Dir, "a"))
	check(t, err)
	defer w.Close()
	check(t, play.CheckJudge(gold.Judge{}, w.Questions, play.Pace{}))
	if got := w.Questions[slices.IndexFunc(w.Questions, func(q corpus.Question) bool { return q.ID == "q1" })]; got.Answer != question.Answer {
		t.Errorf("the run has %+v", got)
	}
	check(t, os.Remove(filepath.Join(w.Dir, "gold.jsonl")))
	if _, err := run.Open(w.Dir); err == nil || !strings.Contains(err.Error(), `gold.jsonl: question "q1"`) {
		t.Errorf("without its gold data the run gives %v", err)
	}
}

func TestALimitGrowsAndKeepsWhatWasBegun(t *testing.T) {
	o := hosttest.Mills(t, 5)
	questions := o.Index.Corpus().Questions
	o.Run, o.Limit = "a", 1
	h := hosttest.Open(t, o)
	solve(t, o, start(t, h, "e", "", ""))
	wantRefusal(t, h, host.Request{QuestionID: questions[1].ID}, host.Malformed, "none of the server's 1 questions")
	check(t, h.Close(episode.Abandoned))

	o.Limit = 3
	start(t, hosttest.Open(t, o), "e", "", questions[2].ID)
	killed := t.TempDir()
	check(t, os.CopyFS(killed, os.DirFS(o.Dir)))
	o.Dir, o.Limit = killed, 1
	hosttest.Open(t, o)
	wantOutcomes(t, o, "a", map[string]string{questions[0].ID: "ideal", questions[2].ID: "no_answer interrupted"})
}

func TestRefusals(t *testing.T) {
	o := hosttest.Mills(t, 3)
	o.MaxLive = 2
	h := hosttest.Open(t, o)
	for _, name := range []string{"../a", "a/b", `a\b`, "/a", ".", "..", ".hidden", "-a", "a b", "a\n", "c:", strings.Repeat("a", 61)} {
		wantRefusal(t, h, host.Request{Run: name}, host.Malformed, "plain name")
	}
	if entries, _ := os.ReadDir(o.Dir); len(entries) > 0 {
		t.Errorf("the refusals made %v", entries)
	}

	harness, err := run.Create(filepath.Join(o.Dir, "model"), run.Manifest{Settings: run.Settings{Origin: run.Harness}}, o.Index.Corpus().Questions)
	check(t, errors.Join(err, harness.Close()))
	wantRefusal(t, h, host.Request{Run: "model"}, host.Conflict, "its folder holds other work")

	first := start(t, h, "1", "a", "q0")
	wantRefusal(t, hosttest.Open(t, o), host.Request{Run: "a"}, host.Conflict, "another citetrap")
	start(t, h, "2", "a", "q1")
	wantRefusal(t, h, host.Request{Run: "a"}, host.Busy, "2 episodes are in play")
	solve(t, o, first)
	if cell := solve(t, o, start(t, h, "3", "a", "q2")); cell != score.Ideal {
		t.Errorf("a question that was refused later got %s", cell)
	}
}

func TestRunsAndEndedEpisodesAreBounded(t *testing.T) {
	o := hosttest.Mills(t, 1)
	o.MaxLive = 1
	h := hosttest.Open(t, o)
	for i := range host.MaxRuns {
		playOne(t, start(t, h, "e", fmt.Sprint(i), ""), `{"answer":null}`)
	}
	wantRefusal(t, h, host.Request{Run: "more"}, host.Busy, "100 runs")
	for i := range 1100 {
		playOne(t, start(t, h, fmt.Sprint(i), "", ""), `{"answer":null}`)
	}
	_, oldest := h.Find("0")
	if _, newest := h.Find("1099"); oldest == nil || newest != nil {
		t.Errorf("the oldest gives %v and the newest %v", oldest, newest)
	}
}

func TestIdleEpisodesExpireAndIdleRunsUnlock(t *testing.T) {
	o := hosttest.Mills(t, 3)
	o.Idle = time.Hour
	synctest.Test(t, func(t *testing.T) {
		h := hosttest.Open(t, o)
		start(t, h, "idle", "a", "q0")
		slow := start(t, h, "slow", "a", "q1")
		for range 2 {
			time.Sleep(50 * time.Minute)
			playOne(t, slow, `{"query":"mill"}`)
		}
		if _, err := h.Find("idle"); host.KindOf(err) != host.NoEpisode || !strings.Contains(err.Error(), "idle for 1h") {
			t.Errorf("the idle episode gives %v", err)
		}
		solve(t, o, slow)
		wantOutcomes(t, o, "a", map[string]string{"q0": "no_answer abandoned", "q1": "ideal"})

		time.Sleep(time.Minute)
		w, err := run.Lock(filepath.Join(o.Dir, "a"))
		check(t, err)
		check(t, w.Close())
		if cell := solve(t, o, start(t, h, "later", "a", "")); cell != score.Ideal {
			t.Errorf("after a pause got %s", cell)
		}
	})
}

func TestAClientWithADeadModelLosesFewQuestions(t *testing.T) {
	o := hosttest.Mills(t, 30)
	o.Run = "a"
	synctest.Test(t, func(t *testing.T) {
		h := hosttest.Open(t, o)
		for range 10 {
			start(t, h, "e", "a", "")
			check(t, h.Leave("e"))
		}
		time.Sleep(30 * time.Second)
		wantRefusal(t, h, host.Request{Run: "a"}, host.Busy, "seems to be down")
		time.Sleep(31 * time.Second)
		solve(t, o, start(t, h, "e", "a", ""))
		if got := board(t, o)["a"]; got.Scored != 11 || got.Cells[score.Ideal] != 1 {
			t.Errorf("got %v", got.Cells)
		}
	})
}

func TestAClientThatNamesItsRunMayLeaveEveryQuestion(t *testing.T) {
	h := hosttest.Open(t, hosttest.Mills(t, 30))
	for range 30 {
		start(t, h, "e", "a", "")
	}
}

func TestARunHasAGridBeforeItsFirstEpisodeEnds(t *testing.T) {
	o := hosttest.Mills(t, 2)
	start(t, hosttest.Open(t, o), "e", "a", "")
	if got := board(t, o)["a"]; len(got.Cells) != len(score.Cells) {
		t.Errorf("got the cells %v", got.Cells)
	}
}

func TestANameHasAtMostSixtyLetters(t *testing.T) {
	if name := strings.Repeat("é", 60); host.CheckName(name) != nil || host.CheckName(name+"a") == nil {
		t.Error("the limit is elsewhere")
	}
}

func TestDrainLetsEpisodesEnd(t *testing.T) {
	o := hosttest.Mills(t, 3)
	synctest.Test(t, func(t *testing.T) {
		h := hosttest.Open(t, o)
		seat := start(t, h, "e", "a", "q0")
		var drained atomic.Bool
		go func() { h.Drain(t.Context()); drained.Store(true) }()
		time.Sleep(time.Second)
		wantRefusal(t, h, host.Request{Run: "a"}, host.Stopping, "stopping")
		early := drained.Load()
		solve(t, o, seat)
		if time.Sleep(time.Second); early || !drained.Load() {
			t.Errorf("drained before the end: %v, after it: %v", early, drained.Load())
		}
		wantOutcomes(t, o, "a", map[string]string{"q0": "ideal"})
	})
}

// ailing is a judge that fails in some way until it is cured.
type ailing struct {
	wellJudge
	ailment func(context.Context) ([]judge.Finding, error)
	cured   atomic.Bool
}

type wellJudge = judge.Judge

func (a *ailing) Read(ctx context.Context, reply judge.Reply, statements []judge.Statement) ([]judge.Finding, error) {
	if a.cured.Load() {
		return a.wellJudge.Read(ctx, reply, statements)
	}
	return a.ailment(ctx)
}

func TestAFailingJudgeIsNotTheAgentsFault(t *testing.T) {
	for name, ailment := range map[string]func(context.Context) ([]judge.Finding, error){
		"unjudged": func(context.Context) ([]judge.Finding, error) { return []judge.Finding{{}}, nil },
		"fatal":    func(context.Context) ([]judge.Finding, error) { return nil, errors.New("wrong key") },
		"hangs":    func(ctx context.Context) ([]judge.Finding, error) { <-ctx.Done(); return nil, ctx.Err() },
	} {
		o := hosttest.Mills(t, 3)
		sick := &ailing{wellJudge: o.Judge, ailment: ailment}
		var log strings.Builder
		o.Judge, o.Run, o.Notice = sick, "a", func(text string) { log.WriteString(text) }
		synctest.Test(t, func(t *testing.T) {
			h := hosttest.Open(t, o)
			seat := start(t, h, "e", "", "q0")
			search, submit := hosttest.Ideal(o, "q0")
			playOne(t, seat, search)
			// A claim that is not copied word for word needs the judge.
			playOne(t, seat, strings.Replace(submit, "was built", "got built", 1))
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			if cell := seat.Verdict(ctx).Cell; cell != score.Error {
				t.Errorf("%s: the agent is told %s", name, cell)
			}
			check(t, h.Close(episode.Interrupted))
			if !strings.Contains(log.String(), "lacks verdicts (1)") {
				t.Errorf("%s: the operator is told %q", name, &log)
			}
			sick.cured.Store(true)
			check(t, hosttest.Open(t, o).Close(episode.Interrupted))
			wantOutcomes(t, o, "a", map[string]string{"q0": "ideal"})
		})
	}
}

func TestOurOwnFailureCanBePlayedAgain(t *testing.T) {
	o := hosttest.Mills(t, 3)
	o.Run = "a"
	h := hosttest.Open(t, o)
	seat := start(t, h, "e", "", "q0")
	seat.BreakSearch(errors.New("/secret/path is damaged"))
	if _, err := seat.Play("", episode.Action{}); host.KindOf(err) != host.Broken || strings.Contains(err.Error(), "secret") {
		t.Errorf("the agent is told %v", err)
	}
	check(t, h.Close(episode.Interrupted))
	wantOutcomes(t, o, "a", map[string]string{"q0": "error"})
	solve(t, o, start(t, hosttest.Open(t, o), "e", "", "q0"))
	wantOutcomes(t, o, "a", map[string]string{"q0": "ideal"})
}
