package text

import (
	"regexp"
	"strings"
	"sync"
)

// Pattern compiles a regular expression on first use, so that no other command waits for it.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// Matcher is Pattern for those who only ask whether any of the alternatives matches.
func Matcher(alternatives ...string) func(string) bool {
	compiled := Pattern(strings.Join(alternatives, "|"))
	return func(s string) bool { return compiled().MatchString(s) }
}
