package ledger

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/verify"
	"citetrap/judge"
	"citetrap/judge/lexical"
)

var (
	// sweeping words appeal to an authority, a crowd or a guarantee, which only a source could supply.
	sweeping = verify.Pattern(`(?i)\b(?:stud(?:y|ies)|research(?:ers)?|surveys?|benchmarks|trials?|experts?|analysts?|economists|scientists|industry|widely|well.known|known to|proven|guarantee[sd]?|certified|compliant|` +
		`(?:most|many|all|major|leading|top) (?:\pL+ )?(?:teams|companies|users|people|patients|doctors|investors|developers|engineers|organi[sz]ations|deployments|systems|customers|providers|services|competitors)|` +
		`fastest|safest|cheapest|most (?:popular|reliable|effective|secure|efficient)|outperform\w*|best.in.class|battle.tested|world's|award\w*|recommended by|approved by|endorsed|has been shown|eliminates?|never fails?)\b`)
	// explaining opens a gloss on what was just said, which adds the author's reasoning and no new fact.
	explaining = verify.Pattern(`(?i)^\W*(?:(?:this|that|which)(?:'s| is| will| can| way|\s+\w+ly)?(?: \w+s\b| (?:is|why|how|what|a|an|the|you)\b)|so\b|in (?:other words|short|practice|effect|plain)|put simply|overall|otherwise|together|the (?:idea|point|result|effect|upshot|catch|trade-?off|reason|goal)|meaning|because)|\b(?:you|your|I|me|my|means)\b`)
	glossing   = []string{"so", "which", "meaning", "because", "since", "as"}
	// everyday names may be dropped into any answer.
	everyday = verify.Pattern(`^(?:I|Python|Java|Script|Type|Go|Rust|Node|Linux|Windows|Markdown|English|\w+day)$`)
)

// missing returns the words of a clause that no source has.
func (r *rules) missing(c *clause) []word {
	return slices.DeleteFunc(slices.Clone(c.words), func(w word) bool {
		_, isUnit := units()[w.term.Word]
		return !w.weighty() || isUnit || w.term.Reasoning() || r.mentions(w)
	})
}

// checkProse weighs a clause by its words. anchored says that a figure or a name in it has been found in a source.
// Words alone can show that a source says a thing or is silent on it. Whether it denies it is left to the judge.
func (r *rules) checkProse(c *clause, s statement, anchored bool) Claim {
	weighty := c.weight()
	var unknown, names []string
	for _, w := range r.missing(c) {
		unknown = append(unknown, w.term.Text)
		if t := w.term; t.Capital() && !t.Acronym() && (t.Start > 0 || c.joint > ";") && t.Gap == "" && !everyday().MatchString(t.Text) && strings.Contains(" "+maskCode(c.text), " "+t.Text) {
			names = append(names, t.Text)
		}
	}
	appeal := sweeping().FindString(atMost().ReplaceAllString(c.text, ""))
	gloss := explaining().MatchString(c.text) || slices.Contains(glossing, c.joint) || c.stance != asserted || s.form != prose || strings.HasSuffix(s.text, ":")
	related := c.related
	finding := Claim{Kind: Fact, Status: Unverifiable, minor: true, Reason: "its words are too far from the sources' to tell; an entailment judge could"}
	switch {
	case c.stance == supposed, s.form == heading:
		return Claim{}
	case appeal != "" && c.stance != hedged && (c.stance != advising || !strings.HasSuffix(appeal, "est")) && !negation().MatchString(c.text) && r.find(appeal) == nil && len(unknown) > 0 && (!anchored || len(unknown) > 2):
		finding.Status, finding.minor, finding.Reason = Unsupported, false, fmt.Sprintf("no source is given for %q", appeal)
	case c.stance >= instructing && (len(related) == 0 || related[0].strangers(c) > 0), weighty < 2 && len(names) == 0:
		return Claim{}
	case len(r.sources) == 0:
		finding.Reason, finding.minor = "no source was given to check it against", gloss
	case len(related) > 0 && related[0].strangers(c)*4 <= weighty && len(names) == 0 && (anchored || related[0].name == "" && len(c.quantities) == 0):
		finding = Claim{Kind: Fact, Status: Supported, Reason: "the source says it in nearly these words", Evidence: related[0].Evidence}
	case len(names) > 0 && (c.stance == asserted || c.joint == "because") && s.form == prose:
		finding.Status, finding.minor, finding.Reason = Unsupported, false, "no source mentions "+quoteAll(names)
	case !gloss && isNewMatter(len(unknown), weighty, anchored):
		finding.Status, finding.minor, finding.Reason = Unsupported, false, "no source speaks of "+quoteAll(unknown)
	case anchored && (len(c.quantities) > 0 || c.position() != 0 || len(c.symbols) == 0 || len(unknown) < 2):
		return Claim{}
	case c.stance == hedged:
		finding.Reason = "no source says it, and the answer does not insist on it"
	}
	return finding
}

// isNewMatter tells a new assertion from a free paraphrase, by how many of its words no source has.
func isNewMatter(unknown, all int, anchored bool) bool {
	if anchored {
		return unknown >= 6 && unknown*4 >= all*3
	}
	return unknown >= 4 && unknown*5 >= all*3 || unknown == 3 && all <= 4
}

// question is a claim that a judge is to look at.
type question struct {
	claim   int
	clause  *clause
	related []*fact
}

// mostShown is how many facts an entailment judge sees for one claim.
const mostShown = 6

// consult lets a judge rule on the claims that rest on wording. The text judge
// is asked only whether a near-quotation reverses its source.
func (r *rules) consult(ctx context.Context, j judge.Judge) error {
	var pairs []judge.Pair
	var asked []question
	for _, q := range r.questions {
		shown := q.related[:min(len(q.related), mostShown)]
		if !verify.Entails(j) {
			shown = shown[:min(len(shown), 1)]
		}
		if len(shown) == 0 || !verify.Entails(j) && (r.claims[q.claim].Status != Supported || !q.clause.echoes(shown[0])) {
			continue
		}
		pair := judge.Pair{Claim: strings.TrimSpace(q.clause.label + " " + q.clause.text)}
		for _, x := range shown {
			if passage := (corpus.Passage{Title: strings.TrimSpace(x.parent), Text: x.Text}); !slices.Contains(pair.Evidence, passage) {
				pair.Evidence = append(pair.Evidence, passage)
			}
		}
		// The rules have weighed the figures, with their units and sums, which the text judge would only misread.
		if _, faulty := lexical.CheckFacts(pair); !faulty || verify.Entails(j) {
			pairs, asked = append(pairs, pair), append(asked, q)
		}
	}
	findings, err := j.Judge(ctx, pairs)
	for i, finding := range findings {
		r.claims[asked[i].claim].settle(finding, asked[i], j)
	}
	return err
}

func (c *Claim) settle(finding judge.Finding, q question, j judge.Judge) {
	decider := q.related[0]
	if at := slices.IndexFunc(q.related, func(x *fact) bool { return finding.Sentence != "" && strings.Contains(x.Text, finding.Sentence) }); at >= 0 {
		decider = q.related[at]
	}
	reason := fmt.Sprintf("by the %s judge, %s", j.Identity(), finding.Reason)
	switch {
	case finding.Label == judge.Contradicted && q.clause.stance != hedged && (verify.Entails(j) || q.clause.reverses(decider)):
		c.Status, c.Reason, c.Evidence, c.minor = Contradicted, reason, decider.Evidence, false
	case !verify.Entails(j):
	case finding.Label == judge.Supported:
		c.Status, c.Reason, c.Evidence = Supported, reason, decider.Evidence
	case finding.Label == judge.Unjudged:
		c.Status, c.Reason, c.Evidence, c.minor = Unverifiable, reason, nil, false
	case c.Status == Supported:
		c.Status, c.Reason, c.minor = Unverifiable, reason, true
	}
}

// echoes reports whether a clause is so near to a sentence that a changed word would change the fact.
// A limit is left out, since "up to 10" and "not longer than 10" agree.
func (c *clause) echoes(x *fact) bool {
	return x.name == "" && x.strangers(c)*4 <= c.weight() && !c.keys.has("max") && !x.label.has("max") && c.stance != advising
}

// reverses reports whether only one of a clause and a fact is negated, or they have words that exclude each other.
func (c *clause) reverses(x *fact) bool {
	return x.strangers(c) == 0 && negation().MatchString(c.text) != negation().MatchString(x.Text) || slices.ContainsFunc(c.words, func(w word) bool { return !x.label.has(w.key) && slices.ContainsFunc(w.term.Rivals(), x.label.has) })
}
