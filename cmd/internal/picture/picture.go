// Package picture lays a solution out in its shapes, and draws it as text or as SVG.
package picture

import (
	"slices"
	"strconv"
	"strings"

	"github.com/teaser/teaser/model"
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
	Outline       model.Outline
	Across, Aside []string // the symbols that index its columns and its rows, if any
}

// Cell is a value as text, or a hole if that is empty.
type Cell struct {
	Text   string
	Colour *Colour // if the value is a symbol named after one
}

// Of lays out an assignment. Helpers are left out unless asked for.
func Of(a *model.Assignment, helpers bool) Picture { return NewLayout(a.Puzzle(), helpers).Of(a) }

// Named is Of, with the name beside the value of each cell that a picture has named.
func Named(a *model.Assignment, helpers bool) Picture {
	return NewLayout(a.Puzzle(), helpers).fill(func(c model.Cell, u model.Unknown) Cell {
		cell := cellOf(a.Of(c))
		if c.Name != u.Name && !strings.HasPrefix(c.Name, u.Name+"[") {
			cell.Text = c.Name + "=" + cell.Text
		}
		return cell
	})
}

// Layout is the unknowns that are shown, for laying out many assignments of one puzzle.
type Layout []model.Unknown

// NewLayout leaves out helpers unless they are asked for.
func NewLayout(p *model.Puzzle, helpers bool) Layout {
	return slices.DeleteFunc(p.Unknowns(), func(u model.Unknown) bool {
		return u.Helper && !helpers || !hasCell(u.Shape)
	})
}

func hasCell(s model.Shape) bool { return s.Cell != nil || slices.ContainsFunc(s.Parts, hasCell) }

// Of lays out an assignment.
func (l Layout) Of(a *model.Assignment) Picture {
	return l.fill(func(c model.Cell, _ model.Unknown) Cell { return cellOf(a.Of(c)) })
}

func (l Layout) fill(content func(model.Cell, model.Unknown) Cell) (out Picture) {
	for _, u := range l {
		at := func(s model.Shape) Cell {
			if s.IsHole() {
				return Cell{}
			}
			return content(*s.Cell, u)
		}
		if u.Shape.Cell != nil {
			out.Singles = append(out.Singles, Single{u.Name, at(u.Shape)})
		} else {
			out.add(u.Name, u.Shape, at)
		}
	}
	return out
}

func cellOf(v model.Value) Cell { return Cell{v.String(), colourNamed(v.String())} }

func (p *Picture) add(name string, shape model.Shape, at func(model.Shape) Cell) {
	panel, rows := Panel{Name: name, Outline: model.RectangleOutline}, []model.Shape{shape}
	switch depth := shape.Depth(); {
	case depth > 2:
		for i, layer := range shape.Parts {
			key := strconv.Itoa(i + 1)
			if shape.Keys != nil {
				key = shape.Keys[i]
			}
			p.add(name+"["+key+"]", layer, at)
		}
		return
	case depth == 2:
		rows, panel.Outline, panel.Aside = shape.Parts, shape.Outline, shape.Keys
	}
	panel.Across = rows[0].Keys
	for _, row := range rows {
		var cells []Cell
		for _, part := range row.Parts {
			cells = append(cells, at(part))
		}
		panel.Rows = append(panel.Rows, cells)
	}
	if i := slices.IndexFunc(p.Bands, func(band []Panel) bool { return band[0].sameShape(panel) }); i >= 0 {
		p.Bands[i] = append(p.Bands[i], panel)
	} else {
		p.Bands = append(p.Bands, []Panel{panel})
	}
}

func (p Panel) sameShape(q Panel) bool {
	sameRow := func(a, b []Cell) bool {
		return slices.EqualFunc(a, b, func(c, d Cell) bool { return (c.Text == "") == (d.Text == "") })
	}
	return slices.EqualFunc(p.Rows, q.Rows, sameRow) && slices.Equal(p.Across, q.Across) &&
		slices.Equal(p.Aside, q.Aside)
}

// Centred reports whether the rows are centred on each other, as in a triangle or a hexagon.
func (p Panel) Centred() bool {
	return p.Outline == model.TriangleOutline || p.Outline == model.HexagonOutline
}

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
	panel := Panel{Outline: model.RectangleOutline, Rows: make([][]Cell, rows)}
	for r := range rows {
		for c := range columns {
			panel.Rows[r] = append(panel.Rows[r], Cell{Text: strconv.FormatInt(at(r+1, c+1), 10)})
		}
	}
	return Picture{Bands: [][]Panel{{panel}}}
}
