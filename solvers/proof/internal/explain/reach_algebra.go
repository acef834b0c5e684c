package explain

import (
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/model/lower"
	"github.com/teaser/teaser/solvers/proof/internal/polynomial"
)

// reckoner gets to a goal by school algebra. What is known of single unknowns is free to use.
type reckoner struct {
	*reasoner
	free, truths []*core.Node
}

func (r *reasoner) newReckoner() *reckoner {
	k := &reckoner{reasoner: r}
	for _, f := range r.about(r.everyVariable()...) {
		k.free = append(k.free, r.b.In(r.b.Vars[f.x].Node, f.set))
	}
	for _, f := range slices.Concat(r.relations, r.cliques, r.rules) {
		k.truths = append(k.truths, r.clueOf(f).Node)
	}
	return k
}

// show returns the parts of a goal that it cannot. One that a single truth gives is only that in other words, and
// any other is a step.
func (k *reckoner) show(parts []*core.Node) (left []*core.Node, trials int64) {
	steps := 0
	for i, part := range parts {
		if len(left) > maxLineSteps {
			return append(left, parts[i:]...), trials
		}
		switch used, shown := k.truthsFor(part); {
		case !shown || used > 1 && steps == maxLineSteps:
			left = append(left, part)
		case used > maxEquations:
			steps, trials = steps+1, trials+int64(used)
		case used > 1:
			steps, trials = steps+1, trials+1
		}
	}
	return left, trials
}

// truthsFor returns how many truths it takes to show a part.
func (k *reckoner) truthsFor(part *core.Node) (used int, shown bool) {
	const maxInequalities = 4
	if row, set, isLinear := linearOf(part); isLinear {
		row = k.current().substitute(row)
		_, differing := k.bestClique(columnsOf(row))
		if v := k.current().reach(row, differing); set.Covers(v.Lo.Int64(), v.Hi.Int64()) {
			return 1, true
		}
	}
	if used, shown = k.fewest(maxLineTrials, part, polynomial.Follows); !shown {
		used, shown = k.fewest(maxEquations, part, polynomial.FollowsByResidues)
	}
	if shown {
		return used, true
	}
	for _, denial := range k.denials(part) {
		used, shown = k.fewest(maxInequalities, denial, func(truths []*core.Node, denial *core.Node) bool {
			return polynomial.Contradict(append(truths, denial))
		})
		if !shown {
			break
		}
	}
	return used, shown
}

func (k *reckoner) fewest(most int, part *core.Node, follows func([]*core.Node, *core.Node) bool) (int, bool) {
	const maxTruths = 600
	enough := func(some []*core.Node) bool { return follows(slices.Concat(k.free, some), part) }
	if len(k.truths) > maxTruths || !enough(k.truths) {
		return 0, false
	}
	used, few := fewest(k.truths, most, enough)
	return len(used), few
}

// denials returns the ranges in which an inequality fails.
func (k *reckoner) denials(truth *core.Node) []*core.Node {
	subject, set := truth.Membership()
	outside := subject.Values().Without(set)
	if _, _, isEquation := core.Equation(truth); len(outside) > 2 || isEquation && len(outside) > 1 {
		return nil
	} else if len(outside) < 2 {
		return []*core.Node{k.b.Not(truth)}
	}
	return []*core.Node{k.b.In(subject, outside[:1]), k.b.In(subject, outside[1:])}
}

// worksOut reports whether some equations add up to a comparison, though the domains forbid it: "so x is 10" is
// a fair step on the way to "but x is a digit".
func worksOut(b *core.Builder, p *lower.Phrase, equations []*core.Node) bool {
	if !p.Is(2, comparisons...) || p.Args[0].Whole() == nil || p.Args[1].Whole() == nil {
		return false
	}
	gap, known := polynomial.Value(equations, b.Sub(p.Args[0].Num, p.Args[1].Num))
	sign := gap.Sign()
	return known && !isConstant(p.Args[0]) && map[string]bool{
		"=": sign == 0, "!=": sign != 0, "<": sign < 0, "<=": sign <= 0, ">": sign > 0, ">=": sign >= 0,
	}[p.Ops[0]]
}
