package play

import (
	"context"
	"errors"
	"path/filepath"

	"citetrap/agent/builtin"
	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/judge/lexical"
	"citetrap/run"
)

// Baselines runs the built-in analysts under the text judge, each into a folder in dir, and returns the folders.
func Baselines(ctx context.Context, ix *corpus.Index, dir string, pace Pace) ([]string, error) {
	var dirs []string
	study := &Study{Judge: lexical.New(), Pace: pace}
	for _, name := range builtin.Names {
		analyst, err := OpenAnalyst(BuiltinPrefix+name, AnalystOptions{Rules: episode.DefaultRules()})
		if err != nil {
			return nil, err
		}
		folder := filepath.Join(dir, run.FolderName(analyst.Name(), ix.Corpus().Info.Name))
		dirs, study.Jobs = append(dirs, folder), append(study.Jobs, &Job{Dir: folder, Index: ix, Analyst: analyst})
	}
	err := study.Fill(ctx)
	for i := 0; i < len(study.Jobs) && err == nil; i++ {
		err = study.Jobs[i].Stopped()
	}
	return dirs, errors.Join(err, study.Close())
}
