package compose

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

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
		strings.Join(slices.Concat([]string{credit}, rules, c.rings(), []string{expect}), "\n") + "\n", nil
}

// rings draws what was a ring by a symmetry that has gone.
func (c *composer) rings() (stmts []string) {
	for _, ring := range c.Puzzle.Rings() {
		a := c.Puzzle.Unknowns[ring[0]].Array
		if slices.Equal(a.Vars, ring) {
			stmts = append(stmts, "draw ring("+a.Decl.Text+")")
		} else {
			stmts = append(stmts, "draw ring("+c.listOf(ring)+")")
		}
	}
	return stmts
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
	} else if s, cells := c.declaring(a), c.Puzzle.CellsOf(a); a.Decl.Dims != nil {
		return len(s.Decls) == 1 && widthOf(a) > 0 && s.Endless == [2]bool{}
	} else if cells != nil {
		cell := cells[slices.Index(a.Vars, x)]
		return cell.Names == nil && cell.Given == nil
	}
	return false
}

func (c *composer) drawings(drawn map[int]value.Value) (edits []edit) {
	p := c.Puzzle
	for _, a := range p.Arrays {
		cells, marks, widest, isNew := p.CellsOf(a), make([]string, len(a.Vars)), 1, false
		for i, x := range a.Vars {
			v, told := drawn[x]
			switch marks[i], isNew = ".", isNew || told; {
			case told && a.Decl.Dims == nil:
				edits = append(edits, edit{int(cells[i].Pos), int(cells[i].Pos) + 1, v.String()})
			case told:
				marks[i] = v.String()
			case cells != nil && cells[i].Given != nil:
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
