package syntax

import (
	"strings"

	"github.com/teaser/teaser/internal/lazy"
)

var heading = lazy.Regexp(`^((title|source|param)\s[^;]*|(title|source)\s+["“][^"”]*["”]\s*|#\s*\S+\.teaser)?$`)

// Opening returns where a puzzle's opening comment starts and ends: its first run of lines that are only comment, with
// nothing before them but the file's name, a title, a source and params.
// If there is none, both are where it would go.
func Opening(text string) (from, to int) {
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		switch {
		case strings.HasPrefix(trimmed, "#") && (to > from || !heading().MatchString(trimmed)):
			to += len(line)
		case to > from || !heading().MatchString(trimmed):
			return from, to
		default:
			from, to = to+len(line), to+len(line)
		}
	}
	return from, to
}

// Statement returns the opening comment less its marks, with a line for each paragraph.
func Statement(text string) string {
	from, to := Opening(text)
	var words strings.Builder
	for line := range strings.Lines(text[from:to]) {
		if line = strings.TrimSpace(strings.TrimLeft(strings.TrimSpace(line), "#")); line == "" {
			words.WriteString("\n")
		} else {
			words.WriteString(line + " ")
		}
	}
	return strings.TrimSpace(strings.ReplaceAll(words.String(), " \n", "\n"))
}
