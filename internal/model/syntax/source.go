// Package syntax reads puzzle text into a tree, resolves its names, and writes
// expressions back as text.
package syntax

import (
	"fmt"
	"path/filepath"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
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
	// stretches, for a puzzle that a program built, says which call each part of the text is from.
	stretches []stretch
}

type part struct {
	name       string
	start, end Pos
	skipped    int // lines of its file that come before it
	// before and after were put round what the user typed, and are not shown.
	before, after string
}

// NewSource decodes a puzzle file.
func NewSource(name string, data []byte) (*Source, error) {
	s := &Source{}
	if len(data) > MaxFileBytes {
		s.Append(name, "")
		return nil, Errors{s.Errorf(0, "the file is larger than the limit of %d bytes", MaxFileBytes)}
	}
	decoded, _, err := transform.Bytes(encoding.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	s.Append(name, string(decoded))
	return s, s.checkText()
}

func (s *Source) checkText() error {
	for i, r := range s.Text {
		if r == utf8.RuneError || unicode.IsControl(r) && !unicode.IsSpace(r) {
			e := s.Errorf(Pos(i), "these bytes are not text; save the puzzle as plain text in UTF-8")
			return Errors{e}
		}
	}
	return nil
}

// Append adds a named snippet and returns where it starts and ends.
func (s *Source) Append(name, snippet string) (start, end Pos) {
	return s.add(name, Normal(snippet))
}

// AppendFile adds the text that starts at a line of another file.
func (s *Source) AppendFile(name string, line int, text string) (*Word, error) {
	if len(text) > MaxFileBytes {
		at, _ := s.Append(name, "")
		return nil, Errors{s.Errorf(at, "this is larger than the limit of %d bytes", MaxFileBytes)}
	}
	start, end := s.Append(name, text)
	s.parts[len(s.parts)-1].skipped = line - 1
	return &Word{s.Text[start:end], start}, s.checkText()
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u2029", "\n")

// Normal returns text with one spelling for each line end and each accented letter.
func Normal(text string) string { return norm.NFC.String(lineEnds.Replace(text)) }

func (s *Source) add(name, snippet string) (start, end Pos) {
	start = Pos(len(s.Text))
	end = start + Pos(len(snippet))
	s.parts = append(s.parts, part{name: name, start: start, end: end})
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
	return s.Line(p), utf8.RuneCountInString(s.Text[s.lines[i]:p]) + 1
}

// Line returns the line of p, from 1.
func (s *Source) Line(p Pos) int {
	own := s.partAt(p)
	return own.skipped + s.lineIndex(p) - s.lineIndex(own.start) + 1
}

// Errorf returns an error at p. In a puzzle that a program built, it names the call.
func (s *Source) Errorf(p Pos, format string, args ...any) *Error {
	p = max(p, 0)
	e := &Error{File: s.partAt(p).name, Message: fmt.Sprintf(format, args...)}
	built, isBuilt := s.stretchAt(p)
	if !isBuilt || built.snippet {
		e.Line, e.Column = s.Place(p)
		e.excerpt, _, _ = strings.Cut(s.Text[s.lines[s.lineIndex(p)]:], "\n")
		if in := s.partAt(p); e.Line == 1 && in.before != "" {
			e.excerpt = strings.TrimSuffix(strings.TrimPrefix(e.excerpt, in.before), in.after)
			e.Column = max(1, e.Column-len(in.before))
		}
		e.caret = e.Column
	}
	if isBuilt {
		e.File, e.Line = built.origin.Place()
		e.Column = 0
	}
	return e
}

// Cite names the line of p as its writer knows it, for a message about another.
func (s *Source) Cite(p Pos) string {
	if built, isBuilt := s.stretchAt(p); isBuilt {
		file, line := built.origin.Place()
		return fmt.Sprintf("line %d of %s", line, filepath.Base(file))
	}
	return fmt.Sprint("line ", s.Line(p))
}

func (s *Source) stretchAt(p Pos) (_ stretch, found bool) {
	i := sort.Search(len(s.stretches), func(i int) bool { return s.stretches[i].from > p })
	if i == 0 || p > s.parts[0].end {
		return stretch{}, false
	}
	// The end of a statement belongs to it, and not to what lies between statements.
	for i > 1 && s.stretches[i-1].origin == nil {
		i--
	}
	return s.stretches[i-1], s.stretches[i-1].origin != nil
}

// Clone returns a source that can be added to without changing s.
func (s *Source) Clone() *Source {
	return &Source{s.Text, slices.Clip(s.parts), slices.Clip(s.lines), s.stretches}
}
