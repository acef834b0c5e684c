package gridfile

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// heldLine is a line near the top of a table, whose part is not yet known.
type heldLine struct {
	number int
	text   string
	ruled  bool // Markdown's line is drawn under it
}

func (h heldLine) cells() []string { return split(h.text, separatorOf(h.text)) }

// numbers returns the cells after any blank corner, or nil unless all are whole numbers.
func (h heldLine) numbers() (row []int64) {
	for i, cell := range h.cells() {
		if v, err := number(cell, true); err == nil {
			row = append(row, v)
		} else if i > 0 || bare(cell) != "" {
			return nil
		}
	}
	return row
}

func countNumeric(cells []string) int {
	return len(slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return !looksNumeric(cell) }))
}

// begin takes a line before the first row is known.
func (t *table) begin(h heldLine) error {
	cells := h.cells()
	if t.Labels && len(cells) > 1 {
		cells = cells[1:]
	}
	switch {
	case t.first != nil:
		return t.judgeFirst(h)
	case 2*countNumeric(cells) > len(cells):
		t.first = &h
	case len(t.head) == maxHeadLines:
		return t.refuse(t.head[0], separatorOf(h.text))
	default:
		t.head = append(t.head, h)
	}
	return nil
}

// judgeFirst decides from the next line whether the first line of numbers is a header, a size or a row.
func (t *table) judgeFirst(next heldLine) error {
	first := *t.first
	t.first = nil
	numbers, markdown := first.numbers(), first.ruled && separatorOf(first.text) == '|' && len(t.head) == 0
	switch {
	case t.Header:
	case counts(numbers) && (markdown || leavesCorner(first, next)):
		t.Labels = t.Labels || leavesCorner(first, next)
		t.notef(first.number, "%s numbers the columns, and is passed over%s", first.excerpt(), andLabels(t.Labels))
		return t.start(next)
	case isSize(numbers, len(first.cells()), len(next.cells())):
		t.size, t.sizeLine = numbers, first.number
		t.first = &next
		return nil
	case markdown:
		t.notef(first.number, "the table's first line is all numbers, so it is read as a row")
	}
	if err := t.start(first); err != nil {
		return err
	}
	t.line = next.number
	return t.takeRow(next.text)
}

func andLabels(labels bool) string {
	if labels {
		return ", as is the label of each row"
	}
	return ""
}

// isSize reports whether a line that is too short for a row could give the grid's side, or its height and width.
func isSize(numbers []int64, cells, width int) bool {
	return len(numbers) == cells && cells < width &&
		(cells == 1 && numbers[0] > 1 || cells == 2 && slices.Contains(numbers, int64(width)))
}

// checkSize refuses a line that was taken for the size, if the grid has not borne that out.
func (t *table) checkSize() error {
	height, width := int64(t.rows), int64(t.width)
	switch {
	case t.size == nil:
	case len(t.size) == 1 && (t.size[0] == height || t.size[0] == width && height > width),
		slices.Equal(t.size, []int64{height, width}), slices.Equal(t.size, []int64{width, height}):
		t.notef(t.sizeLine, "this line gives the size of the grid, and is passed over")
	default:
		return &Error{
			t.name, t.sizeLine,
			1, fmt.Sprintf("this line is too short for a row, and is not the size of the %d×%d grid below it",
				height, width),
		}
	}
	return nil
}

var word = onFirstUse(`[^\s\pZ\x{85}\v]+`)

// leavesCorner reports whether a header names all columns of a row but the first, which is then its label.
// The corner is an empty cell; or it is left out, and the quotes or the alignment show that.
func leavesCorner(header, row heldLine) bool {
	separator := separatorOf(row.text)
	names, cells := split(header.text, separator), split(row.text, separator)
	switch {
	case len(names) == 0 || slices.ContainsFunc(names[1:], func(name string) bool { return bare(name) == "" }):
		return false
	case len(names) == len(cells):
		return bare(names[0]) == "" && (header.numbers() == nil || startsLabels(cells[0]))
	case len(names)+1 != len(cells):
		return false
	case separator != ' ' || strings.HasPrefix(cells[0], `"`):
		return strings.HasPrefix(strings.TrimSpace(cells[0]), `"`) && !strings.Contains(cells[1], `"`)
	}
	return slices.Equal(wordEnds(header.text), wordEnds(row.text)[1:])
}

func startsLabels(cell string) bool {
	v, err := number(cell, true)
	return !looksNumeric(cell) || err == nil && (v == 0 || v == 1)
}

func wordEnds(line string) (ends []int) {
	for _, at := range word().FindAllStringIndex(line, -1) {
		ends = append(ends, utf8.RuneCountInString(line[:at[1]]))
	}
	return ends
}

// start takes the first row, once it has dealt with the lines above.
func (t *table) start(row heldLine) error {
	separator, width := separatorOf(row.text), len(row.cells())
	isHeader := func(h heldLine) bool {
		return leavesCorner(h, row) || t.Header && len(split(h.text, separator)) == width
	}
	if i := slices.IndexFunc(t.head, isHeader); i >= 0 {
		header := t.head[i]
		t.Header, t.Labels, t.head = false, t.Labels || leavesCorner(header, row), slices.Delete(t.head, i, i+1)
		t.notef(header.number, "%s is taken for a header, and passed over%s", header.excerpt(), andLabels(t.Labels))
	}
	if err := t.passHead(separator, width); err != nil {
		return err
	}
	t.first, t.separator, t.line = nil, separator, row.number
	return t.takeRow(row.text)
}

func (h heldLine) excerpt() string { return excerpt(strings.TrimSpace(h.text)) }

// passHead says that the lines above the grid are passed over, unless one may be a row:
// it has a slip in it, or numbers and no word.
func (t *table) passHead(separator byte, width int) error {
	for _, h := range t.head {
		cells := split(h.text, separator)
		numeric := countNumeric(cells)
		if len(cells) == width && numeric > 0 && (separator != ' ' || 2*numeric >= width) ||
			countNumeric(h.cells()) > 1 && !strings.ContainsFunc(h.text, unicode.IsLetter) {
			return t.refuse(h, separator)
		}
		t.passOverf(h.number, "%s is taken for a title or header, and passed over", h.excerpt())
	}
	t.head = nil
	return nil
}

// refuse returns the error that a held line has as a row.
func (t *table) refuse(h heldLine, separator byte) error {
	t.line, t.Header = h.number, false
	if err := t.parse(h.text, separator); err != nil {
		return err
	}
	return t.faultf("there is no grid of numbers here")
}
