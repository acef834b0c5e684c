package judge

import (
	"context"
	"errors"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/group"
	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
	"github.com/teaser/teaser/solvers/internal/run"
	"github.com/teaser/teaser/solvers/internal/symmetry"
	"github.com/teaser/teaser/solvers/proof/internal/endless"
)

// Conclusion says whether an argument gets to the answer.
type Conclusion string

// The conclusions.
const (
	Concludes Conclusion = "concludes"
	Stops     Conclusion = "stops short"
	Unasked   Conclusion = "unasked" // there are solutions, and no answer is asked for
	Unsettled Conclusion = "undecided"
)

// isFirm reports whether a step holds, as does all that it rests on.
func (j *judge) isFirm(s *syntax.Stmt, known map[*syntax.Stmt]bool) bool {
	st := j.states[s]
	if firm, done := known[s]; st == nil || done {
		return st == nil || firm
	}
	grounds := slices.Concat(s.Cites, st.inForce)
	for _, branch := range s.Body {
		grounds = append(grounds, branch.Upshot()...)
	}
	if s.By == nil && j.Strict && s.Verb != syntax.Wlog && !s.Supposes {
		grounds = append(grounds, j.groundsOf(st)...)
	}
	known[s] = st.Verdict == Holds && !slices.ContainsFunc(grounds, func(g *syntax.Stmt) bool {
		return !j.isFirm(g, known)
	})
	return known[s]
}

// firm returns the outermost claims and wlogs that are, in order.
func (j *judge) firm() []*syntax.Stmt {
	known := map[*syntax.Stmt]bool{}
	return slices.DeleteFunc(slices.Clone(j.puzzle.File.Stmts), func(s *syntax.Stmt) bool {
		return !s.IsStep() || s.Verb == syntax.Cases || s.Possible || !j.isFirm(s, known)
	})
}

func (j *judge) conclusion(ctx context.Context) (Conclusion, error) {
	firm := j.firm()
	switch asks := j.puzzle.Answer != nil && !j.puzzle.Answer.Surveys; {
	case slices.ContainsFunc(firm, (*syntax.Stmt).SaysFalse):
		return Concludes, nil
	case !asks && j.solvable == yes:
		return Unasked, nil
	case !asks && j.solvable == unknown:
		return Unsettled, nil
	case asks && len(firm) > 0:
		if fixed, err := j.fixesAnswer(ctx, firm); err != nil {
			return Unsettled, err
		} else if fixed {
			return Concludes, nil
		}
	}
	if slices.ContainsFunc(j.order, func(st *state) bool { return st.Verdict == Undecided }) {
		return Unsettled, nil
	}
	return Stops, nil
}

func (j *judge) fixesAnswer(ctx context.Context, firm []*syntax.Stmt) (bool, error) {
	if i := slices.IndexFunc(firm, func(s *syntax.Stmt) bool { return s.Verb == syntax.Wlog }); i >= 0 {
		if fixed, err := j.fixesAnswer(ctx, firm[:i]); fixed || err != nil {
			return fixed, err
		} else if kept, err := j.groupKeepsAnswer(ctx); !kept {
			return false, err
		}
	}
	if _, fixed, err := j.fixed(ctx, j.puzzle.Answer, meeting(firm)); fixed || err != nil {
		return fixed, err
	}
	return j.listsAnswers(ctx, firm)
}

// fixed returns the one value that the domains and a question leave the expression of a statement, if there is not
// more than one.
func (j *judge) fixed(ctx context.Context, s *syntax.Stmt, q question) (_ value.Value, isFixed bool, err error) {
	one, err := j.anything(ctx, j.exact, q)
	if one == nil {
		return value.Value{}, err == nil, err
	}
	v, err := j.puzzle.Evaluate(j.puzzle.NewMachine(ctx), s, one)
	if undefined := (*syntax.Error)(nil); errors.As(err, &undefined) {
		return v, false, nil
	}
	valued, err := j.puzzle.Valued(ctx, s, one)
	if err != nil {
		return v, false, errors.Join(endless.ErrUndecided, ctx.Err())
	}
	other, err := j.anything(ctx, load.NewReading(valued), both(q, otherValue))
	return v, other == nil && err == nil, err
}

func otherValue(r *load.Reading) []*core.Node { return []*core.Node{r.Not(r.Puzzle.Answered)} }

// groupKeepsAnswer reports whether each move gives every solution an image with the same answer.
func (j *judge) groupKeepsAnswer(ctx context.Context) (bool, error) {
	if j.isUnbounded() {
		return j.likenessKeepsAnswer(ctx)
	}
	g, err := j.space(nil).Group(ctx)
	if err != nil {
		return false, err
	}
	for _, m := range g.Moves {
		if kept, err := j.keepsAnswer(ctx, m); !kept {
			return false, err
		}
	}
	return true, nil
}

// keepsAnswer goes through the solutions whose image differs in what the answer depends on.
func (j *judge) keepsAnswer(ctx context.Context, m group.Move) (bool, error) {
	p, machine := j.puzzle, j.puzzle.NewMachine(ctx)
	q := denying(func(r *load.Reading) (same []*core.Node) {
		moved := symmetry.NewImage(r.Builder, m).Rewriter()
		for _, n := range p.AnswerNodes {
			same = append(same, r.Eq(n, moved.Copy(n)))
		}
		return same
	})
	for {
		solution, err := j.solution(ctx, nil, q)
		if solution == nil {
			return err == nil, err
		}
		own, err := p.Evaluate(machine, p.Answer, solution)
		other, also := p.Evaluate(machine, p.Answer, m.Image(solution))
		if err = errors.Join(err, also); err != nil || !value.Equal(own, other) {
			return false, err
		}
		q = both(q, denying(agreeing(p.Reported(), solution)))
	}
}

// likenessKeepsAnswer is groupKeepsAnswer where the solutions cannot be gone through.
func (j *judge) likenessKeepsAnswer(ctx context.Context) (bool, error) {
	l, err := j.likeness(ctx)
	if err != nil {
		return false, err
	}
	b := j.puzzle.Builder.Fork()
	for _, m := range l.Moves {
		moved := symmetry.NewImage(b, m).Rewriter()
		if slices.ContainsFunc(j.puzzle.AnswerNodes, func(n *core.Node) bool { return moved.Copy(n) != n }) {
			return false, endless.ErrUndecided
		}
	}
	return true, nil
}

// listsAnswers reports whether a claim says that the answer is in a set, each of whose members some solution gives.
// Where there are several answers, no argument can do more.
func (j *judge) listsAnswers(ctx context.Context, firm []*syntax.Stmt) (bool, error) {
	p, text := j.puzzle, syntax.Printer{}.Print
	for _, s := range firm {
		e := s.Expr
		if e.Form != syntax.Binary || e.Text != "in" || e.Args[1].Form != syntax.SetOf ||
			text(e.Args[0]) != text(p.Answer.Expr) || j.isUnbounded() {
			continue
		}
		set := *s
		set.Expr = e.Args[1]
		listed, isFixed, err := j.fixed(ctx, &set, meeting(nil))
		if !isFixed {
			return false, err
		}
		result, err := run.Run(ctx, p, run.Options{
			Settings: j.Settings, Demand: run.Demand{AnswersOnly: true, Limit: int64(len(listed.Items()))},
		})
		if err != nil || len(result.Answers) == len(listed.Items()) {
			return err == nil, err
		}
	}
	return false, nil
}
