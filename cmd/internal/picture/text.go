package picture

import (
	"strings"

	"github.com/rivo/uniseg"
)

// Width returns the columns that text takes on a terminal.
func Width(text string) int {
	if strings.IndexFunc(text, func(r rune) bool { return r > '~' }) < 0 {
		return len(text)
	}
	return uniseg.StringWidth(text)
}

// line is text with the width that it takes, which colour codes do not add to.
type line struct {
	text  string
	width int
}

func (l *line) pad(to int) {
	l.text, l.width = l.text+strings.Repeat(" ", max(0, to-l.width)), max(to, l.width)
}

// put writes a cell so that it ends at a column.
func (l *line) put(c Cell, end int, coloured bool) {
	l.pad(end - Width(c.Text))
	l.text, l.width = l.text+c.paint(coloured), l.width+Width(c.Text)
}

func (c Cell) paint(coloured bool) string {
	if !coloured || c.Colour == nil {
		return c.Text
	}
	return "\x1b[" + c.Colour.ansi + "m" + c.Text + "\x1b[0m"
}

// Lines draws the picture as text.
func (p Picture) Lines(coloured bool) (lines []string) {
	for _, band := range p.Bands {
		if len(band[0].Rows) == 1 {
			lines = append(lines, stacked(band, coloured)...)
		} else {
			lines = append(lines, sideBySide(band, coloured)...)
		}
	}
	var singles []string
	for _, s := range p.Singles {
		singles = append(singles, s.Name+" = "+s.paint(coloured))
	}
	if singles != nil {
		lines = append(lines, strings.Join(singles, ", "))
	}
	return lines
}

// stacked draws lists of one length as the rows of one table.
func stacked(band []Panel, coloured bool) (lines []string) {
	table := Panel{Across: band[0].Across}
	for _, panel := range band {
		table.Rows, table.Aside = append(table.Rows, panel.Rows[0]), append(table.Aside, panel.Name)
	}
	for _, l := range table.lines(coloured) {
		lines = append(lines, l.text)
	}
	return lines
}

func sideBySide(band []Panel, coloured bool) (lines []string) {
	const gap, pageWidth = 4, 120
	var all []line
	start := 0
	for i, panel := range band {
		block := panel.lines(coloured)
		if panel.Name != "" {
			block = append([]line{{panel.Name, Width(panel.Name)}}, block...)
		}
		if all == nil {
			all = make([]line, len(block))
		}
		end := start
		for r, l := range block {
			all[r].pad(start)
			all[r] = line{all[r].text + l.text, start + l.width}
			end = max(end, all[r].width)
		}
		start = end + gap
		if start > pageWidth || i == len(band)-1 {
			for _, l := range all {
				lines = append(lines, l.text)
			}
			all, start = nil, 0
		}
	}
	return lines
}

func (p Panel) lines(coloured bool) (lines []line) {
	width, margin := p.widest(), widest(p.Aside)
	if margin > 0 {
		margin += 2
	}
	pitch := width + 1
	if p.isStaggered() {
		pitch += pitch % 2
	}
	if p.Across != nil {
		var heading line
		for c, symbol := range p.Across {
			heading.put(Cell{Text: symbol, Colour: colourNamed(symbol)}, margin+c*pitch+width, coloured)
		}
		lines = append(lines, heading)
	}
	for r, row := range p.Rows {
		l := line{}
		if p.Aside != nil {
			l = line{p.Aside[r], Width(p.Aside[r])}
		}
		for c, cell := range row {
			if cell.Text == "" {
				cell.Text = "_"
			}
			l.put(cell, margin+int(p.place(r, c)*float64(pitch))+width, coloured)
		}
		lines = append(lines, l)
	}
	return lines
}
