// Package gridfile reads a grid of whole numbers as people have them: nested lists,
// CSV, aligned columns or a Markdown table. It streams, and refuses what it would have to guess.
package gridfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"

	"github.com/teaser/teaser/internal/text"
)

// Limits on a grid.
const (
	MaxColumns   = 1_000_000
	maxLineBytes = 32 << 20
	maxHeadLines = 100
)

// Error is a fault at a place in the file.
type Error struct {
	File         string
	Line, Column int // from 1; the column counts cells
	Message      string
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Message)
}

var errStopped = errors.New("the caller has had enough")

type reader struct {
	in    *bufio.Reader
	name  string
	note  func(string)
	yield func([]int64, error) bool
	line  int
	row   []int64
	rows  int // passed on so far
	width int
}

// Rows reads a grid row by row, into one slice. note is told of each thing that is passed over.
func Rows(in io.Reader, name string, note func(string)) iter.Seq2[[]int64, error] {
	return func(yield func([]int64, error) bool) {
		r := &reader{in: bufio.NewReaderSize(text.NewReader(in), 1<<16), name: name, note: note, yield: yield}
		err := r.readTable()
		if err == nil && r.rows == 0 {
			err = &Error{name, 1, 1, "there is no grid of numbers here"}
		}
		if err != nil && !errors.Is(err, errStopped) {
			yield(nil, err)
		}
	}
}

// faultf returns an error about the next cell of the current row.
func (r *reader) faultf(format string, args ...any) error {
	column := len(r.row) + 1
	return &Error{r.name, max(r.line, 1), column, fmt.Sprintf("row %d, column %d: ", r.rows+1, column) + fmt.Sprintf(format, args...)}
}

func (r *reader) notef(line int, format string, args ...any) {
	r.note(fmt.Sprintf("%s:%d: ", r.name, line) + fmt.Sprintf(format, args...))
}

func (r *reader) tooWide() error {
	return r.faultf("a row has at most %d cells, which is the limit", MaxColumns)
}

func (r *reader) endRow() error {
	if r.rows == 0 {
		r.width = len(r.row)
	}
	if n := len(r.row); n != r.width {
		r.row = r.row[:min(n, r.width)]
		return r.faultf("the first row has %d cells, but this one has %d", r.width, n)
	} else if n > MaxColumns {
		return r.tooWide()
	}
	if r.rows++; !r.yield(r.row, nil) {
		return errStopped
	}
	r.row = r.row[:0]
	return nil
}

// listStart matches the text before a nested list, such as `grid = `, and the list's first bracket.
var listStart = regexp.MustCompile(`^(?:[ \t]*([\[(])\s*[\[(\]\d"'+−-]|[^\[\r\n]*[=:({][ \t]*(\[)\s*[\[(])`)

// listAhead returns the length of what comes before a list that starts on the next line.
func (r *reader) listAhead() (prefix int, found bool) {
	head, _ := r.in.Peek(4096) // a read error comes back on the next read
	at := listStart.FindSubmatchIndex(head)
	if at == nil {
		return 0, false
	}
	return max(at[2], at[4]), true
}
