package records

import (
	"strings"
	"testing"
)

func TestPrintCSVKeepsTextFromBeingAFormula(t *testing.T) {
	type row struct {
		Text   string   `parquet:"text,optional"`
		Number *float64 `parquet:"number"`
		List   []string `parquet:"list,list"`
	}
	rows := []row{{"=1+1", new(-0.5), []string{"a"}}, {Text: " @x"}, {Text: "-2+3"}, {Text: "\t+x"}, {Text: "-40"}, {Text: "a=b"}}
	var out strings.Builder
	want := "text,number,list\n'=1+1,-0.5,\"[\"\"a\"\"]\"\n' @x,,[]\n'-2+3,,[]\n'\t+x,,[]\n-40,,[]\na=b,,[]\n"
	if err := PrintCSV(&out, rows); err != nil || out.String() != want {
		t.Errorf("got %q and %v, want %q", out.String(), err, want)
	}
}
