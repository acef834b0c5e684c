package load

import (
	"context"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/model/lower"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
)

// An argument needs more of a puzzle than the engines do. Each function here loads it again with that, and with
// the same statements and unknowns.

// phrasing is what is wanted of such a loading.
type phrasing struct {
	rules, steps  bool // in phrases
	sums, anySize bool
	subject       *syntax.Stmt // its expression has, in Answered, a value that it has in one of solutions
	solutions     [][]int64
}

func (w *phrasing) namesCarries() bool { return w != nil && w.steps }

// Phrased returns the puzzle with its clues in phrases. Its Answered says that the answer is that of some solutions.
func (p *Puzzle) Phrased(ctx context.Context, solutions ...[]int64) (*Puzzle, error) {
	return p.again(ctx, phrasing{rules: true, subject: p.Answer, solutions: solutions})
}

// WithSteps is Phrased for the steps too. Each carry that they speak of is an unknown of its own, as Defined says.
// With sums, so is each sum that a `let` names. It is for reasoning about them, and cannot be solved.
func (p *Puzzle) WithSteps(ctx context.Context, sums bool) (*Puzzle, error) {
	return p.again(ctx, phrasing{rules: true, steps: true, sums: sums})
}

// OfAnySize returns the rules and the steps in nodes that are right however large any endless unknowns are.
// It cannot be solved either.
func (p *Puzzle) OfAnySize(ctx context.Context) (*Puzzle, error) { return p.Valued(ctx, nil) }

// Valued is OfAnySize with an Answered that gives a statement's expression its value in one of some assignments.
func (p *Puzzle) Valued(ctx context.Context, subject *syntax.Stmt, assignments ...[]int64) (*Puzzle, error) {
	return p.again(ctx, phrasing{anySize: p.IsEndless(), subject: subject, solutions: assignments})
}

// IsEndless reports whether any domain is.
func (p *Puzzle) IsEndless() bool { return p.recipe.endless != nil }

func (p *Puzzle) again(ctx context.Context, w phrasing) (*Puzzle, error) {
	r := p.recipe
	if r.phrasing = &w; w.anySize {
		r.options.Manner, r.ranges = lower.Bounding, nil
	}
	return r.load(ctx)
}

func (l *loader) phrase(ctx context.Context, w *phrasing) {
	warnings := l.Warnings
	if w.solutions != nil && w.subject != nil && !w.subject.Surveys {
		l.answered(ctx, w.subject, w.solutions)
	}
	if w.rules {
		l.phraseRules()
	}
	if w.steps {
		l.Opaque, l.puzzle.Steps = l.opaque, map[*syntax.Stmt]*Clue{}
		l.phraseSteps(l.puzzle.File.Stmts)
	}
	l.Warnings = warnings
}

func (l *loader) answered(ctx context.Context, subject *syntax.Stmt, solutions [][]int64) {
	p := l.puzzle
	var options []*core.Node
	for _, solution := range solutions {
		answer, err := p.Evaluate(p.NewMachine(ctx), subject, solution)
		if err != nil {
			l.ended = err
			return
		}
		is, e := *subject, subject.Expr
		is.Expr = &syntax.Expr{
			Form: syntax.Chain, Pos: e.Pos, At: e.At, End: e.End, Ops: []string{"="},
			Args: []*syntax.Expr{e, {Value: answer, Pos: e.Pos, At: e.At, End: e.End}},
		}
		l.try(&is, func(s *syntax.Stmt) {
			options = append(options, l.Condition(s))
			p.Answered = l.Or(options...)
		})
	}
}

func (l *loader) split(c *Clue) {
	l.try(c.Stmt, func(*syntax.Stmt) { c.Phrases = l.Phrases(c.Part, l.puzzle.Name) })
}

func (l *loader) clueOf(s *syntax.Stmt) *Clue {
	c := &Clue{Stmt: s, Pos: s.Pos}
	l.try(s, func(s *syntax.Stmt) { c.Part = l.PartOf(s) })
	l.split(c)
	return c
}

func (l *loader) phraseRules() {
	p := l.puzzle
	for i := range p.Clues {
		l.split(&p.Clues[i])
	}
	for i, n := range p.Narrowings {
		if n.Stmt.Verb == syntax.Keep && !n.Stmt.Surveys {
			p.Narrowings[i].Clue = l.clueOf(n.Stmt)
		}
	}
}

func (l *loader) phraseSteps(block []*syntax.Stmt) {
	for _, s := range block {
		if l.puzzle.Conditions[s] != nil && s.Expr != nil {
			l.puzzle.Steps[s] = l.clueOf(s)
		}
		l.phraseSteps(s.Body)
	}
}

// Definition says what an unknown that stands for a carry is.
type Definition struct {
	Variable int
	Node     *core.Node
	value    value.Value
}

// opaque returns the unknown that stands for a node.
func (l *loader) opaque(n *core.Node, name func(func(int) string) string) value.Value {
	p := l.puzzle
	if i := slices.IndexFunc(p.Defined, func(d Definition) bool { return d.Node == n }); i >= 0 {
		return p.Defined[i].value
	}
	x, text := len(p.Unknowns), name(p.Name)
	array := &Array{Decl: &syntax.Decl{Word: syntax.Word{Text: text}}, Vars: []int{x}}
	p.Unknowns = append(p.Unknowns, Unknown{Name: text, Array: array, coding: coding{like: value.Int(0)}})
	p.Defined = append(p.Defined, Definition{x, n, l.NewUnknown(n.Values(), value.Int(0), false)})
	return p.Defined[len(p.Defined)-1].value
}

// After returns the puzzle as far as one of its stages, and with no symmetry or answer, which are about the last.
func (p *Puzzle) After(stage *syntax.Stmt) *Puzzle {
	return p.upTo(1 + slices.IndexFunc(p.Narrowings, func(n Narrowing) bool { return n.Stmt == stage }))
}

// Before is After for the stage before.
func (p *Puzzle) Before(stage *syntax.Stmt) *Puzzle {
	return p.upTo(slices.IndexFunc(p.Narrowings, func(n Narrowing) bool { return n.Stmt == stage }))
}

func (p *Puzzle) upTo(stages int) *Puzzle {
	part := *p
	part.Narrowings, part.Symmetry, part.Expects = p.Narrowings[:stages:stages], nil, nil
	part.Answer, part.AnswerNodes, part.AnswerVars = nil, nil, nil
	return &part
}
