package review

import (
	"cmp"
	"fmt"
	"slices"

	"citetrap/agent/episode"
	"citetrap/corpus"
	"citetrap/internal/prose"
	"citetrap/judge"
	"citetrap/run"
)

// Review is a run under one judge, with the labels that it had when it was opened.
type Review struct {
	run     *run.Run
	passage func(id string) (corpus.Passage, bool)
	// episodes holds the counted claims of each episode that has any.
	episodes [][]*counted
	// decided holds those that the judge decided, by id.
	decided map[string]*counted
	labels  map[string]Label
	// labelled holds the judged claims that have a label, in the order in which they got it.
	labelled []*counted
	sample   sample
}

// Open reads a run's labels.
func Open(r *run.Run, identity judge.Identity) (*Review, error) {
	// A check of the judge must see its own verdicts.
	r = r.AsJudged()
	lines, err := readLines(r.Dir)
	if err != nil {
		return nil, err
	}
	v := &Review{run: r, decided: map[string]*counted{}, labels: map[string]Label{}}
	if v.passage, err = r.Passages(); err != nil {
		return nil, err
	}
	for _, question := range r.Questions {
		if verdict := r.Verdict(identity, question.ID); verdict != nil {
			if claims := countedClaims(verdict); len(claims) > 0 {
				v.episodes = append(v.episodes, claims)
			}
		}
	}
	for _, claim := range slices.Concat(v.episodes...) {
		if judged(claim.label) {
			v.decided[claim.ID] = claim
		}
	}
	for _, l := range lines {
		if claim := v.decided[l.ID]; claim != nil && v.labels[l.ID] == "" {
			v.labelled = append(v.labelled, claim)
		}
		v.labels[l.ID] = l.Label
	}
	v.sample = draw(v.episodes, func(claim *counted) bool { return v.labels[claim.ID] != "" })
	return v, nil
}

// Labelled returns how many of the claims that the judge decided have a label.
func (v *Review) Labelled() int { return len(v.labelled) }

// Claims returns how many claims there are to label.
func (v *Review) Claims() int { return len(v.decided) }

// Card is all that a person sees of a claim: nothing in it comes from a verdict.
type Card struct {
	// Number counts from 1.
	Number   int              `json:"number"`
	ID       string           `json:"id"`
	Claim    string           `json:"claim"`
	Evidence []corpus.Passage `json:"evidence"`
	// The rest of what was said tells who "it" is: the conversation, the question, and the reply or else the claims listed before this one.
	Earlier  []episode.Said `json:"conversation,omitempty"`
	Question string         `json:"question"`
	Reply    string         `json:"reply,omitempty"`
	Places   []prose.Place  `json:"places,omitempty"`
	Before   []string       `json:"claims_before,omitempty"`
	// Label is the person's own, if they have given one.
	Label Label `json:"label,omitempty"`
}

// CardAt returns the labelled claim with this number, or for any other number the next to label.
// It is nil when none is left.
func (v *Review) CardAt(number int) *Card {
	switch {
	case 1 <= number && number <= v.Labelled():
		return v.card(v.labelled[number-1], number)
	case v.sample.next == nil:
		return nil
	default:
		return v.card(v.sample.next, v.Labelled()+1)
	}
}

func (v *Review) card(claim *counted, number int) *Card {
	e := v.run.Episode(claim.QuestionID)
	card := &Card{Number: number, ID: claim.ID, Claim: claim.Text, Label: v.labels[claim.ID], Earlier: e.Earlier, Reply: e.Reply, Places: claim.Places}
	card.Question = v.run.Questions[slices.IndexFunc(v.run.Questions, func(q corpus.Question) bool { return q.ID == claim.QuestionID })].Text
	for _, listed := range e.Citations {
		if e.Reply != "" || corpus.PhraseOf(listed.Claim) == corpus.PhraseOf(claim.Text) {
			break
		}
		card.Before = append(card.Before, listed.Claim)
	}
	for _, id := range claim.PassageIDs {
		passage, _ := v.passage(id) // a judged claim cites only passages that were shown
		card.Evidence = append(card.Evidence, passage)
	}
	return card
}

// Save stores a label and returns its claim's number. Open the review again to see it.
// The claim need not be the next any more, since the sample changes while a run is being filled.
func (v *Review) Save(id string, label Label) (number int, err error) {
	claim := v.decided[id]
	if claim == nil {
		return 0, fmt.Errorf("the judge decided no claim %q in this run; open the review again", id)
	}
	if err := checkLabel(label); err != nil {
		return 0, err
	}
	card := v.card(claim, cmp.Or(1+slices.Index(v.labelled, claim), v.Labelled()+1))
	labelled := line{ID: id, Claim: card.Claim, Label: label, Group: claim.QuestionID}
	for _, passage := range card.Evidence {
		labelled.Evidence = append(labelled.Evidence, evidence{passage.Title, passage.Text, passage.Edited})
	}
	return card.Number, store(v.run.Dir, labelled)
}
