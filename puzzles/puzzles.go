// Package puzzles is the library of puzzles that comes with teaser.
package puzzles

import (
	"embed"
	"io/fs"
	"path"
	"slices"
	"strings"
)

//go:embed */*.teaser
var files embed.FS

// Entry is a puzzle of the library.
type Entry struct {
	Name   string `json:"name"`
	Kind   string `json:"kind"` // the folder that it lies in
	Title  string `json:"title"`
	Source string `json:"source"`
	Text   string `json:"-"`
}

// All returns the library, by kind and then by name.
func All() []Entry {
	var entries []Entry
	for _, file := range paths() {
		entries = append(entries, read(file))
	}
	return entries
}

// Find returns the puzzle with a name, which may start with its kind and a slash.
func Find(name string) (Entry, bool) {
	wanted := name + ".teaser"
	for _, file := range paths() {
		if wanted == file || wanted == path.Base(file) {
			return read(file), true
		}
	}
	return Entry{}, false
}

func paths() []string {
	all, _ := fs.Glob(files, "*/*.teaser") // the pattern is well formed
	return all
}

func read(file string) Entry {
	data, _ := files.ReadFile(file) // it is one of paths
	text := string(data)
	return Entry{
		strings.TrimSuffix(path.Base(file), ".teaser"), path.Dir(file), quoted(text, "title"), quoted(text, "source"),
		text,
	}
}

// quoted returns the text of a title or source statement.
func quoted(text, verb string) string {
	for line := range strings.Lines(text) {
		if rest, found := strings.CutPrefix(line, verb+` "`); found {
			return strings.TrimSuffix(strings.TrimSpace(rest), `"`)
		}
	}
	return ""
}

// HasText reports whether some text is that of a puzzle in the library, unedited.
func HasText(text string) bool {
	return slices.ContainsFunc(All(), func(e Entry) bool {
		return strings.TrimSpace(e.Text) == strings.TrimSpace(text)
	})
}
