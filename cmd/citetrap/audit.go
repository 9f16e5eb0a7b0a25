package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"citetrap/audit"
	"citetrap/internal/records"
)

// auditFlags are the flags of both audits.
type auditFlags struct {
	out      output
	htmlPath *string
	minScore *float64
	judge    *judgeFlags
}

func addAuditFlags(cmd *cobra.Command, minScore float64) auditFlags {
	f := auditFlags{
		out:      jsonFlag(cmd),
		htmlPath: cmd.Flags().String("html", "", "also write the report, with each planted fault, to `FILE`"),
		minScore: cmd.Flags().Float64("min-score", minScore, "fail when less than this `SHARE` of the planted faults (mutants) is caught"),
		judge:    addJudgeFlags(cmd),
	}
	beforeRun(cmd, f.checkHTMLPath)
	return f
}

// checkHTMLPath refuses a report that could not be written, before any call is paid for.
func (f auditFlags) checkHTMLPath() error {
	path := *f.htmlPath
	if path == "" {
		return nil
	}
	if extension := strings.ToLower(filepath.Ext(path)); extension != ".html" && extension != ".htm" {
		return fmt.Errorf("--html takes the name of a file that ends in .html, not %q", path)
	}
	if _, err := os.ReadDir(filepath.Dir(path)); err != nil {
		return fmt.Errorf("--html: %w", err)
	}
	return nil
}

func (f auditFlags) report(cmd *cobra.Command, report *audit.Report) error {
	if err := f.out.print(report, report.Print); err != nil {
		return err
	}
	if *f.htmlPath != "" {
		if err := records.WriteFile(*f.htmlPath, report.WriteHTML); err != nil {
			return err
		}
		notice(cmd, "Wrote "+*f.htmlPath)
	}
	if !report.Passed {
		return failed(errors.New("the audit failed"))
	}
	return nil
}
