package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/teaser/teaser/internal/lazy"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/maths/linear"
	"github.com/teaser/teaser/internal/model/syntax"
)

// explain puts a step into words.
func (w *writer) explain(f *fact, step *Step) {
	d := cited(w.declared, f)
	switch f.reason {
	case search:
		step.Why = w.whySearch(f)
	case combination, familySum:
		w.whyCombination(d, f, step)
	case sifted:
		w.whyTable(f, step)
	case staged:
		w.whyStage(f, step)
	case total:
		step.Why = w.whyTotal(d, f)
	case lowestTerms:
		step.Why = fmt.Sprintf("The fraction in %s is in lowest terms%s, so %s.", w.premiseName(f.uses[1]),
			w.cite(f.uses), f.text)
	case symmetric:
		step.Why = w.whySymmetric(f)
	case attained:
		step.Why = fmt.Sprintf("One way to meet every rule is %s. So the best has %s.",
			w.puzzle.Show(f.witness), quoted(f.text))
	case split:
		x := f.branches[0].condition.x
		step.Why = fmt.Sprintf("%s%s. Take these in turn.", w.state(x, d(x)), w.cite(f.uses))
		if step.Then = "Every case fails."; !f.isAbsurd() {
			step.Then = "So " + w.state(f.x, f.set) + "."
		}
	default:
		reason, outcome := w.reasonFor(d, f), "That is impossible"
		if !f.isAbsurd() {
			outcome = "So " + w.state(f.x, f.set)
		}
		if step.Why = reason + w.cite(f.uses) + ". " + outcome + "."; strings.HasSuffix(reason, ")") {
			step.Why = reason + ". " + outcome + w.cite(f.uses) + "."
		}
	}
}

func (w *writer) whySearch(f *fact) string {
	switch {
	case f.isAbsurd():
		return "No short argument was found, but a search finds no solution."
	case f.shape == values:
		return "By search, " + w.state(f.x, f.set) + ": no short argument was found."
	case w.result == nil:
		return "By search, " + w.goalText() + ": no short argument was found."
	}
	return "No short argument was found, so this is by search."
}

func (w *writer) whyTotal(d domains, f *fact) string {
	members := citedApart(f)
	pool, who := d.union(members), "The "+spelt(len(members))+" numbers of "+w.unitName(members)
	if name := w.unitName(members); name == w.names(members) || name == "the letters" {
		who = strings.Replace(name, "the", "The", 1)
	}
	values := listed(w.valueTexts(members[0], pool), "and")
	if len(pool) == 1 && len(members) > 3 {
		values = fmt.Sprint(pool.Min(), " to ", pool.Max())
	}
	return fmt.Sprintf("%s are %s in some order%s, so they add up to %v.", who, values, w.cite(f.uses), pool.Total())
}

func (w *writer) whySymmetric(f *fact) string {
	var orders []string
	for _, pin := range f.pins {
		if others := slices.Sorted(slices.Values(pin.Orbit[1:])); len(others) == 1 {
			orders = append(orders, w.spoken(pin.Orbit[0])+" < "+w.spoken(others[0]))
		} else {
			orders = append(orders, w.spoken(pin.Orbit[0])+" less than "+w.names(others))
		}
	}
	same := ""
	if w.puzzle.Answer != nil {
		same = " with the same answer"
	}
	return fmt.Sprintf("%s makes one solution into another%s. So we may take %s.",
		capital(f.likeness.words), same, strings.Join(orders, ", and "))
}

// reasonFor says why a variable has only some values.
func (w *writer) reasonFor(d domains, f *fact) string {
	switch f.reason {
	case parity:
		return w.whyParity(d, f)
	case taken:
		return w.whyTaken(d, f)
	case onlyPlace:
		return w.whyOnlyPlace(d, f)
	case trial, alone:
		return fmt.Sprintf("Try each %s in %s", w.spoken(f.x), quoted(strings.Join(w.texts(f.uses[0].clues), " and ")))
	case factor:
		product, _ := productOf(f.uses[0].node)
		return fmt.Sprintf("By %s, %s divides %d", quoted(w.puzzle.Text(f.uses[0].clues[0])), w.spoken(f.x), product)
	}
	return w.whyRelation(d, f)
}

var placeOf = lazy.Regexp(`position\([^,]*, ([^()]*)\)`)

var timesLetter = lazy.Regexp(`\b(\d+) \* (\pL|[c-f]\d+)([^\pL\pN_\[(]|$)`)

// spokenSum writes 2A and 10c1 as a person does.
func (w *writer) spokenSum(row linear.Row) string {
	row.Terms = slices.SortedStableFunc(slices.Values(row.Terms), func(a, b linear.Term) int {
		return b.Coef.Sign() - a.Coef.Sign()
	})
	w.byTruth = w.byTruth ||
		slices.ContainsFunc(row.Terms, func(t linear.Term) bool {
			return !w.isNumber(t.Column) && !w.isSymbol(t.Column)
		})
	if array := w.wholeSum(row); array != "" {
		return w.sumText(linear.Row{Terms: row.Terms[:1], Const: row.Const}, func(int) string { return array })
	}
	text := w.sumText(row, w.spoken)
	w.byPlace = w.byPlace || placeOf().MatchString(text)
	return tightened(placeOf().ReplaceAllString(text, "$1"))
}

// wholeSum returns `sum(g)` if a long sum has each cell of an array alike, and nothing else.
func (w *writer) wholeSum(row linear.Row) string {
	const long = 10
	if len(row.Terms) < long || row.Terms[0].Column >= len(w.puzzle.Unknowns) || w.isSymbol(row.Terms[0].Column) {
		return ""
	}
	array := w.puzzle.Unknowns[row.Terms[0].Column].Array
	if !slices.Equal(columnsOf(row), array.Vars) ||
		slices.ContainsFunc(row.Terms, func(t linear.Term) bool { return t.Coef.Cmp(row.Terms[0].Coef) != 0 }) {
		return ""
	}
	return "sum(" + array.Decl.Text + ")"
}

func tightened(text string) string { return timesLetter().ReplaceAllString(text, "$1$2$3") }

// sidesOf returns those of an equation as it was written, or else with every term positive.
func (f *fact) sidesOf() (left, right linear.Row) {
	if f.sides != nil {
		return f.sides[0], f.sides[1]
	}
	return positiveSides(f.row)
}

func (w *writer) equation(left, right linear.Row) string {
	var shift exact.Int // symbols count from 1, which need not show on both sides
	for _, t := range left.Terms {
		shift = shift.Add(t.Coef.Mul(exact.Of(exact.Bit(w.isSymbol(t.Column)))))
	}
	if !shift.Is(0) {
		left.Const, right.Const = shift, right.Const.Add(shift).Sub(left.Const)
	}
	return w.spokenSum(left) + " = " + w.spokenSum(right)
}

// premiseText writes a rule or a relation. The value of a shared total is put in.
func (w *writer) premiseText(f *fact) string {
	for _, x := range f.vars() {
		if _, fixed := w.fixed[x]; !fixed || !w.isTotal(x) {
			w.met[x] = true
		}
	}
	switch {
	case f.text != "" && !w.isRearranged(f):
		return tightened(f.text)
	case !f.isEquation():
		return w.puzzle.Text(f.clues[0])
	}
	totals := domains(func(x int) intset.Set {
		if v, fixed := w.fixed[x]; fixed && w.isTotal(x) {
			return intset.Of(v)
		}
		return intset.Between(0, 1)
	})
	left, right := f.sidesOf()
	return w.equation(totals.substitute(left), totals.substitute(right))
}

// premiseName quotes a premise, and says which column it is of a sum. An equation that is used in a plainer form
// than it was written in is shown in both the first time.
func (w *writer) premiseName(f *fact) string {
	text := quoted(w.premiseText(f))
	if f.column > 0 {
		return fmt.Sprintf("column %d (%s)", f.column, text)
	} else if !w.isRearranged(f) || w.restated[f] {
		return text
	}
	w.restated[f] = true
	return fmt.Sprintf("%s (that is, %s)", quoted(tightened(f.text)), text)
}

// isRearranged reports whether the plain form of an equation differs from its text, and is not that of a long numeral.
func (w *writer) isRearranged(f *fact) bool {
	const longNumeral = 1000
	if !f.isEquation() || len(f.row.Terms) > maxEquations || f.text == "" || f.column > 0 || f.phrase == nil ||
		!w.areNumbers(f.vars()) ||
		slices.ContainsFunc(f.row.Terms, func(t linear.Term) bool { return !t.Coef.Within(longNumeral - 1) }) {
		return false
	}
	left, right, plain := sidesOf(f.phrase)
	return !plain || !w.namesAll(f) ||
		slices.ContainsFunc(left.Terms, func(t linear.Term) bool { return !right.Coef(t.Column).Is(0) })
}

func (w *writer) sourceOf(e *syntax.Expr) string {
	return strings.Join(strings.Fields(syntax.Printer{}.Print(e)), " ")
}
