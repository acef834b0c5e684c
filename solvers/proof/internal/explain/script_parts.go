package explain

import (
	"fmt"
	"math"
	"slices"

	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/solvers/proof/internal/table"
)

// A reader takes in more at one step than `check --strict` allows in one line. This file cuts such steps up.

// These leave room for the ruler to find a table that is a little larger than ours.
const (
	roomyTrials  = maxLineTrials * 4 / 5
	roomyColumns = table.MaxGlanced * 2 / 3
)

// hopefulTrials bounds a step that is first tried on one line, as the ruler often finds a shorter way than ours.
const hopefulTrials = 3 * maxLineTrials

// inLines cuts a batch of like steps into several.
func inLines(b batch, how cut) (lines []batch) {
	if b.last().reason == staged {
		return []batch{b}
	}
	most := map[cut]int{uncut: table.MaxGlanced, roomy: maxLineSteps, fine: 1}[how]
	for _, f := range b {
		if n := len(lines) - 1; n >= 0 && len(lines[n]) < most && lines[n].trials()+f.trials <= roomyTrials {
			lines[n] = append(lines[n], f)
		} else {
			lines = append(lines, batch{f})
		}
	}
	return lines
}

// partialSums writes the sum of a large family of equations a part at a time, and returns the step that adds those up.
func (s *scribe) partialSums(f *fact, number, indent string) *fact {
	whole := &fact{shape: f.shape, x: f.x, row: f.row, set: f.set, tacit: true}
	for i := 0; i < len(f.weights); i += roomyTrials {
		end := min(i+roomyTrials, len(f.weights))
		part := s.record(&fact{
			shape: relation, set: zero, weights: f.weights[i:end],
			uses: slices.Concat(f.uses[i:end], f.uses[len(f.weights):]),
		})
		part.row, part.reason = combined(cited(s.declared, part), part), familySum
		s.claim(batch{part}, s.claimOf(part, s.name), fmt.Sprint(number, "_", len(whole.uses)+1), indent)
		whole.uses = append(whole.uses, part)
	}
	return whole
}

// sifting is a step of a table, or the conclusion from one, within some cases.
type sifting struct {
	*fact
	cases  map[int]intset.Set // what those leave of some variables
	start  *table.Table
	passes []table.Pass
	trials int64
	// settled, if not nil, is the step that it starts from, which has one row. Its parts need not repeat that.
	settled *fact
}

func (s *scribe) settledBefore(f *fact) *fact {
	const many = 6 // columns; fewer may be digits of the numerals that are still to come
	if start := startOf(f); start.Len() == 1 && len(start.Columns) >= many && s.labels[f.source()] != "" {
		return f.source()
	}
	return nil
}

func withRow(d domains, t *table.Table) domains {
	return func(x int) intset.Set {
		if slices.Contains(t.Columns, x) {
			return t.Values(x)
		}
		return d(x)
	}
}

func (s *scribe) sift(f *fact, cases map[int]intset.Set) sifting {
	t := sifting{fact: f, cases: cases}
	d, sets := cited(s.declared, f), make([]intset.Set, len(s.declared))
	whole := startOf(f)
	if t.settled = s.settledBefore(f); t.settled != nil {
		d = withRow(d, whole)
		whole = table.Blank()
	}
	t.start = whole.Filter(func(i int) bool {
		return !slices.ContainsFunc(whole.Columns, func(x int) bool {
			return cases[x] != nil && !cases[x].Has(whole.Row(i)[slices.Index(whole.Columns, x)])
		})
	})
	for x := range sets {
		if sets[x] = d(x); cases[x] != nil {
			sets[x] = sets[x].Intersect(cases[x])
		}
	}
	// Nothing can stop it but the end of the context, which the caller will see.
	t.passes, t.trials, _ = table.NewSieve(s.ctx, sets, math.MaxInt64).Replay(t.start, citedMoves(f))
	return t
}

func (t sifting) out() *table.Table {
	if len(t.passes) == 0 {
		return t.start
	}
	return t.passes[len(t.passes)-1].Out
}

// firstChoice returns the first variable that has several values, with those.
func (s *scribe) firstChoice(t sifting) (x int, set intset.Set) {
	tables := []*table.Table{t.start}
	for _, p := range t.passes {
		tables = append(tables, p.Out)
	}
	for _, rows := range tables {
		for _, x := range rows.Columns {
			if set := rows.Values(x); set.Size() > 1 && !s.isHidden(x) {
				return x, set
			}
		}
	}
	return 0, nil
}

// approach writes what must come before the claim that ends a sifting, and returns that claim's citations.
func (s *scribe) approach(t sifting, number, indent string) (by string) {
	x, left := s.firstChoice(t)
	most := int64(roomyTrials)
	switch how := s.cuts.of(number); {
	case how == uncut && t.trials <= hopefulTrials:
		return s.by(batch{t.fact})
	case how == fine:
		most = min(most, t.trials*2/3)
	}
	if t.trials <= most || left == nil {
		return s.by(batch{s.byColumns(t, number, indent)})
	}
	within := func(set intset.Set) sifting {
		cases := map[int]intset.Set{x: set}
		for y, own := range t.cases {
			if y != x {
				cases[y] = own
			}
		}
		return s.sift(t.fact, cases)
	}
	label := s.fresh("cases" + number)
	s.lines = append(s.lines, line{tail: indent + "cases " + label + " by domains {"})
	for i := 1; len(left) > 0; i++ {
		upTo := func(n int64) intset.Set { return left.Intersect(intset.Between(left.Min(), left.At(n-1))) }
		n := int64(1)
		for n < left.Size()-exact.Bit(i == 1) && within(upTo(n+1)).trials <= most {
			n++
		}
		own, head := within(upTo(n)), "otherwise"
		if left = left.Without(own.cases[x]); len(left) > 0 {
			head = "case " + s.claimOf(&fact{shape: values, x: x, set: own.cases[x], tacit: true}, s.name)
		}
		s.lines = append(s.lines, line{tail: indent + "  " + head + " {"})
		part := fmt.Sprint(number, "_", i)
		by := s.approach(own, part, indent+"    ")
		s.lines = append(s.lines,
			line{tail: indent + "    claim " + s.outcome(own) + by, number: part}, line{tail: indent + "  }"})
	}
	s.lines = append(s.lines, line{tail: indent + "}"})
	if t.settled != nil && t.cases == nil {
		label, s.cited[s.labels[t.settled]] = label+", "+s.labels[t.settled], true
	}
	return " by " + label
}

// outcome says what a sifting comes to in its case.
func (s *scribe) outcome(t sifting) string {
	if t.reason != sifted {
		return s.claimOf(t.fact, s.name)
	}
	return s.say(&fact{shape: listing, table: t.out(), uses: t.uses, tacit: true}, s.name)
}

// byColumns claims a wide table a few columns at a time. It returns a step with the citations that the last few need.
func (s *scribe) byColumns(t sifting, number, indent string) *fact {
	rest, drawn, width := t.fact, 0, table.MaxGlanced
	if clues := slices.DeleteFunc(s.usesOf(t.fact, t.passes), func(u *fact) bool {
		return u.shape != rule && u.shape != relation
	}); len(clues) > table.MaxLinks {
		width = table.MaxLinks
	} else if len(t.out().Columns)-len(t.start.Columns) >= width {
		width = roomyColumns
	}
	for i, p := range t.passes {
		if p.Column < 0 {
			continue
		}
		if drawn >= width && !p.Glued && t.passes[i-1].Out.Len() > 0 {
			part := s.record(&fact{
				shape: listing, table: t.passes[i-1].Out, reason: sifted, uses: s.usesOf(rest, t.passes[:i]),
			})
			s.claim(batch{part}, s.say(part, s.name), fmt.Sprint(number, "_", len(part.table.Columns)), indent)
			s.lines[len(s.lines)-1].number = number
			rest = &fact{reason: sifted, uses: append([]*fact{part}, slices.DeleteFunc(s.usesOf(t.fact, t.passes[i:]),
				func(u *fact) bool { return u.shape == listing && u != t.settled })...)}
			drawn = 0
		}
		drawn++
	}
	return rest
}

// usesOf returns a step's citations, less the clues that some of its passes make no use of.
func (s *scribe) usesOf(f *fact, passes []table.Pass) []*fact {
	return slices.DeleteFunc(slices.Clone(f.uses), func(u *fact) bool {
		return (u.shape == rule || u.shape == relation) && !slices.ContainsFunc(passes, func(p table.Pass) bool {
			return slices.ContainsFunc(p.Uses, func(use table.Use) bool { return use.Clue == u.clue })
		})
	})
}
