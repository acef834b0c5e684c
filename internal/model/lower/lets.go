package lower

import (
	"github.com/teaser/teaser/internal/model/compute"
	"github.com/teaser/teaser/internal/model/eval"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
)

// Name returns the value of a declared name, lowering a let the first time.
func (l *Lowerer) Name(d *syntax.Decl) value.Value {
	if l.known[d.Serial] {
		return l.names[d.Serial]
	}
	if within, refused := l.refused[d]; refused && l.allowance != nil && l.allowance.inFull()/4 < within {
		eval.TooLarge("`%s` is too large to write out", d.Text)
	}
	if a := l.allowance; a != nil {
		start := l.Work
		defer func() {
			if !l.known[d.Serial] && l.Work-start > slight {
				l.refused[d] = l.Work - start
			}
		}()
	}
	if d.Varies {
		l.Bind(d, l.let(d))
	} else {
		name := &syntax.Expr{Form: syntax.Name, Decl: d, Pos: d.Pos}
		l.Bind(d, l.constantOrComputed(name, nil, func() value.Value { return l.let(d) }))
	}
	return l.names[d.Serial]
}

func (l *Lowerer) let(d *syntax.Decl) value.Value {
	defer l.assume(nil)()
	locals := make(frame, d.Frame)
	v, dims := l.eval(d.Body, locals), l.each(d.Dims, locals)
	l.at = d.Pos
	if len(dims) == 0 {
		return v
	}
	return l.withLists([]value.Value{v}, func(args []value.Value) value.Value {
		if l.is(args[0], nothing) {
			return l.nothing
		}
		return eval.Label(args[0], dims)
	})
}

// Examine lowers a let that nothing has needed, for its mistakes, unless that is too much work.
func (l *Lowerer) Examine(d *syntax.Decl) {
	if _, refused := l.refused[d]; !refused && !l.known[d.Serial] {
		l.attempt(amply, func() { l.let(d) })
	}
}

// constantOrComputed returns what write gives, but computes e if that is much work and reads no unknown.
func (l *Lowerer) constantOrComputed(e *syntax.Expr, locals frame, write func() value.Value) (v value.Value) {
	if l.attempt(amply, func() { v = write() }) {
		return v
	}
	x := compute.New(l.program, e, make([]value.Value, len(locals)))
	if len(x.Inputs) > 0 {
		return write()
	}
	return l.outcome(x.Value(l.ctx, nil))
}

// outcome returns a value that has been computed, or ends the lowering as its error calls for.
func (l *Lowerer) outcome(v value.Value, err error) value.Value {
	if syntax.IsLimit(err) && l.allowance != nil {
		eval.TooLarge("%v", err) // it may be where nothing reaches it
	} else if err != nil {
		eval.Abort(err)
	}
	return v
}

// within solves an inner puzzle that depends on no unknown.
func (l *Lowerer) within(e *syntax.Expr, args []value.Value) value.Value {
	const work = 2000
	given := value.NewList(args)
	if _, spoilt := given.Spoilt(); spoilt || !given.IsConstant() {
		eval.TooLarge("an inner puzzle that depends on unknowns cannot be written out")
	}
	l.Spend(work)
	return l.outcome(l.program.Solve(l.ctx, e, args))
}
