package page

import (
	"io"
	"net/url"
	"strings"

	"citetrap/leaderboard"
)

// Form is how pages reach their reader.
type Form int

// The forms. A served page fetches each trace; an exported one holds them all.
const (
	Served Form = iota
	// OneFile holds a board and its runs.
	OneFile
	// Folder has a page for the board, and one for each run in RunPages.
	Folder
)

// RunPages is the subfolder of an exported Folder.
const RunPages = "run-pages"

// Site says where pages link to.
type Site struct {
	Form Form
	// NoTraces leaves out the text of every question, answer, claim and passage.
	NoTraces bool
	// Corrects says that the server has a file that takes corrections.
	Corrects bool
}

// Served reports whether a server stands behind the pages.
func (s Site) Served() bool { return s.Form == Served }

// RunURL returns the address of a run's page as the board links to it. params holds names and values in turn.
func (s Site) RunURL(name string, params ...string) string {
	switch s.Form {
	case OneFile:
		return link("", append([]string{"run", name}, params...)...)
	case Folder:
		return link(RunPages+"/"+url.PathEscape(FileName(name)), params...)
	default:
		return link(runPath(name), params...)
	}
}

func runPath(name string) string { return "/runs/" + url.PathEscape(name) }

// FileName is that of a run's page in RunPages. A name has a slash if another run's folder has the same.
func FileName(name string) string { return strings.ReplaceAll(name, "/", "%2F") + ".html" }

// EntryURL leads to a row under the judge that its figures on the board are from.
func (s Site) EntryURL(e *leaderboard.Entry, params ...string) string {
	return s.judgedURL(e.Name, e.Method.JudgeDigest, params...)
}

// judgedURL names the judge only where the reader has a choice of them.
func (s Site) judgedURL(name, judgeDigest string, params ...string) string {
	if s.Served() {
		params = append(params, "judge", judgeDigest)
	}
	return s.RunURL(name, params...)
}

// link takes an escaped path, and leaves out the parameters that are empty.
func link(path string, params ...string) string {
	query := url.Values{}
	for i := 0; i < len(params); i += 2 {
		if params[i+1] != "" {
			query.Set(params[i], params[i+1])
		}
	}
	return path + (&url.URL{RawQuery: query.Encode()}).String()
}

// View is the body of a page, or a part of one that a script fetches.
type View interface {
	template() string
}

// Render writes a view without a frame.
func Render(w io.Writer, view View) error { return views().ExecuteTemplate(w, view.template(), view) }

// Message is a page that only says something.
type Message struct {
	Heading, Text string
	// Watch, if set, replaces the page as soon as the runs change.
	Watch *Watch
	// AsksToken adds a field for the server's token. Keep is the rest of the address, which its form would drop.
	AsksToken bool
	Keep      url.Values
}

func (Message) template() string { return "message" }

// Watch makes a page follow runs that are being written.
type Watch struct {
	// URL answers with the present stamp.
	URL, Stamp string
}

// Notice is a failure, in the place of a part that a script asked for.
type Notice string

func (Notice) template() string { return "notice" }
