package playground

import (
	"context"
	"flag"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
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
	ctx context.Context
	url string
}

func browse(t *testing.T) *page {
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
	address := start(t, roomy).URL
	ctx, stopClock := context.WithTimeout(context.Background(), 3*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { closeTab(); stopBrowser(); stopClock() })
	return &page{t, ctx, address}
}

func (p *page) do(actions ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	if err := chromedp.Do(p.ctx, actions...); err != nil {
		p.Fatal(err)
	}
}

// await waits for a condition, written in JavaScript with $ and $$ for queries.
func (p *page) await(condition string) {
	p.Helper()
	script := `(() => {
		const $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)];
		try { return !!(` + condition + `) } catch { return false } })()`
	for deadline := time.Now().Add(30 * time.Second); !fetch(p,
		chromedp.Evaluate[bool](script)); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.Fatalf("never: %s\n%s", condition, fetch(p, chromedp.Evaluate[string](`document.body.innerText`)))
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
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(p.url+"/#text="+url.QueryEscape(text)))
	p.await(`$(".cm-content")`)
}

func (p *page) openNamed(name string) {
	p.Helper()
	entry, _ := puzzles.Find(name)
	p.open(entry.Text)
}

func (p *page) photograph(name string) {
	if *screenshots == "" {
		return
	}
	picture := fetch(p, chromedp.FullScreenshot(100))
	if err := os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o644); err != nil {
		p.Fatal(err)
	}
}

func TestInABrowser(t *testing.T) {
	shared := browse(t)
	shared.do(chromedp.EmulateViewport(1280, 720))
	for _, test := range []struct {
		name string
		run  func(*page)
	}{{"solve", solveAndOpenAClass}, {"check", checkAndSeeWhy}, {"hints", hintsAndAudit}, {"typing", typeReloadAndLink},
		{"stop", stopALongRun}, {"markup", markupStaysText}, {"phone", fitsAPhone}} {
		t.Run(test.name, func(t *testing.T) { test.run(&page{t, shared.ctx, shared.url}) })
	}
}

func solveAndOpenAClass(p *page) {
	p.do(chromedp.Navigate(p.url))
	p.shows(".cm-content .verb", "find")
	p.click("#solve")
	p.shows("#output", "Answer: {1, 3, 6}")
	p.await(`$$('button.card rect[fill="#c62828"]').length === 5 &&
		$$("button.card text").filter((e) => e.textContent === "red").length === 5`)
	p.click("button.card")
	p.await(`$$(".class figure").length === 1 &&
		$$(".class text").map((e) => e.textContent).filter((s) => /^\d$/.test(s)).join("") === "492357816"`)
	p.await(`performance.getEntriesByType("resource").every((r) => r.name.startsWith(location.origin))`)
	p.photograph("solve")
	p.do(chromedp.SetValue(chromedp.CSS("#library"), "hexagon"))
	p.shows(".cm-content", "find hex")
	p.click("#solve")
	p.await(`$$("button.card polygon").length === 19`)
	p.click("button.card")
	p.await(`$$(".class figure").length === 11`)
	p.photograph("hexagon")
}

func checkAndSeeWhy(p *page) {
	p.openNamed("triangle-six")
	p.click("#check")
	p.shows(".verdicts .holds", "holds")
	p.click(".verdicts .false")
	p.await(`$$("details[open] circle").length === 6`)
	p.shows("details[open]", "This solution is lost")
	p.photograph("check")
	p.do(chromedp.Focus(chromedp.CSS(".cm-content")), chromedp.KeyEvent(" "))
	p.await(`$$(".verdicts .verdict").length === 0`)
}

func hintsAndAudit(p *page) {
	p.open("find sq[3, 3] in 1..9; distinct(sq); same(sum(line) for line in lines(sq)); sq[2, 2] > 1")
	for i, fact := range []string{"add up to 45", "S = 15", "r2c2 = 5"} {
		p.click("#hint")
		p.shows("#output .step p", fact)
		p.await(fmt.Sprintf(`$$("#output > .step").length === %d`, i+1))
	}
	p.photograph("hints")
	p.click("#explain")
	p.shows("#output b", "one solution up to symmetry")
	p.shows("#output .candidates td", "7 5 3")
	p.click("#audit")
	p.shows("#output li", "sq[2, 2] > 1")
}

func typeReloadAndLink(p *page) {
	p.open("")
	p.do(chromedp.Focus(chromedp.CSS(".cm-content")), chromedp.KeyEvent("find age in 1..9; agee = 7"))
	p.shows(".cm-lintRange-error", "agee")
	p.do(chromedp.KeyEvent(strings.Repeat(kb.Backspace, 5)+" = 7"), chromedp.KeyEvent(kb.Tab),
		chromedp.KeyEvent(kb.Enter))
	p.shows("#output text", "age = 7")
	p.await(`new URLSearchParams(location.hash.slice(1)).get("text") === "find age in 1..9; age = 7"`)
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(p.url))
	p.shows(".cm-content", "find age in 1..9; age = 7")
}

func stopALongRun(p *page) {
	p.open(endless)
	p.click("#solve")
	p.shows("#status", "so far")
	p.click("#stop")
	p.shows("#status", "Stopped")
}

func markupStaysText(p *page) {
	p.open(`title "<script>document.title = 'changed'</script><img src=x>"; find x in 1..1; x = 1`)
	p.click("#solve")
	p.shows("h2", "<script>")
	p.await(`document.title === "teaser" && !$("#output script, #output img")`)
}

func fitsAPhone(p *page) {
	p.do(chromedp.EmulateViewport(360, 700))
	p.openNamed("sudoku")
	p.click("#solve")
	p.shows("#output", "1 solution")
	p.await(`document.documentElement.scrollWidth <= 360`)
	p.photograph("phone")
}
