// Package table keeps a table of candidates as a person would: it adds a column, strikes rows out by a clue,
// and counts what had to be tried. It also plans which column to add next. It knows nothing of words.
package table

import (
	"slices"

	"github.com/teaser/teaser/internal/maths/intset"
)

// What a person can do in one step.
const (
	MaxTrials = 1000
	MaxRows   = 60
)

// Table is candidates for some variables. It does not change once it is made.
type Table struct {
	Columns []int
	cells   []int64
	rows    int
}

// Blank returns the table that says nothing: it has one row, and no column.
func Blank() *Table { return &Table{rows: 1} }

// Len returns the number of rows.
func (t *Table) Len() int { return t.rows }

// Row returns a value for each column.
func (t *Table) Row(i int) []int64 {
	width := len(t.Columns)
	return t.cells[i*width : (i+1)*width : (i+1)*width]
}

func (t *Table) add(row []int64, more ...int64) {
	t.cells = append(append(t.cells, row...), more...)
	t.rows++
}

// Filter returns the rows that pass a test, which is given their places.
func (t *Table) Filter(keep func(i int) bool) *Table {
	out := &Table{Columns: t.Columns}
	for i := range t.rows {
		if keep(i) {
			out.add(t.Row(i))
		}
	}
	return out
}

// Equal reports whether two tables have the same columns and rows, in the same order.
func (t *Table) Equal(u *Table) bool {
	return t.rows == u.rows && slices.Equal(t.Columns, u.Columns) && slices.Equal(t.cells, u.cells)
}

// Values returns those that the rows have in the column of a variable.
func (t *Table) Values(x int) intset.Set {
	column := slices.Index(t.Columns, x)
	ranges := make([]intset.Range, t.rows)
	for i := range ranges {
		ranges[i] = intset.Range{Lo: t.Row(i)[column], Hi: t.Row(i)[column]}
	}
	return intset.Merge(ranges)
}

// Fill writes a row into an assignment.
func (t *Table) Fill(i int, assignment []int64) {
	for column, v := range t.Row(i) {
		assignment[t.Columns[column]] = v
	}
}
