package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/teaser/teaser/internal/maths/intset"
)

// This file puts into words what follows from values that differ.

// holder is a variable that has a value, and so takes it from others in a unit.
type holder struct {
	variable int
	value    int64
	unit     *fact
}

// statedBy returns what a step's citations say outright, with nothing taken.
func (w *writer) statedBy(f *fact) domains {
	outright := *f
	outright.tacit = false
	return cited(w.declared, &outright)
}

// holders returns what takes values from x, among a step's citations.
func (w *writer) holders(f *fact, x int) (list []holder) {
	d := w.statedBy(f)
	left := d(x)
	for _, u := range f.uses {
		for i := 0; u.shape == apart && slices.Contains(u.members, x) && i < len(u.members); i++ {
			if v, single := d(u.members[i]).Single(); single && u.members[i] != x && left.Has(v) {
				list, left = append(list, holder{u.members[i], v, u}), left.Without(intset.Of(v))
			}
		}
	}
	return list
}

// takenWords says which values x cannot have, and where each is used.
func (w *writer) takenWords(f *fact, x int) string {
	var units []*fact
	values := map[*fact]intset.Set{}
	for _, h := range w.holders(f, x) {
		if values[h.unit] == nil {
			units = append(units, h.unit)
		}
		values[h.unit] = values[h.unit].Union(intset.Of(h.value))
	}
	var parts []string
	for _, unit := range units {
		name := w.unitName(unit.members)
		switch {
		case strings.HasPrefix(name, "the box"):
			name = " (its box)"
		case strings.HasPrefix(name, "row ") || strings.HasPrefix(name, "column "):
			name = " (" + name + ")"
		default:
			name = " (taken)"
		}
		parts = append(parts, listed(w.valueTexts(x, values[unit]), "or")+name)
	}
	return "cannot be " + strings.Join(parts, ", nor ")
}

func (w *writer) whyTaken(d domains, f *fact) string {
	if len(f.members) > 1 && slices.ContainsFunc(f.members, func(y int) bool { return d(y).Size() > 1 }) {
		return w.crowdWords(d, f)
	}
	before := w.statedBy(f)(f.x)
	if slices.Equal(before, w.declared[f.x]) {
		return w.spoken(f.x) + " " + w.takenWords(f, f.x)
	}
	return w.state(f.x, before) + ", but " + w.takenWords(f, f.x)
}

func (w *writer) crowdWords(d domains, f *fact) string {
	return fmt.Sprintf("%s use up %s between them", w.names(f.members),
		listed(w.valueTexts(f.x, d.union(f.members)), "and"))
}

func (w *writer) whyOnlyPlace(d domains, f *fact) string {
	members := citedApart(f)
	unit := w.unitName(members)
	if f.isAbsurd() {
		return fmt.Sprintf("Only %s are left for the %s places of %s",
			listed(w.valueTexts(members[0], d.union(members)), "and"), spelt(len(members)), unit)
	}
	if !slices.Contains(members, f.x) {
		v := d(f.x).Without(f.set).Min()
		places := slices.DeleteFunc(slices.Clone(members), func(y int) bool { return !d(y).Has(v) })
		return fmt.Sprintf("In %s, only %s can be %v, and %s differs from each", unit, w.names(places),
			w.valueOf(f.x, v), w.spoken(f.x))
	}
	var blockers []int
	for _, y := range members {
		for _, h := range w.holders(f, y) {
			if h.value == f.set.Min() && y != f.x && !slices.Contains(blockers, h.variable) {
				blockers = append(blockers, h.variable)
			}
		}
	}
	v := w.valueOf(f.x, f.set.Min())
	words := fmt.Sprintf("In %s, no other place is left for %v", unit, v)
	if blockers != nil {
		slices.Sort(blockers)
		words += fmt.Sprintf(", given the %v at %s", v, w.names(blockers))
	}
	return words
}
