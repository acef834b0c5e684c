package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/teaser/teaser/cmd/internal/report"
	"github.com/teaser/teaser/solvers/proof"
)

type checkCommand struct {
	*runFlags
	format        *format
	stepTimeout   *time.Duration
	strict, pupil *bool
	marks         *report.Marks
	brief         bool
	outcomes      []status
	asked         int // runs of the puzzles that have been come to
	unread        int // puzzles that have not been come to
}

func defineCheck(s *session) func(context.Context, []string) error {
	c := &checkCommand{runFlags: s.runFlags(), format: formatFlag(s.flags, asJSON, asJSONL, asCSV)}
	c.strict = s.flags.Bool("strict", false, "call a step that leaves too much out a leap, and want a conclusion")
	c.pupil = s.flags.Bool("pupil", false, "show nothing of the solution")
	c.stepTimeout = duration(s.flags, "step-timeout", "call a step undecided after this long", proof.DefaultStepTimeout)
	return c.run
}

func (c *checkCommand) run(ctx context.Context, args []string) error {
	ctx, stop := c.apply(ctx)
	defer stop()
	names, err := expand(args)
	if err != nil {
		return err
	}
	c.brief, c.unread, c.marks = len(names) > 1, len(names), report.NewMarks(c.stdout)
	if len(names) == 0 || c.texts != nil {
		src, err := c.one(ctx, names)
		if err != nil {
			return err
		}
		c.checkEach(ctx, src)
	}
	for i := 0; i < len(names) && (i == 0 || ctx.Err() == nil); i++ {
		if src, err := c.read(ctx, names[i]); err != nil {
			c.fail(names[i], err)
			c.asked += len(c.settings)
		} else {
			c.checkEach(ctx, src)
		}
		c.unread--
	}
	return c.conclude(c.asked + c.unread*len(c.settings))
}

// checkEach checks a puzzle with each of the settings, until one fails.
func (c *checkCommand) checkEach(ctx context.Context, src source) {
	runs, err := c.variants(ctx, src)
	c.asked, c.brief = c.asked+max(len(runs), 1), c.brief || len(runs) > 1
	if err != nil {
		c.fail(src.name, err)
	}
	for _, v := range runs {
		reported := len(c.outcomes)
		switch err := c.check(ctx, src, v); {
		case err == nil:
			continue
		case len(c.outcomes) == reported:
			c.fail(src.name, err)
		default:
			c.outcomes = append(c.outcomes, c.complain(err))
		}
		return
	}
}

// fail reports a puzzle that could not be checked.
func (c *checkCommand) fail(name string, err error) {
	if *c.format == asCSV {
		err = cmp.Or(c.marks.Fail(name, err), err)
	} else if *c.format != asText {
		err = cmp.Or(report.JSON(c.stdout, report.Unchecked(name, err)), err)
	}
	c.outcomes = append(c.outcomes, c.complain(err))
}

func (c *checkCommand) check(ctx context.Context, src source, v variant) error {
	p, err := c.load(ctx, src, v)
	if err != nil {
		return err
	}
	options := proof.Options{
		Engine:      c.engine(),
		Jobs:        int(*c.jobs),
		StepTimeout: *c.stepTimeout,
		Strict:      *c.strict,
		Pupil:       *c.pupil,
		Limit:       *c.limit,
		Verify:      c.verify,
		Widening:    c.widening(ctx),

		WithoutAdvice: *c.format == asCSV,
	}
	r, err := promptly(ctx, func() (*proof.Report, error) { return proof.CheckWith(ctx, p, options) })
	if r == nil || err != nil && !stoppedEarly(err) {
		return err
	}
	c.showStats(r.Result)
	switch {
	case r.Wrong > 0:
		c.outcomes = append(c.outcomes, statusWrong)
	case r.Undecided > 0:
		c.outcomes = append(c.outcomes, statusLimit)
	default:
		c.outcomes = append(c.outcomes, statusDone)
		if !errors.Is(err, errInterrupted) {
			err = nil // only advice was cut short
		}
	}
	switch *c.format {
	case asText:
		return cmp.Or(report.Check(c.stdout, r, c.style(), c.brief), err)
	case asCSV:
		return cmp.Or(c.marks.Add(r), err)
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
