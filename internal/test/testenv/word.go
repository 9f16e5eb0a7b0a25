package testenv

import (
	"archive/zip"
	"bytes"
	"io"
)

// Word returns a Word file with this XML as its body. The style H is a heading.
func Word(body string) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, content := range map[string]string{
		"word/document.xml": `<document xmlns="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><body>` + body + `</body></document>`,
		"word/styles.xml":   `<styles><style styleId="H"><name val="heading 1"/></style></styles>`,
	} {
		part, _ := archive.Create(name) // a buffer takes every write
		_, _ = io.WriteString(part, content)
	}
	_ = archive.Close()
	return file.Bytes()
}
