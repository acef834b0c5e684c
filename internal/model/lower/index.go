package lower

import (
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/model/eval"
	"github.com/teaser/teaser/internal/model/value"
)

func (l *Lowerer) index(list value.Value, written []value.Value, slicing bool) value.Value {
	for _, index := range written {
		if bad, spoilt := index.Spoilt(); spoilt && bad.Standing() != value.ForUndefined {
			return hiding(bad)
		}
	}
	if cell, plain := plainCell(list, written); plain && !slicing && l.defined(cell) == l.yes {
		return cell
	}
	var span []value.Value
	if slicing {
		written, span = written[:len(written)-1], written[len(written)-1:]
	}
	if slices.ContainsFunc(written, func(index value.Value) bool { return l.is(index, set) }) {
		eval.TooLarge("this key is a set that depends on unknowns")
	}
	unknown := l.varies(list) || l.isSplit(list) || l.isLenient()
	return l.withPaths(append([]value.Value{list}, written...), func(args []value.Value) value.Value {
		path := eval.Path(nil, args[0], args[1:])
		v := l.follow(args[0], append(path, span...), slicing)
		if v.Kind() == value.Undefined && v.Standing() == value.ForUndefined && !slicing &&
			eval.HoldsTruths(args[0], len(path), l.isTruth) {
			v = v.StandingFor(value.ForFalse)
		}
		if unknown {
			v = l.soften(v)
		}
		if v.Kind() == value.Pending && !slicing && l.defined(v) != l.yes {
			return l.missed(args[0], len(path), v)
		}
		return v
	})
}

// withPaths applies f to a list and its indexes, with each choice among them taken apart. Where there are several
// indexes, the depth of one says whether it is a key or part of one, so the unknown lists within it are split too.
func (l *Lowerer) withPaths(args []value.Value, f func(args []value.Value) value.Value) value.Value {
	hidesDepth := func(v value.Value) bool { return v.Kind() == value.Pending && !l.view(v).isScalar() }
	return l.withLists(args, func(args []value.Value) value.Value {
		for i := 1; i < len(args) && len(args) > 2; i++ {
			if args[i].Kind() == value.List && slices.ContainsFunc(value.Flatten(nil, args[i]), hidesDepth) {
				args = slices.Clone(args)
				args[i] = l.constants(args[i])
			}
		}
		return l.distribute(args, f)
	})
}

func (l *Lowerer) isTruth(v value.Value) bool { return v.Kind() == value.Truth || l.is(v, truth) }

// missed returns v, which a list gave at some depth, but false where it is undefined if the list holds truths.
func (l *Lowerer) missed(list value.Value, depth int, v value.Value) value.Value {
	if eval.HoldsTruths(list, depth, l.isTruth) {
		return l.truthOf(l.condition(v))
	}
	for _, row := range value.Flatten(nil, list) {
		if depth == 1 || !l.is(row, some) && !l.isSplit(row) {
			continue
		}
		// Whether a miss is false would then depend on the lengths of the other rows.
		if leaves, _ := l.leaves([]value.Value{row}, true); len(leaves) > 0 && l.isTruth(leaves[0].value) {
			eval.TooLarge("these lists of truths have lengths that depend on unknowns")
		}
	}
	return v
}

// slice returns the part of a list that lies between two unknown ends.
func (l *Lowerer) slice(list value.Value, span term) value.Value {
	if span.sort == nothing {
		return l.nothing
	}
	lo, hi, width := span.num, span.den, eval.Indexable(list).Width()
	by, cases := selector{guards: []*core.Node{l.Lt(hi, lo)}}, []value.Value{eval.Slice(list, value.NewList(nil))}
	indexes := intset.Between(1, width)
	if list.Keys() != nil {
		eval.TooLarge("a slice with unknown ends is written out only for a list indexed from 1")
	}
	within := func(end *core.Node) intset.Set { return end.Values().Intersect(indexes) }
	for from := range within(lo).Values() {
		for to := range within(hi).Intersect(intset.Between(from, width)).Values() {
			by.guards = append(by.guards, l.And(l.In(lo, intset.Of(from)), l.In(hi, intset.Of(to))))
			cases = append(cases, l.account(eval.Slice(list, value.NewRange(from, to))))
		}
	}
	by.guards = append(by.guards, l.Not(l.Or(by.guards...)))
	return l.provided(span.def, l.split(by, append(cases, l.nothing)))
}

// plainCell follows indexes that are all whole numbers, through lists of a known shape, to an unknown or a number.
func plainCell(list value.Value, path []value.Value) (cell value.Value, plain bool) {
	for _, index := range path {
		if list.Kind() != value.List || index.Kind() != value.Number || list.Keys().AreLists() {
			return list, false
		}
		list = eval.Element(list, index)
	}
	return list, list.Kind() == value.Pending || list.Kind() == value.Number
}

func (l *Lowerer) follow(list value.Value, path []value.Value, slicing bool) value.Value {
	if len(path) == 0 || list.Kind() == value.Undefined || l.is(list, nothing) {
		return list
	}
	index := path[0]
	switch parts := l.inParts(list); {
	case parts.Kind() != list.Kind():
		return l.soften(l.follow(parts, path, slicing))
	case index.Kind() == value.Undefined:
		return index
	case l.varies(list):
		return l.follow(l.asList(list), path, slicing)
	case l.is(list, choice) || l.is(index, choice):
		return l.distribute([]value.Value{list, index}, func(args []value.Value) value.Value {
			return l.follow(args[0], append([]value.Value{args[1]}, path[1:]...), slicing)
		})
	case list.Kind() == value.Pending:
		eval.Reject("only a list can be indexed, and this is %s; are there too many indexes?", l.view(list).describe())
	case slicing && len(path) == 1 && index.Kind() == value.Pending:
		return l.slice(list, l.view(index))
	case slicing && len(path) == 1:
		return l.account(eval.Slice(list, index))
	case index.IsConstant():
		return l.follow(eval.Element(list, index), path[1:], slicing)
	}
	t, n, list := l.view(index), &needs{Lowerer: l}, list.Letters()
	if t.sort == nothing || eval.Indexable(list).Width() == 0 {
		return l.nothing
	}
	eval.CheckIndex(list, t.like())
	by := selector{index: n.placeOf(list, index)}
	results := slices.Clone(eval.Collection(list).Slots())
	last := int64(len(results) - 1)
	for i, item := range results {
		results[i] = l.nothing
		if item.Kind() != value.Hole {
			results[i] = l.follow(item, path[1:], slicing)
		}
	}
	// Guards are needed only if the results do not merge, and plain numbers always do.
	if slices.ContainsFunc(results, func(v value.Value) bool { return !v.IsNumeric() && !l.is(v, number) }) {
		by.guards = l.guards(by.index, last)
	}
	return l.provided(l.And(append(n.defs, l.In(by.index, intset.Between(0, last)))...), l.mergeResults(by, results))
}

// placeOf returns where an unknown index points in a list, from 0, and needs it to be defined.
// If it points nowhere, the place is out of range.
func (n *needs) placeOf(list, index value.Value) *core.Node {
	t, keys := n.view(index), list.Keys()
	n.defs = append(n.defs, n.defined(index))
	if keys == nil {
		return n.Shift(n.integer(index), -1)
	} else if keys.Enum != nil {
		return t.num
	}
	if first, fits := keys.Values[0].Int64(); fits && t.sort <= truth && first > -exact.Small && first < exact.Small &&
		value.Equal(value.NewList(keys.Values), value.NewRange(first, first+list.Width()-1)) {
		return n.Shift(n.integer(index), -first)
	}
	var places []*core.Node
	for i, key := range keys.Values {
		places = append(places, n.by(int64(i)+1, n.equal(index, key, false)))
	}
	return n.clamped(n.Shift(n.Add(places...), -1), -1, list.Width()-1)
}
