package lower

import (
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/model/eval"
	"github.com/teaser/teaser/internal/model/value"
)

// elements returns what a collection holds, and where the collection itself is defined.
// With cells set, an array gives its cells instead of its rows.
func (l *Lowerer) elements(v value.Value, cells bool) (items []guarded, def *core.Node) {
	if v.Kind() != value.Pending {
		v = eval.Collection(v)
		if cells {
			return l.unguarded(v.Members()), l.yes
		}
		return l.unguarded(v.Items()), l.yes
	}
	switch t := l.view(v); {
	case t.sort == nothing:
		return nil, l.no
	case t.span:
		return l.spanItems(t), t.def
	case t.sort == some:
		return t.items, t.def
	case t.sort == set && t.listed != nil:
		return t.items, t.def
	case t.sort == set:
		if !slices.ContainsFunc(t.items, guarded.varies) {
			return t.items, t.def
		}
		for i, item := range t.items {
			repeated := l.anyOf(t.items[:i], func(earlier value.Value) *core.Node {
				return l.equal(earlier, item.value, false)
			})
			items = append(items, guarded{l.And(item.when, l.Not(repeated)), item.value})
		}
		return items, t.def
	case t.sort == choice:
		def = l.allOf(t.items, func(option value.Value) *core.Node { _, d := l.elements(option, cells); return d })
		for _, option := range t.items {
			inner, _ := l.elements(option.value, cells)
			for _, item := range inner {
				items = append(items, guarded{l.And(option.when, item.when), l.vary(item.value)})
			}
		}
		return items, def
	default:
		eval.Reject("expected a list or a set, but this is %s", t.describe())
		return nil, nil
	}
}

func (l *Lowerer) spanItems(t term) (items []guarded) {
	eval.CheckLength(t.den.Hi.Sub(t.num.Lo).Int64())
	for k := t.num.Lo; k.Cmp(t.den.Hi) <= 0; k = k.Add(exact.Of(1)) {
		n := l.Const(k)
		items = append(items, guarded{l.And(l.Le(t.num, n), l.Le(n, t.den)), l.whole(n, l.yes)})
	}
	return items
}

// leaves flattens args, and says where all that it finds is defined. With
// wholeSets, a set within them stays a value.
func (l *Lowerer) leaves(args []value.Value, wholeSets bool) (found []guarded, def *core.Node) {
	if len(args) == 1 && l.isFlat(args[0]) {
		return l.unguarded(args[0].Items()), l.yes
	}
	return l.nestedLeaves(args, wholeSets)
}

func (l *Lowerer) nestedLeaves(args []value.Value, wholeSets bool) (found []guarded, def *core.Node) {
	var defs []*core.Node
	var walk func(when *core.Node, v value.Value, open bool)
	walk = func(when *core.Node, v value.Value, open bool) {
		t := l.view(v)
		var inner []guarded
		var own *core.Node
		switch {
		case t.sort == choice && (!wholeSets || !l.isWord(v)):
			inner = t.items
		case t.sort == some || t.sort == set && open:
			inner, own = l.elements(v, false)
			defs, open = append(defs, l.Implies(when, own)), !wholeSets
		default:
			own = l.defined(v)
			if own != l.yes {
				defs = append(defs, l.Implies(when, own))
			}
			if t.sort != nothing {
				found = append(found, guarded{when, v})
			}
		}
		for _, item := range inner {
			if when != l.yes {
				item.when = l.And(when, item.when)
			}
			walk(item.when, item.value, open)
		}
	}
	for _, arg := range args {
		walk(l.yes, arg, !wholeSets || len(args) == 1)
	}
	return found, l.And(defs...)
}

// isFlat reports whether v is a list of whole numbers, constants and truths that are always defined, as most lists are.
func (l *Lowerer) isFlat(v value.Value) bool {
	return v.Kind() == value.List && !slices.ContainsFunc(eval.Collection(v).Items(), func(item value.Value) bool {
		n, _ := l.bare(item)
		return n == nil && !item.IsNumeric()
	})
}

func (l *Lowerer) makeSet(args []value.Value) value.Value {
	items, def := l.elements(args[0], false)
	return l.pend(term{sort: set, items: l.withoutRepeats(items), def: l.And(def, l.allOf(items, l.defined))})
}

func (l *Lowerer) length(args []value.Value) value.Value {
	if t := l.view(args[0]); t.span {
		return l.whole(l.Max(l.no, l.Shift(l.Sub(t.den, t.num), 1)), t.def)
	}
	items, def := l.elements(args[0], false)
	present := make([]*core.Node, len(items))
	for i, item := range items {
		present[i] = item.when
	}
	return l.whole(l.Add(present...), def)
}

// alike reports whether two terms can be compared.
func alike(a, b term) bool {
	return a.sort == nothing || b.sort == nothing || a.sort == choice || b.sort == choice ||
		a.sort <= truth && b.sort <= truth || a.sort == b.sort && a.enum == b.enum
}

// equal returns whether two values are equal where they are defined. Values of
// different sorts are an error if strict, and otherwise differ.
func (l *Lowerer) equal(a, b value.Value, strict bool) *core.Node {
	a, b = l.ranked(a, b)
	x, y := l.view(a), l.view(b)
	switch {
	case x.sort == choice:
		return l.anyOf(x.items, func(option value.Value) *core.Node { return l.equal(option, b, strict) })
	case y.sort == choice:
		return l.equal(b, a, strict)
	case !alike(x, y) && strict:
		eval.Incomparable(x.describe(), y.describe())
	case !alike(x, y) || x.sort == nothing || y.sort == nothing:
		return l.no
	case x.sort == set:
		return l.And(l.subset(a, b), l.subset(b, a))
	case l.varies(a) || l.varies(b):
		return l.equal(l.byLength(a), l.byLength(b), strict)
	case x.sort == some:
		xs, ys := eval.Collection(a).Items(), eval.Collection(b).Items()
		same := []*core.Node{l.Bool(len(xs) == len(ys))}
		for i := range min(len(xs), len(ys)) {
			same = append(same, l.equal(xs[i], ys[i], strict))
		}
		return l.And(same...)
	}
	return l.compareNumbers(x, y, true)
}

// candidates returns the elements for a test of membership, to which repeats do not matter.
func (l *Lowerer) candidates(collection value.Value) []guarded {
	if l.is(collection, set) {
		return l.view(collection).items
	}
	items, _ := l.elements(collection, true)
	return items
}

func (l *Lowerer) subset(a, b value.Value) *core.Node {
	return l.allOf(l.candidates(a), func(v value.Value) *core.Node { return l.has(b, v) })
}

func (l *Lowerer) contains(collection, v value.Value) *core.Node {
	x, c := l.view(v), l.view(collection)
	if x.sort == word && c.sort == word {
		return l.Bool(eval.Relation("in", v, collection))
	}
	if lo, hi, ok := collection.Range(); ok && x.sort <= truth {
		return l.And(l.isWhole(x), l.In(l.Div(x.num, x.den), intset.Between(lo, hi)))
	}
	if c.span && x.sort <= truth {
		n := l.Div(x.num, x.den)
		return l.And(l.isWhole(x), l.Le(c.num, n), l.Le(n, c.den))
	}
	items := l.candidates(collection)
	comparable := len(items) == 0
	for _, item := range items {
		comparable = comparable || alike(x, l.view(item.value))
	}
	if !comparable {
		eval.Incomparable(x.describe(), l.view(items[0].value).describe())
	}
	if values, ok := l.smallWholes(items); ok && x.sort <= truth && x.den == l.yes {
		return l.In(x.num, intset.Of(values...))
	}
	return l.anyOf(items, func(w value.Value) *core.Node { return l.equal(v, w, false) })
}

func (l *Lowerer) smallWholes(items []guarded) (values []int64, ok bool) {
	for _, item := range items {
		n, fits := item.value.Int64()
		if !fits || item.when != l.yes || n < -exact.Small || n > exact.Small {
			return nil, false
		}
		values = append(values, n)
	}
	return values, true
}

// less returns whether a < b, or a <= b with orEqual, where they are defined.
func (l *Lowerer) less(a, b value.Value, orEqual bool) *core.Node {
	a, b = l.ranked(a, b)
	x, y := l.view(a), l.view(b)
	switch {
	case x.sort == choice:
		return l.anyOf(x.items, func(option value.Value) *core.Node { return l.less(option, b, orEqual) })
	case y.sort == choice:
		return l.anyOf(y.items, func(option value.Value) *core.Node { return l.less(a, option, orEqual) })
	case !alike(x, y):
		eval.Incomparable(x.describe(), y.describe())
	case x.sort == nothing || y.sort == nothing:
		return l.no
	case x.sort == set:
		eval.Reject("sets compare with `=` and `!=` only")
	case l.varies(a) || l.varies(b):
		return l.less(l.byLength(a), l.byLength(b), orEqual)
	case x.sort == some:
		xs, ys := eval.Collection(a).Items(), eval.Collection(b).Items()
		result := l.Bool(len(xs) < len(ys) || orEqual && len(xs) == len(ys))
		for i := min(len(xs), len(ys)) - 1; i >= 0; i-- {
			result = l.And(l.less(xs[i], ys[i], true), l.Or(l.less(xs[i], ys[i], false), result))
		}
		return result
	case !orEqual:
		return l.Not(l.compareNumbers(y, x, false))
	}
	return l.compareNumbers(x, y, false)
}

// relation lowers a comparison, `in`, `not in` or `divides`.
func (l *Lowerer) relation(op string, a, b value.Value) value.Value {
	for _, v := range []value.Value{a, b} {
		if bad, spoilt := v.Spoilt(); spoilt {
			return bad
		}
	}
	membership := op == "in" || op == "not in"
	if a.IsConstant() && b.IsConstant() {
		if _, _, isRange := b.Range(); !membership || !isRange {
			l.Spend(int(min(a.Size()+b.Size(), eval.MaxElements)))
		}
		holds := eval.Relation(op, a, b)
		if membership && holds != (op == "in") {
			l.contains(b, a) // rejects a search among things of another sort
		}
		return value.Bool(holds)
	}
	if a, b = l.inParts(a), l.inParts(b); !membership && op != "divides" {
		a, b = l.ranked(a, b)
	}
	return l.distribute([]value.Value{a, b}, func(args []value.Value) value.Value {
		a, b := args[0], args[1]
		var holds *core.Node
		switch op {
		case "=", "!=":
			holds = l.equal(a, b, true)
		case "<", "<=":
			holds = l.less(a, b, op == "<=")
		case ">", ">=":
			holds = l.less(b, a, op == ">=")
		case "divides":
			holds = l.divides(l.number(a), l.number(b))
		default:
			holds = l.contains(b, a)
		}
		if op == "!=" || op == "not in" {
			holds = l.Not(holds)
		}
		return l.truthOf(l.And(l.defined(a), l.defined(b), holds))
	})
}
