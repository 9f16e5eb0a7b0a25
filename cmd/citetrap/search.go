package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"citetrap/corpus"
	"citetrap/internal/terminal"
)

const maxSearchHits = 1000

func searchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "search QUERY",
		Short:   "Search a corpus as a model does",
		Example: `  citetrap search "town known for its honey" --corpus fiction -k 3`,
		Args:    arguments(1, -1),
	}
	named, out := corpusFlag(cmd), jsonFlag(cmd)
	k := cmd.Flags().IntP("k", "k", 5, "how many passages to print")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *k < 1 || *k > maxSearchHits {
			return fmt.Errorf("-k must be from 1 to %d, not %d", maxSearchHits, *k)
		}
		ix, err := named.openIndex()
		if err != nil {
			return err
		}
		defer ix.Close()
		hits, err := ix.Search(strings.Join(args, " "), *k)
		if err != nil {
			return err
		}
		if len(hits) == 0 && !*out.asJSON {
			fmt.Fprintln(cmd.ErrOrStderr(), "No passage holds any of these words.")
		}
		return out.print(hits, func(w io.Writer) { printHits(w, hits) })
	}
	return cmd
}

func printHits(w io.Writer, hits []corpus.Hit) {
	for _, hit := range hits {
		heading := fmt.Sprintf("%s  %5.2f  %s", hit.ID, hit.Score, terminal.Line(hit.Title))
		if hit.Place != "" {
			heading += "  (" + terminal.Line(hit.Place) + ")"
		}
		if hit.Edited {
			heading += "  [edited by a trap]"
		}
		fmt.Fprintln(w, terminal.Block(heading))
		for line := range strings.Lines(hit.Text) {
			indent := "  " + line[:len(line)-len(strings.TrimLeft(line, " \t"))]
			fmt.Fprintln(w, indent+terminal.Wrap(line, terminal.Width(w, 96), indent))
		}
		fmt.Fprintln(w)
	}
}
