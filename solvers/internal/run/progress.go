package run

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/teaser/teaser/internal/maths/exact"
)

// Phase is a part of a run that has units of its own.
type Phase string

// The phases.
const (
	Searching    Phase = ""
	FindingGroup Phase = "group"
	Keeping      Phase = "keep"
)

// Progress is how far a run has got.
type Progress struct {
	Phase       Phase
	Done, Units int
	Skipped     int // of Done, those that a checkpoint supplied
	Solutions   exact.Int
	Best        *Best
}

// gauge follows the executions that are going on, of which there may be one for each engine.
type gauge struct {
	sync.Mutex
	executions []*execution
	tasks      []*task
}

// task is work other than an execution.
type task struct {
	gauge *gauge
	phase Phase
	units int
	done  atomic.Int64
}

// begin works on a nil gauge too.
func (g *gauge) begin(phase Phase, units int) *task {
	t := &task{gauge: g, phase: phase, units: units}
	if g != nil {
		g.Lock()
		defer g.Unlock()
		g.tasks = append(g.tasks, t)
	}
	return t
}

func (t *task) end() {
	if g := t.gauge; g != nil {
		g.Lock()
		defer g.Unlock()
		g.tasks = slices.DeleteFunc(g.tasks, func(other *task) bool { return other == t })
	}
}

func (g *gauge) follow(e *execution) (leave func()) {
	g.Lock()
	defer g.Unlock()
	g.executions = append(g.executions, e)
	return func() {
		g.Lock()
		defer g.Unlock()
		g.executions = slices.DeleteFunc(g.executions, func(other *execution) bool { return other == e })
	}
}

// report calls show from a goroutine of its own, until the function that it returns is called.
func (g *gauge) report(show func(Progress)) (stop func()) {
	done, ticks := make(chan struct{}), time.Tick(200*time.Millisecond)
	go func() {
		for {
			select {
			case done <- struct{}{}:
				return
			case <-ticks:
				show(g.read())
			}
		}
	}()
	return func() { <-done }
}

// read returns the progress of the execution that has met the most solutions, or else of the latest task.
func (g *gauge) read() (best Progress) {
	g.Lock()
	defer g.Unlock()
	for i, e := range g.executions {
		e.ledger.Lock()
		own := Progress{Done: len(e.ledger.Done), Units: e.stats.Units, Skipped: e.stats.Skipped}
		own.Solutions = e.ledger.Tally.Solutions()
		e.ledger.Unlock()
		if i == 0 || own.Solutions.Cmp(best.Solutions) > 0 {
			best = own
		}
	}
	for _, t := range g.tasks {
		if t.phase == Keeping || len(g.executions) == 0 {
			best = Progress{Phase: t.phase, Done: min(int(t.done.Load()), t.units), Units: t.units}
		}
	}
	return best
}
