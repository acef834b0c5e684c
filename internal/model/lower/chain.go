package lower

import (
	"cmp"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
)

func (l *Lowerer) chain(e *syntax.Expr, locals frame) value.Value {
	l.warnOfCongruence(e)
	if result, plain := l.sortedEquals(e, locals); plain {
		return result
	} else if result, plain = l.runsEqual(e, locals); plain {
		return result
	}
	sides := l.borrowed(e, locals)
	if result, plain := l.window(e.Ops, sides); plain {
		return result
	}
	result := l.relation(e.Ops[0], sides[0], sides[1])
	for i := 1; i < len(e.Ops); i++ {
		result = l.connect("and", result, l.relation(e.Ops[i], sides[i], sides[i+1]))
	}
	return result
}

// window lowers a chain such as `s <= 7 < s + 3`, in which one unknown is compared with constants,
// straight to the range that it leaves. Puzzles that place things have many thousands.
func (l *Lowerer) window(ops []string, sides []value.Value) (result value.Value, plain bool) {
	var subject *core.Node
	lo, hi := int64(-exact.Small), int64(exact.Small)
	for i, op := range ops {
		x, j, okLeft := l.shifted(sides[i])
		y, k, okRight := l.shifted(sides[i+1])
		if !okLeft || !okRight || op == "!=" || (x == nil) == (y == nil) || subject != nil && subject != cmp.Or(x, y) {
			return result, false
		}
		strict, below := exact.Bit(op == "<" || op == ">"), (op[0] == '<') == (x != nil)
		subject = cmp.Or(x, y)
		bound := (k - j) * (2*exact.Bit(x != nil) - 1)
		if op == "=" || below {
			hi = min(hi, bound-strict)
		}
		if op == "=" || !below {
			lo = max(lo, bound+strict)
		}
	}
	if l.premise.excludes(subject, lo, hi) {
		return l.truthOf(l.no), true
	}
	return l.truthOf(l.In(subject, intset.Between(lo, hi))), true
}

// shifted reads a value as a variable, or nil, plus a small whole number.
func (l *Lowerer) shifted(v value.Value) (x *core.Node, k int64, ok bool) {
	if v.Kind() == value.Number {
		k, ok = v.Int64()
		return nil, k, ok && k > -exact.Small && k < exact.Small
	}
	n, s := l.bare(v)
	if n == nil || s != number {
		return nil, 0, false
	}
	x, k, ok = n.Shifted()
	return x, k, ok && x.Op == core.Var
}
