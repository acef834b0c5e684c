package propagate

import (
	"context"
	"encoding/binary"
	"math/rand/v2"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
)

// wideDomain is the size from which a variable is halved rather than tried value by value.
const wideDomain = 200

// Branching is how a search chooses what to try next.
type Branching uint8

// The kinds of branching.
const (
	// ByConflicts takes the variable with the fewest values for the conflicts that it has been in
	// (Boussemart and others, 2004). The others fall back on it.
	ByConflicts Branching = iota
	ByWays                // of meeting a rule
	BySteps               // from the first to the last, so that each choice is checked against all that went before
)

// Branchings returns the kinds that suit the network, with ByConflicts last.
func (n *Network) Branchings() (kinds []Branching) {
	if n.steps != nil {
		kinds = append(kinds, BySteps)
	}
	if len(n.choices) > 0 {
		kinds = append(kinds, ByWays)
	}
	return append(kinds, ByConflicts)
}

// Brancher is the search that chooses as it goes.
type Brancher struct {
	*state
	alive     bool // the rules survive propagation at the root
	rootMark  int
	weights   []int64
	blamed    map[int32][]int32 // the variables below each constraint
	nodes     int64
	fails     int64
	maxFails  int64 // 0 for no limit
	maxWork   int64 // likewise
	branching Branching
	way       *way       // that choose has just chosen, if it has
	random    *rand.Rand // nil to take values in ascending order

	values []int64
	visit  func() bool
	done   bool
	early  int             // hidden variables guessed while a reported one was open
	seen   map[string]bool // the solutions found that way, which can come up again
}

// NewBrancher returns a brancher that gives up when ctx is done.
func (n *Network) NewBrancher(ctx context.Context, branching Branching) *Brancher {
	return n.newBrancher(ctx, branching, false)
}

// NewProber is NewBrancher for estimates. It takes dear rules to be met.
func (n *Network) NewProber(ctx context.Context, branching Branching) *Brancher {
	return n.newBrancher(ctx, branching, true)
}

func (n *Network) newBrancher(ctx context.Context, branching Branching, guessing bool) *Brancher {
	b := &Brancher{state: n.newState(), branching: branching, blamed: map[int32][]int32{}}
	b.caller.Guessing = guessing
	for _, d := range n.degree {
		b.weights = append(b.weights, 1+4*d)
	}
	b.ctx = ctx
	b.alive = b.start()
	b.rootMark = len(b.trail)
	return b
}

// enter goes back to the root and narrows it to a cube.
func (b *Brancher) enter(cube core.Cube) bool {
	b.undo(b.rootMark)
	b.done, b.early, b.seen = false, 0, nil
	alive := b.alive
	for _, bound := range cube {
		c, found := slices.BinarySearchFunc(b.vars, bound.Var, func(c int32, x int) int {
			return b.cells[c].node.Index - x
		})
		if found {
			alive = alive && b.clip(b.vars[c], bound.Lo, bound.Hi)
		}
	}
	return b.propagateIf(alive)
}

// Each writes each solution in a cube into values and calls visit, until that returns false.
func (b *Brancher) Each(cube core.Cube, values []int64, visit func() bool) {
	b.values, b.visit = values, visit
	if b.enter(cube) {
		b.search(-1)
	}
}

// Count returns the number of solutions in a cube.
func (b *Brancher) Count(cube core.Cube) exact.Int {
	n := int64(0)
	b.Each(cube, nil, func() bool { n++; return true })
	return exact.Of(n)
}

// Visited returns the number of nodes so far.
func (b *Brancher) Visited() int64 { return b.nodes }

// Work returns the effort so far, in nanoseconds.
func (b *Brancher) Work() int64 { return b.work }

// choose returns the variable to branch on, or -1, and whether any reported one is open.
func (b *Brancher) choose() (choice int32, reportedOpen bool) {
	reported, hidden := b.tightest(b.vars)
	b.way = nil
	switch reportedOpen = reported >= 0; b.branching {
	case ByWays:
		if b.way = b.chooseWay(reportedOpen); b.way != nil {
			return b.way.cell, reportedOpen
		}
	case BySteps:
		reported, hidden = b.tightest(b.firstOpenStep())
	case ByConflicts:
	}
	if reported < 0 || hidden >= 0 && b.size(reported) > wideDomain && b.size(hidden) < b.size(reported) {
		return hidden, reportedOpen
	}
	return reported, reportedOpen
}

// firstOpenStep returns the variables of the first step that has one open, or else all the variables.
func (b *Brancher) firstOpenStep() []int32 {
	for _, step := range b.steps {
		if slices.ContainsFunc(step, func(x int32) bool { return !b.fixed(x) }) {
			return step
		}
	}
	return b.vars
}

// tightest returns the open variable of each kind that has the fewest values for its conflicts, or -1.
func (b *Brancher) tightest(vars []int32) (reported, hidden int32) {
	best, sizes := [2]int32{-1, -1}, [2]int64{}
	for _, x := range vars {
		if b.fixed(x) {
			continue
		}
		kind, size := exact.Bit(b.hidden[x]), min(b.size(x), 1<<30)
		if best[kind] < 0 || size*b.weights[best[kind]] < sizes[kind]*b.weights[x] {
			best[kind], sizes[kind] = x, size
		}
	}
	b.work += 4 * int64(len(vars))
	return best[0], best[1]
}

// step counts a node, and on a conflict blames the variables of the constraint that failed.
func (b *Brancher) step(alive bool) bool {
	b.nodes++
	if !alive {
		b.fails++
		if b.blamed[b.failed] == nil {
			for _, node := range core.Below(b.cells[b.failed].node) {
				if node.Op == core.Var {
					b.blamed[b.failed] = append(b.blamed[b.failed], b.index[node])
				}
			}
		}
		vars := b.blamed[b.failed]
		for _, x := range vars {
			b.weights[x] = min(b.weights[x]+1+exact.Bit(len(vars) < 12), 1<<30)
		}
	}
	b.work += 30
	b.done = b.done || b.Stopped() || b.maxFails > 0 && b.fails >= b.maxFails || b.maxWork > 0 && b.work >= b.maxWork
	return alive && !b.done
}

// search explores below the current node, staying with the variable x while it is open.
// It reports whether it found a solution. Each turn tries a range of x and then excludes it,
// so the turns split the solutions among them.
func (b *Brancher) search(x int32) (found bool) {
	early := b.early
	defer func() { b.early = early }()
	for alive := true; alive && !b.done; {
		choice, reportedOpen := b.choose()
		if choice < 0 {
			b.solution()
			return true
		}
		if b.movesOn(x, reportedOpen) {
			x = choice
		}
		if b.hidden[x] && reportedOpen {
			b.early++
		}
		lo, hi := b.guess(x)
		stay, mark := b.staysWith(x), len(b.trail)
		if b.step(b.try(x, lo, hi)) && b.search(stay) {
			found = true
			if !reportedOpen {
				return true // the rest is hidden, and one witness is enough
			}
		}
		b.undo(mark)
		b.failed, x = x, stay
		alive = !b.done && b.step(b.propagateIf(b.exclude(b.failed, lo, hi)))
	}
	return found
}

// movesOn reports whether the search leaves x for the variable that it would choose afresh.
func (b *Brancher) movesOn(x int32, reportedOpen bool) bool {
	return x < 0 || b.fixed(x) || !b.hidden[x] && !reportedOpen || b.way != nil
}

// staysWith returns x if it is wide enough to be worth keeping to, or -1.
func (b *Brancher) staysWith(x int32) int32 {
	if b.size(x) <= wideDomain && b.cells[x].word >= 0 {
		return -1
	}
	return x
}

// guess returns the values to try first: one, or the lower half of a wide domain.
func (b *Brancher) guess(x int32) (lo, hi int64) {
	if b.way != nil {
		return b.way.value, b.way.value
	}
	lo = b.lo[x]
	switch size := b.size(x); {
	case size > wideDomain || size > 8 && b.cells[x].word < 0:
		return lo, lo + (b.hi[x]-lo)/2
	case b.random != nil && b.cells[x].word >= 0:
		lo = b.nth(x, b.random.Int64N(size))
	case b.random != nil && b.random.IntN(2) == 0:
		lo = b.hi[x]
	}
	return lo, lo
}

func (b *Brancher) exclude(x int32, lo, hi int64) bool {
	if lo <= b.lo[x] {
		return b.clip(x, hi+1, exact.Small)
	}
	return b.drop(x, lo, 1)
}

func (b *Brancher) solution() {
	if b.early > 0 || b.seen != nil {
		var key []byte
		for _, x := range b.vars {
			if !b.hidden[x] {
				key = binary.AppendVarint(key, b.lo[x])
			}
		}
		if b.seen[string(key)] {
			return
		}
		if b.seen == nil {
			b.seen = map[string]bool{}
		}
		b.seen[string(key)] = true
	}
	if b.values != nil {
		for _, x := range b.vars {
			b.values[b.cells[x].node.Index] = b.lo[x]
		}
	}
	b.done = !b.visit()
}
