package deberta

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"citetrap/internal/records"
	"citetrap/internal/text"
)

// Tokenizer is SentencePiece's unigram model.
type Tokenizer struct {
	pieces                    map[string]piece
	longest                   int
	first, separator, unknown int32
}

type piece struct {
	id    int32
	score float64
}

const softHyphen = "\u00ad"

// unknownScore is below any piece's, so a character is unknown only when no piece covers it.
const unknownScore = -100

type tokenizerFile struct {
	Model struct {
		// Pieces holds a text and a score for each id.
		Pieces [][2]any `json:"vocab"`
	} `json:"model"`
}

// LoadTokenizer reads only the tokenizer of the model in a folder.
func LoadTokenizer(dir string) (*Tokenizer, error) {
	c, err := readConfig(dir)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(dir, TokenizerFile)
	file, err := records.Read[tokenizerFile](path)
	if err != nil {
		return nil, err
	}
	if len(file.Model.Pieces) > c.Vocabulary {
		return nil, fmt.Errorf("%s has %d pieces, but the model has only %d", path, len(file.Model.Pieces), c.Vocabulary)
	}
	t := &Tokenizer{pieces: make(map[string]piece, len(file.Model.Pieces))}
	for id, entry := range file.Model.Pieces {
		text, _ := entry[0].(string)
		score, _ := entry[1].(float64)
		t.pieces[text] = piece{int32(id), score}
		t.longest = max(t.longest, len(text))
	}
	for name, id := range map[string]*int32{"[CLS]": &t.first, "[SEP]": &t.separator, "[UNK]": &t.unknown, "[PAD]": new(int32)} {
		special, ok := t.pieces[name]
		if !ok {
			return nil, fmt.Errorf("%s has no %s piece", path, name)
		}
		*id = special.id
		// Text that spells a marker must not become one.
		delete(t.pieces, name)
	}
	return t, nil
}

// Input is what the model reads.
type Input struct {
	Tokens []int32 `json:"tokens"`
	// From and To are the extent of the text that the question is about.
	From int `json:"from"`
	To   int `json:"to"`
}

// Join makes an input of the text in question, those before it, and any after it, each with a separator behind.
func (t *Tokenizer) Join(before [][]int32, subject, after []int32) Input {
	in := Input{Tokens: []int32{t.first}}
	for _, part := range before {
		in.Tokens = append(append(in.Tokens, part...), t.separator)
	}
	if len(subject) == 0 {
		subject = []int32{t.unknown}
	}
	in.From, in.To = len(in.Tokens), len(in.Tokens)+len(subject)
	in.Tokens = append(append(in.Tokens, subject...), t.separator)
	if len(after) > 0 {
		in.Tokens = append(append(in.Tokens, after...), t.separator)
	}
	return in
}

// Encode returns the tokens of a text.
func (t *Tokenizer) Encode(s string) []int32 {
	var tokens []int32
	for word := range strings.FieldsFuncSeq(norm.NFKC.String(text.Unglue(strings.ReplaceAll(s, softHyphen, ""))), isBlank) {
		tokens = append(tokens, t.encodeWord("▁"+word)...)
	}
	return tokens
}

func isBlank(r rune) bool {
	return unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Cf) || r == utf8.RuneError
}

// encodeWord finds the likeliest split of a word into pieces.
func (t *Tokenizer) encodeWord(word string) []int32 {
	type step struct {
		piece
		start int
	}
	best := make([]step, len(word)+1)
	for end := 1; end < len(best); end++ {
		best[end].score = math.Inf(-1)
	}
	for start, first := range word {
		firstEnd := start + utf8.RuneLen(first)
		for end := firstEnd; end <= min(len(word), start+t.longest); end++ {
			p, ok := t.pieces[word[start:end]]
			if !ok && end == firstEnd {
				p, ok = piece{t.unknown, unknownScore}, true
			}
			if score := best[start].score + p.score; ok && score > best[end].score {
				best[end] = step{piece{p.id, score}, start}
			}
		}
	}
	var tokens []int32
	for end := len(word); end > 0; end = best[end].start {
		tokens = append(tokens, best[end].id)
	}
	slices.Reverse(tokens)
	return slices.CompactFunc(tokens, func(a, b int32) bool { return a == t.unknown && b == t.unknown })
}
