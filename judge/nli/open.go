package nli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime"
	"sync"

	"citetrap/data"
	"citetrap/internal/cache"
	"citetrap/internal/records"
	"citetrap/judge"
	"citetrap/judge/nli/deberta"
	"citetrap/judge/nli/matrix"
)

// New returns a judge that has its identity, and can judge after Load. The name is "" for the default model,
// "large", a folder, or OWNER/NAME on Hugging Face. Only a model that is not pinned is fetched and read now.
func New(ctx context.Context, name string, progress io.Writer) (*Judge, error) {
	name = shortName(name, "")
	digest := pinned[name].digest
	if digest == "" {
		dir, err := Locate(ctx, name, progress)
		if err == nil {
			digest, err = checkedDigest(name, dir)
		}
		if err != nil {
			return nil, fmt.Errorf("the nli model: %w", err)
		}
	}
	j := &Judge{
		name: name, progress: progress, limits: untrainedLimits,
		known: cache.Open[deberta.Output]("nli"), cores: make(chan struct{}, runtime.GOMAXPROCS(0)),
	}
	if digest == pinned[""].digest {
		j.adapter = data.NLIAdapter
		if err := records.Decode(data.NLILimits, &j.limits); err != nil {
			return nil, fmt.Errorf("the nli judge's limits: %w", err)
		}
	}
	j.weights = cache.Key(digest, arithmetic, string(j.adapter))
	j.identity = judge.Identity{
		Revision: judge.Revision, Kind: judge.NLI, Model: shortName(name, digest), Prompt: cache.Key(j.weights, fmt.Sprint(j.limits))[:12],
	}
	return j, nil
}

// Load fetches the model if need be, and loads it once. It is safe for concurrent use.
func (j *Judge) Load(ctx context.Context) error {
	j.loading.Lock()
	defer j.loading.Unlock()
	if j.network != nil {
		return nil
	}
	if j.Unasked && !matrix.Vectorised() {
		const tooSlow = "this processor is too slow for the default judge, nli: it has neither AVX2 nor ARM's dot product"
		ways := waysOn("a smaller DeBERTa-v3 entailment model")
		return fmt.Errorf("%s\n%s\n  --judge nli          the same model, however slowly", tooSlow, ways)
	}
	if err := j.load(ctx); err != nil {
		return fmt.Errorf("the nli model: %w", err)
	}
	if j.adapter == nil && j.progress != nil {
		fmt.Fprintf(j.progress, "%s is not trained for this job, and its error has not been measured. It judges only support; "+
			"the text judge finds the claims and matches the answers.\n", j.identity)
	}
	return nil
}

func (j *Judge) load(ctx context.Context) error {
	dir, err := Locate(ctx, j.name, j.progress)
	if err != nil {
		return err
	}
	if j.classes, err = classesOf(dir); err != nil {
		return err
	}
	// New has read a model that is not pinned. Checking one that is takes less time than loading it.
	var damage error
	var checking sync.WaitGroup
	if _, isPinned := pinned[j.name]; isPinned {
		checking.Go(func() { _, damage = checkedDigest(j.name, dir) })
	}
	j.network, err = deberta.Load(dir, j.adapter)
	if checking.Wait(); damage != nil {
		_ = j.Close()
		j.network = nil
	}
	return cmp.Or(damage, err)
}

// Close releases the model.
func (j *Judge) Close() error {
	if j.network == nil {
		return nil
	}
	return j.network.Close()
}
