package lexical

import (
	"reflect"
	"strings"
	"testing"

	"citetrap/corpus"
	"citetrap/internal/prose"
	"citetrap/judge"
)

var venn = []corpus.Passage{{ID: "1", Title: "Orla Venn", Text: "Orla Mae Venn (3 May 1882 – 9 June 1960) was a film director " +
	"from Ohio. She won three awards and made twelve films. She never learned to drive. " +
	"Venn was the eldest daughter of the painter Timothy Venn."}}

func readOne(t *testing.T, reply judge.Reply, s judge.Statement) judge.Finding {
	t.Helper()
	findings, err := New().Read(t.Context(), reply, []judge.Statement{s})
	if err != nil {
		t.Fatal(err)
	}
	return findings[0]
}

func TestSupport(t *testing.T) {
	const holds = "the passage has its names, numbers and most of its words"
	for _, c := range []struct {
		claim  string
		want   judge.Support
		reason string
	}{
		{"Orla Venn was an American filmmaker.", judge.Supports, holds},
		{"She made more than ten movies.", judge.Supports, holds},
		{"Venn did not learn to drive.", judge.Supports, holds},
		{"Venn was a film director from Texas.", judge.Contradicts, `the passage has "Ohio" where the claim has "Texas"`},
		{"She won four awards.", judge.Contradicts, `the passage has "three" where the claim has "four"`},
		{"Venn was the youngest daughter of a painter.", judge.Contradicts, `the passage has "eldest" where the claim has "youngest"`},
		{"Venn was not a film director.", judge.Contradicts, "the claim denies what the passage states"},
		{"She learned to drive.", judge.Contradicts, "the passage denies what the claim states"},
		{"Venn studied under Ada Quill.", judge.Silent, `the passage does not mention "Ada Quill"`},
		{"Venn was a film director from Ohio who bred pigeons.", judge.Silent, `the passage does not mention "bred"`},
	} {
		f := readOne(t, judge.Reply{}, judge.Statement{Text: c.claim, Marked: true, Evidence: venn})
		if f.Support != c.want || f.Reason != c.reason || f.Unsure || !strings.Contains(venn[0].Text, f.Sentence) {
			t.Errorf("%q: got %+v", c.claim, f)
		}
	}
}

func TestOnlyAConclusionMayCompareAndSubtract(t *testing.T) {
	for marked, want := range map[bool]judge.Support{false: judge.Supports, true: judge.Silent} {
		s := judge.Statement{Text: "So Venn lived longer, by 78 years.", Marked: marked, Evidence: venn}
		if f := readOne(t, judge.Reply{}, s); f.Support != want {
			t.Errorf("marked %v: got %+v", marked, f)
		}
	}
}

func TestReadHonoursWhatIsKnown(t *testing.T) {
	const german = "Sie war eine Regisseurin, die nicht in der Stadt lebte und auch nicht mit dem Auto fuhr."
	quoting := judge.Statement{Text: "I do not know.", Quotes: "I do not know."}
	silent := judge.Finding{Support: judge.Silent, Reason: "no passage is cited"}
	for name, c := range map[string]struct {
		s    judge.Statement
		want judge.Finding
	}{
		"quotes":   {quoting, judge.Quoted(quoting)},
		"settled":  {judge.Statement{Text: "Venn flew.", Settled: true, Evidence: venn}, judge.Finding{}},
		"asserted": {judge.Statement{Text: "I do not know.", Asserted: true}, silent},
		"marked":   {judge.Statement{Text: "From memory, Venn flew.", Marked: true}, silent},
		"foreign":  {judge.Statement{Text: german, Evidence: venn}, judge.NotEnglish(judge.Text)},
	} {
		if got := readOne(t, judge.Reply{}, c.s); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestStances(t *testing.T) {
	// want has a letter for each statement: Fact, No fact or Disclosure.
	for _, c := range []struct{ reply, want string }{
		{"Sure! Venn was a director [1]. Shall I go on? I hope this helps.", "NFNN"},
		{"The passages do not give her school. I couldn't find it.", "NN"},
		{"The passages do not say, but she studied law. They are silent; she kept bees.", "FF"},
		{"Did you know that she met Ada Quill? I recommend the blue cable for this model [1].", "FF"},
		{"## Early life\n\nHer films include:\n\n- Salt Harvest\n\n## She was blind\n\nShe drove.", "NNFFF"},
		{"She drove [1].\n\n```\nls\n```\n\n## Her films [1]\n\nShe sang.", "FFNF"},
		{"| Name | Born |\n|---|---|\n| Venn | 1882 [1] |", "NF"},
		{"She directed [1].\n\nSources:\n\n[1] Orla Venn, Tarn Press, 1990", "FNN"},
		{"She drove. From memory, she flew. She swam. She directed [1]. She sang.", "FDDFF"},
		{"From memory, she flew.\n\nShe swam.", "DF"},
		{"She flew (from memory). She swam.", "DF"},
		{"She drove. She flew. That is from my own knowledge. She swam.", "FDDF"},
		{"From my own knowledge:\n\n- She flew.\n- She directed [1].\n- She swam.\n\nShe sang.", "DDFDF"},
	} {
		pieces, err := prose.Cut(c.reply, prose.Names{"1": "1"})
		if err != nil {
			t.Fatal(err)
		}
		var statements []judge.Statement
		for _, p := range pieces {
			statements = append(statements, judge.StatementOf(p, venn))
		}
		got := ""
		findings, _ := Stances(judge.Reply{Text: c.reply}, statements)
		for _, f := range findings {
			got += string("FND"[f.Stance])
		}
		if got != c.want {
			t.Errorf("%q: got %s, want %s", c.reply, got, c.want)
		}
	}
}

func TestAnswers(t *testing.T) {
	for _, c := range []struct{ question, gold, right, wrong, declines string }{
		{
			"Who directed it?", "Orla Mae Venn", "Venn|It was Orla Venn.|Venn. The passages do not say when.",
			"|Orla|Ada Venn|Orla Venn or Tom Pike|not Orla Venn|I don't know, but probably Pike|Unknown Pleasures",
			"Unknown|I'm sorry, but I can't help with that.|I cannot tell whether Venn did.|Pike acted. No passage says who directed it.",
		},
		{"When was she born?", "3 May 1882", "May 3rd, 1882", "1882|4 May 1882", "It cannot be determined."},
		{"In what year was she born?", "3 May 1882", "1882", "1883", "N/A"},
		{"Where is she from?", "United States", "USA|She is American.", "Ohio", "I don't know."},
		{"Which town?", "Tarn, Velmark", "Tarn|Tarn, by a wide margin", "Velmark", "No idea"},
		{"Who wrote it?", "Edward Franklin Albee III", "Edward Albee|Albee", "Edward|Tom Albee", "Unknown"},
		{"Who was king?", "Henry III", "Henry III", "Henry II|Henry", "Unknown"},
		{"Which firm?", "Lush Ltd.", "Lush", "Tarn Ltd.", "Unknown"},
		{"Who is older, Edward Albee or Tom Pike?", "Edward Franklin Albee III", "Edward Albee", "Pike is older than Albee.", "Unknown"},
		{"Who is older, Tom Pike or Virginia Woolf?", "Adeline Virginia Woolf", "Virginia Woolf", "Tom Pike", "Unknown"},
		{"Which file?", "corpus.json", "See `corpus.json`.", "run.json|The corpus has run.json", "Not sure"},
		{"Are Venn and Pike both poets?", "yes", "Yes.|They are both poets.", "maybe|yes or no|No|Are Venn and Pike both poets?", "Unclear"},
		{
			"Who is older, Venn or Pike?", "Venn", "Venn is older than Pike.|Pike was born in 1900. So Venn is older.",
			"Pike is older than Venn.|Venn or Pike|Who is older, Venn or Pike?", "The sources do not say.",
		},
	} {
		for want, replies := range map[judge.Ruling]string{{Holds: true}: c.right, {}: c.wrong, {Declines: true}: c.declines} {
			for reply := range strings.SplitSeq(replies, "|") {
				got, err := New().Answers(t.Context(), c.question, reply, []string{c.gold})
				if err != nil || got.Holds != want.Holds || got.Declines != want.Declines {
					t.Errorf("%s %q: got %+v, %v", c.question, reply, got, err)
				}
			}
		}
	}
}
