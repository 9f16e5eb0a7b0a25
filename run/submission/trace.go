package submission

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"citetrap/corpus/source"
	"citetrap/internal/records"
)

// traces gathers spans by their trace, which may cover several lines in any order.
type traces struct {
	byID  map[string]*trace
	order []*trace
}

type trace struct {
	id, place string
	steps     []step
}

// add takes the spans that a record is or holds, and reports whether that leaves nothing of it.
func (all *traces) add(place string, record value) bool {
	spans, whole := record.Get("observations", "spans").List(), false
	if record.Has("resource_spans") {
		spans, whole = record.At("resource_spans.scope_spans.spans").Items, true
	} else if isSpan(record) {
		spans, whole = []value{record}, true
	}
	for _, span := range spans {
		id := cmp.Or(span.Word("trace_id"), span.At("context.trace_id").Text)
		if id == "" {
			continue
		}
		if all.byID[id] == nil {
			all.byID[id] = &trace{id: id, place: fmt.Sprintf("%s, trace %s", place, id)}
			all.order = append(all.order, all.byID[id])
		}
		all.byID[id].steps = append(all.byID[id].steps, stepOf(span))
	}
	return whole
}

var (
	errNoContent = errors.New("it lacks the question, the answer or what the model read. To record them, for the GenAI conventions set " +
		"OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT=SPAN_ONLY; for OpenInference unset OPENINFERENCE_HIDE_INPUTS, " +
		"OPENINFERENCE_HIDE_OUTPUTS and their like; from Langfuse's API ask for the fields core,basic,io")
	errOnlyCalls = errors.New("the model only calls tools in it, and gives no answer")
	errDropped   = errors.New("the tracer dropped some of its attributes, and so passages or messages; raise OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT")
)

// lines makes a conversation of each trace. The file's other records can only be the traces' own rows,
// on which Langfuse may keep the question and the answer.
func (all *traces) lines(others []line) (lines []line, notices []string, err error) {
	for _, l := range others {
		row := firstGiven(l.Get("trace"), l.Value)
		if t := all.byID[row.Word("id")]; t != nil {
			t.steps = append(t.steps, stepOf(row))
		} else if l.Has(source.QuestionKeys...) {
			return nil, nil, fmt.Errorf("%s: this is no span, but the file has spans; give answers and traces in separate files", l.place)
		}
	}
	unread := map[error][]*trace{}
	for _, t := range all.order {
		if l, err := t.line(); err != nil {
			unread[err] = append(unread[err], t)
		} else {
			lines = append(lines, l)
		}
		t.steps = nil
	}
	for _, cause := range []error{errDropped, errNoContent, errOnlyCalls} {
		if left := unread[cause]; left != nil && lines == nil {
			return nil, nil, fmt.Errorf("%s: %w", left[0].place, cause)
		} else if left != nil {
			notices = append(notices, fmt.Sprintf("%d of %d traces are left out. The first is at %s: %s.", len(left), len(all.order), left[0].place, cause))
		}
	}
	return lines, notices, nil
}

// line takes the question and the answer from the outermost span that has both, and the history from the model that wrote the answer.
func (t *trace) line() (line, error) {
	if slices.ContainsFunc(t.steps, func(s step) bool { return s.dropped }) {
		return line{}, errDropped
	}
	slices.SortStableFunc(t.steps, func(a, b step) int { return cmp.Compare(a.start, b.start) })
	root := t.rootOver(cmp.Or(t.writerOf("").id, t.steps[len(t.steps)-1].id))
	question, reply := lastSaid(root.input, user), lastSaid(root.output, assistant)
	writer := t.writerOf(reply.text)
	if written := lastSaid(writer.output, assistant); reply.text == "" || written.cited.Kind != 0 && reply.cited.Kind == 0 {
		reply = written
	}
	if reply.text == "" && messagesIn(root.output) == nil {
		reply.text = longestText(root.output.Unpacked().Without(passagesKeys...)).Text
	}
	calls := func(s step) bool {
		return slices.ContainsFunc(messagesIn(s.output), func(m message) bool { return m.interim })
	}
	if reply.text == "" && slices.ContainsFunc(t.steps, calls) {
		return line{}, errOnlyCalls
	}
	prompt := messagesIn(firstGiven(writer.input, root.input))
	hasPrompt := slices.ContainsFunc(prompt, func(m message) bool { return m.role == user && m.text != "" })
	asked := cmp.Or(lastSaid(writer.input, user).text, question.text)
	if !hasPrompt {
		prompt = append(prompt, said("user", records.String(asked)))
	}
	// A tracer may record a document's id alone. Unless that is cited, the prompt has all that there is to know.
	found := t.results(writer, writer.input.Kind != 0 && !strings.Contains(reply.text, "["))
	found = append(found, message{results: passagesFrom(root.output.Unpacked().Get(passagesKeys...))})
	unseen := lastSaid(writer.input, user).text == "" && !slices.ContainsFunc(slices.Concat(prompt, found), message.hasResults)
	if reply.question = question.text; reply.text == "" || asked == "" || unseen && slices.ContainsFunc(t.steps, step.hasKind) {
		return line{}, errNoContent
	}
	messages := slices.Concat([]message{said("system", writer.instructions)}, prompt, found, []message{reply})
	return line{Value: root.own.With("source_id", records.String(t.id)), place: t.place, traced: messages}, nil
}

func (m message) hasResults() bool { return len(m.results) > 0 }

func (s step) hasKind() bool { return s.kind != other }

func (s step) fetches() bool { return s.kind != other && s.kind != generation }

// rootOver returns the outermost span with a question and an answer, of one span and those that it lies in.
func (t *trace) rootOver(id string) (root step) {
	byID := map[string]step{}
	for _, s := range t.steps {
		byID[s.id] = s
	}
	for s, found := byID[id]; found; s, found = byID[cmp.Or(s.parent, t.id)] {
		delete(byID, s.id)
		if s.kind == other && lastSaid(s.input, user).text != "" && s.output.Kind != 0 {
			root = s
		}
	}
	return root
}

// writerOf returns the last call of a model that gave the reply, or else the last that gave any words.
// Others may come after it, such as a guard's, or one that names the chat.
func (t *trace) writerOf(reply string) (writer step) {
	for _, s := range slices.Backward(t.steps) {
		if s.kind != generation {
			continue
		}
		switch words := lastSaid(s.output, assistant).text; {
		case words == "":
		case strings.Contains(words, reply), 2*len(words) > len(reply) && strings.Contains(reply, words):
			return s
		case writer.kind != generation:
			writer = s
		}
	}
	return writer
}

// results returns what was retrieved or fetched before the answer was written. A reranker's list replaces those that it was given.
func (t *trace) results(writer step, onlyTexts bool) (found []message) {
	kept, typed := 0, slices.ContainsFunc(t.steps, step.fetches)
	for _, s := range t.steps {
		// Where the application has not said which spans retrieve, it is those that return a list.
		lists := !typed && !s.hasKind() && s.output.Unpacked().Kind == '[' && messagesIn(s.output) == nil
		if !s.fetches() && !lists || writer.hasKind() && s.start > writer.start {
			continue
		}
		results := slices.DeleteFunc(passagesFrom(s.output), func(p passage) bool { return onlyTexts && p.text == "" })
		if (s.kind == reranking || lists) && len(results) > 0 {
			found = found[:kept]
		}
		if found = append(found, message{results: results}); s.kind == toolCall || s.kind == reranking {
			kept = len(found)
		}
	}
	return found
}

// messagesIn returns the messages in a span's input or output, which may be a whole request or reply.
func messagesIn(v value) []message {
	v = v.Unpacked()
	for _, list := range []value{v, first(v), v.Get("kwargs.messages"), {Kind: '[', Items: []value{v}}} {
		if areMessages(list) {
			return messagesOf(list)
		}
	}
	if messages := (line{Value: v}).messages(); messages != nil || readerOf(v) == nil {
		return messages
	}
	var r reply
	readerOf(v)(&r, v)
	return []message{r.message(v, assistant)}
}

var saidKeys = map[role][]string{
	user:      slices.Concat(source.QuestionKeys, []string{"prompt", "message", "query_str", "args"}),
	assistant: slices.Concat(responseKeys, []string{"text", "reply"}),
}

// lastSaid returns what the user asked in a span's input, or the assistant said in its output. Their shape is the application's own.
func lastSaid(v value, by role) message {
	messages := messagesIn(v)
	for _, m := range slices.Backward(messages) {
		if m.role == by && !m.interim && m.text != "" {
			return m
		}
	}
	v = v.Unpacked()
	if inner := firstGiven(v.Get(saidKeys[by]...), v.Get("kwargs")); inner.Kind != 0 {
		return lastSaid(inner, by)
	} else if by == user && messages == nil {
		v = longestText(v)
	}
	return message{role: by, text: strings.TrimSpace(v.Text)}
}

// longestText stands in for a question or an answer that is under a name of the application's own.
func longestText(v value) value {
	for _, item := range v.Items {
		if inner := longestText(item); inner.Kind == '"' && len(inner.Text) > len(v.Text) {
			v.Kind, v.Text = '"', inner.Text
		}
	}
	return v
}
