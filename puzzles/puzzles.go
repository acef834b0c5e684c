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
	paths, _ := fs.Glob(files, "*/*.teaser") // the pattern is well formed
	entries := make([]Entry, len(paths))
	for i, file := range paths {
		data, _ := files.ReadFile(file) // it has just been listed
		text := string(data)
		entries[i] = Entry{strings.TrimSuffix(path.Base(file), ".teaser"), path.Dir(file), quoted(text, "title"), quoted(text, "source"), text}
	}
	return entries
}

// Find returns the puzzle with a name, which may start with its kind and a slash.
func Find(name string) (Entry, bool) {
	all := All()
	if i := slices.IndexFunc(all, func(e Entry) bool { return name == e.Name || name == e.Kind+"/"+e.Name }); i >= 0 {
		return all[i], true
	}
	return Entry{}, false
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
