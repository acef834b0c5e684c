package search

import (
	"context"
	"math/rand/v2"
)

// Sample returns one random estimate of the solutions, and of the nodes that a count
// would visit. The mean over many seeds tends to the truth.
func (s *Solver) Sample(ctx context.Context, seed uint64) (solutions, nodes Size) {
	random := rand.New(rand.NewPCG(seed, 7))
	solutions = SizeOf(flag(!s.problem.Impossible()))
	for _, x := range s.loose {
		solutions = solutions.Times(SizeOf(s.problem.Vars[x].Domain.Size()))
	}
	for _, m := range s.methods {
		own, visited := m.sample(ctx, random)
		solutions, nodes = solutions.Times(own), nodes.Plus(visited)
	}
	return solutions, nodes
}

func (m *method) sample(ctx context.Context, random *rand.Rand) (solutions, nodes Size) {
	if m.plan == nil || m.plan.witness < len(m.plan.levels) {
		const probes = 50
		b := m.newBrancher(ctx)
		for range probes {
			_, visited, found := b.probe(random)
			solutions, nodes = solutions.Plus(found.Scaled(1, probes)), nodes.Plus(visited.Scaled(1, probes))
		}
		return solutions, nodes
	}
	p := &planner{layout: m.plan.layout, ctx: ctx, random: random}
	d := p.root()
	for _, lv := range m.plan.levels {
		next := &draft{previous: d, level: lv, open: d.open - 1 - len(lv.forces)}
		p.measure(next, 300_000/(len(p.nodes)+20))
		if d.sample, d = nil, next; len(d.sample) == 0 {
			return Size{}, d.tried
		}
	}
	return d.nodes, d.tried
}
