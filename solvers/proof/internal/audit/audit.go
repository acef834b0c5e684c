// Package audit tells a setter whether a puzzle has one answer, and which of its clues it needs.
package audit

import (
	"context"
	"errors"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
	"github.com/teaser/teaser/solvers/internal/ask"
	"github.com/teaser/teaser/solvers/internal/engine"
	"github.com/teaser/teaser/solvers/internal/run"
	"github.com/teaser/teaser/solvers/internal/store"
	"github.com/teaser/teaser/solvers/proof/internal/judge"
)

// Findings is what a setter wants to know of a puzzle.
type Findings struct {
	Puzzle *load.Puzzle
	// Decided says that Unique is known: whether there is exactly one answer, or one class if none is asked for.
	Decided, Unique bool
	// Examples has one solution, or two that differ. Answers has theirs, if the puzzle asks.
	Examples [][]int64
	Answers  []value.Value
	// Redundant clues can each be dropped. For Undecided ones there was no time to tell.
	Redundant, Undecided []load.Clue
	// SpareStages are each keep and optimum that can be dropped, and OpenStages those for which there was no time.
	SpareStages, OpenStages []*syntax.Stmt
	Remarks
}

// auditor holds what the clues of an audit are judged against.
type auditor struct {
	*Findings
	engine.Settings
	whole *run.Result // the answers, or else every solution; nil until needed
}

// Audit audits p. If it is stopped, it returns what it has along with the error.
func Audit(ctx context.Context, p *load.Puzzle, options judge.Options) (*Findings, error) {
	a := &auditor{Findings: &Findings{Puzzle: p}, Settings: options.Settings}
	var open []int
	for i, c := range p.Clues {
		if c.Stmt.Verb != syntax.Letters {
			open = append(open, i)
		}
	}
	for i := range p.Narrowings {
		open = append(open, len(p.Clues)+i)
	}
	err := a.judgeUniqueness(ctx)
	for round, limit := range options.Rounds() {
		if round == 1 && err == nil {
			err = a.remark(ctx, limit)
		}
		open = slices.DeleteFunc(open, func(i int) bool {
			if err != nil {
				return false
			}
			outcome := judge.Within(ctx, limit, func(ctx context.Context) error { return a.judgeClue(ctx, i) })
			if !errors.Is(outcome, judge.ErrOutOfTime) {
				err = outcome
			}
			return outcome == nil
		})
	}
	for _, i := range open {
		if i < len(p.Clues) {
			a.Undecided = append(a.Undecided, p.Clues[i])
		} else {
			a.OpenStages = append(a.OpenStages, p.Narrowings[i-len(p.Clues)].Stmt)
		}
	}
	slices.SortFunc(a.SpareStages, func(s, t *syntax.Stmt) int { return int(s.Pos - t.Pos) })
	place := func(c load.Clue) int {
		return slices.IndexFunc(p.Clues, func(d load.Clue) bool { return d.Pos == c.Pos && d.Node == c.Node })
	}
	slices.SortStableFunc(a.Redundant, func(c, d load.Clue) int { return place(c) - place(d) })
	return a.Findings, err
}

func (a *auditor) solve(ctx context.Context, p *load.Puzzle, listing store.Listing, limit int64) (*run.Result, error) {
	return run.Run(ctx, p, run.Options{Settings: a.Settings, Demand: run.Demand{Listing: listing, Limit: limit}})
}

// judgeUniqueness looks at the first few classes, which mostly settle it, before it counts them all.
func (a *auditor) judgeUniqueness(ctx context.Context) error {
	const firstLook = 2
	result, err := a.solve(ctx, a.Puzzle, store.Classes, firstLook)
	if a.Puzzle.Answer == nil {
		for _, m := range result.Members {
			a.Examples = append(a.Examples, m.Values)
		}
	} else {
		if err == nil && !result.Complete && len(result.Answers) < 2 {
			result, err = a.solve(ctx, a.Puzzle, store.CountOnly, 0)
		}
		shown := min(2, len(result.Answers))
		a.Examples, a.Answers = result.Witnesses[:shown], result.Answers[:shown]
		if result.Complete {
			a.whole = result
		}
	}
	a.Decided = err == nil || len(a.Examples) > 1
	a.Unique = a.Decided && len(a.Examples) == 1
	return err
}

// judgeClue takes the place of a clue, or of a stage after those.
func (a *auditor) judgeClue(ctx context.Context, i int) (err error) {
	matters := a.mattersToRules
	if len(a.Puzzle.Narrowings) > 0 || a.Puzzle.Gathers() {
		matters = a.mattersToResult
	}
	needed, err := matters(ctx, i)
	if undefined := (*syntax.Error)(nil); errors.As(err, &undefined) {
		return nil // without the clue, the answer or a cost can be undefined
	}
	if clues := a.Puzzle.Clues; !needed && err == nil && i < len(clues) {
		a.Redundant = append(a.Redundant, clues[i])
	} else if !needed && err == nil {
		a.SpareStages = append(a.SpareStages, a.Puzzle.Narrowings[i-len(clues)].Stmt)
	}
	return err
}

// mattersToRules asks for an assignment that breaks this clue alone, until one shows something new.
func (a *auditor) mattersToRules(ctx context.Context, i int) (bool, error) {
	p, asker := a.Puzzle, ask.Asker(a.Settings)
	loosened, shown := p.Problem(p.Without(i).Clues), p.AnswerNodes
	loosened.Require(loosened.Not(p.Clues[i].Node), 0)
	if p.Answer == nil {
		for _, x := range p.Reported() {
			shown = append(shown, p.Builder.Vars[x].Node)
		}
	}
	for tape := core.NewTape(shown...); ; {
		stray, err := asker.Find(ctx, loosened)
		if stray == nil {
			return false, err
		}
		tape.Run(stray)
		alike := func(b *core.Builder) (rules []*core.Node) {
			for _, n := range shown {
				rules = append(rules, b.Eq(n, b.Const(tape.Value(n))))
			}
			return rules
		}
		if p.Answer != nil {
			known, err := a.knowsAnswer(ctx, stray)
			if !known {
				return true, err
			}
		} else if twin, err := asker.Find(ctx, p.Problem(p.Clues).With(alike)); twin == nil {
			return true, err
		}
		loosened.Require(loosened.Not(loosened.And(alike(loosened.Builder)...)), 0)
	}
}

func (a *auditor) knowsAnswer(ctx context.Context, assignment []int64) (bool, error) {
	m := a.Puzzle.NewMachine(ctx)
	m.Assign(assignment)
	v, err := m.Value(a.Puzzle.Answer)
	if _, spoilt := v.Spoilt(); spoilt || err != nil {
		return false, err
	}
	if err := a.solveWhole(ctx); err != nil {
		return false, err
	}
	_, known := slices.BinarySearchFunc(a.whole.Answers, v, value.Compare)
	return known, nil
}

func (a *auditor) listing() store.Listing {
	if a.Puzzle.Answer == nil {
		return store.All
	}
	return store.CountOnly
}

func (a *auditor) solveWhole(ctx context.Context) error {
	if a.whole != nil {
		return nil
	}
	result, err := a.solve(ctx, a.Puzzle, a.listing(), 0)
	if err == nil {
		a.whole = result
	}
	return err
}

// mattersToResult solves the puzzle without the clue. An optimum or a keep can lose solutions that way, as
// well as gain them.
func (a *auditor) mattersToResult(ctx context.Context, i int) (bool, error) {
	if err := a.solveWhole(ctx); err != nil {
		return false, err
	}
	var less *load.Puzzle
	demand := run.Demand{Listing: a.listing()}
	if stage := i - len(a.Puzzle.Clues); stage < 0 {
		less = a.Puzzle.Without(i)
	} else { // what it leaves may be a tiny part, and one more is enough to tell
		less, demand.AnswersOnly = a.Puzzle.WithoutStage(stage), a.Puzzle.Answer != nil
		demand.Limit = int64(max(len(a.whole.Answers), len(a.whole.Members))) + 1
	}
	result, err := run.Run(ctx, less, run.Options{Settings: a.Settings, Demand: demand})
	same := func(m, n store.Member) bool {
		return !slices.ContainsFunc(a.Puzzle.Reported(), func(x int) bool { return m.Values[x] != n.Values[x] })
	}
	return !slices.EqualFunc(result.Answers, a.whole.Answers, value.Equal) ||
		a.Puzzle.Answer == nil && !slices.EqualFunc(result.Members, a.whole.Members, same), err
}
