package web

import (
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"citetrap/internal/records"
	"citetrap/web/page"
)

// guard keeps out other machines that lack the token, and other web pages in the user's own browser.
type guard struct {
	next  http.Handler
	token string
}

func (g guard) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Referrer-Policy", "same-origin")
	w.Header().Set("Cache-Control", "no-store")
	switch {
	// A page can point a name of its own at loopback, but it cannot bring the token.
	case g.token == "" && !IsLoopback((&url.URL{Host: r.Host}).Hostname()):
		refuse(w, r, http.StatusForbidden, "this server answers only as localhost; for another name, start it with a token in "+TokenEnv)
	case fromAnotherPage(r):
		refuse(w, r, http.StatusForbidden, "another web page may not use this server")
	case g.token == "":
		g.next.ServeHTTP(w, r)
	case r.Method == http.MethodGet && r.URL.Query().Has("token") && (g.inAddress(r) || g.brings(r)):
		g.signIn(w, r)
	case g.brings(r):
		g.next.ServeHTTP(w, r)
	default:
		w.Header().Set("WWW-Authenticate", "Bearer")
		refuse(w, r, http.StatusUnauthorized, "give the token that the server printed, or that is in "+TokenEnv+`: add ?token=TOKEN to the address, or send "Authorization: Bearer TOKEN"`)
	}
}

// fromAnotherPage lets a link be followed, since the page that holds it sees nothing of the reply.
func fromAnotherPage(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		address, err := url.Parse(origin)
		return err != nil || !strings.EqualFold(address.Host, r.Host)
	}
	site := r.Header.Get("Sec-Fetch-Site")
	followsLink := r.Method == http.MethodGet && r.Header.Get("Sec-Fetch-Dest") == "document"
	return (site == "cross-site" || site == "same-site") && !followsLink
}

func (g guard) brings(r *http.Request) bool {
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return g.matches(token)
	}
	// Some clients can be given only an address, as in http://agent:TOKEN@host.
	if _, password, ok := r.BasicAuth(); ok && g.matches(password) {
		return true
	}
	cookie, err := r.Cookie(cookieName(r))
	if err != nil {
		return false
	}
	token, _ := url.QueryUnescape(cookie.Value) // a damaged one does not match
	return g.matches(token)
}

// inAddress also takes a base64 token as it is pasted, whose "+" a query reads as a space.
func (g guard) inAddress(r *http.Request) bool {
	token := r.URL.Query().Get("token")
	return g.matches(token) || g.matches(strings.ReplaceAll(token, " ", "+"))
}

func (g guard) matches(token string) bool {
	return subtle.ConstantTimeCompare([]byte(token), []byte(g.token)) == 1
}

// signIn moves the token into a cookie, so that a copied address does not hold it.
func (g guard) signIn(w http.ResponseWriter, r *http.Request) {
	http.SetCookie(w, &http.Cookie{Name: cookieName(r), Value: url.QueryEscape(g.token), Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode})
	query := r.URL.Query()
	query.Del("token")
	// Two slashes would name another host.
	next := url.URL{Path: "/" + strings.TrimLeft(r.URL.Path, "/"), RawPath: r.URL.RawPath, RawQuery: query.Encode()}
	http.Redirect(w, r, next.String(), http.StatusSeeOther)
}

// cookieName differs by port, which a cookie's own scope does not.
func cookieName(r *http.Request) string {
	return fmt.Sprintf("citetrap-%.4x", sha256.Sum256([]byte(r.Host)))
}

// refuse answers a browser with a page, and any other client with JSON.
func refuse(w http.ResponseWriter, r *http.Request, status int, why string) {
	if strings.Contains(r.Header.Get("Accept"), "text/html") {
		message := page.Message{Heading: "This cannot be shown", Text: why}
		if status == http.StatusUnauthorized {
			message = page.Message{Heading: "This server needs its token", Text: "It is in the address that the server printed, or in " + TokenEnv + ".", AsksToken: true, Keep: r.URL.Query()}
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Content-Security-Policy", policy())
		w.WriteHeader(status)
		_ = page.Frame{Title: message.Heading}.Write(w, func(w io.Writer) error { return page.Render(w, message) }) // the client may be gone
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = records.Print(w, map[string]string{"error": why}) // the client may be gone
}
