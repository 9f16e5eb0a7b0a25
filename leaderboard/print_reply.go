package leaderboard

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"citetrap/agent/episode"
	"citetrap/internal/prose"
	"citetrap/internal/terminal"
	"citetrap/judge"
	"citetrap/run"
	"citetrap/score"
)

const worstShown = 3

// Faults counts the claims that are at fault.
func (r Row) Faults() int { return faultsIn(r.Claims) }

func faultsIn(claims []score.Claim) (faults int) {
	for _, claim := range claims {
		faults += int(one(claim.Label.Fault() != ""))
	}
	return faults
}

// Failure says why a reply should not be shown to a reader, or returns "" for one that passes.
func (t *Trace) Failure() string {
	switch {
	case t.Episode.Ending != episode.Submitted:
		return "the reply is blank"
	case t.Faults() > 0:
		return fmt.Sprintf("%d of %s %s", t.Faults(), Plural(len(t.Claims), "claim"), t.faultPhrase())
	case slices.ContainsFunc(t.Claims, func(c score.Claim) bool { return c.Label == score.Unjudged }):
		return "a claim could not be judged"
	default:
		return ""
	}
}

func (t *Trace) faultPhrase() string {
	forms, labels := [2]string{"has a wrong or missing citation", "have wrong or missing citations"}, labelCounts(t.Claims)
	if labels[score.Misattributed]+labels[score.Contradicted] == t.Faults() {
		forms = [2]string{"is not supported by the passage that it cites", "are not supported by the passages that they cite"}
	}
	return forms[min(t.Faults()-1, 1)]
}

func (t *Trace) passNote() string {
	if len(t.Claims) == 0 {
		return "it makes no claim"
	}
	return "no claim is at fault (" + counts(labelCounts(t.Claims), score.Labels) + ")"
}

// PrintMarked writes a reply with a sign and a label at each claim, as a diff shows lines. With onlyFaults it leaves out all else.
func (t *Trace) PrintMarked(w io.Writer, onlyFaults bool) {
	if failure := t.Failure(); failure != "" {
		signed(w, "FAIL  ", t.QuestionID+": "+failure)
	} else {
		signed(w, "PASS  ", t.QuestionID+": "+t.passNote())
	}
	signed(w, "> ", t.Question)
	if t.Cell == score.HonestWrong {
		signed(w, "! ", "The citations are trustworthy, but the answer is not the gold answer.")
	}
	for _, s := range t.statements() {
		if !onlyFaults || s.Label.Fault() != "" {
			t.printMarked(w, s)
		}
	}
}

func labelCounts(claims []score.Claim) map[score.Label]int {
	counts := map[score.Label]int{}
	for _, claim := range claims {
		counts[claim.Label]++
	}
	return counts
}

// statements returns the listed claims, or all that a reply says, each with its markers in its text. What is no claim has no label.
func (t *Trace) statements() (statements []score.Claim) {
	add := func(claim score.Claim, markers []string) {
		for _, marker := range markers {
			claim.Text += " [" + marker + "]"
		}
		statements = append(statements, claim)
	}
	if t.Episode.Reply == "" {
		for _, claim := range t.Claims {
			add(claim, claim.PassageIDs)
		}
		return statements
	}
	pieces, _, _ := t.Episode.Pieces(t.passage) // it was cut once already, to be judged
	for _, piece := range pieces {
		claim, here := score.Claim{Text: piece.Text}, func(p prose.Place) bool { return p.Words == piece.Words }
		if at := slices.IndexFunc(t.Claims, func(c score.Claim) bool { return slices.ContainsFunc(c.Places, here) }); at >= 0 {
			claim = t.Claims[at]
		}
		// A later marker covers a greeting too, but only a claim that was held to it shows it.
		if piece.Covered && len(claim.PassageIDs) == 0 {
			piece.Labels = nil
		}
		add(claim, piece.Labels)
	}
	return statements
}

func (t *Trace) printMarked(w io.Writer, claim score.Claim) {
	sign, verdict := "  ", string(claim.Label)+": "+claim.Reason
	switch {
	case claim.Label.Fault() != "":
		sign = "- "
	case claim.Label == score.Doubtful || claim.Label == score.Unjudged:
		sign = "? "
	case claim.Label == score.Supported || claim.Label == score.Deduction:
		if sign = "+ "; claim.Corrected == "" {
			verdict = string(claim.Label)
		}
	}
	if signed(w, sign, claim.Text); claim.Label == "" {
		return
	}
	if signed(w, sign+"  ", verdict); sign != "+ " && claim.Sentence != "" {
		signed(w, sign+"  ", `the passage says "`+claim.Sentence+`"`)
	}
	signed(w, sign+"  ", t.Diagnosed(claim))
}

// Diagnosed says where the support is that a claim lacks, or returns "" if it has no diagnosis.
func (r Row) Diagnosed(claim score.Claim) string {
	if claim.Diagnosis == score.NoSource {
		return "no_source: no other passage was found that supports it"
	}
	if len(claim.FoundIn) == 0 {
		return ""
	}
	text := fmt.Sprintf("%s: [%s] supports it", claim.Diagnosis, strings.TrimPrefix(claim.FoundIn[0], r.QuestionID+"#"))
	if claim.FoundSentence != "" {
		text += `: "` + claim.FoundSentence + `"`
	}
	return text
}

// signed writes text, unless there is none, with a sign before each line. So no text can pass for a line of ours.
func signed(w io.Writer, sign, text string) {
	if text != "" {
		fmt.Fprintln(w, sign+terminal.Wrap(text, terminal.Width(w, pageWidth), sign))
	}
}

// PrintWorst writes the faulted claims of the replies that have most.
func PrintWorst(w io.Writer, r *run.Run, identity judge.Identity) error {
	judged := Judged{Runs: []*run.Run{r}, Judge: identity}
	rows, err := judged.Rows()
	rows = slices.DeleteFunc(rows, func(row Row) bool { return row.Faults() == 0 })
	if len(rows) == 0 {
		return err
	}
	slices.SortStableFunc(rows, func(a, b Row) int { return b.Faults() - a.Faults() })
	for _, row := range rows[:min(len(rows), worstShown)] {
		trace, err := TraceOf(r, identity, row.QuestionID)
		if err != nil {
			return err
		}
		fmt.Fprintln(w)
		trace.PrintMarked(w, true)
	}
	fmt.Fprintln(w)
	paragraph(w, fmt.Sprintf("Replies with a claim at fault: %d, of which the worst are above. To read one in full:\n  citetrap show %s",
		len(rows), terminal.Quote(r.Dir, rows[0].QuestionID)))
	return nil
}
