package explain

import (
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/solvers/internal/ask"
)

// unmade returns the facts that the puzzle's own have not made, and that are still needed. It has the writer
// cite those that have been made by the claims that made them.
func (e *explainer) unmade(w *writer, facts, ends []*fact) ([]*fact, error) {
	w.byLabel = true
	needed := map[*fact]bool{}
	var need func(f *fact)
	need = func(f *fact) {
		for _, u := range f.uses {
			needed[u] = true
		}
		for _, b := range f.branches {
			for _, inner := range w.lineage(b, b.outcome) {
				need(inner)
			}
		}
	}
	var steps []*fact
	for _, f := range slices.Backward(facts) {
		if !needed[f] && !slices.Contains(ends, f) {
			continue
		}
		claims, err := e.makers(w, f)
		if err != nil {
			return nil, err
		} else if claims != nil {
			w.sources[f] = citation{claims: claims}
			continue
		}
		need(f)
		steps = append(steps, f)
	}
	slices.Reverse(steps)
	return steps, nil
}

// makers returns the fewest of the puzzle's sound steps that say a fact, the latest for choice, or nil if they do not.
func (e *explainer) makers(w *writer, f *fact) ([]*syntax.Stmt, error) {
	truth := w.truthOf(f)
	if truth == nil || e.Made == nil || f.isStrike() {
		return nil, nil
	}
	say := func(claims []*syntax.Stmt) (bool, error) {
		problem := &core.Problem{Builder: w.b.Fork()}
		for _, c := range w.puzzle.Clues {
			if !c.IsRule() {
				problem.Require(c.Node, 0)
			}
		}
		for _, s := range claims {
			problem.Require(w.puzzle.Conditions[s], 0)
		}
		problem.Require(problem.Not(truth), 0)
		stray, err := ask.Asker{Jobs: e.Jobs}.Find(e.ctx, problem)
		return stray == nil, err
	}
	claims := e.Made
	if said, err := say(claims); !said || err != nil {
		return nil, err
	}
	for _, s := range e.Made {
		fewer := slices.DeleteFunc(slices.Clone(claims), func(t *syntax.Stmt) bool { return t == s })
		if said, err := say(fewer); err != nil {
			return nil, err
		} else if said {
			claims = fewer
		}
	}
	if len(claims) == 0 {
		return nil, nil // it follows from the givens alone, but has yet to be said
	}
	return claims, nil
}

// nodeOf returns a variable as a function of the puzzle's unknowns.
func (r *reasoner) nodeOf(x int) *core.Node {
	i := x - len(r.puzzle.Unknowns)
	switch {
	case i < 0:
		return r.b.Vars[x].Node
	case r.commons[i].node != nil:
		return r.commons[i].node
	}
	return r.b.Div(r.sumNode(r.commons[i].sum, r.nodeOf), r.b.Const(r.commons[i].divisor))
}

// truthOf returns what a step is needed for, as a truth about the puzzle's unknowns, or nil if it cannot be had.
func (w *writer) truthOf(f *fact) *core.Node {
	const maxRows = 2000
	switch {
	case f.isAbsurd():
		return w.b.Int(0)
	case f.shape == values:
		return w.b.In(w.nodeOf(f.x), f.set)
	case f.shape == relation:
		return w.b.In(w.sumNode(f.row, w.nodeOf), f.set)
	case f.reason == exhaustive:
		return w.truthOf(&fact{shape: listing, table: startOf(f)})
	case f.shape != listing:
		return f.node
	case f.table.Len() > maxRows || len(f.table.Columns) == 0:
		return nil
	}
	var rows []*core.Node
	for i := range f.table.Len() {
		var cells []*core.Node
		for column, x := range f.table.Columns {
			if !w.isHidden(x) {
				cells = append(cells, w.b.Eq(w.nodeOf(x), w.b.Int(f.table.Row(i)[column])))
			}
		}
		rows = append(rows, w.b.And(cells...))
	}
	return w.b.Or(rows...)
}
