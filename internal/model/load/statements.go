package load

import (
	"errors"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/model/eval"
	"github.com/teaser/teaser/internal/model/lower"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
)

type loader struct {
	*lower.Lowerer
	puzzle *Puzzle
	errors syntax.Errors
	ended  error // what has ended the loading, other than a mistake
}

func (l *loader) try(s *syntax.Stmt, f func(*syntax.Stmt)) bool {
	if l.Exhausted || l.errors.Full() || l.ended != nil {
		return false
	}
	err := l.Try(s.Pos, func() { f(s) })
	if mistake, ok := errors.AsType[*syntax.Error](err); ok {
		l.errors.Add(mistake)
	} else {
		l.ended = err
	}
	return err == nil
}

// load takes declarations first and rules next, so that it can tell what the rules mention.
func (l *loader) load() {
	stmts := l.puzzle.File.Stmts
	l.constant(l.puzzle.File.Decls[0], value.NewList([]value.Value{value.Bool(false), value.Bool(true)}))
	l.borrow()
	for _, s := range stmts {
		if !l.try(s, l.declaration) {
			return // what follows would stumble on the missing names
		}
	}
	l.noteSteps()
	for _, s := range stmts {
		l.try(s, l.rule)
	}
	if l.Manner == lower.Bounding {
		l.stepsAlone(stmts)
		return
	} else if len(l.errors) == 0 {
		l.warnOfUnmentioned()
	}
	l.remainder(stmts)
	slices.SortStableFunc(l.puzzle.Clues, func(a, b Clue) int { return int(a.Pos - b.Pos) })
	if l.puzzle.recipe.outside == nil && !l.puzzle.HasSymmetry() {
		l.puzzle.Symmetry = []Generator{l.auto(0)}
	}
}

func (l *loader) constant(d *syntax.Decl, v value.Value) {
	l.Bind(d, v)
	l.puzzle.Names[d.Serial] = v
}

func (l *loader) declaration(s *syntax.Stmt) {
	switch s.Verb {
	case syntax.Title:
		l.puzzle.Title = s.Text
	case syntax.Credit:
		l.puzzle.Credit = s.Text
	case syntax.SetParam:
		d := s.Decls[0]
		v := l.Constant(d.Body, s, "a param")
		if v.Kind() != value.Number || !v.IsWhole() {
			l.Failf(d.Body.Pos, "a param is a whole number; use `let` for anything else")
		}
		if n, set := l.puzzle.Options.Set[d.Text]; set {
			v = value.Int(n)
		}
		l.constant(d, v)
		l.puzzle.Params = append(l.puzzle.Params, Param{d.Text, v})
	case syntax.Enum:
		var symbols []string
		for _, d := range s.Decls[1:] {
			symbols = append(symbols, d.Text)
		}
		enum := value.NewEnum(s.Decls[0].Text, symbols, s.Decls[0].Serial)
		l.constant(s.Decls[0], enum.All())
		for i, d := range s.Decls[1:] {
			l.constant(d, enum.Symbol(int64(i)))
		}
	case syntax.Find, syntax.Helper:
		l.unknowns(s)
	case syntax.Letters:
		l.letters(s)
	}
}

func (l *loader) rule(s *syntax.Stmt) {
	switch s.Verb {
	case syntax.Rule:
		for _, part := range l.Rule(s) {
			l.puzzle.Clues = append(l.puzzle.Clues, Clue{Part: part, Stmt: s, Pos: s.Pos})
		}
	case syntax.Minimize, syntax.Maximize:
		l.cost(s)
	case syntax.Keep:
		n := Narrowing{Stmt: s, Nodes: l.outcome(s, l.IsCondition), Gathers: true}
		if e := s.Expr; e.Form == syntax.Binary && e.IsSurvey() && l.puzzle.computed[s] == nil {
			n.Told, n.Asked = l.Told, l.Asked
		}
		l.puzzle.Narrowings = append(l.puzzle.Narrowings, n)
	}
}

func (l *loader) cost(s *syntax.Stmt) {
	n := Narrowing{Stmt: s}
	n.Nodes = l.outcome(s, func(v value.Value) { n.Costs = l.Ratios(v) })
	if l.puzzle.computed[s] != nil {
		n.Costs, n.Gathers = nil, true
	}
	for i := range n.Costs {
		if s.Verb == syntax.Maximize {
			n.Costs[i].Num = l.Neg(n.Costs[i].Num)
		}
	}
	l.puzzle.Narrowings = append(l.puzzle.Narrowings, n)
}

// outcome lowers an answer, a cost or a keep, and returns the nodes that it depends on.
func (l *loader) outcome(s *syntax.Stmt, use func(value.Value)) []*core.Node {
	o := l.Outcome(s, use)
	l.withoutHelpers(s, o.Nodes...)
	if o.Computed != nil {
		l.puzzle.computed[s] = o.Computed
	}
	return o.Nodes
}

// withoutHelpers refuses nodes that depend on a helper.
func (l *loader) withoutHelpers(s *syntax.Stmt, nodes ...*core.Node) {
	vars := core.Support(nodes...)
	l.Spend(len(vars))
	for _, x := range vars {
		if u := l.puzzle.Unknowns[x]; u.Array.Helper {
			l.Failf(s.Expr.Pos, "`%s` is a helper, so `%s` cannot depend on it; declare it with `find`",
				u.Array.Decl.Text, s.Verb)
		}
	}
}

// remainder lowers what no rule needs, so that its mistakes are found now too.
func (l *loader) remainder(stmts []*syntax.Stmt) {
	for _, s := range stmts {
		l.try(s, func(s *syntax.Stmt) {
			switch s.Verb {
			case syntax.Define:
				if s.Decls[0].Role == syntax.Let {
					l.Examine(s.Decls[0])
				}
			case syntax.Answer:
				l.puzzle.Answer, l.puzzle.AnswerNodes = s, l.outcome(s, func(value.Value) {})
				l.puzzle.AnswerVars = core.Support(l.puzzle.AnswerNodes...)
			case syntax.Claim, syntax.Case, syntax.Wlog:
				l.step(s)
			case syntax.Symmetry:
				l.symmetry(s)
			case syntax.Draw:
				l.draw(s)
			case syntax.Expect:
				l.expect(s)
			}
		})
		l.remainder(s.Body)
		l.try(s, l.otherwise)
	}
}

// stepsAlone is remainder for a puzzle of any size. Only its steps are of use.
func (l *loader) stepsAlone(stmts []*syntax.Stmt) {
	for i := 0; l.AnySize && i < len(stmts); i++ {
		if s := stmts[i]; s.Verb == syntax.Claim || s.Verb == syntax.Case || s.Verb == syntax.Wlog {
			l.try(s, l.step)
		}
		l.stepsAlone(stmts[i].Body)
		l.try(stmts[i], l.otherwise)
	}
}

func (l *loader) step(s *syntax.Stmt) {
	if s.Otherwise {
		return
	}
	if l.puzzle.recipe.phrasing.namesCarries() {
		l.Opaque = l.opaque
		defer func() { l.Opaque = nil }()
	}
	l.puzzle.Conditions[s] = l.Condition(s)
	l.withoutHelpers(s, l.puzzle.Conditions[s])
}

// otherwise gives the last case of a cases its condition, if that is none of the others.
func (l *loader) otherwise(s *syntax.Stmt) {
	n := len(s.Body)
	if s.Verb != syntax.Cases || n == 0 || !s.Body[n-1].Otherwise || len(l.errors) > 0 {
		return
	}
	var others []*core.Node
	for _, branch := range s.Body[:n-1] {
		others = append(others, l.puzzle.Conditions[branch])
	}
	l.puzzle.Conditions[s.Body[n-1]] = l.Not(l.Or(others...))
}

func (l *loader) expect(s *syntax.Stmt) {
	if s.Text == syntax.Solvable {
		l.puzzle.Expects = append(l.puzzle.Expects, Expect{s, value.Bool(true)})
		return
	}
	want := l.Constant(s.Expr, s, "an expected result")
	switch s.Text {
	case "answer":
		want = value.NewSet([]value.Value{want})
	case "answers":
		want = value.NewSet(want.Items())
	default:
		if want.Kind() != value.Number || !want.IsWhole() || want.Sign() < 0 {
			l.Failf(s.Expr.Pos, "`expect %s` takes a whole number, 0 or more", s.Text)
		}
	}
	asks := func(s *syntax.Stmt) bool { return s.Verb == syntax.Answer }
	if want.Kind() == value.Set && !slices.ContainsFunc(l.puzzle.File.Stmts, asks) {
		l.Failf(s.Pos, "there is no `answer` statement for this to be compared with")
	}
	if want.Kind() == value.Set {
		eval.Collection(want)
	}
	l.puzzle.Expects = append(l.puzzle.Expects, Expect{s, want})
}
