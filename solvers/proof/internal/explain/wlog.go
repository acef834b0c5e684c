package explain

import (
	"context"
	"slices"
	"strings"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/group"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/solvers/internal/symmetry"
)

// likeness is the symmetries that plainly keep the rules and the answer as they are. A group that is only
// true of the solutions is no reason that a person could give.
type likeness struct {
	*group.Group
	words string // what one does to a solution
}

// likenessOf returns nil if there are none.
func likenessOf(ctx context.Context, p *load.Puzzle, kept []*core.Node) (*likeness, error) {
	const maxUnknowns = 200
	if len(p.Unknowns) > maxUnknowns ||
		!slices.ContainsFunc(p.Symmetry, func(g load.Generator) bool { return g.Moves != nil }) {
		return nil, nil
	}
	prover, err := symmetry.NewProver(ctx, p.Problem(p.Clues), symmetry.Options{Recognise: true, Totals: true})
	if err != nil {
		return nil, err
	}
	var moves []group.Move
	var names []string
	err = prover.Guard(ctx, func() error {
		moves, names = plainMoves(p, prover, kept)
		return nil
	})
	if moves == nil || err != nil {
		return nil, err
	}
	var domains []intset.Set
	for _, v := range p.Builder.Vars {
		domains = append(domains, v.Domain)
	}
	l := &likeness{words: listed(slices.Compact(names), "or")}
	if len(names) > 2 && !strings.Contains(l.words, "`") {
		l.words = "a turn or a reflection"
		if !strings.Contains(strings.Join(names, " "), "mirror") {
			l.words = "a turn"
		}
	}
	l.Group, err = group.New(ctx, domains, moves)
	return l, err
}

func plainMoves(p *load.Puzzle, prover *symmetry.Prover, kept []*core.Node) (moves []group.Move, names []string) {
	for _, g := range p.Symmetry {
		for i, m := range g.Moves {
			if m.MovesValues() || !prover.Proves(m) || !prover.Keeps(m, kept) {
				continue
			}
			name := "the symmetry " + quoted(g.Text)
			if g.Names != nil {
				name = g.Names[i]
			}
			moves, names = append(moves, m), append(names, name)
		}
	}
	return moves, names
}

// withoutLoss returns the step that picks one solution of each class, or nearly, and each of its comparisons.
func (r *reasoner) withoutLoss(l *likeness) (parts []*fact) {
	if l == nil {
		return nil
	}
	f := &fact{shape: rule, reason: symmetric}
	differ := func(orbit []int) bool {
		return slices.ContainsFunc(r.cliquesOf[orbit[0]], func(clique *fact) bool {
			all := !slices.ContainsFunc(orbit, func(y int) bool { return !slices.Contains(clique.members, y) })
			if all && !slices.Contains(f.uses, clique) {
				f.uses = append(f.uses, clique)
			}
			return all
		})
	}
	order, uses := r.puzzle.Reported(), map[int]int{}
	for _, premise := range slices.Concat(r.relations, r.rules) {
		for i := 0; premise.reason == given && i < len(premise.vars()); i++ {
			uses[premise.vars()[i]]++
		}
	}
	slices.SortStableFunc(order, func(x, y int) int { return uses[y] - uses[x] }) // a table draws the busiest first
	f.pins, _ = l.Pins(order, differ)
	r.record(f)
	var truths []*core.Node
	var texts []string
	for _, pin := range f.pins {
		for _, y := range slices.Sorted(slices.Values(pin.Orbit[1:])) {
			x := pin.Orbit[0]
			p := r.record(&fact{
				shape: rule, node: r.b.Lt(r.b.Vars[x].Node, r.b.Vars[y].Node), members: []int{x, y},
				text: r.puzzle.Name(x) + " < " + r.puzzle.Name(y), reason: part, uses: []*fact{f}, silent: true,
			})
			parts, truths, texts = append(parts, p), append(truths, p.node), append(texts, p.text)
		}
	}
	f.node, f.text, f.likeness = r.b.And(truths...), strings.Join(texts, " and "), l
	if slices.ContainsFunc(parts, func(p *fact) bool { return !checkPart(p) }) {
		return nil // comparisons of two values merge, and are no longer its parts
	}
	return parts
}
