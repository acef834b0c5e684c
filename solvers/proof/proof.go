// Package proof judges a puzzle's derivation, writes one, and audits or composes a puzzle for its setter.
// docs/derivations.md says what the verdicts mean.
//
// [Check], [Explain] and [Audit] each have a form that takes options.
package proof

import (
	"time"

	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/model"
	"github.com/teaser/teaser/solvers"
	"github.com/teaser/teaser/solvers/internal/engine"
	"github.com/teaser/teaser/solvers/proof/internal/judge"
)

// DefaultStepTimeout is the time that one step, or one rule of an audit, gets unless [Options] says otherwise.
const DefaultStepTimeout = judge.DefaultStepTimeout

// Options says how to check or audit. The zero value picks the engine, and uses all cores.
type Options struct {
	Engine solvers.Engine // for counts; steps take turns with every engine
	Jobs   int
	// StepTimeout is the time after which one step, or one rule of an audit, is left undecided.
	StepTimeout time.Duration
	// Strict calls a step that leaves too much out a [Leap], and wants the argument to conclude.
	Strict bool
	// Pupil keeps out of a report all that would give a solution away.
	Pupil bool
	// WithoutAdvice spares the work of filling in each step's [Advice].
	WithoutAdvice bool
	// The rest is for the count behind the `expect` lines, as in [solvers.Config].
	Limit    int64
	Verify   bool
	Widening time.Duration
	Progress func(solvers.Progress)
}

func (o Options) judging() (_ judge.Options, err error) {
	settings, err := engine.Named(string(o.Engine), o.Jobs)
	return judge.Options{
		Settings: settings, StepTimeout: o.StepTimeout, Strict: o.Strict, Pupil: o.Pupil,
		WithoutAdvice: o.WithoutAdvice,
	}, err
}

// Rule is a rule, one pass of a rule that is a `for`, or a given. Its place is in [model.Puzzle.Text].
type Rule struct {
	Line, Column int
	Text         string
}

func loaded(p *model.Puzzle) *load.Puzzle { return load.Open((*load.Handle)(p)) }

func assignment(p *load.Puzzle, values []int64) *model.Assignment {
	return (*model.Assignment)(p.Fill(values))
}

// Given is one unknown, or one cell of an array, with a value.
type Given struct {
	Name  string
	Value model.Value
}

// String writes it as a rule.
func (g Given) String() string { return g.Name + " = " + g.Value.String() }

func givenOf(p *load.Puzzle, x int, assignment []int64) Given {
	return Given{p.Name(x), model.Value(p.Unknowns[x].Value(assignment[x]))}
}
