package fiction

import "math/rand/v2"

// dice draws every random choice. It takes only raw output from PCG, which is
// fixed by its definition, so a seed means the same on every platform and in
// every Go release.
type dice struct{ source *rand.PCG }

func newDice(seed uint64) dice { return dice{rand.NewPCG(seed, 0x66696374696f6e)} }

// below returns a number from 0 to n-1.
func (d dice) below(n int) int { return int(d.source.Uint64() % uint64(n)) }

// between returns a number from low to high, both included.
func (d dice) between(low, high int) int { return low + d.below(high-low+1) }

func (d dice) chance(percent int) bool { return d.below(100) < percent }

func pick[T any](d dice, from []T) T { return from[d.below(len(from))] }

// find returns an entity that fits, or nil when there is none.
func (d dice) find(from []*entity, fits func(*entity) bool) *entity {
	start := d.below(len(from))
	for i := range from {
		if e := from[(start+i)%len(from)]; fits(e) {
			return e
		}
	}
	return nil
}

func shuffle[T any](d dice, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := d.below(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}
