package data

import _ "embed"

// What tools/train makes for the nli judge.
var (
	// NLIAdapter holds the changes to the default model's weights, and its heads.
	//
	//go:embed nli/adapter.safetensors
	NLIAdapter []byte
	// NLILimits holds the suspicion from which it doubts a statement, and accuses one.
	//
	//go:embed nli/limits.json
	NLILimits []byte
)
