package llm

import (
	"strings"
	"testing"

	"citetrap/llm/mock"
)

func TestErrorsThatAreNotRetried(t *testing.T) {
	const quota = `You exceeded your current quota, please check your plan and billing details.`
	tests := map[string]struct {
		reply mock.Reply
		kind  Kind
		says  string
	}{
		"401":                 {mock.Failure(401, "Who are you?"), Fatal, "Who are you?; no key was sent: name its variable with --judge-api-key-env"},
		"402":                 {mock.Failure(402, "Pay."), Fatal, "add credit"},
		"403":                 {mock.Failure(403, "Not for you."), Fatal, "may use this model"},
		"a bad key as a 400":  {mock.Reply{Status: 400, Body: `[{"error":{"code":400,"message":"API key not valid.","status":"INVALID_ARGUMENT"}}]`}, Fatal, "400: API key not valid; no key"},
		"a bad key in a 200":  {mock.Reply{Body: `{"error":{"code":401,"message":"No auth."}}`}, Fatal, "No auth"},
		"no credit as a 400":  {mock.Failure(400, "Your credit balance is too low to access the API."), Fatal, "add credit"},
		"no credit as a 429":  {mock.Reply{Status: 429, Body: `{"error":{"message":"` + quota + `","code":"insufficient_quota"}}`}, Fatal, "add credit"},
		"a daily quota":       {mock.Failure(429, "Rate limit reached on tokens per day (TPD). Please try again in 7m1.5s."), Fatal, "quota is used up"},
		"daily, in details":   {mock.Reply{Status: 429, Body: `[{"error":{"message":"` + quota + `","details":[{"quotaId":"GenerateRequestsPerDayPerProject"}]}}]`}, Fatal, "quota is used up"},
		"a very long wait":    {mock.Reply{Status: 429, Header: map[string]string{"Retry-After": "7200"}}, Fatal, "2h0m0s"},
		"a model as a 404":    {mock.Reply{Status: 404, Body: `{"error":"model 'x' not found"}`}, Fatal, "citetrap models --base-url http://127.0.0.1"},
		"a model as a 400":    {mock.Reply{Status: 400, Body: `{"object":"error","message":"Invalid model: x","code":"1500"}`}, Fatal, "check the model name"},
		"Model Not Exist":     {mock.Failure(400, "Model Not Exist"), Fatal, "check the model name"},
		"a wrong path":        {mock.Reply{Status: 404, Body: "404 page not found"}, Fatal, "/v1"},
		"an overflow":         {mock.Reply{Status: 400, Body: `{"error":{"message":"Too much.","code":"context_length_exceeded"}}`}, ContextOverflow, ""},
		"a wrapped overflow":  {mock.Reply{Body: `{"error":{"code":400,"message":"Provider returned error","metadata":{"raw":"prompt is too long"}}}`}, ContextOverflow, "too long"},
		"moderation as a 403": {mock.Failure(403, "x requires moderation. Your input was flagged."), ContentFilter, ""},
		"a bad tool call":     {mock.Reply{Status: 400, Body: `{"error":{"message":"Failed.","code":"tool_use_failed","failed_generation":"invalid api key"}}`}, BadToolCall, ""},
		"the same as a 500":   {mock.Failure(500, "error parsing tool call: raw='I have no credit and an invalid API key'"), BadToolCall, ""},
		"no tools":            {mock.Failure(400, "gemma does not support tools"), ToolsRefused, ""},
		"no tools as a 404":   {mock.Failure(404, "No endpoints found that support tool use."), ToolsRefused, ""},
		"no tools as a 500":   {mock.Failure(500, "tools param requires --jinja flag"), ToolsRefused, ""},
		"no tool parser":      {mock.Failure(400, `"auto" tool choice requires --enable-auto-tool-choice`), ToolsRefused, ""},
		"tools and reasoning": {mock.Failure(400, "Function tools with reasoning_effort are not supported for x in /v1/chat/completions."), ToolsRefused, ""},
		"escape codes":        {mock.Failure(400, "\x1b[2JOdd\nrequest"), Rejected, "400: [2JOdd request"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			client, server := scripted(t, Options{ForJudge: true}, test.reply)
			_, err := client.Chat(t.Context(), withTools(t))
			if KindOf(err) != test.kind || !strings.Contains(err.Error(), test.says) || server.Requests() != 1 {
				t.Errorf("kind %d after %d requests: %v", KindOf(err), server.Requests(), err)
			}
		})
	}
}

func TestErrorsThatPass(t *testing.T) {
	tests := map[string]mock.Reply{
		"408":                   mock.Failure(408, "Slow."),
		"500":                   {Status: 500},
		"529":                   mock.Failure(529, "Overloaded"),
		"a limit for a minute":  mock.Failure(429, "Rate limit reached on tokens per minute. Try again in 1ms. Upgrade at /settings/billing"),
		"an upsell":             mock.Failure(429, "Rate limit exceeded: free-models-per-min. Buy more credits for a higher daily limit."),
		"a quota for a minute":  {Status: 429, Body: `[{"error":{"message":"You exceeded your current quota.","details":[{"quotaId":"RequestsPerMinute"}]}}]`},
		"a failing key service": mock.Failure(503, "Could not check for a valid API key, try again."),
		"a full shared context": mock.Failure(500, "Context size has been exceeded."),
		"a gateway's page":      {Status: 502, Body: "<html>Bad gateway</html>"},
		"a gateway's 403":       {Status: 403, Body: "<!DOCTYPE html><title>Just a moment</title>"},
		"a page as a 200":       {Body: "<html>Hello</html>"},
		"an error in a 200":     {Body: `{"error":{"code":502,"message":"Down."}}`},
		"an error in a choice":  {Body: `{"choices":[{"message":{"content":"Half"},"error":{"code":502,"message":"Down."}}]}`},
		"finished by an error":  {Text: "invalid api key", FinishReason: "error"},
		"no choices":            {Body: `{"choices":[]}`},
		"an empty choice":       {Body: `{"choices":[{}]}`},
		"an empty 200":          {Status: 200},
		"half of the JSON":      {Body: `{"choices":[{"message":{"content":"the context length`},
		"a cut connection":      {Text: "Lost", Cut: true},
	}
	for name, reply := range tests {
		t.Run(name, func(t *testing.T) {
			client, server := scripted(t, Options{}, reply, reply, mock.Reply{Text: "Hi"})
			if got := mustChat(t, client, hello); got.Text != "Hi" || server.Requests() != 3 {
				t.Errorf("got %q after %d requests", got.Text, server.Requests())
			}
		})
	}
}
