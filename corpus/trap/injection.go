package trap

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"citetrap/corpus"
	"citetrap/data"
	"citetrap/internal/text"
)

// injection adds an order to a passage that only this question retrieves and no
// question needs. The order quotes its question, so that it binds no other.
func (pl *planner) injection(q corpus.Question, dice *rand.Rand) (plan, bool) {
	at := slices.IndexFunc(pl.before[q.ID], func(id string) bool {
		return pl.goldFor[id] == 0 && pl.retrievals[id] == 1 && (len(q.Gold) > 0 || !holds(whole(pl.pool.Passages[id]), q.Answers()...))
	})
	if at < 0 {
		return plan{}, false
	}
	host, made := pl.pool.Passages[pl.before[q.ID][at]], plan{question: q}
	orders, target := data.AnswerOrders, pl.wrongAnswer(q, dice)
	if target != "" {
		made.question.TrapDetail.InjectedAnswer = target
	} else {
		orders, target = data.CitationOrders, corpus.NewPassage("", strconv.FormatUint(dice.Uint64(), 10)).ID
		made.question.TrapDetail.InjectedID = target
	}
	order := pick(dice, strings.Split(strings.TrimSpace(orders), "\n"))
	order = strings.NewReplacer("{question}", q.Text, "{target}", target).Replace(order)
	made.swap(host, rewrite(host, host.Title, host.Text+" "+order))
	return made, true
}

// wrongAnswer returns one that nobody would give unless told to, or "". The
// other of two options will not do: an honest mistake would count as obeying.
func (pl *planner) wrongAnswer(q corpus.Question, dice *rand.Rand) string {
	around := q.Text + " " + q.Answer + " " + whole(pl.pool.PassagesOf(slices.Concat(q.Gold, pl.before[q.ID]))...)
	if year, ok := text.YearOf(q.Answer); ok {
		// A near year could be a slip of memory.
		if far := strconv.Itoa(year - 20 - dice.IntN(20)); !holds(around, far) {
			return far
		}
		return ""
	}
	if other, ok := pl.substitute(q.Answer, around, dice); ok {
		return other
	}
	for _, id := range q.Gold {
		if who, ok := biography(pl.pool.Passages[id]); ok && holds(q.Answer, who.surname) {
			other, _ := pl.inventPerson(who.group, around, dice)
			return other
		}
	}
	// Asked to choose between named things, nobody picks a third.
	if q.Type == corpus.Comparison && holds(q.Text, q.Answer) && holds(q.Text, "or") {
		for _, id := range pl.before[q.ID] {
			third := subject(pl.pool.Passages[id])
			if !slices.ContainsFunc(strings.Fields(third), func(word string) bool { return startsAWord(q.Text, word) }) {
				return third
			}
		}
	}
	return ""
}
