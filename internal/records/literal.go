package records

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

const maxLiteralDepth = 50

// Unpacked returns the list or object that a text spells, in JSON or as Python prints one,
// which is how a cell holds several values. Any other value comes back as it is.
func (v Value) Unpacked() Value {
	text := strings.TrimSpace(v.Text)
	if text == "" || text[0] != '[' && text[0] != '{' {
		return v
	}
	var inner Value
	if Decode([]byte(text), &inner) == nil {
		return inner
	}
	if inner, rest, ok := literal(text, 0); ok && rest == "" {
		return inner
	}
	return v
}

// punctuation says nothing that the order of the values does not, and NumPy prints no commas.
const punctuation = ",:= \u00a0\t\r\n"

// literal reads one Python value from the start of s. A call such as Document(id='a') is an object.
func literal(s string, depth int) (v Value, rest string, ok bool) {
	if s == "" || depth > maxLiteralDepth {
		return v, s, false
	}
	if s[0] == '\'' || s[0] == '"' {
		return quotedLiteral(s[1:], s[0])
	}
	word := s[:max(0, strings.IndexAny(s, punctuation+`[]{}()'"`))]
	if s = s[len(word):]; word != "" && s[0] != '(' {
		_, err := strconv.ParseFloat(word, 64)
		if word != "None" && word != "nan" {
			v = Value{Kind: '0', Text: word}
		}
		return v, s, err == nil || s[0] == '=' || word == "None" || word == "True" || word == "False"
	}
	closer := map[byte]string{'[': "]", '{': "}", '(': ")"}[s[0]]
	if closer == "" {
		return v, s, false
	}
	if v.Kind = '['; word != "" || closer == "}" {
		v.Kind = '{'
	}
	for s = strings.TrimLeft(s[1:], punctuation); !strings.HasPrefix(s, closer); s = strings.TrimLeft(s, punctuation) {
		var item Value
		if item, s, ok = literal(s, depth+1); ok && v.Kind == '{' && strings.IndexAny(s, ":=") == 0 {
			key := item.Text
			item, s, ok = literal(strings.TrimLeft(s, punctuation), depth+1)
			item.Key = key
		}
		if !ok {
			return v, s, false
		}
		v.Items = append(v.Items, item)
	}
	return v, s[1:], true
}

func quotedLiteral(s string, quote byte) (v Value, rest string, ok bool) {
	var text []byte
	for s != "" && s[0] != quote {
		r, _, tail, err := strconv.UnquoteChar(s, quote)
		if err != nil {
			// Python keeps a backslash that escapes nothing.
			r, tail = '\\', s[1:]
		}
		text, s = utf8.AppendRune(text, r), tail
	}
	return String(string(text)), strings.TrimPrefix(s, string(quote)), s != ""
}
