package report

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"citetrap/internal/prose"
	"citetrap/internal/text"
	"citetrap/judge"
	"citetrap/score"
	"citetrap/verify"
)

// Skipped is a link or a marker of a draft that yields nothing to check.
type Skipped struct {
	Line   int    `json:"line"`
	Link   string `json:"link"`
	Reason string `json:"reason"`
}

// longestRange lets the ends of [1-21] be 20 apart.
const longestRange = 21

const noClaim = "no claim goes with it"

// draft gathers the citations of a Markdown text.
type draft struct {
	citations []Citation
	skipped   []Skipped
	// listed holds the URLs of each footnote and numbered reference.
	listed map[string][]string
	cited  map[string]bool
	seen   map[Citation]bool
	onLine map[int]int
}

// citationsIn pairs each link and footnote of a Markdown text with the words that it is cited for.
func citationsIn(markdown string) ([]Citation, []Skipped) {
	statements := prose.Read(markdown, prose.Options{LongestRange: longestRange})
	listed, unused := sourcesIn(statements)
	d := draft{listed: listed, cited: map[string]bool{}, seen: map[Citation]bool{}, onLine: map[int]int{}}
	before := ""
	for _, s := range statements {
		if s.Form == prose.Source {
			continue
		}
		for i, claim := range shares(s.Text, s.Marks) {
			d.cite(s.Marks[i], withHeaders(claim, s), before)
		}
		before = verify.Shorten(s.Text)
	}
	return d.citations, byLine(append(d.skipped, slices.DeleteFunc(unused, func(s Skipped) bool { return d.cited[s.Link] })...))
}

func (d *draft) cite(m prose.Mark, claim, before string) {
	urls := []string{m.URL}
	if m.URL == "" {
		urls = d.listed[m.Label]
	}
	if len(urls) == 0 {
		d.skipped = append(d.skipped, Skipped{m.Line, "[" + m.Label + "]", "no footnote or reference gives it a URL"})
	}
	for _, url := range urls {
		citation := Citation{Line: m.Line, Claim: claim, SourceURL: url}
		d.cited[url] = true
		if reason := unfit(citation); reason != "" {
			d.skipped = append(d.skipped, Skipped{m.Line, url, reason})
		} else if !d.seen[citation] {
			d.seen[citation] = true
			citation.ID, citation.before = fmt.Sprint("line ", m.Line), before
			if d.onLine[m.Line]++; d.onLine[m.Line] > 1 {
				citation.ID += fmt.Sprintf(" (%d)", d.onLine[m.Line])
			}
			d.citations = append(d.citations, citation)
		}
	}
}

func byLine(skipped []Skipped) []Skipped {
	slices.SortStableFunc(skipped, func(a, b Skipped) int { return a.Line - b.Line })
	return skipped
}

// claims leaves out the links of a draft whose words state no fact, as the judge reads them, so that those are never fetched.
func (in *Input) claims(ctx context.Context, j judge.Judge) (citations []Citation, skipped []Skipped, err error) {
	if !in.draft {
		return in.Citations, nil, nil
	}
	statements := make([]score.Statement, len(in.Citations))
	for i, c := range in.Citations {
		statements[i] = score.Citing(judge.Statement{Text: c.Claim, Before: c.before, Marked: true})
	}
	claims, _, err := score.Claims(ctx, j, judge.Reply{}, statements)
	skipped = slices.Clone(in.Skipped)
	for i, claim := range claims {
		if c := in.Citations[i]; claim.Label == score.NoClaim {
			skipped = append(skipped, Skipped{c.Line, c.SourceURL, noClaim})
		} else {
			citations = append(citations, c)
		}
	}
	return citations, byLine(skipped), err
}

// withHeaders says of each cell in a row's claim which column it is in, since "Marit | Gdansk" asserts nothing.
func withHeaders(claim string, row prose.Statement) string {
	if row.Form != prose.Row {
		return claim
	}
	cells := strings.Split(claim, " | ")
	for i, cell := range cells {
		if at := slices.Index(row.Cells, cell); at > 0 && at < len(row.Columns) && row.Columns[at] != "" {
			cells[i] = strings.ToLower(row.Columns[at]) + ": " + cell
		}
	}
	return strings.Join(cells, ", ")
}

// sourcesIn returns the URLs of each footnote and numbered reference, and how each is reported if nothing cites it.
func sourcesIn(statements []prose.Statement) (listed map[string][]string, unused []Skipped) {
	listed = map[string][]string{}
	for _, s := range statements {
		for _, m := range s.Marks {
			if s.Form == prose.Source && m.URL != "" {
				listed[s.Label] = append(listed[s.Label], m.URL)
				unused = append(unused, Skipped{m.Line, m.URL, "it is in a list of sources, and no sentence cites it"})
			}
		}
	}
	return listed, unused
}

func unfit(c Citation) string {
	switch url := strings.ToLower(c.SourceURL); {
	case !strings.HasPrefix(url, "http://") && !strings.HasPrefix(url, "https://"):
		return "it is not an http or https link"
	case len(c.Claim) > maxClaimBytes:
		return fmt.Sprintf("its sentence is longer than the limit of %d bytes", maxClaimBytes)
	case len(strings.Fields(c.Claim)) < fewestWords:
		return noClaim
	default:
		return ""
	}
}

// chatToken is what a chat's copy button leaves of a citation.
var chatToken = text.Pattern(`turn\d+[a-z]+\d+|【[^】\n]*†[^】\n]*】|oaicite:\d+|\[cite(?:_start|: ?\d[\d, ]*)\]`)

// whyNone says why an input that yields no claim yields none.
func (in *Input) whyNone(skipped []Skipped) string {
	switch {
	case !in.draft:
		return "the list of claims is empty"
	case in.chatToken != "":
		return fmt.Sprintf("the text has a chat's citation tokens, such as %q, but no URLs for them; export it again with its links",
			in.chatToken)
	case len(skipped) > 0:
		first := skipped[0]
		return fmt.Sprintf("every link and marker was skipped (the first is %s on line %d: %s)", first.Link, first.Line, first.Reason)
	default:
		return "no sentence has a link, a URL or a footnote"
	}
}
