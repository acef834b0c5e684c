package judge_test

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/puzzletest"
	"github.com/teaser/teaser/solvers/proof/internal/judge"
)

func TestSchoolProofs(t *testing.T) {
	const unknowns = "find n, m in 1..infinity; find a, b in -infinity..infinity\n"
	for want, claims := range map[judge.Verdict][]string{
		judge.Holds: {
			"even(n * (n + 1))", "30 divides n^5 - n", "a^2 mod 4 in {0, 1}", "a^2 + b^2 >= 2a * b", "n^2 >= n",
			"a^2 + b^2 != 4n + 3", "prime(n) and n > 2 implies odd(n)", "(a + b)^3 = a^3 + 3a^2 * b + 3a * b^2 + b^3",
			"abs(a + b) <= abs(a) + abs(b)", "n * m = 7 implies n + m = 8", "2 * (a div 2) <= a", "not square(4n + 2)",
			"42 divides n^7 - n", "a^2 - 6a + 10 > 0", "even(n) and even(m) implies gcd(n, m) != 1",
			"a = 2b + 1 implies 8 divides a^2 - 1", "n < m implies n^2 < m^2", "a = b + 1 implies a^2 - b^2 = a + b",
		},
		// No counterexample of these lies in the range that a search starts with.
		judge.False:     {"n < 10^12", "prime(n^2 + n + 41)", "n * m != 1009 * 1013 or n = 1 or m = 1", "a > -5000"},
		judge.Undecided: {"n^3 + m^3 != a^3", "even(2^n)"},
	} {
		for _, claim := range claims {
			p := puzzletest.Load(t, unknowns+"claim "+claim+" by domains")
			options := judge.Options{}
			if want == judge.Undecided {
				options.StepTimeout = 300 * time.Millisecond
			}
			if report, err := judge.Check(t.Context(), p, options, nil); err != nil || report.Steps[0].Verdict != want {
				t.Errorf("%s is %s, want %s: %v", claim, report.Steps[0].Verdict, want, err)
			}
		}
	}
}

func TestAGapOutOfRangeIsFound(t *testing.T) {
	p := puzzletest.Load(t, "find x in 1..infinity; r: x < 5; s: x mod 1000 = 3; claim x = 3 by s")
	if report, err := judge.Check(t.Context(), p, judge.Options{}, nil); err != nil ||
		report.Steps[0].Verdict != judge.Gap {
		t.Errorf("%v: %+v", err, report.Steps[0])
	}
}

var aboutEveryNumber = puzzletest.Grammar{
	"v": {"x", "y", "x", "k"},
	"n": {"0", "1", "2", "3", "4", "6", "-1", "13"},
	"d": {"2", "3", "4"},
	"e": {"<v>", "<n>", "(<e> + <e>)", "(<e> - <e>)", "<v> * <e>", "<v>^2", "(<e> mod <d>)", "(<e> div <d>)",
		"abs(<e>)",
		"max(<v>, <e>)", "(if <v> > <n> then <e> else <v>)"},
	"fact": {"<e> = <e>", "<e> <= <e>", "<e> != <e>", "<e> > <n>", "<d> divides <e>", "odd(<e>)", "prime(<e>)",
		"square(<e>)",
		"(<fact> or <fact>)", "(<fact> implies <fact>)", "distinct(x, y, <e>)"},
	"range": {"1..infinity", "0..infinity", "-infinity..infinity", "-infinity..2"},
	"puzzle": {"find x in <range>; find y in <range>; find k in 0..2\nr: <fact>\nclaim <fact> by r\n" +
		"suppose <fact> { claim <fact> by domains }"},
}

// A witness is confirmed by the judge itself, so it is a step that holds which could be wrong.
func TestNoNumberBreaksAStepThatHolds(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		p, err := puzzletest.TryLoad(aboutEveryNumber.Draw(t, "puzzle", 4))
		if err != nil {
			return
		}
		report, err := judge.Check(t.Context(), p, judge.Options{StepTimeout: 100 * time.Millisecond}, nil)
		if err != nil {
			t.Fatalf("%v\n%s", err, p.Source.File())
		}
		whole, err := p.OfAnySize(t.Context())
		if err != nil {
			return
		}
		i := slices.IndexFunc(p.File.Stmts, func(s *syntax.Stmt) bool { return s.Verb == syntax.Rule })
		premises, m := []*syntax.Stmt{p.File.Stmts[i], p.File.Stmts[i+2].Body[0]}, p.NewMachine(t.Context())
		for n := range int64(41 * 41 * 3) {
			point := []int64{n%41 - 20, n/41%41 - 20, n / 41 / 41}
			m.Assign(point)
			for k, step := range report.Steps {
				given, _ := m.Holds(premises[k])
				holds, _ := m.Holds(step.Stmt)
				if step.Verdict == judge.Holds && whole.Admits(point) && given && !holds {
					t.Fatalf("%v breaks step %d\n%s", point, k+1, p.Source.File())
				}
			}
		}
	})
}
