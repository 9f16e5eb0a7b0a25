package export

import (
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"citetrap/internal/parallel"
	"citetrap/internal/records"
	"citetrap/leaderboard"
	"citetrap/run"
	"citetrap/web/page"
)

const (
	indexPage = "index.html"
	generator = "citetrap export"
)

// oneRun reports whether a run was named, not a folder of them.
func (e Export) oneRun() bool { return run.Is(e.Board.Paths[0]) }

// paged returns what gets a page: each run, and each row of trials.
func (e Export) paged() []*leaderboard.Entry {
	return append(e.Board.Runs(), slices.DeleteFunc(e.Board.Entries(), func(row *leaderboard.Entry) bool { return row.Trials == 0 })...)
}

func frame(title, home string) page.Frame {
	f := page.Frame{Title: title, Generator: generator, Home: home, Script: true}
	if home != "" {
		f.Nav = []page.Link{{Text: "Leaderboard", URL: home}}
	}
	return f
}

// printPage writes a run, or a board with all its runs, as one file.
func (e Export) printPage(w io.Writer) error {
	site, entries := e.site(page.OneFile), e.paged()
	if e.oneRun() {
		return e.printRun(w, e.site(page.Folder), entries[0], "")
	}
	return frame("Leaderboard", "?").Write(w, func(w io.Writer) error {
		if err := e.printBoard(w, site); err != nil {
			return err
		}
		var pack page.Pack
		for _, entry := range entries {
			view, err := e.runView(site, entry)
			if err == nil {
				err = errors.Join(pack.Embed(w, view), pack.Traces(w, view))
			}
			if err != nil {
				return err
			}
		}
		return pack.Finish(w)
	})
}

func (e Export) printBoard(w io.Writer, site page.Site) error {
	// The board's notes would name the folder, which is nothing to a reader elsewhere.
	board := *e.Board
	board.Paths = nil
	view := page.NewBoard(site, &board)
	if err := board.Whole(); err != nil {
		return err
	}
	return page.Render(w, view)
}

func (e Export) runView(site page.Site, entry *leaderboard.Entry) (*page.Run, error) {
	judged, err := e.Board.Opened(entry)
	if err != nil {
		return nil, err
	}
	return page.NewRun(site, judged, "")
}

func (e Export) printRun(w io.Writer, site page.Site, entry *leaderboard.Entry, home string) error {
	view, err := e.runView(site, entry)
	if err != nil {
		return err
	}
	return frame(entry.Name, home).Write(w, func(w io.Writer) error {
		var pack page.Pack
		return errors.Join(page.Render(w, view), pack.Traces(w, view), pack.Finish(w))
	})
}

// writePages writes a page for the board and one for each run, so that none grows with the board.
func (e Export) writePages(dir string) error {
	site, runPages := e.site(page.Folder), filepath.Join(dir, page.RunPages)
	pages := map[string]func(io.Writer) error{filepath.Join(dir, indexPage): e.printPage}
	if !e.oneRun() {
		pages[filepath.Join(dir, indexPage)] = func(w io.Writer) error {
			return frame("Leaderboard", indexPage).Write(w, func(w io.Writer) error { return e.printBoard(w, site) })
		}
		for _, entry := range e.paged() {
			pages[filepath.Join(runPages, page.FileName(entry.Name))] = func(w io.Writer) error { return e.printRun(w, site, entry, "../"+indexPage) }
		}
	}
	// Every place is checked before any is written.
	var writes []func() error
	for out, fill := range pages {
		path, err := destination(out)
		if err != nil {
			return err
		}
		writes = append(writes, func() error { return records.WriteFile(path, fill) })
	}
	failures := make([]error, len(writes))
	parallel.OnCores(len(writes), func(i int) { failures[i] = writes[i]() })
	if err := cmp.Or(failures...); err != nil {
		return err
	}
	return removeStale(runPages, func(path string) bool { return pages[path] != nil })
}

// removeStale removes the pages of runs that an earlier export had, which may hold traces that this one leaves out.
func removeStale(dir string, current func(path string) bool) error {
	entries, _ := os.ReadDir(dir) // the export of one run has no such folder
	var err error
	for _, entry := range slices.DeleteFunc(entries, func(e os.DirEntry) bool { return filepath.Ext(e.Name()) != ".html" }) {
		if path := filepath.Join(dir, entry.Name()); !current(path) && isExport(path) {
			err = errors.Join(err, os.Remove(path))
		}
	}
	return err
}
