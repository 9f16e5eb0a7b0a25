package leaderboard

import (
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"citetrap/internal/records"
	"citetrap/score"
)

// PrintCSV writes a row for each run: its rank, every figure and count, and every setting.
func (b *Board) PrintCSV(w io.Writer) error {
	var header []string
	var rows [][]any
	for _, entry := range b.Entries() {
		header, rows = nil, append(rows, nil)
		entry.columns(b.Metric, func(name string, value any) {
			header, rows[len(rows)-1] = append(header, name), append(rows[len(rows)-1], value)
		})
	}
	return records.PrintCells(w, header, rows)
}

// columns visits the same names for every run. What has no meaning is nil.
func (e *Entry) columns(metric Figure, add func(name string, value any)) {
	add("run", e.Name)
	add("group", e.Group)
	add("rank", e.Rank)
	add("worst_rank", e.WorstRank)
	add("tied_with", strings.Join(e.TiedWith, "; "))
	add("ranked_by", metric.Name)
	add("questions", e.Questions)
	add("trials", max(1, e.Trials))
	add("pending", e.Pending)
	for _, figure := range slices.Concat(Figures, []Figure{idealThroughout}) {
		parts := make([]any, 4)
		if value := e.Figures[figure.Name]; value != nil {
			parts = []any{decimal(value.Value), decimal(value.Low), decimal(value.High), value.N}
		}
		for i, suffix := range []string{"", "_low", "_high", "_n"} {
			add(figure.Name+suffix, parts[i])
		}
	}
	counts := e.counts()
	for _, cell := range score.Cells {
		add(string(cell), counts[string(cell)])
	}
	for _, label := range score.Labels {
		add("claims_"+string(label), counts[string(label)])
	}
	add("input_tokens", e.AnalystUsage.Input)
	add("output_tokens", e.AnalystUsage.Output)
	add("cost", e.AnalystUsage.Cost)
	add("judge_cost", e.JudgeUsage.Cost)
	add("median_seconds", decimal(e.MedianSeconds))
	settings := e.settings()
	for _, name := range sortedKeys(settings) {
		add(name, settings[name])
	}
	m := e.Method
	add("questions_digest", m.QuestionsDigest)
	add("judge", e.Judge)
	add("judge_digest", m.JudgeDigest)
	add("judge_revision", m.Judge.Revision)
	add("judge_samples", max(1, m.Judge.Samples))
	add("endpoints", strings.Join(m.Endpoints, "; "))
	add("reported_models", strings.Join(sortedKeys(e.ReportedModels), "; "))
	add("adaptations", strings.Join(m.Adaptations, " "))
	add("version", m.Version)
	add("created", m.Created.Format(time.RFC3339))
	add("marks", strings.Join(e.Marks, "; "))
	add("command", e.Command())
}

func decimal(value float64) string { return strconv.FormatFloat(value, 'f', 6, 64) }
