package leaderboard

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"citetrap/internal/terminal"
	"citetrap/judge"
	"citetrap/run"
)

// contender is a run that is to be given a judge.
type contender struct {
	dir      string
	baseline bool
	judges   []judge.Identity
	// chosen is one of judges, after chooseJudges.
	chosen judge.Identity
}

// contendersIn reads no more than it takes to choose the judge of a run, or of each run in a folder of trials.
func contendersIn(dir string) (all []*contender, err error) {
	dirs := []string{dir}
	if run.Trials(dir) > 0 {
		dirs, err = run.Find(dir)
	}
	for _, dir := range dirs {
		manifest, unread := run.ReadManifest(dir)
		judges, unlisted := run.Judges(dir)
		all, err = append(all, &contender{dir: dir, baseline: isBaseline(manifest), judges: judges}), cmp.Or(err, unread, unlisted)
	}
	return all, err
}

// keepJudgesNamed leaves each run the judges that go by a name, and returns the runs that have any.
func keepJudgesNamed(all []*contender, name string) ([]*contender, error) {
	available := make([][]judge.Identity, len(all))
	for i, c := range all {
		available[i] = c.judges
	}
	named, err := run.JudgesNamed(available, name)
	for i := range named {
		all[i].judges = named[i]
	}
	return slices.DeleteFunc(slices.Clone(all), func(c *contender) bool { return len(c.judges) == 0 }), err
}

func (c *contender) find(wanted judge.Identity) (judge.Identity, bool) {
	at := slices.IndexFunc(c.judges, func(own judge.Identity) bool { return own.Key() == wanted.Key() })
	if at < 0 {
		return judge.Identity{}, false
	}
	return c.judges[at], true
}

// standing is lowest for the runs that have the first say in a judge. A baseline, or a run with only
// gold verdicts, follows the models where it can and otherwise stands apart, so that it cannot drag them down.
func (c *contender) standing() int {
	switch {
	case !slices.ContainsFunc(c.judges, func(j judge.Identity) bool { return j.Kind != judge.Gold }):
		return 2
	case c.baseline:
		return 1
	default:
		return 0
	}
}

// chooseJudges gives each of some runs, which differ in nothing else, the judge of its table. Each must have a judge.
// It returns the judge of the first table.
func chooseJudges(runs []*contender) (first judge.Identity) {
	for waiting := slices.Clone(runs); len(waiting) > 0; {
		shared := mostShared(waiting)
		if len(waiting) == len(runs) {
			first = shared
		}
		waiting = slices.DeleteFunc(waiting, func(c *contender) (seated bool) {
			c.chosen, seated = c.find(shared)
			return seated
		})
	}
	return first
}

// mostShared returns the best of the judges that most of the runs with a say have. Gold is for those with no other.
func mostShared(runs []*contender) judge.Identity {
	leader := slices.MinFunc(runs, func(a, b *contender) int { return a.standing() - b.standing() })
	holders := map[judge.Identity]int{}
	var candidates []judge.Identity
	for _, c := range runs {
		for _, identity := range c.judges {
			if c.standing() == leader.standing() && (identity.Kind != judge.Gold || c.standing() == 2) {
				candidates = append(candidates, identity)
				holders[identity.Key()]++
			}
		}
	}
	return slices.MinFunc(candidates, func(a, b judge.Identity) int {
		return cmp.Or(holders[b.Key()]-holders[a.Key()], run.CompareJudges(a, b))
	})
}

// bestJudge returns the best that any of the runs has, and of equals the one in use.
func bestJudge(runs []*contender, inUse judge.Identity) judge.Identity {
	all := []judge.Identity{inUse}
	for _, c := range runs {
		all = append(all, c.judges...)
	}
	return slices.MinFunc(all, run.CompareJudges)
}

// heldBack names those of a table's runs that lack a better judge, which they or their peers have, with the command that mends it.
func heldBack(table, peers []*contender, best judge.Identity) string {
	lacking := slices.DeleteFunc(slices.Clone(table), func(c *contender) bool { _, has := c.find(best); return has })
	if len(lacking) == 0 {
		return ""
	}
	names := make([]string, len(lacking))
	for i, c := range lacking {
		names[i] = run.Name(c.dir)
	}
	effect := "they are ranked apart"
	if len(lacking) < len(table) {
		effect = "the table falls back to " + judgeTitle(table[0].chosen)
	}
	if best.Revision < judge.Revision {
		// Verdicts of an earlier revision cannot be made any more, so every run needs new ones.
		lacking = peers
	}
	return fmt.Sprintf("Runs are comparable only under one judge. These lack verdicts by %s, so %s: %s. To judge them:\n  %s",
		judgeTitle(best), effect, strings.Join(names, ", "), judgeCommand(best, lacking...))
}

func judgeTitle(identity judge.Identity) string {
	if identity.Revision < judge.Revision {
		return fmt.Sprintf("%s (scoring revision %d)", identity, identity.Revision)
	}
	return identity.String()
}

func judgeCommand(identity judge.Identity, runs ...*contender) string {
	words := []string{"citetrap", "judge"}
	for _, c := range runs {
		words = append(words, terminal.Quote(c.dir))
	}
	words = append(words, "--judge", terminal.Quote(identity.String()))
	// A model without a provider was reached at an address of the user's.
	if identity.Kind == judge.LLM && !strings.Contains(identity.Model, "/") {
		words = append(words, "--judge-base-url", terminal.Quote(identity.Endpoint))
	}
	if identity.Samples > 1 {
		words = append(words, "--samples", fmt.Sprint(identity.Samples))
	}
	return strings.Join(words, " ")
}

func lacksVerdicts(c *contender, identity judge.Identity) error {
	return fmt.Errorf("%s has no verdicts by the judge %s (%s); make them with: %s", c.dir, judgeTitle(identity), identity.Digest(), judgeCommand(identity, c))
}
