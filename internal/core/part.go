package core

import (
	"slices"

	"github.com/teaser/teaser/internal/maths/unionfind"
)

// Part is some variables and all the rules on them.
type Part struct {
	Vars           []Variable // ascending
	Rules, Implied []*Node
	// Techniques is that of its problem.
	Techniques Techniques
}

// Has reports whether the variable x is in the part.
func (p *Part) Has(x int) bool {
	_, found := slices.BinarySearchFunc(p.Vars, x, func(v Variable, x int) int { return v.Node.Index - x })
	return found
}

// HasHidden reports whether any of the part's variables is hidden.
func (p *Part) HasHidden() bool {
	return slices.ContainsFunc(p.Vars, func(v Variable) bool { return v.Hidden })
}

// LeastValues returns the assignment that gives each variable its least value.
func (p *Problem) LeastValues() []int64 {
	values := make([]int64, len(p.Vars))
	for i, v := range p.Vars {
		values[i] = v.Domain.Min()
	}
	return values
}

// Parts returns the independent parts of a simplified problem, or one part if whole is set,
// and the reported variables that no rule mentions.
func (p *Problem) Parts(whole bool) (parts []*Part, loose []int) {
	linked, mentioned := p.links(whole)
	owner := map[int32]*Part{}
	partOf := func(n *Node) *Part {
		root := linked.Find(int32(n.ID))
		if owner[root] == nil {
			owner[root] = &Part{Techniques: p.Techniques}
			parts = append(parts, owner[root])
		}
		return owner[root]
	}
	for i, v := range p.Vars {
		if mentioned[v.Node.ID] {
			home := partOf(v.Node)
			home.Vars = append(home.Vars, v)
		} else if !v.Hidden && v.Domain.Size() > 1 {
			loose = append(loose, i)
		}
	}
	for _, rule := range p.Roots() {
		if rule.Op != Const {
			home := partOf(rule)
			home.Rules = append(home.Rules, rule)
		}
	}
	for _, n := range p.Implied {
		vars := Support(n)
		first := p.Vars[vars[0]].Node
		if mentioned[first.ID] && !slices.ContainsFunc(vars, func(x int) bool { return !partOf(first).Has(x) }) {
			home := partOf(first)
			home.Implied = append(home.Implied, n)
		}
	}
	return parts, loose
}

// links joins the nodes of the rules that share a variable, or all of them, and marks them by ID.
func (p *Problem) links(all bool) (linked unionfind.Forest, mentioned []bool) {
	linked, mentioned = unionfind.New(p.Count()), make([]bool, p.Count())
	for _, n := range Below(p.Roots()...) {
		mentioned[n.ID] = n.Op != Const
		for _, a := range n.Args {
			if a.Op != Const {
				linked.Join(int32(a.ID), int32(n.ID))
			}
		}
		if all {
			linked.Join(0, int32(n.ID))
		}
	}
	return linked, mentioned
}

// Steps returns the places of the variables of each step, if the part tells a story: it has several arrays
// of one length, with an entry for each ball, move or day. Otherwise it returns nil.
func (p *Part) Steps() (steps [][]int32) {
	fewest := int32(8)
	if p.Techniques.Eager {
		fewest = 2
	}
	cells := map[int32]int32{}
	for _, v := range p.Vars {
		if v.Steps >= fewest {
			cells[v.Steps]++
		}
	}
	// The states of a story are one more than its moves.
	var length, most int32
	for _, v := range p.Vars {
		if all := cells[v.Steps] + cells[v.Steps+1]; v.Steps >= fewest && all > most {
			length, most = v.Steps, all
		}
	}
	if 2*most <= 3*length || p.Techniques.NoSteps {
		return nil
	}
	steps = make([][]int32, length+1)
	for x, v := range p.Vars {
		if v.Steps == length || v.Steps == length+1 {
			steps[v.Step-1] = append(steps[v.Step-1], int32(x))
		}
	}
	return steps
}
