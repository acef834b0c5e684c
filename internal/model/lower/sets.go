package lower

import (
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/model/value"
)

// membersOf returns the members of a collection, with any repeats, and needs all of it defined.
func (n *needs) membersOf(collection value.Value) []guarded {
	n.defs = append(n.defs, n.defined(collection))
	return n.candidates(collection)
}

// operandSets returns the collections that a function of several is given, as its arguments or within its only one.
func (n *needs) operandSets(args []value.Value) (sets []guarded) {
	if len(args) > 1 {
		sets = n.unguarded(args)
	} else {
		sets, _ = n.elements(args[0], false)
	}
	n.defs = append(n.defs, n.defined(value.NewList(args)))
	return sets
}

func (l *Lowerer) has(collection, v value.Value) *core.Node {
	items := l.candidates(collection)
	if v.IsConstant() {
		l.Spend(len(items) / 8)
		items = slices.DeleteFunc(slices.Clone(items), func(item guarded) bool {
			return !item.varies() && !value.Equal(item.value, v)
		})
	}
	return l.anyOf(items, func(w value.Value) *core.Node { return l.equal(v, w, false) })
}

// withoutRepeats makes one item of those that are the same constant. Every set of unknowns is kept so.
func (l *Lowerer) withoutRepeats(items []guarded) (kept []guarded) {
	places, ways := map[string]int{}, make([][]*core.Node, len(items))
	for _, item := range items {
		place := len(kept)
		if !item.varies() {
			key := item.value.Key()
			if earlier, known := places[key]; known {
				place = earlier
			}
			places[key] = place
		}
		if ways[place] = append(ways[place], item.when); place == len(kept) {
			kept = append(kept, item)
		}
	}
	for i := range kept {
		kept[i].when = l.Or(ways[i]...)
	}
	return kept
}

func (n *needs) united(sets []guarded) (items []guarded) {
	for _, s := range sets {
		for _, item := range n.candidates(s.value) {
			items = append(items, guarded{n.And(s.when, item.when), item.value})
		}
	}
	return items
}

// setWhere returns the set of the items that pass a test.
func (n *needs) setWhere(items []guarded, test func(value.Value) *core.Node) value.Value {
	var kept []guarded
	for _, item := range items {
		if when := n.And(item.when, test(item.value)); when != n.no {
			kept = append(kept, guarded{when, item.value})
		}
	}
	return n.result(term{sort: set, items: n.withoutRepeats(kept)})
}

func union(n *needs, args []value.Value) value.Value {
	return n.result(term{sort: set, items: n.withoutRepeats(n.united(n.operandSets(args)))})
}

func intersection(n *needs, args []value.Value) value.Value {
	sets := n.operandSets(args)
	n.defs = append(n.defs, n.anyOf(sets, func(value.Value) *core.Node { return n.yes }))
	from := sets
	if len(sets) > 0 && sets[0].when == n.yes {
		from = sets[:1]
	}
	return n.setWhere(n.united(from), func(v value.Value) *core.Node {
		return n.allOf(sets, func(s value.Value) *core.Node { return n.has(s, v) })
	})
}

func difference(n *needs, args []value.Value) value.Value {
	n.membersOf(args[1])
	return n.setWhere(n.membersOf(args[0]), func(v value.Value) *core.Node { return n.Not(n.has(args[1], v)) })
}

func isSubset(n *needs, args []value.Value) value.Value {
	n.membersOf(args[0])
	n.membersOf(args[1])
	return n.truthResult(n.subset(args[0], args[1]))
}

func disjoint(n *needs, args []value.Value) value.Value {
	sets := n.operandSets(args)
	var apart []*core.Node
	for i := range sets {
		apart = append(apart, n.allOf(n.united(sets[i:i+1]), func(v value.Value) *core.Node {
			return n.allOf(sets[:i], func(earlier value.Value) *core.Node { return n.Not(n.has(earlier, v)) })
		}))
	}
	return n.truthResult(n.And(apart...))
}
