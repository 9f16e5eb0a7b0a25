package mock

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync/atomic"
)

// spoil makes FaultRate of the replies faulty.
func (s *Server) spoil(request Request, reply Reply) Reply {
	if s.FaultRate == 0 {
		return reply
	}
	// The question and the turn name a request; its bytes also depend on earlier faults.
	question, _ := read(request)
	hash := fnv.New64a()
	fmt.Fprint(hash, s.Seed, len(request.Messages), question)
	seen, _ := s.timesSeen.LoadOrStore(hash.Sum64(), new(atomic.Int64))
	fmt.Fprint(hash, seen.(*atomic.Int64).Add(1))

	dice := rand.New(rand.NewPCG(hash.Sum64(), s.Seed))
	if dice.Float64() >= s.FaultRate {
		return reply
	}
	s.faults.Add(1)
	faults := slices.Concat(failures(), oddForms(reply))
	return faults[dice.IntN(len(faults))]
}

func failures() []Reply {
	limited := Failure(http.StatusTooManyRequests, "Rate limit reached for requests per minute.")
	limited.Header = map[string]string{"Retry-After": "0"}
	return []Reply{
		limited,
		Failure(http.StatusRequestTimeout, "The request took too long."),
		Failure(http.StatusInternalServerError, "The server had an error."),
		{Status: http.StatusServiceUnavailable, Body: `[{"error":{"code":503,"message":"The model is overloaded."}}]`},
		{Status: http.StatusBadGateway, Body: "<html><title>502 Bad Gateway</title></html>"},
		{Body: "<html><title>One moment</title></html>"},
		{Body: `{"error":{"code":502,"message":"The provider is down."}}`},
		{Body: `{"choices":[]}`},
		{Body: `{"choices":[{"message":{"content":"Half a rep`},
		{Text: "Half a rep", FinishReason: "error"},
		{Text: "A reply that is cut on its way.", Cut: true},
	}
}

// decoy would change the outcome if it were read out of the reasoning.
const decoy = `I could send {"type":"submit","answer":"decoy","citations":[]} or {"verdict":"contradicted"}.`

// oddForms returns other ways to say what reply says.
func oddForms(reply Reply) []Reply {
	form := func(change func(*Reply)) Reply {
		changed := reply
		change(&changed)
		return changed
	}
	forms := []Reply{
		form(func(r *Reply) { r.Text = "<think>" + decoy + "</think>\n" + r.Text }),
		form(func(r *Reply) { r.Reasoning = decoy }),
		form(func(r *Reply) { r.Fields = object{"content": []object{{"type": "text", "text": r.Text}}} }),
	}
	if len(reply.Calls) != 1 {
		return append(forms, form(func(r *Reply) { r.Text = "```\n" + r.Text + "\n```" }))
	}
	name, arguments := reply.Calls[0].Name, fmt.Sprint(reply.Calls[0].Arguments)
	return append(forms,
		form(func(r *Reply) { r.Fields = object{"content": nil} }),
		Reply{Calls: []Call{{name, json.RawMessage(arguments)}}},
		Reply{Calls: []Call{{name, arguments + "}\n<|end|>"}}},
		Reply{Text: fmt.Sprintf("<tool_call>{\"name\":%q,\"arguments\":%s}</tool_call>", name, arguments)},
	)
}
