package submission

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"citetrap/internal/records"
)

type value = records.Value

// readerOf tells a provider's reply by its shape. It returns nil for anything else.
func readerOf(v value) func(*reply, value) {
	switch {
	case v.Has("candidates"):
		return (*reply).readGemini
	case v.Has("choices"), len(v.Get("annotations", "context.citations").Items) > 0 && v.Has("role"):
		return (*reply).readChat
	case v.Get("output.text").Kind == '"':
		return (*reply).readKnowledgeBase
	case v.Get("output", "steps", "outputs").Kind == '[':
		return (*reply).readItems
	case v.Get("message").Kind == '{', first(v.Get("citations")).Has("sources"),
		v.Get("text").Kind == '"' && v.Has("citations", "documents", "generation_id"):
		return (*reply).readCohere
	case v.Has("content"), v.Get("output.message").Kind == '{', v.Kind == '[' && first(v).Has("type"):
		return (*reply).readItems
	default:
		return nil
	}
}

// sourceOf reads a source in the words of any provider.
func sourceOf(v value) cited {
	c := cited{passage: passage{
		id:    v.Word("url", "uri", "location.web.url", "file_id", "document_uri", "filepath", "file_name", "source", "id"),
		title: v.Word("title", "document_title", "filename", "file_name"),
		text:  v.Word("cited_text", "text", "content", "snippet"),
	}}
	c.aliases = []string{v.Word("filename", "file_name")}
	// Of a web page a reply holds at most a snippet.
	c.partial = v.Has("snippet") && v.Has("url") || v.Has("encrypted_index") || v.Get("location.web").Kind != 0
	if v.Word("type") == "file_citation" && v.Has("source") {
		// Gemini's Interactions do not say how much of the file this is.
		c.text, c.partial = v.Word("source"), true
	}
	return c
}

func first(list value) value { return append(list.List(), value{})[0] }

// firstGiven returns the first value that holds anything.
func firstGiven(values ...value) value {
	for _, v := range values {
		if v.Text != "" || len(v.Items) > 0 {
			return v
		}
	}
	return value{}
}

func number(v value, keys ...string) int {
	n, _ := v.Get(keys...).Int() // an offset of 0 may be left out
	return n
}

// callKeys are the type or the key of a block that calls one of the caller's tools.
var callKeys = []string{"tool_use", "tool_call", "function_call"}

// readBlock reads one part of any provider's message. results are those that its annotations may name.
func (r *reply) readBlock(block value, results []value) {
	inner := block.Get("citations_content", "message_content")
	block, kind := firstGiven(inner, block), block.Word("type")
	if block.Word("thought") == "yes" || block.Kind == '{' && inner.Kind == 0 && !block.Has("text", "refusal") && kind != "text" {
		r.write("\n\n") // thinking, or a tool
		r.fetched = append(r.fetched, resultsOf(block)...)
		r.calls = r.calls || slices.Contains(callKeys, kind) || block.Get(callKeys...).Kind == '{'
		return
	}
	var sources []cited
	for _, citation := range block.Get("citations").List() {
		c := sourceOf(citation)
		c.text = cmp.Or(c.text, joinedText(citation.Get("source_content"), " "))
		for _, at := range append([]value{citation}, citation.Get("location").Items...) {
			if index, ok := at.Get("document_index", "search_result_index").Int(); ok {
				c.index, c.id = index+1, cmp.Or(c.id, c.title, "document "+strconv.Itoa(index))
			}
		}
		sources = append(sources, c)
	}
	piece := block.Text + block.Get("text", "refusal").Text + joinedText(block.Get("content"), "")
	r.annotate(r.write(piece, sources...), piece, block.Get("annotations").List(), kind == "text", results)
}

func joinedText(blocks value, between string) string {
	var texts []string
	for _, block := range blocks.List() {
		texts = append(texts, block.Text+block.Get("text").Text)
	}
	return strings.Join(texts, between)
}

// readItems reads the blocks of Anthropic and Bedrock, and the items of OpenAI's Responses and of the APIs that follow it.
func (r *reply) readItems(v value) {
	if v.Kind != '[' {
		v = v.Get("content", "output.message.content", "output", "steps", "outputs")
	}
	var results []value
	for _, item := range v.List() {
		results = append(results, item.Get("results").List()...)
		if kind := item.Word("type"); kind != "message" && kind != "model_output" {
			r.readBlock(item, results)
		} else if item.Word("phase") != "commentary" {
			for _, part := range item.Get("content").List() {
				r.readBlock(part, results)
				r.write("\n\n")
			}
		}
	}
	// Perplexity numbers its results, and the text cites those numbers.
	if len(results) > 0 && results[0].Has("id") && (r.spans == nil || ownMarker().MatchString(r.text.String())) {
		r.spans = nil
		for _, result := range results {
			c := sourceOf(result)
			c.marker = result.Word("id")
			r.listed = append(r.listed, c)
		}
	}
}

// annotate reads offsets that count characters, or bytes in Gemini's Interactions.
func (r *reply) annotate(base int, piece string, annotations []value, inBytes bool, results []value) {
	for _, note := range annotations {
		if inner := note.Get("url_citation"); inner.Kind == '{' {
			note = inner
		} else if note.Has("type") && !strings.HasSuffix(note.Word("type"), "citation") {
			continue
		}
		// A citation names a file, which may have given several results.
		source := sourceOf(note)
		var sources []cited
		for _, result := range results {
			if c := sourceOf(result); c.id == source.id {
				sources = append(sources, c)
			}
		}
		if sources == nil {
			sources = []cited{source}
		}
		at := offsets{start: number(note, "start_index", "index"), end: number(note, "end_index", "index"), inBytes: inBytes}
		if note.Get("end_index", "index").Kind == 0 {
			at = offsets{end: len(piece), inBytes: true}
		} else if note.Has("index") && !inBytes {
			// The SDK does not say that this is always an offset.
			at.start = min(at.start, len([]rune(piece)))
			at.end = at.start
		}
		r.citeIn(base, piece, at, sources...)
	}
}

// readChat reads Chat Completions: Perplexity's Sonar and Azure's On Your Data list their sources, and OpenAI annotates.
func (r *reply) readChat(v value) {
	message := firstGiven(first(v.Get("choices")).Get("message"), v)
	piece := joinedText(message.Get("content", "refusal"), "")
	r.write(piece)
	results := v.Get("search_results").List()
	listed := slices.Concat(message.Get("context.citations").List(), v.Get("citations", "search_results").List())
	if message.Get("context.citations").Kind != 0 {
		r.listed = []cited{} // an empty list is still the list
	}
	for _, item := range listed {
		if at := slices.IndexFunc(results, func(result value) bool { return result.Word("url") == item.Text }); at >= 0 {
			item = results[at]
		}
		c := sourceOf(item)
		c.id = cmp.Or(c.id, item.Text)
		r.listed = append(r.listed, c)
	}
	if r.listed == nil {
		r.annotate(0, piece, message.Get("annotations").List(), false, nil)
	}
}

func (r *reply) readGemini(v value) {
	candidate := first(v.Get("candidates"))
	parts := candidate.Get("content.parts").List()
	starts, pieces := make([]int, len(parts)), make([]string, len(parts))
	for i, part := range parts {
		if part.Word("thought") != "yes" {
			pieces[i] = part.Get("text").Text
		}
		starts[i], r.fetched = r.write(pieces[i]), append(r.fetched, resultsOf(part)...)
	}
	chunks := candidate.Get("grounding_metadata.grounding_chunks").List()
	supports := candidate.Get("grounding_metadata.grounding_supports").List()
	for i := 0; supports == nil && i < len(chunks); i++ {
		r.fetched = append(r.fetched, sourceOf(chunks[i].Get("web", "retrieved_context", "maps", "image")).passage)
	}
	for _, support := range supports {
		var sources []cited
		for _, index := range support.Get("grounding_chunk_indices").List() {
			c := cited{passage: passage{id: "grounding chunk " + index.Text}, invented: true}
			if i, ok := index.Int(); ok && i < len(chunks) {
				c = sourceOf(chunks[i].Get("web", "retrieved_context", "maps", "image"))
				c.id, c.chunk = cmp.Or(c.id, c.title), index.Text
			}
			sources = append(sources, c)
		}
		segment := support.Get("segment")
		at := offsets{number(segment, "start_index"), number(segment, "end_index"), true, segment.Get("text").Text}
		if i := number(segment, "part_index"); i < len(parts) && pieces[i] != "" && strings.Contains(pieces[i], at.quoted) {
			r.citeIn(starts[i], pieces[i], at, sources...)
		} else {
			r.citeIn(0, r.text.String(), at, sources...)
		}
	}
}

// readCohere reads both versions of its Chat. The first lists the documents beside the citations, and the second in each.
func (r *reply) readCohere(v value) {
	r.write(joinedText(v.Get("message.content", "content", "text"), ""))
	documents := map[string]value{}
	for _, document := range v.Get("documents").List() {
		documents[document.Word("id")], r.fetched = document, append(r.fetched, documentOf(document))
	}
	for _, citation := range v.Get("message.citations", "citations").List() {
		if kind := citation.Word("type"); kind != "" && kind != "TEXT_CONTENT" {
			continue
		}
		var sources []cited
		for _, source := range citation.Get("sources", "document_ids").List() {
			document, listed := documents[source.Text]
			if !listed {
				document = source.Get("document", "tool_output")
			}
			c := cited{passage: documentOf(document), invented: source.Kind == '"' && !listed && len(documents) > 0}
			c.id, c.aliases = source.Word("id")+source.Text, []string{c.id}
			sources = append(sources, c)
		}
		at := offsets{start: number(citation, "start"), end: number(citation, "end"), quoted: citation.Get("text").Text}
		r.citeIn(0, r.text.String(), at, sources...)
	}
}

// readKnowledgeBase reads Bedrock's RetrieveAndGenerate, where each citation quotes its part of the text.
func (r *reply) readKnowledgeBase(v value) {
	piece := v.Get("output.text").Text
	r.write(piece)
	for _, citation := range v.Get("citations").List() {
		var sources []cited
		for _, reference := range citation.Get("retrieved_references").List() {
			c := cited{passage: passage{text: cmp.Or(reference.Word("content.text"), reference.Get("content.row").Spelled())}}
			for _, location := range reference.Get("location").Items {
				c.id = cmp.Or(c.id, location.Word("uri", "url", "id"))
			}
			c.chunk = c.text
			sources = append(sources, c)
		}
		part := citation.Get("generated_response_part.text_response_part")
		at := offsets{start: number(part, "span.start"), end: number(part, "span.end"), quoted: part.Get("text").Text}
		r.citeIn(0, piece, at, sources...)
	}
}
