package explain

import (
	"slices"

	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/solvers/internal/ask"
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
	for _, n := range p.Narrowings {
		if s := n.Stmt; clues == nil && s.Verb == syntax.Keep { // the rules have solutions, and these leave none
			line, column := p.Source.Place(s.Pos)
			out.Clash = append(out.Clash, load.Rule{
				Line: line, Column: column, Text: p.Source.Slice(s.Pos, s.Expr.End),
			})
		}
	}
	return out, nil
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
