package explain

import (
	"slices"

	"github.com/teaser/teaser/internal/maths/intset"
)

// cellsOf returns what to mark on a figure beside a step.
func (w *writer) cellsOf(b batch) (uses []int, decides []Decision) {
	for _, f := range b {
		uses = append(uses, f.members...)
		for i, u := range f.uses {
			if u.shape == values && u.set.Size() == 1 {
				uses = append(uses, u.x)
			} else if u.shape != values && (u.shape != apart || i == 0 && f.reason != sifted && f.reason != taken) {
				uses = append(uses, u.vars()...)
			}
		}
		decides = append(decides, w.decisions(f)...)
	}
	slices.Sort(uses)
	return slices.DeleteFunc(slices.Compact(uses), func(x int) bool { return x >= len(w.puzzle.Unknowns) }), decides
}

func (w *writer) decisions(f *fact) (decides []Decision) {
	switch {
	case f.isAbsurd():
	case f.shape == values:
		return w.decision(f.x, f.set)
	case f.shape == listing:
		before := startOf(f)
		for _, x := range f.table.Columns {
			if !slices.Contains(before.Columns, x) || before.Values(x).Size() > f.table.Values(x).Size() {
				decides = append(decides, w.decision(x, f.table.Values(x))...)
			}
		}
	}
	return decides
}

// decision returns nothing for a carry or a total.
func (w *writer) decision(x int, set intset.Set) []Decision {
	if x >= len(w.puzzle.Unknowns) {
		return nil
	} else if v, single := set.Single(); single {
		return []Decision{{x, w.valueOf(x, v).String()}}
	}
	return []Decision{{Variable: x}}
}
