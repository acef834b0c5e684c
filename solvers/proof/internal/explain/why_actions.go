package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/linear"
	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/solvers/proof/internal/table"
)

// This file tells a reader how to make the moves of a table.

// narrate tells a reader how to make a step.
func (w *writer) narrate(f *fact, actions []action) string {
	var sentences, units []string
	for i, a := range actions {
		sentence := w.actionWords(f, a)
		if source := f.source(); i == 0 && source != nil && source != w.last {
			sentence = "Go back to the table" + w.cite([]*fact{source}) + ". " + sentence
		} else if i == 0 && source != nil && source.table.Len() > 1 && (a.kind == trying || a.kind == fitting) {
			sentence = "For each of these, " + strings.ToLower(sentence[:1]) + sentence[1:]
		} else if i == 0 && source == nil {
			sentence = capital(strings.TrimPrefix(sentence, "Then "))
		}
		sentences = append(sentences, sentence)
	}
	for _, u := range f.uses {
		if u.shape == apart {
			units = append(units, w.unitName(u.members))
		}
	}
	const fewUnits = 3
	if units != nil && len(w.cliques) == 1 {
		sentences = append(sentences, "No value may repeat.")
	} else if len(units) > fewUnits {
		sentences = append(sentences, "No value may repeat where the rules forbid it.")
	} else if units != nil {
		sentences = append(sentences, "No value may repeat among "+strings.Join(units, ", or among ")+".")
	}
	return strings.NewReplacer(
		"among row",
		"in row",
		"among column",
		"in column",
		"among the box",
		"in the box",
	).Replace(strings.Join(sentences, " "))
}

func (w *writer) actionWords(f *fact, a action) string {
	limits := w.deviceWords(slices.DeleteFunc(slices.Clone(a.limits), func(d device) bool {
		return d.Apart || slices.ContainsFunc(a.by, func(e device) bool { return e.Clue == d.Clue && e.settled })
	}))
	switch a.kind {
	case fitting:
		return "Find each " + w.triedWords(f, a.vars) + " for which " + listed(limits, "and") + "."
	case remaining:
		return "Only one value is then left for " + w.names(a.vars) + "."
	case striking:
		return "Keep those where " + listed(w.deviceWords(a.by), "and") + "."
	case giving:
		words := "Then " + w.giverWords(a.by) + " " + w.names(a.vars)
		if len(a.by) > 1 {
			words += " in turn"
		} else if a.values.Size() == 1 && !a.by[0].settled {
			words += ": " + w.choice(a.vars[0], a.values)
		}
		if limits != nil {
			words += ", provided that " + listed(limits, "and")
		}
		return words + "."
	}
	if i := slices.IndexFunc(a.limits, func(d device) bool {
		return d.Listed && !slices.ContainsFunc(a.vars, func(x int) bool { return !slices.Contains(d.Numeral, x) })
	}); i >= 0 {
		if kind, _ := familyOf(a.limits[i].premise.phrase); kind.noun() != "" && len(a.vars) > 1 {
			rest := w.deviceWords(
				slices.DeleteFunc(slices.Delete(slices.Clone(a.limits), i, i+1), func(d device) bool {
					return d.Apart
				}),
			)
			words := fmt.Sprintf("Try each %s for %s, which gives %s", kind.noun(), quoted(kind.subject.Text),
				w.names(a.vars))
			if rest != nil {
				words += ", provided that " + listed(rest, "and")
			}
			return words + "."
		}
	}
	words := "Try each " + w.triedWords(f, a.vars)
	if limits != nil {
		words += " for which " + listed(limits, "and")
	}
	return words + "."
}

// triedWords names some variables with the values that they start from.
func (w *writer) triedWords(f *fact, vars []int) string {
	d := w.statedBy(f)
	var parts []string
	for start := 0; start < len(vars); {
		x, end := vars[start], start+1
		for end < len(vars) && slices.Equal(d(vars[end]), d(x)) && w.choice(vars[end], d(x)) == w.choice(x, d(x)) {
			end++
		}
		part, choice := w.names(vars[start:end]), w.choice(x, d(x))
		if !strings.HasPrefix(choice, "one of") || d(x).Size() < w.declared[x].Size() {
			part += " (" + strings.TrimPrefix(choice, "from ") + ")"
		}
		parts = append(parts, part)
		start = end
	}
	return listed(parts, "and")
}

func (w *writer) giverWords(by []device) string {
	const few = 2
	switch d := by[len(by)-1]; {
	case d.Device == table.Residue:
		return w.residueWords(d, "must") + ", which gives"
	case !d.settled:
		w.reaches = true
		return "to keep " + w.premiseName(d.premise) + " within reach, there is one choice for"
	case len(by) == 1:
		return w.premiseName(d.premise) + " gives"
	case len(by) == few:
		return w.premiseName(by[0].premise) + " and " + w.premiseName(d.premise) + " give"
	default:
		return w.premiseName(by[0].premise) + " and its like give"
	}
}

// residueWords says what an equation asks of a remainder. For one that is no sum of numerals, it works that out.
func (w *writer) residueWords(d device, verb string) string {
	name := w.premiseName(d.premise)
	if d.premise.shape != relation || d.modulus%10 == 0 && (d.premise.column > 0 || !w.namesAll(d.premise)) {
		return modulusWords(d.modulus) + " of " + name + " " + verb + " be right"
	}
	modulus := exact.Of(d.modulus)
	row := d.premise.row
	if i := slices.IndexFunc(row.Terms, func(t linear.Term) bool {
		return !t.Coef.Mod(modulus).Is(0)
	}); row.Terms[i].Coef.Sign() < 0 {
		row = scaled(exact.Of(-1), row)
	}
	reduced := linear.Row{Const: row.Const.Mod(modulus)}
	for _, t := range row.Terms {
		if coef := t.Coef.Mod(modulus); !coef.Is(0) {
			reduced.Terms = append(reduced.Terms, linear.Term{Column: t.Column, Coef: coef})
		}
	}
	return fmt.Sprintf("by %s, %s %s %s", name, w.spokenSum(reduced),
		map[string]string{"can": "is", "must": "must be"}[verb], multipleWords(modulus))
}

func modulusWords(modulus int64) string {
	digits := fmt.Sprint(modulus)
	switch {
	case modulus == 2:
		return "the parity"
	case modulus == 10:
		return "the last digit"
	case strings.TrimRight(digits, "0") == "1":
		return "the last " + spelt(len(digits)-1) + " digits"
	}
	return "the remainder by " + digits
}

// deviceWords says what each of some uses asks of a row. Many of one rule are said as one.
func (w *writer) deviceWords(devices []device) (parts []string) {
	const few = 3
	alike := func(a, b device) bool { return a.Group == b.Group && a.Device == b.Device && a.settled == b.settled }
	for i, d := range devices {
		kin := slices.DeleteFunc(slices.Clone(devices), func(e device) bool { return !alike(d, e) })
		if d.Device == table.Residue {
			parts = append(parts, w.residueWords(d, "can"))
			continue
		}
		name := w.premiseName(d.premise)
		if len(kin) > few && slices.ContainsFunc(devices[:i], func(e device) bool { return alike(d, e) }) {
			continue
		} else if len(kin) > few {
			name = w.wholeRule(kin, name)
		}
		switch {
		case d.Device == table.Factor:
			parts = append(parts, name+" divides out exactly so far")
		case d.settled && len(kin) <= few && d.premise.column == 0:
			parts = append(parts, name)
		case d.settled:
			parts = append(parts, name+" holds")
		default:
			parts, w.reaches = append(parts, name+" is within reach"), true
		}
	}
	return parts
}

// wholeRule names the statement that many uses come from.
func (w *writer) wholeRule(kin []device, first string) string {
	if clues := kin[0].premise.clues; len(clues) > 0 && kin[0].premise.column == 0 {
		return quoted(w.ruleText(clues[0]))
	}
	return "each like " + first
}

func (w *writer) ruleText(c load.Clue) string {
	return w.puzzle.Source.Slice(c.Stmt.Expr.Pos, c.Stmt.Expr.End)
}
