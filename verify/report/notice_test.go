package report

import (
	"strings"
	"testing"

	"citetrap/internal/document"
)

func TestSaysNotFound(t *testing.T) {
	filler := strings.Repeat("<p>Read our other stories about boats and harbours.", 40)
	for _, c := range []struct {
		path, html string
		want       bool
	}{
		{"/a", "<title>404</title>" + filler, true},
		{"/a", "<title>Harbour News</title><h1>Oops! Page not found</h1>" + filler, true},
		{"/a", "<title>Harbour News</title><p>Sorry, the page you were looking for doesn't exist." + filler, true},
		{"/a", "<title>Harbour News</title><h1>Sorry, we could not find that page</h1>" + filler, true},
		{"/a", "<p>Menu<p>We couldn’t find that page.", true},
		{"/a", "<p>This article is no longer available.", true},
		{"/status/404", "<title>404 Not Found - HTTP</title>" + filler, false},
		{"/a", "<title>Missing trawler not found after a week</title>" + filler, false},
		{"/a", "<title>Survey</title><p>The wreck was not found. Route 404 stayed open.", false},
	} {
		d, _ := document.Read([]byte(c.html), "text/html")
		if got := saysNotFound("https://site.invalid"+c.path, d, d.Text()); got != c.want {
			t.Errorf("%.80s: %v", c.html, got)
		}
	}
}
