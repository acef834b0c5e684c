package table

import (
	"cmp"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
)

// gauge bounds some nodes while only some variables are known. Where all below a node are, its bounds are its value.
type gauge struct {
	steps    []core.Step
	register map[*core.Node]int32
	lo, hi   []int64
	slopes   []int           // by step: 1 or -1 for a table that only rises or falls
	wide     []core.Interval // in place of lo and hi, if any node needs big numbers
	cost     int64
	args     []core.Interval // scratch, as is values
	values   []exact.Int
}

func newGauge(root *core.Node) *gauge {
	nodes := core.Below(root)
	g := &gauge{
		register: make(map[*core.Node]int32, len(nodes)), lo: make([]int64, len(nodes)), hi: make([]int64, len(nodes)),
	}
	for i, n := range nodes {
		g.register[n] = int32(i)
		g.steps = append(g.steps, core.NewStep(n, func(a *core.Node) int32 { return g.register[a] }))
		g.slopes, g.cost = append(g.slopes, slopeOf(n)), g.cost+1+int64(len(n.Args))/2
	}
	if slices.ContainsFunc(nodes, (*core.Node).NeedsBig) {
		g.wide, g.cost = make([]core.Interval, len(nodes)), 12*g.cost
	}
	return g
}

func slopeOf(n *core.Node) int {
	switch {
	case n.Op != core.Lookup:
		return 0
	case slices.IsSorted(n.Table):
		return 1
	case slices.IsSortedFunc(n.Table, func(a, b int64) int { return int(max(-1, min(1, b-a))) }):
		return -1
	}
	return 0
}

// run returns the bounds of the root, which is small.
func (g *gauge) run(s *Sieve) (lo, hi int64) {
	s.Work += g.cost
	last := len(g.steps) - 1
	if g.wide != nil {
		for i := range g.steps {
			g.wide[i] = g.wideBound(s, &g.steps[i])
		}
		return g.wide[last].Lo.Int64(), g.wide[last].Hi.Int64()
	}
	for i := range g.steps {
		g.lo[i], g.hi[i] = g.bound(s, &g.steps[i])
	}
	return g.lo[last], g.hi[last]
}

func (g *gauge) bound(s *Sieve, step *core.Step) (lo, hi int64) {
	n := step.Node
	switch n.Op {
	case core.Const:
		return step.K, step.K
	case core.Var:
		return s.lo[n.Index], s.hi[n.Index]
	case core.Sum:
		return g.sum(step)
	case core.And:
		lo, hi = 1, 1
		for _, a := range step.Args {
			lo, hi = min(lo, g.lo[a]), min(hi, g.hi[a])
		}
		return lo, hi
	case core.In:
		return g.membership(s, step)
	case core.Mul:
		return g.product(step)
	}
	if slices.ContainsFunc(step.Args, func(a int32) bool { return g.lo[a] != g.hi[a] }) {
		return g.loosely(s, step)
	} else if n.Op == core.Call {
		s.chargeCall(n)
		lo = s.caller.Value(step, g.lo)
	} else {
		s.Work += 2 + int64(len(step.Args))
		lo = step.Value(g.lo)
	}
	return lo, lo
}

// nanosPerWork is about what a unit of work takes.
const nanosPerWork = 8

func (s *Sieve) chargeCall(n *core.Node) {
	work := n.Cost() / nanosPerWork
	s.Work += min(work, cmp.Or(s.dearest, work))
}

func (g *gauge) sum(step *core.Step) (lo, hi int64) {
	lo, hi = step.K, step.K
	for i, a := range step.Args {
		p, q := step.Coefs[i]*g.lo[a], step.Coefs[i]*g.hi[a]
		lo, hi = lo+min(p, q), hi+max(p, q)
	}
	return lo, hi
}

func (g *gauge) product(step *core.Step) (lo, hi int64) {
	lo, hi = 1, 1
	for _, a := range step.Args {
		p, q, r, s := lo*g.lo[a], lo*g.hi[a], hi*g.lo[a], hi*g.hi[a]
		lo, hi = min(p, q, r, s), max(p, q, r, s)
	}
	return max(lo, step.Node.Lo.Int64()), min(hi, step.Node.Hi.Int64())
}

func (g *gauge) membership(s *Sieve, step *core.Step) (lo, hi int64) {
	set, subject := step.Node.Set, step.Node.Args[0]
	from, to := g.lo[step.Args[0]], g.hi[step.Args[0]]
	if from == to {
		return exact.Bit(set.Has(from)), exact.Bit(set.Has(from))
	}
	const fewRanges = 8
	if subject.Op != core.Var || len(s.domains[subject.Index]) > fewRanges {
		return exact.Bit(set.Covers(from, to)), exact.Bit(set.Next(from) <= to)
	}
	lo = 1
	for _, r := range s.domains[subject.Index] {
		if r = (intset.Range{Lo: max(r.Lo, from), Hi: min(r.Hi, to)}); r.Lo <= r.Hi {
			lo, hi = min(lo, exact.Bit(set.Covers(r.Lo, r.Hi))), max(hi, exact.Bit(set.Next(r.Lo) <= r.Hi))
		}
	}
	return min(lo, hi), hi
}

// loosely bounds a node of the rarer kinds, some of whose arguments are not known.
func (g *gauge) loosely(s *Sieve, step *core.Step) (lo, hi int64) {
	n, first := step.Node, step.Args[0]
	switch slope := g.slopes[step.Out]; {
	case slope != 0:
		p, q := n.Entry(n.Set.Next(g.lo[first])), n.Entry(n.Set.Previous(g.hi[first]))
		return min(p, q), max(p, q)
	case n.Op == core.Lookup || n.IsComputed():
		return n.Lo.Int64(), n.Hi.Int64()
	case n.Op == core.Distinct:
		return 0, exact.Bit(!g.repeats(step.Args))
	}
	s.Work += 6 + 2*int64(len(step.Args))
	g.args = g.args[:0]
	for _, a := range step.Args {
		g.args = append(g.args, core.Interval{Lo: exact.Of(g.lo[a]), Hi: exact.Of(g.hi[a])})
	}
	v := n.Over(g.args)
	return v.Lo.Max(n.Lo).Int64(), v.Hi.Min(n.Hi).Int64()
}

func (g *gauge) repeats(args []int32) bool {
	for i, a := range args {
		if g.lo[a] == g.hi[a] && slices.ContainsFunc(args[:i], func(b int32) bool {
			return g.lo[b] == g.lo[a] && g.hi[b] == g.lo[a]
		}) {
			return true
		}
	}
	return false
}

func (g *gauge) wideBound(s *Sieve, step *core.Step) core.Interval {
	n := step.Node
	if n.Op == core.Var {
		return core.Interval{Lo: exact.Of(s.lo[n.Index]), Hi: exact.Of(s.hi[n.Index])}
	}
	g.args, g.values = g.args[:0], g.values[:0]
	for _, a := range step.Args {
		if g.args = append(g.args, g.wide[a]); g.wide[a].Fixed() {
			g.values, g.lo[a] = append(g.values, g.wide[a].Lo), g.wide[a].Lo.Int64()
		}
	}
	var v exact.Int
	switch known := len(g.values) == len(g.args); {
	case n.Op == core.Const || !known && (n.Op == core.Lookup || n.IsComputed()):
		return n.Interval
	case !known:
		bound := n.Over(g.args)
		return core.Interval{Lo: bound.Lo.Max(n.Lo), Hi: bound.Hi.Min(n.Hi)}
	case n.Op == core.Call:
		s.chargeCall(n)
		v = exact.Of(s.caller.Value(step, g.lo))
	default:
		v = n.Of(g.values)
	}
	return core.Interval{Lo: v, Hi: v}
}
