package cover

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/polling"
)

// Repair looks for one solution of a problem that is wholly an exact cover, by local search. It returns nil at once
// for any other problem. It cannot show that there is none, so then it goes on until ctx ends.
//
// The chosen options never clash. Each step takes an item that is still open, and drops the options in the way.
// An item gains weight while it is hard to take, which drives the search out of a rut (Morris, 1993).
func Repair(ctx context.Context, p *core.Problem) []int64 {
	parts, _ := p.Parts(true)
	if len(parts) != 1 {
		return nil
	}
	b := read(parts[0], true)
	if b == nil || b.rest != nil || slices.ContainsFunc(b.needed, func(i int32) bool { return b.members[i] == nil }) {
		return nil
	}
	r := &repair{builder: b, random: rand.New(rand.NewPCG(14, 15))}
	for run := int64(1); polling.Err(ctx) == nil; run++ {
		const shortestRun = 2_000_000
		if r.start(); r.run(ctx, shortestRun*(run&-run)) {
			return r.solution(p)
		}
	}
	return nil
}

const none = -1

type repair struct {
	*builder
	random  *rand.Rand
	state   []itemState
	worth   []int64 // by chosen option: the weight of its items
	dropped []int64 // by option: the step at which it last was
	open    []int32 // the needed items that are not taken
	step    int64
}

type itemState struct {
	taker  int32 // the option, or none
	place  int32 // in open
	weight int64 // 0 for an item that need not be taken
}

// barred is the steps for which a dropped option may not come back.
const barred = 3

func (r *repair) start() {
	r.state = slices.Repeat([]itemState{{taker: none}}, len(r.members))
	r.worth, r.dropped = make([]int64, len(r.options)), make([]int64, len(r.options))
	r.open, r.step = slices.Clone(r.needed), barred
	for place, i := range r.open {
		r.state[i].place, r.state[i].weight = int32(place), 1
	}
}

func (r *repair) run(ctx context.Context, steps int64) (solved bool) {
	for ; len(r.open) > 0 && r.step < steps; r.step++ {
		if r.step%(1<<10) == 0 && polling.Err(ctx) != nil {
			break
		} else if o := r.best(); o != none {
			r.take(o)
		}
	}
	return len(r.open) == 0
}

// best returns the option that gains most among those of a few open items; of equals, the one that has waited longest.
func (r *repair) best() int32 {
	const sampled = 3
	best, most := int32(none), int64(math.MinInt64)
	for range sampled {
		i := r.open[r.random.IntN(len(r.open))]
		for _, o := range r.members[i] {
			if r.step-r.dropped[o] < barred {
				continue
			}
			if gain := r.gain(o); gain > most || gain == most && r.dropped[o] < r.dropped[best] {
				best, most = o, gain
			}
		}
		if most <= 0 {
			r.state[i].weight++
		}
	}
	return best
}

// gain is a guide only: it counts an option twice if that is in the way at two items that are not next to each other.
func (r *repair) gain(o int32) (gain int64) {
	last := int32(none)
	for _, i := range r.options[o].items {
		s := &r.state[i]
		if gain += s.weight; s.taker != none && s.taker != last {
			gain, last = gain-r.worth[s.taker], s.taker
		}
	}
	return gain
}

func (r *repair) take(o int32) {
	r.worth[o] = 0
	for _, i := range r.options[o].items {
		s := &r.state[i]
		if s.taker != none {
			r.drop(s.taker)
		}
		if s.taker, r.worth[o] = o, r.worth[o]+s.weight; s.weight > 0 {
			last := r.open[len(r.open)-1]
			r.open[s.place], r.state[last].place = last, s.place
			r.open = r.open[:len(r.open)-1]
		}
	}
}

func (r *repair) drop(o int32) {
	r.dropped[o] = r.step
	for _, i := range r.options[o].items {
		s := &r.state[i]
		if s.taker = none; s.weight > 0 {
			s.place, r.open = int32(len(r.open)), append(r.open, i)
		}
	}
}

func (r *repair) solution(p *core.Problem) []int64 {
	values := p.LeastValues()
	set := func(o int32) {
		if o != none {
			values[r.vars[r.options[o].place].Node.Index] = r.options[o].value
		}
	}
	for _, o := range r.idle {
		set(o)
	}
	for _, s := range r.state {
		set(s.taker)
	}
	return values
}
