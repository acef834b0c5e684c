package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/teaser/teaser/cmd/internal/report"
	"github.com/teaser/teaser/model"
	"github.com/teaser/teaser/solvers/proof"
)

func defineAudit(s *session) func(context.Context, []string) error {
	in, engine, limits := s.inputFlags(), engineFlag(s.flags), limitFlags(s.flags)
	stepTimeout := duration(s.flags, "step-timeout", "leave a clue undecided after this long", proof.DefaultStepTimeout)
	form, gravest, runs := formatFlag(s.flags, asJSON), statusDone, 0
	each := in.withEach(limits, func(ctx context.Context, p *model.Puzzle) error {
		options := proof.Options{Engine: engine(), Jobs: int(*limits.jobs), StepTimeout: *stepTimeout}
		a, err := promptly(ctx, func() (*proof.Findings, error) { return proof.AuditWith(ctx, p, options) })
		switch runs++; {
		case a == nil || err != nil && !stoppedEarly(err):
			return err
		case *form == asJSON:
			err = cmp.Or(report.JSON(s.stdout, report.AuditJSON(p, a)), err)
		default:
			fmt.Fprint(s.stdout, "\n"[:min(runs-1, 1)])
			err = cmp.Or(report.Audit(s.stdout, p, a, s.style()), err)
		}
		if a.Decided && !a.Unique {
			gravest = statusWrong
		} else if a.Undecided != nil && gravest == statusDone {
			gravest = statusLimit
		}
		return err
	})
	return func(ctx context.Context, args []string) error {
		err := each(ctx, args)
		if err != nil && (gravest != statusWrong || !stoppedEarly(err) || errors.Is(err, errInterrupted)) {
			return err
		}
		_ = s.complain(err) // what is wrong counts for more than the limit
		return gravest
	}
}
