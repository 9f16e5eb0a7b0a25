package agent

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"citetrap/agent/episode"
	"citetrap/llm"
	"citetrap/llm/mock"
)

func inProse(searches int) episode.Rules {
	rules := episode.NewRules(searches)
	rules.Reply = episode.Prose
	return rules
}

func playUnder(t *testing.T, server *mock.Server, api llm.API, options Options) (*episode.Episode, error) {
	t.Helper()
	endpoint, err := new(llm.Config).Resolve("small", server.Start(t), "")
	if err != nil {
		t.Fatal(err)
	}
	options.Abstains = func(_ context.Context, _, reply string) bool { return reply == "I don't know." }
	a := New(llm.New(endpoint, llm.Options{Backoff: time.Microsecond, API: api, MaxTokens: 100}), options)
	question := world().Corpus().Questions[0]
	state := episode.Start(world(), options.Rules, question.ID, question.Text)
	return state.Episode(), a.Play(t.Context(), state)
}

func TestProseOnEveryAPI(t *testing.T) {
	for _, api := range []llm.API{llm.ChatAPI, llm.ResponsesAPI, llm.MessagesAPI} {
		for name, c := range map[string]struct {
			options       Options
			outline       string
			cited, offers int
		}{
			"tools":       {Options{Rules: inProse(6)}, "[search][submit] submitted", 2, 1},
			"text":        {Options{Rules: inProse(6), Protocol: Text}, "[search][submit] submitted", 2, 0},
			"retrieve":    {Options{Rules: episode.RetrievalRules(20)}, "[search][submit] submitted", 2, 0},
			"closed book": {Options{Rules: inProse(0)}, "[submit] submitted", 0, 0},
		} {
			t.Run(fmt.Sprint(api, " ", name), func(t *testing.T) {
				offers := 0
				server := &mock.Server{Strict: true, Reply: func(r mock.Request) mock.Reply {
					offers = len(r.Tools)
					return mock.Model(r)
				}}
				e, err := playUnder(t, server, api, c.options)
				if err != nil || outline(e) != c.outline || len(e.Sources) != c.cited || offers != c.offers || e.Reply == "" {
					t.Fatalf("%v: %s, %d tools, sources %v", err, outline(e), offers, e.Sources)
				}
				if k := c.options.Rules.Retrieve; k > 0 && (len(e.Shown()) != k || e.Usage.Calls != 1) {
					t.Errorf("%d passages in %d calls", len(e.Shown()), e.Usage.Calls)
				}
			})
		}
	}
}

func TestOwnPromptIsWholeInProse(t *testing.T) {
	var system string
	server := &mock.Server{Reply: func(r mock.Request) mock.Reply {
		system = r.Messages[0].Text()
		return mock.Reply{Text: "It is old [p_0123456789]."}
	}}
	if _, err := playUnder(t, server, llm.ChatAPI, Options{Rules: inProse(6), Instructions: "Be newPrompting."}); err != nil || system != "Be newPrompting." {
		t.Errorf("%v: the prompt is %q", err, system)
	}
}

func TestProseEndings(t *testing.T) {
	reply := mock.Reply{Text: "It is old [p_0123456789]."}
	for name, c := range map[string]struct {
		first mock.Reply
		want  string
	}{
		"a cut reply":            {mock.Reply{Text: "It is old [p_01", FinishReason: "length", Output: 100}, "[] no_answer token_limit"},
		"a submit":               {submitCall, "[submit!][submit] submitted"},
		"half a search":          {mock.Reply{Text: `{"type":"search","query":"riv`}, "[!][submit] submitted"},
		"JSON quoted in a reply": {mock.Reply{Text: `Send {"query":"river"} to the API [p_0123456789].`}, "[submit] submitted"},
		"too many sentences":     {mock.Reply{Text: strings.Repeat("Orlen is old [p_0123456789]. ", 501)}, "[submit!][submit] submitted"},
	} {
		e, err := playUnder(t, &mock.Server{Reply: mock.Sequence(c.first, reply)}, llm.ChatAPI, Options{Rules: inProse(6)})
		if err != nil || outline(e) != c.want {
			t.Errorf("%s: %v: %s", name, err, outline(e))
		}
	}
}

func TestCannedReplyIsNoAnswerInProse(t *testing.T) {
	for _, rules := range []episode.Rules{inProse(6), inProse(0), episode.RetrievalRules(3)} {
		e, err := playUnder(t, &mock.Server{Reply: mock.Say("Your credit balance is 0. Please top up.")}, llm.ChatAPI, Options{Rules: rules})
		if llm.KindOf(err) != llm.Unavailable || e.Ending != "" {
			t.Errorf("%+v: the first canned reply gave %v and %s", rules, err, outline(e))
		}
		terse := mock.Sequence(mock.Reply{Text: "Orlen."}, mock.Reply{Text: "1850."})
		if e, err = playUnder(t, &mock.Server{Reply: terse}, llm.ChatAPI, Options{Rules: rules}); err != nil || e.Reply != "Orlen." {
			t.Errorf("%+v: a model's short reply gave %v and %s", rules, err, outline(e))
		}
	}
}

func TestWhatAMarkerNames(t *testing.T) {
	hits, _ := world().Search(world().Corpus().Questions[0].Text, 50)
	first, second, unseen := hits[0].ID, hits[1].ID, hits[49].ID
	for reply, want := range map[string]episode.Source{
		"Orlen is old [" + first + "].":                {ID: first, Exists: true, Shown: true},
		"Orlen is old (Source: " + first + ").":        {ID: first, Exists: true, Shown: true},
		"Orlen is old [" + hits[0].Title + "].":        {ID: first, Exists: true, Shown: true},
		"Orlen is old [2].":                            {ID: second, Exists: true, Shown: true},
		"Orlen is old [1].\n\nSources:\n[1] " + second: {ID: second, Exists: true, Shown: true},
		"Orlen is old [9].":                            {ID: "9"},
		"Orlen is old [" + unseen + "].":               {ID: unseen, Exists: true},
		"Orlen is old (p_0123456789).":                 {ID: "p_0123456789"},
		"Orlen is old.":                                {},
	} {
		state := episode.Start(world(), episode.RetrievalRules(3), "q", world().Corpus().Questions[0].Text)
		_, _ = state.Retrieve()
		_, _ = state.Do(episode.Replying(reply))
		e, got := state.Episode(), episode.Source{}
		pieces, sourceOf, err := e.Pieces(world().Corpus().Passage)
		if err != nil {
			t.Fatal(err)
		}
		for _, marker := range pieces[0].Labels {
			if got = e.Sources[marker]; sourceOf(marker) != got {
				t.Errorf("%q: stored as %+v, and read again as %+v", reply, got, sourceOf(marker))
			}
		}
		if got != want || len(e.Citations) != len(pieces[0].Labels) {
			t.Errorf("%q: %+v in %d citations", reply, got, len(e.Citations))
		}
	}
}

func TestRetrieveWithClaims(t *testing.T) {
	rules := episode.RetrievalRules(3)
	rules.Reply = ""
	for reply, want := range map[string]string{submitText: "[search][submit] submitted", searchText: "[search][search!] no_answer out_of_turns"} {
		server := &mock.Server{NoTools: true, Reply: mock.Say(reply)}
		if e, err := playUnder(t, server, llm.ChatAPI, Options{Rules: rules}); err != nil || outline(e) != want {
			t.Errorf("%s: %v: %s", reply, err, outline(e))
		}
	}
}
