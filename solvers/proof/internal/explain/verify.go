package explain

import (
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/maths/linear"
)

// This file is the checker. It sees one step and the facts that the step cites, and does no search.

// cited returns what the declarations and a step's citations say of each variable.
func cited(declared []intset.Set, f *fact) domains {
	stated, left := map[int]intset.Set{}, map[int]intset.Set{}
	said := func(x int) intset.Set {
		if d, narrowed := stated[x]; narrowed {
			return d
		}
		return declared[x]
	}
	for _, u := range f.uses {
		if u.shape == values {
			stated[u.x] = said(u.x).Intersect(u.set)
		}
	}
	if !f.tacit {
		return said
	}
	return func(x int) intset.Set {
		if _, done := left[x]; !done {
			left[x] = untaken(said, f, x)
		}
		return left[x]
	}
}

// untaken returns the values of x, less those of the fixed variables that a step's citations make it differ from.
func untaken(d domains, f *fact, x int) intset.Set {
	var gone []int64
	for _, u := range f.uses {
		if u.shape != apart || !slices.Contains(u.members, x) {
			continue
		}
		for _, y := range u.members {
			if v, single := d(y).Single(); single && y != x {
				gone = append(gone, v)
			}
		}
	}
	return d(x).Without(intset.Of(gone...))
}

// citedApart returns the members of the first cited fact that says that some variables differ.
func citedApart(f *fact) []int {
	if i := slices.IndexFunc(f.uses, func(u *fact) bool { return u.shape == apart }); i >= 0 {
		return f.uses[i].members
	}
	return nil
}

func citesApart(f *fact, vars ...int) bool {
	return slices.ContainsFunc(f.uses, func(u *fact) bool {
		return u.shape == apart && !slices.ContainsFunc(vars, func(x int) bool {
			return !slices.Contains(u.members, x)
		})
	})
}

// combined returns what a combination's equations add up to, with known values put in.
func combined(d domains, f *fact) (sum linear.Row) {
	for i, w := range f.weights {
		sum = linear.Combine(exact.Of(1), sum, w, d.substitute(f.uses[i].row))
	}
	return sum
}

// check reports whether a step follows from what it cites, for the reason that it gives, and counts its trials.
func (r *reasoner) check(f *fact) (trials int64, follows bool) {
	switch {
	case f.reason == sifted:
		return r.checkTable(f)
	case f.reason == staged:
		return int64(startOf(f).Len()), r.checkStage(f)
	case f.reason == exhaustive:
		return 0, r.hasOnlySolutions(f)
	case f.reason == lowestTerms:
		return 1, r.checkDenominator(f)
	case f.reason == part:
		return 0, checkPart(f)
	case f.reason == symmetric:
		return 1, r.checkPins(f)
	case f.reason == attained:
		return 1, r.checkWitness(f)
	case f.reason == familySum:
		return int64(len(f.weights)), verify(r.declared, f)
	case f.reason == restatement && f.tacit:
		return 1, r.checkGoal(f) || verify(r.declared, f)
	}
	return 1, verify(r.declared, f)
}

// verify is check for the steps that are about one unknown or one equation.
func verify(declared []intset.Set, f *fact) bool {
	d := cited(declared, f)
	switch f.reason {
	case given, assumed, search:
		return true
	case total:
		members := citedApart(f)
		sum, known := core.DistinctTotal(d.union(members), len(members))
		return known && sameEquation(f.row, sumOf(members, sum.Neg()))
	case combination, familySum:
		claimed := f.row
		if v, single := f.set.Single(); !single {
			return false
		} else if f.shape == values {
			claimed = sumOf([]int{f.x}, exact.Of(-v))
		}
		equations := f.uses[:len(f.weights)]
		return (len(equations) <= maxEquations || f.reason == familySum) &&
			!slices.ContainsFunc(equations, func(u *fact) bool { return !u.isEquation() }) &&
			sameEquation(combined(d, f), d.substitute(claimed))
	case parity:
		return checkParity(d, f)
	case split:
		return verifySplit(d, f)
	case restatement:
		return !slices.ContainsFunc(core.Conjuncts(f.node), func(part *core.Node) bool { return !restates(d, f, part) })
	}
	if lost := d(f.x).Without(f.set); f.reason != bounds && lost.Size() > maxExcluded {
		return false
	}
	for _, r := range d(f.x).Without(f.set) {
		if f.reason == bounds && outOfReach(d.with(f.x, intset.Set{r}), f) {
			continue
		} else if r.Hi-r.Lo > maxExcluded {
			return false
		}
		for v := r.Lo; v <= r.Hi; v++ {
			if !excludes(d.with(f.x, intset.Of(v)), f, v) {
				return false
			}
		}
	}
	return true
}

// maxExcluded bounds the values that the checker rules out one by one.
const maxExcluded = 100_000

func outOfReach(d domains, f *fact) bool {
	premise := f.uses[0]
	others := slices.DeleteFunc(slices.Clone(citedApart(f)), func(y int) bool { return y == f.x })
	reach := d.reach(d.substitute(premise.row), others)
	return premise.shape == relation && premise.set.Next(reach.Lo.Int64()) > reach.Hi.Int64()
}

// excludes reports whether a step's reason rules out the value v, which d gives to its variable.
func excludes(d domains, f *fact, v int64) bool {
	if len(f.uses) == 0 {
		return false
	}
	premise := f.uses[0]
	rest := d.substitute(premise.row)
	switch f.reason {
	case bounds:
		return outOfReach(d, f)
	case divisibility:
		return premise.isEquation() && len(rest.Terms) > 0 && !rest.Const.Mod(rest.Divisor()).Is(0)
	case partner:
		return lacksPartner(d, f, rest, v)
	case taken:
		return isTaken(d, f, v)
	case onlyPlace:
		return isCrowded(d, f, v)
	case factor:
		product, divisors := productOf(premise.node)
		return slices.Contains(divisors, f.x) && (v == 0 || product%v != 0)
	case trial:
		return premise.shape == rule && d.bound(core.Below(premise.node)).Hi.Is(0)
	}
	return false
}

func verifySplit(d domains, f *fact) bool {
	x := f.branches[0].condition.x
	uncovered := d(x)
	for _, b := range f.branches {
		if b.condition.x != x || !b.outcome.isAbsurd() &&
			(b.outcome.shape != values || b.outcome.x != f.x || !subset(b.outcome.set, f.set)) {
			return false
		}
		uncovered = uncovered.Without(b.condition.set)
	}
	return len(uncovered) == 0 && len(f.branches) <= maxCases
}

// restates reports whether a truth is plain from the facts that a step cites.
func restates(d domains, f *fact, truth *core.Node) bool {
	if row, set, isLinear := linearOf(truth); isLinear {
		row = d.substitute(row)
		reach := d.reach(row, citedApart(f))
		stated := func(u *fact) bool { return u.isEquation() && sameEquation(d.substitute(u.row), row) }
		if set.Covers(reach.Lo.Int64(), reach.Hi.Int64()) ||
			slices.Equal(set, zero) && slices.ContainsFunc(f.uses, stated) {
			return true
		}
	}
	return d.bound(core.Below(truth)).Lo.Is(1)
}

// linearOf reads a truth as "a sum of variables is in a set". For an equation the set is {0}.
func linearOf(truth *core.Node) (row linear.Row, set intset.Set, ok bool) {
	subject, set := truth.Membership()
	atoms, coefs, k := subject.Linear()
	if subject.Large || slices.ContainsFunc(atoms, func(a *core.Node) bool { return a.Op != core.Var }) {
		return row, nil, false
	}
	terms := make([]linear.Term, len(atoms))
	for i, a := range atoms {
		terms[i] = linear.Term{Column: a.Index, Coef: coefs[i]}
	}
	if v, single := set.Intersect(subject.Values()).Single(); single {
		k, set = k.Sub(exact.Of(v)), zero
	}
	return linear.NewRow(terms, k), set, true
}

// productOf reads a truth as "these variables, perhaps with other factors, multiply to a number that is not 0".
func productOf(truth *core.Node) (product int64, factors []int) {
	if truth == nil {
		return 0, nil
	}
	form, product, isEquation := core.Equation(truth)
	for i := 0; isEquation && product != 0 && form.Op == core.Mul && i < len(form.Args); i++ {
		if form.Args[i].Op == core.Var {
			factors = append(factors, form.Args[i].Index)
		}
	}
	return product, factors
}

// lacksPartner reports whether no value of the one unknown left in rest, if any is, meets the premise.
func lacksPartner(d domains, f *fact, rest linear.Row, v int64) bool {
	premise := f.uses[0]
	if premise.shape != relation || len(rest.Terms) != 1 || d(rest.Terms[0].Column).Size() > maxPartners {
		return premise.shape == relation && len(rest.Terms) == 0 && !premise.set.Has(rest.Const.Int64())
	}
	y := rest.Terms[0]
	for w := range d(y.Column).Values() {
		if premise.set.Has(rest.Const.Add(y.Coef.Mul(exact.Of(w))).Int64()) &&
			(w != v || !citesApart(f, f.x, y.Column)) {
			return false
		}
	}
	return true
}

// isTaken reports whether unknowns that differ from the step's own need v for themselves.
func isTaken(d domains, f *fact, v int64) bool {
	pool, size := d.union(f.members), int64(len(f.members))
	holds := func(y int) bool { return y != f.x && slices.Equal(d(y), intset.Of(v)) && citesApart(f, f.x, y) }
	together := !slices.Contains(f.members, f.x) && citesApart(f, append([]int{f.x}, f.members...)...)
	return slices.ContainsFunc(f.members, holds) ||
		together && (pool.Size() < size || pool.Size() == size && pool.Has(v))
}

// isCrowded reports whether the members of a step's premise have too few values, once its own variable has taken v.
func isCrowded(d domains, f *fact, v int64) bool {
	var pool intset.Set
	for _, y := range citedApart(f) {
		if y != f.x && citesApart(f, f.x, y) {
			pool = pool.Union(d(y).Without(intset.Of(v)))
		} else {
			pool = pool.Union(d(y))
		}
	}
	return pool.Size() < int64(len(citedApart(f)))
}
