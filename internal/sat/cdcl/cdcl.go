// Package cdcl is clause learning: gini, behind the calls that are safe in v1.0.1.
package cdcl

import (
	"context"
	"time"

	"github.com/irifrance/gini"
	"github.com/irifrance/gini/z"

	"github.com/teaser/teaser/internal/polling"
)

// Lit is a literal, numbered as in DIMACS.
type Lit int32

// Solver is a gini solver. No other code of the project may make one.
//
// gini forgets a conflict that needs no assumption. A later call then finds a false
// model, and its self-check ends the process. So after each "unsatisfiable" this type
// remembers whether the formula itself is, and adds a tautology, which drops the pending
// conflict. It cancels by slices of Try, whose deadline gini never clears, so no call is without one.
type Solver struct {
	gini *gini.Gini
	vars int
	core []Lit
	dead bool
	pair *pair // nil unless it may use a second core
}

// Each slice restarts the search, so most are short and a few long, as in the sequence of Luby, Sinclair and
// Zuckerman (1993). The shortest leaves time to give every variable a value.
const (
	shortestSlice    = 8 * time.Millisecond
	longestSlice     = 100 * time.Millisecond
	slicePerVariable = time.Microsecond
	mostSlices       = 8
)

// New returns a solver with so many variables, and room for so many clauses.
func New(vars, clauses int) *Solver {
	s := &Solver{gini: gini.NewVc(vars+1, clauses+128)}
	s.Grow(max(vars, 1))
	return s
}

// Grow declares the variables up to some number. Only those are sure to get a value.
func (s *Solver) Grow(vars int) {
	for ; s.vars < vars; s.vars++ {
		s.gini.Lit()
	}
}

// Gini returns the literal as gini writes it.
func (l Lit) Gini() z.Lit { return z.Dimacs2Lit(int(l)) }

// Add takes a clause, and erases the last model.
func (s *Solver) Add(clause ...Lit) {
	if s.dead {
		return
	} else if s.pair != nil {
		s.pair.pending = append(append(s.pair.pending, clause...), 0)
	}
	s.add(clause...)
}

func (s *Solver) add(clause ...Lit) {
	for _, l := range clause {
		s.gini.Add(l.Gini())
	}
	s.gini.Add(z.LitNull)
}

// Solve reports whether there is a model in which the assumptions hold.
func (s *Solver) Solve(ctx context.Context, assumptions ...Lit) (bool, error) {
	if s.pair != nil {
		s.pair.answered = false
	}
	unit := shortestSlice + time.Duration(s.vars)*slicePerVariable
	for n, spent := 1, time.Duration(0); ; n++ {
		if err := polling.Err(ctx); err != nil {
			return false, err
		}
		limit := min(unit*time.Duration(min(n&-n, mostSlices)), longestSlice)
		try := s.try
		if s.pair != nil && spent >= s.pair.after {
			try = s.tryBoth
		}
		if found, decided := try(limit, assumptions); decided {
			return found, nil
		}
		spent += limit
	}
}

func (s *Solver) try(limit time.Duration, assumptions []Lit) (found, decided bool) {
	if s.dead {
		s.core = nil
		return false, true
	}
	for _, l := range assumptions {
		s.gini.Assume(l.Gini())
	}
	outcome := s.gini.Try(limit)
	if outcome < 0 {
		s.core = nil
		for _, l := range s.gini.Why(nil) {
			s.core = append(s.core, Lit(l.Dimacs()))
		}
		s.dead = s.core == nil
		s.add(1, -1)
	}
	return outcome > 0, outcome != 0
}

// Core returns some of the assumptions that have just been refuted, which have no model by themselves.
func (s *Solver) Core() []Lit { return s.core }

// Value reads the model that Solve has just found.
func (s *Solver) Value(l Lit) bool {
	if s.pair != nil && s.pair.answered {
		return s.pair.twin.Value(l)
	}
	return s.gini.Value(l.Gini())
}
