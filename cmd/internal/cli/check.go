package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/teaser/teaser/cmd/internal/report"
	"github.com/teaser/teaser/internal/proof"
)

type checkCommand struct {
	*runFlags
	format   *format
	patience *time.Duration
	brief    bool
	outcomes []status
}

func defineCheck(s *session) func(context.Context, []string) error {
	c := &checkCommand{runFlags: s.runFlags(), format: formatFlag(s.flags, asJSON, asJSONL)}
	c.patience = duration(s.flags, "step-timeout", "call a step undecided after this long", proof.DefaultPatience)
	return c.run
}

func (c *checkCommand) run(ctx context.Context, args []string) error {
	ctx, stop := c.apply(ctx)
	defer stop()
	names, err := expand(args)
	if err != nil {
		return err
	}
	c.brief = len(names)*len(c.settings) > 1
	for i := 0; i < max(len(names), 1) && (i == 0 || ctx.Err() == nil); i++ {
		src, err := c.one(ctx, names[i:min(i+1, len(names))])
		if err != nil && (len(names) == 0 || c.texts != nil) {
			return err
		} else if err != nil {
			src.name = names[i]
		}
		reported := len(c.outcomes)
		for _, set := range c.settings {
			if err == nil {
				reported = len(c.outcomes)
				err = c.check(ctx, src, set)
			}
		}
		if err != nil && *c.format != asText && len(c.outcomes) == reported {
			err = cmp.Or(report.JSON(c.stdout, report.Unchecked(src.name, err)), err)
		}
		if err != nil {
			c.outcomes = append(c.outcomes, c.complain(err))
		}
	}
	return c.conclude(len(names) * len(c.settings))
}

func (c *checkCommand) check(ctx context.Context, src source, set map[string]int64) error {
	p, err := c.load(ctx, src, set)
	if err != nil {
		return err
	}
	r, err := promptly(ctx, func() (*proof.Report, error) {
		return proof.Check(ctx, p, proof.Options{Solve: c.solveOptions(), Patience: *c.patience})
	})
	if r == nil || err != nil && !stoppedEarly(err) {
		return err
	}
	c.showStats(r.Result)
	switch wrong, undecided := r.Tally(); {
	case wrong > 0:
		c.outcomes = append(c.outcomes, statusWrong)
	case undecided > 0:
		c.outcomes = append(c.outcomes, statusLimit)
	default:
		if c.outcomes = append(c.outcomes, statusDone); !errors.Is(err, errInterrupted) {
			err = nil // only advice was cut short
		}
	}
	if *c.format == asText {
		return cmp.Or(report.Check(c.stdout, r, c.style(), c.brief), err)
	}
	return cmp.Or(report.JSON(c.stdout, report.CheckJSON(r)), err)
}

// conclude returns the gravest status met.
func (c *checkCommand) conclude(puzzles int) error {
	passed := len(slices.DeleteFunc(slices.Clone(c.outcomes), func(s status) bool { return s != statusDone }))
	if c.brief && *c.format == asText {
		fmt.Fprintf(c.stdout, "%d of %d passed\n", passed, puzzles)
	}
	for _, s := range []status{statusInterrupted, statusInternal, statusBadInput, statusWrong, statusLimit} {
		if slices.Contains(c.outcomes, s) {
			return s
		}
	}
	if passed < puzzles {
		return statusLimit
	}
	return nil
}
