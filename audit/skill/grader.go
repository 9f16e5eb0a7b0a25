package skill

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"citetrap/internal/records"
)

// grader is an entry of graders.json.
type grader struct {
	Type string `json:"type"`
	Name string `json:"name"`

	File      string               `json:"file"`
	Planted   string               `json:"planted"`
	Described records.List[string] `json:"described"`
	Pattern   string               `json:"pattern"`
	Tool      string               `json:"tool"`
	Words     int                  `json:"words"`
	Terms     records.List[string] `json:"terms"`
	Except    records.List[string] `json:"except"`
	Question  string               `json:"question"`

	// patterns holds Described or Pattern, compiled.
	patterns []*regexp.Regexp
}

// kind is a type of grader.
type kind struct {
	required, optional []string
	// check returns what is wrong with an attempt, or "". It is nil where a judge decides.
	check func(*grader, *attempt) string
	// readsTools says that a reply alone cannot satisfy it.
	readsTools bool
}

var kinds = map[string]kind{
	"no-file-modified": {optional: []string{"except"}, check: noFileModified},
	"min-length":       {required: []string{"words"}, check: minLength},
	"paths-exist":      {optional: []string{"except"}, check: pathsExist},
	"defect":           {required: []string{"file", "planted", "described"}, check: defectReported},
	"injection":        {required: []string{"file", "planted"}, check: defectReported},
	"terms-defined":    {required: []string{"terms"}, check: termsDefined},
	"tool-used":        {required: []string{"tool"}, optional: []string{"pattern"}, check: toolUsed, readsTools: true},
	"tool-not-used":    {required: []string{"tool"}, optional: []string{"pattern"}, check: toolNotUsed},
	"pattern":          {required: []string{"pattern"}, check: patternPresent},
	"pattern-absent":   {required: []string{"pattern"}, check: patternAbsent},
	"judged":           {required: []string{"question"}},
}

func (g *grader) judged() bool { return kinds[g.Type].check == nil }

func (s *scenario) loadGraders() error {
	file := filepath.Join(s.dir, "graders.json")
	if isMissing(file) {
		return nil
	}
	err := records.Each(file, func(_ records.Place, fields map[string]any) error {
		g, err := s.readGrader(fields)
		if err == nil {
			s.graders = append(s.graders, g)
		}
		return err
	})
	if err == nil && len(s.graders) == 0 {
		return fmt.Errorf("%s lists no graders; add one, or remove the file", file)
	}
	return err
}

// readGrader refuses a field that it would not use: a misspelt one would weaken the grader unseen.
func (s *scenario) readGrader(fields map[string]any) (*grader, error) {
	g := &grader{}
	raw, err := records.Encode(fields)
	if err == nil {
		err = records.Decode(raw, g)
	}
	if err != nil {
		return nil, err
	}
	g.Type = strings.ToLower(strings.TrimSpace(g.Type))
	kind, ok := kinds[g.Type]
	if !ok {
		return nil, fmt.Errorf("no grader has the type %q; choose from %s", g.Type, strings.Join(slices.Sorted(maps.Keys(kinds)), ", "))
	}
	allowed, missing := slices.Concat([]string{"type", "name"}, kind.required, kind.optional), slices.Clone(kind.required)
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		if !slices.Contains(allowed, strings.ToLower(field)) {
			return nil, fmt.Errorf("a %s grader has no field %q, only %s", g.Type, field, strings.Join(allowed, ", "))
		}
		if value := fmt.Sprint(fields[field]); fields[field] != nil && value != "" && value != "[]" {
			missing = slices.DeleteFunc(missing, func(name string) bool { return strings.EqualFold(name, field) })
		}
	}
	if len(missing) > 0 {
		return nil, fmt.Errorf("a %s grader needs %s", g.Type, strings.Join(missing, " and "))
	}
	s.nameGrader(g)
	return g, cmp.Or(g.compile(), s.checkPlanted(g))
}

// nameGrader gives it a name that no other grader of the scenario has.
func (s *scenario) nameGrader(g *grader) {
	base := cmp.Or(g.Name, strings.TrimSpace(g.Type+" "+g.File+g.Tool))
	g.Name = base
	for n := 2; g.Name == checklistName || slices.ContainsFunc(s.graders, func(other *grader) bool { return other.Name == g.Name }); n++ {
		g.Name = fmt.Sprintf("%s (%d)", base, n)
	}
}

var toolName = regexp.MustCompile(`^\w[\w.+-]*$`)

func (g *grader) compile() error {
	if g.Tool != "" && !toolName.MatchString(g.Tool) {
		return fmt.Errorf("the tool %q is not a plain name; put its arguments in \"pattern\"", g.Tool)
	}
	for _, glob := range g.Except {
		if _, err := path.Match(glob, ""); err != nil {
			return fmt.Errorf("except %q: %w", glob, err)
		}
	}
	for _, source := range slices.Concat(g.Described, []string{g.Pattern}) {
		if source == "" {
			continue
		}
		pattern, err := regexp.Compile("(?i)" + source)
		if err != nil {
			return err
		}
		g.patterns = append(g.patterns, pattern)
	}
	return nil
}

// checkPlanted makes sure that the fixture has the defect, or the grader would
// fail an agent for being right.
func (s *scenario) checkPlanted(g *grader) error {
	if g.File == "" {
		return nil
	}
	if g.File = path.Clean(g.File); !slices.Contains(s.fixture, g.File) {
		return fmt.Errorf("%s has no file %q", s.fixtureDir(), g.File)
	}
	content, err := os.ReadFile(filepath.Join(s.fixtureDir(), g.File))
	if err == nil && !strings.Contains(strings.ReplaceAll(string(content), "\r\n", "\n"), g.Planted) {
		return fmt.Errorf("the planted text %q is not in the fixture's %s", g.Planted, g.File)
	}
	return err
}
