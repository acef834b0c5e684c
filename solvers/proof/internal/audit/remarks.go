package audit

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/solvers/internal/run"
	"github.com/teaser/teaser/solvers/internal/store"
	"github.com/teaser/teaser/solvers/proof/internal/explain"
	"github.com/teaser/teaser/solvers/proof/internal/judge"
)

// Remarks is what else helps a setter. Each is left out where it would take long.
type Remarks struct {
	// Outcomes is the number of answers, or of classes if none is asked for, and Fillings that of the solutions.
	Outcomes, Fillings *big.Int
	Difficulty         explain.Difficulty
	Mends              []Mend
	Clash              []load.Rule
}

// Mend is one more given that would make a puzzle unique, with a solution that it would then have.
type Mend struct {
	Variable int
	Solution []int64
}

func (a *auditor) remark(ctx context.Context, limit time.Duration) error {
	const patience = 3 * time.Second
	type question struct {
		limit time.Duration
		put   func(context.Context) error
	}
	questions := []question{{min(limit, patience), a.count}, {limit, a.rate}}
	if len(a.Examples) > 1 {
		questions[1].limit = min(limit, patience) // it is not the puzzle that will be set
		questions = append(questions, question{min(limit, patience), a.mend})
	}
	for _, q := range questions {
		if err := judge.Within(ctx, q.limit, q.put); err != nil && !errors.Is(err, judge.ErrOutOfTime) {
			return err
		}
	}
	return nil
}

func (a *auditor) count(ctx context.Context) error {
	asks := a.Puzzle.Answer != nil
	result, err := run.Run(ctx, a.Puzzle, run.Options{Settings: a.Settings, Demand: run.Demand{AnswersOnly: asks}})
	if err == nil && asks {
		a.Outcomes = big.NewInt(int64(len(result.Answers)))
	} else if err == nil {
		a.Outcomes, a.Fillings = new(big.Int).Set(result.Classes.Big()), new(big.Int).Set(result.Solutions.Big())
	}
	return err
}

func (a *auditor) rate(ctx context.Context) error {
	e, err := explain.Explain(ctx, a.Puzzle, explain.Options{Jobs: a.Jobs})
	if err == nil {
		a.Difficulty, a.Clash = e.Difficulty, e.Clash
	}
	return err
}

// mend tries each value that an unknown has in the first solutions. Where a given only picks among the solutions, two
// of those that it leaves and that differ are enough to rule it out.
func (a *auditor) mend(ctx context.Context) error {
	const mostMends, mostListed = 5, 5000
	p := a.Puzzle
	listed, err := a.solve(ctx, p.Unasked(), store.All, mostListed)
	if err != nil {
		return err
	}
	rivals := a.outcomesOf(ctx, listed.Members)
	for _, x := range p.Reported() {
		tried := map[int64]bool{}
		for _, m := range listed.Members {
			v := m.Values[x]
			if tried[v] || len(rivals(x, v)) > 1 && len(p.Narrowings) == 0 {
				continue
			}
			tried[v] = true
			given := p.Narrowed(func(b *core.Builder) *core.Node { return b.Eq(b.Vars[x].Node, b.Int(v)) })
			demand := run.Demand{Listing: store.All, AnswersOnly: p.Answer != nil, Limit: 2}
			result, err := run.Run(ctx, given, run.Options{Settings: a.Settings, Demand: demand})
			if err != nil {
				return err
			} else if len(result.Members) == 1 {
				a.Mends = append(a.Mends, Mend{x, result.Members[0].Values})
			}
			if len(a.Mends) == mostMends {
				return nil
			}
		}
	}
	return nil
}

// outcomesOf returns a function that gives up to two different outcomes of the solutions in which x is v.
func (a *auditor) outcomesOf(ctx context.Context, solutions []store.Member) func(x int, v int64) []string {
	p, m, outcomes := a.Puzzle, a.Puzzle.NewMachine(ctx), map[[2]int64][]string{}
	for i, s := range solutions {
		outcome := fmt.Sprint(i)
		if p.Answer != nil && !p.Answer.Surveys {
			answer, _ := p.Evaluate(m, p.Answer, s.Values) // the run that confirms a given meets any error again
			outcome = answer.String()
		}
		for x, v := range s.Values {
			if key := [2]int64{int64(x), v}; len(outcomes[key]) < 2 && !slices.Contains(outcomes[key], outcome) {
				outcomes[key] = append(outcomes[key], outcome)
			}
		}
	}
	return func(x int, v int64) []string { return outcomes[[2]int64{int64(x), v}] }
}
