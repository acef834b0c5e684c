// Package search counts and lists the solutions of a simplified problem by tree search.
//
// Each independent part gets the cheaper of two methods, by estimate: a plan, which is
// a fixed order compiled to loops over bit masks, or a search that propagates and chooses
// as it goes. Planning uses fixed seeds, counted work and integers alone.
package search

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/teaser/teaser/internal/core"
)

// Options adjusts the planning.
type Options struct {
	core.Techniques
	// Sketch stops after the first, cheap plan. It is enough for an order of magnitude.
	Sketch bool
	// Glance does less still, for a problem that another engine may solve.
	Glance bool
	// Declared, if not 0, keeps cubes to the variables below it, so that they mean the
	// same to any other planner.
	Declared int
}

// Solver is a problem with its method chosen. It is never changed, so workers can share it.
type Solver struct {
	problem *core.Problem
	options Options
	methods []*method // the dearest first
	loose   []int     // variables in no rule
	// Cost is the expected work in nanoseconds, and Solutions the expected count.
	Cost, Solutions Size
}

// New plans the search of a simplified problem.
func New(ctx context.Context, p *core.Problem, options Options) (*Solver, error) {
	s := &Solver{problem: p, options: options}
	if p.Impossible() {
		return s, nil
	}
	var parts []*part
	parts, s.loose = partition(p, options.NoParts)
	s.Solutions = SizeOf(1)
	for _, x := range s.loose {
		s.Solutions = s.Solutions.Times(SizeOf(p.Vars[x].Domain.Size()))
	}
	for _, part := range parts {
		m := choose(ctx, part, options)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		s.methods, s.Cost, s.Solutions = append(s.methods, m), s.Cost.Plus(m.cost), s.Solutions.Times(m.solutions)
	}
	slices.SortStableFunc(s.methods, func(a, b *method) int { return compareSizes(b.cost, a.cost) })
	return s, nil
}

// Planned reports whether the dearest part runs in a fixed order.
func (s *Solver) Planned() bool { return len(s.methods) == 0 || s.methods[0].plan != nil }

// Sketched reports whether planning stopped sooner than it would have without Sketch or Glance.
func (s *Solver) Sketched() bool {
	return slices.ContainsFunc(s.methods, func(m *method) bool { return m.sketched })
}

// Order returns the variables in the order that they become known, as far as that is fixed.
func (s *Solver) Order() []int {
	var order []int
	for _, m := range s.methods {
		for _, x := range m.order() {
			order = append(order, m.vars[x].Node.Index)
		}
	}
	return append(order, s.loose...)
}

func (m *method) order() (order []int32) {
	if m.plan == nil {
		for x := range m.vars {
			order = append(order, int32(x))
		}
		return order
	}
	for _, lv := range m.plan.levels {
		order = append(append(order, lv.x), lv.forces...)
	}
	return order
}

// Describe says how the dearest parts are searched.
func (s *Solver) Describe(name func(variable int) string) []string {
	const shown = 3
	var lines []string
	for _, m := range s.methods[:min(shown, len(s.methods))] {
		if m.plan == nil {
			choice := "the most constrained"
			if m.byWays {
				choice = "the rule with the fewest ways left"
			}
			lines = append(lines, fmt.Sprintf("%d unknowns by propagation, branching on %s", len(m.vars), choice))
			continue
		}
		var steps []string
		for _, lv := range m.plan.levels {
			names := []string{name(m.vars[lv.x].Node.Index)}
			for _, y := range lv.forces {
				names = append(names, name(m.vars[y].Node.Index))
			}
			if step := names[0]; len(names) > 1 {
				steps = append(steps, step+" (forces "+strings.Join(names[1:], ", ")+")")
			} else {
				steps = append(steps, step)
			}
		}
		lines = append(lines, "fixed order: "+strings.Join(steps, ", "))
	}
	if len(s.methods) > shown {
		lines = append(lines, fmt.Sprintf("and %d more independent parts", len(s.methods)-shown))
	}
	return lines
}
