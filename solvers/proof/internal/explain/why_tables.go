package explain

import (
	"slices"
	"strings"
	"unicode"

	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/solvers/proof/internal/table"
)

// This file puts the steps of a table into words.

func (w *writer) whyTable(f *fact, step *Step) {
	passes, _, _ := w.replay(f)
	actions := w.actions(passes)
	step.Table = w.tableOf(f)
	inWords := w.outcomeWords(f, step.Table)
	switch {
	case w.isGlance(f, premisesOf(actions)) && !w.needsDevice(f, actions):
		step.Why = w.smallTableWords(f, premisesOf(actions), inWords)
	case f.trials > table.MaxTrials:
		step.Why = w.sweepWords(f, inWords)
	default:
		step.Why = w.narrate(f, actions) + " " + w.tallyWords(f, inWords)
	}
	step.Working = w.triedLines(f, passes)
	if inWords != "" || f.isAbsurd() {
		step.Table.Columns, step.Table.Rows = nil, nil
	} else if w.heirs[f] == nil {
		step.Then = "So " + w.stateAll(w.parts[f]) + "."
	}
}

// triedLines sets out the few candidates that a step's last test goes through, with what it works out for each.
func (w *writer) triedLines(f *fact, passes []table.Pass) (lines []string) {
	const few, fewColumns = 10, 3
	n, tried := len(passes)-1, startOf(f)
	if n > 0 {
		tried = passes[n-1].Out
	}
	if passes[n].Column >= 0 || len(passes[n].Uses) == 0 || tried.Len() > few || tried.Len() < 2 || n == 0 ||
		len(tried.Columns) > fewColumns {
		return nil
	}
	premise := w.factOf[passes[n].Uses[0].Clue]
	if premise.phrase == nil || passes[n].Reports[0].Open > 0 || len(sidesWorthShowing(premise.phrase)) == 0 {
		return nil
	}
	kept := w.rowsOf(f, f.table)
	for _, row := range w.rowsOf(f, tried) {
		var values, worked []string
		for _, x := range tried.Columns {
			values = append(values, w.state(x, intset.Of(row[x])))
		}
		for _, side := range sidesWorthShowing(premise.phrase) {
			worked = append(worked, side.Text+" is "+w.valueColumn(side).text(row))
		}
		line := listed(values, "and") + ": " + listed(worked, "and")
		if !slices.ContainsFunc(kept, func(k []int64) bool { return slices.Equal(k, row) }) {
			line += "   ✗"
		}
		lines = append(lines, line)
	}
	return lines
}

// outcomeWords says what a table leaves, if that is too little to set out.
func (w *writer) outcomeWords(f *fact, t *Table) string {
	const fewValues = 20
	switch {
	case t.Count == 0 || slices.ContainsFunc(t.Rows[0], func(cell string) bool { return strings.Contains(cell, "\n") }):
	case t.Count == 1 && len(t.Columns) <= fewColumns:
		var texts []string
		for i, title := range t.Columns[:len(t.Columns)-t.worked] {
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
		return "That makes " + either(rows == 1, "this", spelt(int(rows))) + cite + ":"
	}
	return lead + spelt(int(rows)) + isOrAre(rows) + " left" + cite + ":"
}

func isOrAre(n int64) string {
	if n == 1 {
		return " is"
	}
	return " are"
}
