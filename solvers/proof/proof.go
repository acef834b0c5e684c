// Package proof judges a puzzle's derivation, writes one, and audits a puzzle for its setter.
// docs/derivations.md says what the verdicts mean.
package proof

import (
	"context"

	"github.com/teaser/teaser/internal/explain"
	"github.com/teaser/teaser/internal/proof"
	"github.com/teaser/teaser/internal/puzzle"
	"github.com/teaser/teaser/model"
)

// Verdict is what a step is judged to be.
type Verdict string

// The verdicts.
const (
	Holds       Verdict = "holds"
	False       Verdict = "false"       // it is not so
	Gap         Verdict = "gap"         // it is so, but does not follow from what it cites
	Unsupported Verdict = "unsupported" // it follows, but cites a false step
	Undecided   Verdict = "undecided"   // a minute was not enough to judge it
)

// Step is a claim, cases or wlog, judged.
type Step struct {
	Line    int
	Label   string
	Verdict Verdict
	// Witness breaks a false step or one with a gap, or meets a `claim possible`. It may be nil.
	Witness *model.Assignment
}

// Expectation is an `expect` line, compared with the result.
type Expectation struct {
	Line      int
	Want, Got string
	OK        bool
}

// Report is the result of Check.
type Report struct {
	// OK says that every expectation is met, and that every step holds or has the verdict that it expects.
	OK      bool
	Steps   []Step
	Expects []Expectation
}

// Check judges every step and verifies every `expect` line.
func Check(ctx context.Context, p *model.Puzzle) (*Report, error) {
	loaded := puzzle.Open((*puzzle.Handle)(p))
	r, err := proof.Check(ctx, loaded, proof.Options{})
	if err != nil {
		return nil, err
	}
	report := &Report{OK: r.OK()}
	for _, s := range r.Steps {
		report.Steps = append(report.Steps, Step{loaded.Source.Line(s.Stmt.Pos), s.Stmt.Label.Text, Verdict(s.Verdict), (*model.Assignment)(loaded.Fill(s.Witness))})
	}
	for _, e := range r.Expects {
		report.Expects = append(report.Expects, Expectation{loaded.Source.Line(e.Stmt.Pos), e.Want, e.Got, e.OK})
	}
	return report, nil
}

// Rule is a rule, one pass of a rule that is a `for`, or a given.
type Rule struct {
	Line, Column int
	Text         string
}

// Explanation is the result of Explain.
type Explanation struct {
	Forced []string // facts that hold in every solution, in the language
	// Clash, if there is no solution, is rules that cannot hold together, though any fewer can.
	Clash []Rule
	// Derivation is claims that derive the facts, or the contradiction. It can follow the puzzle's text.
	Derivation string
}

// Explain derives what a puzzle's rules force.
func Explain(ctx context.Context, p *model.Puzzle) (*Explanation, error) {
	e, err := explain.Explain(ctx, puzzle.Open((*puzzle.Handle)(p)), explain.Options{})
	if err != nil {
		return nil, err
	}
	out := &Explanation{Forced: e.Forced, Derivation: e.Script}
	for _, rule := range e.Clash {
		out.Clash = append(out.Clash, Rule(rule))
	}
	return out, nil
}

// Findings is the result of Audit.
type Findings struct {
	// Unique says that there is exactly one answer, or one class if the puzzle asks for no answer.
	Unique bool
	// Examples has one solution, or two that differ, or none.
	Examples []*model.Assignment
	// Redundant rules can each be dropped without changing the answers. For Undecided ones a minute was not enough to tell.
	Redundant, Undecided []Rule
}

// Audit says whether a puzzle's answer is unique, and which of its rules and givens are not needed.
func Audit(ctx context.Context, p *model.Puzzle) (*Findings, error) {
	loaded := puzzle.Open((*puzzle.Handle)(p))
	a, err := proof.AuditPuzzle(ctx, loaded, proof.Options{})
	if err != nil {
		return nil, err
	}
	rules := func(clues []puzzle.Clue) (list []Rule) {
		for _, c := range clues {
			list = append(list, Rule(explain.RuleOf(loaded, c)))
		}
		return list
	}
	findings := &Findings{Unique: a.Unique, Redundant: rules(a.Redundant), Undecided: rules(a.Undecided)}
	for _, solution := range a.Examples {
		findings.Examples = append(findings.Examples, (*model.Assignment)(loaded.Fill(solution)))
	}
	return findings, nil
}
