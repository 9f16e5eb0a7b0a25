package nli

import (
	"context"
	"strings"

	"citetrap/internal/text"
	"citetrap/judge"
	"citetrap/judge/nli/deberta"
)

// Follows implements judge.DeductionJudge. The free rules have already found
// words that the premises lack, so entailment must be the likeliest class.
func (j *Judge) Follows(ctx context.Context, premises []string, claim string) (judge.Ruling, error) {
	o, read, err := j.weigh(ctx, premises, claim)
	if read && min(o.OverNeutral, o.OverContradiction) > 0 {
		return judge.Ruling{Holds: true, Reason: "the model finds that the supported claims entail it"}, nil
	}
	return judge.Ruling{Reason: "the model finds that the supported claims do not entail it"}, err
}

// Establishes implements judge.BackingJudge.
func (j *Judge) Establishes(ctx context.Context, claims []string, question, answer string) (judge.Ruling, error) {
	if !speakOf(claims, question) {
		return judge.Ruling{Reason: "they hold less than half of the question's words"}, nil
	}
	statement, affirmed := asStatement(question, answer)
	o, read, err := j.weigh(ctx, claims, statement)
	holds := o.contradicts()
	if affirmed {
		// The statement is rough, and tends to say more than the claims that answer it.
		holds = o.OverContradiction > -firmContradiction && o.OverNeutral > -neutralAllowance
	}
	if read && holds {
		return judge.Ruling{Holds: true, Reason: "the model finds that they settle: " + statement}, nil
	}
	return judge.Ruling{Reason: "the model finds that they do not settle: " + statement}, err
}

// speakOf screens out a stray sentence that holds the answer, which can satisfy the model alone.
func speakOf(claims []string, question string) bool {
	terms, balance := text.Read(question), 0
	for i, at := range text.NewBag(claims...).Find(terms) {
		switch {
		case !terms[i].Content() || terms[i].Light():
		case at == text.Absent:
			balance--
		default:
			balance++
		}
	}
	return balance >= 0
}

// weigh reads a statement against as much of the premises as fits beside it. One that leaves no room is not read.
func (j *Judge) weigh(ctx context.Context, premises []string, statement string) (o odds, read bool, err error) {
	premise, hypothesis := j.model.Encode(strings.Join(premises, " ")), j.model.Encode(statement)
	room := j.model.MaxTokens() - deberta.MarkerTokens - len(hypothesis)
	if room <= 0 {
		return odds{}, false, nil
	}
	results, err := j.score(ctx, [][]int32{j.model.Join(premise[:min(len(premise), room)], hypothesis)})
	return results[0], err == nil, err
}

// asStatement puts the answer in place of the question word. The grammar is
// rough, but the model reads it better than "The answer to … is …".
// For "no", the statement is what the claims must contradict.
func asStatement(question, answer string) (statement string, affirmed bool) {
	question = strings.TrimRight(question, " ?")
	if words := text.Words(answer); len(words) > 0 && (words[0] == "yes" || words[0] == "no") && (len(words) == 1 || strings.Contains(answer, ",")) {
		return question + ".", words[0] == "yes"
	}
	answer = strings.TrimRight(answer, " .")
	statement = question + ": " + answer + "."
	tokens := text.Tokens(question)
	for i, token := range tokens {
		filler := answer
		switch token.Word {
		case "how":
			if i+1 < len(tokens) {
				token.End = tokens[i+1].End
			}
		case "where", "when":
			if i == 0 {
				filler = "In " + answer
			}
		case "what", "which", "who", "whom":
		default:
			continue
		}
		statement = question[:token.Start] + filler + question[token.End:] + "."
		// Later question words then open clauses. Otherwise the last one asks.
		if i < 2 {
			break
		}
	}
	return statement, true
}
