package lower

import (
	"context"
	"fmt"
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/rough"
	"github.com/teaser/teaser/internal/model/compute"
	"github.com/teaser/teaser/internal/model/eval"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
)

// rule is a truth that is computed. It is the routine of a core.Call.
type rule struct {
	expression  *compute.Expression
	program     *eval.Program
	args        []*core.Node
	inputs      []input
	assignments rough.Size
	cost        int64

	// verdicts remembers results, each with the number of its assignment, if those can be numbered.
	verdicts func() []atomic.Uint64
	failed   atomic.Bool
	failures sync.Map // by the text of the arguments
}

// input is one unknown that a rule reads: one argument, or the parts of a selection.
type input struct {
	variable, from int
	selection      *Selection
}

// template returns a frame with each unknown as its variable, unless it holds anything else that varies.
func (l *Lowerer) template(locals frame) (values []value.Value, ok bool) {
	ok = true
	for _, local := range locals {
		if !local.IsConstant() {
			local = mapLeaves(local, func(leaf value.Value) value.Value {
				if x, isVariable := l.Variable(leaf); isVariable {
					return value.NewPending(x)
				}
				ok = ok && leaf.IsConstant()
				return leaf
			})
		}
		_, spoilt := local.Spoilt()
		ok = ok && (!spoilt || local == value.Value{})
		values = append(values, local)
	}
	return values, ok
}

func (l *Lowerer) newRule(e *syntax.Expr, template []value.Value) *rule {
	r := &rule{expression: compute.New(l.program, e, template), program: l.program, assignments: rough.Of(1)}
	for _, x := range r.expression.Inputs {
		in, nodes := input{variable: x, from: len(r.args)}, []*core.Node{l.Vars[x].Node}
		if s := l.selections[x]; s != nil {
			in.selection, nodes = s.Selection, s.parts
		}
		r.inputs, r.args = append(r.inputs, in), append(r.args, nodes...)
		r.assignments = r.assignments.Times(rough.Of(l.Vars[x].Domain.Size()))
	}
	return r
}

func trueAt(e *syntax.Expr) *syntax.Expr {
	return &syntax.Expr{Pos: e.Pos, At: e.At, Value: value.Bool(true)}
}

func both(a, b *syntax.Expr) *syntax.Expr {
	return &syntax.Expr{Form: syntax.Binary, Text: "and", Pos: a.Pos, At: a.At, End: b.End, Args: []*syntax.Expr{a, b}}
}

// compute returns a truth as one node.
func (l *Lowerer) compute(e *syntax.Expr, template []value.Value) *core.Node {
	if l.Manner == Bounding && !l.AnySize {
		return l.yes
	}
	r := l.newRule(both(trueAt(e), e), template) // so that what is no truth is a mistake
	if len(r.args) == 0 {
		v, err := r.expression.Value(l.ctx, func(i int) value.Value { return r.input(i, nil) })
		return l.Bool(l.outcome(v, err).IsTrue())
	}
	for _, in := range r.inputs {
		l.Mentioned[in.variable] = true
	}
	if !l.AnySize {
		l.sample(r)
		r.remember()
	}
	l.routines++
	return l.Call(r, l.routines, r.args...)
}

// remember makes room for verdicts, unless looking one up would be no quicker.
func (r *rule) remember() {
	const worthIt, all, some = 300, 1 << 20, 1 << 16
	count := rough.Of(1)
	for _, a := range r.args {
		count = count.Times(rough.Of(a.Hi.Sub(a.Lo).Int64() + 1))
	}
	if r.Cost() < worthIt || !count.Below(1<<60) {
		return
	}
	size := some
	if count.Below(all) {
		size = 1 << bits.Len64(uint64(count.AtMost(all)))
	}
	r.verdicts = sync.OnceValue(func() []atomic.Uint64 { return make([]atomic.Uint64, size) })
}

func (r *rule) input(i int, args []int64) value.Value {
	in := &r.inputs[i]
	if in.selection != nil {
		return in.selection.of(args[in.from:][:in.selection.Parts])
	}
	return r.program.Decode(in.variable, args[in.from])
}

// Run implements core.Routine.
func (r *rule) Run(ctx context.Context, args []int64) (int64, error) {
	if r.verdicts == nil {
		return r.run(ctx, args)
	}
	number := uint64(0)
	for i, a := range r.args {
		number = number*uint64(a.Hi.Int64()-a.Lo.Int64()+1) + uint64(args[i]-a.Lo.Int64())
	}
	table := r.verdicts()
	slot := &table[number&uint64(len(table)-1)]
	if known := slot.Load(); known>>1 == number+1 {
		return int64(known & 1), nil
	}
	holds, err := r.run(ctx, args)
	if err == nil {
		slot.Store((number+1)<<1 | uint64(holds))
	}
	return holds, err
}

// run remembers failures, which take long to reach.
func (r *rule) run(ctx context.Context, args []int64) (int64, error) {
	if r.failed.Load() {
		known, _ := r.failures.Load(fmt.Sprint(args))
		if failure, ok := known.(*core.Failure); ok {
			return 0, failure
		}
	}
	v, err := r.expression.Value(ctx, func(i int) value.Value { return r.input(i, args) })
	if err == nil {
		return v.Ordinal(), nil
	} else if ctx.Err() != nil {
		return 0, ctx.Err()
	}
	failure := &core.Failure{Err: err}
	for _, in := range r.inputs {
		raw := args[in.from]
		if in.selection != nil {
			raw, _ = in.selection.Span(args[in.from:][:in.selection.Parts])
		}
		failure.Cube = append(failure.Cube, core.Bound{Var: in.variable, Lo: raw, Hi: raw})
	}
	r.failures.Store(fmt.Sprint(args), failure)
	r.failed.Store(true)
	return 0, failure
}

// Over implements core.Routine.
func (r *rule) Over([]core.Interval) core.Interval { return core.Interval{Hi: exact.Of(1)} }

// Cost implements core.Routine.
func (r *rule) Cost() int64 { return r.cost }
