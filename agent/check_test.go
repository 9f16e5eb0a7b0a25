package agent

import (
	"strings"
	"testing"

	"citetrap/llm"
	"citetrap/llm/mock"
)

func TestCheck(t *testing.T) {
	withTools := func(reply mock.Reply) *mock.Server {
		return &mock.Server{Reply: func(r mock.Request) mock.Reply {
			if len(r.Tools) > 0 {
				return reply
			}
			return mock.Analyst(r)
		}}
	}
	always := func(reply mock.Reply) *mock.Server { return &mock.Server{Reply: mock.Sequence(reply)} }
	tests := map[string]struct {
		server    *mock.Server
		ask, want Protocol
		requests  int
		fatal     string
	}{
		"tools work":               {&mock.Server{}, Auto, Tools, 1, ""},
		"text is forced":           {&mock.Server{}, Text, Text, 1, ""},
		"tools are refused":        {&mock.Server{NoTools: true}, Auto, Text, 2, ""},
		"refused in unknown words": {withTools(mock.Failure(422, "Extra inputs.")), Auto, Text, 3, ""},
		"tools crash the template": {withTools(mock.Failure(500, "Jinja error.")), Auto, Text, 12, ""},
		"tools are ignored":        {withTools(mock.Reply{Text: "I cannot search."}), Auto, Text, 2, ""},
		"an action in text":        {withTools(mock.Reply{Text: searchText}), Auto, Text, 1, ""},
		"one canned reply":         {&mock.Server{Reply: mock.Sequence(mock.Reply{Text: "Back soon."}, call("search", `{"query":"mill"}`))}, Auto, Tools, 2, ""},
		"tool calls come empty":    {withTools(call("search", "{}")), Auto, Text, 2, ""},
		"a botched call":           {withTools(mock.Failure(400, "tool_use_failed")), Auto, Tools, 1, ""},
		"all replies are empty":    {always(mock.Reply{}), Auto, Tools, 2, ""},
		"the token limit":          {always(mock.Reply{FinishReason: "length"}), Auto, Tools, 1, ""},
		"forced tools are refused": {&mock.Server{NoTools: true}, Tools, Tools, 1, "protocol text"},
		"no key":                   {&mock.Server{Key: "right"}, Auto, Tools, 1, "--api-key-env"},
		"a wrong model":            {&mock.Server{Models: []string{"large"}}, Auto, Tools, 1, "citetrap models"},
		"everything is refused":    {always(mock.Failure(400, "Region closed.")), Auto, Text, 3, "Region closed"},
		"only real questions":      {&mock.Server{Reply: mock.Sequence(mock.Failure(400, "No such recording."), call("search", `{"query":"mill"}`))}, Auto, Tools, 2, ""},
		"a tiny context":           {always(mock.Failure(400, "The prompt is too long.")), Auto, Tools, 1, "--ctx-size"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			a := analystOn(t, test.server, test.ask)
			err := a.Check(t.Context(), "Who built Orlen Mill?")
			if test.fatal == "" && err != nil || test.fatal != "" && (!llm.IsFatal(err) || !strings.Contains(err.Error(), test.fatal)) {
				t.Errorf("error %v, want %q", err, test.fatal)
			}
			if a.Protocol() != test.want || test.server.Requests() != test.requests {
				t.Errorf("%s after %d requests, want %s after %d", a.Protocol(), test.server.Requests(), test.want, test.requests)
			}
		})
	}
}
