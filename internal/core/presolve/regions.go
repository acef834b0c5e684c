package presolve

import (
	"slices"

	"github.com/teaser/teaser/internal/core"
)

// A connected region of at most k cells has no two that are k steps apart. The engines
// would learn that only by meeting each way in which the region can fall to pieces.

// boundRegions adds what follows from each rule that some members are connected, and another that counts them.
func (s *simplifier) boundRegions() {
	var regions []core.Rule
	for _, rule := range s.Rules {
		if _, is := rule.Node.Routine.(*core.Graph); is {
			regions = append(regions, rule)
		}
	}
	if regions == nil {
		return
	}
	counts := s.countsByMember()
	for _, rule := range regions {
		graph, _ := rule.Node.Routine.(*core.Graph)
		members := rule.Node.Args[:graph.Members()]
		open := slices.DeleteFunc(slices.Clone(members), func(n *core.Node) bool { return n.Op == core.Const })
		if len(open) == 0 {
			continue
		}
		first, _ := open[0].Literal()
		for _, count := range counts[first] {
			if most, known := s.mostTrue(count, open); known {
				s.keepClose(graph, members, int(most)+len(members)-len(open), rule.Origin)
				break
			}
		}
	}
}

// countsByMember returns the rules on long sums of truths, by each of those.
func (s *simplifier) countsByMember() map[*core.Node][]*core.Node {
	const long = 5
	counts := map[*core.Node][]*core.Node{}
	for _, rule := range s.Rules {
		sum, _ := rule.Node.Membership()
		if sum.Op == core.Sum && len(sum.Args) >= long && !sum.Large {
			for _, a := range sum.Args {
				counts[a] = append(counts[a], rule.Node)
			}
		}
	}
	return counts
}

// mostTrue returns how many of some truths a rule allows at most, if it is about just their number.
func (s *simplifier) mostTrue(rule *core.Node, truths []*core.Node) (most int64, known bool) {
	sum, set := rule.Membership()
	if len(sum.Args) != len(truths) {
		return 0, false
	}
	set = set.Intersect(sum.Values())
	if len(set) == 0 {
		return 0, false
	} else if gap := s.Sub(s.Add(truths...), sum); gap.Op == core.Const {
		return set.Max() + gap.K.Int64(), true
	} else if total := s.Add(s.Add(truths...), sum); total.Op == core.Const {
		return total.K.Int64() - set.Min(), true
	}
	return 0, false
}

// keepClose forbids members that are too far from a sure one, or if there is none, from each other.
func (s *simplifier) keepClose(graph *core.Graph, members []*core.Node, size, origin int) {
	const maxPaired = 250
	sure := slices.ContainsFunc(members, func(n *core.Node) bool { return n.Is(1) })
	for i, from := range members {
		if sure && !from.Is(1) || !sure && len(members) > maxPaired {
			continue
		}
		s.Spend(len(members))
		var absent []*core.Node
		for j, steps := range graph.Distances(i) {
			if steps >= size && (sure || j < i) {
				absent = append(absent, s.Implies(from, s.Not(members[j])))
			}
		}
		s.Require(s.And(absent...), origin)
	}
}
