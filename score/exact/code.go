package exact

import (
	"slices"
	"strings"

	"citetrap/internal/text"
)

// Code returns the words of a block of code that must come from a passage, or for a value from the question, and do not.
func Code(block string, passages []string, question string) (missing []string) {
	c := newCodeCheck(block, passages, question)
	for line := range strings.Lines(strings.ReplaceAll(block, "\\\n", " ")) {
		line = strings.TrimSpace(comment().ReplaceAllString(line, ""))
		switch {
		case c.inProgram:
			c.program(line)
		case !c.setting(line):
			c.commands(line)
		}
	}
	return c.missing
}

// InlineCode is Code for the spans of code in a sentence. A span may be output or a word under discussion, so only
// flags, the subcommands of a known command and names like max_age are checked, and the question may supply any of them.
func InlineCode(sentence string, passages []string, question string) (missing []string) {
	spans := strings.Split(sentence, "`")
	if len(spans) < 3 {
		return nil
	}
	c := newCodeCheck(sentence, append(slices.Clip(passages), question), "")
	for i := 1; i+1 < len(spans); i += 2 {
		words := argument().FindAllString(spans[i], -1)
		if len(words) == 0 || isShell(words[0]) {
			continue
		}
		if name := strings.TrimSuffix(strings.TrimRight(words[0], ":"), "()"); compoundName().MatchString(name) {
			c.name(name)
		}
		if len(words) > 1 && c.showsCommand(words[0]) && c.isSubcommand(words[0], words[1]) {
			c.name(words[1])
		}
		for _, word := range words {
			c.flag(word)
		}
	}
	return c.missing
}

var (
	// codeWord is a name, a number or a flag.
	codeWord = text.Pattern(`-{0,2}[\pL\pN_]+(?:-[\pL\pN_]+|\.\d+)*`)
	// argument is a word of a command line, with what it quotes or brackets.
	argument = text.Pattern(`(?:"[^"]*"|'[^']*'|<[\pL][^<>]*>|\S)+`)
	comment  = text.Pattern(`(?:^|\s)(?:#|//)(?:[\s!].*|$)|^\s*(?:#|//).*`)
	// keyed is a key with its value: after a colon, after an equals sign, or in the query of a URL.
	keyed        = text.Pattern(`(?:^|[\s{(,?&])["']?([\pL_][\w.-]*)["']?(?::\s+|["']:|:$|\s*=\s*)("[^"]*"|'[^']*'|[^\s,&(){}"']*)`)
	call         = text.Pattern(`(?:([\pL_]\w*)(?:\.\w+)*\.)?([\pL_]\w*)\(`)
	compoundName = text.Pattern(`^\pL+(?:_\w+|\p{Ll}\p{Lu}\p{Ll}\w*)$`)
)

// codeCheck gathers what a piece of code has and its sources lack.
type codeCheck struct {
	// source is the text of the passages.
	source string
	// given holds its words, and asked those of the question, in lower case.
	given, asked map[string]bool
	// open holds the words after which a passage has a placeholder, so that any value may follow them.
	open map[string]bool
	// own holds the names that the code itself defines.
	own       map[string]bool
	inProgram bool
	missing   []string
}

func newCodeCheck(code string, passages []string, question string) *codeCheck {
	source := strings.Join(passages, "\n")
	c := &codeCheck{
		source: source, given: codeWords(source), asked: codeWords(question),
		open: map[string]bool{}, inProgram: isProgram(code),
	}
	c.own = OwnNames(code, c.inProgram)
	words := strings.Fields(strings.NewReplacer("`", " ", "=", " ").Replace(source))
	for i := 1; i < len(words); i++ {
		// In prose, "my" and "some" are only words, and a lone brace opens a block.
		word := strings.Trim(words[i], `"'.,`)
		if len(word) > 1 && (word[0] == '[' || isPlaceholder(word) && !isExampleWord(word)) || isCapitals(word) {
			c.open[strings.ToLower(strings.Trim(words[i-1], `"':`))] = true
		}
	}
	return c
}

// codeWords returns the words of a text, and the parts of those with a hyphen. A flag is there with one dash and with none.
func codeWords(s string) map[string]bool {
	words := map[string]bool{}
	for _, word := range codeWord().FindAllString(strings.ToLower(strings.ReplaceAll(s, `\_`, "_")), -1) {
		bare := strings.TrimLeft(word, "-")
		words[bare] = true
		if bare != word || strings.Contains(bare, "-") {
			words["-"+bare] = true
		}
		for part := range strings.SplitSeq(bare, "-") {
			words[part] = true
		}
	}
	return words
}

func (c *codeCheck) lack(word string) {
	if !slices.Contains(c.missing, word) {
		c.missing = append(c.missing, word)
	}
}

// name checks a command, a subcommand, a key or a function.
func (c *codeCheck) name(name string) {
	if isPlaceholder(name) {
		return
	}
	for _, word := range codeWord().FindAllString(name, -1) {
		if lower := strings.ToLower(strings.TrimLeft(word, "-")); !c.given[lower] && !c.own[word] {
			c.lack(word)
		}
	}
}

// flag checks a word if it is a flag, and reports whether it is. "-it" may be "-i -t".
func (c *codeCheck) flag(word string) bool {
	word, _, _ = strings.Cut(word, "=")
	name := strings.ToLower(strings.TrimLeft(word, "-"))
	if !strings.HasPrefix(word, "-") || !isBare(name) {
		return false
	}
	bundled := word[1] != '-' && !strings.ContainsFunc(name, func(letter rune) bool { return !c.given["-"+string(letter)] })
	if !c.given["-"+name] && !bundled && name != "help" {
		c.lack(word)
	}
	return true
}

// value checks what follows a key, a flag or a command. Paths, hosts and free text are the writer's own.
func (c *codeCheck) value(after, value string) {
	value, after = strings.Trim(value, `"',;`), strings.ToLower(after)
	lower := strings.ToLower(value)
	switch {
	case codeWord().FindString(value) != value, value == "", c.own[value], c.open[after], namesAThing(after):
	case isPlaceholder(value), isCapitals(value), isLiteral(lower), c.given[lower], c.asked[lower]:
	case c.given[leadingDigits(lower)], c.asked[leadingDigits(lower)]:
		// "30s" may be written "30 seconds".
	default:
		c.lack(value)
	}
}

// setting checks a line of configuration, and reports whether it is one.
func (c *codeCheck) setting(line string) bool {
	if section, ok := strings.CutPrefix(line, "["); ok {
		// What follows a dot is often the writer's own name, as in [job.nightly].
		c.name(codeWord().FindString(section))
		return true
	}
	line = strings.TrimLeft(strings.TrimPrefix(line, "- "), "{ ")
	at := keyed().FindStringSubmatchIndex(line)
	if at == nil || at[0] > 0 {
		return false
	}
	// "DEBUG=1 mill start" is a command.
	if line[at[3]] == '=' && strings.Contains(line[at[1]:], " ") {
		return false
	}
	c.keys(line)
	return true
}

// keys checks every key of a line, and its value. A key that only opens a section may be a name from the question.
func (c *codeCheck) keys(line string) {
	for _, pair := range keyed().FindAllStringSubmatch(line, -1) {
		key, value := pair[1], pair[2]
		if value != "" || !c.asked[strings.ToLower(key)] {
			c.name(key)
		}
		// In a program, a word without quotes is a variable.
		if !c.own[key] && (!c.inProgram || !isBare(value)) {
			c.value(key, value)
		}
	}
}

// program checks the functions that a line calls, and the keys that it passes to them. The standard library's are free.
func (c *codeCheck) program(line string) {
	standard := false
	for _, match := range call().FindAllStringSubmatch(WithoutText(line), -1) {
		receiver, function := strings.ToLower(match[1]), match[2]
		if isStandard(strings.ToLower(function)) || isStandard(receiver) && !c.given[receiver] {
			standard = true
		} else {
			c.name(function)
		}
	}
	if !standard && !isStandard(codeWord().FindString(line)) {
		c.keys(line)
	}
}
