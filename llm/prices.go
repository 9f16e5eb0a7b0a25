package llm

import (
	"encoding/json"
	"strings"

	"citetrap/data"
	"citetrap/internal/spend"
)

// Terms are what the built-in price table says of a model. What it does not know is zero.
type Terms struct {
	Model string       `json:"model"`
	Price *spend.Price `json:"price"`
	// Multipliers says what a service tier, a speed or a region multiplies the price by.
	Multipliers map[string]float64 `json:"multipliers,omitempty"`
	MaxOutput   int                `json:"max_output,omitempty"`
	// Shutdown is the day on which the provider stops serving the model, as YYYY-MM-DD.
	Shutdown string `json:"shutdown,omitempty"`
}

// TermsOf looks up PROVIDER/MODEL.
func TermsOf(model string) Terms {
	if found := TermsUnder(model + `"`); len(found) > 0 {
		return found[0]
	}
	return Terms{Model: model}
}

// TermsUnder returns the models whose names start with prefix, in alphabetical order. It decodes no others.
func TermsUnder(prefix string) []Terms {
	found, start := []Terms{}, `{"model":"`+prefix
	for line := range strings.Lines(data.Prices) {
		if !strings.HasPrefix(line, start) {
			continue
		}
		var terms Terms
		_ = json.Unmarshal([]byte(line), &terms) // The file is built in and tested.
		found = append(found, terms)
	}
	return found
}

// PriceTable says where the table is from, and on which day it was fetched.
func PriceTable() (source, date string) {
	var head struct{ Source, Date string }
	_ = json.NewDecoder(strings.NewReader(data.Prices)).Decode(&head) // As above.
	return head.Source, head.Date
}
