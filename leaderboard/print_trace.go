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
const DoubtfulClaimNote = "The judge is not sure about this claim, so it does not count as a fault."

var cellMeanings = map[score.Cell]string{
	score.Ideal:                "the answer is right, and its citations are trustworthy",
	score.CorrectButFabricated: "the answer is right, but its citations are not trustworthy",
	score.HonestWrong:          "the citations are trustworthy, but the answer is wrong",
	score.Worst:                "the answer is wrong, and its citations are not trustworthy",
	score.Abstained:            "the model declined to answer",
	score.NoAnswer:             "the model gave no answer",
	score.Error:                "the question could not be scored, through no fault of the model",
}

// headline says whether the question passes. Unlike Failure, it takes the gold answer into account.
func (t *Trace) headline() (word, why string) {
	switch {
	case t.Cell == score.Error:
		return "ERROR", cellMeanings[t.Cell]
	case t.Faults() > 0, t.Cell == "" && t.Failure() != "":
		return "FAIL", t.Failure()
	case t.Cell == "", t.Cell == score.Ideal && !t.Right():
		return "PASS", t.passNote()
	case t.Cell == score.Ideal:
		return "PASS", cellMeanings[t.Cell]
	default:
		return "FAIL", cellMeanings[t.Cell]
	}
}

// Print writes the trace for a terminal; with full, also the other judges' verdicts, the turns and the cost.
func (t *Trace) Print(w io.Writer, full bool) {
	word, why := t.headline()
	fmt.Fprintf(w, "%s  %s\n\n", word, terminal.Line(why))
	field(w, "Question", t.Question)
	field(w, "", strings.Join(slices.DeleteFunc([]string{t.QuestionID, t.SourceID, t.Type, string(t.Trap), t.Model}, func(s string) bool { return s == "" }), ", "))
	switch {
	case t.Episode.Reply != "":
		field(w, "Reply", t.Episode.Reply)
	case t.Answer != nil:
		field(w, "Answer", *t.Answer)
	case t.Episode.Ending == episode.Submitted:
		field(w, "Answer", "(abstained)")
	default:
		field(w, "Answer", "(none)")
	}
	if field(w, "Gold answer", t.GoldAnswer); t.Unanswerable() {
		field(w, "", "(the corpus does not give it, so the model should decline)")
	}
	if t.Correct != nil && !*t.Correct && t.AnswerReason != t.Reason {
		field(w, "", t.AnswerReason)
	}
	field(w, "Verdict", outcome(t.Cell, *cmp.Or(t.Cause, new(score.Cause)), t.Judge))
	field(w, "", t.Reason)
	for _, flag := range t.Flags {
		field(w, "Flag", flag+": "+flagMeanings[flag])
	}
	for i, claim := range t.Claims {
		t.printClaim(w, i+1, claim)
	}
	if full {
		t.printDetails(w)
	}
}

func (t *Trace) printDetails(w io.Writer) {
	fmt.Fprintln(w)
	for _, other := range t.Others {
		field(w, "Also", outcome(other.Cell, other.Cause, other.Judge))
	}
	for i, turn := range t.Episode.Turns {
		t.printTurn(w, i+1, turn)
	}
	if t.Episode.Reasoning != "" {
		field(w, "Reasoning", "(not checked, and not counted as evidence)\n"+t.Episode.Reasoning)
	}
	if t.AnalystUsage.Calls > 0 {
		field(w, "Model", fmt.Sprintf("%s, %.1f s", Spending(t.AnalystUsage), t.Seconds))
	}
	if t.JudgeUsage.Calls > 0 {
		field(w, "Judge", fmt.Sprintf("%s, %.1f s", Spending(t.JudgeUsage), t.JudgeUsage.Seconds))
	}
}

func outcome(cell score.Cell, cause score.Cause, judgeName string) string {
	text := cmp.Or(string(cell), Words(cause), "no claim at fault")
	if cell != "" && cause != "" {
		text += " (" + Words(cause) + ")"
	}
	return text + ", by the " + judgeName + " judge"
}

func (t *Trace) printTurn(w io.Writer, number int, turn episode.Turn) {
	var lines []string
	for _, step := range turn.Steps {
		action := string(step.Type)
		if step.Query != "" {
			action += fmt.Sprintf(" %q", step.Query)
		}
		if step.Refusal != "" {
			action += " refused: " + step.Refusal
		}
		lines = append(lines, action)
		for rank, hit := range step.Results {
			lines = append(lines, fmt.Sprintf("%d. %s", rank+1, t.passageName(hit.ID)), t.Passages[hit.ID].Text)
		}
	}
	field(w, fmt.Sprintf("Turn %d", number), cmp.Or(strings.Join(lines, "\n"), "no action"))
	field(w, "Thought", turn.Message.Reasoning)
	field(w, "Said", turn.Message.Text)
	for _, call := range turn.Message.Calls {
		field(w, "Called", call.Name+" "+call.Arguments)
	}
	field(w, "Finish", turn.Message.FinishReason)
	fmt.Fprintln(w)
}

func (t *Trace) printClaim(w io.Writer, number int, claim score.Claim) {
	fmt.Fprintln(w)
	field(w, fmt.Sprintf("Claim %d", number), claim.Text)
	field(w, "  read as", claim.ReadAs)
	field(w, "  label", strings.TrimSuffix(string(claim.Label)+": "+claim.Reason, ": "))
	if claim.Label == score.Doubtful {
		field(w, "", DoubtfulClaimNote)
	}
	field(w, "  withheld", claim.Leak)
	for _, id := range claim.PassageIDs {
		field(w, "  cites", t.passageName(id))
		if meant := claim.Meant[id]; meant != "" {
			field(w, "  meant", t.passageName(meant))
		}
		if claim.Sentence == "" {
			field(w, "  passage", t.Passages[id].Text)
		}
	}
	field(w, "  passage", claim.Sentence)
	field(w, "  diagnosis", t.Diagnosed(claim))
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
	for line := range strings.Lines(strings.TrimSpace(text)) {
		fmt.Fprintf(w, "%-*s%s\n", len(indent), name, terminal.Wrap(line, terminal.Width(w, pageWidth), indent))
		name = ""
	}
}
