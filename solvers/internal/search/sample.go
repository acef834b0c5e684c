package search

import (
	"context"
	"math/rand/v2"

	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/rough"
	"github.com/teaser/teaser/solvers/internal/propagate"
)

// Sample returns one random estimate of the solutions, and of the nodes that a count
// would visit. The mean over many seeds tends to the truth.
func (s *Solver) Sample(ctx context.Context, seed uint64) (solutions, nodes rough.Size) {
	for _, c := range s.cases {
		own, visited := c.Sample(ctx, seed)
		solutions, nodes = solutions.Plus(own), nodes.Plus(visited)
	}
	if s.cases != nil {
		return solutions, nodes
	}
	random := rand.New(rand.NewPCG(seed, 7))
	solutions = rough.Of(exact.Bit(!s.problem.Impossible()))
	for _, x := range s.loose {
		solutions = solutions.Times(rough.Of(s.problem.Vars[x].Domain.Size()))
	}
	for _, m := range s.methods {
		own, visited := m.sample(ctx, random)
		solutions, nodes = solutions.Times(own), nodes.Plus(visited)
	}
	return solutions, nodes
}

func (m *method) sample(ctx context.Context, random *rand.Rand) (solutions, nodes rough.Size) {
	if m.sweep != nil {
		return m.solutions, m.cost.Scaled(1, 100)
	} else if m.cover != nil {
		const paths, nanosPerNode = 200, 300
		cost, solutions, _ := m.cover.Estimate(ctx, random, paths)
		return solutions, cost.Scaled(1, nanosPerNode)
	} else if m.plan != nil {
		if solutions, nodes, ok := m.plan.Sample(ctx, random); ok {
			return solutions, nodes
		}
	}
	const probes = 50
	branching := m.branching
	if branching == propagate.BySteps && m.HasHidden() {
		branching = propagate.ByConflicts // or a solution would be counted once for each of its witnesses
	}
	b := m.asNetwork().NewBrancher(ctx, branching)
	for range probes {
		_, visited, found := b.Probe(random)
		solutions, nodes = solutions.Plus(found.Scaled(1, probes)), nodes.Plus(visited.Scaled(1, probes))
	}
	return solutions, nodes
}
