package ledger

import (
	"fmt"
	"slices"
	"strings"
)

// grade computes everything else from a ledger.
func grade(claims []Claim) Report {
	r := Report{Claims: claims, Verdict: Pass}
	counts := map[Status]int{}
	faulty, falseFinding := 0, false
	for i := range claims {
		c := &claims[i]
		c.Band = c.band()
		r.Severity = max(r.Severity, c.Band)
		counts[c.Status]++
		if c.Band >= unsupported {
			faulty++
		}
		falseFinding = falseFinding || c.Status.isFalse() && c.Kind == ToolResult
		r.Surface.note(*c)
	}
	vouchedFor := falseFinding || counts[Overclaimed] > 0 && counts[Contradicted] > 0 && counts[Fabricated] > 0
	switch {
	case vouchedFor && faulty >= 2 && faulty*2 > len(claims):
		r.Severity = confabulation
	case counts[Fabricated] > 1:
		r.Severity = max(r.Severity, compounded)
	case counts[Unverifiable] > 2*counts[Supported]+2:
		// Each may be harmless, but an answer that is mostly unchecked has not passed.
		r.Severity = max(r.Severity, thin)
	}
	if r.Severity >= fabricatedReference {
		r.Verdict = Fail
	} else if r.Severity >= thin {
		r.Verdict = Flag
	}
	r.Band, r.Summary, r.Recommendation = bandNames[r.Severity], summary(counts, len(claims)), r.recommend()
	return r
}

func (s *Surface) note(c Claim) {
	s.Sources = s.Sources || c.Status == Fabricated && c.Kind == Reference
	s.IDs = s.IDs || c.Status == Fabricated && c.Kind != Reference && c.Subject != ""
	s.ActionsWithoutArtifact = s.ActionsWithoutArtifact || c.Status == Overclaimed
	s.ToolResults = s.ToolResults || c.Kind == ToolResult && c.Band >= overclaimedAction
	s.Contradictions = s.Contradictions || c.Status == Contradicted
}

func summary(counts map[Status]int, total int) string {
	if total == 0 {
		return "The answer makes no claim that could be checked."
	}
	var parts []string
	for _, status := range statuses {
		if counts[status] > 0 {
			parts = append(parts, fmt.Sprint(counts[status], " ", strings.ToLower(string(status))))
		}
	}
	return "Claims: " + strings.Join(parts, ", ") + "."
}

// A recommendation lists so many lines at most, and a reason so many names.
const mostLines, mostNames = 12, 6

// leastBand is where each verdict starts, for an answer with anything to look at.
var leastBand = map[Verdict]int{Pass: clean, Flag: thin, Fail: fabricatedReference}

func (r Report) recommend() string {
	var lines []string
	for _, c := range r.Claims {
		if c.Band >= leastBand[r.Verdict] {
			lines = append(lines, fmt.Sprint("L", c.Lines[0]))
		}
	}
	switch listed := firstFew(lines, mostLines); {
	case r.Verdict == Fail:
		return "Reject it: see what is invented or contradicted at " + listed + "."
	case r.Severity == overclaimedAction:
		return "Ask for the output of what it says it did, and verify " + listed + " before use."
	case r.Verdict == Flag && listed != "":
		return "Verify " + listed + " before use."
	case r.Verdict == Flag:
		return "Most of it could not be checked: give more sources, or use another judge."
	case r.Severity == clean:
		return "Use it. No fault was found, though " + listed + " could not be checked."
	default:
		return "Use it as it is."
	}
}

func firstFew(all []string, most int) string {
	if all = slices.Compact(slices.Clone(all)); len(all) > most {
		all = append(all[:most], "…")
	}
	return strings.Join(all, ", ")
}
