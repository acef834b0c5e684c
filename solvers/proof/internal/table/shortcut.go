package table

import (
	"cmp"
	"fmt"
	"slices"
)

// MaxGlanced bounds the columns of a shortcut, besides those that are read off a written list.
const MaxGlanced = 6

// attempt is a table on the way to a shortcut.
type attempt struct {
	*Table
	lost    int64
	missing int // variables of the goal
}

func (a attempt) trials() int64 { return a.lost + int64(a.rows) }

// Shortcut looks for one small table that does a task within so many trials, and returns the trials of the first
// that it finds. It tries the columns in every order, as far as the sieve's work allows.
func (s *Sieve) Shortcut(task Task, most int64) (trials int64, found bool) {
	const width = 150
	f := newFollower(s, task)
	passes, _ := f.follow(Blank(), nil) // the first draw meets any error again
	if len(passes) > 0 && f.reached(passes[len(passes)-1].Out) {
		return 1, true
	}
	level, least := []attempt{{Table: Blank()}}, map[string]int64{}
	for depth := 0; depth <= MaxGlanced; depth++ {
		var next []attempt
		for i := 0; i < len(level) && s.stopped() == nil; i++ {
			read, drawn := f.attemptsAfter(level[i], most, depth < MaxGlanced)
			for k, a := range slices.Concat(read, drawn) {
				key := fmt.Sprint(slices.Sorted(slices.Values(a.Columns)))
				if old, seen := least[key]; seen && old <= a.trials() {
					continue
				} else if least[key], a.missing = a.trials(), len(s.Open(a.Table, task.Goal)); f.reached(a.Table) {
					return a.trials(), true
				} else if k < len(read) {
					level = slices.Insert(level, i+1, a)
				} else {
					next = append(next, a)
				}
			}
		}
		slices.SortStableFunc(next, func(a, b attempt) int {
			return cmp.Compare(a.trials()+4*int64(a.missing), b.trials()+4*int64(b.missing))
		})
		level = next[:min(len(next), width)]
	}
	return 0, false
}

// attemptsAfter returns the tables that one more written list gives, and perhaps those that one more column does.
func (f *follower) attemptsAfter(from attempt, most int64, drawing bool) (read, drawn []attempt) {
	try := func(list *[]attempt, move func(made func(Pass) (*Table, bool)) (*Table, error)) {
		const workPerMove = 1_000_000
		a, limit := from, f.Limit
		f.Limit = min(limit, f.Work+workPerMove)
		t, err := move(func(p Pass) (*Table, bool) {
			a.lost += p.Lost
			return p.Out, p.Out.rows > 0 && a.lost <= most
		})
		if a.Table, f.Limit = t, limit; err == nil && a.trials() <= most {
			*list = append(*list, a)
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
			try(&read, func(made func(Pass) (*Table, bool)) (*Table, error) { return f.read(from.Table, c, made) })
		}
		numeral := slices.DeleteFunc(slices.Clone(c.Numeral), f.knowing(from.Table, -1))
		if len(numeral) > 1 && drawing {
			try(&drawn, func(made func(Pass) (*Table, bool)) (*Table, error) {
				return f.draw(from.Table, drawsOf(numeral, true), made)
			})
		}
	}
	for _, x := range slices.Compact(slices.Sorted(slices.Values(wanted))) {
		if drawing {
			try(&drawn, func(made func(Pass) (*Table, bool)) (*Table, error) {
				return f.draw(from.Table, []Draw{{Column: x}}, made)
			})
		}
	}
	return read, drawn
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
