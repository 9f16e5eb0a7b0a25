package input_test

import (
	"slices"
	"strings"
	"testing"

	"citetrap/corpus"
	"citetrap/internal/test/debertatest"
	"citetrap/judge"
	"citetrap/judge/nli/deberta"
	"citetrap/judge/nli/input"
)

// maker takes a token for each letter.
func maker(t *testing.T) *input.Maker {
	t.Helper()
	tokenizer, err := deberta.LoadTokenizer(debertatest.Write(t))
	if err != nil {
		t.Fatal(err)
	}
	return &input.Maker{Tokenizer: tokenizer}
}

func citing(statement string, passages ...corpus.Passage) judge.Statement {
	return judge.Statement{Text: statement, Evidence: passages}
}

func TestShortExcerpts(t *testing.T) {
	m := maker(t)
	filler := strings.Repeat("Rain fell all week. ", 200)
	for name, c := range map[string]struct {
		statement, passage, want string
		lacking                  float64
	}{
		"facts far apart":    {"Oda built a quay.", filler + "Oda came. " + filler + "A quay was built. " + filler, "velm: Oda came. A quay was built.", 0},
		"the title's words":  {"Velm died in Rome.", "Bees sting. He died in Rome.", "velm: He died in Rome.", 0},
		"a word is lacking":  {"Oda built a red quay.", "Bees sting. Oda built a quay.", "velm: Oda built a quay.", 0.25},
		"no word is in it":   {"Oda sings.", "Bees sting. Rain falls.", "velm: Bees sting.", 1},
		"the title is there": {"A quay was built.", "velm built a quay.", "velm built a quay.", 0},
	} {
		got := m.Short(judge.Reply{}, citing(c.statement, corpus.Passage{Title: "velm", Text: c.passage}))
		if !slices.Equal(got.Tokens, m.Encode(c.want)) || got.Share != c.lacking {
			t.Errorf("%s: the excerpt %+v is not %q", name, got, c.want)
		}
	}
}

func TestEvidenceThatFitsIsReadWholeAndInOrder(t *testing.T) {
	m := maker(t)
	s := citing("Oda built a quay.", corpus.Passage{Title: "a", Text: "Bees sting. Rain falls."}, corpus.Passage{Title: "b", Text: "Oda built it."})
	if excerpt := m.Filled(judge.Reply{}, s, input.WholeEvidence); !slices.Equal(excerpt.Tokens, m.Encode("a: Bees sting. Rain falls. b: Oda built it.")) {
		t.Errorf("got %+v", excerpt)
	}
}

func TestNoInputIsTooLongForTheModel(t *testing.T) {
	m, long := maker(t), strings.Repeat("a quay was built by oda. ", 4000)
	reply := judge.Reply{Earlier: long, Question: long, Text: long}
	s := judge.Statement{Text: long, LeadIn: long + "x", Before: long}
	for name, in := range map[string]deberta.Input{
		"support": m.Support(reply, s, m.Filled(judge.Reply{}, citing("quay", corpus.Passage{Title: long, Text: long}), input.WholeEvidence)),
		"stance":  m.Stance(reply, s),
		"covered": m.Covered([]judge.Statement{s, s, s}, []int{0, 2}, 1),
		"answer":  m.Answer(long, long, long),
		"backing": m.Backing(long, "x "+long, []string{long}),
	} {
		if len(in.Tokens) > 512 {
			t.Errorf("%s takes %d tokens", name, len(in.Tokens))
		}
	}
}

func TestOnlyAWrittenReplyGivesContext(t *testing.T) {
	m := maker(t)
	s, excerpt := judge.Statement{Text: "it is old", LeadIn: "mills:", Before: "a mill"}, input.Excerpt{Tokens: m.Encode("the mill")}
	written := m.Support(judge.Reply{Earlier: "hi", Question: "why", Text: "…"}, s, excerpt)
	if want := m.Join([][]int32{excerpt.Tokens, m.Encode("hi why mills: a mill")}, m.Encode(s.Text), nil); !slices.Equal(written.Tokens, want.Tokens) {
		t.Errorf("in a reply it is %v", written)
	}
	listed := m.Support(judge.Reply{Question: "why"}, s, excerpt)
	if want := m.Join([][]int32{excerpt.Tokens}, m.Encode(s.Text), nil); !slices.Equal(listed.Tokens, want.Tokens) {
		t.Errorf("as a listed claim it is %v", listed)
	}
}

func TestNoPartOfALongTextIsDropped(t *testing.T) {
	m := maker(t)
	for _, s := range []string{strings.Repeat("the mill is very old ", 40), strings.Repeat("x", 500)} {
		parts := m.Parts(s, 48)
		if strings.Join(parts, "") != s || slices.ContainsFunc(parts, func(p string) bool { return len(m.Encode(p)) > 48 }) {
			t.Errorf("the parts are %q", parts)
		}
	}
}

func TestAStatementInOneLetterCaseIsSpeltAsItsEvidence(t *testing.T) {
	evidence := []corpus.Passage{{Title: "Velm", Text: "Old maps show a mill. The BBC calls it old."}}
	for claim, want := range map[string]string{"VELM HAS AN OLD BBC MILL.": "Velm has an old BBC mill.", "VELM is old.": "VELM is old.", "velm is old.": "Velm is old."} {
		if got := input.Spelt(judge.Statement{Text: claim, Evidence: evidence}); got != want {
			t.Errorf("%q is read as %q", claim, got)
		}
	}
}

func TestWhenAnExcerptLacksAName(t *testing.T) {
	const kind, ofABreed = "A tarn pony is a small draught horse.", "The Kelder Tarn Pony is a small draught horse."
	for name, c := range map[string]struct {
		statement, title, reply string
		want                    bool
	}{
		"a namesake's page":      {ofABreed, "Tarn pony", "", true},
		"the title has it":       {ofABreed, "Kelder Tarn Pony", "", false},
		"a page without a title": {ofABreed, "", "", false},
		"inside a reply":         {ofABreed, "Tarn pony", ofABreed, false},
		"a first word":           {"Breeders call the tarn pony small.", "Tarn pony", "", false},
		"an acronym":             {"The tarn pony, or TP, is small.", "Tarn pony", "", false},
	} {
		s := judge.Statement{Text: c.statement, Evidence: []corpus.Passage{{Title: c.title, Text: kind}}}
		if got := maker(t).Filled(judge.Reply{Text: c.reply}, s, input.WholeEvidence).Name; got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
