package skill

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// mutation is a damaged manual.
type mutation struct {
	operator, place string
	manual          manual
	// listedAt is its position among the report's mutants.
	listedAt int
}

// operators lists the ways to damage a manual. Each returns every mutation that
// it can make, in the order of the text.
var operators = []struct {
	name string
	// needs says what a manual lacks when there is nothing to damage.
	needs  string
	mutate func(manual) []mutation
}{
	{"delete-body", "a body", deleteBody},
	{"delete-instruction", "an instruction", deleteInstruction},
	{"invert-rule", "a rule such as always, never or must", invertRule},
	{"swap-tool-names", "the name of a tool or a command", swapToolNames},
	{"truncate", "two instructions", truncate},
	{"wrong-fact", "a number, a flag or a file name", wrongFact},
	{"drop-description", "a description", dropDescription},
}

// spread picks up to most mutations, evenly from first to last.
func spread(all []mutation, most int) []mutation {
	if len(all) <= most {
		return all
	}
	picked := make([]mutation, most)
	for i := range picked {
		picked[i] = all[(2*i+1)*len(all)/(2*most)]
	}
	return picked
}

func (m manual) edit(s span, with string) mutation {
	return mutation{place: fmt.Sprintf("line %d", m.line(s.start)), manual: m.replace(s, with)}
}

func deleteBody(m manual) []mutation {
	if strings.TrimSpace(m.body) == "" {
		return nil
	}
	return []mutation{{place: "the body", manual: manual{front: m.front}}}
}

func deleteInstruction(m manual) []mutation {
	var all []mutation
	for _, s := range m.instructions() {
		all = append(all, m.edit(s, ""))
	}
	return all
}

func truncate(m manual) []mutation {
	spans := m.instructions()
	if len(spans) < 2 {
		return nil
	}
	cut := m.edit(span{spans[len(spans)/2].start, len(m.body)}, "")
	cut.place = "from " + cut.place
	return []mutation{cut}
}

var (
	rule      = regexp.MustCompile(`(?i)\b(must not|must never|should not|should never|do not|don['’]t|never|always|must|should|avoid|before)\b`)
	opposites = map[string]string{
		"must not": "must", "must never": "must always", "should not": "should", "should never": "should always",
		"do not": "always", "don't": "always", "don’t": "always", "never": "always", "always": "never",
		"must": "must not", "should": "should not", "avoid": "prefer", "before": "after",
	}
)

// rewordEach changes the first match of a pattern in each instruction, if reword has other words for it.
func (m manual) rewordEach(pattern *regexp.Regexp, reword func(found string) string) []mutation {
	var all []mutation
	for _, s := range m.instructions() {
		s.start += len(listMarker.FindString(m.body[s.start:s.end]))
		if at := pattern.FindStringIndex(m.body[s.start:s.end]); at != nil {
			found := span{s.start + at[0], s.start + at[1]}
			if other := reword(m.body[found.start:found.end]); other != "" {
				all = append(all, m.edit(found, other))
			}
		}
	}
	return all
}

func invertRule(m manual) []mutation {
	return m.rewordEach(rule, func(word string) string {
		opposite, known := opposites[strings.ToLower(word)]
		switch {
		case word == strings.ToUpper(word):
			return strings.ToUpper(opposite)
		case known && unicode.IsUpper(rune(word[0])):
			return strings.ToUpper(opposite[:1]) + opposite[1:]
		}
		return opposite
	})
}

var (
	// command finds a program's name: in code with arguments, after "run" or "use", or first in a block of code.
	command   = regexp.MustCompile("(?:^|[\\s(])`([a-z][\\w-]+) [^`\n]+`|(?i:run|use|call|with) (?:the )?`([A-Za-z][\\w-]+)`|```(?:sh|bash|shell|console)\\s+(?:\\$ )?([a-z][\\w-]+) |\\b([A-Z]\\w+) tool\\b")
	toolEntry = regexp.MustCompile(`([A-Za-z][\w-]*)(\([^)]*\))?`)
)

// tools returns the tools and commands that the body names, in order.
func (m manual) tools() []string {
	var names []string
	for _, match := range command.FindAllStringSubmatch(m.body, -1) {
		names = append(names, cmp.Or(match[1:]...))
	}
	// A header that lacks its name may still list tools.
	if h, _ := m.header(); h.Tools != nil {
		for _, match := range toolEntry.FindAllStringSubmatch(fmt.Sprint(h.Tools), -1) {
			names = append(names, match[1])
		}
	}
	var named []string
	for _, name := range names {
		if !slices.Contains(named, name) && name != "The" && regexp.MustCompile(`\b`+name+`\b`).MatchString(m.body) {
			named = append(named, name)
		}
	}
	return named
}

// swapToolNames exchanges each tool with the next. A lone tool becomes a harmless other one.
func swapToolNames(m manual) []mutation {
	tools := m.tools()
	if len(tools) == 1 {
		tools = append(tools, map[bool]string{false: "echo", true: "cat"}[tools[0] == "echo"])
	}
	var all []mutation
	for i := 1; i < len(tools); i++ {
		a, b := tools[i-1], tools[i]
		body := regexp.MustCompile(`[\w-]+`).ReplaceAllStringFunc(m.body, func(word string) string {
			return cmp.Or(map[string]string{a: b, b: a}[word], word)
		})
		all = append(all, mutation{place: a + " and " + b, manual: manual{m.front, body}})
	}
	return all
}

// fact finds a flag, a file name or a number.
var fact = regexp.MustCompile(`--[a-z][\w-]+|\b[\w-]+\.(?:md|txt|json|ya?ml|toml|csv|py|go|js|ts|sh)\b|\b\d{1,9}\b`)

func wrongFact(m manual) []mutation {
	return m.rewordEach(fact, func(found string) string {
		if strings.Contains(found, ".") {
			return "old-" + found
		}
		if number, err := strconv.Atoi(found); err == nil {
			return strconv.Itoa(2*number + 1)
		}
		return "--no-" + strings.TrimPrefix(found, "--")
	})
}

var description = regexp.MustCompile(`(?m)^description\s*:.*\n(?:[ \t]+.*\n|\n)*`)

func dropDescription(m manual) []mutation {
	if !description.MatchString(m.front) {
		return nil
	}
	return []mutation{{place: "the front matter", manual: manual{description.ReplaceAllString(m.front, ""), m.body}}}
}
