package source

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/document"
	"citetrap/internal/parallel"
	"citetrap/internal/records"
	"citetrap/internal/terminal"
)

const (
	// About 150 words: a long encyclopedia paragraph.
	passageBytes = 1000
	// A passage that its author cut is kept whole up to this length.
	givenPassageBytes = 2 * passageBytes
)

// readShelf reads a folder of documents, one document or a JSON file of passages.
func readShelf(from, except string, notes io.Writer) (*shelf, error) {
	s := &shelf{Pool: &Pool{Passages: map[string]corpus.Passage{}}}
	stat, err := os.Stat(from)
	switch {
	case err != nil:
		return s, fmt.Errorf("%s: %w", from, errors.Unwrap(err))
	case stat.IsDir():
		err = s.readFolder(from, except, notes)
	case document.TypeOf(from) != "":
		err = s.readFiles(filepath.Dir(from), []string{filepath.Base(from)}, notes)
	default:
		err = namingFormat(from, s.readPassages(from))
	}
	if err == nil && len(s.Passages) == 0 {
		err = fmt.Errorf("%s holds no text; a document is %s", from, document.Formats)
	}
	s.settleIDs()
	return s, err
}

// namingFormat words the failure to read a file that was never meant as JSON.
func namingFormat(path string, err error) error {
	extension := strings.ToLower(filepath.Ext(path))
	if _, missing := os.Stat(path); err == nil || missing != nil || extension == "" || strings.Contains(extension, "json") {
		return err
	}
	return document.Refusal(path)
}

// readFolder leaves out the file except, so that the answers cannot be searched.
func (s *shelf) readFolder(dir, except string, notes io.Writer) error {
	answers, _ := os.Stat(except)
	var names, others []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("%s: %w", dir, err)
		}
		// Word keeps a file named ~$… beside one that is open.
		hidden := name != "." && (strings.HasPrefix(entry.Name(), ".") || strings.HasPrefix(entry.Name(), "~$") || entry.Name() == "node_modules")
		stat, _ := os.Stat(filepath.Join(dir, name))
		switch {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden, entry.IsDir(), os.SameFile(stat, answers):
		// A link is not followed: it could send a file from outside the folder to a provider.
		case entry.Type().IsRegular() && document.TypeOf(name) != "":
			names = append(names, name)
		default:
			others = append(others, name)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if shown := others[:min(len(others), 5)]; len(others) > 0 {
		fmt.Fprintf(notes, "Skipped %s (%d in all). A document must be %s, and not a link.\n", terminal.Line(strings.Join(shown, ", ")), len(others), document.Formats)
	}
	return s.readFiles(dir, names, notes)
}

func (s *shelf) readFiles(dir string, names []string, notes io.Writer) error {
	var failures []error
	names = slices.DeleteFunc(names, func(name string) bool {
		skipped := holdsQuestions(filepath.Join(dir, name))
		if skipped {
			fmt.Fprintf(notes, "Skipped %s: it is a file of questions, and a search must not find their answers\n", terminal.Line(name))
		}
		return skipped
	})
	for batch := range slices.Chunk(names, 8*runtime.GOMAXPROCS(0)) {
		docs, faults := make([]document.Document, len(batch)), make([]error, len(batch))
		parallel.OnCores(len(batch), func(i int) { docs[i], faults[i] = readDocument(filepath.Join(dir, batch[i])) })
		failures = append(failures, faults...)
		for i, name := range batch {
			if len(docs[i].Blocks) == 0 && faults[i] == nil {
				hint := ""
				if document.TypeOf(name) == "application/pdf" {
					hint = " (a scan needs OCR first)"
				}
				fmt.Fprintf(notes, "Skipped %s: it holds no text%s\n", terminal.Line(name), hint)
			}
			s.putDocument(docs[i], &file{name, filepath.Base(dir), cmp.Or(docs[i].Title, stem(name))})
			if err := s.withinLimits(); err != nil {
				return fmt.Errorf("%s: %w", filepath.Join(dir, name), err)
			}
		}
	}
	return errors.Join(failures...)
}

func readDocument(file string) (document.Document, error) {
	if stat, err := os.Stat(file); err == nil && stat.Size() > document.MaxBytes {
		return document.Document{}, fmt.Errorf("%s: %w", file, document.ErrTooLarge)
	}
	content, err := os.ReadFile(file)
	if err != nil {
		return document.Document{}, err
	}
	doc, err := document.Read(content, document.TypeOf(file))
	if err != nil {
		return doc, fmt.Errorf("%s: %w", file, err)
	}
	return doc, nil
}

func (s *shelf) putDocument(doc document.Document, from *file) {
	for _, piece := range doc.Cut(passageBytes) {
		title := from.title
		if piece.Heading != "" && !strings.HasPrefix(title, piece.Heading) {
			title += ": " + piece.Heading
		}
		if p := corpus.NewPassage(title, piece.Text).WithLinesOf(piece.Text); p.Text != "" {
			p.Place = from.name + ", " + piece.Place
			s.origins = append(s.origins, origin{s.keep(p).ID, piece.Heading, from})
		}
	}
}

func (s *shelf) readPassages(file string) error {
	return records.Each(file, func(place records.Place, l records.Value) error {
		text := l.Get(TextKeys...)
		if text.Kind != '"' {
			return errors.New(`it has no "text"; with --qa, a JSON file must hold passages`)
		}
		pieces := []document.Block{{Text: text.Text}}
		if len(text.Text) > givenPassageBytes {
			pieces = document.Plain(text.Text).Cut(passageBytes)
		}
		id := l.Word(IDKeys...)
		for _, piece := range pieces {
			p := s.keep(corpus.NewPassage(l.Word(TitleKeys...), piece.Text))
			if p.Text == "" {
				continue
			}
			// A text that the file has twice is one passage with both ids.
			p.Place = cmp.Or(p.Place, fmt.Sprintf("%s, line %d", filepath.Base(file), place.Line))
			if id != "" {
				p.Place += corpus.OwnIDMark + id
			}
			s.Passages[p.ID], s.origins = p, append(s.origins, origin{id: p.ID, part: id})
		}
		return s.withinLimits()
	})
}
