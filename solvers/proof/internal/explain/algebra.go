package explain

import (
	"cmp"
	"slices"

	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/linear"
)

// Elimination says what follows from the equations, but not how to say so briefly. A short
// combination is found by eliminating in many seeded random orders, each of which uses only
// the equations that it meets first, and keeping the shortest.

const (
	orders        = 60
	maxAlgebra    = 150 // equations
	maxLemmaTerms = 4
	maxLemmas     = 40
)

// algebra is the equations as they stand, eliminated in several orders. Each carries
// a column of its own, after the variables, that records how often it is used.
type algebra struct {
	*reasoner
	equations []*fact
	rows      []linear.Row
	systems   []*linear.System
	clash     []linear.Term // weights that add up to a false equation
}

func (r *reasoner) newAlgebra() *algebra {
	a := &algebra{reasoner: r}
	for _, f := range r.relations {
		if row := r.current().substitute(f.row); f.isEquation() && len(row.Terms) > 0 && len(a.rows) < maxAlgebra {
			a.equations, a.rows = append(a.equations, f), append(a.rows, row)
		}
	}
	for spent := 0; len(a.systems) < orders && len(a.rows) > 0 && spent < 300_000; {
		system, dependent := &linear.System{}, false
		order := r.random.Perm(len(a.rows))
		if len(a.systems) == 0 { // short equations are the likeliest to give a short combination
			slices.SortStableFunc(order, func(i, j int) int { return len(a.rows[i].Terms) - len(a.rows[j].Terms) })
		}
		for _, i := range order {
			tagged := linear.Row{
				Terms: append(slices.Clip(a.rows[i].Terms), linear.Term{
					Column: len(r.declared) + i, Coef: exact.Of(1),
				}),
				Const: a.rows[i].Const,
			}
			rest, _ := system.Reduce(tagged)
			if rest.Terms[0].Column < len(r.declared) {
				system.Add(rest)
				continue
			}
			dependent = true
			if !rest.Const.Is(0) && (a.clash == nil || effort(rest.Terms) < effort(a.clash)) {
				a.clash = rest.Terms
			}
		}
		a.systems, spent, r.work = append(a.systems, system), spent+system.Work, r.work+system.Work/4
		if !dependent {
			break // there is only one way to say anything
		}
	}
	return a
}

// effort ranks combinations: few equations, small weights, and mostly of one sign.
func effort(weights []linear.Term) int {
	size, negative := 0, 0
	for _, w := range weights {
		size += int(w.Coef.Abs().Min(exact.Of(100)).Int64())
		if w.Coef.Sign() < 0 {
			negative++
		}
	}
	return 8*len(weights) + 2*size + min(negative, len(weights)-negative)
}

// laborious reports whether a combination would be better made in stages.
func laborious(weights []linear.Term) bool {
	var size exact.Int
	for _, w := range weights {
		size = size.Add(w.Coef.Abs())
	}
	return len(weights) > maxEquations || len(weights) > 3 && !size.Within(12)
}

// express returns the shortest weights found that make a sum's terms from the equations, or nil.
func (a *algebra) express(form linear.Row) (best []linear.Term) {
	for _, system := range a.systems {
		rest, _ := system.Reduce(linear.Row{Terms: form.Terms})
		a.work += len(rest.Terms)
		if len(rest.Terms) == 0 || rest.Terms[0].Column < len(a.declared) {
			return nil
		}
		if weights := rest.Over(rest.Divisor().Neg()).Terms; best == nil || effort(weights) < effort(best) {
			best = weights
		}
	}
	return best
}

func (a *algebra) weighted(weights []linear.Term) (equations []*fact, factors []exact.Int) {
	for _, w := range weights {
		equations, factors = append(equations, a.equations[w.Column-len(a.declared)]), append(factors, w.Coef)
	}
	return equations, factors
}

// combine returns the fact that some weights give.
func (a *algebra) combine(weights []linear.Term) *fact {
	equations, factors := a.weighted(weights)
	colouring := a.arguing != nil && isColouring(weights)
	for len(equations) > maxEquations && !colouring {
		equations, factors = a.gather(equations, factors)
	}
	f := a.added(equations, factors)
	if colouring {
		f.reason = familySum
	}
	if len(f.row.Terms) == 1 {
		t := f.row.Terms[0]
		if v := f.row.Const.Neg().Div(t.Coef); f.row.Const.Mod(t.Coef).Is(0) && a.domain(t.Column).Has(v.Int64()) {
			f.shape, f.x, f.set = values, t.Column, a.domain(t.Column).Intersect(rangeOf(v))
		}
	}
	return f
}

func (a *algebra) added(equations []*fact, factors []exact.Int) *fact {
	f := &fact{shape: relation, set: zero, reason: combination, uses: slices.Clone(equations), weights: factors}
	for _, e := range equations {
		for _, known := range a.about(columnsOf(e.row)...) {
			if known.set.Size() == 1 && !slices.Contains(f.uses, known) {
				f.uses = append(f.uses, known)
			}
		}
	}
	f.row = combined(a.current(), f)
	return a.record(f)
}

// gather replaces as many equations as one step may have by their sum, choosing those that cancel most.
func (a *algebra) gather(equations []*fact, factors []exact.Int) ([]*fact, []exact.Int) {
	var chosen []*fact
	var weights []exact.Int
	var sum linear.Row
	with := func(i int) linear.Row {
		return linear.Combine(exact.Of(1), sum, factors[i], a.current().substitute(equations[i].row))
	}
	for len(chosen) < maxEquations {
		best := 0
		for i := range equations {
			if len(with(i).Terms) < len(with(best).Terms) {
				best = i
			}
		}
		sum, chosen, weights = with(best), append(chosen, equations[best]), append(weights, factors[best])
		equations, factors = slices.Delete(equations, best, best+1), slices.Delete(factors, best, best+1)
	}
	return append(equations, a.added(chosen, weights)), append(factors, exact.Of(1))
}

// forced returns the weights that most easily fix an unknown or show a contradiction, or nil.
func (a *algebra) forced() (best []linear.Term) {
	if a.clash != nil {
		return a.clash
	}
	for x := range a.declared {
		if a.domain(x).Size() == 1 {
			continue
		}
		weights := a.express(sumOf([]int{x}, exact.Int{}))
		if weights != nil && (best == nil || effort(weights) < effort(best)) {
			best = weights
		}
	}
	return best
}

// addLemmas adds equations in few unknowns, which eliminating the unknowns in random orders turns up.
func (a *algebra) addLemmas() (added bool) {
	seen := map[string]bool{}
	for _, row := range a.rows {
		seen[equationKey(row)] = true
	}
	var found []linear.Row
	for i := 0; i < orders && len(a.rows) > 1 && !a.exhausted(); i++ {
		order := a.random.Perm(len(a.declared))
		back := make([]int, len(order))
		for x, column := range order {
			back[column] = x
		}
		var system linear.System
		for _, row := range a.rows {
			system.Add(renumbered(row, order))
		}
		for _, row := range system.Rows() {
			row = renumbered(row, back)
			if len(row.Terms) > 1 && (len(row.Terms) <= maxLemmaTerms || showsDivisor(row)) && !seen[equationKey(row)] {
				seen[equationKey(row)], found = true, append(found, row)
			}
		}
		a.work += system.Work / 4
	}
	slices.SortStableFunc(found, func(p, q linear.Row) int { return cmp.Compare(effort(p.Terms), effort(q.Terms)) })
	for _, row := range found {
		if weights := a.express(row); len(weights) > 1 && !laborious(weights) && !a.undoesColumns(weights) &&
			len(a.lemmas) < maxLemmas {
			f := a.combine(weights)
			f.row = oriented(f.row)
			a.relations, a.lemmas, added = append(a.relations, f), append(a.lemmas, f), true
		}
	}
	return added
}

// showsDivisor reports whether all of an equation's terms but one share a divisor.
func showsDivisor(row linear.Row) bool {
	return slices.ContainsFunc(row.Terms, func(t linear.Term) bool {
		return !without(row, t.Column).Divisor().Within(1)
	})
}

func renumbered(row linear.Row, to []int) linear.Row {
	terms := slices.Clone(row.Terms)
	for i := range terms {
		terms[i].Column = to[terms[i].Column]
	}
	return linear.NewRow(terms, row.Const)
}

// derive returns the fact that gives a sum's value, if the equations settle it.
func (a *algebra) derive(sum linear.Row) *fact {
	weights := a.express(a.current().substitute(sum))
	if weights == nil {
		return nil
	}
	f := a.combine(weights)
	if f.shape == relation {
		f.row = oriented(f.row)
	}
	return f
}

// sharedTotal returns weights that plainly fix a total which some sums share. That makes every later step shorter.
func (a *algebra) sharedTotal() []linear.Term {
	for _, x := range a.open(a.subjects()) {
		if !a.isTotal(x) {
			continue
		}
		if weights := a.express(sumOf([]int{x}, exact.Int{})); weights != nil && !laborious(weights) {
			return weights
		}
	}
	return nil
}

// undoesColumns reports whether weights multiply a column of a written sum, which only puts the numerals together
// again.
func (a *algebra) undoesColumns(weights []linear.Term) bool {
	return slices.ContainsFunc(weights, func(w linear.Term) bool {
		return a.equations[w.Column-len(a.declared)].column > 0 && (!w.Coef.Within(1) || len(weights) > 2)
	})
}
