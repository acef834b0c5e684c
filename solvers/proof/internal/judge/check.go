// Package judge gives verdicts on a puzzle's published results, and on each step of its hand derivation.
package judge

import (
	"context"
	"errors"
	"slices"

	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/model/syntax"
)

// Verdict is what a step is judged to be.
type Verdict string

// The verdicts.
const (
	Holds       Verdict = "holds"
	False       Verdict = "false"
	Gap         Verdict = "gap"
	Unsupported Verdict = "unsupported"
	Undecided   Verdict = "undecided"
)

// Step is a claim, cases or wlog with its verdict. Steps come in the order written.
type Step struct {
	Stmt    *syntax.Stmt
	Verdict Verdict
	// Witness breaks a false step or one with a gap, or meets a `claim possible`.
	Witness  []int64
	Workings string         // why the witness breaks it
	Closers  []*syntax.Stmt // a smallest set of further citations that would close a gap
	Unneeded []*syntax.Stmt // citations that can all be dropped
	Blamed   *syntax.Stmt   // the false step that an unsupported one rests on
	// NoSolution says that no solution meets the conditions in force, and NoModel that
	// nothing meets what the step cites.
	NoSolution, NoModel bool
}

// Passes reports whether the step has the verdict that the puzzle expects of it.
func (s *Step) Passes() bool {
	return string(s.Verdict) == s.Stmt.Expected || s.Verdict == Holds && s.Stmt.Expected == ""
}

// Report is the result of checking a puzzle.
type Report struct {
	Expects []Expectation
	Steps   []*Step
}

// Tally returns how many steps and expectations are wrong, and how many undecided.
func (r *Report) Tally() (wrong, undecided int) {
	for _, e := range r.Expects {
		if e.Got == "" {
			undecided++
		} else if !e.OK {
			wrong++
		}
	}
	for _, s := range r.Steps {
		if s.Verdict == Undecided {
			undecided++
		} else if !s.Passes() {
			wrong++
		}
	}
	return wrong, undecided
}

// OK reports whether everything was decided, and is right.
func (r *Report) OK() bool {
	wrong, undecided := r.Tally()
	return wrong+undecided == 0
}

// Check judges every step, and unless a param or a grid was replaced compares the `expect` lines with what count finds.
// If it is stopped, it returns what it has along with the error.
func Check(
	ctx context.Context, p *load.Puzzle, options Options, count func(context.Context) (*Outcome, error),
) (*Report, error) {
	report, j := &Report{}, newJudge(p, options.Jobs)
	rounds := options.Rounds()
	err := j.round(ctx, rounds[0])
	named := slices.ContainsFunc(p.Symmetry, func(g load.Generator) bool { return g.Kind == "named" })
	if p.IsAsWritten() && len(p.Expects) > 0 {
		var outcome *Outcome
		if err == nil {
			outcome, err = count(ctx)
		}
		for _, e := range p.Expects {
			report.Expects = append(report.Expects, compare(e, outcome))
		}
	} else if err == nil && named { // a generator that is no symmetry is a mistake, though no step may use it
		err = Within(ctx, rounds[1], func(ctx context.Context) error {
			_, err := j.space.Group(ctx)
			return err
		})
	}
	if err == nil || errors.Is(err, ErrOutOfTime) {
		err = j.round(ctx, rounds[1])
	}
	report.Steps = j.steps
	if err == nil {
		err = j.advise(ctx)
	}
	return report, err
}

// Sound returns the outermost claims and wlogs that hold.
func Sound(ctx context.Context, p *load.Puzzle, options Options) (sound []*syntax.Stmt, err error) {
	j := newJudge(p, options.Jobs)
	for _, limit := range options.Rounds() {
		if err := j.round(ctx, limit); err != nil {
			return nil, err
		}
	}
	for _, s := range p.File.Stmts {
		if st := j.states[s]; st != nil && st.Verdict == Holds && s.Verb != syntax.Cases && !s.Possible {
			sound = append(sound, s)
		}
	}
	return sound, nil
}
