package solvers

import (
	"context"
	"fmt"
	"math/big"
	"time"

	"github.com/teaser/teaser/model"
	"github.com/teaser/teaser/solvers/internal/engine"
	"github.com/teaser/teaser/solvers/internal/run"
)

// MaxSample bounds the size of a sample.
const MaxSample = 100_000

// SampleOptions says what [Sample] draws.
type SampleOptions struct {
	Size int
	// Seed settles the solutions, given whether they are uniform.
	Seed uint64
	// Counting is the time for counting the solutions, without which they are not drawn uniformly. 0 is two seconds.
	Counting time.Duration
	Engine   Engine
	Jobs     int
}

// Samples is solutions that have been drawn at random.
type Samples struct {
	Solutions []*model.Assignment // all different, in the order drawn
	// Uniform says that any choice of so many was as likely as any other. Total, of all solutions, is otherwise nil.
	Uniform bool
	Total   *big.Int
}

// Sample draws so many solutions, or all if they are fewer. Symmetry plays no part. If it is stopped, it returns
// those so far along with the error.
func Sample(ctx context.Context, p *model.Puzzle, options SampleOptions) (*Samples, error) {
	samples := &Samples{}
	settings, err := engine.Named(string(options.Engine), options.Jobs)
	if err != nil {
		return samples, err
	} else if options.Size < 1 || options.Size > MaxSample {
		return samples, fmt.Errorf("a sample has from 1 to %d solutions, not %d", MaxSample, options.Size)
	}
	puzzle, err := run.Bounded(ctx, loaded(p), settings, "a sample")
	if err != nil {
		return samples, err
	}
	err = run.Supervise(ctx, puzzle, settings, func(ctx context.Context) error {
		solutions, total, err := run.Sample(ctx, puzzle, run.Sampling{
			Settings: settings, Size: options.Size, Seed: options.Seed, Counting: options.Counting,
		})
		for _, solution := range solutions {
			filled := puzzle.Fill(append([]int64{}, solution...))
			samples.Solutions = append(samples.Solutions, (*model.Assignment)(filled))
		}
		samples.Uniform, samples.Total = total != nil, total
		return err
	})
	return samples, err
}
