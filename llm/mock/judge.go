package mock

import (
	"slices"

	"citetrap/internal/records"
)

const accepts = "The mock accepts every claim."

// Judge says yes to every question. In a reply, each statement is supported by all that it cites, or else is no claim.
func Judge(request Request) Reply {
	var asked struct {
		Passages   []passage `json:"passages"`
		Statements []struct {
			ID    int      `json:"id"`
			Cites []string `json:"cites"`
		} `json:"statements"`
	}
	if records.Decode([]byte(request.Last()), &asked) != nil || len(asked.Statements) == 0 {
		return Reply{Text: encode(object{"reason": accepts, "verdict": "supported"})}
	}
	var entries []object
	for _, s := range asked.Statements {
		entry := object{"id": s.ID, "reason": accepts, "verdict": "no_claim"}
		if at := slices.IndexFunc(asked.Passages, func(p passage) bool { return slices.Contains(s.Cites, p.ID) }); at >= 0 {
			entry["verdict"], entry["sentence"], entry["passages"] = "supported", opening(asked.Passages[at].Text), s.Cites
		}
		entries = append(entries, entry)
	}
	return Reply{Text: encode(object{"claims": entries})}
}
