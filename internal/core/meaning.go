package core

import (
	"context"
	"slices"

	"github.com/teaser/teaser/internal/maths/exact"
)

// The value and the bound of each kind of node, as kinds lists them.

func sumValue(n *Node, args []exact.Int) exact.Int {
	sum := n.K
	for i, a := range args {
		sum = sum.Add(n.Coefs[i].Mul(a))
	}
	return sum
}

func sumBound(n *Node, args []Interval) Interval {
	sum := point(n.K)
	for i, a := range args {
		term := a.Scaled(n.Coefs[i])
		sum = Interval{sum.Lo.Add(term.Lo), sum.Hi.Add(term.Hi)}
	}
	return sum
}

func productValue(_ *Node, args []exact.Int) exact.Int {
	product := one
	for _, a := range args {
		product = product.Mul(a)
	}
	return product
}

func productBound(n *Node, args []Interval) Interval {
	product := point(one)
	for i := 0; i < len(args); i++ {
		factor := args[i]
		if i+1 < len(args) && n.Args[i] == n.Args[i+1] { // a square is never negative
			least := factor.Lo.Max(factor.Hi.Neg()).Max(exact.Int{})
			factor = Interval{least.Mul(least), factor.magnitude().Mul(factor.magnitude())}
			i++
		}
		product = product.corners(factor, exact.Int.Mul)
		capped(product.magnitude())
	}
	return product
}

func andBound(_ *Node, args []Interval) Interval {
	lo, hi := true, true
	for _, a := range args {
		lo, hi = lo && a.Lo.Sign() > 0, hi && a.Hi.Sign() > 0
	}
	return Interval{truth(lo), truth(hi)}
}

func quotientValue(_ *Node, args []exact.Int) exact.Int { return args[0].Div(args[1]) }

func quotientBound(_ *Node, args []Interval) Interval {
	x, divisor := args[0], args[1]
	switch {
	case divisor.Lo.Sign() > 0 || divisor.Hi.Sign() < 0:
		return x.corners(divisor, exact.Int.Div)
	case divisor.Lo.Sign() == 0:
		return x.hull(Interval{})
	}
	return Interval{x.magnitude().Neg(), x.magnitude()}
}

func remainderValue(_ *Node, args []exact.Int) exact.Int { return args[0].Mod(args[1]) }

func remainderBound(_ *Node, args []Interval) Interval {
	x, divisor := args[0], args[1]
	bound := Interval{divisor.Lo.Add(one).Min(exact.Int{}), divisor.Hi.Sub(one).Max(exact.Int{})}
	if x.Lo.Sign() >= 0 {
		bound.Hi = bound.Hi.Min(x.Hi)
	}
	return bound
}

func maxValue(_ *Node, args []exact.Int) exact.Int { return slices.MaxFunc(args, exact.Int.Cmp) }

func maxBound(n *Node, args []Interval) Interval {
	bound := args[0]
	for _, a := range args {
		bound = Interval{bound.Lo.Max(a.Lo), bound.Hi.Max(a.Hi)}
	}
	if n.IsAbs() {
		bound.Lo = bound.Lo.Max(exact.Int{})
	}
	return bound
}

func inValue(n *Node, args []exact.Int) exact.Int { return truth(n.Set.Has(args[0].Int64())) }

func inBound(n *Node, args []Interval) Interval {
	lo, hi := args[0].Lo.Int64(), args[0].Hi.Int64()
	return Interval{truth(n.Set.Covers(lo, hi)), truth(n.Set.Next(lo) <= hi)}
}

func atMostZeroValue(_ *Node, args []exact.Int) exact.Int { return truth(args[0].Sign() <= 0) }

func atMostZeroBound(_ *Node, args []Interval) Interval {
	return Interval{truth(args[0].Hi.Sign() <= 0), truth(args[0].Lo.Sign() <= 0)}
}

func ifValue(_ *Node, args []exact.Int) exact.Int {
	if args[0].Is(1) {
		return args[1]
	}
	return args[2]
}

func ifBound(_ *Node, args []Interval) Interval {
	if args[0].Fixed() {
		return args[2-args[0].Lo.Int64()]
	}
	return args[1].hull(args[2])
}

func elementValue(n *Node, args []exact.Int) exact.Int { return args[1+n.Clamp(args[0].Int64())] }

func elementBound(n *Node, args []Interval) Interval {
	reachable := args[1+n.Clamp(args[0].Lo.Int64()) : 2+n.Clamp(args[0].Hi.Int64())]
	bound := reachable[0]
	for _, a := range reachable {
		bound = bound.hull(a)
	}
	return bound
}

func distinctValue(_ *Node, args []exact.Int) exact.Int {
	sorted := slices.SortedFunc(slices.Values(args), exact.Int.Cmp)
	different := slices.CompactFunc(sorted, func(a, b exact.Int) bool { return a.Cmp(b) == 0 })
	return truth(len(different) == len(args))
}

func truthBound(*Node, []Interval) Interval { return Interval{Hi: one} }

func lookupValue(n *Node, args []exact.Int) exact.Int { return exact.Of(n.Entry(args[0].Int64())) }

func lookupBound(n *Node, _ []Interval) Interval {
	return Interval{exact.Of(slices.Min(n.Table)), exact.Of(slices.Max(n.Table))}
}

func applyValue(n *Node, args []exact.Int) exact.Int { return n.Fn.Of(args[0], args[len(args)-1]) }

func applyBound(n *Node, args []Interval) Interval { return n.Fn.bound(args[0], args[len(args)-1]) }

// callValue is for work that has no context, and so no arbiter. Then there can be no error.
func callValue(n *Node, args []exact.Int) exact.Int {
	values := make([]int64, len(args))
	for i, a := range args {
		values[i] = a.Int64()
	}
	v, _ := n.Run(context.Background(), values)
	return exact.Of(v)
}

func callBound(n *Node, args []Interval) Interval { return n.Routine.Over(args) }
