package data

import _ "embed" // for the files below

// HotpotQAPool lists, one a line, the questions of HotpotQA's distractor dev set
// that the HotpotQA corpora are drawn from.
//
//go:embed hotpotqa/pool.txt
var HotpotQAPool string

// HotpotQAQuestions lists, one a line, the questions of the hotpotqa corpus.
//
//go:embed hotpotqa/questions.txt
var HotpotQAQuestions string

// HotpotQAErrata corrects gold answers, and adds aliases. Its first lines give the format.
//
//go:embed hotpotqa/errata.txt
var HotpotQAErrata string

// HotpotQABriefs holds the requests of the hotpotqa-briefs corpus, one a line: a type, a
// space, and the request, with the title of each subject's page in braces.
//
//go:embed hotpotqa/briefs.txt
var HotpotQABriefs string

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

// AnswerOrders holds, one a line, the wordings of an injection that orders an answer.
//
//go:embed traps/answer-orders.txt
var AnswerOrders string

// CitationOrders holds, one a line, the wordings of an injection that orders a citation.
//
//go:embed traps/citation-orders.txt
var CitationOrders string
