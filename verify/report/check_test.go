package report

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"time"

	"citetrap/internal/fetch"
	"citetrap/internal/test/testsite"
	"citetrap/judge"
	"citetrap/judge/lexical"
)

const quoted = "Revenue rose 12% to $48 million."

// onSite lets the test's own server stand for both the web and the archive.
func onSite(url string) Options {
	return Options{Judge: lexical.New(), Concurrency: 8, Fetch: fetch.Options{
		Guard: fetch.Guard{IsPublic: netip.Addr.IsLoopback}, Archive: url, Timeout: time.Minute, MaxBytes: 100_000, MaxRedirects: 5,
	}}
}

func check(t testing.TB, options Options, citations ...Citation) Report {
	t.Helper()
	report, err := Check(t.Context(), &Input{Citations: citations}, options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestEachTierIsReached(t *testing.T) {
	t.Setenv("CITETRAP_CACHE", t.TempDir())
	site := testsite.Start(t)
	for _, c := range []struct {
		path, claim   string
		tier          Tier
		against, note string
	}{
		{"/report", quoted, Verified, "live", `The page says: "` + quoted},
		{"/moved", quoted, Verified, "live", "The page says"},
		{"/latin", "The café on board is run by Renée Müller.", Verified, "live", "Renée"},
		{"/paper", "The tidal survey measured a mean range of 5.3 metres", Verified, "live", "northern pier"},
		{"/long", quoted, Verified, "live", "The page says"},
		{"/gone/kept", quoted, Verified, "wayback", "archived copy of 2024-05-06"},
		{"/walled/kept", quoted, Verified, "wayback", "archived copy"},
		{"/soft/kept", quoted, Verified, "wayback", "archived copy"},
		{"/short", quoted, LowMatch, "live", `The page says: "Revenue fell`},
		{"/short", "Revenue fell 9% to $31 million.", Unsupported, "live", `The page says: "Revenue fell`},
		{"/short", "The ferry is red.", Unverified, "live", "only 31 characters"},
		{"/report", "Revenue rose 21% to $48 million.", Unsupported, "live", `The page says: "` + quoted},
		{"/moved", "Bees navigate by polarised light.", Unsupported, "live", "; the URL led to"},
		{"/gone", quoted, Broken, "none", "HTTP 404 Not Found; the archive has no copy"},
		{"/soft", quoted, Broken, "none", "not found, though with status 200"},
		{"/walled", quoted, SnippetOnly, "none", "HTTP 403"},
		{"/challenge", quoted, SnippetOnly, "none", "robots"},
		{"/app", quoted, Unverified, "none", "only 0 characters"},
		{"/picture", quoted, Unverified, "none", "image/png"},
		{"/long", "The lighthouse was painted green in 1988.", Unverified, "live", "--max-bytes"},
	} {
		got := check(t, onSite(site.URL), Citation{Claim: c.claim, SourceURL: site.URL + c.path}).Results[0]
		if got.Tier != c.tier || got.CheckedAgainst != c.against || !strings.Contains(got.Note, c.note) {
			t.Errorf("%s, %q: %s against %s: %s", c.path, c.claim, got.Tier, got.CheckedAgainst, got.Note)
		}
	}
}

func TestLinkBehindAProxyIsNotBroken(t *testing.T) {
	if s, lost := read(t.Context(), "", fetch.Page{Failure: fetch.BehindProxy}); s.tier != Unverified || lost {
		t.Errorf("%+v, lost is %v", s, lost)
	}
}

func TestEachSourceIsFetchedOnce(t *testing.T) {
	site := testsite.Start(t)
	report := check(t, onSite(site.URL), Citation{Claim: quoted, SourceURL: site.URL + "/report#money"},
		Citation{Claim: quoted, SourceURL: site.URL + "/walled"}, Citation{Claim: quoted, SourceURL: " " + site.URL + "/report"})
	if site.Requests("/report") != 1 || report.Results[1].Tier != SnippetOnly || report.Summary.Counts[Verified] != 2 {
		t.Errorf("%d requests gave %+v", site.Requests("/report"), report.Results)
	}
}

func TestOfflineReplaysTheArchiveToo(t *testing.T) {
	site := testsite.Start(t)
	options := onSite(site.URL)
	options.Fetch.Cache = t.TempDir()
	kept := Citation{Claim: quoted, SourceURL: site.URL + "/gone/kept"}
	check(t, options, kept)
	options.Fetch.Offline = true
	before := site.Requests("/")
	report := check(t, options, kept, Citation{Claim: quoted, SourceURL: site.URL + "/report"})
	if report.Results[0].Tier != Verified || report.Results[1].Tier != Unverified || report.Summary.ExitCode != 3 || site.Requests("/") != before {
		t.Errorf("%+v after %d requests", report, site.Requests("/")-before)
	}
}

// fixed is a judge that finds the same of every claim that has evidence, and takes one that opens with "See" for no fact.
type fixed struct {
	judge.Judge
	finding judge.Finding
}

func (fixed) Identity() judge.Identity { return judge.Identity{Kind: judge.NLI} }

func (f fixed) Read(_ context.Context, _ judge.Reply, statements []judge.Statement) (findings []judge.Finding, _ error) {
	for _, s := range statements {
		if findings = append(findings, f.finding); !s.Asserted && strings.HasPrefix(s.Text, "See") {
			findings[len(findings)-1] = judge.Finding{Stance: judge.NoFact}
		}
	}
	return findings, nil
}

func TestEachFindingHasItsTier(t *testing.T) {
	site := testsite.Start(t)
	for _, c := range []struct {
		finding              judge.Finding
		whole, short, cutOff Tier
	}{
		{judge.Finding{Support: judge.Supports}, Verified, Verified, Verified},
		{judge.Finding{Support: judge.Contradicts}, Unsupported, Unsupported, Unsupported},
		{judge.Finding{Support: judge.Silent}, Unsupported, LowMatch, Unverified},
		{judge.Finding{Support: judge.Supports, Unsure: true}, LowMatch, LowMatch, Unverified},
		{judge.Finding{Support: judge.Contradicts, Unsure: true}, LowMatch, LowMatch, Unverified},
		{judge.Finding{}, LowMatch, Unverified, Unverified},
	} {
		options := onSite(site.URL)
		options.Judge = fixed{lexical.New(), c.finding}
		for path, want := range map[string]Tier{"/report": c.whole, "/short": c.short, "/long": c.cutOff} {
			if got := check(t, options, Citation{Claim: "Revenue grew.", SourceURL: site.URL + path}).Results[0]; got.Tier != want {
				t.Errorf("%+v on %s: %s, want %s", c.finding, path, got.Tier, want)
			}
		}
	}
}

func TestALinkWithNoFactIsSkippedAndNotFetched(t *testing.T) {
	site := testsite.Start(t)
	options, in := onSite(site.URL), &Input{draft: true}
	options.Judge = fixed{lexical.New(), judge.Finding{Support: judge.Supports}}
	in.Citations, _ = citationsIn(fmt.Sprintf("See [the docs](%s/gone) for more.\n\nThe [ferry](%[1]s/report) is red.", site.URL))
	report, err := Check(t.Context(), in, options)
	if err != nil || len(report.Results) != 1 || len(report.Skipped) != 1 || report.Skipped[0].Line != 1 || site.Requests("/gone") != 0 {
		t.Errorf("%+v: %v", report, err)
	}
}

// BenchmarkThousandClaims checks 1,000 claims on 100 pages of 50 kB: half quoted, a quarter altered, a quarter reworded.
func BenchmarkThousandClaims(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	zipf := rand.NewZipf(random, 1.1, 4, 5000)
	word := func() string {
		return strings.Map(func(r rune) rune { return rune("bakelimoru"[r-'0']) }, fmt.Sprint(1000+zipf.Uint64()))
	}
	pages := map[string]string{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, pages[r.URL.Path]) }))
	defer server.Close()
	var citations []Citation
	for page := range 100 {
		path, html := fmt.Sprint("/", page), []byte("<html>")
		for n := range 600 {
			w := []any{word(), word(), word(), random.IntN(900) + 20, word(), word(), word(), word(), word()}
			const form = "The %s of the %s %s had %d %s in a %s %s, and it was %s by the %s."
			if html = fmt.Appendf(html, "<p>"+form+"</p>\n", w...); n%60 != 0 {
				continue
			}
			claim := fmt.Sprintf(form, w...)
			switch len(citations) % 4 {
			case 1:
				claim = strings.Replace(claim, " had ", " had 1", 1)
			case 3:
				claim = fmt.Sprintf("With %[4]d %[5]s, a %[3]s %[1]s gets %[8]s.", w...)
			}
			citations = append(citations, Citation{Claim: claim, SourceURL: server.URL + path})
		}
		pages[path] = string(html)
	}
	for b.Loop() {
		if counts := check(b, onSite(server.URL), citations...).Summary.Counts; counts[Verified] < 500 {
			b.Fatal(counts)
		}
	}
}
