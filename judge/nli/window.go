package nli

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/text"
	"citetrap/judge/nli/deberta"
)

const (
	// mostWindows bounds the work on long evidence: only the windows that share most with the claim are read.
	mostWindows = 3
	// excerptSentences is the most that an excerpt holds.
	excerptSentences = 5
	// longestToken is the most letters in one token.
	longestToken = 16
)

// Public label sets come in Penn Treebank's spelling, which the model was not trained on.
var (
	treebank   = strings.NewReplacer("-LRB-", "(", "-RRB-", ")", "-LSB-", "[", "-RSB-", "]", "-COLON-", ":", "``", `"`, "''", `"`)
	looseMarks = regexp.MustCompile(` ([,.;:!?%)\]]|'s\b|n't\b)|([($\[]) `)
)

func tidy(s string) string { return looseMarks.ReplaceAllString(treebank.Replace(s), "$1$2") }

// sentence is a sentence of the evidence, or a piece of a very long one.
type sentence struct {
	// text is as the passage spells it.
	text   string
	tokens []int32
	// passage is its place in the evidence.
	passage int
	// holds lists the places, among the claim's content words, of those that it has.
	holds []int
}

// layout is a claim with its evidence, ready to be cut to the model's length.
type layout struct {
	model *deberta.Model
	claim []int32
	// words are the claim's content words, and titled marks those that a title holds.
	words     []text.Term
	titled    []bool
	titles    [][]int32
	sentences []sentence
	// room is the number of tokens left for evidence.
	room int
}

func newLayout(model *deberta.Model, claim string, evidence []corpus.Passage) *layout {
	l := &layout{model: model, claim: model.Encode(claim)}
	l.room = model.MaxTokens() - deberta.MarkerTokens - len(l.claim)
	terms := text.Read(claim)
	l.words = slices.DeleteFunc(slices.Clone(terms), func(t text.Term) bool { return !t.Content() })
	l.titled = make([]bool, len(l.words))
	for at, passage := range evidence {
		var title []int32
		if passage.Title != "" {
			title = model.Encode(tidy(passage.Title) + ":")
			for _, word := range held(terms, tidy(passage.Title)) {
				l.titled[word] = true
			}
		}
		l.titles = append(l.titles, title[:min(len(title), l.room/4)])
		for line := range strings.Lines(passage.Text) {
			for _, original := range text.Sentences(line) {
				for _, piece := range pieces(model, tidy(original), l.room-l.room/4) {
					l.sentences = append(l.sentences, sentence{original, model.Encode(piece), at, held(terms, piece)})
				}
			}
		}
	}
	return l
}

// held returns the places, among the content words of terms, of those that s has.
func held(terms []text.Term, s string) []int {
	var places []int
	place := 0
	for i, at := range text.NewBag(s).Find(terms) {
		if terms[i].Content() {
			if at != text.Absent {
				places = append(places, place)
			}
			place++
		}
	}
	return places
}

// pieces cuts s between words into parts of at most limit tokens.
func pieces(model *deberta.Model, s string, limit int) []string {
	letters := []rune(s)
	// The length test saves encoding a huge text again at every level.
	if len(letters) < 2 || len(letters) <= longestToken*limit && len(model.Encode(s)) <= limit {
		return []string{s}
	}
	middle := len(letters) / 2
	if space := slices.Index(letters[middle:middle+middle/2], ' '); space >= 0 {
		middle += space
	}
	return append(pieces(model, string(letters[:middle]), limit), pieces(model, string(letters[middle:]), limit)...)
}

// premise joins sentences, with a passage's title before the first from it.
func (l *layout) premise(sentences []sentence) []int32 {
	var tokens []int32
	for i, s := range sentences {
		if i == 0 || s.passage != sentences[i-1].passage {
			tokens = append(tokens, l.titles[s.passage]...)
		}
		tokens = append(tokens, s.tokens...)
	}
	return tokens
}

func (l *layout) input(sentences []sentence) []int32 {
	return l.model.Join(l.premise(sentences), l.claim)
}

// lacking returns the claim's content words that neither a title nor these sentences hold.
func (l *layout) lacking(sentences []sentence) []text.Term {
	found := l.covered(sentences)
	var words []text.Term
	for i, word := range l.words {
		if !found[i] {
			words = append(words, word)
		}
	}
	return words
}

func (l *layout) covered(sentences []sentence) []bool {
	found := slices.Clone(l.titled)
	for _, s := range sentences {
		for _, word := range s.holds {
			found[word] = true
		}
	}
	return found
}

// windows returns the evidence whole if it fits, and otherwise its most promising stretches.
func (l *layout) windows() [][]sentence {
	var all [][]sentence
	for start, end := 0, 0; start < len(l.sentences); start = end {
		for end = start + 1; end < len(l.sentences) && len(l.premise(l.sentences[start:end+1])) <= l.room; {
			end++
		}
		all = append(all, l.sentences[start:end])
	}
	slices.SortStableFunc(all, func(a, b []sentence) int { return cmp.Compare(len(l.lacking(a)), len(l.lacking(b))) })
	return all[:min(len(all), mostWindows)]
}

// excerpt returns the few sentences that hold most of the claim between them, in their order.
// It joins facts that lie windows apart, and spares the model what would distract it.
func (l *layout) excerpt() []sentence {
	var places []int
	var chosen []sentence
	for len(chosen) < excerptSentences {
		best, gain := l.mostTelling(chosen)
		if best < 0 || gain == 0 && len(chosen) > 0 {
			break
		}
		at, _ := slices.BinarySearch(places, best)
		longer := slices.Insert(slices.Clone(chosen), at, l.sentences[best])
		if len(l.premise(longer)) > l.room {
			break
		}
		places, chosen = slices.Insert(places, at, best), longer
	}
	return chosen
}

// mostTelling returns the place of the sentence that adds most of the claim's words to those chosen, or -1.
func (l *layout) mostTelling(chosen []sentence) (best, gain int) {
	found := l.covered(chosen)
	best = -1
	for at, s := range l.sentences {
		added := 0
		for _, word := range s.holds {
			if !found[word] {
				added++
			}
		}
		if best < 0 || added > gain || added == gain && len(s.holds) > len(l.sentences[best].holds) {
			best, gain = at, added
		}
	}
	return best, gain
}
