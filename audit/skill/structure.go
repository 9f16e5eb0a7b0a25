package skill

import (
	"fmt"
	"slices"
	"strings"

	"citetrap/audit"
	"citetrap/internal/records"
	"citetrap/internal/text"
)

// What the structural score asks for.
const (
	// MaxPoints is the whole structural score.
	MaxPoints      = 20
	leastCoverage  = 80
	leastScenarios = 3
	leastItems     = 10
)

type instruction struct {
	WhyGiven string `json:"why_given"`
	Content  string `json:"content"`
}

// part is one line of the score while points are taken off it.
type part audit.Part

func newPart(name string, points int) *part { return &part{Name: name, Points: points, OutOf: points} }

// lose takes off points if there is any reason to.
func (p *part) lose(points int, reasons ...string) *part {
	const mostReasons = 5
	if len(reasons) > mostReasons {
		reasons = append(reasons[:mostReasons:mostReasons], fmt.Sprintf("and %d more like it", len(reasons)-mostReasons))
	}
	if len(reasons) > 0 {
		p.Points, p.Reasons = max(p.Points-points, 0), append(p.Reasons, reasons...)
	}
	return p
}

func (s *Skill) structure() *audit.Structure {
	inventory, instructions := s.scoreInventory()
	present, enough := s.scoreCoverage()
	structure := &audit.Structure{OutOf: MaxPoints}
	for _, p := range []*part{s.scoreLayout(), inventory, present, enough, s.scoreScenarios(), s.scoreCriteria(instructions)} {
		structure.Points += p.Points
		structure.Parts = append(structure.Parts, audit.Part(*p))
	}
	return structure
}

func (s *Skill) scoreLayout() *part {
	p := newPart("layout", 4)
	if !isFolder(s.evals()) {
		return p.lose(4, s.evals()+" is missing")
	}
	if len(s.scenarios) == 0 {
		p.lose(2, s.evals()+" has no folder named scenario-N")
	}
	if _, err := s.manual.header(); err != nil {
		p.lose(1, "SKILL.md: "+err.Error())
	}
	return p
}

func (s *Skill) scoreInventory() (*part, []instruction) {
	p, path := newPart("instruction inventory", 3), s.evals("instructions.json")
	inventory, err := records.Read[struct {
		Instructions []instruction `json:"instructions"`
	}](path)
	if err != nil {
		return p.lose(3, unreadable(path, err)), nil
	}
	if len(inventory.Instructions) == 0 {
		return p.lose(3, path+" lists no instructions"), nil
	}
	var empty, unclassed []string
	for i, entry := range inventory.Instructions {
		if strings.TrimSpace(entry.Content) == "" {
			empty = append(empty, fmt.Sprintf("%s: instruction %d has no content", path, i+1))
		}
		if !slices.Contains([]string{"reminder", "new knowledge", "preference"}, strings.Join(text.Words(entry.WhyGiven), " ")) {
			unclassed = append(unclassed, fmt.Sprintf("%s: instruction %d has why_given %q, not reminder, new knowledge or preference", path, i+1, entry.WhyGiven))
		}
	}
	return p.lose(1, empty...).lose(1, unclassed...), inventory.Instructions
}

func (s *Skill) scoreCoverage() (present, enough *part) {
	present, enough = newPart("coverage stated", 3), newPart(fmt.Sprintf("coverage of %d%% or more", leastCoverage), 3)
	path := s.evals("summary.json")
	summary, err := records.Read[struct {
		Coverage struct {
			Percentage records.Word `json:"coverage_percentage"`
		} `json:"instructions_coverage"`
	}](path)
	var percentage float64
	if err != nil {
		present.lose(3, unreadable(path, err))
	} else if _, err := fmt.Sscanf(string(summary.Coverage.Percentage), "%f", &percentage); err != nil || !(percentage >= 0 && percentage <= 100) {
		present.lose(3, path+" has no instructions_coverage.coverage_percentage from 0 to 100")
	}
	if present.Points == 0 {
		enough.lose(3, "no coverage is stated")
	} else if percentage < leastCoverage {
		enough.lose(3, fmt.Sprintf("%s gives %g%%", path, percentage))
	}
	return present, enough
}

// scoreScenarios gives a point for each of three complete scenarios, and one more when no other is flawed.
func (s *Skill) scoreScenarios() *part {
	p := newPart("complete scenarios", 4)
	complete := 0
	var flaws []string
	for _, scenario := range s.scenarios {
		if flaws = append(flaws, scenario.flaws...); len(scenario.flaws) == 0 {
			complete++
		}
	}
	if complete < leastScenarios {
		return p.lose(4-complete, slices.Concat([]string{fmt.Sprintf("%d of the %d needed", complete, leastScenarios)}, flaws)...)
	}
	return p.lose(1, flaws...)
}
