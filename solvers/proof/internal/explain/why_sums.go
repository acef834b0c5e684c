package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/linear"
	"github.com/teaser/teaser/internal/model/lower"
)

// This file puts a combination of equations into words.

// summand is an equation with its known values put in, and how often it is added.
type summand struct {
	*fact
	weight      exact.Int
	left, right linear.Row
}

func summandsOf(d domains, f *fact) (list []summand) {
	balance := 0
	for i, weight := range f.weights {
		left, right := f.uses[i].sidesOf()
		list = append(list, summand{f.uses[i], weight, d.substitute(left), d.substitute(right)})
		if f.uses[i].reason != total {
			balance += weight.Sign()
		}
	}
	for i := 0; balance < 0 && i < len(list); i++ {
		list[i].weight = list[i].weight.Neg()
	}
	slices.SortStableFunc(list, func(a, b summand) int { return b.weight.Sign() - a.weight.Sign() })
	return list
}

func addUp(list []summand) (left, right linear.Row) {
	for _, s := range list {
		left, right = linear.Combine(
			exact.Of(1),
			left,
			s.weight,
			s.left,
		), linear.Combine(exact.Of(1), right, s.weight, s.right)
	}
	return left, right
}

func (w *writer) whyCombination(d domains, f *fact, step *Step) {
	list := summandsOf(d, f)
	left, right := addUp(list)
	gives, n := w.equation(
		positiveSides(facingForward(linear.Combine(exact.Of(1), left, exact.Of(-1), right))),
	), len(list)
	switch last := list[n-1]; {
	case n == 1:
		step.Why = "Put what is known into " + w.premiseName(last.fact) + w.cite(f.uses) + "."
		step.Why += " " + w.outcomeOf(f, "")
		return
	case n > 2*maxEquations:
		step.Why, step.Working = w.colouringWords(list, f)
		step.Then = "Every unknown is on both sides as often, which leaves "
		if len(f.row.Terms) > 0 {
			step.Then = "That leaves "
		}
		gives = w.colouringOutcome(list, f)
	case last.reason == total && last.weight.Sign() < 0 && list[n-2].weight.Sign() > 0 && n > 2:
		step.Why = fmt.Sprintf("Add up %s%s:", w.likeWords(list[:n-1]), w.cite(slices.DeleteFunc(slices.Clone(f.uses),
			func(u *fact) bool { return u == last.fact })))
		step.Working = w.working(list[:n-1], false)
		step.Then, gives = w.countingWords(list)
	case n > 2 && isPlainSum(list):
		step.Why = fmt.Sprintf("Add up %s%s:", w.likeWords(list), w.cite(f.uses))
		step.Working, step.Then = w.working(list, false), "That makes "
	default:
		step.Why = "Combine these" + w.cite(f.uses[n:]) + ":"
		step.Working, step.Then = w.working(list, true), "That leaves "
	}
	step.Then += gives + "." + strings.TrimRight(" "+w.outcomeOf(f, gives), " ")
}

// isPlainSum reports whether some passes of one rule are just added up.
func isPlainSum(list []summand) bool {
	return !slices.ContainsFunc(list, func(s summand) bool {
		return !s.weight.Is(1) || s.reason != given || s.column > 0 || s.clues[0].Stmt != list[0].clues[0].Stmt
	})
}

// outcomeOf says what a combination shows, unless that has just been said.
func (w *writer) outcomeOf(f *fact, said string) string {
	text := w.equation(f.sidesOf())
	switch {
	case f.isAbsurd():
		return "That is impossible."
	case f.shape == values:
		text = w.state(f.x, f.set)
	}
	if f.shape == relation && said != "" && sameSides(text, said) || text == said {
		return ""
	}
	return "So " + text + "."
}

// likeWords says what some sums have in common.
func (w *writer) likeWords(list []summand) string {
	for _, t := range list[0].fact.row.Terms {
		everywhere := !slices.ContainsFunc(list, func(s summand) bool { return s.row.Coef(t.Column).Is(0) })
		if _, placed := w.place[t.Column]; placed && everywhere && len(list) > 2 {
			return fmt.Sprintf("the %s lines through %s", spelt(len(list)), w.spoken(t.Column))
		}
	}
	for _, kind := range []string{"row", "column"} {
		if !slices.ContainsFunc(list, func(s summand) bool {
			cells := slices.DeleteFunc(s.vars(), func(x int) bool { return w.place[x] == [2]int{} })
			return len(cells) == 0 || !strings.HasPrefix(w.unitName(cells), kind+" ")
		}) {
			return "these " + spelt(len(list)) + " " + kind + "s"
		}
	}
	return "these " + spelt(len(list))
}

// countingWords explains a sum in which some numbers that have a known total all come up.
func (w *writer) countingWords(list []summand) (lead, gives string) {
	whole := list[len(list)-1]
	left, right := addUp(list[:len(list)-1])
	left = linear.Combine(exact.Of(1), left, whole.weight, linear.Row{Terms: whole.left.Terms})
	sum, times := whole.right.Const.Sub(whole.left.Const), whole.weight.Neg().Int64()
	lead, gives = "That has each number ", sum.String()
	if len(whole.left.Terms) < len(whole.row.Terms) {
		lead = fmt.Sprintf("The numbers that are not yet known add up to %v, and that has each ", sum)
	}
	if lead += timesWords(times); times != 1 {
		gives = fmt.Sprint(times, " * ", sum)
	}
	if rest := w.spokenSum(left); strings.HasPrefix(rest, "-") {
		lead, gives = lead+", less "+w.spokenSum(scaled(exact.Of(-1), left)), gives+" - "+rest[1:]
	} else if rest != "0" {
		lead, gives = lead+", and "+rest+" besides", gives+" + "+rest
	}
	return lead + w.cite([]*fact{whole.fact}) + ", so ", gives + " = " + w.spokenSum(right)
}

func timesWords(n int64) string {
	if n == 1 || n == 2 {
		return []string{"once", "twice"}[n-1]
	}
	return spelt(int(n)) + " times"
}

// working sets equations out, each with what is done to it.
func (w *writer) working(list []summand, sourced bool) (lines []string) {
	plain := !slices.ContainsFunc(list, func(s summand) bool { return !s.weight.Is(1) })
	for _, s := range list {
		line := w.equation(s.left, s.right)
		if !plain || sourced {
			verb := map[int]string{1: "add", -1: "subtract"}[s.weight.Sign()]
			if !s.weight.Within(1) {
				verb += fmt.Sprintf(" %v ×", s.weight.Abs())
			}
			line = fmt.Sprintf("%-13s %s", verb, line)
		}
		if s.column > 0 {
			line += fmt.Sprintf("   (column %d)", s.column)
		} else if sourced {
			line += "  " + w.cite([]*fact{s.fact})
		}
		lines = append(lines, line)
	}
	return lines
}

// colouringWords says which passes of a rule are added and which are taken away.
func (w *writer) colouringWords(list []summand, f *fact) (sentence string, working []string) {
	added := slices.IndexFunc(list, func(s summand) bool { return s.weight.Sign() < 0 })
	if added < 0 {
		return fmt.Sprintf("Add up all these %d equations%s:", len(list), w.cite(f.uses)), w.working(list, false)
	}
	even, odd := parityOf(list[:added]), parityOf(list[added:])
	if even == "" || odd == "" || even == odd {
		return "Give the equations two colours" + w.cite(f.uses) + ", and add up each apart:", w.working(list, false)
	}
	return fmt.Sprintf("Colour the equations%s like a chessboard. Add up the %d in which %s, such as %s, and then "+
		"the %d in which %s.", w.cite(f.uses), added, even, w.premiseName(list[0].fact), len(list)-added, odd), nil
}

// parityOf says that the loop names of some equations always have an even sum, or always an odd one, if they do.
func parityOf(list []summand) (words string) {
	for _, s := range list {
		var indexes []lower.Index
		if s.phrase != nil {
			indexes = s.phrase.Indexes
		}
		var names []string
		var sum int64
		for _, i := range indexes {
			names, sum = append(names, i.Name), sum+i.Value
		}
		own := strings.Join(names, " + ") + []string{" is even", " is odd"}[sum&1]
		if names == nil || words != "" && own != words {
			return ""
		}
		words = own
	}
	return words
}

// colouringOutcome gives the two totals, if nothing else is left.
func (w *writer) colouringOutcome(list []summand, f *fact) string {
	if len(f.row.Terms) > 0 {
		return w.equation(f.sidesOf())
	}
	var totals [2]exact.Int
	for _, s := range list {
		side := (1 - s.weight.Sign()) / 2
		totals[side] = totals[side].Add(s.right.Const.Sub(s.left.Const))
	}
	return fmt.Sprint(totals[0], " = ", totals[1])
}

// facingForward turns an equation round if it would have no unknown on its left.
func facingForward(row linear.Row) linear.Row {
	if !slices.ContainsFunc(row.Terms, func(t linear.Term) bool { return t.Coef.Sign() > 0 }) {
		return scaled(exact.Of(-1), row)
	}
	return row
}

func sameSides(a, b string) bool {
	left, right, _ := strings.Cut(a, " = ")
	return b == right+" = "+left
}
