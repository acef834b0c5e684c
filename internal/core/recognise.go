package core

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/teaser/teaser/internal/exact"
)

// "These all differ" can be spelt in many ways: pair by pair, as the size of a set, or by
// saying that each value occurs. The engines gain so much from knowing it that it is looked for.

// minRecognised is the fewest variables that are worth making a Distinct of.
const minRecognised = 4

// Recognise returns a problem with the same solutions, in which distinctness is stated as such.
func Recognise(p *Problem) *Problem {
	q := &Problem{Builder: p.Fork()}
	q.Watch = p.Watch
	for _, rule := range p.Rules {
		q.Require(q.plainer(rule.Node), rule.Origin)
	}
	q.recogniseCovers()
	q.recognisePairs()
	return q
}

// plainer rewrites a rule on an absolute value as one on the value, and a count of truths that must be at an end as those truths.
func (b *Builder) plainer(rule *Node) *Node {
	subject, set := rule.Membership()
	if subject.Large || subject.Op != Sum && !subject.IsAbs() {
		return rule
	}
	set = set.Intersect(subject.Values())
	if subject.IsAbs() {
		both := slices.Clone(set)
		for _, r := range set {
			both = append(both, Range{-r.Hi, -r.Lo})
		}
		return b.In(subject.Args[0], merge(both))
	}
	v, single := set.Single()
	if !single || !subject.Lo.Is(v) && !subject.Hi.Is(v) || slices.ContainsFunc(subject.Args, func(a *Node) bool { return !a.IsTruth() || a.Fixed() }) {
		return rule
	}
	truths := slices.Clone(subject.Args)
	for i, c := range subject.Coefs {
		if (c.Sign() > 0) != subject.Hi.Is(v) {
			truths[i] = b.Not(truths[i])
		}
	}
	return b.And(truths...)
}

// occurrences reads a rule as "so many of these variables have this value".
func occurrences(rule *Node) (vars []*Node, value int64, counts Domain) {
	subject, counts := rule.Membership()
	tests, absent := subject.Args, false
	if none, negated := rule.Literal(); negated && none.Op == And {
		tests, absent, counts = none.Args, true, Between(1, Small)
	} else if subject.Op != Sum || !subject.K.Is(0) || slices.ContainsFunc(subject.Coefs, func(c exact.Int) bool { return !c.Is(1) }) {
		return nil, 0, nil
	}
	for i, test := range tests {
		x, set := test.Membership()
		if x.Op != Var || !test.IsTruth() {
			return nil, 0, nil
		}
		if absent {
			set = set.Complement()
		}
		v, single := set.Intersect(x.Set).Single()
		if !single || i > 0 && v != value || slices.Contains(vars, x) {
			return nil, 0, nil
		}
		vars, value = append(vars, x), v
	}
	slices.SortFunc(vars, byID)
	return vars, value, counts
}

// recogniseCovers finds n variables among which each of n values must occur, or none twice.
func (p *Problem) recogniseCovers() {
	type cover struct {
		vars         []*Node
		needed, once []int64
		rules        map[*Node]Domain
		origin       int
	}
	var covers []*cover
	byVars := map[string]*cover{}
	for _, rule := range p.Rules {
		vars, value, counts := occurrences(rule.Node)
		if p.Spend(len(vars)); len(vars) < minRecognised {
			continue
		}
		key := fmt.Sprint(Support(vars...))
		if byVars[key] == nil {
			byVars[key] = &cover{vars: vars, rules: map[*Node]Domain{}, origin: rule.Origin}
			covers = append(covers, byVars[key])
		}
		c := byVars[key]
		if c.rules[rule.Node] = counts; !counts.Has(0) {
			c.needed = append(c.needed, value)
		}
		if counts.Next(2) > int64(len(vars)) {
			c.once = append(c.once, value)
		}
	}
	implied := map[*Node]bool{}
	for _, c := range covers {
		needed := DomainOf(c.needed...)
		full := needed.Size() == int64(len(c.vars))
		if !full && len(Pool(&Node{Args: c.vars}).Without(DomainOf(c.once...))) > 0 {
			continue
		}
		for rule, counts := range c.rules {
			_, value, _ := occurrences(rule)
			implied[rule] = counts.Has(1) && (counts.Has(0) || full && needed.Has(value))
		}
		for i := 0; full && i < len(c.vars); i++ {
			p.Require(p.In(c.vars[i], needed), c.origin)
		}
		p.Require(p.Distinct(c.vars...), c.origin)
	}
	p.Rules = slices.DeleteFunc(p.Rules, func(r Rule) bool { return implied[r.Node] })
}

// gap says that x - y is not by, for x before y.
type gap struct {
	x, y *Node
	by   int64
}

func gapOf(x, y *Node, by int64) gap {
	if x.ID > y.ID {
		return gap{y, x, -by}
	}
	return gap{x, y, by}
}

// forbiddenGaps reads a rule as a few values that the difference of two variables may not take.
func forbiddenGaps(rule *Node) (gaps []gap) {
	const few = 5
	subject, set := rule.Membership()
	if subject.Op != Sum || len(subject.Args) != 2 || subject.Args[0].Op != Var || subject.Args[1].Op != Var ||
		!subject.Coefs[0].Is(1) || !subject.Coefs[1].Is(-1) || !subject.K.Is(0) || subject.Large {
		return nil
	}
	if forbidden := subject.Values().Without(set); forbidden.Size() <= few {
		for by := range forbidden.Values() {
			gaps = append(gaps, gap{subject.Args[0], subject.Args[1], by})
		}
	}
	return gaps
}

// pairs is the forbidden gaps of a problem.
type pairs struct {
	covered map[gap]bool    // has every gap; true once a Distinct says it
	from    map[*Node][]gap // each variable's, turned to start from it
	work    int
}

// recognisePairs finds variables that, each with some constant added, are said pair by pair to differ.
func (p *Problem) recognisePairs() {
	const maxWork = 3_000_000
	g, origins := &pairs{covered: map[gap]bool{}, from: map[*Node][]gap{}}, map[gap]int{}
	for _, rule := range p.Rules {
		for _, e := range forbiddenGaps(rule.Node) {
			g.covered[e], origins[e] = false, rule.Origin
		}
	}
	gaps := slices.SortedFunc(maps.Keys(g.covered), func(e, f gap) int {
		return cmp.Or(cmp.Compare(max(e.by, -e.by), max(f.by, -f.by)), e.x.ID-f.x.ID, e.y.ID-f.y.ID, cmp.Compare(e.by, f.by))
	})
	for _, e := range gaps {
		g.from[e.x], g.from[e.y] = append(g.from[e.x], e), append(g.from[e.y], gap{e.y, e.x, -e.by})
	}
	for _, e := range gaps {
		if p.Spend(1); g.covered[e] || g.work > maxWork {
			continue
		}
		members := g.grow(e)
		if len(members) < minRecognised {
			continue
		}
		shifted := make([]*Node, len(members))
		for i, m := range members {
			shifted[i] = p.Shift(m.y, m.by)
			for _, other := range members[:i] {
				g.covered[gapOf(other.y, m.y, m.by-other.by)] = true
			}
		}
		p.Require(p.Distinct(shifted...), origins[e])
	}
	p.Rules = slices.DeleteFunc(p.Rules, func(r Rule) bool {
		own := forbiddenGaps(r.Node)
		return own != nil && !slices.ContainsFunc(own, func(e gap) bool { return !g.covered[e] })
	})
}

// grow returns variables y whose y + by all differ, starting from the two of a gap. It takes uncovered gaps first.
func (g *pairs) grow(start gap) []gap {
	members := []gap{{start.x, start.x, 0}, start}
	for _, covered := range []bool{false, true} {
		for _, next := range g.from[start.x] {
			clashes := func(m gap) bool {
				g.work++
				_, forbidden := g.covered[gapOf(m.y, next.y, next.by-m.by)]
				return !forbidden
			}
			if g.covered[gapOf(next.x, next.y, next.by)] == covered && !slices.ContainsFunc(members, clashes) {
				members = append(members, next)
			}
		}
	}
	return members
}
