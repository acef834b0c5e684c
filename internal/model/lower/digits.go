package lower

import (
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/model/eval"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
)

// radix returns the base in which digits are being lowered.
func (n *needs) radix() exact.Int {
	if n.base.Is(0) {
		return exact.Of(10)
	}
	return n.base
}

// place returns what the digit with k others after it counts.
func (n *needs) place(k int) exact.Int { return core.Power.Of(n.radix(), exact.Of(int64(k))) }

// inBase lowers a function of digits whose first argument is a constant base.
func inBase(f lowering, judged bool) lowering {
	return func(n *needs, args []value.Value) value.Value {
		base := eval.Base(args[0])
		if base.Kind() == value.Undefined && judged {
			return n.truthOf(n.no)
		} else if base.Kind() == value.Undefined {
			return base
		}
		n.base = exact.OfBig(base.Big())
		return f(n, args[1:])
	}
}

func (n *needs) mostDigits(x *core.Node) int {
	most := 1
	for next := n.radix(); next.Cmp(x.Hi) <= 0; next = next.Mul(n.radix()) {
		most++
	}
	return most
}

// digitAt returns the digit of x that has k others after it.
func (n *needs) digitAt(x *core.Node, k int) *core.Node {
	return n.Mod(n.Div(x, n.Const(n.place(k))), n.Const(n.radix()))
}

// digitsOf returns all the digits that x can have, units first.
func (n *needs) digitsOf(x *core.Node) []*core.Node {
	ds := make([]*core.Node, n.mostDigits(x))
	for k := range ds {
		ds[k] = n.digitAt(x, k)
	}
	return ds
}

// reaches returns whether x has more than k digits.
func (n *needs) reaches(x *core.Node, k int) *core.Node {
	if k == 0 {
		return n.yes
	}
	return n.Le(n.Const(n.place(k)), x)
}

func (n *needs) digitCount(x *core.Node) *core.Node {
	present := make([]*core.Node, n.mostDigits(x))
	for k := range present {
		present[k] = n.reaches(x, k)
	}
	return n.Add(present...)
}

// byDigitCount returns f of the number of digits that x has.
func (n *needs) byDigitCount(x *core.Node, f func(length int) *core.Node) *core.Node {
	result := f(1)
	for k := 1; k < n.mostDigits(x); k++ {
		result = n.If(n.reaches(x, k), f(k+1), result)
	}
	return result
}

// positional returns the number with the given digits, leftmost first.
func (n *needs) positional(ds []*core.Node) *core.Node {
	if len(ds) > syntax.MaxDigits {
		eval.TooManyDigits()
	}
	weights := make([]exact.Int, len(ds))
	for i := range ds {
		weights[i] = n.place(len(ds) - 1 - i)
	}
	sum := n.Linear(ds, weights, exact.Int{})
	if n.tracing != nil && len(ds) > 1 && n.place(1).Is(10) {
		n.tracing.numerals[sum] = ds
	}
	return sum
}

func numeral(n *needs, args []value.Value) value.Value {
	var ds []*core.Node
	for _, v := range n.always(args) {
		ds = append(ds, n.integer(v))
		n.that(n.number(v), n.isDigit(ds[len(ds)-1]),
			"`number` takes digits from 0 to one less than the base")
	}
	return n.wholeResult(n.positional(ds))
}

func digit(n *needs, args []value.Value) value.Value {
	x, k := n.atLeast(0, args[0]), n.atLeast(1, args[1])
	return n.wholeResult(n.Element(n.Shift(k, -1), append(n.digitsOf(x), n.no)))
}

func digits(n *needs, args []value.Value) value.Value {
	x := n.atLeast(0, args[0])
	if len(args) == 1 {
		var items []guarded
		for k, d := range slices.Backward(n.digitsOf(x)) {
			present := n.reaches(x, k)
			if k > 0 && !x.Large &&
				x.Sole() != nil { // so that it speaks of the higher digits alone, if x is taken apart
				present = n.Lt(n.no, n.Div(x, n.Const(n.place(k))))
			}
			items = append(items, guarded{present, n.whole(d, n.yes)})
			n.zeroUnless[[2]*core.Node{d, present}] = x.Lo.Sign() >= 0
		}
		return n.result(term{sort: some, items: items, tail: true})
	}
	zeros := eval.Functions["digits"].Apply([]value.Value{value.Int(0), args[1]})
	if zeros.Kind() == value.Undefined {
		return zeros
	}
	var items []value.Value
	for k := int(zeros.Width()) - 1; k >= 0; k-- {
		items = append(items, n.whole(n.digitAt(x, k), n.yes))
	}
	return n.provided(n.And(append(n.defs, n.Not(n.reaches(x, len(items))))...), value.NewList(items))
}

func reversed(n *needs, x *core.Node) *core.Node {
	ds := n.digitsOf(x)
	return n.byDigitCount(x, func(length int) *core.Node { return n.positional(ds[:length]) })
}

func palindrome(n *needs, args []value.Value) value.Value {
	if args[0].Kind() == value.List && n.base.Is(0) {
		return n.truthOf(n.And(n.defined(args[0]), n.equal(args[0], eval.Functions["reverse"].Apply(args), false)))
	}
	x := n.atLeast(0, args[0])
	ds := n.digitsOf(x)
	return n.truthResult(n.byDigitCount(x, func(length int) *core.Node {
		var mirrored []*core.Node
		for k := range length / 2 {
			mirrored = append(mirrored, n.Eq(ds[k], ds[length-1-k]))
		}
		return n.And(mirrored...)
	}))
}

func join(n *needs, args []value.Value) value.Value {
	result := n.no
	for _, v := range n.always(args) {
		x := n.atLeast(0, v)
		result = n.Add(x, n.byDigitCount(x, func(length int) *core.Node { return n.Scale(n.place(length), result) }))
		checked(term{fraction: fraction{result, n.yes}})
	}
	return n.wholeResult(result)
}

func (n *needs) isDigit(x *core.Node) *core.Node {
	if top := n.radix().Sub(exact.Of(1)); top.Within(exact.Small) {
		return n.In(x, intset.Between(0, top.Int64()))
	}
	return n.And(n.Le(n.no, x), n.Lt(x, n.Const(n.radix())))
}
