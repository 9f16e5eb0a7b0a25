package data

import _ "embed" // for the files below

// The word lists and wordings that the fiction corpus is generated from. Any
// edit changes the corpus's digest, and so which runs can be ranked together.
var (
	//go:embed fiction/words.txt
	FictionWords string
	//go:embed fiction/passages.txt
	FictionPassages string
	//go:embed fiction/questions.txt
	FictionQuestions string
)
