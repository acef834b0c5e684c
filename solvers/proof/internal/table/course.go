package table

import (
	"slices"
)

// Task is what a table is to show.
type Task struct {
	Clues []*Clue
	// Goal, if not nil, ends the table as soon as it is true in every row.
	Goal *Clue
	// Wanted has variables that need a column though no clue may speak of them.
	Wanted []int
}

// Draw is the choice of the next column.
type Draw struct {
	Column int
	Glued  bool
}

// together returns how many of some draws go with the first.
func together(draws []Draw) int {
	n := 1
	for n < len(draws) && draws[n].Glued {
		n++
	}
	return n
}

// ban keeps a use away from a column while its clue has variables open.
type ban struct {
	Use
	column int
}

// Columns for a ban.
const (
	anyColumn = -1
	never     = -2 // even once it has none open
)

// follower turns draws into moves.
type follower struct {
	*Sieve
	Task
	about  map[int][]*Clue // by variable
	banned map[ban]bool
}

func newFollower(s *Sieve, task Task) *follower {
	f := &follower{Sieve: s, Task: task, about: map[int][]*Clue{}, banned: map[ban]bool{}}
	for _, c := range task.Clues {
		for _, x := range c.Vars {
			f.about[x] = append(f.about[x], c)
		}
	}
	return f
}

// pending is a use, with how many variables of its clue stay open.
type pending struct {
	Use
	open int
}

// usesOf returns what can be said once x has joined a table. What is nearest to being settled comes first.
func (f *follower) usesOf(t *Table, x int) (uses []pending) {
	known := f.knowing(t, x)
	for _, c := range f.about[x] {
		open := 0
		for _, y := range c.Vars {
			if !known(y) && !c.Apart {
				open++
			}
		}
		f.Work += int64(len(c.Vars))
		for _, device := range []Device{Residue, Factor, Plain} {
			if u := (pending{Use{c, device}, open}); f.allows(u, x) {
				uses = append(uses, u)
			}
		}
	}
	slices.SortStableFunc(uses, func(a, b pending) int {
		if a.Apart != b.Apart { // an equation that gives a value is the better reason for it
			return 2*btoi(a.Apart && b.open == 0 || b.Apart && a.open > 0) - 1
		}
		return 2*(a.open-b.open) + btoi(b.Equation) - btoi(a.Equation)
	})
	return uses
}

func (f *follower) allows(u pending, x int) bool {
	switch {
	case f.banned[ban{u.Use, never}]:
		return false
	case u.open == 0:
		return u.Device == Plain
	}
	return (u.Device == Plain || u.terms != nil) && !f.banned[ban{u.Use, x}] && !f.banned[ban{u.Use, anyColumn}]
}

func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}

// draw adds some columns that belong together, and then tests the rows by each clue that strikes any out.
func (f *follower) draw(t *Table, draws []Draw, made func(Pass) (*Table, bool)) (*Table, error) {
	var tests []pending
	for i, d := range draws {
		m := Move{Column: d.Column, Glued: i > 0}
		for _, u := range f.usesOf(t, d.Column) {
			tests = slices.DeleteFunc(tests, func(old pending) bool { return old.Use == u.Use })
			if u.Listed && !u.Written && u.open > 0 && !f.completes(t, u.Clue, draws[i:]) {
				continue // nobody knows offhand whether some prime begins so
			}
			if c := prepare(u.Use, f.knowing(t, d.Column), d.Column); c != nil && c.free {
				m.Uses = append(m.Uses, u.Use)
			} else if c != nil {
				tests = append(tests, u)
			}
		}
		p, err := f.Apply(t, m)
		if err != nil {
			return nil, err
		}
		var more bool
		if t, more = made(p); !more && i == len(draws)-1 {
			return t, nil
		}
	}
	return f.test(t, tests, made)
}

func (f *follower) completes(t *Table, c *Clue, draws []Draw) bool {
	return !slices.ContainsFunc(f.Open(t, c), func(x int) bool {
		return !slices.ContainsFunc(draws, func(d Draw) bool { return d.Column == x })
	})
}

func (f *follower) test(t *Table, tests []pending, made func(Pass) (*Table, bool)) (*Table, error) {
	const worthwhile = 6 // a clue that is not settled yet must strike one row in so many
	for _, u := range tests {
		if u.open > 0 && !f.mayStrike(t, u.Use) {
			continue
		}
		p, err := f.Apply(t, Move{Column: -1, Uses: []Use{u.Use}})
		if err != nil {
			return nil, err
		} else if p.Lost == 0 || u.open > 0 && p.Lost*worthwhile < int64(t.rows) {
			continue
		}
		var more bool
		if t, more = made(p); !more {
			break
		}
	}
	return t, nil
}

// mayStrike tries a use on a few rows of a long table, to spare going through it for nothing.
func (f *follower) mayStrike(t *Table, u Use) bool {
	const few = 12
	if t.rows <= 2*few {
		return true
	}
	sample := &Table{Columns: t.Columns}
	for i := range few {
		sample.add(t.Row(int((int64(i)*2_654_435_761 + 12345) % int64(t.rows))))
	}
	p, _ := f.Apply(sample, Move{Column: -1, Uses: []Use{u}}) // the next move meets any error again
	return p.Lost > 0
}

func (f *follower) reached(t *Table) bool {
	return t.rows == 0 || f.Goal != nil && f.Shows(t, f.Goal)
}

// follow makes the moves of some draws, until the goal is reached.
func (f *follower) follow(t *Table, draws []Draw) (passes []Pass, err error) {
	more := true
	made := func(p Pass) (*Table, bool) {
		if last := len(passes) - 1; last >= 0 && passes[last].Out.rows > MaxRows {
			passes[last].Out = &Table{rows: passes[last].Out.rows} // no step ends on it
		}
		passes, more = append(passes, p), !f.reached(p.Out)
		return p.Out, more
	}
	if len(t.Columns) == 0 {
		var settled []pending
		for _, c := range f.Clues {
			if len(f.Open(t, c)) == 0 {
				settled = append(settled, pending{Use: Use{c, Plain}})
			}
		}
		t, err = f.test(t, settled, made)
	}
	for len(draws) > 0 && more && err == nil {
		n := together(draws)
		t, err = f.draw(t, draws[:n], made)
		draws = draws[n:]
	}
	return passes, err
}

// Follow makes one step of a task from nothing, with its columns in a given order.
func (s *Sieve) Follow(task Task, columns []int) (Step, error) {
	draws := make([]Draw, len(columns))
	for i, x := range columns {
		draws[i].Column = x
	}
	passes, err := newFollower(s, task).follow(Blank(), draws)
	if err != nil || passes == nil {
		return Step{Out: Blank()}, err
	}
	return stepOf(passes), nil
}

// columns returns the variables that a whole table has still to get.
func (f *follower) columns(t *Table) []int {
	vars := slices.Clone(f.Wanted)
	for _, c := range f.Clues {
		vars = append(vars, c.Vars...)
	}
	if f.Goal != nil {
		vars = append(vars, f.Goal.Vars...)
	}
	slices.Sort(vars)
	return slices.DeleteFunc(slices.Compact(vars), f.knowing(t, -1))
}
