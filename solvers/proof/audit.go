package proof

import (
	"context"
	"math/big"

	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/model"
	"github.com/teaser/teaser/solvers/internal/run"
	"github.com/teaser/teaser/solvers/proof/internal/audit"
)

// Findings is the result of Audit.
type Findings struct {
	// Unique says that there is exactly one answer, or one class if the puzzle asks for no answer.
	Unique bool
	// Examples has one solution, or two that differ, or none.
	Examples []*model.Assignment
	// Redundant rules can each be dropped without changing the answers. For Undecided ones there was no time to tell.
	Redundant, Undecided []Rule

	// Decided says that Unique is known, as it always is unless the audit was stopped.
	Decided bool
	Answers []model.Value // of Examples, if the puzzle asks for one

	// RedundantStages is Redundant for each `keep`, `minimize` and `maximize`. Undecided has those too.
	RedundantStages []Rule
	// The rest is left out where it would take long.

	// Count is the number of answers, or of classes if none is asked for. Only then is there that of Solutions.
	Count, Solutions *big.Int
	Difficulty       Difficulty
	Mends            []Given // up to five, any one of which would make the puzzle unique
	Clash            []Rule  // as in [Explanation], if there is no solution
}

// Audit says whether a puzzle's answer is unique, and which of its rules and givens are not needed.
// It returns no findings with an error.
func Audit(ctx context.Context, p *model.Puzzle) (*Findings, error) {
	findings, err := AuditWith(ctx, p, Options{})
	if err != nil {
		return nil, err
	}
	return findings, nil
}

// AuditWith is [Audit] with options. If it is stopped, it returns what it has along with the error.
func AuditWith(ctx context.Context, p *model.Puzzle, options Options) (*Findings, error) {
	judging, err := options.judging()
	if err != nil {
		return nil, err
	}
	puzzle, err := run.Bounded(ctx, loaded(p), judging.Settings, "an audit")
	if err == nil {
		puzzle, err = puzzle.WrittenOut(ctx) // so that each pass of a rule is a clue
	}
	if err != nil {
		return nil, err
	}
	a, err := audit.Audit(ctx, puzzle, judging)
	findings := &Findings{
		Decided: a.Decided, Unique: a.Unique, Redundant: rules(puzzle, a.Redundant),
		Undecided:       append(rules(puzzle, a.Undecided), stages(puzzle, a.OpenStages)...),
		RedundantStages: stages(puzzle, a.SpareStages), Count: a.Outcomes, Solutions: a.Fillings,
		Difficulty: Difficulty(a.Difficulty),
	}
	for _, m := range a.Mends {
		findings.Mends = append(findings.Mends, givenOf(puzzle, m.Variable, m.Solution))
	}
	for _, rule := range a.Clash {
		findings.Clash = append(findings.Clash, Rule(rule))
	}
	for _, solution := range a.Examples {
		findings.Examples = append(findings.Examples, assignment(puzzle, solution))
	}
	for _, answer := range a.Answers {
		findings.Answers = append(findings.Answers, model.Value(answer))
	}
	return findings, err
}

func rules(p *load.Puzzle, clues []load.Clue) (list []Rule) {
	for _, c := range clues {
		list = append(list, Rule(p.RuleOf(c)))
	}
	return list
}

func stages(p *load.Puzzle, stmts []*syntax.Stmt) (list []Rule) {
	for _, s := range stmts {
		line, column := p.Source.Place(s.Pos)
		list = append(list, Rule{line, column, p.Source.Slice(s.Pos, s.Expr.End)})
	}
	return list
}
