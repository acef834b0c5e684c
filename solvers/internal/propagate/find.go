package propagate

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
	parts  []*restarter
	next   int // the first part with no solution yet
	dead   bool
}

type restarter struct {
	*core.Part
	*Brancher
	restarts int64
	seed     uint64
}

// NewFinder returns a finder for a simplified problem.
func NewFinder(p *core.Problem) *Finder {
	f := &Finder{values: p.LeastValues(), dead: p.Impossible()}
	parts, _ := p.Parts(false)
	for _, part := range parts {
		f.parts = append(f.parts, &restarter{Part: part, seed: 1})
	}
	return f
}

// NewRandomFinder is NewFinder with choices of its own.
func NewRandomFinder(p *core.Problem, random *rand.Rand) *Finder {
	f := NewFinder(p)
	for x, v := range p.Vars { // those that no rule mentions keep these
		f.values[x] = v.Domain.At(random.Int64N(v.Domain.Size()))
	}
	for _, part := range f.parts {
		part.seed = random.Uint64()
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
	f.next = 0
	if f.dead {
		return nil, None
	}
	return f.values, Found
}

const longTurn = 50_000_000

func (h *restarter) run(ctx context.Context, values []int64, work int64) (outcome Outcome, spent int64) {
	if h.Brancher == nil {
		h.Brancher = NewNetwork(h.Part).NewBrancher(ctx, ByConflicts)
		h.random = rand.New(rand.NewPCG(h.seed, 2))
	}
	start, kinds := h.work, h.Branchings()
	turns := int64(len(kinds))
	for h.ctx = ctx; ctx.Err() == nil; {
		h.halted, h.restarts = false, h.restarts+1
		h.maxFails, h.branching = h.fails+luby((h.restarts+turns-1)/turns), kinds[(h.restarts-1)%turns]
		// Short runs forget what they have ruled out, so half of a long turn goes to a single run.
		h.maxWork = 0
		if work > longTurn && h.work-start > work/2 {
			h.maxFails, h.maxWork = 0, start+work+1
		}
		found := false
		h.Each(nil, values, func() bool { found = true; return false })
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
	h.Brancher = nil // its root may be only half propagated
	return Undecided, 0
}

// luby returns the conflicts allowed in a run: the sequence of Luby, Sinclair and
// Zuckerman (1993), whose long runs also finish a proof that there is no solution.
func luby(run int64) int64 {
	const unit = 60
	for k := int64(1); ; k++ {
		if run == 1<<k-1 {
			return unit << (k - 1)
		} else if run < 1<<k-1 {
			return luby(run - (1<<(k-1) - 1))
		}
	}
}
