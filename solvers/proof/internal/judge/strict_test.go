package judge_test

import (
	"slices"
	"testing"

	"github.com/teaser/teaser/internal/puzzletest"
	"github.com/teaser/teaser/solvers/proof/internal/judge"
)

func check(t *testing.T, text string, options judge.Options) *judge.Report {
	t.Helper()
	report, err := judge.Check(t.Context(), puzzletest.Load(t, text), options, nil)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return report
}

const money = "letters; add: SEND + MORE = MONEY; let c(k) = carry([SEND, MORE], k)\n"

// Each text says what its steps are to get.
func TestLeaps(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		money + `claim MONEY = 10652 by add expect leap
			claim S + M + c(3) = O + 10c(4) by add; claim c(4) = M by add; claim (D + E) mod 10 = Y by add`,
		money + "claim MONEY = 10652 expect leap",
		money + "cases by add expect leap { case MONEY = 10652 {} }",
		"letters; times: ABCD * 4 = DCBA; claim ABCD = 2178 by times expect leap; claim A <= 2 by times",
		"find a, b, c in 1..1000; p: a < b; q: b < c; claim a + 1 < c by p, q",
		"find g[3, 3] in 1..9; d: distinct(g); m: same(sum(l) for l in lines(g))\n" +
			"claim sum(l) = 15 for l in lines(g) by d, m",
		"find x, y in 1..9; p: x = 1; q: x = 2; r: y = x; claim y = 7 by p, q, r expect leap; claim y = 1 by p, q, r",
		"find x, y in 1..9; r: x + y = 11; suppose x = 1 { claim y = 10 by r; claim y = 12 by r expect leap }",
		"find x, y in 1..60; r: x * y mod 37 = 35; best: minimize x + y^2; claim x + y^2 = 32 by best expect leap",
		"find n in 1..infinity; claim even(n * (n + 1)) by domains; claim 30 divides n^5 - n by domains",
		// Two steps that share a side are still of use one at a time.
		`find g[3, 3] in 1..26; d: distinct(g); m: same(sum(l) for l in lines(g)); let S = sum(g[1])
			some: g[1, 1] = 2 and [g[3, 3], S] in [[2k, 3k + 3] for k in 2..13]
			claim p: g[1, 1] + g[2, 1] = g[1, 3] + g[2, 2] by m; claim q: g[1, 3] + g[2, 2] = g[3, 2] + g[3, 3] by m
			claim t: g[1, 1] = 2 and [g[3, 3], S] in [[2k, 3k + 3] for k in 2..13] by some
			suppose g[1, 1] < g[1, 3] {
			claim [g[2, 2], g[1, 3], g[2, 3]] in [[k, k + j, 2 - j] for k in 3..14 for j in {-1, 1}] by d, m, p, q, t
			}`,
	} {
		for _, s := range check(t, text, judge.Options{Strict: true}).Steps {
			if !s.Passes() {
				t.Errorf("step %d is %s in\n%s", s.Stmt.Pos, s.Verdict, text)
			}
		}
	}
	if s := check(t, money+"claim MONEY = 10652 by add", judge.Options{Strict: true}).Steps[0]; s.FirstStep != "M = 1" {
		t.Errorf("the first step is %q", s.FirstStep)
	}
}

func TestARealReasonIsNotCalledUnneeded(t *testing.T) {
	steps := check(t, money+`claim d: D = 7; claim e: E = 5; claim m: M = 1; claim o: O = 0
		claim n: N = 6; claim y: Y = 2
		claim MONEY = 10652 by m, o, n, e, y, d, add`, judge.Options{}).Steps
	if unneeded := labels(steps[len(steps)-1].Unneeded); !slices.Contains(unneeded, "d") || len(unneeded) > 3 {
		t.Errorf("it is told to drop %v", unneeded)
	}
}

func TestConclusions(t *testing.T) {
	const pair = "find x, y in 1..9; sum: x + y = 10; gap: (x - y)^2 = 16; symmetry reorder([x, y])\n"
	for text, want := range map[string]judge.Conclusion{
		pair + "answer x * y; wlog x < y; claim x = 3 and y = 7 by sum, gap":     judge.Concludes,
		pair + "answer x; wlog x < y; claim x = 3 and y = 7 by sum, gap":         judge.Stops,
		pair + "answer x; claim x in {3, 7} by sum, gap":                         judge.Concludes,
		pair + "answer x; claim x in {3, 5, 7} by sum, gap":                      judge.Stops,
		pair + "answer x * y; claim a: x * y = 21 by sum; claim x * y = 21 by a": judge.Stops,
		pair + "claim x > 2":                            judge.Unasked,
		pair + "no: x = 5; claim x = 5 by no":           judge.Stops,
		pair + "no: x = 5; claim false by no, sum, gap": judge.Concludes,
		"find a, b in 1..infinity; r: a * b = 2(a + b) + 1; symmetry reorder([a, b]); answer a * b - 2(a + b)\n" +
			"wlog a <= b; claim a * b - 2(a + b) = 1 by r": judge.Concludes,
	} {
		if got := check(t, text, judge.Options{}).Conclusion; got != want {
			t.Errorf("it %s, want %s:\n%s", got, want, text)
		}
	}
}

func TestImagesHaveFreshHelpers(t *testing.T) {
	report := check(t, `find x, y in 1..9; helper h in 1..3; symmetry reorder([x, y])
		one: x + y = 2h + 4; claim even(x + y) by one, symmetry
		claim y + x = 8 by one, symmetry expect false`, judge.Options{})
	if !report.OK() {
		t.Errorf("%+v %+v", report.Steps[0], report.Steps[1])
	}
}

func TestAPupilIsShownNoSolution(t *testing.T) {
	steps := check(t, `find x, y, z in 1..9; r: x + y = 10; x - y = 4; z = x
		claim x = 6 by r; claim x = 6; claim possible z = 7`, judge.Options{Pupil: true}).Steps
	if s := steps[0]; !slices.Equal(s.Shown, []int{0, 1}) || s.Witness[0]+s.Witness[1] != 10 || s.Witness[0] == 7 {
		t.Errorf("%+v", s)
	}
	if steps[1].Witness != nil || steps[2].Witness != nil {
		t.Errorf("%+v %+v", steps[1], steps[2])
	}
}
