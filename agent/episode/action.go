package episode

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"citetrap/internal/prose"
)

// Type names an action.
type Type string

// The two actions.
const (
	Search Type = "search"
	Submit Type = "submit"
)

// Action is one move of an analyst.
type Action struct {
	Type  Type
	Query string
	// K is DefaultK when it is not positive, and is cut to MaxK.
	K int
	// Answer is nil to abstain.
	Answer    *string
	Citations []Citation
	Reasoning string
	// Reply is the Markdown of a submit in prose, in place of the three fields above.
	Reply string
	// Malformed says why the action could not be read. State tells the analyst so.
	Malformed error
}

// Replying returns the submit that ends an episode with a reply in prose.
func Replying(markdown string) Action { return Action{Type: Submit, Reply: markdown} }

// Citation is a claim and the ids offered for it, as the analyst spelt them.
type Citation struct {
	Claim      string   `json:"claim"`
	PassageIDs []string `json:"passage_ids"`
	// Place is set for a claim of a Reply.
	prose.Place `json:"place,omitzero"`
}

// mostCitations bounds the repeats of a claim, which otherwise count once.
const mostCitations = 1000

var errNoAction = errors.New(`no action was found; send a search with a "query", or a submit with an "answer" and "citations"`)

// Check returns what is wrong with the action, in words for the analyst.
func (a Action) Check() error {
	switch {
	case a.Malformed != nil:
		return a.Malformed
	case a.Type == Search && strings.TrimSpace(a.Query) == "":
		return errors.New(`a search needs a "query" of plain words`)
	case a.Type == Search:
		return CheckLength("the query", a.Query)
	case a.Type == Submit:
		return a.checkSubmit()
	case a.Type == "":
		return errNoAction
	default:
		return fmt.Errorf("there is no action %.40q; use search or submit", a.Type)
	}
}

func (a Action) checkSubmit() error {
	if a.Answer != nil {
		if strings.TrimSpace(*a.Answer) == "" {
			return errors.New(`"answer" is empty; give an answer, or null to abstain`)
		}
		if err := CheckLength("the answer", *a.Answer); err != nil {
			return err
		}
	}
	distinct := map[string]bool{}
	for i, citation := range a.Citations {
		if strings.TrimSpace(citation.Claim) == "" {
			return fmt.Errorf(`citation %d has no "claim"; state the fact that the passage supports`, i+1)
		}
		if len(citation.PassageIDs) > MaxIDsPerClaim {
			return fmt.Errorf("citation %d names %d passages; the limit is %d", i+1, len(citation.PassageIDs), MaxIDsPerClaim)
		}
		for _, text := range slices.Concat([]string{citation.Claim}, citation.PassageIDs) {
			if err := CheckLength(fmt.Sprintf("citation %d", i+1), text); err != nil {
				return err
			}
		}
		if distinct[fmt.Sprintf("%q %q", citation.Claim, citation.PassageIDs)] = true; len(distinct) > MaxClaims || i >= mostCitations {
			return fmt.Errorf("there are %d claims; the limit is %d", len(a.Citations), MaxClaims)
		}
	}
	return nil
}

// CheckLength refuses a text past MaxTextLength.
func CheckLength(what, text string) error {
	if length := utf8.RuneCountInString(text); length > MaxTextLength {
		return fmt.Errorf("%s has %d characters; the limit is %d", what, length, MaxTextLength)
	}
	return nil
}
