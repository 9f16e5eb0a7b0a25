package ledger

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"citetrap/corpus"
	"citetrap/internal/prose"
	"citetrap/internal/text"
	"citetrap/judge"
	"citetrap/score"
	"citetrap/score/exact"
)

var (
	definition = text.Pattern(`\b(?:def|func|function|fn|class|type|const|let|var)\s+(\w+)`)
	assignment = text.Pattern(`(\w+)(?:,\s*\w+)?\s*:?=\s*(?:await |new |&)*([\w.]+)[({]`)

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
		for _, match := range definition().FindAllStringSubmatch(p.Text, -1) {
			s.defined[match[1]] = s.defined[match[1]] || p.Code
		}
		for _, match := range assignment().FindAllStringSubmatch(p.Text, -1) {
			s.instances[match[1]] = l.makesInstance(lastPart(match[2]))
		}
		for _, y := range symbolsIn(p.Text, p.Code) {
			if y.owner != "" && !builtin(y.name) && l.surface.listsMethod(y.name) {
				s.instances[y.owner] = true
			}
		}
	}
	return s
}

// makesInstance tells a constructor of the sources from a method, whose result has methods of its own.
func (l *library) makesInstance(name string) bool {
	constructs := slices.ContainsFunc(exact.NameParts(name), text.Among("new create open connect"))
	return name != "" && l.surface.spelled[squash(name)] && (name[0] < 'a' || constructs)
}

// absence is a symbol that is missing from the sources' list of its sort.
type absence struct {
	symbol
	list *list
}

// mostListed is how many of a list's names a reason gives.
const mostListed = 6

func (a absence) reason() string {
	var names []string
	for _, name := range a.list.names {
		if len(names) > mostListed {
			names[mostListed] = "…"
			break
		} else if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return fmt.Sprintf("%s is not among the %ss that the source lists (%s)", a.written, a.sort, strings.Join(names, ", "))
}

// absentFromProse takes a span of code for a setting if it gives a key a value, or names a key in a known section.
func (s scope) absentFromProse(sentence string) []absence {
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
func (s scope) absentFromCode(block, language string) []absence {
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

func (s scope) absent(symbols []symbol, inCode bool) (absent []absence) {
	for _, y := range symbols {
		if listed := s.surface.lists[y.sort]; listed != nil && !s.defined[y.name] && !s.has(y) && s.belongs(y, inCode) {
			absent = append(absent, absence{y, listed})
		}
	}
	return absent
}

// has reports whether the sources have a symbol. However a source is laid out, a name that it spells is not invented.
func (l *library) has(y symbol) bool {
	switch {
	case y.sort == endpoint:
		return l.surface.hasEndpoint(y)
	case y.sort == method && len(exact.NameParts(y.name)) == 1:
		// A setting or a plain word of the same name is not the method.
		return slices.ContainsFunc([]string{y.name + "(", "`" + y.name + "`", "." + y.name}, func(s string) bool { return l.find(s) != nil })
	default:
		return l.surface.spelled[squash(y.name)]
	}
}

// belongs reports whether a symbol is used as a part of the sources' interface, and is not the language's or another tool's.
func (s scope) belongs(y symbol, inCode bool) bool {
	root, _, _ := strings.Cut(cmp.Or(y.owner, y.name), ".")
	instance, assigned := s.instances[y.owner]
	switch owner := lastPart(y.owner); {
	case y.sort == key:
		return y.name[0] >= 'a' || s.surface.shouted && y.name == strings.ToUpper(y.name)
	case y.sort == option:
		return y.owner == "" || s.find(y.owner) != nil
	case y.sort == endpoint:
		return y.owner != "" || pathPrefix().MatchString(y.name)
	case assigned, s.isSubject(owner):
		return instance || !assigned
	case builtin(strings.ToLower(root)):
		return false
	case owner != "":
		return anyInstance(owner) || !inCode && (len(owner) == 1 || s.find(owner) != nil && !s.surface.keys[squash(owner)])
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

// excuses returns what a sentence may say of the name without inventing it. Only a bare function can be the reader's own.
func (a absence) excuses() []string {
	excuses := []string{"There is no " + a.written + "."}
	if a.sort == method && a.owner == "" && !a.chained {
		excuses = append(excuses, a.written+" is a custom helper that you could write yourself.")
	}
	return excuses
}

// excuse asks the judge whether a sentence says one of the excuses of an absent name. If so, that joins the sentence's evidence.
func excuse(ctx context.Context, j judge.Judge, statements []statement) error {
	type question struct {
		of   *statement
		name string
	}
	var questions []question
	var pairs []score.Statement
	for i, s := range statements {
		if s.Code {
			continue
		}
		for _, a := range s.absent {
			for _, said := range a.excuses() {
				questions = append(questions, question{&statements[i], a.written})
				pairs = append(pairs, score.Pair(said, corpus.Passage{ID: fmt.Sprint(i + 1), Text: s.Text}))
			}
		}
	}
	claims, _, err := score.Claims(ctx, j, judge.Reply{}, pairs)
	for i, claim := range claims {
		if q := questions[i]; claim.Label == score.Supported {
			q.of.excuses = append(q.of.excuses, claim.Text)
			q.of.absent = slices.DeleteFunc(q.of.absent, func(a absence) bool { return a.written == q.name })
		}
	}
	return err
}
