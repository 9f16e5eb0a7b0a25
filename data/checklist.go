package data

import _ "embed" // for the prompt

// ChecklistPrompt asks a model to grade an agent's reply against a skill's checklist.
//
//go:embed prompts/checklist.txt
var ChecklistPrompt string
