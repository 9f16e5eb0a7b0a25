package main

import (
	"maps"
	"slices"
	"testing"
)

func TestEveryBoundIsForAFlagThatExists(t *testing.T) {
	root := rootCommand()
	for _, name := range slices.AppendSeq(slices.Clone(positiveFlags), maps.Keys(flagRanges)) {
		if !hasFlag(root, name) {
			t.Errorf("no command takes --%s", name)
		}
	}
}

func TestBounds(t *testing.T) {
	for _, test := range []struct {
		flag, value string
		accepted    bool
	}{
		{"temperature", "0", true},
		{"temperature", "2.1", false},
		{"temperature", "NaN", false},
		{"max-cost", "1e-06", true},
		{"max-cost", "+Inf", false},
		{"timeout", "1.5", true},
		{"timeout", "500ms", true},
		{"timeout", "-1m0s", false},
		{"out", "-1", true},
	} {
		if err := checkBound(test.flag, test.value); (err == nil) != test.accepted {
			t.Errorf("--%s %s: got %v", test.flag, test.value, err)
		}
	}
}
