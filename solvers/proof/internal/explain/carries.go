package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/maths/linear"
	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/model/lower"
)

// writtenSum is an addition of numerals, or a product by one digit, as it would be set out on paper.
type writtenSum struct {
	addends []addend
	result  addend
	carries []int
	clue    load.Clue
}

// addend is a numeral, perhaps times a small factor.
type addend struct {
	text   string
	digits []*core.Node // from the right
	factor *lower.Phrase
}

func (a addend) String() string {
	if a.factor != nil {
		return a.factor.Text + " * " + a.text
	}
	return a.text
}

func (s writtenSum) String() string {
	var parts []string
	for _, a := range s.addends {
		parts = append(parts, a.String())
	}
	return strings.Join(parts, " + ") + " = " + s.result.text
}

func isDigit(n *core.Node) bool {
	return (n.Op == core.Var || n.Op == core.Const) && n.Lo.Sign() >= 0 && n.Hi.Within(9)
}

func (r *reasoner) numeralOf(p *lower.Phrase) (a addend, ok bool) {
	a = addend{text: p.Text, digits: slices.Clone(p.Digits)}
	switch n := p.Whole(); {
	case n == nil || p.Text == "":
		return a, false
	case n.Op == core.Const && n.K.Sign() > 0:
		a.digits = nil
		for _, c := range n.K.String() {
			a.digits = append(a.digits, r.b.Int(int64(c-'0')))
		}
	case a.digits == nil:
		a.digits = []*core.Node{n}
	}
	slices.Reverse(a.digits)
	return a, !slices.ContainsFunc(a.digits, func(d *core.Node) bool { return !isDigit(d) || r.hasHelper(d) })
}

func (r *reasoner) shortProduct(x, y *lower.Phrase) (addend, bool) {
	for _, p := range [][2]*lower.Phrase{{x, y}, {y, x}} {
		a, ok := r.numeralOf(p[1])
		if n := p[0].Whole(); ok && len(a.digits) > 1 && n != nil && isDigit(n) && !r.hasHelper(n) {
			a.factor = p[0]
			return a, true
		}
	}
	return addend{}, false
}

// writtenSumOf reads an equation as a written sum. A subtraction or a division is turned round.
func (r *reasoner) writtenSumOf(p *lower.Phrase) (s writtenSum, ok bool) {
	if !p.Is(2, "=") {
		return s, false
	}
	for i, side := range p.Args {
		if side.Is(2, "/") {
			product, isProduct := r.shortProduct(side.Args[1], p.Args[1-i])
			s.result, ok = r.numeralOf(side.Args[0])
			s.addends = []addend{product}
			return s, ok && isProduct
		}
	}
	var sides [2][]addend
	if !r.gatherAddends(p.Args[0], 0, &sides) || !r.gatherAddends(p.Args[1], 1, &sides) {
		return s, false
	}
	for i, side := range sides {
		if other := sides[1-i]; len(side) == 1 && side[0].factor == nil && len(side[0].digits) > 1 &&
			(len(other) > 1 || len(other) == 1 && other[0].factor != nil) {
			return writtenSum{addends: other, result: side[0]}, true
		}
	}
	return s, false
}

func (r *reasoner) gatherAddends(p *lower.Phrase, side int, sides *[2][]addend) bool {
	if len(p.Args) > 1 && (p.Ops[0] == "+" || p.Ops[0] == "-") {
		for i, arg := range p.Args {
			own := side
			if i > 0 && p.Ops[i-1] == "-" {
				own = 1 - side
			}
			if !r.gatherAddends(arg, own, sides) {
				return false
			}
		}
		return true
	}
	a, ok := r.numeralOf(p)
	if p.Is(2, "*") {
		a, ok = r.shortProduct(p.Args[0], p.Args[1])
	}
	sides[side] = append(sides[side], a)
	return ok
}

// takeInColumns files an equation for each column of a written sum, and reports whether the phrase is one.
func (r *reasoner) takeInColumns(c load.Clue, p *lower.Phrase) bool {
	s, ok := r.writtenSumOf(p)
	width := 0
	for _, a := range s.addends {
		width = max(width, len(a.digits))
	}
	const maxWidth = 15
	if !ok || width < 2 || max(width, len(s.result.digits)) > maxWidth {
		return false
	}
	s.clue = c
	stem := r.freshStem(width)
	soFar, carry, place := r.b.Int(0), r.b.Int(0), exact.Of(1)
	var columns []*fact
	for k := range width {
		own, texts := r.columnOf(s, k)
		soFar, place = r.b.Add(soFar, r.b.Scale(place, own)), place.Mul(ten)
		if k > 0 {
			texts = append(texts, r.digitText(carry))
		}
		left, below := r.b.Add(own, carry), s.result.digits[min(k, len(s.result.digits)):]
		out := r.b.Div(soFar, r.b.Const(place))
		if x, named := r.namedAlready(out); named || k < width-1 {
			if !named {
				carry := common{name: fmt.Sprint(stem, k+1), divisor: place, of: c, node: out, text: s.carryText(k + 1)}
				x = r.name(carry,
					intset.Between(0, left.Hi.Div(ten).Int64()))
				s.carries = append(s.carries, x)
			}
			if carry = r.b.Vars[x].Node; k == width-1 {
				columns = append(columns, r.columnFact(c, k+2, carry, r.digitText(carry), below[min(1, len(below)):]))
			}
			below = append(slices.Concat(below, []*core.Node{r.b.Int(0)})[:1], carry)
		}
		columns = append(columns, r.columnFact(c, k+1, left, strings.Join(texts, " + "), below))
	}
	r.fileColumns(c, p, columns)
	r.sums = append(r.sums, s)
	return true
}

func (r *reasoner) fileColumns(c load.Clue, p *lower.Phrase, columns []*fact) {
	for _, truth := range core.Conjuncts(p.Num) {
		if truth.Sole() != nil { // a divisor is not 0
			r.take(c, truth)
		}
	}
	for _, f := range slices.Backward(columns) { // a person starts from the left
		if f.shape == relation {
			r.relations = append(r.relations, f)
		} else {
			r.rules = append(r.rules, f)
		}
	}
}

// freshStem returns what to call the carries of a sum, so that each can have the number of its column.
func (r *reasoner) freshStem(columns int) string {
	for i := 0; ; i++ {
		stem, free := "c"+strings.Repeat("_", i), true
		if stems := []string{"c", "d", "e", "f", "carry"}; i < len(stems) {
			stem = stems[i]
		}
		for k := 1; k < columns && free; k++ {
			free = r.freshName(stem, k) == fmt.Sprint(stem, k)
		}
		if free {
			return stem
		}
	}
}

func (r *reasoner) digitText(d *core.Node) string {
	switch {
	case d.Op == core.Const:
		return d.K.String()
	case d.Index >= len(r.puzzle.Unknowns):
		return r.commons[d.Index-len(r.puzzle.Unknowns)].name
	}
	return r.puzzle.Name(d.Index)
}

func (r *reasoner) columnOf(s writtenSum, k int) (sum *core.Node, texts []string) {
	sum = r.b.Int(0)
	for _, a := range s.addends {
		if k >= len(a.digits) {
			continue
		}
		term, text := a.digits[k], r.digitText(a.digits[k])
		if a.factor != nil {
			term, text = r.b.Mul(a.factor.Num, term), a.factor.Text+" * "+text
		}
		sum, texts = r.b.Add(sum, term), append(texts, text)
	}
	return sum, texts
}

// columnFact says that a column adds up to the digits below it, which come from the right.
func (r *reasoner) columnFact(c load.Clue, column int, left *core.Node, text string, below []*core.Node) *fact {
	right, place := r.b.Int(0), exact.Of(1)
	var texts []string
	for i, d := range below {
		right = r.b.Add(right, r.b.Scale(place, d))
		if i == 0 {
			texts = append(texts, r.digitText(d))
		} else {
			texts = append(texts, fmt.Sprint(place, " * ", r.digitText(d)))
		}
		place = place.Mul(ten)
	}
	if texts == nil {
		texts = []string{"0"}
	}
	f := r.record(&fact{
		shape: rule, node: r.b.Eq(left, right), reason: given, clues: []load.Clue{c}, column: column,
		text: text + " = " + strings.Join(texts, " + "),
	})
	f.members = core.Support(f.node)
	if sum, plain := rowOf(left); plain {
		digits, _ := rowOf(right)
		f.shape, f.set, f.members, f.sides = relation, zero, nil, &[2]linear.Row{sum, digits}
		f.row = linear.Combine(exact.Of(1), sum, exact.Of(-1), digits)
	}
	return f
}

// carryText writes what is carried out of a column in the language.
func (s writtenSum) carryText(column int) string {
	var numerals, ends []string
	place := "1" + strings.Repeat("0", column)
	for _, a := range s.addends {
		end := a
		end.text = fmt.Sprintf("(%s mod %s)", a.text, place)
		if ends = append(ends, end.String()); a.factor == nil {
			numerals = append(numerals, a.text)
		}
	}
	if len(numerals) == len(ends) {
		return fmt.Sprintf("carry([%s], %d)", strings.Join(numerals, ", "), column)
	}
	return fmt.Sprintf("(%s) div %s", strings.Join(ends, " + "), place)
}
