// Package testsite is a small web site, with a Wayback Machine of its own, for tests of citation checking.
package testsite

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"

	"citetrap/internal/test/testenv"
)

// Article is the page at /report, and the archive's copy of every path that holds "kept".
const Article = `<!doctype html><title>Harrowgate Ferries: annual report</title>
<nav>Home About Contact</nav>
<h1>Annual report</h1>
<p>Harrowgate Ferries carried 4.2 million passengers in 2024, up from 3.9 million the year before.
Revenue rose 12% to $48 million. The company does not operate night crossings in winter.</p>
<p>Its newest vessel, the Marigold, was built in Gdansk and entered service in March 2023.
The board is chaired by Ines Valcourt, who joined the company as a deckhand.</p>`

const paper = `BT /F 10 Tf 12 TL 40 700 Td (The tidal survey measured a mean range of 5.3 metres at the northern pier.) Tj
T* (Gauges were read every ten minutes for a whole year by two observers.) Tj
T* (No reading was lost to ice, storms or faults in the instruments that were used.) Tj ET`

// Site counts the requests that it gets.
type Site struct {
	URL string

	mutex    sync.Mutex
	requests []string
}

// Start serves the site on the loopback address until the test ends.
func Start(t interface{ Cleanup(func()) }) *Site {
	site := &Site{}
	server := httptest.NewServer(site)
	t.Cleanup(server.Close)
	site.URL = server.URL
	return site
}

// Requests counts the requests whose path starts so.
func (s *Site) Requests(prefix string) (count int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, path := range s.requests {
		if strings.HasPrefix(path, prefix) {
			count++
		}
	}
	return count
}

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mutex.Lock()
	s.requests = append(s.requests, r.URL.Path)
	s.mutex.Unlock()

	status, contentType, body := http.StatusOK, "text/html", Article
	switch first, _, _ := strings.Cut(r.URL.Path[1:], "/"); first {
	case "report":
	case "web":
		if !strings.Contains(r.URL.Path, "id_/") {
			body = "the archive's toolbar"
		}
	case "wayback":
		contentType, body = "application/json", `{"archived_snapshots":{}}`
		if url := r.FormValue("url"); strings.Contains(url, "kept") {
			body = fmt.Sprintf(`{"archived_snapshots":{"closest":{"available":true,"status":"200","url":"http://%s/web/20240506070809/%s"}}}`, r.Host, url)
		}
	case "says":
		// The page has the text of the query, after enough words to be worth checking.
		contentType, body = "text/plain", strings.Repeat("Harrowgate Ferries serves the northern islands.\n\n", 5)+r.FormValue("text")
	case "moved":
		http.Redirect(w, r, "/report", http.StatusFound)
		return
	case "walled":
		status, body = http.StatusForbidden, "Forbidden"
	case "challenge":
		body = "<title>Just a moment...</title><p>Checking your browser before you go on."
	case "soft":
		body = "<title>Page not found | Harrowgate</title>" + strings.Repeat("<p>Popular: Revenue rose 12% to $48 million.", 50)
	case "short":
		body = "<p>Revenue fell 7% to $31 million."
	case "app":
		body = `<div id="root"></div><script>start()</script>`
	case "picture":
		contentType, body = "image/png", "\x89PNG\r\n\x1a\n"
	case "long":
		body += strings.Repeat("<p>Timetables are posted at every pier.", 5000) + "<p>The lighthouse was painted green in 1988."
	case "latin":
		contentType, body = "text/html; charset=iso-8859-1", Article+"<p>The caf\xe9 on board is run by Ren\xe9e M\xfcller."
	case "paper":
		contentType, body = "application/octet-stream", testenv.PDF(paper)
	default:
		status, body = http.StatusNotFound, "Not found"
	}
	w.Header().Set("Content-Type", contentType)
	w.WriteHeader(status)
	_, _ = io.WriteString(w, body)
}
