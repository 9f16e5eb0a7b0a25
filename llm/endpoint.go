package llm

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"citetrap/internal/spend"
)

// Endpoint is a model at an address. Its exported fields hold no secret and may be recorded.
type Endpoint struct {
	// Name is the model as a table shows it: provider/model, or the bare name
	// with a base URL. An alias is replaced by what it stands for.
	Name string `json:"name"`
	// Provider is empty when the address came from a base URL.
	Provider string `json:"provider,omitempty"`
	// Model is the name that the endpoint is asked for.
	Model string `json:"model"`
	// URL has no user name, password or query.
	URL string `json:"url"`
	// API is empty unless the registry or the configuration names one.
	API API `json:"api,omitempty"`
	// KeyEnv names the variable that holds the key, if one is sent.
	KeyEnv string `json:"key_env,omitempty"`
	// Body holds the extra request fields. They can change a model's replies.
	Body  map[string]any `json:"body,omitempty"`
	Price *spend.Price   `json:"price,omitempty"`

	terms Terms
	// A pointer, so that printing an Endpoint prints an address and no key.
	access *access
}

// access is the part of an endpoint that is never shown.
type access struct {
	provider Provider
	url      *url.URL
	key      string
	headers  http.Header
	secrets  secrets
}

var (
	variable     = regexp.MustCompile(`\$\{\w+\}`)
	variableName = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	// It does not quote the value, which may be the key itself.
	errNotVariable = errors.New("the key's variable must be a name such as MY_API_KEY, not the key itself")
)

// Resolve finds where model is served. With a baseURL the name is sent as it
// is, and no key is sent unless apiKeyEnv names one.
func (c *Config) Resolve(model, baseURL, apiKeyEnv string) (Endpoint, error) {
	if model == "" {
		return Endpoint{}, errors.New("no model is named")
	}
	served, providerName := model, ""
	alias, aliased := c.Aliases[model]
	if aliased || baseURL == "" {
		var err error
		if providerName, served, err = c.split(cmp.Or(alias.Model, model)); err != nil {
			return Endpoint{}, err
		}
	}
	endpoint, err := c.Locate(providerName, baseURL, apiKeyEnv)
	if err != nil {
		return Endpoint{}, err
	}
	endpoint.Name, endpoint.Model, endpoint.API = served, served, cmp.Or(alias.API, endpoint.API)
	endpoint.Body = merged(endpoint.Body, alias.Body)
	if baseURL == "" {
		endpoint.Name = providerName + "/" + served
		endpoint.terms = TermsOf(endpoint.Name)
		endpoint.Price = endpoint.terms.Price
	}
	for _, listed := range []string{endpoint.Name, model} {
		if p, ok := c.Prices[listed]; ok {
			endpoint.Price = &spend.Price{Input: *p.Input, Output: *p.Output, Cached: p.Cached}
		}
	}
	return endpoint, nil
}

// ProviderNames lists the providers in alphabetical order.
func (c *Config) ProviderNames() []string { return slices.Sorted(maps.Keys(c.Providers)) }

func (c *Config) split(name string) (provider, model string, err error) {
	provider, model, _ = strings.Cut(name, "/")
	provider = strings.ToLower(provider)
	if _, known := c.Providers[provider]; !known || model == "" {
		return "", "", fmt.Errorf("model %q is not PROVIDER/MODEL with one of the providers %s; for any other server, give its address with --base-url (--judge-base-url for a judge)",
			name, strings.Join(c.ProviderNames(), ", "))
	}
	return provider, model, nil
}

// Locate is Resolve without a model: the address is baseURL if given, or else the provider's.
func (c *Config) Locate(providerName, baseURL, apiKeyEnv string) (Endpoint, error) {
	providerName = strings.ToLower(providerName)
	provider, known := c.Providers[providerName]
	switch {
	case baseURL != "":
		providerName, provider = "", Provider{BaseURL: baseURL}
		for _, name := range c.ProviderNames() {
			if c.Providers[name].isAt(baseURL) {
				provider.API = cmp.Or(provider.API, c.Providers[name].API)
			}
		}
	case !known:
		return Endpoint{}, fmt.Errorf("no provider is named %q; there are %s", providerName, strings.Join(c.ProviderNames(), ", "))
	}
	provider.APIKeyEnv = cmp.Or(apiKeyEnv, provider.APIKeyEnv)
	if c.Keyless {
		provider.APIKeyEnv, provider.Headers = "", nil
	}
	access, err := provider.open()
	if err != nil {
		return Endpoint{}, err
	}
	return Endpoint{
		Provider: providerName,
		URL:      access.secrets.hide(bareURL(access.url)),
		KeyEnv:   provider.APIKeyEnv,
		API:      provider.API,
		Body:     provider.Body,
		access:   access,
	}, nil
}

// open reads the provider's key and headers from the environment.
func (p Provider) open() (*access, error) {
	address, err := parseBaseURL(p.BaseURL)
	if err != nil {
		return nil, err
	}
	a := &access{provider: p, url: address, headers: http.Header{}, secrets: secretsIn(address)}
	if p.APIKeyEnv != "" {
		if a.key, err = readSecret(p.APIKeyEnv); err != nil {
			return nil, err
		}
		a.secrets.add(a.key)
	}
	for name, value := range p.Headers {
		for _, reference := range variable.FindAllString(value, -1) {
			secret, err := readSecret(strings.Trim(reference, "${}"))
			if err != nil {
				return nil, fmt.Errorf("header %s: %w", name, err)
			}
			a.secrets.add(secret)
			value = strings.Replace(value, reference, secret, 1)
		}
		a.headers.Set(name, value)
	}
	return a, nil
}

func readSecret(name string) (string, error) {
	value := strings.TrimSpace(os.Getenv(name))
	switch {
	// Keys such as gsk_a1B2… are valid variable names too, but mix letter cases or run long.
	case value == "" && (!variableName.MatchString(name) || name != strings.ToUpper(name) && len(name) > 20):
		return "", errNotVariable
	case value == "":
		return "", fmt.Errorf("%s is not set; export it with your key", name)
	case strings.ContainsFunc(value, func(r rune) bool { return r > unicode.MaxASCII || unicode.IsControl(r) }):
		return "", fmt.Errorf("%s holds a line break or a character that no key has; copy the key again", name)
	}
	return value, nil
}

func parseBaseURL(raw string) (*url.URL, error) {
	address, err := url.Parse(strings.TrimSpace(raw))
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		// The URL is not quoted: it may hold a key.
		return nil, errors.New("the base URL must be a whole http:// or https:// address, such as http://localhost:8080/v1")
	}
	address.Path = strings.TrimRight(address.Path, "/")
	for _, wire := range wires {
		address.Path = strings.TrimSuffix(address.Path, wire.path)
	}
	return address, nil
}

func bareURL(address *url.URL) string {
	return address.Scheme + "://" + address.Host + address.EscapedPath()
}
