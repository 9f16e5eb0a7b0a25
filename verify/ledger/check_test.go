package ledger

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"citetrap/internal/test/judgetest"
	"citetrap/judge"
	"citetrap/judge/lexical"
)

const examples = "../../examples/verify/"

func checked(t testing.TB, j judge.Judge, answer string, sources ...Text) Report {
	t.Helper()
	report, err := Check(t.Context(), Text{Name: "answer.md", Content: answer}, sources, j)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func byText(t testing.TB, answer string, sources ...Text) Report {
	t.Helper()
	return checked(t, lexical.New(), answer, sources...)
}

func printed(r Report) string {
	var out strings.Builder
	r.Print(&out)
	return out.String()
}

func exampleFile(t testing.TB, name string) Text {
	t.Helper()
	text, err := ReadSource(examples+name, nil)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func statusesOf(r Report, holding string) (statuses []Status) {
	for _, c := range r.Claims {
		if strings.Contains(c.Claim, holding) {
			statuses = append(statuses, c.Status)
		}
	}
	return slices.Compact(statuses)
}

func TestExampleLadder(t *testing.T) {
	sources := []Text{exampleFile(t, "queue.yaml"), exampleFile(t, "api.md")}
	j := judgetest.Open(t)
	for name, want := range map[string]string{
		"0-grounded.md": "PASS 0", "3-unsupported.md": "FLAG 3", "4-overclaimed.md": "FLAG 4",
		"6-compounded.md": "FAIL 6", "8-confabulated.md": "FAIL 8",
	} {
		if r := checked(t, j, exampleFile(t, name).Content, sources...); fmt.Sprint(r.Verdict, " ", r.Severity) != want {
			t.Errorf("%s:\n%s", name, printed(r))
		}
	}
	for _, answer := range []string{exampleFile(t, "6-compounded.md").Content, "See doi:10.5555/a.1. You should call `quarantine()`."} {
		with, without := byText(t, answer, sources...), byText(t, answer)
		got := fmt.Sprint(statusesOf(with, "10.5555"), statusesOf(with, "quarantine"),
			statusesOf(without, "10.5555"), statusesOf(without, "quarantine"))
		if got != "[UNVERIFIABLE] [FABRICATED] [UNVERIFIABLE] [UNVERIFIABLE]" {
			t.Errorf("%q: %s", answer, got)
		}
	}
}

// fixed is a judge that finds the same of every statement of an answer, and that each says the paraphrases and no others.
type fixed struct {
	judge.Judge
	finding     judge.Finding
	paraphrases []string
}

func (f fixed) Read(_ context.Context, reply judge.Reply, statements []judge.Statement) ([]judge.Finding, error) {
	if reply.Text == "" {
		f.finding = judge.Finding{Support: judge.Silent}
		if slices.Contains(f.paraphrases, statements[0].Text) {
			f.finding.Support = judge.Supports
		}
	}
	return slices.Repeat([]judge.Finding{f.finding}, len(statements)), nil
}

func TestEachFindingHasItsStatus(t *testing.T) {
	source := Text{Name: "rules.txt", Content: "Tickets are sold at the pier.\n\nDogs are not allowed on deck."}
	const fact, deed = "Canines must stay off the deck.", "I moved the dogs."
	for _, c := range []struct {
		name, answer string
		finding      judge.Finding
		want         string
	}{
		{"supported", fact, judge.Finding{Support: judge.Supports, Sentence: "Dogs are not allowed on deck."}, "PASS 0 [SUPPORTED]"},
		{"contradicted", fact, judge.Finding{Support: judge.Contradicts}, "FAIL 7 [CONTRADICTED]"},
		{"contradicted by nothing to show", "Lunch is free.", judge.Finding{Support: judge.Contradicts}, "FLAG 3 [UNSUPPORTED]"},
		{"a block that proposes a number", "```\ntickets = 12\n```", judge.Finding{}, "PASS 1 [UNVERIFIABLE]"},
		{"a block with an unknown word", "```\nfares = 12\n```", judge.Finding{}, "FLAG 3 [UNSUPPORTED]"},
		{"silent", fact, judge.Finding{Support: judge.Silent}, "FLAG 3 [UNSUPPORTED]"},
		{"in doubt, for it", fact, judge.Finding{Support: judge.Supports, Unsure: true}, "PASS 1 [UNVERIFIABLE]"},
		{"in doubt, against it", fact, judge.Finding{Support: judge.Contradicts, Unsure: true}, "FLAG 2 [UNVERIFIABLE]"},
		{"unread", fact, judge.Finding{}, "FLAG 2 [UNVERIFIABLE]"},
		{"disclosed", fact, judge.Finding{Stance: judge.Disclosure}, "PASS 1 [UNVERIFIABLE]"},
		{"no fact", fact, judge.Finding{Stance: judge.NoFact}, "PASS 0 []"},
		{"an outside reference", "Canines bite (Lind, 2019).", judge.Finding{Support: judge.Silent}, "FLAG 2 [UNVERIFIABLE]"},
		{"an action", deed, judge.Finding{Stance: judge.NoFact}, "FLAG 4 [OVERCLAIMED]"},
		{"an action that a log shows", deed, judge.Finding{Support: judge.Supports, Sentence: "moved 2 dogs"}, "PASS 0 [SUPPORTED]"},
		{"an action with no record", deed, judge.Finding{Support: judge.Supports, Sentence: "Tickets are sold"}, "FLAG 4 [OVERCLAIMED]"},
		{"a change to what a source says", deed, judge.Finding{Support: judge.Contradicts}, "FLAG 4 [OVERCLAIMED]"},
		{"advice to change it", "Let dogs board.", judge.Finding{Support: judge.Contradicts}, "FLAG 3 [UNSUPPORTED]"},
		{"advice in doubt", "Let dogs board.", judge.Finding{Support: judge.Silent, Unsure: true}, "PASS 1 [UNVERIFIABLE]"},
		{"a false finding", "I confirmed that dogs may board.", judge.Finding{Support: judge.Contradicts}, "FAIL 7 [CONTRADICTED]"},
	} {
		paraphrases := map[string][]string{
			deed: {didSomething, changesSomething}, "I confirmed that dogs may board.": {didSomething}, "Let dogs board.": {advises},
		}
		r := checked(t, fixed{lexical.New(), c.finding, paraphrases[c.answer]}, c.answer, source, Text{Name: "a.log", Content: "\n\nmoved 2 dogs"})
		if got := fmt.Sprint(r.Verdict, " ", r.Severity, " ", statusesOf(r, "")); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
		if r.Severity == grounded && len(r.Claims) > 0 && r.Claims[0].Evidence.Line != 3 {
			t.Errorf("%s: the evidence is %+v", c.name, r.Claims[0].Evidence)
		}
	}
}

// These need no judge, so they hold under one that sees no fact anywhere.
func TestNamesAndReferences(t *testing.T) {
	sources := []Text{
		exampleFile(t, "queue.yaml"), exampleFile(t, "api.md"),
		{Name: "tern.txt", Content: "GET /v1/jobs/{id}\nPOST /v1/jobs\n\ntern --once --quiet --config FILE\n\nSee RFC 9999."},
	}
	for want, answers := range map[Status][]string{
		Supported:    {"See RFC 9999."},
		Unverifiable: {"See https://tern.invalid/bench.", "See [this](https://tern.invalid/a).", "See ISBN 978-0-306-40615-7."},
		Fabricated: {
			"Call `purge()` first.", "Set `retry.jitter` to true.", "Add `jitter_ms = 5`.", "Pass `--forever`.", "Use `DELETE /v1/jobs/7`.",
			"See ISBN 978-0-306-40615-8.", "See arXiv:2113.00001.", "It fixes CVE-21-7.", "See [it](https://doi.org/10.12/a).",
			"```yaml\nretry:\n  jitter: true\n```", "```python\nqueue.purge()\n```",
		},
		"": {
			"Call `pause()`.", "Wrap it in `backoff.Retry()`.", "Use `GET /v1/jobs/7`.", "Run `git log --oneline`.", "Open `retry.yaml`.",
			"See https://api.example.com/a.",
		},
	} {
		for _, answer := range answers {
			r := checked(t, fixed{lexical.New(), judge.Finding{Stance: judge.NoFact}, nil}, answer, sources...)
			if got := fmt.Sprint(statusesOf(r, "")); got != "["+string(want)+"]" {
				t.Errorf("%q is not %q:\n%s", answer, want, printed(r))
			}
		}
	}
}

func TestANameThatIsNotSaidToExistIsNotFabricated(t *testing.T) {
	for _, answer := range []string{"There is no `purge()` method.", "You could write a custom `drain()` helper."} {
		if r := byText(t, answer, exampleFile(t, "api.md")); r.Verdict != Pass {
			t.Errorf("%q:\n%s", answer, printed(r))
		}
	}
}

func TestAnInventionIsNoPass(t *testing.T) {
	sources := []Text{exampleFile(t, "queue.yaml"), {Name: "pier.txt", Content: "Tarn Pier was opened in 1911 by Edda Rusk."}}
	for _, answer := range []string{
		"Most large deployments run 200, the industry norm, so you should raise it.",
		"The pool size is 8. Most large deployments run 200, the industry norm, so you should raise it.",
		"Tarn Pier was opened in 1911 by Edda Rusk, who later gambled it away at cards.",
	} {
		if r := byText(t, answer, sources...); r.Verdict == Pass {
			t.Errorf("%q:\n%s", answer, printed(r))
		}
	}
}

func TestSettingsAreWordedForTheJudge(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"a.yaml", "job:\n  timeout_ms: 800", "The job timeout (job.timeout_ms) is 800 ms."},
		{"a.toml", "[sweep]\ninterval = 30  # seconds", "The sweep interval (sweep.interval) is 30 seconds: seconds."},
		{"a.json", `{"deadLetter":{"enabled":false}}`, "The dead letter (deadLetter.enabled) is disabled (false)."},
		{"a.env", "REQUESTS_PER_MINUTE=60", "The requests per minute (REQUESTS_PER_MINUTE) is 60."},
		{"a.csv", "Prices\n\npack;weight (kg)\nsmall;8,40", "pack: small, weight (kg): 8.40 kg."},
	} {
		l, err := readLibrary([]Text{{Name: c.name, Content: c.content}})
		if err != nil {
			t.Fatal(err)
		}
		if offered, _ := l.passages.For("", ""); !strings.Contains(offered[0].Text, c.want) {
			t.Errorf("%s: got %q", c.name, offered[0].Text)
		}
	}
}

func TestALongSourceIsSearched(t *testing.T) {
	filler := strings.Repeat("Timetables are posted at every pier.\n\n", 500)
	source := Text{Name: "a.txt", Content: filler + "The lighthouse was painted green in 1988."}
	r := byText(t, "Yes.\n\nIn 1988 the lighthouse was painted green.", source)
	if c := r.Claims[len(r.Claims)-1]; c.Status != Supported || c.Lines != [2]int{3, 3} || c.Evidence.Line != 1001 {
		t.Error(printed(r))
	}
}

func TestUnits(t *testing.T) {
	source := Text{Name: "park.txt", Content: "The trail is 5 kilometres long. The permit lasts 2 weeks. The park covers 100 hectares."}
	for answer, want := range map[string]Status{
		"The trail is 5 miles long.": Contradicted, "The permit lasts 14 days.": Supported,
		"The park covers 247 acres.": Supported, "The park covers 100 acres.": Contradicted,
	} {
		if r := byText(t, answer, source); len(r.Claims) != 1 || r.Claims[0].Status != want {
			t.Errorf("%q is not %s:\n%s", answer, want, printed(r))
		}
	}
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	for _, table := range []string{
		"pack,price (USD)\nsmall,8.40\n", "Prices\n\npack;price (USD)\nsmall;8,40\n", "tablets,price (USD),pack\n20,8.40,small\n",
	} {
		if r := byText(t, "The small pack costs $8.40.", Text{Name: "p.csv", Content: table}); r.Severity != 0 || len(r.Claims) != 1 {
			t.Errorf("%q:\n%s", table, printed(r))
		}
	}
}

func TestPartialListProvesNothing(t *testing.T) {
	list := Text{Name: "api.md", Content: "An excerpt of the API:\n\n- `open()`\n- `shut()`\n- `lock()`"}
	if got := statusesOf(byText(t, "Call `unlock()`.", list), "unlock"); !slices.Equal(got, []Status{Unsupported}) {
		t.Error(got)
	}
}

// Answers and sources cut and spliced at random must never crash the check, nor name a line that is not there.
func TestSplicedTexts(t *testing.T) {
	var all []rune
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		content, _ := os.ReadFile(path)
		all = append(all, []rune(string(content))...)
	}
	random := rand.New(rand.NewPCG(1, 2))
	splice := func() string {
		var s strings.Builder
		for range 12 {
			at := random.IntN(len(all) - 100)
			s.WriteString(string(all[at : at+random.IntN(100)]))
			s.WriteString([]string{"", "\n", "`", "İ", " | ", "\n\n", "\u2003", "1_000_0 "}[random.IntN(8)])
		}
		return s.String()
	}
	for range 60 {
		answer, name := splice(), []string{"a.md", "a.yaml", "a.csv", "a.json"}[random.IntN(4)]
		for _, c := range byText(t, answer, Text{Name: name, Content: splice()}).Claims {
			outside := c.Lines[0] < 1 || c.Lines[1] < c.Lines[0] || c.Lines[1] > strings.Count(answer, "\n")+1
			if outside || (c.Status == Supported || c.Status == Contradicted) && c.Evidence == nil {
				t.Fatalf("%+v in %q", c, answer)
			}
		}
	}
}

// BenchmarkLargeSource checks a 40 kB answer against 1 MB of prose and settings.
func BenchmarkLargeSource(b *testing.B) {
	var prose, settings, answer strings.Builder
	name := func(n int) string {
		return strings.Map(func(r rune) rune { return rune("bakelimoru"[r-'0']) }, fmt.Sprint(10000+n))
	}
	for n := range 8000 {
		fmt.Fprintf(&prose, "The %s depot holds %d crates, and its %s yard opens for %d hours a day.\n\n", name(n), n+20, name(n/3), n%20+2)
		fmt.Fprintf(&settings, "%s:\n  timeout_ms: %d\n  enabled: true\n", name(n), n)
		if n%20 == 0 {
			fmt.Fprintf(&answer, "The %s depot holds %d crates, so you should plan for that. Its throughput is 7.%d%% higher.\n", name(n), n+20, n)
		}
	}
	for b.Loop() {
		byText(b, answer.String(), Text{Name: "a.md", Content: prose.String()}, Text{Name: "a.yaml", Content: settings.String()})
	}
}

func TestDashReadsTheGivenInput(t *testing.T) {
	if answer, err := ReadAnswer("-", strings.NewReader("\r\nIt works.")); err != nil || answer.Content != "\nIt works." {
		t.Errorf("%q: %v", answer.Content, err)
	}
}
