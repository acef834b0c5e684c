package judge_test

import (
	"os"
	"slices"
	"testing"
	"time"

	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/puzzletest"
	"github.com/teaser/teaser/solvers/proof/internal/judge"
)

func TestMain(m *testing.M) {
	puzzletest.Seed(150)
	os.Exit(m.Run())
}

func labels(stmts []*syntax.Stmt) (list []string) {
	for _, s := range stmts {
		list = append(list, s.Label.Text)
	}
	return list
}

func TestAdvice(t *testing.T) {
	p := puzzletest.Load(t, `find x, y, z in 0..9
		a: x = y; b: y = z; c: z = 3; d: y < 4; e: y > 2; f: x + z = 6
		claim x = 3 by a
		claim y = 3 by a, d, e`)
	report, err := judge.Check(t.Context(), p, judge.Options{}, nil)
	if err != nil || len(report.Steps[0].Closers) != 2 ||
		!slices.Equal(labels(report.Steps[1].Unneeded), []string{"a"}) {
		t.Fatalf("%v: closers %v, unneeded %v", err, labels(report.Steps[0].Closers), labels(report.Steps[1].Unneeded))
	}
}

// No search could go through these domains.
func TestAlgebraNeedsNoSearch(t *testing.T) {
	p := puzzletest.Load(t, `enum team = a, b, c
		find v[12] in 0..10^6; find t[12] in team
		let total(of) = sum(v[i] for i in 1..12 if t[i] = of)
		level: total(a) = total(b) = total(c)
		claim sum(v) = 3 * total(a) by level
		claim (v[1] + v[2]) * (v[1] - v[2]) = v[1]^2 - v[2]^2 by domains`)
	if report, err := judge.Check(t.Context(), p, judge.Options{}, nil); err != nil || !report.OK() {
		t.Fatalf("%v: %+v %+v", err, report.Steps[0], report.Steps[1])
	}
}

func TestAHardStepIsUndecidedAndLaterOnesAreJudged(t *testing.T) {
	p := puzzletest.Load(t,
		"find x, y, z in 1..10^6\nclaim hard: x^3 + y^3 != z^3 by domains\nclaim x > 0 by hard\nclaim x > 1")
	report, err := judge.Check(t.Context(), p, judge.Options{StepTimeout: time.Second}, nil)
	if err != nil || report.OK() {
		t.Fatal(err, report)
	}
	for i, want := range []judge.Verdict{judge.Undecided, judge.Undecided, judge.False} {
		if report.Steps[i].Verdict != want {
			t.Errorf("step %d is %s, want %s", i+1, report.Steps[i].Verdict, want)
		}
	}
}

func TestWlogUnderALargeGroup(t *testing.T) {
	p := puzzletest.Load(t,
		"find v[9] in 1..9; distinct(v); symmetry reorder(v)\nwlog increasing(v)\nwlog v[1] = 2 expect false")
	if report, err := judge.Check(t.Context(), p, judge.Options{}, nil); err != nil || !report.OK() {
		t.Fatalf("%v: %+v %+v", err, report.Steps[0], report.Steps[1])
	}
}
