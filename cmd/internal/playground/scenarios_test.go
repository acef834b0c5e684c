package playground

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func solveAndOpenAClass(p *page) {
	p.do(chromedp.Navigate(p.url))
	p.shows(".cm-content .verb", "find")
	p.photograph("start")
	p.press("#solve")
	p.Logf("solved %.0f ms after the page was opened", fetch(p, chromedp.Evaluate[float64]("performance.now()")))
	p.shows(".answer", "Answer: {1, 3, 6}")
	p.shows(".source", "Teaser 2758")
	p.inView(".answer")
	p.await(`$$('button.card rect[fill="#c62828"]').length === 5`)
	p.click("button.card")
	p.await(`$$(".class figure").length === 1 &&
		$$(".class text").map((e) => e.textContent).filter((s) => /^\d$/.test(s)).join("") === "492357816"`)
	p.await(`performance.getEntriesByType("resource").every((r) => r.name.startsWith(location.origin))`)
	p.photograph("solve")
	p.click("#library")
	p.do(chromedp.KeyEvent("hexagon fifteen"))
	p.shows(".entry", "Put 1 to 19")
	p.photograph("library")
	p.click(".entry[name=hexagon]")
	p.press("#solve")
	p.await(`$$("button.card polygon").length === 19`)
	p.click("header a")
	p.shows("article h2", "Check your own argument")
	p.photograph("manual")
}

func figures(p *page) {
	for _, c := range [][2]string{
		{"wheel", `$$(".card:first-child circle").length === 9 && $$(".card:first-child line").length === 16`},
		{"sudoku", `$$("#output line").length === 72 && $("#output g[font-weight=bold]")`},
		{"send-more", `$$("#output [data-cell]").length === 13 && $$("#output line").length === 1`},
	} {
		p.openNamed(c[0])
		p.press("#solve")
		p.await(c[1])
		p.photograph(c[0])
	}
	p.open("find v[60] in 1..60; v[i] = i for i in 1..60")
	p.press("#solve")
	p.await(`$("#output [data-cell]").getBoundingClientRect().width > 25`)
	p.open("answer 2 + 2")
	p.press("#solve")
	p.await(`$(".answer b").textContent === "4" && !$("#output parsererror, #output .card")`)
}

func pagesAndDownloads(p *page) {
	const first = `$$(".card:first-child [data-cell] text").map((e) => e.textContent).join(" ")`
	p.openNamed("magic")
	p.press("#solve")
	p.await(first + `=== "1 2 15 16 12 14 3 5 13 7 10 4 8 11 6 9"`)
	p.press(".pager .last")
	p.shows(".pager", "801 to 880 of 880")
	p.shows(".card", "Class 880")
	p.photograph("pages")
	p.downloads("[name=json]", `"classes":880`)
	p.open("find x in 1..120; x > 0; answer x")
	p.press("#solve")
	p.click(".answer .next")
	p.shows(".answer b", "51, 52")
	p.downloads("[name=csv]", "120,1")
	p.downloads("[name=svg]", "x = 120")
	p.open("find v[6] in 1..6; distinct(v); symmetry reorder(v)")
	p.press("#solve")
	p.click("button.card")
	p.click(".class .next")
	p.shows(".class .card", "Member 201")
}

func checkAndSeeWhy(p *page) {
	p.openNamed("triangle-six")
	p.press("#check")
	p.shows(".verdicts .holds", "holds")
	p.press("#hint")
	p.write("") // the editor draws only the lines in view
	p.settle()
	p.do(chromedp.Focus(chromedp.CSS(".verdicts .false")))
	p.settle() // it must keep the focus through the scroll that this makes
	p.do(chromedp.KeyEvent(kb.Enter))
	p.await(`$$("details[open] circle").length === 6`)
	p.shows("details[open]", "This solution is lost")
	p.photograph("check")
	p.write(" ")
	p.await(`$$(".verdicts .verdict").length === 0 && $("#output.stale")`)
	p.shows("#status", "Out of date")
	p.photograph("stale")
	p.open("find x in 1..2; x = 1\nclaim x = 2")
	p.press("#check")
	p.write("")
	p.do(chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(chromedp.ModifierAlt)))
	p.shows("details[open]", "This solution breaks it")
}

func hintsAndSteps(p *page) {
	const centre = `$('aside [data-cell="4"]')`
	p.open("find sq[3, 3] in 1..9; distinct(sq); same(sum(line) for line in lines(sq)); sq[2, 2] > 1")
	for i, fact := range []string{"add up to 45", "S = 15", "r2c2 = 5"} {
		p.press("#hint")
		p.shows(".current", fact)
		p.await(fmt.Sprintf(`$$(".steps > .step").length === %d`, i+1))
		p.inView(".current")
		p.inView("#hint")
		p.run(`document.getElementById("link").click()`)
	}
	p.await(centre + `.matches(".decides") && ` + centre + `.textContent.trim() === "5"`)
	p.await(`$$("svg .uses").length === 9`)
	p.photograph("hints")
	p.press("#explain")
	p.shows(".conclusion", "one solution up to symmetry")
	p.shows(".candidates td", "7 5 3")
	p.await(centre + `.textContent.trim() === "" && !$("#output").textContent.includes("\x60")`)
	p.click(".stepper .on")
	p.shows(".current", "S = 15")
	p.await(`$$("#output pre").every((e) => e.scrollWidth <= e.clientWidth)`)
	p.press("#audit")
	p.shows("#output li", "sq[2, 2] > 1")
	p.write(" +")
	p.press("#hint")
	p.shows("#status", "mistake to mend")
	p.openNamed("square-dance")
	p.press("#explain")
	p.click(".stepper .on")
	p.click(".stepper .on")
	p.photograph("explain")
}

func optionsComposeAndSheet(p *page) {
	p.open("param n = 4\nfind g[n, n] in 1..n\ndistinct(l) for l in rows(g) + cols(g)\nclaim g[1, 1] = 1")
	p.click("#options summary")
	p.do(chromedp.SendKeys(chromedp.CSS("#params [name=n]"), "3"))
	p.press("#solve")
	p.shows("#output", "12 solutions")
	p.do(chromedp.SendKeys(chromedp.CSS("#goal"), "sum(g) = 18"))
	p.press("#explain")
	p.shows(".conclusion", "sum(g) = 18")
	p.click("#pupil")
	p.click("#strict")
	p.press("#check")
	p.await(`$("#output .false") && !$("#output svg")`)
	p.click("#fewest")
	p.press("#compose")
	p.shows("#output", "from 2 clues")
	p.photograph("compose")
	p.click("[name=adopt]")
	p.shows(".cm-content", "expect solutions 1")
	p.press("#sheet")
	p.downloads("[name=html]", "<h1>Answers</h1>")
}

func typeCompleteAndMend(p *page) {
	p.open("")
	p.write("find years, spare in 1..9; distin")
	p.shows(".cm-completionInfo", "flatten nested lists")
	p.photograph("complete")
	p.write("ct(ye")
	p.shows(".cm-completionLabel", "years")
	p.shows("#help", "flatten nested lists")
	p.write("ars, 1); yearz = 7")
	p.shows(".cm-lintRange-error", "yearz")
	p.shows("#help", "years")
	p.write(strings.Repeat(kb.Backspace, 5) + "s = 7")
	p.do(chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	p.shows("#output text", "years = 7")
	p.shows(".warning code", "spare")
	p.await(`new URLSearchParams(location.hash.slice(1)).get("text").endsWith("years = 7")`)
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(p.url))
	p.shows(".cm-content", "years = 7")
}

func textIsNeverLost(p *page) {
	const drafts = `Object.entries(localStorage)
		.filter(([key]) => key.startsWith("teaser.draft.")).map(([, d]) => JSON.parse(d))`
	keeps := func(texts ...string) {
		p.Helper()
		p.await(fmt.Sprintf(`%s.map((d) => d.text).sort().join("|") === %q`, drafts, strings.Join(texts, "|")))
	}
	p.run(`localStorage.clear(); localStorage.setItem("teaser.text", "# a")`) // as version 1 has it
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(p.url))
	p.shows(".cm-content", "# a")
	p.click("#library")
	p.click(".entry[name=lo-shu]")
	p.open("# b")
	p.write("1")
	keeps("# a", "# b1")
	// Another tab changes the same draft.
	p.run(`for (const [key, d] of Object.entries(localStorage)) localStorage.setItem(key, d.replace("# b1", "# b2"))`)
	p.write("3")
	keeps("# a", "# b13", "# b2")
	p.click("#undo")
	p.await(`!$(".cm-content").textContent.includes("3")`)
	p.click("#redo")
	p.downloads("#save", "# b13")
	path := filepath.Join(p.TempDir(), "c.teaser")
	if err := os.WriteFile(path, []byte("# c"), 0o644); err != nil {
		p.Fatal(err)
	}
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{path}))
	keeps("# a", "# b13", "# b2", "# c")
	p.click("#drafts")
	p.do(chromedp.SendKeys(chromedp.CSS(".draft input"), "mine"+kb.Enter))
	p.shows("#name", "mine")
	p.click(".draft:last-child .delete")
	keeps("# b13", "# b2", "# c")
	p.photograph("drafts")
	p.click(".restore")
	p.click(".draft .open")
	p.shows(".cm-content", "# a")
}

// The samples are what released versions left in a browser's storage. They are never made again.
func storedTextOpens(p *page) {
	for sample, name := range map[string]string{"v1-storage.json": "Pair", "v2-storage.json": "For Friday"} {
		stored, err := os.ReadFile(filepath.Join("testdata", sample))
		if err != nil {
			p.Fatal(err)
		}
		p.run(fmt.Sprintf(`localStorage.clear(); Object.assign(localStorage, %s); true`, stored))
		p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(p.url))
		p.shows("#name", name)
		p.press("#solve")
		p.shows(".answer", "2")
	}
}

func stopALongRun(p *page) {
	p.open(endless)
	p.click("#solve")
	p.shows("#status", "so far")
	p.click("#stop")
	p.await(`/^Stopped.*solutions? so far/.test($("#status").textContent)`)
	p.write("; false")
	p.press("#solve")
	p.shows("#output", "No solution")
}

func markupStaysText(p *page) {
	p.open(`title "<script>document.title = 'changed'</script><img src=x>"; find x in 1..1; x = 1`)
	p.press("#solve")
	p.shows("h2", "<script>")
	p.await(`document.title === "teaser" && !$("main script, #output img, #name img")`)
}

func withoutTheHost(p *page) {
	if p.openNamed("lo-shu"); p.isStatic {
		p.await(`navigator.serviceWorker.controller`)
	}
	p.host.CloseClientConnections()
	if p.host.Close(); !p.isStatic {
		p.press("#solve")
		p.shows("#status", "Start teaser serve again")
		return
	}
	p.openNamed("square-dance")
	p.press("#solve")
	p.shows(".answer", "{1, 3, 6}")
	p.click("header a")
	p.shows("article h1", "Tutorial")
}
