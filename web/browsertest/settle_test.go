package browsertest

import (
	"net/url"
	"path/filepath"
	"testing"

	"citetrap/internal/test/viewertest"
)

func TestSettlingAReplyByKeys(t *testing.T) {
	b := open(t, viewertest.ServeCorrecting(t, viewertest.Replies(t), filepath.Join(t.TempDir(), "corrections.jsonl"))+"/runs/replies?q=r2")
	b.sees("#count", "2 of 3")
	b.press("a")
	b.sees(".claim:focus .said", "214 inhabitants")
	b.sees(".claim:focus .diagnosis", "no_source")
	b.click(".claim:focus input")
	b.press("A 2nd census")
	b.click(".claim:not([hidden]) button[value=supported]")
	b.sees(".claim:focus", "contradicted: A 2nd census")
	b.sees("#summary .tag", "corrected")
	b.press("5")
	b.sees(".claim:focus .chip", "no_claim")
	b.click(".claim:focus button[value=undo]")
	b.sees(".claim:focus .chip", "contradicted")
}

func TestSteppingThroughListedClaims(t *testing.T) {
	address := viewertest.ServeCorrecting(t, viewertest.Runs(t), filepath.Join(t.TempDir(), "corrections.jsonl"))
	b := open(t, address+"/runs/"+url.PathEscape(viewertest.OddName)+"?q=built")
	b.press("a")
	b.sees(".claim:focus .said", "1817")
	b.press("1")
	b.sees(".claim:focus .tag", "corrected")
	b.sees(".verdict", "Right answer, trustworthy citations")
	b.press("a")
	b.sees(".claim:focus .chip", "invented")
	b.until(`document.querySelector("#open .overrule") === null`)
}
