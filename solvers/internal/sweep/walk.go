package sweep

import (
	"context"
	"encoding/binary"
	"math"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/rough"
	"github.com/teaser/teaser/internal/polling"
)

const (
	maxStates = 1 << 19       // at one level
	maxWork   = 4_000_000_000 // nanoseconds
)

// Try counts a part, unless that would not pay beside a search of some cost; then it returns nil.
// What it may spend grows with the number of assignments that it has seen a state stand for.
func Try(ctx context.Context, p *core.Part, order []int32, rival rough.Size) *Sweep {
	if p.HasHidden() {
		return nil
	}
	for _, order := range andBySteps(p, order) {
		s := compile(p, order, nil)
		if s == nil {
			continue
		}
		w := s.newTrial(ctx, rival)
		w.doubtful = slices.ContainsFunc(p.Rules, func(rule *core.Node) bool { return rule.Op == core.Distinct })
		if s.Total, s.Work = w.sweep(nil), w.work; !w.done {
			return s
		}
	}
	return nil
}

func (s *Sweep) newTrial(ctx context.Context, rival rough.Size) *Walker {
	const glance, longestGlance, share = 200, 30_000_000, 4
	w := s.NewWalker(ctx)
	w.allowed, w.mostAllowed = rival.Scaled(1, glance).AtMost(longestGlance), rival.Scaled(1, share).AtMost(maxWork)
	return w
}

// Walker counts and lists with a sweep.
type Walker struct {
	*Sweep
	ctx                  context.Context
	values               []int64
	key                  []byte
	nodes, work          int64
	allowed, mostAllowed int64 // work, before any states have merged, and at all
	done                 bool
	doubtful             bool // no states of an arrangement have merged yet; they do so at once, or hardly at all

	layers []layer // of the first sweep, if it is graded
	stored int     // their states

	cube  core.Cube
	out   []int64
	visit func() bool
	dead  []map[string]bool // by depth: the states that lead to no solution in the cube
}

// NewWalker returns a walker that gives up when ctx is done.
func (s *Sweep) NewWalker(ctx context.Context) *Walker {
	return &Walker{Sweep: s, ctx: ctx, values: append([]int64{}, s.initial...), allowed: -1}
}

// Visited returns the number of nodes so far.
func (w *Walker) Visited() int64 { return w.nodes }

// successors calls visit with each value of a level that a state before it survives, and the key of the state after.
func (w *Walker) successors(depth int, state string, visit func(v int64, key []byte)) {
	lv := &w.levels[depth]
	var kept []int32
	if depth > 0 {
		kept = w.levels[depth-1].kept
	}
	before, rest := make([]int64, 0, 32), []byte(state)
	for range kept {
		v, n := binary.Varint(rest)
		before, rest = append(before, v), rest[n:]
	}
	for _, r := range w.cube.Narrowed(lv.Node.Index, lv.Domain) {
		for v := r.Lo; v <= r.Hi && !w.done; v++ {
			for i, reg := range kept {
				w.values[reg] = before[i]
			}
			w.nodes, w.work = w.nodes+1, w.work+10+int64(len(kept)+4*len(lv.ops))
			w.done = w.nodes&0xFFF == 0 && polling.Err(w.ctx) != nil
			if lv.run(w.values, v) {
				w.key, w.work = w.key[:0], w.work+80+4*int64(len(kept))
				for _, reg := range lv.kept {
					w.key = binary.AppendVarint(w.key, w.values[reg])
				}
				visit(v, w.key)
			}
		}
	}
}

// Count returns the number of solutions in a cube, or 0 if it is stopped.
func (w *Walker) Count(cube core.Cube) exact.Int {
	if len(cube) == 0 {
		return w.Total
	}
	return w.sweep(cube)
}

// state is what some assignments have in common.
type state struct {
	key   string
	paths int64     // how many they are, up to plenty
	cost  int64     // the least of theirs, in a graded sweep
	count exact.Int // of those with that cost
}

const plenty = 1 << 20

// layer is the states after one level.
type layer struct {
	states []state
	places map[string]int // by key
}

// add takes in the assignments of an earlier state, at a new cost, and reports whether they meet any others.
func (l *layer) add(key []byte, from *state, cost int64) (met bool) {
	i, met := l.places[string(key)]
	if !met {
		l.states = append(l.states, state{string(key), from.paths, cost, from.count})
		l.places[l.states[len(l.states)-1].key] = len(l.states) - 1
		return false
	}
	s := &l.states[i]
	if s.paths = min(s.paths+from.paths, plenty); cost < s.cost {
		s.cost, s.count = cost, from.count
	} else if cost == s.cost {
		s.count = s.count.Add(from.count)
	}
	return true
}

func (w *Walker) sweep(cube core.Cube) exact.Int {
	w.cube, w.done = cube, false
	states, gain := []state{{paths: 1, count: exact.Of(1)}}, int64(1)
	for depth := 0; depth < len(w.levels) && len(states) > 0; depth++ {
		next := w.expand(depth, states, gain)
		if w.grading != nil && w.grading.layers == nil {
			w.layers, w.stored = append(w.layers, next), w.stored+len(next.states)
		}
		if w.done = w.done || w.stored > maxGraded; w.done {
			return exact.Int{}
		}
		states, gain = next.states, max(gain, meanPaths(next.states))
	}
	if len(states) == 0 {
		return exact.Int{}
	}
	return states[0].count
}

// expand takes some states through a level.
func (w *Walker) expand(depth int, states []state, gain int64) layer {
	next := layer{make([]state, 0, len(states)), make(map[string]int, len(states))}
	for i := 0; i < len(states) && !w.done; i++ {
		from := &states[i]
		w.successors(depth, from.key, func(_ int64, key []byte) {
			cost := from.cost + w.levels[depth].cost(w.values)
			if w.grading.isLeast(depth, key, cost) && next.add(key, from, cost) {
				w.doubtful = false
			}
		})
		w.done = w.done || w.work > w.limit(gain) || len(next.states) > maxStates && w.allowed >= 0
	}
	return next
}

// limit returns the work that may be done in all, where a state stands for so many assignments.
func (w *Walker) limit(gain int64) int64 {
	if w.allowed < 0 {
		return math.MaxInt64
	} else if w.doubtful {
		const glimpse = 200_000
		return min(w.allowed/8, glimpse+w.allowed/64)
	}
	return min(w.allowed*gain, w.mostAllowed)
}

func meanPaths(states []state) (mean int64) {
	for _, s := range states {
		mean += s.paths
	}
	return mean / int64(max(len(states), 1))
}

// Each writes each solution in a cube into values and calls visit, until that returns false.
// It goes down no dead end twice, so it takes no longer than a count, beside the solutions themselves.
func (w *Walker) Each(cube core.Cube, values []int64, visit func() bool) {
	w.cube, w.out, w.visit, w.done = cube, values, visit, false
	if !w.Total.Is(0) {
		w.dead = make([]map[string]bool, len(w.levels))
		w.walk(0, "", 0)
	}
}

func (w *Walker) walk(depth int, state string, cost int64) (found bool) {
	if depth == len(w.levels) {
		w.done = !w.visit()
		return true
	} else if w.dead[depth][state] {
		return false
	}
	w.successors(depth, state, func(v int64, key []byte) {
		if next := cost + w.levels[depth].cost(w.values); w.grading.isLeast(depth, key, next) {
			w.out[w.levels[depth].Node.Index] = v
			found = w.walk(depth+1, string(key), next) || found
		}
	})
	if !found {
		if w.dead[depth] == nil {
			w.dead[depth] = map[string]bool{}
		}
		w.dead[depth][state] = true
	}
	return found
}
