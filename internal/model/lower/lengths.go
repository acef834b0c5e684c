package lower

import (
	"slices"
	"sync"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/model/eval"
	"github.com/teaser/teaser/internal/model/value"
)

// varies reports whether v is a collection whose length depends on unknowns.
func (l *Lowerer) varies(v value.Value) bool { return l.is(v, some) || l.is(v, set) }

// byLength returns such a collection as a choice of lists, one for each length that it can have.
// Those of a set are ascending. Any other value comes back as it is.
func (l *Lowerer) byLength(v value.Value) value.Value {
	if !l.varies(v) {
		return v
	}
	t := l.view(v)
	switch {
	case l.listedAs(v) != nil && t.listed.table != nil:
		return l.listsFromTable(t.listed)
	case t.byCases != nil:
		return l.provided(t.def, t.byCases())
	case t.inOrder != nil:
		return l.provided(t.def, l.mapCases(t.inOrder(), l.byLength))
	case t.span:
		return l.provided(t.def, l.spanByLength(t))
	}
	items, def := l.elements(v, false)
	items = slices.DeleteFunc(slices.Clone(items), func(item guarded) bool { return item.when == l.no })
	before := []*core.Node{l.no} // how many are present before each item, and in all
	for _, item := range items {
		before = append(before, l.Add(before[len(before)-1], item.when))
	}
	var places []value.Value
	lists := l.byValue(before[len(items)], func(length int64) value.Value {
		if t.tail {
			return l.account(l.vary(valuesOf(items[len(items)-int(length):])))
		}
		for k := int64(len(places)); k < length; k++ {
			places = append(places, l.present(items, before, k))
		}
		return l.account(value.NewList(places[:length:length]))
	})
	if t.sort == set && t.listed == nil {
		lists = l.mapCases(lists, l.ascending)
	}
	return l.provided(def, lists)
}

// joined returns a + b, where a length depends on unknowns. Much can be said of it without trying each of those.
func (l *Lowerer) joined(a, b value.Value) value.Value {
	byCases := sync.OnceValue(func() value.Value {
		return l.withLists([]value.Value{a, b}, func(args []value.Value) value.Value {
			return l.arithmetic("+", args[0], args[1])
		})
	})
	t := term{sort: some, def: l.yes, byCases: byCases}
	for _, list := range []value.Value{a, b} {
		if _, spoilt := list.Spoilt(); spoilt || l.view(list).sort != some || l.isUnordered(list) {
			return byCases()
		}
		items, def := l.elements(list, false)
		t.items, t.def = append(t.items, items...), l.And(t.def, def)
	}
	return l.pend(t)
}

func valuesOf(items []guarded) value.Value {
	values := make([]value.Value, len(items))
	for i, item := range items {
		values[i] = item.value
	}
	return value.NewList(values)
}

// present returns the item that has k present before it. Where there is none, it may be any.
func (l *Lowerer) present(items []guarded, before []*core.Node, k int64) value.Value {
	var by selector
	var candidates []value.Value
	for i, item := range items {
		if here := l.And(item.when, l.In(before[i], intset.Of(k))); here != l.no {
			by.guards, candidates = append(by.guards, here), append(candidates, item.value)
		}
	}
	if len(candidates) == 0 {
		return l.nothing
	}
	last := len(candidates) - 1
	by.guards[last] = l.Not(l.Or(by.guards[:last]...))
	return l.merge(by, candidates)
}

func (l *Lowerer) spanByLength(t term) value.Value {
	var items []value.Value
	return l.byValue(l.Max(l.no, l.Shift(l.Sub(t.den, t.num), 1)), func(length int64) value.Value {
		for k := int64(len(items)); k < length; k++ {
			items = append(items, l.whole(l.Shift(t.num, k), l.yes))
		}
		return l.account(value.NewList(items[:length:length]))
	})
}

func (l *Lowerer) ascending(list value.Value) value.Value {
	if list.Width() < 2 {
		return list
	}
	return l.builtin("sorted", []value.Value{list})
}

// byShape is byLength at every depth of v.
func (l *Lowerer) byShape(v value.Value) value.Value {
	switch {
	case l.varies(v):
		return l.byShape(l.byLength(v))
	case l.is(v, choice):
		return l.splitEach(l.view(v), l.byShape)
	case v.Kind() == value.List && !l.hasOneShape(v):
		return l.withItems(v, l.byShape)
	}
	return v
}

// hasOneShape reports whether nothing but single values within v depends on unknowns.
func (l *Lowerer) hasOneShape(v value.Value) bool {
	return v.IsConstant() || !slices.ContainsFunc(value.Flatten(nil, v), func(leaf value.Value) bool {
		return leaf.Kind() == value.Pending && !l.terms.of(leaf).isScalar()
	})
}

// isUnordered reports whether the elements of v come as a set of unknowns was written, and not ascending.
func (l *Lowerer) isUnordered(v value.Value) bool {
	if v.Kind() != value.Pending {
		return false
	}
	t := l.terms.of(v)
	return t.sort == set && t.listed == nil || t.inOrder != nil ||
		t.sort == choice && slices.ContainsFunc(t.items, func(option guarded) bool {
			return l.isUnordered(option.value)
		})
}

// asList is byLength for where only a list may stand.
func (l *Lowerer) asList(v value.Value) value.Value {
	if l.is(v, set) {
		eval.Reject("expected a list, but this is a set; `sorted` makes a list of one")
	}
	return l.byLength(v)
}

// withLists applies f to some values, once for each length of those that are lists of no one length.
func (l *Lowerer) withLists(args []value.Value, f func(args []value.Value) value.Value) value.Value {
	return l.distribute(args, func(args []value.Value) value.Value {
		if !slices.ContainsFunc(args, l.varies) {
			return f(args)
		}
		lists := make([]value.Value, len(args))
		for i, arg := range args {
			lists[i] = l.asList(arg)
		}
		return l.distribute(lists, f)
	})
}
