package ledger

import (
	"strings"

	"citetrap/internal/text"
)

// sort is the kind of list that would hold a symbol.
type sort string

const (
	method   sort = "method"
	endpoint sort = "endpoint"
	option   sort = "flag"
	key      sort = "setting"
)

// symbol is a name from a program's interface. Its spelling alone tells its sort.
type symbol struct {
	sort sort
	// name is the last part of written, and owner what stands before it: a receiver, a section, a command or an HTTP method.
	written, name, owner string
	// before is the text that leads up to it.
	before string
	// chained says that it is called on the result of another call.
	chained bool
}

// longestBefore, in bytes, bounds the text that is kept with a symbol.
const longestBefore = 80

var symbolPattern = text.Pattern(
	"(?:\\b(GET|POST|PUT|PATCH|DELETE|HEAD)\\b[\\s|`]+(?:https?://[^/\\s]+)?|`|^[\"']?)(/[\\w{}<>:$./-]*[\\w}>])|" +
		"(?:^|[\\s`(\\[,])(--[a-z][\\w-]+)|" +
		`(\.?[A-Za-z_$][\w$]*(?:(?:\.|::|->)[A-Za-z_$][\w$]*)*)(?:<\w+>)?\(`)

// symbolsIn finds the endpoints, flags and calls of a sentence or a line of code.
func symbolsIn(s string, inCode bool) (symbols []symbol) {
	if !strings.ContainsAny(s, "(/") && !strings.Contains(s, "--") {
		return nil
	}
	ticks, counted := 0, 0
	for _, at := range symbolPattern().FindAllStringSubmatchIndex(s, -1) {
		group := func(n int) string { return s[max(at[2*n], 0):max(at[2*n+1], 0)] }
		ticks, counted = ticks+strings.Count(s[counted:at[0]], "`"), at[0]
		y, quoted := symbol{before: s[max(at[0]-longestBefore, 0):at[0]]}, inCode || ticks%2 == 1
		switch call, after := strings.TrimPrefix(group(4), "."), s[at[1]:]; {
		case group(2) != "":
			y.sort, y.name, y.owner, y.written = endpoint, group(2), group(1), strings.TrimSpace(group(1)+" "+group(2))
		case group(3) != "":
			y.sort, y.name, y.written = option, group(3), group(3)
			if quoted {
				y.owner = commandOf(y.before)
			}
		case quoted, strings.HasPrefix(after, ")"), strings.ContainsAny(call, "._"), at[0] == 0 && !strings.HasPrefix(after, "s)"):
			y.sort, y.name, y.written, y.chained = method, lastPart(call), call+"()", group(4)[0] == '.'
			y.owner = strings.TrimRight(strings.TrimSuffix(call, y.name), ".:->")
		default:
			continue
		}
		symbols = append(symbols, y)
	}
	return symbols
}

// commandOf returns the program that a command line starts with, if it starts with one.
func commandOf(line string) string {
	if words := strings.Fields(line[strings.LastIndexAny(line, "`|;&$")+1:]); len(words) > 0 && words[0][0] != '-' {
		return words[0]
	}
	return ""
}

func lastPart(name string) string { return name[strings.LastIndexAny(name, ".:>")+1:] }

// squash lets max_attempts, maxAttempts and MAX-ATTEMPTS be one name.
func squash(name string) string { return separators.Replace(strings.ToLower(name)) }

var separators = strings.NewReplacer("_", "", "-", "")
