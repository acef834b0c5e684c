package explain_test

import (
	"context"

	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/puzzletest"
	"github.com/teaser/teaser/solvers/proof/internal/explain"
	"github.com/teaser/teaser/solvers/proof/internal/judge"
)

func init() { explain.Sound, explain.Passes = sound, passes }

func sound(t puzzletest.T, p *load.Puzzle) []*syntax.Stmt {
	steps, err := judge.Sound(context.Background(), p, judge.Options{})
	if err != nil {
		t.Fatalf("%v", err)
	}
	return steps
}

func passes(t puzzletest.T, p *load.Puzzle, afterLine int, strictly bool) {
	report, err := judge.Check(context.Background(), p, judge.Options{Strict: strictly, WithoutAdvice: true}, nil)
	if err != nil {
		t.Fatalf("%v\n%s", err, p.Source.File())
	}
	for _, step := range report.Steps {
		if line := p.Source.Line(step.Stmt.Pos); !step.Passes() && line > afterLine {
			t.Fatalf("line %d is %s\n%s", line, step.Verdict, p.Source.File())
		}
	}
	if strictly && !report.OK() {
		t.Fatalf("the conclusion is: %s\n%s", report.Conclusion, p.Source.File())
	}
}
