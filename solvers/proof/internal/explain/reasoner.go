package explain

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/maths/linear"
	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/model/lower"
)

// reasoner derives facts. Its variables are the puzzle's unknowns, then the commons.
type reasoner struct {
	ctx         context.Context
	puzzle      *load.Puzzle
	b           *core.Builder // it has a variable for each common
	declared    []intset.Set
	commons     []common
	random      *rand.Rand
	work, limit int
	made        int

	relations, cliques, rules []*fact
	columns                   [][]*fact // among relations: those of each sum of numerals
	sums                      []writtenSum
	numerals                  []*lower.Phrase
	lemmas                    []*fact // among relations
	known                     []*fact // by variable: the latest word on its values, or nil
	absurdity                 *fact
	branch                    *branch
	tried                     map[*fact]int // for a premise, how much was known when it last gave nothing
	// arguing is nil while all that is forced is derived, one unknown at a time.
	*arguing
}

func blankReasoner(ctx context.Context, p *load.Puzzle) *reasoner {
	r := &reasoner{
		ctx: ctx, puzzle: p, b: p.Builder.Fork(), limit: maxWork, random: rand.New(rand.NewPCG(1, 1)),
		tried: map[*fact]int{},
	}
	for _, v := range p.Builder.Vars {
		r.declared = append(r.declared, v.Domain)
	}
	r.known = make([]*fact, len(r.declared))
	return r
}

func newReasoner(ctx context.Context, p *load.Puzzle, clues []load.Clue) *reasoner {
	r := blankReasoner(ctx, p)
	for _, c := range clues {
		for _, part := range core.Conjuncts(c.Node) {
			r.take(c, part)
		}
	}
	r.takeRecognised(clues)
	r.nameCommons()
	for _, f := range slices.Clone(r.relations) {
		r.writeInColumns(f)
	}
	r.addTotals()
	return r
}

// addTotals notes what numbers that use up their values add up to, where an equation could use that.
func (r *reasoner) addTotals() {
	for _, clique := range r.cliques {
		summed := func(f *fact) bool {
			return f.isEquation() && f.reason == given && slices.ContainsFunc(f.row.Terms, func(t linear.Term) bool {
				return slices.Contains(clique.members, t.Column)
			})
		}
		pool := domains(func(x int) intset.Set { return r.declared[x] }).union(clique.members)
		if sum, known := core.DistinctTotal(pool, len(clique.members)); known &&
			(r.arguing == nil || r.isNumber(clique.members[0])) &&
			slices.ContainsFunc(r.relations, summed) {
			r.relations = append(r.relations, r.record(&fact{
				shape: relation, row: sumOf(clique.members, sum.Neg()), set: zero, reason: total, uses: []*fact{clique},
			}))
		}
	}
}

func (r *reasoner) record(f *fact) *fact {
	r.made++
	f.serial, f.within, f.tacit = r.made, r.branch, r.arguing != nil
	return f
}

func (r *reasoner) domain(x int) intset.Set {
	if r.known[x] != nil {
		return r.known[x].set
	}
	return r.declared[x]
}

func (r *reasoner) current() domains { return r.domain }

func (r *reasoner) accept(f *fact) {
	switch {
	case f.isAbsurd():
		r.absurdity = f
	case f.shape == listing:
		r.acceptColumns(f)
	case f.shape == values:
		r.note(f)
		r.strikeTaken(f)
	}
}

func (r *reasoner) note(f *fact) { f.before, r.known[f.x] = r.known[f.x], f }

// about returns the facts on the values of some variables.
func (r *reasoner) about(vars ...int) (facts []*fact) {
	for _, x := range vars {
		if r.known[x] != nil {
			facts = append(facts, r.known[x])
		}
	}
	return facts
}

func (r *reasoner) open(vars []int) []int {
	return slices.DeleteFunc(slices.Clone(vars), func(x int) bool { return r.domain(x).Size() == 1 })
}
