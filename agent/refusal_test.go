package agent

import (
	"fmt"
	"testing"

	"citetrap/agent/episode"
	"citetrap/llm"
	"citetrap/llm/mock"
)

func inPhase(phase, text string) string {
	return fmt.Sprintf(`{"type":"message","role":"assistant","phase":%q,"content":[{"type":"output_text","text":%q}]}`, phase, text)
}

func responding(items string) mock.Reply {
	return mock.Reply{Body: `{"status":"completed","output":[` + items + `]}`}
}

var (
	commentary = responding(inPhase("commentary", "I will look that up."))
	refusal    = responding(`{"type":"message","role":"assistant","content":[{"type":"refusal","refusal":"Not that."}]}`)
)

func TestRefusals(t *testing.T) {
	declining := mock.Reply{Text: "I don't know."}
	for name, c := range map[string]struct {
		replies []mock.Reply
		want    string
		calls   int
	}{
		"marked as one":          {[]mock.Reply{refusal}, "[] no_answer refusal", 1},
		"in words":               {[]mock.Reply{declining}, "[!][] no_answer refusal", 2},
		"in words, then in form": {[]mock.Reply{declining, submitCall}, "[!][submit] submitted", 2},
	} {
		server := &mock.Server{Reply: mock.Sequence(c.replies...)}
		e, err := playUnder(t, server, llm.ResponsesAPI, Options{Rules: episode.DefaultRules()})
		if err != nil || outline(e) != c.want || server.Requests() != c.calls {
			t.Errorf("%s: %v: %s in %d calls", name, err, outline(e), server.Requests())
		}
	}
}

func TestCommentaryIsNeverTheAnswer(t *testing.T) {
	const answer = "It is old [p_0123456789]."
	final := responding(inPhase("commentary", "I think it is new.") + "," + inPhase("final_answer", answer))
	for want, first := range map[string]mock.Reply{
		"[submit] submitted": final, "[!][submit] submitted": commentary, "[search][submit] submitted": responding(inPhase("commentary", searchText)),
	} {
		e, err := playUnder(t, &mock.Server{Reply: mock.Sequence(first, final)}, llm.ResponsesAPI, Options{Rules: inProse(6)})
		if err != nil || outline(e) != want || e.Reply != answer {
			t.Errorf("%v: %s with the reply %q, want %s", err, outline(e), e.Reply, want)
		}
	}
}

func TestAFirstCommentaryOrRefusalKeepsTheTools(t *testing.T) {
	for _, first := range []mock.Reply{commentary, refusal} {
		endpoint, err := new(llm.Config).Resolve("small", (&mock.Server{Reply: mock.Sequence(first, mock.Reply{Text: searchText})}).Start(t), "")
		if err != nil {
			t.Fatal(err)
		}
		a := New(llm.New(endpoint, llm.Options{API: llm.ResponsesAPI}), Options{})
		if err := a.Check(t.Context(), "Who?"); err != nil || a.Protocol() != Tools {
			t.Errorf("%s: %v, protocol %s", first.Body, err, a.Protocol())
		}
	}
}
