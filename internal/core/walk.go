package core

import "slices"

// Below returns the nodes that roots depend on, themselves included, arguments first.
func Below(roots ...*Node) []*Node {
	const many, sparse = 32, 256
	if len(roots) >= many && slices.MaxFunc(roots, ByID).ID < sparse*len(roots) {
		if found := belowMany(roots); found != nil {
			return found
		}
	}
	seen := map[*Node]bool{}
	var found []*Node
	visit := func(list []*Node) {
		for _, n := range list {
			if !seen[n] {
				seen[n], found = true, append(found, n)
			}
		}
	}
	visit(roots)
	for i := 0; i < len(found); i++ {
		visit(found[i].Args)
	}
	slices.SortFunc(found, ByID)
	return found
}

// belowMany is Below for roots that reach a good share of all nodes. It returns nil if it meets
// a stand-in that no builder made, which is numbered after them all.
func belowMany(roots []*Node) []*Node {
	found := make([]*Node, slices.MaxFunc(roots, ByID).ID+1)
	for _, n := range roots {
		found[n.ID] = n
	}
	for id := len(found) - 1; id >= 0; id-- {
		for i := 0; found[id] != nil && i < len(found[id].Args); i++ {
			arg := found[id].Args[i]
			if arg.ID > id {
				return nil
			}
			found[arg.ID] = arg
		}
	}
	return slices.DeleteFunc(found, func(n *Node) bool { return n == nil })
}

// ByID orders nodes by age, arguments first.
func ByID(a, b *Node) int { return a.ID - b.ID }

// Walk visits once each of the nodes that some rules depend on, in no set order. It goes on to a node's
// arguments if visit says so. For a large problem it is quicker than Below, as it reads each node only once.
func (b *Builder) Walk(roots []*Node, visit func(n *Node) (descend bool)) {
	seen, stack := make([]bool, b.count), slices.Clone(roots)
	for len(stack) > 0 {
		n := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if !seen[n.ID] {
			if seen[n.ID] = true; visit(n) {
				stack = append(stack, n.Args...)
			}
		}
	}
}

// Support returns the variables that roots depend on, in ascending order.
func Support(roots ...*Node) []int {
	var vars []int
	for _, n := range Below(roots...) {
		if n.Op == Var {
			vars = append(vars, n.Index)
		}
	}
	slices.Sort(vars)
	return vars
}
