// Package explain writes the argument that a teacher would, from a puzzle's rules to its answer. It can also
// derive all that the rules force, or say which of them clash. A checker verifies each step before it is shown.
package explain

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
	"github.com/teaser/teaser/solvers/internal/engine"
	"github.com/teaser/teaser/solvers/internal/run"
	"github.com/teaser/teaser/solvers/internal/store"
)

// Explanation is an argument.
type Explanation struct {
	Names []string // sentences and figures that introduce the names which the steps use
	Steps []Step
	// Conclusion is the sentence that ends it, and Solutions are any that are to be drawn after that.
	Conclusion string
	Solutions  [][]int64
	Answers    []value.Value
	Difficulty Difficulty
	Forced     []string // facts that hold in every solution, in the language
	// Script is the steps as claims, to follow the puzzle's text. Argued is that text, with labels, and then the
	// claims.
	Script, Argued string
	Draft          *Draft // of Argued; nil if that is empty
	// Clash is a set of rules that cannot hold together, though any fewer can.
	Clash []load.Rule
	// Counterexample is a solution that breaks the goal.
	Counterexample []int64
}

// Step is one step, for reading.
type Step struct {
	Number   string
	Fact     string
	Why      string
	Working  []string
	Table    *Table
	Cases    []Case
	Then     string
	Trials   int64
	BySearch bool
	// Uses has the unknowns that it looks at, and Decides those that it narrows.
	Uses    []int
	Decides []Decision
}

// Decision is an unknown that has been narrowed, with its value if it now has one.
type Decision struct {
	Variable int
	Value    string
}

// Table is the candidates that a step leaves. Rows may be only the first of Count, or none if the words have them.
type Table struct {
	Count     int
	Columns   []string
	Rows      [][]string
	worked    int      // columns at the end that are worked out from the others
	constants []string // what every row has, and no column shows
}

// Case is one case of a split.
type Case struct {
	Condition string
	Steps     []Step
	Decides   []Decision
}

// Options says what to explain.
type Options struct {
	Jobs int
	// All derives all that is forced, in place of the answer. Otherwise Forced is only filled in if it is asked for.
	All, Forced bool
	// Hints, if not 0, keeps only so many steps, from the first that the Made steps of the puzzle have not.
	Hints int
	Made  []*syntax.Stmt
	// Pupil uses no step that shows a solution.
	Pupil bool
	// brief wants only an argument by hand.
	brief bool
}

// explainer is one call of Explain.
type explainer struct {
	Options
	ctx    context.Context
	puzzle *load.Puzzle
}

// fewClasses is the most classes of solutions that are worth arguing towards.
const fewClasses = 12

// Explain argues towards the puzzle's goal, or its answer, or its solutions if they are few.
func Explain(ctx context.Context, p *load.Puzzle, options Options) (*Explanation, error) {
	e := &explainer{Options: options, ctx: ctx, puzzle: p}
	if p.Goal != nil {
		return e.goal()
	}
	demand := run.Demand{Listing: store.Classes, Limit: fewClasses + 1}
	if p.Answer != nil {
		demand = run.Demand{AnswersOnly: true}
	}
	result, err := e.solve(demand)
	var out *Explanation
	switch {
	case err != nil:
		return nil, err
	case len(result.Answers)+len(result.Members) == 0:
		return e.clash()
	case e.All || len(result.Members) > fewClasses:
		out, err = e.all()
	default:
		out, err = e.towards(result)
	}
	if err != nil {
		return nil, err
	}
	out.Answers = result.Answers
	return out, nil
}

// Rate returns the difficulty of a puzzle if that is the one wanted. Any other is a hasty guess.
func Rate(ctx context.Context, p *load.Puzzle, jobs int, wanted Difficulty) (level Difficulty, err error) {
	for _, brief := range []bool{true, false} {
		e, err := Explain(ctx, p, Options{Jobs: jobs, brief: brief})
		if err != nil {
			return "", err
		} else if level = e.Difficulty; level != wanted {
			break
		}
	}
	return level, nil
}

func (e *explainer) solve(demand run.Demand) (*run.Result, error) {
	return run.Run(e.ctx, e.puzzle, run.Options{Settings: engine.Settings{Jobs: e.Jobs}, Demand: demand})
}

func (e *explainer) all() (*Explanation, error) {
	r, ends, err := e.forced()
	if err != nil {
		return nil, err
	}
	out, err := e.write(newWriter(r), ends...)
	if err == nil && e.Hints == 0 {
		out.Forced = r.forcedTexts(ends)
	}
	return out, err
}

// towards argues for the answers or the solutions that a run has found. What is forced is found meanwhile.
func (e *explainer) towards(result *run.Result) (*Explanation, error) {
	ctx, cancel := context.WithCancel(e.ctx)
	var aside sync.WaitGroup
	defer aside.Wait()
	defer cancel()
	forced := sync.OnceValues(func() ([]string, error) {
		if !e.Forced || e.Hints > 0 {
			return nil, nil
		}
		r, ends, err := (&explainer{e.Options, ctx, e.puzzle}).forced()
		if err != nil {
			return nil, err
		}
		return r.forcedTexts(ends), nil
	})
	if e.Jobs != 1 {
		aside.Go(func() { _, _ = forced() }) // the call below gets its result
	}
	a, err := e.argueFor(result)
	if err != nil {
		return nil, err
	}
	w := newWriter(a.reasoner)
	w.result = result
	out, err := e.write(w, a.end)
	if err == nil && e.Hints == 0 {
		out.Forced, err = forced()
	}
	return out, err
}

func (e *explainer) argueFor(result *run.Result) (*argument, error) {
	var only [][]int64
	if len(result.Answers) == 1 {
		only = result.Witnesses[:1]
	}
	p, err := e.puzzle.Phrased(e.ctx, only...)
	if err != nil {
		return nil, err
	}
	target, err := e.aimAt(p, result)
	if err != nil {
		return nil, err
	}
	return e.argueOrSearch(p, target)
}

func (e *explainer) argueOrSearch(p *load.Puzzle, target aim) (*argument, error) {
	a, err := argue(e.ctx, p, target)
	if a == nil && err == nil {
		a = bySearch(e.ctx, p, target.goal)
	}
	return a, err
}

func (e *explainer) aimAt(p *load.Puzzle, result *run.Result) (target aim, err error) {
	target = aim{goal: p.Answered, wanted: p.AnswerVars, brief: e.brief}
	target.clues, target.stages = stagesOf(p)
	kept := p.AnswerNodes
	if p.Answer == nil {
		target.wanted = p.Reported()
	} else if p.Answered != nil {
		kept = []*core.Node{p.Answered}
	}
	if p.Answer == nil && result.Solutions.Is(1) {
		target.solution = result.Members[0].Values
	}
	for _, n := range p.Narrowings {
		kept = append(slices.Clip(kept), n.Nodes...)
	}
	// A wlog of the puzzle's own would still be in force where the claims go.
	ownWlog := e.Hints == 0 &&
		slices.ContainsFunc(p.File.Stmts, func(s *syntax.Stmt) bool { return s.Verb == syntax.Wlog })
	if !p.Gathers() && !ownWlog && target.solution == nil {
		target.likeness, err = likenessOf(e.ctx, p, kept)
	}
	if err == nil && !p.Gathers() && !e.Pupil && target.stages != nil && (p.Answered != nil || target.solution != nil) {
		target.best, err = e.leastSolution()
	}
	return target, err
}

// leastSolution returns the first solution in order, which is the same whichever engine finds it, if they are few.
func (e *explainer) leastSolution() ([]int64, error) {
	const most = 2000
	result, err := e.solve(run.Demand{Listing: store.Classes, Limit: most + 1})
	if err != nil || len(result.Members) > most {
		return nil, err
	}
	return result.Members[0].Values, nil
}

// bySearch returns the argument of one step that has no account at all.
func bySearch(ctx context.Context, p *load.Puzzle, goal *core.Node) *argument {
	r := blankReasoner(ctx, p)
	if goal != nil && goal.Is(0) {
		return &argument{reasoner: r, end: r.record(&fact{shape: values, reason: search})}
	}
	return &argument{reasoner: r, end: r.record(&fact{shape: rule, node: goal, reason: search})}
}

func (e *explainer) goal() (*Explanation, error) {
	space, b := run.NewSpace(e.puzzle, e.Jobs), e.puzzle.Builder.Fork()
	if solution, err := space.Find(e.ctx, b); err != nil {
		return nil, err
	} else if solution == nil {
		return e.clash()
	}
	breaking, err := space.Find(e.ctx, b, b.Not(e.puzzle.Conditions[e.puzzle.Goal]))
	if breaking != nil || err != nil {
		return &Explanation{Counterexample: breaking}, err
	}
	p, err := e.puzzle.Phrased(e.ctx)
	if err != nil {
		return nil, err
	}
	target := aim{goal: p.Conditions[p.Goal], wanted: core.Support(p.Conditions[p.Goal])}
	target.clues, target.stages = stagesOf(p)
	a, err := e.argueOrSearch(p, target)
	if err != nil {
		return nil, err
	}
	w := newWriter(a.reasoner)
	out, err := e.write(w, a.end)
	if err == nil && e.Hints == 0 {
		out.Forced = []string{w.goalText()}
	}
	return out, err
}

func doesNotFollow(fact string) error {
	return fmt.Errorf("the step `%s` does not follow: %w", fact, run.ErrInternal)
}
