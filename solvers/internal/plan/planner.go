// Package plan searches a part of a problem in a fixed order, compiled to loops over bit masks.
// A Planner drafts orders and estimates them, one becomes a Plan, and Walkers run that.
package plan

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/rough"
)

// The planner is a beam search over orders. Each partial plan carries a sample of the
// nodes at its depth; extending it by a level runs that level on the sample, which gives
// the branching there and the next sample (Chen's variant of Knuth's estimate, 1992).

// Draft is a plan as far as some level.
type Draft struct {
	knowledge
	previous *Draft
	level    level
	sample   []particle
	nodes    rough.Size // after this level
	cost     rough.Size // up to and including it
	tried    rough.Size // candidates, likewise
	open     int        // variables not yet known
	guessed  bool       // the sample died out before here
}

// Planner drafts plans for one part. It uses fixed seeds, counted work and integers alone.
type Planner struct {
	*layout
	ctx    context.Context
	random *rand.Rand
	work   int64
	starts []int64
	caller core.Caller
}

// NewPlanner returns nil for a part that a fixed order cannot run.
func NewPlanner(ctx context.Context, part *core.Part, t core.Techniques) *Planner {
	l := newLayout(part, t)
	if l == nil {
		return nil
	}
	return &Planner{
		layout: l, ctx: ctx, random: rand.New(rand.NewPCG(3, 4)),
		caller: core.Caller{Context: ctx, Guessing: true},
	}
}

// Work returns the effort of planning so far, in nanoseconds.
func (p *Planner) Work() int64 { return p.work }

// Cost returns the expected work of a finished draft, in nanoseconds.
func (d *Draft) Cost() rough.Size { return d.cost }

// Solutions returns how many a finished draft is expected to find.
func (d *Draft) Solutions() rough.Size { return d.nodes }

// Dense reports whether so much of a draft's tree is seen to end in solutions that propagation has nothing to prune.
func (d *Draft) Dense() bool { return !d.guessed && d.cost.Less(d.nodes.Scaled(200, 1)) }

func (p *Planner) root() *Draft {
	return &Draft{
		knowledge: p.nothingKnown(),
		sample:    []particle{{p.newValues(), p.free}},
		nodes:     rough.Of(1),
		open:      len(p.Vars),
	}
}

// extend returns d with a level that chooses x, and a sample of at most size nodes.
func (p *Planner) extend(d *Draft, x int32, size int) *Draft {
	next := &Draft{previous: d}
	next.level, next.knowledge = p.compile(d.knowledge, x)
	p.addLookup(&next.level, d)
	next.open, next.level.batched = d.open-1-len(next.level.forces), p.batchable(&next.level)
	p.work += 3000 + int64(len(p.nodes)) + 400*int64(len(next.level.ops)+len(next.level.clamps)+len(next.level.shifts))
	p.measure(next, size)
	return next
}

func (d *Draft) path() []*Draft {
	var path []*Draft
	for ; d.previous != nil; d = d.previous {
		path = append(path, d)
	}
	slices.Reverse(path)
	return path
}

// Attempt plans with the given effort, from 0. It returns nil if no order covers every variable.
func (p *Planner) Attempt(effort int) *Draft {
	width, branching, size := 1, 1, 24
	if effort > 0 {
		width, branching, size = 1<<(2*effort-2), 2+2*effort*effort, 16+16*effort
	}
	return p.attempt(width, branching, size, effort)
}

// Retry is an attempt of the first effort that looks at more choices.
func (p *Planner) Retry() *Draft { return p.attempt(1, 9, 24, 1) }

func (p *Planner) attempt(width, branching, size, effort int) *Draft {
	var chosen *Draft
	finished := p.beam(width, branching, size)
	for _, d := range finished[:min(len(finished), max(1, 3*effort-2))] {
		d = p.polish(d, size<<min(effort+1, 6))
		if chosen == nil || d.cost.Less(chosen.cost) {
			chosen = d
		}
	}
	return chosen
}

// InOrder returns the draft that takes the variables at some places in turn, but for those that are forced.
// Hidden ones go last. It returns nil if that would cost more than a rival, or the context has ended.
func (p *Planner) InOrder(order []int32, rival rough.Size) *Draft {
	const size = 64
	d := p.root()
	for _, hidden := range []bool{false, true} {
		for _, x := range order {
			if p.ctx.Err() != nil {
				return nil
			} else if !d.known[x] && p.Vars[x].Hidden == hidden {
				d = p.extend(d, x, size)
				d.previous.sample = nil
			}
		}
	}
	if rival.Less(d.Cost()) {
		return nil
	}
	return p.polish(d, 4*size)
}
