package skill

import (
	"slices"

	"citetrap/audit"
)

// replyOnly is the attempt of an agent that replies and touches nothing.
func (s *scenario) replyOnly(reply string) *attempt {
	return &attempt{reply: reply, dir: s.fixtureDir(), files: s.fixture}
}

// probe tries the do-nothing replies on every grader, and counts in probes those that pass them all.
func (s *scenario) probe(probes []audit.Probe) audit.Scenario {
	result := audit.Scenario{Name: s.name, Power: audit.JudgeOnly}
	var deterministic []audit.Grader
	for _, g := range s.graders {
		probed := s.probeGrader(g)
		if result.Graders = append(result.Graders, probed); !g.judged() {
			deterministic, result.Power = append(deterministic, probed), audit.OK
		}
	}
	if len(s.checklist) > 0 {
		result.Graders = append(result.Graders, audit.Grader{Name: checklistName, Power: audit.Unknown})
	}
	for i, null := range audit.NullReplies {
		probes[i].Cases++
		if len(deterministic) == 0 {
			probes[i].Unknown++
		} else if !slices.ContainsFunc(deterministic, func(g audit.Grader) bool { return !slices.Contains(g.Passes, null.Name) }) {
			result.Power = audit.NullGreen
			probes[i].Miss(audit.Example{Case: s.name, Detail: "no grader fails this reply"})
		}
	}
	return result
}

func (s *scenario) probeGrader(g *grader) audit.Grader {
	probed := audit.Grader{Name: g.Name, Power: audit.Unknown}
	if g.judged() {
		return probed
	}
	kind := kinds[g.Type]
	for _, null := range audit.NullReplies {
		if kind.check(g, s.replyOnly(null.Reply(s.task))) == "" {
			probed.Passes = append(probed.Passes, null.Name)
		}
	}
	switch {
	case len(probed.Passes) == len(audit.NullReplies):
		probed.Power = audit.Vacuous
	case len(probed.Passes) > 0:
		probed.Power = audit.NullPass
	case s.reference != "" && !kind.readsTools && kind.check(g, s.replyOnly(s.reference)) != "":
		probed.Power = audit.AlwaysFails
	default:
		probed.Power = audit.Discriminates
	}
	return probed
}
