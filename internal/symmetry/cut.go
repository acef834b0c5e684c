package symmetry

import (
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/exact"
	"github.com/teaser/teaser/internal/group"
)

// CutKind says what a Cut demands.
type CutKind string

// The kinds of cut.
const (
	Least    CutKind = "least"     // Vars[0] is below each of the other Vars
	SumBelow CutKind = "sum-below" // twice the sum of Vars is below Total
	SumAt    CutKind = "sum-at"    // twice the sum of Vars is Total
	Equal    CutKind = "equal"     // each of Vars has its one of Values
	FixedBy  CutKind = "fixed-by"  // Move changes nothing
	NoLater  CutKind = "no-later"  // Vars, read in order, are no greater than they are after Move
)

// Cut is a rule that keeps only some of the solutions. It is part of the stored formats.
type Cut struct {
	Kind   CutKind    `json:"kind"`
	Vars   []int      `json:"vars,omitempty"`
	Values []int64    `json:"values,omitempty"`
	Total  exact.Int  `json:"total,omitzero"`
	Move   group.Move `json:"move,omitempty"`
}

// Valid reports whether a stored cut makes sense for n variables.
func (c Cut) Valid(n int) bool {
	return slices.Contains([]CutKind{Least, SumBelow, SumAt, Equal, FixedBy, NoLater}, c.Kind) && c.Move.Valid(n) &&
		!slices.ContainsFunc(c.Vars, func(x int) bool { return x < 0 || x >= n }) && (c.Kind != Equal || len(c.Values) == len(c.Vars))
}

// Rules returns the cut as truths.
func (c Cut) Rules(b *core.Builder) (rules []*core.Node) {
	nodes := make([]*core.Node, len(c.Vars))
	for i, x := range c.Vars {
		nodes[i] = b.Vars[x].Node
	}
	image, sameSoFar := NewImage(b, c.Move), b.Int(1)
	for i, n := range nodes {
		switch {
		case c.Kind == Least && i > 0:
			rules = append(rules, b.Lt(nodes[0], n))
		case c.Kind == Equal:
			rules = append(rules, b.Eq(n, b.Int(c.Values[i])))
		case c.Kind == FixedBy:
			rules = append(rules, b.Eq(n, image.Of(c.Vars[i])))
		case c.Kind == NoLater:
			rules = append(rules, b.Implies(sameSoFar, b.Le(n, image.Of(c.Vars[i]))))
			sameSoFar = b.And(sameSoFar, b.Not(b.Distinct(n, image.Of(c.Vars[i]))))
		}
	}
	switch twice := b.Scale(exact.Of(2), b.Add(nodes...)); c.Kind {
	case SumBelow:
		return []*core.Node{b.Lt(twice, b.Const(c.Total))}
	case SumAt:
		return []*core.Node{b.Eq(twice, b.Const(c.Total))}
	}
	return rules
}

func touched(m group.Move) (vars []int) {
	for _, a := range m {
		vars = append(vars, a.Vars...)
	}
	return slices.Compact(slices.Sorted(slices.Values(vars)))
}

// Fixed returns the cuts that keep the solutions which some moves leave as they are.
func Fixed(moves []group.Move) (cuts []Cut) {
	for _, m := range moves {
		cuts = append(cuts, Cut{Kind: FixedBy, Vars: touched(m), Move: m})
	}
	return cuts
}

// Leaders returns cuts that the least member of every class meets (Crawford and others, 1996).
// For a large group they are only some of those, so other members may meet them too.
func (v *Prover) Leaders(g *group.Group) (cuts []Cut) {
	const maxCompared = 40
	var elements []group.Move
	most := len(g.Moves) + 40
	if g.Order().Within(group.MaxListed) {
		most = group.MaxListed
	} else if !g.MovesValues() {
		elements = g.Conjugates(most)
	}
	if len(elements) <= len(g.Moves) {
		elements = g.Sample(most)
	}
	for _, m := range elements {
		image, cut := NewImage(v.Builder, m), Cut{Kind: NoLater, Move: m}
		for _, x := range touched(m) {
			other := image.Of(x)
			// A pair that has been compared the other way round is known to be equal.
			if other.Op == core.Var && other.Index <= x && image.Of(other.Index) == v.Vars[x].Node {
				continue
			}
			cut.Vars = append(cut.Vars, x)
			if len(cut.Vars) == maxCompared || other.Op == core.Var && v.Apart([]int{x, other.Index}) {
				break
			}
		}
		cuts = append(cuts, cut)
	}
	return cuts
}

// Share is the solutions that meet some cuts, standing for all their images. The images
// of one are got by applying, for each stage in turn, one of its moves or none.
type Share struct {
	Cuts   []Cut          `json:"cuts,omitempty"`
	Stages [][]group.Move `json:"stages,omitempty"`
}

// Weight returns the number of solutions that each one of the share stands for.
func (s Share) Weight() exact.Int {
	weight := exact.Of(1)
	for _, stage := range s.Stages {
		weight = weight.Mul(exact.Of(int64(len(stage)) + 1))
	}
	return weight
}

// Pinned divides the solutions by a group of symmetries that moves no values. Where the
// variables of an orbit all differ, just one of them is least, and the group makes each
// as likely. So it is enough to search where the first is, under the moves that fix it.
// rigid says that the share has one solution of each class, and that all classes are full size.
func (v *Prover) Pinned(g *group.Group, order []int) (share Share, rigid bool) {
	pins, rigid := g.Pins(order, v.Apart)
	for _, pin := range slices.Backward(pins) {
		share.Cuts, share.Stages = append(share.Cuts, Cut{Kind: Least, Vars: pin.Orbit}), append(share.Stages, pin.Moves)
	}
	return share, rigid
}

// Halved cuts a share of g further by the complement, if that is a symmetry. The sum over
// an orbit is the same throughout a class of g, and the complement reflects it about its middle.
func (v *Prover) Halved(share Share, g *group.Group, order []int) []Share {
	var complement group.Move
	orbitOf := map[int][]int{}
	for x, variable := range v.Vars {
		complement = append(complement, group.Action{Kind: group.Complement, Vars: []int{x}, Sum: variable.Domain.Min() + variable.Domain.Max()})
		if n := len(complement); n > 1 && complement[n-2].Sum == complement[n-1].Sum {
			complement[n-2].Vars, complement = append(complement[n-2].Vars, x), complement[:n-1]
		}
		orbitOf[x] = []int{x}
	}
	if !v.Proves(complement) {
		return []Share{share}
	}
	for _, orbit := range g.Orbits() {
		for _, x := range orbit {
			orbitOf[x] = orbit
		}
	}
	met := map[int]int{}
	for _, x := range order {
		orbit := orbitOf[x]
		if orbit == nil || v.Vars[x].Hidden {
			continue
		}
		if met[orbit[0]]++; met[orbit[0]] < len(orbit) || !v.Apart(orbit) {
			continue
		}
		sum := v.Int(0)
		for _, y := range orbit {
			sum = v.Add(sum, v.Vars[y].Node)
		}
		if rest, _ := v.equations.Reduce(v.columns.Row(sum, 0)); len(rest.Terms) > 0 {
			total := sum.Lo.Add(sum.Hi)
			return []Share{
				{append(slices.Clip(share.Cuts), Cut{Kind: SumBelow, Vars: orbit, Total: total}), append(slices.Clip(share.Stages), []group.Move{complement})},
				{append(slices.Clip(share.Cuts), Cut{Kind: SumAt, Vars: orbit, Total: total}), share.Stages},
			}
		}
	}
	return []Share{share}
}

// Relabelled gives the first values to the largest set of variables that all differ,
// if any permutation of their values is a symmetry.
func (v *Prover) Relabelled() (share Share) {
	const maxValues = 64
	if len(v.cliques) == 0 {
		return share
	}
	clique := slices.MaxFunc(v.cliques, func(a, b []int) int { return len(a) - len(b) })
	domain := v.Vars[clique[0]].Domain
	var vars []int
	for x, variable := range v.Vars {
		if slices.Equal(variable.Domain, domain) {
			vars = append(vars, x)
		}
	}
	outsider := func(x int) bool { return v.Vars[x].Hidden || !slices.Contains(vars, x) }
	if size := domain.Size(); size > maxValues || size < int64(len(clique)) || slices.ContainsFunc(clique, outsider) {
		return share
	}
	values := slices.Collect(domain.Values())
	swap := func(i, j int) group.Move {
		return group.Move{{Kind: group.Relabel, Vars: vars, Old: []int64{values[i], values[j]}, New: []int64{values[j], values[i]}}}
	}
	if !v.Proves(swap(0, 1)) || !v.Proves(group.Move{{Kind: group.Relabel, Vars: vars, Old: values, New: append(slices.Clone(values[1:]), values[0])}}) {
		return share
	}
	share.Cuts = []Cut{{Kind: Equal, Vars: clique, Values: values[:len(clique)]}}
	for i := len(clique) - 1; i >= 0; i-- {
		var stage []group.Move
		for j := i + 1; j < len(values); j++ {
			stage = append(stage, swap(i, j))
		}
		share.Stages = append(share.Stages, stage)
	}
	return share
}
