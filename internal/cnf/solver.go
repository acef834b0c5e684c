package cnf

import (
	"context"
	"time"

	"github.com/irifrance/gini"
	"github.com/irifrance/gini/z"
)

// solver is the only user of gini, and keeps to the calls that are safe in v1.0.1.
//
// gini forgets a conflict that needs no assumption. A later call then finds a false
// model, and its self-check ends the process. So after each "unsatisfiable" this type
// remembers whether the formula itself is, and adds a tautology, which drops the pending
// conflict. It cancels by slices of Try, whose deadline gini never clears, so no call is without one.
type solver struct {
	gini *gini.Gini
	vars int
	dead bool
}

const slice = 20 * time.Millisecond

func newSolver(vars, clauses int) *solver {
	s := &solver{gini: gini.NewVc(vars+1, clauses+128), vars: max(vars, 1)}
	for range s.vars {
		s.gini.Lit() // only declared variables are sure to get a value
	}
	return s
}

func (l lit) forGini() z.Lit { return z.Dimacs2Lit(int(l)) }

// add takes a clause, and erases the last model.
func (s *solver) add(clause ...lit) {
	if s.dead {
		return
	}
	for _, l := range clause {
		s.gini.Add(l.forGini())
	}
	s.gini.Add(z.LitNull)
}

// solve reports whether there is a model in which the assumptions hold.
func (s *solver) solve(ctx context.Context, assumptions ...lit) (bool, error) {
	for !s.dead {
		if err := ctx.Err(); err != nil {
			return false, err
		}
		for _, l := range assumptions {
			s.gini.Assume(l.forGini())
		}
		switch s.gini.Try(slice) {
		case 1:
			return true, nil
		case -1:
			s.dead = len(s.gini.Why(nil)) == 0
			s.add(1, -1)
			return false, nil
		}
	}
	return false, nil
}

// value reads the model that solve has just found.
func (s *solver) value(l lit) bool { return s.gini.Value(l.forGini()) }
