package document

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"mime"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"citetrap/internal/records"
	"citetrap/internal/text"
)

// Plain splits text into paragraphs at blank lines. One that is a single underlined line is a heading.
func Plain(source string) Document {
	var d Document
	lines := append(strings.Split(source, "\n"), "")
	start, heading := 0, ""
	for i, line := range lines {
		if strings.TrimSpace(line) == "" {
			d.add(Block{Heading: heading, Text: strings.Join(lines[start:i], " "), Place: fmt.Sprint("line ", start+1)})
			start = i + 1
		} else if i == start+1 && underlines(line, lines[start]) && strings.TrimSpace(lines[i+1]) == "" {
			heading, start = text.OneLine(lines[start]), i+1
		}
	}
	return d
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// decode goes by the declared charset or the byte-order mark, and never guesses.
func decode(content []byte, contentType string) (string, error) {
	_, parameters, _ := mime.ParseMediaType(contentType)
	reader := records.Text(bytes.NewReader(content))
	if encoding, name := charset.Lookup(cmp.Or(parameters["charset"], "utf-8")); encoding != nil && name != "utf-8" {
		reader = encoding.NewDecoder().Reader(bytes.NewReader(content))
	}
	decoded, err := io.ReadAll(reader)
	if err != nil || !utf8.Valid(decoded) || bytes.IndexByte(decoded, 0) >= 0 {
		return "", errors.New("the text is not UTF-8; save the file as UTF-8")
	}
	return lineEnds.Replace(string(decoded)), nil
}
