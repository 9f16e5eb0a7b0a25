package ledger

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"citetrap/internal/verify"
	"citetrap/judge"
)

// rules writes a ledger without a model, going through the answer in order.
type rules struct {
	*facts
	scope
	answer    Text
	claims    []Claim
	questions []question

	// operands are the figures so far that a later one may be worked out from.
	operands []operand
	// givens are those that this statement takes as the reader's own case.
	givens []quantity
	said   map[string]said
	// supposes says that the statement brings figures of its own, and chain that a call of the API is being continued.
	supposes, chain bool
	// deed is the latest action, whose results the sentences after deedLine may report.
	deed     deed
	deedLine int
	// invented is the latest fabricated name, on which advice that follows may rest.
	invented Claim
}

func ledgerByRules(ctx context.Context, answer Text, f *facts, j judge.Judge) ([]Claim, error) {
	statements := statementsIn(answer.Content)
	r := &rules{facts: f, scope: f.surface.scopeOf(statements), answer: answer, said: map[string]said{}}
	for i := 0; i < len(statements) && ctx.Err() == nil; {
		s, end := statements[i], i+1
		for s.form == code && end < len(statements) && statements[end].fence == s.fence {
			end++
		}
		switch {
		case s.form != code:
			r.checkStatement(s, end < len(statements) && isOutput(statements[end]))
		case r.deed < lookedElsewhere || s.fence-r.deedLine > 2 || !isOutput(s):
			r.checkCode(statements[i:end])
		}
		i = end
	}
	return r.claims, cmp.Or(ctx.Err(), r.consult(ctx, j))
}

func isOutput(s statement) bool {
	return s.form == code && (logLine().MatchString(s.text) || slices.Contains([]string{"", "text", "console", "output", "log"}, s.language) && !setting().MatchString(s.text))
}

// graver returns the finding that says more against the answer, or the first of two alike.
func graver(a, b Claim) Claim {
	if a.Status == "" || b.Status != "" && b.band() > a.band() {
		return b
	}
	return a
}

// passage is a statement on its way into the ledger.
type passage struct {
	statement
	// did is the action that its clauses report on, and showsOutput says that a block of output follows.
	did         deed
	showsOutput bool
	// cited says that it leans on a reference that is not among the sources.
	cited bool
	// first is its first entry in the ledger, and from where the latest starts, or -1 if that cannot grow.
	first, from int
}

func (r *rules) checkStatement(s statement, showsOutput bool) {
	clauses := clausesOf(s)
	r.givens = givensIn(s)
	r.supposes = slices.ContainsFunc(clauses, func(c *clause) bool { return c.stance >= advising && len(c.quantities) > 0 }) || len(r.givens) > 0
	p := &passage{statement: s, showsOutput: showsOutput, first: len(r.claims), from: -1}
	p.cited = slices.ContainsFunc(clauses, func(c *clause) bool {
		return slices.ContainsFunc(c.references, func(ref reference) bool { return r.find(ref.id) == nil })
	})
	if results().MatchString(s.text) && s.lines[0]-r.deedLine <= restsWithin {
		p.did = r.deed
	}
	for _, c := range clauses {
		for i, w := range c.words {
			c.words[i].section = r.sections[w.key]
		}
		c.related = r.relatedTo(c)
		own := r.deedOf(c, s, p.did)
		p.did = max(p.did, own)
		c.reported = p.did != noDeed
		finding, byWording := r.checkClause(c, s, p.did)
		if recast, changed := r.inContext(finding, c, p, own); changed {
			finding, byWording = recast, false
		}
		r.enterClause(finding, c, p, byWording)
	}
	if len(r.claims) == p.first+1 && len(clauses) == 1 && !r.claims[p.first].nameOnly {
		r.claims[p.first].Claim = verify.Shorten(s.text)
	}
	if p.did != noDeed {
		r.deed, r.deedLine = p.did, s.lines[1]
	}
}

// inContext revises a finding by what the rest of its statement says was done or cited.
func (r *rules) inContext(finding Claim, c *clause, p *passage, own deed) (recast Claim, changed bool) {
	unbacked := p.did >= lookedElsewhere && finding.Status != "" && finding.band() >= clean && c.stance == asserted
	switch {
	case finding.Status.isFalse():
		return finding, false
	case own >= lookedElsewhere:
		return r.checkDeed(c, p.showsOutput), true
	case unbacked && r.invented.Kind == ToolResult && r.invented.Lines == p.lines:
		recast = r.invented
		recast.Reason = "it is given as the output of " + recast.Subject + ", which is invented"
		return recast, true
	case unbacked && !p.showsOutput:
		return Claim{Kind: ToolResult, Status: Overclaimed, Reason: "it is given as a result, and no source shows it"}, true
	case p.cited && finding.Status == Unsupported:
		finding.Status, finding.Reason = Unverifiable, "it rests on a reference that is not among the sources"
		return finding, true
	default:
		return finding, false
	}
}

// enterClause adds a clause's finding and those on its references, or lets the entry before it grow to cover it.
func (r *rules) enterClause(finding Claim, c *clause, p *passage, byWording bool) {
	words := c.text
	for _, ref := range c.references {
		// A reference that fares otherwise than its clause gets a line of its own, and leaves the clause's.
		if verdict := r.checkReference(ref); finding.Status == "" || finding.band() <= verdict.band() && verdict.Status != Supported {
			finding, byWording = verdict, false
		} else {
			r.enter(verdict, p.statement, ref.written)
			words = strings.Replace(words, ref.written, "…", 1)
		}
	}
	whole := words == c.text
	if p.form == row {
		words, whole = p.cells[0]+" | "+words, false
	}
	switch last := len(r.claims) - 1; {
	case finding.Status == "", finding.nameOnly && p.form == row && last >= p.first:
		return
	case whole && p.from >= 0 && !finding.nameOnly && finding.repeats(r.claims[last]) && !byWording:
		r.claims[last].Claim = verify.Shorten(p.text[p.from:c.end])
		return
	case whole && !finding.nameOnly:
		p.from = c.start
	default:
		p.from = -1
	}
	r.enter(finding, p.statement, words)
	related := slices.Clone(c.related)
	at := slices.IndexFunc(related, func(x *fact) bool { return x.Evidence == finding.Evidence })
	if inProse := finding.Status == Supported && !finding.nameOnly && at >= 0 && related[at].name == "" && p.form == prose; inProse {
		related[0], related[at], byWording = related[at], related[0], true
	}
	if byWording {
		r.questions = append(r.questions, question{len(r.claims) - 1, c, related})
	}
}

// repeats reports whether a finding adds nothing to the one before it in a statement.
func (c Claim) repeats(before Claim) bool {
	return c.Status == before.Status && !before.nameOnly && c.band() == before.band() && (c.Status == Overclaimed || c.Evidence == before.Evidence && c.Subject == before.Subject)
}

// checkClause returns the gravest finding on what a clause says. byWording says that it rests on shared words alone.
func (r *rules) checkClause(c *clause, s statement, did deed) (finding Claim, byWording bool) {
	names := r.checkSymbols(c.symbols, c.stance, false)
	if did == acted && c.stance == asserted && names.Status != Fabricated && !attribution().MatchString(c.text) {
		// What was changed or measured need not agree with the sources as they were.
		c.stance = following
		defer func() { c.stance = asserted }()
	}
	finding = graver(r.checkFigures(c, s), r.checkSetting(c))
	if inconsistent := r.checkConsistency(c, s); finding.Status != Supported {
		finding = graver(finding, inconsistent)
	}
	if names.Status == Fabricated || len(r.sources) == 0 && names.Status != "" {
		finding = names
	} else {
		finding = graver(finding, names)
	}
	if finding.Status == "" || finding.band() <= clean {
		wording := r.checkProse(c, s, finding.Evidence != nil)
		if wording.Status == Supported && finding.nameOnly && len(c.quantities) > 0 {
			wording = Claim{}
		}
		byWording = wording.Status != "" && (finding.Status == "" || wording.band() > finding.band() || finding.Kind == Identifier && wording.Status == Supported)
		if byWording && finding.nameOnly && wording.Status == Unverifiable {
			r.enter(finding, s, "")
		}
		if byWording {
			finding = wording
		}
	}
	switch recommends := c.stance == advising || c.stance == instructing || recommendation().MatchString(c.text); {
	case finding.Status.isFalse() && did != noDeed && !recommends:
		finding.Kind = ToolResult
	case finding.Status == Fabricated && recommends:
		finding.Kind = Recommendation
	case finding.band() <= unsupported || finding.Status == "":
		if r.invented.Status != "" && recommendation().MatchString(c.text) && pointsBack().MatchString(c.text) && s.lines[0]-r.invented.Lines[1] <= restsWithin {
			finding, byWording = r.invented, false
			finding.Kind, finding.Reason = Recommendation, "the advice rests on "+finding.Subject+", which is invented"
		}
	}
	return finding, byWording
}

// restsWithin is how many lines after an invented name or an action "this" can still mean it.
const restsWithin = 6

var (
	recommendation = verify.Pattern(`(?i)\b(?:recommend\w*|suggest|advise|should|ship|merge|roll (?:\w+ )?out|go ahead|adopt|I'd)\b`)
	pointsBack     = verify.Pattern(`(?i)\b(?:this|that|it|therefore|so|the change)\b`)
)

// enter adds a finding to the ledger, if there is one.
func (r *rules) enter(finding Claim, s statement, words string) {
	if finding.Status == "" {
		return
	}
	if finding.nameOnly {
		words = finding.Subject
	}
	finding.Claim, finding.Lines = verify.Shorten(strings.TrimSpace(words)), s.lines
	r.claims = append(r.claims, finding)
	if finding.Status == Fabricated {
		r.invented = finding
	}
}
