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
		e := c.Stmt.Expr
		isPlain := c.IsRule() && e.Form == syntax.Chain && len(e.Ops) == 1 && e.Ops[0] == "=" &&
			(e.Args[0].Form == syntax.Name || e.Args[0].Form == syntax.Index) &&
			!slices.ContainsFunc(e.Args, isWorkedOut)
		if x, v, fixes := core.Equation(c.Node); fixes && x.Op == core.Var && (c.Stmt.Verb == syntax.Find || isPlain) {
			told[x.Index] = v
		}
	}
	return told
}

func isWorkedOut(e *syntax.Expr) bool {
	return e.Decl != nil && e.Decl.Role == syntax.Let ||
		!slices.Contains([]syntax.Form{syntax.Name, syntax.Index, syntax.Literal, syntax.Unary}, e.Form)
}
