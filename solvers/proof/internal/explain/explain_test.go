package explain

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/puzzletest"
	"github.com/teaser/teaser/puzzles"
)

func TestMain(m *testing.M) {
	puzzletest.Seed(200)
	os.Exit(m.Run())
}

// The judge imports this package, so judge_test.go lends it to these tests.
var (
	Sound  func(t puzzletest.T, p *load.Puzzle) []*syntax.Stmt
	Passes func(t puzzletest.T, p *load.Puzzle, afterLine int, strictly bool)
)

// explained returns an explanation, once both its scripts have passed the judge of derivations.
func explained(t puzzletest.T, text, goal string, options Options) *Explanation {
	t.Helper()
	if entry, found := puzzles.Find(text); found {
		text = entry.Text
	}
	p, err := load.Text(context.Background(), "test", []byte(text), load.Options{Goal: goal})
	if err != nil {
		t.Fatalf("%v", err)
	}
	if options.Hints > 0 {
		options.Made = Sound(t, p)
	}
	e, err := Explain(context.Background(), p, options)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	for _, text := range []string{text + "\n" + e.Script, cmp.Or(e.Argued, text)} {
		argued := puzzletest.Load(t, text)
		argued.Expects = nil // they are no part of the argument
		Passes(t, argued, strings.Count(p.Source.File(), "\n")+1, false)
	}
	return e
}

func isBySearch(s Step) bool { return s.BySearch }

func TestArgumentsAreFoundWithoutSearch(t *testing.T) {
	for _, c := range []struct{ puzzle, fact, goal string }{
		{"lo-shu", "sq[2, 2] = 5", "even(sq[1, 1])"},
		{"lo-shu", "sq[1, 1] + sq[1, 2] + sq[1, 3] = 15", "sq[2, 2] = 5"},
		{"difference-square", "k = 5", "E = 5"},
		{"wheel", "hub in {1, 5, 9}", "odd(hub)"},
		{"triangle-six", "S in 9..12", "S <= 12"},
		{"hexagon-constant", "k = 38", "k = 38"},
		{"four-corners", "A + D + M + P = 34", "corners = 34"},
		{"magic", "sq[1, 1] + sq[1, 4] + sq[4, 1] + sq[4, 4] = 34", "sq[1, 1] + sq[1, 4] = sq[4, 2] + sq[4, 3]"},
		{"send-more", "Y = 2", "MONEY = 10652"},
		{"find v[9] in 1..9; distinct(v); sum(v[1..5]) = sum(v[5..9])", "v[5] in {1, 3, 5, 7, 9}", "odd(v[5])"},
		{"find x, y in 1..20; x * y = 35; 1 < x < y", "y = 7", "x = 5"},
		{"find x in 1..20; x^2 = 49", "x = 7", "x > 6"},
		{"letters; SEND + MORE = MONEY", "O = 0", "N = E + 1"},
		{"letters; CROSS + ROADS = DANGER", "G = 7", "even(R)"},
		{
			"find g[3, 3] in 1..9; a != b for a, b in pairs(cells(g)); same(sum(l) for l in lines(g))", "g[2, 2] = 5",
			"sum(g[1]) = 15",
		},
		{"letters; TO + GO = OUT", "G = 8", "T = 2"},
	} {
		e := explained(t, c.puzzle, "", Options{All: true})
		if !slices.Contains(e.Forced, c.fact) || strings.Contains(e.Script, c.fact+"  # by search") {
			t.Errorf("%s: %s is not derived in\n%s", c.puzzle, c.fact, e.Script)
		}
		e = explained(t, c.puzzle, c.goal, Options{})
		if !slices.Equal(e.Forced, []string{c.goal}) || slices.ContainsFunc(e.Steps, isBySearch) {
			t.Errorf("%s: the goal %s is not derived in\n%s", c.puzzle, c.goal, e.Script)
		}
	}
}

const loShu = "find sq[3, 3] in 1..9; distinct(sq); same(sum(line) for line in lines(sq))\n"

func TestTheTeachersArgument(t *testing.T) {
	steps := explained(t, loShu, "sq[2, 2] = 5", Options{}).Steps
	if len(steps) != 3 || !strings.HasSuffix(steps[0].Fact, "= 45") || steps[1].Fact != "S = 15" ||
		!strings.Contains(steps[2].Then, "45 + 3 * r2c2 = 60") {
		t.Errorf("%+v", steps)
	}
}

func TestAHintGoesOnFromTheClaims(t *testing.T) {
	for claims, want := range map[string]string{
		"":                      "= 45",
		"claim sum(sq) = 45":    "S = 15",
		"claim sum(sq[1]) = 15": "= 45", // the centre needs that too
		"claim sum(sq) = 45; claim sum(sq[1]) = 15": "sq[2, 2] = 5",
		"claim sum(sq) = 44 expect false":           "= 45",
		"claim sum(sq) = 45 by domains":             "= 45", // a gap is where the pupil is stuck
	} {
		steps := explained(t, loShu+claims, "", Options{Hints: 1}).Steps
		if len(steps) != 1 || !strings.HasSuffix(steps[0].Fact, want) {
			t.Errorf("after %q: %+v", claims, steps)
		}
	}
}

func TestWhatOnlySearchShowsIsMarked(t *testing.T) {
	const vast = "find five in subsets(1..99, 5); sum(five) = 15; answer five"
	if e := explained(t, vast, "", Options{}); len(e.Steps) != 1 || !e.Steps[0].BySearch || len(e.Solutions) != 1 ||
		e.Conclusion != "So the answer is {1, 2, 3, 4, 5}." || e.Difficulty != Computer {
		t.Errorf("%+v", e)
	}
	if e := explained(t, loShu, "sq[1, 1] = 2", Options{}); e.Counterexample == nil || e.Counterexample[0] == 2 ||
		e.Forced != nil {
		t.Errorf("%+v", e)
	}
}

func TestAClashIsDownToSingleLines(t *testing.T) {
	e := explained(t, "find g in 1..9 {\nA B\nC D\n}\ndistinct(g)\nsum(line) = 9 for line in lines(g)", "", Options{})
	top := load.Rule{Line: 6, Column: 1, Text: "A + B = 9"}
	if len(e.Clash) != 3 || !slices.Contains(e.Clash, top) || slices.ContainsFunc(e.Steps, isBySearch) {
		t.Errorf("%+v\n%s", e.Clash, e.Script)
	}
}

var alphametics = puzzletest.Grammar{
	"l":      {"A", "B", "C", "D"},
	"word":   {"<l><l><l>", "<l><l>", "<l><l><l><l>", "2 * <l><l><l>", "105"},
	"puzzle": {"letters\n<word> + <word> = <l><l><l>", "letters\n<word> + <word> + <word> = <word> + <l>"},
}

func TestRandomPuzzlesAreExplainedTruly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.SampledFrom([]puzzletest.Grammar{puzzletest.Sums, puzzletest.Expressions, alphametics}).Draw(t,
			"grammar").Draw(t, "puzzle", 3)
		p, err := puzzletest.TryLoad(text)
		if err != nil || len(p.Narrowings) > 0 {
			return
		}
		solutions, _ := puzzletest.Solutions(t, p)
		if p.Answer != nil && slices.ContainsFunc(solutions, func(s []int64) bool {
			_, err := p.Evaluate(p.NewMachine(t.Context()), p.Answer, s)
			return err != nil
		}) {
			return // an undefined answer is a mistake in the puzzle
		}
		e := explained(t, text, "", Options{All: true})
		if (len(solutions) == 0) != (e.Clash != nil) {
			t.Fatalf("%d solutions, and the clash %v\n%s", len(solutions), e.Clash, text)
		}
		for _, x := range p.Reported() {
			fixed := len(solutions) > 0 && p.Builder.Vars[x].Domain.Size() > 1 &&
				!slices.ContainsFunc(solutions, func(s []int64) bool { return s[x] != solutions[0][x] })
			if fixed && !slices.Contains(e.Forced, p.Name(x)+" = "+p.Unknowns[x].Value(solutions[0][x]).String()) {
				t.Fatalf("%s is missing from %v\n%s", p.Name(x), e.Forced, text)
			}
		}
	})
}

// Each step is spoilt in a way that makes it claim too much, or rest on too little.
func TestTheCheckerRefusesSpoiltSteps(t *testing.T) {
	reasons := map[reason]bool{}
	for _, name := range []string{"lo-shu", "send-more", "wheel"} {
		entry, _ := puzzles.Find(name)
		p := puzzletest.Load(t, entry.Text)
		r := newReasoner(t.Context(), p, p.Clues)
		r.derive(func(int) intset.Set { return nil }, func() bool { return false })
		for _, f := range r.lineage(nil, r.about(r.variables()...)...) {
			spoilt := *f
			reasons[f.reason] = true
			if f.shape == values {
				spoilt.set = f.set.Without(intset.Of(f.set.Min()))
			} else {
				spoilt.row.Const = f.row.Const.Add(exact.Of(1))
			}
			settled := f.shape != values || slices.Equal(f.set, r.domain(f.x))
			if !verify(r.declared, f) || settled && verify(r.declared, &spoilt) {
				t.Errorf("%s: a step of reason %d is misjudged", name, f.reason)
			}
		}
	}
	if len(reasons) < 6 {
		t.Errorf("only these reasons came up: %v", reasons)
	}
}

func TestNoStepLosesAPlantedSolution(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		text := puzzletest.Plant(t, rapid.Bool().Draw(t, "linear")).Text
		if e := explained(t, text, "", Options{All: true}); e.Clash != nil {
			t.Fatalf("the rules are said to clash\n%s", text)
		}
	})
}

// A value is taken from a cell just after a few other cells have used some of its values up.
func TestAllThatIsForcedInASudoku(t *testing.T) {
	const sudoku = "find g[9, 9] in 1..9 {\n" +
		"......9...2..35.7.6......1....7....348.1.....5...2...........9.8....64....489..27 }\n" +
		"distinct(unit) for unit in rows(g) + cols(g) + blocks(g, 3, 3)"
	if e, err := Explain(t.Context(), puzzletest.Load(t, sudoku), Options{All: true}); err != nil ||
		!slices.Contains(e.Forced, "g[1, 1] = 7") {
		t.Error(err)
	}
}
