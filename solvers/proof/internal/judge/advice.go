package judge

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/solvers/proof/internal/explain"
)

// Advice changes no verdict, so it gets little time, and is left out where that is not enough.
const (
	timeForRemark = 100 * time.Millisecond
	timeForTrims  = 600 * time.Millisecond // all together
	timeForRepair = 5 * time.Second
)

// advise adds to each step what helps its writer.
func (j *judge) advise(ctx context.Context) error {
	var trimming time.Duration
	for _, st := range j.steps() {
		var err error
		try := func(limit time.Duration, question func(context.Context, *state) error) {
			if j.puzzle.IsEndless() {
				limit = min(limit, timeForTrims) // what is not settled at once is seldom settled at all
			}
			if err == nil {
				if err = Within(ctx, limit, func(ctx context.Context) error { return question(ctx, st) }); isOpen(err) {
					err = nil
				}
			}
		}
		if j.Pupil {
			try(timeForRepair, j.conceal)
		} else if st.Verdict != False && st.Verdict != Undecided {
			try(map[bool]time.Duration{false: timeForRemark, true: timeForRepair}[st.Verdict == Gap], j.markEmpty)
		}
		switch st.Verdict {
		case False:
			try(timeForRepair, j.followThrough)
		case Gap:
			try(timeForRepair, j.repair)
			try(timeForRepair, j.give)
		case Leap:
			try(timeForRepair, j.bridge)
		case Holds, Unsupported:
			start := time.Now()
			try(max(timeForTrims-trimming, timeForRemark/10), j.trim)
			trimming += time.Since(start)
		}
		if err = cmp.Or(err, j.workOut(ctx, st)); err != nil {
			return err
		}
	}
	return nil
}

func (j *judge) workOut(ctx context.Context, st *state) error {
	if st.Witness == nil || st.Stmt.Possible {
		return nil
	}
	m, parts := j.puzzle.NewMachine(ctx), st.Stmt.Body
	if m.Assign(st.Witness); st.Stmt.Verb != syntax.Cases {
		parts = []*syntax.Stmt{st.Stmt}
	}
	var texts []string
	for _, s := range parts {
		switch text, err := m.Workings(s); {
		case syntax.IsLimit(err): // it was computed, and is too much for the plain evaluator
		case err != nil:
			return err
		case text != "":
			texts = append(texts, text)
		}
	}
	st.Workings = strings.Join(slices.Compact(texts), "; ")
	return nil
}

// markEmpty notes where nothing is there to break a step.
func (j *judge) markEmpty(ctx context.Context, st *state) (err error) {
	if st.Stmt.Possible {
		return nil
	}
	if st.NoSolution = j.solvable == no; !st.NoSolution && (st.inForce != nil || j.solvable != yes) {
		solution, err := j.solution(ctx, nil, meeting(st.inForce))
		if st.NoSolution = solution == nil && err == nil; err != nil {
			return err
		}
	}
	if st.Stmt.By == nil || st.Stmt.SaysFalse() || st.Verdict == Gap || !st.NoSolution && st.Verdict == Holds {
		return nil
	}
	model, _, err := j.model(ctx, st, st.Stmt.Cites, meeting(nil))
	st.NoModel = model == nil && err == nil
	return err
}

// followThrough finds the false step from which a false one follows, if its citations can hold together.
func (j *judge) followThrough(ctx context.Context, st *state) error {
	if st.follows != yes {
		return nil
	} else if model, _, err := j.model(ctx, st, st.Stmt.Cites, meeting(nil)); model == nil {
		return err
	}
	needed := st.Stmt.Cites
	for _, s := range st.Stmt.Cites {
		sound, blamed := j.soundness(s)
		if sound != no {
			continue
		}
		needed = without(needed, s)
		if stray, _, err := j.escape(ctx, st, needed); stray != nil || err != nil {
			st.FollowsFrom = blamed
			return err
		}
	}
	return nil
}

func without(stmts []*syntax.Stmt, s *syntax.Stmt) []*syntax.Stmt {
	return slices.DeleteFunc(slices.Clone(stmts), func(other *syntax.Stmt) bool { return other == s })
}

// give finds what the citations of a gap on impossible ground make of its sides.
func (j *judge) give(ctx context.Context, st *state) error {
	e := st.Stmt.Expr
	if !st.NoSolution || e == nil || e.Form != syntax.Chain && e.Text != "in" ||
		syntax.LastStage(st.Stmt.Cites) != nil {
		return nil
	}
	for _, side := range e.Args {
		own := *st.Stmt
		own.Expr = side
		v, isFixed, err := j.fixed(ctx, &own, both(meeting(st.inForce, st.Stmt.Cites...), j.moved(st.images)))
		if err != nil {
			return err
		} else if text := (syntax.Printer{}).Print(side); isFixed && side.Form != syntax.SetOf && text != v.String() {
			st.Gives = append(st.Gives, text+" = "+v.String())
		}
	}
	return nil
}

// trim drops, one after another, the citations without which the step follows and is no leap.
func (j *judge) trim(ctx context.Context, st *state) error {
	needed := st.Stmt.Cites
	for i := len(needed) - 1; i >= 0 && st.Stmt.By != nil && !st.NoModel; i-- {
		s, fewer := needed[i], without(needed, needed[i])
		if j.isReason(s, fewer) || j.isHopeless(st, s) {
			continue
		} else if spare, err := j.isSpare(ctx, st, s, fewer); err != nil {
			return err
		} else if spare {
			needed, st.Unneeded = fewer, slices.Insert(st.Unneeded, 0, s)
		}
	}
	return nil
}

// isSpare reports whether a step follows closely from its citations other than one.
func (j *judge) isSpare(ctx context.Context, st *state, s *syntax.Stmt, others []*syntax.Stmt) (bool, error) {
	if j.patience == wary {
		return j.followsClosely(ctx, st, others)
	}
	stray, images, err := j.escape(ctx, st, others)
	if stray != nil || err != nil {
		return false, err
	}
	isClose, err := j.isCloseTo(ctx, st, others, images)
	if !isClose && s == st.Above {
		j.refusals++
	}
	return isClose, err
}

// followsClosely asks the ruler before it searches, as a search for what is close is short.
func (j *judge) followsClosely(ctx context.Context, st *state, cited []*syntax.Stmt) (bool, error) {
	if isClose, err := j.isCloseTo(ctx, st, cited, nil); !isClose || err != nil {
		return false, err
	}
	stray, _, err := j.escape(ctx, st, cited)
	return stray == nil && err == nil, err
}

func (j *judge) isCloseTo(ctx context.Context, st *state, cited []*syntax.Stmt, images []explain.Image) (bool, error) {
	on, err := j.footing(ctx, st, cited, images)
	if err != nil {
		return false, err
	}
	return j.isClose(ctx, st, on)
}

// isReason reports whether a person needs a citation beside some others, though the engines do not. An identity
// takes a step. A stage says all, but is applied to the latest of what is known.
func (j *judge) isReason(s *syntax.Stmt, others []*syntax.Stmt) bool {
	isLater := func(other *syntax.Stmt) bool { return other.IsStep() && other.Pos > s.Pos }
	return s.Verb == syntax.Claim && j.ranged.Meaning(s).Is(1) ||
		s.IsStep() && syntax.LastStage(others) != nil && !slices.ContainsFunc(others, isLater)
}

// isHopeless reports whether a citation is of the step above in a case, when many such have turned out to be needed.
// A long split repeats itself, and to measure a leap takes far longer than to measure a step.
func (j *judge) isHopeless(st *state, s *syntax.Stmt) bool {
	const many = 6
	return s == st.Above && j.refusals >= many &&
		slices.ContainsFunc(st.inForce, func(c *syntax.Stmt) bool { return c.Verb == syntax.Case })
}

// repair finds a smallest set of citations that closes a gap. It must have, for each
// assignment that escapes, one that this breaks; so it is the first such set that lets none escape.
func (j *judge) repair(ctx context.Context, st *state) error {
	if j.exact.Asserted(st.Stmt).Is(0) && !st.Stmt.SaysFalse() {
		return nil // only citations that clash could close it
	}
	candidates := slices.DeleteFunc(slices.Clone(st.citable), func(s *syntax.Stmt) bool {
		sound, _ := j.soundness(s)
		return sound != yes || s.IsStage() || s.SaysFalse() || s.IsStep() && s.Label.Text == "" && s != st.Above
	})
	meanings := j.exact.Meanings(candidates)
	tape := core.NewTape(meanings...)
	var demands [][]*syntax.Stmt
	var closers []*syntax.Stmt
	for stray := st.stray; stray != nil; {
		tape.Run(stray)
		var broken []*syntax.Stmt
		for i, s := range candidates {
			if !tape.Value(meanings[i]).Is(1) {
				broken = append(broken, s)
			}
		}
		if broken == nil {
			return j.repairByStage(ctx, st)
		}
		demands = append(demands, broken)
		for size, found := len(closers), false; !found && ctx.Err() == nil; size++ {
			closers, found = hit(ctx, demands, nil, size)
		}
		var err error
		if stray, _, err = j.escape(ctx, st, slices.Concat(st.Stmt.Cites, closers)); err != nil || ctx.Err() != nil {
			return errors.Join(err, ctx.Err())
		}
	}
	st.Closers = slices.SortedFunc(slices.Values(closers), func(a, b *syntax.Stmt) int { return int(a.Pos - b.Pos) })
	return nil
}

// repairByStage finds the first stage that closes a gap.
func (j *judge) repairByStage(ctx context.Context, st *state) error {
	for _, n := range j.puzzle.Narrowings {
		if stray, _, err := j.escape(ctx, st, append(slices.Clip(st.Stmt.Cites), n.Stmt)); err != nil {
			return err
		} else if stray == nil {
			st.Closers = []*syntax.Stmt{n.Stmt}
			break
		}
	}
	return nil
}

// hit extends chosen to at most size statements, so that it has one of each demand.
func hit(ctx context.Context, demands [][]*syntax.Stmt, chosen []*syntax.Stmt, size int) ([]*syntax.Stmt, bool) {
	var unmet []*syntax.Stmt
	for _, demand := range demands {
		met := slices.ContainsFunc(chosen, func(s *syntax.Stmt) bool { return slices.Contains(demand, s) })
		if !met && (unmet == nil || len(demand) < len(unmet)) {
			unmet = demand
		}
	}
	for i := 0; i < len(unmet) && len(chosen) < size && ctx.Err() == nil; i++ {
		if all, found := hit(ctx, demands, append(slices.Clip(chosen), unmet[i]), size); found {
			return all, true
		}
	}
	return chosen, unmet == nil
}
