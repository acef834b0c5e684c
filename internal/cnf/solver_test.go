package cnf

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"
)

func satisfiable(vars int, clauses [][]lit) bool {
	for bits := range 1 << vars {
		if !slices.ContainsFunc(clauses, func(c []lit) bool {
			return !slices.ContainsFunc(c, func(l lit) bool { return (bits>>(max(l, -l)-1)&1 == 1) == (l > 0) })
		}) {
			return true
		}
	}
	return false
}

// Without the wrapper, about one such sequence in eight ends the process.
func TestRandomCallsAgreeWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for sequence := range 3000 {
		vars := 1 + random.IntN(7)
		draw := func(n int) (lits []lit) {
			for range n {
				lits = append(lits, lit(1+random.IntN(vars))*lit(1-2*random.IntN(2)))
			}
			return lits
		}
		s, clauses := newSolver(vars, 0), [][]lit{}
		for range 40 {
			if random.IntN(3) > 0 {
				clauses = append(clauses, draw(1+min(random.IntN(8), 2)))
				s.add(clauses[len(clauses)-1]...)
				continue
			}
			assumed := draw(random.IntN(3))
			all := slices.Concat(clauses, slices.Collect(slices.Chunk(assumed, 1)))
			found, err := s.solve(t.Context(), assumed...)
			if err != nil || found != satisfiable(vars, all) {
				t.Fatalf("sequence %d: %v, %v for %v", sequence, found, err, all)
			}
			if found && slices.ContainsFunc(all, func(c []lit) bool { return !slices.ContainsFunc(c, s.value) }) {
				t.Fatalf("sequence %d: the model breaks %v", sequence, all)
			}
		}
	}
}

func TestACancelledSolverCanGoOn(t *testing.T) {
	s := newSolver(2, 0)
	s.add(1, 2)
	stopped, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.solve(stopped, -1, -2); err == nil {
		t.Fatal("the context was not looked at")
	}
	if found, err := s.solve(t.Context(), -1); !found || err != nil || !s.value(2) {
		t.Fatalf("afterwards: %v, %v", found, err)
	}
}
