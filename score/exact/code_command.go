package exact

import (
	"slices"
	"strings"
)

// commands checks each command of a line of shell, or a directive such as "listen 443".
func (c *codeCheck) commands(line string) {
	words := argument().FindAllString(line, -1)
	for len(words) > 0 {
		end := slices.IndexFunc(words, func(word string) bool { return strings.Trim(word, "|&;") == "" || word == "--" })
		if end < 0 {
			end = len(words)
		}
		c.command(words[:end])
		words = words[min(end+1, len(words)):]
	}
}

func (c *codeCheck) command(words []string) {
	for len(words) > 0 && (isPrefix(words[0]) || strings.Contains(words[0], "=") && words[0][0] != '-') {
		c.keys(words[0])
		words = words[1:]
	}
	if len(words) > 2 && strings.HasPrefix(words[0], "py") && words[1] == "-m" {
		words = words[2:]
	}
	switch {
	case len(words) == 0:
	case isShell(words[0]), isCapitals(words[0]):
		// Only what a request sends is the documented product's.
		for _, word := range words[1:] {
			if strings.ContainsAny(word, "?{") && words[0] != "echo" {
				c.keys(word)
			}
		}
	case words[0][0] == '-':
		c.arguments("", words)
	default:
		if isBare(words[0]) {
			c.name(words[0])
		}
		c.arguments(words[0], words[1:])
	}
}

// arguments checks what follows a command. The question may name a thing to act on, but not what the command can do.
func (c *codeCheck) arguments(command string, words []string) {
	after := command
	for i, word := range words {
		flag, value, _ := strings.Cut(word, "=")
		switch {
		case c.flag(word):
			c.value(flag, value)
		case strings.HasPrefix(word, ">"):
			return
		case i == 0 && c.isSubcommand(command, word):
			c.name(word)
		default:
			c.value(after, word)
		}
		after = word
	}
}

// isSubcommand reports whether the word after a command is a plain one, where the passages do not leave it to the reader.
func (c *codeCheck) isSubcommand(command, word string) bool {
	plain := isBare(word) && !isCapitals(word) && !isPlaceholder(word) && !strings.ContainsAny(word, "0123456789")
	return plain && isBare(command) && !namesAThing(command) && (c.showsCommand(command) || !c.open[strings.ToLower(command)])
}

// showsCommand reports whether a span or a line of the passages starts with the command and then a plain word.
func (c *codeCheck) showsCommand(command string) bool {
	for _, start := range strings.FieldsFunc(c.source, func(r rune) bool { return r == '`' || r == '\n' }) {
		if rest, ok := strings.CutPrefix(strings.TrimLeft(start, "$ \t"), command+" "); ok && rest >= "a" && rest < "{" {
			return true
		}
	}
	return false
}
