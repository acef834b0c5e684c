package run

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/core/presolve"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/solvers/internal/engine"
	"github.com/teaser/teaser/solvers/internal/propagate"
)

// Drawer draws solutions at random, though not uniformly. They depend on the random numbers alone: its search counts
// its work, and of any other it asks only yes or no.
type Drawer struct {
	*Space
	puzzle *load.Puzzle
	simple *core.Problem // nil until it is needed
	stuck  bool          // the search has failed once
}

// NewDrawer returns a drawer of a puzzle's solutions.
func NewDrawer(p *load.Puzzle, jobs int) *Drawer {
	return &Drawer{Space: NewSpace(p, jobs), puzzle: p, stuck: len(p.Narrowings) > 0}
}

// Draw returns a solution that is none of some others, or nil if there is none.
func (d *Drawer) Draw(ctx context.Context, random *rand.Rand, others [][]int64) ([]int64, error) {
	const tries, work = 4, 6_000_000_000
	order := d.puzzle.Order()
	for i := 0; i < tries && !d.stuck; i++ {
		if d.simple == nil {
			simple, err := presolve.Simplify(ctx, d.puzzle.Problem(d.puzzle.Clues), engine.Settings{}.Techniques)
			if d.simple = simple; err != nil {
				return nil, err
			}
		}
		values, outcome := d.search(ctx, random, work)
		if d.stuck = outcome == propagate.Undecided; outcome != propagate.Found {
			break
		}
		solution := slices.Clone(values[:len(d.puzzle.Unknowns)])
		if !slices.ContainsFunc(others, func(other []int64) bool { return order(other, solution) == 0 }) {
			return d.verified(ctx, solution)
		}
	}
	return d.byQuestions(ctx, random, others)
}

// search keeps to short turns, as the lucky starts are the quick ones.
func (d *Drawer) search(
	ctx context.Context, random *rand.Rand, work int64,
) (values []int64, outcome propagate.Outcome) {
	const turn = 40_000_000
	finder := propagate.NewRandomFinder(d.simple, random)
	for ; work > 0 && outcome == propagate.Undecided && ctx.Err() == nil; work -= turn {
		values, outcome = finder.Find(ctx, turn)
	}
	return values, outcome
}

// byQuestions halves the values of each unknown in turn, and keeps a half at random if any solution is left in it.
func (d *Drawer) byQuestions(ctx context.Context, random *rand.Rand, others [][]int64) ([]int64, error) {
	b, vars := d.puzzle.Builder.Fork(), d.puzzle.Reported()
	var truths []*core.Node
	for _, other := range others {
		var same []*core.Node
		for _, x := range vars {
			same = append(same, b.Eq(b.Vars[x].Node, b.Int(other[x])))
		}
		truths = append(truths, b.Not(b.And(same...)))
	}
	solution, err := d.Find(ctx, b, truths...)
	if solution == nil {
		return nil, err
	}
	for _, i := range random.Perm(len(vars)) {
		x, left := b.Vars[vars[i]].Node, b.Vars[vars[i]].Domain
		for left.Size() > 1 {
			half := left.Intersect(intset.Between(left.Min(), left.At(left.Size()/2-1)))
			if random.IntN(2) == 0 {
				half = left.Without(half)
			}
			if !half.Has(solution[x.Index]) {
				switch found, err := d.Find(ctx, b, append(slices.Clip(truths), b.In(x, half))...); {
				case err != nil:
					return nil, err
				case found == nil:
					half = left.Without(half)
				default:
					solution = found
				}
			}
			left = half
		}
		truths = append(truths, b.In(x, left))
	}
	return solution, nil
}
