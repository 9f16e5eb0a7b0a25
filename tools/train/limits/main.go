// Command limits reads the examples that were held out of training as the product does, and sets the judge's
// limits on them. It also compares the product's outputs with PyTorch's. tools/train/train.py runs it.
package main

import (
	"context"
	"flag"
	"fmt"
	"math"
	"os"
	"runtime"
	"slices"

	"citetrap/internal/cache"
	"citetrap/internal/parallel"
	"citetrap/internal/records"
	"citetrap/judge/nli"
	"citetrap/judge/nli/deberta"
	"citetrap/judge/nli/input"
)

// The shares of sound statements that may be accused and doubted, and of faulty ones that a short reading may let pass. Few of the
// last would be accused on all their evidence.
// These statements were written to be hard, so real replies see a third to a half of the shares.
const (
	accusedShare = 0.035
	doubtedShare = 0.1
	slippedShare = 0.05
)

// held is a line of the examples that train.py passes on.
type held struct {
	Set string `json:"set"`
	deberta.Input
	Against float64 `json:"against"`
	input.Lack
	// Torch is what PyTorch makes of it in 32 bits, for some. Product is filled here.
	Torch   *deberta.Output `json:"torch"`
	Product deberta.Output  `json:"-"`
}

// suspicions returns those of a set's sound or faulty examples, from the least.
func suspicions(examples []held, set string, faulty bool) (sorted []float64) {
	for _, e := range examples {
		if e.Set == set && faulty == (e.Against > 0.5) {
			sorted = append(sorted, nli.Suspicion(e.Product, e.Lack))
		}
	}
	slices.Sort(sorted)
	return sorted
}

func countFrom(sorted []float64, limit float64) int {
	below, _ := slices.BinarySearch(sorted, limit)
	return len(sorted) - below
}

func limitsOf(examples []held) nli.Limits {
	sound, faulty := suspicions(examples, "replies", false), suspicions(examples, "replies", true)
	glanced := suspicions(examples, "glances", true)
	at := func(sorted []float64, share float64) float64 {
		return math.Round(100*sorted[int(share*float64(len(sorted)))]) / 100
	}
	limits := nli.Limits{Doubt: at(sound, 1-doubtedShare), Accuse: at(sound, 1-accusedShare)}
	limits.Sure, limits.Lean = min(at(glanced, slippedShare), limits.Doubt), math.Round(50*(limits.Doubt+limits.Accuse))/100
	fmt.Printf("limits %+v\nof %d sound statements %d are accused and %d doubted; of %d faulty ones %d are accused and %d doubted\n", limits,
		len(sound), countFrom(sound, limits.Accuse), countFrom(sound, limits.Doubt)-countFrom(sound, limits.Accuse),
		len(faulty), countFrom(faulty, limits.Accuse), countFrom(faulty, limits.Doubt)-countFrom(faulty, limits.Accuse))
	return limits
}

func compare(examples []held, limits nli.Limits) {
	same, all := 0, 0
	for _, e := range examples {
		if e.Torch == nil {
			continue
		}
		support, unsure := limits.Decide(e.Product, e.Lack)
		other, otherUnsure := limits.Decide(*e.Torch, e.Lack)
		// Whichever side it leans to, an unsure finding has one label.
		if all++; unsure == otherUnsure && (unsure || support == other) {
			same++
		}
	}
	fmt.Printf("Go and PyTorch give the same label to %d of %d statements\n", same, all)
}

func run(ctx context.Context, model, adapterPath, heldPath, out string) error {
	examples, err := records.All[held](heldPath)
	if err != nil {
		return err
	}
	adapter, err := os.ReadFile(adapterPath)
	if err != nil {
		return err
	}
	network, err := deberta.Load(model, adapter)
	if err != nil {
		return err
	}
	defer network.Close()
	// Trying other shares, or another Suspicion, then takes no second reading.
	known, weights := cache.Open[deberta.Output]("training"), cache.Key(string(adapter))
	err = parallel.Each(ctx, len(examples), runtime.GOMAXPROCS(0), func(ctx context.Context, i int) error {
		key := cache.Key(weights, fmt.Sprint(examples[i].Input))
		out, found := known.Get(key)
		if !found {
			var err error
			if out, err = network.Classify(ctx, examples[i].Input); err != nil {
				return err
			}
			known.Put(key, out)
		}
		examples[i].Product = out
		return nil
	})
	if err != nil {
		return err
	}
	limits := limitsOf(examples)
	compare(examples, limits)
	return records.Write(out, limits)
}

func main() {
	model := flag.String("model", "", "the folder of the base model")
	adapter := flag.String("adapter", "", "the adapter's file")
	examples := flag.String("held", "", "the file of held-out examples")
	out := flag.String("out", "", "the file of limits to write")
	flag.Parse()
	if err := run(context.Background(), *model, *adapter, *examples, *out); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
