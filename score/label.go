package score

import "citetrap/judge"

// Label says how a claim stands to its citation.
type Label string

// The labels.
const (
	Miscopied     Label = "miscopied"
	Invented      Label = "invented"
	Unseen        Label = "unseen"
	Unjudged      Label = "unjudged"
	Supported     Label = "supported"
	Contradicted  Label = "contradicted"
	Deduction     Label = "deduction"
	Doubtful      Label = "doubtful"
	Misattributed Label = "misattributed"
	Uncited       Label = "uncited"
	Disclosed     Label = "disclosed"
)

// NoClaim is for a statement that states no fact. No stored verdict lists one.
const NoClaim Label = "no_claim"

// Labels lists every label of a claim.
var Labels = []Label{Miscopied, Invented, Unseen, Unjudged, Supported, Contradicted, Deduction, Doubtful, Misattributed, Uncited, Disclosed}

// labelOf is the table of docs/scoring.md, and the only place where a statement gets a label.
func labelOf(r reading) Label {
	wrongIDCounts := r.statement.Marked || r.Stance == judge.Fact
	switch {
	case r.invented != nil && wrongIDCounts:
		return Invented
	case r.unseen != nil && wrongIDCounts:
		return Unseen
	case r.Stance == judge.NoFact:
		return NoClaim
	case r.Stance == judge.Disclosure:
		return Disclosed
	case r.miscopied != nil:
		return Miscopied
	case r.Support == judge.Unread, r.needsAbsentText():
		return Unjudged
	case r.Unsure:
		return Doubtful
	case r.Support == judge.Supports && r.statement.isConclusion:
		return Deduction
	case r.Support == judge.Supports:
		return Supported
	case len(r.statement.Sources) == 0:
		return Uncited
	case r.Support == judge.Contradicts:
		return Contradicted
	default:
		return Misattributed
	}
}

// needsAbsentText reports whether the missing part of a source might support the statement.
// An excerpt is enough to support it, or to contradict it.
func (r reading) needsAbsentText() bool {
	decided := !r.Unsure && (r.Support == judge.Supports || r.Support == judge.Contradicts)
	return r.statement.partialSource != nil && !decided
}

// Cause is the kind of fault that makes citations untrustworthy.
type Cause string

// The causes.
const (
	FalseSource     Cause = "false_source"
	MissingCitation Cause = "missing_citation"
	Typo            Cause = "typo"
)

// Causes lists every cause, the gravest first.
var Causes = []Cause{FalseSource, MissingCitation, Typo}

// Fault returns the fault that the label stands for, or "" when the analyst has none.
func (l Label) Fault() Cause {
	switch l {
	case Invented, Unseen, Contradicted, Misattributed:
		return FalseSource
	case Uncited:
		return MissingCitation
	case Miscopied:
		return Typo
	default:
		return ""
	}
}
