package core

import (
	"slices"

	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
)

// MaxTabulated bounds the domain of a variable whose functions become tables.
const MaxTabulated = 256

// tabulate returns a function of one small variable in its normal form, so that
// all spellings of it coincide. It returns nil if n is that, or no such function.
func (b *Builder) tabulate(n *Node) *Node {
	x := n.sole
	if x == nil || n.calls || n.Op == Lookup || n.Op == Sum && len(n.Args) == 1 ||
		n.Op == In && n.Args[0] == x || !n.magnitude().Within(exact.Small/4) || len(x.Set) > MaxTabulated ||
		x.Set.Size() > MaxTabulated {
		return nil
	}
	n.ID = b.count // so that it sorts after its arguments
	tape := NewTape(n)
	var table []int64
	for v := range x.Set.Values() {
		tape.RunSole(v)
		table = append(table, tape.Last())
	}
	b.Spend(len(table) * tape.Len() / 4)
	return b.Table(x, table)
}

// Table returns the function of the variable x that has one entry for each of its values.
func (b *Builder) Table(x *Node, table []int64) *Node {
	lo, hi := slices.Min(table), slices.Max(table)
	if lo == hi {
		return b.Int(lo)
	}
	values := slices.Collect(x.Set.Values())
	slope := exact.Of(table[1] - table[0]).Div(exact.Of(values[1] - values[0]))
	offset := exact.Of(table[0]).Sub(slope.Mul(exact.Of(values[0])))
	straight, twoValued := true, true
	var high intset.Set
	for i, v := range values {
		straight = straight && slope.Mul(exact.Of(v)).Add(offset).Is(table[i])
		twoValued = twoValued && (table[i] == lo || table[i] == hi)
		if table[i] == hi {
			high = high.Extend(v, v)
		}
	}
	switch {
	case straight:
		return b.Linear([]*Node{x}, []exact.Int{slope}, offset)
	case twoValued:
		return b.Linear([]*Node{b.In(x, high)}, []exact.Int{exact.Of(hi - lo)}, exact.Of(lo))
	}
	return b.intern(Node{Op: Lookup, Args: []*Node{x}, Set: x.Set, Table: table})
}

// withTablesAdded returns a short sum with one table in place of two on the same variable, or nil.
func (b *Builder) withTablesAdded(sum *Node) *Node {
	const short = 6
	isTable := func(n *Node) bool { return n.Op == Lookup || n.Op == In && n.Args[0].Op == Var }
	for i, first := range sum.Args {
		for j := i + 1; j < len(sum.Args) && len(sum.Args) <= short; j++ {
			second := sum.Args[j]
			if second.sole != first.sole || !isTable(first) || !isTable(second) {
				continue
			}
			both := b.Linear([]*Node{first, second}, []exact.Int{sum.Coefs[i], sum.Coefs[j]}, exact.Int{})
			if len(both.Args) < 2 {
				terms, coefs := slices.Clone(sum.Args), slices.Clone(sum.Coefs)
				terms[i], coefs[i], coefs[j] = both, one, exact.Int{}
				return b.Linear(terms, coefs, sum.K)
			}
		}
	}
	return nil
}

// relook applies a Lookup to what its variable became.
func (b *Builder) relook(n, arg *Node) *Node {
	if arg.Op == Const {
		return b.Int(n.Entry(arg.K.Int64()))
	}
	if arg.sole == nil || arg.sole.Set.Size() > MaxTabulated {
		entry := b.Int(n.Table[0])
		for v := range n.Set.Values() {
			entry = b.If(b.Eq(arg, b.Int(v)), b.Int(n.Entry(v)), entry)
		}
		return entry
	}
	var table []int64
	tape := NewTape(arg)
	for v := range arg.sole.Set.Values() {
		tape.RunSole(v)
		table = append(table, n.Entry(tape.Last()))
	}
	return b.Table(arg.sole, table)
}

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
