package explain

import (
	"slices"

	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/maths/linear"
)

var ten = exact.Of(10)

// columnsIn splits an equation in digits by powers of ten, units first. It returns nil for any other equation.
func (r *reasoner) columnsIn(row linear.Row) (columns []linear.Row) {
	const longNumeral = 90
	isDigit := func(t linear.Term) bool { return subset(r.declared[t.Column], intset.Between(0, 9)) }
	if len(row.Terms) < 3 || slices.ContainsFunc(row.Terms, func(t linear.Term) bool { return !isDigit(t) }) ||
		!slices.ContainsFunc(row.Terms, func(t linear.Term) bool { return !t.Coef.Within(longNumeral - 1) }) {
		return nil
	}
	// A letter above the line counts 1 in its column, and one below it -1: so 91 is 100 - 10 + 1.
	last := func(k exact.Int) exact.Int { return k.Add(exact.Of(4)).Mod(ten).Sub(exact.Of(4)) }
	balance := exact.Int{}
	for len(row.Terms) > 0 {
		column := linear.Row{Const: last(row.Const)}
		for _, t := range row.Terms {
			if c := last(t.Coef); !c.Is(0) {
				column.Terms, balance = append(column.Terms, linear.Term{Column: t.Column, Coef: c}), balance.Add(c)
			}
		}
		columns, row = append(columns, column), linear.Combine(exact.Of(1), row, exact.Of(-1), column).Over(ten)
	}
	top := &columns[len(columns)-1]
	top.Const = top.Const.Add(row.Const.Mul(ten))
	for i := 0; i < len(columns) && balance.Sign() < 0; i++ {
		columns[i] = scaled(exact.Of(-1), columns[i])
	}
	return columns
}

// writeInColumns replaces a sum of numerals by an equation for each column, with carries between them.
func (r *reasoner) writeInColumns(f *fact) {
	if !f.isEquation() || f.reason != given || !f.clues[0].IsRule() {
		return
	}
	columns := r.columnsIn(f.row)
	var equations []*fact
	var carried, soFar linear.Row
	place := exact.Of(1)
	for i, column := range columns {
		row := linear.Combine(exact.Of(1), column, exact.Of(1), carried)
		soFar, place = linear.Combine(exact.Of(1), soFar, place, column), place.Mul(ten)
		if i < len(columns)-1 {
			reach := domains(func(x int) intset.Set { return r.declared[x] }).reach(row, nil)
			possible := intset.Between(reach.Lo.CeilDiv(ten).Int64(), reach.Hi.Div(ten).Int64())
			if len(possible) == 0 {
				return // the equation as it stands shows the contradiction
			}
			carry := r.name(common{name: r.freshName("c", 1), sum: soFar, divisor: place, of: f.clues[0]}, possible)
			carried = sumOf([]int{carry}, exact.Int{})
			row = linear.Combine(exact.Of(1), row, ten.Neg(), carried)
		}
		equations = append(equations, r.record(&fact{
			shape: relation, row: row, set: zero, reason: given, clues: f.clues,
		}))
	}
	i := slices.Index(r.relations, f)
	if equations != nil {
		slices.Reverse(equations) // a person starts from the left
		r.relations, r.columns = slices.Replace(r.relations, i, i+1, equations...), append(r.columns, equations)
	}
}
