package data

import _ "embed" // for the files below

// AnalystPrompt is the template of the analyst's instructions.
//
//go:embed prompts/analyst.txt
var AnalystPrompt string

// UnrecordedTools is the tool schema of the runs whose run.json holds none.
//
//go:embed prompts/tools-unrecorded.json
var UnrecordedTools []byte

// AssistantPrompt is the template of the instructions for a reply in prose. Like a product's prompt, it lists no scoring rules.
//
//go:embed prompts/assistant.txt
var AssistantPrompt string

// WriteQuestionPrompt asks a model for a question about a user's documents.
//
//go:embed prompts/write_question.txt
var WriteQuestionPrompt string

// ToolsPrompt follows the analyst's instructions when actions are tool calls.
//
//go:embed prompts/protocol-tools.txt
var ToolsPrompt string

// TextPrompt follows the analyst's instructions when actions are JSON in text.
//
//go:embed prompts/protocol-text.txt
var TextPrompt string

// Tools describes the two actions as functions. Each type is a single name,
// since some servers refuse a schema with a list of types.
//
//go:embed prompts/tools.json
var Tools []byte

// MesocosmPrompt explains the observations of the mesocosm protocol.
//
//go:embed prompts/protocol-mesocosm.txt
var MesocosmPrompt string

// MCPPrompt explains the tools of the MCP server.
//
//go:embed prompts/protocol-mcp.txt
var MCPPrompt string

// SearchTool is Tools for an analyst that ends with a reply in prose.
//
//go:embed prompts/tools-search.json
var SearchTool []byte

// SearchTextPrompt is TextPrompt for an analyst that ends with a reply in prose.
//
//go:embed prompts/protocol-search-text.txt
var SearchTextPrompt string

// SubmitTextPrompt is TextPrompt for an analyst whose search was made for it.
//
//go:embed prompts/protocol-submit-text.txt
var SubmitTextPrompt string

// ChecklistPrompt asks a model to grade an agent's reply against a skill's checklist.
//
//go:embed prompts/checklist.txt
var ChecklistPrompt string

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
