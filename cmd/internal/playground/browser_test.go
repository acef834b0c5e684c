package playground

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/teaser/teaser/puzzles"
)

var screenshots = flag.String("screenshots", "", "a folder to save pictures of the page in")

// page is the playground in a real browser.
type page struct {
	*testing.T
	ctx      context.Context
	host     *httptest.Server
	url      string
	width    int64
	isStatic bool
}

func browser(t *testing.T) context.Context {
	path, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") != "" {
		t.Fatal("CI must have chromium on the PATH")
	} else if err != nil {
		t.Skip("chromium is not on the PATH, so the playground is not tested in a browser")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stopClock := context.WithTimeout(context.Background(), 8*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { closeTab(); stopBrowser(); stopClock() })
	if err := chromedp.Do(ctx); err != nil { // the browser lives as long as the context of its first action
		t.Fatal(err)
	}
	return ctx
}

func (p *page) do(actions ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, time.Minute)
	defer cancel()
	if err := chromedp.Do(ctx, actions...); err != nil {
		p.Fatal(err)
	}
}

// await waits for a condition, written in JavaScript with $ and $$ for queries.
func (p *page) await(condition string) {
	p.Helper()
	script := `(() => {
		const $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)];
		try { return !!(` + condition + `) } catch { return false } })()`
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		holds, err := chromedp.Run(p.ctx, chromedp.Evaluate[bool](script)) // it fails while a link is being followed
		if holds {
			return
		} else if time.Now().After(deadline) {
			text := fetch(p, chromedp.Evaluate[string](`document.body.innerText`))
			p.Fatalf("never: %s (%v)\n%s", condition, err, text)
		}
	}
}

func fetch[T any](p *page, action chromedp.Action[T]) T {
	p.Helper()
	result, err := chromedp.Run(p.ctx, action)
	if err != nil {
		p.Fatal(err)
	}
	return result
}

func (p *page) shows(selector, text string) {
	p.Helper()
	p.await(fmt.Sprintf("$$(%q).some((e) => e.textContent.includes(%q))", selector, text))
}

func (p *page) click(selector string) {
	p.Helper()
	p.do(chromedp.Click(chromedp.CSS(selector)))
}

func (p *page) open(text string) {
	p.Helper()
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(p.url+"#text="+url.QueryEscape(text)))
	p.await(`$(".cm-content")`)
}

func (p *page) openNamed(name string) {
	p.Helper()
	entry, _ := puzzles.Find(name)
	p.open(entry.Text)
}

// photograph also makes sure that the page fits the screen.
func (p *page) photograph(name string) {
	p.Helper()
	if p.await(fmt.Sprint("document.documentElement.scrollWidth <= ", p.width)); *screenshots == "" {
		return
	}
	picture, name := fetch(p, chromedp.CaptureScreenshot()), fmt.Sprint(name, "-", p.width)
	if err := os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o644); err != nil {
		p.Fatal(err)
	}
}

// run runs some JavaScript.
func (p *page) run(script string) {
	p.Helper()
	fetch(p, chromedp.Evaluate[bool](script+"; true"))
}

// settle waits for the page to be drawn.
func (p *page) settle() {
	p.Helper()
	p.run(`window.drawn = false; requestAnimationFrame(() => requestAnimationFrame(() => (drawn = true)))`)
	p.await("drawn")
}

// write types at the end of the text.
func (p *page) write(keys string) {
	p.Helper()
	p.do(chromedp.Focus(chromedp.CSS(".cm-content")),
		chromedp.KeyEvent(kb.End, chromedp.KeyModifiers(chromedp.ModifierCtrl)), chromedp.KeyEvent(keys))
}

// press clicks a job's button, and waits for it to end.
func (p *page) press(selector string) {
	p.Helper()
	p.click(selector)
	p.await(`$("#stop").disabled && !$("#status").textContent.startsWith("Working")`)
}

// inView waits for an element to be on the screen, with nothing over its first line.
func (p *page) inView(selector string) {
	p.Helper()
	p.await(fmt.Sprintf(`((e, box = e.getBoundingClientRect()) =>
		e.contains(document.elementFromPoint(box.left + 9, box.top + 9)))($(%q))`, selector))
}

// downloads has a button save a file with some text in it.
func (p *page) downloads(selector, text string) {
	p.Helper()
	p.run(`HTMLAnchorElement.prototype.click = () => {}; window.saved = "";
		URL.createObjectURL = (blob) => (blob.text().then((text) => (saved = text)), "")`)
	p.click(selector)
	p.await(fmt.Sprintf("saved.includes(%q)", text))
}

// The last scenario stops the host.
var scenarios = []struct {
	name string
	run  func(*page)
}{
	{"solve", solveAndOpenAClass}, {"figures", figures}, {"pages", pagesAndDownloads}, {"check", checkAndSeeWhy},
	{"hints", hintsAndSteps}, {"options", optionsComposeAndSheet}, {"typing", typeCompleteAndMend},
	{"drafts", textIsNeverLost}, {"stored", storedTextOpens}, {"stop", stopALongRun}, {"markup", markupStaysText},
	{"alone", withoutTheHost},
}

func TestInABrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("a browser takes minutes")
	}
	ctx, folder := browser(t), t.TempDir()
	if err := WriteSite(t.Context(), filepath.Join(folder, "any", "path")); err != nil {
		t.Fatal(err)
	}
	for _, p := range []page{{width: 1280}, {width: 390}, {width: 1280, isStatic: true}} {
		name := fmt.Sprint("served-", p.width)
		if p.host = start(t, roomy); p.isStatic {
			p.host = httptest.NewServer(http.FileServer(http.Dir(folder)))
			name, p.url = fmt.Sprint("static-", p.width), "/any/path"
			t.Cleanup(p.host.Close)
		}
		p.ctx, p.url = ctx, p.host.URL+p.url+"/"
		for _, scenario := range scenarios {
			t.Run(name+"/"+scenario.name, func(t *testing.T) {
				p.T = t
				p.do(chromedp.EmulateViewport(p.width, 760))
				scenario.run(&p)
			})
		}
	}
}
