package polynomial

import (
	"fmt"
	"maps"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/core/bounds"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/linear"
)

// span is a sum that lies between two ends, which may be infinite.
type span struct {
	subject *core.Node
	core.Interval
}

// spanOf returns the bounds that a truth sets, if it sets any.
func spanOf(truth *core.Node) (_ span, ok bool) {
	switch atom, negated := truth.Literal(); {
	case atom.Op == core.AtMostZero && negated:
		return span{atom.Args[0], core.Interval{Lo: exact.Of(1), Hi: bounds.Infinity}}, true
	case atom.Op == core.AtMostZero:
		return span{atom.Args[0], core.Interval{Lo: bounds.Infinity.Neg()}}, true
	}
	subject, set := truth.Membership()
	if set = set.Intersect(subject.Values()); len(set) == 0 {
		return span{subject, core.Interval{Lo: exact.Of(1)}}, true
	}
	return span{subject, core.Interval{Lo: exact.Of(set.Min()), Hi: exact.Of(set.Max())}}, !subject.Large
}

// Contradict reports whether the equations and inequalities among some truths add up to something false.
func Contradict(truths []*core.Node) bool {
	const maxRows = 400
	var spans []span
	for _, part := range conjuncts(truths) {
		if s, ok := spanOf(part); ok {
			spans = append(spans, s)
		}
	}
	e := newExpander()
	e.shifts = shiftsOf(spans)
	var rows []linear.Row // each is at most 0
	for _, s := range spans {
		rows = append(rows, between(e.row(s.subject), s.Interval)...)
	}
	rows = append(rows, e.multiples(rows)...)
	rows = append(rows, e.vertices(rows)...)
	rows = append(rows, e.axioms()...)
	if e.work > maxExpansion || len(rows) > maxRows {
		return false
	}
	work := maxExpansion
	return slices.ContainsFunc(linear.Project(rows, -1, &work),
		func(row linear.Row) bool { return row.Const.Sign() > 0 })
}

func negated(row linear.Row) linear.Row { return plus(linear.Row{}, exact.Of(-1), row) }

// isBound is stricter than bounds.IsFinite, as a sum of endless unknowns has ends that are a little off infinity.
func isBound(end exact.Int) bool { return end.BitLen() < bounds.Infinity.BitLen()*2/3 }

func between(row linear.Row, v core.Interval) (rows []linear.Row) {
	if isBound(v.Lo) {
		rows = append(rows, plus(linear.Row{Const: v.Lo}, exact.Of(-1), row))
	}
	if isBound(v.Hi) {
		rows = append(rows, plus(linear.Row{Const: v.Hi.Neg()}, exact.Of(1), row))
	}
	return rows
}

// shiftsOf counts each endless variable from its bound. So n² - n, where n is 1 + t, is t² + t and plainly not
// negative.
func shiftsOf(spans []span) map[*core.Node]shift {
	known := map[*core.Node]core.Interval{}
	for _, s := range spans {
		for _, n := range core.Below(s.subject) {
			if _, seen := known[n]; !seen && n.Op == core.Var && n.Large {
				known[n] = n.Interval
			}
		}
		if atoms, coefs, k := s.subject.Linear(); len(atoms) == 1 && atoms[0].Op == core.Var && coefs[0].Within(1) {
			if v, endless := known[atoms[0]]; endless {
				own := core.Interval{Lo: s.Lo.Sub(k), Hi: s.Hi.Sub(k)}.Scaled(coefs[0])
				known[atoms[0]] = core.Interval{Lo: v.Lo.Max(own.Lo), Hi: v.Hi.Min(own.Hi)}
			}
		}
	}
	shifts := map[*core.Node]shift{}
	for x, v := range known {
		if isBound(v.Lo) {
			shifts[x] = shift{v.Lo, exact.Of(1)}
		} else if isBound(v.Hi) {
			shifts[x] = shift{v.Hi, exact.Of(-1)}
		}
	}
	return shifts
}

// multiples returns rows times what makes them speak of the products that there are. Any factor will do for an
// equation, which is a row and its negation.
func (e *expander) multiples(rows []linear.Row) (more []linear.Row) {
	stated := map[string]bool{}
	for _, row := range rows {
		stated[row.Key()] = true
	}
	products := slices.Clone(e.products)
	for _, row := range rows {
		isEquation, done := stated[negated(row).Key()], map[string]bool{}
		for _, rest := range e.cofactors(row, products) {
			if key := fmt.Sprint(rest); !done[key] && (isEquation || e.rangeOf(rest).Lo.Sign() >= 0) {
				done[key], more = true, append(more, e.times(row, e.monomial(rest...)))
			}
		}
	}
	return more
}

// cofactors returns what is left of some products without a factor that a row has alone.
func (e *expander) cofactors(row linear.Row, products [][]factor) (list [][]factor) {
	for _, t := range row.Terms {
		for _, product := range products {
			own := e.products[t.Column]
			if i := slices.Index(product, own[0]); len(own) == 1 && len(product) > 1 && i >= 0 {
				list = append(list, slices.Delete(slices.Clone(product), i, i+1))
			}
		}
	}
	return list
}

// vertices returns, for each quadratic in one factor, that no whole number lies between those next to its vertex.
func (e *expander) vertices(rows []linear.Row) (more []linear.Row) {
	for _, row := range rows {
		for _, t := range row.Terms {
			if product := e.products[t.Column]; len(product) == 2 && product[0] == product[1] {
				x := e.monomial(product[0])
				below := row.Coef(x.Terms[0].Column).Neg().Div(t.Coef.Add(t.Coef))
				gap := plus(x, below.Neg(), e.monomial())
				for _, side := range []int64{-1, 1} {
					more = append(more, negated(e.times(gap, plus(gap, exact.Of(side), e.monomial()))))
				}
			}
		}
	}
	return more
}

// axioms returns what is true of the columns in any case.
func (e *expander) axioms() (rows []linear.Row) {
	var squared []linear.Row
	for _, product := range slices.Clone(e.products) {
		rows = append(rows, between(e.monomial(product...), e.rangeOf(product))...)
		if remainder, found := e.remainders[product[0]]; found && len(product) == 1 {
			rows = append(rows, between(remainder, core.Interval{Hi: exact.Of(product[0].value - 1)})...)
		}
		if len(product) == 2 && product[0] == product[1] &&
			e.nodes[product[0].node].Op == core.Var && product[0].value == 0 {
			squared = append(squared, e.row(e.nodes[product[0].node]))
		}
	}
	for _, id := range slices.Sorted(maps.Keys(e.nodes)) {
		if n := e.nodes[id]; n.Op == core.Mul && len(n.Args) == 2 && n.Args[0] == n.Args[1] {
			rows = append(rows, negated(e.row(n)))
		}
	}
	for i, x := range squared {
		for _, y := range squared[:i] {
			sum, gap := plus(x, exact.Of(1), y), plus(x, exact.Of(-1), y)
			rows = append(rows, negated(e.times(sum, sum)), negated(e.times(gap, gap)))
		}
	}
	return rows
}

func (e *expander) rangeOf(product []factor) core.Interval {
	v := core.Interval{Lo: exact.Of(1), Hi: exact.Of(1)}
	for i := 0; i < len(product); i++ {
		own := e.rangeOfFactor(product[i])
		if i+1 < len(product) && product[i+1] == product[i] {
			own, i = times(own, own), i+1
			own.Lo = own.Lo.Max(exact.Of(0))
		}
		v = times(v, own)
	}
	return v
}

func (e *expander) rangeOfFactor(f factor) core.Interval {
	switch n := e.nodes[f.node]; {
	case f.indicator:
		return core.Interval{Hi: exact.Of(1)}
	case f.value > 0 && !n.Large:
		return core.Interval{Lo: n.Lo.Div(exact.Of(f.value)), Hi: n.Hi.Div(exact.Of(f.value))}
	case f.value > 0:
		return core.Interval{Lo: bounds.Infinity.Neg(), Hi: bounds.Infinity}
	case e.shifts[n].sign.Sign() != 0:
		return core.Interval{Hi: bounds.Infinity}
	default:
		return n.Interval
	}
}

func times(a, b core.Interval) core.Interval {
	p, q := a.Scaled(b.Lo), a.Scaled(b.Hi)
	return core.Interval{Lo: p.Lo.Min(q.Lo), Hi: p.Hi.Max(q.Hi)}
}
