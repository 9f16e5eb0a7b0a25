package page

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"citetrap/leaderboard"
	"citetrap/score"
)

// explorer is a list of questions to filter, beside the one that is open.
type explorer struct {
	Items   []*item
	Filters []filter
	// Fetch is the address of an open question's part, less its id, and Texts those of what a search reads, a line each.
	Fetch, Texts string
	// Held names the run, when the page holds its traces itself.
	Held string
	// First is the question to open when the address names none.
	First string
	// Open is the question that a served page starts with. An exported page has its questions in a Pack.
	Open *Question
	// Problem says why the question in the address cannot be shown.
	Problem error
}

// serve has the page fetch its questions from an address, and opens one.
func (e *explorer) serve(site Site, fetch, questionID string, sides ...*leaderboard.Judged) {
	var texts []string
	for _, j := range sides {
		texts = append(texts, link(runPath(j.Name)+"/texts", "judge", j.Judge.Digest()))
	}
	e.Fetch, e.Texts = fetch, strings.Join(texts, "\n")
	e.Open, e.Problem = site.Question(cmp.Or(questionID, e.First), sides...)
}

type item struct {
	ID, Question, Answers, URL string
	Results                    []result
	// has holds "name=value" for each choice of a filter that the item passes.
	has []string
}

// result is an outcome that a question had on one side, and the trials in which it did.
type result struct {
	outcome
	Side   int
	Trials []string
}

// Has spells what the item passes, a line each, for the script.
func (i *item) Has() string { return strings.Join(i.has, "\n") }

type filter struct {
	Name, Title string
	Choices     []choice
}

type choice struct {
	Value, Text string
	Count       int
}

// itemsOf lists the questions of the first side, each with its results on all sides. Links keep params.
func (s Site) itemsOf(params []string, sides ...*leaderboard.Judged) (items []*item, err error) {
	byID := map[string]*item{}
	for side, j := range sides {
		rows, err := j.Rows()
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			o := outcomeOf(row)
			if s.NoTraces {
				row = row.WithoutText()
			}
			if id := row.QuestionID; side == 0 && byID[id] == nil {
				byID[id] = &item{ID: id, Question: cmp.Or(row.Question, id), Answers: row.GoldAnswer, URL: link("", append(params, "q", id)...)}
				items = append(items, byID[id])
			}
			if i := byID[row.QuestionID]; i != nil {
				i.add(row, result{o, side, strings.Fields(trialOf(j, row.Run))})
			}
		}
	}
	return items, nil
}

func (i *item) add(row leaderboard.Row, r result) {
	if at := slices.IndexFunc(i.Results, func(old result) bool { return old.outcome == r.outcome && old.Side == r.Side }); at >= 0 {
		i.Results[at].Trials = append(i.Results[at].Trials, r.Trials...)
	} else {
		i.Results = append(i.Results, r)
	}
	if row.Answer != nil {
		i.Answers += "\n" + *row.Answer
	}
	i.pass("type", cmp.Or(row.Type, "other"))
	i.pass("trap", cmp.Or(string(row.Trap), leaderboard.Plain))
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

// outcomes counts the different outcomes that the question had. An error is none of the model's doing.
func (i *item) outcomes() int {
	seen := map[outcome]bool{}
	for _, r := range i.Results {
		seen[r.outcome] = true
	}
	delete(seen, outcome{Cell: score.Error})
	return len(seen)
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
