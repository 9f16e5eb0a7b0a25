package trap

import (
	"slices"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/text"
)

var (
	aside = text.Pattern(` \([^()]*\)`)
	// addition matches where a sentence that is already whole goes on with more about its subject.
	addition = text.Pattern(`(?:, (?:and )?| and | )(?:(?:which|who|that) (?:is|was|has|had) |(?:originally|first|best|currently|also) )?` +
		`(?:(?:written|produced|directed|created|developed) and \w+ed |based |known |written |built |held |[a-z]{3,}ed )(?:by|in|on|at|for|as|from) |,? starring |, (?:which|who) `)
	saysWhatItIs = text.Pattern(`\b(?:is|was|are|were) (?:an?|the) [^()]*[\pL\d)"]$`)
	// refersBack matches a sentence that needs the one before it.
	refersBack = text.Pattern(`(?i)^(?:[^,]{0,25}\b(?:this|these|those|that|however|later|then|following|after|both|other|others|there|subsequently|they|their)\b)|\b(?:the latter|the former|the same|again|another)\b`)
)

// without returns a page's text less what tells: an aside in brackets where that is
// enough, or else the sentence and those that lean on it. The opening sentence says what
// the page is about, so it can lose only an aside or its end. It fails if that still tells.
func without(page corpus.Passage, tells func(string) bool) (string, bool) {
	var kept []string
	afterCut := false
	for i, sentence := range text.Sentences(page.Text) {
		sentence = aside().ReplaceAllStringFunc(sentence, func(s string) string {
			if tells(s) {
				return ""
			}
			return s
		})
		switch {
		case i == 0 && tells(sentence):
			if sentence = opening(sentence, tells); sentence == "" {
				return "", false
			}
			kept, afterCut = append(kept, sentence), true
		case tells(sentence), afterCut && !resumes(page, sentence):
			afterCut = true
		default:
			kept, afterCut = append(kept, sentence), false
		}
	}
	left := strings.Join(kept, " ")
	return left, left != "" && !strings.HasSuffix(left, ":")
}

// opening returns the longest start of a sentence that is a whole sentence and does not tell, or "".
func opening(sentence string, tells func(string) bool) string {
	for _, at := range slices.Backward(addition().FindAllStringIndex(sentence, -1)) {
		start := strings.TrimSuffix(sentence[:at[0]], ",")
		words := text.Words(start)
		if !tells(start) && saysWhatItIs().MatchString(start) && balanced(start) && !text.IsStop(words[len(words)-1]) && !unfinished().MatchString(start) {
			return start + "."
		}
	}
	return ""
}

var unfinished = text.Pattern(`(?:ly|ed|written|known|best|well|who \w+|\b(?:is|was) the \w+)$`)

func balanced(s string) bool {
	return strings.Count(s, "(") == strings.Count(s, ")") && strings.Count(s, `"`)%2 == 0
}

// resumes reports whether a sentence opens on the page's own subject, so that it can follow any other.
func resumes(page corpus.Passage, sentence string) bool {
	lead := text.Sentences(page.Text)[0]
	if before, after, ok := strings.Cut(sentence, ", "); ok && len(text.Words(before)) <= 4 && holds(before, "in", "on", "since", "as of") {
		sentence = after
	}
	words := append(text.Words(sentence), "", "")
	if refersBack().MatchString(sentence) || !balanced(sentence) {
		return false
	}
	isPerson := holds(page.Text, "he", "she", "his", "her") && givesLife().MatchString(lead)
	switch pronoun := pronouns[words[0]]; {
	case pronoun != "":
		return isPerson == (pronoun != "it")
	case words[0] == "the":
		return holds(lead, words[1])
	default:
		return !text.IsStop(words[0]) && holds(subject(page), words[0])
	}
}

var givesLife = text.Pattern(`\bborn\b|\d ?– ?`)
