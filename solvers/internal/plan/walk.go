package plan

import (
	"context"
	"math/bits"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/polling"
)

// Walker runs a plan. Its inner loop allocates nothing.
type Walker struct {
	*Plan
	ctx    context.Context
	levels []level // narrowed to the cube
	values []int64
	free   [][]uint64 // by depth
	starts [][]int64  // by depth
	lists  [][]int64  // by depth: scratch
	nodes  int64
	done   bool
	out    []int64
	visit  func() bool // nil when counting
	memo   memo
	caller core.Caller

	batcher    *batcher // nil if the Plan has no batches
	firstStart int      // the first depth at which it may start, in this cube
}

// NewWalker returns a walker that gives up when ctx is done.
func (p *Plan) NewWalker(ctx context.Context) *Walker {
	w := &Walker{Plan: p, ctx: ctx, caller: core.Caller{Context: ctx}, values: p.newValues(), free: [][]uint64{p.free}}
	w.lists = make([][]int64, len(p.levels))
	for _, lv := range p.levels {
		w.free, w.starts = append(w.free, make([]uint64, len(p.free))), append(w.starts, make([]int64, len(lv.shifts)))
	}
	if p.batched != nil {
		w.batcher = newBatcher(w)
	}
	return w
}

// enter narrows the levels to a cube, and returns the first depth that it leaves alone.
func (w *Walker) enter(cube core.Cube) (untouched int) {
	w.levels, w.done = append(w.levels[:0], w.Plan.levels...), false
	w.firstStart = len(w.levels)
	if w.batcher != nil {
		w.firstStart = w.batched.from
	}
	for _, b := range cube {
		for depth := range w.levels {
			lv, within := &w.levels[depth], intset.Between(b.Lo, b.Hi)
			if w.Vars[lv.x].Node.Index == b.Var {
				lv.domain, lv.mask = lv.domain.Intersect(within), lv.mask&maskOf(within, lv.base)
			} else if i := slices.IndexFunc(lv.forces,
				func(y int32) bool { return w.Vars[y].Node.Index == b.Var }); i >= 0 {
				lv.ops = append(slices.Clip(lv.ops), op{
					kind: inSet, form: form{terms: []term{{lv.forces[i], 1}}}, set: within,
				})
				lv.countable = false
				w.firstStart = max(w.firstStart, depth+1)
			} else {
				continue
			}
			untouched = max(untouched, depth+1)
		}
	}
	return untouched
}

// Each writes each solution in a cube into values and calls visit, until that returns false.
func (w *Walker) Each(cube core.Cube, values []int64, visit func() bool) {
	w.enter(cube)
	w.out, w.visit = values, visit
	w.walk(0)
}

// Count returns the number of solutions in a cube.
func (w *Walker) Count(cube core.Cube) exact.Int {
	w.visit = nil
	return w.remember(0, w.enter(cube))
}

// Visited returns the number of nodes so far.
func (w *Walker) Visited() int64 { return w.nodes }

// walk returns the number of solutions below a depth.
func (w *Walker) walk(depth int) (found int64) {
	if depth == len(w.levels) {
		if w.visit != nil {
			w.report()
		}
		return 1
	}
	if depth >= w.firstStart && depth < w.lastStart {
		return w.batcher.run(depth)
	}
	lv, free, next, starts := &w.levels[depth], w.free[depth], w.free[depth+1], w.starts[depth]
	if lv.wide {
		w.children(depth, func() bool {
			found += w.walk(depth + 1)
			return found == 0 || depth < w.witness
		})
		return found
	}
	mask := lv.candidates(w.values, free, starts)
	if lv.countable && w.visit == nil && depth+1 == w.witness && w.witness == len(w.levels) {
		return int64(bits.OnesCount64(mask))
	}
	for ; mask != 0 && !w.done; mask &= mask - 1 {
		copy(next, free)
		w.tick()
		if lv.place(lv.base+int64(bits.TrailingZeros64(mask)), w.values, next, starts, &w.caller) {
			found += w.walk(depth + 1)
			if found > 0 && depth >= w.witness {
				break // the rest is hidden, and one witness is enough
			}
		}
	}
	return found
}

func (w *Walker) report() {
	for x, v := range w.Vars {
		w.out[v.Node.Index] = w.values[x]
	}
	w.done = !w.visit()
}

func (w *Walker) tick() {
	w.nodes++
	if w.nodes&0xFFF == 0 && polling.Err(w.ctx) != nil {
		w.done = true
	}
}

// children calls visit with each value that survives a level in place, until it returns false.
func (w *Walker) children(depth int, visit func() bool) {
	lv, free, next, starts := &w.levels[depth], w.free[depth], w.free[depth+1], w.starts[depth]
	try := func(x int64) bool {
		copy(next, free)
		w.tick()
		return (!lv.place(x, w.values, next, starts, &w.caller) || visit()) && !w.done
	}
	if !lv.wide {
		for mask := lv.candidates(w.values, free, starts); mask != 0 &&
			try(lv.base+int64(bits.TrailingZeros64(mask))); {
			mask &= mask - 1
		}
		return
	}
	w.wideChildren(depth, try)
}

// wideChildren calls try with each value that a wide level's rules leave within reach, until it returns false.
func (w *Walker) wideChildren(depth int, try func(int64) bool) {
	lv := &w.levels[depth]
	lo, hi, listed := lv.reach(w.values, &w.lists[depth])
	for i := 0; listed && i < len(w.lists[depth]); i++ {
		if x := w.lists[depth][i]; lv.domain.Has(x) && !try(x) {
			return
		}
	}
	if listed || lo > hi {
		return
	}
	for _, r := range lv.domain.From(lo) {
		if r.Lo > hi {
			return
		}
		for x := max(r.Lo, lo); x <= min(r.Hi, hi); x++ {
			if !try(x) {
				return
			}
		}
	}
}
