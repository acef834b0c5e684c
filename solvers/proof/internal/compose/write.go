package compose

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
)

// edit puts some text in place of a stretch of the puzzle's.
type edit struct {
	from, to int
	text     string
}

// write returns the puzzle with a choice told. Its steps, its symmetries and its known results were about another
// puzzle, and go.
func (c *composer) write(ctx context.Context, k choice) (string, error) {
	p := c.Puzzle
	// A rule would change what a `determines` sees, and not just pick among what that leaves.
	surveys := slices.ContainsFunc(p.Narrowings, func(n load.Narrowing) bool { return n.Stmt.Surveys })
	drawn := map[int]value.Value{}
	var rules, words []string
	for _, i := range k.told {
		switch x := c.Items[i].Variable; {
		case surveys:
			rules, words = append(rules, "keep "+c.clue(i, k)), append(words, c.inWords(i, k))
		case x >= 0 && c.isDrawable(x, k.values[i]):
			drawn[x] = k.values[i]
		default:
			rules, words = append(rules, c.clue(i, k)), append(words, c.inWords(i, k))
		}
	}
	edits := slices.Concat(c.removals(), c.drawings(drawn))
	if _, end := syntax.Opening(p.Source.File()); words != nil {
		edits = append(edits, edit{end, end, comment(words)})
	}
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(b.from-a.from, b.to-a.to) })
	text := p.Source.File()
	for _, e := range edits {
		text = text[:e.from] + e.text + text[e.to:]
	}
	expect := "expect solutions 1"
	if p.Answer != nil {
		answer, err := p.Evaluate(p.NewMachine(ctx), p.Answer, k.solution)
		if err != nil {
			return "", err
		}
		expect = "expect answer " + answer.String()
	}
	credit := fmt.Sprintf("# Composed by `teaser compose`, with the seed %d.", c.Seed)
	if c.Fewest {
		credit += fmt.Sprintf(" No solution is fixed by fewer clues than %d.", len(k.told))
	}
	return strings.TrimRight(text, "\n; ") + "\n\n" +
		strings.Join(slices.Concat([]string{credit}, rules, []string{expect}), "\n") + "\n", nil
}

// comment adds some clues to the puzzle's statement.
func comment(clues []string) string {
	const width = 90
	lines := []string{"# You are told:"}
	for i, clue := range clues {
		if len(lines[len(lines)-1])+len(clue) >= width {
			lines = append(lines, "#")
		}
		lines[len(lines)-1] += " " + clue + map[bool]string{false: ";", true: "."}[i == len(clues)-1]
	}
	return strings.Join(lines, "\n") + "\n"
}

func (c *composer) clue(item int, k choice) string {
	text, v := c.Items[item].Text, k.values[item]
	if line, isLine := c.lineOf(c.Items[item]); isLine {
		text = "sum(" + line.text + ")"
	}
	switch {
	case v.Kind() != value.Truth:
		return text + " = " + v.String()
	case v.IsTrue():
		return text
	case c.Items[item].Variable >= 0:
		return "not " + text
	}
	return "not (" + text + ")"
}

func (c *composer) inWords(item int, k choice) string {
	if line, isLine := c.lineOf(c.Items[item]); isLine {
		return fmt.Sprint(line.words, " adds up to ", k.values[item])
	}
	return c.clue(item, k)
}

// line is a row, a column or a diagonal of a grid, in the language and in words.
type line struct {
	text, words string
	vars        []int
}

// lineOf returns the line that an item adds up, if it does that.
func (c *composer) lineOf(item load.Offer) (_ line, isLine bool) {
	vars := core.Support(item.Nodes...)
	var cells []*core.Node
	for _, x := range vars {
		cells = append(cells, c.Vars[x].Node)
	}
	sum := c.Add(cells...)
	if len(vars) < 2 || slices.ContainsFunc(item.Nodes, func(n *core.Node) bool { return n != sum && !n.Is(1) }) {
		return line{}, false
	}
	for _, l := range linesOf(c.Puzzle.Unknowns[vars[0]].Array) {
		if slices.Equal(l.vars, vars) {
			return l, true
		}
	}
	return line{}, false
}

func linesOf(a *load.Array) (lines []line) {
	width, name := widthOf(a), a.Decl.Text
	if a.Shape.Depth() != 2 || width == 0 {
		return nil
	}
	height := len(a.Vars) / width
	add := func(text, words string, first, step, length int) {
		l := line{text: text, words: words + " of " + name}
		for i := range length {
			l.vars = append(l.vars, a.Vars[first+i*step])
		}
		lines = append(lines, l)
	}
	for r := range height {
		add(fmt.Sprintf("rows(%s)[%d]", name, r+1), fmt.Sprint("row ", r+1), r*width, 1, width)
	}
	for k := range width {
		add(fmt.Sprintf("cols(%s)[%d]", name, k+1), fmt.Sprint("column ", k+1), k, width, height)
	}
	if width == height {
		add("diagonals("+name+")[1]", "the diagonal from the top left", 0, width+1, width)
		add("diagonals("+name+")[2]", "the diagonal from the top right", width-1, width-1, width)
	}
	return lines
}

// widthOf returns the length of the rows of a list or a rectangle that is indexed from 1 and has no holes, or else 0.
func widthOf(a *load.Array) int {
	rows := []value.Value{a.Shape}
	if a.Shape.Kind() != value.List || a.Shape.Keys() != nil || a.Shape.Depth() > 2 {
		return 0
	} else if a.Shape.Depth() == 2 {
		rows = a.Shape.Items()
	}
	if slices.ContainsFunc(rows, func(row value.Value) bool {
		return row.Keys() != nil || int(row.Width())*len(rows) != len(a.Vars)
	}) {
		return 0
	}
	return len(a.Vars) / len(rows)
}

func (c *composer) declaring(a *load.Array) *syntax.Stmt {
	stmts := c.Puzzle.File.Stmts
	return stmts[slices.IndexFunc(stmts, func(s *syntax.Stmt) bool { return slices.Contains(s.Decls, a.Decl) })]
}

// isDrawable reports whether a cell's value can go into its array's picture.
func (c *composer) isDrawable(x int, v value.Value) bool {
	a := c.Puzzle.Unknowns[x].Array
	n, isWhole := v.Int64()
	if !isWhole || v.Kind() != value.Number || n < 0 || c.Puzzle.Unknowns[x].IsListed() ||
		a.Shape.Kind() != value.List {
		return false
	} else if s, cells := c.declaring(a), c.Puzzle.Givens[a.Decl]; a.Decl.Dims != nil {
		return len(s.Decls) == 1 && widthOf(a) > 0 && s.Endless == [2]bool{}
	} else if len(cells) == len(a.Vars) {
		cell := cells[slices.Index(a.Vars, x)]
		return cell.Names == nil && cell.Given == nil
	}
	return false
}

func (c *composer) drawings(drawn map[int]value.Value) (edits []edit) {
	p := c.Puzzle
	for _, a := range p.Arrays {
		cells, marks, widest, isNew := p.Givens[a.Decl], make([]string, len(a.Vars)), 1, false
		for i, x := range a.Vars {
			v, told := drawn[x]
			switch marks[i], isNew = ".", isNew || told; {
			case told && a.Decl.Dims == nil:
				edits = append(edits, edit{int(cells[i].Pos), int(cells[i].Pos) + 1, v.String()})
			case told:
				marks[i] = v.String()
			case len(cells) == len(a.Vars) && cells[i].Given != nil:
				marks[i] = cells[i].Given.Value.String()
			}
			widest = max(widest, len(marks[i]))
		}
		if !isNew || a.Decl.Dims == nil {
			continue
		}
		s, picture := c.declaring(a), " {\n"
		for row := range slices.Chunk(marks, widthOf(a)) {
			picture += " "
			for _, mark := range row {
				picture += fmt.Sprintf(" %*s", widest, mark)
			}
			picture += "\n"
		}
		edits = append(edits, edit{int(s.Expr.End), int(s.End), picture + "}"})
	}
	return edits
}

// removals cuts each statement that is to go, as far as the next one or the comment before that.
func (c *composer) removals() (edits []edit) {
	text := c.Puzzle.Source.File()
	stmts := c.Puzzle.File.Stmts
	goes := func(s *syntax.Stmt) bool {
		isNone := strings.HasSuffix(text[s.Pos:s.End], "none")
		return s.IsStep() || s.Verb == syntax.Expect || s.Verb == syntax.Symmetry && !isNone
	}
	for i, s := range stmts {
		if !goes(s) {
			continue
		}
		to := len(text)
		if i+1 < len(stmts) {
			to = int(stmts[i+1].Pos)
			if k := strings.Index(text[s.End:to], "\n#"); k >= 0 && !goes(stmts[i+1]) && s.Body == nil {
				to = int(s.End) + k + 1
			}
		}
		edits = append(edits, edit{int(s.Pos), to, ""})
	}
	return edits
}
