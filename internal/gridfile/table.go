package gridfile

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
)

// table reads a grid that has a row on each line.
type table struct {
	*reader
	separator byte // ' ' for any run of spaces; 0 until the first row
	head      []heldLine
	long      []byte // scratch for a line longer than the buffer
}

type heldLine struct {
	number int
	text   string
}

// ruling matches a line drawn across a table, and a Markdown fence.
var ruling = regexp.MustCompile("^\\s*(?:[|+:\\s]*[-=─]{2}[-=─|+:\\s]*|\\|[|:\\s]*-[-|:\\s]*|```\\w*\\s*)$")

func (r *reader) readTable() error {
	t := &table{reader: r}
	for {
		if t.separator == 0 {
			if prefix, isList := r.listAhead(); isList {
				return errors.Join(t.passHead(' ', -1), r.readLists(prefix))
			}
		}
		chunk, err := t.readLine()
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		for line := range bytes.SplitSeq(bytes.TrimRight(chunk, "\r\n"), []byte("\r")) {
			r.line++
			if err := t.take(line); err != nil {
				return err
			}
		}
		if err != nil && t.separator == 0 && len(t.head) > 0 {
			return t.refuse(t.head[len(t.head)-1], separatorOf(t.head[len(t.head)-1].text))
		} else if err != nil {
			return nil
		}
	}
}

func (t *table) readLine() ([]byte, error) {
	line, err := t.in.ReadSlice('\n')
	for t.long = t.long[:0]; errors.Is(err, bufio.ErrBufferFull); {
		if t.long = append(t.long, line...); len(t.long) > maxLineBytes {
			t.line++
			return nil, t.faultf("a line has at most %d bytes, which is the limit", maxLineBytes)
		}
		if line, err = t.in.ReadSlice('\n'); !errors.Is(err, bufio.ErrBufferFull) {
			t.long = append(t.long, line...)
			return t.long, err
		}
	}
	return line, err
}

func (t *table) take(raw []byte) error {
	if t.separator != 0 && t.plainRow(raw) {
		return t.endRow()
	}
	t.row = t.row[:0]
	line := string(raw)
	switch content := strings.TrimSpace(line); {
	case content == "" || ruling.MatchString(line):
		return nil
	case strings.Trim(content, ",;|\"\t ") == "":
		t.notef(t.line, "this line has no numbers, so it is passed over")
		return nil
	case content[0] == '#' && t.separator != 0 && !strings.ContainsRune(content, rune(t.separator)), strings.HasPrefix(content, "# "):
		t.notef(t.line, "the comment %s is passed over", excerpt(content))
		return nil
	case t.separator == 0:
		return t.begin(line)
	}
	if err := t.parse(line, t.separator); err != nil {
		return err
	}
	return t.endRow()
}

// plainRow reads a line of short runs of digits, which is nearly every line of a large grid.
func (t *table) plainRow(line []byte) bool {
	row, separator := t.row[:0], t.separator
	for i := 0; i < len(line); {
		for i < len(line) && line[i] == ' ' {
			i++
		}
		start, v := i, int64(0)
		for ; i < len(line) && line[i]-'0' < 10; i++ {
			v = 10*v + int64(line[i]-'0')
		}
		if i == start || i-start > 18 || i < len(line) && line[i] != separator {
			return false
		}
		row = append(row, v)
		i++
	}
	t.row = row
	return len(row) > 0
}

func separatorOf(line string) byte {
	line = strings.TrimSpace(line)
	for _, candidate := range []byte("|;\t,") {
		if len(split(line, candidate)) > 1 || strings.HasSuffix(line, string(candidate)) {
			if candidate == '\t' && strings.Contains(line, ",\t") {
				continue
			}
			return candidate
		}
	}
	return ' '
}

// split divides a line into cells, leaving out empty ones at the end.
func split(line string, separator byte) (cells []string) {
	if separator == ' ' {
		return strings.Fields(line)
	} else if separator == '|' {
		line = strings.TrimPrefix(strings.TrimSpace(line), "|")
	}
	start, quoted := 0, false
	for i := range len(line) {
		if quoted = quoted != (line[i] == '"'); line[i] == separator && !quoted {
			cells, start = append(cells, line[start:i]), i+1
		}
	}
	for cells = append(cells, line[start:]); len(cells) > 0 && bare(cells[len(cells)-1]) == ""; {
		cells = cells[:len(cells)-1]
	}
	return cells
}

func (t *table) parse(line string, separator byte) error {
	t.row = t.row[:0]
	for _, cell := range split(line, separator) {
		v, err := number(cell, separator == ',')
		if err != nil {
			return t.faultf("%v", err)
		}
		t.row = append(t.row, v)
	}
	return nil
}

func countNumeric(cells []string) int {
	return len(slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return !looksNumeric(cell) }))
}

// begin takes a line before the first row, or that row.
func (t *table) begin(line string) error {
	separator := separatorOf(line)
	cells := split(line, separator)
	if 2*countNumeric(cells) <= len(cells) {
		if t.head = append(t.head, heldLine{t.line, line}); len(t.head) > maxHeadLines {
			return t.refuse(t.head[0], separator)
		}
		return nil
	}
	if err := t.passHead(separator, len(cells)); err != nil {
		return err
	}
	if err := t.parse(line, separator); err != nil {
		return err
	}
	if next, _ := t.in.Peek(200); separator == '|' && ruling.Match(bytes.SplitN(next, []byte("\n"), 2)[0]) && len(t.head) == 0 {
		if numbersColumns(t.row) {
			t.head = append(t.head, heldLine{t.line, line})
			return t.passHead(separator, -1)
		}
		t.notef(t.line, "the table's first line is all numbers, so it is read as a row")
	}
	t.separator = separator
	return t.endRow()
}

func numbersColumns(row []int64) bool {
	for i, v := range row {
		if v != row[0]+int64(i) {
			return false
		}
	}
	return len(row) > 1 && (row[0] == 0 || row[0] == 1)
}

// passHead says that the lines above the grid are passed over, unless one is a row with a slip in it.
func (t *table) passHead(separator byte, width int) error {
	for _, h := range t.head {
		cells := split(h.text, separator)
		if numeric := countNumeric(cells); len(cells) == width && numeric > 0 && (separator != ' ' || 2*numeric >= width) {
			return t.refuse(h, separator)
		}
		t.notef(h.number, "%s is taken for a title or header, and passed over", excerpt(strings.TrimSpace(h.text)))
	}
	t.head = nil
	return nil
}

// refuse returns the error that a held line has as a row.
func (t *table) refuse(h heldLine, separator byte) error {
	t.line = h.number
	if err := t.parse(h.text, separator); err != nil {
		return err
	}
	return t.faultf("there is no grid of numbers here")
}
