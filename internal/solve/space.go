package solve

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"time"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/group"
	"github.com/teaser/teaser/internal/puzzle"
)

// Space is the solutions of a puzzle, after any optimum and keep, for asking questions of.
// It works out what it needs when first asked, so a question that ran out of time can be put again.
type Space struct {
	run     *run
	settled bool
	optima  []*big.Rat
	known   [][]int64 // solutions
	// complete says that all solutions are known, and vast that there are too many for that.
	complete, vast bool
}

// NewSpace returns the solutions of p.
func NewSpace(p *puzzle.Puzzle, jobs int) *Space {
	return &Space{run: newRun(context.Background(), p, Options{Jobs: jobs})}
}

func (s *Space) settle(ctx context.Context) (err error) {
	defer core.Recover(&err)
	if s.settled {
		s.run.ctx, s.run.prover = ctx, nil
		return nil
	}
	r := newRun(ctx, s.run.puzzle, s.run.Options)
	if s.optima, err = r.optimise(); err == nil && r.puzzle.HasKeep() {
		if s.known, err = r.list(r.problem, unlimited); err == nil {
			s.known, err = r.narrow(s.known)
		}
	}
	s.run, s.settled, s.complete = r, err == nil, r.puzzle.HasKeep()
	return r.explain(err)
}

// Find returns a solution that meets some conditions, or nil. They were made on b,
// which is a fork of the puzzle's builder.
func (s *Space) Find(ctx context.Context, b *core.Builder, conditions ...*core.Node) ([]int64, error) {
	if err := s.settle(ctx); err != nil {
		return nil, err
	}
	all := b.And(conditions...)
	// A question can be harder than listing every solution, which has the symmetry to help it. So they take turns.
	for turn := 60 * time.Millisecond; ; turn *= 4 {
		if solution, err := s.amongKnown(ctx, all); solution != nil || err != nil || s.complete {
			return solution, err
		}
		if s.vast {
			return s.ask(ctx, b, all)
		}
		slice, cancel := context.WithTimeout(ctx, turn)
		solution, err := s.ask(slice, b, all)
		if cancel(); !errors.Is(err, context.DeadlineExceeded) || ctx.Err() != nil {
			return solution, err
		}
		if err := s.tryListing(ctx, 3*turn); err != nil {
			return nil, err
		}
	}
}

func (s *Space) amongKnown(ctx context.Context, condition *core.Node) ([]int64, error) {
	tape := core.NewTape(condition)
	for _, solution := range s.known {
		if tape.Run(solution); tape.Value(condition).Is(1) {
			return solution, s.run.inMemory().verify(solution)
		} else if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func (s *Space) ask(ctx context.Context, b *core.Builder, condition *core.Node) ([]int64, error) {
	problem := &core.Problem{Builder: b.Fork()}
	for _, c := range s.run.puzzle.Clues {
		problem.Require(c.Node, int(c.Pos))
	}
	for i, o := range objectives(s.run.puzzle) {
		problem.Require(o.reaches(problem.Builder, s.optima[i]), 0)
	}
	problem.Require(condition, 0)
	solution, err := s.run.asker().Find(ctx, problem)
	if solution == nil {
		return nil, err
	}
	s.known = append(s.known, solution)
	return solution, s.run.inMemory().verify(solution)
}

func (s *Space) tryListing(ctx context.Context, limit time.Duration) error {
	const maxListed = 200_000
	slice, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	lister := *s.run
	lister.ctx = slice
	solutions, err := lister.list(lister.problem, maxListed)
	if s.vast = errors.Is(err, ErrTooMany); err == nil {
		s.known, s.complete = solutions, true
	} else if s.vast || errors.Is(err, context.DeadlineExceeded) {
		return ctx.Err()
	}
	return err
}

// Group returns the puzzle's symmetry group.
func (s *Space) Group(ctx context.Context) (_ *group.Group, err error) {
	defer core.Recover(&err)
	switch err = s.settle(ctx); {
	case err != nil || s.run.group != nil:
	case s.complete:
		err = s.run.groupOf(slices.Clone(s.known))
	default:
		_, _, err = s.run.decideGroup(&Split{})
	}
	return s.run.group, err
}
