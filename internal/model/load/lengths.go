package load

import (
	"slices"

	"github.com/teaser/teaser/internal/model/value"
)

// noteSteps numbers the cells of each array along its length, if it is far longer than it is wide.
// Any other is numbered along a side that is as long as one of those, or one more, as states are than moves.
func (l *loader) noteSteps() {
	lengths := map[int64]bool{}
	isLong := func(a *Array, side int64) bool { return side*side >= 2*int64(len(a.Vars)) }
	for _, a := range l.puzzle.Arrays {
		for _, side := range a.sides() {
			lengths[side] = lengths[side] || isLong(a, side)
		}
	}
	for _, a := range l.puzzle.Arrays {
		sides := a.sides()
		along := slices.IndexFunc(sides, func(side int64) bool { return isLong(a, side) })
		if along < 0 {
			along = slices.IndexFunc(sides, func(side int64) bool { return lengths[side] || lengths[side-1] })
		}
		if along < 0 {
			continue
		}
		stride := int64(1)
		for _, side := range sides[along+1:] {
			stride *= side
		}
		for i, x := range a.Vars {
			l.Vars[x].Step, l.Vars[x].Steps = int32(int64(i)/stride%sides[along]+1), int32(sides[along])
		}
	}
}

// sides returns the size of each dimension, or nil for an array that is ragged or has holes.
func (a *Array) sides() (sides []int64) {
	cells := int64(1)
	for v := a.Shape; v.Kind() == value.List && v.Width() > 0; v = v.Slot(0) {
		sides, cells = append(sides, v.Width()), cells*v.Width()
	}
	if cells != int64(len(a.Vars)) {
		return nil
	}
	return sides
}
