package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"citetrap/internal/fetch"
	"citetrap/internal/records"
	"citetrap/judge/judges"
	"citetrap/verify/report"
)

func verifyClaimsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "claims FILE",
		Short: "Check that each claim is on the web page that it cites",
		Long: `Fetch each cited page and look for the claim on it. FILE is Markdown with links or
footnotes, or JSON (- reads standard input):
  [{"id":"revenue","claim":"Revenue rose 12% in 2024.","source_url":"https://…"}]

A claim blocks (fails the check) if it is unsupported, its link is broken, or the judge is unsure (low_match).
Exit codes: 0 clean, 1 a claim blocks, 2 bad input, 3 a page is not in the offline cache,
4 no claim was checked.`,
		Example: `  citetrap verify claims report.md
  citetrap verify claims claims.json --annotate-out claims.json`,
		Args: arguments(1, 1),
	}
	flags, out, chosen := cmd.Flags(), jsonFlag(cmd), addVerifyJudge(cmd)
	var options report.Options
	addFetchFlags(cmd, &options.Fetch)
	flags.BoolVar(&options.Strict, "strict", false, "block on claims that could not be checked, too")
	flags.IntVar(&options.Concurrency, "concurrency", defaultConcurrency, "how many sources to work on at once")
	annotateOut := flags.String("annotate-out", "", "write the claims with their results to this `FILE`, which may be the JSON input")
	extractOnly := flags.Bool("extract-only", false, "print the claims and their URLs as JSON, and fetch nothing")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		input, err := report.Read(args[0], cmd.InOrStdin())
		if err != nil {
			return err
		}
		if err := input.CanAnnotate(*annotateOut); err != nil {
			return fmt.Errorf("--annotate-out %w", err)
		}
		if *extractOnly {
			return records.Print(cmd.OutOrStdout(), input.Citations)
		}
		var claims []string
		for _, citation := range input.Citations {
			claims = append(claims, citation.Claim)
		}
		if options.Judge, err = chosen.load(claims); err != nil {
			return err
		}
		defer judges.Close(options.Judge)
		options.Progress = cmd.ErrOrStderr()
		report, err := report.Check(cmd.Context(), input, options)
		if err != nil {
			return err
		}
		if *annotateOut != "" {
			err = input.Annotate(*annotateOut, report)
		}
		err = cmp.Or(err, out.print(report, report.Print))
		if fault := report.Fault(); err == nil && fault != nil {
			return exitError{report.Summary.ExitCode, fault}
		}
		return err
	}
	return cmd
}

// addFetchFlags adds the flags of the web client.
func addFetchFlags(cmd *cobra.Command, options *fetch.Options) {
	*options = fetch.Options{Timeout: 10 * time.Second, PerHostDelay: time.Second, Backoff: time.Second / 2}
	flags := cmd.Flags()
	flags.Var(secondsIn(&options.Timeout), "timeout", "`SECONDS` for one page, from connecting to its last byte")
	flags.Var(secondsIn(&options.PerHostDelay), "per-host-delay", "least `SECONDS` between two requests to one host")
	flags.IntVar(&options.Retries, "retries", 2, "further tries after a timeout, a lost connection, 429 or 5xx")
	flags.Int64Var(&options.MaxBytes, "max-bytes", 5_000_000, "most bytes to read of a page, after decompression")
	flags.IntVar(&options.MaxRedirects, "max-redirects", 5, "most redirects to follow")
	flags.StringVar(&options.Cache, "cache", "", "keep pages in this `FOLDER`, and use them again")
	flags.BoolVar(&options.Offline, "offline", false, "take every page from --cache")
	flags.StringSliceVar(&options.Guard.AllowHosts, "allow-host", nil, "fetch from this `HOST` even if its address is private; may be repeated")
	flags.BoolVar(&options.Guard.AllowPrivate, "allow-private-addresses", false, "fetch from private, loopback and link-local addresses")
	flags.StringVar(&options.Archive, "wayback-url", cmp.Or(os.Getenv("CITETRAP_WAYBACK_URL"), fetch.WaybackMachine), "base `URL` of the Wayback Machine, or set CITETRAP_WAYBACK_URL")
	noWayback := flags.Bool("no-wayback", false, "do not look for lost pages in the Wayback Machine")
	beforeRun(cmd, func() error {
		if *noWayback {
			options.Archive = ""
		} else if _, host := fetch.Canonical(options.Archive); host == "" {
			return fmt.Errorf("--wayback-url must be an http or https URL, not %q", options.Archive)
		}
		if options.Offline && options.Cache == "" {
			return errors.New("--offline needs --cache FOLDER, filled by an earlier run")
		}
		return nil
	})
}

// secondsIn is a duration that may be written as a plain number, as cited's are.
func secondsIn(into *time.Duration) *parsed[time.Duration] {
	return &parsed[time.Duration]{into: into, typed: fmt.Sprint(into.Seconds()), parse: func(typed string) (time.Duration, error) {
		if _, err := strconv.ParseFloat(typed, 64); err == nil {
			typed += "s"
		}
		duration, err := time.ParseDuration(typed)
		if err != nil || duration < 0 {
			return 0, errors.New("it must be a number of seconds, or a time such as 500ms")
		}
		return duration, nil
	}}
}
