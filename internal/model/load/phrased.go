package load

import (
	"context"

	"github.com/teaser/teaser/internal/model/syntax"
)

type phrasing struct{ solution []int64 }

// Phrased loads the puzzle again, with its clues in phrases. solution may be nil.
func (p *Puzzle) Phrased(ctx context.Context, solution []int64) (*Puzzle, error) {
	r := p.recipe
	r.phrasing = &phrasing{solution}
	return r.load(ctx)
}

func (l *loader) phrase(ctx context.Context, solution []int64) {
	p, warnings := l.puzzle, l.Warnings
	if solution != nil && !p.Answer.Surveys {
		answer, err := p.Evaluate(p.NewMachine(ctx), p.Answer, solution)
		is, e := *p.Answer, p.Answer.Expr
		is.Expr = &syntax.Expr{
			Form: syntax.Chain, Pos: e.Pos, At: e.At, End: e.End, Ops: []string{"="},
			Args: []*syntax.Expr{e, {Value: answer, Pos: e.Pos, At: e.At, End: e.End}},
		}
		l.ended = err
		l.try(&is, func(s *syntax.Stmt) { p.Answered = l.Condition(s) })
	}
	split := func(c *Clue) {
		l.try(c.Stmt, func(*syntax.Stmt) { c.Phrases = l.Phrases(c.Part, p.Name) })
	}
	for i := range p.Clues {
		split(&p.Clues[i])
	}
	for i, n := range p.Narrowings {
		if s := n.Stmt; s.Verb == syntax.Keep && !s.Surveys {
			c := &Clue{Stmt: s, Pos: s.Pos}
			l.try(s, func(s *syntax.Stmt) { c.Part = l.PartOf(s) })
			split(c)
			p.Narrowings[i].Clue = c
		}
	}
	l.Warnings = warnings
}
