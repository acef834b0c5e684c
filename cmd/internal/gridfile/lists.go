package gridfile

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A literal is known by how it starts. The group is its first bracket.
var (
	listStarts = sync.OnceValue(func() []*regexp.Regexp {
		return []*regexp.Regexp{
			// A list at the start of the line.
			regexp.MustCompile(`^[ \t]*([\[(])\s*[\[(\]\d"'+−-]`),
			// A list of lists after anything, such as a declaration.
			regexp.MustCompile(`^[^\r\n]*?([\[{])\s*(?:[a-zA-Z][\w.!]*)?[\[({]\s*["']?[+−-]?\d`),
			regexp.MustCompile(`^[^\r\n]*?(\()\s*(?:[a-zA-Z][\w.!]*)?\(\s*[+−-]?\d`),
			regexp.MustCompile(`^[^\[\r\n]*[=:({][ \t]*(\[)\s*[\[(]`),
			// One list after a name, whose rows semicolons or line ends divide.
			regexp.MustCompile(`^[^\[\r\n]*[=(][ \t]*(\[)\s*[+−-]?\d`),
		}
	})
	// The label of a printed row, as in `[1,]  8  1  6`, only looks like a list.
	bracketedLabel = onFirstUse(`^[ \t]*\[\d+,\][ \t]+[+−-]?\d`)
	closers        = map[byte]byte{'[': ']', '(': ')', '{': '}'}
)

// listAhead returns the length of what comes before a list that starts on the next line.
func (r *reader) listAhead() (prefix int, found bool) {
	head, _ := r.in.Peek(4096) // a read error comes back on the next read
	if bracketedLabel().Match(head) || markupOf(head) != nil || bytes.HasPrefix(head, []byte("# ")) {
		return 0, false
	}
	for _, start := range listStarts() {
		if at := start.FindSubmatchIndex(head); at != nil {
			return at[2], true
		}
	}
	return 0, false
}

// lists reads a grid written as lists, byte by byte, as it may all be on one line.
type lists struct {
	*reader
	open     []byte // the closing bracket of each open list
	rowDepth int    // at which numbers stand; 0 until the first
	cell     []byte
	quote    byte
	awaited  bool   // a list has just opened, or a comma has come
	ended    bool   // the outer list of rows has closed
	divided  bool   // the open list has had a row ended by a semicolon or a line end
	aside    []byte // a line of words after the grid
}

func (r *reader) readLists(prefix int) error {
	r.line++
	head, _ := r.in.Peek(prefix)
	switch title := strings.TrimSpace(string(head)); {
	case strings.HasSuffix(title, "cbind"):
		return r.faultf("these lists are columns; give the grid row by row")
	case title != "":
		r.notef(r.line, "%s is taken for a title, and passed over", excerpt(title))
	}
	_, _ = r.in.Discard(prefix) // these bytes have been peeked at
	l, buffer := &lists{reader: r}, make([]byte, 1<<16)
	for {
		n, err := r.in.Read(buffer)
		for i := 0; i < n; i++ {
			i += l.plainCells(buffer[i:n])
			if err := l.take(buffer[i]); err != nil {
				return err
			}
		}
		switch {
		case err == nil:
		case !errors.Is(err, io.EOF):
			return err
		case len(l.open) > 0:
			return r.faultf("the text ends before the closing `%c`", l.open[len(l.open)-1])
		default:
			return l.take('\n')
		}
	}
}

// plainCells reads runs of digits that end in commas, and returns how many bytes they took. It leaves at least one.
func (l *lists) plainCells(text []byte) (taken int) {
	if len(l.cell) > 0 || !l.awaited || len(l.open) != l.rowDepth || l.quote != 0 || len(l.row) > MaxColumns {
		return 0
	}
	for i := 0; ; taken = i {
		if i < len(text) && text[i] == ' ' {
			i++
		}
		start, v := i, int64(0)
		for ; i < len(text) && text[i]-'0' < 10; i++ {
			v = 10*v + int64(text[i]-'0')
		}
		if i == start || i-start > 18 || i+1 >= len(text) || text[i] != ',' {
			return taken
		}
		l.row = append(l.row, v)
		i++
	}
}

func (l *lists) take(b byte) error {
	if l.aside != nil || len(l.open) == 0 && len(l.cell) == 0 && l.rows > 0 &&
		(b == '"' || b < utf8.RuneSelf && unicode.IsLetter(rune(b))) {
		return l.takeAside(b)
	}
	if l.quote != 0 && b != '\n' || !strings.ContainsRune("[](){},; \t\r\n", rune(b)) {
		return l.extendCell(b)
	}
	if closers[b] != 0 && len(l.open) == 1 && l.rowDepth != 1 && isName(string(l.cell)) {
		l.cell = l.cell[:0] // what makes a row, as in c(8, 1, 6)
	}
	if err := l.endCell(); err != nil {
		return err
	}
	return l.punctuate(b)
}

func (l *lists) extendCell(b byte) error {
	if b == l.quote {
		l.quote = 0
	} else if l.quote == 0 && (b == '"' || b == '\'') {
		l.quote = b
	}
	l.cell = append(l.cell, b)
	if len(l.cell) > maxCellBytes {
		return l.endCell()
	}
	return nil
}

// takeAside passes over words after the grid, such as `dtype=int32)`, to the end of their line.
func (l *lists) takeAside(b byte) error {
	const kept = 200
	switch {
	case b == '[' || b == '{':
		return l.faultf(misplacedList)
	case b == '\n':
		l.passOverf(l.line, "%s comes after the grid, and is passed over", excerpt(strings.TrimSpace(string(l.aside))))
		l.line, l.aside, l.ended = l.line+1, nil, true
	case len(l.aside) < kept:
		l.aside = append(l.aside, b)
	}
	return nil
}

const misplacedList = "a list stands where a number or the end should; a grid is one list of rows"

func (l *lists) punctuate(b byte) (err error) {
	switch depth := len(l.open); {
	case b == '\n':
		if depth == 1 && !l.awaited {
			err = l.endInnerRow()
		}
		l.line++
	case closers[b] != 0:
		if l.ended || depth == 2 || depth > 0 && depth == l.rowDepth {
			return l.faultf(misplacedList)
		}
		l.open, l.awaited = append(l.open, closers[b]), true
	case depth == 0 && b != ']':
	case b == ',' && l.awaited:
		return l.faultf("%v", errEmpty)
	case b == ',':
		l.awaited = true
	case b == ';' && depth == 1:
		return l.endInnerRow()
	case b == ';' || b == ']' || b == ')' || b == '}':
		return l.close(b)
	}
	return err
}

// endInnerRow ends a row within one flat list, if a row has begun.
func (l *lists) endInnerRow() error {
	if len(l.row) == 0 {
		return nil
	}
	l.divided, l.awaited = true, true
	return l.endRow()
}

func (l *lists) close(b byte) error {
	depth := len(l.open)
	if depth == 0 || l.open[depth-1] != b {
		return l.faultf("this `%c` closes nothing", b)
	}
	l.open, l.awaited = l.open[:depth-1], false
	divided := l.divided
	l.divided = false
	switch {
	case depth == 1 && l.rowDepth != 1:
		l.ended = true
		return nil
	case len(l.row) == 0 && divided:
		return nil
	}
	return l.endRow()
}

func (l *lists) endCell() error {
	if len(l.cell) == 0 {
		return nil
	}
	cell := string(l.cell)
	l.cell, l.quote = l.cell[:0], 0
	if strings.TrimSpace(cell) == "" || strings.HasPrefix(cell, "```") && len(l.open) == 0 {
		return nil
	}
	if l.rowDepth == 0 {
		l.rowDepth = len(l.open)
	}
	if len(l.open) != l.rowDepth || len(l.open) == 0 {
		return l.faultf("%s stands outside the rows", excerpt(cell))
	}
	l.awaited = false
	return l.addCell(cell, true)
}
