package explain

import (
	"cmp"
	"context"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/solvers/proof/internal/table"
)

// An argument is small steps, as far as they go, and then perhaps one growing table. Several are made, from
// different points and in different manners. Each is pruned backwards from its end, and the least effort wins.

// aim is what an argument is to show.
type aim struct {
	// goal is the truth to reach. If it is nil, the argument lists every solution.
	goal     *core.Node
	solution []int64 // if not nil, the only one, which is then the goal
	wanted   []int   // the variables that such a list must have
	clues    []load.Clue
	stages   []*stage
	likeness *likeness // may be nil
	best     []int64   // the least of the best solutions, if the stages are optima and that is known
	brief    bool      // only an argument by hand is wanted
}

// goalOf returns the goal as a node of a reasoner's.
func (a aim) goalOf(r *reasoner) *core.Node {
	if a.solution == nil {
		return a.goal
	}
	var truths []*core.Node
	for _, x := range r.puzzle.Reported() {
		truths = append(truths, r.b.Eq(r.b.Vars[x].Node, r.b.Int(a.solution[x])))
	}
	return r.b.And(truths...)
}

// argument is one way to an aim.
type argument struct {
	*reasoner
	end *fact
	tally
}

// tally is the size of an argument.
type tally struct {
	effort, mostTrials int64
	steps, mostRows    int
	depth              int // of splits within splits
}

// effortOf weighs a step. One that stands alone counts for less than its like within a table, where it
// is made for row after row: a reader would rather have a short reason for each value than a long list.
func effortOf(f *fact) int64 {
	const glance, equation = 8, 4
	switch {
	case f.shape == listing && f.isSmall:
		return f.effort / 2
	case f.shape == listing:
		return f.effort
	case f.reason == taken || f.reason == onlyPlace:
		return glance
	case f.reason == attained:
		return 15 * table.StepEffort // the solution comes out of a hat
	case f.reason == split:
		return table.StepEffort * int64(1+len(f.branches))
	}
	return table.StepEffort + equation*int64(len(f.weights))
}

func (r *reasoner) measure(within *branch, ends ...*fact) (t tally) {
	for _, b := range batchesIn(r.lineage(within, ends...)) {
		if b.isEnd() {
			continue
		}
		t.steps, t.effort, t.mostTrials = t.steps+1, t.effort+b.effort(), max(t.mostTrials, b.trials())
		if f := b.last(); f.shape == listing {
			t.mostRows = max(t.mostRows, f.table.Len())
		}
		for _, branch := range b[0].branches {
			inner := r.measure(branch, branch.outcome)
			t = tally{
				t.effort + inner.effort*5/4, max(t.mostTrials, inner.mostTrials), t.steps + inner.steps,
				max(t.mostRows, inner.mostRows), max(t.depth, inner.depth+1),
			}
		}
	}
	return t
}

// maxStepsByHand bounds an argument that is by hand. A pencil puzzle may have one more for each cell.
const maxStepsByHand = 30

func cellsOf(p *load.Puzzle) (cells int) {
	for _, a := range p.Arrays {
		if !a.Helper && a.Shape.Depth() > 1 {
			cells += len(a.Vars)
		}
	}
	return cells
}

func (t tally) byHand(p *load.Puzzle) bool {
	return t.steps <= maxStepsByHand+cellsOf(p) && t.mostTrials <= table.MaxTrials && t.mostRows <= table.MaxRows
}

// contest keeps the best of the arguments for an aim.
type contest struct {
	aim
	ctx      context.Context
	puzzle   *load.Puzzle
	best     *argument
	openings []opening
	spent    int64 // on tables
}

func (c *contest) enter(r *reasoner, end *fact) {
	a := &argument{r, end, r.measure(nil, end)}
	if a.steps > maxStepsByHand+cellsOf(c.puzzle) {
		a.effort += table.ComputerEffort
	}
	if c.best == nil || a.effort < c.best.effort {
		c.best = a
	}
}

// argue returns the argument of least effort that it finds, or nil.
func argue(ctx context.Context, p *load.Puzzle, target aim) (*argument, error) {
	c := &contest{aim: target, ctx: ctx, puzzle: p}
	var first *reasoner
	for _, paired := range []bool{false, true} {
		r := newArguer(ctx, p, c.clues, true)
		if r.paired = paired; !paired {
			first = r
		}
		if end := c.open(r); end != nil {
			c.enter(r, end)
		}
		if c.best != nil && (c.best.effort <= plainEffort || (paired || r.work > r.limit/4) && c.isPencilled()) {
			return c.best, ctx.Err()
		}
	}
	stalled := slices.Clone(first.known)
	if c.best == nil && c.goalOf(first) != nil && c.stages == nil {
		if end := c.byCases(first); end != nil {
			c.enter(first, end)
		}
	}
	if c.best == nil {
		first.known, first.absurdity = stalled, nil
		c.siftAlone(first)
	}
	err := c.byTables()
	if err == nil && first.sums != nil && !c.isByHand() { // a whole sum has bounds that its columns lack
		c.openings = nil
		c.noteOpening(newArguer(ctx, p, c.clues, false))
		err = c.byTables()
	}
	return c.best, cmp.Or(err, ctx.Err())
}

// plainEffort is so little that no other argument is looked for.
const plainEffort = 4 * table.StepEffort

func (c *contest) isByHand() bool { return c.best != nil && c.best.byHand(c.puzzle) }

// isPencilled reports whether the best argument fills a grid in cell by cell, which no table would better.
func (c *contest) isPencilled() bool {
	const glance = 10
	return c.best.mostTrials <= glance && 2*c.best.steps <= 3*cellsOf(c.puzzle)
}

// opener takes small steps towards an aim.
type opener struct {
	*contest
	*derivation
	goal     *fact
	familyAt int
	fixing   bool // the last step fixed a value
}

func (c *contest) newOpener(r *reasoner) *opener {
	o := &opener{
		contest: c, derivation: &derivation{reasoner: r, solvedAt: -1, lemmasAt: -1}, familyAt: -1, fixing: true,
	}
	if goal := c.goalOf(r); goal != nil {
		o.goal = &fact{shape: rule, node: goal, members: core.Support(goal), reason: restatement}
	}
	return o
}

// open takes every step that needs no cases. It returns the end, if they reach it, and notes where a table could start.
func (c *contest) open(r *reasoner) *fact {
	o := c.newOpener(r)
	if r.lastStanding() == nil && r.absurdity == nil {
		if a := r.newAlgebra(); isColouring(a.clash) {
			return a.combine(a.clash)
		}
	}
	for steps := 0; steps < maxSteps && !r.exhausted(); steps++ {
		if end := o.end(); end != nil {
			return end
		} else if steps == 0 && !r.paired {
			c.noteOpening(r)
		}
		if !o.step(true) {
			break
		}
	}
	c.noteOpening(r)
	return o.byEquations(true)
}

// byCases goes on from where the small steps stalled.
func (c *contest) byCases(r *reasoner) *fact {
	o := c.newOpener(r)
	r.dropLemmas()
	r.work = 0
	for steps := 0; steps < maxSteps && !r.exhausted(); steps++ {
		if end := o.end(); end != nil {
			return end
		} else if o.step(false) {
			continue
		}
		f := r.bySplit(func(int) intset.Set { return nil })
		if f == nil {
			break
		}
		r.accept(r.record(f))
	}
	return nil
}

// end returns the step that ends the argument, if what is known makes that plain.
func (o *opener) end() *fact {
	switch {
	case o.absurdity != nil:
		return o.absurdity
	case o.goal == nil || o.lastStanding() != nil && !o.isSettled():
		return nil
	}
	end := *o.goal
	end.clue, end.uses = o.clueOf(o.goal), o.about(end.members...)
	if !table.NewSieve(o.reasoner.ctx, o.domainList(), 0).Shows(table.Blank(), end.clue) {
		return nil
	}
	return o.record(&end)
}

// isSettled reports whether the goal can be looked at, though some value has yet to be called the last one left.
func (o *opener) isSettled() bool {
	return !slices.ContainsFunc(o.known, func(f *fact) bool {
		return f != nil && f.isStrike() &&
			(len(f.set) == 0 || f.set.Size() == 1 && slices.Contains(o.goal.members, f.x))
	})
}

// byEquations returns the end, if the goal is an equation that those known add up to.
func (o *opener) byEquations(lastResort bool) *fact {
	if o.goal == nil || o.absurdity != nil || o.lastStanding() != nil {
		return o.absurdity
	}
	return o.restate(o.goal.node, lastResort)
}

// step takes the next step, and reports whether there was one. A value that one clue gives comes first,
// then one that adding equations gives, and only then a narrower choice of values.
func (o *opener) step(noting bool) bool {
	next := o.fixOrNarrow()
	if !next.fixes {
		if o.byAdding() {
			o.fixing = true
			return true
		}
		if noting && o.fixing {
			if end := o.byEquations(false); end != nil {
				o.enter(o.reasoner, end)
			}
			o.noteOpening(o.reasoner)
		}
		if o.paired && o.newLemmas() {
			return true
		}
		next = o.lesser(next)
	}
	if next.fact == nil {
		return o.newLemmas()
	}
	o.fixing = next.fixes
	o.accept(o.record(next.fact))
	return true
}

func (o *opener) lesser(next offer) offer {
	if o.paired || next.fact == nil {
		next = better(next, o.byPair())
	}
	if next.fact == nil {
		next.fact = o.firstFrom(o.cliques, o.byPointing)
	}
	return next
}

// byAdding takes a step by adding up equations, whole kinds of them first.
func (o *opener) byAdding() bool {
	fixed := o.countFixed()
	if fixed == o.solvedAt {
		return false
	}
	a := o.newAlgebra()
	weights, shared := a.forced(), a.sharedTotal()
	switch {
	case shared != nil && a.clash == nil:
		f := a.combine(shared)
		if o.accept(f); f.shape == values {
			return true
		}
	case isColouring(weights):
		o.accept(a.combine(weights))
		o.solvedAt = fixed
		return true
	case (weights == nil || laborious(weights)) && fixed != o.familyAt:
		o.familyAt = fixed
		if a.addFamilySums() {
			o.byAlgebra()
			return true
		}
	}
	return o.byAlgebra()
}
