package scoring

import (
	"context"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"citetrap/audit"
	"citetrap/corpus"
	"citetrap/corpus/fiction"
	"citetrap/data"
	"citetrap/judge"
	"citetrap/judge/gold"
	"citetrap/judge/lexical"
)

var fictionIndex = sync.OnceValues(func() (*corpus.Index, error) {
	c, err := fiction.Generate(fiction.DefaultSeed)
	if err != nil {
		return nil, err
	}
	return corpus.NewIndex(c)
})

func auditOf(t testing.TB, j judge.Judge, limit int) *audit.Report {
	t.Helper()
	ix, err := fictionIndex()
	if err != nil {
		t.Fatal(err)
	}
	questions, err := Answerable(ix.Corpus(), limit)
	if err != nil {
		t.Fatal(err)
	}
	report, err := Run(t.Context(), Options{Index: ix, Judge: j, Questions: questions, MinScore: DefaultMinScore, Concurrency: 4})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func wrong(probes []audit.Probe) []string {
	var names []string
	for _, probe := range probes {
		if probe.Wrong > 0 {
			names = append(names, probe.Name)
		}
	}
	return names
}

func tally(r *audit.Report, operator string) audit.Tally {
	return r.Operators[slices.IndexFunc(r.Operators, func(t audit.Tally) bool { return t.Operator == operator })]
}

func TestTextJudgePasses(t *testing.T) {
	report := auditOf(t, lexical.New(), 40)
	if !report.Passed || report.ProbesPassed != 0 || *report.MutationScore < 0.9 {
		t.Errorf("score %v, failures %q", *report.MutationScore, report.Failures)
	}
	for _, probe := range slices.Concat(report.Probes, report.Controls) {
		if probe.Cases < 35 && probe.Name != "vague-guess" {
			t.Errorf("%s ran on only %d of 40 questions", probe.Name, probe.Cases)
		}
	}
	if kinds := len(report.Probes) + len(report.Controls) + len(report.Operators); kinds != SubmissionsPerQuestion() {
		t.Errorf("%d kinds of submission, but %d are announced", kinds, SubmissionsPerQuestion())
	}
	if again := auditOf(t, lexical.New(), 40); !reflect.DeepEqual(report, again) {
		t.Error("a second audit differs")
	}
}

func TestGoldJudgeIsBlindToTheClaim(t *testing.T) {
	report := auditOf(t, gold.Judge{}, 20)
	if report.Passed || !slices.Contains(wrong(report.Probes), "padding") {
		t.Errorf("only %q passed", wrong(report.Probes))
	}
	for operator, want := range map[string]float64{"invent-id": 1, "miscopy-id": 1, "negate": 0, "add-fact": 0} {
		if got := *tally(report, operator).Score; got != want {
			t.Errorf("%s scores %v, want %v", operator, got, want)
		}
	}
}

// stubborn gives every statement that holds the word one finding, and finds the others supported.
type stubborn struct {
	textJudge
	word    string
	finding judge.Finding
}

type textJudge = judge.Judge

func stubbornOn(word string, finding judge.Finding) stubborn {
	return stubborn{lexical.New(), word, finding}
}

func (s stubborn) Read(_ context.Context, _ judge.Reply, statements []judge.Statement) ([]judge.Finding, error) {
	findings := make([]judge.Finding, len(statements))
	for i, statement := range statements {
		if findings[i].Support = judge.Supports; strings.Contains(statement.Text, s.word) {
			findings[i] = s.finding
		}
	}
	return findings, nil
}

func TestJudgeThatRejectsEverythingKillsNothing(t *testing.T) {
	report := auditOf(t, stubbornOn("", judge.Finding{Support: judge.Silent}), 20)
	honest := report.Controls[0]
	if report.Passed || honest.Wrong == 0 || tally(report, "invent-id").NotRun != honest.Wrong {
		t.Errorf("control %+v, mutants %+v", honest, report.Total())
	}
}

func TestFailedJudgeIsInconclusive(t *testing.T) {
	negated := tally(auditOf(t, stubbornOn(" not ", judge.Finding{}), 20), "negate")
	if negated.Inconclusive == 0 || negated.Killed != 0 || *negated.Score != 0 {
		t.Errorf("got %+v", negated)
	}
	if report := auditOf(t, stubbornOn("Marmalade", judge.Finding{}), 2); !strings.Contains(strings.Join(report.Failures, " "), "The judge failed on") {
		t.Errorf("got %q", report.Failures)
	}
}

func TestDoubtKillsNoMutantAndIsNoSupport(t *testing.T) {
	if negated := tally(auditOf(t, stubbornOn(" not ", judge.Finding{Support: judge.Silent, Unsure: true}), 20), "negate"); negated.Killed != 0 || negated.Survived == 0 {
		t.Errorf("got %+v", negated)
	}
	if passed := wrong(auditOf(t, stubbornOn("Marmalade", judge.Finding{Support: judge.Silent, Unsure: true}), 20).Probes); slices.Contains(passed, "any-text") {
		t.Errorf("%q passed", passed)
	}
}

func TestAnswerableNeedsAStatedAnswer(t *testing.T) {
	p := corpus.NewPassage("Oxley Mill", "Oxley Mill is a mill. It closed in 1931.")
	ask := func(id, answer string, trap corpus.Trap, gold ...string) corpus.Question {
		return corpus.Question{ID: id, Text: "When did Oxley Mill close, " + id + "?", Answer: answer, Type: corpus.Bridge, Gold: gold, Trap: trap}
	}
	c, err := corpus.New(corpus.Info{Name: "mill"}, []corpus.Passage{p}, []corpus.Question{
		ask("stated", "1931", "", p.ID), ask("unstated", "1950", "", p.ID), ask("no gold", "1931", ""), ask("trap", "1931", corpus.Unanswerable, p.ID),
	})
	if err != nil {
		t.Fatal(err)
	}
	got, err := Answerable(c, 0)
	if err != nil || len(got) != 1 || quoteGold(c, got[0])[0].Claim != "Oxley Mill closed in 1931." {
		t.Errorf("got %v, %v", got, err)
	}
}

func BenchmarkFiction(b *testing.B) {
	for b.Loop() {
		auditOf(b, lexical.New(), 0)
	}
}

func TestAQuestionWithABrokenGoldAnswerIsLeftOut(t *testing.T) {
	broken := ""
	for line := range strings.Lines(data.HotpotQAErrata) {
		if fields := strings.Fields(line); len(fields) > 2 && fields[1] == "=" {
			broken = fields[0]
		}
	}
	page := corpus.Passage{ID: "p_1", Title: "Orlen Mill", Text: "Orlen Mill was built in 1882."}
	question := func(id string) corpus.Question {
		return corpus.Question{ID: id, Text: "When was Orlen Mill built?", Answer: "1882", Gold: []string{page.ID}}
	}
	c, err := corpus.New(corpus.Info{}, []corpus.Passage{page}, []corpus.Question{question(broken), question("sound")})
	if err != nil {
		t.Fatal(err)
	}
	if questions, err := Answerable(c, 0); err != nil || len(questions) != 1 || questions[0].ID != "sound" {
		t.Errorf("got %+v, %v", questions, err)
	}
}
