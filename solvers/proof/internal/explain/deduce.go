package explain

import (
	"cmp"
	"slices"

	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/solvers/proof/internal/table"
)

// This file finds the next small step of an argument: what one clue, or two, say of all their unknowns at once.

// Sizes of a table that a person takes in at a glance.
const (
	maxSmallTrials = 30
	maxSmallRows   = 12
	maxSmallEffort = 160
	// workPerUnit converts a sieve's work into a reasoner's.
	workPerUnit = 8
)

// strikeTaken silently removes a value that has been fixed from all that must differ from it.
func (r *reasoner) strikeTaken(f *fact) {
	v, single := f.set.Single()
	if r.arguing == nil || !single {
		return
	}
	for _, clique := range r.cliquesOf[f.x] {
		r.work += len(clique.members)
		for _, x := range clique.members {
			if x != f.x && r.domain(x).Has(v) {
				r.note(r.record(&fact{
					shape: values, x: x, set: r.domain(x).Without(f.set), reason: taken, uses: []*fact{clique, f},
					silent: true,
				}))
			}
		}
	}
}

// acceptColumns silently narrows each variable of a table to the values in its column.
func (r *reasoner) acceptColumns(f *fact) {
	var parts []*fact
	for _, x := range f.table.Columns {
		if set := f.table.Values(x); set.Size() < r.domain(x).Size() {
			parts = append(parts,
				r.record(&fact{shape: values, x: x, set: set, reason: part, uses: []*fact{f}, silent: true}))
			r.note(parts[len(parts)-1])
		}
	}
	for _, p := range parts {
		r.strikeTaken(p)
	}
}

// lastStanding returns the step that says that all a variable's values are taken, or all but one.
func (r *reasoner) lastStanding() (best *fact) {
	for _, f := range r.known {
		if f != nil && f.isStrike() && f.set.Size() <= 1 {
			best = sharper(best, &fact{shape: values, x: f.x, set: f.set, reason: taken, uses: []*fact{f}})
		}
	}
	r.work += len(r.known) / 4
	return best
}

// offer is a step that could be next.
type offer struct {
	*fact
	fixes bool
	worth int64 // what it rules out, for its effort
}

func (o offer) beats(other offer) bool {
	return o.fact != nil &&
		(other.fact == nil || o.fixes && !other.fixes || o.fixes == other.fixes && o.worth > other.worth)
}

func better(a, b offer) offer {
	if b.beats(a) {
		return b
	}
	return a
}

// weigh returns a step with what it is worth, or nothing if it rules out too little.
func (r *reasoner) weigh(f *fact) (o offer) {
	const fixing, narrowing, contradiction = 100, 60, 1000
	if f == nil {
		return o
	}
	var gain int64
	count := func(x int, left int64) {
		const few = 40
		if before := r.domain(x).Size(); left == 1 && before > 1 {
			gain, o.fixes = gain+fixing, true
		} else if left < before && (before <= few || left <= before-before/8) {
			gain += 1 + int64(float64(narrowing*float64(before-left))/float64(before))
		}
	}
	switch {
	case f.isAbsurd():
		gain, o.fixes = contradiction, true
	case f.shape == values:
		count(f.x, f.set.Size())
	default:
		for _, x := range f.table.Columns {
			count(x, f.table.Values(x).Size())
		}
	}
	if gain > 0 {
		o.fact, o.worth = f, 100*gain/effortOf(f)
	}
	return o
}

// deduce returns the next step that needs no algebra and no cases, or nil.
func (r *reasoner) deduce() *fact {
	o := r.fixOrNarrow()
	if o.fact == nil {
		return r.firstFrom(r.cliques, r.byPointing)
	}
	return o.fact
}

// fixOrNarrow returns the step that says most for its effort. One that fixes a value beats any that does not.
func (r *reasoner) fixOrNarrow() (best offer) {
	if f := r.lastStanding(); f != nil {
		return offer{fact: f, fixes: true}
	}
	sieve := table.NewSieve(r.ctx, r.domainList(), 0)
	r.work += len(r.declared) / 4
	for _, premise := range r.premises() {
		best = better(best, r.byClue(sieve, premise))
	}
	for i := 0; i < len(r.cliques) && !best.fixes; i++ {
		best = better(best, r.weigh(r.firstFrom(r.cliques[i:i+1], r.byCrowding)))
	}
	return best
}

// premises returns the relations and rules that a small step may start from.
func (r *reasoner) premises() []*fact {
	return slices.DeleteFunc(slices.Concat(r.relations, r.rules), func(f *fact) bool {
		return f.reason == total && len(r.open(f.vars())) > 3
	})
}

func (r *reasoner) byClue(sieve *table.Sieve, premise *fact) offer {
	if f := r.byParity(premise); f != nil {
		return r.weigh(f)
	}
	best := r.weigh(r.smallTable(sieve, premise))
	if premise.shape != relation || best.fixes && best.trials <= 1 || !r.areNumbers(premise.vars()) {
		return best
	}
	if f := r.firstFrom([]*fact{premise}, r.byRelation); f != nil && (f.reason == bounds || f.reason == divisibility) {
		return better(best, r.weigh(f))
	}
	return best
}

// byPair returns the best that two clues say together, if they share a variable or compete for values.
func (r *reasoner) byPair() (best offer) {
	const maxOpen, maxPairs = 6, 400
	sieve, pairs := table.NewSieve(r.ctx, r.domainList(), 0), 0
	premises := slices.DeleteFunc(r.premises(), func(f *fact) bool {
		open := len(r.open(f.vars()))
		return open == 0 || open >= maxOpen
	})
	for i, f := range premises {
		for _, g := range premises[:i] {
			if pairs == maxPairs {
				return best
			} else if r.areLinked(f, g) {
				pairs++
				best = better(best, r.weigh(r.smallTable(sieve, g, f)))
			}
		}
	}
	return best
}

func (r *reasoner) areLinked(f, g *fact) bool {
	theirs := r.open(g.vars())
	r.work += len(theirs)
	return slices.ContainsFunc(r.open(f.vars()), func(x int) bool {
		return slices.Contains(theirs, x) ||
			len(theirs) <= 2 && slices.ContainsFunc(r.cliquesOf[x], func(c *fact) bool {
				return slices.ContainsFunc(theirs, func(y int) bool { return slices.Contains(c.members, y) })
			})
	})
}

// tableKey tells small tables apart: by their clues, and by what was known of their variables.
type tableKey struct {
	first, last *fact
	known       uint64
}

// smallTable lists the ways of meeting some premises, or returns nil if those are too many.
func (r *reasoner) smallTable(sieve *table.Sieve, premises ...*fact) *fact {
	key := tableKey{first: premises[0], last: premises[len(premises)-1]}
	for _, p := range premises {
		for _, f := range r.about(p.vars()...) {
			key.known = (key.known ^ uint64(f.serial)) * 0x100000001b3
			key.known ^= key.known >> 29
		}
		r.work += 1 + len(p.vars())/2
	}
	step, done := r.tables[key]
	if !done {
		step = r.listWays(sieve, premises)
		r.tables[key] = step
	}
	if step == nil {
		return nil
	}
	f := r.tableFact(*step, nil)
	f.isSmall, f.moves = true, slices.Clone(f.moves)
	for i, m := range f.moves { // bounds that the premises give themselves need no earlier step
		for _, p := range premises {
			if use := (table.Use{Clue: p.clue}); m.Column >= 0 && p.shape == relation && slices.Contains(f.uses, p) &&
				p.clue.Has(m.Column) &&
				!slices.Contains(f.moves[i].Uses, use) {
				f.moves[i].Uses = append(slices.Clip(f.moves[i].Uses), use)
			}
		}
	}
	return f
}

func (r *reasoner) listWays(sieve *table.Sieve, premises []*fact) *table.Step {
	const maxColumns, maxWork = 9, 60_000
	var task table.Task
	var columns []int
	for _, p := range premises {
		fresh := slices.DeleteFunc(r.open(p.vars()), func(x int) bool { return slices.Contains(columns, x) })
		if len(columns)+len(fresh) > maxColumns {
			return nil
		}
		clue := r.clueOf(p)
		slices.SortStableFunc(fresh, func(x, y int) int {
			return cmp.Or(slices.Index(clue.Numeral, x)-slices.Index(clue.Numeral, y),
				cmp.Compare(r.domain(x).Size(), r.domain(y).Size()))
		})
		task.Clues, columns = append(task.Clues, clue), append(columns, fresh...)
	}
	for _, x := range columns {
		for _, clique := range r.cliquesOf[x] {
			if clue := r.clueOf(clique); !slices.Contains(task.Clues, clue) {
				task.Clues = append(task.Clues, clue)
			}
		}
	}
	start := sieve.Work
	sieve.Limit, sieve.MostRows = start+maxWork, maxSmallTrials // each row is a trial, sooner or later
	step, err := sieve.Follow(task, columns)
	sieve.MostRows = 0
	r.work += int((sieve.Work - start) / workPerUnit)
	if err != nil || step.Moves == nil || step.Trials > maxSmallTrials || step.Effort > maxSmallEffort ||
		step.Out.Len() > maxSmallRows && len(columns) > 1 {
		return nil
	}
	return &step
}

// tableFact returns a step of a table, citing all that it could have used. source may be nil.
func (r *reasoner) tableFact(step table.Step, source *fact) *fact {
	f := &fact{
		shape: listing, table: step.Out, reason: sifted, moves: step.Moves, trials: step.Trials, effort: step.Effort,
		flow: step.Flow,
	}
	if source != nil {
		f.uses = []*fact{source}
	}
	var vars []int
	for _, m := range step.Moves {
		if m.Column >= 0 {
			vars = append(vars, m.Column)
		}
		for _, u := range m.Uses {
			if premise := r.factOf[u.Clue]; !slices.Contains(f.uses, premise) {
				f.uses, vars = append(f.uses, premise), append(vars, u.Vars...)
			}
		}
	}
	slices.Sort(vars)
	vars = slices.DeleteFunc(slices.Compact(vars), func(x int) bool { return slices.Contains(startOf(f).Columns, x) })
	f.uses = append(f.uses, r.about(vars...)...)
	return f
}

// byPointing finds a value whose few places among some numbers that use up their values all rule it out elsewhere.
func (r *reasoner) byPointing(clique *fact) *fact {
	const maxPlaces = 3
	pool := r.current().union(clique.members)
	if pool.Size() != int64(len(clique.members)) {
		return nil
	}
	for v := range pool.Values() {
		r.work += len(clique.members)
		places := slices.DeleteFunc(slices.Clone(clique.members), func(y int) bool { return !r.domain(y).Has(v) })
		if len(places) < 2 || len(places) > maxPlaces {
			continue
		}
		for _, other := range r.cliquesOf[places[0]] {
			if slices.ContainsFunc(places, func(y int) bool { return !slices.Contains(other.members, y) }) {
				continue
			}
			if i := slices.IndexFunc(other.members, func(x int) bool {
				return r.domain(x).Has(v) && !slices.Contains(clique.members, x)
			}); i >= 0 {
				x := other.members[i]
				return r.narrowing(x, intset.Of(v).Complement(), onlyPlace, append(slices.Clip(clique.members), x),
					clique, other)
			}
		}
	}
	return nil
}
