package submission

import (
	"slices"
	"strings"

	"citetrap/corpus/source"
	"citetrap/internal/records"
)

// resultsOf returns the passages in a block or an item of any provider's, if it is a document or what a tool returned.
func resultsOf(block value) (found []passage) {
	kind := block.Word("type")
	if inner := block.Get("tool_result", "function_response", "code_execution_result"); inner.Kind == '{' {
		block, kind = inner, "result" // Bedrock and Gemini have a key where the others have a type
	}
	switch ending := kind[strings.LastIndexByte(kind, '_')+1:]; {
	case kind == "document", kind == "search_result", block.Get("document", "search_result").Kind == '{':
		return []passage{documentOf(block)}
	case slices.Contains([]string{"result", "results", "output", "response", "call"}, ending):
		found = passagesFrom(block.Get("content", "contents", "output", "outputs", "results", "result", "response"))
	}
	for i := range found {
		found[i].aside = found[i].aside || block.Word("is_error") == "yes" || block.Word("status") == "error"
	}
	return found
}

// passagesFrom parts what a tool returned into documents, if it has any. Nothing that the model could read is dropped.
func passagesFrom(result value) (found []passage) {
	v := result.Unpacked()
	held := v.Get(slices.Concat(passagesKeys, recordsKeys, []string{"hits", "matches", "chunks", "nodes"})...)
	switch {
	case v.Kind == '[' && !slices.ContainsFunc(v.Items, func(item value) bool { return item.Kind == '0' }):
		for _, item := range v.Items {
			inner := passagesFrom(item)
			if len(inner) == 1 && !item.Has("type") {
				inner[0].whole = false
			}
			found = append(found, inner...)
		}
	case held.Unpacked().Kind == '[':
		if found = passagesFrom(held); len(v.Without(held.Key, "query").Items) > 0 {
			found = append(found, passage{text: v.Without(held.Key).Spelled(), aside: true})
		}
	case v.Kind == '{' && len(v.Without("type", "text", "json", "annotations", "cache_control").Items) == 0:
		return passagesFrom(v.Get("text", "json")) // a block
	case v.Word("type") == "tool" && v.Has("content"):
		return passagesFrom(v.Get("content")) // LangChain's message
	case v.Kind == '{' && (result.Kind == '{' || textOf(lifted(v, passageHolders...)) != ""):
		return []passage{documentOf(v)}
	case strings.TrimSpace(result.Spelled()) != "":
		rest, labelled := labelledIn(result.Spelled())
		if found = labelled; strings.TrimSpace(rest) != "" {
			found = append(found, passage{text: rest, whole: true})
		}
	}
	return found
}

// bookkeeping are the keys of a document that say nothing of the world.
var bookkeeping = []string{
	"type", "score", "distance", "embedding", "citations", "cache_control", "media_type", "data",
	"encrypted_content", "page_age", "retrieved_at",
}

// documentOf reads a document whose fields are its maker's own. The model read them all, so all are its text.
func documentOf(v value) passage {
	v = lifted(v, passageHolders...)
	p, _ := passageOf(v) // other fields may stand in for a text
	if v.Has("bytes") || strings.HasPrefix(v.Word("media_type"), "application/") || strings.HasPrefix(v.Word("media_type"), "image/") {
		return passage{id: p.id, title: p.title} // a PDF or a picture
	}
	p.origin, p.partial = v.Word("url", "uri"), v.Has("snippet") && v.Has("url")
	rest := v.Without(slices.Concat(source.IDKeys, source.TitleKeys, originKeys, bookkeeping, []string{"metadata"})...)
	if p.text != "" {
		rest = rest.Without(source.TextKeys...)
	}
	rest.Items = append(rest.Items, v.Get("metadata").Unpacked().Without(slices.Concat(source.IDKeys, source.TitleKeys, originKeys)...).Items...)
	if rest.Items = slices.DeleteFunc(rest.Items, func(field value) bool { return field.Spelled() == "" }); len(rest.Items) > 0 {
		p.text = strings.TrimSpace(p.text + " " + rest.Spelled())
	}
	return p
}

// labelledIn returns the passages that stand under a label each, such as "[1]", and the text before the first.
func labelledIn(text string) (before string, found []passage) {
	before, parts := atLabels(text)
	for _, part := range parts {
		p, _ := passageOf(records.String(part)) // a text cannot fail
		if p.id, p.numbered = p.aliases[0], isNumber(p.aliases[0]); !p.numbered {
			p.title = p.id // it may be a word such as ERROR
		}
		found = append(found, p)
	}
	return before, found
}

func isNumber(name string) bool {
	_, ok := records.String(name).Int()
	return ok
}
