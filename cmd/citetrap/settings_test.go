package main

import (
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"citetrap/internal/setting"
	"citetrap/internal/test/testenv"
)

func hasFlag(cmd *cobra.Command, name string) bool {
	return cmd.Flags().Lookup(name) != nil || slices.ContainsFunc(cmd.Commands(), func(sub *cobra.Command) bool { return hasFlag(sub, name) })
}

func TestEverySettingHasAFlagThatExists(t *testing.T) {
	source, err := fs.ReadFile(os.DirFS(testenv.Root()), "internal/setting/setting.go")
	declared := regexp.MustCompile(`Name = "(.*)"`).FindAllSubmatch(source, -1)
	if err != nil || len(declared) == 0 {
		t.Fatal("found no settings:", err)
	}
	var names []setting.Name
	for _, match := range declared {
		names = append(names, setting.Name(match[1]))
	}
	for _, name := range []setting.Name{setting.API, setting.BaseURL, setting.KeyVariable, setting.MaxTokens, setting.Price, setting.ReasoningEffort} {
		names = append(names, name.OfJudge())
	}
	root := rootCommand()
	for _, name := range names {
		if !hasFlag(root, string(name)) {
			t.Errorf("no command takes %s", name)
		}
	}
}

// stringsIn returns the string literals of Go source.
func stringsIn(source []byte) string {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	var literals strings.Builder
	for _, kind, literal := s.Scan(); kind != token.EOF; _, kind, literal = s.Scan() {
		if kind == token.STRING {
			literals.WriteString(literal + "\n")
		}
	}
	return literals.String()
}

// The flags of other programs, such as git or a model server, may be named anywhere.
func TestOnlyThisPackageNamesAFlag(t *testing.T) {
	root, tree, flag := rootCommand(), os.DirFS(testenv.Root()), regexp.MustCompile(`[^-\w]--(%|[a-z][a-z-]*)`)
	read := 0
	err := fs.WalkDir(tree, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if file == "cmd" || file == "tools" || file == "dist" || file == "runs" || entry.Name() == "testdata" {
			return fs.SkipDir
		}
		if entry.IsDir() || !slices.Contains([]string{".go", ".html"}, path.Ext(file)) || strings.HasSuffix(file, "_test.go") {
			return nil
		}
		source, err := fs.ReadFile(tree, file)
		text := string(source)
		if read++; path.Ext(file) == ".go" {
			text = stringsIn(source)
		}
		for _, match := range flag.FindAllStringSubmatch(text, -1) {
			if match[1] == "%" || hasFlag(root, match[1]) {
				t.Errorf("%s names --%s; print a setting.Name", file, match[1])
			}
		}
		return err
	})
	if err != nil || read == 0 {
		t.Fatal("read no files:", err)
	}
}
