// Package engine chooses between gini and the search for a problem, and puts both behind one interface.
package engine

import (
	"cmp"
	"context"
	"fmt"
	"runtime"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/sat/cnf"
	"github.com/teaser/teaser/solvers/internal/search"
)

// Kind names a way of solving. It is part of the stored formats.
type Kind string

// The kinds.
const (
	Auto   Kind = "auto"
	SAT    Kind = "sat"
	Search Kind = "search"
)

// Settings says how problems are to be solved. The zero value chooses the engine, and uses all cores.
type Settings struct {
	AtOptimum bool // see search.Options
	Engine    Kind
	Jobs      int
	core.Techniques
}

// Named returns the settings for an engine as the public packages name it, where "" is Auto.
func Named(name string, jobs int) (Settings, error) {
	if kind := Kind(name); kind == "" || kind == SAT || kind == Search {
		return Settings{Engine: kind, Jobs: jobs}, nil
	}
	return Settings{}, fmt.Errorf("there is no engine %q", name)
}

// WithDefaults returns the settings with nothing left to a zero value.
func (s Settings) WithDefaults() Settings {
	if s.Jobs <= 0 {
		s.Jobs = runtime.GOMAXPROCS(0)
	}
	s.Engine = cmp.Or(s.Engine, Auto)
	return s
}

// Worker is either engine at work on one problem, a cube at a time.
type Worker interface {
	// Count returns the number of solutions in a cube. With an error, it is a lower bound.
	Count(cube core.Cube) (exact.Int, error)
	// Each calls visit on every solution in a cube, until it returns false. The slice is reused.
	Each(cube core.Cube, visit func(values []int64) bool) error
	Nodes() int64
}

// Prepared is a simplified problem with its engine chosen.
type Prepared struct {
	Problem *core.Problem
	// Solver estimates and splits the problem, whichever engine is to solve it.
	Solver  *search.Solver
	Engine  Kind // never Auto
	Why     string
	formula *cnf.Formula
}

// Encode writes the clauses, if gini is to solve the problem, and returns their size. It comes before NewWorker.
func (p *Prepared) Encode(ctx context.Context) (vars, clauses int, err error) {
	if p.Engine != SAT {
		return 0, 0, nil
	}
	if p.formula, err = cnf.Encode(ctx, p.Problem, false); err != nil {
		return 0, 0, err
	}
	vars, clauses = p.formula.Size()
	return vars, clauses, nil
}

// NewWorker returns a worker that gives up when ctx is done.
func (p *Prepared) NewWorker(ctx context.Context) Worker {
	if p.Engine == SAT {
		return p.formula.NewWorker(ctx)
	}
	return p.Solver.NewWorker(ctx)
}
