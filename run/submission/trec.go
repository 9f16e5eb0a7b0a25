package submission

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/records"
)

var topicKeys = []string{"topic_id", "narrative_id", "metadata.narrative_id", "metadata.topic_id"}

func (l line) isTREC() bool {
	return l.Word(topicKeys...) != "" && l.Get("answer", "responses").Kind == '['
}

// readTREC reads a run of the TREC RAG track, whose sentences cite segments that the file does not hold.
func readTREC(path string, lines []line, options Options) ([]answer, error) {
	answers, replies, wanted := make([]answer, len(lines)), make([]reply, len(lines)), map[string]bool{}
	for i, l := range lines {
		if !l.isTREC() {
			return nil, fmt.Errorf(`%s: a line of a TREC RAG run needs "topic_id" or "narrative_id", and a list as its "answer"`, l.place)
		}
		id := l.Word(topicKeys...)
		topic := corpus.Normalise(l.Word("topic", "narrative", "metadata.narrative", "metadata.topic"))
		answers[i] = answer{place: l.place, question: corpus.Question{ID: id, Text: cmp.Or(topic, "Topic "+id)}}
		replies[i].readSentences(l.Value)
		for _, s := range replies[i].spans {
			wanted[s.source.id] = true
		}
		for _, reference := range l.Get("references").List() {
			wanted[reference.Text] = true
		}
	}
	segments, err := segmentsOf(wanted, options)
	if err == nil && len(segments) == 0 {
		err = fmt.Errorf(`%s is a TREC RAG run, which cites segments and does not hold their text. Name with --corpus a JSON Lines file that has them, `+
			`as {"docid":…,"title":…,"segment":…}, or a corpus built from one`, path)
	}
	if err != nil {
		return nil, err
	}
	for i, l := range lines {
		ids := l.Get("references").List()
		for _, s := range replies[i].spans {
			ids = append(ids, records.String(s.source.id))
		}
		added := map[string]bool{}
		for _, id := range ids {
			if !added[id.Text] {
				added[id.Text], answers[i].passages = true, append(answers[i].passages, segments[id.Text]...)
			}
		}
		answers[i].take(&replies[i])
	}
	return answers, nil
}

// readSentences reads citations that are indexes into "references", segment ids, or ids with a score each.
func (r *reply) readSentences(v value) {
	references := v.Get("references").List()
	for _, sentence := range v.Get("answer", "responses").List() {
		var sources []cited
		for _, citation := range sentence.Get("citations").Items {
			c := cited{passage: passage{id: cmp.Or(citation.Key, citation.Text)}}
			if citation.Key == "" && citation.Kind == '0' {
				if index, ok := citation.Int(); ok && index < len(references) {
					c.id = references[index].Text
				} else {
					c.invented = true
				}
			}
			sources = append(sources, c)
		}
		// A paragraph each, so that no sentence shares the citations of the next.
		r.write(strings.Join(strings.Fields(sentence.Word("text")), " "), sources...)
		r.write("\n\n")
	}
}

// segmentsOf finds the wanted segments. A file is streamed, since a collection may be far larger than memory.
func segmentsOf(wanted map[string]bool, options Options) (map[string][]passage, error) {
	segments := map[string][]passage{}
	stat, err := os.Stat(options.CorpusName)
	if options.CorpusName == "" {
		return nil, nil
	} else if err == nil && !stat.IsDir() {
		return segments, records.Each(options.CorpusName, func(_ records.Place, v value) error {
			p, err := passageOf(v)
			if err != nil {
				return errors.New("the segment " + err.Error())
			}
			if wanted[p.id] {
				segments[p.id] = append(segments[p.id], p)
			}
			return nil
		})
	}
	c, err := options.OpenCorpus()
	if err != nil {
		return nil, err
	}
	for _, p := range c.Passages {
		for _, id := range p.OwnIDs() {
			if wanted[id] {
				segments[id] = append(segments[id], passage{id: id, title: p.Title, text: p.Text})
			}
		}
	}
	return segments, nil
}
