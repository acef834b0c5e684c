package endless

import (
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/core/bounds"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/solvers/proof/internal/polynomial"
)

// isVast reports whether a node can be of any size.
func isVast(n *core.Node) bool {
	return n.Large && slices.ContainsFunc(core.Below(n), func(a *core.Node) bool { return a.Op == core.Var && a.Large })
}

// prepare spells the truths with comparisons alone, and adds what anyone knows of primes, squares and divisors.
func (q *question) prepare() {
	var plain *core.Rewriter
	plain = &core.Rewriter{Into: q.Builder, Replace: func(n *core.Node) *core.Node {
		switch {
		case n.Op == core.Var:
			return n
		case n.Op == core.Apply && n.Fn == core.Power && isVast(n) &&
			n.Args[1].Op == core.Const && n.Args[1].K.Within(64):
			return q.Mul(slices.Repeat([]*core.Node{plain.Copy(n.Args[0])}, int(max(n.Args[1].K.Int64(), 0)))...)
		case (n.Op == core.Max || n.Op == core.Distinct) && slices.ContainsFunc(n.Args, isVast):
			return q.byComparisons(n, plain)
		}
		return nil
	}}
	for i, truth := range q.truths {
		q.truths[i] = q.Truth(plain.Copy(truth))
	}
	nodes := core.Below(q.truths...)
	for _, n := range nodes {
		switch {
		case n.Op != core.Apply || !slices.ContainsFunc(n.Args, isVast):
		case n.Fn == core.IsPrime:
			q.addPrime(n, spokenPrimes(nodes))
		case n.Fn == core.IsSquare:
			q.addSquare(n)
		case n.Fn == core.GCD:
			for _, d := range spokenPrimes(nodes) {
				common := q.And(q.divides(d, n.Args[0]), q.divides(d, n.Args[1]))
				q.truths = append(q.truths, q.Eq(common, q.divides(d, n)))
			}
		}
	}
}

func (q *question) byComparisons(n *core.Node, plain *core.Rewriter) *core.Node {
	most, apart := plain.Copy(n.Args[0]), q.Int(1)
	for i, a := range n.Args[1:] {
		a = plain.Copy(a)
		if n.Op == core.Max {
			most = q.If(q.Le(most, a), a, most)
			continue
		}
		for _, earlier := range n.Args[:i+1] {
			apart = q.And(apart, q.Not(q.Eq(a, plain.Copy(earlier))))
		}
	}
	if n.Op == core.Max {
		return most
	}
	return apart
}

func (q *question) divides(d int64, n *core.Node) *core.Node {
	return q.Eq(q.Mod(n, q.Int(d)), q.Int(0))
}

// spokenPrimes returns 2, 3, and the small primes that some nodes divide by.
func spokenPrimes(nodes []*core.Node) (primes []int64) {
	const small = 100
	for d := int64(2); d < small; d++ {
		spoken := func(n *core.Node) bool { return polynomial.Divisor(n) > 0 && polynomial.Divisor(n)%d == 0 }
		if exact.Of(d).IsPrime() && (d <= 3 || slices.ContainsFunc(nodes, spoken)) {
			primes = append(primes, d)
		}
	}
	return primes
}

// addPrime says that a prime is no product, and has none of some others as a divisor.
func (q *question) addPrime(prime *core.Node, others []int64) {
	x := prime.Args[0]
	facts := []*core.Node{q.Le(q.Int(2), x)}
	for _, d := range others {
		is := q.Eq(x, q.Int(d))
		facts, q.truths = append(facts, q.Implies(q.divides(d, x), is)), append(q.truths, q.Implies(is, prime))
	}
	if x.Op == core.Mul {
		var units []*core.Node
		for _, factor := range []*core.Node{x.Args[0], q.Mul(x.Args[1:]...)} {
			units = append(units, q.Eq(factor, q.Int(1)), q.Eq(factor, q.Int(-1)))
		}
		facts = append(facts, q.Or(units...))
	}
	q.truths = append(q.truths, q.Implies(prime, q.And(facts...)))
}

// addSquare says which remainders a square can leave, and that one of the right form is a square.
func (q *question) addSquare(square *core.Node) {
	x := square.Args[0]
	facts := []*core.Node{q.Le(q.Int(0), x)}
	for _, m := range []int64{3, 8} {
		var options []*core.Node
		for root := range m {
			options = append(options, q.Eq(q.Mod(x, q.Int(m)), q.Int(root*root%m)))
		}
		facts = append(facts, q.Or(options...))
	}
	q.truths = append(q.truths, q.Implies(square, q.And(facts...)))
	if x.Op == core.Mul && len(x.Args) == 2 && x.Args[0] == x.Args[1] {
		q.truths = append(q.truths, square)
	}
}

// moduli returns those to try, for at most so many cases: what every divisor divides, and then multiples of that.
// A modulus of 1 leaves algebra alone.
func (q *question) moduli(cases int64) (list []int64) {
	base, unknowns := exact.Of(1), 0
	lcm := func(a exact.Int, b int64) exact.Int { return a.Mul(exact.Of(b)).Div(a.GCD(exact.Of(b))) }
	for _, n := range core.Below(q.truths...) {
		if d := polynomial.Divisor(n); d > 0 && isVast(n.Args[0]) {
			base = lcm(base, d)
		} else if n.Op == core.Var && n.Large {
			unknowns++
		}
	}
	for _, extra := range []int64{1, 2, 4, 3, 8, 9, 5, 7} {
		m := lcm(base, extra)
		all := func(each exact.Int) exact.Int {
			return exact.Product(slices.Repeat([]exact.Int{each}, max(unknowns, 1)))
		}
		if all(m).Within(mostResidues) && all(largestPrimePower(m)).Within(cases) && !m.Is(1) &&
			!slices.Contains(list, m.Int64()) {
			list = append(list, m.Int64())
		}
	}
	if list == nil || base.Is(1) {
		return slices.Insert(list, 0, 1)
	}
	return list
}

// mostResidues bounds the ways in which the endless unknowns can leave remainders.
const mostResidues = 1_000_000

// largestPrimePower returns the greatest that divides a small number. A person takes those one at a time.
func largestPrimePower(n exact.Int) exact.Int {
	rest, most := n.Int64(), int64(1)
	for d := int64(2); rest > 1; d++ {
		for power := d; rest%d == 0; power *= d {
			rest, most = rest/d, max(most, power)
		}
	}
	return exact.Of(most)
}

// isBound reports whether an end of a node's interval is more than a stand-in for infinity.
func isBound(end exact.Int) bool { return bounds.IsFinite(end) && end.Within(largest) }
