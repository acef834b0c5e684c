package table

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
)

// Each product of floats is converted before it is added to, which stops a fused multiply: the plan is then the
// same on every processor.

// The order of the columns is found by a beam search. Each order that is tried keeps its own table, or once that
// is long a seeded sample of it. Orders that have drawn as many columns are compared, and the best few go on.

// Search says how hard to look for a route.
type Search struct {
	Width  int // orders that go on
	Sample int // rows that each keeps
	// Worst is the most trials, as the samples have it, for which the table is made. That gets Making more work.
	Worst  float64
	Making int64
	// TrialsOnly looks for the fewest trials, however much there is to keep in mind.
	TrialsOnly bool
}

// order is some draws, with a guess at what they lead to.
type order struct {
	draws  []Draw
	sample *Table
	weight float64 // rows that each one of the sample stands for
	effort float64
	run    float64 // trials since the table was last short enough to show
	gives  bool    // its last draws added no rows
}

func (o *order) size() float64 { return float64(o.weight * float64(o.sample.rows)) }

// score is the effort so far, and that of going through the rows once more.
func (o *order) score() float64 {
	return o.effort + float64(2*o.size()) + float64(2*max(0, o.run+o.size()-MaxTrials))
}

type planner struct {
	*follower
	Search
	random *rand.Rand
	best   *order
	least  float64 // the score of best
}

// Plan returns a route for a task, or ErrTooLong if it finds none within the sieve's work.
func (s *Sieve) Plan(task Task, search Search) (*Route, error) {
	f := newFollower(s, task)
	var draws []Draw
	t := Blank()
	passes, err := f.follow(t, nil)
	// A sample that runs out of rows ends an order early. The whole table then gives a new one.
	for err == nil {
		if len(passes) > 0 {
			t = passes[len(passes)-1].Out
		}
		if f.reached(t) || len(f.columns(t)) == 0 {
			break
		}
		p := &planner{follower: f, Search: search, random: rand.New(rand.NewPCG(1, 2))}
		var more []Draw
		var further []Pass
		start := s.Work
		more, err = p.plan(t)
		if s.Planning += s.Work - start; err == nil && p.best.effort+p.best.size() > search.Worst {
			err = ErrTooLong
		} else if err == nil {
			s.Limit += search.Making
			search.Making = 0
			further, err = f.follow(t, more)
			draws, passes = append(draws, more...), append(passes, further...)
		}
	}
	if err == nil && !f.finishes(t) {
		err = ErrTooLong
	}
	if err != nil {
		return nil, err
	}
	return routeOf(passes, draws), nil
}

func (p *planner) plan(t *Table) ([]Draw, error) {
	start := &order{sample: t, weight: 1}
	p.thin(start)
	levels := make([][]*order, len(p.columns(t))+1)
	levels[0] = []*order{start}
	for depth := range levels {
		for _, o := range p.beam(levels[depth]) {
			next, err := p.successors(o)
			if err != nil {
				return nil, err
			}
			for _, n := range next {
				if !p.ends(n) {
					levels[len(n.draws)] = append(levels[len(n.draws)], n)
				}
			}
		}
		levels[depth] = nil
	}
	if p.best == nil {
		return nil, ErrTooLong
	}
	return p.best.draws, nil
}

// beam returns the best orders that have different columns.
func (p *planner) beam(orders []*order) (best []*order) {
	slices.SortStableFunc(orders, func(a, b *order) int { return cmp.Compare(a.score(), b.score()) })
	seen := map[string]bool{}
	for _, o := range orders {
		key := fmt.Sprint(slices.Sorted(slices.Values(o.sample.Columns)))
		if len(best) < p.Width && !seen[key] && (p.best == nil || o.effort+o.size() < p.least) {
			best, seen[key] = append(best, o), true
		}
	}
	return best
}

// ends reports whether an order can go no further, and keeps it if it is the best of those.
func (p *planner) ends(o *order) bool {
	left, score := len(p.columns(o.sample)), o.score()
	switch {
	case o.sample.rows == 0 && o.weight > 1:
		const perColumn = 4 // a guess at the trials for each row that the sample missed
		score += float64(o.weight*perColumn*float64(left)) / 2
	case left > 0 && (o.weight > 1 || !p.reached(o.sample)):
		return false
	}
	if p.best == nil || score < p.least {
		p.best, p.least = o, score
	}
	return true
}

// successors returns the orders that go on from one. A column that adds no rows is taken at once.
func (p *planner) successors(o *order) (next []*order, err error) {
	for _, draws := range p.choices(o.sample) {
		n, err := p.after(o, draws)
		if err != nil {
			return nil, err
		} else if n.gives && len(draws) == 1 {
			return []*order{n}, nil
		}
		next = append(next, n)
	}
	return next, nil
}

// choices returns each column, those that are likeliest to be given first, and then all that one clue lacks.
func (p *planner) choices(t *Table) (choices [][]Draw) {
	const maxSingles = 24
	columns, nearness := p.columns(t), map[int]int{}
	var groups [][]Draw
	for _, c := range p.Clues {
		open := p.Open(t, c)
		for _, x := range open {
			nearness[x] = max(nearness[x], (1+btoi(c.Equation))*1000/len(open))
		}
		numeral := slices.DeleteFunc(slices.Clone(c.Numeral), p.knowing(t, -1))
		if len(numeral) > 1 {
			groups = append(groups, drawsOf(numeral, true))
		} else if len(open) > 2 && p.areFew(open) && !c.Apart && len(groups) < maxSingles {
			groups = append(groups, drawsOf(open, false))
		}
		p.Work += int64(len(c.Vars))
	}
	slices.SortStableFunc(columns, func(x, y int) int {
		return cmp.Or(nearness[y]-nearness[x], cmp.Compare(p.domains[x].Size(), p.domains[y].Size()))
	})
	for _, x := range columns[:min(len(columns), maxSingles)] {
		choices = append(choices, []Draw{{Column: x}})
	}
	for _, draws := range groups {
		if !slices.ContainsFunc(choices, func(old []Draw) bool { return slices.Equal(old, draws) }) {
			choices = append(choices, draws)
		}
	}
	return choices
}

// areFew reports whether some variables could be drawn at one go.
func (p *planner) areFew(vars []int) bool {
	const most, mostFlags = 4, 8
	return len(vars) <= most ||
		len(vars) <= mostFlags && !slices.ContainsFunc(vars, func(x int) bool { return p.domains[x].Size() > 2 })
}

func drawsOf(columns []int, glued bool) (draws []Draw) {
	for i, x := range columns {
		draws = append(draws, Draw{x, glued && i > 0})
	}
	return draws
}

// charge adds what a pass costs to an order, whose sample it then is.
func (p *planner) charge(o *order, pass Pass) {
	const perUse, perChoice = 6, 16
	lost := float64(float64(pass.Lost) * o.weight)
	o.effort, o.run = o.effort+lost, o.run+lost
	for i, u := range pass.Uses {
		if u.Apart || pass.Glued || p.TrialsOnly {
			continue
		}
		rows := float64(pass.Out.rows)/4 + float64(pass.In*int64(btoi(pass.looksAhead(i))))
		o.effort += float64(float64(pass.weight(i)) * (perUse + float64(o.weight*rows)))
	}
	if pass.Widest > 1 && !pass.Glued {
		o.effort += float64(perChoice * float64(1+4*btoi(o.size() > MaxRows))) // no step can end in between
	}
	if pass.Column >= 0 {
		o.weight = float64(o.weight * p.skipped)
		o.gives = o.gives && pass.Widest <= 1 && p.skipped == 1
	}
	if o.sample = pass.Out; o.size() <= MaxRows {
		o.effort, o.run = o.effort+float64(2*max(0, o.run+o.size()-MaxTrials)), 0
	}
}

// pace sets how many values each row of a sample may try for a wide column.
func (p *planner) pace(sample *Table) {
	const valuesPerRow = 48
	p.stride = int64(max(valuesPerRow, valuesPerRow*p.Sample/max(1, sample.rows)))
}

func (p *planner) after(o *order, draws []Draw) (n *order, err error) {
	n = &order{
		draws: slices.Concat(o.draws, draws), sample: o.sample, weight: o.weight, effort: o.effort, run: o.run,
		gives: true,
	}
	defer func() { p.stride = 0 }()
	made := func(pass Pass) (*Table, bool) {
		p.charge(n, pass)
		if pass.Column < 0 || n.sample.rows > 8*p.Sample {
			p.thin(n)
		}
		p.pace(n.sample)
		return n.sample, n.sample.rows > 0
	}
	p.pace(n.sample)
	for len(draws) > 0 && err == nil && n.sample.rows > 0 {
		k := together(draws)
		_, err = p.draw(n.sample, draws[:k], made)
		p.thin(n)
		draws = draws[k:]
	}
	n.draws = n.draws[:len(n.draws)-len(draws)]
	return n, err
}

// thin keeps a sample of an order's rows.
func (p *planner) thin(o *order) {
	rows := o.sample.rows
	if rows <= p.Sample {
		return
	}
	wanted := p.Sample
	o.sample = o.sample.Filter(func(i int) bool {
		keep := p.random.IntN(rows-i) < wanted
		wanted -= btoi(keep)
		return keep
	})
	o.weight = float64(o.weight*float64(rows)) / float64(p.Sample)
	p.Work += int64(rows)
}
