package sweep

import (
	"fmt"
	"testing"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/rough"
	"github.com/teaser/teaser/internal/puzzletest"
)

// A round of the points 1 to 6 on a line is 10 long at least. Each of the four inner points is then
// met on the way out or on the way back, and it may start anywhere, so there are 6 × 2^4 such rounds.
// It is 18 long at most, by going from low to high in turn, in 2 × 3! × 3! ways.
func TestAGradedSweepCountsOnlyAtAnOptimum(t *testing.T) {
	const round = "find v[6] in 1..6; distinct(v); sum(abs(a - b) for a, b in around(v, 2)) = %d"
	for length, want := range map[int]int64{10: 96, 18: 72, 12: 0, 16: 0} {
		part := puzzletest.Part(t, fmt.Sprintf(round, length))
		s := TryAtOptimum(t.Context(), part, rough.Of(1e12))
		if (s == nil) != (want == 0) {
			t.Fatalf("length %d: swept: %v", length, s != nil)
		} else if s == nil {
			continue
		}
		w, listed := s.NewWalker(t.Context()), int64(0)
		low, high := core.Cube{{Var: 2, Lo: 1, Hi: 2}}, core.Cube{{Var: 2, Lo: 3, Hi: 6}}
		w.Each(low, make([]int64, 6), func() bool { listed++; return true })
		if !s.Total.Is(want) || !w.Count(low).Is(want/3) || !w.Count(high).Is(want*2/3) || listed != want/3 {
			t.Errorf("length %d: %v, of which %v and %v in cubes, and %d listed; want %d",
				length, s.Total, w.Count(low), w.Count(high), listed, want)
		}
	}
}
