package core

import (
	"context"
	"slices"

	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
)

// Variable is an unknown of the core form.
type Variable struct {
	Domain intset.Set
	// Hidden variables need only have some value: they do not tell solutions apart.
	Hidden bool
	Node   *Node // a Const if the builder folds fixed variables and Domain has one value
	// Step is its place, from 1, along an array of so many Steps, or 0. It is only a hint of an order to search in.
	Step, Steps int32
}

// Builder makes nodes. It is not safe for concurrent use, but forks of one that is no
// longer changed are independent.
type Builder struct {
	Vars []Variable
	// Sides are sums that were written as a side of an equation with unknowns on both.
	Sides []*Node
	// Work counts the effort spent, and Watch, if set, is called as it grows.
	Work  int
	Watch func()

	guarded   context.Context // nil outside Guard
	parent    *Builder
	nodes     interned
	small     [128]*Node // constants
	count     int
	watched   int
	forEngine bool
	key       []byte // scratch, as is bounds
	bounds    []Interval
}

// NewBuilder returns a builder with no variables.
func NewBuilder() *Builder { return &Builder{} }

// NewEngineBuilder returns a builder of the form that engines take: products have two factors,
// and a variable with one value is a constant.
func NewEngineBuilder() *Builder { return &Builder{forEngine: true} }

// Fork returns a builder that shares b's nodes and leaves b unchanged.
func (b *Builder) Fork() *Builder {
	return &Builder{
		Vars: slices.Clip(b.Vars), Sides: slices.Clip(b.Sides),
		parent: b, count: b.count, forEngine: b.forEngine,
	}
}

// Count returns a number above every node's ID.
func (b *Builder) Count() int { return b.count }

// Spend records effort.
func (b *Builder) Spend(work int) {
	b.Work += work
	if b.Watch != nil && b.Work-b.watched > 1<<12 {
		b.watched = b.Work
		b.Watch()
	}
}

// NewVar adds a variable with a domain that is not empty.
func (b *Builder) NewVar(domain intset.Set, hidden bool) *Node {
	var n *Node
	if v, single := domain.Single(); single && b.forEngine {
		n = b.Int(v)
	} else {
		n = &Node{
			ID:       b.count,
			Op:       Var,
			Index:    len(b.Vars),
			Set:      domain,
			Interval: Interval{exact.Of(domain.Min()), exact.Of(domain.Max())},
		}
		n.sole, n.maker = n, b
		b.count++
	}
	b.Vars = append(b.Vars, Variable{Domain: domain, Hidden: hidden, Node: n})
	return n
}

// Const returns a constant.
func (b *Builder) Const(k exact.Int) *Node {
	place := k.Int64() + int64(len(b.small))/4
	if !k.Within(exact.Small) || place < 0 || place >= int64(len(b.small)) {
		return b.intern(Node{Op: Const, K: k})
	}
	if b.small[place] == nil {
		b.small[place] = b.intern(Node{Op: Const, K: k})
	}
	b.Work++
	return b.small[place]
}

// Int returns a small constant.
func (b *Builder) Int(k int64) *Node { return b.Const(exact.Of(k)) }

// made reports whether n is the builder's own, so that no other goroutine has it yet.
func (b *Builder) made(n *Node) bool { return n.maker == b }

// Bool returns the constant 1 or 0.
func (b *Builder) Bool(v bool) *Node { return b.Int(exact.Bit(v)) }

// intern returns the one node that equals draft, or a simpler one with the same values.
func (b *Builder) intern(draft Node) *Node {
	b.key = draft.appendKey(b.key[:0])
	b.Spend(1 + len(b.key)/4)
	key := keyOf(b.key)
	for scope := b; scope != nil; scope = scope.parent {
		if n := scope.nodes.find(&draft, key); n != nil {
			return n
		}
	}
	n := new(Node)
	*n = draft
	n.maker = b
	b.bounds = slices.Grow(b.bounds[:0], len(n.Args))[:len(n.Args)]
	n.measure(b.bounds)
	b.Spend(8)
	if n.Op != Const && n.Fixed() {
		n = b.Const(n.Lo)
	} else if simpler := b.tabulate(n); simpler != nil {
		n = simpler
	} else {
		n.ID = b.count
		b.count++
	}
	b.nodes.add(&draft, key, n)
	return n
}

// measure fills in what follows from a node's arguments. bounds is scratch, with a place for each.
func (n *Node) measure(bounds []Interval) {
	if n.Op == In && n.Args[0].Op == Var { // the commonest node, which member has seen to be undecided
		n.Interval, n.sole, n.arithmetical = Interval{Hi: one}, n.Args[0], n.Args[0].Large
		return
	}
	several := false
	reach := n.K.Abs()
	for i, a := range n.Args {
		bounds[i], n.calls, n.arithmetical = a.Interval, n.calls || a.calls, n.arithmetical || a.arithmetical || a.Large
		if n.Op == Sum {
			reach = reach.Add(n.Coefs[i].Abs().Mul(a.magnitude()))
		}
		if a.Op != Const {
			several = several || a.sole == nil || n.sole != nil && n.sole != a.sole
			n.sole = a.sole
		}
	}
	if several {
		n.sole = nil
	}
	if n.Op == Call {
		n.Interval, n.calls = n.Routine.Over(bounds), true
	} else {
		n.Interval = n.Over(bounds)
	}
	n.Large = !reach.Within(exact.Small) || !n.magnitude().Within(exact.Small)
	n.arithmetical = n.arithmetical || n.Large || n.Op != Const && n.Op != Sum && n.Op != In && n.Op != And
}
