package lower

import (
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/model/eval"
	"github.com/teaser/teaser/internal/model/value"
)

// maxCases bounds the values on which one operation is split.
const maxCases = 100_000

// split returns the choice among some cases, just one of whose guards holds.
func (l *Lowerer) split(by selector, cases []value.Value) value.Value {
	by.split = true
	options := make([]guarded, len(cases))
	for i, v := range cases {
		options[i] = guarded{by.guards[i], l.soften(v)}
	}
	return l.pend(term{sort: choice, def: l.yes, items: options, by: by})
}

func (l *Lowerer) isSplit(v value.Value) bool { return l.is(v, choice) && l.view(v).by.split }

// byValue returns the choice among f of each value that x can have.
func (l *Lowerer) byValue(x *core.Node, f func(v int64) value.Value) value.Value {
	values := x.Values()
	if x.Large || values.Size() > maxCases {
		eval.TooLarge("this is worked out for each value that it could be given, "+
			"and there are more than %d, which is the limit", maxCases)
	}
	var by selector
	var cases []value.Value
	for v := range values.Values() {
		by.guards, cases = append(by.guards, l.In(x, intset.Of(v))), append(cases, f(v))
	}
	if len(values) == 1 {
		by.index = l.Shift(x, -values.Min())
	}
	return l.split(by, cases)
}

// constants returns v as a choice among the constants that it can be.
func (l *Lowerer) constants(v value.Value) value.Value {
	if v.IsConstant() {
		return v
	}
	if v.Kind() == value.List {
		return l.withItems(v, l.constants)
	}
	t := l.view(v)
	if l.listedAs(v) != nil && t.listed.table != nil {
		return l.fromTable(t.listed.place, t.listed.table)
	}
	switch t.sort {
	case nothing:
		return v
	case choice:
		return l.splitEach(t, l.constants)
	case set:
		return l.splitEach(l.view(l.constants(l.byLength(v))), func(v value.Value) value.Value {
			return l.mapCases(v, func(list value.Value) value.Value { return value.NewSet(list.Items()) })
		})
	case some:
		return l.constants(l.byLength(v))
	default:
		return l.provided(t.def, l.byValue(t.den, func(den int64) value.Value {
			return l.byValue(t.num, func(num int64) value.Value { return t.constantOf(num, den) })
		}))
	}
}

func (t term) constantOf(num, den int64) value.Value {
	switch {
	case t.sort == truth:
		return value.Bool(num != 0)
	case t.sort == symbol && 0 <= num && num < int64(len(t.enum.Symbols)):
		return t.enum.Symbol(num)
	case t.sort == number && den > 0:
		return value.Quo(value.Int(num), value.Int(den))
	}
	return value.Value{} // the bounds are loose, or the term is undefined there
}

// splitEach returns a choice with f of each of its options, which are kept apart and not merged.
func (l *Lowerer) splitEach(t term, f func(value.Value) value.Value) value.Value {
	cases := make([]value.Value, len(t.items))
	for i, option := range t.items {
		cases[i] = f(option.value)
	}
	return l.split(t.by, cases)
}

// mapCases applies f to each defined value that v can be, and keeps the results apart.
func (l *Lowerer) mapCases(v value.Value, f func(value.Value) value.Value) value.Value {
	switch {
	case l.is(v, nothing):
		return v
	case l.is(v, choice):
		return l.splitEach(l.view(v), func(option value.Value) value.Value { return l.mapCases(option, f) })
	}
	return f(v)
}

// withItems returns a list with f of each of its items. Where those are choices, it is a choice of lists.
func (l *Lowerer) withItems(list value.Value, f func(value.Value) value.Value) value.Value {
	items := slices.Clone(eval.Collection(list).Slots())
	for i := range items {
		items[i] = f(items[i])
	}
	var from func(i int, chosen []value.Value) value.Value
	from = func(i int, chosen []value.Value) value.Value {
		next := slices.IndexFunc(chosen[i:], func(v value.Value) bool { return l.is(v, choice) })
		l.Spend(len(chosen))
		if next < 0 {
			return list.With(chosen)
		}
		return l.splitEach(l.view(chosen[i+next]), func(option value.Value) value.Value {
			with := slices.Clone(chosen)
			with[i+next] = option
			return from(i+next, with)
		})
	}
	return from(0, items)
}

// asConstants replaces each item that can be no more than so many constants by those.
func (l *Lowerer) asConstants(items []guarded, most int64) (all []guarded) {
	var add func(when *core.Node, v value.Value)
	add = func(when *core.Node, v value.Value) {
		switch {
		case when == l.no || l.is(v, nothing):
		case l.is(v, choice):
			for _, option := range l.view(v).items {
				add(l.And(when, option.when), option.value)
			}
		default:
			all = append(all, guarded{when, v})
		}
	}
	for _, item := range items {
		if l.mostValues(item.value, most) <= most {
			item.value = l.constants(item.value)
		}
		add(item.when, item.value)
	}
	return all
}

// mostValues bounds the constants that v can be, or returns more than some limit.
func (l *Lowerer) mostValues(v value.Value, limit int64) int64 {
	most := int64(1)
	for _, leaf := range value.Flatten(nil, v) {
		own := limit + 1
		if leaf.IsConstant() {
			own = 1
		} else if u := l.listedAs(leaf); u != nil && u.table != nil {
			own = int64(len(u.table))
		} else if t := l.view(leaf); t.isScalar() && t.den == l.yes && !t.num.Large {
			own = t.num.Values().Size()
		}
		if most *= min(own, limit+1); most > limit {
			break
		}
	}
	return most
}
