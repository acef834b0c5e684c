package explain

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/solvers/proof/internal/table"
)

// This file puts the steps of a table into words.

// action is some moves that one sentence speaks of.
type action struct {
	kind  actionKind
	vars  []int
	glued bool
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

func (w *writer) whyTable(f *fact, step *Step) {
	passes, _, _ := w.replay(f)
	actions := w.actions(passes)
	step.Table = w.tableOf(f)
	inWords := w.outcomeWords(f, step.Table)
	switch {
	case w.isGlance(f, premisesOf(actions)):
		step.Why = w.smallTableWords(f, premisesOf(actions), inWords)
	case f.trials > table.MaxTrials:
		step.Why = w.sweepWords(f, inWords)
	default:
		step.Why = w.narrate(f, actions) + " " + w.tallyWords(f, inWords)
	}
	if inWords != "" || f.isAbsurd() {
		step.Table.Columns, step.Table.Rows = nil, nil
	} else if w.heirs[f] == nil {
		step.Then = "So " + w.stateAll(w.parts[f]) + "."
	}
}

// isGlance reports whether a step lists the ways of meeting a clue or two, which a reader can find unaided.
func (w *writer) isGlance(f *fact, premises []*fact) bool {
	const fewOpen = 5
	d := cited(w.declared, f)
	isOpen := func(x int) bool { return d(x).Size() > 1 && !slices.Contains(f.table.Columns, x) }
	return f.source() == nil && f.trials <= maxSmallTrials && len(f.table.Columns) <= fewOpen &&
		len(premises) > 0 && len(premises) <= 2 &&
		!slices.ContainsFunc(premises, func(p *fact) bool { return slices.ContainsFunc(p.clue.Vars, isOpen) })
}

// outcomeWords says what a table leaves, if that is too little to set out.
func (w *writer) outcomeWords(f *fact, t *Table) string {
	const fewValues = 20
	switch {
	case t.Count == 0 || slices.ContainsFunc(t.Rows[0], func(cell string) bool { return strings.Contains(cell, "\n") }):
	case t.Count == 1 && len(t.Columns) <= fewColumns:
		var texts []string
		for i, title := range t.Columns {
			link := " = "
			if cell := t.Rows[0][i]; strings.HasSuffix(title, " at") {
				link = " "
			} else if unicode.IsLetter([]rune(cell)[0]) || strings.Contains(cell, " ") {
				link = " is "
			}
			texts = append(texts, title+link+t.Rows[0][i])
		}
		return listed(texts, "and")
	case len(f.table.Columns) == 1 && len(t.Columns) == 1 && t.Count <= fewValues:
		return w.state(f.table.Columns[0], f.table.Values(f.table.Columns[0]))
	case len(t.Columns) == 1 && t.Count <= fewValues && !strings.Contains(t.Rows[0][0], " "):
		return t.Columns[0] + " is " + listed(slices.Concat(t.Rows...), "or")
	}
	return ""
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
		words += map[bool]string{true: ", which comes to ", false: ", which come to "}[len(now) == 1] + listed(now, "and")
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

var operand = regexp.MustCompile(`[\pL_][\pL\pN_]*(\[[^\[\]]*\])?`)

// withValues writes a premise with the values that a step cites put in. It returns the variables that it left.
func (w *writer) withValues(f, premise *fact) (text string, left []int) {
	d, values := cited(w.declared, f), map[string]string{}
	text = w.premiseText(premise)
	if premise.text != "" {
		text = premise.text
	}
	text = loosened.ReplaceAllString(text, "$1$2 * $3")
	named := operand.FindAllString(text, -1)
	if premise.isEquation() && !w.namesAll(premise) {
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
	return tightened(operand.ReplaceAllStringFunc(text, func(name string) string { return cmp.Or(values[name], name) })), left
}

// namesAll reports whether the text of a premise shows each of its variables, and hides none in a name.
func (w *writer) namesAll(premise *fact) bool {
	named := operand.FindAllString(premise.text, -1)
	return premise.text == "" || !slices.ContainsFunc(premise.vars(), func(x int) bool {
		return !slices.Contains(named, w.plain(x))
	})
}

var loosened = regexp.MustCompile(`(^|[^\pL\pN_])(\d+)(\pL)`)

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
		case own && stated(x).Size() < w.declared[x].Size() || !own && d(x).Size() < w.declared[x].Size():
			choices = append(choices, w.state(x, map[bool]intset.Set{true: stated(x), false: d(x)}[own]))
		}
	}
	if len(values)+len(choices) > most {
		values, choices = []string{"much is known"}, nil
	}
	parts := slices.DeleteFunc(slices.Concat([]string{listed(values, "and")}, choices, gone), func(s string) bool { return s == "" })
	if len(parts) > 1 {
		parts[len(parts)-1] = "and " + parts[len(parts)-1]
	}
	return strings.Join(parts, map[bool]string{true: "; ", false: ", "}[len(parts) > 2])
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
		parts = append(parts, w.names(who[i])+" cannot be "+text+", as "+map[bool]string{true: "those are", false: "that is"}[strings.Contains(text, " or ")]+" taken")
	}
	for _, u := range f.uses {
		own := slices.DeleteFunc(slices.Clone(u.members), func(x int) bool { return !slices.Contains(f.table.Columns, x) })
		if u.shape == apart && len(own) > 1 && slices.ContainsFunc(f.moves, func(m table.Move) bool {
			return slices.ContainsFunc(m.Uses, func(use table.Use) bool { return use.Clue == u.clue })
		}) {
			parts = append(parts, w.names(own)+" differ")
		}
	}
	return parts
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
			a.kind, a.vars = giving, []int{p.Column}
			a.by, a.limits = a.limits[giver:giver+1], slices.Delete(slices.Clone(a.limits), giver, giver+1)
		case p.Widest <= 1 && !p.Glued && len(a.limits) > 0 && !slices.ContainsFunc(a.limits, func(d device) bool { return !d.Apart }) &&
			len(a.limits) == len(p.Uses):
			a = action{kind: remaining, vars: []int{p.Column}}
		default:
			a.kind, a.vars, a.glued = trying, []int{p.Column}, p.Glued
		}
		if n := len(actions) - 1; n >= 0 && actions[n].fits(a) {
			old := actions[n]
			actions[n] = action{fitting, append(old.vars, a.vars...), false, nil, merged(old.limits, slices.Concat(a.by, a.limits))}
		} else if n >= 0 && actions[n].takesIn(a) {
			old := actions[n]
			actions[n] = action{a.kind, append(old.vars, a.vars...), false, merged(old.by, a.by), merged(old.limits, a.limits)}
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
	return a.kind == next.kind && a.kind != fitting && (a.kind != giving || a.by[0].Group == next.by[0].Group && a.by[0].Device == next.by[0].Device &&
		a.by[0].premise.column == next.by[0].premise.column)
}

// merged keeps the last use of each clue by each device.
func merged(old, more []device) []device {
	return append(slices.DeleteFunc(slices.Clone(old), func(d device) bool {
		return slices.ContainsFunc(more, func(e device) bool { return e.Clue == d.Clue && (e.Device == d.Device || e.settled) })
	}), more...)
}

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
	return strings.NewReplacer("among row", "in row", "among column", "in column", "among the box", "in the box").Replace(
		strings.Join(sentences, " "))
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
			rest := w.deviceWords(slices.DeleteFunc(slices.Delete(slices.Clone(a.limits), i, i+1), func(d device) bool { return d.Apart }))
			words := fmt.Sprintf("Try each %s for %s, which gives %s", kind.noun(), quoted(kind.subject.Text), w.names(a.vars))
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
		return modulusWords(d.modulus) + " of " + w.premiseName(d.premise) + " must be right, which gives"
	case !d.settled:
		return "the bounds of " + w.premiseName(d.premise) + " fix"
	case len(by) == 1:
		return w.premiseName(d.premise) + " gives"
	case len(by) == few:
		return w.premiseName(by[0].premise) + " and " + w.premiseName(d.premise) + " give"
	default:
		return w.premiseName(by[0].premise) + " and its like give"
	}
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
		name := w.premiseName(d.premise)
		if len(kin) > few && slices.ContainsFunc(devices[:i], func(e device) bool { return alike(d, e) }) {
			continue
		} else if len(kin) > few {
			name = w.wholeRule(kin, name)
		}
		switch {
		case d.Device == table.Residue:
			parts = append(parts, modulusWords(d.modulus)+" of "+name+" can be right")
		case d.Device == table.Factor:
			parts = append(parts, "the known factors in "+name+" divide the product")
		case d.settled && len(kin) <= few && d.premise.column == 0:
			parts = append(parts, name)
		case d.settled:
			parts = append(parts, name+" holds")
		default:
			parts = append(parts, name+map[bool]string{true: " is within reach", false: " can still hold"}[d.Equation])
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

// sweepWords says what a computer tried. Nobody would follow it move by move.
func (w *writer) sweepWords(f *fact, outcome string) string {
	var names []string
	own := f.table.Columns[len(startOf(f).Columns):]
	for _, x := range own {
		name := w.spoken(x)
		if x < len(w.puzzle.Unknowns) && len(own) > fewColumns {
			name = w.puzzle.Unknowns[x].Array.Decl.Text
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	lead := "Try the values of "
	if names == nil {
		return "Test these against the rules. " + w.tallyWords(f, outcome)
	} else if source := f.source(); source != nil {
		lead = "For each row" + w.cite([]*fact{source}) + ", try the values of "
	}
	return lead + listed(names, "and") + " against the rules. " + w.tallyWords(f, outcome)
}

// fewColumns is how many a sentence can name.
const fewColumns = 10

// tallyWords says how much was tried, and what is left.
func (w *writer) tallyWords(f *fact, outcome string) string {
	rows, citing := int64(f.table.Len()), slices.Clone(f.uses)
	if f.source() == w.last {
		citing = slices.DeleteFunc(citing, func(u *fact) bool { return u == w.last })
	}
	cite, lead := w.cite(citing), "Of "+counted(f.trials, "candidate")+", "
	if f.trials > table.MaxTrials || rows > table.MaxRows {
		lead = "By computer: " + counted(f.trials, "candidate") + ", of which "
	}
	switch {
	case rows == 0 && f.trials == 1:
		return "That fails" + cite + "."
	case rows == 0:
		return lead + "none is left" + cite + "."
	case outcome != "" && f.trials == rows:
		return "So " + outcome + cite + "."
	case outcome != "":
		return lead + spelt(int(rows)) + isOrAre(rows) + " left" + cite + ": " + outcome + "."
	case f.trials == rows && rows <= table.MaxRows:
		return "That makes " + map[bool]string{true: "this", false: spelt(int(rows))}[rows == 1] + cite + ":"
	}
	return lead + spelt(int(rows)) + isOrAre(rows) + " left" + cite + ":"
}

func isOrAre(n int64) string {
	if n == 1 {
		return " is"
	}
	return " are"
}
