package search

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/exact"
)

// What lies below a node depends only on the known parts of the rules that are still
// open. Where many nodes agree on those, a count is worked out once and remembered.

const (
	memoFrom     = 5_000_000 // nanoseconds of search below which it is not tried
	maxMemoKey   = 48        // numbers
	maxMemoBytes = 1 << 28
	memoReview   = 1 << 12 // lookups between judgements of whether a depth pays
	lookupCost   = 20      // in nodes
)

// memoKey is what identifies the rest of the problem at one depth.
type memoKey struct {
	usable bool
	forms  []form
	words  []int32
}

func (l *layout) memoKey(known []bool) (key memoKey) {
	seen := map[string]bool{}
	add := func(f form) (open bool) {
		part := form{terms: slices.DeleteFunc(slices.Clone(f.terms), func(t term) bool { return !known[t.reg] })}
		var text []byte
		for _, t := range part.terms {
			text = binary.AppendVarint(binary.AppendVarint(text, int64(t.reg)), t.coef)
		}
		if open = len(part.terms) < len(f.terms); open && text != nil && !seen[string(text)] {
			seen[string(text)], key.forms = true, append(key.forms, part)
		}
		return open
	}
	// apart makes add see each register on its own, beside one that is open.
	apart := func(regs []int32, open int32) {
		for _, reg := range regs {
			if l.nodes[reg].Op != core.Const {
				add(form{terms: []term{{reg, 1}, {open, 1}}})
			}
		}
	}
	for _, s := range l.sums {
		if !s.implied {
			add(s.form)
		}
	}
	for _, m := range l.members {
		if !add(m.form) {
			continue
		}
		apart(m.pool.members, m.terms[0].reg)
		for word := m.pool.word; word < m.pool.word+int32(m.pool.words); word++ {
			if !slices.Contains(key.words, word) {
				key.words = append(key.words, word)
			}
		}
	}
	for reg, step := range l.steps {
		switch {
		case known[reg]:
		case step.Node.Op == core.Sum:
			add(l.formOf(step.Node))
		default:
			apart(step.Args, int32(reg))
		}
	}
	key.usable = len(key.forms)+len(key.words) <= maxMemoKey
	return key
}

// rememberedCost bounds the cost of counting with a plan when each sub-problem is met only once.
func (l *layout) rememberedCost(finished *draft) (cost Size) {
	const perLookup = 150 // nanoseconds
	live := SizeOf(1)
	for _, d := range finished.path() {
		if key := l.memoKey(d.previous.known); key.usable {
			if states := l.states(key); states.Less(live) {
				live = states
			}
		}
		live = live.Times(d.nodes).Over(d.previous.nodes)
		cost = cost.Plus(live.Scaled(perLookup, 1))
	}
	return cost
}

// states bounds the values that a key can take.
func (l *layout) states(key memoKey) Size {
	states := SizeOf(1)
	for _, f := range key.forms {
		width := SizeOf(1)
		for _, t := range f.terms {
			width = width.Plus(SizeOf(max(t.coef, -t.coef)).Times(SizeOf(l.nodes[t.reg].Hi.Sub(l.nodes[t.reg].Lo).Int64())))
		}
		states = states.Times(width)
	}
	for _, word := range key.words {
		states = states.Times(SizeOf(1 << min(bits.OnesCount64(l.free[word]), 60)))
	}
	return states
}

// inOrderDeclared returns the plan that takes the variables as they were declared, which along
// a list or through a grid keeps few rules open at a time. It returns nil if one is too wide.
func (p *planner) inOrderDeclared() *draft {
	const size = 64
	d := p.root()
	for x, v := range p.vars {
		if v.Hidden || v.Domain.Size() > maxWideTried || p.ctx.Err() != nil {
			return nil
		} else if !d.known[x] {
			d = p.extend(d, int32(x), size)
		}
	}
	return p.polish(d, 4*size)
}

type memo struct {
	tables  []memoTable // by depth
	end     int         // no table from this depth on is in use
	batched bool
	bytes   int
	key     []byte
}

type memoTable struct {
	counts               map[string]exact.Int
	lookups, hits, spent int64 // spent is the nodes below the misses
	bytes                int
}

// remember counts below a depth, using the tables from the depth untouched on.
func (w *walker) remember(depth, untouched int) (total exact.Int) {
	m := &w.memo
	if m.tables == nil {
		m.tables, m.batched = make([]memoTable, len(w.memos)), w.batcher != nil
		for d, key := range w.memos {
			if key.usable && d > 0 {
				m.tables[d].counts, m.end = map[string]exact.Int{}, d+1
			}
		}
	}
	if depth >= m.end {
		return w.countBelow(depth)
	}
	t, key, before := &m.tables[depth], "", w.nodes
	if t.counts != nil && depth >= untouched {
		m.key = append(m.key[:0], 0)
		for i := range w.memos[depth].forms {
			m.key = binary.AppendVarint(m.key, w.memos[depth].forms[i].at(w.values))
		}
		for _, word := range w.memos[depth].words {
			m.key = binary.AppendUvarint(m.key, w.free[depth][word])
		}
		t.lookups++
		if known, found := t.counts[string(m.key)]; found {
			t.hits++
			return known
		}
		key = string(m.key)
	}
	if depth+1 == m.end {
		total = w.countBelow(depth)
	} else {
		w.children(depth, func() bool { total = total.Add(w.remember(depth+1, untouched)); return true })
	}
	if key != "" && !w.done {
		m.record(t, key, total, w.nodes-before)
	}
	return total
}

func (w *walker) countBelow(depth int) exact.Int { return exact.Of(w.walk(depth)) }

func (m *memo) record(t *memoTable, key string, count exact.Int, nodes int64) {
	if t.spent += nodes; m.bytes < maxMemoBytes {
		size := len(key) + 64
		t.counts[key], t.bytes, m.bytes = count, t.bytes+size, m.bytes+size
	}
	if (t.lookups-t.hits)%memoReview == 0 && !m.pays(t) {
		t.counts, m.bytes = nil, m.bytes-t.bytes
		for m.end > 0 && m.tables[m.end-1].counts == nil {
			m.end--
		}
	}
}

// pays judges a table. One that seldom hits costs more than it saves. One that often hits
// stays even if its misses are cheap, because the tables below it may be why they are.
// Batches cannot run above a table, so where there are any the tables together must beat them.
func (m *memo) pays(t *memoTable) bool {
	const batchGain, largeSubtree, modestBytes = 6, 5000, 1 << 23
	misses, gain := t.lookups-t.hits, SizeOf(1)
	for _, other := range m.tables {
		if other.counts != nil && other.hits > 0 {
			gain = gain.Scaled(other.lookups, other.lookups-other.hits)
		}
	}
	if m.batched && gain.Below(batchGain) && (t.spent/misses < largeSubtree || m.bytes > modestBytes) {
		return false
	}
	return t.hits*4 >= t.lookups || t.hits*(t.spent/misses) >= t.lookups*lookupCost
}
