package solvers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"time"

	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/model"
	"github.com/teaser/teaser/solvers/internal/engine"
	"github.com/teaser/teaser/solvers/internal/run"
	"github.com/teaser/teaser/solvers/internal/store"
)

// Listing says which solutions a run reports.
type Listing string

// The listings.
const (
	CountOnly Listing = ""        // none
	Classes   Listing = "classes" // the least member of each class
	All       Listing = "all"
)

// MaxMembers bounds the members that a run holds in memory. A stream or a limit lifts it.
const MaxMembers = run.MaxKept

var (
	// ErrTooMany stops a run that would have to hold more than [MaxMembers].
	ErrTooMany = run.ErrTooMany
	// ErrInternal is behind an error that is a fault in teaser: an engine and the plain evaluator disagree.
	ErrInternal = run.ErrInternal
)

// DefaultWidening is the time for widening, unless a [Config] says otherwise.
const DefaultWidening = run.DefaultWidening

// Config says how [Run] works. The zero value counts, with the engine of its choice, on all cores.
type Config struct {
	Engine  Engine
	Jobs    int // cores to use
	Listing Listing
	// Limit, if not 0, stops the run after so many classes, or solutions if all are listed.
	// The result is then incomplete, with no error. It does not go with a checkpoint or a shard.
	Limit int64
	// AnswersOnly finds the distinct answers, with a solution for each, which can be far quicker than a count.
	// Those solutions are the members, a limit is on answers, and the counts and sizes are nil. No shard can have it.
	AnswersOnly bool
	// Widening is the time for widening a range that ends in `infinity`, if nothing bounds it. 0 is [DefaultWidening].
	Widening time.Duration
	// Sizes makes a count give the sizes of its classes, even where that means meeting a great many one by one.
	Sizes bool
	// Verify puts every solution through the plain evaluator, not just a sample.
	Verify bool
	// Stream, if set, gets each member as it is found, one call at a time, and the
	// result holds none. An error from it ends the run. Members may share their Size.
	Stream func(Member) error
	// Progress, if set, is called several times a second, from another goroutine.
	Progress func(Progress)
	// Series, if set, keeps work from one run for the next.
	Series     *Series
	Checkpoint *Checkpoint
	Shard      Shard
}

// Series speeds up runs, one after another, of puzzles that lang.WithGrid has made each from the last. It compiles
// the rules once, and assumes the givens. It changes no result. The zero value is ready for use.
type Series struct{ kept run.Series }

// Phase is a part of a run that has units of its own.
type Phase string

// The phases.
const (
	Searching    Phase = ""
	FindingGroup Phase = "group"
	Keeping      Phase = "keep" // applying a `keep` to each solution
)

// Progress is how far a run has got. It has no units while the work is being planned.
type Progress struct {
	Phase       Phase
	Done, Units int
	Resumed     int      // of Done, those that a checkpoint supplied
	Solutions   *big.Int // so far, before any keep
	Best        *Best    // nil unless an optimum is sought, and a solution has been met
}

// Run solves a puzzle. The result is never nil: with an error, it has what was found before, and is incomplete.
func Run(ctx context.Context, p *model.Puzzle, config Config) (*Result, error) {
	options, err := config.options(p)
	if err != nil {
		return newResult(p, config.Listing, &run.Result{Puzzle: loaded(p)}), err
	}
	r, err := run.Run(ctx, loaded(p), options)
	result := newResult(p, config.Listing, r)
	if config.AnswersOnly {
		result.Solutions, result.Classes, result.Group = nil, nil, nil
	}
	return result, err
}

func loaded(p *model.Puzzle) *load.Puzzle { return load.Open((*load.Handle)(p)) }

func (c Config) check() error {
	switch durable := c.Checkpoint != nil || c.Shard != (Shard{}); {
	case c.Listing != CountOnly && c.Listing != Classes && c.Listing != All:
		return fmt.Errorf("there is no listing %q", c.Listing)
	case c.Listing == CountOnly && c.Stream != nil:
		return errors.New("a stream needs a listing: Classes or All")
	case c.Limit < 0:
		return fmt.Errorf("a limit cannot be %d", c.Limit)
	case c.AnswersOnly && (c.Shard != Shard{} || c.Checkpoint != nil && c.Checkpoint.Output != nil):
		return errors.New("a shard, or a checkpoint with an output, is part of a whole count, so it cannot be for " +
			"answers only")
	case durable && c.Limit > 0:
		return errors.New("a checkpoint or a shard is for one whole run, so it does not go with a limit")
	}
	return cmp.Or(c.Shard.check(), c.checkCheckpoint())
}

func (c Config) options(p *model.Puzzle) (o run.Options, err error) {
	if o.Settings, err = engine.Named(string(c.Engine), c.Jobs); err != nil {
		return o, err
	}
	o.Demand = run.Demand{
		Listing: store.Listing(c.Listing), Limit: c.Limit, Verify: c.Verify, AnswersOnly: c.AnswersOnly,
		Sizes: c.Sizes,
	}
	o.Shard, o.Widening = store.Shard(c.Shard), c.Widening
	if c.Series != nil {
		o.Series = &c.Series.kept
	}
	members := &memberMaker{puzzle: loaded(p)}
	if c.Stream != nil {
		o.Stream = func(m store.Member) error { return c.Stream(members.of(m)) }
	}
	if c.Progress != nil {
		o.Progress = func(r run.Progress) {
			c.Progress(Progress{
				Phase: Phase(r.Phase), Done: r.Done, Units: r.Units, Resumed: r.Skipped,
				Solutions: bigOf(r.Solutions), Best: bestOf(loaded(p), r.Best),
			})
		}
	}
	if c.Checkpoint != nil {
		o.Checkpoint = c.Checkpoint.stored(members)
		if out := c.Checkpoint.Output; out != nil && out.Trailer != nil {
			o.Trailer = func(r *run.Result) []byte { return out.Trailer(newResult(p, c.Listing, r)) }
		}
	}
	return o, c.check()
}

// Class goes through the solutions that symmetry makes of one, which comes first.
// An error comes last, with no solution. It is an error if the assignment is no solution.
func Class(ctx context.Context, solution *model.Assignment, options Options) iter.Seq2[*model.Assignment, error] {
	return func(yield func(*model.Assignment, error) bool) {
		p, values := load.Contents((*load.Filled)(solution))
		g, err := run.NewSpace(p, options.Jobs).GroupAt(ctx, values)
		if err == nil {
			g.Class(values, func(image []int64) bool {
				err = context.Cause(ctx)
				return err == nil && yield((*model.Assignment)(p.Fill(image)), nil)
			})
		}
		if err != nil {
			yield(nil, err)
		}
	}
}
