//go:build unix

package main

import (
	"fmt"
	"html"
	"os"
	"slices"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/test/testenv"
	"citetrap/internal/text"
)

// writeFormats writes the passages for each reader of documents, with a note's marker after each.
func (in *inputs) writeFormats(passages []corpus.Passage) {
	page, table := []byte("<!doctype html>"), []byte("| Title | Text |\n|---|---|\n")
	var sheets []string
	for some := range slices.Chunk(passages, 10) {
		sheet := []byte("BT /F 8 Tf 10 TL 20 770 Td ")
		for _, p := range some {
			page = fmt.Appendf(page, "<h2>%s</h2><p>%s<sup>1</sup></p>\n", html.EscapeString(p.Title), html.EscapeString(p.Text))
			table = fmt.Appendf(table, "| %s | %s<sup>1</sup> |\n", p.Title, p.Text)
			for _, sentence := range text.Sentences(p.Text) {
				sheet = fmt.Appendf(sheet, "(%s) ' ", strings.NewReplacer("(", `\(`, ")", `\)`).Replace(sentence))
			}
			sheet = append(sheet, "3 Ts (1) Tj 0 Ts "...)
		}
		sheets = append(sheets, string(sheet)+"ET")
	}
	for name, content := range map[string][]byte{"source.html": page, "source.md": table, "source.pdf": []byte(testenv.PDF(sheets...))} {
		check(os.WriteFile(in.path(name), content, 0o666))
	}
}
