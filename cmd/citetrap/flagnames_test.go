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

	"citetrap/internal/test/testenv"
)

func hasFlag(cmd *cobra.Command, name string) bool {
	return cmd.Flags().Lookup(name) != nil || slices.ContainsFunc(cmd.Commands(), func(sub *cobra.Command) bool { return hasFlag(sub, name) })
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

func TestEveryFlagThatAMessageNamesExists(t *testing.T) {
	root, tree, flag := rootCommand(), os.DirFS(testenv.Root()), regexp.MustCompile(`[^-\w]--([a-z][a-z-]*[a-z])[^-\w]`)
	// The llm client words one message for the analyst's flag and for the judge's.
	styleVariable, ofEitherClient := regexp.MustCompile(`var\(--|(?:style="|[;{] ?)--[\w-]+:`), regexp.MustCompile(`\.flag\("--([a-z-]+)"\)`)
	// These are cobra's, git's and model servers'.
	ofOthers := strings.Fields("help quiet template all allow-empty message git ctx-size max-model-len")
	named := 0
	err := fs.WalkDir(tree, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if file == "tools" || file == "dist" || file == "runs" || entry.Name() == "testdata" {
			return fs.SkipDir
		}
		if entry.IsDir() || !slices.Contains([]string{".go", ".html"}, path.Ext(file)) || strings.HasSuffix(file, "_test.go") {
			return nil
		}
		source, err := fs.ReadFile(tree, file)
		text := string(source)
		if path.Ext(file) == ".go" {
			text = stringsIn(source)
		}
		for _, match := range ofEitherClient.FindAllSubmatch(source, -1) {
			text += " --judge-" + string(match[1]) + " "
		}
		for _, match := range flag.FindAllStringSubmatch(styleVariable.ReplaceAllString(text, ""), -1) {
			if named++; !hasFlag(root, match[1]) && !slices.Contains(ofOthers, match[1]) {
				t.Errorf("%s names --%s, which no command takes", file, match[1])
			}
		}
		return err
	})
	if err != nil || named == 0 {
		t.Fatal("found no flags:", err)
	}
}
