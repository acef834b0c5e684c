package search

import (
	"context"
	"math/bits"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/exact"
)

// plan is a fixed order with everything compiled for it.
type plan struct {
	*layout
	levels  []level
	nodes   []Size // expected after each level
	witness int    // the first level that chooses a hidden variable, or len(levels)
	memos   []memoKey
	// batched runs the levels from its depth on, and is worth starting above the depth lastStart.
	batched   *batchPlan
	lastStart int
}

func newPlan(l *layout, finished *draft, t core.Techniques) *plan {
	p := &plan{layout: l}
	path := finished.path()
	for _, d := range path {
		p.levels, p.nodes = append(p.levels, d.level), append(p.nodes, d.nodes)
		if !l.vars[d.level.x].Hidden {
			p.witness = len(p.levels)
		}
	}
	for _, d := range path[:p.witness] {
		key := memoKey{}
		if below := finished.cost.Scaled(1, 1<<7); !t.NoMemo && (t.Eager || d.previous.nodes.Less(below) && !finished.cost.Below(memoFrom)) {
			key = l.memoKey(d.previous.known)
		}
		p.memos = append(p.memos, key)
	}
	for depth, d := range path {
		if t.Eager || d.previous.tried.Plus(d.previous.nodes.Scaled(minBatched, 1)).Less(finished.tried) {
			p.lastStart = depth + 1
		}
	}
	if t.Eager || !finished.tried.Below(5000) {
		p.batched = newBatchPlan(p)
	}
	return p
}

// walker runs a plan. Its inner loop allocates nothing.
type walker struct {
	*plan
	ctx    context.Context
	levels []level // narrowed to the cube
	values []int64
	free   [][]uint64 // by depth
	starts [][]int64  // by depth
	nodes  int64
	done   bool
	out    []int64
	visit  func() bool // nil when counting
	memo   memo

	batcher    *batcher // nil if the plan has no batches
	firstStart int      // the first depth at which it may start, in this cube
}

func newWalker(ctx context.Context, p *plan) *walker {
	w := &walker{plan: p, ctx: ctx, values: p.newValues(), free: [][]uint64{p.free}}
	for _, lv := range p.levels {
		w.free, w.starts = append(w.free, make([]uint64, len(p.free))), append(w.starts, make([]int64, len(lv.shifts)))
	}
	if p.batched != nil {
		w.batcher = newBatcher(w)
	}
	return w
}

// enter narrows the levels to a cube, and returns the first depth that it leaves alone.
func (w *walker) enter(cube Cube) (untouched int) {
	w.levels, w.done = append(w.levels[:0], w.plan.levels...), false
	if w.firstStart = len(w.levels); w.batcher != nil {
		w.firstStart = w.batched.from
	}
	for _, b := range cube {
		for depth := range w.levels {
			lv, within := &w.levels[depth], core.Between(b.Lo, b.Hi)
			if w.vars[lv.x].Node.Index == b.Var {
				lv.domain, lv.mask = lv.domain.Intersect(within), lv.mask&maskOf(within, lv.base)
			} else if i := slices.IndexFunc(lv.forces, func(y int32) bool { return w.vars[y].Node.Index == b.Var }); i >= 0 {
				lv.ops, lv.countable = append(slices.Clip(lv.ops), op{kind: inSet, form: form{terms: []term{{lv.forces[i], 1}}}, set: within}), false
				w.firstStart = max(w.firstStart, depth+1)
			} else {
				continue
			}
			untouched = max(untouched, depth+1)
		}
	}
	return untouched
}

func (w *walker) each(cube Cube, values []int64, visit func() bool) {
	w.enter(cube)
	w.out, w.visit = values, visit
	w.walk(0)
}

func (w *walker) count(cube Cube) exact.Int {
	w.visit = nil
	return w.remember(0, w.enter(cube))
}

func (w *walker) visited() int64 { return w.nodes }

// walk returns the number of solutions below a depth.
func (w *walker) walk(depth int) (found int64) {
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
		if w.tick(); lv.place(lv.base+int64(bits.TrailingZeros64(mask)), w.values, next, starts) {
			if found += w.walk(depth + 1); found > 0 && depth >= w.witness {
				break // the rest is hidden, and one witness is enough
			}
		}
	}
	return found
}

func (w *walker) report() {
	for x, v := range w.vars {
		w.out[v.Node.Index] = w.values[x]
	}
	w.done = !w.visit()
}

func (w *walker) tick() {
	if w.nodes++; w.nodes&0xFFF == 0 && w.ctx.Err() != nil {
		w.done = true
	}
}

// children calls visit with each value that survives a level in place, until it returns false.
func (w *walker) children(depth int, visit func() bool) {
	lv, free, next, starts := &w.levels[depth], w.free[depth], w.free[depth+1], w.starts[depth]
	try := func(x int64) bool {
		copy(next, free)
		w.tick()
		return (!lv.place(x, w.values, next, starts) || visit()) && !w.done
	}
	if !lv.wide {
		for mask := lv.candidates(w.values, free, starts); mask != 0 && try(lv.base+int64(bits.TrailingZeros64(mask))); {
			mask &= mask - 1
		}
		return
	}
	lo, hi := lv.bounds(w.values)
	for _, r := range lv.domain {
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
