package judge

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/solvers/internal/run"
	"github.com/teaser/teaser/solvers/proof/internal/endless"
	"github.com/teaser/teaser/solvers/proof/internal/explain"
)

// judge holds a derivation with what is known of each step.
type judge struct {
	*oracle
	Options
	order  []*state // as written, with those that get no verdict of their own
	states map[*syntax.Stmt]*state
	ruler  *explain.Ruler // made when first needed
	// refusals counts the steps that would follow without the step above, but only as leaps.
	refusals int

	solvable answer
	patience patience
}

// patience says how long a judge waits to learn whether some citations can hold together.
type patience uint8

const (
	brief patience = iota
	// The others go by no clock.
	untiring
	wary // it starts no search that might be long
)

// answer is a yes or a no that may not be known yet.
type answer uint8

const (
	unknown answer = iota
	yes
	no
)

func answerOf(b bool) answer {
	if b {
		return yes
	}
	return no
}

// state is a step with its place in the argument.
type state struct {
	*Step
	inForce []*syntax.Stmt // cases and wlogs
	citable []*syntax.Stmt // in scope
	inner   []*state       // of a cases: the steps in it, at any depth

	isTrue, follows, isClose answer
	stray                    []int64         // meets what the step cites, and breaks it
	images                   []explain.Image // that it has turned out to need
}

func newJudge(ctx context.Context, p *load.Puzzle, options Options) (*judge, error) {
	o, err := newOracle(ctx, p, options.Jobs)
	j := &judge{oracle: o, Options: options, states: map[*syntax.Stmt]*state{}}
	j.read(p.File.Stmts, nil, slices.DeleteFunc(slices.Clone(p.File.Stmts), func(s *syntax.Stmt) bool {
		return s.Verb != syntax.Rule && !s.IsStage()
	}))
	return j, err
}

func (j *judge) read(block, inForce, citable []*syntax.Stmt) {
	var above *syntax.Stmt
	for _, s := range block {
		if !s.IsStep() {
			continue
		}
		st := &state{
			Step:    &Step{Stmt: s, Above: above, Verdict: Undecided, strict: j.Strict},
			inForce: slices.Clip(inForce), citable: slices.Clip(citable),
		}
		j.order, j.states[s], above = append(j.order, st), st, s
		if s.Supposes {
			st.Verdict, st.isTrue = Holds, yes
		}
		first := len(j.order)
		for _, branch := range s.Body {
			j.read(branch.Body, append(st.inForce, branch), st.citable)
		}
		st.inner = slices.Clip(j.order[first:])
		if s.Verb == syntax.Wlog {
			inForce = append(st.inForce, s)
		} else if !s.Possible {
			citable = append(st.citable, s)
		}
	}
}

// steps returns those that get a verdict.
func (j *judge) steps() []*state {
	return slices.DeleteFunc(slices.Clone(j.order), func(st *state) bool { return st.Stmt.Supposes })
}

// round tries each step that is still undecided, for the given time.
func (j *judge) round(ctx context.Context, limit time.Duration) error {
	for _, st := range j.order {
		if st.Verdict != Undecided {
			continue
		}
		try := func(question func(context.Context, *state) error) error {
			return Within(ctx, limit, func(ctx context.Context) error { return question(ctx, st) })
		}
		err := try(j.examine)
		if isOpen(err) && st.follows == unknown && st.Stmt.By != nil {
			err = try(j.refute) // it may be false, and a solution that shows so may be easier to find
		}
		if st.Endless = errors.Is(err, endless.ErrUndecided); err != nil && !isOpen(err) {
			return err
		}
		if j.pronounce(st); st.Verdict == Holds && j.Strict {
			if err := try(j.measure); err != nil && !isOpen(err) {
				return err
			}
			st.Verdict = map[answer]Verdict{unknown: Undecided, yes: Holds, no: Leap}[st.isClose]
		}
	}
	return nil
}

// isOpen reports whether an error only says that a question has no answer yet.
func isOpen(err error) bool {
	return errors.Is(err, ErrOutOfTime) || errors.Is(err, endless.ErrUndecided)
}

// soundness says whether a citation is true of the solutions, and if not, which step is false.
func (j *judge) soundness(cited ...*syntax.Stmt) (sound answer, blamed *syntax.Stmt) {
	sound = yes
	for _, s := range cited {
		if j.states[s] == nil {
			continue // a rule or a stage
		}
		for _, st := range append([]*state{j.states[s]}, j.states[s].inner...) {
			if st.isTrue == no {
				return no, st.Stmt
			} else if st.isTrue == unknown {
				sound = unknown
			}
		}
	}
	return sound, nil
}

func (j *judge) pronounce(st *state) {
	sound, blamed := j.soundness(st.Stmt.Cites...)
	switch {
	case st.isTrue == no:
		st.Verdict = False
	case st.isTrue == unknown:
	case st.Stmt.By == nil:
		st.Verdict = Holds
	case st.follows == no:
		st.Verdict, st.Witness = Gap, st.stray
	case st.follows == yes && sound == no:
		st.Verdict, st.Blamed = Unsupported, blamed
	case st.follows == yes && sound == yes:
		st.Verdict = Holds
	}
}

// examine finds out what is not yet known of a step. One that follows from what is true is true.
func (j *judge) examine(ctx context.Context, st *state) (err error) {
	if st.Stmt.By != nil && st.follows == unknown {
		if st.stray, st.images, err = j.escape(ctx, st, st.Stmt.Cites); err != nil {
			return err
		}
		st.follows = answerOf(st.stray == nil)
	}
	if sound, _ := j.soundness(st.Stmt.Cites...); st.follows == yes && sound == yes {
		st.isTrue = yes
	}
	return j.refute(ctx, st)
}

// refute settles whether a step is true of the solutions.
func (j *judge) refute(ctx context.Context, st *state) (err error) {
	var witness []int64
	switch s := st.Stmt; {
	case st.isTrue != unknown:
		return nil
	case s.Verb == syntax.Wlog:
		witness, err = j.lostClass(ctx, st)
	case s.Possible:
		witness, err = j.solution(ctx, syntax.LastStage(s.Cites), meeting(st.inForce, s))
	case !j.addsUp(both(meeting(st.inForce), rules), s):
		witness, err = j.solution(ctx, nil, both(meeting(st.inForce), breaking(s)))
	}
	if err != nil {
		return err
	}
	st.Witness, st.isTrue = witness, answerOf((witness != nil) == st.Stmt.Possible)
	return j.confirm(ctx, st, witness)
}

// escape returns an assignment that meets some citations and breaks the step, or nil if it follows from them.
// It also returns the images that it took into account.
func (j *judge) escape(ctx context.Context, st *state, cited []*syntax.Stmt) ([]int64, []explain.Image, error) {
	if j.addsUp(meeting(st.inForce, cited...), st.Stmt) {
		return nil, nil, nil
	}
	stray, images, err := j.model(ctx, st, cited, breaking(st.Stmt))
	if stray == nil {
		return nil, images, err
	}
	p := j.exact.Puzzle
	broken, err := p.Broken(p.NewMachine(ctx), stray, func(s *syntax.Stmt) bool { return slices.Contains(cited, s) })
	if broken != nil && err == nil {
		err = fmt.Errorf("a witness breaks line %d: %w", p.Source.Line(broken.Pos), run.ErrInternal)
	}
	return stray, images, errors.Join(err, j.confirm(ctx, st, stray))
}

// model returns an assignment that meets the domains, the conditions in force, some citations and something more.
func (j *judge) model(
	ctx context.Context, st *state, cited []*syntax.Stmt, also question,
) ([]int64, []explain.Image, error) {
	if st.Stmt.Similarly {
		return j.modelWithImages(ctx, st, cited, also)
	}
	found, err := j.assignment(ctx, cited, both(meeting(st.inForce), also))
	return found, nil, err
}

// confirm has the plain evaluator agree that a witness breaks a step, or meets a `claim possible`.
func (j *judge) confirm(ctx context.Context, st *state, witness []int64) error {
	if witness == nil {
		return nil
	}
	m, parts := j.puzzle.NewMachine(ctx), []*syntax.Stmt{st.Stmt}
	m.Assign(witness)
	if st.Stmt.Verb == syntax.Cases {
		parts = st.Stmt.Body // none of them is an `otherwise`, which nothing could escape
	}
	for _, s := range parts {
		if holds, err := j.puzzle.Holds(m, s); err != nil {
			return err
		} else if holds != st.Stmt.Possible {
			return fmt.Errorf("%s is no witness for line %d: %w", j.puzzle.Show(witness), j.puzzle.Source.Line(s.Pos),
				run.ErrInternal)
		}
	}
	return nil
}
