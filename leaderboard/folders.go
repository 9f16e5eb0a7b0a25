package leaderboard

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"citetrap/run"
	"citetrap/score/correction"
)

// Verdicts says whose verdicts a report shows.
type Verdicts struct {
	// Judge is as for run.JudgesNamed.
	Judge       string
	Corrections *correction.Set
}

// Folders is the runs that a report is about. Commands, pages and exports all start from one, and so agree.
type Folders struct {
	Verdicts
	// Paths is what the user named, for the commands that notes suggest. Dirs is the runs there.
	Paths, Dirs []string
	// Names holds a name of its own for each run, and for each folder of trials, by its path.
	Names map[string]string
	// Open opens a run with the corrections. A server puts its cache here.
	Open func(dir string) (*run.Run, error)
}

// Find returns the runs in and below some paths.
func Find(verdicts Verdicts, paths ...string) (Folders, error) {
	dirs, err := run.FindBelow(paths...)
	f := NewFolders(verdicts, dirs...)
	f.Paths = paths
	return f, err
}

// NewFolders returns the given runs, or folders of trials, and no others.
func NewFolders(verdicts Verdicts, dirs ...string) Folders {
	f := Folders{Verdicts: verdicts, Paths: dirs, Dirs: dirs, Names: map[string]string{}}
	f.Open = func(dir string) (*run.Run, error) { return run.OpenCorrected(dir, verdicts.Corrections) }
	namesakes := map[string][]string{}
	for _, dir := range dirs {
		for _, folder := range []string{dir, cmp.Or(run.TrialOf(dir), dir)} {
			if name := run.Name(folder); f.Names[folder] == "" {
				f.Names[folder], namesakes[name] = name, append(namesakes[name], folder)
			}
		}
	}
	for _, folders := range namesakes {
		f.nameApart(folders)
	}
	return f
}

// nameApart names folders that have one name by their paths from where those part, which tells nothing of the machine.
func (f Folders) nameApart(folders []string) {
	paths := make([][]string, len(folders))
	for i, folder := range folders {
		absolute, _ := filepath.Abs(folder) // it fails only if no folder can be read either
		paths[i] = strings.Split(filepath.ToSlash(absolute), "/")
	}
	first, last := slices.MinFunc(paths, slices.Compare), slices.MaxFunc(paths, slices.Compare)
	if slices.Equal(first, last) {
		return
	}
	shared := 0
	for shared < len(first)-1 && first[shared] == last[shared] {
		shared++
	}
	for i, folder := range folders {
		f.Names[folder] = strings.Join(paths[i][shared:], "/")
	}
}
