package submission

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"citetrap/corpus/source"
	"citetrap/internal/records"
	"citetrap/internal/text"
)

// The keys that only answers have; source has the rest. Where a record has two, the earlier counts.
var (
	// recordsKeys hold all the records of a file that is one object.
	recordsKeys = []string{
		"data", "test_run_data.test_cases", "test_cases", "rows", "results", "examples",
		"conversational_test_cases", "test_run_data.conversational_test_cases", "conversations", "simulations",
	}
	questionIDKeys = []string{"question_id", "id", "query_id"}
	responseKeys   = []string{"response", "actual_output", "output", "generated_answer", "generated_response", "answer", "result", "summary"}
	passagesKeys   = []string{
		"passages", "retrieved_contexts", "retrieval_context", "contexts", "docs", "source_documents",
		"source_nodes", "search_results", "documents", "context", "passage",
	}
	// originKeys say which file or page a passage is from, which a marker may name too.
	originKeys = []string{"url", "uri", "source", "file_id", "filename", "filepath", "metadata.id", "metadata.source", "metadata.url", "metadata.file_name"}
)

// columns are those that tell the header of a file of answers in CSV.
func columns(fields Fields) records.Columns {
	known := slices.Concat(source.QuestionKeys, responseKeys, messagesKeys, traceKeys, slices.Collect(maps.Values(fields)))
	for _, key := range slices.Concat(source.QuestionKeys, responseKeys) {
		known = append(known, "inputs."+key, "outputs."+key)
	}
	return records.Columns{Known: known}
}

// unprefixed takes Azure's "inputs." and "outputs." off a record's keys. What the target gave comes first.
func unprefixed(record records.Value) records.Value {
	var outputs, others []records.Value
	for _, item := range record.Items {
		key, output := strings.CutPrefix(item.Key, "outputs.")
		if item.Key = strings.TrimPrefix(key, "inputs."); output {
			outputs = append(outputs, item)
		} else {
			others = append(others, item)
		}
	}
	record.Items = slices.Concat(outputs, others)
	return record
}

// foldRows makes one line of the rows that Vectara's Open RAG Eval writes for an answer, one for each passage.
func foldRows(rows []line) (lines []line) {
	lineOf := map[string]int{}
	for _, row := range rows {
		if !row.Has("passage_id") || !row.Has("query_id") {
			lines = append(lines, row)
			continue
		}
		id := row.Word("query_id")
		if repeat := row.Word("query_run"); repeat != "" && repeat != "1" {
			id += "/" + repeat
		}
		if _, known := lineOf[id]; !known {
			lineOf[id] = len(lines)
			front := []records.Value{{Key: "passages", Kind: '['}, {Key: "response", Kind: '"'}, {Key: "question_id", Kind: '"', Text: id}}
			lines = append(lines, line{Value: records.Value{Kind: '{', Items: append(front, row.Items...)}, place: row.place})
		}
		front := lines[lineOf[id]].Items
		front[0].Items, front[1].Text = append(front[0].Items, row.Value), cmp.Or(front[1].Text, row.Word(responseKeys...))
	}
	return lines
}

// passage is one as a line gives it.
type passage struct {
	id, title, text string
	// aliases are other things that a marker or a provider may call it.
	aliases []string
	// origin is the URL or the id by which a provider cited it.
	origin string
	// partial says that text is only an excerpt.
	partial bool
	// whole says that it is all that a tool returned, which could not be parted into documents.
	whole bool
	// numbered says that it stood under its number in a text.
	numbered bool
	// aside says that it is evidence, but has no place among the results that markers count.
	aside bool
}

// passagesIn returns the passages of a line or of a reply.
func passagesIn(record records.Value) ([]passage, error) {
	field := record.Get(passagesKeys...)
	items := field.Unpacked().List()
	if inner := field.Unpacked().Get("citations"); inner.Kind == '[' {
		items = inner.Items // Azure's context
	}
	if field.Unpacked().Kind == '"' {
		if cutList().MatchString(field.Text) {
			return nil, fmt.Errorf("the list in %q is damaged or cut off; a spreadsheet may have changed its quotation marks, and keeps only 32,767 characters of a cell", field.Key)
		}
		items = parted(field.Text, joinedAtBars(record))
	}
	ids := record.Get("retrieved_context_ids").Unpacked().List()
	passages := make([]passage, len(items))
	for i, item := range items {
		p, err := passageOf(item)
		if err != nil {
			return nil, fmt.Errorf("passage %d %w; %s", i+1, err, howToName("passage.text", item))
		}
		// Markers may count ragas' passages as well as name them, unless the names are numbers.
		if len(ids) == len(items) && ids[i].Text != "" {
			if _, number := ids[i].Int(); number {
				p.id = ids[i].Text
			} else {
				p.aliases = append(p.aliases, ids[i].Text)
			}
		}
		passages[i] = p
	}
	return passages, nil
}

var (
	cutList = text.Pattern(`^\[(?:['"‘’“”{]|\w+\()`)
	// label opens a passage that is only text: "[doc1]", "guide.pdf#page=2:", "Source 2:", or deepeval's note of its source.
	label = text.Pattern(`(?m)^(?:\[([^\]\n]{1,80})\]:?\s|([^\s:]+\.[a-z]{2,4}(?:#[^\s:]+)?):\s|deepeval_source=(.*?),deepeval_context=|` +
		`(?i:source|document|passage) \[?(\d+)\]?:\s)`)
)

// joinedAtBars reports whether a record's passages are one text in deepeval's key.
func joinedAtBars(record records.Value) bool {
	field := record.Get(passagesKeys...)
	return field.Unpacked().Kind == '"' && record.Get("retrieval_context").Text == field.Text
}

// atBars parts what deepeval joined with bare bars, which a passage may hold too. A bar is sure to
// part two after the end of a sentence. Any other is text where it is spaced, as in a title or a table.
func atBars(joined string) (parts []string, sure bool) {
	pieces, from, at := strings.Split(joined, "|"), 0, -1
	sure = true
	for i, before := range pieces[:len(pieces)-1] {
		at += len(before) + 1
		after, ending := pieces[i+1], strings.TrimRight(before, " \n\"'”’)")
		plain := strings.TrimRight(ending, ".!?。") != ending || strings.HasPrefix(after, "deepeval_source=")
		spaced := strings.TrimRight(" "+before, " \n-:") != " "+before && strings.TrimLeft(after+" ", " \n-:") != after+" "
		if sure = sure && plain; plain || !spaced {
			parts, from = append(parts, joined[from:at]), at+1
		}
	}
	return append(parts, joined[from:]), sure
}

// parted splits passages that were joined into one text: with bars, or under a label each.
func parted(joined string, withBars bool) (items []records.Value) {
	parts := []string{joined}
	if withBars {
		parts, _ = atBars(joined)
	} else if before, labelled := atLabels(joined); before == "" {
		parts = labelled
	}
	for _, part := range parts {
		items = append(items, records.String(part))
	}
	return items
}

// atLabels returns the text before the first label, and each part that opens with one.
func atLabels(joined string) (before string, parts []string) {
	starts := append(label().FindAllStringIndex(joined, -1), []int{len(joined)})
	for i, next := range starts[1:] {
		parts = append(parts, joined[starts[i][0]:next[0]])
	}
	return joined[:starts[0][0]], parts
}

func passageOf(item records.Value) (passage, error) {
	if item.Kind != '{' {
		p := passage{text: item.Text}
		if found := label().FindStringSubmatch(p.text); found != nil && strings.HasPrefix(p.text, found[0]) {
			p.aliases, p.text = []string{strings.Join(found[1:], "")}, p.text[len(found[0]):]
		}
		if item.Kind == '[' {
			return p, errors.New("must be a text or an object, not a list")
		}
		return p, nil
	}
	item = lifted(item, passageHolders...)
	described := item.With("metadata", item.Get("metadata").Unpacked())
	p := passage{id: strings.Trim(item.Word(source.IDKeys...), "[]"), title: described.Word(source.TitleKeys...), text: textOf(item)}
	for _, key := range originKeys {
		if origin := described.Word(key); origin != "" {
			p.aliases = append(p.aliases, origin, path.Base(origin))
		}
	}
	if !item.Has(source.TextKeys...) && p.text == "" && p.aliases == nil {
		return p, errors.New(`has no "text"`)
	}
	return p, nil
}

// lifted brings up the members of the objects at these keys. LangChain's own dump keeps all that matters in one.
func lifted(v value, keys ...string) value {
	if v.Has("lc") {
		v = v.Get("kwargs")
	}
	for _, key := range keys {
		if inner := v.Get(key); inner.Kind == '{' {
			v.Items = slices.Concat(v.Without(key).Items, inner.Items)
		}
	}
	return v
}

// passageHolders are where LlamaIndex, LangChain, Cohere, Anthropic, Bedrock and OpenInference put a passage, from the outside in.
var passageHolders = []string{"node", "kwargs", "document", "search_result", "content", "source", "data"}

// textOf returns a passage's text, which a provider may hold in blocks.
func textOf(item value) string {
	return cmp.Or(item.Word(source.TextKeys...), strings.TrimSpace(joinedText(item.Get("content"), " ")), item.Word("data"))
}
