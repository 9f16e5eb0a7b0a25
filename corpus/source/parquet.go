package source

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go"

	"citetrap/internal/records"
)

// parquetRow is HotpotQA as Hugging Face stores it.
type parquetRow struct {
	ID       string `parquet:"id"`
	Question string `parquet:"question"`
	Answer   string `parquet:"answer"`
	Type     string `parquet:"type"`
	Facts    struct {
		Title  []string `parquet:"title,list"`
		SentID []int    `parquet:"sent_id,list"`
	} `parquet:"supporting_facts"`
	Context struct {
		Title     []string   `parquet:"title,list"`
		Sentences [][]string `parquet:"sentences,list"`
	} `parquet:"context"`
}

func (row parquetRow) record() (record, error) {
	context, err := newTitled(row.Context.Title, row.Context.Sentences)
	if err != nil {
		return record{}, fmt.Errorf(`"context": %w`, err)
	}
	facts, err := newTitled(row.Facts.Title, make([]any, len(row.Facts.SentID)))
	if err != nil {
		return record{}, fmt.Errorf(`"supporting_facts": %w`, err)
	}
	return record{
		ID: records.Word(row.ID), Question: row.Question, Answer: new(records.Word(row.Answer)), Type: row.Type,
		Context: context, SupportingFacts: facts,
	}, nil
}

func isParquet(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	var magic [4]byte
	_, err = file.ReadAt(magic[:], 0)
	return err == nil && string(magic[:]) == "PAR1"
}

func eachParquetRecord(path string, visit func(record) error) (err error) {
	defer func() {
		// parquet-go panics on a column of another type and on some damage.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the parquet file is damaged or not HotpotQA: %v", cause)
		}
		if err != nil {
			err = fmt.Errorf("%s: %w", path, err)
		}
	}()
	in, err := os.Open(path)
	if err != nil {
		return err
	}
	defer in.Close()
	stat, err := in.Stat()
	if err != nil {
		return err
	}
	file, err := parquet.OpenFile(in, stat.Size())
	if err != nil {
		return fmt.Errorf("the parquet file is cut off or damaged at its end: %w", err)
	}
	if err := checkColumns(file.Schema()); err != nil {
		return err
	}
	reader := parquet.NewGenericReader[parquetRow](file)
	defer reader.Close()
	for number := 1; ; {
		rows := make([]parquetRow, 64)
		n, readErr := reader.Read(rows)
		for _, row := range rows[:n] {
			r, err := row.record()
			if err == nil {
				err = visit(r)
			}
			if err != nil {
				return fmt.Errorf("row %d: %w", number, err)
			}
			number++
		}
		if errors.Is(readErr, io.EOF) {
			return nil
		}
		if readErr != nil {
			return fmt.Errorf("row %d: the parquet file is damaged: %w", number, readErr)
		}
	}
}

// checkColumns is needed because parquet-go reads an absent column as empty values.
func checkColumns(schema *parquet.Schema) error {
	for _, want := range parquet.SchemaOf(parquetRow{}).Columns() {
		name := want[:min(len(want), 2)]
		if !slices.ContainsFunc(schema.Columns(), func(have []string) bool { return slices.Equal(have[:min(len(have), 2)], name) }) {
			return fmt.Errorf("it has no column %q; parquet is read in HotpotQA's Hugging Face layout, so give other data sets as JSON", strings.Join(name, "."))
		}
	}
	return nil
}
