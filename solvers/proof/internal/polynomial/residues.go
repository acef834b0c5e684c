package polynomial

import (
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/maths/linear"
)

// FollowsByResidues reports whether some truths leave the subject of a claim a remainder that makes it true. The
// divisors that it tries are those that they speak of, and 2 and 10.
func FollowsByResidues(truths []*core.Node, claim *core.Node) bool {
	const maxModuli = 12
	e, moduli := expanderFor(append(slices.Clip(truths), claim)...), []int64{2, 10}
	var rows []linear.Row
	for _, part := range conjuncts(truths) {
		subject, set := part.Membership()
		if row, ok := e.equation(part); ok {
			rows = append(rows, row)
		} else if set = set.Intersect(subject.Values()); set.Stride() > 1 {
			_, remainder := e.divide(subject, set.Stride())
			rows = append(rows, plus(remainder, exact.Of(-exact.FloorMod(set.Min(), set.Stride())), e.monomial()))
			moduli = append(moduli, set.Stride())
		}
	}
	subject, set := claim.Membership()
	form, refused := e.row(subject), subject.Values().Without(set)
	moduli = append(moduli, set.Intersect(subject.Values()).Stride(), refused.Stride())
	for _, n := range core.Below(append(slices.Clip(truths), claim)...) {
		moduli = append(moduli, Divisor(n))
	}
	moduli = slices.Compact(slices.Sorted(slices.Values(moduli)))
	return e.work <= maxExpansion && slices.ContainsFunc(moduli[:min(len(moduli), maxModuli)], func(m int64) bool {
		if m < 2 {
			return false
		}
		l := lattice{exact.Of(m), map[int]linear.Row{}}
		if slices.ContainsFunc(rows, func(row linear.Row) bool { return !l.add(row) }) {
			return true
		}
		residue, known := l.residue(form)
		return known && !slices.ContainsFunc(refused, func(r intset.Range) bool {
			return exact.FloorMod(residue-r.Lo, m) <= r.Hi-r.Lo
		})
	})
}

// lattice is rows that are each a multiple of a modulus, in echelon form (Howell, 1986).
type lattice struct {
	modulus exact.Int
	pivots  map[int]linear.Row
}

func (l lattice) pivot(column int) linear.Row {
	if row, found := l.pivots[column]; found {
		return row
	}
	return linear.Row{Terms: []linear.Term{{Column: column, Coef: l.modulus}}}
}

func (l lattice) reduced(row linear.Row) linear.Row {
	out := linear.Row{Const: row.Const.Mod(l.modulus)}
	for _, t := range row.Terms {
		if t.Coef = t.Coef.Mod(l.modulus); !t.Coef.Is(0) {
			out.Terms = append(out.Terms, t)
		}
	}
	return out
}

// add reports whether the rows can still hold together.
func (l lattice) add(row linear.Row) bool {
	for row = l.reduced(row); len(row.Terms) > 0; {
		column := row.Terms[0].Column
		pivot := l.pivot(column)
		for !row.Coef(column).Is(0) {
			pivot, row = row, l.reduced(plus(pivot, pivot.Coef(column).Div(row.Coef(column)).Neg(), row))
		}
		l.pivots[column] = pivot
	}
	return row.Const.Is(0)
}

func (l lattice) residue(row linear.Row) (residue int64, known bool) {
	for row = l.reduced(row); len(row.Terms) > 0; {
		lead := row.Terms[0]
		pivot := l.pivot(lead.Column)
		if !lead.Coef.Mod(pivot.Terms[0].Coef).Is(0) {
			return 0, false
		}
		row = l.reduced(plus(row, lead.Coef.Div(pivot.Terms[0].Coef).Neg(), pivot))
	}
	return row.Const.Int64(), true
}
