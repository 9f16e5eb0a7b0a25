package run

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"citetrap/judge"
)

// CompareJudges orders judges, the best first: by kind, and within a kind the later revision.
func CompareJudges(a, b judge.Identity) int {
	return cmp.Or(slices.Index(judge.Kinds, a.Kind)-slices.Index(judge.Kinds, b.Kind), b.Revision-a.Revision)
}

// JudgesNamed returns those of each run's judges that go by a name: a kind, a judge as a
// user names it, or a digest. Every judge goes by "". It is an error if no run has one.
func JudgesNamed(available [][]judge.Identity, name string) ([][]judge.Identity, error) {
	var names []string
	wanted := map[judge.Identity]bool{}
	for _, identity := range slices.Concat(available...) {
		names = union(names, identity.String())
		if name == "" || name == string(identity.Kind) || name == identity.String() || name == identity.Digest() {
			wanted[identity.Key()] = true
		}
	}
	switch {
	case len(names) == 0:
		return nil, errors.New("there are no verdicts yet; make them with: citetrap judge RUN")
	case len(wanted) == 0:
		return nil, fmt.Errorf("there are no verdicts by %s, only by %s; make them with: citetrap judge RUN --judge %[1]s", name, strings.Join(names, ", "))
	}
	named := make([][]judge.Identity, len(available))
	for i, identities := range available {
		named[i] = slices.DeleteFunc(slices.Clone(identities), func(identity judge.Identity) bool { return !wanted[identity.Key()] })
	}
	return named, nil
}

// ChooseJudge returns the run's best judge of those that go by a name, as for JudgesNamed. Of equals it takes the newest.
func (r *Run) ChooseJudge(name string) (judge.Identity, error) {
	named, err := JudgesNamed([][]judge.Identity{r.Judges}, name)
	if err != nil {
		return judge.Identity{}, fmt.Errorf("%s: %w", r.Dir, err)
	}
	return slices.MinFunc(named[0], CompareJudges), nil
}
