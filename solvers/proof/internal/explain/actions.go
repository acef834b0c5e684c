package explain

import (
	"slices"

	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/solvers/proof/internal/table"
)

// This file groups the moves of a table's step into what a sentence can say.

// action is some moves that one sentence speaks of.
type action struct {
	kind   actionKind
	vars   []int
	glued  bool
	values intset.Set // that one variable is given
	// by has what gives the values or tests the rows, and limits whatever else rules some out on the way.
	by, limits []device
}

type actionKind uint8

const (
	trying actionKind = iota
	giving
	fitting   // trying, and then giving by the same equation
	remaining // one value is left
	striking
)

// device is a use of a clue, as far as it had got.
type device struct {
	table.Use
	premise *fact
	modulus int64
	settled bool // all its variables were known
}

func premisesOf(actions []action) (premises []*fact) {
	for _, a := range actions {
		for _, d := range slices.Concat(a.by, a.limits) {
			if !d.Apart && !slices.Contains(premises, d.premise) {
				premises = append(premises, d.premise)
			}
		}
	}
	return premises
}

// actions groups a step's moves into sentences.
func (w *writer) actions(passes []table.Pass) (actions []action) {
	for _, p := range passes {
		a := action{kind: striking}
		for i, u := range p.Uses {
			a.limits = append(a.limits, device{u, w.factOf[u.Clue], p.Reports[i].Modulus, p.Reports[i].Open == 0})
		}
		giver := slices.IndexFunc(a.limits, func(d device) bool { return d.Equation || d.Listed && d.settled })
		switch {
		case p.Column < 0 && a.limits == nil:
			continue
		case p.Column < 0:
			a.by, a.limits = a.limits, nil
		case p.Widest <= 1 && giver >= 0 && !p.Glued && a.limits[giver].Numeral == nil:
			a.kind, a.vars, a.values = giving, []int{p.Column}, p.Out.Values(p.Column)
			a.by, a.limits = a.limits[giver:giver+1], slices.Delete(slices.Clone(a.limits), giver, giver+1)
		case p.Widest <= 1 && !p.Glued && len(a.limits) > 0 && !slices.ContainsFunc(a.limits, func(d device) bool { return !d.Apart }) &&
			len(a.limits) == len(p.Uses):
			a = action{kind: remaining, vars: []int{p.Column}}
		default:
			a.kind, a.vars, a.glued = trying, []int{p.Column}, p.Glued
		}
		if n := len(actions) - 1; n >= 0 && actions[n].fits(a) {
			old := actions[n]
			actions[n] = action{fitting, append(old.vars, a.vars...), false, nil, nil, merged(old.limits, slices.Concat(a.by, a.limits))}
		} else if n >= 0 && actions[n].takesIn(a) {
			old := actions[n]
			actions[n] = action{a.kind, append(old.vars, a.vars...), false, nil, merged(old.by, a.by), merged(old.limits, a.limits)}
		} else {
			actions = append(actions, a)
		}
	}
	return withoutEarly(actions)
}

// withoutEarly leaves out the look ahead at an equation that a later action solves. It only spares a dead end.
func withoutEarly(actions []action) []action {
	for i := range actions {
		actions[i].limits = slices.DeleteFunc(slices.Clone(actions[i].limits), func(d device) bool {
			return !d.settled && d.Equation && d.Device == table.Plain && d.premise.shape == relation && d.premise.column == 0 &&
				slices.ContainsFunc(actions[i+1:], func(later action) bool {
					return slices.ContainsFunc(later.by, func(e device) bool { return e.Clue == d.Clue && e.settled })
				})
		})
	}
	return actions
}

// fits reports whether a choice only looked ahead to the equation which now gives the rest, so that they are one.
func (a action) fits(next action) bool {
	return a.kind == trying && next.kind == giving && next.by[0].settled && slices.ContainsFunc(a.limits, func(d device) bool {
		return d.Clue == next.by[0].Clue
	})
}

func (a action) takesIn(next action) bool {
	if a.kind == trying && !next.glued && slices.ContainsFunc(a.limits, func(d device) bool { return !d.Apart && d.settled }) ||
		next.kind == trying && slices.ContainsFunc(next.limits, func(d device) bool { return d.Device != table.Plain }) {
		return false
	}
	return a.kind == next.kind && a.kind != fitting && (a.kind != giving || a.by[0].Group == next.by[0].Group &&
		(a.by[0].Device == next.by[0].Device || a.by[0].premise.column > 0))
}

// merged keeps the last use of each clue by each device.
func merged(old, more []device) []device {
	return append(slices.DeleteFunc(slices.Clone(old), func(d device) bool {
		return slices.ContainsFunc(more, func(e device) bool { return e.Clue == d.Clue && (e.Device == d.Device || e.settled) })
	}), more...)
}
