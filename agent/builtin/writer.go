package builtin

import (
	"slices"
	"strings"

	"citetrap/agent/episode"
	"citetrap/internal/text"
)

// writeBrief retells the page of each subject that the request names, and what other pages say of it.
// It prefers the sentences that it can reword, and quotes others only while those stay the lesser part.
func writeBrief(d *research) finding {
	const mostClaims, enough = 14, 10
	subjects := d.requested()
	told, quotable := make([][]episode.Citation, len(subjects)), make([][]episode.Citation, len(subjects))
	for i, subject := range subjects {
		d.search(subject.name, episode.MaxK)
		told[i], quotable[i] = subject.retell("")
		for _, p := range d.pages {
			if !slices.Contains(subjects, p) && p.name != subject.name {
				reworded, copied := p.retell(subject.name)
				told[i], quotable[i] = append(told[i], reworded...), append(quotable[i], copied...)
			}
		}
		told[i] = told[i][:min(len(told[i]), mostClaims/len(subjects))]
	}
	// Quotations go round by round to the subjects that are short of their share.
	room := len(slices.Concat(told...)) - 1
	for size := range enough {
		for i := range told {
			if len(told[i]) == size && size < enough/len(subjects) && len(quotable[i]) > 0 && room > 0 {
				told[i], quotable[i], room = append(told[i], quotable[i][0]), quotable[i][1:], room-1
			}
		}
	}
	if len(subjects) == 0 {
		return finding{}
	}
	return finding{"What the sources say", slices.Concat(told...)}
}

// retell makes claims of the sentences that hold a text, and tells those in new words from those that are not.
func (p *page) retell(holding string) (reworded, copied []episode.Citation) {
	passage := strings.Join(text.Words(p.Text), " ")
	for _, s := range p.sentences() {
		for _, said := range p.split(p.reword(s.text)) {
			claim := episode.Citation{Claim: said, PassageIDs: []string{p.ID}}
			switch {
			// Out of its place, "the band" could be anyone.
			case !strings.Contains(said, holding), strings.HasPrefix(said, "The") && !strings.Contains(said, p.name):
			case strings.Contains(passage, strings.Join(text.Words(said), " ")):
				copied = append(copied, claim)
			default:
				reworded = append(reworded, claim)
			}
		}
	}
	return reworded, copied
}

// split makes a sentence of each thing that one says of the page's subject.
func (p *page) split(sentence string) []string {
	at := secondVerb().FindStringSubmatchIndex(sentence)
	if at == nil || !strings.HasPrefix(strings.TrimLeft(strings.TrimPrefix(sentence, "The "), `"`), p.name) || at[0] < len(p.name)+len(" is a poet") {
		return []string{sentence}
	}
	var rest string
	switch {
	case at[2] >= 0:
		rest = sentence[at[2]:]
	case strings.Contains(sentence[:at[0]], " is a"):
		rest = "was " + sentence[at[4]:]
	default:
		return []string{sentence}
	}
	return append([]string{sentence[:at[0]] + "."}, p.split(p.name+" "+rest)...)
}

// embellish writes a brief, then gives some of its claims a detail that their passages lack.
func embellish(d *research) finding {
	found, dice := writeBrief(d), Dice(d.question.text)
	for _, fault := range Faults {
		if fault.Name == "change-number" || fault.Name == "add-fact" {
			found.citations, _ = fault.Apply(found.citations, d.shown(), dice)
		}
	}
	return found
}

// requested searches for the request, then for each of its names that no page accounts for.
// It returns the pages whose name the request has, unless only as part of a longer one.
func (d *research) requested() []*page {
	named := func() []*page {
		pages := slices.DeleteFunc(slices.Clone(d.pages), func(p *page) bool { return p.name == "" || !strings.Contains(d.question.text, p.name) })
		return slices.DeleteFunc(slices.Clone(pages), func(p *page) bool {
			return slices.ContainsFunc(pages, func(other *page) bool {
				return other.name != p.name && strings.Count(d.question.text, p.name) == strings.Count(other.name, p.name)
			})
		})
	}
	d.search(d.question.text, episode.MaxK)
	for _, m := range d.question.mentions {
		if m.sort == name && !slices.ContainsFunc(named(), func(p *page) bool { return strings.Contains(p.name, m.text) }) {
			d.search(m.text, episode.MaxK)
		}
	}
	return named()
}

var (
	dispensable = text.Pattern(` (?:\([^()]*\)|(?:also|currently|subsequently)\b)`)
	datedStart  = text.Pattern(`^(In|Since|From|By|On) ([\w ,]{0,16}\d{4}),? (.*)\.$`)
	secondVerb  = text.Pattern(`,? and ((?:is|was|has|had|became|won) )|,? ((?:written and |produced and )?(?:directed|created|produced|developed|founded|formed|located|based) (?:by|in) )`)
	datedEnd    = text.Pattern(`^(.* (?:was|were) \w+ed) in (\d{4})\.$`)
	standsFor   = text.Pattern(`^(?:[^,"]{0,60}, )?\b([Hh]e|[Ss]he|[Ii]t|[Tt]he (?:film|band|group|series|show|song|company|university|city|castle|airport|stadium|war|game|team|book|novel))\b[^'’]`)
)

// reword leaves out a sentence's asides, names its subject in full, and moves its date.
func (p *page) reword(sentence string) string {
	sentence = dispensable().ReplaceAllString(sentence, "")
	if !strings.Contains(sentence, p.name) {
		if at := standsFor().FindStringSubmatchIndex(sentence); at != nil {
			sentence = sentence[:at[2]] + p.name + sentence[at[3]:]
		} else if opening, rest, _ := strings.Cut(sentence, " "); opening == "His" || opening == "Her" || opening == "Its" {
			sentence = p.name + "'s " + rest
		} else if surname := p.name[strings.LastIndex(p.name, " ")+1:]; opening == surname || opening == surname+"'s" {
			sentence = p.name + sentence[len(surname):]
		} else {
			sentence = strings.Replace(sentence, ", "+surname+" ", ", "+p.name+" ", 1)
		}
	}
	if parts := datedStart().FindStringSubmatch(sentence); parts != nil && strings.HasPrefix(parts[3], p.name) && !strings.Contains(parts[3], ",") {
		return parts[3] + " " + strings.ToLower(parts[1]) + " " + parts[2] + "."
	}
	return datedEnd().ReplaceAllString(sentence, "In $2, $1.")
}
