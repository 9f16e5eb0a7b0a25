package ledger

import (
	"strings"

	"citetrap/internal/text"
)

// reference is a pointer to something outside the answer.
type reference struct {
	written, id string
	// flaw says why no such identifier can exist.
	flaw string
}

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

func referencesIn(s string) (references []reference) {
	for _, match := range referencePattern().FindAllStringSubmatch(s, -1) {
		r := reference{written: trimReference(match[0]), id: trimReference(strings.Join(match[1:], ""))}
		switch malformed := !wellFormed().MatchString(r.id); {
		case isPlaceholder(r.written):
			continue
		case match[1] != "" && malformed:
			r.flaw = "a DOI is 10., four or more digits, a slash and a suffix"
		case match[3] != "" && malformed:
			r.flaw = "an arXiv id is a year and month, a dot, and four or five digits"
		case match[4] != "" && !validISBN(r.id):
			r.flaw = "its length or check digit is not that of an ISBN"
		case match[5] != "" && malformed:
			r.flaw = "a CVE id is a year and four or more digits"
		}
		references = append(references, r)
	}
	return references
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

// checkReference never calls a well-formed reference invented: only looking it up could show that.
func (l *library) checkReference(r reference) Claim {
	finding := Claim{Kind: Reference, Subject: r.written, Evidence: l.find(r.id)}
	switch {
	case finding.Evidence != nil:
		finding.Status, finding.Reason = Supported, "the source gives this reference"
	case r.flaw != "":
		finding.Status, finding.Reason = Fabricated, r.written+" cannot exist: "+r.flaw
	default:
		finding.Status = Unverifiable
		finding.Reason = r.written + " is well formed but is not among the sources, so it may or may not exist and say this"
	}
	return finding
}
