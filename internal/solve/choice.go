package solve

import (
	"fmt"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/search"
)

// What clause learning needs in order to win, in nanoseconds: a search long enough to pay
// for encoding, and time for each solution, which costs gini a call.
const (
	worthEncoding = 40_000_000
	costPerModel  = 300_000
)

// plan picks a case's engine, and plans its search as far as that engine needs. The choice
// rests on counted work and the kinds of rule, never on the clock, so it is always the same.
func (r *run) plan(c *prepared, sketch bool) (err error) {
	options := search.Options{Techniques: r.Techniques, Sketch: sketch}
	mayLearn := r.Engine == SAT || r.Engine == Auto && logical(c.problem)
	first := options
	if r.durable() {
		first.Declared = len(r.puzzle.Unknowns) // and the split must be the same for every engine
	} else if first.Glance = mayLearn; r.Engine == SAT {
		first.NoPropagation = true
	}
	if c.solver, err = search.New(r.ctx, c.problem, first); err != nil {
		return err
	}
	switch s := c.solver; {
	case r.Engine != Auto:
		c.engine, c.why = r.Engine, "it was asked for"
		return nil
	case mayLearn && !s.Cost.Below(worthEncoding) && s.Solutions.Scaled(costPerModel, 1).Less(s.Cost):
		c.engine, c.why = SAT, "the rules are mostly logic, the solutions few, and "+expectation(s)
		return nil
	case first.Glance && s.Sketched():
		if c.solver, err = search.New(r.ctx, c.problem, options); err != nil {
			return err
		}
	}
	c.engine, c.why = Search, "gini wins only on long searches through logic with few solutions; "+expectation(c.solver)
	return nil
}

func expectation(s *search.Solver) string {
	return fmt.Sprintf("the search is expected to take about %.2g s", s.Cost.Float()/1e9)
}

// logical reports whether a problem is small domains under many more truths than numbers. Products
// are slow as clauses, and so are many numbers that all differ, as clauses cannot count.
func logical(p *core.Problem) bool {
	const smallDomain, smallCrowd = 64, 9
	truths, numbers := 0, 0
	for _, n := range core.Below(p.Roots()...) {
		switch {
		case n.Op == core.Mul || n.Op == core.Div || n.Op == core.Mod || n.Op == core.Apply || n.Large:
			return false
		case n.Op == core.Var && n.Set.Size() > smallDomain, n.Op == core.Distinct && len(n.Args) > smallCrowd:
			return false
		case n.IsTruth():
			truths++
		case n.Op != core.Const:
			numbers++
		}
	}
	return 2*truths > 3*numbers
}
