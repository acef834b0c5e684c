package explain

import (
	"maps"
	"slices"
)

// This file keeps only what a conclusion needs: the citations of each step, and then the steps that are cited.

func (f *fact) isStrike() bool { return f.silent && f.reason == taken }

// flatten replaces each struck value among a step's citations by what took it. It adds each earlier word on
// the same variables, so that trim can drop a later one that says more than the step needs.
func flatten(f *fact) {
	var uses []*fact
	seen := map[*fact]bool{}
	add := func(u *fact) {
		if !seen[u] && u != f {
			seen[u], uses = true, append(uses, u)
		}
	}
	for _, u := range f.uses {
		if u.shape != values {
			add(u)
		}
	}
	for _, u := range f.uses {
		for ; u != nil && u.shape == values; u = u.before {
			if !u.isStrike() {
				add(u)
				continue
			}
			for _, cause := range u.uses {
				add(cause)
			}
		}
	}
	f.uses = uses
}

// isSpare reports whether a step might do without one of its citations.
func (r *reasoner) isSpare(f, u *fact) bool {
	// A known value stays, as an equation reads better with it put in.
	arithmetic := slices.Contains([]reason{combination, bounds, divisibility, partner}, f.reason)
	switch {
	case u.shape == listing, u.shape == rule, u.shape == relation && f.reason != restatement:
		return false
	case u.shape == apart:
		return u != f.uses[0] || f.reason != onlyPlace
	case f.reason == restatement && u.set.Size() == 1 && f.source() == nil:
		return !slices.Contains(f.members, u.x) // each value that is asked for gets its step
	case f.reason == sifted && u.set.Size() == 1:
		return !slices.ContainsFunc(f.uses, func(p *fact) bool {
			return p.shape != apart && p.clue != nil && p.clue.Has(u.x)
		})
	case f.tacit && !arithmetic:
		return true
	case f.tacit && u.shape == values && !slices.Contains(f.uses[0].vars(), u.x):
		return f.reason != combination
	}
	return u.shape != values ||
		r.declared[u.x].Size() <= maxListed && f.reason != alone && (!arithmetic || u.set.Size() != 1)
}

// trim drops the citations that a step can do without, the latest first.
func (r *reasoner) trim(f *fact) {
	if f.trimmed || f.silent {
		return
	}
	f.trimmed = true
	defer func() { f.settled = true }()
	if f.tacit {
		flatten(f)
	}
	if f.reason == staged || f.reason == exhaustive || f.trials > maxTrimmedTrials {
		return
	}
	if all := f.uses; f.tacit && f.weights != nil { // it may not need any value put in
		if f.uses = all[:len(f.weights)]; len(f.weights) == 1 || !verify(r.declared, f) {
			f.uses = all
		}
	}
	spare := slices.DeleteFunc(slices.Clone(f.uses[len(f.weights):]), func(u *fact) bool { return !r.isSpare(f, u) })
	if f.tacit {
		slices.SortFunc(spare, bySerial)
	}
	// Runs of them go together, the longer the more have just gone.
	for end, run := len(spare), 1; end > 0; {
		start, all := max(0, end-run), f.uses
		f.uses = slices.DeleteFunc(slices.Clone(all), func(u *fact) bool {
			return slices.Contains(spare[start:end], u)
		})
		r.work += 4*len(all) + int(f.trials)
		if r.stands(f) {
			end = start
			if f.tacit {
				run *= 2
			}
		} else if f.uses = all; end-start > 1 {
			run = (end - start) / 2
		} else {
			end, run = start, 1
		}
	}
}

// stands reports whether a step follows from the citations that it has left, and is no longer for it.
func (r *reasoner) stands(f *fact) bool {
	if f.reason != sifted {
		_, follows := r.check(f)
		return follows
	}
	passes, trials, ok := r.replay(f)
	var flow int64
	for _, p := range passes {
		flow += int64(p.Out.Len())
	}
	return ok && passes[len(passes)-1].Out.Equal(f.table) && trials <= max(1, f.trials+f.trials/8) &&
		flow <= f.flow+f.flow/8
}

const maxTrimmedTrials = 5000

// lineage returns the facts that some rest on, in order: those of one case, or for nil those outside all.
func (r *reasoner) lineage(within *branch, ends ...*fact) []*fact {
	var scope *branch
	if within != nil {
		scope = within.condition.within
	}
	met := map[*fact]bool{}
	var visit func(f *fact)
	visit = func(f *fact) {
		if met[f] || scope != nil && f.serial < scope.condition.serial {
			return
		}
		met[f] = true
		r.trim(f)
		for _, u := range f.uses {
			visit(u)
		}
		for _, b := range f.branches {
			visit(b.outcome)
		}
	}
	for _, f := range ends {
		visit(f)
	}
	return slices.DeleteFunc(slices.SortedFunc(maps.Keys(met), bySerial), func(f *fact) bool {
		return f.within != scope || f.reason == given || f.reason == assumed
	})
}

func stepsIn(facts []*fact) []*fact {
	return slices.DeleteFunc(slices.Clone(facts), func(f *fact) bool { return !f.isStep() })
}
