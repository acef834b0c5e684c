package gridfile

import (
	"errors"
	"io"
	"strings"
)

// lists reads a grid written as nested lists, byte by byte, as it may all be on one line.
type lists struct {
	*reader
	open     []byte // the closing bracket of each open list
	rowDepth int    // at which numbers stand; 0 until the first
	cell     []byte
	quote    byte
	awaited  bool // a list has just opened, or a comma has come
	ended    bool // the outer list of rows has closed
}

func (r *reader) readLists(prefix int) error {
	r.line++
	if head, _ := r.in.Peek(prefix); strings.TrimSpace(string(head)) != "" {
		r.notef(r.line, "%s is taken for a title, and passed over", excerpt(strings.TrimSpace(string(head))))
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
			return l.endCell()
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
	if l.quote != 0 && b != '\n' || !strings.ContainsRune("[]()},; \t\r\n", rune(b)) {
		if b == l.quote {
			l.quote = 0
		} else if l.quote == 0 && (b == '"' || b == '\'') {
			l.quote = b
		}
		if l.cell = append(l.cell, b); len(l.cell) > maxCellBytes {
			return l.endCell()
		}
		return nil
	}
	if err := l.endCell(); err != nil {
		return err
	}
	switch depth := len(l.open); {
	case b == '\n':
		l.line++
	case b == '[' || b == '(':
		if l.ended || depth == 2 || depth > 0 && depth == l.rowDepth {
			return l.faultf("a list stands where a number or the end should; a grid is one list of rows")
		}
		l.open, l.awaited = append(l.open, map[byte]byte{'[': ']', '(': ')'}[b]), true
	case depth == 0 && b != ']':
	case b == ',' && l.awaited:
		return l.faultf("%v", errEmpty)
	case b == ',':
		l.awaited = true
	case b == ']' || b == ')' || b == '}' || b == ';':
		return l.close(b)
	}
	return nil
}

func (l *lists) close(b byte) error {
	depth := len(l.open)
	if depth == 0 || l.open[depth-1] != b {
		return l.faultf("this `%c` closes nothing", b)
	}
	if l.open, l.awaited = l.open[:depth-1], false; depth == 1 && l.rowDepth != 1 {
		l.ended = true
		return nil
	} else if len(l.row) == 0 {
		return l.faultf("this row is empty")
	}
	return l.endRow()
}

func (l *lists) endCell() error {
	if len(l.cell) == 0 {
		return nil
	}
	cell := string(l.cell)
	if l.cell, l.quote = l.cell[:0], 0; strings.TrimSpace(cell) == "" || strings.HasPrefix(cell, "```") && len(l.open) == 0 {
		return nil
	}
	if l.rowDepth == 0 {
		l.rowDepth = len(l.open)
	}
	v, err := number(cell, true)
	switch {
	case err != nil:
		return l.faultf("%v", err)
	case len(l.open) != l.rowDepth || len(l.open) == 0:
		return l.faultf("%d stands outside the rows", v)
	case len(l.row) >= MaxColumns:
		return l.tooWide()
	}
	l.row, l.awaited = append(l.row, v), false
	return nil
}
