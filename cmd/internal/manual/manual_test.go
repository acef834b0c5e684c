package manual_test

import (
	"bytes"
	"cmp"
	"io/fs"
	"regexp"
	"strings"
	"testing"

	"github.com/teaser/teaser/cmd/internal/manual"
	"github.com/teaser/teaser/docs"
)

func TestEveryPageIsThereAndEveryLinkLeadsSomewhere(t *testing.T) {
	pages, err := manual.Pages("")
	if written, _ := fs.Glob(docs.Pages, "*.md"); err != nil || len(pages) != len(written)+1 {
		t.Fatalf("%d pages and an index, of %d: %v", len(pages)-1, len(written), err)
	}
	if !bytes.Contains(pages["cli.html"], []byte("auto|sat|search</code>")) {
		t.Error("a bar within a table's cell is lost, or still escaped")
	}
	for name, text := range pages {
		for _, link := range regexp.MustCompile(`<a href="([^"#:]*)(?:#([^"]*))?"`).FindAllSubmatch(text, -1) {
			target := pages[cmp.Or(strings.TrimPrefix(string(link[1]), "../"), name)]
			if target == nil || link[2] != nil && !bytes.Contains(target, []byte(`id="`+string(link[2])+`"`)) {
				t.Errorf("%s: %s", name, link[0])
			}
		}
	}
}

func TestFunctionsHaveTheirHelp(t *testing.T) {
	help := manual.Functions()
	for name, want := range map[string]string{"sum": "flatten", "carry": "k-th column", "weekday": "Monday",
		"roman": "roman"} {
		if !strings.Contains(help[name], want) {
			t.Errorf("%s: %q", name, help[name])
		}
	}
}
