package submission

import (
	"fmt"
	"strings"
	"testing"
)

// otlp makes a line of one span of the trace t1, which starts at the time that its id spells. Attributes come as key, then value.
func otlp(id, parent int, attributes ...string) string {
	var pairs []string
	for i := 0; i < len(attributes); i += 2 {
		pairs = append(pairs, fmt.Sprintf(`{"key":%q,"value":{"stringValue":%q}}`, attributes[i], attributes[i+1]))
	}
	const layout = `{"resourceSpans":[{"scopeSpans":[{"spans":[{"traceId":"t1","spanId":"%d","parentSpanId":"%d","startTimeUnixNano":"%d","attributes":[%s]}]}]}]}`
	return fmt.Sprintf(layout+"\n", id, parent, id, strings.Join(pairs, ","))
}

const (
	kindKey, operationKey = "openinference.span.kind", "gen_ai.operation.name"
	firstText, secondText = "retrieval.documents.0.document.content", "retrieval.documents.1.document.content"
	tracedReply           = "Tavik is red [2]."
)

var (
	rootSpan      = otlp(1, 0, kindKey, "CHAIN", "input.value", `{"question":"Q?"}`, "output.value", tracedReply)
	retrieverSpan = otlp(2, 1, kindKey, "RETRIEVER", secondText, "Tavik", firstText, "Pike")
)

func modelSpan(id int, prompt, reply string) string {
	return otlp(id, 1, kindKey, "LLM", "llm.input_messages.0.message.role", "user", "llm.input_messages.0.message.content", prompt,
		"llm.output_messages.0.message.role", "assistant", "llm.output_messages.0.message.content", reply)
}

func TestEveryFormOfATraceGivesTheSameAnswer(t *testing.T) {
	const asked = `[{"role":"user","parts":[{"type":"text","content":"Q?"}]}]`
	const answered = `[{"role":"assistant","parts":[{"type":"text","content":"` + tracedReply + `"}]}]`
	for name, content := range map[string]string{
		"OpenInference":            retrieverSpan + rootSpan,
		"without a root":           modelSpan(3, "Q?", tracedReply) + retrieverSpan,
		"a guard after the writer": rootSpan + retrieverSpan + modelSpan(3, "Q?", tracedReply) + modelSpan(4, "Is it safe?", "Yes"),
		"the prompt's own numbers": rootSpan + otlp(2, 1, kindKey, "RETRIEVER", firstText, "Tavik", secondText, "Pike") + modelSpan(3, "Q?\n[1] Pike\n[2] Tavik", tracedReply),
		"a root that returns only a status": otlp(1, 0, kindKey, "CHAIN", "input.value", "Q?", "output.value", `{"status":"ok"}`) +
			retrieverSpan + modelSpan(3, "Be brief. Q?", tracedReply),
		"a reranker": rootSpan + otlp(2, 1, kindKey, "RETRIEVER", firstText, "Tavik", secondText, "Kesh") + otlp(3, 1, kindKey, "RERANKER",
			"reranker.output_documents.0.document.content", "Pike", "reranker.output_documents.1.document.content", "Tavik"),
		"GenAI with the text only in the prompt": otlp(2, 1, operationKey, "retrieval", "gen_ai.retrieval.documents", `[{"id":"a","score":1}]`) +
			otlp(3, 1, operationKey, "chat", "gen_ai.input.messages", asked, "gen_ai.output.messages", answered,
				"gen_ai.system_instructions", `[{"type":"text","content":"Cite.\n[1] Pike\n[2] Tavik"}]`),
		"GenAI with a tool": otlp(2, 1, operationKey, "execute_tool", "gen_ai.tool.call.result", `["Pike","Tavik"]`) +
			otlp(1, 0, operationKey, "invoke_agent", "gen_ai.input.messages", asked, "gen_ai.output.messages", answered),
		"Langfuse's API": `{"data":[{"id":"b","traceId":"t1","parentObservationId":"a","type":"RETRIEVER","output":"[{\"content\":\"Pike\"},{\"content\":\"Tavik\"}]"},
			{"id":"a","traceId":"t1","parentObservationId":null,"type":"SPAN","input":"{\"args\":[\"Q?\"],\"kwargs\":{}}","output":"` + tracedReply + `"}],"meta":{}}`,
		"spans of no kind": otlp(1, 0, "langfuse.observation.input", `{"by":"u","asked":"Q?"}`, "langfuse.observation.output", `{"ok":"y","said":"`+tracedReply+`"}`) +
			otlp(2, 1, "langfuse.observation.output", `["Pike","Tavik"]`),
		"Langfuse's download": `{"trace":{"id":"t1","input":"Q?","output":{"answer":"` + tracedReply + `"}},
			"observations":[{"id":"b","traceId":"t1","type":"TOOL","output":["Pike","Tavik"]}]}`,
		"Phoenix's API": `{"data":[{"context":{"trace_id":"t1","span_id":"a"},"span_kind":"CHAIN","attributes":{"input.value":"Q?","output.value":"` + tracedReply + `"}},
			{"context":{"trace_id":"t1","span_id":"b"},"parent_id":"a","span_kind":"RETRIEVER","attributes":{"` + firstText + `":"Pike","` + secondText + `":"Tavik"}}]}`,
		"Phoenix's frame": "context.span_id,span_kind,parent_id,start_time,context.span_id,context.trace_id,attributes.input.value,attributes.output.value,attributes.retrieval.documents\n" +
			"a,CHAIN,,2031-01-02 10:00:00+00:00,a,t1,Q?," + tracedReply + ",\n" +
			`b,RETRIEVER,a,2031-01-02 10:00:01+00:00,b,t1,,,"[{'document.content': 'Pike'}, {'document.content': 'Tavik'}]"`,
	} {
		if set, got := answersOf(t, content); got != "Q? Tavik is red. [Tavik]" || set.Episodes[0].SourceID != "t1" {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestATraceWithoutItsContentNamesTheSetting(t *testing.T) {
	for name, c := range map[string]struct{ content, want string }{
		"GenAI":           {otlp(1, 0, operationKey, "chat"), "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT=SPAN_ONLY"},
		"OpenInference":   {otlp(1, 0, kindKey, "CHAIN", "input.value", "Q?", "output.value", "__REDACTED__"), "OPENINFERENCE_HIDE_OUTPUTS"},
		"Langfuse":        {`{"data":[{"id":"a","traceId":"t1","startTime":"2031-01-02T10:00:00Z","type":"SPAN"}]}`, "core,basic,io"},
		"only the prompt": {rootSpan + modelSpan(2, "__REDACTED__", tracedReply), "OPENINFERENCE_HIDE_INPUTS"},
		"only a call":     {otlp(1, 0, kindKey, "LLM", "output.value", `{"role":"assistant","tool_calls":[{"id":"c"}]}`), "only calls tools"},
		"dropped":         {rootSpan + strings.Replace(retrieverSpan, `"attributes"`, `"droppedAttributesCount":3,"attributes"`, 1), "OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT"},
	} {
		if _, got := answersOf(t, c.content); !strings.Contains(got, c.want) || !strings.Contains(got, "trace t1") {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestOneEmptyTraceIsLeftOutWithANotice(t *testing.T) {
	set, got := answersOf(t, rootSpan+retrieverSpan+strings.ReplaceAll(otlp(1, 0, operationKey, "chat"), "t1", "t2"))
	if set == nil || len(set.Episodes) != 1 || !strings.HasPrefix(set.Notices[0], "1 of 2 traces are left out. The first is at f: line 3, trace t2") {
		t.Errorf("got %s, %+v", got, set)
	}
}
