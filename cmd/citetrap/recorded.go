package main

import (
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"citetrap/internal/terminal"
	"citetrap/llm"
	"citetrap/run/play"
)

// unrecordedFlags say where a run goes and how it is reported, and not what it is.
var unrecordedFlags = []string{"out", "json", "require", "retry", "corrections", "estimate"}

// recordedCommand spells the command for one of its models on one of its corpora, without anything that may hold a key.
func recordedCommand(cmd *cobra.Command, model, corpus, judge string) string {
	words := []string{"citetrap", cmd.Name(), "--model", model, "--corpus", corpus}
	if !cmd.Flags().Changed("judge") {
		words = append(words, "--judge", judge)
	}
	cmd.Flags().Visit(func(f *pflag.Flag) {
		value := f.Value.String()
		switch {
		case f.Name == "model", f.Name == "corpus", slices.Contains(unrecordedFlags, f.Name), value == "":
			return
		case strings.HasPrefix(model, play.BuiltinPrefix) && slices.Contains(modelOnlyFlags, f.Name):
			return
		case f.Name == "pipeline-command":
			value = "COMMAND"
		case strings.HasSuffix(f.Name, "api-key-env") && os.Getenv(value) == "":
			value = "NAME" // it may be the key itself
		case strings.HasSuffix(f.Name, "base-url"), f.Name == "pipeline", f.Name == "retriever":
			value = llm.ShownURL(value)
		}
		words = append(words, "--"+f.Name, value)
	})
	return terminal.Quote(words...)
}
