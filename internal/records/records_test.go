package records

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

type row struct {
	ID   Word       `json:"id"`
	Name string     `json:"name"`
	Tags List[Word] `json:"tags"`
}

func saved(t *testing.T, content string) string {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile("f", []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return "f"
}

func TestEachReadsTheFormsPeopleSave(t *testing.T) {
	for name, c := range map[string]struct{ content, want string }{
		"lines":          {"{\"id\":\"a\"}\n{\"id\":2}", "a f: line 1|2 f: line 2"},
		"blank and CRLF": {"\r\n{\"ID\":\"a\"}\r\n\r\n{\"Id\":\"b\"}\r\n\r\n", "a f: line 2|b f: line 4"},
		"array":          {"\ufeff[\n{\"id\":\"a\"},\n{\"id\":true}\n]\n", "a f: line 2, record 1|yes f: line 3, record 2"},
		"UTF-16":         {"\xff\xfe{\x00\"\x00i\x00d\x00\"\x00:\x007\x00}\x00", "7 f: line 1"},
		"empty":          {"", ""},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			err := Each(saved(t, c.content), func(p Place, r row) error {
				got = append(got, string(r.ID)+" "+p.String())
				return nil
			})
			if err != nil || strings.Join(got, "|") != c.want {
				t.Errorf("got %q, %v; want %q", got, err, c.want)
			}
		})
	}
}

func TestEachNamesPlaceAndCause(t *testing.T) {
	for name, c := range map[string]struct{ content, want string }{
		"cut off":        {"{}\n{\"id\":\"a", "f: line 2: the JSON is cut off before this record ends"},
		"cut-off array":  {"[{},\n{}", "f: line 2, record 3: the JSON is cut off before this record ends"},
		"wrong type":     {"[{},\n{\"name\":[]}]", `f: line 2, record 2: "name" must be text, not a list`},
		"wrong item":     {`{"tags":["a",{}]}`, `f: line 1: "tags.1": must be text, not an object`},
		"not JSON":       {"{}\n\nid,name", "f: line 3: not valid JSON: invalid character 'i' at start of value"},
		"Latin-1":        {"{\"name\":\"caf\xe9 \"}", "f: line 1: the text is not UTF-8; save the file as UTF-8"},
		"after an array": {"[]\n{}", "f: line 2: more text follows the end of the JSON value"},
		"too large":      {`{"name":"` + strings.Repeat("x", 2*MaxRecordBytes), "f: line 1: one record is larger than the limit of 64 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			if _, err := All[row](saved(t, c.content)); err == nil || err.Error() != c.want {
				t.Errorf("got %v, want %s", err, c.want)
			}
		})
	}
}

func TestEndlessBlankLinesAreRefused(t *testing.T) {
	if _, err := All[row](saved(t, strings.Repeat("\n", 2*maxRecordLines))); err == nil || !strings.Contains(err.Error(), "lines") {
		t.Errorf("got %v", err)
	}
}

func TestReadTextHasPlainLineBreaks(t *testing.T) {
	if text, err := ReadText(saved(t, "a\rb\r\nc\n"), 99); text != "a\nb\nc" {
		t.Errorf("got %q, %v", text, err)
	}
}

func TestLogIgnoresThenCutsATornLine(t *testing.T) {
	path := saved(t, "{\"id\":\"a\"}\n{\"id\":\""+strings.Repeat("b", 9000))
	ids := func() (ids []Word) {
		if err := ReadLog(path, func(r row) { ids = append(ids, r.ID) }); err != nil {
			t.Fatal(err)
		}
		return ids
	}
	if got := ids(); !slices.Equal(got, []Word{"a"}) {
		t.Errorf("before: %q", got)
	}
	log, err := OpenLog(path)
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(log.Append(row{ID: "c"}, row{ID: "d\xff"}), log.Close()); err != nil {
		t.Fatal(err)
	}
	if got := ids(); !slices.Equal(got, []Word{"a", "c", "d\ufffd"}) {
		t.Errorf("after: %q", got)
	}
}

func TestLogDamagedInsideIsAnError(t *testing.T) {
	err := ReadLog(saved(t, "{}\n{\"id\n{}\n"), func(row) {})
	if err == nil || !strings.HasPrefix(err.Error(), "f: line 2: ") {
		t.Errorf("got %v", err)
	}
}

func TestAFailedWriteLeavesNothing(t *testing.T) {
	path, failure := saved(t, "old"), errors.New("failed")
	fileErr := WriteFile(path, func(w io.Writer) error { _, _ = io.WriteString(w, "new"); return failure })
	folderErr := WriteFolder("dir", func(draft string) error { return errors.Join(Write(filepath.Join(draft, "a"), 1), failure) })
	content, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(".")
	if !errors.Is(fileErr, failure) || !errors.Is(folderErr, failure) || string(content) != "old" || len(entries) != 1 {
		t.Errorf("errors %v, %v; content %q; entries %v", fileErr, folderErr, content, entries)
	}
}

func TestObjectsIn(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"fenced":          {"```json\n{\"a\":{\"b\":\"}\"}}\n```", `{"a":{"b":"}"}}`},
		"two in prose":    {`Take {x, "y}: {"a":1} then <call>{"b":2}</call>`, `{"a":1}|{"b":2}`},
		"trailing comma":  {`{"a":1,}`, `{"a":1}`},
		"single quotes":   {`{'a':'b'}`, `{"a":"b"}`},
		"stray brace":     {`{"a":1}}`, `{"a":1}`},
		"cut off":         {`{"a":[{"b":1},{"b":`, ""},
		"no object":       {"plain words", ""},
		"escaped quoting": {`{"a":"\"}"}`, `{"a":"\"}"}`},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, object := range ObjectsIn(c.text) {
				got = append(got, string(object))
			}
			if strings.Join(got, "|") != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
