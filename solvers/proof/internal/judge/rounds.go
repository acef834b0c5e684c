package judge

import (
	"context"
	"errors"
	"time"

	"github.com/teaser/teaser/solvers/internal/engine"
	"github.com/teaser/teaser/solvers/internal/run"
)

// DefaultStepTimeout is the time that one question gets, unless Options says otherwise.
const DefaultStepTimeout = time.Minute

// Options says how to judge.
type Options struct {
	engine.Settings // steps take only the number of jobs from it
	// StepTimeout is the time for one step, or one clue of an audit.
	StepTimeout time.Duration
	// Strict looks for leaps, and wants a conclusion. Pupil gives nothing away.
	Strict, Pupil bool
	WithoutAdvice bool
}

// Rounds returns the time allowed for each question in each round. The first round is
// quick, so that one hard question does not use up the time of the easy ones after it.
func (o Options) Rounds() []time.Duration {
	const firstRound = 300 * time.Millisecond
	if o.StepTimeout <= 0 {
		o.StepTimeout = DefaultStepTimeout
	}
	return []time.Duration{min(firstRound, o.StepTimeout), o.StepTimeout}
}

// ErrOutOfTime says that one question has had its time, though the whole has more.
var ErrOutOfTime = errors.New("the question ran out of time")

// Within gives a question a time of its own, and tells the end of that from the end of ctx.
func Within(ctx context.Context, limit time.Duration, question func(context.Context) error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	slice, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	switch err := question(slice); {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case errors.Is(err, context.DeadlineExceeded) || errors.Is(err, run.ErrTooMany):
		return ErrOutOfTime
	default:
		return err
	}
}
