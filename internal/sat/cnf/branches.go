package cnf

import (
	"slices"

	"github.com/teaser/teaser/internal/core"
)

// A puzzle that goes step by step says "the next is this or that, according to…". Each branch
// is tied to the unknown directly, so that the `if` needs no number of its own.

// branch is a value that an `if` has where none of some literals is true.
type branch struct {
	unless []lit
	value  *core.Node
}

const maxBranches = 8

// branchesOf appends the branches of a node, which may hold further ifs.
func (e *encoder) branchesOf(all []branch, n *core.Node, unless []lit) []branch {
	if n.Op != core.If || e.numbers[n] != nil || 1<<len(unless) >= maxBranches {
		return append(all, branch{unless, n})
	}
	c := e.truth(n.Args[0])
	all = e.branchesOf(all, n.Args[1], append(slices.Clip(unless), -c))
	return e.branchesOf(all, n.Args[2], append(slices.Clip(unless), c))
}

// assertBranches writes that a variable less an `if` is some number, if a sum is that.
func (e *encoder) assertBranches(sum *core.Node, total int64) bool {
	x, choice := sum.Args[0], sum.Args[1]
	if x.Op != core.Var || choice.Op != core.If || !sum.Coefs[0].Is(1) || !sum.Coefs[1].Is(-1) ||
		e.bare(x).values == nil || e.problem.Techniques.NoBranches {
		return false
	}
	branches, target := e.branchesOf(nil, choice, nil), e.number(x)
	if slices.ContainsFunc(branches, func(b branch) bool { return e.number(b.value).values == nil }) {
		return false
	}
	e.direct(target)
	target = target.scaled(1, sum.K.Int64()-total)
	for _, b := range branches {
		e.tie(b.unless, target, e.number(b.value))
	}
	return true
}

// tie makes two listed numbers equal, by their values and by their bounds, unless one of some literals is true.
func (c *circuit) tie(unless []lit, a, b *number) {
	either := func(p, q lit) { c.clause(append(slices.Clip(unless), p, q)...) }
	for i, v := range a.values {
		either(-a.exactly[i], c.equals(b, v))
		either(a.exactly[i], -c.equals(b, v))
		either(-a.rung(i), b.atLeast(v))
		either(a.rung(i+1), -b.atLeast(v+1))
	}
}
