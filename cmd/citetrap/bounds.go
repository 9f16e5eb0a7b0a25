package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"citetrap/agent/episode"
	"citetrap/audit/skill"
	"citetrap/internal/document"
)

// A flag has the same bounds in every command that takes it.
var (
	positiveFlags = []string{"attempts", "idle", "limit", "max-cost", "max-mutants", "max-tokens", "rpm", "timeout"}
	flagRanges    = map[string]struct{ least, most int }{
		"concurrency":       {1, 1024},
		"disagreements":     {0, 100_000},
		"fail-below":        {0, skill.MaxPoints},
		"generate":          {1, 100_000},
		"max-bytes":         {1, document.MaxBytes},
		"max-episodes":      {1, 100_000},
		"max-newly-failing": {0, math.MaxInt32},
		"max-redirects":     {0, 30},
		"max-searches":      {0, 100},
		"min-score":         {0, 1},
		"port":              {0, 65535},
		"retries":           {0, 10},
		"retrieve":          {1, episode.MaxRetrieve},
		"temperature":       {0, 2},
		"trials":            {1, 100},
	}
)

// checkBounds looks only at the flags that the user gave, since a default of 0 often stands for no limit.
func checkBounds(cmd *cobra.Command) (err error) {
	cmd.Flags().Visit(func(flag *pflag.Flag) { err = cmp.Or(err, checkBound(flag.Name, flag.Value.String())) })
	return err
}

func checkBound(name, value string) error {
	number, _ := strconv.ParseFloat(value, 64)
	if duration, err := time.ParseDuration(value); err == nil {
		number = duration.Seconds()
	}
	r, hasRange := flagRanges[name]
	inRange, positive := float64(r.least) <= number && number <= float64(r.most), 0 < number && number < math.Inf(1)
	switch {
	case hasRange && !inRange:
		return fmt.Errorf("--%s must be from %d to %d, not %s", name, r.least, r.most, value)
	case slices.Contains(positiveFlags, name) && !positive:
		return fmt.Errorf("--%s must be above 0, not %s", name, value)
	}
	return nil
}
