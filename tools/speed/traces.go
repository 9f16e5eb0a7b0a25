//go:build unix

package main

import (
	"fmt"
	"os"

	"citetrap/internal/records"
)

// spansInATrace makes 100,000 spans of 5,000 questions.
const spansInATrace = 20

func spelled(value any) string { return string(must(records.Encode(value))) }

// writeTraces writes each reply as a conversation, in a layout for --field, and as each tracer's spans.
func (in *inputs) writeTraces(replies []object) {
	files := map[string][]byte{}
	add := func(name string, line object) { files[name] = fmt.Appendln(files[name], spelled(line)) }
	for i, reply := range replies {
		question, response, found := reply["question"], reply["response"], spelled(reply["passages"])
		add("nested", object{"id": i, "in": object{"q": question, "found": reply["passages"]}, "out": []any{response}})
		add("chats", object{"messages": []object{
			{"role": "user", "content": question}, {"role": "tool", "content": found}, {"role": "assistant", "content": response},
		}})
		for n := range spansInATrace {
			kind, operation, parent, input, output := "CHAIN", "invoke_workflow", "0", question, any("ok")
			switch n {
			case 0:
				parent, output = "", response
			case 1:
				kind, operation, output = "TOOL", "execute_tool", found
			}
			trace, id := fmt.Sprint("t", i), fmt.Sprint(n)
			attributes := object{"openinference.span.kind": kind, "input.value": input, "output.value": output}
			add("openinference", otlp(trace, id, parent, attributes))
			add("phoenix", object{"context": object{"trace_id": trace, "span_id": id}, "parent_id": parent, "attributes": attributes})
			add("langfuse", object{"traceId": trace, "id": id, "parentObservationId": parent, "type": kind, "input": input, "output": output})
			genAI := object{"gen_ai.operation.name": operation, "gen_ai.tool.call.result": output}
			if n != 1 {
				genAI = object{"gen_ai.operation.name": operation, "gen_ai.input.messages": said("user", input), "gen_ai.output.messages": said("assistant", output)}
			}
			add("genai", otlp(trace, id, parent, genAI))
		}
	}
	for name, lines := range files {
		check(os.WriteFile(in.path(name+".jsonl"), lines, 0o666))
	}
}

func said(role string, words any) string {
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
