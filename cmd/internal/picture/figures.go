package picture

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/teaser/teaser/model"
)

// This file draws the parts of a picture in SVG.

type box struct{ x, y, width, height int }

// frame is the outline of a cell.
type frame uint8

const (
	square frame = iota
	circle
	hexagon
)

// pen draws the cells of one picture.
type pen struct{ hasGivens bool }

func (p pen) cell(d *drawing, b box, shape frame, cell, worn Cell) {
	fill, colour, weight := "#ffffff", ink, "normal"
	switch own := cmp.Or(worn.Colour, cell.Colour); {
	case cell.Text == "":
		fill = "#424242"
	case own != nil && own.dark:
		fill, colour = own.fill, "#ffffff"
	case own != nil:
		fill = own.fill
	case cell.given:
		fill, weight = "#ececec", "bold"
	case p.hasGivens:
		colour = found
	}
	fmt.Fprintf(d, `<g data-cell="%d" font-weight="%s">`, cell.number-1, weight)
	midX, midY, right, bottom := b.x+b.width/2, b.y+b.height/2, b.x+b.width, b.y+b.height
	switch upper, lower := b.y+b.height/4, bottom-b.height/4; shape {
	case hexagon:
		fmt.Fprintf(d, `<polygon points="%d,%d %d,%d %d,%d %d,%d %d,%d %d,%d"`, midX, b.y, right, upper, right,
			lower, midX, bottom, b.x, lower, b.x, upper)
	case circle:
		fmt.Fprintf(d, `<circle cx="%d" cy="%d" r="%d"`, midX, midY, b.width/2-1)
	default:
		fmt.Fprintf(d, `<rect x="%d" y="%d" width="%d" height="%d"`, b.x, b.y, b.width, b.height)
	}
	fmt.Fprintf(d, ` fill="%s" stroke="%s"/>`+"\n", fill, ink)
	if worn.Text != "" {
		d.text(midX, midY+15, 11, "middle", colour, worn.Text)
		midY -= 6
	} else if cell.label != "" {
		d.text(midX, midY-7, 13, "middle", map[bool]string{false: faint, true: colour}[cell.Colour != nil], cell.label)
		midY += 7
	}
	if cell.open {
		cell.Text = ""
	}
	d.text(midX, midY+6, 16, "middle", colour, cell.Text)
	d.WriteString("</g>\n")
}

func (d *drawing) line(x1, y1, x2, y2, thickness int) {
	fmt.Fprintf(d, `<line x1="%d" y1="%d" x2="%d" y2="%d" stroke="%s" stroke-width="%d" stroke-linecap="square"/>`+"\n",
		x1, y1, x2, y2, ink, thickness)
}

func (p Panel) coloured() bool {
	return !slices.ContainsFunc(slices.Concat(p.Rows...), func(c Cell) bool { return c.Text != "" && c.Colour == nil })
}

func sideFor(cells []Cell) int {
	side := cellSide
	for _, c := range cells {
		side = max(side, Width(c.Text)*charWidth+12, Width(c.label)*6+8)
	}
	return side
}

// wrapped cuts a long list into several.
func (p Panel) wrapped(length int) (parts []Panel) {
	if len(p.Rows) > 1 || len(p.Rows[0]) <= length {
		return []Panel{p}
	}
	for from := 0; from < len(p.Rows[0]); from += length {
		to := min(from+length, len(p.Rows[0]))
		part := Panel{Rows: [][]Cell{p.Rows[0][from:to]}}
		if p.Across != nil {
			part.Across = p.Across[from:to]
		}
		parts = append(parts, part)
	}
	return parts
}

// panel draws one. If dress is not nil, its cells give the colours, with their names written small.
func (p pen) panel(panel Panel, dress *Panel) *drawing {
	d, name := &drawing{}, panel.Name
	width := max(sideFor(slices.Concat(panel.Rows...)), widest(panel.Across)*8+8)
	if dress != nil {
		name, width = name+", "+dress.Name, max(width, dress.widest()*7+8)
	}
	if name != "" {
		d.caption(name, 13)
	}
	length := max(1, wrapAt/width)
	for i, part := range panel.wrapped(length) {
		var worn [][]Cell
		if dress != nil {
			worn = dress.wrapped(length)[i].Rows
		}
		d.place(0, d.height+6*min(i, 1), p.grid(part, worn, width))
	}
	return d
}

func (p pen) grid(panel Panel, dress [][]Cell, width int) *drawing {
	d, height, pitch, shape := &drawing{}, cellSide, cellSide, square
	if panel.isStaggered() {
		width, shape = width+6, circle
		height, pitch = width*8/7, width*7/8
	}
	if panel.Outline == model.HexagonOutline {
		shape, pitch = hexagon, width*6/7
	}
	left, top := widest(panel.Aside)*charWidth+2, 2+min(len(panel.Across), 1)*lineHeight
	for c, symbol := range panel.Across {
		d.text(left+c*width+width/2, 14, 13, "middle", ink, symbol)
	}
	for r, row := range panel.Rows {
		if panel.Aside != nil {
			d.text(0, top+r*pitch+height/2+4, 13, "start", ink, panel.Aside[r])
		}
		for c, cell := range row {
			var worn Cell
			if dress != nil {
				worn = dress[r][c]
			}
			b := box{left + int(panel.place(r, c)*float64(width)), top + r*pitch, width, height}
			p.cell(d, b, shape, cell, worn)
			d.width, d.height = max(d.width, b.x+width+2), b.y+height+2
		}
	}
	d.borders(panel.Rows, box{left, top, width, height})
	return d
}

// borders draws thick lines round the boxes of a grid whose first cell is given.
func (d *drawing) borders(rows [][]Cell, first box) {
	const thick = 3
	boxAt := func(r, c int) int {
		if r < 0 || r >= len(rows) || c < 0 || c >= len(rows[r]) {
			return 0
		}
		return rows[r][c].box
	}
	for r := range len(rows) + 1 {
		for c := range len(rows[0]) + 1 {
			x, y := first.x+c*first.width, first.y+r*first.height
			if boxAt(r, c) != boxAt(r-1, c) {
				d.line(x, y, x+first.width, y, thick)
			}
			if boxAt(r, c) != boxAt(r, c-1) {
				d.line(x, y, x, y+first.height, thick)
			}
		}
	}
}

func (p pen) figure(f Figure) *drawing {
	d, side, shape := &drawing{}, sideFor(f.Cells), circle
	if f.IsSum {
		shape = square
	}
	corner := model.Point{X: math.Inf(1), Y: math.Inf(1)}
	for _, s := range f.Spots {
		corner = model.Point{X: min(corner.X, s.X), Y: min(corner.Y, s.Y)}
	}
	at := func(point model.Point) (x, y int) {
		return 2 + int(math.Round((point.X-corner.X+0.5)*float64(side))),
			2 + int(math.Round((point.Y-corner.Y+0.5)*float64(side)))
	}
	for _, line := range f.Lines {
		x1, y1 := at(line[0])
		x2, y2 := at(line[1])
		d.line(x1, y1, x2, y2, 2)
	}
	for i, s := range f.Spots {
		x, y := at(s.Point)
		if s.Cell == nil {
			d.text(x, y+8, 20, "middle", ink, s.Text)
		} else {
			p.cell(d, box{x - side/2, y - side/2, side, side}, shape, f.Cells[i], Cell{})
		}
		d.width, d.height = max(d.width, x+side/2+2), max(d.height, y+side/2+2)
	}
	return d
}

func (p Picture) cells() (cells []Cell) {
	for _, panel := range slices.Concat(p.Bands...) {
		cells = append(cells, slices.Concat(panel.Rows...)...)
	}
	for _, s := range p.Singles {
		cells = append(cells, s.Cell)
	}
	return cells
}

// WithoutSingles leaves out each unknown that has no index, is in no figure, and has no value.
func (p Picture) WithoutSingles() Picture {
	p.Singles = slices.DeleteFunc(slices.Clone(p.Singles), func(s Single) bool { return s.open })
	return p
}

func (p Picture) draw() *drawing {
	d, inFigure := &drawing{}, map[int]bool{0: true}
	pen := pen{slices.ContainsFunc(p.cells(), func(c Cell) bool { return c.given })}
	var figures []*drawing
	for _, f := range p.Figures {
		figures = append(figures, pen.figure(f))
		for _, c := range f.Cells {
			inFigure[c.number] = true
		}
	}
	d.flow(figures)
	for _, band := range p.Bands {
		d.flow(pen.band(slices.DeleteFunc(slices.Clone(band), func(panel Panel) bool {
			return p.Figures != nil && !slices.ContainsFunc(slices.Concat(panel.Rows...),
				func(c Cell) bool { return !inFigure[c.number] })
		})))
	}
	pen.singles(d, slices.DeleteFunc(slices.Clone(p.Singles), func(s Single) bool { return inFigure[s.number] }))
	return d
}

func (p pen) band(band []Panel) (parts []*drawing) {
	var dress *Panel
	i := slices.IndexFunc(band, Panel.coloured)
	if i >= 0 && slices.ContainsFunc(band, func(p Panel) bool { return !p.coloured() }) {
		dress, band = &band[i], slices.Delete(slices.Clone(band), i, i+1)
	}
	for _, panel := range band {
		part := p.panel(panel, dress)
		if dress = nil; len(parts) > 0 && len(panel.Rows) == 1 { // lists go one under another
			parts[0].place(0, parts[0].height+4, part)
		} else {
			parts = append(parts, part)
		}
	}
	return parts
}

// flow adds some drawings side by side, as far as they fit.
func (d *drawing) flow(parts []*drawing) {
	x, y := 0, d.height
	for _, part := range parts {
		if x > 0 && x+part.width > wrapAt {
			x, y = 0, d.height+margin/2
		}
		d.place(x, y, part)
		x += part.width + margin
	}
	d.height += 6 * min(len(parts), 1)
}

// singles writes values in lines. Where any is open, each gets a cell to be filled in.
func (p pen) singles(d *drawing, singles []Single) {
	const perLine = wrapAt / charWidth
	if slices.ContainsFunc(singles, func(s Single) bool { return s.open }) {
		panel := Panel{Rows: make([][]Cell, 1)}
		for _, s := range singles {
			panel.Rows[0] = append(panel.Rows[0], s.Cell)
		}
		d.flow([]*drawing{p.panel(panel, nil)})
		return
	}
	var words []string
	for i, s := range singles {
		parts := strings.SplitAfter(s.Text+","[:min(len(singles)-1-i, 1)], ", ")
		parts[0] = s.Name + " = " + parts[0]
		words = append(words, parts...)
	}
	for len(words) > 0 {
		line := strings.TrimSpace(words[0])
		for words = words[1:]; len(words) > 0 && Width(line)+Width(words[0]) < perLine; words = words[1:] {
			line += " " + strings.TrimSpace(words[0])
		}
		d.caption(line, 16)
	}
}
