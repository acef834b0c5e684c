package search

import "github.com/teaser/teaser/solvers/internal/plan"

// rounds is the planning of one part, at ever greater effort.
type rounds struct {
	*plan.Planner
	best   *plan.Draft
	effort int   // of the last round
	last   int64 // its work
	share  int64 // how many times longer than the next the search must be expected to take
}

// improve spends on planning in proportion to the best estimate so far.
func (m *method) improve(planner *plan.Planner, first *plan.Draft, options Options) *plan.Draft {
	r := &rounds{Planner: planner, best: first, last: planner.Work(), share: planningShare}
	for r.effort < maxEffort && m.pays(r, options) {
		r.effort++
		before := r.Work()
		d := r.Attempt(r.effort)
		// A round that gains nothing makes the next less tempting.
		r.last, r.share = r.Work()-before, planningShare
		if d == nil || r.best.Cost().Less(d.Cost().Scaled(11, 10)) {
			r.share *= 3
		}
		// Later estimates come from larger samples, so they win a near tie.
		if d != nil && d.Cost().Scaled(9, 10).Less(r.best.Cost()) {
			r.best = d
		}
	}
	return r.best
}

// pays reports whether another round is worth its while.
func (m *method) pays(r *rounds, options Options) bool {
	expected := 5 * r.last
	bar := r.share * expected
	worthwhile := func() bool { return !m.cheaper(r.best).Below(bar) && r.Work()+expected <= maxPlanning }
	if !worthwhile() && (!options.Eager || r.effort > 1) {
		return false
	} else if m.sketched = options.Sketch && r.effort > 0 || options.EstimateOnly; m.sketched {
		return false
	}
	// The second round costs ten times the first. Where it would only just pay, another like the first may do.
	if r.effort == 1 && !options.NoRetry && m.cheaper(r.best).Below(4*bar) {
		r.best = cheaperDraft(r.best, r.Retry())
	}
	return worthwhile() || options.Eager && r.effort == 0
}
