package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/teaser/teaser/cmd/internal/report"
	"github.com/teaser/teaser/model"
	"github.com/teaser/teaser/puzzles"
	"github.com/teaser/teaser/solvers/proof"
)

func defineExplain(s *session) func(context.Context, []string) error {
	in := s.inputFlags()
	goal := s.flags.String("goal", "", "derive this one `FACT`, such as 'E = 5'")
	hint := s.flags.Bool("hint", false, "give only the next step after the puzzle's own claims")
	pupil := s.flags.Bool("pupil", false, "with --hint, give nothing of the answer away")
	all := s.flags.Bool("all", false, "derive all that is forced, in place of the answer")
	engineFlag(s.flags) // no explanation depends on it, but a script may pass it to every command
	limits, form := limitFlags(s.flags), formatFlag(s.flags, asJSON, asTeaser)
	return in.withPuzzle(limits, func(ctx context.Context, p *model.Puzzle) error {
		options := proof.ExplainOptions{
			Goal: *goal, Jobs: int(*limits.jobs), All: *all, WithoutForced: *form != asJSON, Tidy: *form == asTeaser,
		}
		if *pupil && (!*hint || *goal != "") {
			return errors.New("--pupil goes with --hint, and not with --goal")
		} else if *hint {
			options.Hints, options.Afresh, options.Pupil = 1, puzzles.HasText(p.Text()), *pupil
		}
		e, err := promptly(ctx, func() (*proof.Explanation, error) { return proof.ExplainWith(ctx, p, options) })
		if err != nil {
			return cmp.Or(context.Cause(ctx), err)
		}
		in.warn(e.Warnings)
		err = s.writeExplanation(p, e, *hint, *form)
		if e.Counterexample != nil {
			return cmp.Or[error](err, statusWrong)
		}
		return err
	})
}

func (s *session) writeExplanation(p *model.Puzzle, e *proof.Explanation, hinted bool, f format) (err error) {
	switch {
	case f == asJSON:
		err = report.JSON(s.stdout, report.ExplainJSON(e))
	case f == asText:
		err = report.Explain(s.stdout, p, e, hinted, s.style())
	case e.Counterexample != nil:
		fmt.Fprintln(s.stderr, report.ExplainLead(e, hinted), e.Counterexample)
	default:
		_, err = fmt.Fprint(s.stdout, e.Argued)
	}
	return err
}
