package propagate

import (
	"fmt"
	"testing"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/puzzletest"
)

func TestEveryKindWithArgumentsHasAReviser(t *testing.T) {
	for op, revise := range revisers {
		if leaf := core.Op(op) == core.Const || core.Op(op) == core.Var; (revise == nil) != leaf {
			t.Errorf("%v", core.Op(op))
		}
	}
}

func TestCountsWholeAndInCubes(t *testing.T) {
	for _, known := range puzzletest.Counts {
		network := NewNetwork(puzzletest.Part(t, known.Text))
		b := network.NewBrancher(t.Context(), network.Branchings()[0])
		var inCubes exact.Int
		for _, cube := range network.Split(t.Context(), 7, nil, false) {
			inCubes = inCubes.Add(b.Count(cube))
		}
		whole := network.NewBrancher(t.Context(), ByConflicts).Count(nil)
		if !whole.Is(known.Solutions) || !inCubes.Is(known.Solutions) {
			t.Errorf("%s: got %v, and %v in cubes; want %d", known.Name, whole, inCubes, known.Solutions)
		}
	}
}

func TestAFinderFindsOrRefutes(t *testing.T) {
	const pell = "find x, y in 1..%d; x * x - 13 * y * y = 1" // the least solution is 649, 180
	if values, outcome := NewFinder(puzzletest.Problem(t, fmt.Sprintf(pell, 1000))).Find(t.Context(),
		1e9); outcome != Found || values[0] != 649 {
		t.Error(values, outcome)
	}
	if values, outcome := NewFinder(puzzletest.Problem(t, fmt.Sprintf(pell, 600))).Find(t.Context(),
		1e9); outcome != None {
		t.Error(values, outcome)
	}
}

func BenchmarkCountQueens(b *testing.B) {
	const queens = "find q[9] in 1..9; distinct(q); distinct(q[i] + i for i in 1..9); distinct(q[i] - i for i in 1..9)"
	for network := NewNetwork(puzzletest.Part(b, queens)); b.Loop(); {
		if n := network.NewBrancher(b.Context(), ByConflicts).Count(nil); !n.Is(352) {
			b.Fatal(n)
		}
	}
}

// The walks of ten steps that never go below their start and end there are the fifth Catalan number.
// Each has many witnesses, which the search by steps guesses before it knows the walk.
func TestAStoryIsCountedOnceWhateverItsWitnesses(t *testing.T) {
	network := NewNetwork(puzzletest.Part(t, `find up[10] in bool
helper height[11], ceiling[11] in 0..5
height[1] = 0 and height[11] = 0
height[i + 1] = height[i] + (if up[i] then 1 else -1) for i in 1..10
ceiling[i] >= height[i] and ceiling[i] <= height[i] + 1 for i in 1..11`))
	if kinds := network.Branchings(); kinds[0] != BySteps {
		t.Fatal(kinds)
	}
	if n := network.NewBrancher(t.Context(), BySteps).Count(nil); !n.Is(42) {
		t.Error(n)
	}
}
