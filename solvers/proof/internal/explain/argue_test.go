package explain

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/puzzletest"
	"github.com/teaser/teaser/puzzles"
	"github.com/teaser/teaser/solvers/internal/run"
)

func flattened(steps []Step) (all []Step) {
	for _, s := range steps {
		all = append(all, s)
		for _, c := range s.Cases {
			all = append(all, flattened(c.Steps)...)
		}
	}
	return all
}

func wordsOf(e *Explanation) string {
	lines := slices.Clone(e.Names)
	for _, s := range flattened(e.Steps) {
		lines = slices.Concat(lines, []string{s.Why}, s.Working, []string{s.Then})
		if s.Table != nil {
			lines = append(lines, fmt.Sprint(s.Table.Columns, s.Table.Rows))
		}
	}
	return strings.Join(append(lines, e.Conclusion), "\n")
}

const handshakes = "find s[pairs(1..7)] in bool; count(s[p] for p in pairs(1..7) if i in p) = 3 for i in 1..7"

const board = `find h[6, 5], v[5, 6] in 0..1
let on(r, c) = sum(h[r, k] for k in [c - 1, c] if 1 <= k < 6) + sum(v[k, c] for k in [r - 1, r] if 1 <= k < 6)
on(r, c) = (if [r, c] in [[1, 1], [6, 6]] then 0 else 1) for r in 1..6 for c in 1..6`

func TestArgumentsAreShortAndSayWhatATeacherWould(t *testing.T) {
	for _, c := range []struct {
		puzzle string
		steps  int
		says   []string
	}{
		{"square-dance", 10, []string{"four lines through r2c2", "mirror", "reds blues", "the answer is {1, 3, 6}."}},
		{"lo-shu", 12, []string{"So r2c2 = 5.", "2 9 4\n7 5 3\n6 1 8", "one solution up to symmetry, and 8 in all"}},
		{"difference-square", 6, []string{"45 - 5E = 4k", "So E = k.", "So the answer is 5."}},
		{"five-houses", 28, []string{"blue = 2", "So the answer is [norwegian, japanese]."}},
		{"cheryls-birthday", 4, []string{"day = 14: jul or aug   ✗", "So the answer is [jul, 16]."}},
		{"easy-sudoku", 81, []string{"(its box)", "So there is one solution:"}},
		{"letters; DONALD + GERALD = ROBERT; D = 5; answer ROBERT", 20, []string{"`5 + 5 = T + 10c1`", "is 723970."}},
		{"letters; 4 * ABCD = DCBA; answer ABCD", 10, []string{"c1 is the carry out of column 1", "is 2178."}},
		{"letters; OUT - GO = TO; answer OUT", 6, []string{"Set out GO + TO = OUT", "is 102."}},
		{"all-saints", 6, []string{"the last digit of", "is 69357."}},
		{"reversed-pin", 4, []string{"Write q for", "is 2178."}},
		{"recurring-decimal", 6, []string{"TIME divides 99999999"}},
		{"prime-crossword", 6, []string{"169, 196"}},
		{"squaring-up", 3, []string{"but for made[4]"}},
		{"whats-my-card", 4, []string{"That makes 144"}},
		{"find s[10] in {-1, 1}; sum(s[i] * i for i in 1..10) = 0", 1, []string{"changes that by an even number"}},
		{handshakes, 2, []string{"2 * sum(s) is even, and 21 is not"}},
		{"find a, b in 0..99; 100b + a - 5 = 2(100a + b); answer a", 1, []string{"3a + 5 must be a multiple of 98"}},
		{"find x in 1..3; x > 2; keep not x determines x", 1, []string{"none is left"}},
		{board, 1, []string{"like a chessboard", "16 = 18", "So there is no solution."}},
		{"find x, y in 1..1000000; x * y = 9991; 1 < x < y; answer x", 3, []string{"is 97."}},
		{"find x, y in 1..9; x * y = 12; minimize x + y; x < y; answer x", 3, []string{"among these is 7"}},
		{"find x in 1..9; x * x < 10; answer x", 1, []string{"So the answer is 1, 2 or 3"}},
		{"find a, b in bool; a iff not a or b; answer b", 2, []string{"b is true"}},
	} {
		e := explained(t, c.puzzle, "", Options{})
		words := wordsOf(e)
		if n := len(flattened(e.Steps)); n > c.steps || e.Difficulty == Computer {
			t.Errorf("%s takes %d steps, and is %s:\n%s", c.puzzle, n, e.Difficulty, words)
		}
		for _, phrase := range c.says {
			if !strings.Contains(words, phrase) {
				t.Errorf("%s does not say %q:\n%s", c.puzzle, phrase, words)
			}
		}
	}
}

func TestDifficultyGoesByTrials(t *testing.T) {
	levels := map[int]Difficulty{10: Easy, 11: Medium, 100: Medium, 101: Hard, 1000: Hard, 1001: Computer}
	for top, want := range levels {
		e := explained(t, fmt.Sprintf("find n in 1..%d; digitsum(n * n) = n; answer n", top), "", Options{})
		if e.Difficulty != want || len(e.Steps) != 1 || e.Steps[0].Trials != int64(top) {
			t.Errorf("up to %d it is %s: %+v", top, e.Difficulty, e.Steps)
		}
	}
}

func TestHintsAreNumberedFromOneAndCiteTheFile(t *testing.T) {
	const text = loShu + "claim mine: sum(sq) = 45\nclaim fifteen: sum(sq[1]) = 15"
	steps := explained(t, text, "", Options{Hints: 2}).Steps
	if len(steps) != 2 || steps[0].Number != "1" || !strings.Contains(steps[0].Why, "(fifteen; line 1)") ||
		!strings.Contains(steps[0].Then, "(mine)") || strings.Contains(steps[0].Why+steps[0].Then, "step") {
		t.Errorf("%+v", steps)
	}
}

// argued returns the argument for a puzzle, or nil if it has no solution.
func argued(t puzzletest.T, p *load.Puzzle) *argument {
	t.Helper()
	e := &explainer{ctx: context.Background(), puzzle: p}
	result, err := e.solve(run.Demand{AnswersOnly: true})
	if err != nil || len(result.Answers) == 0 {
		return nil
	}
	a, err := e.argueFor(result)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return a
}

var endings = puzzletest.Grammar{
	"v": {"x", "y", "z"},
	"n": {"2", "3", "4", "6", "7", "12"},
	"e": {
		"<v>", "<v> + <v>", "<v> * <v>", "<n> * <v> - <v>", "number([<v>, <v>])", "abs(<v> - <v>)", "<v> mod <n>",
		"<v>^2",
	},
	"rule": {
		"<e> = <e> + <n>", "<e> < <e>", "distinct(x, y, z)", "prime(<e>)", "square(number([<v>, <v>]))",
		"<n> divides <e>", "13 divides number([x, y, z])", "number([x, y]) divides number([z, x])",
		"<v> < <v> or <e> = <n>", "<e> = <e> + h", "[x, y] in [[1, 2], [2, 5], [3, 3], [6, 1]]",
		"gcd(x, y) = 1 and x / y = z / 6", "x + y + z = 12", "number([x, y]) + number([y, z]) = number([z, x])",
		"3 * number([x, y]) = number([z, x])",
	},
	"stage": {
		"", "", "minimize <e>", "maximize [<e>, <v>]", "keep <e> > <n>", "keep (<e>) determines <v>",
		"keep not (<e>) determines <v>",
	},
	"puzzle": {"find x, y, z in 1..9\nhelper h in 0..2\n<rule>\n<rule>\n<rule>\n<stage>\n<stage>\nanswer <e>"},
}

func TestNoStepOfAnArgumentIsFalseAndNoTableLosesASolution(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		grammars := []puzzletest.Grammar{
			endings, endings, puzzletest.Sums, puzzletest.Expressions, puzzletest.Symmetric, alphametics,
		}
		text := rapid.SampledFrom(grammars).Draw(t, "grammar").Draw(t, "puzzle", 3)
		p, err := puzzletest.TryLoad(text)
		if err != nil {
			return
		}
		if _, err := run.Run(context.Background(), p, run.Options{}); err != nil {
			return // a symmetry that is none, or an answer that is undefined
		}
		explained(t, text, "", Options{})
		if p.Answer != nil {
			losesNoSolution(t, p)
		}
	})
}

func losesNoSolution(t *rapid.T, p *load.Puzzle) {
	a := argued(t, p)
	if a == nil {
		return
	}
	solutions, _ := puzzletest.Solutions(t, p)
	w, inForce := newWriter(a.reasoner), a.b.Int(1)
	for _, f := range a.lineage(nil, a.end) {
		truth := w.truthOf(f)
		if f.reason == symmetric {
			inForce = truth
		}
		if truth == nil || f.shape != listing && w.mentionsHelper(f) {
			continue
		}
		holds := a.b.Implies(inForce, truth)
		tape := core.NewTape(holds)
		for _, solution := range solutions {
			if tape.Run(solution); !tape.Value(holds).Is(1) {
				t.Fatalf("`%s` loses %v\n%s", w.say(f, w.plain), solution, p.Source.File())
			}
		}
	}
}

// Each step is made to claim too much, or to rest on too little.
func TestTheCheckerRefusesSpoiltTables(t *testing.T) {
	refused := map[reason]bool{}
	for _, name := range []string{"square-dance", "cheryls-birthday", "recurring-decimal", "all-saints"} {
		entry, _ := puzzles.Find(name)
		a := argued(t, puzzletest.Load(t, entry.Text))
		for _, f := range a.lineage(nil, a.end) {
			spoilt := *f
			switch {
			case f.shape == listing:
				spoilt.table = f.table.Filter(func(i int) bool { return i > 0 })
			case f.reason == part && f.shape == values:
				spoilt.set = f.set.Without(intset.Of(f.set.Min()))
			case f.shape == rule:
				spoilt.node, spoilt.clue = a.b.Not(f.node), nil
			default:
				continue
			}
			_, follows := a.check(f)
			if _, passes := a.check(&spoilt); passes || !follows {
				t.Errorf("%s: a step of reason %d is misjudged", name, f.reason)
			}
			refused[f.reason] = true
		}
	}
	for _, want := range []reason{sifted, staged, part, symmetric, lowestTerms, restatement} {
		if !refused[want] {
			t.Errorf("no step of reason %d came up", want)
		}
	}
}

func TestTheArgumentIsTheSameOnAnyNumberOfCores(t *testing.T) {
	for _, name := range []string{"square-dance", "three-sequences", "lo-shu"} {
		one, many := explained(t, name, "", Options{Jobs: 1}), explained(t, name, "", Options{Jobs: 4})
		if one.Argued != many.Argued || wordsOf(one) != wordsOf(many) {
			t.Errorf("%s:\n%s\n%s", name, wordsOf(one), wordsOf(many))
		}
	}
}

func TestAnArgumentByHandHasNoLeap(t *testing.T) {
	if testing.Short() {
		t.Skip("it marks long arguments")
	}
	t.Parallel()
	for _, name := range []string{
		"square-dance", "lo-shu", "difference-square", "cheryls-birthday", "recurring-decimal",
		"three-sequences", board,
		"letters; DONALD + GERALD = ROBERT; answer ROBERT",
		"letters; THE + TOP + PAPER = TIMES; odd(TEASER); answer TEASER",
		"find x, y in 1..40; x * y > 300; 3 divides x + y; minimize 2x + y; answer 2x + y",
	} {
		argued := puzzletest.Load(t, explained(t, name, "", Options{}).Argued)
		argued.Expects = nil
		Passes(t, argued, 0, true)
	}
}
