package explain

import (
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/maths/linear"
)

// This file finds single facts of distinctness, bounds and divisibility.

// maxListed bounds the values of an unknown that are tried one by one.
const maxListed = 200

// narrowing returns the fact that x is in set, or nil if that is too little gain to be worth a step.
func (r *reasoner) narrowing(x int, set intset.Set, why reason, vars []int, premises ...*fact) *fact {
	const small = 40
	set = set.Intersect(r.domain(x))
	if before, after := r.domain(x).Size(), set.Size(); after == before || before > small && after > before-before/8 {
		return nil
	}
	return &fact{shape: values, x: x, set: set, reason: why, uses: append(premises, r.about(vars...)...)}
}

// firstFrom returns a fact from the first premise that gives one, passing over those that have learnt nothing new.
func (r *reasoner) firstFrom(premises []*fact, find func(*fact) *fact) *fact {
	for _, p := range premises {
		news := 1
		for _, f := range r.about(slices.Concat(p.members, columnsOf(p.row))...) {
			news += f.serial
		}
		r.work++
		if r.branch == nil && r.tried[p] == news {
			continue
		}
		if f := find(p); f != nil {
			return f
		}
		if r.branch == nil {
			r.tried[p] = news
		}
	}
	return nil
}

// sharper returns the one of two facts that leaves fewer values.
func sharper(a, b *fact) *fact {
	if a == nil || b != nil && b.set.Size() < a.set.Size() {
		return b
	}
	return a
}

// byTakenValues removes from an unknown the values of the fixed ones that it differs from.
func (r *reasoner) byTakenValues() (best *fact) {
	found := map[int]*fact{}
	take := func(clique *fact, x, y int, v int64) {
		if x == y || !r.domain(x).Has(v) {
			return
		}
		if found[x] == nil {
			found[x] = r.startTaking(x)
		}
		f := found[x]
		if !f.set.Has(v) {
			return
		}
		f.set = f.set.Without(r.domain(y))
		f.members = append(f.members, y)
		f.uses = append(append(f.uses, clique), r.about(y)...)
		if best == nil || f.set.Size() < best.set.Size() {
			best = f
		}
	}
	for _, clique := range r.cliques {
		r.work += len(clique.members)
		for _, y := range clique.members {
			v, single := r.domain(y).Single()
			for i := 0; single && i < len(clique.members); i++ {
				take(clique, clique.members[i], y, v)
			}
		}
	}
	return best
}

// startTaking goes on from the last such step about x, so that a run of them reads as one.
func (r *reasoner) startTaking(x int) *fact {
	f := &fact{shape: values, x: x, set: r.domain(x), reason: taken, uses: r.about(x)}
	old := r.known[x]
	if old == nil || old.reason != taken || old.within != r.branch {
		return f
	}
	// A step about a crowd cites values that its members had then, which do not say who took which.
	then := cited(r.declared, old)
	if !slices.ContainsFunc(old.members, func(y int) bool { return then(y).Size() != 1 }) {
		f.members, f.uses = slices.Clone(old.members), slices.Clone(old.uses)
	}
	return f
}

// byCrowding finds a value that has one place left, or a few unknowns that use up a few values.
func (r *reasoner) byCrowding(clique *fact) *fact {
	const maxCrowd = 4
	d, members := r.current(), clique.members
	r.work += len(members) * len(members)
	pool := d.union(members)
	for i, x := range members {
		others := slices.Delete(slices.Clone(members), i, i+1)
		own := d(x).Without(d.union(others))
		if pool.Size() < int64(len(members)) {
			return r.narrowing(x, nil, onlyPlace, members, clique)
		} else if pool.Size() == int64(len(members)) && own.Size() == 1 && d(x).Size() > 1 {
			return r.narrowing(x, own, onlyPlace, members, clique)
		}
	}
	for _, y := range r.open(members) {
		crowd := slices.DeleteFunc(slices.Clone(members), func(z int) bool { return !subset(d(z), d(y)) })
		size := int(min(d(y).Size(), maxCrowd+1))
		for i := 0; i < len(members) && size <= min(maxCrowd, len(crowd)); i++ {
			x := members[i]
			f := r.narrowing(x, d(y).Complement(), taken, append(crowd[:size:size], x), clique)
			if f != nil && !slices.Contains(crowd[:size], x) {
				f.members = crowd[:size]
				return f
			}
		}
	}
	return nil
}

// bestClique returns the fact that makes most of some variables differ, if it has two of them.
func (r *reasoner) bestClique(vars []int) (best []*fact, members []int) {
	for _, clique := range r.cliques {
		shared := slices.DeleteFunc(slices.Clone(vars), func(x int) bool { return !slices.Contains(clique.members, x) })
		if len(shared) > max(1, len(members)) {
			best, members = []*fact{clique}, shared
		}
	}
	return best, members
}

// byRelation finds the sharpest thing that one equation or inequality says of one unknown.
func (r *reasoner) byRelation(premise *fact) (best *fact) {
	d, vars := r.current(), columnsOf(premise.row)
	row := d.substitute(premise.row)
	if len(row.Terms) == 0 {
		if premise.set.Has(row.Const.Int64()) || len(vars) == 0 {
			return nil
		}
		return r.narrowing(vars[0], nil, partner, vars, premise)
	}
	clique, differing := r.bestClique(columnsOf(row))
	premises := slices.Clip(append([]*fact{premise}, clique...))
	for _, t := range row.Terms {
		x, rest := t.Column, without(row, t.Column)
		r.work += 4 * len(row.Terms)
		reach := d.reach(rest, differing)
		lo, hi := exact.Of(premise.set.Min()).Sub(reach.Hi), exact.Of(premise.set.Max()).Sub(reach.Lo)
		if t.Coef.Sign() < 0 {
			lo, hi = hi, lo
		}
		best = sharper(best, r.narrowing(x, intset.Between(lo.CeilDiv(t.Coef).Int64(), hi.Div(t.Coef).Int64()),
			bounds, vars, premises...))
		if d(x).Size() > maxListed {
			continue
		}
		for _, test := range d.valueTests(premise, rest, clique != nil) {
			var set intset.Set
			for v := range d(x).Values() {
				r.work++
				if test.fits(v, rest.Const.Add(t.Coef.Mul(exact.Of(v)))) {
					set = set.Extend(v, v)
				}
			}
			best = sharper(best, r.narrowing(x, set, test.why, vars, premises...))
		}
	}
	return best
}

// valueTest says whether an unknown can be v, which makes its own term and the constant add up to known.
type valueTest struct {
	why  reason
	fits func(v int64, known exact.Int) bool
}

// valueTests returns the tests that a relation puts on one unknown, where rest is its row without that one.
func (d domains) valueTests(premise *fact, rest linear.Row, differing bool) (tests []valueTest) {
	if divisor := rest.Divisor(); premise.isEquation() && !divisor.Within(1) {
		tests = append(tests, valueTest{divisibility, func(_ int64, known exact.Int) bool {
			return known.Mod(divisor).Is(0)
		}})
	}
	if len(rest.Terms) == 0 {
		return append(tests, valueTest{partner, func(_ int64, known exact.Int) bool {
			return premise.set.Has(known.Int64())
		}})
	}
	y := rest.Terms[0]
	if len(rest.Terms) > 1 || d(y.Column).Size() > maxPartners {
		return tests
	}
	return append(tests, valueTest{partner, func(v int64, known exact.Int) bool {
		return slices.ContainsFunc(slices.Collect(d(y.Column).Values()), func(w int64) bool {
			return premise.set.Has(known.Add(y.Coef.Mul(exact.Of(w))).Int64()) && (w != v || !differing)
		})
	}})
}

// byTrial puts each value of an unknown into a rule that is not linear.
func (r *reasoner) byTrial(premise *fact) (best *fact) {
	const maxWork = 20_000
	d, nodes, tried := r.current(), core.Below(premise.node), r.open(premise.members)
	r.work += 2 * len(nodes)
	if d.bound(nodes).Lo.Is(1) {
		return nil
	}
	product, factors := productOf(premise.node)
	if len(tried) == 0 {
		tried = premise.members[:min(1, len(premise.members))]
	}
	for _, x := range tried {
		if d(x).Size() > maxListed || int(d(x).Size())*len(nodes)*len(tried) > maxWork {
			continue
		}
		var set, divisors intset.Set
		for v := range d(x).Values() {
			r.work += len(nodes)
			if !d.with(x, intset.Of(v)).bound(nodes).Hi.Is(0) {
				set = set.Extend(v, v)
			}
			if v != 0 && product%v == 0 {
				divisors = divisors.Extend(v, v)
			}
		}
		if slices.Contains(factors, x) {
			best = sharper(best, r.narrowing(x, divisors, factor, []int{x}, premise))
		}
		best = sharper(best, r.narrowing(x, set, trial, premise.members, premise))
	}
	return best
}

// infer returns the next fact that needs no algebra and no cases, or nil.
func (r *reasoner) infer() *fact {
	if r.arguing != nil {
		return r.deduce()
	}
	taking := r.byTakenValues()
	if taking != nil && taking.set.Size() <= 1 {
		return taking
	}
	if f := sharper(taking, r.firstFrom(r.relations, r.byRelation)); f != nil {
		return f
	}
	if f := r.firstFrom(r.cliques, r.byCrowding); f != nil {
		return f
	}
	return r.firstFrom(r.rules, r.byTrial)
}
