package submission

import (
	"errors"
	"fmt"
	"io"

	"citetrap/corpus/source"
	"citetrap/internal/records"
)

// line is a record in any layout.
type line struct {
	records.Value
	place string
	// traced holds the messages of a line that was put together from spans.
	traced []message
}

// lineReader gathers the lines of a file. Spans and single messages make lines only together.
type lineReader struct {
	fields Fields
	lines  []line
	traces traces
	// begun holds the line of each conversation that comes a message at a time, and lists counts the file's arrays.
	begun map[string]int
	lists int
}

func readLines(path string, file io.Reader, fields Fields) (lines []line, notices []string, err error) {
	r := lineReader{fields: fields, begun: map[string]int{}, traces: traces{byID: map[string]*trace{}}}
	if err = records.EachValue(path, file, columns(fields), r.addRecord); err != nil {
		return nil, nil, err
	}
	if r.traces.order != nil {
		r.lines, notices, err = r.traces.lines(r.lines)
	}
	if err == nil {
		err = fields.apply(r.lines)
	}
	for i := range r.lines {
		r.lines[i].Value = lifted(unprefixed(r.lines[i].Value), "request")
	}
	return foldRows(r.lines), notices, err
}

func (r *lineReader) addRecord(place records.Place, record value) error {
	if place.Record == 1 {
		r.lists++
	}
	held := record.Get(recordsKeys...)
	if path := r.fields["records"]; path != "" {
		if held = record.At(path).Unpacked(); held.Kind == 0 {
			return fmt.Errorf("there is nothing at %q; %s", path, howToName("records", record))
		}
	} else if held.Kind != '[' || record.Has(source.QuestionKeys...) || record.Has("question_id") || record.Has(messagesKeys...) {
		return r.add(place.String(), record)
	}
	for i, inner := range held.List() {
		if err := r.add(fmt.Sprintf("%s, record %d of %q", place, i+1, held.Key), inner); err != nil {
			return err
		}
	}
	return nil
}

func (r *lineReader) add(place string, record value) error {
	switch {
	case areMessages(record):
		record = value{}.With("messages", record)
	case record.Kind != '{':
		return errors.New("the record must be an object")
	case r.fields["response"] != "", record.Has(source.QuestionKeys...) && record.Has(passagesKeys...):
	case r.traces.add(place, record):
		return nil
	case isMessage(record) || len(r.begun) > 0 && record.Has("type"):
		id := records.String(record.Word(conversationKeys...))
		key := fmt.Sprintln(r.lists, id.Text)
		if _, begun := r.begun[key]; !begun {
			r.begun[key] = len(r.lines)
			r.lines = append(r.lines, line{Value: value{}.With("id", id).With("messages", value{Kind: '['}), place: place})
		}
		messages := &r.lines[r.begun[key]].Items[0]
		messages.Items = append(messages.Items, record)
		return nil
	}
	r.lines = append(r.lines, line{Value: record, place: place})
	return nil
}
