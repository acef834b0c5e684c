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
	cited    map[*syntax.Stmt]bool // by a step that stays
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
	t.first, t.cited, t.patience = first, map[*syntax.Stmt]bool{}, wary
	if draft.ByHand {
		t.patience = untiring
	}
	t.steps = slices.DeleteFunc(slices.Clone(p.File.Stmts), func(s *syntax.Stmt) bool {
		return !s.IsStep() || !t.isAdded(s)
	})
	return nil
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

// prune trims the citations of a block from its end. If the last step is all that the block is there for,
// it drops those that nothing then cites.
func (t *tidier) prune(ctx context.Context, block []*syntax.Stmt, forTheLast bool) error {
	for i, s := range slices.Backward(block) {
		if forTheLast && i < len(block)-1 && s.Verb != syntax.Wlog && !t.cited[s] && !t.restsOnAll {
			t.dropped = append(t.dropped, s)
			continue
		}
		for _, branch := range s.Body {
			if err := t.pruneCase(ctx, branch.Body); err != nil {
				return err
			}
		}
		if err := t.trimFully(ctx, t.states[s]); err != nil && !isOpen(err) {
			return err
		}
		for _, c := range s.Cites {
			t.cited[c] = true
		}
		t.restsOnAll = t.restsOnAll || s.By == nil && s.Verb != syntax.Wlog
	}
	return nil
}

// pruneCase is prune for a case. If that is impossible, a step on the way may have seen so much that it is
// a leap to claim anything but `false`. The case then ends on that step's citations.
func (t *tidier) pruneCase(ctx context.Context, block []*syntax.Stmt) error {
	if len(block) == 0 || !block[len(block)-1].SaysFalse() {
		return t.prune(ctx, block, false)
	}
	last := t.states[block[len(block)-1]]
	for _, s := range block[:len(block)-1] {
		if t.states[s].isClose != no || last.Stmt.By == nil {
			continue
		}
		isClose, err := t.isCloseTo(ctx, last, s.Cites, nil)
		if err != nil && !isOpen(err) {
			return err
		} else if isClose && t.follows(ctx, last, s.Cites) {
			last.Stmt.Cites, last.isClose = s.Cites, yes
			break
		}
	}
	return t.prune(ctx, block, true)
}

func (t *tidier) follows(ctx context.Context, st *state, cited []*syntax.Stmt) bool {
	stray, _, err := t.escape(ctx, st, cited) // the next question meets any error again
	return stray == nil && err == nil
}

// trimFully goes on while citations fall, as the ruler may find a way among few that it missed among more.
func (t *tidier) trimFully(ctx context.Context, st *state) error {
	for st.isClose == yes {
		st.Unneeded = nil
		if err := t.trim(ctx, st); err != nil || st.Unneeded == nil {
			return err
		}
		st.Stmt.Cites = slices.DeleteFunc(slices.Clone(st.Stmt.Cites), func(c *syntax.Stmt) bool {
			return slices.Contains(st.Unneeded, c)
		})
	}
	return nil
}
