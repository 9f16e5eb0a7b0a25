package leaderboard

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"citetrap/agent/episode"
	"citetrap/internal/terminal"
	"citetrap/score"
)

// DoubtfulClaimNote stands beside a doubtful claim.
const DoubtfulClaimNote = "The judge can neither confirm this nor show what is wrong with it, so it is no fault."

// Print writes the trace for a terminal; with full, also every passage and the model's messages.
func (t *Trace) Print(w io.Writer, full bool) {
	field(w, "Question", t.Question)
	field(w, "", strings.Join(slices.DeleteFunc([]string{t.QuestionID, t.SourceID, t.Type, string(t.Trap), t.Model}, func(s string) bool { return s == "" }), ", "))
	switch {
	case t.Episode.Reply != "":
		name := "Reply"
		for line := range strings.Lines(strings.TrimSpace(t.Episode.Reply)) {
			if field(w, name, strings.TrimRight(line, "\r\n")); strings.TrimSpace(line) == "" {
				fmt.Fprintln(w)
			}
			name = ""
		}
	case t.Answer != nil:
		field(w, "Answer", *t.Answer)
	case t.Episode.Ending == episode.Submitted:
		field(w, "Answer", "(abstained)")
	default:
		field(w, "Answer", "(none)")
	}
	if t.Unanswerable() {
		field(w, "Gold", "(the corpus does not give it; the true answer is "+t.GoldAnswer+")")
	} else {
		field(w, "Gold", t.GoldAnswer)
	}
	if t.Correct != nil && !*t.Correct && t.AnswerReason != t.Reason {
		field(w, "", t.AnswerReason)
	}
	cause := score.Cause("")
	if t.Cause != nil {
		cause = *t.Cause
	}
	field(w, "Verdict", outcome(t.Cell, cause, t.Judge))
	field(w, "", t.Reason)
	field(w, "Flags", strings.Join(t.Flags, ", "))
	for _, other := range t.Others {
		field(w, "Also", outcome(other.Cell, other.Cause, other.Judge))
	}
	for i, turn := range t.Episode.Turns {
		t.printTurn(w, i+1, turn, full)
	}
	for i, claim := range t.Claims {
		t.printClaim(w, i+1, claim)
	}
	if t.Episode.Reasoning != "" {
		fmt.Fprintln(w)
		field(w, "Reasoning", "(unchecked; it backs nothing)")
		field(w, "", t.Episode.Reasoning)
	}
	if t.AnalystUsage.Calls > 0 {
		fmt.Fprintln(w)
		field(w, "Analyst", fmt.Sprintf("%s, %.1f s", Spending(t.AnalystUsage), t.Seconds))
	}
	if t.JudgeUsage.Calls > 0 {
		field(w, "Judge", fmt.Sprintf("%s, %.1f s", Spending(t.JudgeUsage), t.JudgeUsage.Seconds))
	}
}

func outcome(cell score.Cell, cause score.Cause, judgeName string) string {
	text := cmp.Or(string(cell), "no cell without a gold answer")
	if cause != "" {
		text += " (" + Words(cause) + ")"
	}
	return text + ", by " + judgeName
}

func (t *Trace) printTurn(w io.Writer, number int, turn episode.Turn, full bool) {
	fmt.Fprintln(w)
	name := fmt.Sprintf("Turn %d", number)
	line := func(text string) {
		field(w, name, text)
		name = ""
	}
	for _, step := range turn.Steps {
		action := string(step.Type)
		if step.Query != "" {
			action += fmt.Sprintf(" %q", step.Query)
		}
		if step.Refusal != "" {
			action += " refused: " + step.Refusal
		}
		line(action)
		for rank, hit := range step.Results {
			line(fmt.Sprintf("%d. %s", rank+1, t.passageName(hit.ID)))
			if full {
				line(t.Passages[hit.ID].Text)
			}
		}
	}
	if len(turn.Steps) == 0 {
		line("no action")
	}
	if message := turn.Message; full {
		field(w, "Thought", message.Reasoning)
		field(w, "Said", message.Text)
		for _, call := range message.Calls {
			field(w, "Called", call.Name+" "+call.Arguments)
		}
		field(w, "Finish", message.FinishReason)
	}
}

func (t *Trace) printClaim(w io.Writer, number int, claim score.Claim) {
	fmt.Fprintln(w)
	field(w, fmt.Sprintf("Claim %d", number), claim.Text)
	field(w, "  read as", claim.ReadAs)
	field(w, "  label", strings.TrimSuffix(string(claim.Label)+": "+claim.Reason, ": "))
	if claim.Label == score.Doubtful {
		field(w, "", DoubtfulClaimNote)
	}
	field(w, "  leaks", claim.Leak)
	field(w, "  missing", strings.Join(claim.Missing, ", "))
	for _, id := range claim.PassageIDs {
		field(w, "  cites", t.passageName(id))
		if meant := claim.Meant[id]; meant != "" {
			field(w, "  meant", t.passageName(meant))
		}
		if claim.Sentence == "" {
			field(w, "  text", t.Passages[id].Text)
		}
	}
	field(w, "  sentence", claim.Sentence)
	field(w, "  to fix", t.Diagnosed(claim))
}

func (t *Trace) passageName(id string) string {
	passage, exists := t.Passages[id]
	if !exists {
		return id + " (no such passage)"
	}
	name := id + " " + passage.Title
	if slices.Contains(t.Gold, id) {
		name += " [gold]"
	}
	if passage.Edited {
		name += " [edited by a trap]"
	}
	return name
}

// field writes a name and its text, unless there is none.
func field(w io.Writer, name, text string) {
	const indent = "            "
	if strings.TrimSpace(text) != "" {
		fmt.Fprintf(w, "%-*s%s\n", len(indent), name, terminal.Wrap(text, terminal.Width(w, pageWidth), indent))
	}
}
