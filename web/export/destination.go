package export

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/parquet-go/parquet-go"

	"citetrap/internal/records"
	"citetrap/leaderboard"
	"citetrap/leaderboard/review"
	"citetrap/run"
)

// namesFolder takes a new name without an extension for a folder.
func namesFolder(out string) bool {
	if info, err := os.Stat(out); err == nil {
		return info.IsDir()
	}
	return filepath.Ext(out) == ""
}

// namesStream holds for a pipe or a device such as /dev/null, where there is nothing to replace.
func namesStream(out string) bool {
	info, err := os.Stat(out)
	return err == nil && info.Mode()&(fs.ModeNamedPipe|fs.ModeCharDevice) != 0
}

// destination returns the file that out stands for, if writing it can lose nothing but an earlier export.
func destination(out string) (path string, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("--out %s: %w", out, err)
		}
	}()
	if path, err = resolved(out); err != nil {
		return "", err
	}
	for entry := path; entry != filepath.Dir(entry); entry = filepath.Dir(entry) {
		if dir := filepath.Dir(entry); isRun(dir) && (run.Reserves(filepath.Base(entry)) || strings.EqualFold(entry, review.Path(dir))) {
			return "", fmt.Errorf("in the run folder %s, %s is the run's own; name another", dir, filepath.Base(entry))
		}
	}
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist) && !os.IsPathSeparator(out[len(out)-1]):
	case err != nil || info.IsDir():
		return "", errors.New("that is a folder; name a file")
	case !info.Mode().IsRegular():
		return "", errors.New("that is not a plain file; leave out --out to print the export")
	case info.Size() > 0 && !isExport(path):
		return "", errors.New("the file exists and is not an export of citetrap's; remove it, or name another")
	}
	return path, nil
}

// isRun passes over a folder that only has some other program's run.json.
func isRun(dir string) bool {
	_, err := run.ReadManifest(dir)
	_, noVerdicts := os.Stat(filepath.Join(dir, "verdicts"))
	return run.Is(dir) && (err == nil || noVerdicts == nil)
}

// resolved follows the links in as much of a path as exists.
func resolved(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	target, err := filepath.EvalSymlinks(path)
	if !errors.Is(err, fs.ErrNotExist) || path == filepath.Dir(path) {
		return target, err
	}
	parent, err := resolved(filepath.Dir(path))
	return filepath.Join(parent, filepath.Base(path)), err
}

var (
	linesStart = regexp.MustCompile(`^\{"run":".*?","model":".*?","judge":".*?","question_id":`)
	pageStart  = regexp.MustCompile(`^<!doctype html>\s*<html lang="en">\s*<head>\s*<meta charset="utf-8">\s*<meta name="generator" content="` + generator + `">`)
)

// isExport knows an export by how it starts. A table with a column added is the user's work, and does not count.
func isExport(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 4<<10))
	var header bytes.Buffer
	_ = records.PrintCSV[leaderboard.Record](&header, nil) // a buffer takes every write
	return linesStart.Match(start) || pageStart.Match(start) || bytes.HasPrefix(start, header.Bytes()) || isOurParquet(file)
}

func isOurParquet(file *os.File) bool {
	info, err := file.Stat()
	if err != nil {
		return false
	}
	table, err := parquet.OpenFile(file, info.Size())
	return err == nil && strings.HasPrefix(table.Metadata().CreatedBy, parquetCreator+" ")
}
