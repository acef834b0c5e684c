package explain

import (
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/core/presolve"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/linear"
	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/model/value"
	"github.com/teaser/teaser/solvers/proof/internal/table"
)

// take files one truth that a clue gives. Nothing is forced of helpers, so only an argument has their rules.
func (r *reasoner) take(c load.Clue, truth *core.Node) *fact {
	vars := core.Support(truth)
	if r.arguing == nil && r.hasHelper(c.Node) {
		return nil
	}
	symbolic := slices.ContainsFunc(vars, func(x int) bool {
		if r.arguing == nil {
			return r.puzzle.Unknowns[x].CountsFromOne()
		}
		return !r.isNumber(x) && (r.puzzle.Unknowns[x].IsListed() || len(vars) < 3)
	})
	f := r.record(&fact{reason: given, clues: []load.Clue{c}})
	row, set, isLinear := linearOf(truth)
	switch subject, allowed := truth.Membership(); {
	case subject.Op == core.Var:
		f.shape, f.x, f.set = values, subject.Index, allowed.Intersect(r.declared[subject.Index])
		if old := r.known[f.x]; old != nil {
			f.set, f.clues = f.set.Intersect(old.set), slices.Concat(old.clues, f.clues)
		}
		r.accept(f)
	case r.arguing != nil && table.IsApart(truth):
		f.shape, f.members, r.cliques = apart, vars, append(r.cliques, f)
	case isLinear && (!symbolic || len(vars) == 0) &&
		(slices.Equal(set, zero) || r.arguing == nil || r.areNumbers(vars)):
		f.shape, f.row, f.set = relation, row, set
		if f.isEquation() {
			f.row = oriented(row)
		}
		r.relations = append(r.relations, f)
		if f.isAbsurd() {
			r.absurdity = f
		}
	case isClique(truth):
		f.shape, f.members, r.cliques = apart, vars, append(r.cliques, f)
	default:
		f.shape, f.node, f.members, r.rules = rule, truth, vars, append(r.rules, f)
	}
	return f
}

// takeRecognised files the distinctness that one statement spells in another way.
func (r *reasoner) takeRecognised(clues []load.Clue) {
	for len(clues) > 0 {
		n := 1
		for n < len(clues) && clues[n].Stmt == clues[0].Stmt {
			n++
		}
		stated := r.puzzle.Problem(clues[:n])
		for _, truth := range presolve.Recognise(stated).Roots() {
			if isClique(truth) && !slices.Contains(stated.Roots(), truth) && !r.hasHelper(stated.Roots()...) {
				r.take(clues[0], truth)
			}
		}
		clues = clues[n:]
	}
}

func isClique(truth *core.Node) bool {
	return truth.Op == core.Distinct && !slices.ContainsFunc(truth.Args, func(a *core.Node) bool {
		return a.Op != core.Var
	})
}

func (r *reasoner) hasHelper(truths ...*core.Node) bool {
	return slices.ContainsFunc(core.Support(truths...), func(x int) bool { return r.puzzle.Unknowns[x].Array.Helper })
}

// oriented returns an equation in lowest terms, with most of its terms positive.
func oriented(row linear.Row) linear.Row {
	balance := 0
	for _, t := range row.Primitive().Terms {
		balance += t.Coef.Sign()
	}
	if balance < 0 {
		return scaled(exact.Of(-1), row.Primitive())
	}
	return row.Primitive()
}

func equationKey(row linear.Row) string { return row.Primitive().Key() }

func (r *reasoner) isNumber(x int) bool {
	return x >= len(r.puzzle.Unknowns) ||
		!r.puzzle.Unknowns[x].IsListed() && r.puzzle.Unknowns[x].Value(r.declared[x].Min()).Kind() == value.Number
}

func (r *reasoner) areNumbers(vars []int) bool {
	return !slices.ContainsFunc(vars, func(x int) bool { return !r.isNumber(x) })
}

// isSymbol reports whether a variable is one. In a sum it counts as its place, from 1, which is 1 more than its number.
func (r *reasoner) isSymbol(x int) bool {
	return x < len(r.puzzle.Unknowns) && !r.puzzle.Unknowns[x].IsListed() &&
		r.puzzle.Unknowns[x].Value(r.declared[x].Min()).Kind() == value.Symbol
}

// isHidden reports whether a variable is a helper, or is named for some. No claim can speak of it.
func (r *reasoner) isHidden(x int) bool {
	if i := x - len(r.puzzle.Unknowns); i >= 0 {
		return slices.ContainsFunc(columnsOf(r.commons[i].sum), r.isHidden)
	}
	return r.puzzle.Unknowns[x].Array.Helper
}
