package playground

import (
	"embed"
	"encoding/json"
	"io/fs"
	"sync"

	"github.com/teaser/teaser/cmd/internal/manual"
	"github.com/teaser/teaser/model/lang"
	"github.com/teaser/teaser/puzzles"
)

//go:embed static
var static embed.FS

// Files returns the page, the library and the manual, by their paths. Callers do not change them.
var Files = sync.OnceValues(func() (map[string][]byte, error) {
	files, err := manual.Pages("manual/")
	if err != nil {
		return nil, err
	}
	entries, _ := fs.ReadDir(static, "static") // they are built in
	for _, entry := range entries {
		files[entry.Name()], _ = static.ReadFile("static/" + entry.Name())
	}
	if files["library.json"], err = json.Marshal(library()); err == nil {
		files["functions.json"], err = json.Marshal(manual.Functions())
	}
	return files, err
})

type entry struct {
	puzzles.Entry
	Statement string `json:"statement"`
	Text      string `json:"text"`
}

func library() (entries []entry) {
	for _, e := range puzzles.All() {
		entries = append(entries, entry{e, lang.Statement(e.Text), e.Text})
	}
	return entries
}
