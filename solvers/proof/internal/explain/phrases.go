package explain

import (
	"context"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/maths/linear"
	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/model/lower"
	"github.com/teaser/teaser/solvers/proof/internal/table"
)

// arguing is what a reasoner has besides when it argues towards one end, as a person would.
type arguing struct {
	clues     []*core.Node    // all that a solution meets
	cliquesOf map[int][]*fact // by variable
	factOf    map[*table.Clue]*fact

	tables map[tableKey]*table.Step // nil for one that says nothing
	paired bool                     // it tries two clues together before it settles for less than a value
}

// newArguer takes clues in their phrases. With carries, it sets sums of numerals out in columns.
func newArguer(ctx context.Context, p *load.Puzzle, clues []load.Clue, carries bool) *reasoner {
	r := blankReasoner(ctx, p)
	r.arguing = &arguing{
		cliquesOf: map[int][]*fact{}, factOf: map[*table.Clue]*fact{}, tables: map[tableKey]*table.Step{},
	}
	for _, c := range clues {
		r.clues = append(r.clues, c.Node)
		for _, phrase := range c.Phrases {
			r.noteNumerals(phrase)
			if (!carries || !r.takeInColumns(c, phrase)) && !r.takeQuotient(c, phrase) {
				r.takePhrase(c, phrase)
			}
		}
	}
	r.takeRecognised(clues)
	r.nameCommons()
	r.addTotals()
	r.addDenominators()
	const manyUnits = 4
	if len(r.cliques) < manyUnits { // a pencil puzzle repays more small steps than a teaser does
		r.limit /= 12
	}
	for _, clique := range r.cliques {
		for _, x := range clique.members {
			r.cliquesOf[x] = append(r.cliquesOf[x], clique)
		}
	}
	for x, f := range slices.Clone(r.known) {
		if f == nil && r.declared[x].Size() == 1 {
			f = r.record(&fact{shape: values, x: x, set: r.declared[x], reason: given})
		}
		if f != nil {
			r.strikeTaken(f)
		}
	}
	return r
}

func (r *reasoner) noteNumerals(p *lower.Phrase) {
	for _, named := range p.Named {
		if named.Digits != nil &&
			!slices.ContainsFunc(r.numerals, func(q *lower.Phrase) bool { return q.Num == named.Num }) {
			r.numerals = append(r.numerals, named)
		}
	}
}

func (r *reasoner) takePhrase(c load.Clue, p *lower.Phrase) {
	truths := core.Conjuncts(p.Num)
	if len(truths) > 1 && !comesApart(p) {
		truths = []*core.Node{p.Num}
	}
	for _, truth := range truths {
		var f *fact
		if subject, _ := truth.Membership(); subject.Op == core.Var && c.IsRule() && !isVerbatim(p) {
			f = r.record(&fact{
				shape: rule, node: truth, members: []int{subject.Index}, reason: given, clues: []load.Clue{c},
			})
			r.rules = append(r.rules, f)
		} else {
			f = r.take(c, truth)
		}
		f.phrase = p
		if len(truths) == 1 || !f.isEquation() {
			f.text = p.Text
		}
		if left, right, plain := sidesOf(p); plain && len(truths) == 1 && f.isEquation() && len(left.Terms) > 1 &&
			len(right.Terms) <= 1 && left.Divisor().Within(1) {
			f.row, f.sides = linear.Combine(exact.Of(1), left, exact.Of(-1), right), &[2]linear.Row{left, right}
		}
	}
}

// comesApart reports whether the conjuncts of a phrase are worth having apart, though they have no words of their own.
func comesApart(p *lower.Phrase) bool {
	if kind, _ := familyOf(p); kind.kind == "divisor" {
		return false
	}
	return p.Ops == nil || slices.ContainsFunc(core.Conjuncts(p.Num), func(truth *core.Node) bool {
		_, _, isEquation := core.Equation(truth)
		atom, _ := truth.Literal()
		_, _, isLinear := linearOf(truth)
		return isEquation || isLinear || isClique(truth) || atom.Op == core.AtMostZero
	})
}

func sidesOf(p *lower.Phrase) (left, right linear.Row, plain bool) {
	if !p.Is(2, "=") || p.Args[0].Whole() == nil || p.Args[1].Whole() == nil {
		return left, right, false
	}
	left, plain = rowOf(p.Args[0].Num)
	right, also := rowOf(p.Args[1].Num)
	return left, right, plain && also
}

func rowOf(n *core.Node) (row linear.Row, plain bool) {
	atoms, coefs, k := n.Linear()
	return sideRow(&core.Node{Args: atoms, Coefs: coefs, K: k, Large: n.Large})
}

var comparisons = []string{"=", "!=", "<", "<=", ">", ">="}

func isVariable(p *lower.Phrase) bool { return p.Ops == nil && p.Num != nil && p.Num.Op == core.Var }

func isConstant(p *lower.Phrase) bool { return p.Num != nil && p.Num.Op == core.Const }

// isVerbatim reports whether a condition on one unknown names its values, so that it takes no step to see them.
func isVerbatim(p *lower.Phrase) bool {
	switch {
	case p.Is(2, comparisons...):
		return isVariable(p.Args[0]) && isConstant(p.Args[1]) || isConstant(p.Args[0]) && isVariable(p.Args[1])
	case p.Is(2, "in", "not in"), p.Is(1, "not"):
		return isVariable(p.Args[0])
	}
	return isVariable(p) && !slices.Contains([]byte(p.Text), '(')
}

// isArithmetic reports whether a phrase only adds, multiplies, divides and compares.
func isArithmetic(p *lower.Phrase) bool {
	if p.Ops == nil || isConstant(p) {
		return isConstant(p) || p.Num != nil && p.Num.Op == core.Var || p.Digits != nil
	}
	return !slices.ContainsFunc(p.Ops, func(op string) bool {
		return !slices.Contains(comparisons, op) &&
			!slices.Contains([]string{"+", "-", "*", "/", "^", "abs", "sum"}, op)
	}) && !slices.ContainsFunc(p.Args, func(arg *lower.Phrase) bool { return !isArithmetic(arg) })
}

// clueOf returns a premise as a table uses it.
func (r *reasoner) clueOf(f *fact) *table.Clue {
	if f.clue != nil {
		return f.clue
	}
	truth := f.node
	switch f.shape {
	case apart:
		truth = r.b.Distinct(r.nodesOf(f.members)...)
	case relation:
		truth = r.b.In(r.sumNode(f.row, func(x int) *core.Node { return r.b.Vars[x].Node }), f.set)
	}
	kind, listed := familyOf(f.phrase)
	members := kind.members()
	if members != nil && truth == f.phrase.Num {
		truth = r.b.In(kind.subject.Num, members)
	}
	f.clue = table.NewClue(truth)
	f.clue.Listed = listed ||
		len(f.clue.Vars) == 1 && (f.shape == relation || f.phrase == nil || isArithmetic(f.phrase))
	if f.clue.Group = -f.serial; f.reason == given {
		f.clue.Group = int(f.clues[0].Stmt.Pos) + f.column
	} else if f.reason == part {
		f.clue.Group = -f.uses[0].serial
	}
	if members != nil || kind.kind == "in" {
		f.clue.Numeral = digitsOf(kind.subject, f.clue)
	}
	r.factOf[f.clue] = f
	return f.clue
}

// digitsOf returns the variables of a clue's subject, from the left, if that is a numeral or a list.
func digitsOf(subject *lower.Phrase, c *table.Clue) (vars []int) {
	if subject.Num == nil || subject.Digits == nil {
		return c.Vars
	}
	for _, d := range subject.Digits {
		if d.Op == core.Var && c.Has(d.Index) && !slices.Contains(vars, d.Index) {
			vars = append(vars, d.Index)
		}
	}
	return vars
}

func (r *reasoner) nodesOf(vars []int) (nodes []*core.Node) {
	for _, x := range vars {
		nodes = append(nodes, r.b.Vars[x].Node)
	}
	return nodes
}

func (r *reasoner) sumNode(row linear.Row, nodeOf func(x int) *core.Node) *core.Node {
	var nodes []*core.Node
	var coefs []exact.Int
	for _, t := range row.Terms {
		nodes, coefs = append(nodes, nodeOf(t.Column)), append(coefs, t.Coef)
	}
	return r.b.Linear(nodes, coefs, row.Const)
}

func (r *reasoner) domainList() []intset.Set {
	sets := make([]intset.Set, len(r.declared))
	for x := range sets {
		sets[x] = r.domain(x)
	}
	return sets
}
