package explain

import (
	"cmp"
	"slices"

	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
)

// Sizes of a case that is still small.
const (
	maxSplitValues    = 12
	maxCaseSteps      = 16
	maxCaseInferences = 60
)

func rangeOf(v exact.Int) intset.Set { return intset.Between(v.Int64(), v.Int64()) }

// probe is what follows at a glance from one value of an unknown.
type probe struct {
	*branch
	known []*fact
}

func (r *reasoner) assume(x int, set intset.Set) *branch {
	b := &branch{condition: r.record(&fact{shape: values, x: x, set: set, reason: assumed})}
	b.condition.within, b.outcome = b, b.condition
	return b
}

// probe follows a case. If deep, it may end in one more split, all of whose cases fail.
func (r *reasoner) probe(x int, v int64, deep bool) probe {
	outer, around := r.known, r.branch
	defer func() { r.known, r.branch, r.absurdity = outer, around, nil }()
	r.known, r.branch = slices.Clone(outer), r.assume(x, intset.Of(v))
	r.accept(r.branch.condition)
	for i := 0; i < maxCaseInferences && r.absurdity == nil; i++ {
		f := r.infer()
		if f == nil {
			break
		}
		r.accept(r.record(f))
	}
	if r.absurdity == nil && deep && r.lastStanding() == nil {
		r.absurdity = r.deadEnd()
	}
	if r.absurdity != nil {
		r.branch.outcome = r.absurdity
	}
	return probe{r.branch, r.known}
}

// deadEnd returns a split on an unknown none of whose few values survives, or nil.
func (r *reasoner) deadEnd() *fact {
candidates:
	for _, y := range r.open(r.variables()) {
		if r.domain(y).Size() > maxCases || r.exhausted() {
			continue
		}
		f := &fact{shape: values, x: y, reason: split, uses: r.about(y)}
		for v := range r.domain(y).Values() {
			p := r.probe(y, v, false)
			f.branches = append(f.branches, p.branch)
			if !p.outcome.isAbsurd() || r.length(p.branch) > maxCaseSteps {
				continue candidates
			}
		}
		return r.record(f)
	}
	return nil
}

// length returns the number of steps that a case takes.
func (r *reasoner) length(b *branch) int { return len(stepsIn(r.lineage(b, b.outcome))) }

// splits keeps the best of the splits that it is offered: the fewest steps for each value ruled out.
type splits struct {
	*reasoner
	best     *fact
	bestCost int
}

// offer takes a split on x, which narrows conclusion. There may be no branches.
func (s *splits) offer(x, conclusion int, branches []*branch) {
	if branches == nil {
		return
	}
	f, cost := &fact{shape: values, x: conclusion, reason: split, uses: s.about(x), branches: branches}, 2
	for _, b := range branches {
		if s.length(b) > maxCaseSteps {
			return
		}
		cost += 1 + s.length(b)
		if !b.outcome.isAbsurd() {
			f.set = f.set.Union(b.outcome.set)
		}
	}
	gain := int(min(s.domain(conclusion).Size()-f.set.Size(), maxCases))
	if gain > 0 && (s.best == nil || 12*cost/gain < s.bestCost) {
		s.best, s.bestCost = f, 12*cost/gain
	}
}

// offerAgreement offers what every value of x says of some other unknown.
func (s *splits) offerAgreement(x int, possible domains) {
	var probes []probe
	for v := range s.domain(x).Values() {
		probes = append(probes, s.probe(x, v, false))
	}
	for _, y := range s.open(s.variables()) {
		if y != x && !subset(s.domain(y), possible(y)) {
			s.offer(x, y, agreeing(probes, y))
		}
	}
}

// bySplit returns the shortest split that rules out values which no solution is known to have.
func (r *reasoner) bySplit(possible domains) *fact {
	size := func(x int) int64 { return r.domain(x).Size() }
	candidates := slices.DeleteFunc(r.open(r.variables()), func(x int) bool { return size(x) > maxSplitValues })
	slices.SortStableFunc(candidates, func(x, y int) int { return cmp.Compare(size(x), size(y)) })
	s := &splits{reasoner: r}
	const enough = 6 // unknowns looked at after the first that gives something
	for i, more := 0, enough; i < len(candidates) && more > 0 && !r.exhausted(); i++ {
		s.offer(candidates[i], candidates[i], r.refuted(candidates[i], possible, false))
		if s.best != nil {
			more--
		}
	}
	for i := 0; i < len(candidates) && s.best == nil && size(candidates[i]) <= maxCases && !r.exhausted(); i++ {
		s.offerAgreement(candidates[i], possible)
	}
	for i := 0; i < len(candidates) && s.best == nil && !r.exhausted(); i++ {
		s.offer(candidates[i], candidates[i], r.refuted(candidates[i], possible, true))
	}
	return s.best
}

// refuted returns cases for some values of x that fail, and one for the rest.
func (r *reasoner) refuted(x int, possible domains, deep bool) (branches []*branch) {
	rest := r.domain(x)
	for v := range rest.Without(possible(x)).Values() {
		if len(branches) == maxCases-1 && rest.Size() > 1 {
			break
		}
		if p := r.probe(x, v, deep); p.outcome.isAbsurd() && r.length(p.branch) <= maxCaseSteps {
			branches, rest = append(branches, p.branch), rest.Without(p.condition.set)
		}
	}
	if branches != nil && len(rest) > 0 {
		branches = append(branches, r.assume(x, rest))
	}
	return branches
}

// agreeing returns the cases, each leading to its word on y, if every one has a word of its own.
func agreeing(probes []probe, y int) (branches []*branch) {
	for _, p := range probes {
		b := *p.branch
		if f := p.known[y]; !b.outcome.isAbsurd() && (f == nil || f.within != p.branch || f.isStrike()) {
			return nil
		} else if !b.outcome.isAbsurd() {
			b.outcome = f
		}
		branches = append(branches, &b)
	}
	return branches
}

func (r *reasoner) variables() []int {
	vars := r.puzzle.Reported()
	for i := range r.commons {
		vars = append(vars, len(r.puzzle.Unknowns)+i)
	}
	return slices.DeleteFunc(vars, r.isHidden)
}

// subjects returns the variables that are worth a conclusion of their own.
func (r *reasoner) subjects() []int {
	return slices.DeleteFunc(r.variables(), r.isCarry)
}

func (r *reasoner) isCarry(x int) bool {
	return x >= len(r.puzzle.Unknowns) && r.commons[x-len(r.puzzle.Unknowns)].isCarry()
}
