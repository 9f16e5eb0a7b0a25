package leaderboard

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"citetrap/internal/terminal"
	"citetrap/run"
	"citetrap/score"
)

// Recheck sets fresh verdicts against those that a run came with.
type Recheck struct {
	// SetAside is the folder that holds the earlier verdicts now.
	SetAside string `json:"set_aside"`
	// Compared counts the verdicts that were worked out again, by the same judge.
	Compared int           `json:"compared"`
	Differ   []Discrepancy `json:"differ"`
	// Unchecked names the judges whose verdicts were not worked out again.
	Unchecked []string `json:"unchecked"`
	// Damage says why the earlier verdicts could not all be read.
	Damage string `json:"damage,omitempty"`
}

// Discrepancy is a stored verdict that the judge does not give.
type Discrepancy struct {
	QuestionID string `json:"question_id"`
	Judge      string `json:"judge"`
	Stored     string `json:"stored"`
	Fresh      string `json:"fresh"`
}

// NewRecheck compares a run's verdicts with those in a folder of run.SetVerdictsAside.
func NewRecheck(r *run.Run, setAside string) *Recheck {
	c := &Recheck{SetAside: setAside}
	earlier, err := run.VerdictsSetAside(setAside)
	if err != nil {
		c.Damage = err.Error()
	}
	for _, identity := range slices.SortedFunc(maps.Keys(earlier), run.CompareJudges) {
		if !r.HasJudge(identity) {
			c.Unchecked = append(c.Unchecked, judgeTitle(identity))
			continue
		}
		for _, question := range r.Questions {
			stored, fresh := earlier[identity][question.ID], r.Verdict(identity, question.ID)
			if !stored.Final() || !fresh.Final() || !r.Played(question.ID) {
				continue
			}
			c.Compared++
			if was, is := differing(substance(stored), substance(fresh)); was != is {
				c.Differ = append(c.Differ, Discrepancy{question.ID, identity.String(), was, is})
			}
		}
	}
	return c
}

// substance spells all of a verdict that a figure rests on. A model words its reasons anew each time.
func substance(v *score.Verdict) []string {
	var labels, details []string
	for _, claim := range v.Claims {
		labels = append(labels, string(claim.Label))
		details = append(details, fmt.Sprint(claim.Leans, claim.PassageIDs, claim.Idle, claim.Near, claim.Verbatim))
	}
	return []string{
		string(v.Cell), cmp.Or(Words(v.Cause), "no cause"), "claims " + cmp.Or(strings.Join(labels, " "), "none"),
		fmt.Sprint("correct ", v.Correct), fmt.Sprint("exact ", v.ExactMatch), fmt.Sprintf("F1 %.6g", v.F1), "cited " + strings.Join(details, "; "),
	}
}

// differing returns the first parts that differ, which are the weightiest.
func differing(a, b []string) (inA, inB string) {
	for i := range a {
		if a[i] != b[i] {
			return a[i], b[i]
		}
	}
	return "", ""
}

// Print writes the verdicts that differ.
func (c *Recheck) Print(w io.Writer) {
	fmt.Fprintln(w)
	paragraph(w, fmt.Sprintf("Worked out again: %s. Different: %d. The stored ones are now in %s.", Plural(c.Compared, "stored verdict"), len(c.Differ), c.SetAside))
	if len(c.Unchecked) > 0 {
		paragraph(w, "Set aside unchecked, and in no report until that judge is run: the verdicts by "+strings.Join(c.Unchecked, ", ")+".")
	}
	if c.Damage != "" {
		paragraph(w, "They could not all be read: "+c.Damage)
	}
	if len(c.Differ) > 0 {
		table := terminal.Table{{"question", "judge", "stored", "fresh"}}
		for _, d := range c.Differ {
			table.Add(d.QuestionID, d.Judge, d.Stored, d.Fresh)
		}
		fmt.Fprintln(w)
		table.PrintFitted(w, 2)
	}
}
