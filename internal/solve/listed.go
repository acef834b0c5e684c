package solve

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/exact"
	"github.com/teaser/teaser/internal/search"
	"github.com/teaser/teaser/internal/symmetry"
)

// This file has the runs that work from a list of solutions.

func (r *run) gathering(split *Split) (*job, error) {
	plain, err := r.prepare(nil, true)
	if err != nil {
		return nil, err
	}
	var shares []symmetry.Share
	// A shard's own optimum is about its own units, which images would leave.
	if r.Shard.Of == 0 {
		if shares, err = r.largerShares(plain.solver); err != nil {
			return nil, err
		}
	}
	if shares == nil {
		shares = []symmetry.Share{{}}
	}
	split.Mode, split.Cases = Gather, weighed(shares, exact.Of(1))
	return r.cut(split, plain)
}

// gather runs a puzzle whose solutions must all be seen before any can be reported.
func (r *run) gather(split *Split) error {
	j, err := r.gathering(split)
	if err != nil {
		return err
	}
	if err := r.boundShard(j); err != nil {
		return err
	}
	return r.execute(j, Work{})
}

// boundShard holds a shard to the best that its own units reach. Merging finds the best of those.
func (r *run) boundShard(j *job) error {
	costs := objectives(r.puzzle)
	if r.Shard.Of == 0 || len(costs) == 0 {
		return nil
	}
	var cubes []search.Cube
	for i, u := range j.Units {
		if r.Shard.owns(i) {
			cubes = append(cubes, u.cube())
		}
	}
	best, err := r.minimum(costs[0], cubes)
	r.holdAt(costs[0], best)
	j.prepared = nil
	return err
}

const unlimited = math.MaxInt

// list returns every solution of a problem on the puzzle's unknowns, or ErrTooMany.
func (r *run) list(p *core.Problem, most int) (_ [][]int64, err error) {
	defer core.Recover(&err)
	inner := newRun(r.ctx, r.puzzle, Options{Engine: r.Engine, Jobs: r.Jobs, Verify: r.Verify, Progress: r.Progress, Techniques: r.Techniques})
	inner.gauge = r.gauge
	if inner.problem = p; p == r.problem {
		inner.simple = r.simple
		if !r.durable() {
			inner.sketch = r.sketch
		}
	}
	j, err := inner.gathering(&Split{})
	if err != nil {
		return nil, err
	}
	e, err := inner.newExecution(j, Work{})
	if err != nil {
		return nil, err
	}
	e.ledger.room = most
	err = e.runUnits()
	r.result.Engine, r.result.Stats = inner.result.Engine, inner.result.Stats
	return valuesOf(e.ledger.Members), err
}

func valuesOf(members []Member) [][]int64 {
	solutions := make([][]int64, len(members))
	for i, m := range members {
		solutions[i] = m.Values
	}
	return solutions
}

func (r *run) finishGathered(members []Member) error {
	solutions, err := r.narrow(valuesOf(members))
	if err != nil {
		return err
	}
	if err := r.groupOf(solutions); err != nil {
		return err
	}
	return r.classify(solutions)
}

// groupOf settles the group from the list of all solutions.
func (r *run) groupOf(solutions [][]int64) error {
	all, err := r.candidates()
	if err != nil {
		return err
	}
	r.compare(all, solutions)
	return r.adopt(all, &Split{})
}

// inMemory returns a collector whose members go straight to the result or the stream.
func (r *run) inMemory() *collector {
	direct := *r
	direct.Shard, direct.Checkpoint = Shard{}, nil
	return direct.newCollector(&ledger{known: map[string]bool{}, keepsMembers: r.Stream == nil, room: unlimited})
}

// classify reports a complete list of solutions.
func (r *run) classify(solutions [][]int64) (err error) {
	c, views := r.inMemory(), r.answerViews()
	for i := 0; i < len(solutions) && err == nil; i++ {
		if size, least := c.classifier.IsLeast(r.ctx, solutions[i]); least {
			err = c.class(solutions[i], size, views)
		} else {
			err = r.ctx.Err()
		}
	}
	if err == nil {
		err = c.flush()
	}
	if found := c.ledger.Tally.solutions(); err == nil && !found.Is(int64(len(solutions))) {
		return internalf("the classes hold %v of %d solutions", found, len(solutions))
	}
	return errors.Join(err, r.report(&c.ledger.Work, err == nil))
}

// hunt tries to reach a small limit with restarts alone, which find the first solutions of a
// large puzzle far sooner than a complete search. It reports nothing unless it gets there.
func (r *run) hunt() (done bool, err error) {
	const maxHunted = 50
	simple, err := r.simplified()
	if err != nil || r.Limit > maxHunted {
		return err != nil, err
	}
	c, finder := r.inMemory(), search.NewFinder(simple)
	var found []Member
	for reached, repeats := int64(0), 0; reached < r.Limit; r.first = nil {
		if r.first == nil {
			if r.first, err = r.asker().find(r.ctx, simple, finder); r.first == nil {
				return true, errors.Join(err, r.report(&Work{}, err == nil))
			}
		}
		m := Member{Values: slices.Clone(r.declared(r.first))}
		if err := c.sample(m.Values); err != nil {
			return true, err
		}
		m.Size = c.classifier.Least(r.ctx, m.Values)
		if slices.ContainsFunc(found, func(old Member) bool { return r.order()(old.Values, m.Values) == 0 }) {
			if repeats++; repeats > 1 || r.Engine == SAT {
				return false, nil
			}
			continue
		}
		if found, reached = append(found, m), reached+1; r.Listing == All {
			reached += min(m.Size.Int64(), r.Limit) - 1
		}
	}
	r.result.Stats.Why = fmt.Sprintf("a limit of %d needs no complete search", r.Limit)
	views := r.answerViews()
	for err = r.ctx.Err(); len(found) > 0 && err == nil; found = found[1:] {
		err = c.class(found[0].Values, found[0].Size, views)
	}
	return true, errors.Join(err, r.report(&c.ledger.Work, false))
}
