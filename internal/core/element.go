package core

import "slices"

// Element returns items[index], with an index out of range moved to the nearer end.
func (b *Builder) Element(index *Node, items []*Node) *Node {
	if x := index.sole; b.forEngine && x != nil && !index.calls && !index.Large && x.Set.Size() <= MaxTabulated {
		index, items = b.reachable(index, items)
	}
	last := int64(len(items) - 1)
	lo, hi := max(0, min(index.Lo.Int64(), last)), max(0, min(index.Hi.Int64(), last))
	items, index = items[lo:hi+1], b.Shift(index, -lo)
	switch {
	case !slices.ContainsFunc(items, func(n *Node) bool { return n != items[0] }):
		return items[0]
	case len(items) == 2:
		return b.If(b.Le(index, b.Int(0)), items[0], items[1])
	}
	return b.intern(Node{Op: Element, Args: append([]*Node{index}, items...)})
}

// reachable returns an index and items that pick the same, for an index that is a function of one small variable.
// It drops the items that are never picked, and makes one step of a row and a column that both follow the variable.
func (b *Builder) reachable(index *Node, items []*Node) (*Node, []*Node) {
	x := index.sole
	follows := func(n *Node) bool { return (n.Op == Element || n.Op == If) && n.Args[0].sole == x && !n.Args[0].calls }
	if atom, _, _ := index.Shifted(); atom == x && len(x.Set) == 1 && !slices.ContainsFunc(items, follows) {
		return index, items
	}
	tapes := map[*Node]*Tape{}
	at := func(n *Node, v int64) int64 {
		if tapes[n] == nil {
			tapes[n] = NewTape(n)
		}
		b.Spend(tapes[n].Len())
		tapes[n].RunSole(v)
		return tapes[n].Last()
	}
	var table []int64
	var picked []*Node
	for v := range x.Set.Values() {
		item := items[max(0, min(at(index, v), int64(len(items)-1)))]
		for follows(item) && !item.Args[0].Large {
			item = item.Picked(at(item.Args[0], v))
		}
		if !slices.Contains(picked, item) {
			picked = append(picked, item)
		}
		table = append(table, int64(slices.Index(picked, item)))
	}
	return b.Table(x, table), picked
}

// Picked returns the argument that an Element or an If stands for, given the value of its first.
func (n *Node) Picked(first int64) *Node {
	if n.Op == If {
		return n.Args[2-first]
	}
	return n.Args[1+n.Clamp(first)]
}
