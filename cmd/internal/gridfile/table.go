package gridfile

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
)

// table reads a grid that has a row on each line.
type table struct {
	*reader
	separator byte       // ' ' for any run of spaces; 0 until the first row
	head      []heldLine // lines of words above the grid
	first     *heldLine  // a line of numbers, until the next shows whether it is a row
	size      []int64    // what a leading size line says
	sizeLine  int
	marked    *unmarker // nil for plain text
	long      []byte    // scratch for a line longer than the buffer
}

var (
	// ruling matches a line drawn across a table.
	ruling = onFirstUse(`^\s*(?:[|+:\s┌├└╔╠╚]*[-=─═]{2}[-=|+:\s\x{2500}-\x{257F}]*|\|[|:\s]*-[-|:\s]*)$`)
	fence  = onFirstUse("^\\s*```\\w*\\s*$")
	// boxSides are the bars of a table drawn with box characters.
	boxSides = strings.NewReplacer("│", "|", "║", "|")
)

func (r *reader) readTable() error {
	t := &table{reader: r}
	for {
		if t.separator == 0 && t.marked == nil {
			if prefix, isList := r.listAhead(); isList {
				return t.handOver(prefix)
			}
		}
		chunk, err := t.readLine()
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		for line := range bytes.SplitSeq(bytes.TrimRight(chunk, "\r\n"), []byte("\r")) {
			r.line++
			if err := t.takeMarked(line); err != nil {
				return err
			}
		}
		if err != nil {
			return t.finish()
		}
	}
}

// handOver reads the rest of the file as lists.
func (t *table) handOver(prefix int) error {
	if t.first != nil {
		t.size, t.sizeLine = t.first.numbers(), t.first.number
		if len(t.size) == 0 || len(t.size) > 2 {
			t.line++
			return t.faultf(misplacedList)
		}
	}
	if err := t.passHead(' ', -1); err != nil {
		return err
	}
	if err := t.readLists(prefix); err != nil {
		return err
	}
	return t.checkSize()
}

func (t *table) finish() error {
	if t.marked != nil {
		if err := t.take([]byte(t.marked.finish())); err != nil {
			return err
		}
	}
	switch {
	case t.first != nil:
		if err := t.start(*t.first); err != nil {
			return err
		}
	case t.separator == 0 && len(t.head) > 0:
		last := t.head[len(t.head)-1]
		return t.refuse(last, separatorOf(last.text))
	}
	return t.checkSize()
}

// takeMarked takes a line of the file, which in markup may be more or less than a row.
func (t *table) takeMarked(line []byte) error {
	if t.marked == nil && t.separator == 0 && t.first == nil {
		if m := markupOf(line); m != nil {
			t.marked = &unmarker{markup: m}
		}
	}
	if t.marked == nil || fence().Match(line) {
		return t.take(line)
	}
	for _, row := range t.marked.take(string(line)) {
		if err := t.take([]byte(row)); err != nil {
			return err
		}
	}
	if t.marked.row.Len() > maxLineBytes {
		return t.faultf("a row has at most %d bytes, which is the limit", maxLineBytes)
	}
	return nil
}

func (t *table) readLine() ([]byte, error) {
	line, err := t.in.ReadSlice('\n')
	for t.long = t.long[:0]; errors.Is(err, bufio.ErrBufferFull); {
		t.long = append(t.long, line...)
		if len(t.long) > maxLineBytes {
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
	line := boxSides.Replace(string(raw))
	switch content := strings.TrimSpace(line); {
	case ruling().MatchString(line) && t.first != nil:
		t.first.ruled = strings.ContainsAny(content[:1], "|:-")
		return nil
	case content == "" || ruling().MatchString(line) || fence().MatchString(line):
		return nil
	case strings.Trim(content, ",;|\"\t ") == "":
		t.passOverf(t.line, "this line has no numbers, so it is passed over")
		return nil
	case content[0] == '#' && t.separator != 0 &&
		!strings.ContainsRune(content, rune(t.separator)), strings.HasPrefix(content, "# "):
		t.passOverf(t.line, "the comment %s is passed over", excerpt(content))
		return nil
	case t.separator == 0:
		return t.begin(heldLine{number: t.line, text: line})
	}
	return t.takeRow(line)
}

func (t *table) takeRow(line string) error {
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
	if bracketedLabel().MatchString(line) || strings.HasPrefix(strings.TrimSpace(line), "[,") {
		return ' '
	}
	line = strings.TrimSpace(line)
	for _, candidate := range []byte("|;\t&,") {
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
		quoted = quoted != (line[i] == '"')
		if line[i] == separator && !quoted {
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
		if err := t.addCell(cell, separator == ','); err != nil {
			return err
		}
	}
	return nil
}
