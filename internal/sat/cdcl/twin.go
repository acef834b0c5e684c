package cdcl

import (
	"slices"
	"time"
)

// pair is a second solver with the same clauses. How long gini takes to find a
// model is largely luck, so the first of two that go different ways is often the sooner done.
type pair struct {
	after    time.Duration // of a call, before which it is not worth starting
	twin     *Solver
	pending  []Lit // the clauses that it has not had, each ending in 0
	answered bool  // it has the last model
}

// Pair lets a solver that has no clauses yet use a second core, on any call that lasts longer than some time.
func (s *Solver) Pair(after time.Duration) { s.pair = &pair{after: after} }

// tryBoth is try on both solvers at once. They part ways as the clock cuts their slices at different places.
func (s *Solver) tryBoth(limit time.Duration, assumptions []Lit) (found, decided bool) {
	p := s.pair
	var twinFound, twinDecided bool
	done := make(chan struct{})
	go func(vars int) {
		defer close(done)
		p.catchUp(vars)
		twinFound, twinDecided = p.twin.try(limit, assumptions)
	}(s.vars)
	found, decided = s.try(limit, assumptions)
	if <-done; !twinDecided {
		return found, decided
	}
	p.answered, s.core, s.dead = twinFound, p.twin.core, s.dead || p.twin.dead
	return twinFound, true
}

func (p *pair) catchUp(vars int) {
	if p.twin == nil {
		p.twin = New(vars, len(p.pending)/3)
	}
	p.twin.Grow(vars)
	for rest := p.pending; len(rest) > 0; {
		end := slices.Index(rest, 0)
		p.twin.Add(rest[:end]...)
		rest = rest[end+1:]
	}
	p.pending = nil
}
