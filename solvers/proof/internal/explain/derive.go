package explain

import (
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
)

// The effort on one explanation is counted, not timed, so that it reads the same on every machine.
const (
	maxWork  = 8_000_000
	maxSteps = 3000
)

func (r *reasoner) exhausted() bool { return r.work > r.limit || r.ctx.Err() != nil }

func (r *reasoner) countFixed() int { return len(r.declared) - len(r.open(r.variables())) }

// derive goes on until done is satisfied or nothing short is left to say. Algebra comes
// first, then single facts, then facts from short equations that follow, and cases last.
func (r *reasoner) derive(possible domains, done func() bool) {
	d := &derivation{reasoner: r, solvedAt: -1, lemmasAt: -1}
	for steps := 0; steps < maxSteps && r.absurdity == nil && !r.exhausted() && !done(); steps++ {
		if d.byAlgebra() {
			continue
		}
		f := r.infer()
		if f == nil && d.newLemmas() {
			continue
		}
		if f == nil {
			f = r.bySplit(possible)
		}
		if f == nil {
			return
		}
		r.accept(r.record(f))
	}
}

// derivation remembers how many unknowns were fixed when each costly method was last tried.
// It has nothing new to say until another is.
type derivation struct {
	*reasoner
	solvedAt, lemmasAt int
}

// newLemmas looks for short equations that follow, and reports whether it found any.
func (d *derivation) newLemmas() bool {
	fixed := d.countFixed()
	if fixed == d.lemmasAt {
		return false
	}
	d.lemmasAt = fixed
	return d.renewLemmas()
}

// byAlgebra takes a step by adding up equations, if it can.
func (d *derivation) byAlgebra() (stepped bool) {
	fixed := d.countFixed()
	if fixed == d.solvedAt {
		return false
	}
	a := d.newAlgebra()
	weights := a.forced()
	if laborious(weights) && d.newLemmas() {
		return true
	}
	if weights == nil {
		d.solvedAt = fixed
		return false
	}
	f := a.combine(weights)
	d.accept(f)
	if f.shape == relation && !f.isAbsurd() {
		// It has no whole solution, which the next step will show.
		d.relations, d.solvedAt = slices.Insert(d.relations, 0, f), fixed
	}
	return true
}

// renewLemmas replaces the short equations by those that the values now known give.
func (r *reasoner) renewLemmas() bool {
	if r.arguing == nil || len(r.lemmas) == maxLemmas {
		r.dropLemmas()
	}
	return r.newAlgebra().addLemmas()
}

func (r *reasoner) dropLemmas() {
	r.relations = slices.DeleteFunc(r.relations, func(f *fact) bool { return slices.Contains(r.lemmas, f) })
	r.lemmas = nil
}

// restate returns the step that says a goal, if what is known makes it plain. Only as a last resort may
// that be laborious.
func (r *reasoner) restate(goal *core.Node, lastResort bool) *fact {
	f := &fact{shape: rule, node: goal, reason: restatement, uses: r.about(core.Support(goal)...)}
	var a *algebra
	for _, part := range core.Conjuncts(goal) {
		if restates(cited(r.declared, f), f, part) {
			continue
		}
		row, set, isLinear := linearOf(part)
		if !isLinear {
			return nil
		}
		clique, _ := r.bestClique(columnsOf(row))
		f.uses = append(f.uses, clique...)
		if slices.Equal(set, zero) {
			if a == nil {
				a = r.newAlgebra()
			}
			weights := a.express(r.current().substitute(row))
			if len(weights) > 0 && (lastResort || !laborious(weights)) {
				f.uses = append(f.uses, a.derive(row))
			}
		}
		if !restates(cited(r.declared, f), f, part) {
			return nil
		}
	}
	return r.record(f)
}

// orbitSums returns the totals that the equations give for sets of like places, such as the corners.
func (r *reasoner) orbitSums(orbits [][]int) (facts []*fact) {
	r.dropLemmas()
	a := r.newAlgebra()
	for _, orbit := range orbits {
		if len(orbit) < 2 || len(r.open(orbit)) < len(orbit) {
			continue
		}
		if f := a.derive(sumOf(orbit, exact.Int{})); f != nil && len(f.weights) > 1 {
			facts = append(facts, f)
		}
	}
	return facts
}
