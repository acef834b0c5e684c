// Package picture lays a solution out in its shapes, and draws it as text or as SVG.
package picture

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/teaser/teaser/model"
)

// Picture is one solution, or a puzzle's givens, laid out.
type Picture struct {
	// Bands are panels of one shape, which go side by side.
	Bands [][]Panel
	// Singles are the unknowns without indexes.
	Singles []Single
	// Figures take the place, in SVG, of the panels and singles whose cells they have.
	Figures []Figure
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

// Figure is a model's, with what stands at each of its spots.
type Figure struct {
	model.Figure
	Cells []Cell
}

// Cell is a value as text, or a hole if that is empty.
type Cell struct {
	Text   string
	Colour *Colour // if the value is a symbol named after one

	number      int    // its index from 1, or 0 if it is no unknown
	label       string // its name, if that is its own
	given, open bool   // an open one has no value, and its text only makes room for one
	box         int
	offset      *float64 // along its row, if it was typed there
}

// Of lays out an assignment. Helpers are left out unless asked for.
func Of(a *model.Assignment, helpers bool) Picture { return NewLayout(a.Puzzle(), helpers).Of(a) }

// Named is Of for text, with the name beside the value of each cell that a picture has named.
func Named(a *model.Assignment, helpers bool) Picture {
	l := NewLayout(a.Puzzle(), helpers)
	l.drawing.Figures, l.drawing.Repeats = nil, nil
	return l.fill(func(c model.Cell, cell *Cell) {
		isSingle := func(u model.Unknown) bool { return u.Name == c.Name }
		if cell.show(a.Of(c)); cell.label != "" && !slices.ContainsFunc(l.unknowns, isSingle) {
			cell.Text, cell.label = cell.label+"="+cell.Text, ""
		}
	})
}

// Layout is the unknowns that are shown, for laying out many assignments of one puzzle.
type Layout struct {
	puzzle   *model.Puzzle
	unknowns []model.Unknown
	drawing  model.Drawing
}

// NewLayout leaves out helpers unless they are asked for.
func NewLayout(p *model.Puzzle, helpers bool) Layout {
	return Layout{p, slices.DeleteFunc(p.Unknowns(), func(u model.Unknown) bool {
		return u.Helper && !helpers || !hasCell(u.Shape)
	}), p.Drawing()}
}

func hasCell(s model.Shape) bool { return s.Cell != nil || slices.ContainsFunc(s.Parts, hasCell) }

// Of lays out an assignment.
func (l Layout) Of(a *model.Assignment) Picture {
	return l.fill(func(c model.Cell, cell *Cell) { cell.show(a.Of(c)) })
}

// Blank lays out the givens alone.
func (l Layout) Blank() Picture {
	return l.fill(func(c model.Cell, cell *Cell) {
		if v, given := l.drawing.Givens[c.Index]; given {
			cell.show(v)
			return
		}
		cell.open, cell.Text = true, strings.Repeat(".", l.room(c))
	})
}

// room guesses how long the values of a cell are.
func (l Layout) room(c model.Cell) int {
	const most, enough = 12, 1000
	switch {
	case c.Kind == model.SymbolKind:
		return min(widest(c.Symbols), most)
	case c.Kind != model.NumberKind:
		return most / 2
	}
	room, seen := 1, 0
	for number := range l.puzzle.Domain(c) {
		if room, seen = max(room, len(strconv.FormatInt(number, 10))), seen+1; seen == enough {
			return max(room, most/2)
		}
	}
	return room
}

func (c *Cell) show(v model.Value) {
	c.Text = v.String()
	c.Colour = colourNamed(c.Text)
}

func (l Layout) fill(content func(model.Cell, *Cell)) (out Picture) {
	at := func(c *model.Cell) (cell Cell) {
		if c == nil {
			return cell
		}
		cell.number, cell.box = c.Index+1, l.drawing.Boxes[c.Index]
		if _, cell.given = l.drawing.Givens[c.Index]; !strings.Contains(c.Name, "[") {
			cell.label = c.Name
		} else {
			cell.label = l.drawing.Repeats[c.Index]
		}
		if offset, typed := l.drawing.Offsets[c.Index]; typed {
			cell.offset = &offset
		}
		content(*c, &cell)
		return cell
	}
	for _, u := range l.unknowns {
		if u.Shape.Cell != nil {
			out.Singles = append(out.Singles, Single{u.Name, at(u.Shape.Cell)})
		} else {
			out.add(u.Name, u.Shape, at)
		}
	}
	for _, f := range l.drawing.Figures {
		figure := Figure{Figure: f}
		for _, spot := range f.Spots {
			figure.Cells = append(figure.Cells, at(spot.Cell))
		}
		out.Figures = append(out.Figures, figure)
	}
	return out
}

func (p *Picture) add(name string, shape model.Shape, at func(*model.Cell) Cell) {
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
			cells = append(cells, at(part.Cell))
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

// place returns how far along its row a cell is, in cell widths.
func (p Panel) place(row, column int) float64 {
	if offset := p.Rows[row][column].offset; offset != nil {
		return *offset
	} else if p.Centred() {
		return float64(column) + float64(p.columns()-len(p.Rows[row]))/2
	}
	return float64(column)
}

// isStaggered reports whether any cell stands between two columns.
func (p Panel) isStaggered() bool {
	return p.Centred() || slices.ContainsFunc(slices.Concat(p.Rows...), func(c Cell) bool {
		return c.offset != nil && *c.offset != math.Trunc(*c.offset)
	})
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
