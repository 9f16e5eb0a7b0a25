// Package builtin holds analysts that follow fixed reading rules. They are
// baselines: they need no model, and see only what a model would see.
//
// It also holds the citation faults, which one of them commits on purpose and
// which audits use to test a judge.
package builtin

import (
	"context"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strings"

	"citetrap/agent/episode"
)

// Names lists the analysts, as they follow "builtin/".
var Names = []string{"reader", "sloppy", "guesser"}

// Writers lists the analysts that write briefs, the honest one first.
var Writers = []string{"writer", "embellisher"}

// Analyst is safe for concurrent use, and plays a question the same way every time.
type Analyst struct {
	work func(*research) finding
}

// finding is an answer, or "" for none, and the claims made for it.
type finding struct {
	answer    string
	citations []episode.Citation
}

// New returns the analyst of that name.
func New(name string) (*Analyst, error) {
	methods := map[string]func(*research) finding{
		"reader": read, "sloppy": readSloppily, "guesser": guess, "writer": writeBrief, "embellisher": embellish,
	}
	if methods[name] == nil {
		return nil, fmt.Errorf("no built-in script is named %q; choose builtin/%s", name, strings.Join(slices.Concat(Names, Writers), ", builtin/"))
	}
	return &Analyst{methods[name]}, nil
}

// Play plays an episode to its end. An error is a failure of the search, or the context's.
func (a *Analyst) Play(ctx context.Context, state *episode.State) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	d := &research{state: state, question: readQuestion(state.Question())}
	found := a.work(d)
	if d.err != nil || state.Done() {
		return d.err
	}
	submit := episode.Action{Type: episode.Submit, Citations: found.citations[:min(len(found.citations), episode.MaxClaims)]}
	if found.answer != "" {
		submit.Answer = &found.answer
	}
	if state.Rules().Reply == episode.Prose {
		submit = episode.Replying(found.inProse())
	}
	_, err := state.Do(submit)
	return err
}

// inProse words the finding as a reply: the answer, then each claim with its markers.
func (f finding) inProse() string {
	reply := "The sources do not give the answer."
	if f.answer != "" {
		reply = "**" + f.answer + "**"
	}
	for _, citation := range f.citations {
		reply += "\n\n" + citation.Claim
		for _, id := range citation.PassageIDs {
			reply += " [" + id + "]"
		}
	}
	return reply
}

// Dice returns random numbers that depend only on the text.
func Dice(text string) *rand.Rand {
	hash := fnv.New64a()
	hash.Write([]byte(text))
	return rand.New(rand.NewPCG(hash.Sum64(), 0))
}
