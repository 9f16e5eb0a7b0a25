package calibrate

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"citetrap/score"
)

func TestDoubtCountsByItsLeaningButIsNeverFirm(t *testing.T) {
	var file File
	var verdicts []score.Claim
	add := func(isTrue bool, label, leans score.Label) {
		file.examples = append(file.examples, example{Claim: "A claim.", isTrue: isTrue})
		verdicts = append(verdicts, score.Claim{Label: label, Leans: leans})
	}
	file.Kind = Claims
	add(true, score.Supported, "")
	add(true, score.Doubtful, score.Supported)
	add(true, score.Doubtful, score.Misattributed)
	add(true, score.Contradicted, "")
	add(false, score.Misattributed, "")
	add(false, score.Misattributed, "")
	add(false, score.Doubtful, score.Misattributed)
	add(false, score.Doubtful, score.Supported)
	add(false, score.Unjudged, "")
	r := compare(file, verdicts, 1)
	if r.Counts != (Counts{2, 2, 1, 3}) || *r.Doubtful != 0.5 || *r.FirmFalseAccusations != 0.25 || *r.FirmCatches != 0.5 {
		t.Errorf("counts %+v, doubtful %v, firm %v and %v", r.Counts, *r.Doubtful, *r.FirmFalseAccusations, *r.FirmCatches)
	}
}

func TestLines(t *testing.T) {
	const evidence = `"evidence":["Velm has a mill."]`
	for line, want := range map[string]string{
		`"claim":"Velm has a mill [5].",` + evidence:                  "claim: Velm has a mill.",
		`"claim":"It is old [1][2]. It burned [3, 4-6].",` + evidence: "claim: It is old. It burned.",
		`"claim":"He [the miller] left in [1931].",` + evidence:       "claim: He [the miller] left in [1931].",
		`"claim":"[5]",` + evidence:                                   `no "claim"`,
		`"question":"Who?","gold":["Oda"],` + evidence:                `no "claim"`,
		`"question":"Who?","gold":["Oda"]`:                            `no "answer"`,
		`"question":"Who?","gold":["Oda"],"answer":null`:              `no "answer"`,
		`"question":"Who?","gold":["Oda"],"answer":""`:                "claim: ",
	} {
		path := filepath.Join(t.TempDir(), "labels.jsonl")
		if err := os.WriteFile(path, []byte(`{"label":true,`+line+"}\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		if file, err := read(path); err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", line, err)
		} else if err == nil && "claim: "+string(file.examples[0].Claim) != want {
			t.Errorf("%s: got the claim %q", line, file.examples[0].Claim)
		}
	}
}
