package table

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/polling"
)

// ErrTooLong says that a table took more work, or has more rows, than was allowed.
var ErrTooLong = errors.New("the table is too long")

// maxCells bounds the memory of one table.
const maxCells = 6_000_000

// Move adds a column to a table, or strikes rows out.
type Move struct {
	// Column is the variable to add, with each value that passes Uses, or -1 to test each row by those.
	Column int
	// Glued says that it goes on with the numeral that the move before began.
	Glued bool
	Uses  []Use
}

// Pass is a move that has been made. It keeps only the uses that ruled something out.
type Pass struct {
	Move
	In  int64 // rows that it started from
	Out *Table
	// Lost counts the rows that came to nothing, each of which was a trial.
	Lost int64
	// Widest is the most rows that came of one.
	Widest  int64
	Reports []Report // by use
}

// Report is how a use went.
type Report struct {
	Open    int   // variables of its clue that are still not known
	Terms   int   // that a Residue or a Factor looks at
	Modulus int64 // of a Residue
}

// Sieve makes moves, for variables that lie in some domains. A variable with one value needs no column.
type Sieve struct {
	// Work counts the effort, alike on every machine. Past Limit a move fails.
	Work, Limit int64
	// MostRows, if not 0, is as many as a table may get.
	MostRows int
	// Planning is how much of that went on samples.
	Planning int64

	ctx     context.Context
	domains []intset.Set
	lo, hi  []int64 // of each variable, in the row at hand
	caller  core.Caller
	// stride, if not 0, is the most values that a row tries for a column. skipped says by how much that fell short.
	stride  int64
	skipped float64
	dearest int64 // if not 0, the most work that a computed rule counts for
}

// NewSieve returns a sieve for domains that are not empty. A computed rule that fails counts as met.
func NewSieve(ctx context.Context, domains []intset.Set, limit int64) *Sieve {
	s := &Sieve{Limit: limit, ctx: ctx, domains: domains, caller: core.Caller{Context: core.WithArbiter(ctx, nil)}}
	s.lo, s.hi = make([]int64, len(domains)), make([]int64, len(domains))
	for x := range domains {
		s.release(x)
	}
	return s
}

func (s *Sieve) release(vars ...int) {
	for _, x := range vars {
		s.lo[x], s.hi[x] = s.domains[x].Min(), s.domains[x].Max()
	}
}

func (s *Sieve) load(t *Table, i int) {
	s.Work += 2 + int64(len(t.Columns))/2
	for column, v := range t.Row(i) {
		s.lo[t.Columns[column]], s.hi[t.Columns[column]] = v, v
	}
}

func (s *Sieve) stopped() error {
	if s.Work > s.Limit {
		return ErrTooLong
	}
	return cmp.Or(s.caller.Err, polling.Err(s.ctx))
}

// knowing returns a test of whether a variable has one value in each row of a table, once x has joined it.
func (s *Sieve) knowing(t *Table, x int) func(int) bool {
	return func(y int) bool {
		d := s.domains[y]
		return y == x || len(d) == 1 && d[0].Lo == d[0].Hi || slices.Contains(t.Columns, y)
	}
}

// Open returns the variables of a clue that a table leaves open.
func (s *Sieve) Open(t *Table, c *Clue) []int {
	return slices.DeleteFunc(slices.Clone(c.Vars), s.knowing(t, -1))
}

// Shows reports whether a clue is true in every row, whatever its other variables are.
func (s *Sieve) Shows(t *Table, c *Clue) bool {
	defer s.release(t.Columns...)
	for i := range t.rows {
		s.load(t, i)
		if lo, _ := c.gauge.run(s); lo != 1 {
			return false
		}
	}
	return s.caller.Err == nil
}

// Apply makes a move. It loses no assignment within the domains that meets the clues and agrees with a row.
func (s *Sieve) Apply(t *Table, m Move) (Pass, error) {
	x := m.Column
	if x < 0 && len(t.Columns) > 0 {
		x = t.Columns[len(t.Columns)-1]
	}
	var checks []*check
	for _, u := range m.Uses {
		if c := prepare(u, s.knowing(t, x), x); c != nil && (c.free || m.Column < 0) {
			checks = append(checks, c)
		}
		s.Work += 8
	}
	defer s.release(t.Columns...)
	p, err := Pass{Move: Move{Column: m.Column, Glued: m.Glued}, In: int64(t.rows)}, error(nil)
	if m.Column < 0 {
		err = s.strike(t, checks, &p)
	} else {
		err = s.extend(t, checks, &p)
	}
	for _, c := range checks {
		if c.struck > 0 {
			report := Report{len(s.Open(p.Out, c.Clue)), len(c.known), c.modulus}
			p.Uses, p.Reports = append(p.Uses, c.Use), append(p.Reports, report)
		}
	}
	return p, err
}

func (s *Sieve) strike(t *Table, checks []*check, p *Pass) (err error) {
	p.Out = t.Filter(func(i int) bool {
		if i%64 == 0 && err == nil {
			err = s.stopped()
		}
		s.load(t, i)
		return err == nil && s.passes(checks)
	})
	p.Lost = int64(t.rows - p.Out.rows)
	return cmp.Or(err, s.stopped())
}

func (s *Sieve) passes(checks []*check) bool {
	for _, c := range checks {
		if !c.admits(s) {
			c.struck++
			return false
		}
	}
	return true
}

// extension is one new column being filled.
type extension struct {
	*Sieve
	x      int
	rivals []rival  // known variables that it differs from
	checks []*check // the rest
	row    []int64
	out    *Table
}

type rival struct {
	variable int
	by       *check
}

func (s *Sieve) extend(t *Table, checks []*check, p *Pass) error {
	e := &extension{Sieve: s, x: p.Column, out: &Table{Columns: append(slices.Clip(t.Columns), p.Column)}}
	defer s.release(e.x)
	known := s.knowing(t, -1)
	for _, c := range checks {
		if !c.Apart {
			e.checks = append(e.checks, c)
		}
		for i := 0; c.Apart && c.Has(e.x) && i < len(c.Vars); i++ {
			if y := c.Vars[i]; y != e.x && known(y) {
				e.rivals = append(e.rivals, rival{y, c})
			}
		}
	}
	p.Out, s.skipped = e.out, 1
	for i := range t.rows {
		s.load(t, i)
		before := e.out.rows
		e.row = t.Row(i)
		if err := e.fill(); err != nil {
			return err
		} else if e.out.rows == before {
			p.Lost++
		}
		p.Widest = max(p.Widest, int64(e.out.rows-before))
	}
	return nil
}

func (e *extension) fill() error {
	d := e.domains[e.x]
	if e.stride == 0 || d.Max()-d.Min() < e.stride {
		return e.span(d.Min(), d.Max())
	}
	lo, hi := e.edge(d.Min(), d.Max(), true), e.edge(d.Min(), d.Max(), false)
	if hi-lo < e.stride || len(e.checks) > 0 && hi-lo < 16*e.stride {
		return e.span(lo, hi)
	}
	// Runs of neighbours, so that a residue passes its fair share.
	const runs = 8
	gap, length := (hi-lo)/runs, e.stride/runs
	e.skipped = max(e.skipped, float64(gap)/float64(length))
	for i := range int64(runs) {
		if err := e.span(lo+i*gap, lo+i*gap+length-1); err != nil {
			return err
		}
	}
	return nil
}

// edge returns about the least, or the greatest, value that the bounds allow.
func (e *extension) edge(lo, hi int64, least bool) int64 {
	for hi-lo > 1 {
		middle := lo + (hi-lo)/2
		if least && e.mayHold(lo, middle) || !least && !e.mayHold(middle, hi) {
			hi = middle
		} else {
			lo = middle
		}
	}
	if least {
		return lo
	}
	return hi
}

func (e *extension) mayHold(lo, hi int64) bool {
	d := e.domains[e.x]
	if e.lo[e.x], e.hi[e.x] = d.Next(lo), d.Previous(hi); e.lo[e.x] > e.hi[e.x] {
		return false
	}
	for _, c := range e.checks {
		if c.Device == Plain && !c.admits(e.Sieve) {
			c.struck++
			return false
		}
	}
	return true
}

// span adds the values from lo to hi that pass. It halves a wide range, to leave out at once what the bounds exclude.
func (e *extension) span(lo, hi int64) error {
	const narrow = 12
	if e.out.rows*len(e.out.Columns) > maxCells || e.MostRows > 0 && e.out.rows > e.MostRows {
		return ErrTooLong
	} else if err := e.stopped(); err != nil {
		return err
	} else if hi-lo >= narrow {
		if !e.mayHold(lo, hi) {
			return nil
		}
		middle := lo + (hi-lo)/2
		if err := e.span(lo, middle); err != nil {
			return err
		}
		return e.span(middle+1, hi)
	}
	d := e.domains[e.x]
	for v := d.Next(lo); v <= hi; v = d.Next(v + 1) {
		e.lo[e.x], e.hi[e.x] = v, v
		if !e.isTaken(v) && e.passes(e.checks) {
			e.out.add(e.row, v)
		}
	}
	return nil
}

func (e *extension) isTaken(v int64) bool {
	e.Work += 2 + int64(len(e.rivals))/4
	for _, r := range e.rivals {
		if e.lo[r.variable] == v {
			r.by.struck++
			return true
		}
	}
	return false
}

// Replay makes some moves, and counts their trials: every candidate that was struck out, led nowhere, or is left.
func (s *Sieve) Replay(t *Table, moves []Move) (passes []Pass, trials int64, err error) {
	for _, m := range moves {
		if m.Column >= 0 && slices.Contains(t.Columns, m.Column) {
			return nil, 0, errors.New("a column is added twice")
		}
		p, err := s.Apply(t, m)
		if err != nil {
			return nil, 0, err
		}
		passes, t, trials = append(passes, p), p.Out, trials+p.Lost
	}
	return passes, trials + int64(t.rows), nil
}
