package propagate

import (
	"slices"

	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/polling"
)

// start asserts the rules and propagates everything.
func (s *state) start() bool {
	for c := range s.cells {
		if s.cells[c].kind != nil {
			s.wake([]int32{int32(c)})
		}
	}
	for _, root := range s.roots {
		atom, negated := root.Literal()
		if want := 1 - exact.Bit(negated); !s.clip(s.index[atom], want, want) {
			return s.propagateIf(false)
		}
	}
	return s.propagate()
}

func (s *state) wake(list []int32) {
	for _, p := range list {
		if !s.queued[p] {
			s.queued[p] = true
			s.queue[s.cells[p].priority] = append(s.queue[s.cells[p].priority], p)
		}
	}
}

// propagate runs the constraints until none has more to say. If it reports false the
// queue is empty too, and undo restores every cell.
func (s *state) propagate() bool {
	s.floor, s.moves = len(s.trail), 0
	defer func() { s.floor = never }()
	for s.drain() {
		if len(s.calls) == 0 {
			return true
		}
		// Cells are numbered in the order of their rules, and the cheapest of those come first.
		next := slices.Min(s.calls)
		s.calls = slices.DeleteFunc(s.calls, func(c int32) bool { return c == next })
		if !s.call(next) {
			s.failed = next
			s.abandon()
			break
		}
	}
	return false
}

func (s *state) drain() bool {
	for {
		q := 0
		if s.head[0] == len(s.queue[0]) {
			s.queue[0], s.head[0], q = s.queue[0][:0], 0, 1
			if s.head[1] == len(s.queue[1]) {
				s.queue[1], s.head[1] = s.queue[1][:0], 0
				return true
			}
		}
		p := s.queue[q][s.head[q]]
		s.head[q]++
		if s.head[q] > 1<<16 {
			s.queue[q], s.head[q] = slices.Delete(s.queue[q], 0, s.head[q]), 0
		}
		s.queued[p] = false
		s.work += 25 + 6*int64(len(s.cells[p].args))
		if !s.revise(p) || s.Stopped() {
			s.failed = p
			s.abandon()
			return false
		}
	}
}

func (s *state) abandon() {
	s.calls = s.calls[:0]
	for q, queue := range s.queue {
		for _, p := range queue[s.head[q]:] {
			s.queued[p] = false
		}
		s.queue[q], s.head[q] = queue[:0], 0
	}
}

// Stopped reports whether the context has ended, asking it only now and then.
func (s *state) Stopped() bool {
	if s.work-s.polled > 1<<20 {
		s.polled, s.halted = s.work, polling.Err(s.ctx) != nil
	}
	return s.halted
}

// try narrows a cell and propagates.
func (s *state) try(c int32, lo, hi int64) bool {
	s.failed = c
	return s.propagateIf(s.clip(c, lo, hi))
}

func (s *state) propagateIf(alive bool) bool {
	if !alive {
		s.abandon()
	}
	return alive && s.propagate()
}
