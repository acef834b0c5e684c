package judge

import (
	"context"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/model/syntax"
)

// conceal gives a step a counterexample that meets its citations, and whose part that is shown no solution has.
// The step has been stripped of its witness.
func (j *judge) conceal(ctx context.Context, st *state) error {
	const tries = 20
	s := st.Stmt
	if s.By == nil || st.follows != no {
		return nil
	}
	named := append(j.exact.Meanings(s.Cites), j.exact.Asserted(s))
	shown := core.Support(named...)
	if stage := syntax.LastStage(s.Cites); stage != nil {
		stages := j.puzzle.After(stage).Narrowings
		shown = append(shown, core.Support(stages[len(stages)-1].Nodes...)...)
		shown = slices.Compact(slices.Sorted(slices.Values(shown)))
	}
	shown = slices.DeleteFunc(shown, j.isHelper)
	for i, q := 0, breaking(s); i < tries && len(shown) > 0; i++ {
		stray, _, err := j.model(ctx, st, s.Cites, q)
		if stray == nil {
			return err
		}
		if twin, err := j.solution(ctx, nil, agreeing(shown, stray)); err != nil {
			return err
		} else if twin == nil {
			st.Witness, st.Shown = stray, shown
			return nil
		}
		q = both(q, denying(agreeing(shown, stray)))
	}
	return nil
}
