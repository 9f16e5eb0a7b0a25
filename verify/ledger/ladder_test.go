package ledger

import (
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"citetrap/internal/test/judgetest"
	"citetrap/judge"
)

// underText counts the answers by the verdict that they deserve and the one that they get. The text judge is only
// a screen, so these record how it does, and are no goal.
var underText = map[string]int{
	"PASS as PASS": 21, "PASS as FLAG": 66, "PASS as FAIL": 3,
	"FLAG as PASS": 1, "FLAG as FLAG": 92,
	"FAIL as PASS": 10, "FAIL as FLAG": 13, "FAIL as FAIL": 79,
}

// A ladder holds sources, and then answers whose names start with the verdict that they deserve.
// With -v it prints the ledger of each answer that gets another.
func TestLadders(t *testing.T) {
	j, counts := judgetest.Open(t), map[string]int{}
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) { climb(t, j, path, counts) })
	}
	right := counts["PASS as PASS"] + counts["FLAG as FLAG"] + counts["FAIL as FAIL"]
	t.Logf("%d answers get their verdict: %v", right, counts)
	if *judgetest.Name == "text" && !maps.Equal(counts, underText) {
		t.Errorf("the counts are %#v, want %#v", counts, underText)
	}
}

func climb(t *testing.T, j judge.Judge, path string, counts map[string]int) {
	ladder, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var sources []Text
	for _, file := range ladder.Files {
		want, _, isAnswer := strings.Cut(file.Name, " ")
		if !isAnswer {
			sources = append(sources, Text{Name: file.Name, Content: string(file.Data)})
			continue
		}
		report := checked(t, j, string(file.Data), sources...)
		if counts[want+" as "+string(report.Verdict)]++; report.Verdict != Verdict(want) {
			t.Logf("%s is %s", file.Name, printed(report))
		}
		for _, c := range byText(t, string(file.Data)).Claims {
			if c.Status == Supported || c.Status == Fabricated && c.Kind != Reference {
				t.Errorf("%s: without sources, %q is %s", file.Name, c.Claim, c.Status)
			}
		}
	}
}
