package judge

import (
	"context"
	"slices"

	"github.com/teaser/teaser/internal/model/syntax"
)

// prune trims the citations of a block from its end. If the last step is all that the block is there for,
// it drops those that nothing then cites.
func (t *tidier) prune(ctx context.Context, block []*syntax.Stmt, forTheLast bool) error {
	for i, s := range slices.Backward(block) {
		if forTheLast && i < len(block)-1 && s.Verb != syntax.Wlog && t.citers[s] == nil && !t.restsOnAll {
			t.dropped = append(t.dropped, s)
			continue
		}
		endsAreEnough := s.Verb == syntax.Cases && t.areEndsEnough(ctx, s)
		for _, branch := range s.Body {
			if err := t.pruneCase(ctx, branch.Body, endsAreEnough); err != nil {
				return err
			}
		}
		if err := t.trimFully(ctx, t.states[s]); err != nil && !isOpen(err) {
			return err
		}
		for _, c := range s.Cites {
			t.citers[c] = append(t.citers[c], t.states[s])
		}
		t.restsOnAll = t.restsOnAll || s.By == nil && s.Verb != syntax.Wlog
	}
	return nil
}

// pruneCase is prune for a case. If that is impossible, a step on the way may have seen so much that it is
// a leap to claim anything but `false`. The case then ends on that step's citations.
func (t *tidier) pruneCase(ctx context.Context, block []*syntax.Stmt, forTheLast bool) error {
	if len(block) == 0 || !block[len(block)-1].SaysFalse() {
		return t.prune(ctx, block, forTheLast)
	}
	last := t.states[block[len(block)-1]]
	for _, s := range block[:len(block)-1] {
		if t.states[s].isClose != no || last.Stmt.By == nil {
			continue
		}
		if t.standsOn(ctx, last, s.Cites) {
			last.Stmt.Cites, last.isClose = s.Cites, yes
			break
		}
	}
	return t.prune(ctx, block, true)
}

// standsOn reports whether a step is known to follow closely from some citations.
func (t *tidier) standsOn(ctx context.Context, st *state, cited []*syntax.Stmt) bool {
	follows, _ := t.followsClosely(ctx, st, cited) // any doubt leaves the step as it is
	return follows
}

// areEndsEnough reports whether the steps that cite a split need only the last step of each case.
func (t *tidier) areEndsEnough(ctx context.Context, split *syntax.Stmt) bool {
	if t.restsOnAll || t.citers[split] == nil {
		return false
	}
	for _, branch := range split.Body {
		whole := branch.Body
		defer func() { branch.Body = whole }()
		if len(branch.Upshot()) < len(whole) {
			return false
		}
		branch.Body = whole[max(len(whole)-1, 0):]
	}
	return !slices.ContainsFunc(t.citers[split], func(st *state) bool { return !t.standsOn(ctx, st, st.Stmt.Cites) })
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
