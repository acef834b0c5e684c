package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/solvers/proof/internal/table"
)

// batch is facts that a reader gets as one step: like ones, or a long list with the keep that cuts it short.
type batch []*fact

func (b batch) last() *fact { return b[len(b)-1] }

// trials counts each candidate once, though a keep then looks at it again.
func (b batch) trials() (n int64) {
	for i, f := range b {
		if i == 0 || f.reason != staged {
			n += f.trials
		}
	}
	return max(n, 1)
}

func (b batch) effort() int64 {
	if len(b) > 1 && b.last().reason == staged && b.last().table.Len() <= table.MaxRows {
		return table.StepEffort*int64(len(b)) + 2*b.trials()
	}
	return effortOf(b[0]) + 2*int64(len(b)-1)
}

func (b batch) isEnd() bool { return b[0].reason == restatement || b[0].reason == exhaustive }

// batchesIn merges the steps among some facts. One joins an earlier one only if it needs nothing in between.
func batchesIn(facts []*fact) (batches []batch) {
	place := map[*fact]int{} // of each fact, the batch by which it is known
	for _, f := range facts {
		after := -1
		for _, u := range f.uses {
			if i, derived := place[u]; derived {
				after = max(after, i)
			}
		}
		if place[f] = after; !f.isStep() {
			continue
		}
		i := slices.IndexFunc(batches[after+1:], func(b batch) bool { return areAlike(b[0], f) })
		switch {
		case f.reason == staged && after >= 0 && isLongList(batches[after], f):
			i = after
		case i >= 0:
			i += after + 1
		default:
			i, batches = len(batches), append(batches, nil)
		}
		batches[i], place[f] = append(batches[i], f), i
	}
	return batches
}

func isLongList(b batch, stage *fact) bool {
	return b.last() == stage.source() && b.last().table.Len() > table.MaxRows && b.trials() <= table.MaxTrials
}

// lonePremise returns the rule on one unknown that is all that a step tests, or nil.
func lonePremise(f *fact) (premise *fact) {
	if !f.isSmall || len(f.table.Columns) != 1 || f.isAbsurd() {
		return nil
	}
	for _, u := range f.uses {
		if u.shape == values && u.reason == given {
			continue
		} else if u.shape != rule || len(u.members) != 1 || premise != nil || u.reason != given {
			return nil
		}
		premise = u
	}
	return premise
}

func areAlike(f, g *fact) bool {
	if p, q := lonePremise(f), lonePremise(g); p != nil && q != nil {
		return p.clues[0].Stmt == q.clues[0].Stmt
	}
	return f.tacit && f.reason == taken && g.reason == taken && len(f.members) > 1 &&
		slices.Equal(f.members, g.members) && !f.isAbsurd() && !g.isAbsurd()
}

// explainBatch puts several facts into words as one step.
func (w *writer) explainBatch(b batch, step *Step) {
	if b.last().reason == staged {
		w.whyLongList(b, step)
		return
	}
	var uses, outcomes []*fact
	for _, f := range b {
		uses, outcomes = append(uses, f.uses...), append(outcomes, w.parts[f]...)
		if f.shape == values {
			outcomes = append(outcomes, f)
		}
	}
	if b[0].shape == listing {
		step.Why = "Take each part of " + quoted(w.ruleText(lonePremise(b[0]).clues[0]))
	} else {
		step.Why = w.crowdWords(cited(w.declared, b[0]), b[0])
	}
	step.Why += w.cite(uses) + ". So " + w.stateAll(outcomes) + "."
}

func (w *writer) whyLongList(b batch, step *Step) {
	var sentences []string
	for _, f := range b[:len(b)-1] {
		if f.reason == sifted {
			passes, _, _ := w.replay(f)
			sentences = append(sentences, w.narrate(f, w.actions(passes)),
				fmt.Sprintf("That makes %d%s.", f.table.Len(), w.cite(f.uses)))
			continue
		}
		var own Step
		w.whyStage(f, &own)
		sentences = append(sentences, strings.Split(own.Why, " So ")[0], fmt.Sprintf("That leaves %d.", f.table.Len()))
	}
	w.whyStage(b.last(), step)
	step.Why = strings.Join(append(sentences, step.Why), " ")
}

// stateAll puts the values of several variables into words, with those that have the same together.
func (w *writer) stateAll(facts []*fact) string {
	var kinds [][]int
	var sets []intset.Set
	for _, f := range facts {
		i := -1
		for k := range kinds {
			if slices.Equal(sets[k], f.set) && w.choice(kinds[k][0], f.set) == w.choice(f.x, f.set) {
				i = k
			}
		}
		if i < 0 {
			i, kinds, sets = len(kinds), append(kinds, nil), append(sets, f.set)
		}
		kinds[i] = append(kinds[i], f.x)
	}
	var texts []string
	for i, vars := range kinds {
		if len(vars) == 1 {
			texts = append(texts, w.state(vars[0], sets[i]))
		} else {
			texts = append(texts, w.several(vars)+" are each "+w.choice(vars[0], sets[i]))
		}
	}
	if len(texts) > 1 &&
		slices.ContainsFunc(texts, func(t string) bool {
			return strings.Contains(t, " or ") || strings.Contains(t, " and ")
		}) {
		return strings.Join(texts[:len(texts)-1], "; ") + "; and " + texts[len(texts)-1]
	}
	return listed(texts, "and")
}

// several names some variables, or if they are most of a large array, those that they leave out.
func (w *writer) several(vars []int) string {
	const few = 10
	if len(vars) <= few || vars[0] >= len(w.puzzle.Unknowns) {
		return w.names(vars)
	}
	array := w.puzzle.Unknowns[vars[0]].Array
	rest := slices.DeleteFunc(slices.Clone(array.Vars), func(x int) bool { return slices.Contains(vars, x) })
	if len(rest)+len(vars) != len(array.Vars) || len(rest) >= len(vars) {
		return w.names(vars)
	} else if len(rest) == 0 {
		return "the cells of " + array.Decl.Text
	}
	return "the cells of " + array.Decl.Text + ", but for " + w.names(rest) + ","
}
