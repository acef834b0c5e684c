package judge

import (
	"context"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/group"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/solvers/internal/run"
	"github.com/teaser/teaser/solvers/internal/symmetry"
	"github.com/teaser/teaser/solvers/proof/internal/endless"
	"github.com/teaser/teaser/solvers/proof/internal/explain"
)

// likeness is the moves of the puzzle's group that map the rules onto themselves. One that merely happens to keep the
// solutions is no reason that a person could give.
type likeness struct{ *group.Group }

func (o *oracle) likeness(ctx context.Context) (*likeness, error) {
	const mostTried = 2000
	if o.plain != nil {
		return o.plain, nil
	} else if o.exact == nil || o.isUnbounded() && len(o.puzzle.Narrowings) > 0 {
		return nil, endless.ErrUndecided
	}
	g, err := o.space(nil).Group(ctx)
	if err != nil {
		return nil, err
	}
	prover, err := symmetry.NewProver(ctx, o.puzzle.Problem(o.puzzle.Clues),
		symmetry.Options{Recognise: true, Totals: true})
	if err != nil {
		return nil, err
	}
	var moves []group.Move
	err = prover.Guard(ctx, func() error {
		fails := func(m group.Move) bool { return !prover.Proves(m) || o.puzzle.IsEndless() && !o.keepsAtAnySize(m) }
		if moves = g.Moves; slices.ContainsFunc(moves, fails) {
			moves = slices.DeleteFunc(slices.Clone(g.Sample(mostTried)), fails)
		}
		return nil
	})
	var domains []intset.Set
	for _, v := range o.puzzle.Builder.Vars {
		domains = append(domains, v.Domain)
	}
	if err == nil {
		g, err = group.New(ctx, domains, moves)
	}
	if err != nil {
		return nil, err
	}
	o.plain = &likeness{g}
	return o.plain, nil
}

// keepsAtAnySize reports whether a move only trades unknowns with the same values, and makes each rule into one.
func (o *oracle) keepsAtAnySize(m group.Move) bool {
	p := o.exact.Puzzle.Problem(o.exact.Puzzle.Clues)
	image := symmetry.NewImage(p.Builder, m)
	for x, v := range p.Vars {
		if n := image.Of(x); n.Op != core.Var || n.Large != v.Node.Large || !slices.Equal(n.Set, v.Domain) {
			return false
		}
	}
	all := p.And(p.Roots()...)
	return image.Rewriter().Copy(all) == all
}

// modelWithImages is model for a step that cites `symmetry`. There may be many images, so it starts with none, and
// adds one whenever that rules out the assignment at hand. Helpers cannot be tried like that, so theirs come first.
func (j *judge) modelWithImages(
	ctx context.Context, st *state, cited []*syntax.Stmt, also question,
) (found []int64, used []explain.Image, err error) {
	spare, used, err := j.imagesOf(ctx, cited)
	for err == nil {
		found, err = j.assignment(ctx, cited, both(both(meeting(st.inForce), also), j.moved(used)))
		if found == nil {
			break
		}
		if i := slices.IndexFunc(spare, j.isBrokenBy(found)); i >= 0 {
			used, spare = append(used, spare[i]), slices.Delete(spare, i, i+1)
			continue
		}
		var left bool
		if left, err = j.areImagesLeft(ctx, syntax.LastStage(cited), found); left {
			return found, used, err
		}
		also = both(also, denying(agreeing(j.puzzle.Reported(), found)))
	}
	return nil, used, err
}

// imagesOf returns the images of some rules and steps: those without helpers, and those with.
func (j *judge) imagesOf(ctx context.Context, cited []*syntax.Stmt) (plain, helped []explain.Image, err error) {
	const mostHelped = 200
	l, err := j.likeness(ctx)
	if err != nil {
		return nil, nil, err
	}
	var withHelpers []*syntax.Stmt
	for _, s := range cited {
		image := explain.Image{Of: s}
		if st := j.states[s]; st != nil {
			image.InForce = st.inForce
		} else if syntax.LastStage(cited) != nil {
			continue // the image of a solution meets the rules
		}
		vars := core.Support(meeting(image.InForce, s)(j.exact)...)
		if slices.ContainsFunc(vars, j.isHelper) {
			withHelpers = append(withHelpers, s)
			continue
		}
		views, listed := l.Views(vars, maxViews)
		if !listed {
			return nil, nil, run.ErrTooMany
		}
		for _, image.Move = range views {
			plain = append(plain, image)
		}
	}
	views, listed := l.Views(core.Support(j.exact.Meanings(withHelpers)...), mostHelped)
	if !listed {
		return nil, nil, run.ErrTooMany
	}
	for _, move := range views {
		for _, s := range withHelpers {
			helped = append(helped, explain.Image{Of: s, Move: move})
		}
	}
	return plain, helped, nil
}

func (j *judge) isHelper(x int) bool { return j.puzzle.Unknowns[x].Array.Helper }

// isBrokenBy returns a test of whether an assignment breaks an image.
func (j *judge) isBrokenBy(assignment []int64) func(explain.Image) bool {
	testers := map[*syntax.Stmt]func([]int64) bool{}
	return func(image explain.Image) bool {
		if r := j.exact; testers[image.Of] == nil {
			testers[image.Of] = tester(r.Implies(r.And(r.Meanings(image.InForce)...), r.Meaning(image.Of)))
		}
		moved := image.Move.Image(assignment)
		return j.exact.Puzzle.Admits(moved) && !testers[image.Of](moved)
	}
}

// moved asks for some images. Those by one move share one fresh set of helpers.
func (j *judge) moved(images []explain.Image) question {
	return func(r *load.Reading) (truths []*core.Node) {
		var fresh *core.Rewriter
		for i, image := range images {
			if i == 0 || &image.Move[0] != &images[i-1].Move[0] {
				fresh = j.freshHelpers(r)
			}
			truth := r.Implies(r.And(r.Meanings(image.InForce)...), r.Meaning(image.Of))
			truths = append(truths, imageOf(r, image.Move, fresh.Copy(truth)))
		}
		return truths
	}
}

func (j *judge) freshHelpers(r *load.Reading) *core.Rewriter {
	return &core.Rewriter{Into: r.Builder, Replace: func(n *core.Node) *core.Node {
		if n.Op != core.Var {
			return nil
		} else if !j.isHelper(n.Index) {
			return n
		}
		fresh := r.NewVar(n.Set, true)
		fresh.Large, fresh.Interval = n.Large, n.Interval
		return fresh
	}}
}

// imageOf says that a truth holds after a move, unless that takes some unknown out of its domain.
func imageOf(r *load.Reading, m group.Move, truth *core.Node) *core.Node {
	image := symmetry.NewImage(r.Builder, m)
	var within []*core.Node
	for _, x := range core.Support(truth) {
		if !r.Vars[x].Node.Large {
			within = append(within, r.In(image.Of(x), r.Vars[x].Domain))
		}
	}
	return r.Implies(r.And(within...), r.Truth(image.Rewriter().Copy(truth)))
}

// areImagesLeft reports whether a stage, which may be nil, leaves every image of a solution.
func (j *judge) areImagesLeft(ctx context.Context, stage *syntax.Stmt, solution []int64) (left bool, err error) {
	return stage == nil || j.plain.Class(slices.Clone(solution), func(image []int64) bool {
		var twin []int64
		twin, err = j.solution(ctx, stage, agreeing(j.puzzle.Reported(), image))
		return twin != nil
	}), err
}
