package cdcl

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"
)

func satisfiable(vars int, clauses [][]Lit) bool {
	for bits := range 1 << vars {
		if !slices.ContainsFunc(clauses, func(c []Lit) bool {
			return !slices.ContainsFunc(c, func(l Lit) bool { return (bits>>(max(l, -l)-1)&1 == 1) == (l > 0) })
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
		draw := func(n int) (lits []Lit) {
			for range n {
				lits = append(lits, Lit(1+random.IntN(vars))*Lit(1-2*random.IntN(2)))
			}
			return lits
		}
		s, clauses := New(vars, 0), [][]Lit{}
		if sequence%2 == 1 {
			s.Pair(0)
		}
		for range 40 {
			if random.IntN(3) > 0 {
				clauses = append(clauses, draw(1+min(random.IntN(8), 2)))
				s.Add(clauses[len(clauses)-1]...)
				continue
			}
			assumed := draw(random.IntN(3))
			all := slices.Concat(clauses, slices.Collect(slices.Chunk(assumed, 1)))
			found, err := s.Solve(t.Context(), assumed...)
			if err != nil || found != satisfiable(vars, all) {
				t.Fatalf("sequence %d: %v, %v for %v", sequence, found, err, all)
			}
			if found && slices.ContainsFunc(all, func(c []Lit) bool { return !slices.ContainsFunc(c, s.Value) }) {
				t.Fatalf("sequence %d: the model breaks %v", sequence, all)
			}
		}
	}
}

func TestACancelledSolverCanGoOn(t *testing.T) {
	s := New(2, 0)
	s.Add(1, 2)
	stopped, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.Solve(stopped, -1, -2); err == nil {
		t.Fatal("the context was not looked at")
	}
	if found, err := s.Solve(t.Context(), -1); !found || err != nil || !s.Value(2) {
		t.Fatalf("afterwards: %v, %v", found, err)
	}
}

// The formulas are hard enough that one of a pair is often in the middle of its search when the other answers.
func TestAPairAgreesWithOneSolver(t *testing.T) {
	const vars = 190
	random := rand.New(rand.NewPCG(3, 4))
	literal := func() Lit { return Lit(1+random.IntN(vars)) * Lit(1-2*random.IntN(2)) }
	paired, alone, clauses := New(vars, 0), New(vars, 0), [][]Lit{}
	paired.Pair(0)
	for outcomes := map[bool]int{}; outcomes[false] < 6; {
		for len(clauses) < 4*vars || random.IntN(5) > 0 {
			clauses = append(clauses, []Lit{literal(), literal(), literal()})
			paired.Add(clauses[len(clauses)-1]...)
			alone.Add(clauses[len(clauses)-1]...)
		}
		assumed := literal()
		want, _ := alone.Solve(t.Context(), assumed)
		found, err := paired.Solve(t.Context(), assumed)
		if outcomes[found]++; err != nil || found != want {
			t.Fatalf("with %d clauses: %v, %v; want %v", len(clauses), found, err, want)
		}
		broken := func(c []Lit) bool { return !slices.ContainsFunc(c, paired.Value) }
		if found && (!paired.Value(assumed) || slices.ContainsFunc(clauses, broken)) {
			t.Fatalf("with %d clauses, the model breaks one", len(clauses))
		}
	}
}
