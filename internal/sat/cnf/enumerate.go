package cnf

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/linear"
	"github.com/teaser/teaser/internal/sat/cdcl"
)

// modelsPerSolver bounds the blocking clauses in one solver. Each makes every later
// call dearer, so past this the space is halved and each half gets a fresh solver.
const modelsPerSolver = 600

// Worker enumerates the solutions in cubes, one cube at a time.
type Worker struct {
	*Formula
	ctx    context.Context
	keys   []*number // the variables that tell solutions apart, less those that equations determine
	loose  []int     // reported variables that are in no clause
	values []int64
	calls  int64
	// Cores is how many it has to itself. With more than one, it pairs its solvers.
	Cores int
}

// NewWorker returns a worker that gives up when ctx is done.
func (f *Formula) NewWorker(ctx context.Context) *Worker {
	w := &Worker{Formula: f, ctx: ctx}
	determined := f.determined()
	for x, v := range f.problem.Vars {
		w.values = append(w.values, v.Domain.Min())
		switch {
		case v.Hidden || determined[x] || v.Domain.Size() == 1:
		case f.vars[x] == nil:
			w.loose = append(w.loose, x)
		default:
			w.keys = append(w.keys, f.vars[x])
		}
	}
	return w
}

func (f *Formula) determined() map[int]bool {
	const maxWork = 30_000
	var columns core.Columns
	var system linear.System
	unfit := func(a *core.Node) bool { return a.Op != core.Var || f.problem.Vars[a.Index].Hidden }
	for _, rule := range f.problem.Rules {
		atom, _ := rule.Node.Literal()
		if atom.Op != core.In || slices.ContainsFunc(atom.Args[0].Args, unfit) || system.Work >= maxWork {
			continue
		} else if form, value, ok := core.Equation(rule.Node); ok && form.Op == core.Sum {
			system.Add(columns.Row(form, value))
		}
	}
	pivots := map[int]bool{}
	for _, column := range system.Pivots() {
		pivots[columns.Atoms[column].Index] = true
	}
	return pivots
}

// Nodes returns the number of calls to gini so far.
func (w *Worker) Nodes() int64 { return w.calls }

// load returns a fresh solver with the clauses, and a cube's bounds beside them.
func (w *Worker) load(cube core.Cube) (*cdcl.Solver, error) {
	extra := circuit{vars: w.circuit.vars, gates: map[[3]lit]lit{}, spend: func(int) {}}
	for _, b := range cube {
		if n := w.vars[b.Var]; n != nil {
			extra.confine(n, b.Lo, b.Hi)
		}
	}
	s := w.newSolver(extra.vars, w.clauses+extra.clauses)
	return s, cmp.Or(addAll(w.ctx, s, w.lits), addAll(w.ctx, s, extra.lits))
}

func (w *Worker) newSolver(vars, clauses int) *cdcl.Solver {
	const hardCall = 100 * time.Millisecond
	s := cdcl.New(vars, clauses)
	if t := w.problem.Techniques; w.Cores > 1 && !t.NoTwin {
		s.Pair(hardCall * time.Duration(exact.Bit(!t.Eager)))
	}
	return s
}

func addAll(ctx context.Context, s *cdcl.Solver, lits []lit) error {
	for n := 1; len(lits) > 0; n++ {
		end := slices.Index(lits, 0)
		s.Add(lits[:end]...)
		lits = lits[end+1:]
		if n&0x3FFF == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return nil
}

// next finds a model that gets every lazy node right, and stores its values.
func (w *Worker) next(s *cdcl.Solver, assumptions ...lit) (bool, error) {
	for {
		w.calls++
		if found, err := s.Solve(w.ctx, assumptions...); !found {
			return false, err
		}
		var corrections [][]lit
		for i := range w.lazy {
			if corrections != nil && w.lazy[i].node.IsComputed() {
				continue // the model has failed already, and this would be dear
			}
			own, err := w.lazy[i].corrections(w.ctx, s.Value)
			if err != nil {
				return false, err
			}
			corrections = append(corrections, own...)
		}
		if corrections == nil {
			break
		}
		for _, clause := range corrections {
			s.Add(clause...)
		}
	}
	for x, n := range w.vars {
		if n != nil {
			v, _ := n.read(s.Value)
			w.values[x] = v.Int64()
		}
	}
	return true, nil
}

// found is a solution as its blocking clause and the value of each key.
type found struct {
	block []lit
	keys  []exact.Int
}

func (w *Worker) read(s *cdcl.Solver) (f found) {
	for _, n := range w.keys {
		v, differs := n.read(s.Value)
		f.block, f.keys = append(f.block, differs...), append(f.keys, v)
	}
	return f
}

// models visits the models in which some literals hold, other than those found already.
func (w *Worker) models(cube core.Cube, units []lit, known []found, visit func() bool) (more bool, err error) {
	s, err := w.load(cube)
	if err != nil {
		return false, err
	}
	for _, l := range units {
		s.Add(l)
	}
	for _, f := range known {
		s.Add(f.block...)
	}
	for len(known) < modelsPerSolver {
		if ok, err := w.next(s); !ok {
			return err == nil, err
		}
		f := w.read(s)
		s.Add(f.block...)
		known = append(known, f)
		if !visit() {
			return false, nil
		}
	}
	split, holds := w.evenest(known)
	for _, side := range []bool{false, true} {
		half := slices.DeleteFunc(slices.Clone(known), func(f found) bool { return holds(f) != side })
		more, err = w.models(cube, append(slices.Clip(units), split*lit(2*exact.Bit(side)-1)), half, visit)
		if !more {
			break
		}
	}
	return more, err
}

// evenest returns the literal about one key that divides some solutions most evenly.
func (w *Worker) evenest(known []found) (split lit, holds func(found) bool) {
	fewest := len(known)
	consider := func(l lit, test func(found) bool) {
		passing := 0
		for _, f := range known {
			passing += int(exact.Bit(test(f)))
		}
		if larger := max(passing, len(known)-passing); larger < fewest {
			fewest, split, holds = larger, l, test
		}
	}
	for k, n := range w.keys {
		for i := 0; i < len(n.values) && n.ladder == nil; i++ {
			consider(n.exactly[i], func(f found) bool { return f.keys[k].Is(n.values[i]) })
		}
		for i := 1; i < len(n.ladder); i++ {
			consider(n.ladder[i], func(f found) bool { return f.keys[k].Int64() >= n.values[i] })
		}
		for i := 0; i < len(n.bits) && n.values == nil; i++ {
			consider(n.bits[i], func(f found) bool { return f.keys[k].Sub(n.offset).Big().Bit(i) == 1 })
		}
	}
	return split, holds
}

// Count returns the number of solutions in a cube. With an error, it is a lower bound.
func (w *Worker) Count(cube core.Cube) (exact.Int, error) {
	n := int64(0)
	_, err := w.models(cube, nil, nil, func() bool { n++; return true })
	return exact.Of(n).Mul(cube.Volume(w.problem, w.loose)), err
}

// Each calls visit on every solution in a cube, until it returns false. The slice is reused.
func (w *Worker) Each(cube core.Cube, visit func(values []int64) bool) error {
	_, err := w.models(cube, nil, nil, func() bool { return cube.Fill(w.ctx, w.problem, w.loose, w.values, visit) })
	if err == nil {
		err = w.ctx.Err()
	}
	return err
}
