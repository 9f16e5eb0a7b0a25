package exact

import (
	"slices"
	"strings"
	"unicode"

	"citetrap/internal/text"
)

// This file tells the words that a writer of code chooses freely from those that a source must give.

var (
	// isStandard knows the keywords and the standard libraries of common languages.
	isStandard = text.WordSet("builtins")
	// isPrefix knows the prompts and the words that may stand before a command.
	isPrefix = text.Among("$ % > PS> sudo env export time nohup exec xargs then do else")
	// isShell knows the commands of any shell, whose arguments no product's manual need give.
	isShell = text.Among("cd ls pwd cat echo printf mkdir rm cp mv ln touch chmod chown source . unset grep sed awk find head tail " +
		"less sort wc tee tar unzip which sleep exit vi vim nano curl wget jq ssh venv for while if fi done EOF")
	isLiteral     = text.Among("true false null none nil localhost")
	isExampleWord = text.Among("my your our some something example sample demo foo bar baz xxx abc123 myapp mypackage myproject placeholder")
	isThingWord   = text.Among("name id label title tag message user username password token secret host " +
		"dir directory file path out output o m")

	// definition finds the names that code declares, assigns at the start of a line, takes as parameters or reads as $NAME.
	definition = text.Pattern(`(?m)\b(?:def|func|function|fn|class|const|let|var|as|for) +([\w, ]+(?:\([^)]*\))?)` +
		`|^\s*([\w, ]+?) *:?= |\$\{?(\w+)`)
	quotedText = text.Pattern(`"[^"]*"|'[^']*'`)
)

// isProgram reports whether a block calls functions, and is not a list of settings that holds an expression.
func isProgram(block string) bool {
	for line := range strings.Lines(quotedText().ReplaceAllString(block, "")) {
		first, _, _ := strings.Cut(strings.TrimLeft(line, "- \t"), " ")
		declares := first == "import" || first == "const" || first == "let" || first == "var" || strings.Contains(line, ":=")
		isKey := strings.HasSuffix(first, ":") && !strings.Contains(first, "(")
		if declares || !isKey && call().MatchString(comment().ReplaceAllString(line, "")) {
			return true
		}
	}
	return false
}

// OwnNames returns the names that code defines. Outside a program, what stands before an equals sign is a key.
func OwnNames(code string, program bool) map[string]bool {
	own := map[string]bool{"self": true, "this": true}
	for _, match := range definition().FindAllStringSubmatch(code, -1) {
		names := match[3]
		if program {
			names += match[1] + match[2]
		}
		for _, name := range codeWord().FindAllString(names, -1) {
			own[name] = true
		}
	}
	return own
}

// NameParts splits max_attempts, maxAttempts and max.attempts into their words, in lower case. The sign of a unit, such as %, is a word.
func NameParts(name string) []string {
	var spaced []rune
	letters := []rune(name)
	for i, r := range letters {
		// The last capital of "GiB" opens no word.
		if i > 0 && i+1 < len(letters) && unicode.IsUpper(r) && !unicode.IsUpper(letters[i-1]) && unicode.IsLetter(letters[i+1]) {
			spaced = append(spaced, ' ')
		}
		spaced = append(spaced, unicode.ToLower(r))
	}
	return strings.FieldsFunc(string(spaced), func(r rune) bool { return r == ' ' || r == '`' || r != '%' && unicode.IsPunct(r) })
}

// WithoutText returns a line of code without its comment, and with its strings emptied.
func WithoutText(line string) string {
	return comment().ReplaceAllString(quotedText().ReplaceAllString(line, `""`), "")
}

// isPlaceholder reports whether a word shows that it stands for the reader's own: <dir>, $HOME, my-app, doSomething.
func isPlaceholder(word string) bool {
	return strings.ContainsAny(word, "<${") || slices.ContainsFunc(NameParts(word), isExampleWord)
}

// namesAThing reports whether a key or a flag takes a name that the reader makes up, as --name and log_file do.
func namesAThing(key string) bool {
	words := NameParts(key)
	return len(words) > 0 && isThingWord(words[len(words)-1])
}

// isBare reports whether a word is one name, and no number, path, flag or placeholder.
func isBare(word string) bool {
	return word != "" && unicode.IsLetter([]rune(word)[0]) && codeWord().FindString(word) == word
}

func isCapitals(word string) bool {
	return isBare(word) && !strings.ContainsFunc(word, unicode.IsLower)
}

func leadingDigits(word string) string {
	return word[:len(word)-len(strings.TrimLeft(word, "0123456789."))]
}
