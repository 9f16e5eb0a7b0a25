package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"citetrap/corpus"
	"citetrap/corpus/corpora"
	"citetrap/corpus/source"
	"citetrap/corpus/trap"
)

func corpusBuildCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "build --from PATH --out DIR",
		Short: "Build a corpus folder from a data set or from your own documents",
		Example: `  citetrap corpus build --from musique_ans_v1.0_dev.jsonl --out musique
  citetrap corpus build --from docs --qa examples/questions.csv --out my-docs
  citetrap corpus build --from docs --generate 100 --model openai/gpt-6-luna --out my-docs
  citetrap corpus build --from fiction --traps lookalike,injection --out tricky`,
		Args: arguments(0, 0),
	}
	var recipe corpora.Recipe
	flags := cmd.Flags()
	flags.StringVar(&recipe.From, "from", "", "a HotpotQA, 2WikiMultihopQA or MuSiQue file, a corpus or documents; with --qa or --generate, documents or passages")
	flags.StringVar(&recipe.QA, "qa", "", "your own questions: CSV or JSON Lines with question, and optionally answer and gold")
	out := flags.String("out", "", "the folder to write: new, empty or an earlier corpus")
	flags.StringVar(&recipe.Name, "name", "", "the name shown in reports (default: the name of --from)")
	questions := flags.String("questions", "", "how many questions to select, or all (default: 500 of a data set, otherwise all)")
	flags.Uint64Var(&recipe.Seed, "seed", corpora.DefaultSeed, "the seed of the selection and the traps")
	traps := flags.String("traps", "", "plant traps that tempt a model to cite falsely: some of lookalike,counterfactual,unanswerable,injection,withheld; all is the first four")
	result, generate := jsonFlag(cmd), addGenerateFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if recipe.From == "" || *out == "" {
			return fmt.Errorf("both --from and --out are needed; usage: %s", cmd.UseLine())
		}
		if recipe.Questions, err = questionCount(*questions); err != nil {
			return err
		}
		if recipe.Traps, err = trap.Parse(*traps); err != nil {
			return err
		}
		if err := checkCorpusTarget(*out, recipe); err != nil {
			return err
		}
		if from, err := filepath.Abs(recipe.From); recipe.Name == "" && err == nil {
			recipe.Name = strings.TrimSuffix(filepath.Base(from), filepath.Ext(from))
		}
		if err := generate.write(&recipe, *out); err != nil {
			return err
		}
		// Nearly all that a build holds is text, which costs little to collect around.
		defer debug.SetGCPercent(debug.SetGCPercent(40))
		c, err := corpora.Build(cmd.Context(), recipe, cmd.ErrOrStderr())
		if err != nil {
			return err
		}
		if err := cmd.Context().Err(); err != nil {
			return err
		}
		if err := c.Write(*out); err != nil {
			return err
		}
		next := "Try it: citetrap run --model builtin/reader"
		if len(c.Questions) == 0 {
			next = "A run needs questions, from --qa or --generate. Until then: citetrap search WORDS"
		}
		defer fmt.Fprintf(cmd.ErrOrStderr(), "\n%s --corpus %s\n", next, corpora.FolderName(*out))
		return result.print(c.Summary(), c.Summary().Print)
	}
	return cmd
}

// checkCorpusTarget also refuses a build that would replace a file that it reads, under whatever name.
func checkCorpusTarget(dir string, recipe corpora.Recipe) error {
	inputs := []string{recipe.From, recipe.QA}
	if !corpora.BuiltIn(recipe.From) {
		inputs = append(inputs, corpus.Files(recipe.From)...)
	}
	for _, input := range inputs {
		read, _ := os.Stat(input)
		if input == "-" {
			read, _ = os.Stdin.Stat()
		}
		for _, file := range corpus.Files(dir) {
			if written, _ := os.Lstat(file); os.SameFile(read, written) {
				return fmt.Errorf("--out would replace %s, which this build reads; name another folder", file)
			}
		}
	}
	return corpus.CheckTarget(dir)
}

func questionCount(flag string) (int, error) {
	if flag == "" {
		return 0, nil
	}
	if strings.EqualFold(flag, "all") {
		return source.All, nil
	}
	if n, err := strconv.Atoi(flag); err == nil && n > 0 {
		return n, nil
	}
	return 0, fmt.Errorf("--questions must be a number above 0 or all, not %q", flag)
}

func corpusInfoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "info CORPUS",
		Short:   "Print where a corpus came from, its size, and the questions left out",
		Example: "  citetrap corpus info fiction",
		Args:    arguments(1, 1),
	}
	result := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		c, err := corpusNamed(cmd, args[0]).load()
		if err != nil {
			return err
		}
		return result.print(c.Summary(), c.Summary().Print)
	}
	return cmd
}
