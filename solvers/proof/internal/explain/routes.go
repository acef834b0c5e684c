package explain

import (
	"cmp"
	"errors"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/solvers/proof/internal/table"
)

// opening is a reasoner as it stood at a point where a table could take over.
type opening struct {
	*reasoner
	known, relations []*fact
	sets             []intset.Set
}

// maxOpenings bounds those of one reasoner. The first ones and the latest are kept.
const maxOpenings = 4

func (c *contest) noteOpening(r *reasoner) {
	if r.absurdity != nil || r.lastStanding() != nil {
		return
	}
	o := opening{r, slices.Clone(r.known), slices.Clone(r.relations), r.domainList()}
	own := 0
	for _, old := range c.openings {
		if len(old.relations) == len(o.relations) && slices.EqualFunc(old.sets, o.sets, slices.Equal) {
			return
		} else if old.reasoner == r {
			own++
		}
	}
	if own == maxOpenings || own > 0 && r.paired {
		c.openings = c.openings[:len(c.openings)-1]
	}
	c.openings = append(c.openings, o)
}

// siftAlone notes one more opening, in which each wide unknown has been tried against the rules on it alone.
// A table then pairs the few values that are left, and not the many.
func (c *contest) siftAlone(r *reasoner) {
	const mostValues, work = 400_000, 60_000_000
	if r.absurdity != nil || r.lastStanding() != nil || len(r.open(r.variables())) < 2 {
		return
	}
	sieve, sifted := table.NewSieve(r.ctx, r.domainList(), work), false
	for _, x := range r.open(r.variables()) {
		var task table.Task
		for _, premise := range r.premises() {
			if slices.Equal(r.open(premise.vars()), []int{x}) {
				task.Clues = append(task.Clues, r.clueOf(premise))
			}
		}
		if task.Clues == nil || r.domain(x).Size() > mostValues || r.absurdity != nil || r.lastStanding() != nil {
			continue
		}
		sieve = table.NewSieve(r.ctx, r.domainList(), sieve.Limit-sieve.Work)
		if step, err := sieve.Follow(task, []int{x}); err == nil && step.Moves != nil &&
			int64(step.Out.Len()) < r.domain(x).Size() {
			r.accept(r.record(r.tableFact(step, nil)))
			sifted = true
		}
	}
	if r.absurdity != nil {
		c.enter(r, r.absurdity)
	} else if sifted {
		c.noteOpening(r)
	}
}

// course is a table's task from one opening, with the best route found for it.
type course struct {
	opening
	task     table.Task
	stages   []*stage // to follow it
	route    *table.Route
	effort   int64 // of the whole argument
	planning int64 // the work of its last search
}

// The work of planning is counted, in units of about 10 ns. The less has been achieved, the more is spent.
const (
	handWork     = 25_000_000  // once there is an argument by hand
	computerWork = 200_000_000 // once there is any
	mostWork     = 450_000_000
	polishWork   = 6_000_000
	// widening is about how much more each search takes than the one before.
	widening = 6
	// mostTrials is those of the longest table that is made.
	mostTrials = 3_000_000
)

var searches = []table.Search{
	{Width: 1, Sample: 16},
	{Width: 3, Sample: 32},
	{Width: 8, Sample: 64},
	{Width: 24, Sample: 128},
	{Width: 60, Sample: 300},
}

func (c *contest) workLeft() int64 {
	switch {
	case c.brief || c.isByHand():
		return handWork - c.spent
	case c.best != nil:
		return computerWork - c.spent
	}
	return mostWork - c.spent
}

// byTables plans a table from each opening, and then harder from those that did best.
func (c *contest) byTables() error {
	courses, err := c.courses()
	for round := 0; round < len(searches) && err == nil && len(courses) > 0; round++ {
		for i, k := range courses {
			if limit := c.workLeft(); err == nil && (limit > widening*k.planning/2 || round == 0 && i == 0) {
				err = c.plan(k, searches[round], max(limit/int64(min(2, len(courses)-i)), handWork/2))
			}
		}
		slices.SortStableFunc(courses, func(a, b *course) int { return cmp.Compare(a.effort, b.effort) })
		courses = courses[:min(len(courses), max(2, 6-2*round))]
	}
	for _, k := range courses[:min(len(courses), 2)] {
		if err == nil && k.route != nil && k.effort < 2*table.ComputerEffort {
			k.route = k.sieve(polishWork).Polish(k.task, k.route)
			err = c.finish(k)
		}
	}
	return err
}

func (c *contest) courses() (courses []*course, err error) {
	for _, o := range slices.Backward(c.openings) {
		o.restore()
		pins := o.withoutLoss(c.likeness)
		if c.stages == nil {
			courses = append(courses, c.newCourse(o, pins, c.goalOf(o.reasoner), nil))
			continue
		}
		courses = append(courses, c.newCourse(o, nil, nil, c.stages))
		if c.aim.best == nil {
			continue
		}
		bound, err := o.attain(c.aim.best, c.stages)
		if err != nil {
			return nil, err
		} else if bound != nil {
			courses = append(courses, c.newCourse(o, append(pins, bound), c.goalOf(o.reasoner), nil))
		}
	}
	return courses, nil
}

func (o opening) restore() { o.reasoner.known, o.reasoner.relations = o.known, o.relations }

func (o opening) sieve(limit int64) *table.Sieve {
	return table.NewSieve(o.ctx, o.sets, limit)
}

func (c *contest) newCourse(o opening, more []*fact, goal *core.Node, stages []*stage) *course {
	const unplanned = 1 << 60
	k := &course{opening: o, stages: stages, effort: unplanned}
	for _, f := range slices.Concat(o.cliques, o.relations, o.rules, more) {
		clue := o.clueOf(f)
		if f.shape == relation && f.reason != given {
			clue.Derived, clue.Price = true, effortOf(f)
		}
		k.task.Clues = append(k.task.Clues, clue)
	}
	if goal != nil {
		k.task.Goal = table.NewClue(goal)
		return k
	}
	k.task.Wanted = slices.Clone(c.wanted)
	for _, s := range stages {
		k.task.Wanted = append(k.task.Wanted, core.Support(s.Nodes...)...)
	}
	return k
}

func (c *contest) plan(k *course, search table.Search, limit int64) error {
	sieve := k.sieve(limit)
	search.Worst, search.Making = mostTrials, max(0, c.workLeft()-limit)
	search.TrialsOnly = search.Width > 1 && !c.isByHand()
	if c.best != nil {
		search.Worst = min(search.Worst, 4*float64(c.best.effort))
	} else if search.Width < searches[1].Width {
		search.Worst /= 30 // a wider search costs less than making that
	}
	route, err := sieve.Plan(k.task, search)
	c.spent, k.planning = c.spent+sieve.Work, sieve.Planning
	if errors.Is(err, table.ErrTooLong) {
		return nil
	} else if err != nil || k.route != nil && k.route.Effort <= route.Effort {
		return err
	}
	k.route = route
	return c.finish(k)
}

// finish makes an argument of a course's route, and enters it.
func (c *contest) finish(k *course) (err error) {
	k.restore()
	var last *fact
	for _, step := range k.route.Steps {
		last = k.record(k.tableFact(step, last))
	}
	if last, err = k.throughStages(last, k.stages); err != nil {
		return err
	}
	end := last
	if last == nil || !last.isAbsurd() {
		end = k.conclusion(last, c.goalOf(k.reasoner))
	}
	k.effort = k.measure(nil, end).effort
	c.enter(k.reasoner, end)
	return nil
}

// conclusion returns the last step, which reads a goal or the solutions off a table. That may be nil.
func (r *reasoner) conclusion(last *fact, goal *core.Node) *fact {
	end := &fact{shape: rule, node: goal, reason: restatement}
	var columns []int
	if last != nil {
		end.uses, columns = []*fact{last}, last.table.Columns
	}
	if goal == nil {
		end.node, end.reason = r.b.Int(1), exhaustive
	}
	end.uses = append(end.uses, r.aboutAllBut(columns)...)
	return r.record(end)
}
