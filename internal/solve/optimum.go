package solve

import (
	"math/big"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/eval"
	"github.com/teaser/teaser/internal/exact"
	"github.com/teaser/teaser/internal/lower"
	"github.com/teaser/teaser/internal/puzzle"
	"github.com/teaser/teaser/internal/search"
	"github.com/teaser/teaser/internal/syntax"
	"github.com/teaser/teaser/internal/value"
)

// objective is one cost to be minimized.
type objective struct {
	lower.Ratio
	stmt *syntax.Stmt
}

// objectives returns the costs before the first keep. The engines can work with those.
func objectives(p *puzzle.Puzzle) (list []objective) {
	for _, n := range p.Narrowings {
		if n.Stmt.Verb == syntax.Keep {
			break
		}
		for _, cost := range n.Costs {
			list = append(list, objective{cost, n.Stmt})
		}
	}
	return list
}

// excess returns a node with the sign of the cost less the bound.
func (o objective) excess(b *core.Builder, bound *big.Rat) *core.Node {
	return b.Sub(b.Scale(exact.OfBig(bound.Denom()), o.Num), b.Scale(exact.OfBig(bound.Num()), o.Den))
}

func (o objective) at(solution []int64) *big.Rat {
	tape := core.NewTape(o.Num, o.Den)
	tape.Run(solution)
	return new(big.Rat).SetFrac(tape.Value(o.Num).Big(), tape.Value(o.Den).Big())
}

func (r *run) holdAt(o objective, best *big.Rat) {
	r.require(func(b *core.Builder) []*core.Node { return []*core.Node{o.reaches(b, best)} })
}

// reaches returns whether the cost is best, which is nil if there is no solution.
func (o objective) reaches(b *core.Builder, best *big.Rat) *core.Node {
	if best == nil {
		return b.Int(0)
	}
	return b.Eq(o.excess(b, best), b.Int(0))
}

// optimise finds each optimum and makes it a rule. One is nil if there is no solution.
func (r *run) optimise() (optima []*big.Rat, err error) {
	for _, o := range objectives(r.puzzle) {
		best, err := r.minimum(o, []search.Cube{nil})
		if err != nil {
			return nil, err
		}
		r.holdAt(o, best)
		optima = append(optima, best)
	}
	return optima, nil
}

// minimum returns the least cost within some cubes, by asking for ever better solutions.
func (r *run) minimum(o objective, cubes []search.Cube) (best *big.Rat, err error) {
	simple, err := r.simplified()
	if err != nil || simple.Impossible() {
		return nil, err
	}
	// What simplifying has learnt of the domains need not be learnt again for each question.
	narrowed := r.problem.With(func(b *core.Builder) (rules []*core.Node) {
		for x, v := range b.Vars {
			rules = append(rules, b.In(v.Node, simple.Vars[x].Domain))
		}
		return rules
	})
	for _, cube := range cubes {
		ask := func(condition func(b *core.Builder) *core.Node) ([]int64, error) {
			return r.asker().Find(r.ctx, narrowed.With(func(b *core.Builder) []*core.Node { return append(cube.Rules(b), condition(b)) }))
		}
		if bad, err := ask(func(b *core.Builder) *core.Node { return b.Not(o.Defined) }); err != nil {
			return nil, err
		} else if bad != nil {
			return nil, &eval.UndefinedError{At: o.stmt.Expr.Pos, What: "the value to " + string(o.stmt.Verb), Solution: bad}
		}
		if best, err = r.descend(o, best, ask); err != nil {
			return nil, err
		}
	}
	return best, nil
}

// descend improves on best. After some small gains in a row it asks for gains that
// double, so that a wide range takes a number of questions like its number of digits.
func (r *run) descend(o objective, best *big.Rat, ask func(func(*core.Builder) *core.Node) ([]int64, error)) (*big.Rat, error) {
	const patience = 3
	leap := new(big.Rat)
	for streak := 0; ; {
		solution, err := ask(func(b *core.Builder) *core.Node {
			if best == nil {
				return b.Int(1)
			}
			return b.Lt(o.excess(b, new(big.Rat).Sub(best, leap)), b.Int(0))
		})
		switch {
		case err != nil || solution == nil && leap.Sign() == 0:
			return best, err
		case solution == nil:
			leap, streak = new(big.Rat), 0
			continue
		}
		cost := o.at(solution)
		if streak++; streak > patience {
			leap.Sub(best, cost).Add(leap, leap)
		}
		best, r.first = cost, solution
	}
}

// narrow applies every minimize, maximize and keep to a list of solutions, with the plain evaluator.
func (r *run) narrow(solutions [][]int64) (_ [][]int64, err error) {
	slices.SortFunc(solutions, r.order()) // so that an error names the same solution every time
	m := r.puzzle.NewMachine()
	for _, n := range r.puzzle.Narrowings {
		if n.Stmt.Verb == syntax.Keep {
			if solutions, err = r.puzzle.Keep(r.ctx, n.Stmt, solutions); err != nil {
				return nil, err
			}
			continue
		}
		var kept [][]int64
		var best value.Value
		for _, solution := range solutions {
			v, err := valueOf(m, n.Stmt, solution)
			if err != nil {
				return nil, err
			}
			order := value.Compare(v, best)
			if kept == nil || order != 0 && (order > 0) == (n.Stmt.Verb == syntax.Maximize) {
				kept, best = [][]int64{solution}, v
			} else if order == 0 {
				kept = append(kept, solution)
			}
		}
		solutions = kept
	}
	return solutions, r.ctx.Err()
}

// valueOf evaluates an answer or a cost, which must be defined.
func valueOf(m *eval.Machine, s *syntax.Stmt, solution []int64) (value.Value, error) {
	m.Assign(solution)
	v, err := m.Value(s)
	if _, spoilt := v.Spoilt(); spoilt && err == nil {
		what := "the value to " + string(s.Verb)
		if s.Verb == syntax.Answer {
			what = "the answer"
		}
		err = &eval.UndefinedError{At: s.Expr.Pos, What: what, Solution: slices.Clone(solution)}
	}
	return v, err
}
