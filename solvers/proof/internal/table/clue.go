package table

import (
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
)

// Clue is a truth that every row must meet. It is not safe for concurrent use.
type Clue struct {
	Node *core.Node
	Vars []int // ascending
	// Apart says that it makes its variables differ, and Equation that it gives a sum or a product one value.
	Apart, Equation bool
	// Listed says that a person has a list of what meets it, such as the squares, and need not test.
	Listed bool
	// Written says that the very list is on the page, so that all its variables can be read off together.
	Written bool
	// Numeral has, from the left, variables that are best drawn together.
	Numeral []int
	// Group is the same for clues that one sentence can speak of.
	Group int
	// Price is the effort of deriving it, if it is not given.
	Price int64
	// Derived says that it follows from the other clues, so that a table can do without it.
	Derived bool

	gauge    *gauge
	subject  *core.Node
	value    int64         // of the subject, in an equation
	solvable map[int]bool  // the variables that it bounds by plain arithmetic
	sizes    map[int]int64 // of the variables, as declared
	supports map[*core.Node][]int
	terms    []term // of an equation, multiplied out; nil if those are too many
}

// term is a coefficient times some nodes.
type term struct {
	coef    exact.Int
	factors []*core.Node
}

// NewClue returns the clue for a truth.
func NewClue(truth *core.Node) *Clue {
	c := &Clue{Node: truth, Vars: core.Support(truth), gauge: newGauge(truth), solvable: map[int]bool{}}
	c.Apart, c.sizes = IsApart(truth), map[int]int64{}
	for _, step := range c.gauge.steps {
		if n := step.Node; n.Op == core.Var {
			c.sizes[n.Index] = n.Set.Size()
		}
	}
	subject, set := truth.Membership()
	if atom, _ := truth.Literal(); atom.Op == core.AtMostZero {
		c.findSolvable(atom.Args[0])
		return c
	} else if subject.Op == core.Var {
		return c // the rule that left this set may have been anything
	}
	all := subject.Values()
	allowed := all.Intersect(set)
	if len(allowed) == 1 || all.Size()-allowed.Size() == 1 {
		c.findSolvable(subject)
	}
	if v, single := allowed.Single(); single && !subject.IsTruth() {
		c.Equation, c.subject, c.value = true, subject, v
		if c.gauge.wide == nil {
			c.terms = expand(subject)
		}
	}
	return c
}

// IsApart reports whether a truth says just that its variables all differ.
func IsApart(truth *core.Node) bool {
	atom, negated := truth.Literal()
	if negated && atom.Op == core.In && slices.Equal(atom.Set, intset.Of(0)) {
		gap := atom.Args[0]
		return gap.Op == core.Sum && len(gap.Args) == 2 && gap.K.Is(0) && gap.Coefs[0].Add(gap.Coefs[1]).Is(0) &&
			gap.Args[0].Op == core.Var && gap.Args[1].Op == core.Var
	}
	return truth.Op == core.Distinct &&
		!slices.ContainsFunc(truth.Args, func(a *core.Node) bool { return a.Op != core.Var })
}

func (c *Clue) findSolvable(subject *core.Node) {
	var tangled, pieces []*core.Node
	seen := map[*core.Node]bool{}
	var visit func(n *core.Node)
	visit = func(n *core.Node) {
		switch {
		case seen[n]:
		case n.Op == core.Var:
			c.solvable[n.Index] = true
		case n.Op == core.Sum, n.Op == core.Mul, slopeOf(n) != 0, n.Op == core.In && n.Args[0].Op == core.Var,
			n.Op == core.Apply && n.Fn == core.Power, n.IsAbs():
			seen[n] = true
			for _, a := range n.Args {
				visit(a)
			}
		case n.IsTruth() && n.Op == core.In && isLinear(n.Args[0]), n.Op == core.If:
			seen[n], pieces = true, append(pieces, n) // a few cases, in each of which the rest is plain
		default:
			seen[n], tangled = true, append(tangled, n)
		}
	}
	visit(subject)
	for _, n := range pieces {
		if !isPiecewise(n) {
			tangled = append(tangled, n)
		}
	}
	for _, x := range core.Support(tangled...) {
		delete(c.solvable, x)
	}
}

func isLinear(n *core.Node) bool {
	atoms, _, _ := n.Linear()
	return !slices.ContainsFunc(atoms, func(a *core.Node) bool { return a.Op != core.Var })
}

// isPiecewise reports whether a node is one of a few constants, as one or two comparisons choose.
func isPiecewise(n *core.Node) bool {
	const few = 12
	nodes := core.Below(n)
	return len(nodes) <= few && !slices.ContainsFunc(nodes, func(a *core.Node) bool {
		return !slices.Contains([]core.Op{core.Const, core.Var, core.Sum, core.In, core.If}, a.Op)
	})
}

func expand(n *core.Node) (terms []term) {
	const maxTerms = 200
	if n.Op != core.Sum && n.Op != core.Mul {
		return []term{{exact.Of(1), []*core.Node{n}}}
	} else if terms = []term{{coef: n.K}}; n.Op == core.Mul {
		terms[0].coef = exact.Of(1)
	}
	for i, a := range n.Args {
		part := expand(a)
		if n.Op == core.Sum {
			terms = append(terms, multiply([]term{{coef: n.Coefs[i]}}, part)...)
		} else {
			terms = multiply(terms, part)
		}
		if part == nil || len(terms) > maxTerms {
			return nil
		}
	}
	return terms
}

func multiply(left, right []term) (terms []term) {
	for _, a := range left {
		for _, b := range right {
			if coef := a.coef.Mul(b.coef); !coef.Is(0) {
				terms = append(terms, term{coef, slices.Concat(a.factors, b.factors)})
			}
		}
	}
	return terms
}

// Has reports whether the clue speaks of a variable.
func (c *Clue) Has(x int) bool {
	_, found := slices.BinarySearch(c.Vars, x)
	return found
}
