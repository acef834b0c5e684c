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
	Leap        Verdict = "leap"
	Undecided   Verdict = "undecided"
)

// Step is a claim, cases or wlog with its verdict. Steps come in the order written.
type Step struct {
	Stmt    *syntax.Stmt
	Above   *syntax.Stmt // the step before, in its block
	Verdict Verdict
	// Witness breaks a false step or one with a gap, or meets a `claim possible`.
	Witness  []int64
	Shown    []int          // for a pupil, the only variables of the witness to show
	Workings string         // why the witness breaks it
	Closers  []*syntax.Stmt // a smallest set of further citations that would close a gap
	Unneeded []*syntax.Stmt // citations that can all be dropped
	Blamed   *syntax.Stmt   // the false step that an unsupported one rests on
	// NoSolution says that no solution meets the conditions in force, and NoModel that
	// nothing meets what the step cites.
	NoSolution, NoModel bool
	FollowsFrom         *syntax.Stmt // the false step from which a false one follows
	FirstStep           string       // that a leap leaves out
	Gives               []string     // what the citations of a gap do say, where there is no solution
	Endless             bool         // it is undecided for no want of time

	strict bool
}

// Passes reports whether the step has the verdict that the puzzle expects of it.
func (s *Step) Passes() bool {
	expected := Verdict(s.Stmt.Expected)
	return s.Verdict == expected || s.Verdict == Holds && (expected == "" || expected == Leap && !s.strict)
}

// Report is the result of checking a puzzle.
type Report struct {
	Expects []Expectation
	Steps   []*Step
	// NoSolution says that the puzzle is known to have none.
	NoSolution bool
	Conclusion Conclusion

	strict bool
}

// Tally returns how many steps and expectations are wrong, and how many undecided. A strict conclusion counts as one.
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
	if r.strict && r.Conclusion == Stops {
		wrong++
	} else if r.strict && r.Conclusion == Unsettled && undecided == 0 {
		undecided++
	}
	return wrong, undecided
}

// OK reports whether everything was decided, and is right.
func (r *Report) OK() bool {
	wrong, undecided := r.Tally()
	return wrong+undecided == 0
}

// Counter finds a puzzle's result. With isProved, its steps show the answer for numbers of any size, so that a long
// search of endless unknowns would add nothing.
type Counter func(ctx context.Context, isProved bool) (*Outcome, error)

// Check judges every step, and unless a param or a grid was replaced compares the `expect` lines with what count finds.
// If it is stopped, it returns what it has along with the error.
func Check(
	ctx context.Context, p *load.Puzzle, options Options, count Counter,
) (*Report, error) {
	report, rounds := &Report{Conclusion: Unsettled, strict: options.Strict}, options.Rounds()
	j, err := newJudge(ctx, p, options)
	if err == nil {
		err = j.round(ctx, rounds[0])
	}
	report.Expects, err = j.compareAll(ctx, count, err)
	if err == nil || errors.Is(err, ErrOutOfTime) {
		err = j.round(ctx, rounds[1])
	}
	if err == nil {
		report.Conclusion, err = j.sumUp(ctx)
	}
	for _, st := range j.steps() {
		if report.Steps = append(report.Steps, st.Step); j.Pupil {
			st.Witness = nil
		}
	}
	if report.NoSolution = j.solvable == no; err == nil && !j.WithoutAdvice {
		err = j.advise(ctx)
	}
	return report, err
}

// compareAll compares the `expect` lines, without a count if the check has been stopped already.
func (j *judge) compareAll(
	ctx context.Context, count Counter, stopped error,
) (expects []Expectation, err error) {
	p, err := j.puzzle, stopped
	if !p.IsAsWritten() || len(p.Expects) == 0 {
		if err != nil || !slices.ContainsFunc(p.Symmetry, func(g load.Generator) bool { return g.Kind == "named" }) {
			return nil, err
		}
		// A generator that is no symmetry is a mistake, though no step may use it.
		return nil, Within(ctx, j.Rounds()[1], func(ctx context.Context) error {
			_, err := j.space(nil).Group(ctx)
			return err
		})
	}
	var outcome *Outcome
	if err == nil {
		outcome, err = count(ctx, j.isUnbounded() && j.isProved(ctx))
	}
	for _, e := range p.Expects {
		expects = append(expects, compare(e, outcome))
	}
	if outcome != nil && (outcome.Counts["solutions"].Sign() > 0 || outcome.Complete && !j.isUnbounded()) {
		j.solvable = answerOf(outcome.Counts["solutions"].Sign() > 0)
	}
	return expects, err
}

func (j *judge) isProved(ctx context.Context) bool {
	conclusion := Unsettled
	_ = Within(ctx, j.Rounds()[0], func(ctx context.Context) (err error) { // sumUp meets any error again
		conclusion, err = j.conclusion(ctx)
		return err
	})
	return conclusion == Concludes
}

// sumUp finds whether there is a solution, and whether the argument concludes. Only a strict check waits long for them.
func (j *judge) sumUp(ctx context.Context) (conclusion Conclusion, err error) {
	limit := j.Rounds()[1]
	if len(j.order) == 0 && !j.Strict {
		limit = j.Rounds()[0]
	} else if !j.Strict {
		limit = min(limit, timeForRepair)
	}
	for _, st := range j.order {
		if s := st.Stmt; s.SaysFalse() && st.isTrue == yes && st.inForce == nil {
			j.solvable = no
		} else if st.isTrue == no && !s.Possible || st.isTrue == yes && s.Possible && s.Cites == nil {
			j.solvable = yes
		}
	}
	if j.solvable == unknown {
		err = Within(ctx, limit, func(ctx context.Context) error {
			solution, err := j.solution(ctx, nil, meeting(nil))
			if err == nil {
				j.solvable = answerOf(solution != nil)
			}
			return err
		})
	}
	if conclusion = Unsettled; err == nil || isOpen(err) {
		err = Within(ctx, limit, func(ctx context.Context) (err error) {
			conclusion, err = j.conclusion(ctx)
			return err
		})
	}
	if isOpen(err) {
		return conclusion, nil
	}
	return conclusion, err
}

// Sound returns the outermost claims and wlogs that hold, and are no leaps.
func Sound(ctx context.Context, p *load.Puzzle, options Options) (sound []*syntax.Stmt, err error) {
	options.Strict = true
	j, err := newJudge(ctx, p, options)
	for _, limit := range options.Rounds() {
		if err == nil {
			err = j.round(ctx, limit)
		}
	}
	for _, s := range p.File.Stmts {
		if st := j.states[s]; st != nil && st.Verdict == Holds && s.Verb != syntax.Cases && !s.Possible {
			sound = append(sound, s)
		}
	}
	return sound, err
}
