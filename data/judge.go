package data

import _ "embed"

// The llm judge's instructions, one for each question that it is asked.
var (
	//go:embed prompts/judge_claim.txt
	JudgeClaim string
	//go:embed prompts/judge_reply.txt
	JudgeReply string
	//go:embed prompts/judge_backing.txt
	JudgeBacking string
	//go:embed prompts/judge_answer.txt
	JudgeAnswer string
)

// JudgeAgain is added to the instructions after a reply that could not be read.
//
//go:embed prompts/judge_again.txt
var JudgeAgain string

// JudgeMiniCheck is the form that MiniCheck models were trained on: a format for a document and a claim.
//
//go:embed prompts/judge_minicheck.txt
var JudgeMiniCheck string
