package plan

import (
	"math/bits"

	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/polling"
)

const (
	batchSize = 256 // nodes, at the least, before a batch is run
	batchRoom = 512 // a power of two, so that masking an index spares its check
	// minBatched is the nodes below one, from which a batch is quicker than the plain loop.
	minBatched = 60
)

type column = [batchRoom]uint64

// batch is some nodes of one depth, column by column.
type batch struct {
	size    int
	origins [batchRoom]uint32 // the parent's place in its batch, times 64, plus the choice
	live    [batchRoom]uint16 // the places of the nodes that have candidates
	masks   column            // the candidates for the next choice
	words   []*column
	pools   []*column
}

// batcher runs the end of a walker's plan.
type batcher struct {
	*Walker
	batches  []*batch // by depth
	reversed column   // of the pool in hand
	packed   []uint64
	entry    int
	path     []uint32 // scratch: the choices that lead to a solution
	replayed []uint32 // those that the Walker's values are for
}

func newBatcher(w *Walker) *batcher {
	b := &batcher{Walker: w, batches: make([]*batch, len(w.Plan.levels)+1), packed: make([]uint64, w.batched.words)}
	b.path, b.replayed = make([]uint32, len(b.batches)), make([]uint32, len(b.batches))
	return b
}

func (b *batcher) batchAt(depth int) *batch {
	if b.batches[depth] == nil {
		s := &b.batched.stages[max(depth-1, b.batched.from)]
		nodes := &batch{words: make([]*column, b.batched.words), pools: make([]*column, len(b.Plan.free))}
		for word := s.first; word < len(nodes.words); word++ {
			nodes.words[word] = new(column)
		}
		for _, pool := range s.pools {
			nodes.pools[pool] = new(column)
		}
		b.batches[depth] = nodes
	}
	return b.batches[depth]
}

// run returns the number of solutions below the walker's node at a depth.
func (b *batcher) run(depth int) int64 {
	root, s := b.batchAt(depth), &b.batched.stages[depth]
	b.batched.pack(b.Plan, depth, b.values, -1, b.packed)
	for word := s.first; word < len(b.packed); word++ {
		root.words[word][0] = b.packed[word]
	}
	for _, pool := range s.pools {
		root.pools[pool][0] = b.mirrored(pool, b.free[depth][pool])
	}
	root.size, b.entry, b.replayed[depth] = 1, depth, 64
	b.take(root, depth, nil)
	b.narrow(root, depth, nil)
	return b.descend(depth)
}

// descend goes below every node of the batch at a depth, whose candidates are known.
func (b *batcher) descend(depth int) (found int64) {
	parents := b.batches[depth]
	live := parents.live[:survivors(&parents.live, &parents.masks, parents.size)]
	last := depth+1 == len(b.levels)
	if last && b.visit == nil && b.levels[depth].countable {
		for _, i := range live {
			found += int64(bits.OnesCount64(parents.masks[i]))
		}
		return found
	}
	for len(live) > 0 && !b.done {
		children := b.batchAt(depth + 1)
		live, children.size = spread(&children.origins, &parents.masks, live)
		b.choose(parents, children, depth)
		b.nodes += int64(children.size)
		b.done = b.nodes&0x3FFF < int64(children.size) && polling.Err(b.ctx) != nil
		if last {
			found += b.finish(children)
		} else {
			b.narrow(children, depth+1, b.batched.stages[depth].pairs)
			found += b.descend(depth + 1)
		}
	}
	return found
}

// choose fills in the children that spread has listed. One whose values collide gets no candidates.
func (b *batcher) choose(parents, children *batch, depth int) {
	s, origins := &b.batched.stages[depth], children.origins[:children.size]
	word := s.first
	for _, pool := range s.pools {
		switch own, before := children.pools[pool], parents.pools[pool]; {
		case s.own == nil || s.own.word != pool:
			inherit(own, before, origins)
		case word == len(s.steps):
			inheritLess(own, before, origins, &s.takes)
		default:
			advanceLess(children.words[word], parents.words[word], own, before, origins, s.steps[word], &s.takes)
			word++
		}
	}
	for ; word < len(s.steps); word++ {
		advance(children.words[word], parents.words[word], origins, s.steps[word])
	}
	b.take(children, depth+1, s.tests)
}

// take removes from the pools of a batch what its last choice has forced, and leaves it the candidates that are free.
func (b *batcher) take(nodes *batch, depth int, forced []test) {
	masks, allowed, own := nodes.masks[:nodes.size], b.allowed(depth), int32(-1)
	if depth < len(b.levels) && b.batched.stages[depth].own != nil {
		next := b.batched.stages[depth].own
		own = next.word
		for i := range forced {
			if t := &forced[i]; t.pool == own {
				takeOrEmpty(nodes.pools[own][:nodes.size], nodes.words[t.word], t.takes, t.shift)
			}
		}
		allowFree(masks, nodes.pools[own], allowed, -int(next.k))
	} else {
		for filled := copy(masks, []uint64{allowed}); filled < len(masks); {
			filled += copy(masks[filled:], masks[:filled])
		}
	}
	for i := range forced {
		if t := &forced[i]; t.pool >= 0 && t.pool != own {
			takeValue(masks, nodes.pools[t.pool], nodes.words[t.word], t.takes, t.shift)
		}
	}
}

// allowed returns the candidates at a depth before any test. Past the last depth it is only not 0.
func (b *batcher) allowed(depth int) uint64 {
	if depth == len(b.levels) {
		return 1
	} else if s := &b.batched.stages[depth]; s.own != nil {
		return b.levels[depth].mask & s.allow
	}
	return b.levels[depth].mask
}

// narrow works out the candidates of a batch, after the checks that its last choice left to do.
func (b *batcher) narrow(nodes *batch, depth int, pairs []test) {
	s, masks, inHand := &b.batched.stages[depth], nodes.masks[:nodes.size], int32(-1)
	reversed := func(pool int32) *column {
		if b.isMirrored(pool) {
			return nodes.pools[pool]
		} else if pool != inHand {
			inHand = pool
			reverse(b.reversed[:nodes.size], nodes.pools[pool])
		}
		return &b.reversed
	}
	for i := range pairs {
		t := &pairs[i]
		keepPaired(masks, nodes.pools[t.pool], reversed(t.pool), nodes.words[t.word], t.table, t.shift, int(t.least+1))
	}
	for i := range s.tests {
		switch t := &s.tests[i]; {
		case t.pool < 0:
			keepListed(masks, nodes.words[t.word], t.table, t.shift)
		case t.down:
			keepFalling(masks, reversed(t.pool), nodes.words[t.word], t.table, t.shift, int(t.least+1))
		default:
			keepRising(masks, nodes.pools[t.pool], nodes.words[t.word], t.table, t.shift, int(t.least))
		}
	}
}

// finish counts the solutions in a batch of the last depth, and visits them if they are wanted.
func (b *batcher) finish(leaves *batch) int64 {
	n := survivors(&leaves.live, &leaves.masks, leaves.size)
	for i := 0; i < n && b.visit != nil && !b.done; i++ {
		b.replay(uint32(leaves.live[i]))
		b.report()
	}
	return int64(n)
}

// replay gives the walker the values of a leaf, making again the choices in which it differs from the last.
func (b *batcher) replay(leaf uint32) {
	for depth := len(b.levels) - 1; depth >= b.entry; depth-- {
		origin := b.batches[depth+1].origins[leaf]
		b.path[depth], leaf = origin%64, origin/64
	}
	depth := b.entry
	for depth < len(b.levels) && b.path[depth] == b.replayed[depth] {
		depth++
	}
	for ; depth < len(b.levels); depth++ {
		lv, choice := &b.levels[depth], int64(b.path[depth])
		b.values[lv.x], b.replayed[depth] = lv.base+choice, b.path[depth]
		for i := range lv.shifts {
			if s := &lv.shifts[i]; s.out >= 0 {
				b.values[s.out] = s.base + s.at(b.values) + choice*(1-2*exact.Bit(s.down))
			}
		}
	}
}
