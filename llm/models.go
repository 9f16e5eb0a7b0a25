package llm

import (
	"cmp"
	"context"
	"net/http"
	"os"
	"slices"
	"strings"

	openai "github.com/sashabaranov/go-openai"
)

// Listing is a provider as it may be shown.
type Listing struct {
	Name   string `json:"provider"`
	URL    string `json:"url"`
	KeyEnv string `json:"key_env"`
	KeySet bool   `json:"key_set"`
}

// List returns the providers in alphabetical order. It sends nothing.
func (c *Config) List() []Listing {
	var listed []Listing
	for _, name := range c.ProviderNames() {
		provider := c.Providers[name]
		address, _ := parseBaseURL(provider.BaseURL) // LoadConfig checked it.
		listed = append(listed, Listing{
			Name: name, URL: secretsIn(address).hide(bareURL(address)),
			KeyEnv: provider.APIKeyEnv, KeySet: strings.TrimSpace(os.Getenv(provider.APIKeyEnv)) != "",
		})
	}
	return listed
}

// Models lists what the endpoint serves, in alphabetical order and spelt as Resolve takes it.
func (c *Client) Models(ctx context.Context) ([]string, error) {
	names := []string{}
	base := cmp.Or(strings.TrimRight(c.endpoint.access.provider.ModelsURL, "/"), bareURL(c.endpoint.access.url))
	err := c.withRetries(ctx, false, func() *Error {
		x := &exchange{client: c, api: c.API()}
		if x.api == MessagesAPI || c.endpoint.Provider == "anthropic" {
			// Anthropic lists its models only in its own API, a page at a time.
			x.api, x.query = MessagesAPI, "limit=1000"
		}
		if failure := x.run(ctx, http.MethodGet, base+"/models", nil); failure != nil {
			return failure
		}
		var list openai.ModelsList
		// Together sends the bare array.
		if x.status != http.StatusOK || decodeLoosely(x.body, &list) != nil || decodeLoosely(x.body, &list.Models) != nil ||
			list.Models == nil && !strings.Contains(string(x.body), `"data"`) {
			failure := c.errorIn(x)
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
			if c.endpoint.Provider != "" {
				model.ID = c.endpoint.Provider + "/" + model.ID
			}
			names = append(names, printable(model.ID))
		}
		return nil
	})
	slices.Sort(names)
	return names, err
}
