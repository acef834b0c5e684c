// Package syntax reads puzzle text into a tree, settles its names, and writes
// expressions back as text.
package syntax

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/teaser/teaser/internal/text"
	"golang.org/x/text/unicode/norm"
)

// Limits on the text of a puzzle.
const (
	MaxFileBytes = 1 << 20
	MaxNesting   = 200
	MaxDigits    = 1000
	maxErrors    = 10
)

// Pos is an offset into a Source.
type Pos int

// Source is the text of a puzzle, followed by any snippets given beside it,
// such as the value of a flag.
type Source struct {
	Text  string
	parts []part
	lines []Pos // where each line starts
}

type part struct {
	name       string
	start, end Pos
}

// NewSource decodes a puzzle file.
func NewSource(name string, data []byte) (*Source, error) {
	s := &Source{}
	if len(data) > MaxFileBytes {
		s.Append(name, "")
		return nil, Errors{s.Errorf(0, "the file is larger than the limit of %d bytes", MaxFileBytes)}
	}
	decoded, err := io.ReadAll(text.NewReader(bytes.NewReader(data)))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	s.Append(name, string(decoded))
	for i, r := range s.Text {
		if r == utf8.RuneError || unicode.IsControl(r) && !unicode.IsSpace(r) {
			e := s.Errorf(Pos(i), "these bytes are not text; save the puzzle as plain text in UTF-8")
			return nil, Errors{e}
		}
	}
	return s, nil
}

// Append adds a named snippet and returns where it starts and ends.
func (s *Source) Append(name, snippet string) (start, end Pos) {
	snippet = norm.NFC.String(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u2029", "\n").Replace(snippet))
	start = Pos(len(s.Text))
	end = start + Pos(len(snippet))
	s.parts = append(s.parts, part{name, start, end})
	s.lines = append(s.lines, start)
	for i := range len(snippet) {
		if snippet[i] == '\n' {
			s.lines = append(s.lines, start+Pos(i)+1)
		}
	}
	s.Text += snippet + "\n"
	return start, end
}

// Name returns the name of the puzzle's file.
func (s *Source) Name() string { return s.parts[0].name }

// File returns the text of the puzzle's file alone.
func (s *Source) File() string { return s.Text[:s.parts[0].end] }

// Slice returns the text between two places, on one line and without comments.
func (s *Source) Slice(from, to Pos) string {
	var words []string
	for line := range strings.Lines(s.Text[from:to]) {
		code, _, _ := strings.Cut(line, "#")
		words = append(words, strings.Fields(code)...)
	}
	return strings.Join(words, " ")
}

func (s *Source) lineIndex(p Pos) int {
	i, exact := slices.BinarySearch(s.lines, p)
	if !exact {
		i--
	}
	return max(i, 0)
}

func (s *Source) partAt(p Pos) part {
	for _, candidate := range s.parts {
		if p <= candidate.end {
			return candidate
		}
	}
	return s.parts[len(s.parts)-1]
}

// Place returns the line and column of p, from 1. Columns count characters.
func (s *Source) Place(p Pos) (line, column int) {
	i := s.lineIndex(p)
	return i - s.lineIndex(s.partAt(p).start) + 1, utf8.RuneCountInString(s.Text[s.lines[i]:p]) + 1
}

// Line returns the line of p, from 1.
func (s *Source) Line(p Pos) int { return s.lineIndex(p) - s.lineIndex(s.partAt(p).start) + 1 }

// Errorf returns an error at p.
func (s *Source) Errorf(p Pos, format string, args ...any) *Error {
	p = max(p, 0)
	line, column := s.Place(p)
	excerpt, _, _ := strings.Cut(s.Text[s.lines[s.lineIndex(p)]:], "\n")
	return &Error{File: s.partAt(p).name, Line: line, Column: column, Message: fmt.Sprintf(format, args...), excerpt: excerpt}
}
