package propagate

import (
	"context"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/bitmask"
	"github.com/teaser/teaser/internal/maths/intset"
)

// Split returns about the wanted number of disjoint cubes that hold every solution. It halves
// the variables at the places given: in that order if inOrder is set, and otherwise as the search would.
func (n *Network) Split(ctx context.Context, wanted int, places []int32, inOrder bool) []core.Cube {
	const maxSplitting = 300_000 // nanoseconds for each cube wanted
	s := &splitter{Brancher: n.NewProber(ctx, ByConflicts), places: places, inOrder: inOrder}
	if !s.alive {
		return nil
	}
	for depth := bitmask.Top(uint64(wanted)); ; {
		s.cubes = nil
		more := s.bisect(nil, depth)
		if !more || 4*len(s.cubes) >= 3*wanted || s.work > maxSplitting*int64(wanted) || s.Stopped() {
			return s.cubes
		}
		depth += max(1, bitmask.Top(uint64(wanted/len(s.cubes))))
	}
}

type splitter struct {
	*Brancher
	places  []int32
	inOrder bool
	cubes   []core.Cube
}

// pick returns the variable to halve, or -1.
func (s *splitter) pick() int32 {
	if !s.inOrder {
		if x, _ := s.choose(); slices.Contains(s.places, x) {
			return x
		}
	}
	if i := slices.IndexFunc(s.places, func(x int32) bool { return !s.fixed(x) }); i >= 0 {
		return s.places[i]
	}
	return -1
}

// bisect cuts the current node into cubes, depth times over, and reports whether any could be cut further.
// The halves share no value and leave none out, and a half is dropped only if propagation refutes it.
func (s *splitter) bisect(path core.Cube, depth int) (more bool) {
	x := s.pick()
	if x < 0 || depth == 0 || s.Stopped() {
		s.cubes = append(s.cubes, path)
		return x >= 0
	}
	for _, half := range s.halves(x) {
		mark := len(s.trail)
		if s.try(x, half.Lo, half.Hi) {
			bound := core.Bound{Var: s.cells[x].node.Index, Lo: half.Lo, Hi: half.Hi}
			more = s.bisect(path.With(bound), depth-1) || more
		}
		s.undo(mark)
	}
	return more
}

// halves returns the two halves of a variable's values.
func (b *Brancher) halves(x int32) [2]intset.Range {
	middle := b.lo[x] + (b.hi[x]-b.lo[x])/2
	if b.cells[x].word >= 0 {
		middle = b.nth(x, b.size(x)/2-1)
	}
	return [2]intset.Range{{Lo: b.lo[x], Hi: middle}, {Lo: middle + 1, Hi: b.hi[x]}}
}
