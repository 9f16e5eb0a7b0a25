package nli

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"citetrap/corpus"
	"citetrap/data"
	"citetrap/internal/records"
	"citetrap/internal/test/debertatest"
	"citetrap/judge"
	"citetrap/judge/nli/deberta"
	"citetrap/judge/nli/input"
)

// openTiny opens a model of random weights, which takes a token for each letter.
func openTiny(t *testing.T) *Judge {
	t.Helper()
	t.Setenv("CITETRAP_CACHE", t.TempDir())
	j, err := open(t, debertatest.Write(t), nil)
	if err != nil {
		t.Fatal(err)
	}
	return j
}

// scripted returns a judge with an adapter, whose model gives the outputs that are put in its cache.
// Its weights are closed, so that any other input is an error.
func scripted(t *testing.T) (j *Judge, put func(deberta.Input, deberta.Output)) {
	t.Helper()
	j = openTiny(t)
	j.adapter, j.limits = []byte{}, Limits{Sure: -3, Doubt: 0, Lean: 1, Accuse: 2}
	j.Close()
	return j, func(in deberta.Input, out deberta.Output) { j.known.Put(j.key(in), out) }
}

func likely(stance judge.Stance) deberta.Output {
	out := deberta.Output{Stances: make([]float32, 3)}
	out.Stances[stance] = 9
	return out
}

var velm = []corpus.Passage{{Title: "Velm", Text: "It has a red mill. Rain is rare."}}

func TestFindings(t *testing.T) {
	// "Velm has a red mill." takes 5, 4, 2, 4 and 2 tokens.
	faults := func(red float32) []float32 {
		return slices.Concat(slices.Repeat([]float32{-9}, 11), slices.Repeat([]float32{red}, 4), []float32{-9, -9})
	}
	sure := deberta.Output{Classes: []float32{9, 0, 0}, Faults: faults(-9)}
	silent := deberta.Output{Classes: []float32{0, 5, 0}, Faults: faults(5)}
	for name, c := range map[string]struct {
		short, stance, whole deberta.Output
		want                 judge.Finding
	}{
		"a glance is enough":       {short: sure, want: judge.Finding{Support: judge.Supports}},
		"the whole rescues it":     {silent, likely(judge.Fact), sure, judge.Finding{Support: judge.Supports}},
		"a remark is not read":     {short: silent, stance: likely(judge.NoFact), want: judge.Finding{Stance: judge.NoFact}},
		"silent on a word":         {silent, likely(judge.Fact), silent, judge.Finding{Support: judge.Silent, Missing: []string{"red"}}},
		"marked, so no disclosure": {silent, likely(judge.Disclosure), silent, judge.Finding{Support: judge.Silent, Missing: []string{"red"}}},
		"contradicted": {
			silent, likely(judge.Fact), deberta.Output{Classes: []float32{0, 0, 9}, Faults: faults(-1)}, judge.Finding{Support: judge.Contradicts},
		},
		"between the limits": {
			silent, likely(judge.Fact), deberta.Output{Classes: []float32{0, 2, -9}, Faults: faults(-1)}, judge.Finding{Support: judge.Supports, Unsure: true},
		},
		"listed, so no remark": {
			silent, deberta.Output{Stances: []float32{0, 0, -9}}, silent, judge.Finding{Support: judge.Silent, Missing: []string{"red"}},
		},
		"perhaps a remark": {
			silent, deberta.Output{Stances: []float32{0, 0, -9}}, silent, judge.Finding{Support: judge.Silent, Unsure: true, Missing: []string{"red"}},
		},
	} {
		j, put := scripted(t)
		reply := judge.Reply{Text: "Velm has a red mill [1]."}
		if name == "listed, so no remark" {
			reply.Text = ""
		}
		s := judge.Statement{Text: "Velm has a red mill.", Marked: true, Evidence: velm}
		put(j.newMaker().Support(reply, s, j.newMaker().Short(reply, s)), c.short)
		if c.stance.Stances != nil {
			put(j.newMaker().Stance(reply, s), c.stance)
		}
		if c.whole.Classes != nil {
			put(j.newMaker().Support(reply, s, j.newMaker().Filled(reply, s, input.WholeEvidence)), c.whole)
		}
		got, err := j.Read(t.Context(), reply, []judge.Statement{s})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got[0].Reason, got[0].Sentence = "", ""; !reflect.DeepEqual(got[0], c.want) {
			t.Errorf("%s: got %+v, want %+v", name, got[0], c.want)
		}
	}
}

func TestADisclosureCoversWhatItLeadsInOrTheModelSays(t *testing.T) {
	j, put := scripted(t)
	statements := []judge.Statement{{Text: "from memory"}, {Text: "it is old"}, {Text: "it is red"}, {Text: "it is new", Marked: true}}
	statements = append(statements, judge.Statement{Text: "it is tall", LeadIn: "from memory:"})
	for i, stance := range []judge.Stance{judge.Disclosure, judge.Fact, judge.Fact, judge.Fact, judge.Fact} {
		put(j.newMaker().Stance(judge.Reply{}, statements[i]), likely(stance))
	}
	put(j.newMaker().Covered(statements, []int{0}, 1), likely(judge.Disclosure))
	put(j.newMaker().Covered(statements, []int{0}, 2), likely(judge.Fact))
	findings, err := j.Read(t.Context(), judge.Reply{}, statements)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []judge.Stance{judge.Disclosure, judge.Disclosure, judge.Fact, judge.Fact, judge.Disclosure} {
		if findings[i].Stance != want {
			t.Errorf("%q: got %+v", statements[i].Text, findings[i])
		}
	}
}

func TestRulings(t *testing.T) {
	for _, c := range []struct {
		classes        []float32
		stance         judge.Stance
		answers, backs judge.Ruling
	}{
		{[]float32{9, 0, 0}, judge.Fact, judge.Ruling{Holds: true}, judge.Ruling{Holds: true, Unsure: true}},
		{[]float32{0, 9, 0}, judge.NoFact, judge.Ruling{Declines: true}, judge.Ruling{}},
		{[]float32{0, 9, 0}, judge.Fact, judge.Ruling{}, judge.Ruling{}},
		{[]float32{0, 0, 1}, judge.Fact, judge.Ruling{}, judge.Ruling{Unsure: true}},
	} {
		j, put := scripted(t)
		put(j.newMaker().Answer("who", "a miller", "oda"), deberta.Output{Classes: c.classes})
		put(j.newMaker().Stance(judge.Reply{Question: "who"}, judge.Statement{Text: "a miller"}), likely(c.stance))
		put(j.newMaker().Backing("who", "oda", []string{"oda did"}), deberta.Output{Classes: c.classes})
		answers, err := j.Answers(t.Context(), "who", "a miller", []string{"oda"})
		backs, other := j.Backs(t.Context(), "who", "oda", []string{"oda did"})
		if answers.Reason, backs.Reason = "", ""; err != nil || other != nil || answers != c.answers || backs != c.backs {
			t.Errorf("%v: got %+v (%v) and %+v (%v)", c.classes, answers, err, backs, other)
		}
	}
}

func TestOneOfTwoAnswersIsWrongWhateverTheModelSays(t *testing.T) {
	for reply, want := range map[string]bool{"oda or tom": false, "tom or oda": false, "oda or brask": true, "it is oda or so they say": true} {
		j, put := scripted(t)
		put(j.newMaker().Answer("who", reply, "oda"), deberta.Output{Classes: []float32{9, 0, 0}})
		if got, err := j.Answers(t.Context(), "who", reply, []string{"oda", "brask"}); err != nil || got.Holds != want {
			t.Errorf("%q: got %+v, %v", reply, got, err)
		}
	}
}

func TestAModelWithoutAnAdapterBorrowsAndSaysSo(t *testing.T) {
	t.Setenv("CITETRAP_CACHE", t.TempDir())
	var progress strings.Builder
	j, err := open(t, debertatest.Write(t), &progress)
	if err != nil || !strings.Contains(progress.String(), "is not trained for this job") {
		t.Fatalf("it printed %q (%v)", &progress, err)
	}
	findings, err := j.Read(t.Context(), judge.Reply{Text: "…"}, []judge.Statement{{Text: "Hello!"}, {Text: "Velm has a tall mill.", Evidence: velm}})
	if err != nil || findings[0].Stance != judge.NoFact || findings[1].Support == judge.Unread {
		t.Errorf("got %+v, %v", findings, err)
	}
	if ruling, err := j.Answers(t.Context(), "Who built it?", "It was Oda Brask.", []string{"Oda Brask"}); err != nil || !ruling.Holds {
		t.Errorf("got %+v, %v", ruling, err)
	}
}

func TestFindingsDependOnTheStatementAlone(t *testing.T) {
	cite := func(claim, title, passage string) judge.Statement {
		return judge.Statement{Text: claim, Marked: true, Asserted: true, Evidence: []corpus.Passage{{Title: title, Text: passage}}}
	}
	statements := []judge.Statement{
		cite("Velm is old.", "", ""),
		cite(strings.Repeat("Velm is old and ", 30), strings.Repeat("Velm ", 50), strings.Repeat("z", 900)),
	}
	for i := range 8 {
		statements = append(statements, cite(fmt.Sprint("The mill has ", i, " wheels."), "Mill", strings.Repeat("The mill is old. ", i+1)))
	}
	together, err := openTiny(t).Read(t.Context(), judge.Reply{}, statements)
	if err != nil {
		t.Fatal(err)
	}
	j := openTiny(t)
	for i := range statements {
		if alone, err := j.Read(t.Context(), judge.Reply{}, statements[i:i+1]); err != nil || !reflect.DeepEqual(alone[0], together[i]) {
			t.Errorf("statement %d gave %+v (%v) alone and %+v with others", i, alone, err, together[i])
		}
	}
	// With its weights closed, the judge can only answer from the cache.
	j.Close()
	if again, err := j.Read(t.Context(), judge.Reply{}, statements); err != nil || !reflect.DeepEqual(again, together) {
		t.Errorf("judging again gave %+v, %v", again, err)
	}
}

func TestTheEmbeddedAdapter(t *testing.T) {
	var l Limits
	if err := records.Decode(data.NLILimits, &l); err != nil || !slices.IsSorted([]float64{l.Sure, l.Doubt, l.Lean, l.Accuse}) || l.Doubt == l.Accuse {
		t.Errorf("its limits are %+v (%v)", l, err)
	}
	if size := len(data.NLIAdapter); size > 8_000_000 {
		t.Errorf("it takes %d bytes", size)
	}
}

func TestLackingWordsCountWithoutAnAdapterToo(t *testing.T) {
	out := deberta.Output{Classes: []float32{1, 0, 0}}
	if got := Suspicion(out, input.Lack{Share: 1}) - Suspicion(out, input.Lack{}); math.Abs(got-lackingWeight) > 1e-9 {
		t.Errorf("a statement with no word in its evidence is more suspect by %v", got)
	}
}

func TestALackingNameCountsOnlyWhereMostWordsAgree(t *testing.T) {
	out := deberta.Output{Classes: []float32{0, 0, 0}, Faults: []float32{0}}
	for share, want := range map[float64]float64{0.2: nameWeight, 0.5: 0} {
		got := Suspicion(out, input.Lack{Share: share, Name: true}) - Suspicion(out, input.Lack{Share: share})
		if math.Abs(got-want) > 1e-9 {
			t.Errorf("where %v of the words are lacking it adds %v", share, got)
		}
	}
}
