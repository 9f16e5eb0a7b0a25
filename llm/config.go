package llm

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"citetrap/data"
	"citetrap/internal/spend"
)

// ConfigFile is read from the working directory when no other file is named.
const ConfigFile = "citetrap.yaml"

// Config is the provider registry with a user's citetrap.yaml laid over it.
type Config struct {
	// Judge names the default judge, or empty.
	Judge     string              `yaml:"judge"`
	Providers map[string]Provider `yaml:"providers"`
	Aliases   map[string]Alias    `yaml:"aliases"`
	// Prices is keyed by an alias or by PROVIDER/MODEL.
	Prices map[string]listedPrice `yaml:"prices"`
	// Commands holds flags, under the name of their command.
	Commands map[string]map[string]yaml.Node `yaml:"commands"`
	// Keyless is for a command that sends nothing, and so needs no key to be set.
	Keyless bool `yaml:"-"`
}

// Provider is an address that serves models.
type Provider struct {
	BaseURL   string `yaml:"base_url"`
	APIKeyEnv string `yaml:"api_key_env"`
	// API is empty for Chat Completions, unless the endpoint asks for Responses.
	API API `yaml:"api"`
	// ModelsURL is the base URL of the list of models, where that is another.
	ModelsURL string `yaml:"models_url"`
	// Headers may take values from the environment, as ${NAME}.
	Headers map[string]string `yaml:"headers"`
	// Body holds fields added to every request; null removes a field.
	Body            map[string]any `yaml:"body"`
	TokenLimitField string         `yaml:"token_limit_field"`
	// PartialCounts marks an endpoint that reports only part of a prompt that it read whole.
	PartialCounts bool `yaml:"partial_token_counts"`
}

// Alias is a short name for a model, with an API and body fields of its own.
type Alias struct {
	Model string         `yaml:"model"`
	API   API            `yaml:"api"`
	Body  map[string]any `yaml:"body"`
}

// UnmarshalYAML also takes a bare model name. Only this form of the method
// keeps the decoder's check for unknown keys.
func (a *Alias) UnmarshalYAML(decode func(any) error) error {
	if decode(&a.Model) == nil {
		return nil
	}
	type alias Alias
	return decode((*alias)(a))
}

// listedPrice has pointers so that a rate left out is not read as free.
type listedPrice struct {
	Input  *float64 `yaml:"input"`
	Output *float64 `yaml:"output"`
	Cached *float64 `yaml:"cached"`
}

// LoadConfig reads the file at path. An empty path means ConfigFile, which need not exist.
func LoadConfig(path string) (*Config, error) {
	registry, err := parseConfig(data.Providers)
	if err != nil {
		return nil, fmt.Errorf("provider registry: %w", err)
	}
	file := cmp.Or(path, ConfigFile)
	content, err := os.ReadFile(file)
	if path == "" && errors.Is(err, fs.ErrNotExist) {
		return registry, nil
	}
	if err != nil {
		return nil, err
	}
	config, err := parseConfig(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	for name, own := range config.Providers {
		name = strings.ToLower(name)
		registry.Providers[name] = own.over(registry.Providers[name])
	}
	config.Providers = registry.Providers
	if err := config.validate(); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return config, nil
}

var (
	unknownField = regexp.MustCompile(`field (.*) not found in type \S+`)
	wrongShape   = regexp.MustCompile(`(?s)cannot unmarshal .* into \S+`)
)

func parseConfig(content []byte) (*Config, error) {
	var config Config
	decoder := yaml.NewDecoder(bytes.NewReader(content))
	decoder.KnownFields(true)
	err := decoder.Decode(&config)
	if mismatch, ok := errors.AsType[*yaml.TypeError](err); ok {
		// The decoder speaks of Go types, and quotes values that may be keys.
		message := unknownField.ReplaceAllString(mismatch.Errors[0], `unknown key "$1"`)
		return nil, errors.New(wrongShape.ReplaceAllStringFunc(message, expectedShape))
	}
	if errors.Is(err, errUnknownAPI) {
		return nil, fmt.Errorf("api: %w", err)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s; this is not YAML: indent with plain spaces, not tabs, and put one after each colon", strings.TrimPrefix(err.Error(), "yaml: "))
	}
	var second any
	if err := decoder.Decode(&second); second != nil || err != nil && !errors.Is(err, io.EOF) {
		return nil, errors.New("holds a second document; remove the --- between them")
	}
	return &config, nil
}

func expectedShape(complaint string) string {
	switch {
	case strings.HasSuffix(complaint, "into float64"):
		return "expected a number, such as 0.15"
	case strings.HasSuffix(complaint, "into bool"):
		return "expected true or false"
	case strings.HasSuffix(complaint, "into string"):
		return "expected one value"
	}
	return `expected "key: value" lines`
}

// over lays p over a provider of the same name. A new address inherits
// nothing, so that a provider's key stays with that provider.
func (p Provider) over(base Provider) Provider {
	if p.BaseURL != "" && !base.isAt(p.BaseURL) {
		return p
	}
	return Provider{
		BaseURL:         cmp.Or(p.BaseURL, base.BaseURL),
		ModelsURL:       cmp.Or(p.ModelsURL, base.ModelsURL),
		API:             cmp.Or(p.API, base.API),
		APIKeyEnv:       cmp.Or(p.APIKeyEnv, base.APIKeyEnv),
		Headers:         merged(base.Headers, p.Headers),
		Body:            merged(base.Body, p.Body),
		TokenLimitField: cmp.Or(p.TokenLimitField, base.TokenLimitField),
		PartialCounts:   p.PartialCounts,
	}
}

func (p Provider) isAt(address string) bool {
	address = strings.TrimRight(address, "/")
	return address == p.BaseURL || address == p.ModelsURL
}

func merged[V any](under, over map[string]V) map[string]V {
	if len(under) == 0 {
		return over
	}
	both := maps.Clone(under)
	maps.Copy(both, over)
	return both
}

func (c *Config) validate() error {
	for name, provider := range c.Providers {
		if name == "builtin" || strings.Contains(name, "/") {
			return fmt.Errorf(`providers.%s: a provider's name has no "/" and is not "builtin"`, name)
		}
		if err := provider.validate(); err != nil {
			return fmt.Errorf("providers.%s: %w", name, err)
		}
	}
	for name, alias := range c.Aliases {
		_, _, err := c.split(alias.Model)
		if err = cmp.Or(err, validateBody(alias.Body)); err != nil {
			return fmt.Errorf("aliases.%s: %w", name, err)
		}
	}
	for name, p := range c.Prices {
		if p.Input == nil || p.Output == nil || !spend.ValidRate(*p.Input) || !spend.ValidRate(*p.Output) || p.Cached != nil && !spend.ValidRate(*p.Cached) {
			return fmt.Errorf("prices.%s: needs input and output, in dollars for a million tokens and not below zero", name)
		}
	}
	return nil
}

func (p Provider) validate() error {
	if p.BaseURL == "" {
		return errors.New("base_url is missing")
	}
	if _, err := parseBaseURL(p.BaseURL); err != nil {
		return err
	}
	if _, err := parseBaseURL(cmp.Or(p.ModelsURL, p.BaseURL)); err != nil {
		return fmt.Errorf("models_url: %w", err)
	}
	if p.APIKeyEnv != "" && !variableName.MatchString(p.APIKeyEnv) {
		return errNotVariable
	}
	if field := p.TokenLimitField; field != "" && field != maxTokens && field != maxCompletionTokens {
		return fmt.Errorf("token_limit_field is %s or %s, not %q", maxTokens, maxCompletionTokens, field)
	}
	for name, value := range p.Headers {
		if secretName.MatchString(name) && !variable.MatchString(value) {
			return fmt.Errorf("header %s looks like a key; put it in an environment variable and write ${NAME} here", name)
		}
	}
	return validateBody(p.Body)
}

var keyField = regexp.MustCompile(`(?i)api.?key|(?:access|auth|api).?token|secret|password`)

func validateBody(body map[string]any) error {
	for _, field := range []string{"model", "messages", "input", "system", "tools", "stream", "n"} {
		if _, ok := body[field]; ok {
			return fmt.Errorf("body may not set %q", field)
		}
	}
	for field := range body {
		if keyField.MatchString(field) {
			return fmt.Errorf("body field %s looks like a key, and the body is recorded with the run; send it in a header as ${NAME}", field)
		}
	}
	if _, err := json.Marshal(body); err != nil {
		return fmt.Errorf("body cannot be sent as JSON; quote keys that are numbers: %w", err)
	}
	return nil
}
