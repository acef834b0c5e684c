package core

import (
	"slices"

	"github.com/teaser/teaser/internal/exact"
)

// cliques gives, for a variable, the largest Distinct rule that it is a member of.
type cliques map[*Node]*Node

func (p *Problem) cliques() cliques {
	home := cliques{}
	for _, rule := range p.Rules {
		for _, a := range rule.Node.Args {
			if rule.Node.Op == Distinct && a.Op == Var && (home[a] == nil || len(home[a].Args) < len(rule.Node.Args)) {
				home[a] = rule.Node
			}
		}
	}
	return home
}

// reach bounds a sum, knowing that variables which differ cannot all be at one end.
func (c cliques) reach(sum *Node) (lo, hi int64, tighter bool) {
	if sum.Op != Sum || sum.Large || len(c) == 0 {
		return 0, 0, false
	}
	type team struct {
		rule *Node
		sign int
	}
	teams := map[team][]int{}
	for i, a := range sum.Args {
		if key := (team{c[a], sum.Coefs[i].Sign()}); key.rule != nil {
			teams[key] = append(teams[key], i)
		}
	}
	total := sum.Interval
	for _, places := range teams {
		coefs, domains := make([]exact.Int, len(places)), make([]Domain, len(places))
		for k, i := range places {
			coefs[k], domains[k] = sum.Coefs[i], sum.Args[i].Set
		}
		plain, apart := Reach(coefs, domains, false), Reach(coefs, domains, true)
		total = Interval{total.Lo.Add(apart.Lo.Sub(plain.Lo)), total.Hi.Add(apart.Hi.Sub(plain.Hi))}
	}
	return total.Lo.Int64(), total.Hi.Int64(), total.Lo.Cmp(sum.Lo) > 0 || total.Hi.Cmp(sum.Hi) < 0
}

// Reach bounds a sum of variables whose coefficients have one sign. If they are apart,
// the heaviest takes the most extreme value of their domains, the next the next, and so on.
func Reach(coefs []exact.Int, domains []Domain, apart bool) (total Interval) {
	var ranges []Range
	for i, d := range domains {
		term := Interval{exact.Of(d.Min()), exact.Of(d.Max())}.scaled(coefs[i])
		total, ranges = Interval{total.Lo.Add(term.Lo), total.Hi.Add(term.Hi)}, append(ranges, d...)
	}
	if !apart || len(coefs) < 2 {
		return total
	}
	pool := merge(ranges)
	var low, high exact.Int
	up, down := pool.Min(), pool.Max()
	for _, c := range slices.SortedFunc(slices.Values(coefs), func(a, b exact.Int) int { return b.Abs().Cmp(a.Abs()) }) {
		low, high = low.Add(c.Mul(exact.Of(up))), high.Add(c.Mul(exact.Of(down)))
		up, down = min(pool.Next(up+1), pool.Max()), max(pool.Previous(down-1), pool.Min())
	}
	return Interval{total.Lo.Max(low.Min(high)), total.Hi.Min(low.Max(high))}
}
