package data

import _ "embed"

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
