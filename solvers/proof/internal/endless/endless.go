// Package endless says whether truths about whole numbers of any size can hold together. No method settles every
// such question. These try bounds, residues and algebra, and look for a case among ever larger numbers.
package endless

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/core/bounds"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/solvers/internal/ask"
)

// ErrUndecided says that neither a case nor a proof was found.
var ErrUndecided = errors.New("it could not be settled for numbers of any size")

// question is some truths, in a builder of its own.
type question struct {
	*core.Builder
	asker  ask.Asker
	truths []*core.Node
}

func newQuestion(asker ask.Asker, b *core.Builder, truths []*core.Node) *question {
	return &question{b.Fork(), asker, slices.Clone(truths)}
}

// Find returns an assignment that meets some truths from load.OfAnySize, or nil if there is none of any size.
func Find(ctx context.Context, asker ask.Asker, b *core.Builder, truths []*core.Node) (found []int64, err error) {
	q := newQuestion(asker, b, truths)
	err = q.Guard(ctx, func() (err error) {
		found, err = q.find(ctx)
		return err
	})
	if errors.Is(err, core.ErrOverflow) {
		return nil, ErrUndecided
	}
	return found, err
}

// Refutes reports whether algebra, and at most so many cases of remainders, show that some truths cannot hold together.
func Refutes(ctx context.Context, b *core.Builder, truths []*core.Node, cases int64) (refuted bool, err error) {
	q := newQuestion(ask.Asker{Jobs: 1}, b, truths)
	err = q.Guard(ctx, func() (err error) {
		q.prepare()
		for _, modulus := range slices.Compact(append([]int64{1}, q.moduli(cases)...)) {
			if refuted, err = q.newModel(modulus).refute(ctx, int(cases), false); refuted || err != nil {
				break
			}
		}
		return err
	})
	if errors.Is(err, core.ErrOverflow) {
		return false, nil
	}
	return refuted, err
}

func (q *question) find(ctx context.Context) ([]int64, error) {
	const mostCases = 300
	intervals, feasible := bounds.Of(q.Vars, q.truths)
	if !feasible {
		return nil, nil
	}
	if found, err := q.glance(ctx, intervals, 2, 12); found != nil || err != nil {
		return found, err
	}
	q.prepare()
	for i, modulus := range q.moduli(mostResidues) {
		if refuted, err := q.newModel(modulus).refute(ctx, mostCases, true); refuted || err != nil {
			return nil, err
		} else if i == 0 && q.areFinite(intervals) {
			break
		}
	}
	if q.areFinite(intervals) {
		return q.within(ctx, intervals, q.truths)
	}
	if found, err := q.glance(ctx, intervals, 100, 1000, 100_000, 1_000_000_000, largest); found != nil || err != nil {
		return found, err
	}
	return nil, ErrUndecided
}

const largest = 1_000_000_000_000_000_000

func (q *question) areFinite(intervals []core.Interval) bool {
	return !slices.ContainsFunc(core.Support(q.truths...), func(x int) bool {
		return !intervals[x].Lo.Within(largest) || !intervals[x].Hi.Within(largest)
	})
}

// glance looks for a while among so many values of each endless variable, and then so many more. That it finds nothing
// means nothing, so it simply stops at numbers that are too large to work with.
func (q *question) glance(ctx context.Context, intervals []core.Interval, widths ...int64) ([]int64, error) {
	const patience = 1500 * time.Millisecond
	slice, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	slice = core.WithArbiter(slice, func(_ context.Context, failure *core.Failure) (int64, error) {
		cancel()
		return 0, failure
	})
	for _, width := range widths {
		near, reach := slices.Clone(intervals), exact.Of(width)
		for x, v := range near {
			if centre := v.Lo.Max(v.Hi.Min(exact.Of(0))); q.Vars[x].Node.Large {
				near[x] = core.Interval{Lo: v.Lo.Max(centre.Sub(reach)), Hi: v.Hi.Min(centre.Add(reach))}
			}
		}
		if found, err := q.within(slice, near, q.truths); err != nil {
			break
		} else if found != nil {
			return found, nil
		}
	}
	return nil, ctx.Err()
}

// within searches some intervals for an assignment that meets some truths.
func (q *question) within(ctx context.Context, intervals []core.Interval, truths []*core.Node) ([]int64, error) {
	p := &core.Problem{Builder: core.NewBuilder()}
	for x, v := range q.Vars {
		domain := v.Domain.Intersect(intset.Between(intervals[x].Lo.Int64(), intervals[x].Hi.Int64()))
		if len(domain) == 0 && v.Node.Large {
			return nil, ErrUndecided // any that there are, are too large to show
		} else if len(domain) == 0 {
			return nil, nil
		} else if v.Node.Large && !slices.Contains(core.Support(truths...), x) {
			domain = intset.Of(max(domain.Min(), min(0, domain.Max())))
		}
		p.NewVar(domain, false)
	}
	copier := &core.Rewriter{Into: p.Builder, Replace: func(n *core.Node) *core.Node {
		if n.Op == core.Var {
			return p.Vars[n.Index].Node
		}
		return nil
	}}
	err := p.Guard(ctx, func() error {
		for _, truth := range truths {
			p.Require(p.Truth(copier.Copy(truth)), 0)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return q.asker.Find(ctx, p)
}
