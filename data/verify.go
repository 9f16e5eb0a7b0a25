package data

import _ "embed"

// VerifyAnswer has a model list an answer's claims and classify each against the sources.
//
//go:embed prompts/verify_answer.txt
var VerifyAnswer string
