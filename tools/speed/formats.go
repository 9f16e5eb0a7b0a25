//go:build unix

package main

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"html"
	"os"
	"slices"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/test/testenv"
	"citetrap/internal/text"
)

// writeFormats writes the passages for each reader of documents.
func (in *inputs) writeFormats(passages []corpus.Passage) {
	page, table := []byte("<!doctype html>"), []byte("| Title | Text |\n|---|---|\n")
	var sheets []string
	var word, sections []byte
	var cells []object
	rows := [][]string{{"Title", "Text"}}
	for some := range slices.Chunk(passages, 10) {
		sheet := []byte("BT /F 8 Tf 10 TL 20 770 Td ")
		for _, p := range some {
			page = fmt.Appendf(page, "<h2>%s</h2><p>%s<sup>1</sup></p>\n", html.EscapeString(p.Title), html.EscapeString(p.Text))
			table = fmt.Appendf(table, "| %s | %s<sup>1</sup> |\n", p.Title, p.Text)
			word = fmt.Appendf(word, `<p><pPr><pStyle val="H"/></pPr><r><t>%s</t></r></p><p><r><t>%s</t></r></p>`,
				html.EscapeString(p.Title), html.EscapeString(p.Text))
			sections = fmt.Appendf(sections, "%s\n-----\n\n%s [1]_\n\n", p.Title, p.Text)
			cells = append(cells, object{"cell_type": "markdown", "source": "## " + p.Title + "\n" + p.Text})
			rows = append(rows, []string{p.Title, p.Text})
			for _, sentence := range text.Sentences(p.Text) {
				sheet = fmt.Appendf(sheet, "(%s) ' ", strings.NewReplacer("(", `\(`, ")", `\)`).Replace(sentence))
			}
			sheet = append(sheet, "3 Ts (1) Tj 0 Ts "...)
		}
		sheets = append(sheets, string(sheet)+"ET")
	}
	var separated bytes.Buffer
	check(csv.NewWriter(&separated).WriteAll(rows))
	for name, content := range map[string][]byte{
		"source.html": page, "source.md": table, "source.pdf": []byte(testenv.PDF(sheets...)), "source.docx": testenv.Word(string(word)),
		"source.csv": separated.Bytes(), "source.ipynb": []byte(spelled(object{"cells": cells})), "source.rst": sections,
	} {
		check(os.WriteFile(in.path(name), content, 0o666))
	}
}
