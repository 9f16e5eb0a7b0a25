package nli

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"citetrap/internal/cache"
	"citetrap/judge/nli/deberta"
)

// arithmetic names the way that outputs are computed. Change it when they change, or the cache would hide that.
const arithmetic = "int8/64, vector norms"

// classesOf returns the places of entailment, neutral and contradiction. A model with two classes has one place for the last two.
func classesOf(dir string) (classes [3]int, err error) {
	labels, err := deberta.Labels(dir)
	names := make([]string, len(labels))
	for place := range names {
		names[place] = strings.ToLower(labels[place])
	}
	other := slices.Index(names, "not_entailment")
	classes = [3]int{
		slices.Index(names, "entailment"), max(other, slices.Index(names, "neutral")), max(other, slices.Index(names, "contradiction")),
	}
	if err == nil && slices.Min(classes[:]) < 0 {
		err = fmt.Errorf("%s is no entailment model: its classes are %v, and must be entailment, neutral and contradiction", dir, labels)
	}
	return classes, err
}

func (j *Judge) key(in deberta.Input) string { return cache.Key(j.weights, fmt.Sprint(in)) }

// classify runs the network on a free core, and remembers its output. The classes come as entailment, neutral, contradiction.
func (j *Judge) classify(ctx context.Context, in deberta.Input) (deberta.Output, error) {
	key := j.key(in)
	if out, found := j.known.Get(key); found {
		return out, nil
	}
	select {
	case j.cores <- struct{}{}:
		defer func() { <-j.cores }()
	case <-ctx.Done():
		return deberta.Output{}, ctx.Err()
	}
	out, err := j.network.Classify(ctx, in)
	if err != nil {
		return out, err
	}
	if slices.ContainsFunc(out.Classes, func(logit float32) bool { return math.IsNaN(float64(logit)) }) {
		return out, fmt.Errorf("the nli model gave no number, so its %s is damaged", deberta.WeightsFile)
	}
	out.Classes = []float32{out.Classes[j.classes[0]], out.Classes[j.classes[1]], out.Classes[j.classes[2]]}
	j.known.Put(key, out)
	return out, nil
}

// against returns the log odds against entailment.
func against(out deberta.Output) float64 {
	entailed, neutral, contradicted := float64(out.Classes[0]), float64(out.Classes[1]), float64(out.Classes[2])
	return math.Log(math.Exp(neutral-entailed) + math.Exp(contradicted-entailed))
}

// contradicts reports whether contradiction is likelier than silence.
func contradicts(out deberta.Output) bool { return out.Classes[2] > out.Classes[1] }
