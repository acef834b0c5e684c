package search

import (
	"math/bits"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/exact"
)

// Each constraint may remove only values that are in no solution, and must fix its
// cell once its arguments are fixed. All the rest is pruning.
var revisers = map[core.Op]func(*store, int32) bool{
	core.Sum: (*store).reviseSum, core.Mul: (*store).reviseMul, core.Div: (*store).reviseDiv, core.Mod: (*store).reviseMod,
	core.Max: (*store).reviseMax, core.In: (*store).reviseIn, core.AtMostZero: (*store).forward, core.And: (*store).reviseAnd,
	core.If: (*store).reviseIf, core.Element: (*store).reviseElement, core.Distinct: (*store).reviseDistinct,
	core.Lookup: (*store).reviseFunction, core.Apply: (*store).reviseApply,
}

func (s *store) revise(c int32) bool { return s.cells[c].kind(s, c) }

// forward bounds a cell by the bounds of its arguments.
func (s *store) forward(c int32) bool {
	s.intervals = s.intervals[:0]
	for _, a := range s.cells[c].args {
		s.intervals = append(s.intervals, s.interval(a))
	}
	bound := s.cells[c].node.Over(s.intervals)
	s.work += 60
	return s.clip(c, bound.Lo.Int64(), bound.Hi.Int64())
}

func (s *store) reviseLarge(c int32) bool {
	cell := &s.cells[c]
	s.intervals = s.intervals[:0]
	for _, a := range cell.args {
		s.intervals = append(s.intervals, s.interval(a))
	}
	for _, step := range cell.large {
		done := len(s.intervals)
		for _, a := range step.args {
			s.intervals = append(s.intervals, s.intervals[a])
		}
		s.intervals = append(s.intervals[:done], step.node.Over(s.intervals[done:]))
		s.work += 600
	}
	bound := s.intervals[len(s.intervals)-1]
	return s.clip(c, bound.Lo.Int64(), bound.Hi.Int64())
}

func (s *store) reviseIn(c int32) bool {
	cell := &s.cells[c]
	x, set := cell.args[0], cell.node.Set
	if v := set[0].Lo; len(set) == 1 && v == set[0].Hi {
		switch {
		case !s.has(x, v):
			return s.hi[c] == 0 || s.clip(c, 0, 0)
		case s.lo[c] == 1:
			return s.clip(x, v, v)
		case s.hi[c] == 0:
			return s.drop(x, v, 1)
		}
		return !s.fixed(x) || s.clip(c, 1, 1)
	}
	if base := s.cells[x].base; cell.inside != 0 {
		switch values := s.window(x, base); {
		case s.lo[c] == 1:
			return s.drop(x, base, ^cell.inside)
		case s.hi[c] == 0:
			return s.drop(x, base, cell.inside)
		case values&cell.inside == 0:
			return s.clip(c, 0, 0)
		case values&^cell.inside == 0:
			return s.clip(c, 1, 1)
		}
		return true
	}
	switch {
	case s.lo[c] == 1:
		return s.confine(x, set, cell.outside)
	case s.hi[c] == 0:
		return s.confine(x, cell.outside, set)
	}
	if first := set.Next(s.lo[x]); first > s.hi[x] || first == set.Max() && !s.has(x, first) {
		return s.clip(c, 0, 0)
	}
	return cell.outside.Next(s.lo[x]) <= s.hi[x] || s.clip(c, 1, 1)
}

func (s *store) confine(x int32, allowed, excluded core.Domain) bool {
	if !s.clip(x, allowed.Next(s.lo[x]), allowed.Previous(s.hi[x])) {
		return false
	}
	if s.cells[x].word < 0 {
		return true
	}
	for v := excluded.Next(s.lo[x]); v < s.hi[x]; v = excluded.Next(v) {
		run := min(allowed.Next(v)-v, 64)
		if s.work += 20; !s.drop(x, v, span(0, run-1)) {
			return false
		}
		v += run
	}
	return true
}

func (s *store) reviseAnd(c int32) bool {
	cell := &s.cells[c]
	open, last := 0, 0
	for i, a := range cell.args {
		if !s.fixed(a) {
			open, last = open+1, i
		} else if s.lo[a] == cell.coefs[i] {
			return s.clip(c, 0, 0)
		}
	}
	switch {
	case open == 0:
		return s.clip(c, 1, 1)
	case s.lo[c] == 1:
		for i, a := range cell.args {
			if !s.clip(a, 1-cell.coefs[i], 1-cell.coefs[i]) {
				return false
			}
		}
	case s.hi[c] == 0 && open == 1:
		return s.clip(cell.args[last], cell.coefs[last], cell.coefs[last])
	}
	return true
}

func (s *store) reviseIf(c int32) bool {
	args := s.cells[c].args
	condition, a, b := args[0], args[1], args[2]
	switch {
	case s.fixed(condition):
		return s.equate(c, args[2-s.lo[condition]])
	case !s.meets(c, a):
		return s.clip(condition, 0, 0)
	case !s.meets(c, b):
		return s.clip(condition, 1, 1)
	}
	base := s.lo[c]
	return s.clip(c, min(s.lo[a], s.lo[b]), max(s.hi[a], s.hi[b])) && s.drop(c, base, ^(s.window(a, base)|s.window(b, base)))
}

func (s *store) reviseElement(c int32) bool {
	cell := &s.cells[c]
	index, items := cell.args[0], cell.args[1:]
	first, last := cell.node.Clamp(s.lo[index]), cell.node.Clamp(s.hi[index])
	if first == last {
		return s.equate(c, items[first])
	}
	lo, hi, base, reachable := int64(core.Small), int64(-core.Small), s.lo[c], uint64(0)
	for i := first; i <= last; i++ {
		item, alive := items[i], true
		switch {
		case i > first && i < last && !s.has(index, int64(i)):
		case s.meets(c, item):
			lo, hi, reachable = min(lo, s.lo[item]), max(hi, s.hi[item]), reachable|s.window(item, base)
		case i == first:
			alive = s.clip(index, int64(i)+1, core.Small)
		case i == last:
			alive = s.clip(index, -core.Small, int64(i)-1)
		default:
			alive = s.drop(index, int64(i), 1)
		}
		if !alive {
			return false
		}
	}
	return s.clip(c, lo, hi) && s.drop(c, base, ^reachable)
}

func (s *store) reviseMax(c int32) bool {
	lo, hi, reaching, last := int64(-core.Small), int64(-core.Small), 0, c
	for _, a := range s.cells[c].args {
		if !s.clip(a, -core.Small, s.hi[c]) {
			return false
		}
		if lo, hi = max(lo, s.lo[a]), max(hi, s.hi[a]); s.hi[a] >= s.lo[c] {
			reaching, last = reaching+1, a
		}
	}
	return s.clip(c, lo, hi) && (reaching != 1 || s.clip(last, s.lo[c], s.hi[c]))
}

func (s *store) reviseAbs(c int32) bool {
	x := s.cells[c].args[0]
	if !s.clip(c, max(0, s.lo[x], -s.hi[x]), max(s.hi[x], -s.lo[x])) || !s.clip(x, -s.hi[c], s.hi[c]) {
		return false
	}
	if s.hi[c] < 64 {
		values := s.window(c, 0) & (s.window(x, 0) | bits.Reverse64(s.window(x, -63)))
		return s.drop(c, 0, ^values) && s.drop(x, 0, ^values) && s.drop(x, -63, ^bits.Reverse64(values))
	}
	return (s.lo[x] <= -s.lo[c] || s.clip(x, s.lo[c], s.hi[c])) && (s.hi[x] >= s.lo[c] || s.clip(x, -s.hi[c], -s.lo[c]))
}

// maxTried bounds the values of one argument that a function is tried on.
const maxTried = 256

// reviseFunction tries every value of the one open argument, where they are few.
func (s *store) reviseFunction(c int32) bool {
	cell := &s.cells[c]
	x := cell.args[0]
	if other := cell.args[len(cell.args)-1]; s.fixed(x) {
		x = other
	} else if other != x && !s.fixed(other) {
		return s.forward(c)
	}
	if s.fixed(x) {
		v := cell.step.Value(s.lo)
		return s.clip(c, v, v)
	}
	if s.size(x) > maxTried || cell.node.Op == core.Apply && s.hi[x]-s.lo[x] > 32 && !s.fixed(c) {
		return s.forward(c)
	}
	lo, hi, base, reached := int64(core.Small), int64(-core.Small), s.lo[c], uint64(0)
	for from := s.lo[x]; from <= s.hi[x]; from = s.next(x, from+64) {
		own, useless := s.lo[x], uint64(0)
		for w := s.window(x, from); w != 0; w &= w - 1 {
			s.lo[x] = from + int64(bits.TrailingZeros64(w))
			v := cell.step.Value(s.lo)
			if s.work += 12; s.has(c, v) {
				lo, hi, reached = min(lo, v), max(hi, v), reached|1<<uint64(v-base)
			} else {
				useless |= w & -w
			}
		}
		if s.lo[x] = own; !s.drop(x, from, useless) {
			return false
		}
	}
	return s.clip(c, lo, hi) && s.drop(c, base, ^reached)
}

func (s *store) reviseApply(c int32) bool {
	x := s.cells[c].args[0]
	if s.cells[c].node.Fn == core.IsSquare && s.lo[c] == 1 {
		lo, hi := exact.Sqrt(s.lo[x]-1)+flag(s.lo[x] > 0), exact.Sqrt(s.hi[x])
		if s.cells[c].sieved && hi > lo {
			return true // two such sums would creep from square to square, far more slowly than the sieve
		}
		return s.clip(x, lo*lo, hi*hi)
	}
	return s.reviseFunction(c)
}

func (s *store) reviseMul(c int32) bool {
	x, y := s.cells[c].args[0], s.cells[c].args[1]
	if x == y {
		least, most := max(0, s.lo[x], -s.hi[x]), max(s.hi[x], -s.lo[x])
		if !s.clip(c, least*least, most*most) {
			return false
		}
		least, most = exact.Sqrt(s.lo[c]-1)+flag(s.lo[c] > 0), exact.Sqrt(s.hi[c])
		return s.clip(x, -most, most) && (s.lo[x] <= -least || s.clip(x, least, most)) && (s.hi[x] >= least || s.clip(x, -most, -least))
	}
	p, q, r, t := s.lo[x]*s.lo[y], s.lo[x]*s.hi[y], s.hi[x]*s.lo[y], s.hi[x]*s.hi[y]
	s.work += 40
	return s.clip(c, min(p, q, r, t), max(p, q, r, t)) && s.divide(c, x, y) && s.divide(c, y, x)
}

// divide bounds x, given that x * y is the product.
func (s *store) divide(product, x, y int32) bool {
	lo, hi := s.lo[product], s.hi[product]
	if (lo > 0 || hi < 0) && !s.drop(y, 0, 1) {
		return false
	}
	a, b := s.lo[y], s.hi[y]
	switch {
	case a > 0 && lo >= 0:
		return s.clip(x, (lo+b-1)/b, hi/a)
	case a <= 0 && b >= 0:
		return lo <= 0 && hi >= 0 || s.clip(x, -max(hi, -lo), max(hi, -lo))
	}
	return s.clip(x, min(exact.CeilDiv(lo, a), exact.CeilDiv(lo, b), exact.CeilDiv(hi, a), exact.CeilDiv(hi, b)),
		max(exact.FloorDiv(lo, a), exact.FloorDiv(lo, b), exact.FloorDiv(hi, a), exact.FloorDiv(hi, b)))
}

func (s *store) reviseDiv(c int32) bool {
	x, y := s.cells[c].args[0], s.cells[c].args[1]
	if d := s.lo[y]; s.fixed(y) && d > 0 {
		return s.clip(c, exact.FloorDiv(s.lo[x], d), exact.FloorDiv(s.hi[x], d)) && s.clip(x, s.lo[c]*d, s.hi[c]*d+d-1)
	}
	return s.reviseFunction(c)
}

func (s *store) reviseMod(c int32) bool {
	x, y := s.cells[c].args[0], s.cells[c].args[1]
	d := s.lo[y]
	if !s.fixed(y) || d <= 0 || s.fixed(x) || s.narrow(x) && s.cells[x].word >= 0 {
		return s.reviseFunction(c)
	}
	low, high := exact.FloorMod(s.lo[x], d), exact.FloorMod(s.hi[x], d)
	if s.hi[x]-s.lo[x] != high-low { // x passes a multiple of d
		if !s.clip(c, 0, d-1) {
			return false
		}
	} else if !s.clip(c, low, high) {
		return false
	}
	up, down := s.next(c, max(low, s.lo[c])), s.previous(c, min(high, s.hi[c]))
	if up > s.hi[c] {
		up = d + s.lo[c]
	}
	if down < s.lo[c] {
		down = s.hi[c] - d
	}
	return s.clip(x, s.lo[x]+up-low, s.hi[x]+down-high)
}

// maxPoolWindows bounds the values, in words, over which distinctness is done by masks.
const maxPoolWindows = 8

func (s *store) reviseDistinct(c int32) bool {
	cell := &s.cells[c]
	if s.lo[c] == 0 || cell.pool.Hi-cell.pool.Lo >= 64*maxPoolWindows {
		return s.distinctByPairs(c)
	}
	available := 0
	s.masks = s.masks[:0]
	for base := cell.pool.Lo; base <= cell.pool.Hi; base += 64 {
		var taken, once, twice uint64
		for i, a := range cell.args {
			w := s.window(a, base-cell.coefs[i])
			if s.fixed(a) {
				if taken&w != 0 {
					return false
				}
				taken |= w
			}
			twice |= once & w
			once |= w
		}
		for i, a := range cell.args {
			if taken != 0 && !s.fixed(a) && !s.drop(a, base-cell.coefs[i], taken) {
				return false
			}
		}
		s.work += 8 * int64(len(cell.args))
		available += bits.OnesCount64(once)
		s.masks = append(s.masks, once&^twice&^taken)
	}
	if available != len(cell.args) {
		return available > len(cell.args)
	}
	// Every value is needed, so one that only one member can take is that member's.
	for k, lonely := range s.masks {
		for i, a := range cell.args {
			if lonely == 0 {
				break
			}
			base := cell.pool.Lo + 64*int64(k) - cell.coefs[i]
			if own := s.window(a, base) & lonely; own&(own-1) != 0 || own != 0 && !s.keep(a, base, own) {
				return false
			}
		}
	}
	return true
}

func (s *store) distinctByPairs(c int32) bool {
	cell := &s.cells[c]
	allFixed := true
	for i, a := range cell.args {
		if !s.fixed(a) {
			allFixed = false
			continue
		}
		s.work += 4 * int64(len(cell.args))
		for j, b := range cell.args {
			switch v := s.lo[a] + cell.coefs[i] - cell.coefs[j]; {
			case i == j || v < s.lo[b] || v > s.hi[b]:
			case s.fixed(b):
				return s.clip(c, 0, 0)
			case s.lo[c] == 1 && !s.drop(b, v, 1):
				return false
			}
		}
	}
	return !allFixed || s.clip(c, 1, 1)
}
