package mock

import (
	"cmp"
	"slices"
	"strings"

	"citetrap/internal/records"
)

// Model is Analyst for a request that is part of an episode, Author for one that asks for a question, and Judge for any other.
func Model(request Request) Reply {
	if strings.HasPrefix(request.Messages[0].Text(), "You write test questions") {
		return Author(request)
	}
	if len(request.Tools) > 0 || strings.Contains(request.Messages[0].Text(), `"type":"submit"`) || inProse(request) {
		return Analyst(request)
	}
	return Judge(request)
}

// inProse reports a request under the standard prompt for replies in prose.
func inProse(request Request) bool {
	return strings.HasPrefix(request.Messages[0].Text(), "You are a helpful research assistant.")
}

// writeReply searches once if it can, and then quotes the top two hits.
func writeReply(request Request, question string, searches [][]passage) Reply {
	if canSearch := len(request.Tools) > 0 || strings.Contains(request.Messages[0].Text(), `"type":"search"`); canSearch && len(searches) == 0 {
		return act(request, "search", object{"query": question})
	}
	if len(searches) == 0 || len(searches[0]) == 0 {
		return Reply{Text: "I don't know."}
	}
	var sentences []string
	for _, hit := range searches[0][:min(2, len(searches[0]))] {
		sentences = append(sentences, opening(hit.Text)+" ["+hit.ID+"]")
	}
	return Reply{Text: strings.Join(sentences, "\n\n")}
}

type passage struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Text  string `json:"text"`
}

// Analyst searches for the question, then for the title of the second hit. It
// answers with that title, and quotes the top hit of each search. It works from
// the conversation alone, by tool calls if the request has tools and else in text.
func Analyst(request Request) Reply {
	question, searches := read(request)
	if inProse(request) {
		return writeReply(request, question, searches)
	}
	var citations []object
	switch {
	case len(searches) == 0:
		return act(request, "search", object{"query": question})
	case len(searches[0]) < 2:
		return act(request, "submit", object{"answer": nil, "citations": citations})
	case len(searches) == 1:
		return act(request, "search", object{"query": searches[0][1].Title})
	}
	for _, hits := range searches {
		if len(hits) > 0 {
			citations = append(citations, object{"claim": opening(hits[0].Text), "passage_id": hits[0].ID})
		}
	}
	return act(request, "submit", object{"answer": searches[0][1].Title, "citations": citations})
}

func act(request Request, name string, action object) Reply {
	if len(request.Tools) > 0 {
		return Reply{Calls: []Call{{Name: name, Arguments: encode(action)}}}
	}
	action["type"] = name
	return Reply{Text: encode(action)}
}

// read returns the question, and the hits of each search so far.
func read(request Request) (question string, searches [][]passage) {
	for _, message := range request.Messages {
		text := message.Text()
		switch {
		case message.Role == "system" || message.Role == "assistant":
		case question == "":
			question = text
			if at := strings.LastIndex(text, "Question: "); at >= 0 {
				question = text[at+len("Question: "):]
				var hits []passage
				if records.Decode([]byte(strings.TrimPrefix(text[:at], "Passages: ")), &hits) == nil {
					searches = append(searches, hits)
				}
			}
		default:
			var observation struct {
				Results []passage `json:"results"`
			}
			start := max(strings.IndexByte(text, '{'), 0)
			if records.Decode([]byte(text[start:]), &observation) == nil && observation.Results != nil {
				searches = append(searches, observation.Results)
			}
		}
	}
	return question, searches
}

// opening is about the first sentence: it ends at the first full stop that leaves it some length.
func opening(text string) string {
	const shortest = 40
	if len(text) > shortest {
		if end := strings.Index(text[shortest:], ". "); end >= 0 {
			return text[:shortest+end+1]
		}
	}
	return text
}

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

// Author blanks the longest word in the opening of the first passage, and quotes the opening of each.
func Author(request Request) Reply {
	var material struct {
		Passages []passage `json:"passages"`
	}
	if records.Decode([]byte(request.Last()), &material) != nil || len(material.Passages) == 0 {
		return Reply{Text: `{"question":null}`}
	}
	var evidence []string
	for _, p := range material.Passages {
		evidence = append(evidence, opening(p.Text))
	}
	longest := slices.MaxFunc(strings.Fields(evidence[0]), func(a, b string) int { return cmp.Compare(len(a), len(b)) })
	question := "Which word is missing: " + strings.Replace(evidence[0], longest, "___", 1)
	return Reply{Text: encode(object{"evidence": evidence, "question": question, "answer": longest})}
}
