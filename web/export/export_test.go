package export

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/csv"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"citetrap/internal/test/viewertest"
	"citetrap/leaderboard"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func exportOf(dir string, format Format) Export {
	return Export{Board: must(leaderboard.Load(leaderboard.Verdicts{}, "", dir)), Format: format}
}

func printed(t *testing.T, e Export) []byte {
	var out bytes.Buffer
	if err := e.Print(&out); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func parquetRows(file []byte) []leaderboard.Record {
	return must(parquet.Read[leaderboard.Record](bytes.NewReader(file), int64(len(file))))
}

// unpacked spells out the compressed parts of a page.
func unpacked(file []byte) []byte {
	packed := regexp.MustCompile(`<template data-packed="[^"]*">([^<]*)`)
	return packed.ReplaceAllFunc(file, func(part []byte) []byte {
		return must(io.ReadAll(must(gzip.NewReader(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(packed.FindSubmatch(part)[1]))))))
	})
}

func TestTables(t *testing.T) {
	dir := filepath.Join(viewertest.Runs(t), viewertest.OddName)
	table := must(csv.NewReader(bytes.NewReader(printed(t, exportOf(dir, CSV)))).ReadAll())
	cell := func(questionID, column string) string {
		row := slices.IndexFunc(table, func(row []string) bool { return slices.Contains(row, questionID) })
		return table[row][slices.Index(table[0], column)]
	}
	for _, want := range [][3]string{
		{"lamp", "answer", "'" + viewertest.Formula}, {"lamp", "faithfulness", "1"}, {"lamp", "cause", ""}, {"lamp", "cost", ""},
		{"sound", "cause", "typo"}, {"sound", "correct", "true"}, {"ferry", "flags", `["from_memory"]`}, {"ferry", "marks", "baseline"},
	} {
		if got := cell(want[0], want[1]); got != want[2] {
			t.Errorf("%s of %s is %q, want %q", want[1], want[0], got, want[2])
		}
	}
	rows := parquetRows(printed(t, exportOf(dir, Parquet)))
	ferry := rows[slices.IndexFunc(rows, func(r leaderboard.Record) bool { return r.QuestionID == "ferry" })]
	if len(rows) != 6 || len(table) != 7 || ferry.Cell != "worst" || ferry.Cost != nil || len(ferry.Edited) != 1 || !slices.Equal(ferry.Edited, ferry.Claims[0].PassageIDs) {
		t.Errorf("%d rows and %d lines, with %+v", len(rows), len(table), ferry)
	}
}

func TestNoTracesLeavesOutAllText(t *testing.T) {
	dir := viewertest.Runs(t)
	for _, format := range formats {
		for _, noTraces := range []bool{false, true} {
			e := exportOf(dir, format)
			e.NoTraces = noTraces
			out := printed(t, e)
			if format == HTML {
				out = unpacked(out)
			}
			if format == Parquet {
				var plain bytes.Buffer
				if err := parquet.Write(&plain, parquetRows(out)); err != nil {
					t.Fatal(err)
				}
				out = plain.Bytes()
			}
			// "inhabitants" is also where an id belongs.
			for _, word := range []string{"Skerry", "Holt", "1871", "inhabitants", "Quillhaven", "colza", "barley"} {
				if bytes.Contains(out, []byte(word)) == noTraces {
					t.Errorf("%s, no traces %v: wrong about %q", format, noTraces, word)
				}
			}
			if !bytes.Contains(out, []byte("false_source")) || bytes.Contains(out, []byte(dir)) {
				t.Errorf("%s lacks the causes, or names the folder", format)
			}
		}
	}
}

func TestOutReplacesOnlyAnExport(t *testing.T) {
	dir, out := viewertest.Runs(t), t.TempDir()
	for _, format := range formats {
		for _, folder := range []string{out, filepath.Join(dir, "careful")} {
			path := filepath.Join(folder, "again."+string(format))
			must(exportOf(dir, format).Write(path))
			must(exportOf(dir, format).Write(path))
		}
		must(exportOf(dir, format).Write(os.DevNull))
	}
	withColumn := strings.Replace(string(printed(t, exportOf(dir, CSV))), "\n", ",my notes\n", 1)
	for name, content := range map[string]string{"notes.txt": "mine", "index.html": "<!doctype html>", "noted.csv": withColumn} {
		if err := os.WriteFile(filepath.Join(out, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink(filepath.Join(dir, "careful"), filepath.Join(out, "link")); err != nil {
		t.Fatal(err)
	}
	before := contents(dir) + contents(out)
	tests := []struct {
		format     Format
		path, want string
	}{
		{JSONL, filepath.Join(dir, "careful", "episodes.jsonl"), "in the run folder"},
		{JSONL, filepath.Join(dir, "careful", "verdicts", "new.jsonl"), "in the run folder"},
		{JSONL, filepath.Join(out, "link", "gold.jsonl"), "in the run folder"},
		{JSONL, filepath.Join(dir, "careful", "Labels.jsonl"), "in the run folder"},
		{HTML, filepath.Join(dir, "careful", "verdicts"), "in the run folder"},
		{CSV, filepath.Join(out, "notes.txt"), "not an export"},
		{CSV, filepath.Join(out, "noted.csv"), "not an export"},
		{CSV, filepath.Join(out, "notes.txt", "x.csv"), "not a directory"},
		{HTML, out, "not an export"},
		{CSV, out, "is a folder"},
		{CSV, filepath.Join(out, "new") + "/", "is a folder"},
	}
	for _, test := range tests {
		if _, err := exportOf(dir, test.format).Write(test.path); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", test.path, err, test.want)
		}
	}
	if contents(dir)+contents(out) != before {
		t.Error("a refused export changed a file")
	}
}

func TestAFolderKeepsNoEarlierTraces(t *testing.T) {
	dir, out := viewertest.Runs(t), filepath.Join(t.TempDir(), "site")
	must(exportOf(dir, HTML).Write(out))
	if err := os.WriteFile(filepath.Join(out, "run-pages", "about.html"), []byte("my own page"), 0o666); err != nil || !strings.Contains(contents(out), "Skerry") {
		t.Fatal("the first export has no traces", err)
	}
	e := exportOf(filepath.Join(dir, "careful"), HTML)
	e.NoTraces = true
	must(e.Write(out))
	if all := contents(out); strings.Contains(all, "Skerry") || !strings.Contains(all, "my own page") {
		t.Error("traces are left, or the user's page is gone")
	}
}

func contents(dir string) string {
	var all strings.Builder
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
		content, _ := os.ReadFile(path)
		all.WriteString(path + string(unpacked(content)))
		return nil
	})
	return all.String()
}
