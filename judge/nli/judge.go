// Package nli is the nli judge: an entailment model that runs in this process, with no key
// and nothing to install. The default model has an adapter that is trained for each of the judge's questions.
package nli

import (
	"context"
	"io"
	"sync"

	"citetrap/internal/cache"
	"citetrap/internal/parallel"
	"citetrap/judge"
	"citetrap/judge/lexical"
	"citetrap/judge/nli/deberta"
	"citetrap/judge/nli/input"
)

// Judge is the nli judge.
type Judge struct {
	// Unasked marks the default judge, which does not load on a processor where a run would seem to hang.
	Unasked bool

	identity judge.Identity
	name     string
	progress io.Writer
	limits   Limits
	// adapter is nil for any model but the default. Without one, the text judge answers all but support.
	adapter []byte
	// weights digests all that the network's outputs depend on.
	weights string
	known   cache.Store[deberta.Output]
	cores   chan struct{}

	loading sync.Mutex
	network *deberta.Model
	classes [3]int
}

// Identity implements judge.Judge.
func (j *Judge) Identity() judge.Identity { return j.identity }

// reading is the work on the statements of one reply.
type reading struct {
	*Judge
	reply  judge.Reply
	inputs *input.Maker
}

// newMaker serves one reply, so that the passages that it keeps do not pile up.
func (j *Judge) newMaker() *input.Maker { return &input.Maker{Tokenizer: j.network.Tokenizer} }

// Read implements judge.Judge.
func (j *Judge) Read(ctx context.Context, reply judge.Reply, statements []judge.Statement) ([]judge.Finding, error) {
	r := reading{Judge: j, reply: reply, inputs: j.newMaker()}
	if j.adapter == nil {
		return r.untrained(ctx, statements)
	}
	findings := make([]judge.Finding, len(statements))
	err := parallel.Each(ctx, len(statements), cap(r.cores), func(ctx context.Context, i int) (err error) {
		findings[i], err = r.statement(ctx, statements[i])
		return err
	})
	if err != nil {
		return nil, err
	}
	return findings, r.extendDisclosures(ctx, statements, findings)
}

// statement asks the cheapest question first. Most marked statements are plainly
// supported by a sentence or two, and then nothing more is read.
func (r reading) statement(ctx context.Context, s judge.Statement) (judge.Finding, error) {
	if s.Quotes != "" {
		return judge.Quoted(s), nil
	}
	if !s.Settled && s.Foreign() {
		return judge.NotEnglish(judge.NLI), nil
	}
	if s.Marked && !s.Settled {
		if finding, sure, err := r.glance(ctx, s); sure || err != nil {
			return finding, err
		}
	}
	stance, unsure, err := r.stance(ctx, s)
	if err != nil || stance != judge.Fact || s.Settled {
		return judge.Finding{Stance: stance}, err
	}
	finding, err := r.support(ctx, s)
	// A marker is a fault on what its passage contradicts, however that is hedged, and on any listed claim that it does not support.
	mayBeRemark := !s.Marked || finding.Support == judge.Silent && r.reply.Text != ""
	if unsure && mayBeRemark && finding.Support != judge.Supports {
		finding.Unsure, finding.Reason = true, "no passage supports it, but it may be a remark rather than a fact"
	}
	return finding, err
}

// untrained borrows each statement's stance, and reads a fact without its context, as such a model was trained to.
func (r reading) untrained(ctx context.Context, statements []judge.Statement) ([]judge.Finding, error) {
	findings, open := lexical.Stances(r.reply, statements)
	r.reply = judge.Reply{}
	return findings, parallel.Each(ctx, len(open), cap(r.cores), func(ctx context.Context, i int) (err error) {
		s := statements[open[i]]
		if findings[open[i]] = judge.NotEnglish(judge.NLI); !s.Foreign() {
			findings[open[i]], err = r.support(ctx, s)
		}
		return err
	})
}
