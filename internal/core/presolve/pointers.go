package presolve

import (
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/intset"
)

// A rule such as `mate[mate[p]] = p` says something plain for each value of its index. As clauses
// those cases are far smaller than a number for `mate[mate[p]]`, and many of them turn out false.

// splitPointers replaces each rule that compares what one small variable points to by its cases.
// Just one case applies to any assignment, and there it is the rule, so the solutions stay the same.
func (s *simplifier) splitPointers() (changed bool) {
	rules := s.Rules
	s.Rules = nil
	for _, rule := range rules {
		var p pointing
		if !p.read(rule.Node) || p.pointer == nil {
			s.Rules = append(s.Rules, rule)
			continue
		}
		for v := range p.pointer.Set.Values() {
			for _, part := range core.Conjuncts(p.given(s.Builder, rule.Node, v)) {
				s.Require(s.Implies(s.In(p.pointer, intset.Of(v)), part), rule.Origin)
			}
		}
		changed = true
	}
	return changed
}

// pointing is the top of a rule: its logic and comparisons, down to what they compare.
type pointing struct {
	top     []*core.Node
	pointer *core.Node // the variable that the Elements there follow
}

// read reports whether the top of a rule is small, and has no second pointer.
func (p *pointing) read(n *core.Node) bool {
	const maxTop, maxValues = 40, 1000
	switch {
	case n.Sole() != nil || slices.Contains(p.top, n):
		return true
	case n.Op == core.Element:
		x := n.Args[0].Sole()
		if x == nil || p.pointer != nil && x != p.pointer || x.Set.Size() > core.MaxTabulated ||
			n.NeedsBig() || n.Values().Size() > maxValues || n.Args[0].HasCall() {
			return false
		}
		p.pointer, p.top = x, append(p.top, n)
	case n.Op == core.And || n.Op == core.In || n.Op == core.Sum && len(n.Args) <= 2:
		p.top = append(p.top, n)
		return len(p.top) <= maxTop && !slices.ContainsFunc(n.Args, func(a *core.Node) bool { return !p.read(a) })
	}
	return true
}

// given returns a rule for one value of the pointer.
func (p *pointing) given(b *core.Builder, rule *core.Node, v int64) *core.Node {
	r := &core.Rewriter{Into: b}
	r.Replace = func(n *core.Node) *core.Node {
		switch {
		case n == p.pointer:
			return b.Int(v)
		case n.Sole() == p.pointer:
			return nil
		case !slices.Contains(p.top, n):
			return n
		case n.Op == core.Element:
			return n.Picked(r.Copy(n.Args[0]).K.Int64())
		}
		return nil
	}
	return b.Truth(r.Copy(rule))
}
