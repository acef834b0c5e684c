package core

import (
	"cmp"
	"context"
	"slices"

	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/unionfind"
)

// Link joins two members of a graph, by their places, when a truth holds.
type Link struct {
	A, B int
	When *Node
}

// Graph is the Global that says that the members which are present are joined by
// the links that hold. Its arguments are whether each member is present, and then the links that may not hold.
type Graph struct {
	edges [][]edge // by member
	size  int
}

type edge struct {
	to   int
	when int // an argument; that of the member itself for a link that always holds
}

// Connected returns whether the present members are joined. Its form does
// not depend on the order of what is given, so that a symmetry maps it to itself.
func (b *Builder) Connected(present []*Node, links []Link) *Node {
	b.Spend(len(present) + len(links))
	args, links := contracted(present, links)
	if len(args) < 2 {
		return b.Int(1)
	}
	g := &Graph{edges: make([][]edge, len(args)), size: len(args) + len(links)}
	shape := []int64{int64(len(args))}
	for _, l := range links {
		there, back := edge{l.B, l.B}, edge{l.A, l.A}
		if !l.When.Is(1) {
			there.when, back.when, args = len(args), len(args), append(args, l.When)
		}
		g.edges[l.A], g.edges[l.B] = append(g.edges[l.A], there), append(g.edges[l.B], back)
		shape = append(shape, int64(l.A), int64(l.B), int64(there.when))
	}
	return b.intern(Node{Op: Call, Routine: g, Index: graphIndex, Table: shape, Args: args})
}

// contracted drops what is absent, makes one member of those that are sure to be joined, and sorts the rest.
func contracted(present []*Node, links []Link) (members []*Node, kept []Link) {
	joined := unionfind.New(len(present))
	for _, l := range links {
		if l.When.Is(1) && present[l.A].Is(1) && present[l.B].Is(1) {
			joined.Join(int32(l.A), int32(l.B))
		}
	}
	var order []int
	for i, p := range present {
		if !p.Is(0) && joined.Find(int32(i)) == int32(i) {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return ByID(present[i], present[j]) })
	place := make([]int, len(present))
	for k, i := range order {
		place[i], members = k, append(members, present[i])
	}
	for _, l := range links {
		a, b := place[joined.Find(int32(l.A))], place[joined.Find(int32(l.B))]
		if a != b && !l.When.Is(0) && !present[l.A].Is(0) && !present[l.B].Is(0) {
			kept = append(kept, Link{min(a, b), max(a, b), l.When})
		}
	}
	slices.SortFunc(kept, func(k, l Link) int { return cmp.Or(k.A-l.A, k.B-l.B, ByID(k.When, l.When)) })
	return members, slices.Compact(kept)
}

func (g *Graph) rebuild(b *Builder, args []*Node) *Node {
	var links []Link
	for a, edges := range g.edges {
		for _, e := range edges {
			if e.to > a && e.when == e.to {
				links = append(links, Link{a, e.to, b.Int(1)})
			} else if e.to > a {
				links = append(links, Link{a, e.to, args[e.when]})
			}
		}
	}
	return b.Connected(args[:len(g.edges)], links)
}

// flood marks and returns the members that can be reached from one, through the arguments that may be true.
func (g *Graph) flood(from int, may func(arg int) bool, reached []bool) []int {
	found := append(make([]int, 0, 32), from)
	reached[from] = true
	for i := 0; i < len(found); i++ {
		for _, e := range g.edges[found[i]] {
			if !reached[e.to] && may(e.to) && may(e.when) {
				reached[e.to], found = true, append(found, e.to)
			}
		}
	}
	return found
}

// Members returns how many of the arguments are members.
func (g *Graph) Members() int { return len(g.edges) }

// Distances returns the fewest links from one member to each, and the number of members where there is no way.
func (g *Graph) Distances(from int) []int {
	steps := slices.Repeat([]int{len(g.edges)}, len(g.edges))
	steps[from] = 0
	for _, a := range g.flood(from, func(int) bool { return true }, make([]bool, len(g.edges))) {
		for _, e := range g.edges[a] {
			steps[e.to] = min(steps[e.to], steps[a]+1)
		}
	}
	return steps
}

// Narrow implements Global.
func (g *Graph) Narrow(args []Interval) bool {
	sure := slices.IndexFunc(args[:len(g.edges)], func(v Interval) bool { return v.Lo.Is(1) })
	if sure < 0 {
		return true
	}
	reached := make([]bool, len(g.edges))
	g.flood(sure, func(arg int) bool { return args[arg].Hi.Is(1) }, reached)
	for i, is := range reached {
		if !is && args[i].Lo.Is(1) {
			return false
		} else if !is {
			args[i] = Interval{}
		}
	}
	return true
}

// Cuts returns, for each piece of a graph that is not connected, some arguments whose values are
// enough to show that: a member in the piece, one outside it, and all that is missing round its edge.
func (g *Graph) Cuts(args []int64) (cuts [][]int) {
	reached, holds := make([]bool, len(g.edges)), func(arg int) bool { return args[arg] == 1 }
	var pieces [][]int
	for i := range g.edges {
		if holds(i) && !reached[i] {
			pieces = append(pieces, g.flood(i, holds, reached))
		}
	}
	slices.SortStableFunc(pieces, func(a, b []int) int { return len(b) - len(a) })
	for k := 0; k < len(pieces) && len(pieces) > 1; k++ {
		other := pieces[exact.Bit(k == 0)][0]
		cuts = append(cuts, append(g.separator(pieces[k], other, holds), pieces[k][0], other))
	}
	return cuts
}

// separator returns the false arguments that close the ways from a piece to a member outside it.
// Its holes, from which that member is out of reach anyway, are left out.
func (g *Graph) separator(piece []int, other int, holds func(arg int) bool) (closed []int) {
	barred, beyond := make([]bool, len(g.edges)), make([]bool, len(g.edges))
	for _, a := range piece {
		barred[a] = true
		for _, e := range g.edges[a] {
			barred[e.to] = barred[e.to] || !holds(e.to)
		}
	}
	g.flood(other, func(arg int) bool { return arg >= len(barred) || !barred[arg] }, beyond)
	leadsOn := func(e edge) bool { return beyond[e.to] }
	for _, a := range piece {
		for _, e := range g.edges[a] {
			if beyond[e.to] {
				closed = append(closed, e.when)
			} else if !holds(e.to) && slices.ContainsFunc(g.edges[e.to], leadsOn) {
				closed = append(closed, e.to)
			}
		}
	}
	return closed
}

// Run implements Routine.
func (g *Graph) Run(_ context.Context, args []int64) (int64, error) { return valueOf(g, args) }

// Over implements Routine.
func (g *Graph) Over(args []Interval) Interval { return boundOf(g, args) }

// Cost implements Routine.
func (g *Graph) Cost() int64 { return min(maxCheapCall, 100+12*int64(g.size)) }
