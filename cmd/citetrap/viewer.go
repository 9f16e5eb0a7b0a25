package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"citetrap/agent/builtin"
	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/corpus/corpora"
	"citetrap/judge"
	"citetrap/judge/judges"
	"citetrap/leaderboard"
	"citetrap/run"
	"citetrap/run/play"
	"citetrap/score/correction"
	"citetrap/web"
)

func serveViewer(cmd *cobra.Command, f *serveFlags, dir string) error {
	// The default folder may be missing, as before a first run; one that is named was probably mistyped.
	if info, err := os.Stat(dir); err == nil && !info.IsDir() || err != nil && dir != defaultRunsDir {
		return fmt.Errorf("%s is not a folder; name a run, or a folder of runs", dir)
	}
	if _, err := correction.ReadIfThere(*f.corrections); err != nil {
		return err
	}
	if !cmd.Flags().Changed("corpus") {
		f.corpus.name = corpusOfRuns(dir)
	}
	// The corpus is read only for a live question, but a slip in its name should show now.
	if _, err := os.Stat(f.corpus.name); err != nil && !corpora.BuiltIn(f.corpus.name) {
		_, err = f.corpus.load()
		return err
	}
	live := builtinLive(cmd, f.corpus.name, f.analysts.rules())
	live.CorpusNamed = cmd.Flags().Changed("corpus")
	live.OpenJudge = func() (judge.Judge, error) {
		j, err := f.scoring.open(f.scoring.requests.Concurrency, corpusNamed(cmd, f.corpus.name).texts)
		if err != nil {
			return nil, err
		}
		return j, judges.Check(cmd.Context(), j)
	}
	if err := cmp.Or(f.analysts.offer(&live), checkViewerJudge(f.scoring, dir)); err != nil {
		return err
	}
	// A pipeline may well call a paid model.
	paid := f.scoring.paid() || f.analysts.hasPipeline() || slices.ContainsFunc(live.Models, func(model string) bool {
		analyst, err := live.OpenAnalyst(model)
		return err == nil && analyst.Client().Paid()
	})
	return view(cmd, f.listen, paid, web.Options{Dir: dir, Judge: f.scoring.name, Corrections: *f.corrections, Live: live})
}

// view serves the viewer until the command is interrupted.
func view(cmd *cobra.Command, listen *listenFlags, paid bool, options web.Options) error {
	listener, madeToken, err := listen.listen(cmd, paid)
	if err != nil {
		return err
	}
	viewer := web.NewViewer(cmd.Context(), options)
	address := listener.URL()
	if listener.NeedsToken() {
		address += "/?token=" + cmp.Or(madeToken, "$"+web.TokenEnv)
	}
	fmt.Fprintf(cmd.OutOrStdout(), "The viewer is at %s (Ctrl-C stops it)\n", address)
	return errors.Join(listener.Serve(cmd.Context(), viewer), viewer.Close())
}

// builtinLive offers the built-in analysts. It lacks a judge.
func builtinLive(cmd *cobra.Command, corpusName string, rules episode.Rules) web.Live {
	live := web.Live{
		Corpus: corpusName, Download: corpora.NeedsDownload(corpusName),
		OpenIndex: func() (*corpus.Index, error) { return corpusNamed(cmd, corpusName).openIndex() },
		OpenAnalyst: func(model string) (*play.Analyst, error) {
			return play.OpenAnalyst(model, play.AnalystOptions{Rules: rules})
		},
	}
	names := builtin.Names
	if corpusName == corpora.Briefs {
		names = builtin.Writers
	}
	for _, name := range names {
		live.Models = append(live.Models, play.BuiltinPrefix+name)
	}
	return live
}

// offer adds each --model, which it checks now as far as it can without a call, and the configured aliases.
func (a *analystFlags) offer(live *web.Live) error {
	if len(a.models) > 0 || a.hasPipeline() || slices.ContainsFunc(modelOnlyFlags, a.cmd.Flags().Changed) {
		if _, err := a.open(); err != nil {
			return err
		}
	}
	// --base-url and the flags beside it are for --model alone, as a pipeline is.
	var unnamed play.AnalystOptions
	if err := a.addShared(&unnamed); err != nil {
		return err
	}
	unnamed.Pipeline = nil
	var offered []string
	for _, model := range slices.Concat(a.models, live.Models, slices.Sorted(maps.Keys(unnamed.Config.Aliases))) {
		if !slices.Contains(offered, model) {
			offered = append(offered, model)
		}
	}
	live.Models, live.OpenAnalyst = offered, func(model string) (*play.Analyst, error) {
		at := slices.Index(a.models, model)
		if at < 0 {
			return play.OpenAnalyst(model, unnamed)
		}
		analysts, err := a.open()
		if err != nil {
			return nil, err
		}
		return analysts[at], nil
	}
	return nil
}

// checkViewerJudge refuses a --judge that neither has stored verdicts nor could judge a live question.
func checkViewerJudge(flags *judgeFlags, dir string) error {
	if flags.name == "" {
		return nil
	}
	if _, noVerdicts := leaderboard.Load(leaderboard.Verdicts{Judge: flags.name}, "", dir); noVerdicts == nil {
		return nil
	}
	j, err := flags.open(unbounded, nil)
	if err != nil {
		return err
	}
	return judges.Close(j)
}

// corpusOfRuns returns the built-in corpus that most runs are on. Without one it is fiction, which needs no download.
func corpusOfRuns(dir string) string {
	dirs, _ := run.FindBelow(dir) // the viewer says what is wrong with the folder
	counts := map[string]int{"fiction": 0}
	for _, dir := range dirs {
		if manifest, err := run.ReadManifest(dir); err == nil && corpora.BuiltIn(manifest.Settings.Corpus.Name) {
			counts[manifest.Settings.Corpus.Name]++
		}
	}
	return slices.MaxFunc(slices.Sorted(maps.Keys(counts)), func(a, b string) int { return cmp.Compare(counts[a], counts[b]) })
}
