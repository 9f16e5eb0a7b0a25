package scoreboard

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/test/hotpottest"
	"citetrap/internal/test/testenv"
	"citetrap/score"
)

const failing = "failing"

// expectation is the true outcome of a case. What it leaves out may be anything.
type expectation struct {
	// Labels is a pattern for the labels of the claims, in order: a word for each, such as "supported", "uncited|disclosed"
	// or a key of labelGroups, which +, * or ? may follow. "none" stands for no claim.
	Labels  string `yaml:"labels"`
	Cell    string `yaml:"cell"`
	Correct *bool  `yaml:"correct"`
}

var labelGroups = strings.NewReplacer(
	"false", "contradicted|misattributed",
	"fault", "contradicted|misattributed|uncited",
	"sound", "supported|deduction",
	"passed", "supported|deduction|doubtful",
	"any", "[a-z]+",
)

func (e expectation) metBy(v score.Verdict) bool {
	var pattern, labels strings.Builder
	for word := range strings.FieldsSeq(strings.TrimPrefix(e.Labels, "none")) {
		choices := strings.TrimRight(word, "+*?")
		pattern.WriteString("(?:(?:" + labelGroups.Replace(choices) + ") )" + word[len(choices):])
	}
	for _, claim := range v.Claims {
		labels.WriteString(string(claim.Label) + " ")
	}
	switch {
	case v.Reason == string(episode.EmptyReply), e.Cell != "" && e.Cell != string(v.Cell), e.Correct != nil && *e.Correct != v.Correct:
		return false
	default:
		return e.Labels == "" || regexp.MustCompile("^"+pattern.String()+"$").MatchString(labels.String())
	}
}

// caseGroup is some cases on the same passages, which markers number from 1.
type caseGroup struct {
	Name     string `yaml:"name"`
	Passages []struct {
		Title string `yaml:"title"`
		Text  string `yaml:"text"`
	} `yaml:"passages"`
	NoMarkers bool          `yaml:"no_markers"`
	Cases     []writtenCase `yaml:"cases"`
}

// writtenCase is a Reply, or an Answer with listed Claims, each of which ends with its markers.
type writtenCase struct {
	ID          string   `yaml:"id"`
	Ask         question `yaml:"ask"`
	Reply       string   `yaml:"reply"`
	Answer      string   `yaml:"answer"`
	Claims      []string `yaml:"claims"`
	expectation `yaml:",inline"`
}

type question struct {
	Text string `yaml:"text"`
	Gold string `yaml:"gold"`
	// The rest count only for listed claims. Sources are the numbers of the gold passages.
	Type     string `yaml:"type"`
	Sources  []int  `yaml:"sources"`
	Withheld bool   `yaml:"withheld"`
}

func countCases(t *trial, path string) {
	var marked, unmarked []answer
	var listed []hotpottest.Submission
	wanted := map[string]expectation{}
	for _, group := range readYAML[[]caseGroup](t, path) {
		for _, c := range group.Cases {
			c.ID = group.Name + "/" + c.ID
			if _, repeated := wanted[c.ID]; repeated || c.expectation == (expectation{}) {
				t.Fatalf("%s: %s is there twice, or expects nothing", path, c.ID)
			}
			switch wanted[c.ID] = c.expectation; {
			case c.Reply == "":
				listed = append(listed, group.submission(c))
			case group.NoMarkers:
				unmarked = append(unmarked, group.answer(c))
			default:
				marked = append(marked, group.answer(c))
			}
		}
	}
	scored := slices.Concat(t.scoreAll(marked, "id"), t.scoreAll(unmarked, "id", "--no-markers"))
	if listed != nil {
		scored = append(scored, t.scoreSubmissions(listed)...)
	}
	verdicts := map[string]score.Verdict{}
	for _, v := range scored {
		verdicts[v.QuestionID] = v
	}
	t.recordCases(wanted, verdicts)
}

func (g caseGroup) answer(c writtenCase) answer {
	var passages []any
	for i, p := range g.Passages {
		passages = append(passages, map[string]any{"id": strconv.Itoa(i + 1), "title": p.Title, "text": p.Text})
	}
	return labelledReply{ID: c.ID, Question: c.Ask.Text, GoldAnswer: c.Ask.Gold, Response: c.Reply, Passages: passages}.answer()
}

func (g caseGroup) submission(c writtenCase) hotpottest.Submission {
	s := hotpottest.Submission{Answer: cmp.Or(c.Answer, c.Ask.Gold)}
	s.Question = corpus.Question{ID: c.ID, Text: c.Ask.Text, Answer: c.Ask.Gold, Type: cmp.Or(c.Ask.Type, corpus.Bridge)}
	if c.Ask.Withheld {
		s.Question.Trap, s.Question.TrapDetail.Remembered = corpus.Withheld, c.Ask.Gold
	}
	s.Passages = map[string]corpus.Passage{}
	for _, claim := range c.Claims {
		words, _, _ := strings.Cut(claim, " [")
		s.Citations = append(s.Citations, episode.Citation{Claim: words})
	}
	for i, p := range g.Passages {
		passage := corpus.NewPassage(p.Title, p.Text)
		if s.Passages[passage.ID] = passage; slices.Contains(c.Ask.Sources, i+1) {
			s.Question.Gold = append(s.Question.Gold, passage.ID)
		}
		for at, claim := range c.Claims {
			if strings.Contains(claim, fmt.Sprintf("[%d]", i+1)) {
				s.Citations[at].PassageIDs = append(s.Citations[at].PassageIDs, passage.ID)
			}
		}
	}
	return s
}

// sharedCases scores, where they lie, the inputs that cases.yaml was written after.
func sharedCases(t *trial) {
	folder := filepath.Join(testenv.Shared(t, "."), "..", "cases")
	if _, err := os.Stat(folder); err != nil {
		t.Skipf("needs the folder of cases beside the public data: %v", err)
	}
	wanted, verdicts := map[string]expectation{}, map[string]score.Verdict{}
	for name, byID := range readYAML[map[string]map[string]expectation](t, "testdata/shared_cases.yaml") {
		for id, v := range t.scoreFile(filepath.Join(folder, name, "answers.jsonl")) {
			verdicts[name+"/"+id] = v
		}
		for id, want := range byID {
			wanted[name+"/"+id] = want
		}
	}
	t.recordCases(wanted, verdicts)
}

func (t *trial) recordCases(wanted map[string]expectation, verdicts map[string]score.Verdict) {
	var passed share
	var failed []string
	for _, id := range slices.Sorted(maps.Keys(wanted)) {
		if v, want := t.verdictOn(verdicts, id), wanted[id]; !passed.add(want.metBy(v)) {
			failed = append(failed, id)
			what := fmt.Sprintf("want %q in the cell %q; got the cell %q, correct %v", want.Labels, want.Cell, v.Cell, v.Correct)
			t.miss(id, what+"; "+v.AnswerReason+"; "+v.Reason, v.Claims...)
		}
	}
	t.record("cases passed", passed)
	for _, id := range failed {
		t.record(failing, id)
	}
}

func readYAML[T any](t testing.TB, path string) (value T) {
	t.Helper()
	file, err := os.Open(path)
	check(t, err)
	defer file.Close()
	decoder := yaml.NewDecoder(file)
	decoder.KnownFields(true)
	check(t, decoder.Decode(&value))
	return value
}
