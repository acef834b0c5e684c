package table

import (
	"context"
	"math"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/teaser/teaser/solvers/internal/run" // it solves inner puzzles

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/puzzletest"
)

func TestMain(m *testing.M) {
	puzzletest.Seed(300)
	os.Exit(m.Run())
}

func taskOf(p *load.Puzzle) (*Sieve, Task) {
	var domains []intset.Set
	for _, v := range p.Builder.Vars {
		domains = append(domains, v.Domain)
	}
	task := Task{Wanted: p.Reported()}
	for _, c := range p.Clues {
		for _, truth := range core.Conjuncts(c.Node) {
			task.Clues = append(task.Clues, NewClue(truth))
		}
	}
	return NewSieve(context.Background(), domains, math.MaxInt64), task
}

// The counts are worked out by hand, with the columns in the order declared.
func TestTrialsAreWhatAPersonMustTest(t *testing.T) {
	for _, c := range []struct {
		text         string
		trials, rows int
	}{
		{"find x, y in 1..9; x + y = 15", 4, 4},           // bounds leave x from 6 to 9, and each gives y
		{"find x, y in 1..9; x + y = 10; x != y", 9, 8},   // 5 comes to nothing
		{"find x, y in 1..3; x < y", 3, 3},                // no value is tried that the bounds exclude
		{"find x, y in 1..100; 3x + 7y = 100", 5, 5},      // x is 3, 10, 17, 24 or 31 by the remainder
		{"find x, y in 1..1000000; x * y = 36", 9, 9},     // factor pairs
		{"find x, y in 3..6; digitsum(x * y) = 9", 16, 4}, // a rule that gives nothing costs every pair
	} {
		p := puzzletest.Load(t, c.text)
		sieve, task := taskOf(p)
		step, err := sieve.Follow(task, p.Reported())
		if err != nil || step.Trials != int64(c.trials) || step.Out.Len() != c.rows {
			t.Errorf("%s: %d trials, %d rows, %v", c.text, step.Trials, step.Out.Len(), err)
		}
	}
}

func TestAWholeTableHasJustTheSolutions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		grammars := []puzzletest.Grammar{puzzletest.Sums, puzzletest.Expressions, puzzletest.Listed}
		text := rapid.SampledFrom(grammars).Draw(t, "grammar").Draw(t, "puzzle", 3)
		p, err := puzzletest.TryLoad(text)
		if err != nil || len(p.Narrowings) > 0 || len(p.Reported()) < len(p.Unknowns) {
			return
		}
		want, _ := puzzletest.Solutions(t, p)
		sieve, task := taskOf(p)
		route, err := sieve.Plan(task, Search{Width: 2, Sample: 8, Worst: math.MaxFloat64})
		if err != nil {
			t.Fatalf("%v\n%s", err, text)
		}
		last := Blank()
		for _, step := range sieve.Polish(task, route).Steps {
			passes, trials, err := sieve.Replay(last, step.Moves)
			if err != nil || trials != step.Trials || !passes[len(passes)-1].Out.Equal(step.Out) {
				t.Fatalf("a step does not replay: %v\n%s", err, text)
			}
			last = step.Out
		}
		var got [][]int64
		for i := range last.Len() {
			got = append(got, p.Problem(nil).LeastValues())
			last.Fill(i, got[i])
		}
		slices.SortFunc(got, slices.Compare)
		slices.SortFunc(want, slices.Compare)
		if !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("the table has %v, and the solutions are %v\n%s", got, want, text)
		}
	})
}
