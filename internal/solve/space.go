package solve

import (
	"context"
	"math/big"
	"slices"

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
	known   [][]int64 // some solutions; with a keep, all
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
		if s.known, err = r.list(r.problem); err == nil {
			s.known, err = r.narrow(s.known)
		}
	}
	s.run, s.settled = r, err == nil
	return r.explain(err)
}

// Find returns a solution that meets some conditions, or nil. They were made on b,
// which is a fork of the puzzle's builder.
func (s *Space) Find(ctx context.Context, b *core.Builder, conditions ...*core.Node) ([]int64, error) {
	if err := s.settle(ctx); err != nil {
		return nil, err
	}
	all := b.And(conditions...)
	tape, p := core.NewTape(all), s.run.puzzle
	for _, solution := range s.known {
		if tape.Run(solution); tape.Value(all).Is(1) {
			return solution, nil
		} else if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	if p.HasKeep() {
		return nil, nil
	}
	problem := &core.Problem{Builder: b.Fork()}
	for _, c := range p.Clues {
		problem.Require(c.Node, int(c.Pos))
	}
	for i, o := range objectives(p) {
		problem.Require(o.reaches(problem.Builder, s.optima[i]), 0)
	}
	problem.Require(all, 0)
	solution, err := s.run.asker().Find(ctx, problem)
	if solution == nil {
		return nil, err
	}
	s.known = append(s.known, solution)
	return solution, s.run.inMemory().verify(solution)
}

// Group returns the puzzle's symmetry group.
func (s *Space) Group(ctx context.Context) (_ *group.Group, err error) {
	defer core.Recover(&err)
	switch err = s.settle(ctx); {
	case err != nil || s.run.group != nil:
	case s.run.puzzle.HasKeep():
		err = s.run.groupOf(slices.Clone(s.known))
	default:
		_, _, err = s.run.decideGroup(&Split{})
	}
	return s.run.group, err
}
