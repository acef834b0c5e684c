package lower

import (
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/model/eval"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
)

// runs has an item where each stretch ends, which is how long it has grown by then.
func runs(n *needs, args []value.Value) value.Value {
	var on []*core.Node
	for _, v := range n.list(args[0]).Items() {
		on = append(on, n.Not(n.Eq(n.number(v).num, n.no)))
	}
	var items []guarded
	length := n.no
	for i, next := range append(on, n.no)[1:] {
		length = n.If(on[i], n.Shift(length, 1), n.no)
		items = append(items, guarded{n.And(on[i], n.Not(next)), n.whole(length, n.yes)})
	}
	return n.result(term{sort: some, items: items})
}

// isGlobal reports whether a rule on so many things is to be left to the engines as one node.
func (l *Lowerer) isGlobal(size int) bool {
	const few = 4
	return l.Manner == Quickest && size > few
}

// runsEqual lowers `runs(xs) = clue`, for a constant clue, as one node.
func (l *Lowerer) runsEqual(e *syntax.Expr, locals frame) (result value.Value, plain bool) {
	xs, cs, is := l.callEquals("runs", e, locals)
	if !is || xs.Kind() != value.List || !l.isGlobal(len(xs.Items())) {
		return result, false
	}
	clue, small := l.smallWholes(l.unguarded(cs.Items()))
	var cells []*core.Node
	for _, x := range xs.Items() {
		if !x.IsNumeric() && !l.is(x, number) && !l.is(x, truth) {
			return result, false
		}
		cells = append(cells, l.Not(l.Eq(l.view(x).num, l.no)))
	}
	if !small {
		return result, false
	}
	return l.truthOf(l.And(l.defined(xs), l.Runs(cells, clue))), true
}

// circuit follows the list from its first index. If it is first back there after as many steps
// as there are indexes, it has met each once. That the values differ is implied, and prunes far sooner.
func circuit(n *needs, args []value.Value) value.Value {
	list := eval.Chain(n.list(args[0]))
	start := n.vary(eval.IndexValue(list, 0))
	at, demands := start, []*core.Node{n.condition(n.builtin("distinct", args))}
	if n.isGlobal(int(list.Width())) {
		return n.truthResult(n.And(demands[0], n.oneCycle(list)))
	}
	for step := int64(1); step <= list.Width(); step++ {
		at = n.soften(n.follow(list, []value.Value{at}, false))
		op := "!="
		if step == list.Width() {
			op = "="
		}
		demands = append(demands, n.condition(n.relation(op, at, start)))
	}
	return n.truthResult(n.And(demands...))
}

// oneCycle returns whether a list of different values holds just its indexes, and they are all joined.
func (l *Lowerer) oneCycle(list value.Value) *core.Node {
	var demands []*core.Node
	var links []core.Link
	leads := make([][]*core.Node, list.Width())
	for i, next := range list.Items() {
		for j := range leads {
			leads[i] = append(leads[i], l.equal(next, eval.IndexValue(list, j), false))
			links = append(links, core.Link{A: i, B: j, When: leads[i][j]})
			if j <= i { // the shortest loops are worth saying outright
				demands = append(demands, l.Not(l.And(leads[i][j], leads[j][i])))
			}
		}
		demands = append(demands, l.Or(leads[i]...))
	}
	return l.And(append(demands, l.Connected(slices.Repeat([]*core.Node{l.yes}, len(leads)), links))...)
}

// connected, when it is written out, spreads from the first member that is present. Each
// round reaches at least one more until all that can be are, so one round for each member is enough.
func connected(n *needs, args []value.Value) value.Value {
	members := n.membersOf(args[0])
	links, present := n.linksOf(members, args[1:]), make([]*core.Node, len(members))
	reached, seen := make([]*core.Node, len(members)), n.no
	for i, a := range members {
		present[i] = a.when
	}
	if n.isGlobal(len(members)) {
		return n.truthResult(n.Connected(present, links))
	}
	near := make([][]core.Link, len(members))
	for _, l := range links {
		near[l.A], near[l.B] = append(near[l.A], l), append(near[l.B], core.Link{A: l.B, B: l.A, When: l.When})
	}
	for i, is := range present {
		reached[i], seen = n.And(is, n.Not(seen)), n.Or(seen, is)
	}
	for range len(members) - 1 {
		for i, is := range present {
			ways := []*core.Node{reached[i]}
			for _, l := range near[i] {
				ways = append(ways, n.And(l.When, reached[l.B]))
			}
			reached[i] = n.And(is, n.Or(ways...))
		}
	}
	for i, is := range present {
		reached[i] = n.Implies(is, reached[i])
	}
	return n.truthResult(n.And(reached...))
}

// linksOf returns what joins some members: being equal, and the pairs that are given or else being side by side.
func (n *needs) linksOf(members []guarded, given []value.Value) (links []core.Link) {
	joined, pairs := n.sideBySide, []guarded(nil)
	if len(given) > 0 {
		pairs = n.asConstants(n.membersOf(given[0]), int64(4*len(members)))
		joined = n.linkedBy(pairs)
	}
	if len(members) > 1 && !slices.ContainsFunc(slices.Concat(members, pairs), guarded.varies) {
		joined(members[0].value, members[1].value) // rejects what is of the wrong sort
		return n.constantLinks(members, pairs, len(given) == 0)
	}
	for i, a := range members {
		for j, b := range members[:i] {
			if when := n.Or(joined(a.value, b.value), n.equal(a.value, b.value, false)); when != n.no {
				links = append(links, core.Link{A: i, B: j, When: when})
			}
		}
	}
	return links
}

// constantLinks is linksOf by looking members up, where only their presence depends on unknowns.
func (l *Lowerer) constantLinks(members, pairs []guarded, bySides bool) (links []core.Link) {
	places := map[string][]int{}
	join := func(a, b value.Value, when *core.Node) {
		for _, i := range places[a.Key()] {
			for _, j := range places[b.Key()] {
				l.Spend(1)
				if i != j {
					links = append(links, core.Link{A: i, B: j, When: when})
				}
			}
		}
	}
	for i, m := range members {
		places[m.value.Key()] = append(places[m.value.Key()], i)
	}
	for _, m := range members {
		join(m.value, m.value, l.yes)
		for axis := 0; bySides && axis < 2; axis++ {
			next := slices.Clone(eval.Pair(m.value))
			next[axis] = eval.Operate("+", next[axis], value.Int(1))
			join(m.value, value.NewList(next), l.yes)
		}
	}
	for _, p := range pairs {
		ends := eval.Pair(p.value)
		join(ends[0], ends[1], p.when)
	}
	return links
}

// pair returns the two parts of a place or a link.
func (l *Lowerer) pair(v value.Value) (parts [2]value.Value) {
	for i := range parts {
		parts[i] = l.withLists([]value.Value{v}, func(args []value.Value) value.Value {
			if l.is(args[0], nothing) {
				return l.nothing
			}
			return eval.Pair(args[0])[i]
		})
	}
	return parts
}

func (l *Lowerer) sideBySide(a, b value.Value) *core.Node {
	p, q := l.pair(a), l.pair(b)
	apart := func(axis int) value.Value {
		return l.builtin("abs", []value.Value{l.arithmetic("-", p[axis], q[axis])})
	}
	distances := value.NewList([]value.Value{apart(0), apart(1)})
	return l.condition(l.relation("in", distances, eval.Sides))
}

func (l *Lowerer) linkedBy(links []guarded) func(a, b value.Value) *core.Node {
	return func(a, b value.Value) *core.Node {
		return l.anyOf(links, func(link value.Value) *core.Node {
			ends := l.pair(link)
			from := func(k int) *core.Node { return l.And(l.equal(ends[k], a, false), l.equal(ends[1-k], b, false)) }
			return l.Or(from(0), from(1))
		})
	}
}
