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
		a, n := w.actionOf(p), len(actions)-1
		switch {
		case p.Column < 0 && a.by == nil:
		case n >= 0 && actions[n].fits(a):
			limits := merged(actions[n].limits, slices.Concat(a.by, a.limits))
			actions[n] = action{kind: fitting, vars: append(actions[n].vars, a.vars...), limits: limits}
		case n >= 0 && actions[n].takesIn(a):
			by, limits := merged(actions[n].by, a.by), merged(actions[n].limits, a.limits)
			actions[n] = action{kind: a.kind, vars: append(actions[n].vars, a.vars...), by: by, limits: limits}
		default:
			actions = append(actions, a)
		}
	}
	return withoutEarly(actions)
}

func (w *writer) actionOf(p table.Pass) action {
	var devices []device
	for i, u := range p.Uses {
		devices = append(devices, device{u, w.factOf[u.Clue], p.Reports[i].Modulus, p.Reports[i].Open == 0})
	}
	vars, forced := []int{p.Column}, p.Widest <= 1 && !p.Glued
	giver := slices.IndexFunc(devices, func(d device) bool { return d.Equation || d.Listed && d.settled })
	switch {
	case p.Column < 0:
		return action{kind: striking, by: devices}
	case forced && giver >= 0 && devices[giver].Numeral == nil:
		by := []device{devices[giver]}
		limits := slices.Delete(devices, giver, giver+1)
		return action{kind: giving, vars: vars, values: p.Out.Values(p.Column), by: by, limits: limits}
	case forced && devices != nil && !slices.ContainsFunc(devices, func(d device) bool { return !d.Apart }):
		return action{kind: remaining, vars: vars}
	}
	return action{kind: trying, vars: vars, glued: p.Glued, limits: devices}
}

// withoutEarly leaves out the look ahead at an equation that a later action solves. It only spares a dead end.
func withoutEarly(actions []action) []action {
	for i := range actions {
		actions[i].limits = slices.DeleteFunc(slices.Clone(actions[i].limits), func(d device) bool {
			return !d.settled && d.Equation && d.Device == table.Plain && d.premise.shape == relation &&
				d.premise.column == 0 &&
				slices.ContainsFunc(actions[i+1:], func(later action) bool {
					return slices.ContainsFunc(later.by, func(e device) bool { return e.Clue == d.Clue && e.settled })
				})
		})
	}
	return actions
}

// fits reports whether a choice only looked ahead to the equation which now gives the rest, so that they are one.
func (a action) fits(next action) bool {
	return a.kind == trying && next.kind == giving && next.by[0].settled &&
		slices.ContainsFunc(a.limits, func(d device) bool {
			return d.Clue == next.by[0].Clue
		})
}

func (a action) takesIn(next action) bool {
	switch {
	case a.kind != next.kind:
		return false
	case a.kind == giving:
		old, own := a.by[0], next.by[0]
		return old.Group == own.Group && (old.Device == own.Device || old.premise.column > 0)
	case a.kind == trying:
		tested := slices.ContainsFunc(a.limits, func(d device) bool { return !d.Apart && d.settled })
		shortCut := slices.ContainsFunc(next.limits, func(d device) bool { return d.Device != table.Plain })
		return (next.glued || !tested) && !shortCut
	}
	return true
}

// merged keeps the last use of each clue by each device.
func merged(old, more []device) []device {
	return append(slices.DeleteFunc(slices.Clone(old), func(d device) bool {
		return slices.ContainsFunc(more, func(e device) bool {
			return e.Clue == d.Clue && (e.Device == d.Device || e.settled)
		})
	}), more...)
}
