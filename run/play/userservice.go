package play

import (
	"context"
	"fmt"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/terminal"
	"citetrap/llm"
	"citetrap/run/service"
	"citetrap/run/submission"
)

// userService is a part of the user's set-up: a retriever, or a pipeline that stands for the whole analyst.
type userService struct {
	*service.Service
	// reader is set once the corpus is known.
	reader *submission.Live
}

// Play asks a pipeline. It gets the question and its id, and nothing else.
func (o *userService) Play(ctx context.Context, state *episode.State) error {
	id, question := state.Episode().QuestionID, state.Question()
	reply, err := o.Call(ctx, map[string]string{"id": id, "question": question})
	if err != nil {
		return err
	}
	played, err := o.reader.Episode(reply, id, question)
	if err != nil {
		return unreadable("pipeline", err)
	}
	state.Adopt(played)
	return nil
}

// search asks a retriever.
func (o *userService) search(ctx context.Context, query string, k int) ([]corpus.Hit, error) {
	reply, err := o.Call(ctx, map[string]any{"query": query, "k": k})
	if err != nil {
		return nil, err
	}
	hits, err := o.reader.Hits(reply, k)
	if err != nil {
		return nil, unreadable("retriever", err)
	}
	return hits, nil
}

// checkRetriever finds a wrong address or form before a model is paid. A passing failure is left to the episodes.
func (o *userService) checkRetriever(ctx context.Context, question string) error {
	if _, err := o.search(ctx, question, episode.DefaultK); llm.KindOf(err) != llm.Unavailable {
		return err
	}
	return nil
}

func unreadable(role string, err error) error {
	return fmt.Errorf("the %s's reply cannot be read: %s", role, terminal.Line(err.Error()))
}
