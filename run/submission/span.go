package submission

import (
	"cmp"
	"strconv"
	"strings"
	"time"
)

// step is a span of a trace, in any tracer's words.
type step struct {
	id, parent string
	start      int64
	kind       stepKind
	// input and output are messages or documents where the convention has a place for those.
	input, output, instructions value
	// own holds the span's attributes and metadata, for a field that the user names.
	own value
	// dropped says that the tracer had no room for all that the model saw.
	dropped bool
}

type stepKind uint8

const (
	other stepKind = iota
	generation
	retrieval
	reranking
	toolCall
)

// stepKinds are those of OpenInference, the GenAI conventions and Langfuse.
var stepKinds = map[string]stepKind{
	"llm": generation, "chat": generation, "text_completion": generation, "generate_content": generation, "generation": generation,
	"retriever": retrieval, "retrieval": retrieval, "reranker": reranking, "tool": toolCall, "execute_tool": toolCall,
}

var traceKeys = []string{"trace_id", "context.trace_id"}

func isSpan(v value) bool {
	traced := v.Has(traceKeys...) || v.Get("context").Has("trace_id")
	return traced && v.Has("start_time", "start_time_unix_nano", "parent_observation_id", "attributes") && !v.Has("passages", "question")
}

func stepOf(span value) (s step) {
	if list := span.Get("attributes"); list.Kind == '[' {
		span = span.Without("attributes").With("attributes", plainValues(list, '{'))
	}
	span = withoutHidden(span).Nested()
	attributes := span.Get("attributes")
	// A data frame keeps a list in one cell, with dotted keys inside.
	list := func(key string) value { return attributes.Get(key).Unpacked().Nested() }
	kind := strings.ToLower(cmp.Or(
		attributes.Word("openinference.span.kind", "gen_ai.operation.name", "langfuse.observation.type"), span.Word("span_kind", "type")))
	s.kind = stepKinds[kind]
	s.id, s.parent = span.Word("span_id", "context.span_id", "id"), span.Word("parent_span_id", "parent_id", "parent_observation_id")
	s.start = nanoseconds(span.Word("start_time_unix_nano", "start_time"))
	s.input = firstGiven(list("llm.input_messages"),
		attributes.Get("gen_ai.input.messages", "input.value", "langfuse.observation.input", "langfuse.trace.input"), span.Get("input"))
	s.output = firstGiven(list("retrieval.documents"), list("reranker.output_documents"),
		attributes.Get("gen_ai.output.messages", "gen_ai.retrieval.documents", "gen_ai.tool.call.result"), list("llm.output_messages"),
		attributes.Get("output.value", "langfuse.observation.output", "langfuse.trace.output"), span.Get("output"))
	if raw := attributes.Get("output.value").Unpacked(); s.kind == generation && lastSaid(raw, assistant).cited.Kind != 0 {
		s.output = raw // the convention's messages have lost the provider's citations
	}
	s.instructions = attributes.Get("gen_ai.system_instructions").Unpacked()
	s.dropped = number(span, "dropped_attributes_count") > 0 && !strings.HasPrefix(kind, "embedding")
	if s.kind == other {
		s.own = value{}.With("attributes", attributes).With("metadata", span.Get("metadata")).With("name", span.Get("name"))
	}
	return s
}

// withoutHidden makes null of what OpenInference was told to hide.
func withoutHidden(v value) value {
	for i, item := range v.Items {
		v.Items[i] = withoutHidden(item)
	}
	if v.Text == "__REDACTED__" {
		return value{Key: v.Key}
	}
	return v
}

// plainValues makes an object or a list of OTLP's values, each of which is an object that names its type.
func plainValues(list value, kind byte) value {
	plain := value{Kind: kind}
	for _, item := range list.Items {
		typed := firstGiven(item.Get("value"), item)
		member := typed.Get("string_value", "int_value", "double_value", "bool_value")
		if pairs := typed.Get("kvlist_value.values"); pairs.Kind != 0 {
			member = plainValues(pairs, '{')
		} else if items := typed.Get("array_value.values"); items.Kind != 0 {
			member = plainValues(items, '[')
		}
		member.Key = item.Word("key")
		plain.Items = append(plain.Items, member)
	}
	return plain
}

// nanoseconds reads a time well enough to put one trace's spans in order.
func nanoseconds(written string) int64 {
	for _, zone := range []string{"", "Z"} {
		if at, err := time.Parse(time.RFC3339Nano, strings.Replace(written, " ", "T", 1)+zone); err == nil {
			return at.UnixNano()
		}
	}
	count, _ := strconv.ParseInt(written, 10, 64) // without a time, the file's order counts
	return count
}
