package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/maths/linear"
)

// This file puts a fact of bounds or divisibility into words.

func (w *writer) whyRelation(d domains, f *fact) string {
	premise, name := f.uses[0], w.spoken(f.x)
	others := d.with(f.x, intset.Between(0, 1))
	row, text := others.substitute(premise.row), "In "+w.premiseName(premise)
	if left, right := premise.sidesOf(); premise.isEquation() &&
		(len(row.Terms) < len(premise.row.Terms) || !w.namesAll(premise)) {
		if now := w.equation(others.substitute(left), others.substitute(right)); now != w.premiseText(premise) {
			text += ", which comes to " + quoted(now)
		}
	}
	rest := without(row, f.x)
	rest.Const = exact.Int{}
	switch {
	case len(rest.Terms) == 0:
		text += ", only " + name + " is left to find"
	case f.reason == divisibility:
		own := linear.Row{Terms: []linear.Term{{Column: f.x, Coef: row.Coef(f.x)}}, Const: row.Const}
		own = scaled(exact.Of(int64(row.Coef(f.x).Sign())), own)
		text += fmt.Sprintf(", %s must be %s", w.spokenSum(own), multipleWords(rest.Divisor()))
	case f.reason == partner:
		y := rest.Terms[0].Column
		if text += ", " + w.state(y, d(y)); citesApart(f, f.x, y) {
			text += ", and differs from " + name
		}
	case premise.isEquation():
		text += ", " + w.solvedWords(d, f, row)
	default:
		text += ", " + w.reachWords(d, f, rest)
	}
	if stated := w.statedBy(f)(f.x); !f.isAbsurd() && f.tacit && stated.Size() < w.declared[f.x].Size() {
		text += "; and " + w.state(f.x, stated)
	} else if f.isAbsurd() {
		text += ", while " + w.state(f.x, d(f.x))
	}
	return text
}

func multipleWords(divisor exact.Int) string {
	if divisor.Is(2) {
		return "even"
	}
	return "a multiple of " + divisor.String()
}

// solvedWords solves an equation for the term of a step's variable, and bounds the other side.
func (w *writer) solvedWords(d domains, f *fact, row linear.Row) string {
	row = scaled(exact.Of(int64(row.Coef(f.x).Sign())), row)
	own, rest := linear.Row{
		Terms: []linear.Term{{Column: f.x, Coef: row.Coef(f.x)}},
	}, scaled(exact.Of(-1), without(row, f.x))
	differing := slices.DeleteFunc(slices.Clone(citedApart(f)), func(y int) bool { return y == f.x })
	reach := d.reach(rest, differing)
	bound := fmt.Sprintf("from %v to %v", reach.Lo, reach.Hi)
	if !f.isAbsurd() && f.set.Min() == d(f.x).Min() {
		bound = fmt.Sprint("at most ", reach.Hi)
	} else if !f.isAbsurd() && f.set.Max() == d(f.x).Max() {
		bound = fmt.Sprint("at least ", reach.Lo)
	}
	if loose := d.reach(rest, nil); loose.Lo.Cmp(reach.Lo) != 0 || loose.Hi.Cmp(reach.Hi) != 0 {
		bound += ", as the numbers differ"
	}
	other := w.spokenSum(rest)
	if terms := (linear.Row{Terms: rest.Terms}); rest.Const.Sign() > 0 && strings.HasPrefix(other, "-") {
		other = rest.Const.String() + " - " + w.spokenSum(terms)[1:]
	}
	return fmt.Sprintf("%s is %s, which is %s", w.spokenSum(own), other, bound)
}

// reachWords gives the bounds of the other terms of a relation: only the one that matters, if one does.
func (w *writer) reachWords(d domains, f *fact, rest linear.Row) string {
	sign := exact.Of(int64(rest.Terms[0].Coef.Sign()))
	rest = scaled(sign, rest)
	differing := slices.DeleteFunc(slices.Clone(citedApart(f)), func(y int) bool { return y == f.x })
	reach := d.reach(rest, differing)
	words := fmt.Sprintf("%s is from %v to %v", w.spokenSum(rest), reach.Lo, reach.Hi)
	if !f.isAbsurd() {
		raised, lowered := f.set.Min() > d(f.x).Min(), f.set.Max() < d(f.x).Max()
		if sameSign := f.uses[0].row.Coef(f.x).Sign() == sign.Sign(); raised != lowered && raised == sameSign {
			words = fmt.Sprintf("%s is at most %v", w.spokenSum(rest), reach.Hi)
		} else if raised != lowered {
			words = fmt.Sprintf("%s is at least %v", w.spokenSum(rest), reach.Lo)
		}
	}
	if loose := d.reach(rest, nil); loose.Lo.Cmp(reach.Lo) != 0 || loose.Hi.Cmp(reach.Hi) != 0 {
		words += ", as the numbers differ"
	}
	return words
}
