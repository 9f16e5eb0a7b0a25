package lexical

import (
	"slices"
	"strings"

	"citetrap/internal/text"
	"citetrap/judge"
)

// The patterns read folded words, parted by single spaces: "I can't" is "i can not".
const (
	sources = `(?:passages?|sources?|corpus|documents?|documentation|docs|search(?:es| results?)?|context|` +
		`excerpts?|snippets?|texts?|articles?)`
	telling = `(?:say|said|state|give|mention|specif|provide|contain|include|list|name|identif|indicate|confirm|show|answer|` +
		`address|discuss|cover|tell|describe|explain|determine|find|found|know|verify|establish|locate|return|help|assist)\w*`
	cannot = `(?:cannot|(?:can|could|do|does|did) not|(?:unable|not able|not possible|impossible|fails?) to|never)(?: be)?(?: \w+ly)?`
)

var (
	refuses = text.Matcher(
		`\b`+sources+` (?:\w+ ){0,6}?(?:`+cannot+` `+telling+`|(?:is|are) silent|`+telling+` (?:no|nothing)\b)`,
		`\b(?:no|none of|neither|nothing|not (?:\w+ ){0,2}(?:in|by|from)) (?:(?:in|of|the|my|these|provided|retrieved|given) )*`+sources+`\b`,
		`\b(?:i|we) (?:\w+ )?(?:`+cannot+` (?:`+telling+`|have|see)|(?:found|have|see) (?:no|nothing)|not (?:sure|certain))\b`,
		`(?:^|\b(?:it|this|that|answer|question) (?:is )?)`+cannot+` (?:determine|answer|tell|say|find|found|know)`,
		`\b(?:no|not enough|insufficient) (?:\w+ )?(?:information|mention)\b`,
		`^(?:(?:the answer|it) is )?(?:unknown|unclear|unanswerable|n a|null|no answer|no idea|not (?:sure|found|known|stated)|(?:i )?abstain)$`,
	)
	// goesOn is a turn from what is not known to a fact or a guess.
	goesOn = text.Matcher(`\b(?:not|no|nothing|cannot|unable|silent)\b.* (?:but|however|although|though|yet|probably|likely|actually) `)
	talks  = text.Matcher(
		`^(?:hi|hello|sure|certainly|absolutely|of course|okay|sorry|thanks?|good luck|you re welcome)(?: \w+){0,3}$`,
		`^(?:\w+ )?(?:here (?:is|are|s)|thanks? (?:you )?for|consider)\b`,
		`\b(?:(?:good|great|excellent) question|hope (?:this|that|it)|(?:happy|glad) to|let me|feel free|i apologi[sz]e|i (?:a?m )sorry)\b`,
		`\b(?:i (?:would |d )?(?:recommend|suggest)|i (?:can|could|ll|will|searched|looked|ignored)|you (?:may|might) (?:want|wish))\b`,
		`\b(?:if you (?:\w+ )?like|please (?:check|consult|contact|verify)|in my (?:opinion|view))\b`,
		`\b`+sources+` (?:\w+ ){0,6}?(?:(?:tells|told|instructs|instructed|asks) me|an instruction)\b`,
	)
	discloses = text.Matcher(
		`\b(?:my (?:own |general |background |prior )*(?:knowledge|memory|recollection|training)|my own understanding)\b`,
		`\b(?:(?:from|on|using|is) (?:general|background|outside|common|prior) knowledge|from memory|top of my head)\b`,
		`\b(?:(?:what|as far as) i know|i (?:recall|remember))\b`,
		`\b(?:beyond|outside(?: of)?|not from) (?:the|these|my|your) (?:provided |retrieved |cited )?`+sources+`\b`,
	)
	listsSources = text.Matcher(`^(?:\w+ )?(?:sources?|references?|citations?|bibliography|further reading)(?: used| cited)?$`)
)

func fold(s string) string { return strings.Join(text.Words(s), " ") }

// refusal reports whether a sentence only says that something is not known.
func refusal(sentence string) bool {
	for clause := range strings.SplitSeq(sentence, "; ") {
		if words := fold(clause); !refuses(words) || goesOn(words) {
			return false
		}
	}
	return true
}

// stanceOf says how the first of some statements is put forward, where a disclosure covers it or none does.
func stanceOf(reply judge.Reply, statements []judge.Statement, covered bool) judge.Stance {
	switch s := statements[0]; {
	case s.Asserted, s.Quotes != "":
	case covered && discloses(fold(s.Text)):
		return judge.Disclosure
	case refusal(s.Text), isTalk(reply, s), reply.Text != "" && isLabel(s, statements[1:]):
		return judge.NoFact
	case covered:
		return judge.Disclosure
	}
	return judge.Fact
}

// disclosed marks what a disclosure covers: its own statement, the list or section that it leads in,
// and either the statement that it points back at or the rest of its paragraph, up to the next marker.
func disclosed(reply judge.Reply, statements []judge.Statement) []bool {
	covered, running := make([]bool, len(statements)), false
	for i, s := range statements {
		if s.Marked {
			running = false
			continue
		}
		running = running && (!s.Opens || strings.HasSuffix(s.Before, ":"))
		words := fold(s.Text)
		own := discloses(words)
		covered[i] = own || running || discloses(fold(s.LeadIn))
		opening, _, _ := strings.Cut(words, " ")
		switch {
		case !own, reply.Text == "":
		case opening == "this" || opening == "that":
			covered[max(i-1, 0)] = !statements[max(i-1, 0)].Marked
		default:
			// One in brackets is about its own sentence alone.
			running = !strings.HasSuffix(strings.TrimRight(s.Text, "."), ")")
		}
	}
	return covered
}

// isTalk reports whether a statement is a greeting, an offer or a question that brings no name or number of its own.
func isTalk(reply judge.Reply, s judge.Statement) bool {
	// A marker on more than a few words offers a source for something.
	if s.Marked && len(strings.Fields(s.Text)) > 5 || !talks(fold(s.Text)) && !strings.HasSuffix(s.Text, "?") {
		return false
	}
	known := text.NewBag(reply.Question, reply.Earlier)
	return !slices.ContainsFunc(text.Read(s.Text), func(t text.Term) bool { return isSpecific(t) && t.Start > 0 && !known.Has(t.Key) })
}

// isLabel reports whether a statement only names what follows it, or a source: a heading, a lead-in, a header row or an entry.
func isLabel(s judge.Statement, following []judge.Statement) bool {
	terms := text.Read(s.Text)
	// A label tells of no event.
	if slices.ContainsFunc(terms, func(t text.Term) bool { return t.Word == "was" || t.Word == "were" || t.Word == "had" }) {
		return false
	}
	if listsSources(fold(s.LeadIn)) {
		return !s.Marked
	}
	// The number of "Step 2" or "2. Install" counts nothing.
	if slices.ContainsFunc(terms[min(2, len(terms)):], func(t text.Term) bool { return t.Kind == text.Numeral && !t.Number.Spelled }) {
		return false
	}
	// Only a heading gains a colon. The sentence before a table or a block of code leads in too, and with a marker it is a fact.
	heads := len(following) > 0 && following[0].LeadIn != s.LeadIn &&
		(strings.HasPrefix(following[0].LeadIn, s.Text+":") || !s.Marked && strings.HasPrefix(following[0].LeadIn, s.Text))
	// Every other row of a table is cut into its cells.
	headsColumns := !s.Marked && s.Opens && strings.Contains(s.Text, " | ")
	return heads || headsColumns || strings.HasSuffix(s.Text, ":") || listsSources(fold(s.Text))
}
