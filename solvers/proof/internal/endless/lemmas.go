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

// prepare spells the truths with comparisons alone, and adds what anyone knows of primes and squares.
func (q *question) prepare() {
	var plain *core.Rewriter
	plain = &core.Rewriter{Into: q.Builder, Replace: func(n *core.Node) *core.Node {
		switch {
		case n.Op == core.Var:
			return n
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
		if n.Op == core.Apply && isVast(n.Args[0]) && n.Fn == core.IsPrime {
			q.addPrime(n, nodes)
		} else if n.Op == core.Apply && isVast(n.Args[0]) && n.Fn == core.IsSquare {
			q.addSquare(n)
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

// addPrime says that a prime has no smaller divisor, among those that the truths speak of, and 2 and 3.
func (q *question) addPrime(prime *core.Node, nodes []*core.Node) {
	const mostDivisor = 100
	x := prime.Args[0]
	facts := []*core.Node{q.Le(q.Int(2), x)}
	for d := int64(2); d < mostDivisor; d++ {
		spoken := func(n *core.Node) bool { return polynomial.Divisor(n) > 0 && polynomial.Divisor(n)%d == 0 }
		if exact.Of(d).IsPrime() && (d <= 3 || slices.ContainsFunc(nodes, spoken)) {
			is := q.Eq(x, q.Int(d))
			facts = append(facts, q.Implies(q.Eq(q.Mod(x, q.Int(d)), q.Int(0)), is))
			q.truths = append(q.truths, q.Implies(is, prime))
		}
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
		all := exact.Product(slices.Repeat([]exact.Int{m}, max(unknowns, 1)))
		if all.Within(cases) && !m.Is(1) && !slices.Contains(list, m.Int64()) {
			list = append(list, m.Int64())
		}
	}
	return list
}

// isBound reports whether an end of a node's interval is more than a stand-in for infinity.
func isBound(end exact.Int) bool { return bounds.IsFinite(end) && end.Within(largest) }
