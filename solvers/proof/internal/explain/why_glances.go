package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/teaser/teaser/internal/lazy"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/solvers/proof/internal/table"
)

// This file puts into words what one or two clues leave, which a reader can find unaided.

// isGlance reports whether a step lists the ways of meeting a clue or two, which a reader can find unaided.
func (w *writer) isGlance(f *fact, premises []*fact) bool {
	const fewOpen = 5
	d := cited(w.declared, f)
	isOpen := func(x int) bool { return d(x).Size() > 1 && !slices.Contains(f.table.Columns, x) }
	return f.source() == nil && f.trials <= maxSmallTrials && len(f.table.Columns) <= fewOpen &&
		len(premises) > 0 && len(premises) <= 2 &&
		!slices.ContainsFunc(premises, func(p *fact) bool { return slices.ContainsFunc(p.clue.Vars, isOpen) })
}

// needsDevice reports whether a step would be long without a short cut that a reader may not think of.
func (w *writer) needsDevice(f *fact, actions []action) bool {
	const few = 12
	d := cited(w.declared, f)
	return slices.ContainsFunc(actions, func(a action) bool {
		return slices.ContainsFunc(slices.Concat(a.by, a.limits), func(e device) bool {
			return e.Device == table.Residue && len(a.vars) > 0 && d(a.vars[0]).Size() > few ||
				e.Device == table.Plain && !e.settled && !e.Listed && e.premise.shape == rule &&
					len(f.table.Columns) > 3
		})
	})
}

// smallTableWords explains what one or two clues leave.
func (w *writer) smallTableWords(f *fact, premises []*fact, outcome string) string {
	var names, now []string
	var unsaid []int
	changed := false
	for _, p := range premises {
		text, others := w.withValues(f, p)
		names, now, unsaid = append(names, w.premiseName(p)), append(now, quoted(text)), append(unsaid, others...)
		changed = changed || text != w.premiseText(p)
	}
	slices.Sort(unsaid)
	words := "Take " + listed(names, "and")
	if changed {
		words += either(len(now) == 1, ", which comes to ", ", which come to ") + listed(now, "and")
	}
	words += w.cite(f.uses) + ". "
	if known := w.knownWords(f, slices.Compact(unsaid)); known != "" {
		words += "Here " + known + ". "
	}
	switch {
	case f.isAbsurd() && len(f.table.Columns) == 0:
		return words + "That is false."
	case f.isAbsurd():
		return words + "Nothing fits."
	case outcome != "":
		return words + "So " + outcome + "."
	}
	return words + "Only these fit:"
}

var operand = lazy.Regexp(`[\pL_][\pL\pN_]*(\[[^\[\]]*\])?`)

// withValues writes a premise with the values that a step cites put in. It returns the variables that it left.
func (w *writer) withValues(f, premise *fact) (text string, left []int) {
	d, values := cited(w.declared, f), map[string]string{}
	text = w.premiseText(premise)
	if premise.text != "" && !w.isRearranged(premise) {
		text = premise.text
	}
	text = loosened().ReplaceAllString(text, "$1$2 * $3")
	named := operand().FindAllString(text, -1)
	if premise.isEquation() && !w.namesAll(premise) && !w.isRearranged(premise) && w.areNumbers(premise.vars()) {
		left, right := premise.sidesOf()
		known := domains(func(x int) intset.Set {
			if slices.Contains(f.table.Columns, x) {
				return intset.Between(0, 1)
			}
			return d(x)
		})
		return w.equation(known.substitute(left), known.substitute(right)), columnsOf(known.substitute(premise.row))
	}
	for _, x := range premise.vars() {
		v, fixed := d(x).Single()
		name := w.plain(x)
		if !slices.Contains(named, name) {
			name = w.shorten(name)
		}
		if fixed && v >= 0 && !slices.Contains(f.table.Columns, x) && slices.Contains(named, name) && w.isNumber(x) {
			values[name] = fmt.Sprint(v)
		} else {
			left = append(left, x)
		}
	}
	if len(values) == 0 {
		return w.premiseText(premise), left
	}
	return tightened(
		operand().ReplaceAllStringFunc(text, func(name string) string { return cmp.Or(values[name], name) }),
	), left
}

// namesAll reports whether the text of a premise shows each of its variables, and hides none in a name.
func (w *writer) namesAll(premise *fact) bool {
	named := operand().FindAllString(premise.text, -1)
	return premise.text == "" || !slices.ContainsFunc(premise.vars(), func(x int) bool {
		return !slices.Contains(named, w.plain(x))
	})
}

var loosened = lazy.Regexp(`(^|[^\pL\pN_])(\d+)(\pL)`)

// knownWords says what a step's citations tell of some variables.
func (w *writer) knownWords(f *fact, vars []int) string {
	const most = 8
	d, stated := cited(w.declared, f), w.statedBy(f)
	var values, choices []string
	gone := w.goneWords(f)
	for _, x := range vars {
		own := slices.Contains(f.table.Columns, x)
		switch {
		case w.isTotal(x) && !own, !own && w.declared[x].Size() == 1:
		case !own && d(x).Size() == 1:
			values = append(values, w.state(x, d(x)))
		case w.hasJustListed(x, stated(x)):
		case own && stated(x).Size() < w.declared[x].Size() || !own && d(x).Size() < w.declared[x].Size():
			choices = append(choices, w.state(x, either(own, stated(x), d(x))))
		}
	}
	if len(values)+len(choices) > most {
		values, choices = []string{"much is known"}, nil
	}
	parts := slices.DeleteFunc(slices.Concat([]string{listed(values, "and")}, choices, gone), func(s string) bool {
		return s == ""
	})
	if len(parts) > 1 {
		parts[len(parts)-1] = "and " + parts[len(parts)-1]
	}
	return strings.Join(parts, either(len(parts) > 2, "; ", ", "))
}

// goneWords says which values the variables of a table cannot have because others do, and which of them differ.
func (w *writer) goneWords(f *fact) (parts []string) {
	var words []string
	var who [][]int
	for _, x := range f.table.Columns[len(startOf(f).Columns):] {
		if gone := w.statedBy(f)(x).Without(cited(w.declared, f)(x)); len(gone) > 0 {
			text := listed(w.valueTexts(x, gone), "or")
			if !slices.Contains(words, text) {
				words, who = append(words, text), append(who, nil)
			}
			who[slices.Index(words, text)] = append(who[slices.Index(words, text)], x)
		}
	}
	for i, text := range words {
		parts = append(
			parts,
			w.names(
				who[i],
			)+" cannot be "+text+", as "+either(strings.Contains(text, " or "), "those are", "that is")+" taken",
		)
	}
	for _, u := range f.uses {
		own := slices.DeleteFunc(slices.Clone(u.members), func(x int) bool {
			return !slices.Contains(f.table.Columns, x)
		})
		if u.shape == apart && len(own) > 1 && slices.ContainsFunc(f.moves, func(m table.Move) bool {
			return slices.ContainsFunc(m.Uses, func(use table.Use) bool { return use.Clue == u.clue })
		}) {
			parts = append(parts, w.names(own)+" differ")
		}
	}
	return parts
}

func (w *writer) hasJustListed(x int, set intset.Set) bool {
	return w.last != nil && w.last.table != nil && slices.Equal(w.last.table.Columns, []int{x}) &&
		slices.Equal(w.last.table.Values(x), set)
}
