// Package propagate searches a part of a problem by narrowing the values that each node may take, and
// choosing as it goes. A Network is the part made ready, a Brancher searches it in full, and a Finder restarts.
package propagate

import (
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/bitmask"
	"github.com/teaser/teaser/internal/maths/intset"
)

// Spans up to which a cell keeps its exact set of values, and not just bounds.
const (
	MaxVariableSet = 1 << 12
	maxNodeSet     = 1 << 8
)

// cell is a node as a variable of its own, with the constraint that defines it.
type cell struct {
	node     *core.Node
	kind     func(s *state, c int32) bool // the constraint; nil for a constant, and most variables
	args     []int32
	coefs    []int64 // of a sum; the offsets of distinct members; 1 for a negated literal
	priority uint8

	word       int32 // where its set of values starts, or -1
	base       int64
	sparse     intset.Set // the domain of a wide variable with gaps
	sparseSize int64

	onAny, onBounds, onFixed []int32    // the constraints to wake
	equalities               []equality // of a variable

	step     core.Step
	inside   uint64       // for In on a narrow cell: its set, from base
	outside  intset.Set   // for In: what is not in its set
	modular  bool         // a sum with coefficients other than ±1
	lopsided bool         // a sum of variables whose values are nearly all odd or all even
	pool     intset.Range // of a Distinct
	large    *core.Unfolded
	curve    *core.Monotone
}

// equality is the cell that says that a variable has one value.
type equality struct {
	value int64
	cell  int32
}

// Network is a part of a problem as cells. It is never changed, so branchers can share it.
type Network struct {
	techniques core.Techniques
	cells      []cell
	index      map[*core.Node]int32
	vars       []int32
	hidden     []bool // by cell: a hidden variable, or a way that depends on one
	choices    [][]way
	steps      [][]int32 // the variables of each, if the part goes step by step
	degree     []int64   // by cell: the rules that a variable is in
	roots      []*core.Node
	initial    []uint64
}

// NewNetwork returns the network of a part.
func NewNetwork(p *core.Part) *Network {
	n := &Network{index: map[*core.Node]int32{}, roots: slices.Concat(p.Rules, p.Implied), techniques: p.Techniques}
	for _, x := range p.Vars {
		n.vars, n.hidden = append(n.vars, n.cellOf(x.Node)), append(n.hidden, x.Hidden)
	}
	n.degree = make([]int64, len(n.vars))
	for _, root := range n.roots {
		subject, _ := root.Membership()
		n.cellOf(subject)
		atom, _ := root.Literal()
		n.cellOf(atom)
	}
	n.countDegrees(p.Rules)
	n.hidden = append(n.hidden, make([]bool, len(n.cells)-len(n.vars))...)
	for _, rule := range p.Rules {
		n.addChoice(rule)
	}
	n.steps = p.Steps() // a variable's cell is its place
	return n
}

// countDegrees counts the rules that each variable is in, for as long as that is cheap.
func (n *Network) countDegrees(rules []*core.Node) {
	budget := 200_000
	for _, rule := range rules {
		for _, node := range core.Below(rule) {
			budget--
			if node.Op == core.Var {
				n.degree[n.index[node]]++
			}
		}
		if budget < 0 {
			return
		}
	}
}

func (n *Network) cellOf(node *core.Node) int32 {
	if c, known := n.index[node]; known {
		return c
	}
	c := cell{node: node, word: -1, base: node.Lo.Int64()}
	n.define(&c)
	width := node.Hi.Int64() - c.base
	if node.Op == core.Var && width >= MaxVariableSet && len(node.Set) > 1 {
		c.sparse, c.sparseSize = node.Set, node.Set.Size()
	} else if width > 1 && (width < maxNodeSet || node.Op == core.Var && width < MaxVariableSet) {
		c.word = int32(len(n.initial))
		n.initial = append(n.initial, make([]uint64, width/64+2)...)
		for v := range node.Values().Values() {
			n.initial[int64(c.word)+(v-c.base)>>6] |= 1 << ((v - c.base) & 63)
		}
	}
	self := int32(len(n.cells))
	if len(n.cells) == cap(n.cells) {
		n.cells = slices.Grow(n.cells, len(n.cells)) // they are large, and append would copy them every quarter
	}
	n.index[node], n.cells = self, append(n.cells, c)
	if c.kind != nil {
		n.watch(self)
	}
	return self
}

func (n *Network) define(c *cell) {
	node := c.node
	switch {
	case node.Op == core.Var || node.Op == core.Const:
		return
	case node.NeedsBig():
		c.kind, c.priority = (*state).reviseLarge, 1
		c.large = core.Unfold(node, func(a *core.Node) bool { return a.Large })
		for _, a := range c.large.Inputs {
			c.args = append(c.args, n.cellOf(a))
		}
		return
	case node.Op == core.Mul && node.Args[0] != node.Args[1] && node.Sole() != nil && !n.techniques.NoCurves:
		if m, is := core.MonotoneOf(node); is {
			c.kind, c.curve, c.args = (*state).reviseMonotone, &m, []int32{n.cellOf(node.Sole())}
			return
		}
	}
	n.addArguments(c)
	c.kind = revisers[node.Op]
	switch node.Op {
	case core.Sum:
		n.defineSum(c)
	case core.In:
		c.outside = node.Args[0].Values().Without(node.Set)
		if base := node.Args[0].Lo.Int64(); node.Args[0].Hi.Int64()-base < 64 {
			for _, r := range node.Set {
				c.inside |= bitmask.Span(r.Lo-base, r.Hi-base)
			}
		}
	case core.Distinct:
		pool := core.Pool(node.Args)
		c.priority, c.pool = 1, intset.Range{Lo: pool.Min(), Hi: pool.Max()}
	case core.Max:
		if node.IsAbs() {
			c.kind = (*state).reviseAbs
		}
	case core.Mul, core.Div, core.Mod, core.Lookup, core.Apply, core.Call:
		c.step = core.NewStep(node, func(a *core.Node) int32 { return n.index[a] })
	}
}

func (n *Network) addArguments(c *cell) {
	node := c.node
	for _, a := range node.Args {
		atom, negated := a.Literal()
		switch {
		case node.Op == core.And && negated:
			c.args, c.coefs = append(c.args, n.cellOf(atom)), append(c.coefs, 1)
		case node.Op == core.Distinct && a.Op == core.Sum && len(a.Args) == 1 && a.Coefs[0].Is(1):
			c.args, c.coefs = append(c.args, n.cellOf(a.Args[0])), append(c.coefs, a.K.Int64())
		case node.IsAbs() && len(c.args) == 1:
		default:
			c.args, c.coefs = append(c.args, n.cellOf(a)), append(c.coefs, 0)
		}
	}
}

func (n *Network) defineSum(c *cell) {
	c.priority, c.lopsided = uint8(min(1, len(c.args)/3)), true
	for i, a := range c.node.Args {
		c.coefs[i] = c.node.Coefs[i].Int64()
		c.modular = c.modular || !c.node.Coefs[i].Abs().Is(1)
		// Gaps between nearly all values are the mark of a list such as the primes.
		c.lopsided = c.lopsided && (i == len(c.args)-1 || a.Op == core.Var && int64(len(a.Set)) > a.Set.Size()*3/4)
	}
	c.lopsided = c.lopsided && len(c.args) > 2
	// The cell itself is the last term, so that the terms add up to -K.
	c.args, c.coefs = append(c.args, int32(len(n.cells))), append(c.coefs, -1)
}

func (n *Network) watch(self int32) {
	c := &n.cells[self]
	op := c.node.Op
	for _, a := range append(slices.Clip(c.args), self) {
		watchers := &n.cells[a].onAny
		switch {
		case op == core.Call && a == self:
			continue // nothing follows from its value
		case a != self && isEquality(c.node, n.cells[a].node) && n.cells[a].word >= 0 && !n.techniques.NoEqualities:
			n.addEquality(a, equality{c.node.Set.Min(), self})
			continue
		case op == core.Call, op == core.Distinct && c.large == nil && c.pool.Hi-c.pool.Lo > int64(len(c.args))*3/2:
			watchers = &n.cells[a].onFixed
		case c.large != nil || op == core.Sum && len(c.args) > 5:
			watchers = &n.cells[a].onBounds
		}
		if len(*watchers) == 0 || (*watchers)[len(*watchers)-1] != self {
			*watchers = append(*watchers, self)
		}
	}
}

// isEquality reports whether a node says that the variable x itself has one value.
func isEquality(node, x *core.Node) bool {
	return node.Op == core.In && node.Args[0] == x && x.Op == core.Var && node.Set.Size() == 1
}

// addEquality leaves it to a variable to tell an equality of its changes. It may have one
// for each of its values, and going through them is far quicker than waking each.
func (n *Network) addEquality(x int32, e equality) {
	c := &n.cells[x]
	if c.equalities == nil {
		c.kind, c.onAny = (*state).reviseEqualities, append(c.onAny, x)
	}
	c.equalities = append(c.equalities, e)
}
