//go:build unix

package main

import (
	"fmt"
	"os"
	"strings"

	"citetrap/internal/terminal"
	"citetrap/llm/mock"
)

// command is a row of the table. Its line may hold the variables of inputs.
type command struct {
	name, line string
	// cold gives it an empty cache, and fixed says that it takes no input to grow.
	cold, fixed bool
}

var commands = []command{
	{name: "--help", line: "--help", fixed: true},
	{name: "models", line: "models", fixed: true},
	{name: "demo, empty cache", line: "demo --no-serve --out out", cold: true, fixed: true},
	{name: "corpus build", line: "corpus build --from dataset.jsonl --questions all --out out"},
	{name: "corpus build, documents", line: "corpus build --from source.txt --qa questions.jsonl --out out"},
	{name: "corpus build, passages", line: "corpus build --from corpus/passages.jsonl --qa questions.jsonl --out out"},
	{name: "corpus build, HTML", line: "corpus build --from source.html --qa questions.jsonl --out out"},
	{name: "corpus build, Markdown table", line: "corpus build --from source.md --qa questions.jsonl --out out"},
	{name: "corpus build, PDF", line: "corpus build --from source.pdf --qa questions.jsonl --out out"},
	{name: "corpus build, Word", line: "corpus build --from source.docx --qa questions.jsonl --out out"},
	{name: "corpus build, CSV", line: "corpus build --from source.csv --qa questions.jsonl --out out"},
	{name: "corpus build, notebook", line: "corpus build --from source.ipynb --qa questions.jsonl --out out"},
	{name: "corpus build, reStructuredText", line: "corpus build --from source.rst --qa questions.jsonl --out out"},
	{name: "corpus build, 500 written by the mock", line: "corpus build --from source.txt --generate 500 --model mock --base-url $URL --concurrency 32 --out out"},
	{name: "corpus build, traps", line: "corpus build --from corpus --traps lookalike,counterfactual,unanswerable,injection --out out"},
	{name: "corpus info", line: "corpus info corpus"},
	{name: "search, building the index", line: "search river --corpus corpus", cold: true},
	{name: "search", line: "search river --corpus corpus"},
	{name: "run, instant mock", line: "run --model mock --base-url $URL --corpus corpus --concurrency 32 --out out"},
	{name: "run, instant mock, Responses", line: "run --model mock --base-url $URL --api responses --corpus corpus --concurrency 32 --out out"},
	{name: "run, instant mock, Messages", line: "run --model mock --base-url $URL --api messages --corpus corpus --concurrency 32 --out out"},
	{name: "run, prose", line: "run --model mock --base-url $URL --reply prose --corpus corpus --concurrency 32 --out out"},
	{name: "run, retrieve 5", line: "run --model mock --base-url $URL --retrieve 5 --corpus corpus --concurrency 32 --out out"},
	{name: "run, closed book", line: "run --model mock --base-url $URL --reply prose --max-searches 0 --corpus corpus --concurrency 32 --out out"},
	{name: "run, own retriever", line: "run --model mock --base-url $URL --retrieve 5 --retriever $OWN/search --corpus corpus --concurrency 32 --out out"},
	{name: "run, own pipeline", line: "run --pipeline $OWN/ask --corpus corpus --concurrency 32 --out out"},
	{name: "run, own command", line: "run --pipeline-command ./pipeline.sh --corpus corpus --concurrency 32 --out out"},
	{name: "run builtin/reader", line: "run --model builtin/reader --corpus corpus --out out"},
	{name: "run builtin/reader, 3 trials", line: "run --model builtin/reader --corpus corpus --trials 3 --out out"},
	{name: "run, nothing left to do", line: "run --model builtin/reader --corpus corpus --out runs/reader"},
	{name: "score", line: "score answers.jsonl --corpus corpus --out out"},
	{name: "score, prose", line: "score prose.jsonl --out out"},
	{name: "score, CSV", line: "score prose.csv --out out"},
	{name: "score, provider's objects", line: "score provider.jsonl --out out"},
	{name: "score, --field", line: "score nested.jsonl --field question=in.q --field response=out.0 --field passages=in.found --out out"},
	{name: "score, conversations", line: "score chats.jsonl --out out"},
	{name: "score, OpenInference spans", line: "score openinference.jsonl --out out"},
	{name: "score, GenAI spans", line: "score genai.jsonl --out out"},
	{name: "score, Phoenix spans", line: "score phoenix.jsonl --out out"},
	{name: "score, Langfuse spans", line: "score langfuse.jsonl --out out"},
	{name: "score, TREC", line: "score trec.jsonl --corpus corpus/passages.jsonl --out out"},
	{name: "judge, text", line: "judge unjudged"},
	{name: "judge --fresh, text", line: "judge runs/reader --fresh"},
	{name: "judge, llm on the mock", line: "judge unjudged --judge llm:mock --judge-base-url $URL --concurrency 32", cold: true},
	{name: "judge, llm on the mock, Responses", line: "judge unjudged --judge llm:mock --judge-base-url $URL --judge-api responses --concurrency 32", cold: true},
	{name: "judge, llm on the mock, Messages", line: "judge unjudged --judge llm:mock --judge-base-url $URL --judge-api messages --concurrency 32", cold: true},
	{name: "leaderboard", line: "leaderboard board"},
	{name: "leaderboard, csv", line: "leaderboard board --format csv"},
	{name: "leaderboard, latex", line: "leaderboard board --format latex"},
	{name: "leaderboard, svg", line: "leaderboard board --format svg"},
	{name: "compare, gate in Markdown", line: "compare runs/sloppy runs/reader --fail-on-regression ideal_rate --markdown"},
	{name: "compare", line: "compare runs/reader runs/sloppy"},
	{name: "show", line: "show runs/sloppy $QUESTION"},
	{name: "export jsonl", line: "export runs/sloppy --format jsonl --out out"},
	{name: "export csv", line: "export runs/sloppy --format csv --out out"},
	{name: "export parquet", line: "export runs/sloppy --format parquet --out out"},
	{name: "export html", line: "export runs/sloppy --format html --out out"},
	{name: "calibrate", line: "calibrate labels.jsonl"},
	{name: "verify claims", line: "verify claims claims.jsonl --allow-host 127.0.0.1 --no-wayback --per-host-delay 0"},
	{name: "verify claims, Markdown", line: "verify claims report.md --allow-host 127.0.0.1 --no-wayback --per-host-delay 0"},
	{name: "verify answer", line: "verify answer answer.txt --source source.txt"},
	{name: "audit bench", line: "audit bench --corpus corpus"},
	{name: "audit skill", line: "audit skill $SKILL", fixed: true},
	{name: "nli: run builtin/reader", line: "run --model builtin/reader --corpus corpus --out out --judge nli"},
	{name: "nli: run, prose", line: "run --model mock --base-url $URL --reply prose --corpus corpus --concurrency 32 --out out --judge nli"},
	{name: "nli: run, own pipeline", line: "run --pipeline $OWN/ask --corpus corpus --concurrency 32 --out out --judge nli"},
	{name: "nli: score, prose", line: "score prose.jsonl --out out --judge nli"},
	{name: "nli: verify claims", line: "verify claims claims.jsonl --allow-host 127.0.0.1 --no-wayback --per-host-delay 0 --judge nli"},
	{name: "nli: verify answer", line: "verify answer answer.txt --source source.txt --judge nli"},
}

func timeCommands(small, large *inputs) {
	small.useMock(&mock.Server{})
	large.useMock(&mock.Server{})
	table := terminal.Table{{"command", "500 questions", "5,000 questions", "time each", "memory each"}}
	for _, c := range commands {
		if !wanted(c.name) {
			continue
		}
		one := c.time(small)
		if c.fixed {
			table.Add(c.name, one.String(), "", "", "")
			continue
		}
		ten := c.time(large)
		table.Add(c.name, one.String(), ten.String(), growth(one.wall, ten.wall), growth(one.peakBytes, ten.peakBytes))
	}
	printTable(table)
}

func (c command) time(in *inputs) cost {
	in.makeRuns()
	line := "citetrap " + c.line
	if c.cold {
		line = "env CITETRAP_CACHE=cold " + line
	}
	return in.median(func() cost {
		if strings.Contains(line, "unjudged") {
			check(os.CopyFS(in.path("unjudged"), os.DirFS(in.path("runs/sloppy"))))
			check(os.RemoveAll(in.path("unjudged/verdicts")))
		}
		return in.measure(line)
	})
}

// growth spells the cost of each item at ten times the size, as a multiple of that at the small size.
func growth[T ~int64](one, ten T) string { return fmt.Sprintf("%.2f×", float64(ten)/float64(one)/10) }

func printTable(table terminal.Table) {
	if len(table) > 1 {
		fmt.Println()
		table.PrintMarkdown(os.Stdout)
	}
}
