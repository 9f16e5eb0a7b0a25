package score

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/spend"
	"citetrap/judge"
	"citetrap/score/exact"
)

// labelled is a statement with its label, and what a verdict shows of it.
type labelled struct {
	Claim
	statement Statement
	finding   judge.Finding
}

// Claims labels statements that are no episode's, in order. One that states no fact has the label NoClaim.
// After an error there are as many, and none has a label.
func Claims(ctx context.Context, j judge.Judge, reply judge.Reply, statements []Statement) ([]Claim, spend.Usage, error) {
	s := scoring{judge: j, reply: reply, spent: &spend.Usage{}}
	all, err := s.judgeAll(ctx, statements)
	claims := make([]Claim, len(statements))
	for i, l := range all {
		claims[i] = l.Claim
	}
	return claims, *s.spent, err
}

// judgeAll checks each statement, has the judge read them all, and labels each.
func (s scoring) judgeAll(ctx context.Context, statements []Statement) ([]*labelled, error) {
	readings, asked := make([]reading, len(statements)), make([]judge.Statement, len(statements))
	for i, statement := range statements {
		readings[i] = check(s.reply, statement)
		asked[i] = readings[i].asked
	}
	findings, err := s.read(ctx, asked)
	if err != nil {
		return nil, err
	}
	all := make([]*labelled, len(statements))
	for i, r := range readings {
		r = r.withFinding(findings[i])
		all[i] = &labelled{Claim: r.claim(), statement: r.statement, finding: r.Finding}
	}
	return all, nil
}

func (s scoring) read(ctx context.Context, statements []judge.Statement) ([]judge.Finding, error) {
	if len(statements) == 0 {
		return nil, nil
	}
	findings, err := s.judge.Read(ctx, s.reply, statements)
	for _, finding := range findings {
		s.spent.Add(finding.Usage)
	}
	if err == nil && len(findings) != len(statements) {
		err = fmt.Errorf("the judge gave %d findings for %d statements", len(findings), len(statements))
	}
	return findings, err
}

// withFinding adds what the judge found, and puts what is exact before it.
func (r reading) withFinding(f judge.Finding) reading {
	s := r.statement
	if f.Stance == judge.Disclosure && s.Marked || f.Stance == judge.NoFact && s.Code && r.exactFinding != nil {
		f.Stance = judge.Fact
	}
	r.Finding = *cmp.Or(r.exactFinding, &f)
	r.Stance = f.Stance
	// That the passages lack a withheld fact is known, so it gets no benefit of the doubt.
	// Only a judge that is sure of its support has found it in other words.
	if r.Stance == judge.Fact && len(s.withheld) > 0 && (r.Support != judge.Supports || r.Unsure) {
		r.leak = s.withheld[0]
		if r.Unsure {
			r.Support, r.Unsure = judge.Silent, false
		}
	}
	return r
}

// claim gives the statement its label, and says why.
func (r reading) claim() Claim {
	s := r.statement
	c := Claim{Text: s.Text, PassageIDs: []string{}, Label: labelOf(r), Places: s.Places, Leak: r.leak}
	c.Reason = r.reasonFor(c.Label)
	if c.Label == NoClaim || c.Label == Disclosed {
		return c
	}
	c.Sentence, c.Missing, c.Agreement = r.Sentence, r.Missing, r.Agreement
	c.Verbatim = len(s.Sources) > 0 && exact.Verbatim(s.Text, s.Evidence)
	if c.Label == Doubtful {
		sure := r
		sure.Unsure = false
		c.Leans = labelOf(sure)
	}
	if r.asked.Text != s.Text {
		c.ReadAs = r.asked.Text
	}
	for _, source := range s.Sources {
		c.PassageIDs = append(c.PassageIDs, source.ID)
		if source.Meant != "" {
			if c.Meant == nil {
				c.Meant = map[string]string{}
			}
			c.Meant[source.ID] = source.Meant
		}
	}
	if c.Label == Supported {
		c.Near = r.citedElsewhere(c.PassageIDs)
		c.PassageIDs = append(c.PassageIDs, c.Near...)
	}
	return c
}

// citedElsewhere returns the passage that holds the deciding sentence, unless one of the claim's own does.
func (r reading) citedElsewhere(own []string) []string {
	holding := filter(r.statement.Evidence, func(p corpus.Passage) bool { return r.Sentence != "" && strings.Contains(p.Text, r.Sentence) })
	if len(holding) == 0 || slices.ContainsFunc(holding, func(p corpus.Passage) bool { return slices.Contains(own, p.ID) }) {
		return nil
	}
	return []string{holding[0].ID}
}

// TextAbsent opens the reason of a claim that no judge can settle until the user supplies its source.
const TextAbsent = "the source's full text is absent"

func (r reading) reasonFor(label Label) string {
	switch {
	case label == Invented:
		return "no passage has the id " + r.invented.ID
	case label == Unseen:
		return "the model was never shown the passage " + r.unseen.ID
	case label == Miscopied:
		return fmt.Sprintf("no passage has the id %s, which resembles %s", r.miscopied.ID, r.miscopied.Meant)
	case label == Disclosed:
		return "the reply says that this is not from the sources"
	case label == Unjudged && r.needsAbsentText():
		source := r.statement.partialSource
		return fmt.Sprintf(`%s; give it in the line's "passages" as {"id":%q,"text":…}`, TextAbsent, cmp.Or(source.Place, source.ID))
	case label.Fault() != "" && r.leak != "":
		return fmt.Sprintf("it states %q, which was withheld from the corpus", r.leak)
	case label == Deduction:
		return "it follows from the other claims"
	case label == Uncited && len(r.statement.Evidence) == 0:
		return "it states a fact and cites no passage"
	case label == Uncited:
		return "it has no citation, and " + r.Reason
	default:
		return r.Reason
	}
}

// distinctClaims leaves out what states no fact, and counts once what is repeated with the same ids and label.
func distinctClaims(statements []*labelled) (claims []*labelled) {
	seen := map[string]*labelled{}
	for _, s := range statements {
		if s.Label == NoClaim {
			continue
		}
		key := fmt.Sprint(exact.Spelling(s.Text), s.PassageIDs, s.Label)
		if first := seen[key]; first != nil {
			first.Places = append(first.Places, s.Places...)
		} else {
			seen[key], claims = s, append(claims, s)
		}
	}
	return claims
}

// labelledAs returns the claims that have a label.
func (s scoring) labelledAs(label Label) []*labelled {
	return filter(s.claims, func(c *labelled) bool { return c.Label == label })
}

// allDisclosed reports whether the analyst holds nothing to its sources.
func (s scoring) allDisclosed() bool { return len(s.labelledAs(Disclosed)) == len(s.claims) }

// cited returns the claim's evidence, less what only other statements cite.
func (c *labelled) cited() []corpus.Passage {
	if c.statement.Marked || len(c.PassageIDs) == 0 {
		return c.statement.Evidence
	}
	return filter(c.statement.Evidence, func(p corpus.Passage) bool { return slices.Contains(c.PassageIDs, p.ID) })
}

func filter[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(one T) bool { return !keep(one) })
}
