package core

import (
	"slices"

	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
)

var minusOne = []exact.Int{exact.Of(-1)}

// Not returns 1 - x.
func (b *Builder) Not(x *Node) *Node {
	if atom, negated := x.Literal(); negated {
		return atom
	} else if x.not != nil {
		return x.not
	}
	var not *Node
	if x.Op == Sum || x.Op == Const {
		not = b.Linear([]*Node{x}, minusOne, one)
	} else {
		not = b.opposite(x)
	}
	if b.made(x) {
		x.not = not
	}
	return not
}

// opposite returns 1 - x, for an x that is no sum. Puzzles of logic have as many of these as of all
// other nodes, so that of a truth is kept by the truth itself, if that is the builder's own.
func (b *Builder) opposite(x *Node) *Node {
	if x.not != nil {
		return x.not
	} else if !b.made(x) || !x.IsTruth() {
		return b.intern(Node{Op: Sum, K: one, Args: []*Node{x}, Coefs: minusOne})
	}
	b.Spend(10)
	x.not = &Node{
		ID: b.count, Op: Sum, K: one, Args: []*Node{x}, Coefs: minusOne, Interval: Interval{Hi: one},
		denies: true, maker: b, calls: x.calls, arithmetical: x.arithmetical, sole: x.sole,
	}
	b.count++
	return x.not
}

// In returns whether x is in set.
func (b *Builder) In(x *Node, set intset.Set) *Node {
	if x.Op == Const && !x.Large {
		return b.Bool(set.Has(x.K.Int64()))
	} else if _, k, plain := x.Shifted(); plain && k == 0 {
		b.Spend(len(set))
		return b.member(x, set)
	}
	spans := make([]Interval, len(set))
	for i, r := range set {
		spans[i] = Interval{exact.Of(r.Lo), exact.Of(r.Hi)}
	}
	return b.within(x, spans)
}

// within returns whether x lies in one of some ascending intervals. The subject
// of the In that it makes is a sum in lowest terms, so x + y = 3 and 2x < 8 - 2y share it.
func (b *Builder) within(x *Node, spans []Interval) *Node {
	b.Spend(len(spans))
	scale, unit := b.factor(x, false)
	if x.Op == Sum {
		for i, s := range spans {
			lo, hi := s.Lo.Sub(x.K), s.Hi.Sub(x.K)
			if scale.Sign() < 0 {
				lo, hi = hi, lo
			}
			spans[i] = Interval{lo.CeilDiv(scale), hi.Div(scale)}
		}
		if scale.Sign() < 0 {
			slices.Reverse(spans)
		}
	}
	if unit.Op == Sum && unit != x && (len(unit.Args) == 1 || !unit.K.Is(0)) {
		return b.within(unit, spans) // lowest terms made it a table, which is a sum again
	}
	var set intset.Set
	var options []*Node
	for _, s := range spans {
		switch lo, hi := s.Lo.Max(unit.Lo), s.Hi.Min(unit.Hi); {
		case lo.Cmp(hi) > 0:
		case unit.magnitude().Within(exact.Small):
			set = set.Extend(lo.Int64(), hi.Int64())
		default:
			options = append(options,
				b.And(b.atMostZero(b.Sub(b.Const(lo), unit)), b.atMostZero(b.Sub(unit, b.Const(hi)))))
		}
	}
	if set == nil {
		return b.Or(options...)
	}
	return b.member(unit, set)
}

func (b *Builder) atMostZero(x *Node) *Node { return b.intern(Node{Op: AtMostZero, Args: []*Node{x}}) }

// member makes the In for the smaller of set and its complement.
func (b *Builder) member(x *Node, set intset.Set) *Node {
	all := x.Values()
	inside := all.Intersect(set)
	in, out := inside.Size(), all.Size()-inside.Size()
	lowest := in > 0 && inside.Min() == all.Min()
	switch {
	case in == 0 || out == 0:
		return b.Bool(in > 0)
	case b.forEngine && x.Op == If && (x.Args[1].Op == Const || x.Args[2].Op == Const):
		return b.If(x.Args[0], b.In(x.Args[1], inside), b.In(x.Args[2], inside))
	case x.Hi.Sub(x.Lo).Is(1) && !lowest:
		return b.Shift(x, -all.Min())
	case x.Hi.Sub(x.Lo).Is(1):
		return b.Sub(b.Const(x.Hi), x)
	case in > out || in == out && !lowest:
		return b.Not(b.intern(Node{Op: In, Args: []*Node{x}, Set: all.Without(set)}))
	}
	return b.intern(Node{Op: In, Args: []*Node{x}, Set: inside})
}

// Eq returns whether x = y.
func (b *Builder) Eq(x, y *Node) *Node {
	if y.Op == Const {
		return b.within(x, []Interval{y.Interval})
	}
	for _, side := range []*Node{x, y} {
		if x.Op != Const && side.Op == Sum && len(side.Args) > 1 {
			b.Sides = append(b.Sides, side)
		}
	}
	return b.within(b.Sub(x, y), []Interval{{}})
}

// Le returns whether x <= y.
func (b *Builder) Le(x, y *Node) *Node {
	if atom, k, plain := x.Shifted(); plain && y.Op == Const && !y.Large {
		return b.member(atom, intset.Between(-exact.Small, min(y.K.Int64()-k, exact.Small)))
	} else if atom, k, plain := y.Shifted(); plain && x.Op == Const && !x.Large {
		return b.member(atom, intset.Between(max(x.K.Int64()-k, -exact.Small), exact.Small))
	}
	gap := b.Sub(x, y)
	return b.within(gap, []Interval{{Lo: gap.Lo}})
}

// Lt returns whether x < y.
func (b *Builder) Lt(x, y *Node) *Node { return b.Not(b.Le(y, x)) }

// And returns whether all the truths hold.
func (b *Builder) And(truths ...*Node) *Node {
	type literal struct{ subject, node *Node }
	literals := make([]literal, 0, 16) // most are few, and then stay off the heap
	for _, t := range truths {
		if t.Is(0) {
			return t
		}
		for _, part := range Conjuncts(t) {
			subject, _ := part.Literal()
			if subject.Op == In {
				subject = subject.Args[0]
			}
			literals = append(literals, literal{subject, part})
		}
	}
	b.Spend(len(literals))
	slices.SortFunc(literals, func(x, y literal) int { return x.subject.ID - y.subject.ID })
	args := make([]*Node, 0, len(literals))
	for i := 0; i < len(literals); {
		// Truths about one subject merge into one.
		first, merged := literals[i], literals[i].node
		var excluded []intset.Range
		for i++; i < len(literals) && literals[i].subject == first.subject; i++ {
			if literals[i].node != first.node {
				excluded = append(excluded, excludedBy(literals[i].node, first.subject)...)
			}
		}
		if excluded != nil {
			merged = b.Not(b.In(first.subject,
				intset.Merge(append(excluded, excludedBy(first.node, first.subject)...))))
		}
		if merged.Is(0) {
			return merged
		}
		args = append(args, Conjuncts(merged)...)
	}
	slices.SortFunc(args, ByID)
	args = slices.Compact(args)
	switch len(args) {
	case 0:
		return b.Int(1)
	case 1:
		return args[0]
	}
	return b.intern(Node{Op: And, Args: args})
}

// excludedBy returns the values of subject for which a literal about it is false.
func excludedBy(literal, subject *Node) intset.Set {
	atom, negated := literal.Literal()
	allowed := intset.Of(1)
	if atom != subject {
		allowed = atom.Set
	}
	if negated {
		return allowed
	}
	return allowed.Complement()
}

// Or returns whether any of the truths holds.
func (b *Builder) Or(truths ...*Node) *Node {
	negated := make([]*Node, 0, 16)
	for _, t := range truths {
		negated = append(negated, b.Not(t))
	}
	return b.Not(b.And(negated...))
}

// Implies returns whether x is false or y is true.
func (b *Builder) Implies(x, y *Node) *Node { return b.Not(b.And(x, b.Not(y))) }

// Iff returns whether two truths are alike. It is In of their difference, without the node for that.
func (b *Builder) Iff(x, y *Node) *Node {
	p, notP := x.Literal()
	q, notQ := y.Literal()
	switch {
	case p == q || p.Op == Sum || p.Op == Const || q.Op == Sum || q.Op == Const:
		return b.In(b.Sub(x, y), intset.Of(0))
	case notP != notQ:
		return b.In(b.Add(p, q), justOne)
	case p.ID > q.ID:
		p, q = q, p
	}
	return b.In(b.Sub(p, q), intset.Of(0))
}
