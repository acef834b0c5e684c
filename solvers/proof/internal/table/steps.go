package table

import "slices"

// Effort is measured so that one trial costs 1.
const (
	// StepEffort is that of reading any step.
	StepEffort = 20
	rowEffort  = 2
	// ComputerEffort is added for a step that is too long to do by hand.
	ComputerEffort = 20_000
)

// Step is the moves between one table that is shown and the next.
type Step struct {
	Moves  []Move
	Out    *Table
	Trials int64
	Flow   int64 // the rows that all its moves make
	Effort int64
}

// ByHand reports whether a person could make the step.
func (s Step) ByHand() bool { return s.Trials <= MaxTrials && s.Out.rows <= MaxRows }

func stepOf(passes []Pass) Step {
	s := Step{Out: passes[len(passes)-1].Out}
	b := burden{early: map[*Clue]int64{}}
	for _, p := range passes {
		s.Moves, s.Trials = append(s.Moves, p.Move), s.Trials+p.Lost
		s.Flow += int64(p.Out.rows)
		b.add(p)
	}
	for _, weight := range b.early {
		b.load += weight
	}
	s.Trials += int64(s.Out.rows)
	s.Effort = StepEffort + 2*b.load + b.load*b.load/12 + (s.Trials*(1+b.nested)+b.labour)/2 +
		int64(min(s.Out.rows, MaxRows)*(rowEffort+len(s.Out.Columns)/3))
	if !s.ByHand() {
		s.Effort = ComputerEffort + s.Trials
	}
	return s
}

// burden is what a step asks of a person besides its trials.
type burden struct {
	load   int64 // how much there is to keep in mind
	labour int64 // how much there is to work out on the way
	// early has the weight of each clue that has been used before all its variables were known.
	early  map[*Clue]int64
	groups []int
	nested int64 // choices within choices
	sifted bool  // some clue has had its say, so that a new choice is a choice within a choice
}

func (b *burden) add(p Pass) {
	switch {
	case p.Glued:
	case p.Widest > 1 && b.sifted:
		b.load, b.sifted, b.nested = b.load+10, false, b.nested+1
	case p.Widest > 1:
		b.load += 2
	}
	for i, u := range p.Uses {
		if u.Apart || p.Glued && p.Reports[i].Open > 0 {
			continue
		}
		weight := p.weight(i)
		b.labour += weight * (p.Lost + int64(p.Out.rows)) / 2
		if !slices.Contains(b.groups, u.Group) {
			b.groups, b.load = append(b.groups, u.Group), b.load+3
		}
		if p.looksAhead(i) {
			b.early[u.Clue] = max(b.early[u.Clue], weight+6)
			b.labour += 2 * weight * p.In
		}
		if p.Reports[i].Open > 0 && u.Device == Plain {
			continue
		}

		b.load, b.sifted = b.load+weight+int64(btoi(p.Column < 0)), true
	}
}

// looksAhead reports whether a use goes by the bounds of open variables, other than one that it is about to give.
func (p Pass) looksAhead(i int) bool {
	u, open := p.Uses[i], p.Reports[i].Open
	return u.Device == Plain && open > btoi(u.Equation && p.Column >= 0) && (p.Column < 0 || p.Widest > 1)
}

// weight is how hard one of a pass's uses is. Bounds are the harder, the more variables are still open.
func (p Pass) weight(i int) int64 {
	if u := p.Uses[i]; u.Device == Plain {
		return 1 + int64(p.Reports[i].Open)
	}
	return 1 + int64(p.Reports[i].Terms)/2
}

// divide cuts some passes into the steps that take the least effort.
func divide(passes []Pass) (steps []Step, effort int64) {
	const longest = 40 // moves in a step that is made by hand
	type way struct {
		effort int64
		from   int
	}
	best := make([]*way, len(passes)+1)
	best[0] = &way{}
	for end := 1; end <= len(passes); end++ {
		if end < len(passes) && (passes[end].Glued || passes[end-1].Out.rows > MaxRows) {
			continue
		}
		for from := end - 1; from >= 0 && (best[end] == nil || end-from <= longest); from-- {
			if best[from] == nil {
				continue
			}
			effort := best[from].effort + stepOf(passes[from:end]).Effort + cutEffort(passes[end:])
			if best[end] == nil || effort < best[end].effort {
				best[end] = &way{effort, from}
			}
		}
	}
	for end := len(passes); end > 0; end = best[end].from {
		steps = append(steps, stepOf(passes[best[end].from:end]))
	}
	slices.Reverse(steps)
	return steps, best[len(passes)].effort
}

// cutEffort is what it costs to end a step short of a value that is there for the taking.
func cutEffort(next []Pass) int64 {
	if len(next) > 0 && next[0].Column >= 0 && next[0].Widest <= 1 && next[0].Lost == 0 {
		return 2 * StepEffort
	}
	return 0
}

// Route is a way to do a task.
type Route struct {
	Steps []Step
	// Effort has that of the steps, and the price of each clue that they use.
	Effort int64
	draws  []Draw
	passes []Pass
}

func routeOf(passes []Pass, draws []Draw) *Route {
	r := &Route{draws: draws, passes: passes}
	r.Steps, r.Effort = divide(passes)
	paid := map[*Clue]bool{}
	for _, p := range passes {
		for _, u := range p.Uses {
			if !paid[u.Clue] {
				paid[u.Clue], r.Effort = true, r.Effort+u.Price
			}
		}
	}
	return r
}

// Polish returns a route that leaves out each use and each column that saves less effort than it takes to follow.
// It stops when the sieve's work is spent.
func (s *Sieve) Polish(task Task, r *Route) *Route {
	f := newFollower(s, task)
	improves := func(draws []Draw) bool {
		passes, err := f.follow(Blank(), draws)
		if err != nil || len(passes) == 0 || !f.finishes(passes[len(passes)-1].Out) {
			return false
		}
		other := routeOf(passes, draws)
		if other.Effort > r.Effort {
			return false
		}
		r = other
		return true
	}
	tried := map[ban]bool{}
	for b, found := r.untried(tried); found && s.stopped() == nil; b, found = r.untried(tried) {
		tried[b], f.banned[b] = true, true
		f.banned[b] = improves(r.draws)
	}
	for i := len(r.draws) - 1; i >= 0 && task.Goal != nil && s.stopped() == nil; i-- {
		if !r.draws[i].Glued && (i == len(r.draws)-1 || !r.draws[i+1].Glued) {
			improves(slices.Delete(slices.Clone(r.draws), i, i+1))
		}
	}
	return r
}

// untried returns a use that the route might do without.
func (r *Route) untried(tried map[ban]bool) (_ ban, found bool) {
	column := -1
	for _, m := range r.passes {
		if m.Column >= 0 {
			column = m.Column
		}
		for i, u := range m.Uses {
			for _, b := range []ban{{u, never}, {u, anyColumn}, {u, column}} {
				if !tried[b] &&
					(b.column == never && u.Derived || b.column != never && !u.Apart && m.Reports[i].Open > 0) {
					return b, true
				}
			}
		}
	}
	return ban{}, false
}

func (f *follower) finishes(t *Table) bool {
	return f.reached(t) || f.Goal == nil && len(f.columns(t)) == 0
}
