//go:build unix

package main

import (
	"fmt"
)

// spansInATrace makes 100,000 spans of 5,000 questions.
const spansInATrace = 20

// writeTraces writes a reply as a conversation, in a layout for --field, and as each tracer's spans.
func (in *inputs) writeTraces(i int, question, response string, passages []object) {
	found := spelled(passages)
	in.addRecord("nested.jsonl", object{"id": i, "in": object{"q": question, "found": passages}, "out": []any{response}})
	in.addRecord("chats.jsonl", object{"messages": []object{
		{"role": "user", "content": question}, {"role": "tool", "content": found}, {"role": "assistant", "content": response},
	}})
	for n := range spansInATrace {
		kind, operation, parent, input, output := "CHAIN", "invoke_workflow", "0", question, "ok"
		switch n {
		case 0:
			parent, output = "", response
		case 1:
			kind, operation, output = "TOOL", "execute_tool", found
		}
		trace, id := fmt.Sprint("t", i), fmt.Sprint(n)
		attributes := object{"openinference.span.kind": kind, "input.value": input, "output.value": output}
		in.addRecord("openinference.jsonl", otlp(trace, id, parent, attributes))
		in.addRecord("phoenix.jsonl", object{"context": object{"trace_id": trace, "span_id": id}, "parent_id": parent, "attributes": attributes})
		in.addRecord("langfuse.jsonl", object{"traceId": trace, "id": id, "parentObservationId": parent, "type": kind, "input": input, "output": output})
		genAI := object{"gen_ai.operation.name": operation, "gen_ai.tool.call.result": output}
		if n != 1 {
			genAI = object{"gen_ai.operation.name": operation, "gen_ai.input.messages": said("user", input), "gen_ai.output.messages": said("assistant", output)}
		}
		in.addRecord("genai.jsonl", otlp(trace, id, parent, genAI))
	}
}

func said(role, words string) string {
	return spelled([]object{{"role": role, "parts": []object{{"type": "text", "content": words}}}})
}

func otlp(trace, id, parent string, attributes object) object {
	var pairs []object
	for key, value := range attributes {
		pairs = append(pairs, object{"key": key, "value": object{"stringValue": value}})
	}
	span := object{"traceId": trace, "spanId": id, "parentSpanId": parent, "startTimeUnixNano": id, "attributes": pairs}
	return object{"resourceSpans": []object{{"scopeSpans": []object{{"spans": []object{span}}}}}}
}
