package load

import (
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/model/syntax"
)

// Told returns the numbers of the variables that a picture, or a rule such as `D = 5`, gives outright.
func (p *Puzzle) Told() map[int]int64 {
	told := map[int]int64{}
	for _, c := range p.Clues {
		isPlain := c.Stmt.Verb == syntax.Find || c.IsRule() && statesOneValue(c.Stmt.Expr)
		if x, v, fixes := core.Equation(c.Node); fixes && x.Op == core.Var && isPlain {
			told[x.Index] = v
		}
	}
	return told
}

// statesOneValue reports whether a rule is such as `g[1, 2] = 5`, `f = 2/5`, `lit` or `not lit`.
func statesOneValue(e *syntax.Expr) bool {
	isCell := func(e *syntax.Expr) bool { return (e.Form == syntax.Name || e.Form == syntax.Index) && !isWorkedOut(e) }
	switch {
	case e.Form == syntax.Unary:
		return isCell(e.Args[0])
	case e.Form == syntax.Chain && slices.Equal(e.Ops, []string{"="}):
		return isCell(e.Args[0]) && !isWorkedOut(e.Args[1])
	}
	return isCell(e)
}

// CellsOf returns the cell of a picture for each of an array's variables, or nil if they do not each have one.
func (p *Puzzle) CellsOf(a *Array) []syntax.Cell {
	cells := slices.DeleteFunc(slices.Clone(p.Givens[a.Decl]), func(c syntax.Cell) bool { return c.Hole })
	if len(cells) != len(a.Vars) {
		return nil
	}
	return cells
}

// Repeats returns the name that a picture shows in each cell that only repeats another unknown.
func (p *Puzzle) Repeats() map[int]string {
	names := map[int]string{}
	for _, a := range p.Arrays {
		for i, cell := range p.CellsOf(a) {
			if e := cell.Given; e != nil && e.Decl != nil &&
				(e.Decl.Role == syntax.CellName || e.Decl.Role == syntax.Unknown) {
				names[a.Vars[i]] = e.Text
			}
		}
	}
	return names
}

func isWorkedOut(e *syntax.Expr) bool {
	if e.Form == syntax.Binary && e.Text == "/" {
		return slices.ContainsFunc(e.Args, isWorkedOut)
	}
	return e.Decl != nil && e.Decl.Role == syntax.Let ||
		!slices.Contains([]syntax.Form{syntax.Name, syntax.Index, syntax.Literal, syntax.Unary}, e.Form)
}
