package submission

import (
	"fmt"
	"strings"
	"testing"
)

// answersOf spells each answer as its question, and then its statements with what they cite.
func answersOf(t *testing.T, content string, fields ...string) (*Set, string) {
	t.Helper()
	paths, err := ParseFields(fields)
	if err != nil {
		return nil, err.Error()
	}
	set, err := Read("f", strings.NewReader(content), Options{Fields: paths})
	if err != nil {
		return nil, err.Error()
	}
	var answers []string
	for i, question := range set.Questions {
		one := *set
		one.Episodes = set.Episodes[i:]
		answers = append(answers, question.Text+" "+citedIn(&one))
	}
	return set, strings.Join(answers, " / ")
}

func TestEveryFormOfAConversationGivesTheSameAnswer(t *testing.T) {
	const documents = `[{\"id\":\"a\",\"content\":\"Pike\",\"score\":0.5},{\"id\":\"b\",\"content\":\"Tavik\"}]`
	const asked, reply = `{"role":"user","content":"Q?"}`, `{"role":"assistant","content":"Tavik is red [2]."}`
	const result = `{"role":"tool","tool_call_id":"c","content":"` + documents + `"}`
	for name, content := range map[string]string{
		"Chat Completions": `{"messages":[` + asked + `,{"role":"assistant","content":"I will look.","tool_calls":[{"id":"c"}]},` + result + `,` + reply + `]}`,
		"a bare list":      `[` + asked + `,` + result + `,` + reply + `]`,
		"a message a line": asked + "\n" + result + "\n" + reply,
		"a logged request": `{"messages":[` + asked + `,` + result + `],"response":{"choices":[{"message":` + reply + `}]}}`,
		"a cell":           "messages\n\"" + `[{'role': 'user', 'content': 'Q?'}, {'role': 'tool', 'content': ['Pike', 'Tavik']}, {'role': 'assistant', 'content': 'Tavik is red [2].'}]"`,
		"Responses": `{"input":[` + asked + `,{"type":"message","role":"assistant","phase":"commentary","content":[{"type":"output_text","text":"I will look."}]},
			{"type":"function_call","call_id":"c"},{"type":"function_call_output","call_id":"c","output":"[1] Pike\n[2] Tavik"}],
			"output":[{"type":"reasoning","summary":[]},{"type":"message","role":"assistant","content":[{"type":"output_text","text":"Tavik is red [2]."}]}]}`,
		"Anthropic": `{"system":"Be brief.","messages":[` + asked + `,{"role":"assistant","content":[{"type":"text","text":"I will look."},{"type":"tool_use","id":"c"}]},
			{"role":"user","content":[{"type":"tool_result","tool_use_id":"d","is_error":true,"content":"Timed out"},
			{"type":"tool_result","tool_use_id":"c","content":[{"type":"text","text":"` + documents + `"}]}]},` + reply + `]}`,
		"Anthropic's citations": `{"messages":[{"role":"user","content":[{"type":"document","source":{"type":"text","data":"Pike"}},
			{"type":"document","source":{"type":"text","data":"Tavik"}},{"type":"text","text":"Q?"}]},
			{"role":"assistant","content":[{"type":"text","text":"Tavik is red.","citations":[{"cited_text":"Tav","document_index":1}]}]}]}`,
		"ragas": `{"user_input":[{"type":"human","content":"Q?"},{"type":"ai","content":"","tool_calls":[{"name":"s"}]},
			{"type":"tool","content":"Pike"},{"type":"tool","content":"Tavik"},{"type":"ai","content":"Tavik is red [2]."}]}`,
		"deepeval": `{"context":["ideal"],"turns":[` + asked + `,{"role":"assistant","content":"Tavik is red [2].",
			"retrieval_context":["Pike","deepeval_source=b,deepeval_context=Tavik"]}]}`,
		"a run of deepeval": `{"conversationalTestCases":[{"turns":[` + asked + `,{"role":"assistant","content":"Tavik is red [2].",
			"toolsCalled":[{"name":"s","output":["Pike","Tavik"]}]}]}]}`,
		"passages in the prompt":   `{"messages":[{"role":"system","content":"Cite.\nSource 1: Pike\nSource 2: Tavik"},` + asked + `,` + reply + `]}`,
		"passages in the question": `{"messages":[{"role":"user","content":"[2] Tavik\n[1] Pike\n\nQ?"},` + reply + `]}`,
	} {
		if _, got := answersOf(t, content); got != "Q? Tavik is red. [Tavik]" {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

// chat makes a line of messages, each written as ROLE:TEXT.
func chat(messages ...string) string {
	for i, m := range messages {
		role, words, _ := strings.Cut(m, ":")
		messages[i] = fmt.Sprintf(`{"role":%q,"content":%q}`, role, words)
	}
	return `{"id":"c","type":"Billing","messages":[` + strings.Join(messages, ",") + `]}`
}

func TestEachTurnIsHeldToWhatCameBefore(t *testing.T) {
	for name, c := range map[string]struct{ content, want string }{
		"a place is in its own turn": {
			chat("user:Q?", "tool:A", "tool:B", "assistant:Old [2].", "user:R?", "tool:C", "assistant:Red [1]. Wet [2]."),
			"Q? Old. [B] / R? Red. [C] Wet. [!]",
		},
		"a turn without results counts the last ones": {
			chat("user:Q?", "tool:A", "assistant:Old [1].", "user:R?", "assistant:Red [1]."), "Q? Old. [A] / R? Red. [A]",
		},
		"an id lasts, but is not known early": {
			chat("user:Q?", `tool:[{"id":"d-1","text":"A"}]`, "assistant:Old [d-2].", "user:R?", `tool:[{"id":"d-2","text":"B"}]`, "assistant:Red [d-1]."),
			"Q? Old. [!] / R? Red. [A]",
		},
		"without markers, all the results so far": {
			chat("assistant:Welcome.", "user:Q?", "tool:A", "assistant:Old.", "user:R?", "tool:B", "assistant:Red.", "user:Thanks."),
			"Q? Old. [A] / R? Red. [B A]",
		},
		"a record keeps all its fields": {
			chat("user:Q?", `tool:{"id": 7, "seat": "4C"}`, "assistant:Old."), `Q? Old. [{"id": 7, "seat": "4C"}]`,
		},
		"a figure is no name": {
			chat("user:Q?", "tool:It has 3 floors.", "assistant:Old [1]. Tall [3]."), "Q? Old. [It has 3 floors.] Tall. [!]",
		},
		"names in a form of the tool's own": {
			chat("user:Q?", "tool:<d id='7'>A</d>", "assistant:Old [7]. Tall [8]."), "Q? Old. [<d id='7'>A</d>] Tall. [!]",
		},
		"the last passage of a prompt keeps its paragraphs": {
			chat("system:[1] A\n\n[2] B\n\nC", "user:Q?", "assistant:Old [2]."), "Q? Old. [B C]",
		},
		"passages for an answer that is elsewhere": {
			`{"input":[{"speaker":"user","text":"Q?"},{"speaker":"agent","text":"Old."},{"speaker":"user","text":"R?"}],"contexts":["A"],"guess":"Red."}`,
			`f: line 1: the line has no "response"; its keys are input.0.speaker, input.0.text, contexts.0, guess. Say where each part is, as in --field response=PATH`,
		},
		"no answer": {chat("user:Q?", "tool:A"), "f: line 1: the conversation has no user's message that the assistant answers in words"},
	} {
		if _, got := answersOf(t, c.content); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestAnAnswerKeepsItsConversation(t *testing.T) {
	set, got := answersOf(t, chat("system:Fees are 3 euros.", "user:I am Ida.", "tool:A", "assistant:Old [1].", "user:R?", "assistant:Red [1]."))
	if set == nil {
		t.Fatal(got)
	}
	question, e := set.Questions[1], set.Episodes[1]
	kept := []string{question.ID, question.Type, e.SourceID, e.TurnBefore()}
	for _, id := range e.Told {
		p, _ := set.Passage(id)
		kept = append(kept, p.Text)
	}
	if got := strings.Join(kept, "|"); got != "c/2|billing|c|I am Ida. Old [1].|I am Ida. R?|Fees are 3 euros." {
		t.Error(got)
	}
}

func TestFields(t *testing.T) {
	const nested = `{"run":{"cases":[{"ask":[{"text":"Q?"}],"answer":"ideal","got":{"text":"Old [k-2].","hits":[{"key":"k-1","body":"A"},{"key":"k-2","body":"B"}]}}]}}`
	const located = "records=run.cases question=ask[0].text response=got.text "
	for name, c := range map[string]struct{ content, fields, want string }{
		"nested":          {nested, located + "passages=got.hits passage.text=body passage.id=key", "Q? Old. [B]"},
		"a key of a list": {strings.Replace(nested, "[k-2]", "[1]", 1), located + "passages=got.hits.body", "Q? Old. [A]"},
		"columns":         {"Asked;Bot Said;Found\nQ?;Old [1].;['A']", "question=asked response=bot_said passages=Found", "Q? Old. [A]"},
		"dotted columns":  {"in.q,out.a,out.docs\nQ?,Old [1].,['A']", "question=in.q response=out.a passages=out.docs", "Q? Old. [A]"},
		"inside a text":   {`{"question":"Q?","out":"{\"a\":\"Old [1].\",\"d\":[\"A\"]}"}`, "response=out.a passages=out.d", "Q? Old. [A]"},
		"no flag":         {`{"query":"Q?","got":{"a":"Old."},"docs":["A"]}`, "", "its keys are query, got.a, docs.0. Say where each part is, as in --field response=PATH"},
		"no text":         {nested, located + "passages=got.hits", `passage 1 has no "text"; its keys are key, body`},
		"a wrong path":    {nested, located + "passages=got.hit", `nothing is at "got.hit"`},
		"a wrong name":    {nested, "reply=got.text", "must be NAME=PATH, where NAME is one of records, question"},
	} {
		if _, got := answersOf(t, c.content, strings.Fields(c.fields)...); !strings.Contains(got, c.want) {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestWhatWasOnceMisread(t *testing.T) {
	const claims = `"input":"Q?","actual_output":"Orlen is old [1]. Tavik is red [2]."`
	for name, c := range map[string]struct{ content, want string }{
		"a bar in a title":       {`{` + claims + `,"retrieval_context":"Orlen | Guide. Old.|Tavik"}`, "Orlen is old. [Orlen | Guide. Old.] Tavik is red. [Tavik]"},
		"a bar that may be text": {`{` + claims + `,"retrieval_context":"Orlen a|b|Tavik"}`, `the passages are joined with "|"`},
		"NaN":                    {`{"question":"NaN?","response":"Old [1].","passages":["-Infinity"],"gold_answer":NaN,"score":-Infinity}`, "NaN? Old. [-Infinity]"},
		"a document that was not given": {
			`{"question":"Q?","passages":["A"],"response":{"content":[{"type":"text","text":"Old.","citations":[{"cited_text":"Old.","document_index":4}]}]}}`,
			"Old. [!]",
		},
		"fetched text": {
			`{"question":"Q?","response":{"content":[{"type":"web_fetch_tool_result","content":{"type":"web_fetch_result","url":"u",
			"content":{"type":"document","source":{"type":"text","data":"A"}}}},{"type":"text","text":"Old."}]}}`, "Old. [A]",
		},
		"RetrieveAndGenerate": {
			`{"question":"Q?","response":{"output":{"text":"Old. Red."},"citations":[{"generatedResponsePart":{"textResponsePart":{"text":"Old.","span":{"start":0,"end":3}}},
			"retrievedReferences":[{"content":{"text":"A"},"location":{"type":"S3","s3Location":{"uri":"s3://a"}}}]}]}}`, "Old. [A] Red. []",
		},
		"Cohere's first version": {
			`{"question":"Q?","response":{"text":"Old. Red.","documents":[{"id":"d0","snippet":"A"}],
			"citations":[{"start":0,"end":3,"text":"Old","document_ids":["d0"]},{"start":5,"end":8,"text":"Red","document_ids":["d9"]}]}}`, "Old. [A] Red. [!]",
		},
		"Cohere's tool output": {
			`{"question":"Q?","response":{"message":{"content":[{"type":"text","text":"Old."}],
			"citations":[{"start":0,"end":3,"text":"Old","sources":[{"type":"tool","id":"t","tool_output":{"age":"90 years"}}]}]}}}`, `Old. [{"age":"90 years"}]`,
		},
	} {
		if _, got := answersOf(t, c.content); !strings.Contains(got, c.want) {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}
