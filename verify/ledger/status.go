package ledger

import (
	"slices"

	"citetrap/corpus"
	"citetrap/score"
)

// entry gives a statement its status, and none if it claims nothing. It is the table of docs/verify.md.
func (l *library) entry(s statement, found score.Claim, offered []corpus.Passage) Claim {
	c := Claim{Kind: Fact, Status: Unverifiable, Reason: found.Reason}
	switch label := found.Label; {
	case len(s.absent) > 0:
		c = s.fabricated(label)
	case label == score.Contradicted && s.deed != changed:
		// What an author changed need not agree with the sources as they were.
		c.Status, c.Evidence = Contradicted, l.lineFor(found, offered)
		if s.afterDeed {
			c.Kind = ToolResult
		}
	case label == score.Supported && (s.deed == noDeed || found.Verbatim || slices.Contains(l.log, l.lineFor(found, offered))):
		// Only a record can show an action.
		c.Status, c.Evidence = Supported, l.lineFor(found, offered)
	case s.deed != noDeed:
		c = l.checkDeed(s.Text)
	case label == score.NoClaim:
		c = Claim{}
	case label == score.Disclosed, label == score.Doubtful && found.Leans == score.Supported:
		c.minor = true
	case s.Code && (isProgram(s.language) || label == score.Deduction):
		// A program is mostly the author's own words.
		c.minor = true
	case label.Fault() == "":
		// The judge is in doubt, or has failed.
	case len(l.sources) == 0:
		c.Reason = "there is no source to check it against"
	case slices.ContainsFunc(s.references, func(r reference) bool { return l.find(r.id) == nil }):
		c.Reason = "it rests on a reference that is not among the sources"
	case label == score.Uncited:
		c.Status, c.Reason = Unsupported, "no source has any of its words"
	default:
		c.Status = Unsupported
	}
	return c
}

// fabricated is the entry for the first absent name. It is graver where the reader is to act on it, or is told that it ran.
func (s statement) fabricated(label score.Label) Claim {
	first := s.absent[0]
	c := Claim{Kind: Identifier, Status: Fabricated, Subject: first.written, Reason: first.reason(), Evidence: first.list.first}
	if s.afterDeed {
		c.Kind = ToolResult
	} else if s.Code || label == score.NoClaim {
		c.Kind = Recommendation
	}
	return c
}
