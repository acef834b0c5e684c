package cli

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/teaser/teaser/cmd/internal/report"
	"github.com/teaser/teaser/model"
	"github.com/teaser/teaser/solvers"
)

// draw is solve for a sample.
func (c *solveCommand) draw(ctx context.Context, p *model.Puzzle, out *output, table *report.Table) error {
	options := solvers.SampleOptions{Size: int(*c.sample), Seed: *c.seed, Engine: c.engine(), Jobs: int(*c.jobs)}
	if *c.timeout > 0 {
		options.Counting = max(*c.timeout/5, time.Millisecond)
	}
	samples, stopped := solvers.Sample(ctx, p, options)
	if stopped != nil && !stoppedEarly(stopped) {
		return stopped
	}
	run := report.Sampled(p, samples, *c.seed, stopped == nil)
	if lines := linesOf(p, *c.format, solvers.All); lines != nil {
		out.header = lines.Header
		for _, m := range run.Members {
			if err := out.stream(lines.Line(m)); err != nil {
				return err
			}
		}
	}
	if *c.format == asCSV && c.path == "" {
		fmt.Fprintln(c.stderr, "teaser:", run.Summary()[0])
	}
	return cmp.Or(c.write(run, out, table), stopped)
}
