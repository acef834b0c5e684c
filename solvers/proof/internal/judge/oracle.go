package judge

import (
	"context"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/solvers/internal/ask"
	"github.com/teaser/teaser/solvers/internal/run"
	"github.com/teaser/teaser/solvers/proof/internal/endless"
	"github.com/teaser/teaser/solvers/proof/internal/polynomial"
)

// oracle finds assignments and solutions that meet some truths. When it says that there is none, that holds for
// numbers of any size.
type oracle struct {
	puzzle *load.Puzzle
	asker  ask.Asker
	// ranged reads the puzzle as it is solved, where an endless unknown has only some of its values.
	// exact has them all.
	// It is the same if no unknown is endless, and nil if the puzzle cannot be written out so.
	ranged, exact *load.Reading
	spaces        map[*syntax.Stmt]*run.Space // the solutions after each stage; for nil, the last
	plain         *likeness                   // found when first needed
}

func newOracle(ctx context.Context, p *load.Puzzle, jobs int) (*oracle, error) {
	o := &oracle{
		puzzle: p, asker: ask.Asker{Jobs: jobs}, ranged: load.NewReading(p), spaces: map[*syntax.Stmt]*run.Space{},
	}
	if !p.IsEndless() {
		o.exact = o.ranged
	} else if whole, err := p.OfAnySize(ctx); err == nil { // it has loaded once, so any error is a limit
		o.exact = load.NewReading(whole)
	}
	return o, ctx.Err()
}

// question gives some truths, in whichever reading it is put to.
type question func(r *load.Reading) []*core.Node

// meeting asks for the conditions in force, and some rules and steps.
func meeting(inForce []*syntax.Stmt, stmts ...*syntax.Stmt) question {
	return func(r *load.Reading) []*core.Node { return r.Meanings(slices.Concat(inForce, stmts)) }
}

func rules(r *load.Reading) []*core.Node { return r.Puzzle.Problem(r.Puzzle.Clues).Roots() }

func breaking(step *syntax.Stmt) question {
	return func(r *load.Reading) []*core.Node { return []*core.Node{r.Not(r.Asserted(step))} }
}

// agreeing asks for the values that some variables have in an assignment.
func agreeing(vars []int, assignment []int64) question {
	return func(r *load.Reading) (truths []*core.Node) {
		for _, x := range vars {
			truths = append(truths, r.Eq(r.Vars[x].Node, r.Int(assignment[x])))
		}
		return truths
	}
}

func denying(q question) question {
	return func(r *load.Reading) []*core.Node { return []*core.Node{r.Not(r.And(q(r)...))} }
}

func both(p, q question) question {
	return func(r *load.Reading) []*core.Node { return slices.Concat(p(r), q(r)) }
}

func (o *oracle) isUnbounded() bool { return o.puzzle.Unbounded() != nil }

func (o *oracle) space(stage *syntax.Stmt) *run.Space {
	p := o.puzzle
	if stage != nil {
		p = p.After(stage)
	}
	if o.spaces[stage] == nil {
		o.spaces[stage] = run.NewSpace(p, o.asker.Jobs)
	}
	return o.spaces[stage]
}

// addsUp reports whether the equations of a question give a step, or for nil a contradiction, with no search.
func (o *oracle) addsUp(q question, step *syntax.Stmt) bool {
	r := o.exact
	if r == nil {
		return false
	}
	goal := r.Int(0)
	if step != nil {
		goal = r.Asserted(step)
	}
	return polynomial.Follows(slices.Concat(r.Domains, q(r)), goal)
}

// solution returns one that is left after a stage, or after all for nil, and that meets a question.
func (o *oracle) solution(ctx context.Context, stage *syntax.Stmt, q question) ([]int64, error) {
	inRange := func() ([]int64, error) {
		truths := q(o.ranged)
		return o.space(stage).Find(ctx, o.ranged.Builder, truths...)
	}
	if !o.isUnbounded() {
		return inRange()
	}
	found, err := o.anything(ctx, o.exact, both(q, rules))
	stages := o.puzzle.Narrowings
	if stage != nil {
		stages = o.puzzle.After(stage).Narrowings
	}
	if found == nil || len(stages) == 0 {
		return found, err
	}
	// A stage that compares solutions may go otherwise among those that are out of range.
	compares := func(n load.Narrowing) bool { return n.Stmt.Verb != syntax.Keep || n.Stmt.Surveys }
	if !slices.ContainsFunc(stages, compares) {
		if found, err = inRange(); found != nil || err != nil {
			return found, err
		}
	}
	return nil, endless.ErrUndecided
}

// assignment returns one that meets the domains, some citations and a question.
func (o *oracle) assignment(ctx context.Context, cited []*syntax.Stmt, q question) ([]int64, error) {
	stage := syntax.LastStage(cited)
	if stage == nil {
		return o.anything(ctx, o.exact, both(meeting(cited), q))
	}
	// A solution meets the rules anyway.
	steps := slices.DeleteFunc(slices.Clone(cited), func(s *syntax.Stmt) bool { return !s.IsStep() })
	return o.solution(ctx, stage, both(meeting(steps), q))
}

// anything returns an assignment that meets the domains and a question, in a reading that has every value.
func (o *oracle) anything(ctx context.Context, r *load.Reading, q question) ([]int64, error) {
	if r == nil {
		return nil, endless.ErrUndecided
	}
	own := *r // the question may add helpers
	own.Builder = r.Fork()
	var truths []*core.Node
	if err := own.Guard(ctx, func() error { truths = slices.Concat(r.Domains, q(&own)); return nil }); err != nil {
		return nil, err
	}
	found, err := o.find(ctx, own.Builder, truths)
	return found[:min(len(found), len(o.puzzle.Unknowns))], err
}

func (o *oracle) find(ctx context.Context, b *core.Builder, truths []*core.Node) ([]int64, error) {
	if o.puzzle.IsEndless() {
		return endless.Find(ctx, o.asker, b, truths)
	}
	p := &core.Problem{Builder: b}
	for _, n := range truths {
		p.Require(n, 0)
	}
	return o.asker.Find(ctx, p)
}
