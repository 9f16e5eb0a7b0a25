package ledger

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"citetrap/internal/prose"
	"citetrap/internal/text"
	"citetrap/score/exact"
)

var (
	assignment = text.Pattern(`(\w+)(?:,\s*\w+)?\s*:?=\s*(?:await |new |&)*(?:[\w.]+\.)?([A-Z]\w*|(?:new|create|open|connect)\w*)[({]`)

	// anyInstance knows the names that examples give to the object of whatever API they show.
	anyInstance = text.Among("client api sdk c cli svc service")
	programs    = strings.Fields("go py pyi python js javascript ts typescript rs rust java rb ruby c h cpp cs php")
	shells      = strings.Fields("sh bash shell zsh console")
	extensions  = strings.Fields("md txt json yaml yml toml ini conf cfg env csv log properties xml html pdf sh sql db")
)

// isProgram tells, by a language or an extension, code whose assignments are no settings.
func isProgram(kind string) bool { return slices.Contains(programs, strings.TrimPrefix(kind, ".")) }

// scope is what an answer's names stand for.
type scope struct {
	*library
	// instances says which names hold an object of the sources' API, and defined which the answer's code defines.
	instances, defined map[string]bool
}

func (l *library) scopeOf(pieces []prose.Piece) scope {
	s := scope{l, map[string]bool{}, map[string]bool{}}
	for _, p := range pieces {
		if p.Code {
			maps.Copy(s.defined, exact.OwnNames(p.Text, true))
		}
		for _, constructed := range assignment().FindAllStringSubmatch(p.Text, -1) {
			s.instances[constructed[1]] = l.surface.spelled[squash(constructed[2])]
		}
	}
	return s
}

// absentFromProse takes a span of code for a setting if it gives a key a value, or names a key in a known section.
func (s scope) absentFromProse(sentence string) []symbol {
	symbols, spans := symbolsIn(sentence, false), strings.Split(sentence, "`")
	for i := 1; i < len(spans); i += 2 {
		span := spans[i]
		section, _, dotted := strings.Cut(span, ".")
		isFile := slices.Contains(extensions, lastPart(span)) || isProgram(lastPart(span))
		if dotted && s.surface.sections[squash(section)] && !isFile && !strings.ContainsAny(span, " (=:/*") {
			symbols = append(symbols, keyNamed(span))
		} else if keys := keysIn(span); len(keys) == 1 && strings.HasPrefix(span, keys[0].written) && !strings.Contains(span, "(") {
			symbols = append(symbols, keys...)
		}
	}
	return s.absent(symbols, false)
}

// absentFromCode takes a block for settings if one of its keys is a known one. Others may be a request's or another tool's.
func (s scope) absentFromCode(block, language string) []symbol {
	var symbols, keys []symbol
	for line := range strings.Lines(block) {
		line = strings.TrimSpace(line)
		keys = append(keys, keysIn(line)...)
		symbols = append(symbols, symbolsIn(exact.WithoutText(line), true)...)
	}
	isKnown := func(y symbol) bool { return s.surface.keys[squash(y.name)] }
	if !isProgram(language) && !slices.Contains(shells, language) && slices.ContainsFunc(keys, isKnown) {
		symbols = append(symbols, keys...)
	}
	return s.absent(symbols, true)
}

func keyNamed(name string) symbol { return symbol{sort: key, written: name, name: lastPart(name)} }

func keysIn(line string) (keys []symbol) {
	for _, one := range settingsIn(prose.Statement{Form: prose.Code, Text: line}) {
		keys = append(keys, keyNamed(one.name))
	}
	return keys
}

// absent keeps the symbols that are missing from the sources' list of their sort.
func (s scope) absent(symbols []symbol, inCode bool) []symbol {
	return slices.DeleteFunc(symbols, func(y symbol) bool { return s.surface.lists[y.sort] == nil || s.has(y) || !s.belongs(y, inCode) })
}

// has reports whether the sources have a symbol. However a source is laid out, a name that it spells is not invented.
func (s scope) has(y symbol) bool {
	if y.sort == endpoint {
		return s.surface.hasEndpoint(y)
	}
	return y.sort == method && s.defined[y.name] || s.surface.spelled[squash(y.name)]
}

// belongs reports whether a symbol is used as a part of the sources' interface, and is not the language's or another tool's.
func (s scope) belongs(y symbol, inCode bool) bool {
	root, _, _ := strings.Cut(cmp.Or(y.owner, y.name), ".")
	switch owner := lastPart(y.owner); {
	case y.sort == key:
		return y.name[0] >= 'a' || s.surface.shouted && y.name == strings.ToUpper(y.name)
	case y.sort == option:
		return y.owner == "" || s.surface.spelled[squash(y.owner)]
	case y.sort == endpoint:
		return y.owner != "" || pathPrefix().MatchString(y.name)
	case s.instances[y.owner], s.isSubject(owner):
		return true
	case builtin(strings.ToLower(root)):
		return false
	case owner != "":
		return anyInstance(owner) || !inCode && s.surface.spelled[squash(owner)] && !s.surface.keys[squash(owner)]
	default:
		// In code a bare call may be the reader's own function.
		return !inCode || y.chained && y.before == ""
	}
}

// isSubject reports whether a source is named for this word, as cache.md is for the receiver in cache.get().
func (l *library) isSubject(name string) bool {
	words := exact.NameParts(name)
	return len(words) > 0 && slices.Contains(exact.NameParts(l.titles), words[len(words)-1])
}
