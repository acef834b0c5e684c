package core

import (
	"slices"

	"github.com/teaser/teaser/internal/exact"
)

// Of returns the value of n, given those of its arguments.
func (n *Node) Of(args []exact.Int) exact.Int {
	result := n.K
	switch n.Op {
	case Sum:
		for i, a := range args {
			result = result.Add(n.Coefs[i].Mul(a))
		}
	case Mul, And:
		result = one
		for _, a := range args {
			result = result.Mul(a)
		}
	case Div:
		return args[0].Div(args[1])
	case Mod:
		return args[0].Mod(args[1])
	case Max:
		return slices.MaxFunc(args, exact.Int.Cmp)
	case In:
		return truth(n.Set.Has(args[0].Int64()))
	case AtMostZero:
		return truth(args[0].Sign() <= 0)
	case If:
		if args[0].Is(1) {
			return args[1]
		}
		return args[2]
	case Element:
		return args[1+n.Clamp(args[0].Int64())]
	case Distinct:
		sorted := slices.SortedFunc(slices.Values(args), exact.Int.Cmp)
		return truth(len(slices.CompactFunc(sorted, func(a, b exact.Int) bool { return a.Cmp(b) == 0 })) == len(args))
	case Lookup:
		return exact.Of(n.Entry(args[0].Int64()))
	case Apply:
		return n.Fn.Of(args[0], args[len(args)-1])
	}
	return result
}

// Clamp returns the place among an Element's items that an index picks.
func (n *Node) Clamp(index int64) int { return int(max(0, min(index, int64(len(n.Args)-2)))) }

// Entry returns a Lookup's value where its variable is v.
func (n *Node) Entry(v int64) int64 {
	i := int64(0)
	for _, r := range n.Set {
		if v <= r.Hi {
			return n.Table[i+max(v-r.Lo, 0)]
		}
		i += r.Hi - r.Lo + 1
	}
	return n.Table[0]
}

// Fixed reports whether the interval holds one value.
func (v Interval) Fixed() bool { return v.Lo.Cmp(v.Hi) == 0 }

func (v Interval) hull(w Interval) Interval { return Interval{v.Lo.Min(w.Lo), v.Hi.Max(w.Hi)} }

func point(x exact.Int) Interval { return Interval{x, x} }

func (v Interval) corners(w Interval, f func(a, b exact.Int) exact.Int) Interval {
	return point(f(v.Lo, w.Lo)).hull(point(f(v.Lo, w.Hi))).hull(point(f(v.Hi, w.Lo))).hull(point(f(v.Hi, w.Hi)))
}

func (v Interval) scaled(k exact.Int) Interval {
	if k.Sign() < 0 {
		return Interval{k.Mul(v.Hi), k.Mul(v.Lo)}
	}
	return Interval{k.Mul(v.Lo), k.Mul(v.Hi)}
}

// Over returns an interval that holds n while its arguments stay in theirs.
// It is exact when they are all fixed.
func (n *Node) Over(args []Interval) Interval {
	if n.Op != Sum && !slices.ContainsFunc(args, func(v Interval) bool { return !v.Fixed() }) {
		values := make([]exact.Int, len(args))
		for i, a := range args {
			values[i] = a.Lo
		}
		return point(n.Of(values))
	}
	result := point(n.K)
	switch n.Op {
	case Sum:
		for i, a := range args {
			term := a.scaled(n.Coefs[i])
			result = Interval{result.Lo.Add(term.Lo), result.Hi.Add(term.Hi)}
		}
	case Mul, And:
		result = point(one)
		for i := 0; i < len(args); i++ {
			factor := args[i]
			if i+1 < len(args) && n.Args[i] == n.Args[i+1] {
				least := factor.Lo.Max(factor.Hi.Neg()).Max(exact.Int{})
				factor = Interval{least.Mul(least), factor.magnitude().Mul(factor.magnitude())}
				i++
			}
			result = result.corners(factor, exact.Int.Mul)
			capped(result.magnitude())
		}
	case Div:
		if args[1].Lo.Sign() > 0 || args[1].Hi.Sign() < 0 {
			return args[0].corners(args[1], exact.Int.Div)
		}
		if args[1].Lo.Sign() == 0 {
			return args[0].hull(Interval{})
		}
		return Interval{args[0].magnitude().Neg(), args[0].magnitude()}
	case Mod:
		result = Interval{args[1].Lo.Add(one).Min(result.Lo), args[1].Hi.Sub(one).Max(result.Hi)}
		if args[0].Lo.Sign() >= 0 {
			result.Hi = result.Hi.Min(args[0].Hi)
		}
	case Max:
		result = args[0]
		for _, a := range args {
			result = Interval{result.Lo.Max(a.Lo), result.Hi.Max(a.Hi)}
		}
		if n.IsAbs() {
			result.Lo = result.Lo.Max(exact.Int{})
		}
	case In:
		lo, hi := args[0].Lo.Int64(), args[0].Hi.Int64()
		return Interval{truth(n.Set.Covers(lo, hi)), truth(n.Set.Next(lo) <= hi)}
	case AtMostZero:
		return Interval{truth(args[0].Hi.Sign() <= 0), truth(args[0].Lo.Sign() <= 0)}
	case If:
		if args[0].Fixed() {
			return args[2-args[0].Lo.Int64()]
		}
		return args[1].hull(args[2])
	case Element:
		reachable := args[1+n.Clamp(args[0].Lo.Int64()) : 2+n.Clamp(args[0].Hi.Int64())]
		result = reachable[0]
		for _, a := range reachable {
			result = result.hull(a)
		}
	case Distinct:
		return Interval{Hi: one}
	case Lookup:
		return Interval{exact.Of(slices.Min(n.Table)), exact.Of(slices.Max(n.Table))}
	case Apply:
		return n.Fn.bound(args[0], args[len(args)-1])
	}
	return result
}

// IsAbs reports whether n is the greater of some a and -a.
func (n *Node) IsAbs() bool {
	if n.Op != Max || len(n.Args) != 2 {
		return false
	}
	atoms, coefs, k := n.Args[0].Linear()
	others, opposite, minusK := n.Args[1].Linear()
	cancel := func(a, b exact.Int) bool { return a.Add(b).Is(0) }
	return slices.Equal(atoms, others) && slices.EqualFunc(coefs, opposite, cancel) && cancel(k, minusK)
}
