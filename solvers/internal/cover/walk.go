package cover

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/rough"
	"github.com/teaser/teaser/internal/polling"
)

// Walker counts and lists the solutions of a cover. Each takes an item by just one
// option, so trying every option of one item in turn loses and repeats nothing.
type Walker struct {
	*Cover
	ctx    context.Context
	levels []*level // by depth
	tape   *core.Tape
	values []int64
	visit  func() bool
	random *rand.Rand // if set, only one option of each item is tried
	weight rough.Size // the nodes that one at this depth then stands for
	cost   rough.Size
	spent  int64 // on the paths themselves

	nodes int64
	done  bool
}

// level is the options and the needed items that are left.
type level struct {
	live set
	open []int32
}

// NewWalker returns a walker that gives up when ctx is done.
func (c *Cover) NewWalker(ctx context.Context) *Walker {
	w := &Walker{Cover: c, ctx: ctx, tape: core.NewTape(c.rest...)}
	w.tape.Caller.Context = ctx
	return w
}

// Visited returns the number of nodes so far.
func (w *Walker) Visited() int64 { return w.nodes }

func (w *Walker) level(depth int) *level {
	if depth == len(w.levels) {
		w.levels = append(w.levels, &level{live: make(set, (len(w.options)+63)/64)})
	}
	return w.levels[depth]
}

// Count returns the number of solutions in a cube.
func (w *Walker) Count(cube core.Cube) exact.Int {
	n := int64(0)
	w.Each(cube, make([]int64, w.vars[len(w.vars)-1].Node.Index+1), func() bool { n++; return true })
	return exact.Of(n)
}

// Each writes each solution in a cube into values and calls visit, until that returns false.
func (w *Walker) Each(cube core.Cube, values []int64, visit func() bool) {
	w.values, w.visit, w.done = values, visit, false
	root := w.level(0)
	clear(root.live)
	root.open = append(root.open[:0], w.needed...)
	var forced []int32 // options whose variable the cube does not let be idle
	for i, o := range w.options {
		x := w.vars[o.place].Node.Index
		allowed := !slices.ContainsFunc(cube, func(b core.Bound) bool {
			return b.Var == x && (o.value < b.Lo || o.value > b.Hi)
		})
		switch idle := w.idle[o.place] == int32(i); {
		case idle && allowed:
			values[x] = o.value
		case idle:
			forced = append(forced, int32(i)+1-2*int32(exact.Bit(o.value > w.vars[o.place].Domain.Min())))
		case allowed:
			root.live.add(int32(i))
		}
	}
	for depth, o := range forced {
		if w.level(depth).live[o>>6]>>(o&63)&1 == 0 {
			return
		}
		w.take(depth, o)
	}
	w.walk(len(forced))
}

// take chooses an option, and fills the next level with what that leaves.
func (w *Walker) take(depth int, chosen int32) {
	here, next, o := w.levels[depth], w.level(depth+1), &w.options[chosen]
	for i, clashes := range w.clashes[chosen] {
		next.live[i] = here.live[i] &^ clashes
	}
	next.open = next.open[:0]
	taken := o.items // both lists ascend
	for _, i := range here.open {
		for len(taken) > 0 && taken[0] < i {
			taken = taken[1:]
		}
		if len(taken) == 0 || taken[0] != i {
			next.open = append(next.open, i)
		}
	}
	w.values[w.vars[o.place].Node.Index] = o.value
}

func (w *Walker) walk(depth int) {
	here := w.levels[depth]
	w.nodes++
	if w.done = w.nodes&0x3FF == 0 && polling.Err(w.ctx) != nil || w.spent > 2*maxEstimating; w.done {
		return
	} else if len(here.open) == 0 {
		w.done = w.meetsTheRest() && !w.visit() || w.tape.Caller.Err != nil
		return
	}
	best, fewest := w.fewest(here)
	skip := 0
	if w.random != nil && fewest > 0 {
		skip, w.weight = w.random.IntN(fewest), w.weight.Scaled(int64(fewest), 1)
	}
	for i := 0; i < len(best.options) && fewest > 0; i++ {
		for word := best.options[i] & here.live[best.first+i]; word != 0 && !w.done; word &= word - 1 {
			if skip--; skip >= 0 {
				continue
			}
			o := int32((best.first+i)<<6 + bits.TrailingZeros64(word))
			w.take(depth, o)
			w.walk(depth + 1)
			if place := w.options[o].place; w.idle[place] >= 0 {
				w.values[w.vars[place].Node.Index] = w.options[w.idle[place]].value
			}
			w.done = w.done || w.random != nil
		}
	}
}

func (w *Walker) fewest(here *level) (best *item, fewest int) {
	fewest = math.MaxInt
	words := 0
	for _, i := range here.open {
		words += len(w.items[i].options) + 4
		if n := w.items[i].left(here.live, fewest); n < fewest {
			if best, fewest = &w.items[i], n; n == 0 {
				break
			}
		}
	}
	if w.random != nil {
		work := int64(30 + len(here.live) + words/2)
		w.cost, w.spent = w.cost.Plus(w.weight.Scaled(work, 1)), w.spent+work
	}
	return best, fewest
}

func (w *Walker) meetsTheRest() bool {
	if w.rest == nil {
		return true
	} else if w.random != nil {
		w.cost = w.cost.Plus(w.weight.Scaled(8*int64(w.tape.Len()), 1))
	}
	w.tape.Run(w.values)
	return w.tape.Caller.Err == nil &&
		!slices.ContainsFunc(w.rest, func(rule *core.Node) bool { return w.tape.Value(rule).Is(0) })
}

// maxEstimating is the nanoseconds after which an estimate starts no new path.
const maxEstimating = 20_000_000

// Estimate follows some random paths, for Knuth's estimate (1975) of the nanoseconds and the solutions.
// It reports false if even a few paths take long.
func (c *Cover) Estimate(
	ctx context.Context, random *rand.Rand, wanted int64,
) (cost, solutions rough.Size, known bool) {
	const fewPaths = 5
	w, values := c.NewWalker(ctx), make([]int64, c.vars[len(c.vars)-1].Node.Index+1)
	w.random, w.tape.Caller.Guessing = random, true
	paths := int64(0)
	for ; paths < wanted && w.spent <= maxEstimating && ctx.Err() == nil; paths++ {
		w.weight = rough.Of(1)
		w.Each(nil, values, func() bool { solutions = solutions.Plus(w.weight); return false })
	}
	return w.cost.Scaled(1, paths), solutions.Scaled(1, paths), paths >= fewPaths
}
