package web_test

import (
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"citetrap/internal/records"
	"citetrap/internal/test/viewertest"
	"citetrap/llm/mock"
	"citetrap/run"
)

var odd = url.PathEscape(viewertest.OddName)

// fetch sends a GET, or a POST when there is a body.
func fetch(t testing.TB, address, body string) (int, string) {
	t.Helper()
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	request, _ := http.NewRequest(method, address, strings.NewReader(body))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer reply.Body.Close()
	text, err := io.ReadAll(reply.Body)
	if err != nil {
		t.Fatal(err)
	}
	return reply.StatusCode, string(text)
}

func fetchJSON[T any](t *testing.T, address, body string) (value T) {
	t.Helper()
	status, text := fetch(t, address, body)
	if err := records.Decode([]byte(text), &value); err != nil || status != http.StatusOK {
		t.Fatalf("%s: status %d, %v: %s", address, status, err, text)
	}
	return value
}

func expect(t *testing.T, address, body string, status int, wanted ...string) string {
	t.Helper()
	got, text := fetch(t, address, body)
	if got != status {
		t.Errorf("%s: status %d, want %d", address, got, status)
	}
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%s lacks %s", address, want)
		}
	}
	return text
}

func TestPages(t *testing.T) {
	address := viewertest.Serve(t, viewertest.Runs(t), &mock.Server{})
	const screen, baseline = "The text judge only compares", `<span class="tag">baseline</span>`
	pair := "a=careful&b=" + url.QueryEscape(viewertest.OddName)
	tests := []struct {
		path   string
		status int
		wanted []string
	}{
		{"/", 200, []string{"<mark>1817</mark>", "<mark>1871</mark>", "2 false source", "1 typo", "by trap", "abstained falsely", screen, baseline, "invented for tests; licence: CC0"}},
		{"/?metric=accuracy&judge=gold", 200, []string{"Ranked by accuracy", "The gold judge only checks", "=1"}},
		{"/?metric=charm", 400, []string{"there is no figure"}},
		{"/runs/" + odd, 200, []string{"50.0%", "By trap", "1 from memory", "citetrap run --model scripted --corpus isles --judge text", screen, baseline}},
		{"/runs/" + odd + "?q=built", 200, []string{"<mark>It was built in 1871 by Maren Holt.</mark>", "by the gold judge", "★ gold"}},
		{"/runs/" + odd + "/trace?q=people", 200, []string{"No such passage exists"}},
		{"/runs/" + odd + "/trace?q=sound", 200, []string{"miscopied", "It cited <code>p_"}},
		{"/runs/" + odd + "/trace?q=ferry", 200, []string{">edited by a trap<", "from memory"}},
		{"/runs/" + odd + "/trace?q=mill/1", 200, []string{"&lt;script&gt;", "Reasoning and raw messages"}},
		{"/runs/" + odd + "/disputes", 200, []string{"Where text and gold disagree", "4 claims. On 3 of them", "built in 1817", "edited by a trap"}},
		{"/runs/careful/trace?q=none", 404, []string{"has no question"}},
		{"/runs/careful?judge=nli", 400, []string{"there are no verdicts by nli"}},
		{"/runs/none", 404, []string{"holds no run named"}},
		{"/runs/..%2Fcareful", 404, nil},
		{"/compare", 200, []string{"has a higher ideal rate", "How questions moved", screen, baseline}},
		{"/compare?a=careful&b=none", 404, []string{"holds no run named"}},
		{"/compare/traces?q=built&" + pair, 200, []string{"1817", "Skerry Light was built in 1871"}},
		{"/live/none", 404, []string{"is gone"}},
		{"/nowhere", 404, []string{"No page has this address"}},

		{"/api/leaderboard", 200, []string{`"metric":"ideal_rate"`, `"problems":[]`, `"rank":2`}},
		{"/api/runs/" + odd, 200, []string{`"correct_but_fabricated":{"false_source":2,"missing_citation":0,"typo":1}`}},
		{"/api/runs/" + odd + "/questions", 200, []string{`"cause":"typo"`}},
		{"/api/runs/" + odd + "/questions/mill%2F1", 200, []string{`"question_id":"mill/1"`, `"other_verdicts":[{"judge":"gold"`}},
		{"/api/runs/" + odd + "/disputes", 200, []string{`"compared":4`}},
		{"/api/compare?" + pair, 200, []string{`"ideal_rate":{"difference":1,`}},
		{"/api/live", 200, []string{`"models":["builtin/reader","mock"]`}},
		{"/api/runs/none", 404, []string{`{"error":`}},
	}
	for _, test := range tests {
		text := expect(t, address+test.path, "", test.status, test.wanted...)
		if !strings.HasPrefix(test.path, "/api/") && strings.Contains(text, "<script>window") {
			t.Errorf("%s holds markup as it was given", test.path)
		}
	}
}

func TestADamagedRunHidesNoOther(t *testing.T) {
	for _, file := range []string{"run.json", "questions.jsonl", "episodes.jsonl", "passages.jsonl"} {
		dir := viewertest.Runs(t)
		if err := os.WriteFile(filepath.Join(dir, viewertest.OddName, file), []byte("{oops\n"), 0o666); err != nil {
			t.Fatal(err)
		}
		address := viewertest.Serve(t, dir, &mock.Server{})
		expect(t, address, "", 200, "Could not be read", file, `>careful</a>`)
		expect(t, address+"/runs/"+odd, "", 400, file)
		expect(t, address+"/runs/careful", "", 200)
	}
}

func TestCompareSuggestsOnlyARunOnTheSameCorpus(t *testing.T) {
	dir := viewertest.Runs(t)
	manifest, err := run.ReadManifest(filepath.Join(dir, "careful"))
	manifest.Settings.Corpus.Digest = strings.Repeat("0", 64)
	if err := errors.Join(err, records.Write(filepath.Join(dir, "careful", "run.json"), manifest)); err != nil {
		t.Fatal(err)
	}
	address := viewertest.Serve(t, dir, &mock.Server{})
	expect(t, address+"/compare?a=careful", "", 400, "needs two runs on one corpus")
	expect(t, address+"/compare?b=gone", "", 404, "no run named")
}

func TestARunIsFollowedFromItsStart(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "runs")
	address := viewertest.Serve(t, dir, &mock.Server{})
	expect(t, address, "", 200, "No runs yet", "data-watch")
	expect(t, address+"/compare", "", 400, "no runs are here")
	next := viewertest.Begin(t, filepath.Join(dir, "new"))
	expect(t, address, "", 200, "incomplete: 0 of 6 scored")
	expect(t, address+"/runs/new", "", 200, "incomplete: 0 of 6 scored", "<b>–</b><span>Right answer")
	expect(t, address+"/runs/new/review", "", 200, "No claim here")
	_, before := fetch(t, address+"/api/stamp?run=new", "")
	next()
	if _, after := fetch(t, address+"/api/stamp?run=new", ""); after == before {
		t.Error("the stamp did not change")
	}
	expect(t, address+"/runs/new", "", 200, "incomplete: 1 of 6 scored")
	expect(t, address+"/compare", "", 400, "needs two runs")
}

func TestReviewIsBlind(t *testing.T) {
	address := viewertest.Serve(t, viewertest.Runs(t), &mock.Server{}) + "/api/runs/" + odd + "/review"
	type state struct {
		Next *struct {
			ID string `json:"id"`
		} `json:"next"`
		Result *struct {
			Accused int `json:"false_accusations"`
		} `json:"result"`
	}
	now, cards := fetchJSON[state](t, address, ""), 0
	expect(t, address, `{"id":"`+now.Next.ID+`","label":"maybe"}`, 400, "is not one of")
	expect(t, address, `{"id":"other","label":"supported"}`, 400, "decided no claim")
	for ; now.Next != nil; cards++ {
		_, text := fetch(t, strings.Replace(address, "/api", "", 1), "")
		_, body, _ := strings.Cut(text, "<main")
		body, _, _ = strings.Cut(body, "</main>")
		for _, hint := range []string{"<mark>", "chip", "faulty", "gold", "misattributed", "aria-pressed"} {
			if strings.Contains(body, hint) {
				t.Errorf("claim %d is shown with %q", cards+1, hint)
			}
		}
		now = fetchJSON[state](t, address, `{"id":"`+now.Next.ID+`","label":"supported"}`)
	}
	// The invented and the miscopied id are not asked about.
	if cards != 4 || now.Result.Accused != 3 {
		t.Errorf("%d cards and %d false accusations, want 4 and 3", cards, now.Result.Accused)
	}
}
