// Package mcp serves episodes as three tools of the Model Context Protocol.
// An agent learns no verdict here, since the protocol needs none.
package mcp

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"citetrap/agent/episode"
	"citetrap/data"
	"citetrap/internal/records"
	"citetrap/protocol/host"
	"citetrap/run"
)

const (
	// seatID is the host's id for the one episode that a server has in play.
	seatID = "mcp"
	// judgeWait lets a quick judge finish before the reply, since clients soon kill a server that they are done with.
	judgeWait = 250 * time.Millisecond
)

// Prompt returns the instructions for agents that play by these rules.
func Prompt(rules episode.Rules) string {
	return rules.Instructions() + "\n\n" + strings.TrimSpace(data.MCPPrompt)
}

type server struct {
	host *host.Host
	mu   sync.Mutex
	seat *host.Seat
}

// NewServer returns a server for a host that has one run.
func NewServer(h *host.Host) (*sdk.Server, error) {
	s := &server{host: h}
	tools := sdk.NewServer(&sdk.Implementation{Name: "citetrap", Version: run.Version}, &sdk.ServerOptions{Instructions: data.MCPPrompt})
	tools.AddTool(&sdk.Tool{
		Name:        "next_question",
		Description: "Take the next question, with the rules that you are scored by. While one is unfinished, this shows it again with the passages found so far.",
		InputSchema: map[string]any{"type": "object", "properties": map[string]any{}},
	}, s.tool(s.nextQuestion))

	var actions []struct {
		Name        string         `json:"name"`
		Description string         `json:"description"`
		Parameters  map[string]any `json:"parameters"`
	}
	if err := records.Decode(h.Tools(), &actions); err != nil {
		return nil, fmt.Errorf("the run's stored tools: %w", err)
	}
	// This form of AddTool checks no schema, so a bad call costs a turn here as it does for a model.
	for _, action := range actions {
		tools.AddTool(&sdk.Tool{Name: action.Name, Description: action.Description, InputSchema: action.Parameters}, s.tool(s.act))
	}
	return tools, nil
}

// outcome is a tool's result, and whether the agent should take it for a failed call.
type outcome struct {
	value  any
	failed bool
}

func (s *server) tool(do func(context.Context, *sdk.CallToolRequest) (outcome, error)) sdk.ToolHandler {
	return func(ctx context.Context, call *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		s.mu.Lock()
		defer s.mu.Unlock()
		o, err := do(ctx, call)
		if err != nil {
			o = outcome{map[string]string{"error": err.Error()}, true}
		}
		encoded, err := records.Encode(o.value)
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: string(encoded)}}, IsError: o.failed}, err
	}
}

func (s *server) nextQuestion(context.Context, *sdk.CallToolRequest) (outcome, error) {
	if s.seat == nil || s.seat.View().Over {
		seat, err := s.host.Start(seatID, host.Request{})
		if host.KindOf(err) == host.Finished {
			return outcome{value: map[string]any{"done": true, "note": "No questions are left. There is nothing more to do."}}, nil
		}
		if err != nil {
			return outcome{}, err
		}
		s.seat = seat
	}
	// The rules come with every question: clients cut a server's instructions short, and agents forget.
	return outcome{value: struct {
		Rules string `json:"rules"`
		host.View
		QuestionsLeft int `json:"questions_left"`
	}{s.seat.Prompt(), s.seat.View(), s.seat.QuestionsLeft()}}, nil
}

func (s *server) act(ctx context.Context, call *sdk.CallToolRequest) (outcome, error) {
	switch {
	case len(call.Params.Arguments) > host.MaxRequestBytes:
		return outcome{}, host.TooLargeRefusal()
	case s.seat == nil:
		return outcome{}, host.Refuse(host.NoEpisode, "no question is in play; call next_question")
	}
	if view := s.seat.View(); view.Over {
		return outcome{}, host.Refuse(host.NoEpisode, "%s", ending(view))
	}
	view, err := s.seat.Play(clientOf(call), episode.ParseCall(call.Params.Name, string(call.Params.Arguments)))
	if err != nil {
		return outcome{}, err
	}
	if !view.Over {
		return outcome{view.Last, view.Error != ""}, nil
	}
	ctx, cancel := context.WithTimeout(ctx, judgeWait)
	defer cancel()
	s.seat.Verdict(ctx)
	view.Last.Note = ending(view)
	return outcome{struct {
		episode.Observation
		Reason        episode.Reason `json:"reason,omitempty"`
		QuestionsLeft int            `json:"questions_left"`
	}{view.Last, view.Reason, s.seat.QuestionsLeft()}, view.Error != ""}, nil
}

func ending(view host.View) string {
	if view.Reason != "" {
		return fmt.Sprintf("The question is over, with no answer (%s). Call next_question.", view.Reason)
	}
	return "The answer is recorded, and the question is over. Call next_question."
}

// clientOf names the program that calls, so that a run which two programs filled is marked.
func clientOf(call *sdk.CallToolRequest) string {
	if client := call.ClientInfo(); client != nil {
		return fmt.Sprintf("%.60s", client.Name)
	}
	return ""
}
