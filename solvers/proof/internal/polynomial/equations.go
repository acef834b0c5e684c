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
	var system linear.System
	for _, part := range parts {
		if row, ok := e.equation(part); ok && system.Work < maxExpansion {
			if _, consistent := system.Add(row); !consistent {
				return true
			}
		}
	}
	return !slices.ContainsFunc(core.Conjuncts(claim), func(part *core.Node) bool {
		return !slices.Contains(parts, part) && !e.settles(&system, part)
	})
}

// settles reports whether some equations give the subject of a truth a value that makes it true.
func (e *expander) settles(system *linear.System, truth *core.Node) bool {
	subject, set := truth.Membership()
	rest, scale := system.Reduce(e.row(subject))
	return len(rest.Terms) == 0 && e.work <= maxExpansion && rest.Const.Mod(scale).Is(0) &&
		set.Has(rest.Const.Div(scale).Int64())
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
