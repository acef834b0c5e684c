package lower

import (
	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/model/eval"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
)

// recur writes out a function that calls itself. So that it ends, the arguments that decide
// when are split into their values. A list is left whole: its length is what usually decides.
func (l *Lowerer) recur(e *syntax.Expr, args []value.Value) value.Value {
	defer l.assume(nil)()
	for i, steers := range e.Decl.Recursion.Steers {
		if l.is(args[i], set) { // it has far too many values to split for any lesser reason
			steers = e.Decl.Recursion.Ends[i]
		}
		if steers && l.varies(args[i]) && !l.is(args[i], set) {
			args[i] = l.byLength(args[i])
		} else if steers && args[i].Kind() == value.Pending {
			args[i] = l.constants(args[i])
		}
	}
	return l.distribute(args, func(args []value.Value) value.Value {
		key := eval.CallKey(e.Decl.Serial, args)
		l.Spend(4 + len(key)/8)
		if _, known := l.calls[key]; !known {
			l.at = e.At
			outer := l.depth
			if !l.depth.Enter(e.Decl) {
				eval.TooDeep(e.Decl, args)
			}
			l.calls[key] = l.expand(e.Decl, args)
			l.depth = outer
		}
		if l.is(l.calls[key], nothing) && value.NewList(args).IsConstant() {
			return value.Fault("this function has no value here")
		}
		return l.calls[key]
	})
}

// asCase adjusts a value met within a recursion, where a constant may be one case of an unknown. So what is
// undefined only makes the truth round it false, and such a truth is a constant again, which can end the recursion.
func (l *Lowerer) asCase(v value.Value) value.Value {
	v = l.soften(v)
	if l.is(v, truth) {
		if t := l.view(v); t.def == l.yes && t.num.Op == core.Const {
			return value.Bool(t.num == l.yes)
		}
	}
	return v
}

func (l *Lowerer) isLenient() bool { return l.Lenient || l.depth != eval.Depth{} }
