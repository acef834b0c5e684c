package explain

import (
	"math"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/solvers/proof/internal/table"
)

// This file is the checker's part for tables, stages and symmetry. It replays what a step says, and plans nothing.

// citedSieve returns a sieve that knows only what a step cites, or nil if that leaves some variable no value.
func (r *reasoner) citedSieve(f *fact, limit int64) *table.Sieve {
	d, sets := cited(r.declared, f), make([]intset.Set, len(r.declared))
	for x := range sets {
		if sets[x] = d(x); len(sets[x]) == 0 {
			return nil
		}
	}
	return table.NewSieve(r.ctx, sets, limit)
}

func startOf(f *fact) *table.Table {
	if source := f.source(); source != nil {
		return source.table
	}
	return table.Blank()
}

// replay makes a step's moves again, by the clues that it cites alone.
func (r *reasoner) replay(f *fact) (passes []table.Pass, trials int64, ok bool) {
	const workPerTrial, leastWork = 4000, 2_000_000 // so that a citation which is missed ends it soon
	limit := int64(math.MaxInt64)
	if f.trials <= maxTrimmedTrials && !f.settled {
		limit = leastWork + workPerTrial*f.trials
	}
	sieve := r.citedSieve(f, limit)
	if sieve == nil {
		return nil, 0, false
	} else if f.trimmed && !f.settled {
		sieve.MostRows = int(2*f.flow + 1)
	}
	passes, trials, err := sieve.Replay(startOf(f), citedMoves(f))
	r.work += int(sieve.Work / workPerUnit)
	return passes, trials, err == nil && len(passes) > 0
}

func citedMoves(f *fact) []table.Move {
	moves := slices.Clone(f.moves)
	for i := range moves {
		moves[i].Uses = slices.DeleteFunc(slices.Clone(moves[i].Uses), func(use table.Use) bool {
			return !slices.ContainsFunc(f.uses, func(u *fact) bool { return u.clue == use.Clue })
		})
	}
	return moves
}

func (r *reasoner) checkTable(f *fact) (trials int64, follows bool) {
	passes, trials, ok := r.replay(f)
	return trials, ok && passes[len(passes)-1].Out.Equal(f.table)
}

func checkPart(f *fact) bool {
	whole := f.uses[0]
	if whole.shape == listing {
		return slices.Contains(whole.table.Columns, f.x) && subset(whole.table.Values(f.x), f.set)
	}
	return slices.Contains(core.Conjuncts(whole.node), f.node)
}

// checkGoal reports whether a step's truth holds in every row of the table that it cites, or without one outright.
func (r *reasoner) checkGoal(f *fact) bool {
	sieve := r.citedSieve(f, math.MaxInt64)
	return sieve != nil && sieve.Shows(startOf(f), r.clueOf(f))
}

// checkStage also makes sure that the first stage starts from solutions alone, as it compares them with each other.
func (r *reasoner) checkStage(f *fact) bool {
	if !r.hasOnlySolutions(f) {
		return false
	}
	left, err := f.stage.apply(r, f)
	return err == nil && left.Equal(f.table)
}

func (r *reasoner) hasOnlySolutions(f *fact) bool {
	if source := f.source(); source != nil && source.reason == staged {
		return true
	}
	sieve := r.citedSieve(f, math.MaxInt64)
	return sieve != nil && !slices.ContainsFunc(r.clues, func(c *core.Node) bool {
		return !sieve.Shows(startOf(f), table.NewClue(c))
	})
}

// checkPins has each move bring a rival to a pinned place and leave the earlier ones be. So the least of the
// rivals, which all differ, can be brought there. That the moves keep to the rules is the prover's word.
func (r *reasoner) checkPins(f *fact) bool {
	var said []*core.Node
	places := make([]int64, len(r.puzzle.Unknowns))
	for x := range places {
		places[x] = int64(x)
	}
	for i, pin := range f.pins {
		if !citesApart(f, pin.Orbit...) {
			return false
		}
		for k, m := range pin.Moves {
			image, x, y := m.Image(places), pin.Orbit[0], pin.Orbit[k+1]
			for _, earlier := range f.pins[:i] {
				if z := earlier.Orbit[0]; image[z] != int64(z) {
					return false
				}
			}
			if image[x] != int64(y) && image[y] != int64(x) {
				return false
			}
			said = append(said, r.b.Lt(r.b.Vars[x].Node, r.b.Vars[y].Node))
		}
	}
	return r.b.And(said...) == f.node
}

// checkWitness has a solution meet the bound that it gives. The solver has tried it against the rules.
func (r *reasoner) checkWitness(f *fact) bool {
	tape := core.NewTape(f.node)
	tape.Run(f.witness)
	return tape.Value(f.node).Is(1)
}
