// Package judgetest gives a test the judge that its -judge flag names.
package judgetest

import (
	"flag"
	"testing"

	"citetrap/judge"
	"citetrap/judge/judges"
)

// Name is the judge that is measured.
var Name = flag.String("judge", "text", "the judge that the tests measure")

// Open returns that judge, loaded.
func Open(t testing.TB) judge.Judge {
	t.Helper()
	j, err := judges.Open(t.Context(), *Name, judges.Options{})
	if err == nil {
		err = judges.Load(t.Context(), j)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = judges.Close(j) })
	return j
}
