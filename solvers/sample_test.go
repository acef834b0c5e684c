package solvers_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/teaser/teaser/model/lang"
	"github.com/teaser/teaser/solvers"
)

func sample(t *testing.T, text string, options solvers.SampleOptions) (numbers [][]int64, uniform bool) {
	t.Helper()
	p, err := lang.Parse(t.Context(), "test", text, lang.Options{})
	if err != nil {
		t.Fatal(err)
	}
	samples, err := solvers.Sample(t.Context(), p, options)
	if err != nil {
		t.Fatal(err)
	}
	seen := map[string]bool{}
	for _, s := range samples.Solutions {
		if numbers = append(numbers, s.AppendNumbers(nil)); seen[s.String()] {
			t.Fatalf("%v comes twice", s)
		}
		seen[s.String()] = true
	}
	return numbers, samples.Uniform
}

// A search that picked x first would give each of its values as often. The second puzzle is too large to list.
func TestSamplesOfALopsidedPuzzleAreUniform(t *testing.T) {
	t.Parallel()
	const critical = 20.5 // of chi-squared with five degrees of freedom, at 0.001
	for text, c := range map[string]struct{ power, seeds, size int }{
		"find x, y, z in 1..6; y <= x; z <= x":            {2, 600, 1},
		"find x in 1..6; find y in 1..60000; y <= 10000x": {1, 30, 8},
	} {
		var counts, weights [6]float64
		for seed := range c.seeds {
			options := solvers.SampleOptions{Size: c.size, Seed: uint64(seed), Counting: time.Minute}
			numbers, uniform := sample(t, text, options)
			if !uniform || len(numbers) != c.size {
				t.Fatalf("%s: %d solutions, uniform %v", text, len(numbers), uniform)
			}
			for _, solution := range numbers {
				counts[solution[0]-1]++
			}
		}
		total, chi := 0.0, 0.0
		for i := range weights {
			weights[i] = math.Pow(float64(i+1), float64(c.power))
			total += weights[i]
		}
		for i, weight := range weights {
			expected := weight / total * float64(c.seeds*c.size)
			chi += math.Pow(counts[i]-expected, 2) / expected
		}
		if chi > critical {
			t.Errorf("%s: x comes %v times, and chi-squared is %.1f", text, counts, chi)
		}
	}
}

func TestSamplesThatCannotBeCounted(t *testing.T) {
	for _, n := range []int{5, 7} {
		text := fmt.Sprintf("find g[%d, %[1]d] in 1..%[1]d^2; distinct(g); same(sum(line) for line in lines(g))", n)
		options := solvers.SampleOptions{Size: 10, Seed: 3, Counting: time.Millisecond, Jobs: 1}
		one, uniform := sample(t, text, options)
		options.Jobs = 4
		many, _ := sample(t, text, options)
		if uniform || len(one) != 10 || !slices.EqualFunc(one, many, slices.Equal) {
			t.Errorf("order %d: uniform %v: %v, and on more cores %v", n, uniform, one, many)
		}
	}
}

func TestASampleHasNoMoreThanThereAre(t *testing.T) {
	for _, counting := range []time.Duration{time.Nanosecond, time.Minute} {
		for text, want := range map[string]int{
			"find x in 1..9; helper h in 1..9; x + h < 5": 3, "find x, y in 1..5; minimize abs(x - 2y)": 2, "false": 0,
		} {
			if numbers, _ := sample(t, text, solvers.SampleOptions{Size: 9, Counting: counting}); len(numbers) != want {
				t.Errorf("%s: %v", text, numbers)
			}
		}
	}
}
