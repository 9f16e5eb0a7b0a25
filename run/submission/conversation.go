package submission

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/corpus/source"
)

// mostAnswers bounds one conversation, since each answer is stored with all that came before it.
const mostAnswers = 200

var (
	messagesKeys     = []string{"messages", "turns", "conversation", "conversations", "traj", "contents"}
	conversationKeys = []string{"source_id", "conversation_id", "session_id", "thread_id"}
)

// messages returns those of a line that is a conversation, and nil for any other.
func (l line) messages() []message {
	question := l.Get(source.QuestionKeys...).Unpacked()
	if l.traced != nil || question.Kind == '"' && l.Has(responseKeys...) && l.Has(passagesKeys...) {
		return l.traced
	}
	for _, key := range slices.Concat(messagesKeys, source.QuestionKeys) {
		if list := l.Get(key).Unpacked(); areMessages(list) {
			prompt := l.Get("system", "instructions", "system_instruction.parts")
			return append([]message{said("system", prompt)}, messagesOf(list)...)
		}
	}
	return nil
}

// answersIn returns an answer for each reply to the user. Where the line has a response apart from
// its messages, as a logged request or a trace does, those are only its history.
func (l line) answersIn(messages []message, useReference bool) (answers []answer, err error) {
	response := l.Without("summary", "result").Get(responseKeys...)
	if response.Kind == 0 {
		// deepeval's context is what should have been found, and ragas' reference covers all the turns.
		l.Value, useReference = l.Without("context"), false
	}
	scoredFrom := 0
	given, err := passagesIn(l.Value)
	if err != nil {
		return nil, err
	}
	switch {
	case response.Kind != 0:
		messages = append(messages, message{results: given}, message{role: assistant, cited: response})
	case len(given) > 0 && l.Has(source.QuestionKeys...) && messages[len(messages)-1].role == user:
		// The passages are for an answer that is elsewhere in the line, and not for those of the history.
		return nil, l.lacks("response")
	default:
		messages = slices.Insert(messages, 0, message{results: given})
	}
	if response.Kind != 0 || l.traced != nil {
		scoredFrom = len(messages) - 1
	}
	c := conversation{turns: []turn{{}}}
	for i, m := range messages {
		if c.hear(m); i < scoredFrom || c.last().User == "" || !answersUser(messages[i:]) {
			continue
		}
		a, err := c.answer(m)
		if answers = append(answers, a); err != nil {
			return nil, fmt.Errorf("answer %d: %w", len(answers), err)
		} else if len(answers) > mostAnswers {
			return nil, fmt.Errorf("the conversation has more answers than the limit of %d; give it in parts", mostAnswers)
		}
	}
	if answers == nil {
		return nil, nil
	}
	return answers, l.addGold(&answers[len(answers)-1].question, useReference)
}

// answersUser reports whether the first message is the assistant's reply, and not what it says before it calls a tool.
func answersUser(from []message) bool {
	m := from[0]
	callFollows := len(from) > 1 && from[1].role == tool && from[1].interim
	return m.role == assistant && !m.interim && !callFollows && (m.text != "" || m.cited.Kind != 0)
}

// name gives a conversation's answers their ids. Without an id of the line's they come from what the user
// asked, so that two runs on the same questions can be compared, whatever their traces are called.
func (l line) name(answers []answer, repeats map[string]int) {
	own, asked := l.Word(slices.Concat(questionIDKeys, conversationKeys[1:])...), ""
	for i := range answers {
		a := &answers[i]
		asked += a.question.Text
		id := "q_" + digest(asked)[:10]
		if own != "" {
			id = own + "/" + strconv.Itoa(i+1)
		}
		if repeats[id]++; repeats[id] > 1 {
			id += "-" + strconv.Itoa(repeats[id])
		}
		a.question.ID, a.question.Type, a.place = id, l.group(), l.place
		a.sourceID = cmp.Or(l.Word("source_id", "trace_id"), own, l.Word("task_id"), l.place[strings.LastIndex(l.place, ": ")+2:])
	}
}

// conversation is what has been said so far.
type conversation struct {
	prompt string
	turns  []turn
}

// turn runs from the user's words to the user's next.
type turn struct {
	episode.Said
	results []passage
	// at finds a result by its text.
	at map[string]int
}

func (c *conversation) last() *turn { return &c.turns[len(c.turns)-1] }

func (c *conversation) hear(m message) {
	switch t, words := c.last(), m.text; {
	case words == "":
	case m.role == system:
		c.prompt += words + "\n\n"
	case m.role == user && t.Assistant == "":
		t.User = strings.TrimSpace(t.User + "\n\n" + words)
	case m.role == user:
		c.turns = append(c.turns, turn{Said: episode.Said{User: words}})
	case m.role == assistant:
		t.Assistant = words
	}
	c.last().add(m.results)
}

// add keeps results. One that an earlier message of the turn brought too only lends that its name and title.
func (t *turn) add(results []passage) {
	from := len(t.results)
	if t.at == nil {
		t.at = map[string]int{}
	}
	for _, p := range results {
		key := corpus.Normalise(p.text)
		at, repeated := t.at[key]
		if !repeated || at >= from || key == "" {
			t.at[key], t.results = len(t.results), append(t.results, p)
			continue
		}
		held := &t.results[at]
		held.id, held.title, held.whole = cmp.Or(held.id, p.id), cmp.Or(held.title, p.title), held.whole && p.whole
		held.aliases = slices.Concat(held.aliases, p.aliases, []string{p.id})
	}
}

// answer reads the reply that was just heard.
func (c *conversation) answer(m message) (a answer, err error) {
	a.question.Text, a.response, a.bound = clipped(corpus.Normalise(cmp.Or(m.question, c.last().User))), m.text, true
	var asked []string
	for _, t := range c.turns {
		asked, a.earlier = append(asked, t.User), append(a.earlier, t.Said)
	}
	a.earlier = a.earlier[:len(a.earlier)-1]
	a.passages, a.counted = c.results()
	a.told = told(a.passages, passage{id: "user", title: "The user", text: strings.Join(asked, "\n\n")},
		passage{id: "system", title: "The system prompt", text: c.prompt})
	if m.cited.Kind != 0 {
		err = a.readResponse(m.cited)
	}
	return a, err
}

// clipped keeps the two ends of a message that is too long for a question, as one with its documents may be.
func clipped(question string) string {
	const end = episode.MaxTextLength/2 - 1
	if letters := []rune(question); len(letters) > episode.MaxTextLength {
		return string(letters[:end]) + "…" + string(letters[len(letters)-end:])
	}
	return question
}
