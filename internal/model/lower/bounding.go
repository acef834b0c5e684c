package lower

import (
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/core/bounds"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/model/eval"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
)

// An endless unknown is lowered with bounds beyond any that a domain can have. Most lowerings rest on
// bounds, and so would be wrong further out. Those of polynomials do not, and only they are let through.

// NewEndless adds a whole number that lies in a range, but for the ends that are endless.
func (l *Lowerer) NewEndless(lo, hi int64, endless [2]bool) value.Value {
	v := l.NewUnknown(intset.Between(lo, hi), value.Int(0), false)
	x := l.view(v).num
	x.Large = true
	if endless[0] {
		x.Lo = bounds.Infinity.Neg()
	}
	if endless[1] {
		x.Hi = bounds.Infinity
	}
	return v
}

var exactCalls = []string{"sum", "product", "abs", "min", "max", "len", "rows", "cols", "diagonals", "lines", "cells",
	"blocks", "windows", "across", "down", "pairs", "adjacent", "around", "zip", "places", "first", "last"}

// requireExact refuses an operation whose lowering could rest on the bounds of an endless unknown.
// A comparison may fold on them, so it must be a rule by itself, where that only loses the rule.
func (l *Lowerer) requireExact(e *syntax.Expr, args []value.Value) {
	isLarge := func(v value.Value) bool {
		return slices.ContainsFunc(l.Nodes(v), func(n *core.Node) bool { return n.Large })
	}
	if !slices.ContainsFunc(args, isLarge) {
		return
	}
	if l.AnySize && isExactAtAnySize(e, args) && !slices.ContainsFunc(args, l.isVast) {
		return
	} else if l.AnySize && e.Form == syntax.Chain {
		eval.TooLarge("this could be compared only with its bounds")
	}
	var isExact bool
	switch e.Form {
	case syntax.Terms, syntax.Unary, syntax.ListOf:
		isExact = true
	case syntax.Index:
		isExact = !slices.ContainsFunc(args[1:], isLarge)
	case syntax.Chain:
		isExact = e == l.conjunct &&
			!slices.ContainsFunc(args, func(v value.Value) bool { return !l.view(v).isScalar() })
	case syntax.Binary:
		isExact = e.Text == "*" || e.Text == "/" || e.Text == "^" && args[1].IsConstant() ||
			e.Text == "in" && e == l.conjunct && args[1].IsConstant()
	case syntax.Call:
		isExact = e.Decl != nil && e.Decl.Recursion == nil || e.Decl == nil && (slices.Contains(exactCalls, e.Text) ||
			e == l.conjunct && (e.Text == "increasing" || e.Text == "same"))
	}
	if !isExact {
		eval.TooLarge("this cannot be written out for numbers of any size")
	}
}

// isExactAtAnySize reports whether an operation could only rest on the bounds of an endless unknown if it met a number
// as vast.
func isExactAtAnySize(e *syntax.Expr, args []value.Value) bool {
	switch {
	case e.Form == syntax.Chain:
		return true
	case e.Form == syntax.Binary && (e.Text == "mod" || e.Text == "div" || e.Text == "in" || e.Text == "not in"):
		return args[1].IsConstant()
	case e.Form == syntax.Binary:
		return e.Text == "divides" && args[0].IsConstant()
	case e.Form != syntax.Call || e.Decl != nil:
		return false
	}
	return slices.Contains([]string{"even", "odd", "prime", "square", "cube", "whole", "distinct", "same", "gcd"},
		e.Text) ||
		e.Text == "congruent" && args[2].IsConstant()
}

// isVast reports whether a value has a bound that is neither an ordinary number nor plainly no bound.
func (l *Lowerer) isVast(v value.Value) bool {
	const ordinary, endless = 100, 250 // in bits
	isVast := func(n exact.Int) bool { return n.BitLen() > ordinary }
	if v.IsConstant() {
		if _, _, isRange := v.Range(); isRange {
			return false
		}
		return slices.ContainsFunc(value.Flatten(nil, v), func(leaf value.Value) bool {
			return leaf.Kind() == value.Number && max(leaf.Rat().Num().BitLen(), leaf.Rat().Denom().BitLen()) > ordinary
		})
	}
	return slices.ContainsFunc(l.Nodes(v), func(n *core.Node) bool {
		unlimited := func(end exact.Int, sign int) bool { return end.Sign() == sign && end.BitLen() > endless }
		return isVast(n.K) || slices.ContainsFunc(n.Coefs, isVast) ||
			isVast(n.Lo) && !unlimited(n.Lo, -1) || isVast(n.Hi) && !unlimited(n.Hi, 1)
	})
}
