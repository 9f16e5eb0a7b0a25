package data

import _ "embed" // for the prompt

// AnalystPrompt is the template of the analyst's instructions.
//
//go:embed prompts/analyst.txt
var AnalystPrompt string
