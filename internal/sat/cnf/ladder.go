package cnf

import (
	"math"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
)

// ladders returns the terms of a sum as ladders, or nil if they have too many values for that.
func (e *encoder) ladders(sum *core.Node) []*number {
	args := e.each(sum.Args)
	if sum.NeedsBig() || slices.ContainsFunc(args, func(a *number) bool { return a.values == nil && a.count() > 64 }) {
		return nil
	}
	terms := e.byRunningTotal(sum)
	if terms != nil {
		return terms
	}
	terms = make([]*number, len(args))
	for i, a := range args {
		terms[i] = e.list(a).scaled(sum.Coefs[i].Int64(), sum.K.Int64()*exact.Bit(i == 0))
	}
	return terms
}

// ceiling says how far above its least value a partial sum matters. A count of
// a hundred that is compared with three then needs four rungs, not a hundred.
type ceiling struct {
	rise int64
	// hard forbids a sum to pass it. Otherwise one that does is read as just there.
	hard bool
}

var uncapped = ceiling{rise: math.MaxInt64}

// sums returns the values of a + b.
func sums(a, b []int64, top ceiling) []int64 {
	if last := a[len(a)-1] + b[len(b)-1]; last-a[0]-b[0] == int64(len(a)+len(b)-2) { // neither has a gap
		all := make([]int64, min(last-a[0]-b[0], top.rise)+1)
		for i := range all {
			all[i] = a[0] + b[0] + int64(i)
		}
		return all
	}
	var all []int64
	for _, x := range a {
		for _, y := range b {
			if x-a[0]+y-b[0] > top.rise {
				if !top.hard {
					all = append(all, a[0]+b[0]+top.rise)
				}
				break
			}
			all = append(all, x+y)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// add returns a + b in the order encoding (Tamura and others, 2009). On truths it is a totalizer.
func (c *circuit) add(a, b *number, top ceiling) *number {
	sum := c.newListed(sums(a.values, b.values, top))
	for i, x := range a.values {
		for j, y := range b.values {
			if x+y-sum.values[0] > top.rise {
				c.clause(-a.rung(i), -b.rung(j), sum.atLeast(sum.values[0]+top.rise+exact.Bit(top.hard)))
				break
			}
			c.clause(-a.rung(i), -b.rung(j), sum.atLeast(x+y))
			c.clause(a.rung(i+1), b.rung(j+1), -sum.atLeast(x+y+1))
		}
	}
	return sum
}

// addAll adds listed numbers in a balanced tree. A lone term is returned whole.
func (c *circuit) addAll(terms []*number, top ceiling) *number {
	if len(terms) == 1 {
		return terms[0]
	}
	return c.add(c.addAll(terms[:len(terms)/2], top), c.addAll(terms[len(terms)/2:], top), top)
}

// isCheap reports whether addAll would make few enough clauses.
func isCheap(terms []*number, top ceiling) bool {
	values, _ := ladderCost(terms, top, maxLadderSum)
	return values != nil
}

// ladderCost returns the values of a sum and the clauses that addAll would make, or nil past a limit.
func ladderCost(terms []*number, top ceiling, limit int) (values []int64, clauses int) {
	if len(terms) == 1 {
		return terms[0].values, 0
	}
	a, left := ladderCost(terms[:len(terms)/2], top, limit)
	b, right := ladderCost(terms[len(terms)/2:], top, limit-left)
	clauses = left + right + 2*len(a)*len(b)
	if a == nil || b == nil || clauses > limit {
		return nil, 0
	}
	values = sums(a, b, top)
	if len(values) > maxListed {
		return nil, 0
	}
	return values, clauses
}

// fromNearerEnd turns a sum and a set of its values upside down, if fewer rungs decide it from the top.
// It returns the rise above the least total past which all totals are in the set, or all out of it.
func fromNearerEnd(terms []*number, set intset.Set) (_ []*number, _ intset.Set, rise int64) {
	var lo, hi int64
	for _, t := range terms {
		lo, hi = lo+t.values[0], hi+t.values[len(t.values)-1]
	}
	all := intset.Between(lo, hi)
	inside, outside := all.Intersect(set), all.Without(set)
	if len(inside) == 0 || len(outside) == 0 {
		return terms, set, 0
	}
	rise, fall := min(inside.Max(), outside.Max())+1-lo, hi-max(inside.Min(), outside.Min())+1
	if rise <= fall {
		return terms, inside, rise
	}
	negated, mirrored := make([]*number, len(terms)), make([]intset.Range, len(inside))
	for i, t := range terms {
		negated[i] = t.scaled(-1, 0)
	}
	for i, r := range inside {
		mirrored[i] = intset.Range{Lo: -r.Hi, Hi: -r.Lo}
	}
	return negated, intset.Merge(mirrored), fall
}

// memberByCount decides whether a long sum is in a set, by counting only as far as the set needs.
// A sum that is asked about again and again is better made once in full.
func (e *encoder) memberByCount(sum *core.Node, set intset.Set) (_ lit, done bool) {
	const long, often = 10, 3
	if sum.Op != core.Sum || len(sum.Args) < long || e.numbers[sum] != nil || e.counted[sum] == often {
		return 0, false
	}
	terms := e.ladders(sum)
	if terms == nil {
		return 0, false
	}
	terms, set, rise := fromNearerEnd(terms, set)
	if !isCheap(terms, ceiling{rise: rise}) {
		return 0, false
	}
	e.counted[sum]++
	return e.within(e.addAll(terms, ceiling{rise: rise}), set), true
}

// compare decides whether a sum of two is in a range, with clauses for each rung and not for each pair of them.
func (e *encoder) compare(sum *core.Node, set intset.Set) (_ lit, done bool) {
	const fewPairs = 24
	t := e.problem.Techniques
	if sum.Op != core.Sum || len(sum.Args) != 2 || len(set) != 1 || e.numbers[sum] != nil || t.NoComparisons {
		return 0, false
	}
	terms := e.ladders(sum)
	if len(terms) != 2 || len(terms[0].values)*len(terms[1].values) <= fewPairs && !t.Eager {
		return 0, false
	}
	return e.both(e.reaches(terms[0], terms[1], set.Min()), -e.reaches(terms[0], terms[1], set.Max()+1)), true
}

// reaches returns whether a + b is at least k.
func (c *circuit) reaches(a, b *number, k int64) lit {
	switch {
	case a.Lo.Int64()+b.Lo.Int64() >= k:
		return yes
	case a.Hi.Int64()+b.Hi.Int64() < k:
		return no
	case len(a.values) > len(b.values):
		a, b = b, a
	}
	out := c.fresh()
	for i, x := range a.values {
		c.clause(-a.rung(i), -b.atLeast(k-x), out)
		c.clause(a.rung(i+1), b.atLeast(k-x), -out)
	}
	return out
}
