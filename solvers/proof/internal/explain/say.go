package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/maths/linear"
	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/model/value"
	"github.com/teaser/teaser/solvers/proof/internal/table"
)

func (w *writer) goalText() string {
	return w.puzzle.Source.Slice(w.puzzle.Goal.Expr.Pos, w.puzzle.Goal.Expr.End)
}

// say writes what a derived fact states.
func (w *writer) say(f *fact, name func(int) string) string {
	switch {
	case f.isAbsurd():
		return "false"
	case f.shape == rule && f.text != "":
		return f.text
	case f.shape == rule:
		return w.conclusionText(f)
	case f.shape == listing:
		return w.rowsText(f, name)
	case f.reason == total && w.arrayOf(f.vars()) != "":
		return fmt.Sprintf("sum(%s) = %v", w.arrayOf(f.vars()), f.row.Const.Neg())
	case f.shape == relation:
		return w.equationText(f.row, name)
	}
	subject := name(f.x)
	if f.x >= len(w.puzzle.Unknowns) && w.commons[f.x-len(w.puzzle.Unknowns)].text == "" {
		subject = strings.TrimSuffix(strings.TrimPrefix(subject, "("), ")")
	}
	if v, single := f.set.Single(); single {
		return subject + " = " + w.valueOf(f.x, v).String()
	}
	if stride := f.set.Stride(); f.tacit && w.isNumber(f.x) && f.set.Size() > maxSpelt && isProgression(f.set) {
		return fmt.Sprintf("%s in %d..%d and %s mod %d = %d", subject, f.set.Min(), f.set.Max(), name(f.x), stride,
			exact.FloorMod(f.set.Min(), stride))
	} else if f.tacit && w.isNumber(f.x) && f.set.Size() <= 2*int64(len(f.set)) {
		return subject + " in {" + strings.Join(w.valueTexts(f.x, f.set), ", ") + "}"
	}
	return subject + " in " + w.setText(f.x, f.set)
}

func (w *writer) valueOf(x int, raw int64) value.Value {
	if x >= len(w.puzzle.Unknowns) {
		return value.Int(raw)
	}
	return w.puzzle.Unknowns[x].Value(raw)
}

// maxSpelt bounds the values that are written out where ranges would do.
const maxSpelt = 16

func (w *writer) setText(x int, set intset.Set) string {
	var parts []string
	if w.valueOf(x, set.Min()).Kind() == value.Number && (set.Size() > maxSpelt || len(set) == 1 && set.Size() > 3) {
		for _, r := range set {
			parts = append(parts, fmt.Sprintf("%d..%d", r.Lo, r.Hi))
		}
		if len(parts) == 1 {
			return parts[0]
		}
		return "(" + strings.Join(parts, ") + (") + ")"
	}
	for v := range set.Values() {
		parts = append(parts, w.valueOf(x, v).String())
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

func (w *writer) sumText(row linear.Row, name func(int) string) string {
	var text strings.Builder
	add := func(coef exact.Int, factor string) {
		switch {
		case coef.Sign() < 0 && text.Len() == 0:
			text.WriteString("-")
		case coef.Sign() < 0:
			text.WriteString(" - ")
		case text.Len() > 0:
			text.WriteString(" + ")
		}
		if factor == "" {
			factor = coef.Abs().String()
		} else if !coef.Within(1) {
			factor = coef.Abs().String() + " * " + factor
		}
		text.WriteString(factor)
	}
	for _, t := range row.Terms {
		if !w.isSymbol(t.Column) {
			add(t.Coef, name(t.Column))
			continue
		}
		add(t.Coef, fmt.Sprintf("position(%s, %s)", w.valueOf(t.Column, 0).Enum().Name, name(t.Column)))
		row.Const = row.Const.Sub(t.Coef)
	}
	if !row.Const.Is(0) || len(row.Terms) == 0 {
		add(row.Const, "")
	}
	return text.String()
}

// equationText writes row = 0 with each term on the side where it is positive.
func (w *writer) equationText(row linear.Row, name func(int) string) string {
	for _, t := range row.Terms {
		row.Const = row.Const.Sub(w.shiftOf(t))
	}
	left, right := positiveSides(row)
	for _, side := range []*linear.Row{&left, &right} {
		for _, t := range side.Terms {
			side.Const = side.Const.Add(w.shiftOf(t))
		}
	}
	return w.sumText(left, name) + " = " + w.sumText(right, name)
}

// shiftOf returns how much more a term comes to as it is written: a symbol's position counts from 1, and not 0.
func (w *writer) shiftOf(t linear.Term) exact.Int {
	if w.isSymbol(t.Column) {
		return t.Coef
	}
	return exact.Int{}
}

func positiveSides(row linear.Row) (left, right linear.Row) {
	for _, t := range row.Terms {
		if t.Coef.Sign() > 0 {
			left.Terms = append(left.Terms, t)
		} else {
			right.Terms = append(right.Terms, linear.Term{Column: t.Column, Coef: t.Coef.Neg()})
		}
	}
	right.Const = row.Const.Neg()
	if row.Const.Sign() > 0 && len(right.Terms) > 0 {
		left.Const, right.Const = row.Const, exact.Int{}
	}
	return left, right
}

func (r *reasoner) texts(clues []load.Clue) (texts []string) {
	for _, c := range clues {
		texts = append(texts, r.puzzle.Text(c))
	}
	return slices.Compact(texts)
}

// isPlain reports whether a given value is written as such, so that it takes no step to see.
func (r *reasoner) isPlain(f *fact) bool {
	stated := r.puzzle.Name(f.x) + " = " + r.puzzle.Unknowns[f.x].Value(f.set.Min()).String()
	return slices.Contains(r.texts(f.clues), stated) || !slices.ContainsFunc(f.clues, load.Clue.IsRule)
}

// claimOf returns what a step is needed for, in the language. It is empty if no claim can say that.
func (w *writer) claimOf(f *fact, name func(int) string) string {
	if f.shape == listing && w.heirs[f] == nil && !f.isAbsurd() {
		var texts []string
		for _, p := range w.parts[f] {
			if !w.isHidden(p.x) {
				texts = append(texts, w.claimOf(p, name))
			}
		}
		return strings.Join(texts, " and ")
	} else if !f.isAbsurd() && f.shape != listing && w.mentionsHelper(f) {
		return ""
	}
	if v, single := f.set.Single(); single && f.shape == values && w.valueOf(f.x, v).Kind() == value.Truth {
		return strings.Repeat("not ", int(1-v)) + name(f.x)
	}
	return w.say(f, name)
}

// mentionsHelper reports whether a claim of a step must leave something out.
func (w *writer) mentionsHelper(f *fact) bool {
	switch f.shape {
	case values:
		return w.isHidden(f.x)
	case listing:
		return slices.ContainsFunc(f.table.Columns, w.isHidden)
	}
	return slices.ContainsFunc(columnsOf(f.row), w.isHidden)
}

// rowsText writes the rows of a table as one condition.
func (w *writer) rowsText(f *fact, name func(int) string) string {
	if f.table.Len() > table.MaxRows {
		return ""
	}
	var titles, rows, equations []string
	columns := w.claimedColumns(f, name)
	for _, c := range columns {
		titles = append(titles, c.title)
	}
	for _, assignment := range w.assignments(f.table, f) {
		var cells []string
		for _, c := range columns {
			cells = append(cells, c.text(assignment))
			equations = append(equations, c.title+" = "+cells[len(cells)-1])
		}
		if row := strings.Join(cells, ", "); !slices.Contains(rows, row) {
			rows = append(rows, row)
		}
	}
	switch {
	case len(rows) == 1:
		return strings.Join(equations[:len(columns)], " and ")
	case len(columns) == 1 && strings.HasPrefix(rows[0], "["):
		return titles[0] + " in [" + strings.Join(rows, ", ") + "]"
	case len(columns) == 1:
		return titles[0] + " in {" + strings.Join(rows, ", ") + "}"
	}
	return "[" + strings.Join(titles, ", ") + "] in [[" + strings.Join(rows, "], [") + "]]"
}

// solutionText says that every unknown has its value in a solution.
func (w *writer) solutionText(solution []int64) string {
	var texts []string
	for _, a := range w.puzzle.Arrays {
		if c, whole := w.wholeArray(a); whole && !a.Helper {
			texts = append(texts, c.title+" = "+c.text(solution))
			continue
		}
		for i := 0; !a.Helper && i < len(a.Vars); i++ {
			texts = append(texts, w.plain(a.Vars[i])+" = "+w.valueOf(a.Vars[i], solution[a.Vars[i]]).String())
		}
	}
	return strings.Join(texts, " and ")
}

func (w *writer) claimOfAll(b batch, name func(int) string) string {
	var texts []string
	for _, f := range b {
		if text := w.claimOf(f, name); text != "" {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, " and ")
}

// arrayOf returns the name of the array whose cells are just some variables, if there is one.
func (w *writer) arrayOf(vars []int) string {
	if a := w.puzzle.Unknowns[vars[0]].Array; slices.Equal(a.Vars, vars) {
		return a.Decl.Text
	}
	return ""
}
