package document

import (
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"citetrap/internal/test/testenv"
)

func TestRead(t *testing.T) {
	t.Setenv("CITETRAP_CACHE", t.TempDir())
	for name, c := range map[string]struct {
		contentType, content string
		want                 Document
	}{
		"text":             {"text/plain", "\ufeffOne\r\nline.\r\n \r\nTwo.", Document{"", []Block{{"", "One line.", "line 1", running}, {"", "Two.", "line 4", running}}}},
		"declared charset": {"text/plain; charset=ISO-8859-1", "Zo\xeb", Document{"", []Block{{"", "Zoë", "line 1", running}}}},
		"markdown": {"text/markdown", "---\ntitle: Ferry\n---\n# Times\n\nSee *the* [pier](x.md).\n\n- one\n- two\n\n## Fares\n\n| Ticket | Price |\n|---|---|\n| Day | 4 |\n\n```\na < b\n```\n",
			Document{"Ferry", []Block{
				{"Times", "See the pier.", "line 6", running}, {"Times", "one", "line 8", running}, {"Times", "two", "line 9", running},
				{"Fares", "Ticket: Day; Price: 4.", "line 15", running}, {"Fares", "a < b", "line 15", code},
			}}},
		"html": {"text/html", "<title>Tarn</title><script>x()</script><nav>Home</nav><h2>Life</h2><p>A <b>small</b>er<br>town.<p hidden>No.</p><div>Fish &amp; chips</div>",
			Document{"Tarn", []Block{{"Life", "A smaller town.", "paragraph 1", running}, {"Life", "Fish & chips", "paragraph 2", running}}}},
		"html with late UTF-8": {"text/html", strings.Repeat(" ", 2000) + "Zoë", Document{"", []Block{{"", "Zoë", "paragraph 1", running}}}},
		"html in Latin-1":      {"text/html", "<meta charset=latin1>Zo\xeb", Document{"", []Block{{"", "Zoë", "paragraph 1", running}}}},
		"pdf": {"application/pdf", testenv.PDF("BT /F 10 Tf 50 700 Td (The ferry) Tj 0 -12 Td (is late.) Tj 0 -30 Td (Wait.) Tj ET", "BT /F 10 Tf 50 700 Td (Zo\\353) Tj ET"),
			Document{"", []Block{{"", "The ferry is late. Wait.", "page 1", running}, {"", "Zoë", "page 2", running}}}},
	} {
		if got, err := Read([]byte(c.content), c.contentType); err != nil || !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %v, %v, want %v", name, got, err, c.want)
		}
	}
}

func TestReadRefuses(t *testing.T) {
	t.Setenv("CITETRAP_CACHE", t.TempDir())
	for _, c := range []struct{ contentType, content, want string }{
		{"image/png", "", "not HTML, PDF"},
		{"text/plain", "Zo\xeb", "not UTF-8"},
		{"application/pdf", testenv.PDF("BT ET")[:60], "PDF is damaged"},
	} {
		if _, err := Read([]byte(c.content), c.contentType); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestCutPartsAtHeadingsAndSentences(t *testing.T) {
	d := Document{Blocks: []Block{{"A", "One.", "line 1", running}, {"A", "Two.", "line 3", running}, {"B", "The ferry is late. The pier is shut. Go.", "line 7", running}}}
	want := []Block{{"A", "One. Two.", "line 1", running}, {"B", "The ferry is late.", "line 7", running}, {"B", "The pier is shut. Go.", "line 7", running}}
	if got := d.Cut(25); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestCutLosesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		source := strings.Join(rapid.SliceOfN(rapid.SampledFrom([]string{"Word", "é", "東", "。", ". ", " ", "\n\n"}), 0, 80).Draw(t, "parts"), "")
		var kept []string
		for _, piece := range Plain(source).Cut(20) {
			if piece.Text == "" || len(piece.Text) > 20 || !utf8.ValidString(piece.Text) {
				t.Fatalf("bad piece %q", piece.Text)
			}
			kept = append(kept, strings.Fields(piece.Text)...)
		}
		if strings.Join(kept, "") != strings.Join(strings.Fields(source), "") {
			t.Fatalf("kept %q", kept)
		}
	})
}
