package search

import (
	"slices"

	"github.com/teaser/teaser/internal/core"
)

// part is some variables and all the rules on them.
type part struct {
	vars           []core.Variable // ascending
	rules, implied []*core.Node
}

func (p *part) has(x int) bool {
	_, found := slices.BinarySearchFunc(p.vars, x, func(v core.Variable, x int) int { return v.Node.Index - x })
	return found
}

func leastValues(p *core.Problem) []int64 {
	values := make([]int64, len(p.Vars))
	for i, v := range p.Vars {
		values[i] = v.Domain.Min()
	}
	return values
}

// partition returns the independent parts of a problem, or one part if whole is set,
// and the variables that no rule mentions.
func partition(p *core.Problem, whole bool) (parts []*part, loose []int) {
	leader := map[*core.Node]*core.Node{}
	find := func(n *core.Node) *core.Node {
		for leader[n] != n {
			leader[n] = leader[leader[n]]
			n = leader[n]
		}
		return n
	}
	for _, n := range core.Below(p.Roots()...) {
		leader[n] = n
		for _, a := range n.Args {
			if a.Op != core.Const {
				leader[find(a)] = n
			}
		}
	}
	owner := map[*core.Node]*part{}
	partOf := func(n *core.Node) *part {
		if n = find(n); whole {
			n = nil
		}
		if owner[n] == nil {
			owner[n] = &part{}
			parts = append(parts, owner[n])
		}
		return owner[n]
	}
	for i, v := range p.Vars {
		if v.Node.Op == core.Var && leader[v.Node] != nil {
			home := partOf(v.Node)
			home.vars = append(home.vars, v)
		} else if !v.Hidden && v.Domain.Size() > 1 {
			loose = append(loose, i)
		}
	}
	for _, rule := range p.Roots() {
		if rule.Op != core.Const {
			home := partOf(rule)
			home.rules = append(home.rules, rule)
		}
	}
	for _, n := range p.Implied {
		vars := core.Support(n)
		if first := p.Vars[vars[0]].Node; leader[first] != nil {
			if home := partOf(first); !slices.ContainsFunc(vars, func(x int) bool { return !home.has(x) }) {
				home.implied = append(home.implied, n)
			}
		}
	}
	return parts, loose
}
