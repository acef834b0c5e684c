package explain

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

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
		step.Why = fmt.Sprintf("The fraction in %s is in lowest terms%s, so %s.", w.premiseName(f.uses[1]), w.cite(f.uses), f.text)
	case symmetric:
		step.Why = w.whySymmetric(f)
	case attained:
		step.Why = fmt.Sprintf("%s meets every rule. So the best has %s, and no worse need be tried.",
			w.puzzle.Show(f.witness), quoted(f.text))
	case split:
		x := f.branches[0].condition.x
		step.Why = fmt.Sprintf("%s%s. Take these in turn.", w.state(x, d(x)), w.cite(f.uses))
		if step.Then = "Every case fails."; !f.isAbsurd() {
			step.Then = "So " + w.state(f.x, f.set) + "."
		}
	default:
		if step.Why = w.reasonFor(d, f) + w.cite(f.uses); f.isAbsurd() {
			step.Why += ". That is impossible."
		} else {
			step.Why += ". So " + w.state(f.x, f.set) + "."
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

var placeOf = regexp.MustCompile(`position\([^,]*, ([^()]*)\)`)

var timesLetter = regexp.MustCompile(`\b(\d+) \* (\pL|[c-f]\d+)([^\pL\pN_\[(]|$)`)

// spokenSum writes 2A and 10c1 as a person does.
func (w *writer) spokenSum(row linear.Row) string {
	row.Terms = slices.SortedStableFunc(slices.Values(row.Terms), func(a, b linear.Term) int { return b.Coef.Sign() - a.Coef.Sign() })
	text := w.sumText(row, w.spoken)
	w.byPlace = w.byPlace || placeOf.MatchString(text)
	return tightened(placeOf.ReplaceAllString(text, "$1"))
}

func tightened(text string) string { return timesLetter.ReplaceAllString(text, "$1$2$3") }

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
	case f.text != "":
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

// premiseName quotes a premise, and says which column it is of a sum.
func (w *writer) premiseName(f *fact) string {
	if f.column > 0 {
		return fmt.Sprintf("column %d (%s)", f.column, quoted(w.premiseText(f)))
	}
	return quoted(w.premiseText(f))
}

func (w *writer) whyRelation(d domains, f *fact) string {
	premise, name := f.uses[0], w.spoken(f.x)
	others := d.with(f.x, intset.Between(0, 1))
	row, text := others.substitute(premise.row), "In "+w.premiseName(premise)
	if left, right := premise.sidesOf(); premise.isEquation() && (len(row.Terms) < len(premise.row.Terms) || !w.namesAll(premise)) {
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
	default:
		text += ", " + w.reachWords(d, f, rest)
	}
	if f.isAbsurd() {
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

// holder is a variable that has a value, and so takes it from others in a unit.
type holder struct {
	variable int
	value    int64
	unit     *fact
}

// statedBy returns what a step's citations say outright, with nothing taken.
func (w *writer) statedBy(f *fact) domains {
	outright := *f
	outright.tacit = false
	return cited(w.declared, &outright)
}

// holders returns what takes values from x, among a step's citations.
func (w *writer) holders(f *fact, x int) (list []holder) {
	d := w.statedBy(f)
	left := d(x)
	for _, u := range f.uses {
		for i := 0; u.shape == apart && slices.Contains(u.members, x) && i < len(u.members); i++ {
			if v, single := d(u.members[i]).Single(); single && u.members[i] != x && left.Has(v) {
				list, left = append(list, holder{u.members[i], v, u}), left.Without(intset.Of(v))
			}
		}
	}
	return list
}

// takenWords says where the values that x cannot have are used, unit by unit.
func (w *writer) takenWords(f *fact, x int) string {
	var units []*fact
	values, holders := map[*fact]intset.Set{}, w.holders(f, x)
	for _, h := range holders {
		if values[h.unit] == nil {
			units = append(units, h.unit)
		}
		values[h.unit] = values[h.unit].Union(intset.Of(h.value))
	}
	var parts []string
	for _, unit := range units {
		texts, name := listed(w.valueTexts(x, values[unit]), "and"), w.unitName(unit.members)
		if strings.HasPrefix(name, "the box") {
			name = "its box"
		}
		verb := map[bool]string{true: " is", false: " are"}[values[unit].Size() == 1]
		switch {
		case len(units) == 1 && !strings.HasPrefix(name, "row") && !strings.HasPrefix(name, "column") && name != "its box":
			parts = append(parts, texts+verb+" taken")
		case parts == nil:
			parts = append(parts, texts+verb+" taken in "+name)
		default:
			parts = append(parts, texts+" in "+name)
		}
	}
	return strings.Join(parts, "; ")
}

func (w *writer) whyTaken(d domains, f *fact) string {
	if len(f.members) > 1 && slices.ContainsFunc(f.members, func(y int) bool { return d(y).Size() > 1 }) {
		return w.crowdWords(d, f)
	}
	before := w.statedBy(f)(f.x)
	if slices.Equal(before, w.declared[f.x]) {
		return "For " + w.spoken(f.x) + ", " + w.takenWords(f, f.x)
	}
	return w.state(f.x, before) + ", but " + w.takenWords(f, f.x)
}

func (w *writer) crowdWords(d domains, f *fact) string {
	return fmt.Sprintf("%s use up %s between them", w.names(f.members), listed(w.valueTexts(f.x, d.union(f.members)), "and"))
}

func (w *writer) whyOnlyPlace(d domains, f *fact) string {
	members := citedApart(f)
	unit := w.unitName(members)
	if f.isAbsurd() {
		return fmt.Sprintf("Only %s are left for the %s places of %s",
			listed(w.valueTexts(members[0], d.union(members)), "and"), spelt(len(members)), unit)
	}
	if !slices.Contains(members, f.x) {
		v := d(f.x).Without(f.set).Min()
		places := slices.DeleteFunc(slices.Clone(members), func(y int) bool { return !d(y).Has(v) })
		return fmt.Sprintf("In %s, only %s can be %v, and %s differs from each", unit, w.names(places),
			w.valueOf(f.x, v), w.spoken(f.x))
	}
	var blockers []int
	for _, y := range members {
		for _, h := range w.holders(f, y) {
			if h.value == f.set.Min() && y != f.x && !slices.Contains(blockers, h.variable) {
				blockers = append(blockers, h.variable)
			}
		}
	}
	v := w.valueOf(f.x, f.set.Min())
	words := fmt.Sprintf("In %s, no other place is left for %v", unit, v)
	if blockers != nil {
		slices.Sort(blockers)
		words += fmt.Sprintf(", given the %v at %s", v, w.names(blockers))
	}
	return words
}

func (w *writer) sourceOf(e *syntax.Expr) string {
	return strings.Join(strings.Fields(syntax.Printer{}.Print(e)), " ")
}
