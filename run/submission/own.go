package submission

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/corpus/source"
	"citetrap/internal/records"
)

// maxReferenceWords tells a short answer, which can be matched, from a model answer in prose.
const maxReferenceWords = 8

// answer is a reply in prose with its question and passages, whatever layout it came in.
type answer struct {
	question corpus.Question
	response string
	passages []passage
	// claims are those that the line lists beside its response.
	claims []episode.Citation
	// bound says that the layout itself says what each marker names: the passage with that id.
	bound bool
	// joined says that the passages came as one text, and absent that the line has none.
	joined, absent bool
	// native says that its markers stand for a provider's citations.
	native bool
	// unsureBars says that its passages were parted at bars that may have been text, or the reverse.
	unsureBars bool
	// counted is how many of the first passages a marker may name by place, though the answer is bound.
	counted int
	// earlier is the conversation before the question, and told what the user and the system prompt have said.
	earlier []episode.Said
	told    []passage
	// sourceID is the trace or conversation that it came from.
	sourceID, place string
}

func (l line) bringsPassages() bool {
	if l.Has("question_id") && l.Has("citations") && !l.Has("response") {
		return false
	}
	response := l.Get(responseKeys...).Unpacked()
	return l.messages() != nil || l.Has(passagesKeys...) || response.Kind == '{' || readerOf(response) != nil
}

// readOwn reads prose answers that bring their own questions and passages.
func readOwn(lines []line, notices *[]string) (answers []answer, err error) {
	long := slices.IndexFunc(lines, func(l line) bool {
		return slices.ContainsFunc(l.references(), func(r records.Value) bool { return len(strings.Fields(r.Text)) > maxReferenceWords })
	})
	if long >= 0 {
		*notices = append(*notices, fmt.Sprintf(`%s: the reference is prose, which a right answer need not match, so no reference is used; `+
			`give a short "gold_answer" to have answers graded`, lines[long].place))
	}
	var silent []string
	repeats := map[string]int{}
	for _, l := range lines {
		held, err := l.answers(long < 0, repeats)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", l.place, err)
		}
		if answers = append(answers, held...); held == nil {
			silent = append(silent, l.place)
		}
	}
	if answers == nil {
		return nil, fmt.Errorf("%s: the conversation has no user's message that the assistant answers in words", silent[0])
	} else if silent != nil {
		*notices = append(*notices, fmt.Sprintf("Conversations left out, since the assistant never answers in words: %d. The first is at %s.",
			len(silent), silent[0]))
	}
	return answers, nil
}

// answers returns the one answer of a plain line, or those of a conversation.
func (l line) answers(useReference bool, repeats map[string]int) ([]answer, error) {
	if messages := l.messages(); messages != nil {
		answers, err := l.answersIn(messages, useReference)
		l.name(answers, repeats)
		return answers, err
	}
	a, err := l.answer(useReference)
	return []answer{a}, err
}

func (l line) references() []records.Value { return textsOf(l.Get(source.ReferenceKeys...)) }

// textsOf reads a list that a cell may hold as text.
func textsOf(v records.Value) []records.Value {
	if list := v.Unpacked(); list.Kind == '[' && !slices.ContainsFunc(list.Items, func(item records.Value) bool { return item.Items != nil }) {
		return list.Items
	}
	return v.List()
}

// addGold gives a question the line's gold answers.
func (l line) addGold(q *corpus.Question, useReference bool) error {
	golds := textsOf(l.Get("gold_answer"))
	if useReference && !slices.ContainsFunc(golds, func(gold records.Value) bool { return strings.TrimSpace(gold.Text) != "" }) {
		golds = append(golds, l.references()...)
	}
	for _, gold := range golds {
		if gold.Items != nil {
			return errors.New("the gold answer must be a text or a list of texts")
		} else if text := corpus.Normalise(gold.Text); q.Answer == "" {
			q.Answer = text
		} else if text != "" {
			q.Aliases = append(q.Aliases, text)
		}
	}
	return nil
}

// group is the line's type, by which the figures are grouped.
func (l line) group() string { return strings.ToLower(corpus.Normalise(l.Word("type"))) }

func (l line) answer(useReference bool) (a answer, err error) {
	a.place, a.sourceID = l.place, l.Word("source_id", "trace_id")
	a.question = corpus.Question{ID: l.Word(questionIDKeys...), Text: corpus.Normalise(l.Word(source.QuestionKeys...)), Type: l.group()}
	if a.question.Text == "" {
		return a, l.lacks("question")
	}
	if err := l.addGold(&a.question, useReference); err != nil {
		return a, err
	}
	if a.passages, err = passagesIn(l.Value); err != nil {
		return a, err
	}
	field := l.Get(passagesKeys...)
	a.joined = len(a.passages) == 1 && field.Unpacked().Kind == '"' && a.passages[0].aliases == nil
	if joinedAtBars(l.Value) {
		_, sure := atBars(field.Text)
		a.unsureBars = !sure
	}
	alce := l.Has("docs") && len(field.Items) > 0 && field.Items[0].Has("text")
	if alce && l.Has("output") {
		// ALCE's passages have ids, but its markers count.
		for i := range a.passages {
			a.passages[i].id = ""
		}
	}
	// In ALCE "answer" is the reference.
	response := l.Get(responseKeys...)
	if l.Has("response") {
		response = l.Get("response")
	}
	if !l.Has(responseKeys...) || alce && response.Key == "answer" {
		return a, l.lacks("response")
	}
	if list := l.Get("claims", "citations"); first(list.Unpacked()).Has("claim") {
		action := episode.ParseSubmit([]byte("null"), []byte(list.Unpacked().Spelled()), nil)
		a.claims, err = action.Citations, action.Check()
	}
	err = cmp.Or(err, a.readResponse(response))
	a.absent = field.Kind == 0 && len(a.passages) == 0 && !a.bound
	return a, err
}

func (a *answer) readResponse(response records.Value) error {
	// A cell holds a reply object as text.
	if inner := response.Unpacked(); inner.Kind == '{' && readerOf(inner) != nil {
		response = inner
	}
	if read := readerOf(response); read != nil {
		var r reply
		read(&r, response)
		a.take(&r)
		return r.err
	}
	if response.Kind == '{' && response.Has(responseKeys...) {
		// The result of a chain or a query engine.
		held, err := passagesIn(response)
		if len(a.passages) == 0 {
			a.passages = held
		}
		return cmp.Or(err, a.readResponse(response.Get(responseKeys...)))
	}
	texts := response.List()
	if len(texts) > 1 || len(texts) == 1 && texts[0].Items != nil {
		return errors.New("the response must be one text, or the reply object of Anthropic, OpenAI, Gemini, Cohere, Perplexity or Bedrock; " +
			howToName("response", value{}.With(response.Key, response)))
	}
	if len(texts) == 1 {
		a.response = texts[0].Text
	}
	return nil
}

// checkQuestion gives the question an id if it has none, and refuses one that is too long or was seen.
// Where answers are taken separately, a repeat is numbered.
func (a *answer) checkQuestion(seen seen, repeats map[string]int, separately bool) error {
	q := &a.question
	name := cmp.Or(q.ID, q.Text)
	if q.ID == "" {
		q.ID = "q_" + digest(q.Text)[:10]
	}
	if repeats[q.ID]++; separately && repeats[q.ID] > 1 {
		q.ID += fmt.Sprint("~", repeats[q.ID])
		name = q.ID
	}
	return cmp.Or(episode.CheckLength("the question", q.Text), episode.CheckLength("the gold answer", q.Answer+strings.Join(q.Aliases, "")), seen.add(name, a.place))
}
