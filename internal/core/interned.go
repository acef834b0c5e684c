package core

import (
	"encoding/binary"

	"github.com/teaser/teaser/internal/maths/exact"
)

// nodeKey is what tells nodes apart. Most are short, and a map of those has no strings to allocate or chase.
type nodeKey struct {
	short [16]byte // its length, and then its bytes
	long  string
}

func keyOf(data []byte) (key nodeKey) {
	if len(data) >= len(key.short) {
		return nodeKey{long: string(data)}
	}
	key.short[0] = byte(len(data))
	copy(key.short[1:], data)
	return key
}

// interned is the nodes that one builder has made. The zero value has none.
type interned struct {
	short map[[16]byte]*Node
	long  map[string]*Node
	// ranges has, by variable and least value, the first node to say that a small variable is in a range.
	// Those are most of a large puzzle, and come variable by variable, so here they are found without a cache miss.
	ranges map[int][]*Node
}

// rangeOf returns the place among a variable's ranges that a draft would have.
func rangeOf(draft *Node) (x *Node, place int64, is bool) {
	const small = 64
	if draft.Op != In || len(draft.Set) != 1 || draft.Args[0].Op != Var {
		return nil, 0, false
	}
	x = draft.Args[0]
	return x, draft.Set.Min() - x.Set.Min(), x.Set.Max()-x.Set.Min() < small
}

func (t *interned) find(draft *Node, key nodeKey) *Node {
	if x, place, is := rangeOf(draft); is {
		if own := t.ranges[x.ID]; own == nil || own[place] == nil {
			return nil
		} else if own[place].Set[0] == draft.Set[0] {
			return own[place]
		}
	}
	if key.long != "" {
		return t.long[key.long]
	}
	return t.short[key.short]
}

// add takes the node that a draft became. One of a range is never made simpler.
func (t *interned) add(draft *Node, key nodeKey, n *Node) {
	if t.short == nil {
		t.short, t.long, t.ranges = map[[16]byte]*Node{}, map[string]*Node{}, map[int][]*Node{}
	}
	x, place, isRange := rangeOf(draft)
	if isRange && t.ranges[x.ID] == nil {
		t.ranges[x.ID] = make([]*Node, x.Set.Max()-x.Set.Min()+1)
	}
	switch {
	case isRange && t.ranges[x.ID][place] == nil:
		t.ranges[x.ID][place] = n
	case key.long != "":
		t.long[key.long] = n
	default:
		t.short[key.short] = n
	}
}

func appendInt(key []byte, x exact.Int) []byte {
	if x.Within(exact.Small) {
		return binary.AppendVarint(append(key, 0), x.Int64())
	}
	digits := x.Big().Bytes()
	return append(binary.AppendVarint(append(key, byte(2+x.Sign())), int64(len(digits))), digits...)
}

func (n *Node) appendKey(key []byte) []byte {
	key = appendInt(append(key, byte(n.Op), byte(n.Fn)), n.K)
	key = binary.AppendUvarint(key, uint64(len(n.Args)))
	for _, a := range n.Args {
		key = binary.AppendUvarint(key, uint64(a.ID))
	}
	if n.Op == Call {
		key = binary.AppendUvarint(key, uint64(n.Index))
	}
	for _, c := range n.Coefs {
		key = appendInt(key, c)
	}
	for _, v := range n.Table {
		key = binary.AppendVarint(key, v)
	}
	for _, r := range n.Set {
		key = binary.AppendVarint(binary.AppendVarint(key, r.Lo), r.Hi)
	}
	return key
}
