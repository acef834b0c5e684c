package run

import (
	"cmp"
	"context"

	"github.com/teaser/teaser/solvers/internal/engine"
	"github.com/teaser/teaser/solvers/internal/store"
)

// runForAnswers finds each answer with one solution. The result has no counts.
func runForAnswers(ctx context.Context, in *instance, options Options) (*Result, error) {
	result := &Result{Puzzle: in.puzzle, Stats: Stats{Engine: engine.Search, Why: "only the answers are wanted"}}
	if in.Engine == engine.SAT {
		result.Stats.Engine = engine.SAT
	}
	if in.puzzle.Answer == nil {
		return result, in.puzzle.Source.Errorf(0,
			"only answers are asked for, but the puzzle has no `answer` statement")
	}
	var err error
	if !in.puzzle.Gathers() && !options.durable() {
		stopReporting := in.follow(ctx, options.Progress)
		err = Supervise(ctx, in.puzzle, in.Settings, func(ctx context.Context) error {
			return result.askForAnswers(ctx, in, options.Limit)
		})
		if stopReporting(); ctx.Err() != nil && err != nil && len(result.Answers) == 0 {
			result.Best = in.bestWhenStopped(ctx)
		}
	}
	if err == nil && !result.Complete && (options.Limit == 0 || int64(len(result.Answers)) < options.Limit) {
		counting := options
		counting.Demand, counting.Stream = Demand{Verify: options.Verify}, nil
		var counted *Result
		counted, err = runBounded(ctx, in, counting)
		if len(counted.Answers) >= len(result.Answers) {
			result = &Result{
				Puzzle: in.puzzle, Complete: counted.Complete, Stats: counted.Stats,
				Answers: counted.Answers, Witnesses: counted.Witnesses, Best: counted.Best,
			}
		}
	}
	if n := int(options.Limit); n > 0 && n < len(result.Answers) {
		result.Complete, result.Answers, result.Witnesses = false, result.Answers[:n], result.Witnesses[:n]
	}
	return result, cmp.Or(causeOf(ctx, err), result.listWitnesses(options))
}

// askForAnswers asks for one solution after another, each with a value of the answer's nodes that is new.
// Every question starts afresh, so it leaves off where the answers are many, and a count is quicker.
func (r *Result) askForAnswers(ctx context.Context, whole *instance, limit int64) (err error) {
	const maxQuestions = 60
	in, _, err := optimise(ctx, whole)
	if err != nil {
		return err
	}
	p, problem := in.puzzle, in.problem.Clone()
	a := newAnswerer(p, p.NewMachine(ctx))
	for i := 0; i < maxQuestions && err == nil && !r.Complete && (limit == 0 || int64(len(a.fresh)) < limit); i++ {
		solution := in.first // at the optimum, if there is one
		if i > 0 || solution == nil {
			solution, err = in.asker().Find(ctx, problem)
		}
		r.Complete = solution == nil && err == nil
		if solution != nil {
			err = cmp.Or(verify(p, a.machine, solution), a.answer(solution))
			problem.Require(problem.Not(agree(problem.Builder, p.AnswerNodes, solution)), 0)
		}
	}
	var witnesses [][]int64
	for _, found := range a.fresh {
		witnesses = append(witnesses, found.solution)
	}
	return cmp.Or(err, r.setAnswers(context.WithoutCancel(ctx), p, witnesses))
}

func (r *Result) listWitnesses(options Options) error {
	for i := 0; i < len(r.Witnesses) && cmp.Or(options.Listing, store.CountOnly) != store.CountOnly; i++ {
		if m := (store.Member{Values: r.Witnesses[i]}); options.Stream == nil {
			r.Members = append(r.Members, m)
		} else if err := options.Stream(m); err != nil {
			return err
		}
	}
	return nil
}
