package run

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/solvers/internal/engine"
	"github.com/teaser/teaser/solvers/internal/store"
)

// DefaultCounting is the time that a sample spends on counting, before it gives up being uniform.
const DefaultCounting = 2 * time.Second

// Sampling says what sample to take.
type Sampling struct {
	engine.Settings
	Size     int
	Seed     uint64
	Counting time.Duration
}

// Sample returns so many different solutions at random, or all if they are fewer. It returns how many there are in
// all only if the sample is uniform. With an error, it returns those drawn so far.
func Sample(ctx context.Context, p *load.Puzzle, s Sampling) (solutions [][]int64, total *big.Int, err error) {
	p, counting := p.Unasked(), cmp.Or(s.Counting, DefaultCounting)
	random := rand.New(rand.NewPCG(s.Seed, 0))
	brief, cancel := context.WithTimeout(ctx, counting)
	defer cancel()
	if total, err = s.count(brief, p); err == nil {
		// Finding the solution at each place takes several counts.
		longer, cancel := context.WithTimeout(ctx, 3*counting)
		defer cancel()
		if solutions, err = s.uniformly(longer, p, total, random); err == nil {
			return solutions, total, nil
		}
	}
	if ctx.Err() != nil {
		return nil, nil, context.Cause(ctx)
	} else if !errors.Is(err, context.DeadlineExceeded) && !errors.Is(err, ErrTooMany) {
		return nil, nil, err
	}
	solutions, random = nil, rand.New(rand.NewPCG(s.Seed, 0))
	for drawer := NewDrawer(p, s.Jobs); len(solutions) < s.Size; {
		solution, err := drawer.Draw(ctx, random, solutions)
		if solution == nil {
			return solutions, nil, causeOf(ctx, err)
		}
		solutions = append(solutions, solution)
	}
	return solutions, nil, nil
}

func (s Sampling) count(ctx context.Context, p *load.Puzzle) (*big.Int, error) {
	result, err := Run(ctx, p, Options{Settings: s.Settings})
	return new(big.Int).Set(result.Solutions.Big()), err
}

// uniformly picks different places in the ascending order of the solutions, and finds those that stand there.
func (s Sampling) uniformly(
	ctx context.Context, p *load.Puzzle, total *big.Int, random *rand.Rand,
) ([][]int64, error) {
	var places []*big.Int
	for seen := map[string]bool{}; len(places) < s.Size && total.Cmp(big.NewInt(int64(len(places)))) > 0; {
		if place := below(total, random); !seen[place.String()] {
			seen[place.String()], places = true, append(places, place)
		}
	}
	slices.SortFunc(places, (*big.Int).Cmp)
	box := map[int]intset.Set{}
	for _, x := range p.Reported() {
		box[x] = p.Builder.Vars[x].Domain
	}
	solutions, err := s.at(ctx, p, box, total, places)
	random.Shuffle(len(solutions), func(i, j int) { solutions[i], solutions[j] = solutions[j], solutions[i] })
	return solutions, err
}

// below returns a number from 0 that is less than a limit. It draws bits until they make one, which favours none.
func below(limit *big.Int, random *rand.Rand) *big.Int {
	for {
		n := new(big.Int)
		for range (limit.BitLen() + 63) / 64 {
			n.Lsh(n, 64).Or(n, new(big.Int).SetUint64(random.Uint64()))
		}
		if n.Rsh(n, uint(-limit.BitLen()&63)); n.Cmp(limit) < 0 {
			return n
		}
	}
}

// at returns the solutions at some ascending places among those in a box. It halves the first open unknown and counts
// the lower half, which says in which half each place is. A stage would judge each half apart, so then it lists all.
func (s Sampling) at(
	ctx context.Context, p *load.Puzzle, box map[int]intset.Set, total *big.Int, places []*big.Int,
) (solutions [][]int64, err error) {
	const listedForEach = 8000
	if len(places) == 0 {
		return nil, nil
	}
	vars := p.Reported()
	first := slices.IndexFunc(vars, func(x int) bool { return box[x].Size() > 1 })
	few := min(listedForEach*len(places), MaxKept/2)
	if len(p.Narrowings) > 0 || total.Cmp(big.NewInt(int64(few))) <= 0 {
		result, err := Run(ctx, within(p, box), Options{Settings: s.Settings, Demand: Demand{Listing: store.All}})
		if err == nil && big.NewInt(int64(len(result.Members))).Cmp(total) != 0 {
			err = internalf("%v solutions were counted, and %d listed", total, len(result.Members))
		}
		for i := 0; i < len(places) && err == nil; i++ {
			solutions = append(solutions, result.Members[places[i].Int64()].Values)
		}
		return solutions, err
	}
	x := vars[first]
	lower, upper := maps.Clone(box), maps.Clone(box)
	lower[x] = box[x].Intersect(intset.Between(box[x].Min(), box[x].At(box[x].Size()/2-1)))
	upper[x] = box[x].Without(lower[x])
	n, err := s.count(ctx, within(p, lower))
	if err != nil {
		return nil, err
	}
	split, _ := slices.BinarySearchFunc(places, n, (*big.Int).Cmp)
	var later []*big.Int
	for _, place := range places[split:] {
		later = append(later, new(big.Int).Sub(place, n))
	}
	if solutions, err = s.at(ctx, p, lower, n, places[:split]); err != nil {
		return nil, err
	}
	rest, err := s.at(ctx, p, upper, new(big.Int).Sub(total, n), later)
	return append(solutions, rest...), err
}

func within(p *load.Puzzle, box map[int]intset.Set) *load.Puzzle {
	return p.Narrowed(func(b *core.Builder) *core.Node {
		var truths []*core.Node
		for _, x := range p.Reported() {
			truths = append(truths, b.In(b.Vars[x].Node, box[x]))
		}
		return b.And(truths...)
	})
}
