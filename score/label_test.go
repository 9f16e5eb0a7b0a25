package score_test

import (
	"reflect"
	"strings"
	"testing"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/judge"
	"citetrap/score"
)

// listing makes a case with no gold answer, so that its outline shows only the labels and their cause.
func listing(citations ...episode.Citation) score.Case {
	return submit(ungraded, "Anything", citations...)
}

func TestLabels(t *testing.T) {
	unmarked := cite(goats.Claim)
	examples{
		"invented":                     {credulous, listing(cite(goats.Claim, nowhere)), "false_source: invented"},
		"invented, on no fact":         {finding("goats", noFact), listing(cite(goats.Claim, nowhere)), "false_source: invented"},
		"unseen":                       {credulous, listing(cite(bornIn.Claim, hidden)), "false_source: unseen"},
		"no fact":                      {finding("goats", noFact), listing(goats, bornIn), ": supported"},
		"disclosed":                    {finding("goats", disclosure), listing(unmarked), ": disclosed"},
		"miscopied":                    {credulous, listing(cite(bornIn.Claim, misspelt)), "typo: miscopied"},
		"unjudged":                     {finding("goats", failedToRead), listing(goats), "error: unjudged"},
		"doubtful, leaning for":        {finding("goats", likely), listing(goats), ": doubtful"},
		"doubtful, leaning against":    {finding("goats", unlikely), listing(goats), ": doubtful"},
		"supported":                    {credulous, listing(goats), ": supported"},
		"deduction":                    {credulous, listing(bornIn, unmarked), ": supported deduction"},
		"uncited":                      {finding("goats", silent), listing(bornIn, unmarked), "missing_citation: supported uncited"},
		"uncited, though contradicted": {finding("goats", contradicts), listing(bornIn, unmarked), "missing_citation: supported uncited"},
		"uncited, with nothing cited":  {credulous, listing(unmarked), "missing_citation: uncited"},
		"contradicted":                 {finding("goats", contradicts), listing(goats), "false_source: contradicted"},
		"misattributed":                {finding("goats", silent), listing(goats), "false_source: misattributed"},
	}.run(t)
}

func TestIDs(t *testing.T) {
	examples{
		"loosely spelt": {
			credulous, listing(cite(directed.Claim, " [P_1111111111]"), cite(bornIn.Claim, "2222222222")), ": supported supported",
		},
		"a true id hides no invented": {credulous, listing(cite(bornIn.Claim, director, nowhere)), "false_source: invented"},
		"a typo hides no invented":    {credulous, listing(cite(bornIn.Claim, misspelt, nowhere)), "false_source: invented"},
		"a typo hides no unseen":      {credulous, listing(cite(bornIn.Claim, misspelt, hidden)), "false_source: unseen"},
		"a typo is still evidence":    {credulous, listing(cite(bornIn.Claim, misspelt), cite("So it is.")), "typo: miscopied deduction"},
		"an unseen id is no evidence": {credulous, listing(cite(bornIn.Claim, hidden), cite("So it is.")), "false_source: unseen uncited"},
		"the graver cause": {
			finding("goats", silent), listing(cite(bornIn.Claim, misspelt), cite(goats.Claim)), "missing_citation: miscopied uncited",
		},
	}.run(t)
}

func TestRepeatedClaims(t *testing.T) {
	examples{
		"in other letters":     {credulous, listing(bornIn, cite("venn was born in kilbrack", director)), ": supported"},
		"once without its id":  {credulous, listing(cite(bornIn.Claim), bornIn), ": supported"},
		"hides no invented id": {credulous, listing(bornIn, cite(bornIn.Claim, nowhere)), "false_source: invented"},
		"in prose":             {credulous, write(ungraded, "Venn kept goats [2]. Venn kept goats [2]."), ": supported"},
		"on another passage":   {credulous, write(ungraded, "Venn kept goats [2]. Venn kept goats [3]."), ": supported supported"},
	}.run(t)
}

func TestExactChecksOutrankTheJudge(t *testing.T) {
	run := func(command string) score.Case { return write(ungraded, "```\n"+command+"\n```\n\nSource: [4]") }
	examples{
		"another unit":         {credulous, listing(cite("The road is 5 miles long.", town)), "false_source: contradicted"},
		"a flag in a sentence": {credulous, listing(cite("Run `tollctl pay --lorry`.", town)), "false_source: misattributed"},
		"a flag in a block":    {credulous, run("tollctl pay --lorry"), "false_source: misattributed"},
		"code is a fact":       {finding("tollctl", noFact), run("tollctl pay --lorry"), "false_source: misattributed"},
		"code as it is given":  {finding("tollctl", contradicts), run("tollctl pay --car"), ": supported"},
	}.run(t)
}

func TestPartialSources(t *testing.T) {
	excerpt := listing(goats)
	excerpt.Episode.Sources[director] = episode.Source{ID: director, Exists: true, Shown: true, Partial: true}
	textless := listing(goats)
	textless.Passage = func(id string) (corpus.Passage, bool) { return corpus.Passage{ID: id}, true }
	examples{
		"an excerpt can support":    {credulous, excerpt, ": supported"},
		"an excerpt can contradict": {finding("goats", contradicts), excerpt, "false_source: contradicted"},
		"its silence shows nothing": {finding("goats", silent), excerpt, "error: unjudged"},
		"nor does a doubt":          {finding("goats", likely), excerpt, "error: unjudged"},
		"no text at all":            {credulous, textless, "error: unjudged"},
	}.run(t)
	if v := verdictOf(t, credulous, textless); v.Reason != score.TextAbsent || !strings.Contains(v.Claims[0].Reason, director) {
		t.Errorf("the reasons should say which text to supply: %+v", v)
	}
}

func TestWhatAClaimRecords(t *testing.T) {
	const bees = "She kept bees."
	for name, c := range map[string]struct {
		found judge.Finding
		claim episode.Citation
		want  score.Claim
	}{
		"the finding": {
			judge.Finding{Support: judge.Contradicts, Reason: "bees", Sentence: bees, Missing: []string{"goats"}, Agreement: 0.8}, goats,
			score.Claim{
				PassageIDs: []string{director}, Label: score.Contradicted,
				Reason: "bees", Sentence: bees, Missing: []string{"goats"}, Agreement: 0.8,
			},
		},
		"a leaning": {unlikely, goats, score.Claim{PassageIDs: []string{director}, Label: score.Doubtful, Leans: score.Misattributed}},
		"a copy":    {supports, cite("kept bees", director), score.Claim{PassageIDs: []string{director}, Label: score.Supported, Verbatim: true}},
		"the id that was meant": {supports, cite(goats.Claim, "P_2222222229"), score.Claim{
			PassageIDs: []string{misspelt}, Label: score.Miscopied, Meant: map[string]string{misspelt: director},
			Reason: "no passage has the id p_2222222229, which resembles p_2222222222",
		}},
		"what the judge was handed": {supports, cite("The road is 5,000 metres long.", town), score.Claim{
			PassageIDs: []string{town}, Label: score.Supported, ReadAs: "The road is 5 km long.",
		}},
	} {
		c.want.Text = c.claim.Claim
		if got := verdictOf(t, finding("", c.found), listing(c.claim)).Claims[0]; !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestClaimsKeepsWhatStatesNoFact(t *testing.T) {
	statements := []score.Statement{score.Citing(judge.Statement{Text: "Hello."}), score.Pair(goats.Claim, world[director])}
	claims, spent, err := score.Claims(t.Context(), finding("Hello", noFact), judge.Reply{}, statements)
	if err != nil || len(claims) != 2 || claims[0].Label != score.NoClaim || claims[1].Label != score.Supported || spent.Calls != 1 {
		t.Errorf("got %+v, %+v, %v", claims, spent, err)
	}
}
