package ledger

import (
	"slices"
	"strings"

	"citetrap/internal/prose"
	"citetrap/internal/text"
)

// deed is what a sentence says that its author did.
type deed uint8

const (
	noDeed deed = iota
	looked
	changed
)

// pastVerb captures a verb that only reads, and then any other verb in the past.
const pastVerb = `(?i:((?:cross-|double-)?checked|verified|confirmed|searched|looked|read|reviewed|inspected|examined|consulted|` +
	`fetched|pulled|queried|compared)|` +
	`(re-?ran|ran|run|(?:re)?built|wrote|written|sent|spoke|paid|bought|sold|made|set|put|took|did|shut|reset|rang|went ahead|` +
	`[a-z-]{2,}[^e\W]ed))`

var (
	firstPerson = text.Pattern(`\b(?:I|[Ww]e)(?:['’]ve)? (?:(?:have|had|just|also|already|then|now|first|\w+ly) )*` + pastVerb + `\b`)
	// A report may drop the "I": "Updated config.yaml", "Ran the tests".
	noSubject = text.Pattern(`^(?:\W|[Dd]one|[Aa]lso|[Tt]hen)*` + pastVerb +
		` (?:the|a|an|all|every\w*|it|them|your|both|\d+|Xx+|\S+\.\w+)\b`)
	outcome = text.Pattern(`(?i)\b(?:tests?|suite|checks|build|CI|all \d+(?: \w+)?) (?:(?:are|is|were|now|all|still) )*` +
		`(?:pass(?:es|ed|ing)?|green|succeeded)\b|\b(?:has|have) (?:now |already )?been ` +
		`(?:deployed|updated|applied|merged|saved|pushed|fixed|restarted|submitted|sent|booked|created|verified)\b|` +
		`\b(?:is|are) now (?:live|deployed|fixed|running|\d+)\b|\b(?:my|our) (?:\w+ )?(?:tests?|benchmarks?|measurements?)\b`)
	logLine = text.Pattern(`(?m)^(?:\$ \S|ok\s|PASS\b|FAIL\b|--- (?:PASS|FAIL)|diff --git|@@ |=+ .*(?:passed|failed)|` +
		`\W*\d+ (?:tests? )?(?:passed|failed|passing)|Tests?:|Ran \d+ tests|test result:|\[?\d{4}-\d\d-\d\d[T ]\d\d:|Benchmark\w+|` +
		`[Ee]xit (?:code|status))`)
	failure = text.Pattern(`(?:^|\s)(?:FAIL(?:ED)?|ERROR)\b|\b[1-9]\d* (?:failed|failing|failures?|errors?)\b`)

	thinking = text.WordSet("thinking")
	success  = strings.Fields("pass passes passed passing green ok succeeded success successful successfully")
	// handedOver is where an author can look with no more than the sources, and inAnswer what it can make with no tool.
	handedOver = strings.Fields("config configuration file files source sources docs document list sheet settings provided attached md txt")
	inAnswer   = strings.Fields("below above here following example snippet summary table calculation")
	// These past tenses are spelled as orders are.
	orders = strings.Fields("put set run read reset shut")
)

// deedIn says whether a sentence claims an action that would leave an artifact.
func (l *library) deedIn(sentence string) (claimed deed) {
	masked := prose.MaskCode(sentence)
	if opening, _, _ := strings.Cut(masked, " "); hasAny(opening, "if", "when", "once", "unless") || strings.HasSuffix(sentence, "?") {
		return noDeed
	}
	if outcome().MatchString(masked) {
		return changed
	}
	verbs := firstPerson().FindAllStringSubmatch(masked, -1)
	if verb := noSubject().FindStringSubmatch(masked); verb != nil && !hasAny(verb[1]+verb[2], orders...) {
		verbs = append(verbs, verb)
	}
	for _, verb := range verbs {
		switch reads, other := verb[1] != "", strings.ToLower(verb[2]); {
		case reads && (len(l.sources) == 0 || !hasAny(sentence, handedOver...)):
			claimed = looked
		case !reads && !thinking(other) && !hasAny(masked, inAnswer...):
			return changed
		}
	}
	return claimed
}

// checkDeed is for an action that no line of a log states. One may still show how a run of tests ended.
func (l *library) checkDeed(sentence string) Claim {
	unshown := Claim{Kind: Action, Status: Overclaimed, Reason: "no output, log or diff among the sources shows that this was done"}
	passes := hasAny(sentence, success...) && !strings.Contains(sentence, "fail")
	if !passes && !hasAny(sentence, "test", "tests", "suite", "pytest") {
		return unshown
	}
	counts := slices.DeleteFunc(text.Words(sentence), func(word string) bool { return word[0] > '9' })
	finding := unshown
	for _, line := range l.log {
		lacks := func(count string) bool { return !hasAny(line.Text, count) }
		switch failed := failure().MatchString(line.Text); {
		case failed && passes && len(counts) == 0:
			finding = Claim{Kind: ToolResult, Status: Contradicted, Reason: "the log shows a failure", Evidence: line}
		case finding.Status == Contradicted:
			// Only another run can undo a failure.
			if strings.HasPrefix(line.Text, "$ ") {
				finding = unshown
			}
		case !failed && hasAny(line.Text, success...) && !slices.ContainsFunc(counts, lacks):
			finding = Claim{Kind: Action, Status: Supported, Reason: "the log shows it", Evidence: line}
		}
	}
	return finding
}
