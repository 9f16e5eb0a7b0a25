// Package browsertest drives the pages in headless Chromium. Without a browser its tests are skipped.
package browsertest

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"citetrap/leaderboard"
	"citetrap/web/export"
)

// chromiumEnv names the browser. With it set, a missing browser is a failure.
const chromiumEnv = "CITETRAP_CHROMIUM"

var (
	errNoChromium = errors.New("skipped the browser tests: no chromium is on PATH, and " + chromiumEnv + " names none")
	skipped       bool
	release       = func() {}
)

func TestMain(m *testing.M) {
	m.Run()
	if release(); skipped {
		// For these words "go test" adds [no tests to run] to the result line.
		fmt.Println("testing: warning: no tests to run")
	}
}

// browser starts within a test, where "go test" sees the variables that it reads, so that naming a browser ends a cached skip.
var browser = sync.OnceValues(func() (context.Context, error) {
	path := os.Getenv(chromiumEnv)
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path == "" {
			path, _ = exec.LookPath(name)
		}
	}
	if skipped = path == ""; skipped {
		return nil, errNoChromium
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU)
	for _, name := range []string{"disable-quic", "disable-background-networking", "disable-component-update", "disable-sync"} {
		options = append(options, chromedp.Flag(name, true))
	}
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	var ctx context.Context
	ctx, release = chromedp.NewExecAllocator(context.Background(), options...)
	ctx, _ = chromedp.NewContext(ctx)
	if err := chromedp.Do(ctx); err != nil {
		return nil, fmt.Errorf("%s does not start: %w; name another browser in %s", path, err, chromiumEnv)
	}
	return ctx, nil
})

type tab struct {
	*testing.T
	ctx context.Context
}

// open shows a page. The test fails if a script throws, the policy refuses anything, or given markup runs.
func open(t *testing.T, address string) tab {
	started, err := browser()
	if errors.Is(err, errNoChromium) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	ctx, closeTab := chromedp.NewContext(started)
	b := tab{t, ctx}
	b.do(chromedp.EmulateViewport(1440, 900))
	complaints, messages := make(chan []string), chromedp.Console(ctx)
	go func() {
		var all []string
		for message, err := range messages {
			// Some tests are about a request that fails.
			if err == nil && !strings.Contains(fmt.Sprint(message), "Failed to load resource") {
				all = append(all, fmt.Sprint(message))
			}
		}
		complaints <- all
	}()
	t.Cleanup(func() {
		b.until(`window.ran === undefined && document.querySelector("main script, main img") === null`)
		closeTab()
		if all := <-complaints; len(all) > 0 {
			t.Errorf("the console holds: %s", strings.Join(all, "\n"))
		}
	})
	b.do(chromedp.Navigate(address))
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

// until waits for an expression to be true, across navigations too.
func (b tab) until(expression string) {
	b.Helper()
	var err error
	for start := time.Now(); time.Since(start) < 30*time.Second; time.Sleep(20 * time.Millisecond) {
		var holds bool
		if holds, err = chromedp.Run(b.ctx, chromedp.Evaluate[bool](`document.readyState === "complete" && Boolean(`+expression+`)`)); holds {
			return
		}
	}
	address, _ := chromedp.Run(b.ctx, chromedp.Location())
	b.Fatalf("never true at %s: %s (%v)", address, expression, err)
}

// sees waits until some visible element that the selector matches holds the text.
func (b tab) sees(selector, text string) {
	b.Helper()
	b.until(fmt.Sprintf(`[...document.querySelectorAll(%q)].some((e) => e.checkVisibility() && e.textContent.includes(%q))`, selector, text))
}

func (b tab) click(selector string) {
	b.Helper()
	b.sees(selector, "")
	// A page that is still filling in moves, so the place must be found the same twice.
	var at, before []float64
	for range 100 {
		var err error
		if at, err = chromedp.Run(b.ctx, chromedp.Evaluate[[]float64](fmt.Sprintf(
			`{ const e = document.querySelector(%q); e.scrollIntoView({block: "center"}); const r = e.getClientRects()[0]; [r.x + r.width / 2, r.y + r.height / 2, scrollY, document.body.scrollHeight] }`, selector))); err != nil {
			b.Fatal(err)
		}
		if slices.Equal(at, before) {
			break
		}
		before = at
		time.Sleep(40 * time.Millisecond)
	}
	b.do(chromedp.MouseClickXY(at[0], at[1]))
}

func (b tab) press(keys string) {
	b.Helper()
	b.do(chromedp.KeyEvent(keys))
}

// search types into the list's search field. Unlike a keyboard, chromedp also types the key that leads there.
func (b tab) search(text string) {
	b.Helper()
	b.press("/" + kb.Backspace + text)
}

// choose picks an option of a select, as a user would.
func (b tab) choose(name, value string) {
	b.Helper()
	b.until(fmt.Sprintf(`((e) => (e.focus(), e.value = %q, e.dispatchEvent(new Event("input", {bubbles: true}))))(document.querySelector("select[name=%s]"))`, value, name))
}

func (b tab) back() {
	b.Helper()
	b.until(`(setTimeout(() => history.back()), true)`)
}

// inSight waits until an element begins on the screen.
func (b tab) inSight(selector string) {
	b.Helper()
	b.until(fmt.Sprintf(`((r) => r.height > 0 && r.top >= -1 && r.top < innerHeight)(document.querySelector(%q).getBoundingClientRect())`, selector))
}

// exported writes pages, and returns the address of the first.
func exported(t *testing.T, source, out string, noTraces bool) string {
	board, err := leaderboard.Load(leaderboard.Verdicts{}, "", source)
	if err != nil {
		t.Fatal(err)
	}
	path, err := export.Export{Board: board, Format: export.HTML, NoTraces: noTraces}.Write(filepath.Join(t.TempDir(), out))
	if err != nil {
		t.Fatal(err)
	}
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
}
