package search

import (
	"context"
	"math/rand/v2"

	"github.com/teaser/teaser/internal/core"
)

// Outcome is what a search for one solution came to.
type Outcome uint8

// The outcomes.
const (
	Undecided Outcome = iota
	Found
	None
)

// Finder looks for single solutions with propagation and seeded restarts.
type Finder struct {
	values []int64
	parts  []*hunt
	next   int // the first part with no solution yet
	dead   bool
}

type hunt struct {
	*part
	*brancher
	restarts int64
}

// NewFinder returns a finder for a simplified problem.
func NewFinder(p *core.Problem) *Finder {
	f := &Finder{values: leastValues(p), dead: p.Impossible()}
	parts, _ := partition(p, false)
	for _, part := range parts {
		f.parts = append(f.parts, &hunt{part: part})
	}
	return f
}

// Find searches for about the given nanoseconds of counted work. A later call goes on
// from there, or after a solution looks afresh, and may then find the same one.
func (f *Finder) Find(ctx context.Context, work int64) ([]int64, Outcome) {
	for ; f.next < len(f.parts) && !f.dead; f.next++ {
		outcome, spent := f.parts[f.next].run(ctx, f.values, work)
		if outcome == Undecided {
			return nil, Undecided
		}
		f.dead, work = outcome == None, work-spent
	}
	if f.next = 0; f.dead {
		return nil, None
	}
	return f.values, Found
}

const longTurn = 50_000_000

func (h *hunt) run(ctx context.Context, values []int64, work int64) (outcome Outcome, spent int64) {
	if h.brancher == nil {
		h.brancher = newBrancher(ctx, newNetwork(h.part))
		h.random = rand.New(rand.NewPCG(1, 2))
	}
	start := h.work
	for h.ctx = ctx; ctx.Err() == nil; {
		h.halted, h.restarts = false, h.restarts+1
		// With rules to branch on, the two ways of branching take turns.
		turns := 1 + flag(len(h.choices) > 0)
		h.maxFails, h.byWays = h.fails+patience((h.restarts+turns-1)/turns), h.restarts%turns == 1
		// Short runs forget what they have ruled out, so half of a long turn goes to a single run.
		if h.maxWork = 0; work > longTurn && h.work-start > work/2 {
			h.maxFails, h.maxWork = 0, start+work+1
		}
		found := false
		h.each(nil, values, func() bool { found = true; return false })
		switch {
		case found:
			h.restarts = 0
			return Found, h.work - start
		case !h.done && ctx.Err() == nil:
			return None, h.work - start
		case h.work-start > work:
			return Undecided, h.work - start
		}
	}
	h.brancher = nil // its root may be only half propagated
	return Undecided, 0
}

// patience returns the conflicts allowed in a run: the sequence of Luby, Sinclair and
// Zuckerman (1993), whose long runs also finish a proof that there is no solution.
func patience(run int64) int64 {
	const unit = 60
	for k := int64(1); ; k++ {
		if run == 1<<k-1 {
			return unit << (k - 1)
		} else if run < 1<<k-1 {
			return patience(run - (1<<(k-1) - 1))
		}
	}
}
