package sweep

import (
	"container/heap"
	"slices"

	"github.com/teaser/teaser/internal/core"
)

// Order returns the places of a part's variables, in an order that keeps few rules open.
func Order(p *core.Part) []int32 { return orderFor(p, nil) }

// orderFor is Order with the terms of any cost kept in mind too.
func orderFor(p *core.Part, cost *core.Node) []int32 {
	const maxCompared, margin = 4000, 4 // nodes
	roots := p.Rules
	if cost != nil {
		terms, _, _ := cost.Linear()
		roots = slices.Concat(roots, terms)
	}
	greedy, declared := greedyOrder(p, roots), make([]int32, len(p.Vars))
	for x := range declared {
		declared[x] = int32(x)
	}
	if !p.HasHidden() && p.Techniques.NoSweepOrder {
		return declared
	} else if !p.HasHidden() && !slices.Equal(greedy, declared) && len(core.Below(roots...)) <= maxCompared {
		if s := compile(p, declared, cost); s != nil {
			rival := compile(p, greedy, cost)
			if rival == nil || s.mostStates().Scaled(margin, 1).Less(rival.mostStates()) {
				return declared
			}
		}
	}
	return greedy
}

// andBySteps returns an order, and then that of the part's story if it has another.
func andBySteps(p *core.Part, order []int32) [][]int32 {
	if told := stepByStep(p); told != nil && !slices.Equal(told, order) {
		return [][]int32{order, told}
	}
	return [][]int32{order}
}

// stepByStep returns the order of a story, after the variables that are no part of it, or nil.
func stepByStep(p *core.Part) (order []int32) {
	steps := slices.Concat(p.Steps()...)
	if len(steps) == 0 {
		return nil
	}
	told := slices.Sorted(slices.Values(steps))
	for x := range int32(len(p.Vars)) {
		if _, found := slices.BinarySearch(told, x); !found {
			order = append(order, x)
		}
	}
	return append(order, steps...)
}

// greedyOrder finishes what it has begun: the next variable is one of the node that waits for the fewest.
func greedyOrder(p *core.Part, roots []*core.Node) []int32 {
	supports := supportsOf(p, roots)
	within, open := make([][]int32, len(p.Vars)), make([]int, len(supports))
	for i, support := range supports {
		open[i] = len(support)
		for _, x := range support {
			within[x] = append(within[x], int32(i))
		}
	}
	var order []int32
	var begun waiting
	placed, next := make([]bool, len(p.Vars)), make([]int, len(supports))
	for first := int32(0); len(order) < len(p.Vars); {
		for placed[first] {
			first++
		}
		for len(begun) > 0 && begun[0].open != open[begun[0].node] {
			heap.Pop(&begun)
		}
		x := first
		if len(begun) > 0 {
			x = begun[0].first
		}
		order, placed[x] = append(order, x), true
		for _, i := range within[x] {
			if open[i]--; open[i] > 0 {
				for placed[supports[i][next[i]]] {
					next[i]++
				}
				heap.Push(&begun, wait{i, supports[i][next[i]], open[i]})
			}
		}
	}
	return order
}

// supportsOf returns the places of the variables of each node that has more than its arguments do,
// for as long as that is cheap.
func supportsOf(p *core.Part, roots []*core.Node) (supports [][]int32) {
	budget := 300_000 + 40*len(p.Vars)
	own := map[*core.Node][]int32{}
	for x, v := range p.Vars {
		own[v.Node] = []int32{int32(x)}
	}
	for _, n := range core.Below(roots...) {
		var all, widest []int32
		for _, a := range n.Args {
			if all = append(all, own[a]...); len(own[a]) > len(widest) {
				widest = own[a]
			}
		}
		if budget -= len(all); budget < 0 {
			break
		}
		slices.Sort(all)
		if all = slices.Compact(all); len(all) > len(widest) {
			own[n], supports = all, append(supports, all)
		} else if widest != nil {
			own[n] = widest
		}
	}
	return supports
}

// wait is a node as it once stood, with the first of the variables that it waited for, and their number.
type wait struct {
	node, first int32
	open        int
}

type waiting []wait

func (w waiting) Len() int      { return len(w) }
func (w waiting) Swap(i, j int) { w[i], w[j] = w[j], w[i] }

func (w waiting) Less(i, j int) bool {
	return w[i].open < w[j].open || w[i].open == w[j].open && w[i].first < w[j].first
}

func (w *waiting) Push(x any) {
	entry, _ := x.(wait)
	*w = append(*w, entry)
}

func (w *waiting) Pop() any {
	*w = (*w)[:len(*w)-1]
	return nil
}
