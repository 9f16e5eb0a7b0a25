// Package verify holds what the two checkers of citations in the wild share:
// claims checks them against web pages, and ledger against source files.
package verify

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"citetrap/internal/records"
	"citetrap/judge"
)

// InputPath returns the path of standard input for "-", and any other path as it is.
func InputPath(path string) string {
	if path == "-" {
		return os.Stdin.Name()
	}
	return path
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// ReadText returns a text file of at most limit bytes with every line in its place, so that findings can name lines.
func ReadText(path string, limit int64) (string, error) {
	file, err := os.Open(InputPath(path))
	var content []byte
	if err == nil {
		defer file.Close()
		content, err = io.ReadAll(io.LimitReader(records.Text(file), limit+1))
	}
	text := lineEnds.Replace(string(content))
	switch failure, _ := errors.AsType[*fs.PathError](err); {
	case failure != nil:
		err = failure.Err
	case err != nil:
	case int64(len(content)) > limit:
		err = fmt.Errorf("the file is larger than the limit of %d KiB", limit>>10)
	case !utf8.ValidString(text) || strings.ContainsRune(text, 0):
		err = errors.New("the text is not UTF-8; save the file as UTF-8")
	case strings.TrimSpace(text) == "":
		err = errors.New("the file is empty")
	default:
		return text, nil
	}
	return "", fmt.Errorf("%s: %w", path, err)
}

// Entails reports whether a judge reads for meaning, and so can vouch for a paraphrase.
func Entails(j judge.Judge) bool { return j.Identity().Kind != judge.Text }

// CheckJudge refuses the judge that cannot read a claim.
func CheckJudge(j judge.Judge) error {
	if j.Identity().Kind == judge.Gold {
		return judge.ErrNoGold
	}
	return nil
}

// Pattern compiles a regular expression on first use, so that other commands do not wait for it.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// longestQuotation, in bytes, keeps a page without full stops from filling a report.
const longestQuotation = 400

// Shorten cuts a quotation that is too long to read at a glance.
func Shorten(quotation string) string {
	if len(quotation) <= longestQuotation {
		return quotation
	}
	return strings.ToValidUTF8(quotation[:longestQuotation], "") + "…"
}
