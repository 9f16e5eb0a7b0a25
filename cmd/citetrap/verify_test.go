package main

import (
	"os"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"citetrap/internal/test/testsite"
)

func init() { scriptCommands["website"] = website }

// website starts the test site, makes it the Wayback Machine too, and puts its URL in
// place of SITE in the named files.
func website(ts *testscript.TestScript, _ bool, files []string) {
	site := testsite.Start(scriptEnd{ts})
	ts.Setenv("CITETRAP_WAYBACK_URL", site.URL)
	for _, file := range files {
		ts.Check(os.WriteFile(ts.MkAbs(file), []byte(strings.ReplaceAll(ts.ReadFile(file), "SITE", site.URL)), 0o644))
	}
	ts.Setenv("SITE", site.URL)
}
