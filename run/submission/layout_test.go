package submission

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"citetrap/corpus"
)

// citedIn spells each statement of the first answer with the texts that it cites: ! for an invented one, ~ after a partial one.
func citedIn(set *Set) string {
	var claims []string
	e := set.Episodes[0]
	pieces, _, err := e.Pieces(set.Passage)
	if err != nil {
		return err.Error()
	}
	for _, piece := range pieces {
		if set.NoMarkers {
			piece.Labels = e.Retrieved
		}
		var texts []string
		for _, marker := range piece.Labels {
			p, _ := set.Passage(e.Sources[marker].ID)
			if !e.Sources[marker].Exists {
				p.Text = "!"
			} else if e.Sources[marker].Partial {
				p.Text += "~"
			}
			texts = append(texts, p.Text)
		}
		claims = append(claims, fmt.Sprint(piece.Text, " ", texts))
	}
	return strings.Join(claims, " ")
}

func check(t *testing.T, name, content, want string) {
	t.Helper()
	if set, err := read(t, content); err != nil {
		t.Errorf("%s: %v", name, err)
	} else if got := citedIn(set); got != want {
		t.Errorf("%s:\n got %s\nwant %s", name, got, want)
	}
}

func TestFilesOfOtherTools(t *testing.T) {
	const reply = "Orlen is old [%s]. Tavik is red [%s]."
	counted := fmt.Sprintf(reply, "1", "2")
	for name, content := range map[string]string{
		"ragas CSV":          "user_input,retrieved_contexts,response\nQ?,\"['Orlen', \"\"Tavik\"\"]\",REPLY",
		"NumPy in a sheet":   "Results\nQuestion;Answer;Contexts\nQ?;REPLY;\"['Orlen'\n 'Tavik']\"",
		"deepeval run":       `{"testRunData":{"testCases":[{"input":"Q?","actualOutput":"REPLY","context":["ideal"],"retrievalContext":["Orlen","Tavik"]}]}}`,
		"deepeval data set":  `{"input":"Q?","actual_output":"REPLY","retrieval_context":"Orlen|deepeval_source=a,deepeval_context=Tavik"}`,
		"LangChain":          `{"query":"Q?","result":"REPLY","source_documents":[{"id":null,"page_content":"Orlen","metadata":{"source":"a.md"}},{"page_content":"Tavik","metadata":{"source":"a.md"}}]}`,
		"LangChain dumpd":    `{"input":"Q?","answer":"REPLY","context":[{"id":["langchain","Document"],"kwargs":{"page_content":"Orlen"}},{"kwargs":{"page_content":"Tavik"}}]}`,
		"LangChain printed":  "input,answer,context\nQ?,REPLY,\"[Document(metadata={'page': 1, 'x': None}, page_content='Orlen'), Document(page_content='Tavik')]\"",
		"LlamaIndex":         `{"query":"Q?","response":{"response":"REPLY","source_nodes":[{"node":{"id_":"a-1","text":"Orlen"}},{"node":{"id_":"a-2","text":"Tavik"}}]}}`,
		"Azure evaluation":   `{"rows":[{"inputs.query":"Q?","inputs.context":"[1] Orlen\n[2] Tavik","outputs.response":"REPLY"}],"metrics":{}}`,
		"Azure search":       `{"question":"Q?","context":"a.pdf#page=1: Orlen\n\nb.pdf: Tavik","answer":"` + fmt.Sprintf(reply, "a.pdf#page=1", "b.pdf") + `"}`,
		"Azure On Your Data": `{"question":"Q?","response":{"choices":[{"message":{"content":"` + fmt.Sprintf(reply, "doc1", "doc2") + `","context":{"citations":[{"content":"Orlen","filepath":"a"},{"content":"Tavik","filepath":"a"}]}}}]}}`,
		"Vectara":            `{"query":"Q?","summary":"REPLY","search_results":[{"text":"Orlen","document_id":"d"},{"text":"Tavik","document_id":"d"}]}`,
		"Open RAG Eval":      "query_id,query,query_run,passage_id,passage,generated_answer\nq,Q?,1,[1],Orlen,REPLY\nq,Q?,1,[2],Tavik,",
		"from 0":             `{"question":"Q?","passages":["Orlen","Tavik"],"response":"` + fmt.Sprintf(reply, "ID:0", "ID:1") + `"}`,
	} {
		check(t, name, strings.ReplaceAll(content, "REPLY", counted), "Orlen is old. [Orlen] Tavik is red. [Tavik]")
	}
}

func TestWhatAMarkerNames(t *testing.T) {
	for name, c := range map[string]struct{ line, want string }{
		"a shared id":        {`"response":"Orlen is old [a.pdf].","passages":[{"id":"a.pdf","text":"A."},{"id":"b","text":"B."},{"id":"a.pdf","text":"C."}]`, "Orlen is old. [A. C.]"},
		"a shared file":      {`"response":"Orlen is old [a.md].","context":[{"page_content":"A.","metadata":{"source":"x/a.md"}},{"page_content":"C.","metadata":{"source":"x/a.md"}}]`, "Orlen is old. [A. C.]"},
		"an invented 0":      {`"response":"Orlen is old [1]. Tavik is red [2]. Kesh is new [0].","passages":["Orlen","Tavik"]`, "Orlen is old. [Orlen] Tavik is red. [Tavik] Kesh is new. [!]"},
		"a number among ids": {`"response":"Orlen is old [doc-a]. Tavik is red [1].","passages":[{"id":"doc-a","text":"A"}]`, "Orlen is old. [A] Tavik is red. [!]"},
		"none":               {`"response":"Orlen is old. Tavik is red.","passages":["A","B"]`, "Orlen is old. [A B] Tavik is red. [A B]"},
	} {
		check(t, name, `{"question":"Q?",`+c.line+`}`, c.want)
	}
}

func TestOneCitedAnswerHoldsTheOthersToMarkers(t *testing.T) {
	check(t, "mixed", `{"question":"Q?","response":"Orlen is old.","passages":["A"]}{"question":"R?","response":"Orlen is old [1].","passages":["A"]}`, "Orlen is old. []")
}

// The first sentence has 16 characters and 22 bytes, so that the wrong unit moves a citation to another sentence.
func TestProvidersCitations(t *testing.T) {
	const text, both = "Åäö Éüñ is old. Tavik is red.", "Åäö Éüñ is old. [A] Tavik is red. [B]"
	const pages = `,"passages":[{"url":"https://b.example","text":"B"},{"id":"https://a.example","text":"A"}]`
	for name, c := range map[string]struct{ response, want string }{
		"Anthropic": {`{"content":[{"type":"thinking","thinking":"Kesh is new."},{"type":"text","text":"Åäö Éüñ is old [2]. ","citations":[{"type":"char_location","cited_text":"A","document_index":0}]},
			{"type":"text","text":"Tavik is red.","citations":[{"type":"search_result_location","cited_text":"B","source":"b","search_result_index":0}]}]}`, both},
		"Anthropic with documents": {`[{"type":"text","text":"- Orlen is old.\n- Tavik is red.\n","citations":[{"cited_text":"Old.","document_index":1}]}],"passages":["Old.","Old. Red."]`, "Orlen is old. [Old. Red.] Tavik is red. [Old. Red.]"},
		"Bedrock": {`{"output":{"message":{"content":[{"citationsContent":{"content":[{"text":"Åäö Éüñ is old."}],"citations":[{"sourceContent":[{"text":"A"}],"location":{"documentChar":{"documentIndex":0}}}]}},{"text":" "},
			{"citationsContent":{"content":[{"text":"Tavik is red."}],"citations":[{"sourceContent":[{"text":"B"}],"location":{"documentPage":{"documentIndex":1}}}]}}]}}}`, both},
		"OpenAI files": {`{"output":[{"type":"file_search_call","results":[{"file_id":"a","text":"A"},{"file_id":"b","text":"B"}]},{"type":"message","content":[{"type":"output_text","text":"TEXT",
			"annotations":[{"type":"file_citation","file_id":"a","index":15},{"type":"file_citation","file_id":"b","index":29}]}]}]}`, both},
		"OpenAI web": {`{"output":[{"type":"message","content":[{"type":"output_text","text":"Åäö Éüñ is old. ([a](https://a.example)) Tavik is red.",
			"annotations":[{"type":"url_citation","url":"https://a.example","start_index":16,"end_index":40},{"type":"url_citation","url":"https://c.example","start_index":41,"end_index":54}]}]}]}` + pages, "Åäö Éüñ is old. [A] Tavik is red. [~]"},
		"Gemini": {`{"candidates":[{"content":{"parts":[{"text":"Kesh is new.","thought":true},{"text":"TEXT"}]},"groundingMetadata":{"groundingChunks":[{"retrievedContext":{"title":"t","text":"A"}},{"retrievedContext":{"title":"t","text":"B"}}],
			"groundingSupports":[{"segment":{"partIndex":1,"endIndex":21},"groundingChunkIndices":[0]},{"segment":{"partIndex":1,"startIndex":22,"endIndex":35},"groundingChunkIndices":[1]}]}}]}`, both},
		"Gemini Interactions": {`{"steps":[{"type":"model_output","content":[{"type":"text","text":"TEXT","annotations":[{"type":"url_citation","url":"https://a.example","start_index":0,"end_index":21},
			{"type":"url_citation","url":"https://b.example","start_index":22,"end_index":35}]}]}]}` + pages, both},
		"Cohere": {`{"message":{"content":[{"type":"text","text":"TEXT"}],"citations":[{"start":11,"end":14,"text":"old","sources":[{"id":"doc:0","document":{"id":"doc:0","snippet":"A"}}]},
			{"start":31,"end":34,"text":"red","sources":[{"type":"tool","id":"t","tool_output":{"text":"B"}}]},{"start":0,"end":3,"type":"PLAN","sources":[{"id":"p"}]}]}}`, both},
		"Perplexity Sonar": {`{"choices":[{"message":{"content":"Orlen is old[1]. Tavik is red[2][3]."}}],"citations":["https://a.example","https://c.example"],"search_results":[{"url":"https://c.example","snippet":"C"}]}` + pages, "Orlen is old. [A] Tavik is red. [C~ !]"},
		"Perplexity Agent": {`{"output":[{"type":"search_results","results":[{"id":4,"url":"https://c.example","snippet":"C"}]},{"type":"message","content":[{"type":"output_text","text":"Orlen is old [4]."}]}]}`, "Orlen is old. [C~]"},
	} {
		check(t, name, `{"question":"Q?","response":`+strings.Replace(c.response, "TEXT", text, 1)+`}`, c.want)
	}
}

func TestTRECRuns(t *testing.T) {
	segments := filepath.Join(t.TempDir(), "segments.jsonl")
	if err := os.WriteFile(segments, []byte(`{"docid":"a#1","segment":"A"}{"docid":"b#2","segment":"B"}`), 0o600); err != nil {
		t.Fatal(err)
	}
	built := Options{CorpusName: "built", OpenCorpus: func() (*corpus.Corpus, error) {
		return corpus.New(corpus.Info{}, []corpus.Passage{{ID: "p_1", Text: "A", Place: "s, line 1, id a#1"}, {ID: "p_2", Text: "B", Place: "s, line 2, id b#2"}}, nil)
	}}
	const sentences = `[{"text":"Kesh is new.","citations":[]},{"text":"Orlen is old.","citations":%s}]}`
	for head, c := range map[string]struct{ citations, want string }{
		`{"topic_id":"7","topic":"Q","references":["b#2","a#1"],"answer":`: {`[1,2]`, "A !"},
		`{"metadata":{"narrative_id":7},"answer":`:                         {`["b#2","c#3"]`, "B ~"},
		`{"metadata":{"topic_id":"7"},"references":[],"responses":`:        {`{"a#1":0.5}`, "A"},
	} {
		for _, options := range []Options{{CorpusName: segments}, built} {
			set, err := Read("f", strings.NewReader(head+fmt.Sprintf(sentences, c.citations)), options)
			if err != nil {
				t.Fatal(err)
			}
			if got, want := citedIn(set), "Kesh is new. [] Orlen is old. ["+c.want+"]"; got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("question,answer,contexts\nQ?,Old [0].,\"[Document(a={'b': 1}, text='\\xe9')]\"")
	f.Add(`{"question":"Q?","response":{"message":{"content":"é a\nb","citations":[{"start":1,"end":5,"text":"a","sources":[{"id":"d"}]}]}}}`)
	f.Add(`{"question":"Q?","response":{"steps":[{"type":"text","text":"éa [1]","annotations":[{"url":"u","start_index":1,"end_index":3}]}]},"context":"[a] b"}`)
	f.Fuzz(func(t *testing.T, content string) {
		if set, err := read(t, content); err == nil && len(set.Episodes) != len(set.Questions) {
			t.Error("an answer was lost")
		}
	})
}
