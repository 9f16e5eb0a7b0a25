//go:build unix

package main

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/test/testenv"
	"citetrap/internal/text"
)

// writeFormats writes the passages for each reader of documents.
func (in *inputs) writeFormats(passages []corpus.Passage) {
	in.addText("source.html", "<!doctype html>")
	in.addText("source.md", "| Title | Text |\n|---|---|\n")
	in.addRow("source.csv", "Title", "Text")
	var sheets []string
	var word []byte
	var cells []object
	for some := range slices.Chunk(passages, 10) {
		sheet := []byte("BT /F 8 Tf 10 TL 20 770 Td ")
		for _, p := range some {
			in.addText("source.html", "<h2>%s</h2><p>%s<sup>1</sup></p>\n", html.EscapeString(p.Title), html.EscapeString(p.Text))
			in.addText("source.md", "| %s | %s<sup>1</sup> |\n", p.Title, p.Text)
			word = fmt.Appendf(word, `<p><pPr><pStyle val="H"/></pPr><r><t>%s</t></r></p><p><r><t>%s</t></r></p>`,
				html.EscapeString(p.Title), html.EscapeString(p.Text))
			in.addText("source.rst", "%s\n-----\n\n%s [1]_\n\n", p.Title, p.Text)
			cells = append(cells, object{"cell_type": "markdown", "source": "## " + p.Title + "\n" + p.Text})
			in.addRow("source.csv", p.Title, p.Text)
			for _, sentence := range text.Sentences(p.Text) {
				sheet = fmt.Appendf(sheet, "(%s) ' ", strings.NewReplacer("(", `\(`, ")", `\)`).Replace(sentence))
			}
			sheet = append(sheet, "3 Ts (1) Tj 0 Ts "...)
		}
		sheets = append(sheets, string(sheet)+"ET")
	}
	in.addText("source.pdf", "%s", testenv.PDF(sheets...))
	in.addText("source.docx", "%s", testenv.Word(string(word)))
	in.addRecord("source.ipynb", object{"cells": cells})
}
