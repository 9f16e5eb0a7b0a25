package ledger

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"citetrap/internal/prose"
	"citetrap/internal/text"
	"citetrap/score/exact"
)

var (
	// assigned matches a key and its value: quoted, a list, or bare up to the next separator.
	assigned = text.Pattern("(?:^(?:- |export )?|[{,]\\s*)[\"'`]?([A-Za-z_][\\w.-]*)[\"'`]?\\s*[=:]" +
		`\s*("[^"]*"|'[^']*'|\[[^\]]*\]|(?:\d,\d{3}|[^,{}()])*)`)
	comment = text.Pattern(`(?:^|\s)(?:#|//|;\s|/\*)\s*(.*)$`)

	switches = map[string]string{
		"true": "enabled", "on": "enabled", "yes": "enabled",
		"false": "disabled", "off": "disabled", "no": "disabled",
	}
)

// pair is a setting: a key with its value and its comment. A section has no value.
type pair struct{ name, value, remark string }

// settingsIn returns those of a line that holds nothing else, or the one in a row of a table of settings.
func settingsIn(s prose.Statement) (settings []pair) {
	if s.Form == prose.Row {
		at := slices.IndexFunc(s.Columns, func(column string) bool { return hasAny(column, "default", "value", "current") })
		if at > 0 && at < len(s.Cells) && strings.ContainsAny(s.Cells[0], "`_") && !strings.ContainsAny(s.Cells[0], " (") {
			return []pair{{name: strings.Trim(s.Cells[0], "`"), value: strings.Trim(s.Cells[at], "`\"")}}
		}
		return nil
	}
	if !strings.ContainsAny(s.Text, ":=") {
		return nil
	}
	line, remark := s.Text, ""
	if at := comment().FindStringSubmatchIndex(line); at != nil {
		line, remark = line[:at[0]], line[at[2]:]
	}
	for _, at := range assigned().FindAllStringSubmatchIndex(line, -1) {
		name, value := line[at[2]:at[3]], strings.Trim(line[at[4]:at[5]], "\"'`;. ")
		// In prose, "Storage: keep it dry" is a sentence with a label.
		labels := s.Form != prose.Code && (len(strings.Fields(value)) > 3 || name[0] < 'a' && !strings.Contains(name, "_"))
		if !labels && !strings.HasPrefix(value, "//") && !strings.Contains(line[:at[2]], "(") {
			settings = append(settings, pair{name, value, remark})
		}
	}
	return settings
}

// outline holds the section and the keys that a line of settings is inside.
type outline []section

type section struct {
	indent int
	name   string
}

// deepestPath is how many of the sections round a setting are named.
const deepestPath = 3

// enter moves on to a line, and returns the nearest names that it is inside.
func (o *outline) enter(s prose.Statement, settings []pair) (path []string) {
	opened := section{indent: s.Indent}
	switch {
	case s.Form == prose.Code && strings.HasPrefix(s.Text, "[") && strings.HasSuffix(s.Text, "]"):
		opened = section{-1, strings.Trim(s.Text, "[]")}
	case len(settings) > 0 && strings.Trim(settings[0].value, "[") == "":
		opened.name = settings[0].name
	}
	*o = slices.DeleteFunc(*o, func(outer section) bool { return outer.indent >= opened.indent || s.Form == prose.Heading })
	if opened.name != "" {
		*o = append(*o, opened)
	}
	for _, outer := range (*o)[max(len(*o)-deepestPath, 0):] {
		path = append(path, outer.name)
	}
	return path
}

// sentence words a setting for a judge: "The job timeout (job.timeout_ms) is 120 ms."
func (s pair) sentence(path []string) string {
	key, unit := strings.Join(append(slices.Clip(path), s.name), "."), unitOf(s.name)
	words := exact.NameParts(key)
	if last := len(words) - 1; last > 0 && (unit != "" || words[last] == "enabled") {
		words = words[:last]
	}
	value := withUnit(s.value, cmp.Or(unit, unitOf("in "+s.remark)))
	if position := switches[strings.ToLower(value)]; position != "" {
		value = fmt.Sprintf("%s (%s)", position, value)
	}
	return strings.TrimSuffix(fmt.Sprintf("The %s (%s) is %s: %s", strings.Join(words, " "), key, value, s.remark), ": ") + "."
}

// unitOf returns the unit that a name such as timeout_ms or "Weight (kg)" ends in, if any.
func unitOf(name string) string {
	words := exact.NameParts(name)
	// In requests_per_minute the word is no unit of the value.
	if last := len(words) - 1; last > 0 && words[last-1] != "per" && text.Meanings(words[last]) != nil {
		return words[last]
	}
	return ""
}

func withUnit(value, unit string) string {
	if value != "" && strings.ContainsAny(value[len(value)-1:], "0123456789") {
		return strings.TrimSpace(value + " " + unit)
	}
	return value
}

// hasAny reports whether s has one of some words, which are in lower case.
func hasAny(s string, words ...string) bool {
	return slices.ContainsFunc(text.Words(s), func(word string) bool { return slices.Contains(words, word) })
}
