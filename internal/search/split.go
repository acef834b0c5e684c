package search

import (
	"context"
	"slices"
)

// Split returns about the wanted number of disjoint cubes that hold every solution.
// It bounds no hidden variable, so a solution lies in one cube only.
func (s *Solver) Split(ctx context.Context, wanted int) ([]Cube, error) {
	if s.problem.Impossible() {
		return nil, nil
	}
	cubes := []Cube{nil}
	if wanted > 1 && len(s.methods) > 0 {
		cubes = s.methods[0].split(ctx, wanted, s.options.Declared)
	}
	for _, x := range s.loose {
		for before := 0; before < len(cubes) && len(cubes) < wanted && (s.options.Declared == 0 || x < s.options.Declared); {
			var finer []Cube
			for _, cube := range cubes {
				d := cube.Narrowed(x, s.problem.Vars[x].Domain)
				if middle := d.At(d.Size() / 2); d.Size() > 1 {
					finer = append(finer, cube.with(Bound{x, d.Min(), middle - 1}), cube.with(Bound{x, middle, d.Max()}))
				} else {
					finer = append(finer, cube)
				}
			}
			cubes, before = finer, len(cubes)
		}
	}
	return cubes, ctx.Err()
}

func (m *method) split(ctx context.Context, wanted, declared int) []Cube {
	b := m.newBrancher(ctx)
	if b.byWays = false; !b.alive {
		return nil
	}
	order := slices.DeleteFunc(m.order(), func(x int32) bool { return m.vars[x].Hidden || declared > 0 && m.vars[x].Node.Index >= declared })
	pick := func() int32 {
		if m.plan == nil {
			if x, _ := b.choose(); slices.Contains(order, x) {
				return x
			}
		}
		if i := slices.IndexFunc(order, func(x int32) bool { return !b.fixed(x) }); i >= 0 {
			return order[i]
		}
		return -1
	}
	const maxSplitting = 300_000 // nanoseconds for each cube wanted
	for depth := topBit(uint64(wanted)); ; {
		var cubes []Cube
		more := b.divide(nil, depth, pick, &cubes)
		if !more || 4*len(cubes) >= 3*wanted || b.work > maxSplitting*int64(wanted) || b.stopped() {
			return cubes
		}
		depth += max(1, topBit(uint64(wanted/len(cubes))))
	}
}
