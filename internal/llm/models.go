package llm

import (
	"context"
	"net/http"
	"slices"
	"strings"

	openai "github.com/sashabaranov/go-openai"
)

// Models lists the names of the models that the endpoint serves, in alphabetical order.
func (c *Client) Models(ctx context.Context) ([]string, error) {
	names := []string{}
	err := c.retry(ctx, func() *Error {
		x := &exchange{client: c}
		if failure := x.run(ctx, func(ctx context.Context, library *openai.Client) error {
			_, err := library.ListModels(ctx)
			return err
		}); failure != nil {
			return failure
		}
		var list openai.ModelsList
		// Together sends the bare array.
		if x.status != http.StatusOK || decodeLoosely(x.body, &list) != nil || decodeLoosely(x.body, &list.Models) != nil ||
			list.Models == nil && !strings.Contains(string(x.body), `"data"`) {
			failure := c.refusal(x)
			if failure.Status == http.StatusNotFound || failure.Status == http.StatusOK {
				failure.Kind, failure.Fix = Fatal, "it may have no list of models, or else "+addressFix
			}
			return failure
		}
		for _, model := range list.Models {
			// Gemini lists "models/NAME" and is asked for NAME.
			if c.endpoint.Provider == "gemini" {
				model.ID = strings.TrimPrefix(model.ID, "models/")
			}
			names = append(names, printable(model.ID))
		}
		return nil
	})
	slices.Sort(names)
	return names, err
}
