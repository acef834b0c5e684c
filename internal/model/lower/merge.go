package lower

import (
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/model/value"
)

// selector says which of several values is meant: by guards, and by an index where there is one.
type selector struct {
	guards []*core.Node
	index  *core.Node
	// split says that the values are the cases of something unknown, so that an undefined one is no error.
	split bool
}

func (l *Lowerer) pick(by selector, nodes []*core.Node) *core.Node {
	if by.index != nil {
		return l.Element(by.index, nodes)
	}
	result := nodes[len(nodes)-1]
	for i := len(nodes) - 2; i >= 0; i-- {
		result = l.If(by.guards[i], nodes[i], result)
	}
	return result
}

// merge returns the one of values that by selects.
func (l *Lowerer) merge(by selector, values []value.Value) value.Value {
	l.Spend(len(values))
	if slices.ContainsFunc(values, func(v value.Value) bool { return l.listedAs(v) != nil }) {
		values = slices.Clone(values)
		for i, v := range values {
			values[i] = l.inParts(v)
		}
	}
	if i := slices.IndexFunc(values, func(v value.Value) bool { return v.Kind() == value.Undefined }); i >= 0 {
		return values[i]
	}
	first := slices.IndexFunc(values, func(v value.Value) bool { return !l.is(v, nothing) })
	if first < 0 {
		return l.nothing
	}
	if values[first].Kind() == value.List {
		if merged, ok := l.mergeLists(by, values, values[first]); ok {
			return merged
		}
	} else if merged, ok := l.mergeScalars(by, values, l.view(values[first])); ok {
		return merged
	}
	options := make([]guarded, len(values))
	for i, v := range values {
		if bad, spoilt := v.Spoilt(); spoilt {
			return bad
		}
		options[i] = guarded{by.guards[i], v}
	}
	return l.pend(term{sort: choice, def: l.yes, items: options, by: by})
}

func (l *Lowerer) mergeScalars(by selector, values []value.Value, like term) (value.Value, bool) {
	merged := term{sort: like.sort, enum: like.enum}
	var nums, dens, defs []*core.Node
	for _, v := range values {
		t := l.view(v)
		switch {
		case t.sort == nothing:
			t.fraction = like.fraction
		case !t.isScalar() || !like.isScalar() || t.enum != like.enum:
			return v, false
		case t.sort == number:
			merged.sort = number
		}
		nums, dens, defs = append(nums, t.num), append(dens, t.den), append(defs, t.def)
	}
	merged.num, merged.den, merged.def = l.pick(by, nums), l.pick(by, dens), l.pick(by, defs)
	return l.pend(merged), true
}

func (l *Lowerer) mergeLists(by selector, values []value.Value, like value.Value) (value.Value, bool) {
	sameHoles := func(a, b value.Value) bool { return (a.Kind() == value.Hole) == (b.Kind() == value.Hole) }
	defs, lists := make([]*core.Node, len(values)), make([][]value.Value, len(values))
	for i, v := range values {
		defs[i] = l.Bool(!l.is(v, nothing))
		if defs[i] == l.no {
			v = like
		}
		if v.Kind() != value.List || v.Width() != like.Width() || v.Size() > maxMerged || v.Keys() != like.Keys() ||
			v.Dimensions() != like.Dimensions() || !slices.EqualFunc(v.Slots(), like.Slots(), sameHoles) {
			return v, false
		}
		lists[i] = v.Slots()
	}
	items := slices.Clone(like.Slots())
	for k := range items {
		column := make([]value.Value, len(values))
		for i := range lists {
			column[i] = lists[i][k]
		}
		if items[k].Kind() != value.Hole {
			items[k] = l.merge(by, column)
		}
	}
	return l.provided(l.pick(by, defs), like.With(items)), true
}

// provided returns v where def holds, and an undefined value elsewhere.
func (l *Lowerer) provided(def *core.Node, v value.Value) value.Value {
	if bad, spoilt := v.Spoilt(); spoilt && def != l.yes {
		return hiding(bad)
	} else if def == l.yes {
		return v
	}
	if t := l.view(v); v.Kind() == value.Pending && t.sort != choice {
		t.def = l.And(t.def, def)
		return l.pend(t)
	}
	by := selector{guards: []*core.Node{def, l.Not(def)}, split: l.isSplit(v)}
	return l.pend(term{sort: choice, def: l.yes, items: []guarded{{def, v}, {by.guards[1], l.nothing}}, by: by})
}

// mergeResults is merge for what an operation gave on each alternative. An
// undefined result is an error only if every alternative gives one, and the puzzle wrote them out.
func (l *Lowerer) mergeResults(by selector, results []value.Value) value.Value {
	if by.split || slices.ContainsFunc(results, func(v value.Value) bool {
		return v.Kind() != value.Undefined && !l.is(v, nothing)
	}) {
		for i := range results {
			results[i] = l.soften(results[i])
		}
	}
	return l.merge(by, results)
}

// distribute applies f to args, once for each alternative of any choice among them.
func (l *Lowerer) distribute(args []value.Value, f func(args []value.Value) value.Value) value.Value {
	i := slices.IndexFunc(args, func(v value.Value) bool { return l.is(v, choice) })
	if i < 0 {
		return f(args)
	}
	t := l.view(args[i])
	var results []value.Value
	for _, option := range t.items {
		chosen := slices.Clone(args)
		chosen[i] = option.value
		results = append(results, l.distribute(chosen, f))
	}
	return l.mergeResults(t.by, results)
}

// guards returns a truth for each index from 0 to last. Just one holds, even of an index out of range.
func (l *Lowerer) guards(index *core.Node, last int64) (guards []*core.Node) {
	for i := range last + 1 {
		lo, hi := i, i
		if i == 0 {
			lo = -exact.Small
		}
		if i == last {
			hi = exact.Small
		}
		guards = append(guards, l.In(index, intset.Between(lo, hi)))
	}
	return guards
}
