package solve

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/teaser/teaser/internal/cnf"
	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/search"
)

// Asker answers the question "is there a solution?".
type Asker struct {
	Engine Engine
	Jobs   int
	core.Techniques
}

// Find returns a solution of a problem, or nil if it has none.
func (a Asker) Find(ctx context.Context, p *core.Problem) ([]int64, error) {
	simple, err := core.Simplify(ctx, p, a.Techniques)
	if err != nil || simple.Impossible() {
		return nil, err
	}
	values, err := a.find(ctx, simple, search.NewFinder(simple))
	if values == nil {
		return nil, err
	}
	return append([]int64{}, values[:len(p.Vars)]...), nil
}

// find lets the methods take turns, each turn twice as long as the last: restarts, a
// complete search if that is expected to fit the turn, and clause learning.
func (a Asker) find(ctx context.Context, p *core.Problem, restarts *search.Finder) ([]int64, error) {
	var learner *cnf.Finder
	var planned *search.Solver
	var retry time.Duration
	for turn := 20 * time.Millisecond; ctx.Err() == nil; turn *= 2 {
		if a.Engine != SAT {
			if values, outcome := restarts.Find(ctx, int64(turn)); outcome != search.Undecided {
				return values, nil
			}
			var err error
			if planned == nil && turn > 50*time.Millisecond || planned == nil && len(p.Vars) < 30 {
				if planned, err = search.New(ctx, p, search.Options{Techniques: a.Techniques, Sketch: true}); err != nil {
					return nil, err
				}
			}
			if planned != nil && !learnable(p) {
				return a.exhaust(ctx, planned)
			} else if planned != nil && planned.Planned() && planned.Cost.Below(8*int64(turn)) && turn >= retry {
				// The estimate may be far out, so the other methods still get their turns.
				slice, cancel := context.WithTimeout(ctx, 24*turn)
				values, err := a.exhaust(slice, planned)
				if cancel(); !errors.Is(err, context.DeadlineExceeded) {
					return values, err
				}
				retry = 32 * turn
			}
		}
		if a.Engine == Search || a.Engine == Auto && (!learnable(p) || turn < 50*time.Millisecond) {
			continue
		}
		if learner == nil {
			formula, err := cnf.Encode(ctx, p, false)
			if err != nil {
				return nil, err
			}
			learner = formula.NewFinder()
		}
		if a.Engine == SAT {
			return learner.Find(ctx)
		}
		slice, cancel := context.WithTimeout(ctx, turn/2)
		values, err := learner.Find(slice)
		if cancel(); !errors.Is(err, context.DeadlineExceeded) {
			return values, err
		}
	}
	return nil, ctx.Err()
}

// learnable reports whether a problem is of the kind on which restarts and clause learning can pay.
func learnable(p *core.Problem) bool {
	const maxValues = 1 << 12
	return !slices.ContainsFunc(p.Vars, func(v core.Variable) bool { return v.Domain.Size() > maxValues })
}

// exhaust returns the solution that comes first in a complete search.
func (a Asker) exhaust(ctx context.Context, s *search.Solver) ([]int64, error) {
	jobs := max(a.Jobs, 1)
	cubes, err := s.Split(ctx, int(s.Cost.Scaled(1, nanosPerUnit).AtMost(64*int64(jobs-1))))
	if err != nil {
		return nil, err
	}
	found := make([][]int64, len(cubes))
	inner, cancel := context.WithCancel(ctx)
	defer cancel()
	var next atomic.Int64
	var wg sync.WaitGroup
	for range min(jobs, len(cubes)) {
		wg.Go(func() {
			w := s.NewWorker(inner)
			for i := next.Add(1) - 1; int(i) < len(cubes) && inner.Err() == nil; i = next.Add(1) - 1 {
				// The only error is the context's, which is looked at below.
				_ = w.Each(cubes[i], func(values []int64) bool { found[i] = slices.Clone(values); cancel(); return false })
			}
		})
	}
	wg.Wait()
	if i := slices.IndexFunc(found, func(values []int64) bool { return values != nil }); i >= 0 {
		return found[i], nil
	}
	return nil, ctx.Err()
}
