// Package picture lays a solution out in its shapes, and draws it as text or as SVG.
package picture

import (
	"slices"

	"github.com/teaser/teaser/internal/eval"
	"github.com/teaser/teaser/internal/puzzle"
	"github.com/teaser/teaser/internal/value"
)

// Picture is one solution, laid out.
type Picture struct {
	// Bands are panels of one shape, which go side by side.
	Bands [][]Panel
	// Singles are the unknowns without indexes.
	Singles []Single
}

// Single is a name with its value.
type Single struct {
	Name string
	Cell
}

// Panel is a list or a grid.
type Panel struct {
	Name          string
	Rows          [][]Cell
	Outline       eval.Outline
	Across, Aside []string // the symbols that index its columns and its rows, if any
}

// Cell is a value as text, or a hole if that is empty.
type Cell struct {
	Text   string
	Colour *Colour // if the value is a symbol named after one
}

// Of lays out an assignment. Helpers are left out unless asked for.
func Of(p *puzzle.Puzzle, assignment []int64, helpers bool) Picture {
	var out Picture
	cell := func(v value.Value) Cell {
		if v.Kind() == value.Hole {
			return Cell{}
		}
		text := p.Unknowns[v.Ordinal()].Value(assignment[v.Ordinal()]).String()
		return Cell{text, colourNamed(text)}
	}
	for _, a := range p.Arrays {
		switch {
		case a.Helper && !helpers:
		case a.Shape.Kind() != value.List:
			out.Singles = append(out.Singles, Single{a.Decl.Text, cell(a.Shape)})
		case len(a.Vars) > 0:
			out.add(a.Decl.Text, a.Shape, cell)
		}
	}
	return out
}

func (p *Picture) add(name string, shape value.Value, cell func(value.Value) Cell) {
	panel, rows := Panel{Name: name, Outline: eval.Rectangle}, []value.Value{shape}
	switch depth := shape.Depth(); {
	case depth > 2:
		for i, layer := range shape.Slots() {
			p.add(name+"["+eval.IndexValue(shape, i).String()+"]", layer, cell)
		}
		return
	case depth == 2:
		rows, panel.Outline, panel.Aside = shape.Slots(), eval.AsGrid(shape).Outline(), symbols(shape)
	}
	panel.Across = symbols(rows[0])
	for _, row := range rows {
		var cells []Cell
		for _, slot := range row.Slots() {
			cells = append(cells, cell(slot))
		}
		panel.Rows = append(panel.Rows, cells)
	}
	if i := slices.IndexFunc(p.Bands, func(band []Panel) bool { return band[0].sameShape(panel) }); i >= 0 {
		p.Bands[i] = append(p.Bands[i], panel)
	} else {
		p.Bands = append(p.Bands, []Panel{panel})
	}
}

func symbols(list value.Value) []string {
	if list.Enum() == nil {
		return nil
	}
	return list.Enum().Symbols
}

func (p Panel) sameShape(q Panel) bool {
	sameRow := func(a, b []Cell) bool {
		return slices.EqualFunc(a, b, func(c, d Cell) bool { return (c.Text == "") == (d.Text == "") })
	}
	return slices.EqualFunc(p.Rows, q.Rows, sameRow) && slices.Equal(p.Across, q.Across) && slices.Equal(p.Aside, q.Aside)
}

// Centred reports whether the rows are centred on each other, as in a triangle or a hexagon.
func (p Panel) Centred() bool { return p.Outline == eval.Triangle || p.Outline == eval.Hexagon }

func (p Panel) columns() int {
	return len(slices.MaxFunc(p.Rows, func(a, b []Cell) int { return len(a) - len(b) }))
}

// widest returns the width, in characters, of the widest cell or column heading.
func (p Panel) widest() int {
	width := widest(p.Across)
	for _, cell := range slices.Concat(p.Rows...) {
		width = max(width, Width(cell.Text))
	}
	return max(width, 1)
}

func widest(texts []string) (width int) {
	for _, text := range texts {
		width = max(width, Width(text))
	}
	return width
}

// Grid lays out rows of numbers.
func Grid(rows, columns int, at func(row, column int) int64) Picture {
	panel := Panel{Outline: eval.Rectangle, Rows: make([][]Cell, rows)}
	for r := range rows {
		for c := range columns {
			panel.Rows[r] = append(panel.Rows[r], Cell{Text: value.Int(at(r+1, c+1)).String()})
		}
	}
	return Picture{Bands: [][]Panel{{panel}}}
}
