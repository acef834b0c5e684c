package polynomial

import (
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/linear"
)

func conjuncts(truths []*core.Node) (parts []*core.Node) {
	for _, truth := range truths {
		parts = append(parts, core.Conjuncts(truth)...)
	}
	return parts
}

// expanderFor returns an expander that writes each small variable which some equations test as a sum over its values.
func expanderFor(truths ...*core.Node) *expander {
	e := newExpander()
	var forms []*core.Node
	for _, part := range conjuncts(truths) {
		if form, _, ok := core.Equation(part); ok && (form.Op != core.Var || !form.IsTruth()) {
			forms = append(forms, form)
		}
	}
	for _, n := range core.Below(forms...) {
		if (n.Op == core.In || n.Op == core.Lookup) && n.Args[0].Op == core.Var {
			e.tested[n.Args[0]] = true
		}
	}
	return e
}

// Follows reports whether a claim is made of equations that those among some truths add up to, or those are absurd.
func Follows(truths []*core.Node, claim *core.Node) bool {
	e, parts := expanderFor(append(slices.Clip(truths), claim)...), conjuncts(truths)
	system, consistent := e.solve(parts)
	return !consistent || !slices.ContainsFunc(core.Conjuncts(claim), func(part *core.Node) bool {
		return !slices.Contains(parts, part) && !e.settles(system, part)
	})
}

// settles reports whether some equations give the subject of a truth a value that makes it true.
func (e *expander) settles(system *linear.System, truth *core.Node) bool {
	subject, set := truth.Membership()
	value, known := e.valueOf(system, subject)
	return known && set.Has(value.Int64())
}

// equation returns the polynomial that a truth makes 0, if there is one and it is short enough.
func (e *expander) equation(truth *core.Node) (row linear.Row, ok bool) {
	form, value, ok := core.Equation(truth)
	if ok {
		row = plus(e.row(form), exact.Of(-value), e.monomial())
	} else if total, known := truth.Total(); known {
		row, ok = linear.Row{Const: total.Neg()}, true
		for _, a := range truth.Args {
			row = plus(row, exact.Of(1), e.row(a))
		}
	}
	return row, ok && e.work <= maxExpansion && len(row.Terms) <= maxTerms
}

// Value returns what the equations among some truths make a number, if they agree with each other and settle it.
func Value(truths []*core.Node, number *core.Node) (value exact.Int, known bool) {
	e := newExpander()
	system, consistent := e.solve(conjuncts(truths))
	value, known = e.valueOf(system, number)
	return value, known && consistent
}

func (e *expander) solve(truths []*core.Node) (_ *linear.System, consistent bool) {
	system := &linear.System{}
	for _, truth := range truths {
		if row, ok := e.equation(truth); ok && system.Work < maxExpansion {
			if _, consistent := system.Add(row); !consistent {
				return system, false
			}
		}
	}
	return system, true
}

func (e *expander) valueOf(system *linear.System, number *core.Node) (value exact.Int, known bool) {
	rest, scale := system.Reduce(e.row(number))
	return rest.Const.Div(scale), len(rest.Terms) == 0 && e.work <= maxExpansion && rest.Const.Mod(scale).Is(0)
}
