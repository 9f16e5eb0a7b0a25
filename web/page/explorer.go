package page

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"citetrap/judge"
	"citetrap/leaderboard"
	"citetrap/score"
)

// explorer is a list of questions to filter, beside the one that is open.
type explorer struct {
	Items   []item
	Filters []filter
	// Fetch is the address of an open question's part, less its id, and Texts those of what a search reads, a line each.
	Fetch, Texts string
	// Held names the run, when the page holds its traces itself.
	Held string
	// First is the question to open when the address names none, and OpenID the one that the page was rendered with.
	First, OpenID string
	// Problem says why the question in the address cannot be shown.
	Problem error
}

func textsURL(name string, identity judge.Identity) string {
	return link("/runs/"+name+"/texts", "judge", identity.Digest())
}

type item struct {
	ID, Question, Answers, URL string
	Outcomes                   []outcome
	// has holds "name=value" for each choice of a filter that the item passes.
	has []string
}

// Has spells what the item passes, a line each, for the script.
func (i item) Has() string { return strings.Join(i.has, "\n") }

type filter struct {
	Name, Title string
	Choices     []choice
}

type choice struct {
	Value, Text string
	Count       int
}

func newItem(row leaderboard.Row, params ...string) item {
	i := item{ID: row.QuestionID, Question: cmp.Or(row.Question, row.QuestionID), Answers: row.GoldAnswer, URL: link("", append(params, "q", row.QuestionID)...)}
	i.pass("type", cmp.Or(row.Type, "other"))
	i.pass("trap", cmp.Or(string(row.Trap), leaderboard.Plain))
	return i
}

// add notes one run's result on the question.
func (i *item) add(row leaderboard.Row, o outcome) {
	i.Outcomes = append(i.Outcomes, o)
	if row.Answer != nil {
		i.Answers += "\n" + *row.Answer
	}
	for _, claim := range row.Claims {
		i.pass("label", string(claim.Label))
		i.pass("diagnosis", string(claim.Diagnosis))
		if unsettled(claim) {
			i.pass("claims", "unsettled")
		}
	}
	for _, flag := range row.Flags {
		i.pass("flag", flag)
	}
}

func (i *item) pass(name, value string) {
	if pair := name + "=" + value; value != "" && !slices.Contains(i.has, pair) {
		i.has = append(i.has, pair)
	}
}

// addFilters adds the given filters and those that every list has, with the choices that some item passes.
func (e *explorer) addFilters(own ...filter) {
	counts := map[string]int{}
	for _, item := range e.Items {
		for _, pair := range item.has {
			counts[pair]++
		}
	}
	labels := filter{Name: "label", Title: "Claim label"}
	for _, label := range score.Labels {
		labels.Choices = append(labels.Choices, choice{Value: string(label), Text: string(label)})
	}
	own = append(own, labels)
	for _, f := range []filter{{Name: "diagnosis", Title: "What to fix"}, {Name: "flag", Title: "Flag"}, {Name: "type", Title: "Question type"}, {Name: "trap", Title: "Trap"}} {
		for _, pair := range slices.Sorted(maps.Keys(counts)) {
			if value, ok := strings.CutPrefix(pair, f.Name+"="); ok {
				f.Choices = append(f.Choices, choice{Value: value, Text: leaderboard.Words(value)})
			}
		}
		own = append(own, f)
	}
	for _, f := range own {
		for i, c := range f.Choices {
			f.Choices[i].Count = counts[f.Name+"="+c.Value]
		}
		f.Choices = slices.DeleteFunc(f.Choices, func(c choice) bool { return c.Count == 0 })
		if slices.ContainsFunc(f.Choices, func(c choice) bool { return c.Count < len(e.Items) }) {
			e.Filters = append(e.Filters, f)
		}
	}
}
