package main

import (
	"fmt"
	"io"
	"slices"
	"strconv"

	"citetrap/internal/spend"
	"citetrap/internal/terminal"
	"citetrap/run/play"
)

type estimates struct {
	Models []play.Estimate `json:"models"`
	Judge  play.Estimate   `json:"judge"`
	// These are nil if any part of them is.
	Spent  *float64 `json:"spent"`
	Likely *float64 `json:"likely"`
	Worst  *float64 `json:"worst"`
}

func printEstimate(out output, study *play.Study) (err error) {
	e := estimates{Spent: new(0.0), Likely: new(0.0), Worst: new(0.0)}
	if e.Models, e.Judge, err = study.Estimate(); err != nil {
		return err
	}
	sum := func(a, b *float64) *float64 {
		if a == nil || b == nil {
			return nil
		}
		return new(*a + *b)
	}
	table, assumed := terminal.Table{{"model", "corpus", "done", "to do", "spent", "likely", "worst case"}}, false
	for i, row := range append(slices.Clone(e.Models), e.Judge) {
		if i == len(e.Models) {
			row.Model = "judge " + row.Model
		}
		table.Add(row.Model, row.Corpus, strconv.Itoa(row.Pilot), strconv.Itoa(row.Left),
			spend.Dollars(row.Spent), spend.Dollars(row.Likely), spend.Dollars(row.Worst))
		e.Spent, e.Likely, e.Worst = sum(e.Spent, row.Spent), sum(e.Likely, row.Likely), sum(e.Worst, row.Worst)
		assumed = assumed || row.Pilot == 0 && row.Likely != nil && *row.Likely > *row.Spent
	}
	table.Add("total", "", "", "", spend.Dollars(e.Spent), spend.Dollars(e.Likely), spend.Dollars(e.Worst))
	return out.print(e, func(w io.Writer) {
		table.PrintFitted(w, 2)
		fmt.Fprintln(w, "\nNothing was sent. Both costs include what is spent. The worst case, in which every turn reaches its token limit, is far off: budget by the likely cost.")
		if assumed {
			fmt.Fprintln(w, "The likely cost is a rough guess until some questions are answered. To improve it, run the command with --limit 20 in place of --estimate.")
		}
		switch {
		case e.Likely == nil:
			fmt.Fprintln(w, "Give a model's price with --price, --judge-price or citetrap.yaml. What a pipeline spends cannot be seen.")
		case study.MaxCost > 0 && study.MaxCost < *e.Likely:
			share := max(0, study.MaxCost-*e.Spent) / max(*e.Likely-*e.Spent, 1e-9)
			fmt.Fprintf(w, "--max-cost %g is likely to pay for %.0f%% of what is to do.\n", study.MaxCost, 100*share)
		}
	})
}
