package search

import (
	"cmp"
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/teaser/teaser/internal/exact"
)

// The planner is a beam search over orders. Each partial plan carries a sample of the
// nodes at its depth; extending it by a level runs that level on the sample, which gives
// the branching there and the next sample (Chen's variant of Knuth's estimate, 1992).

// maxWideTried bounds the domain that a level goes through value by value.
const maxWideTried = 1 << 20

// draft is a plan as far as some level.
type draft struct {
	knowledge
	previous *draft
	level    level
	sample   []particle
	nodes    Size // after this level
	cost     Size // up to and including it
	tried    Size // candidates, likewise
	open     int  // variables not yet known
	guessed  bool // the sample died out before here
}

type particle struct {
	values []int64
	free   []uint64
}

type planner struct {
	*layout
	ctx    context.Context
	random *rand.Rand
	work   int64
	starts []int64
}

func topBit(word uint64) int { return bits.Len64(word) - 1 }

func (p *planner) root() *draft {
	return &draft{knowledge: p.nothingKnown(), sample: []particle{{p.newValues(), p.free}}, nodes: SizeOf(1), open: len(p.vars)}
}

// extend returns d with a level that chooses x, and a sample of at most size nodes.
func (p *planner) extend(d *draft, x int32, size int) *draft {
	next := &draft{previous: d}
	next.level, next.knowledge = p.compile(d.knowledge, x)
	next.open, next.level.batched = d.open-1-len(next.level.forces), p.batchable(&next.level)
	p.work += 3000 + int64(len(p.nodes)) + 400*int64(len(next.level.ops)+len(next.level.clamps)+len(next.level.shifts))
	p.measure(next, size)
	return next
}

// choices is the candidates of one particle: a mask, or a range at a wide level.
type choices struct {
	mask     uint64
	from, to int64 // places in the domain
}

func (p *planner) choicesOf(lv *level, s particle) choices {
	if !lv.wide {
		mask := lv.candidates(s.values, s.free, p.starts)
		return choices{mask: mask, to: int64(bits.OnesCount64(mask))}
	}
	lo, hi := lv.bounds(s.values)
	var c choices
	for _, r := range lv.domain {
		c.from += max(0, min(r.Hi+1, lo)-r.Lo)
		c.to += max(0, min(r.Hi, hi)-r.Lo+1)
	}
	p.work += int64(len(lv.domain))
	c.to = max(c.to, c.from)
	return c
}

// measure runs d's level on the sample before it.
func (p *planner) measure(d *draft, size int) {
	before, lv := d.previous, &d.level
	p.starts = slices.Grow(p.starts[:0], len(lv.shifts))[:len(lv.shifts)]
	entry, each := lv.prices()
	d.cost, d.sample = before.cost.Plus(before.nodes.Scaled(entry, 10)), nil
	if d.guessed = len(before.sample) == 0; d.guessed {
		d.nodes, d.tried, d.cost = before.nodes.Scaled(3, 2), before.tried, d.cost.Plus(before.nodes.Scaled(each, 10))
		return
	}
	ends, total := make([]int64, len(before.sample)), int64(0)
	for i, s := range before.sample {
		c := p.choicesOf(lv, s)
		total += c.to - c.from
		ends[i] = total
	}
	candidates := before.nodes.Scaled(total, int64(len(ends)))
	if d.tried = before.tried; d.open > 0 || !lv.countable {
		d.tried = d.tried.Plus(candidates)
		d.cost = d.cost.Plus(candidates.Scaled(each, 10))
	}
	// A stride that is coprime to the total visits the candidates evenly, each once.
	tried, stride, at := int64(0), total*5/8+1, p.random.Int64N(total+1)
	for total > 0 && exact.GCD(stride, total) > 1 {
		stride++
	}
	var child particle
	width, words := len(p.nodes), len(p.free)
	room := min(total, int64(size))
	values, free := make([]int64, int(room)*width), make([]uint64, int(room)*words)
	for ; tried < min(total, 8*room) && len(d.sample) < size; tried++ {
		at = (at + stride) % total
		i, _ := slices.BinarySearch(ends, at+1)
		parent, n := before.sample[i], len(d.sample)
		c := p.choicesOf(lv, parent)
		x := lv.base + int64(nthBit(c.mask, int(min(ends[i]-at-1, 64))))
		if lv.wide {
			x = lv.domain.At(c.from + ends[i] - at - 1)
		}
		child = particle{values[n*width:][:width], free[n*words:][:words]}
		copy(child.values, parent.values)
		copy(child.free, parent.free)
		if lv.place(x, child.values, child.free, p.starts) {
			d.sample = append(d.sample, child)
		}
	}
	p.work += 2*int64(len(ends))*lv.entryCost() + room*int64(width) + tried*(80+int64(width)+2*lv.entryCost()+2*lv.candidateCost())
	if d.nodes = candidates.Scaled(int64(len(d.sample)), max(tried, 1)); len(d.sample) == 0 {
		// None survived, so count half of one, unless the sample was all that there is.
		d.nodes = before.nodes.Scaled(max(total, 1), 2*int64(len(ends))*max(tried, 1))
	}
}

// promising returns the open variables that may be chosen next, those nearest to
// completing a rule first. Hidden ones wait until all the others are known.
func (p *planner) promising(d *draft, most int) []int32 {
	score := make([]int64, len(p.nodes))
	credit := func(f form, weight int64) {
		open, heaviest := int64(0), int64(1)
		for _, t := range f.terms {
			if !d.known[t.reg] {
				open, heaviest = open+1, max(heaviest, t.coef, -t.coef)
			}
		}
		for _, t := range f.terms {
			if !d.known[t.reg] {
				score[t.reg] += weight / (open * open) * (2 + flag(max(t.coef, -t.coef) == heaviest) + flag(int(open) < len(f.terms)))
			}
		}
		p.work += 4 * int64(len(f.terms))
	}
	for _, s := range p.sums {
		credit(s.form, 1<<18<<(2*flag(s.equation && len(s.terms) > 1)))
	}
	for _, m := range p.members {
		credit(m.form, 1<<14<<(2*flag(len(m.terms) > 1)))
	}
	for reg := len(p.nodes) - 1; reg >= len(p.vars); reg-- {
		open := int64(0)
		for _, a := range p.steps[reg].Args {
			open += flag(!d.known[a])
		}
		for _, a := range p.steps[reg].Args {
			score[a] += score[reg] / max(1, open*open)
		}
		p.work += 10
	}
	var reported, hidden []int32
	for x, v := range p.vars {
		size := v.Domain.Size()
		if score[x] = (score[x] + 1) * 64 / (8 + size); !d.known[x] && v.Hidden {
			hidden = append(hidden, int32(x))
		} else if !d.known[x] {
			reported = append(reported, int32(x))
		}
	}
	if reported == nil {
		reported = hidden
	}
	reported = slices.DeleteFunc(reported, func(x int32) bool { return p.vars[x].Domain.Size() > maxWideTried })
	slices.SortStableFunc(reported, func(a, b int32) int { return cmp.Compare(score[b], score[a]) })
	return reported[:min(most, len(reported))]
}

// outlook is what ranks drafts of one depth: the cost so far, and the nodes still to be expanded.
func (d *draft) outlook() Size { return d.cost.Plus(d.nodes.Scaled(150*flag(d.open > 0), 1)) }

func compareSizes(a, b Size) int { return int(flag(b.Less(a)) - flag(a.Less(b))) }

// beam returns the finished drafts of one search, cheapest first.
func (p *planner) beam(width, branching, size int) (finished []*draft) {
	for front := []*draft{p.root()}; len(front) > 0 && p.ctx.Err() == nil; {
		var next []*draft
		place := map[string]int{}
		for _, d := range front {
			for _, x := range p.promising(d, branching) {
				if p.ctx.Err() != nil {
					return nil
				}
				child := p.extend(d, x, size)
				key := child.key(len(p.vars))
				if i, seen := place[key]; child.open == 0 {
					finished = append(finished, child)
				} else if !seen {
					place[key], next = len(next), append(next, child)
				} else if child.outlook().Less(next[i].outlook()) {
					next[i] = child
				}
				if len(next) > 3*width { // keeps the memory for samples small
					next = best(next, width, place, len(p.vars))
				}
			}
			d.sample = nil
		}
		front = best(next, width, place, len(p.vars))
		for _, d := range finished {
			d.sample = nil
		}
	}
	slices.SortStableFunc(finished, func(a, b *draft) int { return compareSizes(a.cost, b.cost) })
	return finished
}

// best keeps the most hopeful drafts, and indexes them afresh by the variables that they know.
func best(drafts []*draft, width int, place map[string]int, vars int) []*draft {
	slices.SortStableFunc(drafts, func(a, b *draft) int { return compareSizes(a.outlook(), b.outlook()) })
	drafts = slices.Clone(drafts[:min(width, len(drafts))])
	clear(place)
	for i, d := range drafts {
		place[d.key(vars)] = i
	}
	return drafts
}

func (d *draft) key(vars int) string {
	key := make([]byte, vars)
	for v := range key {
		key[v] = byte(flag(d.known[v]))
	}
	return string(key)
}

func (d *draft) path() []*draft {
	var path []*draft
	for ; d.previous != nil; d = d.previous {
		path = append(path, d)
	}
	slices.Reverse(path)
	return path
}

// polish measures a finished draft again with a larger sample, and drops the
// optional checks that hardly prune.
func (p *planner) polish(finished *draft, size int) *draft {
	d, path := p.root(), finished.path()
	for i, old := range path {
		next := &draft{knowledge: old.knowledge, previous: d, level: old.level, open: old.open}
		lv := &next.level
		lv.batched = !slices.ContainsFunc(path[i:], func(d *draft) bool { return !d.level.batched })
		lv.ops = slices.DeleteFunc(slices.Clone(lv.ops), func(o op) bool {
			return o.kind == pairSum && i+1 < len(path) && slices.Contains(o.others, path[i+1].level.x) // the next mask is this test
		})
		p.trim(lv, d.sample[:min(len(d.sample), 200)])
		p.measure(next, size)
		d.sample, d = nil, next
	}
	d.sample = nil
	return d
}

// trim drops each optional check of a level that removes few of a sample's candidates.
func (p *planner) trim(lv *level, sample []particle) {
	const enough = 16
	defer lv.finish()
	if len(sample) < enough {
		return
	}
	p.starts = make([]int64, len(lv.shifts))
	candidates := func() (total int64) {
		for _, s := range sample {
			c := p.choicesOf(lv, s)
			total += c.to - c.from
		}
		p.work += int64(len(sample)) * lv.entryCost()
		return total
	}
	all := candidates()
	for i := len(lv.clamps) - 1; i >= 0; i-- {
		if kept := lv.clamps; kept[i].optional {
			lv.clamps = slices.Delete(slices.Clone(kept), i, i+1)
			if without := candidates(); without*100 > all*108 {
				lv.clamps = kept
			}
		}
	}
	reached, rejected := make([]int, len(lv.ops)), make([]int, len(lv.ops))
	bare, values, free := *lv, p.newValues(), slices.Clone(p.free)
	bare.ops = nil
	for _, s := range sample {
		c := p.choicesOf(lv, s)
		if c.to == c.from {
			continue
		}
		pick := p.random.Int64N(c.to - c.from)
		x := lv.base + int64(nthBit(c.mask, int(min(pick, 64))))
		if lv.wide {
			x = lv.domain.At(c.from + pick)
		}
		copy(values, s.values)
		copy(free, s.free)
		for i, alive := 0, bare.place(x, values, free, p.starts); i < len(lv.ops) && alive; i++ {
			reached[i]++
			alive = lv.ops[i].run(values, free)
			rejected[i] += int(flag(!alive))
		}
	}
	for i := len(lv.ops) - 1; i >= 0; i-- {
		if lv.ops[i].optional && reached[i] >= enough && rejected[i]*12 < reached[i] {
			lv.ops = slices.Delete(lv.ops, i, i+1)
		}
	}
}

// attempt plans with the given effort, from 0. It returns nil if no order covers every variable.
func (p *planner) attempt(effort int) *draft {
	width, branching, size := 1, 1, 24
	if effort > 0 {
		width, branching, size = 1<<(2*effort-2), 2+2*effort*effort, 16+16*effort
	}
	var chosen *draft
	finished := p.beam(width, branching, size)
	for _, d := range finished[:min(len(finished), max(1, 3*effort-2))] {
		if d = p.polish(d, size<<min(effort+1, 6)); chosen == nil || d.cost.Less(chosen.cost) {
			chosen = d
		}
	}
	return chosen
}
