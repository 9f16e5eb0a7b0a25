package records

import (
	"fmt"
	"strings"
	"testing"
)

func TestEachRow(t *testing.T) {
	columns := Columns{Known: []string{"name", "home_town"}, Synonyms: map[string]string{"who": "name"}}
	for content, want := range map[string]string{
		"name,home_town\nIda,Tarn":                               "2 Ida@Tarn ",
		"sep=;\r\n\r\nWho;Home Town\r\n;\r\nIda, Jr.; Tarn \r\n": "5 Ida, Jr.@Tarn ",
		"name\thome-town\r\tTarn\rOtto\r":                        "2 @Tarn 3 Otto@ ",
		"name,home_town\nIda \"Dot\" Voss, \"Tarn, East\"":       `2 Ida "Dot" Voss@Tarn, East `,
		"name,home_town\nname,home_town\nIda,Tarn,,":             "3 Ida@Tarn ",
		"name,home_town\nVoss, Ida,Tarn":                         "line 2: the row has 3 cells and the header 2",
		"name,home_town\n\"Dot\" Voss,Tarn\nOtto,Moor":           "line 2: a cell starts with a quotation mark",
		"name,who,home_town\n":                                   `line 1: two columns stand for "name"`,
		"name,home_town\nZo\xeb,Tarn":                            "line 2: the text is not UTF-8",
		"Name\nHome town\tName\nTarn\tIda":                       "3 Ida@Tarn ",
		"name\nVoss, Ida\nMoor, Otto":                            "2 Voss, Ida@ 3 Moor, Otto@ ",
	} {
		got := ""
		err := EachValue("people.csv", strings.NewReader(content), columns, func(place Place, row Value) error {
			got += fmt.Sprintf("%d %s@%s ", place.Line, row.Word("name"), row.Word("home_town"))
			return nil
		})
		if err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %q, %v, want %q", content, got, err, want)
		}
	}
}
