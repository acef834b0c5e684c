package core

import (
	"slices"

	"github.com/teaser/teaser/internal/exact"
)

// Step computes one node in int64 registers. The node must not need big numbers.
type Step struct {
	Node  *Node
	Out   int32
	Args  []int32
	Coefs []int64
	K     int64
	op    Op
	base  int64   // the argument's least value
	dense []int64 // the node's value for each of the argument's, where those are few
}

// maxDense bounds the values of an argument for which a Step tabulates its node.
const maxDense = 1 << 12

// NewStep compiles n, given the register of each node.
func NewStep(n *Node, register func(*Node) int32) Step {
	s := Step{Node: n, op: n.Op, K: n.K.Int64()}
	for _, a := range n.Args {
		s.Args = append(s.Args, register(a))
	}
	s.Out = register(n)
	for _, c := range n.Coefs {
		s.Coefs = append(s.Coefs, c.Int64())
	}
	if n.Op == Lookup && n.Set.Max()-n.Set.Min() < maxDense {
		s.base, s.dense = n.Set.Min(), make([]int64, n.Set.Max()-n.Set.Min()+1)
		for i, v := range slices.Collect(n.Set.Values()) {
			s.dense[v-s.base] = n.Table[i]
		}
	}
	return s
}

func flag(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// Value returns the node's value, reading its arguments from the registers.
func (s *Step) Value(r []int64) int64 {
	switch s.op {
	case Sum:
		sum := s.K
		for i, a := range s.Args {
			sum += s.Coefs[i] * r[a]
		}
		return sum
	case Mul, And:
		product := int64(1)
		for _, a := range s.Args {
			product *= r[a]
		}
		return product
	case Div:
		return exact.FloorDiv(r[s.Args[0]], r[s.Args[1]])
	case Mod:
		return exact.FloorMod(r[s.Args[0]], r[s.Args[1]])
	case Max:
		greatest := r[s.Args[0]]
		for _, a := range s.Args[1:] {
			greatest = max(greatest, r[a])
		}
		return greatest
	case In:
		if v, set := r[s.Args[0]], s.Node.Set; len(set) == 1 {
			return flag(uint64(v-set[0].Lo) <= uint64(set[0].Hi-set[0].Lo))
		}
		return flag(s.Node.Set.Has(r[s.Args[0]]))
	case AtMostZero:
		return flag(r[s.Args[0]] <= 0)
	case If:
		return r[s.Args[2-r[s.Args[0]]]]
	case Element:
		return r[s.Args[1+s.Node.Clamp(r[s.Args[0]])]]
	case Distinct:
		for i, a := range s.Args {
			for _, b := range s.Args[:i] {
				if r[a] == r[b] {
					return 0
				}
			}
		}
		return 1
	case Lookup:
		if i := uint64(r[s.Args[0]] - s.base); i < uint64(len(s.dense)) {
			return s.dense[i]
		}
		return s.Node.Entry(r[s.Args[0]])
	case Apply:
		return s.Node.Fn.Of(exact.Of(r[s.Args[0]]), exact.Of(r[s.Args[len(s.Args)-1]])).Int64()
	}
	return s.K
}

// Tape evaluates some nodes under whole assignments. It is not safe for concurrent use.
type Tape struct {
	steps     []Step
	big       []bool // by step: whether it needs big numbers
	register  map[*Node]int32
	small     []int64
	large     []exact.Int
	intervals []Interval
	values    []exact.Int // scratch for Run
	bounds    []Interval  // scratch for Bound
}

// NewTape compiles the nodes below roots.
func NewTape(roots ...*Node) *Tape {
	nodes := Below(roots...)
	t := &Tape{register: make(map[*Node]int32, len(nodes)), small: make([]int64, len(nodes)), large: make([]exact.Int, len(nodes))}
	for i, n := range nodes {
		t.register[n] = int32(i)
		t.steps = append(t.steps, NewStep(n, func(a *Node) int32 { return t.register[a] }))
		t.big = append(t.big, n.NeedsBig())
	}
	return t
}

// Len returns the number of nodes, as a measure of the work in one Run.
func (t *Tape) Len() int { return len(t.steps) }

// Run evaluates every node. The assignment is indexed by variable and lies within the domains.
func (t *Tape) Run(assignment []int64) { t.run(assignment, 0) }

// RunSole is Run for nodes that depend on one variable, which is v.
func (t *Tape) RunSole(v int64) { t.run(nil, v) }

func (t *Tape) run(assignment []int64, sole int64) {
	for i := range t.steps {
		switch s := &t.steps[i]; {
		case s.op == Var && assignment == nil:
			t.small[i] = sole
		case s.op == Var:
			t.small[i] = assignment[s.Node.Index]
		case !t.big[i]:
			t.small[i] = s.Value(t.small)
		default:
			t.values = t.values[:0]
			for _, a := range s.Args {
				t.values = append(t.values, t.at(a))
			}
			t.large[i] = s.Node.Of(t.values)
			t.small[i] = t.large[i].Int64()
		}
	}
}

func (t *Tape) at(register int32) exact.Int {
	if t.big[register] {
		return t.large[register]
	}
	return exact.Of(t.small[register])
}

// Value returns what the last Run found for n.
func (t *Tape) Value(n *Node) exact.Int { return t.at(t.register[n]) }

// Bound returns an interval for the last node, while every variable lies in lo..hi.
func (t *Tape) Bound(lo, hi int64) Interval {
	t.intervals = t.intervals[:0]
	for _, s := range t.steps {
		result := Interval{exact.Of(lo), exact.Of(hi)}
		if s.op != Var {
			t.bounds = t.bounds[:0]
			for _, a := range s.Args {
				t.bounds = append(t.bounds, t.intervals[a])
			}
			result = s.Node.Over(t.bounds)
		}
		t.intervals = append(t.intervals, result)
	}
	return t.intervals[len(t.intervals)-1]
}

// Last returns what the last Run found for the node with the highest ID.
func (t *Tape) Last() int64 { return t.small[len(t.small)-1] }
