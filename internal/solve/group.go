package solve

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/group"
	"github.com/teaser/teaser/internal/puzzle"
	"github.com/teaser/teaser/internal/search"
	"github.com/teaser/teaser/internal/symmetry"
)

// candidate is a move that may be a symmetry.
type candidate struct {
	generator *puzzle.Generator
	move      group.Move
	name      string
	settled   bool
	breaks    []int64 // a solution whose image is none
}

func (r *run) candidates() (list []*candidate, err error) {
	for i := range r.puzzle.Symmetry {
		g := &r.puzzle.Symmetry[i]
		moves := g.Moves
		if g.Kind == "structure" {
			if moves, err = r.structure(g); err != nil {
				return nil, err
			}
		}
		for k, m := range moves {
			c := &candidate{generator: g, move: m}
			if g.Kind == "auto" {
				c.name = g.Names[k]
			}
			list = append(list, c)
		}
	}
	return list, nil
}

func (r *run) structure(g *puzzle.Generator) ([]group.Move, error) {
	p := r.puzzle.Problem(r.puzzle.Clues)
	p.StopOn(r.ctx)
	prover := symmetry.NewProver(p, false)
	if prover.Columns() > symmetry.MaxStructureColumns {
		return nil, r.puzzle.Source.Errorf(g.Pos, "`structure` takes at most %d unknowns in linear equations, which is the limit", symmetry.MaxStructureColumns)
	}
	var kept []*core.Node
	for _, n := range r.puzzle.Narrowings {
		if n.Costs != nil {
			kept = append(kept, n.Nodes...)
		}
	}
	return prover.Structure(kept, 0), nil
}

func unsettled(list []*candidate) []*candidate {
	return slices.DeleteFunc(slices.Clone(list), func(c *candidate) bool { return c.settled })
}

// decideGroup settles which candidates are symmetries: by the rules if it can, else by one
// solution, else by asking for a counterexample. Where only the list of all solutions can
// tell, it returns that too.
func (r *run) decideGroup(split *Split) (solutions [][]int64, listed bool, err error) {
	all, err := r.candidates()
	if err != nil {
		return nil, false, err
	}
	for _, c := range all {
		c.settled = r.rules().Proves(c.move)
	}
	// The quick ways come first: one solution that is soon found, and then a short list of them all.
	if err := r.tryOneSolution(unsettled(all), true); err != nil {
		return nil, false, err
	}
	const shortList = 5000
	if len(unsettled(all)) > 0 && r.Limit == 0 && !r.NoCuts {
		if solutions, listed, err = r.tryList(unsettled(all), shortList); err != nil {
			return nil, false, err
		}
	}
	if err := r.tryOneSolution(unsettled(all), false); err != nil {
		return nil, false, err
	}
	for _, c := range unsettled(all) {
		if r.problem.HasHidden() || !r.rules().CanDoubt(c.move) {
			if solutions, listed, err = r.tryList(unsettled(all), unlimited); err != nil {
				return nil, false, err
			}
			break
		}
		doubts := r.rules().Doubts(c.move, false)
		c.settled = true
		c.breaks, err = r.asker().Find(r.ctx, r.rules().With(func(b *core.Builder) []*core.Node { return []*core.Node{b.Not(b.And(doubts...))} }))
		if err != nil {
			return nil, false, err
		}
	}
	return solutions, listed, r.adopt(all, split)
}

// tryList settles candidates against all the solutions, if they are at most so many.
func (r *run) tryList(list []*candidate, most int) (solutions [][]int64, listed bool, err error) {
	if most < unlimited {
		// A long search is better done once the group is known, with its progress shown and saved.
		const longSearch = 5_000_000_000
		if plain, err := r.prepare(nil, true); err != nil || !plain.solver.Solutions.Below(int64(most)) || r.durable() && !plain.solver.Cost.Below(longSearch) {
			return nil, false, err
		}
	}
	if solutions, err = r.list(r.problem, most); err == nil {
		r.compare(list, solutions)
	} else if errors.Is(err, ErrTooMany) {
		return nil, false, nil
	}
	return solutions, err == nil, err
}

// tryOneSolution settles the candidates that one solution refutes. With quick, it looks for that only briefly.
func (r *run) tryOneSolution(list []*candidate, quick bool) error {
	const glance = 5_000_000 // nanoseconds of counted work
	if len(list) == 0 || !quick && r.first != nil {
		return nil
	}
	if r.first == nil {
		simple, err := r.simplified()
		if err != nil {
			return err
		}
		finder, outcome := search.NewFinder(simple), search.Undecided
		if quick && (r.Engine != SAT || r.durable()) {
			r.first, outcome = finder.Find(r.ctx, glance)
		} else if !quick {
			r.first, err = r.asker().find(r.ctx, simple, finder)
		}
		if err != nil || quick && outcome == search.Undecided {
			return err
		}
	}
	if r.first == nil {
		for _, c := range list {
			c.settled = true
		}
		r.require(func(b *core.Builder) []*core.Node { return []*core.Node{b.Int(0)} })
		return nil
	}
	r.first = slices.Clone(r.declared(r.first))
	for _, c := range list {
		image := c.move.Image(r.first)
		if image != nil {
			var err error
			if image, err = r.witness(image); err != nil {
				return err
			}
		}
		if image == nil {
			c.settled, c.breaks = true, r.first
		}
	}
	return nil
}

// witness returns a solution that agrees with values on all but the helpers, or nil.
func (r *run) witness(values []int64) ([]int64, error) {
	var exactly search.Cube
	for _, x := range r.puzzle.Reported() {
		if exactly = append(exactly, search.Bound{Var: x, Lo: values[x], Hi: values[x]}); !r.problem.Vars[x].Domain.Has(values[x]) {
			return nil, nil
		}
	}
	if r.problem.HasHidden() {
		return r.asker().Find(r.ctx, r.problem.With(exactly.Rules))
	}
	tape := core.NewTape(r.problem.Roots()...)
	if tape.Run(values); slices.ContainsFunc(r.problem.Rules, func(rule core.Rule) bool { return tape.Value(rule.Node).Is(0) }) {
		return nil, nil
	}
	return values, nil
}

// compare settles candidates against the list of all solutions.
func (r *run) compare(list []*candidate, solutions [][]int64) {
	order := r.order()
	slices.SortFunc(solutions, order)
	image, scratch := make([]int64, len(r.puzzle.Unknowns)), make([]int64, len(r.puzzle.Unknowns))
	for _, c := range list {
		c.settled = true
		for i := 0; i < len(solutions) && c.breaks == nil && r.ctx.Err() == nil; i++ {
			copy(image, solutions[i])
			moved := c.move.Apply(image, scratch)
			if _, found := slices.BinarySearchFunc(solutions, image, order); !moved || !found {
				c.breaks = solutions[i]
			}
		}
	}
}

// order compares solutions by their reported unknowns, in the order declared.
func (r *run) order() func(a, b []int64) int {
	if !r.problem.HasHidden() {
		return slices.Compare[[]int64]
	}
	reported := r.puzzle.Reported()
	return func(a, b []int64) int {
		for _, x := range reported {
			if a[x] != b[x] {
				return slices.Compare(a[x:x+1], b[x:x+1])
			}
		}
		return 0
	}
}

// adopt makes the group of the candidates that hold. One that was named must.
func (r *run) adopt(all []*candidate, split *Split) error {
	if err := r.ctx.Err(); err != nil {
		return err
	}
	for _, c := range all {
		switch g := c.generator; {
		case c.breaks == nil:
			split.Generators = append(split.Generators, c.move)
		case g.Kind == "auto":
		case c.move.Image(c.breaks) == nil:
			return r.puzzle.Source.Errorf(g.Pos, "`%s` needs a permutation of 1 to n, but this is a solution: %s", g.Text, r.puzzle.Show(c.breaks))
		default:
			return r.puzzle.Source.Errorf(g.Pos, "`%s` is no symmetry of this puzzle: it maps the solution %s to %s, which is not one",
				g.Text, r.puzzle.Show(c.breaks), r.puzzle.Show(c.move.Image(c.breaks)))
		}
	}
	if err := r.useGroup(split); err != nil {
		return err
	}
	split.Symmetry = r.describe(all)
	r.result.Symmetry = split.Symmetry
	return nil
}

func (r *run) newGroup(moves []group.Move) (*group.Group, error) {
	domains := make([]core.Domain, len(r.problem.Vars))
	for x, v := range r.problem.Vars {
		domains[x] = v.Domain
	}
	return group.New(r.ctx, domains, moves)
}

func (r *run) useGroup(split *Split) (err error) {
	if r.group, err = r.newGroup(split.Generators); err == nil {
		r.result.Group, r.result.Symmetry = r.group.Order(), split.Symmetry
	}
	return err
}

func (r *run) describe(all []*candidate) string {
	var parts []string
	for i := range r.puzzle.Symmetry {
		g := &r.puzzle.Symmetry[i]
		var holding []string
		for _, c := range all {
			if c.generator == g && c.breaks == nil {
				holding = append(holding, c.name)
			}
		}
		switch {
		case g.Kind == "structure":
			parts = append(parts, "the rearrangements that map the rules onto themselves")
		case g.Kind == "named":
			parts = append(parts, g.Text)
		case len(g.Moves) == 0:
		case len(holding) == len(g.Moves):
			parts = append(parts, fmt.Sprintf("all %d of the %s's symmetries hold", len(g.Moves)+1, g.Outline))
		case len(holding) == 0:
			parts = append(parts, fmt.Sprintf("none of the %s's turns and mirrors holds", g.Outline))
		default:
			parts = append(parts, fmt.Sprintf("%d of the %s's %d symmetries hold: %s", len(holding)+1, g.Outline, len(g.Moves)+1, strings.Join(holding, ", ")))
		}
	}
	if len(parts) == 0 {
		return "none"
	}
	if len(parts) == 1 && r.puzzle.Symmetry[0].Kind == "auto" {
		return parts[0]
	}
	return fmt.Sprintf("a group of order %v, from %s", r.group.Order(), strings.Join(parts, "; "))
}
