package table

import (
	"cmp"
	"fmt"
	"slices"
)

// The size of a shortcut. Columns that are read off a written list do not count.
const (
	MaxGlanced = 6 // columns
	// MaxLinks bounds its columns, or else its clues that link variables. More of both is a chain of steps.
	MaxLinks = 3
)

// attempt is a table on the way to a shortcut.
type attempt struct {
	*Table
	lost           int64
	drawn, missing int // columns that count, and variables of the goal that it lacks
	links          []*Clue
}

func (a *attempt) count(p Pass, s *Sieve) {
	a.lost += p.Lost
	for _, u := range p.Uses {
		isLink := !u.Apart && !u.Written && !u.Derived && len(s.Open(Blank(), u.Clue)) > 1
		if isLink && !slices.Contains(a.links, u.Clue) {
			a.links = append(slices.Clip(a.links), u.Clue)
		}
	}
}

// promise is the lower, the likelier the attempt is to get to the goal.
func (a *attempt) promise() int64 { return a.trials() + 8*int64(a.missing) - int64(len(a.Columns)) }

func (a *attempt) trials() int64 { return a.lost + int64(a.rows) }

// Shortcut looks for one small table that does a task within so many trials, and returns the trials of the first that
// it finds. It tries the columns in every order, as far as the sieve's work allows. With forward, a table must have
// rows.
func (s *Sieve) Shortcut(task Task, most int64, forward bool) (trials int64, found bool) {
	f := newFollower(s, task)
	s.dearest = 2000
	passes, _ := f.follow(Blank(), nil) // the first draw meets any error again
	if len(passes) > 0 && passes[len(passes)-1].Out.rows == 0 {
		return 1, !forward
	}
	open, least := []attempt{{Table: Blank()}}, map[string]int64{}
	for len(open) > 0 && s.stopped() == nil {
		from := open[len(open)-1]
		open = open[:len(open)-1]
		for _, a := range f.attemptsAfter(from, most) {
			key := fmt.Sprint(a.drawn, slices.Sorted(slices.Values(a.Columns)))
			if old, seen := least[key]; seen && old <= a.trials() || forward && a.rows == 0 {
				continue
			} else if least[key], a.missing = a.trials(), len(s.Open(a.Table, task.Goal)); f.reached(a.Table) {
				return a.trials(), true
			}
			i, _ := slices.BinarySearchFunc(open, a,
				func(p, q attempt) int { return cmp.Compare(q.promise(), p.promise()) })
			open = slices.Insert(open, i, a)
			s.Work += 500
		}
	}
	return 0, false
}

// attemptsAfter returns the tables that one more written list gives, and those that one more column does.
func (f *follower) attemptsAfter(from attempt, most int64) (list []attempt) {
	try := func(drawn int, move func(made func(Pass) (*Table, bool)) (*Table, error)) {
		const workPerMove = 1_000_000
		a, limit := from, f.Limit
		if a.drawn += drawn; a.drawn > MaxGlanced {
			return
		}
		// A row that is drawn is a trial, sooner or later. One that is read need not be.
		f.Limit, f.MostRows = min(limit, f.Work+workPerMove), drawn*int(most)
		t, err := move(func(p Pass) (*Table, bool) {
			a.count(p, f.Sieve)
			return p.Out, p.Out.rows > 0 && a.lost <= most
		})
		if a.Table, f.Limit = t, limit; err == nil && a.trials() <= most && min(a.drawn, len(a.links)) <= MaxLinks {
			list = append(list, a)
		}
	}
	wanted := f.Open(from.Table, f.Goal)
	for _, c := range f.Clues {
		open := f.Open(from.Table, c)
		wanted = append(wanted, slices.DeleteFunc(slices.Clone(open), func(x int) bool {
			const crowded = 4 // with more values, what only has to differ is not worth a column
			return c.Apart && (f.domains[x].Size() > crowded || !slices.ContainsFunc(f.Goal.Vars, c.Has))
		})...)
		if c.Written && len(open) > 1 {
			try(0, func(made func(Pass) (*Table, bool)) (*Table, error) { return f.read(from.Table, c, made) })
		}
		numeral := slices.DeleteFunc(slices.Clone(c.Numeral), f.knowing(from.Table, -1))
		if len(numeral) > 1 {
			try(1, func(made func(Pass) (*Table, bool)) (*Table, error) {
				return f.draw(from.Table, drawsOf(numeral, true), made)
			})
		}
	}
	for _, x := range slices.Compact(slices.Sorted(slices.Values(wanted))) {
		try(1, func(made func(Pass) (*Table, bool)) (*Table, error) {
			return f.draw(from.Table, []Draw{{Column: x}}, made)
		})
	}
	return list
}

// read adds all the columns of a written list, and then tests the rows by the other clues.
func (f *follower) read(t *Table, list *Clue, made func(Pass) (*Table, bool)) (*Table, error) {
	before, open := t.rows, f.Open(t, list)
	for _, x := range open {
		m := Move{Column: x}
		for _, c := range f.about[x] {
			if c == list || c.Apart || c.Written {
				m.Uses = append(m.Uses, Use{c, Plain})
			}
		}
		p, err := f.Apply(t, m)
		if err != nil {
			return nil, err
		}
		t = p.Out
	}
	made(Pass{Out: t, Lost: int64(max(0, before-t.rows))})
	var tests []pending
	for _, c := range f.Clues {
		if c != list && !c.Apart && slices.ContainsFunc(open, c.Has) {
			tests = append(tests, pending{Use{c, Plain}, len(f.Open(t, c))})
		}
	}
	return f.test(t, tests, made)
}
