package explain

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/model/lower"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
	"github.com/teaser/teaser/solvers/proof/internal/table"
)

// This file sets a table out as the puzzle has its unknowns: in numerals, lists and grids.

// column is one column as it is shown.
type column struct {
	title string
	vars  []int
	text  func(assignment []int64) string
}

// layout gathers a table's variables into columns.
type layout struct {
	own     []int // the table's variables
	known   func(x int) bool
	columns []column
	covered map[int]bool
}

func newLayout(t *table.Table, isFixed func(x int) bool) *layout {
	known := func(x int) bool { return slices.Contains(t.Columns, x) || isFixed(x) }
	return &layout{own: t.Columns, known: known, covered: map[int]bool{}}
}

// news counts those of some variables that are the table's, and have no column yet.
func (l *layout) news(vars []int) (n int) {
	for _, x := range vars {
		if slices.Contains(l.own, x) && !l.covered[x] {
			n++
		}
	}
	return n
}

func (l *layout) knowsAll(vars []int) bool {
	return !slices.ContainsFunc(vars, func(x int) bool { return !l.known(x) })
}

func (l *layout) add(c column) {
	l.columns = append(l.columns, c)
	for _, x := range c.vars {
		l.covered[x] = true
	}
}

// finish gives each other variable its own column, and puts all in the order in which they were drawn.
func (l *layout) finish(single func(x int) column) []column {
	for _, x := range l.own {
		if !l.covered[x] {
			l.add(single(x))
		}
	}
	first := func(c column) int {
		return slices.IndexFunc(l.own, func(x int) bool { return slices.Contains(c.vars, x) })
	}
	slices.SortStableFunc(l.columns, func(a, b column) int { return first(a) - first(b) })
	return l.columns
}

func (w *writer) single(x int, name func(int) string) column {
	return column{name(x), []int{x}, func(row []int64) string { return w.valueOf(x, row[x]).String() }}
}

func (w *writer) addNumerals(l *layout) {
	for _, p := range slices.SortedStableFunc(slices.Values(w.numerals), func(p, q *lower.Phrase) int {
		return len(q.Digits) - len(p.Digits)
	}) {
		vars := core.Support(p.Num)
		if l.knowsAll(vars) && l.news(vars) > 1 &&
			!slices.ContainsFunc(p.Digits, func(d *core.Node) bool { return !isDigit(d) }) {
			l.add(w.valueColumn(p))
		}
	}
}

func (w *writer) valueColumn(p *lower.Phrase) column {
	tape := core.NewTape(p.Num, p.Den, p.Defined)
	tape.Caller.Context = core.WithArbiter(w.ctx, nil)
	return column{p.Text, core.Support(p.Num, p.Den, p.Defined), func(row []int64) string {
		tape.Run(row)
		switch n := tape.Value(p.Num); {
		case !tape.Value(p.Defined).Is(1) || tape.Value(p.Den).Is(0):
			return "none"
		case p.Like.Kind() == value.Truth:
			return value.Bool(n.Is(1)).String()
		case p.Like.Kind() == value.Symbol:
			return p.Like.Enum().Symbol(n.Int64()).String()
		default:
			return value.Rat(new(big.Rat).SetFrac(n.Big(), tape.Value(p.Den).Big())).String()
		}
	}}
}

// wholeArray returns an array as one column, if the language can write its value.
func (w *writer) wholeArray(a *load.Array) (c column, whole bool) {
	if a.Shape.Kind() != value.List || a.Shape.HasHoles() {
		return c, false
	}
	return column{a.Decl.Text, a.Vars, func(row []int64) string {
		m := w.puzzle.NewMachine(w.ctx)
		m.Assign(row)
		return m.Name(a.Decl).String()
	}}, true
}

// claimedColumns returns the columns of a table as a claim has them. They say no more than the step cites.
func (w *writer) claimedColumns(f *fact, name func(int) string) []column {
	d := cited(w.declared, f)
	l := newLayout(f.table, func(x int) bool { return d(x).Size() == 1 })
	for _, a := range w.puzzle.Arrays {
		if c, whole := w.wholeArray(a); whole && l.knowsAll(a.Vars) && 2*l.news(a.Vars) > len(a.Vars) {
			l.add(c)
		}
	}
	if !w.mentionsHelper(f) {
		w.addNumerals(l)
	}
	return slices.DeleteFunc(l.finish(func(x int) column { return w.single(x, name) }), func(c column) bool {
		return slices.ContainsFunc(c.vars, w.isHidden)
	})
}

// shownColumns returns those that a reader sees, with all that is known so far in them.
func (w *writer) shownColumns(f *fact) (*layout, []column) {
	const leastInGrid, leastInList = 5, 4
	l := newLayout(f.table, func(x int) bool { _, fixed := w.fixed[x]; return fixed })
	l.own = shownOrder(f)
	if next := w.heirs[f]; next != nil && (next.reason == restatement || next.reason == exhaustive) &&
		f.table.Len() == 1 {
		l.own = slices.DeleteFunc(l.own, w.isCarry)
		if len(l.own) == 0 {
			l.own = f.table.Columns
		}
	}
	for _, a := range w.puzzle.Arrays {
		n := l.news(a.Vars)
		isList := a.Shape.Kind() == value.List && a.Shape.Depth() == 1 && (a.Shape.Keys() == nil || n > 2*leastInList)
		isTable := a.Shape.Depth() == 2 && (isGrid(a) || n > 2*leastInGrid)
		if isTable && n >= leastInGrid && 3*n >= len(a.Vars)-w.countFixedIn(a) || isList && n >= leastInList {
			l.add(w.arrayColumn(l, a))
		}
	}
	if f.table.Len() > 1 || !f.isSmall {
		w.addNumerals(l)
	}
	columns := slices.DeleteFunc(l.finish(func(x int) column { return w.single(x, w.spoken) }), func(c column) bool {
		_, said := w.fixed[c.vars[0]]
		return said && len(c.vars) == 1 && len(l.columns) > 1
	})
	return l, columns
}

// shownOrder has the variables of a table step by step, and those of one step as they are declared.
func shownOrder(f *fact) (vars []int) {
	if source := f.source(); source != nil {
		vars = shownOrder(source)
	}
	return append(vars, slices.Sorted(slices.Values(f.table.Columns[len(vars):]))...)
}

func (w *writer) countFixedIn(a *load.Array) (n int) {
	for _, x := range a.Vars {
		if _, fixed := w.fixed[x]; fixed {
			n++
		}
	}
	return n
}

func (w *writer) arrayColumn(l *layout, a *load.Array) column {
	if c, marks := w.marksColumn(l, a); marks {
		return c
	}
	return column{a.Decl.Text, a.Vars, func(row []int64) string {
		return drawGrid(gridOf(a), func(x int) string {
			if !l.known(x) {
				return "."
			}
			return w.valueOf(x, row[x]).String()
		})
	}}
}

// marksColumn shows an array of two colours, or of truths, by where it has the second: as the numbers that
// stand there in another array of its shape, or else, in a long list, as the indexes.
func (w *writer) marksColumn(l *layout, a *load.Array) (c column, marks bool) {
	const longList = 12
	first := a.Vars[0]
	if w.declared[first].Size() != 2 || w.isNumber(first) || !l.knowsAll(a.Vars) {
		return c, false
	}
	mark := w.declared[first].Max()
	i := slices.IndexFunc(w.puzzle.Arrays, func(b *load.Array) bool {
		return b != a && len(b.Vars) == len(a.Vars) && isGrid(b) == isGrid(a) && l.knowsAll(b.Vars) &&
			slices.ContainsFunc(w.cliques, func(f *fact) bool { return slices.Equal(f.members, b.Vars) })
	})
	if i < 0 && (isGrid(a) || len(a.Vars) < longList) {
		return c, false
	}
	c = column{title: a.Decl.Text + " is " + w.valueOf(first, mark).String() + " at", vars: a.Vars}
	c.text = func(row []int64) string {
		var texts []string
		for k, x := range a.Vars {
			if row[x] == mark && i >= 0 {
				y := w.puzzle.Arrays[i].Vars[k]
				texts = append(texts, w.valueOf(y, row[y]).String())
			} else if row[x] == mark {
				texts = append(texts, strings.Trim(strings.TrimPrefix(w.plain(x), a.Decl.Text), "[]"))
			}
		}
		if texts == nil {
			return "none"
		}
		return strings.Join(texts, " ")
	}
	return c, true
}

// workedColumns returns what a reader must work out for the tests of a step, or for those that come straight after.
func (w *writer) workedColumns(l *layout, f *fact) (columns []column) {
	const most, longest = 4, 32
	moves := f.moves
	if next := w.heirs[f]; next != nil && next.reason == sifted && next.moves[0].Column < 0 {
		moves = next.moves
	}
	for _, m := range moves {
		for i := 0; m.Column < 0 && i < len(m.Uses); i++ {
			for _, p := range worthShowing(w.factOf[m.Uses[i].Clue].phrase) {
				c := w.valueColumn(p)
				isShown := func(old column) bool { return old.title == c.title }
				if len(c.title) <= longest && len(columns) < most && l.knowsAll(c.vars) &&
					slices.ContainsFunc(c.vars, func(x int) bool { return slices.Contains(l.own, x) }) &&
					!slices.ContainsFunc(l.columns, isShown) && !slices.ContainsFunc(columns, isShown) {
					columns = append(columns, c)
				}
			}
		}
	}
	return columns
}

// worthShowing returns the values in a condition that the puzzle names, or failing those its sides.
func worthShowing(p *lower.Phrase) []*lower.Phrase {
	if p == nil {
		return nil
	} else if p.Named != nil {
		return p.Named
	}
	return sidesWorthShowing(p)
}

func sidesWorthShowing(p *lower.Phrase) []*lower.Phrase {
	return slices.DeleteFunc(slices.Clone(p.Args), func(side *lower.Phrase) bool {
		return side.Num == nil || side.Num.Op == core.Var || side.Fixed || side.Text == "" ||
			side.Like.Kind() == value.Truth
	})
}

// rowsOf returns the rows of a step's table, filled out with all that is known so far.
func (w *writer) rowsOf(f *fact, t *table.Table) [][]int64 {
	rows := w.assignments(t, f)
	for _, row := range rows {
		for x, v := range w.fixed {
			if !slices.Contains(t.Columns, x) {
				row[x] = v
			}
		}
	}
	return rows
}

// tableOf sets out the rows that a step leaves. Of a long table it has only the first few.
func (w *writer) tableOf(f *fact) *Table {
	const glimpse, wide = 5, 5
	t := &Table{Count: f.table.Len()}
	shown := f.table.Filter(func(i int) bool { return t.Count <= table.MaxRows || i < glimpse })
	l, columns := w.shownColumns(f)
	rows := w.rowsOf(f, shown)
	slices.SortStableFunc(rows, func(a, b []int64) int {
		i := slices.IndexFunc(l.own, func(x int) bool { return a[x] != b[x] })
		if i < 0 {
			return 0
		}
		return cmp.Compare(a[l.own[i]], b[l.own[i]])
	})
	if t.Count > 1 && w.heirs[f] != nil && len(columns) > wide {
		columns, t.constants = w.liftConstants(f, columns)
	}
	own := len(columns)
	columns = append(columns, w.workedColumns(l, f)...)
	columns = append(columns, w.outcomeColumn(f, columns)...)
	t.worked = len(columns) - own
	for _, c := range columns {
		t.Columns = append(t.Columns, w.shorten(c.title))
	}
	for _, row := range rows {
		var cells []string
		for _, c := range columns {
			cells = append(cells, c.text(row))
		}
		t.Rows = append(t.Rows, cells)
	}
	return t
}

// liftConstants takes out the columns that have one value, which are known from then on, and says what those are.
func (w *writer) liftConstants(f *fact, columns []column) (rest []column, constants []string) {
	for _, c := range columns {
		x := c.vars[0]
		if len(c.vars) > 1 || c.title != w.spoken(x) || f.table.Values(x).Size() > 1 {
			rest = append(rest, c)
			continue
		}
		w.fixed[x], constants = f.table.Values(x).Min(), append(constants, w.state(x, f.table.Values(x)))
	}
	return rest, constants
}

// outcomeColumn returns the cost that the next step looks at, or the answer if the rows are to differ in that.
func (w *writer) outcomeColumn(f *fact, shown []column) []column {
	next, s, title := w.heirs[f], w.puzzle.Answer, "answer"
	switch {
	case next == nil:
		return nil
	case next.reason == staged && next.stage.Stmt.Verb != syntax.Keep:
		s = next.stage.Stmt
		title = w.sourceOf(s.Expr)
	case next.reason != exhaustive || s == nil || s.Surveys:
		return nil
	}
	if slices.ContainsFunc(shown, func(c column) bool { return c.title == w.sourceOf(s.Expr) }) {
		return nil
	}
	return []column{{title: title, text: func(row []int64) string {
		values, _ := w.valuesOf(s, [][]int64{row}) // the solver has met any error first
		return values[0].String()
	}}}
}
