package page

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"strings"

	"citetrap/internal/records"
)

// shortestShared, in bytes, is where a number saves more than compression does.
const shortestShared = 48

// Pack holds in an exported file what its script shows on demand. Each part is compressed,
// so that a browser reads only those that it needs. A long text, such as a passage, is held once.
type Pack struct {
	texts   []string
	numbers map[string]int
}

// Embed writes a run's page where the script of a OneFile site finds it when the address names the run.
func (p *Pack) Embed(w io.Writer, view *Run) error {
	var html strings.Builder
	if err := Render(&html, view); err != nil {
		return err
	}
	return writePacked(w, "run "+view.Name, html.String())
}

// Traces writes the trace of each question of a run.
func (p *Pack) Traces(w io.Writer, view *Run) error {
	traces := make([][2]string, len(view.Explorer.Items))
	for i, item := range view.Explorer.Items {
		trace, err := view.Question(item.ID, view.judged)
		if err != nil {
			return err
		}
		var html strings.Builder
		if err := Render(&html, trace); err != nil {
			return err
		}
		traces[i] = [2]string{item.ID, p.share(html.String())}
	}
	return writePacked(w, "traces "+view.Name, traces)
}

// share puts a comment with a number in the place of each long text.
// Templates escape "<" and ">" in all text, and write no comments.
func (p *Pack) share(html string) string {
	var shared strings.Builder
	for html != "" {
		tag, rest, _ := strings.Cut(html, ">")
		text, _, _ := strings.Cut(rest, "<")
		if html = rest[len(text):]; len(text) >= shortestShared {
			text = fmt.Sprint("<!--", p.number(text), "-->")
		}
		shared.WriteString(tag + ">" + text)
	}
	return shared.String()
}

func (p *Pack) number(text string) int {
	if p.numbers == nil {
		p.numbers = map[string]int{}
	}
	if _, held := p.numbers[text]; !held {
		text = strings.Clone(text)
		p.numbers[text], p.texts = len(p.texts), append(p.texts, text)
	}
	return p.numbers[text]
}

// Finish writes the texts that the traces share.
func (p *Pack) Finish(w io.Writer) error { return writePacked(w, "texts", p.texts) }

func writePacked(w io.Writer, name string, value any) error {
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	if err := errors.Join(records.PrintLines(zipper, []any{value}), zipper.Close()); err != nil {
		return err
	}
	if err := views().ExecuteTemplate(w, "packed", name); err != nil {
		return err
	}
	// A template would spell each "+" in five characters.
	_, err := fmt.Fprintf(w, "%s</template>\n", base64.StdEncoding.EncodeToString(packed.Bytes()))
	return err
}
