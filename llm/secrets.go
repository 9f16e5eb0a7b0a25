package llm

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
)

const (
	redacted = "[redacted]"
	// Local servers take placeholders such as "x" or "none" for a key. Hiding
	// those would garble messages, and worse, change what a model said.
	shortestHiddenInMessage = 5
	shortestHiddenInReply   = 8
	// A query value this long is hidden whatever its name.
	longQueryValue = 20
)

var secretName = regexp.MustCompile(`(?i)key|token|secret|auth|passw|cookie|credential|^sig`)

// keyShape matches a part of a path that starts as providers' keys do, or is too long to be a word.
var keyShape = regexp.MustCompile(`^(?:sk-|gsk_|xai-|hf_|AIza)|[[:alnum:]]{20}`)

// secrets holds every spelling of the strings that must not be shown, longest first.
type secrets []string

// secretsIn finds a URL's credentials, and any key from the environment that it holds.
func secretsIn(address *url.URL) secrets {
	var s secrets
	if user := address.User; user != nil {
		password, _ := user.Password()
		s.add(base64.StdEncoding.EncodeToString([]byte(user.Username() + ":" + password)))
		s.add(password)
		if password == "" {
			s.add(user.Username())
		}
	}
	for name, values := range address.Query() {
		for _, value := range values {
			if secretName.MatchString(name) || len(value) >= longQueryValue {
				s.add(value)
			}
		}
	}
	for part := range strings.SplitSeq(address.Path, "/") {
		if keyShape.MatchString(part) {
			s.add(part)
		}
	}
	for _, value := range keysInEnvironment() {
		if strings.Contains(address.Path, value) {
			s.add(value)
		}
	}
	return s
}

func keysInEnvironment() (keys []string) {
	for _, setting := range os.Environ() {
		if name, value, _ := strings.Cut(setting, "="); len(value) >= shortestHiddenInReply && secretName.MatchString(name) {
			keys = append(keys, value)
		}
	}
	return keys
}

// Hider returns what takes the secrets of an address out of a text.
func Hider(address *url.URL) func(string) string { return secretsIn(address).hide }

// ShownURL returns an address without its credentials, its query, or any key in its path.
func ShownURL(raw string) string {
	address, err := url.Parse(strings.TrimSpace(raw))
	if err != nil || address.Host == "" {
		return redacted
	}
	return secretsIn(address).hide(bareURL(address))
}

var keyCharacters = regexp.MustCompile(`[\w-]+`)

// HideKeys takes out of another program's message the keys in the environment, and each word that is shaped like one.
func HideKeys(message string) string {
	var known secrets
	for _, key := range keysInEnvironment() {
		known.add(key)
	}
	return keyCharacters.ReplaceAllStringFunc(known.hide(message), func(word string) string {
		if keyShape.MatchString(word) && strings.ContainsAny(word, "0123456789") {
			return redacted
		}
		return word
	})
}

func (s *secrets) add(secret string) {
	if len(secret) < shortestHiddenInMessage {
		return
	}
	quoted := quote(secret)
	inJSON := string(quoted[1 : len(quoted)-1])
	*s = append(*s, secret, inJSON, strings.ReplaceAll(inJSON, "/", `\/`), url.QueryEscape(secret), url.PathEscape(secret))
	slices.SortFunc(*s, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	*s = slices.Compact(*s)
}

func (s secrets) hide(message string) string {
	for _, secret := range s {
		message = strings.ReplaceAll(message, secret, redacted)
	}
	return message
}

func (s secrets) hideInReply(body []byte) []byte {
	for _, secret := range s {
		if len(secret) >= shortestHiddenInReply && bytes.Contains(body, []byte(secret)) {
			body = bytes.ReplaceAll(body, []byte(secret), []byte(redacted))
		}
	}
	return body
}
