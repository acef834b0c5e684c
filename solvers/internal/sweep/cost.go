package sweep

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/rough"
)

// A cost that is a sum need not be part of the state (Bellman, 1962; Held and Karp, 1962). Assignments
// that reach one state have the same completions, so only the cheapest of them can lead to a cheapest solution.
// A graded sweep keeps those, and so counts and lists just the solutions of least cost.

// maxGraded bounds the states, over all levels, whose least cost is kept.
const maxGraded = 3 << 20

// grading is what a sweep knows of its cost, leaving out the constant term.
type grading struct {
	layers []layer // by depth; nil until the whole has been swept
}

// cost returns what a level adds to the cost, once it has run.
func (lv *level) cost(values []int64) (cost int64) {
	for _, t := range lv.costs {
		cost += t.coef * values[t.reg]
	}
	return cost
}

// isLeast reports whether an assignment of some cost is among the cheapest that reach its state.
func (g *grading) isLeast(depth int, key []byte, cost int64) bool {
	if g == nil || g.layers == nil {
		return true
	}
	all := &g.layers[depth]
	return all.states[all.places[string(key)]].cost == cost
}

// graded returns a sweep of the solutions in which a cost times a sign is least, and that least.
// It returns nil if that would not pay.
func graded(ctx context.Context, p *core.Part, cost *core.Node, sign int64, rival rough.Size) (_ *Sweep, least int64) {
	if cost.NeedsBig() || cost.Op == core.Const {
		return nil, 0
	}
	for _, order := range andBySteps(p, orderFor(p, cost)) {
		s := compile(p, order, cost)
		if s == nil {
			continue
		}
		s.grade(sign)
		w := s.newTrial(ctx, rival)
		if s.Total, s.Work = w.sweep(nil), w.work; w.done {
			continue
		}
		if _, _, k := cost.Linear(); !s.Total.Is(0) {
			s.grading.layers, least = w.layers, sign*k.Int64()+w.layers[len(s.levels)-1].states[0].cost
		}
		return s, least
	}
	return nil, 0
}

func (s *Sweep) grade(sign int64) {
	s.grading = &grading{}
	for _, lv := range s.levels {
		for i := range lv.costs {
			lv.costs[i].coef *= sign
		}
	}
}

// Cheapest returns a solution of least cost of a simplified problem, or nil if it has none.
// It reports false if that would not pay beside a search of some cost.
func Cheapest(ctx context.Context, p *core.Problem, cost *core.Node, rival rough.Size) (solution []int64, done bool) {
	part := &core.Part{Rules: p.Roots(), Techniques: p.Techniques}
	for _, x := range core.Support(append(p.Roots(), cost)...) {
		v := p.Vars[x]
		v.Hidden = false // which matters only to a count
		part.Vars = append(part.Vars, v)
	}
	s, _ := graded(ctx, part, cost, 1, rival)
	if s == nil {
		return nil, false
	} else if s.Total.Is(0) {
		return nil, true
	}
	values := p.LeastValues()
	s.NewWalker(ctx).Each(nil, values, func() bool { solution = values; return false })
	return solution, solution != nil
}

// TryAtOptimum is Try for a part whose widest equation may hold a sum at its least or its greatest.
// It takes nothing on trust: it returns nil unless it finds that the other rules allow no better.
func TryAtOptimum(ctx context.Context, p *core.Part, rival rough.Size) *Sweep {
	rule, sum, total := widestEquation(p)
	if rule == nil || p.HasHidden() || sum.HasCall() {
		return nil
	}
	others := *p
	others.Rules = slices.DeleteFunc(slices.Clone(p.Rules), func(r *core.Node) bool { return r == rule })
	sign := 1 - 2*exact.Bit(total > typical(p, sum))
	if s, least := graded(ctx, &others, sum, sign, rival); s != nil && (s.Total.Is(0) || least == sign*total) {
		return s
	}
	return nil
}

// typical returns the median of a sum over some assignments, whether or not they meet the rules.
func typical(p *core.Part, sum *core.Node) int64 {
	tape, random := core.NewTape(sum), rand.New(rand.NewPCG(14, 15))
	assignment, totals := make([]int64, p.Vars[len(p.Vars)-1].Node.Index+1), make([]int64, 15)
	for i := range totals {
		for _, v := range p.Vars {
			assignment[v.Node.Index] = v.Domain.At(random.Int64N(v.Domain.Size()))
		}
		tape.Run(assignment)
		totals[i] = tape.Last()
	}
	slices.Sort(totals)
	return totals[len(totals)/2]
}

func widestEquation(p *core.Part) (rule, sum *core.Node, total int64) {
	for _, r := range p.Rules {
		form, value, is := core.Equation(r)
		if is && form.Op == core.Sum && !form.NeedsBig() && (sum == nil || form.Values().Size() > sum.Values().Size()) {
			rule, sum, total = r, form, value
		}
	}
	return rule, sum, total
}
