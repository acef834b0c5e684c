package search

import (
	"context"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/rough"
	"github.com/teaser/teaser/solvers/internal/propagate"
	"github.com/teaser/teaser/solvers/internal/sweep"
)

// doubted is the propagating search, for a count. Probes miss most of a lopsided tree, and then the sweep was
// given up too soon. So it is tried again whenever the search has far outrun what was expected of it.
type doubted struct {
	*propagate.Brancher
	ctx     context.Context
	part    *core.Part
	retryAt int64         // work
	counter *sweep.Walker // nil until a sweep has succeeded
}

// The work between which a sweep is tried again. Past the last, it would be allowed no more than before.
const firstRetry, lastRetry = 10_000_000, 4_000_000_000

func (m *method) newDoubted(ctx context.Context) *doubted {
	return &doubted{
		Brancher: m.network.NewBrancher(ctx, m.branching), ctx: ctx, part: m.Part,
		retryAt: max(firstRetry, m.cost.Scaled(4, 1).AtMost(lastRetry)),
	}
}

// Count drops what the search has counted of a cube once a sweep takes over, as that counts the whole of it.
func (d *doubted) Count(cube core.Cube) exact.Int {
	n := int64(0)
	if d.counter == nil {
		d.Each(cube, nil, func() bool { n++; return !d.sweeps() })
	}
	if d.counter == nil {
		return exact.Of(n)
	}
	return d.counter.Count(cube)
}

func (d *doubted) sweeps() bool {
	const stillToCome = 16 // times the work so far
	if d.Work() < d.retryAt || d.retryAt >= lastRetry {
		return false
	}
	d.retryAt = 4 * d.Work()
	if s := sweep.Try(d.ctx, d.part, sweep.Order(d.part), rough.Of(stillToCome*d.Work())); s != nil {
		d.counter = s.NewWalker(d.ctx)
	}
	return d.counter != nil
}
