package cnf

import (
	"context"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/sat/cdcl"
)

// Session answers one question after another about a problem, on one solver, which keeps what it has learnt.
// Questions may be about the variables of the rules and of the kept nodes. It is not for concurrent use.
type Session struct {
	encoder *encoder
	worker  *Worker
	solver  *cdcl.Solver
	sent    int // of the literals of the clauses
	// selectors each switch on the clauses of one call of Each.
	selectors []lit
	used      int
}

// NewSession encodes a simplified problem.
func NewSession(ctx context.Context, p *core.Problem) (*Session, error) {
	e, err := newEncoder(ctx, p, false)
	if err != nil {
		return nil, err
	}
	return &Session{encoder: e, worker: e.NewWorker(ctx)}, nil
}

// UseCores says how many cores the session has to itself, before its first question.
func (s *Session) UseCores(cores int) { s.worker.Cores = cores }

// Literal returns one that is true just when a truth is. A function makes that, on the session's builder.
func (s *Session) Literal(ctx context.Context, truth func(b *core.Builder) *core.Node) (l cdcl.Lit, err error) {
	e := s.encoder
	err = e.b.Guard(ctx, func() error { l = e.truth(truth(e.b)); return nil })
	return l, err
}

// Prepare encodes a sum in full, so that the many questions that will compare it with constants share it.
func (s *Session) Prepare(ctx context.Context, sum *core.Node) error {
	e := s.encoder
	return e.b.Guard(ctx, func() error { e.number(e.b.Unit(sum)); return nil })
}

// Require makes a literal true for all later questions.
func (s *Session) Require(l cdcl.Lit) { s.encoder.clause(l) }

// Find returns a solution in which some literals are true, or nil. The slice is reused.
func (s *Session) Find(ctx context.Context, assumptions ...cdcl.Lit) ([]int64, error) {
	if err := s.send(ctx); err != nil {
		return nil, err
	}
	s.worker.ctx = ctx
	if found, err := s.worker.next(s.solver, assumptions...); !found {
		return nil, err
	}
	return s.worker.values, nil
}

// send gives the solver the clauses that it has not had.
func (s *Session) send(ctx context.Context) error {
	vars, clauses := s.encoder.Size()
	if s.solver == nil {
		s.solver = s.worker.newSolver(vars, clauses)
	}
	s.solver.Grow(vars)
	if err := addAll(ctx, s.solver, s.encoder.lits[s.sent:]); err != nil {
		return err
	}
	s.sent = len(s.encoder.lits)
	return nil
}

// Each calls visit on every solution in a cube, until it returns false. It is for few of them, as all stay in one
// solver. The variables of the cube, and all that tell solutions apart, must be in the rules or kept.
func (s *Session) Each(ctx context.Context, cube core.Cube, visit func(values []int64) bool) error {
	within := []lit{s.selector()}
	for _, b := range cube {
		l, err := s.Literal(ctx, func(on *core.Builder) *core.Node {
			return on.In(on.Vars[b.Var].Node, intset.Between(b.Lo, b.Hi))
		})
		if err != nil {
			return err
		}
		within = append(within, l)
	}
	for {
		values, err := s.Find(ctx, within...)
		if values == nil {
			return err
		}
		s.solver.Add(append(s.worker.read(s.solver).block, -within[0])...)
		if !visit(values) {
			return nil
		}
	}
}

// selector returns a literal that no clause has. gini checks every clause that
// it was ever given against each model, so when they are all used it starts afresh.
func (s *Session) selector() lit {
	const stock = 64
	for len(s.selectors) < stock {
		s.selectors = append(s.selectors, s.encoder.fresh())
	}
	if s.used == stock {
		s.solver, s.sent, s.used = nil, 0, 0
	} else if s.used > 0 && s.solver != nil {
		s.solver.Add(-s.selectors[s.used-1])
	}
	s.used++
	return s.selectors[s.used-1]
}
