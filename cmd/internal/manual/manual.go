// Package manual turns the docs into web pages, and into help for the editor.
//
// Every command pays for what its Markdown library sets up at start. For goldmark that is 2 ms.
package manual

import (
	"bytes"
	"html/template"
	"regexp"
	"strings"

	"github.com/gomarkdown/markdown"
	"github.com/gomarkdown/markdown/html"
	"github.com/gomarkdown/markdown/parser"

	"github.com/teaser/teaser/docs"
)

// names has the pages in the order of their list.
var names = strings.Fields(`tutorial language recipes symmetry derivations explaining setting playground cli magic
	long-runs limits performance go architecture`)

type page struct {
	Name, Title string
	Body        template.HTML
	All         *[]page
}

const pageLayout = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{{.Title}} · teaser</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="../style.css">
<body class="manual">
<header><a class="brand" href="../index.html">teaser</a><a href="../index.html">Back to the playground</a></header>
<nav aria-label="Manual">{{range .All}}<a href="{{.Name}}.html"{{if eq .Name $.Name}} aria-current="page"{{end}}>
{{- .Title}}</a> {{end}}</nav>
<article>{{.Body}}</article>
`

var (
	linkToPage = regexp.MustCompile(`(href="[\w-]+)\.md\b`)
	linkToCode = regexp.MustCompile(`<a href="\.\./[^"]*">(.*?)</a>`) // which is not in the manual
)

// Pages returns each page as HTML, under a folder. The first is the index too.
func Pages(folder string) (map[string][]byte, error) {
	const extensions = parser.Tables | parser.FencedCode | parser.AutoHeadingIDs | parser.NoIntraEmphasis |
		parser.SpaceHeadings | parser.NoEmptyLineBeforeBlock
	var pages []page
	for _, name := range names {
		text, err := docs.Pages.ReadFile(name + ".md")
		if err != nil {
			return nil, err
		}
		body := markdown.ToHTML(text, parser.NewWithExtensions(extensions), html.NewRenderer(html.RendererOptions{}))
		body = bytes.ReplaceAll(body, []byte(`\|`), []byte("|")) // code in a table keeps the escape
		title, _, _ := strings.Cut(strings.TrimPrefix(string(text), "# "), "\n")
		linked := linkToCode.ReplaceAllString(linkToPage.ReplaceAllString(string(body), "$1.html"), "$1")
		pages = append(pages, page{name, title, template.HTML(linked), &pages})
	}
	files, layout := map[string][]byte{}, template.Must(template.New("page").Parse(pageLayout))
	for _, p := range pages {
		var text bytes.Buffer
		if err := layout.Execute(&text, p); err != nil {
			return nil, err
		}
		files[folder+p.Name+".html"] = text.Bytes()
	}
	files[folder+"index.html"] = files[folder+names[0]+".html"]
	return files, nil
}

var (
	functionName = regexp.MustCompile("`([a-z_]+)[(`]")
	link         = regexp.MustCompile(`\[([^\]]+)\]\([^)]*[#.][^)]*\)`)
)

// Functions returns, for each function of the language, its row of the manual's table.
func Functions() map[string]string {
	text, _ := docs.Pages.ReadFile("language.md") // it is built in
	_, section, _ := strings.Cut(string(text), "\n## Functions\n")
	section, _, _ = strings.Cut(section, "\n## ")
	help := map[string]string{}
	for line := range strings.Lines(section) {
		forms, meaning, isRow := strings.Cut(strings.Trim(line, "| \n"), " | ")
		for _, name := range functionName.FindAllStringSubmatch(forms, -1) {
			if row := forms + ": " + link.ReplaceAllString(meaning, "$1"); isRow && strings.HasPrefix(line, "|") {
				help[name[1]] = strings.TrimSpace(help[name[1]] + "\n" + row)
			}
		}
	}
	return help
}
