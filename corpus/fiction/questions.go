package fiction

import (
	"fmt"
	"slices"
	"strings"

	"citetrap/corpus"
	"citetrap/data"
)

// How many questions of each sort a corpus has.
const (
	bridgeQuestions = 250
	choiceQuestions = 190
	yesNoQuestions  = 60
)

// form is a heading of questions.txt with its wordings.
type form struct {
	rule, kind string
	// operands are the words of the heading after the kind.
	operands []string
	steps    []step
}

// questionWriter sets questions. No two share a gold passage, since the intervals
// around a run's figures take questions to be independent.
type questionWriter struct {
	*world
	used map[*entity]bool
}

func (w *world) questions() ([]corpus.Question, error) {
	forms := map[string][]form{}
	for _, s := range sections(data.FictionQuestions) {
		heading := strings.Fields(s.heading)
		sort := heading[0]
		if sort != "bridge" && sort != "same" {
			sort = "choice"
		}
		forms[sort] = append(forms[sort], form{heading[0], heading[1], heading[2:], s.steps()})
	}
	e := questionWriter{w, map[*entity]bool{}}
	bridges := e.set(bridgeQuestions, forms["bridge"], e.bridge)
	comparisons := append(e.set(choiceQuestions, forms["choice"], e.comparison), e.set(yesNoQuestions, forms["same"], e.comparison)...)
	if len(bridges) != bridgeQuestions || len(comparisons) != choiceQuestions+yesNoQuestions {
		return nil, fmt.Errorf("this world yields only %d questions; try another seed", len(bridges)+len(comparisons))
	}
	// In the order of setting, an id would give away a yes or a no.
	questions := slices.Concat(bridges, comparisons)
	shuffle(w.dice, questions)
	for i := range questions {
		questions[i].ID = fmt.Sprintf("f%03d", i+1)
	}
	return questions, nil
}

// set takes the forms in turn until it has count questions. It tells ask how
// many rounds it has made, so that yes and no can take turns.
func (e questionWriter) set(count int, forms []form, ask func(f form, round int) (corpus.Question, bool)) []corpus.Question {
	const triesPerForm = 500
	var questions []corpus.Question
	for turn := 0; len(questions) < count && turn < 2*count; turn++ {
		for range triesPerForm {
			if question, ok := ask(forms[turn%len(forms)], turn/len(forms)); ok {
				questions = append(questions, question)
				break
			}
		}
	}
	return questions
}

// bridge tries one entity, and fails unless the answer takes both passages.
func (e questionWriter) bridge(f form, _ int) (corpus.Question, bool) {
	first := e.any(f.kind)
	second := first.link(f.operands[0])
	if second == nil || e.used[first] || e.used[second] || !first.states(second.name) || second.states(first.name) {
		return corpus.Question{}, false
	}
	asked, ok := second.fact(f.operands[1])
	answer := asked.bare()
	if !ok || !second.states(answer) || first.states(answer) {
		return corpus.Question{}, false
	}
	question := e.question(f, first, corpus.Bridge, first, second)
	e.used[first], e.used[second] = true, true
	question.Answer, question.Aliases = answer, asked.aliases()
	if units := f.operands[2:]; len(units) > 0 {
		question.Answer, question.Aliases = answer+" "+units[0], []string{answer, answer + " " + units[1]}
	}
	return question, true
}

// comparison tries one pair of entities.
func (e questionWriter) comparison(f form, round int) (corpus.Question, bool) {
	x, y := e.any(f.kind), e.any(f.kind)
	ofX, okX := x.fact(f.operands[0])
	ofY, okY := y.fact(f.operands[0])
	if e.used[x] || e.used[y] || !okX || !okY || !x.states(ofX.bare()) || !y.states(ofY.bare()) || confusable(x, y) {
		return corpus.Question{}, false
	}
	same := ofX.bare() == ofY.bare()
	// A namesake's mention may give away its occupation or its country.
	plain := !x.hasNamesake && !y.hasNamesake
	var answer fact
	switch {
	case f.rule == "less" && !same, f.rule == "more" && !same:
		answer.link = y
		if (ofX.number < ofY.number) == (f.rule == "less") {
			answer.link = x
		}
	case f.rule == "shared" && same && plain:
		answer = ofX
	case f.rule == "same" && same && plain && round%2 == 0:
		answer.text = "yes"
	case f.rule == "same" && !same && plain && round%2 == 1:
		answer.text = "no"
	default:
		return corpus.Question{}, false
	}
	pair := &entity{facts: []fact{{key: "x", link: x}, {key: "y", link: y}}}
	question := e.question(f, pair, corpus.Comparison, x, y)
	e.used[x], e.used[y] = true, true
	question.Answer, question.Aliases = answer.bare(), answer.aliases()
	return question, true
}

func (e questionWriter) question(f form, about *entity, questionType string, first, second *entity) corpus.Question {
	return corpus.Question{
		Text: e.tell(f.steps, about),
		Type: questionType,
		Gold: []string{first.passage.ID, second.passage.ID},
	}
}

// confusable reports whether a short form of one name could stand for the other.
func confusable(x, y *entity) bool {
	return strings.Contains(x.name, y.name) || strings.Contains(y.name, x.name) ||
		x.kind == "person" && x.text("surname") == y.text("surname")
}

func (e *entity) states(text string) bool { return strings.Contains(e.passage.Text, text) }

func (f fact) aliases() []string {
	if f.link == nil {
		return nil
	}
	return f.link.aliases
}
