package judge

import (
	"context"
	"errors"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/group"
	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/solvers/internal/engine"
	"github.com/teaser/teaser/solvers/internal/run"
	"github.com/teaser/teaser/solvers/internal/store"
	"github.com/teaser/teaser/solvers/internal/symmetry"
	"github.com/teaser/teaser/solvers/proof/internal/endless"
)

// maxViews bounds the different images of a wlog's unknowns that are listed.
const maxViews = 50_000

// lostClass returns a solution that meets the conditions in force, while nothing in its
// class meets them and the wlog too. Each solution that some move rescues rules out all
// that the same move would rescue, so few are looked at.
func (j *judge) lostClass(ctx context.Context, st *state) ([]int64, error) {
	if j.isUnbounded() {
		return j.lostAtAnySize(ctx, st)
	}
	g, err := j.space(nil).Group(ctx)
	if err != nil {
		return nil, err
	}
	r := j.ranged
	conditions := r.Meanings(st.inForce)
	wanted := r.And(append(r.Meanings(st.inForce), r.Asserted(st.Stmt))...)
	meets := tester(wanted)
	views, listed := g.Views(core.Support(wanted), maxViews)
	if !listed {
		return j.lostAmongClasses(ctx, g, tester(r.And(conditions...)), meets)
	}
	for open := append(conditions, r.Not(r.Asserted(st.Stmt))); ; {
		solution, err := j.space(nil).Find(ctx, r.Builder, open...)
		if solution == nil {
			return nil, err
		}
		i := slices.IndexFunc(views, func(m group.Move) bool { return meets(m.Image(solution)) })
		if i < 0 {
			return solution, nil
		}
		err = r.Guard(ctx, func() error {
			moved := symmetry.NewImage(r.Builder, views[i]).Rewriter().Copy(wanted)
			open = append(open, r.Not(r.Truth(moved)))
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
}

// lostAtAnySize is lostClass where the solutions may have no end. Only a move that keeps the rules is known to be
// a symmetry of them all, so a solution that those do not rescue is lost only if there are no others.
func (j *judge) lostAtAnySize(ctx context.Context, st *state) ([]int64, error) {
	l, err := j.likeness(ctx)
	if err != nil {
		return nil, err
	}
	wanted := meeting(st.inForce, st.Stmt)
	views, listed := l.Views(core.Support(wanted(j.exact)...), maxViews)
	if !listed {
		return nil, endless.ErrUndecided
	}
	lost, err := j.solution(ctx, nil, both(meeting(st.inForce), func(r *load.Reading) []*core.Node {
		truths := denying(wanted)(r)
		for _, m := range views {
			truths = append(truths, imageOf(r, m, truths[0]))
		}
		return truths
	}))
	if whole, _ := j.space(nil).Group(ctx); lost != nil && whole.Order().Cmp(l.Order()) != 0 { // likeness has found it
		return nil, endless.ErrUndecided
	}
	return lost, err
}

// lostAmongClasses goes through the classes, and through each until a member meets the wlog.
func (j *judge) lostAmongClasses(
	ctx context.Context, g *group.Group, inForce, meets func([]int64) bool,
) (lost []int64, err error) {
	errFound := errors.New("a class is lost")
	options := run.Options{Settings: engine.Settings(j.asker), Demand: run.Demand{Listing: store.Classes}}
	options.Stream = func(m store.Member) error {
		var concerned []int64
		whole := g.Class(slices.Clone(m.Values), func(image []int64) bool {
			if concerned == nil && inForce(image) {
				concerned = slices.Clone(image)
			}
			return !meets(image) && ctx.Err() == nil
		})
		if whole && concerned != nil {
			lost = concerned
			return errFound
		}
		return ctx.Err()
	}
	if _, err = run.Run(ctx, j.puzzle, options); errors.Is(err, errFound) {
		return lost, nil
	}
	return nil, err
}

// tester returns a function that evaluates a truth.
func tester(n *core.Node) func(assignment []int64) bool {
	tape := core.NewTape(n)
	return func(assignment []int64) bool {
		tape.Run(assignment)
		return tape.Value(n).Is(1)
	}
}
