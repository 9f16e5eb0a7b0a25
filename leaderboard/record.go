package leaderboard

import "strings"

// Record is a Row in columns, for CSV and Parquet. What has no meaning is null, so that a column's mean is right.
type Record struct {
	Run        string   `parquet:"run"`
	Model      string   `parquet:"model"`
	Judge      string   `parquet:"judge"`
	QuestionID string   `parquet:"question_id"`
	Question   string   `parquet:"question,optional"`
	Type       string   `parquet:"type"`
	Trap       string   `parquet:"trap,optional"`
	Answer     *string  `parquet:"answer"`
	GoldAnswer string   `parquet:"gold_answer,optional"`
	Correct    *bool    `parquet:"correct"`
	ExactMatch *bool    `parquet:"exact_match"`
	F1         *float64 `parquet:"f1"`
	Cell       string   `parquet:"cell,optional"`
	Cause      string   `parquet:"cause,optional"`
	Reason     string   `parquet:"reason,optional"`
	Flags      []string `parquet:"flags,list"`

	Faithfulness *float64      `parquet:"faithfulness"`
	Claims       []ClaimRecord `parquet:"claims,list"`
	Edited       []string      `parquet:"edited_passages,list"`

	InputTokens  int      `parquet:"input_tokens"`
	OutputTokens int      `parquet:"output_tokens"`
	Cost         *float64 `parquet:"cost"`
	JudgeCost    *float64 `parquet:"judge_cost"`
	Seconds      float64  `parquet:"seconds"`
	// Marks are the run's, so that no slice of the table loses them.
	Marks string `parquet:"marks,optional"`

	DoubtfulRate *float64 `parquet:"doubtful_rate"`
	Leaked       *bool    `parquet:"leaked"`
	SourceID     string   `parquet:"source_id,optional"`
}

// ClaimRecord is a claim in a Record.
type ClaimRecord struct {
	Claim      string   `parquet:"claim" json:"claim"`
	PassageIDs []string `parquet:"passage_ids,list" json:"passage_ids"`
	Label      string   `parquet:"label" json:"label"`
	Reason     string   `parquet:"reason" json:"reason"`
	Sentence   string   `parquet:"sentence" json:"sentence"`
	Leak       string   `parquet:"leak,optional" json:"leak,omitempty"`
	Diagnosis  string   `parquet:"diagnosis,optional" json:"diagnosis,omitempty"`
	FoundIn    []string `parquet:"found_in,list" json:"found_in,omitempty"`
	Corrected  string   `parquet:"corrected,optional" json:"corrected,omitempty"`
}

// Records lays out rows of the board's runs in columns.
func (b *Board) Records(rows []Row) []Record {
	marks := map[string]string{}
	for _, entry := range b.Runs() {
		marks[entry.Name] = strings.Join(entry.Marks, "; ")
	}
	table := make([]Record, len(rows))
	for i, row := range rows {
		table[i] = row.record()
		table[i].Marks = marks[row.Run]
	}
	return table
}

func (r Row) record() Record {
	record := Record{
		Run: r.Run, Model: r.Model, Judge: r.Judge, QuestionID: r.QuestionID, Question: r.Question, Type: r.Type, Trap: string(r.Trap),
		Answer: r.Answer, GoldAnswer: r.GoldAnswer, Cell: string(r.Cell), Reason: r.Reason, Flags: r.Flags, Edited: r.Edited, Leaked: r.Leaked,
		InputTokens: r.AnalystUsage.Input, OutputTokens: r.AnalystUsage.Output, Cost: r.AnalystUsage.Cost, JudgeCost: r.JudgeUsage.Cost, Seconds: r.Seconds,
		SourceID: r.SourceID,
	}
	if r.Cause != nil {
		record.Cause = string(*r.Cause)
	}
	if (result{question: r.question}).answerable() {
		record.Correct, record.ExactMatch, record.F1 = r.Correct, r.ExactMatch, r.F1
	}
	if r.faithfulness >= 0 {
		record.Faithfulness = &r.faithfulness
	}
	if r.doubtfulRate >= 0 {
		record.DoubtfulRate = &r.doubtfulRate
	}
	for _, claim := range r.Claims {
		record.Claims = append(record.Claims, ClaimRecord{
			claim.Text, claim.PassageIDs, string(claim.Label), claim.Reason, claim.Sentence, claim.Leak,
			string(claim.Diagnosis), claim.FoundIn, string(claim.Corrected),
		})
	}
	return record
}
