package explain

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
	"github.com/teaser/teaser/solvers/proof/internal/table"
)

// stage is a keep or an optimum that compares solutions with each other, and so needs a table of them all.
type stage load.Narrowing

// stagesOf returns a puzzle's clues with each keep that is only one more rule, and the stages after those.
func stagesOf(p *load.Puzzle) (clues []load.Clue, stages []*stage) {
	clues = slices.Clone(p.Clues)
	for i, n := range p.Narrowings {
		if n.Clue != nil && stages == nil {
			clues = append(clues, *n.Clue)
		} else {
			stages = append(stages, (*stage)(&p.Narrowings[i]))
		}
	}
	return clues, stages
}

// assignments returns the rows of a table, filled out with what a step cites. Other unknowns get any value.
func (r *reasoner) assignments(t *table.Table, f *fact) [][]int64 {
	d, blank := cited(r.declared, f), make([]int64, len(r.declared))
	for x := range blank {
		blank[x] = d(x).Min()
	}
	rows := make([][]int64, t.Len())
	for i := range rows {
		rows[i] = slices.Clone(blank)
		t.Fill(i, rows[i])
	}
	return rows
}

// apply returns the rows that a stage leaves of the table which a step cites.
func (s *stage) apply(r *reasoner, f *fact) (*table.Table, error) {
	t := startOf(f)
	rows := r.assignments(t, f)
	if s.Stmt.Verb == syntax.Keep {
		kept, err := r.puzzle.Keep(r.ctx, s.Stmt, rows, new(atomic.Int64))
		return t.Filter(func(i int) bool {
			keep := len(kept) > 0 && slices.Equal(kept[0], rows[i])
			if keep {
				kept = kept[1:]
			}
			return keep
		}), err
	}
	costs, err := r.valuesOf(s.Stmt, rows)
	if err != nil || len(costs) == 0 {
		return t, err
	}
	best := slices.MinFunc(costs, value.Compare)
	if s.Stmt.Verb == syntax.Maximize {
		best = slices.MaxFunc(costs, value.Compare)
	}
	return t.Filter(func(i int) bool { return value.Equal(costs[i], best) }), nil
}

// valuesOf evaluates a cost or the answer for each of some solutions.
func (r *reasoner) valuesOf(s *syntax.Stmt, rows [][]int64) (values []value.Value, err error) {
	p, m := r.puzzle.Among(rows), r.puzzle.NewMachine(r.ctx)
	values = make([]value.Value, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		values[i], err = p.Evaluate(m, s, rows[i])
	}
	return values, err
}

// throughStages applies each stage to a table of all the solutions, and returns the last table. Either is nil if all is
// fixed.
func (r *reasoner) throughStages(last *fact, stages []*stage) (*fact, error) {
	for _, s := range stages {
		f := &fact{shape: listing, reason: staged, stage: s}
		if last != nil {
			f.uses = []*fact{last}
		}
		before := startOf(f)
		f.uses, f.trials = append(f.uses, r.aboutAllBut(before.Columns)...), int64(before.Len())
		flatten(r.record(f))
		var err error
		if f.table, err = s.apply(r, f); err != nil {
			return nil, err
		}
		f.effort = table.StepEffort + f.trials
		if f.table.Len() < before.Len() {
			last = f
		}
	}
	return last, nil
}

func (r *reasoner) aboutAllBut(columns []int) []*fact {
	return slices.DeleteFunc(slices.Clone(r.known), func(f *fact) bool {
		return f == nil || slices.Contains(columns, f.x)
	})
}

// asGoodAs says that some optima are at least as good as at a witness, the first counting most.
func asGoodAs(b *core.Builder, witness []int64, optima []*stage) *core.Node {
	truth := b.Int(1)
	for _, s := range slices.Backward(optima) {
		for _, cost := range slices.Backward(s.Costs) {
			tape := core.NewTape(cost.Num, cost.Den)
			tape.Run(witness)
			own, known := b.Scale(tape.Value(cost.Den), cost.Num), b.Scale(tape.Value(cost.Num), cost.Den)
			truth = b.And(b.Le(own, known), b.Or(b.Lt(own, known), truth))
		}
	}
	return truth
}

// attain returns the fact that the best solutions are as good as one that is known, if all stages are optima.
func (r *reasoner) attain(witness []int64, stages []*stage) (*fact, error) {
	if slices.ContainsFunc(stages, func(s *stage) bool { return s.Costs == nil }) {
		return nil, nil
	}
	f := &fact{shape: rule, node: asGoodAs(r.b, witness, stages), reason: attained, witness: witness}
	f.stage = stages[len(stages)-1]
	for _, s := range slices.Backward(stages) {
		best, err := r.valuesOf(s.Stmt, [][]int64{witness})
		if err != nil {
			return nil, err
		}
		op := map[syntax.Verb]string{syntax.Minimize: "<", syntax.Maximize: ">"}[s.Stmt.Verb]
		if f.text == "" {
			f.text = compared(s.Stmt.Expr, op+"=", best[0])
		} else {
			f.text = fmt.Sprintf("%s or %s and (%s)", compared(s.Stmt.Expr, op, best[0]),
				compared(s.Stmt.Expr, "=", best[0]), f.text)
		}
	}
	f.members = core.Support(f.node)
	return r.record(f), nil
}

// compared writes a comparison of an expression with a value.
func compared(e *syntax.Expr, op string, v value.Value) string {
	return syntax.Printer{}.Print(
		&syntax.Expr{Form: syntax.Chain, Ops: []string{op}, Args: []*syntax.Expr{e, {Value: v}}},
	)
}
