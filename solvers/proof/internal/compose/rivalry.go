package compose

import (
	"context"
	"slices"
	"time"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/core/presolve"
	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/sat/cdcl"
	"github.com/teaser/teaser/internal/sat/cnf"
	"github.com/teaser/teaser/solvers/internal/run"
)

// rivalry says whether another answer goes with some of what is true of one solution. It keeps one gini for all those
// questions, which assumes the clues, until that proves slow. Then it asks each afresh, of any engine.
type rivalry struct {
	*load.Offers
	space *run.Space

	clues   []*core.Node // by item
	differs *core.Node

	session  *cnf.Session
	unknowns []*core.Node // as the session has them
	literals map[*core.Node]cdcl.Lit
	isSlow   bool
}

// take turns to a new solution.
func (r *rivalry) take(ctx context.Context, k choice) error {
	agrees, err := r.Agree(ctx, k.solution)
	r.clues = make([]*core.Node, len(k.values))
	for i := 0; i < len(k.values) && err == nil; i++ {
		r.clues[i], err = r.Tell(i, k.values[i])
	}
	if err == nil {
		r.differs = r.Not(agrees)
	}
	return err
}

func (r *rivalry) isUnique(ctx context.Context, told []int) (bool, error) {
	const patience = 500 * time.Millisecond
	truths := []*core.Node{r.differs}
	for _, i := range told {
		truths = append(truths, r.clues[i])
	}
	if !r.isSlow && len(r.Puzzle.Narrowings) == 0 {
		brief, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		rival, err := r.assume(brief, truths)
		if r.isSlow = err != nil; !r.isSlow {
			return rival == nil, nil
		} else if ctx.Err() != nil {
			return false, err
		}
	}
	rival, err := r.space.Find(ctx, r.Builder, truths...)
	return rival == nil && err == nil, err
}

func (r *rivalry) assume(ctx context.Context, truths []*core.Node) ([]int64, error) {
	if r.session == nil {
		if err := r.open(ctx); err != nil {
			return nil, err
		}
	}
	var assumed []cdcl.Lit
	for _, truth := range truths {
		if _, known := r.literals[truth]; !known {
			l, err := r.session.Literal(ctx, func(b *core.Builder) *core.Node { return r.copy(b, truth) })
			if err != nil {
				return nil, err
			}
			r.literals[truth] = l
		}
		assumed = append(assumed, r.literals[truth])
	}
	return r.session.Find(ctx, assumed...)
}

func (r *rivalry) open(ctx context.Context) error {
	p := r.Puzzle.Problem(r.Puzzle.Clues)
	for _, v := range p.Vars {
		p.Kept = append(p.Kept, v.Node)
	}
	simple, err := presolve.Simplify(ctx, p, core.Techniques{})
	if err == nil {
		r.unknowns, r.literals = slices.Clone(simple.Kept), map[*core.Node]cdcl.Lit{}
		r.session, err = cnf.NewSession(ctx, simple)
	}
	return err
}

func (r *rivalry) copy(b *core.Builder, truth *core.Node) *core.Node {
	return b.Truth((&core.Rewriter{Into: b, Replace: func(n *core.Node) *core.Node {
		if n.Op == core.Var {
			return r.unknowns[n.Index]
		}
		return nil
	}}).Copy(truth))
}
