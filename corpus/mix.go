package corpus

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"maps"
	"slices"
	"strconv"
)

// Mix returns the questions in an order where every prefix is a fair mix of
// types, traps and yes/no answers. The order depends only on the set of
// questions, so a run with a higher limit extends one with a lower.
func Mix(questions []Question) []Question {
	return interleave(Shuffle(questions, 0),
		func(q Question) string { return q.Type },
		func(q Question) string { return string(q.Trap) },
		func(q Question) string { return strconv.FormatBool(q.YesNo()) })
}

// Shuffle returns the questions ordered by a hash of the seed and their id.
// Two questions keep their order whichever others are present.
func Shuffle(questions []Question, seed uint64) []Question {
	lots := make(map[string]uint64, len(questions))
	for _, q := range questions {
		sum := sha256.Sum256(append(binary.BigEndian.AppendUint64(nil, seed), q.ID...))
		lots[q.ID] = binary.BigEndian.Uint64(sum[:])
	}
	return slices.SortedFunc(slices.Values(questions), func(a, b Question) int { return cmp.Compare(lots[a.ID], lots[b.ID]) })
}

// interleave groups by the first key, mixes each group by the other keys, and
// spreads every group evenly over the result.
func interleave(questions []Question, keys ...func(Question) string) []Question {
	if len(keys) == 0 {
		return questions
	}
	groups := map[string][]Question{}
	for _, q := range questions {
		groups[keys[0](q)] = append(groups[keys[0](q)], q)
	}
	due := make(map[string]float64, len(questions))
	mixed := make([]Question, 0, len(questions))
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		group := interleave(groups[name], keys[1:]...)
		for i, q := range group {
			due[q.ID] = float64(2*i+1) / float64(2*len(group))
		}
		mixed = append(mixed, group...)
	}
	slices.SortStableFunc(mixed, func(a, b Question) int { return cmp.Compare(due[a.ID], due[b.ID]) })
	return mixed
}
