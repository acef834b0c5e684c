package judge

import (
	"context"
	"math"
	"slices"

	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/solvers/proof/internal/endless"
	"github.com/teaser/teaser/solvers/proof/internal/explain"
)

// measure settles whether a step that holds is a leap.
func (j *judge) measure(ctx context.Context, st *state) error {
	if st.Stmt.Possible || st.Stmt.Verb == syntax.Wlog {
		st.isClose = yes
		return nil
	}
	on, err := j.footing(ctx, st, j.groundsOf(st), st.images)
	if err != nil {
		return err
	}
	isClose, err := j.isClose(ctx, st, on)
	if err == nil {
		st.isClose, st.NoModel = answerOf(isClose), on.Contradictory && !st.Stmt.SaysFalse()
	}
	return err
}

// groundsOf returns what a step cites. With no `by`, that is the rules, the stages and the earlier steps that hold.
func (j *judge) groundsOf(st *state) []*syntax.Stmt {
	if st.Stmt.By != nil {
		return st.Stmt.Cites
	}
	return slices.DeleteFunc(slices.Clone(st.citable), func(s *syntax.Stmt) bool {
		sound, _ := j.soundness(s)
		earlier := j.states[s]
		return sound != yes || earlier != nil && earlier.Verdict != Holds && earlier.Verdict != Leap
	})
}

func (j *judge) footing(
	ctx context.Context, st *state, cited []*syntax.Stmt, images []explain.Image,
) (explain.Footing, error) {
	on := explain.Footing{Cited: cited, InForce: st.inForce, Images: images}
	if st.Stmt.SaysFalse() || j.addsUp(meeting(st.inForce, cited...), nil) {
		on.Contradictory = true
		return on, nil
	}
	// To doubt them only costs more work, so a hard question is not waited for.
	limit := timeForRemark
	switch j.patience {
	case untiring:
		limit = math.MaxInt64
	case wary:
		on.Doubtful = true
		return on, nil
	case brief:
	}
	err := Within(ctx, limit, func(ctx context.Context) error {
		found, _, err := j.model(ctx, st, cited, meeting(nil))
		on.Contradictory = found == nil && err == nil
		return err
	})
	if on.Doubtful = isOpen(err); on.Doubtful {
		return on, nil
	}
	return on, err
}

func (j *judge) isClose(ctx context.Context, st *state, on explain.Footing) (bool, error) {
	const residues = 30
	if r := j.exact; j.puzzle.IsEndless() && r != nil && (!on.Contradictory || st.Stmt.SaysFalse()) {
		own := *r
		own.Builder = r.Fork()
		truths := both(both(meeting(on.InForce, on.Cited...), breaking(st.Stmt)), j.moved(on.Images))(&own)
		refuted, err := endless.Refutes(ctx, own.Builder, slices.Concat(r.Domains, truths), residues)
		if refuted || err != nil {
			return refuted, err
		}
	}
	if err := j.makeRuler(ctx); err != nil {
		return false, err
	}
	return j.ruler.Reaches(ctx, st.Stmt, on)
}

func (j *judge) makeRuler(ctx context.Context) (err error) {
	const wide = 10_000 // so that no table can get to the end of an endless unknown
	p := j.puzzle
	if j.ruler == nil && j.isUnbounded() {
		if wider, err := p.Widened(ctx, wide); err == nil { // if not, the rules bar a table as well
			p = wider
		}
	}
	if j.ruler == nil {
		j.ruler, err = explain.NewRuler(ctx, p, j.Jobs)
	}
	return err
}

// bridge finds the first step that a leap leaves out.
func (j *judge) bridge(ctx context.Context, st *state) (err error) {
	if err = j.makeRuler(ctx); err == nil && !st.NoModel && !j.isUnbounded() && !j.Pupil {
		on := explain.Footing{Cited: j.groundsOf(st), InForce: st.inForce, Images: st.images}
		st.FirstStep, err = j.ruler.FirstStep(ctx, st.Stmt, on)
	}
	return err
}
