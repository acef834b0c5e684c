package explain

import (
	"slices"

	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/solvers/internal/ask"
	"github.com/teaser/teaser/solvers/internal/engine"
	"github.com/teaser/teaser/solvers/internal/run"
	"github.com/teaser/teaser/solvers/internal/store"
)

// clash explains a puzzle with no solution.
func (e *explainer) clash() (*Explanation, error) {
	p, err := e.puzzle.WrittenOut(e.ctx) // so that each pass of a rule is a clue
	if err == nil {
		p, err = p.Phrased(e.ctx)
	}
	if err != nil {
		return nil, err
	}
	clues, err := e.minimal(p)
	if err != nil {
		return nil, err
	}
	a, err := e.refute(p, clues)
	if err != nil {
		return nil, err
	}
	out, err := e.write(newWriter(a.reasoner), a.end)
	if err != nil {
		return nil, err
	}
	out.Forced = nil
	for _, c := range clues {
		out.Clash = append(out.Clash, p.RuleOf(c))
	}
	if clues == nil {
		out.Clash, err = e.clashingStages()
	}
	return out, err
}

// clashingStages is for rules that have solutions. It returns stages that leave none of them, of which none can be
// dropped. Dropping one can make another spare that was not, so it starts again after each.
func (e *explainer) clashingStages() (rules []load.Rule, _ error) {
	p := e.puzzle.Unasked()
	options := run.Options{Settings: engine.Settings{Jobs: e.Jobs}, Demand: run.Demand{Listing: store.All, Limit: 1}}
	for i := len(p.Narrowings) - 1; i >= 0 && len(p.Narrowings) > 1; i-- {
		result, err := run.Run(e.ctx, p.WithoutStage(i), options)
		if e.ctx.Err() != nil {
			return nil, err
		} else if err == nil && len(result.Members) == 0 { // a later stage may be past a limit without this one
			p = p.WithoutStage(i)
			i = len(p.Narrowings)
		}
	}
	for _, n := range p.Narrowings {
		line, column := p.Source.Place(n.Stmt.Pos)
		rules = append(rules, load.Rule{Line: line, Column: column, Text: p.Source.Slice(n.Stmt.Pos, n.Stmt.End)})
	}
	return rules, nil
}

// refute argues from the clues that clash. If that is long it tries them all, as a spare one can shorten it.
func (e *explainer) refute(p *load.Puzzle, clashing []load.Clue) (best *argument, err error) {
	all := aim{goal: p.Builder.Fork().Int(0)}
	all.clues, all.stages = stagesOf(p)
	targets := []aim{all}
	if clashing != nil {
		targets = []aim{
			{goal: all.goal, clues: clashing, brief: len(clashing) < len(p.Clues)},
			{goal: all.goal, clues: p.Clues},
		}
	}
	for _, target := range targets {
		a, err := argue(e.ctx, p, target)
		if err != nil {
			return nil, err
		} else if a != nil && (best == nil || 2*a.effort < best.effort) {
			best = a
		}
		if best != nil && best.effort <= 3*plainEffort || !target.brief {
			break
		}
	}
	if best == nil {
		best = bySearch(e.ctx, p, all.goal)
	}
	return best, nil
}

// minimal returns clues that cannot hold together, of which none can be dropped, or nil if
// they all can hold. It drops runs of them, halving the run when that gives a solution.
func (e *explainer) minimal(p *load.Puzzle) ([]load.Clue, error) {
	asker, clues := ask.Asker{Jobs: e.Jobs}, p.Clues
	if solution, err := asker.Find(e.ctx, p.Problem(clues)); solution != nil || err != nil {
		return nil, err
	}
	for end, run := len(clues), 1; end > 0; {
		start := max(0, end-run)
		fewer := slices.Delete(slices.Clone(clues), start, end)
		switch solution, err := asker.Find(e.ctx, p.Problem(fewer)); {
		case err != nil:
			return nil, err
		case solution == nil:
			clues, end, run = fewer, start, 2*run
		case end-start > 1:
			run = (end - start) / 2
		default:
			end, run = start, 1
		}
	}
	return clues, nil
}
