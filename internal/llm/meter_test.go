package llm

import (
	"slices"
	"strings"
	"testing"

	"citetrap/internal/llm/mock"
)

// A judge's calls are single turns. The agent's tests cover conversations.
func TestASingleTurnThatWasCut(t *testing.T) {
	server := &mock.Server{Reply: func(r mock.Request) mock.Reply { return mock.Reply{Text: "Yes", Input: min(len(r.Body)/4, 1000)} }}
	client := clientAt(t, server.Start(t), "", Options{})
	var got []Kind
	for _, words := range []int{300, 400, 4000, 500, 4000, 4000} {
		_, err := client.Chat(t.Context(), Request{Messages: []Message{User(strings.Repeat("word ", words))}})
		got = append(got, KindOf(err))
	}
	if want := []Kind{0, 0, Unavailable, 0, Unavailable, Fatal}; !slices.Equal(got, want) || server.Requests() != 6 {
		t.Errorf("got %v after %d requests", got, server.Requests())
	}
}
