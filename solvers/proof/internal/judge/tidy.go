package judge

import (
	"context"
	"slices"
	"strings"

	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/solvers/proof/internal/explain"
)

// Tidy marks an explanation's claims as a strict check would, and returns them mended: each leap
// cut up, and nothing cited that is not needed. It looks at no clock, so every machine gives the same text.
func Tidy(ctx context.Context, draft *explain.Draft, options Options) (string, error) {
	const mostDrafts = 5
	t := &tidier{measured: map[string]answer{}}
	for n := 1; ; n++ {
		if err := t.read(ctx, draft, options); err != nil {
			return "", err
		}
		leaps, err := t.leaps(ctx)
		if err != nil {
			return "", err
		} else if n == mostDrafts || !draft.Cut(leaps) {
			break
		}
	}
	if err := t.prune(ctx, t.steps, draft.Aimed); err != nil {
		return "", err
	}
	return t.rewrite(), nil
}

// tidier is one call of Tidy.
type tidier struct {
	*judge
	first    int            // the first line that the explanation has added
	steps    []*syntax.Stmt // the outermost from there on
	measured map[string]answer
	citers   map[*syntax.Stmt][]*state // that stay
	dropped  []*syntax.Stmt
	// restsOnAll says that a step which stays has no `by`, and so needs all before it.
	restsOnAll bool
}

func (t *tidier) read(ctx context.Context, draft *explain.Draft, options Options) error {
	text, first := draft.Text()
	p, err := load.Text(ctx, "the explanation", []byte(text), load.Options{})
	if err != nil {
		return err
	}
	if t.judge, err = newJudge(ctx, p, options); err != nil {
		return err
	}
	t.first, t.citers, t.patience = first, map[*syntax.Stmt][]*state{}, wary
	if draft.ByHand {
		t.patience = untiring
	}
	t.steps = slices.DeleteFunc(slices.Clone(p.File.Stmts), func(s *syntax.Stmt) bool {
		return !s.IsStep() || !t.isAdded(s)
	})
	return t.makeRuler(ctx) // which reads the steps again, and so must come before any pruning
}

func (t *tidier) isAdded(s *syntax.Stmt) bool { return t.puzzle.Source.Line(s.Pos) >= t.first }

// leaps returns the lines of the added steps that are too far from what they cite.
func (t *tidier) leaps(ctx context.Context) (lines []int, err error) {
	for _, st := range t.order {
		if !t.isAdded(st.Stmt) || st.Stmt.By == nil {
			continue
		}
		key := t.saying(st.Stmt) + " by " + t.saying(st.Stmt.Cites...) + " within " + t.saying(st.inForce...)
		if st.isClose = t.measured[key]; st.isClose == unknown {
			if err := t.measure(ctx, st); err != nil && !isOpen(err) {
				return nil, err
			}
		}
		if t.measured[key] = st.isClose; st.isClose == no {
			lines = append(lines, t.puzzle.Source.Line(st.Stmt.Pos))
		}
	}
	return lines, nil
}

// saying returns what some statements say, in a form that is the same in each draft.
func (t *tidier) saying(stmts ...*syntax.Stmt) string {
	var texts []string
	for _, s := range stmts {
		switch {
		case s.Expr != nil:
			texts = append(texts, t.puzzle.Source.Slice(s.Expr.Pos, s.Expr.End))
		case s.Otherwise: // it is whatever the cases before it leave
			texts = append(texts, "otherwise "+t.saying(t.siblingsOf(s)...))
		}
		if s.Verb == syntax.Cases {
			for _, branch := range s.Body {
				texts = append(texts, "{"+t.saying(append(branch.Upshot(), branch)...)+"}")
			}
		}
	}
	return strings.Join(texts, "; ")
}

func (t *tidier) siblingsOf(otherwise *syntax.Stmt) []*syntax.Stmt {
	for _, st := range t.order {
		if slices.Contains(st.Stmt.Body, otherwise) {
			return without(st.Stmt.Body, otherwise)
		}
	}
	return nil
}
