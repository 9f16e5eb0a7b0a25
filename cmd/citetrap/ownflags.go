package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"citetrap/llm"
	"citetrap/run/play"
	"citetrap/run/service"
)

// ownFlags name the user's own retriever or pipeline.
type ownFlags struct {
	cmd                          *cobra.Command
	retriever, pipeline, command string
}

func addOwnFlags(cmd *cobra.Command) *ownFlags {
	f, flags := &ownFlags{cmd: cmd}, cmd.Flags()
	flags.StringVar(&f.retriever, "retriever", "", "search with your own retriever: `URL` takes a POST of {query, k} and returns [{id, title, text}]")
	flags.StringVar(&f.pipeline, "pipeline", "", "test your own pipeline: `URL` takes a POST of {id, question} and returns a reply as 'citetrap score' reads it")
	flags.StringVar(&f.command, "pipeline-command", "", "the same, with a `COMMAND` that reads standard input and prints the reply")
	cmd.MarkFlagsMutuallyExclusive("retriever", "pipeline", "pipeline-command")
	return f
}

func (f *ownFlags) hasPipeline() bool {
	return f.cmd.Flags().Changed("pipeline") || f.cmd.Flags().Changed("pipeline-command")
}

// open puts the retriever or the pipeline, if there is one, in the options. It sends nothing.
func (f *ownFlags) open(o *play.AnalystOptions, pace llm.Options) (err error) {
	changed := f.cmd.Flags().Changed
	unused := append([]string{"reply", "retrieve", "max-searches"}, modelOnlyFlags...)
	switch at := slices.IndexFunc(unused, changed); {
	case f.hasPipeline() && at >= 0:
		err = fmt.Errorf("--%s is for a model, and a pipeline brings its own model and retriever", unused[at])
	case changed("pipeline"):
		o.Pipeline, err = service.At("pipeline", f.pipeline, pace)
	case changed("pipeline-command") && strings.TrimSpace(f.command) == "":
		err = errors.New("--pipeline-command is empty")
	case changed("pipeline-command"):
		o.Pipeline = service.Command("pipeline", f.command, pace)
	case changed("retriever"):
		o.Retriever, err = service.At("retriever", f.retriever, pace)
	}
	return err
}
