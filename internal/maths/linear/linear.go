// Package linear eliminates exactly over sparse rows of whole numbers.
package linear

import (
	"maps"
	"slices"
	"strconv"

	"github.com/teaser/teaser/internal/maths/exact"
)

// Term is a coefficient in a column.
type Term struct {
	Column int
	Coef   exact.Int
}

// Row is the sum of its terms and Const; as an equation, that sum is 0.
// Terms ascend by column and none is 0.
type Row struct {
	Terms []Term
	Const exact.Int
}

// Key returns a text that only an equal row has.
func (r Row) Key() string {
	key := []byte(r.Const.String())
	for _, t := range r.Terms {
		key = append(append(strconv.AppendInt(append(key, ' '), int64(t.Column), 10), '*'), t.Coef.String()...)
	}
	return string(key)
}

// NewRow sorts terms, which have different columns, into a row.
func NewRow(terms []Term, constant exact.Int) Row {
	slices.SortFunc(terms, func(a, b Term) int { return a.Column - b.Column })
	return Row{terms, constant}
}

// Coef returns the coefficient in a column.
func (r Row) Coef(column int) exact.Int {
	if i, found := slices.BinarySearchFunc(r.Terms, column, func(t Term, c int) int { return t.Column - c }); found {
		return r.Terms[i].Coef
	}
	return exact.Int{}
}

// Combine returns p*a + q*b.
func Combine(p exact.Int, a Row, q exact.Int, b Row) Row {
	sum := Row{make([]Term, 0, len(a.Terms)+len(b.Terms)), p.Mul(a.Const).Add(q.Mul(b.Const))}
	for x, y := a.Terms, b.Terms; len(x) > 0 || len(y) > 0; {
		var t Term
		switch {
		case len(y) == 0 || len(x) > 0 && x[0].Column < y[0].Column:
			t, x = Term{x[0].Column, p.Mul(x[0].Coef)}, x[1:]
		case len(x) == 0 || y[0].Column < x[0].Column:
			t, y = Term{y[0].Column, q.Mul(y[0].Coef)}, y[1:]
		default:
			t, x, y = Term{x[0].Column, p.Mul(x[0].Coef).Add(q.Mul(y[0].Coef))}, x[1:], y[1:]
		}
		if !t.Coef.Is(0) {
			sum.Terms = append(sum.Terms, t)
		}
	}
	return sum
}

// Divisor returns the greatest common divisor of the coefficients.
func (r Row) Divisor() exact.Int {
	var g exact.Int
	for _, t := range r.Terms {
		g = g.GCD(t.Coef)
		if g.Is(1) {
			break
		}
	}
	return g
}

// Over returns r divided by a common divisor of its entries.
func (r Row) Over(d exact.Int) Row {
	if d.Is(1) || d.Is(0) {
		return r
	}
	out := Row{slices.Clone(r.Terms), r.Const.Div(d)}
	for i, t := range out.Terms {
		out.Terms[i].Coef = t.Coef.Div(d)
	}
	return out
}

// Primitive returns the equation r in lowest terms, its first coefficient positive.
func (r Row) Primitive() Row {
	d := r.Divisor().GCD(r.Const)
	if len(r.Terms) > 0 && r.Terms[0].Coef.Sign() < 0 {
		d = d.Neg()
	}
	return r.Over(d)
}

// System is a set of equations in echelon form: each has its own first column.
// The zero value has none.
type System struct {
	pivots map[int]Row
	// Work counts the coefficients handled, so that a caller can give up on a huge system.
	Work int
}

// Reduce returns the rest of form once the equations have removed all that they
// can: wherever they hold, scale * form = rest, with scale positive.
func (s *System) Reduce(form Row) (rest Row, scale exact.Int) {
	scale = exact.Of(1)
	for i := 0; i < len(form.Terms); {
		t := form.Terms[i]
		pivot, found := s.pivots[t.Column]
		if !found {
			i++
			continue
		}
		g := pivot.Terms[0].Coef.GCD(t.Coef)
		p := pivot.Terms[0].Coef.Div(g)
		form, scale = Combine(p, form, t.Coef.Div(g).Neg(), pivot), scale.Mul(p)
		if !scale.Is(1) {
			common := form.Divisor().GCD(form.Const).GCD(scale)
			form, scale = form.Over(common), scale.Div(common)
		}
		s.Work += (len(form.Terms) + len(pivot.Terms)) * (1 + scale.BitLen()/8)
	}
	return form, scale
}

// Add takes in an equation. It reports whether that told it anything new, and
// whether the equations can still be solved in whole numbers as far as it can see.
func (s *System) Add(equation Row) (independent, consistent bool) {
	rest, _ := s.Reduce(equation)
	if len(rest.Terms) == 0 {
		return false, rest.Const.Is(0)
	}
	if s.pivots == nil {
		s.pivots = map[int]Row{}
	}
	rest = rest.Primitive()
	s.pivots[rest.Terms[0].Column] = rest
	return true, rest.Divisor().Is(1)
}

// Implies reports whether an equation is a combination of those in the system.
func (s *System) Implies(equation Row) bool {
	rest, _ := s.Reduce(equation)
	return len(rest.Terms) == 0 && rest.Const.Is(0)
}

// Pivots returns the columns that the equations determine from the others.
func (s *System) Pivots() []int { return slices.Sorted(maps.Keys(s.pivots)) }

// Rows returns the equations, each free of the others' first columns.
func (s *System) Rows() []Row {
	columns := s.Pivots()
	rows := make([]Row, len(columns))
	for i, column := range slices.Backward(columns) {
		row := s.pivots[column]
		delete(s.pivots, column)
		row, _ = s.Reduce(row)
		rows[i] = row.Primitive()
		s.pivots[column] = rows[i]
	}
	return rows
}
