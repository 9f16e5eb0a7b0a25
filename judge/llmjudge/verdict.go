package llmjudge

import (
	"errors"
	"slices"
	"strings"

	"citetrap/internal/text"
	"citetrap/judge"
)

// The closed set of verdicts, as plain words.
const (
	positive      = `(?:fully )?(?:supported|entailed)|supports|entails|entailment|correct|true|yes`
	contradictory = `contradicted|contradicts|contradiction|refuted|refutes`
	negative      = `(?:not|not fully|only partly|only partially|partly|partially) (?:supported|entailed)|unsupported|partial|` +
		`misattributed|neutral|not enough info(?:rmation)?|not correct|incorrect|false|no`
	anyVerdict = `(?:(` + positive + `)|(` + contradictory + `)|(` + negative + `))`
	verdictKey = `(?:final[ _])?(?:verdict|label|judge?ment|decision|result|answer|classification)`
)

var (
	onlyVerdict = text.Pattern(`^` + anyVerdict + `$`)
	// A clause that states a verdict, perhaps with a reason after it.
	verdictClause = text.Pattern(`^(?:(?:so|therefore|thus) )?(?:(?:(?:the|my) )?` + verdictKey + ` (?:is )?|(?:(?:the|this) claim|it|this) is )?` +
		anyVerdict + `(?: (?:because|since|as|the|this|by the|by this|by both) .*)?$`)
	hedge      = text.Pattern(`^(?:but|however|except|unless|if|although|though|only)\b|\b(?:in part|partly|partially)$`)
	clauseSpan = text.Pattern(`[^?.,;:!\n()|/=<>—–]+\??`)
	connective = text.Pattern(`\s(?:-|or|and)\s`)
	notLetters = text.Pattern(`[^\pL?]+`)
	// Inside a JSON string a quote is escaped, so this matches only real keys.
	jsonVerdict = text.Pattern(`(?i)"(?:` + verdictKey + `|(?:is_)?supported)"\s*:\s*("[^"]*"|true|false)`)
)

// plain drops case, Markdown, quotes and the underscore of NOT_SUPPORTED.
func plain(s string) string {
	return strings.TrimSpace(notLetters().ReplaceAllString(strings.ToLower(s), " "))
}

func labelOf(match []string) judge.Label {
	switch {
	case match == nil:
		return ""
	case match[1] != "":
		return judge.Supported
	case match[2] != "":
		return judge.Contradicted
	default:
		return judge.Misattributed
	}
}

// oneVerdict reads text that is a verdict and nothing else.
func oneVerdict(s string) judge.Label { return labelOf(onlyVerdict().FindStringSubmatch(plain(s))) }

func verdictsInJSON(object []byte) []judge.Label {
	var verdicts []judge.Label
	for _, field := range jsonVerdict().FindAllStringSubmatch(string(object), -1) {
		verdicts = append(verdicts, verdictsInProse(field[1])...)
	}
	return verdicts
}

// verdictsInProse takes a verdict only from a clause that states one, so that
// "nothing is contradicted" and "I cannot say whether it is supported" hold none.
func verdictsInProse(prose string) []judge.Label {
	var verdicts []judge.Label
	clauses := clauseSpan().FindAllString(connective().ReplaceAllString(prose, ","), -1)
	for i := range clauses {
		clauses[i] = plain(clauses[i])
	}
	clauses = slices.DeleteFunc(clauses, func(clause string) bool { return clause == "" })
	saidYes := false
	for i, clause := range clauses {
		label := labelOf(verdictClause().FindStringSubmatch(clause))
		switch {
		case label == "" || strings.HasSuffix(clause, "?"):
		case label == judge.Supported && (hedge().MatchString(clause) || i+1 < len(clauses) && hedge().MatchString(clauses[i+1])):
			// "Supported, but not the date" is two verdicts.
			verdicts = append(verdicts, judge.Supported, judge.Misattributed)
		case clause == "yes":
			saidYes = true
		default:
			verdicts = append(verdicts, label)
		}
	}
	// In "Yes, it is contradicted" the first word is no verdict.
	if saidYes && !slices.Contains(verdicts, judge.Contradicted) {
		verdicts = append(verdicts, judge.Supported)
	}
	return verdicts
}

// agreed returns what all the verdicts say. A contradicted claim is also not supported, so those two agree.
func agreed(verdicts []judge.Label) (judge.Label, error) {
	rejects := func(label judge.Label) bool { return label != judge.Supported }
	switch {
	case len(verdicts) == 0:
		return "", errors.New("held no verdict")
	case slices.Contains(verdicts, judge.Supported) && slices.ContainsFunc(verdicts, rejects):
		return "", errors.New("held two verdicts")
	case slices.Contains(verdicts, judge.Contradicted):
		return judge.Contradicted, nil
	default:
		return verdicts[0], nil
	}
}
