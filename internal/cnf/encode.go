// Package cnf writes a simplified problem as clauses, and solves them with gini.
//
// A node gets the smallest encoding that suits it: a table or a ladder where its
// values are few, and binary circuits where they are many. A node that would still
// be too large is left free, checked on each model, and corrected by a clause.
package cnf

import (
	"context"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/exact"
)

// Sizes, in clauses, that decide between encodings.
const (
	maxLadderSum = 150_000
	maxTable     = 20_000
	maxProduct   = 12_000    // pairs of bits
	maxTested    = 300_000   // values tried to make a set of, say, the primes
	maxClauses   = 5_000_000 // past this, every further node is left free
)

// Formula is a problem as clauses. It is never changed, so workers can share it.
type Formula struct {
	circuit
	problem *core.Problem
	vars    []*number // by variable; nil for one that is in no rule
	lazy    []lazyNode
}

// lazyNode is a node that the clauses leave free.
type lazyNode struct {
	node    *core.Node
	origin  int
	out     *number
	inputs  []*core.Node // its arguments, or else all its variables
	numbers []*number
	whole   bool // inputs are variables
}

type encoder struct {
	*Formula
	b       *core.Builder
	numbers map[*core.Node]*number
	divided map[[2]*core.Node][2]*core.Node
	origin  int
}

// Encode returns the clauses of a simplified problem. With everyVar, even a variable
// that is in no rule gets literals.
func Encode(ctx context.Context, p *core.Problem, everyVar bool) (_ *Formula, err error) {
	defer core.Recover(&err)
	e := &encoder{Formula: &Formula{problem: p}, b: p.Fork(), numbers: map[*core.Node]*number{}, divided: map[[2]*core.Node][2]*core.Node{}}
	e.b.StopOn(ctx)
	e.circuit = circuit{vars: 1, clauses: 1, lits: []lit{yes, 0}, gates: map[[3]lit]lit{}, spend: e.b.Spend}
	mentioned := core.Support(p.Roots()...)
	e.Formula.vars = make([]*number, len(p.Vars))
	for x, v := range p.Vars {
		if _, found := slices.BinarySearch(mentioned, x); found || everyVar {
			if e.Formula.vars[x] = e.number(v.Node); e.Formula.vars[x].values != nil {
				e.direct(e.Formula.vars[x])
			}
		}
	}
	for _, rule := range p.Rules {
		e.origin = rule.Origin
		e.assert(rule.Node)
	}
	for _, n := range p.Implied {
		if form, _, ok := core.Equation(n); ok && len(form.Args) == 2 && e.numbers[form.Args[0]] != nil && e.numbers[form.Args[1]] != nil {
			e.assert(n)
		}
	}
	e.gates, e.spend = nil, nil
	return e.Formula, nil
}

// Size returns the numbers of variables and clauses.
func (f *Formula) Size() (vars, clauses int) { return f.circuit.vars, f.clauses }

// Lazy returns the origin of a rule that the clauses do not hold in full, if there is one.
func (f *Formula) Lazy() (origin int, found bool) {
	if len(f.lazy) == 0 {
		return 0, false
	}
	return f.lazy[0].origin, true
}

func (e *encoder) assert(rule *core.Node) {
	atom, negated := rule.Literal()
	subject, set := rule.Membership()
	switch {
	case e.clauses > maxClauses:
	case rule.Op == core.And:
		for _, part := range rule.Args {
			e.assert(part)
		}
		return
	case atom.Op == core.And && negated:
		options := make([]lit, len(atom.Args))
		for i, a := range atom.Args {
			options[i] = -e.truth(a)
		}
		e.clause(options...)
		return
	case rule.Op == core.Distinct && e.assertDistinct(rule):
		return
	case atom.Op == core.In && subject.Op == core.Sum && e.assertSum(subject, set.Intersect(subject.Values())):
		return
	}
	e.clause(e.truth(rule))
}

func (e *encoder) assertDistinct(n *core.Node) bool {
	members := e.each(n.Args)
	if slices.ContainsFunc(members, func(m *number) bool { return m.count() > maxListed }) {
		return false
	}
	holders := map[int64][]lit{}
	var pool []int64
	for _, m := range members {
		for i, l := range e.direct(m) {
			if holders[m.values[i]] == nil {
				pool = append(pool, m.values[i])
			}
			holders[m.values[i]] = append(holders[m.values[i]], l)
		}
	}
	for _, v := range pool {
		if e.atMostOne(holders[v]); len(pool) <= len(members) {
			e.clause(holders[v]...)
		}
	}
	return true
}

// ladders returns the terms of a sum as ladders, if adding them that way is cheap enough.
func (e *encoder) ladders(sum *core.Node) []*number {
	args := e.each(sum.Args)
	if sum.NeedsBig() || slices.ContainsFunc(args, func(a *number) bool { return a.values == nil && a.count() > 64 }) {
		return nil
	}
	terms, values := make([]*number, len(args)), make([][]int64, len(args))
	for i, a := range args {
		terms[i] = e.list(a).scaled(sum.Coefs[i].Int64(), sum.K.Int64()*flag(i == 0))
		values[i] = terms[i].values
	}
	if total, _ := ladderCost(values, maxLadderSum); total == nil {
		return nil
	}
	return terms
}

// assertSum keeps a sum within a range by relating its two halves, without making the sum itself.
func (e *encoder) assertSum(sum *core.Node, set core.Domain) bool {
	if len(set) != 1 || len(sum.Args) < 2 || e.numbers[sum] != nil || len(sum.Args) == 2 && set.Size() == 1 {
		return false
	}
	terms := e.ladders(sum)
	if terms == nil {
		return false
	}
	a, b := e.addAll(terms[:len(terms)/2]), e.addAll(terms[len(terms)/2:])
	for i, x := range a.values {
		e.clause(-a.rung(i), -b.atLeast(set.Max()-x+1))
		e.clause(a.rung(i+1), b.atLeast(set.Min()-x))
	}
	return true
}

func (e *encoder) each(nodes []*core.Node) []*number {
	numbers := make([]*number, len(nodes))
	for i, n := range nodes {
		numbers[i] = e.number(n)
	}
	return numbers
}

func (e *encoder) truth(n *core.Node) lit { return e.list(e.number(n)).atLeast(1) }

func (e *encoder) number(n *core.Node) *number {
	if e.numbers[n] == nil {
		e.numbers[n] = e.encode(n)
	}
	return e.numbers[n]
}

func (e *encoder) encode(n *core.Node) *number {
	switch {
	case n.Op == core.Const && n.Large:
		return &number{Interval: n.Interval, offset: n.K, bits: []lit{}}
	case n.Op == core.Const || n.Op == core.Var && n.Set.Size() <= maxListed:
		return e.newListed(slices.Collect(n.Values().Values()))
	case n.Op == core.Var:
		x := e.newBinary(n.Interval)
		if len(n.Set) > 1 {
			e.clause(e.among(x.bits, x.offset, n.Set))
		}
		return x
	case e.clauses > maxClauses:
		return e.leaveFree(n, true)
	}
	switch n.Op {
	case core.Sum:
		return e.sum(n)
	case core.In:
		return truthNumber(e.member(n.Args[0], n.Set))
	case core.AtMostZero:
		x := e.binary(e.number(n.Args[0]))
		return truthNumber(e.atMost(x.bits, x.offset.Neg()))
	case core.And:
		lits := make([]lit, len(n.Args))
		for i, a := range n.Args {
			lits[i] = e.truth(a)
		}
		return truthNumber(e.and(lits...))
	case core.If:
		c := e.truth(n.Args[0])
		return e.pick([]lit{c, -c}, e.each(n.Args[1:]), n.Interval)
	case core.Element:
		return e.element(n)
	case core.Distinct:
		return e.distinct(n)
	case core.Max:
		return e.greatest(n)
	}
	return e.function(n)
}

func (e *encoder) sum(n *core.Node) *number {
	if len(n.Args) == 1 && e.number(n.Args[0]).count() <= 64 {
		e.direct(e.number(n.Args[0])) // so that the view shares its literals
	}
	if terms := e.ladders(n); terms != nil {
		return e.addAll(terms)
	}
	var all []weighted
	k := n.K
	for i, a := range e.each(n.Args) {
		terms, constant := e.scaledTerms(a, n.Coefs[i])
		all, k = append(all, terms...), k.Add(constant)
	}
	return e.sumOf(all, k, n.Interval)
}

func (e *encoder) member(subject *core.Node, set core.Domain) lit {
	if v, single := set.Single(); single && subject.Op == core.Sum && len(subject.Args) == 2 && !subject.NeedsBig() {
		if args := e.each(subject.Args); args[0].values != nil && args[1].values != nil {
			e.direct(args[0])
			e.direct(args[1])
			return e.equal(args[0].scaled(subject.Coefs[0].Int64(), subject.K.Int64()), args[1].scaled(-subject.Coefs[1].Int64(), v))
		}
	}
	x := e.number(subject)
	switch {
	case x.values == nil:
		return e.among(x.bits, x.offset, set)
	case len(set) == 1 && (set.Size() > 1 || x.exactly == nil):
		return e.and(x.atLeast(set.Min()), -x.atLeast(set.Max()+1))
	}
	return e.where(x, func(i int) bool { return set.Has(x.values[i]) })
}

func (e *encoder) equal(a, b *number) lit {
	same := e.fresh()
	for i, l := range a.exactly {
		e.clause(-l, -e.equals(b, a.values[i]), same)
		e.clause(-same, -l, e.equals(b, a.values[i]))
	}
	for j, l := range b.exactly {
		e.clause(-same, -l, e.equals(a, b.values[j]))
	}
	return same
}

func (e *encoder) element(n *core.Node) *number {
	selectors := make([]lit, len(n.Args)-1)
	for i := range selectors {
		lo, hi := exact.Of(int64(i)), exact.Of(int64(i))
		if i == 0 {
			lo = lo.Min(n.Args[0].Lo)
		} else if i == len(selectors)-1 {
			hi = hi.Max(n.Args[0].Hi)
		}
		selectors[i] = e.truth(e.b.And(e.b.Le(e.b.Const(lo), n.Args[0]), e.b.Le(n.Args[0], e.b.Const(hi))))
	}
	return e.pick(selectors, e.each(n.Args[1:]), n.Interval)
}

func (e *encoder) distinct(n *core.Node) *number {
	if len(n.Args)*len(n.Args) > maxTable*10 {
		return e.leaveFree(n, false)
	}
	var differ []lit
	for i, a := range n.Args {
		for _, b := range n.Args[:i] {
			differ = append(differ, e.truth(e.b.Distinct(a, b)))
		}
	}
	return truthNumber(e.and(differ...))
}

func (e *encoder) greatest(n *core.Node) *number {
	if n.IsAbs() && e.number(n.Args[0]).values != nil {
		x := e.number(n.Args[0])
		return e.mapped(x, func(i int) exact.Int { return exact.Of(x.values[i]).Abs() }, n.Interval)
	}
	args := e.each(n.Args)
	var values []int64
	for _, a := range args {
		values = append(values, a.values...)
	}
	values = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(values))), func(v int64) bool { return v < n.Lo.Int64() })
	if len(values) > maxListed || slices.ContainsFunc(args, func(a *number) bool { return a.values == nil }) {
		best := n.Args[0]
		for _, a := range n.Args[1:] {
			best = e.b.If(e.b.Le(best, a), a, best)
		}
		terms, k := e.scaledTerms(e.number(best), exact.Of(1))
		return e.sumOf(terms, k, n.Interval)
	}
	out := listed(values)
	out.ladder = []lit{yes}
	for _, v := range values[1:] {
		reaching := make([]lit, len(args))
		for i, a := range args {
			reaching[i] = a.atLeast(v)
		}
		out.ladder = append(out.ladder, e.or(reaching...))
	}
	return out
}
