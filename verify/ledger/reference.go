package ledger

import (
	"strings"

	"citetrap/internal/text"
	"citetrap/verify"
)

var (
	referencePattern = text.Pattern(`(?i:(?:\bdoi:?\s*|https?://(?:dx\.)?doi\.org/)(\d` + inURL + `*))|(\b10\.\d{4,9}/` + inURL + `+)|` +
		`(?i:\barxiv(?::\s*|\s+|\.org/abs/)(\d[\d.]*\d))(?:v\d+)?|\bISBN(?:-1[03])?:?\s*(\d[\d-]{7,}[\dXx])|\b(CVE-\d[\d-]*)|` +
		`(https?://` + inURL + `+|\b(?:RFC|PMID|PEP|ISO)[ :-]{0,2}\d+\b|` +
		`\b(?:[a-z\d-]+\.)+(?:com|org|net|io|dev|gov|edu)\b(?:/` + inURL + `*)?|` +
		surname + ` et al\.?,?(?: ?\(?\d{4}\)?)?|` + surname + ` (?:and|&) ` + surname + `,? \((?:19|20)\d\d\)|` +
		`\(` + surname + `(?: (?:and|&) ` + surname + `)?, (?:19|20)\d\d\))`)
	// wellFormed is a DOI, an arXiv id or a CVE id.
	wellFormed = text.Pattern(`^(?:10\.\d{4,9}(?:\.\d+)*(?:/|%2[Ff])\S+|\d\d(?:0[1-9]|1[0-2])\.\d{4,5}|CVE-(?:1999|20\d\d)-\d{4,})$`)
)

const (
	inURL   = "[^\\s<>\"`\\]]"
	surname = `\p{Lu}[\pL-]+`
)

// referencesIn checks each pointer to something outside the answer.
// It never calls a well-formed one invented: only looking it up could show that.
func (l *library) referencesIn(s string, lines [2]int) (claims []Claim) {
	for _, match := range referencePattern().FindAllStringSubmatch(s, -1) {
		written, id := trimReference(match[0]), trimReference(strings.Join(match[1:], ""))
		if isPlaceholder(written) {
			continue
		}
		c := Claim{Claim: verify.Shorten(written), Status: Fabricated, Kind: Reference, Lines: lines, Subject: written, Evidence: l.find(id)}
		switch malformed := !wellFormed().MatchString(id); {
		case c.Evidence != nil:
			c.Status, c.Reason = Supported, "the source gives this reference"
		case match[1] != "" && malformed:
			c.Reason = written + " cannot exist: a DOI is 10., four or more digits, a slash and a suffix"
		case match[3] != "" && malformed:
			c.Reason = written + " cannot exist: an arXiv id is a year and month, a dot, and four or five digits"
		case match[4] != "" && !validISBN(id):
			c.Reason = written + " cannot exist: its length or check digit is not that of an ISBN"
		case match[5] != "" && malformed:
			c.Reason = written + " cannot exist: a CVE id is a year and four or more digits"
		default:
			c.Status, c.Reason = Unverifiable, written+" is well formed but is not among the sources, so it may or may not exist and say this"
		}
		claims = append(claims, c)
	}
	return claims
}

// trimReference takes off the punctuation and the brackets of the sentence round it.
func trimReference(s string) string {
	for {
		if s = strings.TrimRight(s, ".,;:*'"); strings.Count(s, ")") <= strings.Count(s, "(") {
			return s
		}
		s = s[:strings.LastIndex(s, ")")]
	}
}

// isPlaceholder tells the addresses that examples use.
func isPlaceholder(address string) bool {
	host, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(address, "https://"), "http://"), "/")
	reserved := hasAny(strings.ReplaceAll(host, ".", " "), "localhost", "example")
	return reserved || strings.HasPrefix(host, "127.") || strings.HasPrefix(host, "your")
}

func validISBN(isbn string) bool {
	digits, short, long := strings.ReplaceAll(isbn, "-", ""), 0, 0
	for i, digit := range digits {
		value := min(int(digit-'0'), 10) // X is ten
		short, long = short+value*(10-i), long+value*(1+i%2*2)
	}
	return len(digits) == 10 && short%11 == 0 || len(digits) == 13 && long%10 == 0
}
