package main

import (
	"bytes"
	"encoding/csv"
	"html"
	"math"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"citetrap/internal/records"
	"citetrap/internal/test/viewertest"
)

type object = map[string]any

func printedBy(t *testing.T, args ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if code := execute(t.Context(), args, &stdout, &stderr); code != 0 {
		t.Fatalf("%q exits %d: %s", args, code, &stderr)
	}
	return stdout.String()
}

func decoded[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := records.Decode([]byte(text), &value); err != nil {
		t.Fatalf("%v: %s", err, text)
	}
	return value
}

func servedBy[T any](t *testing.T, address string) T {
	t.Helper()
	text, _ := pageText(t, address, nil)
	return decoded[T](t, text)
}

var rankingRow = regexp.MustCompile(`(?s)<td class="rank"[^>]*>(.*?)</td>.*?data-value="(.*?)".*?<td class="metric"[^>]*data-value="(.*?)"`)

// rankingOn returns the name, best rank and value of each row of a board's page.
func rankingOn(page string) (rows [][3]any) {
	for _, found := range rankingRow.FindAllStringSubmatch(page, -1) {
		row := [3]any{html.UnescapeString(found[2])}
		for i, text := range []string{strings.Split(found[1], "-")[0], found[3]} {
			if number, err := strconv.ParseFloat(text, 64); err == nil {
				row[i+1] = number
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func TestCommandsPagesAndExportsAgree(t *testing.T) {
	dir := viewertest.Study(t)
	address := viewing(t, "serve", dir)
	entries := decoded[[]object](t, printedBy(t, "leaderboard", dir, "--json"))

	t.Run("boards", func(t *testing.T) {
		var names []string
		var ranking [][3]any
		for _, e := range entries {
			ideal, _ := e["ideal_rate"].(object)
			names, ranking = append(names, e["name"].(string)), append(ranking, [3]any{e["name"], e["rank"], ideal["value"]})
		}
		if want := []string{"new/model", "thrice", "model", "reworded", "after", "before"}; !slices.Equal(names, want) {
			t.Errorf("the command ranks %q, want %q", names, want)
		}
		if got := servedBy[struct {
			Runs []object `json:"runs"`
		}](t, address+"/api/leaderboard"); !reflect.DeepEqual(got.Runs, entries) {
			t.Errorf("the API has %v", got.Runs)
		}
		served, _ := pageText(t, address, nil)
		for form, page := range map[string]string{"served": served, "exported": printedBy(t, "export", dir, "--format", "html")} {
			if got := rankingOn(page); !slices.Equal(got, ranking) {
				t.Errorf("the %s page has %v, and the command %v", form, got, ranking)
			}
		}
	})

	t.Run("each row has a page with its figures", func(t *testing.T) {
		site := filepath.Join(t.TempDir(), "site")
		printedBy(t, "export", dir, "--format", "html", "--out", site)
		for _, e := range entries {
			name := e["name"].(string)
			for key, value := range servedBy[object](t, address+"/api/runs/"+url.PathEscape(name)) {
				if !reflect.DeepEqual(value, e[key]) {
					t.Errorf("%s: its page has %s = %v, and the board %v", name, key, value, e[key])
				}
			}
			page, err := os.ReadFile(filepath.Join(site, "run-pages", strings.ReplaceAll(name, "/", "%2F")+".html"))
			if err != nil || !bytes.Contains(page, []byte("<h1>"+name+"</h1>")) || bytes.Contains(page, []byte(dir)) {
				t.Errorf("the page of %s is missing, is another's, or names the folder: %v", name, err)
			}
		}
	})

	t.Run("exported rows add up to the figures", func(t *testing.T) {
		table, err := csv.NewReader(strings.NewReader(printedBy(t, "export", dir, "--format", "csv"))).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		for _, e := range entries {
			rows, sum, n := 0.0, 0.0, 0.0
			for _, row := range table[1:] {
				if name, _, _ := strings.Cut(row[0], "-trial-"); name == e["name"] {
					rows++
					if value, err := strconv.ParseFloat(row[slices.Index(table[0], "faithfulness")], 64); err == nil {
						sum, n = sum+value, n+1
					}
				}
			}
			if want := e["faithfulness"].(object)["value"].(float64); rows != e["scored"] || !(math.Abs(sum/n-want) < 1e-9) {
				t.Errorf("%s: %v rows with faithfulness %v, want %v with %v", e["name"], rows, sum/n, e["scored"], want)
			}
		}
	})

	t.Run("comparisons", func(t *testing.T) {
		for _, pair := range []struct {
			a, b, below string
			questions   float64
		}{{"model", "new/model", "", 6}, {"model", "reworded", "", 4}, {"thrice", "model", "", 6}, {"before", "after", "chat", 4}} {
			want := decoded[[]object](t, printedBy(t, "compare", filepath.Join(dir, pair.below, pair.a), filepath.Join(dir, pair.below, pair.b), "--json"))[0]
			got := servedBy[object](t, address+"/api/compare?"+url.Values{"a": {pair.a}, "b": {pair.b}}.Encode())
			if !reflect.DeepEqual(got, want) || got["questions"] != pair.questions {
				t.Errorf("%+v: the API has %v, and the command %v", pair, got, want)
			}
		}
	})
}
