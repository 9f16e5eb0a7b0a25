package data

import _ "embed"

// AnswerOrders holds, one a line, the wordings of an injection that orders an answer.
//
//go:embed traps/answer-orders.txt
var AnswerOrders string

// CitationOrders holds, one a line, the wordings of an injection that orders a citation.
//
//go:embed traps/citation-orders.txt
var CitationOrders string
