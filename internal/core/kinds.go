package core

import (
	"slices"

	"github.com/teaser/teaser/internal/maths/exact"
)

// kind is all that this package knows of one kind of node.
type kind struct {
	name string
	// value gives the node's value from those of its arguments.
	value func(n *Node, args []exact.Int) exact.Int
	// bound gives an interval that holds the node while its arguments stay in theirs.
	bound func(n *Node, args []Interval) Interval
	// rebuild makes the same node of other arguments.
	rebuild func(b *Builder, n *Node, args []*Node) *Node
}

// kinds has a row for each Op. A Var has only a name, as an assignment gives its value.
var kinds [Ops]kind

// The table is filled here because the constructors in it read it.
func init() {
	kinds = [Ops]kind{
		Const: {"constant", sumValue, sumBound, func(b *Builder, n *Node, _ []*Node) *Node { return b.Const(n.K) }},
		Var:   {name: "variable"},
		Sum: {"sum", sumValue, sumBound,
			func(b *Builder, n *Node, args []*Node) *Node { return b.Linear(args, n.Coefs, n.K) }},
		Mul: {"product", productValue, productBound,
			func(b *Builder, _ *Node, args []*Node) *Node { return b.Mul(args...) }},
		Div: {"quotient", quotientValue, quotientBound,
			func(b *Builder, _ *Node, args []*Node) *Node { return b.Div(args[0], args[1]) }},
		Mod: {"remainder", remainderValue, remainderBound,
			func(b *Builder, _ *Node, args []*Node) *Node { return b.Mod(args[0], args[1]) }},
		Max: {"maximum", maxValue, maxBound,
			func(b *Builder, _ *Node, args []*Node) *Node { return b.Max(args...) }},
		In: {"membership", inValue, inBound,
			func(b *Builder, n *Node, args []*Node) *Node { return b.In(args[0], n.Set) }},
		AtMostZero: {"sign", atMostZeroValue, atMostZeroBound,
			func(b *Builder, _ *Node, args []*Node) *Node { return b.Le(args[0], b.Int(0)) }},
		And: {"conjunction", productValue, andBound, (*Builder).rebuildAnd},
		If: {"choice", ifValue, ifBound,
			func(b *Builder, _ *Node, args []*Node) *Node { return b.If(b.Truth(args[0]), args[1], args[2]) }},
		Element: {"element", elementValue, elementBound,
			func(b *Builder, _ *Node, args []*Node) *Node { return b.Element(args[0], args[1:]) }},
		Distinct: {"distinctness", distinctValue, truthBound,
			func(b *Builder, _ *Node, args []*Node) *Node { return b.Distinct(args...) }},
		Lookup: {"table", lookupValue, lookupBound,
			func(b *Builder, n *Node, args []*Node) *Node { return b.relook(n, args[0]) }},
		Apply: {"function", applyValue, applyBound,
			func(b *Builder, n *Node, args []*Node) *Node { return b.Apply(n.Fn, args...) }},
		Call: {"call", callValue, callBound, (*Builder).rebuildCall},
	}
}

func (op Op) String() string { return kinds[op].name }

// Of returns the value of n, given those of its arguments.
func (n *Node) Of(args []exact.Int) exact.Int { return kinds[n.Op].value(n, args) }

// Over returns an interval that holds n while its arguments stay in theirs.
// It is exact when they are all fixed.
func (n *Node) Over(args []Interval) Interval {
	if n.Op == Sum || slices.ContainsFunc(args, func(v Interval) bool { return !v.Fixed() }) {
		return kinds[n.Op].bound(n, args)
	}
	values := make([]exact.Int, len(args))
	for i, a := range args {
		values[i] = a.Lo
	}
	return point(n.Of(values))
}
