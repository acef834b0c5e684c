package plan

import (
	"context"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
)

// Limits on what a fixed order is tried for.
const (
	maxPlannedVars  = 1000
	maxPlannedNodes = 30_000
	maxPlannedValue = 1 << 59
	maxPoolWords    = 8
)

// sumRule keeps a form within a set. Every rule but a Distinct is one, if only of one term.
type sumRule struct {
	form
	set      intset.Set
	equation bool // the set is {0}
	pure     bool // an equation in variables alone
	implied  bool
	strikes  bool // see strike.go
}

// pool is the values that the members of a Distinct draw on: bits of some words, or,
// if they are too spread out for that, a list of registers to compare.
type pool struct {
	base    int64
	word    int32
	words   int
	members []int32
}

type member struct {
	form
	pool *pool
}

// layout is a part as the fixed-order search sees it. Variables have the first registers.
type layout struct {
	*core.Part
	nodes     []*core.Node // by register
	regs      map[*core.Node]int32
	steps     []*core.Step
	calls     []bool    // by register: whether it is or depends on a Call
	users     [][]int32 // by register: the nodes computed from it
	sums      []sumRule
	sumsOf    [][]int32
	members   []member
	membersOf [][]int32
	home      []*pool         // by register: a one-word pool that it is itself a member of
	own       map[int32]*pool // by variable: the values that no rule has struck
	free      []uint64        // every pool's values
	equations tableau
	core.Techniques
	orders  *orders
	indexes *indexes
}

// newLayout returns nil for a part that a fixed order cannot run.
func newLayout(p *core.Part, t core.Techniques) *layout {
	all := core.Below(slices.Concat(p.Rules, p.Implied)...)
	unfit := func(n *core.Node) bool {
		return n.Op == core.Var && isLarge(n) || (n.Op == core.Distinct || n.Op == core.Call) && needsBig(n)
	}
	if len(p.Vars) > maxPlannedVars || len(all) > maxPlannedNodes || slices.ContainsFunc(all, unfit) {
		return nil
	}
	l := &layout{Part: p, regs: map[*core.Node]int32{}, Techniques: t}
	l.NoBatches = t.NoBatches || p.HasHidden()
	for _, v := range p.Vars {
		l.register(v.Node)
	}
	for i, rule := range slices.Concat(p.Rules, p.Implied) {
		if rule.Op == core.Distinct {
			l.addPool(rule)
		} else {
			l.addSum(rule, i >= len(p.Rules))
		}
	}
	if !t.NoBitTricks {
		l.noteStrikes()
	}
	if !t.NoElimination {
		l.equations = newTableau(l)
	}
	l.orders = newOrders(l)
	l.indexes = &indexes{built: map[string]*index{}, below: map[int32][]*core.Node{}, allowed: freelyIndexed}
	return l
}

// isLarge reports whether a node gets no register.
func isLarge(n *core.Node) bool {
	return n.Large || !n.Lo.Within(maxPlannedValue) || !n.Hi.Within(maxPlannedValue)
}

func needsBig(n *core.Node) bool { return slices.ContainsFunc(n.Args, isLarge) }

func (l *layout) isVar(reg int32) bool { return int(reg) < len(l.Vars) }

func (l *layout) register(n *core.Node) int32 {
	if reg, known := l.regs[n]; known {
		return reg
	}
	stepped := n
	if n.Large || needsBig(n) {
		unfolded := core.Unfold(n, isLarge)
		stepped = &core.Node{Op: core.Call, Args: unfolded.Inputs, Interval: n.Interval, Routine: exactly{unfolded}}
	}
	for _, a := range stepped.Args {
		l.register(a)
	}
	reg := int32(len(l.nodes))
	l.regs[n], l.regs[stepped], l.nodes = reg, reg, append(l.nodes, stepped)
	step := core.NewStep(stepped, l.register)
	l.steps, l.users, l.home = append(l.steps, &step), append(l.users, nil), append(l.home, nil)
	l.sumsOf, l.membersOf = append(l.sumsOf, nil), append(l.membersOf, nil)
	l.calls = append(l.calls, stepped.Op == core.Call)
	for _, a := range step.Args {
		l.users[a], l.calls[reg] = append(l.users[a], reg), l.calls[reg] || l.calls[a]
	}
	return reg
}

func (l *layout) formOf(n *core.Node) form {
	if n.Large || needsBig(n) {
		return form{terms: []term{{l.register(n), 1}}}
	}
	atoms, coefs, k := n.Linear()
	f := form{k: k.Int64()}
	for i, a := range atoms {
		f.terms = append(f.terms, term{l.register(a), coefs[i].Int64()})
	}
	return f
}

func (l *layout) addSum(rule *core.Node, implied bool) {
	subject, set := rule.Membership()
	if isLarge(subject) {
		subject, set = rule, intset.Of(1)
	}
	if implied && subject.Op == core.Sum &&
		slices.ContainsFunc(subject.Args, func(a *core.Node) bool { _, known := l.regs[a]; return !known }) {
		return // not worth computing anything for
	}
	s := sumRule{form: l.formOf(subject), set: set.Intersect(subject.Values()), implied: implied}
	if v, single := s.set.Single(); single {
		s.k, s.set, s.equation = s.k-v, intset.Of(0), true
		s.pure = !slices.ContainsFunc(s.terms, func(t term) bool { return !l.isVar(t.reg) })
	}
	for _, t := range s.terms {
		l.sumsOf[t.reg] = append(l.sumsOf[t.reg], int32(len(l.sums)))
	}
	l.sums = append(l.sums, s)
}

func (l *layout) addPool(distinct *core.Node) {
	values := core.Pool(distinct.Args)
	p := &pool{base: values.Min(), word: int32(len(l.free))}
	if width := values.Max() - p.base; width < 64*maxPoolWords {
		p.words = int(width/64 + 1)
		l.free = append(l.free, make([]uint64, p.words)...)
		for v := range values.Values() {
			l.free[int64(p.word)+(v-p.base)>>6] |= 1 << ((v - p.base) & 63)
		}
	}
	for _, a := range distinct.Args {
		m := member{pool: p}
		switch {
		case p.words == 0:
			m.terms = []term{{l.register(a), 1}}
			p.members = append(p.members, l.register(a))
		case a.Op == core.Const:
			bit := a.K.Int64() - p.base
			l.free[int64(p.word)+bit>>6] &^= 1 << (bit & 63)
		default:
			m.form = l.formOf(a)
		}
		if a.Op == core.Var && p.words == 1 {
			l.home[l.register(a)] = p
		}
		for _, t := range m.terms {
			l.membersOf[t.reg] = append(l.membersOf[t.reg], int32(len(l.members)))
		}
		l.members = append(l.members, m)
	}
}

// newValues returns registers with the constants in place.
func (l *layout) newValues() []int64 {
	values := make([]int64, len(l.nodes))
	for reg, n := range l.nodes {
		values[reg] = n.K.Int64() * exact.Bit(n.Op == core.Const)
	}
	return values
}

// exactly computes a node that needs big numbers, as a routine of the small nodes below those.
type exactly struct{ *core.Unfolded }

func (e exactly) Run(_ context.Context, args []int64) (int64, error) {
	inputs := make([]exact.Int, len(args), 4*len(args))
	for i, v := range args {
		inputs[i] = exact.Of(v)
	}
	return e.Value(inputs).Int64(), nil
}
