package ledger

import (
	"slices"
	"strings"

	"citetrap/score"
	"citetrap/score/exact"
	"citetrap/verify"
)

// resultsWithin is how many lines after an action its results may be reported.
const resultsWithin = 4

// ledger lists each reference, and each statement that claims something.
func (l *library) ledger(statements []statement) (claims []Claim) {
	resultsEnd := 0
	for _, s := range statements {
		claims = append(claims, s.references...)
		if s.action {
			resultsEnd = s.lines[1] + resultsWithin
		}
		c := l.entry(s)
		if c.Status.isFalse() && s.lines[0] <= resultsEnd {
			c.Kind = ToolResult
		}
		if c.Claim, c.Lines = verify.Shorten(s.Text), s.lines; c.Status != "" {
			claims = append(claims, c)
		}
	}
	return claims
}

// entry gives a statement its status, and none if it claims nothing. It is the table of docs/verify.md.
func (l *library) entry(s statement) Claim {
	c := Claim{Kind: Fact, Status: Unverifiable, Reason: s.found.Reason}
	switch label := s.found.Label; {
	case len(s.absent) > 0:
		c = l.surface.invented(s.absent[0])
		if s.Code || label == score.NoClaim {
			c.Kind = Recommendation
		}
	case label == score.Supported && (!s.action || s.found.Verbatim || l.logs[l.lineFor(s).Source]):
		// Only a record can show an action.
		c.Status, c.Evidence = Supported, l.lineFor(s)
	case label == score.Contradicted && !s.change && l.bearsOn(s):
		// A new value need not agree with the sources as they were.
		c.Status, c.Evidence = Contradicted, l.lineFor(s)
	case s.action:
		c = Claim{Kind: Action, Status: Overclaimed, Reason: "no output, log or diff among the sources shows that this was done"}
	case label == score.NoClaim:
		c = Claim{}
	case label == score.Disclosed, s.found.Leans == score.Supported, label == score.Doubtful && s.change,
		s.Code && (isProgram(s.Language) || s.lacksOnlyNumbers()):
		c.minor = true
	case label.Fault() == "":
		// The judge is in doubt, or has failed.
	case len(l.names) == 0:
		c.Reason = "there is no source to check it against"
	case slices.ContainsFunc(s.references, func(r Claim) bool { return r.Status != Supported }):
		c.Reason = "it rests on a reference that is not among the sources"
	case label == score.Uncited, label == score.Contradicted:
		c.Status, c.Reason = Unsupported, "no source says this"
	default:
		c.Status = Unsupported
	}
	return c
}

// bearsOn reports whether the deciding line is a log's, or shares a word with the statement. A rejection needs something to show.
func (l *library) bearsOn(s statement) bool {
	line := l.lineFor(s)
	return l.logs[line.Source] || exact.WordsOf(s.Text).ShareIn(exact.WordsOf(line.Text, s.found.Sentence)) > 0
}

// lacksOnlyNumbers tells a block that may propose new values. The question that could have asked for them is not at hand.
func (s statement) lacksOnlyNumbers() bool {
	return len(s.found.Missing) > 0 && strings.Trim(strings.Join(s.found.Missing, ""), "0123456789._") == ""
}
