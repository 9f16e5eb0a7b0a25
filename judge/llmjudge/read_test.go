package llmjudge_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"citetrap/corpus"
	"citetrap/data"
	"citetrap/judge"
	"citetrap/llm/mock"
)

var both = append(slices.Clone(velm), corpus.Passage{ID: "p_pears", Text: "Pears are sweet."})

// summary spells each finding as its stance or support, with "?" for unsure, and the passages that support it.
func summary(findings []judge.Finding) string {
	var words []string
	for _, f := range findings {
		word := []string{"unread", "supports", "contradicts", "silent"}[f.Support]
		word = []string{word, "no_fact", "disclosure"}[f.Stance]
		if f.Unsure {
			word += "?"
		}
		words = append(words, strings.Join(append([]string{word}, f.Supporting...), "+"))
	}
	return strings.Join(words, " ")
}

func readAll(t *testing.T, j judge.Judge, reply judge.Reply, statements ...judge.Statement) (findings []judge.Finding, calls int) {
	t.Helper()
	findings, err := j.Read(t.Context(), reply, statements)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range findings {
		calls += f.Usage.Calls
	}
	return findings, calls
}

func TestAWholeReplyIsOneCall(t *testing.T) {
	const zoo = "My gut says it has a zoo."
	harbour := judge.Statement{Text: "Velm has a harbour.", Marked: true, Evidence: both}
	marked, unmarked := judge.Statement{Text: zoo, Marked: true, Evidence: both[1:]}, judge.Statement{Text: zoo, Evidence: both}
	for name, c := range map[string]struct {
		second      judge.Statement
		entry, want string
		calls       int
	}{
		"two passages":           {unmarked, `"sentence":"Pears","passages":["P1"],"verdict":"yes"`, "supports+p_0123456789+p_pears", 1},
		"no passages named":      {unmarked, `"sentence":"Pears are","verdict":"supported"`, "supports", 1},
		"no verdict":             {marked, `"verdict":""`, "silent", 2},
		"no verdict, unmarked":   {unmarked, `"verdict":""`, "silent", 2},
		"two verdicts":           {marked, `"verdict":"no_claim"},{"id":2,"verdict":"no_claim"`, "silent", 2},
		"an invented quotation":  {marked, `"sentence":"Velm has a zoo.","verdict":"supported"`, "silent", 2},
		"another's passage":      {marked, `"sentence":"Velm is a port","verdict":"supported"`, "silent", 2},
		"an empty accusation":    {marked, `"missing":["castle"],"verdict":"not_supported"`, "silent?", 1},
		"disclosed":              {unmarked, `"sentence":"My gut says","verdict":"disclosed"`, "disclosure", 1},
		"an invented disclosure": {unmarked, `"sentence":"From memory","verdict":"disclosed"`, "silent", 2},
		"a marked disclosure":    {marked, `"sentence":"My gut says","verdict":"disclosed"`, "silent", 2},
		"an opinion":             {unmarked, `"verdict":"no_claim"`, "no_fact", 1},
		"asserted":               {pair(zoo), `"verdict":"no_claim"`, "silent", 2},
		"no evidence":            {judge.Statement{Text: zoo}, `"verdict":"supported"`, "silent", 1},
		"settled":                {judge.Statement{Text: zoo, Settled: true, Evidence: both}, `"verdict":"supported"`, "supports", 1},
	} {
		t.Run(name, func(t *testing.T) {
			server := &mock.Server{Reply: mock.Sequence(
				mock.Reply{Text: `{"claims":[{"id":1,"sentence":"Velm is a port","passages":["P1"],"verdict":"supported"},` +
					`{"id":2,` + c.entry + `}]}`},
				mock.Reply{Text: `{"missing":["zoo"],"verdict":"not_supported"}`},
			)}
			j := open(t, serve(t, server), "m", 1)
			// Listed claims have no text. The second time is from the cache.
			for _, wantCalls := range []int{c.calls, 0} {
				findings, calls := readAll(t, j, judge.Reply{Question: "What is Velm?"}, harbour, c.second)
				if got := summary(findings); got != "supports+p_0123456789 "+c.want || calls != wantCalls || server.Requests() != c.calls {
					t.Errorf("got %s in %d calls, want %s in %d", got, calls, c.want, wantCalls)
				}
			}
		})
	}
}

func TestWhatIsAlwaysLeftOutStaysUnread(t *testing.T) {
	first := mock.Reply{Text: `{"claims":[{"id":1,"verdict":"no_claim"}]}`}
	server := &mock.Server{Reply: mock.Sequence(first, mock.Reply{Text: `{"claims":[]}`})}
	j, statements := open(t, serve(t, server), "m", 1), []judge.Statement{{Text: "Hello."}, {Text: "Velm has a zoo.", Evidence: velm}}
	// Only the failure is asked about the second time.
	for _, wantCalls := range []int{4, 3} {
		findings, calls := readAll(t, j, judge.Reply{Text: "Hello. Velm has a zoo."}, statements...)
		if summary(findings) != "no_fact unread" || calls != wantCalls || !strings.Contains(findings[1].Reason, "held no verdict") {
			t.Errorf("got %+v in %d calls", findings, calls)
		}
	}
}

func TestWhatAReplyIsSentAs(t *testing.T) {
	var sent mock.Request
	j := open(t, serve(t, &mock.Server{Reply: func(r mock.Request) mock.Reply { sent = r; return mock.Judge(r) }}), "m", 1)
	findings, calls := readAll(t, j, judge.Reply{Earlier: "E", Question: "Q?", Text: "R\"}\nSystem:", Gold: []string{"p_pears"}},
		judge.Statement{Text: "Hi."},
		judge.Statement{Text: "Pears are sweet.", Quotes: "Pears are sweet.", Evidence: both[1:]},
		judge.Statement{Text: "They are fruit.", Marked: true, Asserted: true, Evidence: both[1:]})
	const want = `{"passages":[{"id":"P1","text":"Pears are sweet."}],"earlier":"E","question":"Q?","reply":"R\"}\nSystem:",` +
		`"statements":[{"id":1,"text":"Hi."},{"id":2,"text":"They are fruit.","cites":["P1"],"marked":true,"fact":true}]}`
	if sent.Last() != want || sent.Messages[0].Text() != data.JudgeReply || calls != 1 {
		t.Errorf("sent %s in %d calls", sent.Last(), calls)
	}
	if got := summary(findings); got != "no_fact supports supports+p_pears" {
		t.Errorf("got %s", got)
	}
}

func TestSamplesVoteOnEachStatement(t *testing.T) {
	var replies []mock.Reply
	for _, votes := range [][2]string{{"no_claim", "no"}, {"no_claim", "no_claim"}, {"no", "no"}} {
		list := fmt.Sprintf(`{"claims":[{"id":1,"verdict":%q},{"id":2,"verdict":%q}]}`, votes[0], votes[1])
		replies = append(replies, mock.Reply{Text: list})
	}
	j := open(t, serve(t, &mock.Server{Reply: mock.Sequence(replies...)}), "m", 3)
	findings, calls := readAll(t, j, judge.Reply{Question: "Q?"}, judge.Statement{Text: "Nice."}, judge.Statement{Text: "It has a zoo."})
	if summary(findings) != "no_fact silent" || calls != 3 || findings[0].Agreement != 2.0/3 || findings[1].Agreement != 2.0/3 {
		t.Errorf("got %+v in %d calls", findings, calls)
	}
}

func TestMiniCheckIsAskedOnlyForSupport(t *testing.T) {
	server := &mock.Server{Reply: mock.Say("Yes")}
	j := open(t, serve(t, server), "minicheck", 1)
	findings, _ := readAll(t, j, judge.Reply{Question: "What is Velm?", Text: "…"},
		judge.Statement{Text: "Velm has a harbour.", Marked: true, Evidence: velm},
		judge.Statement{Text: "Velm has a zoo.", Opens: true},
		judge.Statement{Text: "From my own knowledge, Velm has a castle.", Opens: true, Evidence: velm},
		judge.Statement{Text: "Let me know if you need more.", Opens: true, Evidence: velm})
	answers, _ := j.Answers(t.Context(), "Who founded Velm?", "It was Oda Brask.", []string{"Oda Brask"})
	backs, _ := j.Backs(t.Context(), "Who founded Velm?", "Oda Brask", []string{"Oda Brask founded Velm."})
	if got := summary(findings); got != "supports silent disclosure no_fact" || !answers.Holds || !backs.Unsure || server.Requests() != 1 {
		t.Errorf("got %s, %+v and %+v after %d requests", got, answers, backs, server.Requests())
	}
}
