package report

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode/utf8"

	"github.com/teaser/teaser/solvers/proof"
)

// tableLines sets out the candidates of a step, of which there are so many in all.
func tableLines(t *proof.Table, count int) (lines []string) {
	const fewGrids, longList = 16, 12
	isGrid := func(cell string) bool { return strings.Contains(cell, "\n") }
	switch {
	case len(t.Columns) == 1 && isGrid(t.Cells[0][0]) && count <= fewGrids:
		return abreast(slices.Concat(t.Cells...), true)
	case count == 1 && slices.ContainsFunc(t.Cells[0], isGrid):
		var blocks []string
		for i, cell := range t.Cells[0] {
			blocks = append(blocks, t.Columns[i]+"\n"+cell)
		}
		return abreast(blocks, true)
	}
	lines = inColumns(append([][]string{t.Columns}, t.Cells...))
	if count > len(t.Cells) {
		return append(lines, fmt.Sprintf("and %d more", count-len(t.Cells)))
	}
	// A long, narrow table goes on in blocks to its right.
	across := min((count+longList-1)/longList, (pageWidth-8)/(widthOf(lines)+len(gutter)))
	if across < 2 {
		return lines
	}
	var blocks []string
	for rows := range slices.Chunk(lines[1:], (count+across-1)/across) {
		blocks = append(blocks, lines[0]+"\n"+strings.Join(rows, "\n"))
	}
	return abreast(blocks, false)
}

func inColumns(rows [][]string) []string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		var cells []string
		for _, cell := range row {
			cells = append(cells, strings.Join(strings.Fields(strings.ReplaceAll(cell, "\n", " / ")), " "))
		}
		fmt.Fprintln(w, strings.Join(cells, "\t"))
	}
	_ = w.Flush() // a builder never fails
	return strings.Split(strings.TrimSuffix(text.String(), "\n"), "\n")
}

const gutter = "     "

func widthOf(lines []string) (width int) {
	for _, line := range lines {
		width = max(width, utf8.RuneCountInString(line))
	}
	return width
}

// abreast sets blocks of text side by side. With wrapping, those that do not fit go below.
func abreast(blocks []string, wrapping bool) (lines []string) {
	top, used := 0, 0
	for _, block := range blocks {
		own := strings.Split(block, "\n")
		if wrapping && used > 0 && used+widthOf(own) > pageWidth-8 {
			lines = append(lines, "")
			top, used = len(lines), 0
		}
		for i, line := range own {
			if top+i == len(lines) {
				lines = append(lines, "")
			}
			lines[top+i] = fmt.Sprintf("%-*s%s", used, lines[top+i], line)
		}
		used += widthOf(own) + len(gutter)
	}
	return lines
}
