package explain

import (
	"fmt"
	"maps"
	"math/bits"
	"slices"

	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/linear"
	"github.com/teaser/teaser/internal/maths/unionfind"
)

// A person adds up equations that are alike: the four sides, or all the lines through the centre. Elimination
// alone picks any that happen to do. So equations and variables are sorted into kinds that cannot be told apart
// by how they meet, and only whole kinds are added.

// Sizes of a sum of kinds that is still plain to see.
const (
	maxKinds      = 12
	maxKindsAdded = 4
)

// kinds returns the equations, and the variables, that are alike.
func (a *algebra) kinds() (equations [][]int, ofVariable map[int]int) {
	ofEquation, ofVariable := a.parts(), map[int]int{}
	for count := 0; ; {
		names, meets := map[string]int{}, map[int][]string{}
		number := func(parts []string) int {
			slices.Sort(parts)
			key := fmt.Sprint(parts)
			if _, known := names[key]; !known {
				names[key] = len(names)
			}
			return names[key]
		}
		for i, row := range a.rows {
			parts := []string{fmt.Sprint("=", row.Const, " ", ofEquation[i])}
			for _, t := range row.Terms {
				parts = append(parts, fmt.Sprint(t.Coef, "*", ofVariable[t.Column]))
			}
			ofEquation[i] = number(parts)
			for _, t := range row.Terms {
				meets[t.Column] = append(meets[t.Column], fmt.Sprint(t.Coef, " in ", ofEquation[i]))
			}
			a.work += 8 * len(row.Terms)
		}
		equations = make([][]int, len(names))
		for _, x := range slices.Sorted(maps.Keys(meets)) {
			ofVariable[x] = number(append(meets[x], fmt.Sprint("was ", ofVariable[x])))
		}
		if len(names) == count {
			for i, kind := range ofEquation {
				equations[kind] = append(equations[kind], i)
			}
			return equations, ofVariable
		}
		count = len(names)
	}
}

// parts numbers the equations by the independent part that each is in.
func (a *algebra) parts() (of []int) {
	sets := unionfind.New(len(a.declared))
	for _, row := range a.rows {
		for _, t := range row.Terms {
			sets.Join(int32(row.Terms[0].Column), int32(t.Column))
		}
	}
	for _, row := range a.rows {
		of = append(of, int(sets.Find(int32(row.Terms[0].Column))))
	}
	return of
}

// sumsOfKinds returns weights, the same throughout each kind, that leave few variables.
func (a *algebra) sumsOfKinds() (found [][]linear.Term) {
	kinds, ofVariable := a.kinds()
	if len(kinds) > maxKinds || len(kinds) == len(a.rows) {
		return nil
	}
	size := map[int]int{}
	for _, kind := range ofVariable {
		size[kind]++
	}
	// The largest kinds of variable have the first columns, and so are eliminated first.
	order := slices.SortedFunc(maps.Keys(size), func(p, q int) int {
		return (size[q]-size[p])*len(a.declared)*4 + p - q
	})
	sums := make([]linear.Row, len(kinds))
	for k, kind := range kinds {
		sums[k] = sumOf([]int{len(order) + k}, exact.Int{})
		for _, t := range a.rows[kind[0]].Terms {
			column := sumOf([]int{slices.Index(order, ofVariable[t.Column])}, exact.Int{})
			sums[k] = linear.Combine(exact.Of(1), sums[k], t.Coef.Mul(exact.Of(int64(len(kind)))), column)
		}
	}
	for chosen := uint(1); chosen < 1<<len(kinds); chosen++ {
		if bits.OnesCount(chosen) <= maxKindsAdded {
			found = append(found, a.eliminate(sums, chosen, kinds, len(order)))
		}
	}
	return slices.DeleteFunc(found, func(weights []linear.Term) bool { return weights == nil })
}

// eliminate returns the weights that remove the most from some sums of kinds, if that takes them all.
func (a *algebra) eliminate(sums []linear.Row, chosen uint, kinds [][]int, firstTag int) (weights []linear.Term) {
	var system linear.System
	for k, sum := range sums {
		if chosen>>k&1 == 1 {
			system.Add(sum)
		}
	}
	a.work += system.Work / 4
	last := slices.MaxFunc(system.Rows(), func(p, q linear.Row) int { return p.Terms[0].Column - q.Terms[0].Column })
	tags := linear.Row{Terms: slices.DeleteFunc(slices.Clone(last.Terms), func(t linear.Term) bool {
		return t.Column < firstTag
	})}
	if len(tags.Terms) < bits.OnesCount(chosen) {
		return nil
	}
	for _, tag := range tags.Primitive().Terms {
		for _, i := range kinds[tag.Column-firstTag] {
			weights = append(weights, linear.Term{Column: len(a.declared) + i, Coef: tag.Coef})
		}
	}
	return weights
}

// doubleCounts returns weights that add up like sums, and take away a total as often as most numbers come up.
func (a *algebra) doubleCounts() (found [][]linear.Term) {
	for whole, f := range a.equations {
		var weights []linear.Term
		times := map[int]int64{}
		for i, g := range a.equations {
			if f.reason != total || g.reason != given || g.column > 0 ||
				!slices.ContainsFunc(g.vars(), func(x int) bool { return slices.Contains(f.vars(), x) }) {
				continue
			}
			weights = append(weights, linear.Term{Column: len(a.declared) + i, Coef: exact.Of(1)})
			for _, t := range a.rows[i].Terms {
				times[t.Column] += t.Coef.Int64()
			}
		}
		for _, m := range slices.Compact(slices.Sorted(maps.Values(times))) {
			if m > 0 {
				found = append(found,
					append(slices.Clone(weights), linear.Term{Column: len(a.declared) + whole, Coef: exact.Of(-m)}))
			}
		}
	}
	return found
}

// addFamilySums adds the short equations that whole kinds give, and reports whether there are any.
func (a *algebra) addFamilySums() (added bool) {
	seen := map[string]bool{}
	for _, row := range a.rows {
		seen[equationKey(row)] = true
	}
	found := append(a.sumsOfKinds(), a.doubleCounts()...)
	slices.SortStableFunc(found, func(p, q []linear.Term) int { return effort(p) - effort(q) })
	for _, weights := range found {
		if len(weights) < 2 || a.isLopsided(weights) {
			continue
		}
		f := a.whole(weights)
		isOdd := len(f.row.Terms) > 0 && !f.row.Const.Mod(f.row.Divisor()).Is(0) // it has no whole solution
		if n := len(f.row.Terms); n == 0 || n > maxLemmaTerms+1 && !isOdd || seen[equationKey(f.row)] ||
			len(a.lemmas) == maxLemmas {
			continue
		}
		f.row, seen[equationKey(f.row)] = oriented(f.row), true
		a.relations, a.lemmas, added = append(a.relations, f), append(a.lemmas, f), true
	}
	return added
}

// whole returns what some weights give in one step, however many they are.
func (a *algebra) whole(weights []linear.Term) *fact {
	f := a.added(a.weighted(weights))
	if len(weights) > maxEquations {
		f.reason = familySum
	}
	return f
}

// isColouring reports whether a long combination only adds some equations and takes others away.
func isColouring(weights []linear.Term) bool {
	return len(weights) > 2*maxEquations && !slices.ContainsFunc(weights, func(w linear.Term) bool {
		return w.Coef.Abs().Cmp(weights[0].Coef.Abs()) != 0
	})
}

// isLopsided reports whether weights compare a total with sums that are not simply added up. Nobody would think of it.
func (a *algebra) isLopsided(weights []linear.Term) bool {
	others := slices.DeleteFunc(slices.Clone(weights), func(w linear.Term) bool {
		return a.equations[w.Column-len(a.declared)].reason == total
	})
	return len(others) < len(weights) && slices.ContainsFunc(others, func(w linear.Term) bool {
		return w.Coef.Cmp(others[0].Coef) != 0
	})
}
