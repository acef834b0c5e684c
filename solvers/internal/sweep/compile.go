// Package sweep counts by dynamic programming. It gives the variables values in a fixed order, and keeps
// only the frontier: the values and partial totals that something later will read. Assignments that agree
// on those have the same completions, so they are one state with a count, and what is behind is forgotten.
package sweep

import (
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/maths/rough"
)

// Limits on what a sweep is tried for.
const (
	maxFrontier = 400     // registers
	maxSlots    = 1 << 22 // the same, over all levels
	maxValues   = 1 << 12 // of a variable
)

// Sweep is a part compiled for an order. Once tried it is never changed, so walkers can share it.
type Sweep struct {
	levels  []level
	initial []int64 // by register
	// Total is the number of solutions, and Work the nanoseconds that counting them took, roughly.
	Total   exact.Int
	Work    int64
	grading *grading // nil unless it has a cost
}

// level gives a variable each of its values.
type level struct {
	core.Variable
	place  int32 // in the part
	x      int32 // its register
	ops    []op
	costs  []term     // the terms of the cost that become known here
	kept   []int32    // the frontier after it
	states rough.Size // that those have room for
}

type opKind uint8

const (
	compute opKind = iota
	add            // the terms, to the partial total in out
	conjoin        // the same for a product of truths
	raise          // and for a maximum
	take           // the bit of each term, less k, which must be free
	test           // out is in set
)

type op struct {
	kind  opKind
	out   int32
	step  core.Step
	terms []term
	first bool // out starts from k
	k     int64
	// A partial total past lo..hi ends the state if strict is set. Otherwise it is as good as one at that end.
	lo, hi int64
	strict bool
	set    intset.Set
}

type term struct {
	reg  int32
	coef int64
}

// register is a node, with the levels from which it has a value, or part of one, to the last that reads it.
type register struct {
	*core.Node
	born, done, read int
	users            []*core.Node
	required         intset.Set // by the rules on it; nil if there are none
}

type compiler struct {
	*Sweep
	registers []register
	of        map[*core.Node]int32
	costs     []*core.Node // the terms of the cost
}

// compile returns nil for a part that a sweep cannot run. It also computes the terms of any cost.
func compile(p *core.Part, order []int32, cost *core.Node) *Sweep {
	c := &compiler{Sweep: &Sweep{levels: make([]level, len(order))}, of: map[*core.Node]int32{}}
	var subjects []*core.Node
	var coefs []exact.Int
	if cost != nil {
		c.costs, coefs, _ = cost.Linear()
		subjects = slices.Clone(c.costs)
	}
	for _, rule := range p.Rules {
		subject, _ := rule.Membership()
		subjects = append(subjects, subject)
	}
	for _, n := range core.Below(subjects...) {
		if n.NeedsBig() || n.Op == core.Call || n.Op == core.Var && n.Set.Size() > maxValues {
			return nil
		}
		for _, a := range n.Args {
			c.registers[c.of[a]].users = append(c.registers[c.of[a]].users, n)
		}
		c.of[n], c.registers = int32(len(c.registers)), append(c.registers, register{Node: n, born: -1, done: -1})
		c.initial = append(c.initial, n.K.Int64())
	}
	for _, rule := range p.Rules {
		subject, set := rule.Membership()
		r := &c.registers[c.of[subject]]
		if r.required == nil {
			r.required = r.Values()
		}
		if r.required = r.required.Intersect(set); len(r.required) == 0 {
			return nil
		}
	}
	for depth, place := range order {
		x := c.of[p.Vars[place].Node]
		c.levels[depth] = level{Variable: p.Vars[place], place: place, x: x, states: rough.Of(1)}
		c.registers[x].born, c.registers[x].done = depth, depth
	}
	for reg := range c.registers {
		c.schedule(int32(reg))
	}
	for i, coef := range coefs {
		reg := c.of[c.costs[i]]
		lv := &c.levels[c.registers[reg].done]
		lv.costs = append(lv.costs, term{reg, coef.Int64()})
	}
	if !c.findFrontiers() {
		return nil
	}
	return c.Sweep
}

// schedule emits what computes a register. Those of its arguments have come before.
func (c *compiler) schedule(reg int32) {
	r := &c.registers[reg]
	for _, a := range r.Args {
		r.done = max(r.done, c.registers[c.of[a]].done)
	}
	isRule := r.users == nil && !slices.Contains(c.costs, r.Node) && slices.Equal(r.required, intset.Of(1))
	switch {
	case r.Op == core.Const:
		return
	case r.Op == core.Var:
	case r.Op == core.Sum:
		c.fold(reg, add, r.K.Int64())
	case r.Op == core.And:
		c.fold(reg, conjoin, 1)
	case r.Op == core.Max:
		c.fold(reg, raise, r.Lo.Int64())
	case r.Op == core.Distinct && isRule && core.Pool(r.Args).Max()-core.Pool(r.Args).Min() < 64:
		c.fold(reg, take, core.Pool(r.Args).Min())
		return
	default:
		r.born = r.done
		for _, a := range r.Args {
			c.registers[c.of[a]].read = max(c.registers[c.of[a]].read, r.done)
		}
		step := core.NewStep(r.Node, func(n *core.Node) int32 { return c.of[n] })
		c.emit(r.done, op{kind: compute, out: reg, step: step})
	}
	if r.required != nil {
		c.emit(r.done, op{kind: test, out: reg, set: r.required})
	}
}

func (c *compiler) emit(depth int, o op) { c.levels[depth].ops = append(c.levels[depth].ops, o) }

// fold takes each argument in at the level where it becomes known, so that it need not be kept.
func (c *compiler) fold(reg int32, kind opKind, k int64) {
	r := &c.registers[reg]
	terms := make([]term, len(r.Args))
	var least, most int64 // of the terms that are still to come
	for i, a := range r.Args {
		terms[i] = term{c.of[a], 1}
		if kind == add {
			terms[i].coef = r.Coefs[i].Int64()
			span := a.Scaled(r.Coefs[i])
			least, most = least+span.Lo.Int64(), most+span.Hi.Int64()
		}
	}
	done := func(t term) int { return c.registers[t.reg].done }
	slices.SortStableFunc(terms, func(a, b term) int { return done(a) - done(b) })
	r.born, r.read = done(terms[slices.IndexFunc(terms, func(t term) bool { return done(t) >= 0 })]), r.done
	lo, hi, strict := r.matters()
	for first := true; len(terms) > 0; first = false {
		depth, n := max(r.born, done(terms[0])), 0
		for ; n < len(terms) && done(terms[n]) <= depth; n++ {
			if kind == add {
				span := c.registers[terms[n].reg].Scaled(exact.Of(terms[n].coef))
				least, most = least-span.Lo.Int64(), most-span.Hi.Int64()
			}
		}
		c.emit(depth, op{
			kind: kind, out: reg, terms: terms[:n], first: first, k: k, lo: lo - most, hi: hi - least, strict: strict,
		})
		terms = terms[n:]
	}
}

// matters returns the range outside which a total breaks a rule, if strict, or else makes no further difference.
func (r *register) matters() (lo, hi int64, strict bool) {
	if r.required != nil {
		return r.required.Min(), r.required.Max(), true
	} else if len(r.users) != 1 || r.users[0].Op != core.In {
		return r.Lo.Int64(), r.Hi.Int64(), false
	}
	inside, outside := r.users[0].Set, r.Values().Without(r.users[0].Set)
	return max(inside.Min(), outside.Min()) - 1, min(inside.Max(), outside.Max()) + 1, false
}

// findFrontiers reports false if they are too wide.
func (c *compiler) findFrontiers() bool {
	slots := 0
	for reg, r := range c.registers {
		for depth := r.born; depth >= 0 && depth < r.read; depth++ {
			lv := &c.levels[depth]
			lv.states = lv.states.Times(rough.Of(r.Hi.Int64() - r.Lo.Int64() + 1))
			if lv.kept, slots = append(lv.kept, int32(reg)), slots+1; len(lv.kept) > maxFrontier || slots > maxSlots {
				return false
			}
		}
	}
	return true
}

// Order returns the places of the variables, as it takes them.
func (s *Sweep) Order() (order []int32) {
	for _, lv := range s.levels {
		order = append(order, lv.place)
	}
	return order
}

// mostStates bounds the states of all the levels together, roughly.
func (s *Sweep) mostStates() (states rough.Size) {
	for _, lv := range s.levels {
		states = states.Plus(lv.states)
	}
	return states
}

// run gives the level's variable a value, and reports whether the rules survive it.
func (lv *level) run(values []int64, v int64) bool {
	values[lv.x] = v
	for i := range lv.ops {
		switch o := &lv.ops[i]; o.kind {
		case compute:
			values[o.out] = o.step.Value(values)
		case test:
			if !o.set.Has(values[o.out]) {
				return false
			}
		default:
			if !o.fold(values) {
				return false
			}
		}
	}
	return true
}

func (o *op) fold(values []int64) bool {
	total := values[o.out]
	if o.first {
		total = o.k * exact.Bit(o.kind != take)
	}
	for _, t := range o.terms {
		switch v := values[t.reg]; o.kind {
		case add:
			total += t.coef * v
		case conjoin:
			total *= v
		case raise:
			total = max(total, v)
		default:
			if total>>(v-o.k)&1 != 0 {
				return false
			}
			total |= 1 << (v - o.k)
		}
	}
	values[o.out] = total
	if o.kind == add {
		values[o.out] = max(o.lo, min(total, o.hi))
	}
	return !o.strict || values[o.out] == total
}
