package plan

import (
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
)

// quadratic keeps the sum of coefs[i] * x^i within lo..hi. If it has a square, lo = hi.
type quadratic struct {
	coefs  [3][]product
	lo, hi int64
}

// product is k times some registers that earlier levels know.
type product struct {
	k    int64
	regs []int32
}

func total(products []product, values []int64) (sum int64) {
	for _, p := range products {
		v := p.k
		for _, reg := range p.regs {
			v *= values[reg]
		}
		sum += v
	}
	return sum
}

// narrow returns what the quadratic leaves of from..to. With ends, nothing between those two is left.
func (q *quadratic) narrow(values []int64, from, to int64) (first, last int64, ends bool) {
	a, b, c := total(q.coefs[2], values), total(q.coefs[1], values), total(q.coefs[0], values)
	if a != 0 {
		first, last = roots(a, b, c-q.lo, from, to)
		return first, last, true
	}
	line := clamp{slope: b, lo: q.lo, hi: q.hi}
	if b < 0 {
		line, c = clamp{slope: -b, lo: -q.hi, hi: -q.lo}, -c
	}
	first, last = line.bounds(c)
	return max(from, first), min(to, last), false
}

// roots returns the least and greatest whole root in from..to, or the first above the second.
func roots(a, b, c, from, to int64) (first, last int64) {
	first, last = to+1, from-1
	minusB, twoA := exact.Of(-b), exact.Of(2*a)
	discriminant := minusB.Mul(minusB).Sub(twoA.Mul(exact.Of(c)).Mul(exact.Of(2)))
	if discriminant.Sign() < 0 || !exact.MaySquare(discriminant) {
		return first, last
	}
	root := core.Root.Of(discriminant, discriminant)
	if root.Mul(root).Cmp(discriminant) != 0 {
		return first, last
	}
	for _, top := range []exact.Int{minusB.Sub(root), minusB.Add(root)} {
		if x := top.Div(twoA).Int64(); top.Mod(twoA).Is(0) && from <= x && x <= to {
			first, last = min(first, x), max(last, x)
		}
	}
	return first, last
}

// monomial is coef times some registers, ascending, among which x may be.
type monomial struct {
	coef exact.Int
	regs []int32
}

// polynomial is nil for what is none, or has too many terms.
type polynomial []monomial

const maxMonomials = 40

func (p polynomial) plus(q polynomial) polynomial {
	if p == nil || q == nil || len(p)+len(q) > maxMonomials {
		return nil
	}
	sum := slices.Clone(p)
	for _, m := range q {
		if i := slices.IndexFunc(sum, func(n monomial) bool { return slices.Equal(n.regs, m.regs) }); i >= 0 {
			sum[i].coef = sum[i].coef.Add(m.coef)
		} else {
			sum = append(sum, m)
		}
	}
	return sum
}

func (p polynomial) times(q polynomial) polynomial {
	if p == nil || q == nil {
		return nil
	}
	sum := polynomial{}
	for _, m := range p {
		for _, n := range q {
			regs := slices.Sorted(slices.Values(slices.Concat(m.regs, n.regs)))
			sum = sum.plus(polynomial{{m.coef.Mul(n.coef), regs}})
		}
	}
	return sum
}

// expander multiplies out what a level computes.
type expander struct {
	*compiler
	budget int
}

func (e *expander) form(f form) polynomial {
	if len(f.terms) > e.budget {
		return nil
	}
	sum := polynomial{{coef: exact.Of(f.k)}}
	for _, t := range f.terms {
		if sum = sum.plus(polynomial{{coef: exact.Of(t.coef)}}.times(e.register(t.reg))); sum == nil {
			break
		}
	}
	return sum
}

func (e *expander) register(reg int32) polynomial {
	n := e.nodes[reg]
	m, moves := e.linear[reg]
	rest, isForced := e.forced[reg]
	switch e.budget--; {
	case e.budget < 0:
	case n.Op == core.Const:
		return polynomial{{coef: n.K}}
	case e.before[reg] || reg == e.level.x:
		return polynomial{{exact.Of(1), []int32{reg}}}
	case moves:
		return e.form(m.plus(m.slope, form{terms: []term{{e.level.x, 1}}}))
	case isForced:
		return e.form(rest)
	case n.Op == core.Sum:
		return e.form(e.formOf(n))
	case n.Op == core.Mul:
		p := polynomial{{coef: exact.Of(1)}}
		for _, a := range e.steps[reg].Args {
			p = p.times(e.register(a))
		}
		return p
	}
	return nil
}

// quadraticOf multiplies a form out, if it is at most quadratic in x, and no coefficient can overflow on the way.
func (c *compiler) quadraticOf(f form) (q quadratic, is bool) {
	var sizes [3]exact.Int
	for _, m := range (&expander{c, 4 * maxMonomials}).form(f) {
		others := slices.DeleteFunc(slices.Clone(m.regs), func(reg int32) bool { return reg == c.level.x })
		degree, size := len(m.regs)-len(others), m.coef.Abs()
		if m.coef.Is(0) {
			continue
		} else if degree > 2 {
			return q, false
		}
		for _, reg := range others {
			size = size.Mul(c.magnitude(form{terms: []term{{reg, 1}}}))
		}
		if sizes[degree] = sizes[degree].Add(size); !sizes[degree].Within(exact.Small) {
			return q, false
		}
		q.coefs[degree] = append(q.coefs[degree], product{m.coef.Int64(), others})
	}
	return q, len(q.coefs[1])+len(q.coefs[2]) > 0
}
