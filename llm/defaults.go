package llm

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"citetrap/data"
)

// trait is what is known of some models that their endpoints do not say. See data/traits.yaml.
type trait struct {
	Model, Host string
	API         API
	// Temperature replaces the default, and NoTemperature leaves it to the endpoint.
	Temperature   *float64
	NoTemperature bool `yaml:"no_temperature"`
	Ignores       []string
	// ThinkingOff is the Messages API's type of thinking for no reasoning effort, where that is not "disabled".
	ThinkingOff string `yaml:"thinking_off"`
}

var traits = sync.OnceValue(func() (all []trait) {
	if err := yaml.Unmarshal(data.Traits, &all); err != nil {
		panic(err) // The file is built in and tested.
	}
	return all
})

// traitOf joins the traits that apply to the endpoint's model in an API.
func (e Endpoint) traitOf(api API) trait {
	var joined trait
	for _, t := range traits() {
		if (t.Host == "" || t.Host == e.access.url.Host) && (t.API == "" || t.API == api) && regexp.MustCompile("(?i)"+t.Model).MatchString(e.Model) {
			joined.Temperature = cmp.Or(t.Temperature, joined.Temperature)
			joined.NoTemperature = joined.NoTemperature || t.NoTemperature
			joined.ThinkingOff = cmp.Or(t.ThinkingOff, joined.ThinkingOff)
			joined.Ignores = append(joined.Ignores, t.Ignores...)
		}
	}
	return joined
}

// Greedy reports whether the model runs at temperature 0 unless it is given another.
func (e Endpoint) Greedy() bool {
	t := e.traitOf(e.API)
	return t.Temperature == nil && !t.NoTemperature
}

// applyDefaults fills in the API and the temperature, and drops the settings that would be ignored.
func (c *Client) applyDefaults(api API) {
	o, given := &c.options, c.given
	t := c.endpoint.traitOf(api)
	c.dialect, c.adaptations = newDialect(api, c.endpoint, o.MaxTokens), nil
	o.Temperature, o.ReasoningEffort = given.Temperature, given.ReasoningEffort
	ignored := func(name string, isGiven bool) bool {
		if !isGiven || !slices.Contains(t.Ignores, name) {
			return false
		}
		c.note(fmt.Sprintf("%s has no effect: the endpoint ignores it for this model in the %s API", strings.ReplaceAll(name, "-", " "), api))
		return true
	}
	if ignored("reasoning-effort", o.ReasoningEffort != "") {
		o.ReasoningEffort = ""
	}
	if ignored("temperature", o.Temperature != nil) {
		o.Temperature = nil
	} else if !t.NoTemperature {
		o.Temperature = cmp.Or(o.Temperature, t.Temperature, new(DefaultTemperature))
	}
}

// Resume makes the client go on with the API of a run, and with what were its defaults when it began.
// A setting that was given otherwise stays, for the caller to refuse. Call it before any request.
// Of several runs that share the client, the first decides.
func (c *Client) Resume(api API, temperature *float64, effort string) {
	if c.resumed {
		return
	}
	c.resumed = true
	c.options.API = cmp.Or(c.given.API, api)
	c.applyDefaults(c.options.API)
	given := c.given.Temperature
	wasDefault := temperature == nil || *temperature == DefaultTemperature
	if given == nil && wasDefault || given != nil && temperature != nil && *given == *temperature {
		c.options.Temperature = temperature
	}
	if c.given.ReasoningEffort == effort {
		c.options.ReasoningEffort = effort
	}
}
