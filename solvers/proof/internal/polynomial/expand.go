// Package polynomial does school algebra, which is hard for a search: that the red numbers and the blue add up to
// the whole, or that (x + y)² is x² + 2xy + y², takes one through every value. Truths are multiplied out into rows
// with a column for each product, and compared by elimination. A no from any function here only means "not shown".
package polynomial

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/linear"
)

const (
	maxTerms     = 3000
	maxIndicated = 12 // values of a variable that is written as a sum over them
	maxExpansion = 300_000
)

// factor is a node. With indicator it is whether that has a value, and otherwise with a value its quotient by that.
type factor struct {
	node      int
	indicator bool
	value     int64
}

// expander writes nodes as rows whose columns are products of factors.
type expander struct {
	products [][]factor
	columns  map[string]int
	rows     map[*core.Node]linear.Row
	tested   map[*core.Node]bool // variables whose values some truth asks about
	nodes    map[int]*core.Node  // of the factors
	// shifts has variables that are written as a bound plus or minus something that is not negative.
	shifts     map[*core.Node]shift
	remainders map[factor]linear.Row // by quotient
	work       int
}

type shift struct{ origin, sign exact.Int }

func newExpander() *expander {
	return &expander{
		columns: map[string]int{}, rows: map[*core.Node]linear.Row{}, tested: map[*core.Node]bool{},
		nodes: map[int]*core.Node{}, remainders: map[factor]linear.Row{},
	}
}

// divide returns the quotient and the remainder of a node by a positive number.
func (e *expander) divide(n *core.Node, divisor int64) (quotient, remainder linear.Row) {
	f := factor{node: n.ID, value: divisor}
	quotient = e.monomial(f)
	e.remainders[f] = plus(e.row(n), exact.Of(-divisor), quotient)
	return quotient, e.remainders[f]
}

// Divisor returns that of a quotient or a remainder, if it is a small positive constant, or else 0.
func Divisor(n *core.Node) int64 {
	if (n.Op == core.Div || n.Op == core.Mod) && n.Args[1].Op == core.Const && !n.Args[1].Large {
		return max(0, n.Args[1].K.Int64())
	}
	return 0
}

func (e *expander) monomial(factors ...factor) linear.Row {
	if len(factors) == 0 {
		return linear.Row{Const: exact.Of(1)}
	}
	key := fmt.Sprint(factors)
	column, known := e.columns[key]
	if !known {
		column, e.columns[key], e.products = len(e.products), len(e.products), append(e.products, factors)
	}
	return linear.Row{Terms: []linear.Term{{Column: column, Coef: exact.Of(1)}}}
}

func plus(a linear.Row, k exact.Int, b linear.Row) linear.Row {
	return linear.Combine(exact.Of(1), a, k, b)
}

func (e *expander) times(a, b linear.Row) linear.Row {
	product := plus(linear.Combine(a.Const, b, b.Const, a), exact.Of(-1), linear.Row{Const: a.Const.Mul(b.Const)})
	for _, s := range a.Terms {
		for _, t := range b.Terms {
			e.work += 8 + len(product.Terms)
			if e.work > maxExpansion {
				return product
			}
			factors := slices.Concat(e.products[s.Column], e.products[t.Column])
			slices.SortStableFunc(factors, func(f, g factor) int {
				return cmp.Or(f.node-g.node, int(exact.Bit(f.indicator)-exact.Bit(g.indicator)),
					cmp.Compare(f.value, g.value))
			})
			factors = slices.CompactFunc(factors, func(f, g factor) bool { return f.indicator && f == g })
			clash := false
			for i := 1; i < len(factors); i++ {
				clash = clash || factors[i].indicator && factors[i-1].indicator && factors[i].node == factors[i-1].node
			}
			if !clash {
				product = plus(product, s.Coef.Mul(t.Coef), e.monomial(factors...))
			}
		}
	}
	return product
}

// function returns a function of a small variable, as its first value plus a correction for each other.
func (e *expander) function(x *core.Node, at func(v int64) int64) linear.Row {
	row := linear.Row{Const: exact.Of(at(x.Set.Min()))}
	for v := range x.Set.Values() {
		if v != x.Set.Min() {
			row = plus(row, exact.Of(at(v)).Sub(row.Const), e.monomial(factor{x.ID, true, v}))
		}
	}
	return row
}

func (e *expander) row(n *core.Node) linear.Row {
	row, known := e.rows[n]
	if !known {
		row = e.expand(n)
		e.rows[n], e.work = row, e.work+len(row.Terms)
	}
	return row
}

func (e *expander) expand(n *core.Node) linear.Row {
	minus, row := exact.Of(-1), linear.Row{Const: n.K}
	e.nodes[n.ID] = n
	switch x := n.Sole(); {
	case n.Op == core.Const || e.work > maxExpansion:
	case e.shifts[n].sign.Sign() != 0:
		return plus(linear.Row{Const: e.shifts[n].origin}, e.shifts[n].sign, e.monomial(factor{node: n.ID}))
	case x != nil && !x.Large && !n.NeedsBig() && (e.tested[x] && x.Set.Size() <= maxIndicated || x.Set.Size() <= 2):
		tape := core.NewTape(n)
		return e.function(x, func(v int64) int64 { tape.RunSole(v); return tape.Value(n).Int64() })
	case n.Op == core.Lookup && !n.NeedsBig() && e.quadratic(n, &row):
	case n.Op == core.Sum:
		for i, a := range n.Args {
			row = plus(row, n.Coefs[i], e.row(a))
		}
	case n.Op == core.Mul:
		row = e.monomial()
		for _, a := range n.Args {
			row = e.times(row, e.row(a))
		}
	case n.Op == core.If:
		return plus(e.row(n.Args[2]), exact.Of(1),
			e.times(e.row(n.Args[0]), plus(e.row(n.Args[1]), minus, e.row(n.Args[2]))))
	case n.Op == core.Div && Divisor(n) > 0:
		row, _ = e.divide(n.Args[0], Divisor(n))
	case Divisor(n) > 0:
		_, row = e.divide(n.Args[0], Divisor(n))
	default:
		return e.monomial(factor{n.ID, n.IsTruth(), exact.Bit(n.IsTruth())})
	}
	return row
}

// quadratic writes a table as ax² + bx + c, if it is that: the builder makes tables of small squares.
func (e *expander) quadratic(n *core.Node, row *linear.Row) bool {
	x, values := n.Args[0], slices.Collect(n.Set.Values())
	slope := func(i int) exact.Int {
		return exact.Of(n.Table[i+1] - n.Table[i]).Div(exact.Of(values[i+1] - values[i]))
	}
	a := slope(1).Sub(slope(0)).Div(exact.Of(values[2] - values[0]))
	b := slope(0).Sub(a.Mul(exact.Of(values[0] + values[1])))
	rest := func(i int) exact.Int {
		v := exact.Of(values[i])
		return exact.Of(n.Table[i]).Sub(a.Mul(v).Add(b).Mul(v))
	}
	for i := range values {
		if rest(i).Cmp(rest(0)) != 0 {
			return false
		}
	}
	*row = plus(plus(linear.Row{Const: rest(0)}, b, e.row(x)), a, e.times(e.row(x), e.row(x)))
	return true
}
