package explain

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/teaser/teaser/internal/lazy"
	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
)

// naming is what a reader calls the unknowns.
type naming struct {
	grid  *load.Array       // the first that has rows and columns, unless another has numbers too
	short map[string]string // for the cells of that which have no names, by how a rule writes them
	place map[int][2]int    // of each of its cells
	keyed string            // a cell that is called by its key, if any is
	// met has the variables that the steps mention.
	met      map[int]bool
	reaches  bool           // some step looks ahead
	byTruth  bool           // some sum has a truth in it
	restated map[*fact]bool // the equations that have been shown in their plain form
	byPlace  bool           // some sum has a symbol in it
}

func newNaming(p *load.Puzzle) naming {
	n := naming{short: map[string]string{}, place: map[int][2]int{}, met: map[int]bool{}, restated: map[*fact]bool{}}
	n.nameByKeys(p)
	i := slices.IndexFunc(p.Arrays, func(a *load.Array) bool { return isGrid(a) && !a.Helper })
	if i < 0 || slices.ContainsFunc(p.Arrays, func(a *load.Array) bool {
		return a != p.Arrays[i] && isGrid(a) && !a.Helper &&
			p.Unknowns[a.Vars[0]].Value(p.Builder.Vars[a.Vars[0]].Domain.Min()).IsNumeric()
	}) {
		return n
	}
	n.grid = p.Arrays[i]
	for r, row := range gridOf(n.grid) {
		for c, x := range row {
			if x < 0 {
				continue
			} else if n.place[x] = [2]int{r + 1, c + 1}; strings.HasSuffix(p.Name(x), "]") {
				n.short[p.Name(x)] = fmt.Sprintf("r%dc%d", r+1, c+1)
			}
		}
	}
	return n
}

// nameByKeys calls each cell of a logic grid by its key: `red` for door[red]. No other array may have that key.
func (n *naming) nameByKeys(p *load.Puzzle) {
	short, owners := map[string]string{}, map[string]bool{}
	var arrays int
	for _, a := range p.Arrays {
		if a.Shape.Kind() != value.List || a.Shape.Keys() == nil {
			continue
		}
		for _, x := range a.Vars {
			key := strings.TrimSuffix(strings.TrimPrefix(p.Name(x), a.Decl.Text+"["), "]")
			if owners[key] || !syntax.IsName(key) ||
				p.Unknowns[x].Value(p.Builder.Vars[x].Domain.Min()).Kind() != value.Number {
				return
			}
			short[p.Name(x)], owners[key] = key, true
		}
		arrays, n.keyed = arrays+1, p.Name(a.Vars[0])
	}
	if arrays > 1 {
		maps.Copy(n.short, short)
	}
}

// isGrid reports whether an array has rows and columns that are known by their numbers.
func isGrid(a *load.Array) bool {
	if a.Shape.Kind() != value.List || a.Shape.Keys() != nil || len(a.Vars) == 0 {
		return false
	}
	return !slices.ContainsFunc(a.Shape.Slots(), func(row value.Value) bool {
		return row.Kind() != value.List || row.Keys() != nil ||
			slices.ContainsFunc(row.Slots(), func(cell value.Value) bool { return cell.Kind() == value.List })
	})
}

// gridOf returns the variables of a grid or a list in rows, with -1 for a hole.
func gridOf(a *load.Array) (rows [][]int) {
	lists := a.Shape.Slots()
	if lists[0].Kind() != value.List {
		lists = []value.Value{a.Shape}
	}
	for _, list := range lists {
		var row []int
		for _, cell := range list.Slots() {
			if row = append(row, -1); cell.Kind() == value.Pending {
				row[len(row)-1] = int(cell.Ordinal())
			}
		}
		rows = append(rows, row)
	}
	return rows
}

var indexed = lazy.Regexp(`[\pL\pN_]+\[(\d+, \d+|[\pL\pN_]+)\]`)

// shorten gives the cells in some text their short names.
func (w *writer) shorten(text string) string {
	return indexed().ReplaceAllStringFunc(text, func(cell string) string {
		if short, has := w.short[cell]; has {
			if w.grid != nil && strings.HasPrefix(cell, w.grid.Decl.Text+"[") {
				w.met[w.grid.Vars[0]] = true
			}
			return short
		}
		return cell
	})
}

// plain names a variable in the language, given a `let` for each common. expanded needs none.
func (w *writer) plain(x int) string {
	if i := x - len(w.puzzle.Unknowns); i >= 0 {
		return w.commons[i].name
	}
	return w.puzzle.Name(x)
}

func (w *writer) expanded(x int) string {
	if i := x - len(w.puzzle.Unknowns); i >= 0 {
		return "(" + w.definition(w.commons[i]) + ")"
	}
	return w.puzzle.Name(x)
}

func (w *writer) definition(c common) string {
	switch {
	case c.text != "":
		return c.text
	case c.isCarry():
		return fmt.Sprintf("(%s) / %v", w.sumText(c.sum, w.expanded), c.divisor)
	}
	return w.sumText(c.sum, w.expanded)
}

// spoken names a variable for a reader, and notes that it needs introducing.
func (w *writer) spoken(x int) string {
	w.met[x] = true
	return w.shorten(w.plain(x))
}

func (w *writer) names(vars []int) string {
	var parts []string
	for _, x := range vars {
		parts = append(parts, w.spoken(x))
	}
	return listed(parts, "and")
}

// preamble introduces the cells, sums and carries that the steps mention.
func (w *writer) preamble() (lines []string) {
	if key := w.short[w.keyed]; key != "" {
		lines = append(lines,
			fmt.Sprintf("Each name stands for its number: %s is short for %s, and so on.", key, w.keyed))
	}
	for i, c := range w.commons {
		if met := w.met[len(w.puzzle.Unknowns)+i]; met && c.ratio != "" {
			lines = append(lines, fmt.Sprintf("Write %s for %s, which %s makes a whole number.",
				c.name, w.shorten(c.ratio), w.ruleName(c.of.Stmt)))
		} else if met && !c.isCarry() {
			lines = append(lines, fmt.Sprintf("Write %s for the total that the sums of %s share, such as %s.",
				c.name, w.ruleName(c.of.Stmt), w.spokenSum(c.sum)))
		}
	}
	for _, s := range w.sums {
		if slices.ContainsFunc(s.carries, func(x int) bool { return w.met[x] }) {
			lines = append(lines, w.carryWords(s))
		}
	}
	for _, columns := range w.columns {
		var texts []string
		for _, f := range columns {
			texts = append(texts, w.equationText(f.row, w.spoken))
		}
		lines = append(lines, fmt.Sprintf("Column by column, with whole numbers for the carries, %s says: %s.",
			w.ruleName(columns[0].clues[0].Stmt), strings.Join(texts, "; ")))
	}
	if w.reaches {
		lines = append(lines, "A rule is within reach if it could still hold, going by just the least and greatest "+
			"values of its other unknowns.")
	}
	if w.byTruth {
		lines = append(lines, "In a sum, true counts as 1 and false as 0.")
	}
	if w.byPlace {
		lines = append(lines, "In a sum, a symbol counts as its place in its list, from 1.")
	}
	return append(w.legend(), lines...)
}

func (w *writer) carryWords(s writtenSum) string {
	words := fmt.Sprintf("Set out %s, and number its columns from the right. ", w.shorten(s.String()))
	if len(s.carries) == 1 {
		words += fmt.Sprintf("%s is the carry out of column 1", w.plain(s.carries[0]))
	} else {
		words += fmt.Sprintf("%s is the carry out of column 1, %s that out of column 2", w.plain(s.carries[0]),
			w.plain(s.carries[1]))
	}
	if len(s.carries) > 2 {
		words += ", and so on"
	}
	most := int64(0)
	for _, x := range s.carries {
		most = max(most, w.declared[x].Max())
	}
	return fmt.Sprintf("%s. No carry is more than %d.", words, most)
}

// legend draws the grid with the name of each cell, or its given value, if the steps mention any.
func (w *writer) legend() []string {
	const widest = 12
	if w.grid == nil ||
		!slices.ContainsFunc(slices.Collect(maps.Keys(w.met)), func(x int) bool { return w.place[x] != [2]int{} }) {
		return nil
	}
	rows, start := gridOf(w.grid), newWriter(w.reasoner).fixed
	if len(rows) > widest || len(rows[0]) > widest {
		return []string{fmt.Sprintf("r2c3 is the cell in row 2 and column 3 of %s.", w.grid.Decl.Text)}
	}
	figure := drawGrid(rows, func(x int) string {
		if v, given := start[x]; given && w.short[w.plain(x)] != "" {
			return w.valueOf(x, v).String()
		}
		return w.shorten(w.plain(x))
	})
	return []string{"The cells of " + w.grid.Decl.Text + " are:\n    " + strings.ReplaceAll(figure, "\n", "\n    ")}
}

// drawGrid sets cells out in rows. Rows of different lengths are centred.
func drawGrid(rows [][]int, text func(x int) string) string {
	width, longest := 1, 0
	cells := make([][]string, len(rows))
	for r, row := range rows {
		cells[r], longest = make([]string, len(row)), max(longest, len(row))
		for c, x := range row {
			if cells[r][c] = "_"; x >= 0 {
				cells[r][c] = text(x)
			}
			width = max(width, len([]rune(cells[r][c])))
		}
	}
	var lines []string
	for _, row := range cells {
		for c, cell := range row {
			row[c] = fmt.Sprintf("%*s", width, cell)
		}
		lines = append(lines, strings.Repeat(" ", (longest-len(row))*(width+1)/2)+strings.Join(row, " "))
	}
	return strings.Join(lines, "\n")
}

// unitName says which numbers a fact makes differ: a row, a box, an array, or else them all by name.
func (w *writer) unitName(members []int) string {
	var rows, columns []int
	array := w.puzzle.Unknowns[members[0]].Array
	inGrid, inArray := true, len(members) == len(array.Vars)
	for _, x := range members {
		at, has := w.place[x]
		rows, columns = append(rows, at[0]), append(columns, at[1])
		inGrid, inArray = inGrid && has, inArray && w.puzzle.Unknowns[x].Array == array
	}
	top, bottom, left, right := slices.Min(rows), slices.Max(rows), slices.Min(columns), slices.Max(columns)
	switch {
	case inArray:
		return array.Decl.Text
	case inGrid && top == bottom && len(members) == len(gridOf(w.grid)[top-1]):
		return fmt.Sprint("row ", top)
	case inGrid && left == right && len(members) == len(gridOf(w.grid)):
		return fmt.Sprint("column ", left)
	case inGrid && top < bottom && left < right && len(members) == (bottom-top+1)*(right-left+1):
		return "the box of " + w.spoken(slices.Min(members))
	case w.areLetters(members):
		return "the letters"
	}
	return w.names(members)
}

func (w *writer) areLetters(vars []int) bool {
	return slices.ContainsFunc(w.cliques, func(f *fact) bool {
		return !f.clues[0].IsRule() && slices.Equal(f.members, vars)
	})
}
