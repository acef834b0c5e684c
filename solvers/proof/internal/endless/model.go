package endless

import (
	"context"
	"errors"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/core/bounds"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/solvers/proof/internal/polynomial"
)

// model is a finite problem that has a solution for each of the question's. It keeps of each vast number only its
// remainder by one modulus, and of each comparison of such numbers only the outcome, which is free to be anything.
type model struct {
	*question
	finite   *core.Problem
	modulus  int64
	small    *core.Rewriter
	residues map[*core.Node]*core.Node
	// comparisons are of vast numbers, and inputs are the small nodes that vast ones are made from.
	comparisons, inputs []*core.Node
}

func (q *question) newModel(modulus int64) *model {
	m := &model{
		question: q, finite: &core.Problem{Builder: core.NewBuilder()}, modulus: modulus,
		residues: map[*core.Node]*core.Node{},
	}
	m.small = &core.Rewriter{Into: m.finite.Builder, Replace: m.replace}
	for _, truth := range q.truths {
		m.require(truth)
	}
	for _, n := range core.Below(m.comparisons...) {
		for _, a := range n.Args {
			if a.Op != core.Const && isVast(n) && !a.Large && !slices.Contains(m.inputs, a) {
				m.inputs = append(m.inputs, a)
			}
		}
	}
	m.linkNarrowGaps()
	return m
}

func (m *model) require(truth *core.Node) { m.finite.Require(m.finite.Truth(m.small.Copy(truth)), 0) }

func (m *model) replace(n *core.Node) *core.Node {
	d := polynomial.Divisor(n)
	switch {
	case n.Op == core.Var:
		return m.finite.NewVar(n.Set, false)
	case !slices.ContainsFunc(n.Args, isVast):
		return nil
	case n.Op == core.Mod && d > 0 && m.modulus%d == 0:
		return m.finite.Mod(m.residue(n.Args[0]), m.finite.Int(d))
	case n.Op == core.AtMostZero:
		m.comparisons = append(m.comparisons, n)
	case n.Op == core.Mod && d > 0:
		m.inputs = append(m.inputs, n)
	}
	return m.finite.NewVar(n.Values(), false)
}

// residue returns the remainder of any node.
func (m *model) residue(n *core.Node) *core.Node {
	if r := m.residues[n]; r != nil {
		return r
	}
	f, modulus := m.finite, exact.Of(m.modulus)
	reduce := func(x *core.Node) *core.Node { return f.Mod(x, f.Const(modulus)) }
	var r *core.Node
	switch {
	case !isVast(n):
		r = reduce(m.small.Copy(n))
	case n.Op == core.Sum:
		r = f.Const(n.K.Mod(modulus))
		for i, a := range n.Args {
			r = f.Add(r, f.Scale(n.Coefs[i].Mod(modulus), m.residue(a)))
		}
		r = reduce(r)
	case n.Op == core.Mul:
		r = f.Int(1)
		for _, a := range n.Args {
			r = reduce(f.Mul(r, m.residue(a)))
		}
	case n.Op == core.If:
		r = f.If(f.Truth(m.small.Copy(n.Args[0])), m.residue(n.Args[1]), m.residue(n.Args[2]))
	default:
		r = f.NewVar(intset.Between(0, m.modulus-1), false)
	}
	if m.residues[n] = r; n.Op == core.Div && polynomial.Divisor(n) > 0 && isVast(n) {
		whole := f.Add(f.Scale(n.Args[1].K, r), m.small.Copy(m.Mod(n.Args[0], n.Args[1])))
		f.Require(f.Eq(reduce(whole), m.residue(n.Args[0])), 0)
	}
	return r
}

// linkNarrowGaps says which remainders a sum can have between two bounds that are near, as in an equation.
func (m *model) linkNarrowGaps() {
	type limit struct {
		unit  *core.Node
		at    exact.Int
		holds *core.Node
	}
	var lows, highs []limit
	for _, c := range m.comparisons {
		sum := c.Args[0]
		unit := m.Unit(sum)
		if k, rises := m.Sub(sum, unit).Constant(); rises {
			highs = append(highs, limit{unit, k.Neg(), c})
			lows = append(lows, limit{unit, exact.Of(1).Sub(k), m.Not(c)})
		} else if k, falls := m.Add(sum, unit).Constant(); falls {
			lows, highs = append(lows, limit{unit, k, c}), append(highs, limit{unit, k.Sub(exact.Of(1)), m.Not(c)})
		}
		if isBound(unit.Lo) {
			lows = append(lows, limit{unit, unit.Lo, m.Int(1)})
		}
		if isBound(unit.Hi) {
			highs = append(highs, limit{unit, unit.Hi, m.Int(1)})
		}
	}
	f := m.finite
	for _, lo := range lows {
		for _, hi := range highs {
			if gap := hi.at.Sub(lo.at); lo.unit == hi.unit && gap.Cmp(exact.Of(m.modulus-1)) < 0 {
				above := f.Mod(f.Sub(m.residue(lo.unit), f.Const(lo.at)), f.Int(m.modulus))
				both := f.And(f.Truth(m.small.Copy(lo.holds)), f.Truth(m.small.Copy(hi.holds)))
				f.Require(f.Implies(both, f.Le(above, f.Const(gap))), 0)
			}
		}
	}
}

// refute reports whether the question has no solution. It takes each solution of the model in turn, shows that its
// outcomes cannot be had together, and rules those out of the model, which so never loses a true solution.
func (m *model) refute(ctx context.Context, cases int, searching bool) (bool, error) {
	watched := slices.Concat(m.comparisons, m.inputs)
	var copies []*core.Node
	for _, n := range watched {
		copies = append(copies, m.small.Copy(n))
	}
	for range cases {
		solution, err := m.asker.Find(ctx, m.finite.Clone())
		if solution == nil {
			return err == nil, err
		}
		tape := core.NewTape(copies...)
		tape.Run(solution)
		outcomes := make([]outcome, len(watched))
		for i, n := range watched {
			outcomes[i] = outcome{n, tape.Value(copies[i])}
		}
		if outcomes, err = m.clash(ctx, outcomes, searching); outcomes == nil {
			return false, err
		}
		var together []*core.Node
		for _, o := range outcomes {
			together = append(together, m.finite.Eq(m.small.Copy(o.node), m.finite.Const(o.value)))
		}
		m.finite.Require(m.finite.Not(m.finite.And(together...)), 0)
	}
	return false, nil
}

// outcome is a node with its value in a solution of the model.
type outcome struct {
	node  *core.Node
	value exact.Int
}

// clash returns a few of some outcomes that the question's solutions cannot have together, or nil.
func (m *model) clash(ctx context.Context, outcomes []outcome, searching bool) ([]outcome, error) {
	clashes := func(some []outcome) bool {
		truths := m.truthsOf(some)
		_, feasible := bounds.Of(m.Vars, truths)
		return !feasible || polynomial.Contradict(truths)
	}
	if !clashes(outcomes) {
		if !searching {
			return nil, nil
		}
		return m.clashInRange(ctx, outcomes[:len(m.comparisons):len(m.comparisons)])
	}
	for i := len(outcomes) - 1; i >= 0 && len(outcomes) > 1 && ctx.Err() == nil; i-- {
		if fewer := slices.Delete(slices.Clone(outcomes), i, i+1); clashes(fewer) {
			outcomes = fewer
		}
	}
	return outcomes, nil
}

// clashInRange returns the outcomes if they keep every unknown in a short range that has no solution.
func (m *model) clashInRange(ctx context.Context, outcomes []outcome) ([]outcome, error) {
	const short = 1_000_000
	truths := append(m.truthsOf(outcomes), m.truths...)
	intervals, _ := bounds.Of(m.Vars, truths)
	if len(outcomes) == 0 || slices.ContainsFunc(core.Support(truths...), func(x int) bool {
		return m.Vars[x].Node.Large && !intervals[x].Hi.Sub(intervals[x].Lo).Within(short)
	}) {
		return nil, nil
	}
	found, err := m.within(ctx, intervals, truths)
	if found != nil || errors.Is(err, ErrUndecided) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return outcomes, nil
}

// truthsOf says that some outcomes are had. The value of an input is put into the others.
func (m *model) truthsOf(outcomes []outcome) (truths []*core.Node) {
	for _, o := range outcomes {
		filler := &core.Rewriter{Into: m.Builder, Replace: func(n *core.Node) *core.Node {
			i := slices.IndexFunc(outcomes, func(other outcome) bool { return other.node == n })
			if i >= 0 && n != o.node {
				return m.Const(outcomes[i].value)
			} else if n.Op == core.Var {
				return n
			}
			return nil
		}}
		truths = append(truths, m.Eq(filler.Copy(o.node), m.Const(o.value)))
	}
	return truths
}
