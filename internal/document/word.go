package document

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"html"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
)

// element is one of a Word file's XML.
type element struct {
	XMLName  xml.Name
	Value    string    `xml:"val,attr"`
	StyleID  string    `xml:"styleId,attr"`
	Text     string    `xml:",chardata"`
	Children []element `xml:",any"`
}

// at returns the first element down a path of names, or an empty one.
func (e element) at(names ...string) element {
	for _, name := range names {
		i := slices.IndexFunc(e.Children, func(child element) bool { return child.XMLName.Local == name })
		if i < 0 {
			return element{}
		}
		e = e.Children[i]
	}
	return e
}

// all returns the outermost elements of a name. A form's fields may wrap rows and cells.
func (e element) all(name string) (found []element) {
	if e.XMLName.Local == name {
		return []element{e}
	}
	for _, child := range e.Children {
		found = append(found, child.all(name)...)
	}
	return found
}

func (e element) isOn() bool {
	return e.XMLName.Local != "" && !slices.Contains([]string{"0", "false", "off"}, e.Value)
}

// wordPage spells a Word file as HTML, whose reader knows tables and superscripts.
type wordPage struct {
	bytes.Buffer
	// tags holds the HTML tag of each style that is not plain.
	tags map[string]string
}

func readWord(content []byte) (Document, error) {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return Document{}, errors.New("the Word file is damaged, locked or of the old .doc kind; save it as .docx")
	}
	page, unpacked := wordPage{tags: map[string]string{}}, uint64(0)
	for _, pattern := range []string{"word/styles*.xml", "word/document*.xml", "word/*notes.xml"} {
		for _, part := range archive.File {
			if wanted, _ := path.Match(pattern, part.Name); !wanted {
				continue
			}
			// The archive's reader fails on a part that is longer than it says.
			if unpacked += min(part.UncompressedSize64, MaxBytes+1); unpacked > MaxBytes {
				return Document{}, fmt.Errorf("unpacked, %w", ErrTooLarge)
			}
			if err := page.addPart(archive, part.Name); err != nil {
				return Document{}, fmt.Errorf("the Word file cannot be read: %s: %w", part.Name, err)
			}
		}
	}
	if page.Len() > mostText {
		return Document{}, ErrTooLarge
	}
	return readHTML(page.Bytes(), "")
}

// mostElements bounds the memory of a part's tree.
const mostElements = 2_000_000

func (p *wordPage) addPart(archive fs.FS, name string) error {
	content, err := fs.ReadFile(archive, name)
	if err != nil {
		return err
	} else if bytes.Count(content, []byte("<"))-bytes.Count(content, []byte("</")) > mostElements {
		return fmt.Errorf("it has more elements than the limit of %d", mostElements)
	}
	var root element
	err = xml.Unmarshal(content, &root)
	p.write(root)
	return err
}

func (p *wordPage) write(e element) {
	switch e.XMLName.Local {
	case "del", "moveFrom", "Fallback", "pPr", "rt":
		// Tracked deletions, a second copy of a text box, a paragraph's settings, and a word's pronunciation.
	case "style":
		// A style's id is in its author's language, and its name in English.
		p.tags[e.StyleID] = cmp.Or(tagOfStyle(e.at("name").Value), p.tags[e.at("basedOn").Value])
	case "footnotes", "endnotes":
		p.WriteString("<h2>Notes</h2>")
		p.writeIn("div", e.Children...)
	case "t":
		p.WriteString(html.EscapeString(e.Text))
	case "tab", "ptab":
		p.WriteString("\t")
	case "br", "cr":
		p.WriteString("<br>")
	case "noBreakHyphen":
		p.WriteString("-")
	case "p":
		style := e.at("pPr", "pStyle").Value
		p.writeIn(cmp.Or(p.tags[style], tagOfStyle(style), "p"), e.Children...)
	case "r", "sup", "sub":
		look, tags := e.at("rPr"), map[string]string{"superscript": "sup", "subscript": "sub", "sup": "sup", "sub": "sub"}
		if !look.at("vanish").isOn() && !look.at("strike").isOn() && !look.at("dstrike").isOn() {
			p.writeIn(tags[cmp.Or(look.at("vertAlign").Value, e.XMLName.Local)], e.Children...)
		}
	case "tbl":
		p.writeTable(e)
	default:
		p.writeIn("", e.Children...)
	}
}

var styleTags = map[string]string{"title": "h1", "heading": "h2", "toc": "nav", "source code": "pre", "html preformatted": "pre"}

func tagOfStyle(name string) string {
	return styleTags[strings.Trim(strings.ToLower(name), " 123456789")]
}

func (p *wordPage) writeIn(tag string, inner ...element) {
	if tag != "" {
		p.WriteString("<" + tag + ">")
		defer p.WriteString("</" + tag + ">")
	}
	for _, e := range inner {
		p.write(e)
	}
}

// writeTable takes the first row for a header, unless it is unmarked and may be a mere pair of a name and its value.
func (p *wordPage) writeTable(table element) {
	p.WriteString("<table>")
	above := map[int]element{}
	for i, row := range table.all("tr") {
		cells, tag := row.all("tc"), "td"
		if row.at("trPr", "tblHeader").isOn() || i == 0 && len(cells) > 2 {
			tag = "th"
		}
		p.WriteString("<tr>")
		column := 0
		for _, cell := range cells {
			if merge := cell.at("tcPr", "vMerge"); !merge.isOn() || merge.Value == "restart" {
				above[column] = cell
			}
			span, _ := strconv.Atoi(cell.at("tcPr", "gridSpan").Value)
			fmt.Fprintf(p, "<%s colspan=%d>", tag, span)
			if p.Len() <= mostText {
				p.write(above[column])
			}
			column += max(span, 1)
		}
	}
	p.WriteString("</table>")
}
