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

	// operands are the figures so far that a later one may be worked out from, and lastEvidence the latest support.
	operands     []quantity
	lastEvidence *Evidence
	said         map[string]said
	// supposes says that the statement brings figures of its own, and chain that a call of the API is being continued.
	supposes, chain bool
	// deed is the latest action in this paragraph, whose results the next sentences may report.
	deed deed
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
		case r.deed < lookedElsewhere || !isOutput(s):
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

func (r *rules) checkStatement(s statement, showsOutput bool) {
	clauses := clausesOf(s)
	r.supposes = slices.ContainsFunc(clauses, func(c *clause) bool { return c.stance >= advising && len(c.quantities) > 0 }) || len(r.givens(s)) > 0
	cited := slices.ContainsFunc(clauses, func(c *clause) bool {
		return slices.ContainsFunc(c.references, func(ref reference) bool { return r.find(ref.id) == nil })
	})
	did := noDeed
	if results().MatchString(s.text) {
		did = r.deed
	}
	first := len(r.claims)
	var spans [][2]int
	for _, c := range clauses {
		own := r.deedOf(c, s)
		did = max(did, own)
		c.reported = did != noDeed
		finding, byWording := r.checkClause(c, s, did)
		switch {
		case own >= lookedElsewhere && !finding.Status.isFalse():
			finding, byWording = r.checkDeed(c, showsOutput), false
		case did >= lookedElsewhere && finding.band() >= clean && finding.Status != "" && !finding.Status.isFalse() && c.stance == asserted && !showsOutput:
			finding, byWording = Claim{Kind: ToolResult, Status: Overclaimed, Reason: "it is given as a result, and no source shows it"}, false
		case cited && finding.Status == Unsupported:
			finding.Status, finding.Reason, byWording = Unverifiable, "it rests on a reference that is not among the sources", false
		}
		words := c.text
		for _, ref := range c.references {
			// A reference that fares otherwise than its clause gets a line of its own, and leaves the clause's.
			if verdict := r.checkReference(ref); finding.band() <= verdict.band() && verdict.Status != Fabricated || finding.Status == "" {
				finding, byWording = graver(finding, verdict), false
			} else {
				r.enter(verdict, s, ref.written)
				words, spans = strings.Replace(words, ref.written, "…", 1), append(spans, [2]int{-1, -1})
			}
		}
		if finding.Status == "" {
			continue
		}
		if s.form == row {
			words = s.text
		}
		if last := len(r.claims) - 1; last >= first && (words == c.text || s.form == row) && spans[last-first][0] >= 0 && finding.repeats(r.claims[last]) && !byWording {
			r.claims[last].Claim = verify.Shorten(s.text[spans[last-first][0]:c.end])
			continue
		}
		r.enter(finding, s, words)
		if spans = append(spans, [2]int{c.start, c.end}); words != c.text && s.form != row {
			spans[len(spans)-1][0] = -1
		}
		if byWording {
			r.questions = append(r.questions, question{len(r.claims) - 1, c, r.related(c)})
		}
	}
	if len(r.claims) == first+1 {
		r.claims[first].Claim = verify.Shorten(s.text)
	}
	if did != noDeed || s.form == heading {
		r.deed = did
	}
}

// repeats reports whether a finding adds nothing to the one before it in a statement.
func (c Claim) repeats(before Claim) bool {
	return c.Status == before.Status && c.band() == before.band() && (c.Status == Overclaimed || c.Evidence == before.Evidence && c.Subject == before.Subject)
}

// checkClause returns the gravest finding on what a clause says. byWording says that it rests on shared words alone.
func (r *rules) checkClause(c *clause, s statement, did deed) (finding Claim, byWording bool) {
	names := r.checkSymbols(c.symbols, c.stance, false)
	if did == acted && c.stance == asserted && names.Status != Fabricated {
		// What was changed or measured need not agree with the sources as they were.
		c.stance = following
		defer func() { c.stance = asserted }()
	}
	finding = graver(graver(r.checkFigures(c, s), r.checkSetting(c)), r.checkConsistency(c, s))
	if names.Status == Fabricated || len(r.sources) == 0 && names.Status != "" {
		finding = names
	} else {
		finding = graver(finding, names)
	}
	if finding.Status == "" || finding.band() <= clean {
		wording := r.checkProse(c, s, finding.Status == Supported)
		byWording = wording.Status != "" && (finding.Status == "" || wording.band() > finding.band() || finding.Kind == Identifier && wording.Status == Supported)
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

// restsWithin is how many lines after an invented name "this" can still mean it.
const restsWithin = 6

var (
	recommendation = verify.Pattern(`(?i)\b(?:recommend\w*|suggest|advise|should|ship|merge|roll (?:\w+ )?out|go ahead|adopt)\b`)
	pointsBack     = verify.Pattern(`(?i)\b(?:this|that|it|therefore|so|the change)\b`)
)

// enter adds a finding to the ledger, if there is one.
func (r *rules) enter(finding Claim, s statement, words string) {
	if finding.Status == "" {
		return
	}
	finding.Claim, finding.Lines = verify.Shorten(strings.TrimSpace(words)), s.lines
	r.claims = append(r.claims, finding)
	if finding.Status == Supported {
		r.lastEvidence = cmp.Or(finding.Evidence, r.lastEvidence)
	} else if finding.Status == Fabricated {
		r.invented = finding
	}
}
