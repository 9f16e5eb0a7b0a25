package page

import (
	"crypto/sha256"
	"encoding/base64"
	"io"
	"regexp"
	"strings"
	"testing"
)

func TestAnotherPackagesPage(t *testing.T) {
	body, err := Parse(`<p>{{template "spans" marked . "1912"}}</p>`, map[string]any{"marked": marked})
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := (Frame{Title: "Audit", Script: true}).Write(&out, func(w io.Writer) error { return body.Execute(w, "<b>1912, not 19120") }); err != nil {
		t.Fatal(err)
	}
	if want := "<p>&lt;b&gt;<mark>1912</mark>, not 19120</p>"; !strings.Contains(out.String(), want) {
		t.Errorf("the page lacks %s", want)
	}
	for _, tag := range []string{"style", "script"} {
		inline := regexp.MustCompile(`(?s)<` + tag + `[^>]*>(.*?)</` + tag).FindStringSubmatch(out.String())[1]
		if sum := sha256.Sum256([]byte(inline)); !strings.Contains(Policy(), base64.StdEncoding.EncodeToString(sum[:])) {
			t.Errorf("the policy does not allow the page's own %s", tag)
		}
	}
}
