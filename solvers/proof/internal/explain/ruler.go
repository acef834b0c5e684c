package explain

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/group"
	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/model/lower"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
	"github.com/teaser/teaser/solvers/internal/engine"
	"github.com/teaser/teaser/solvers/internal/run"
	"github.com/teaser/teaser/solvers/internal/store"
	"github.com/teaser/teaser/solvers/internal/symmetry"
	"github.com/teaser/teaser/solvers/proof/internal/table"
)

// Ruler measures how far a step of a derivation is from what it cites. It is for steps that are known to follow.
type Ruler struct {
	*load.Reading // of the puzzle with its steps in phrases
	solvable      *load.Puzzle
	jobs          int
	stages        map[*syntax.Stmt]*stageView
	// bySums has each sum that the steps name as an unknown too, which can so be a column. It is nil if they name none.
	bySums *Ruler
}

// Footing is what a step stands on.
type Footing struct {
	Cited, InForce []*syntax.Stmt
	Images         []Image
	// Contradictory says that those cannot all hold, so that the step must not be reached by way of that.
	// Doubtful says that it is not known whether they can.
	Contradictory, Doubtful bool
}

// Image says that after a move the conditions in force at a rule or a step imply it.
type Image struct {
	Of      *syntax.Stmt
	InForce []*syntax.Stmt
	Move    group.Move
}

// NewRuler returns a ruler for the steps of a puzzle.
func NewRuler(ctx context.Context, p *load.Puzzle, jobs int) (*Ruler, error) {
	var rulers []*Ruler
	for _, sums := range []bool{false, true} {
		phrased, err := p.WithSteps(ctx, sums)
		if err != nil {
			return nil, err
		}
		r, own := &Ruler{Reading: load.NewReading(phrased), solvable: p, jobs: jobs}, *phrased
		own.Builder, r.Puzzle = r.Builder, &own // so that a reasoner sees the truths that are made here
		rulers, r.stages = append(rulers, r), map[*syntax.Stmt]*stageView{}
	}
	if len(rulers[1].Puzzle.Defined) > len(rulers[0].Puzzle.Defined) {
		rulers[0].bySums = rulers[1]
	}
	return rulers[0], nil
}

// Reaches reports whether a step is within three steps and 30 trials of its footing.
func (r *Ruler) Reaches(ctx context.Context, step *syntax.Stmt, on Footing) (reached bool, err error) {
	err = r.Guard(ctx, func() error {
		reached, err = r.reaches(ctx, step, on)
		return err
	})
	if errors.Is(err, core.ErrOverflow) {
		return false, nil
	} else if !reached && err == nil && r.bySums != nil {
		return r.bySums.Reaches(ctx, step, on)
	}
	return reached, errors.Join(err, ctx.Err())
}

func (r *Ruler) reaches(ctx context.Context, step *syntax.Stmt, on Footing) (bool, error) {
	goal := r.Asserted(step)
	var singles []*core.Node
	for _, part := range core.Conjuncts(goal) {
		if part.Sole() != nil {
			singles = append(singles, part)
		}
	}
	premises, view, err := r.premisesOf(ctx, on)
	if err != nil || !r.isGlanced(r.And(singles...), on) {
		return false, err
	} else if view != nil && view.isListed(on) && !on.Contradictory && r.isGlanced(goal, on) {
		return true, nil
	}
	reached := func(some []premise) bool {
		_, reached := r.reach(ctx, goal, some)
		return reached
	}
	if !reached(premises) {
		return false, nil
	} else if !on.Contradictory && !on.Doubtful || step.SaysFalse() {
		return true, nil
	}
	return r.isFair(ctx, step, premises, reached), nil
}

// isFair reports whether a step that is reached from premises which clash owes nothing to that.
func (r *Ruler) isFair(ctx context.Context, step *syntax.Stmt, premises []premise, reached func([]premise) bool) bool {
	goal, truths := r.Asserted(step), truthsOf(premises)
	if c := r.Puzzle.Steps[step]; c != nil && len(c.Phrases) == 1 && worksOut(r.Builder, c.Phrases[0], truths) {
		return true
	}
	// Anything follows from a contradiction, so some that reach it must not reach that. The fewest may be the very ones
	// that clash, and then any others must do without one of those.
	isHonest := func(some []premise) bool {
		_, absurd := r.reach(ctx, r.Int(0), some)
		return !absurd
	}
	if _, forward := r.arguerOf(ctx, premises).byShortcut(goal, true); forward || isHonest(premises) {
		return true
	}
	used, _ := fewest(premises, len(premises), reached)
	return isHonest(used) || slices.ContainsFunc(used, func(dropped premise) bool {
		others := slices.DeleteFunc(slices.Clone(premises), func(p premise) bool { return p.Node == dropped.Node })
		if !reached(others) {
			return false
		}
		others, _ = fewest(others, len(others), reached)
		return isHonest(others)
	})
}

// premise is one simplest condition of a rule or a step, or a whole cases.
type premise struct {
	load.Clue
	branches [][]premise
}

func (r *Ruler) wordless(s *syntax.Stmt, truth *core.Node) premise {
	phrase := &lower.Phrase{Ratio: lower.Ratio{Num: truth, Den: r.Int(1)}, Like: value.Bool(true)}
	return premise{
		Clue: load.Clue{Part: lower.Part{Node: truth}, Stmt: s, Pos: s.Pos, Phrases: []*lower.Phrase{phrase}},
	}
}

func apartFrom(c load.Clue) (parts []premise) {
	for _, phrase := range c.Phrases {
		own := c
		own.Node, own.Phrases = phrase.Num, []*lower.Phrase{phrase}
		parts = append(parts, premise{Clue: own})
	}
	return parts
}

func (r *Ruler) said(stmts ...*syntax.Stmt) (premises []premise) {
	for _, c := range r.Puzzle.Clues {
		if c.IsRule() && slices.Contains(stmts, c.Stmt) {
			premises = append(premises, apartFrom(c)...)
		}
	}
	for _, s := range stmts {
		switch c := r.Puzzle.Steps[s]; {
		case c != nil:
			premises = append(premises, apartFrom(*c)...)
		case s.Verb == syntax.Case:
			premises = append(premises, r.wordless(s, r.Meaning(s)))
		case s.Verb == syntax.Cases:
			whole := r.wordless(s, r.Meaning(s))
			for _, branch := range s.Body {
				whole.branches = append(whole.branches, r.said(append(branch.Upshot(), branch)...))
			}
			premises = append(premises, whole)
		}
	}
	return premises
}

func (r *Ruler) premisesOf(ctx context.Context, on Footing) (premises []premise, view *stageView, err error) {
	stmts := slices.Concat(on.Cited, on.InForce)
	if stage := syntax.LastStage(on.Cited); stage != nil {
		if view, err = r.viewOf(ctx, stage); err != nil {
			return nil, nil, err
		}
		premises = slices.Clone(view.premises)
		stmts = slices.DeleteFunc(stmts, func(s *syntax.Stmt) bool { return s.Verb == syntax.Rule })
	}
	premises = append(premises, r.said(stmts...)...)
	for _, image := range on.Images {
		truth := r.Implies(r.And(r.Meanings(image.InForce)...), r.Meaning(image.Of))
		moved := r.Truth(symmetry.NewImage(r.Builder, image.Move).Rewriter().Copy(truth))
		premises = append(premises, r.wordless(image.Of, moved))
	}
	return premises, view, nil
}

// stageView is what a person has who cites a stage.
type stageView struct {
	// premises has the rules, each keep that is only one more rule, and that the best is as good as it is.
	premises []premise
	before   int // solutions, or a number that is too many to go through by hand
	isKeep   bool
}

// isListed reports whether a person has the solutions before the stage to hand. To cite an optimum alone, and
// so give the whole answer, they must be few.
func (v *stageView) isListed(on Footing) bool {
	hasList := v.isKeep || slices.ContainsFunc(on.Cited, (*syntax.Stmt).IsStep)
	return v.before <= maxLineTrials || hasList && v.before <= table.MaxTrials
}

func (r *Ruler) viewOf(ctx context.Context, last *syntax.Stmt) (*stageView, error) {
	if view := r.stages[last]; view != nil {
		return view, nil
	}
	view := &stageView{premises: r.said(slices.DeleteFunc(slices.Clone(r.Puzzle.File.Stmts), func(s *syntax.Stmt) bool {
		return s.Verb != syntax.Rule
	})...)}
	var compared []*stage
	for _, n := range r.Puzzle.After(last).Narrowings {
		if n.Clue != nil {
			view.premises = append(view.premises, apartFrom(*n.Clue)...)
		} else {
			compared = append(compared, (*stage)(&n))
		}
	}
	before, err := run.Run(ctx, r.solvable.Before(last), run.Options{
		Settings: engine.Settings{Jobs: r.jobs}, Demand: run.Demand{Listing: store.All, Limit: table.MaxTrials + 1},
	})
	if err != nil {
		return nil, err
	}
	view.before, view.isKeep = len(before.Members), last.Verb == syntax.Keep
	if compared != nil && !slices.ContainsFunc(compared, func(s *stage) bool { return s.Costs == nil }) {
		if err := r.addBest(ctx, view, last, compared); err != nil {
			return nil, err
		}
	}
	r.stages[last] = view
	return view, nil
}

func (r *Ruler) addBest(ctx context.Context, view *stageView, last *syntax.Stmt, optima []*stage) error {
	best, err := run.NewSpace(r.solvable.After(last), r.jobs).Find(ctx, r.solvable.Builder.Fork())
	if best != nil {
		view.premises = append(view.premises, r.wordless(last, asGoodAs(r.Builder, best, optima)))
	}
	return err
}

// isGlanced reports whether a goal speaks of few unknowns besides those that the cited steps and the givens do.
func (r *Ruler) isGlanced(goal *core.Node, on Footing) bool {
	steps := slices.DeleteFunc(slices.Concat(on.Cited, on.InForce), func(s *syntax.Stmt) bool {
		return s.Verb == syntax.Rule
	})
	known := core.Support(r.Meanings(steps)...)
	for _, truth := range r.Domains {
		if form, _, isGiven := core.Equation(truth); isGiven && form.Op == core.Var {
			known = append(known, form.Index)
		}
	}
	return len(slices.DeleteFunc(core.Support(goal), func(x int) bool { return slices.Contains(known, x) })) <=
		table.MaxGlanced
}

// definitions says what the carries are that the steps speak of.
func (r *Ruler) definitions() (truths []*core.Node) {
	for _, d := range r.Puzzle.Defined {
		truths = append(truths, r.Eq(r.Vars[d.Variable].Node, d.Node))
	}
	return truths
}

func truthsOf(premises []premise) (truths []*core.Node) {
	for _, p := range premises {
		truths = append(truths, p.Node)
	}
	return truths
}

// fewest returns some of a list that is enough, none of which can be spared, unless that takes more than most. Each
// is the last of the shortest start of the list that is enough along with those found so far.
func fewest[T any](list []T, most int, enough func([]T) bool) (found []T, few bool) {
	for !enough(found) {
		if len(found) == most || len(list) == 0 {
			return found, false
		}
		lo, hi := 0, len(list)-1
		for lo < hi {
			if middle := (lo + hi) / 2; enough(slices.Concat(list[:middle+1], found)) {
				hi = middle
			} else {
				lo = middle + 1
			}
		}
		found, list = append(found, list[lo]), list[:lo]
	}
	return found, true
}

// FirstStep returns the first thing to show on the way from a footing to a step, in the language. It is empty if no
// short argument is found.
func (r *Ruler) FirstStep(ctx context.Context, step *syntax.Stmt, on Footing) (string, error) {
	premises, _, err := r.premisesOf(ctx, on)
	if err != nil {
		return "", err
	}
	target := aim{goal: r.Asserted(step), clues: r.cluesOf(premises), brief: true}
	target.wanted = core.Support(target.goal)
	if stage := syntax.LastStage(on.Cited); stage != nil {
		_, target.stages = stagesOf(r.Puzzle.After(stage))
		target.clues = slices.DeleteFunc(target.clues, func(c load.Clue) bool {
			return c.Stmt.Verb == syntax.Minimize || c.Stmt.Verb == syntax.Maximize
		})
	}
	a, err := argue(ctx, r.Puzzle, target)
	if a == nil || err != nil {
		return "", err
	}
	w, facts := newWriter(a.reasoner), a.lineage(nil, a.end)
	if err := w.survey(facts); err != nil {
		return "", err
	}
	for _, b := range batchesIn(facts) {
		if text := w.claimOfAll(inLines(b, roomy)[0], w.expanded); !b.isEnd() && !b.last().isAbsurd() && text != "" {
			return cmp.Or(w.opening(b[0]), text), nil
		}
	}
	return "", nil
}

// opening returns what the first clue of a long or a wide table leaves, or else nothing.
func (w *writer) opening(f *fact) string {
	const few = 3
	if f.reason != sifted || len(f.table.Columns) <= few && f.trials <= maxLineTrials {
		return ""
	}
	passes, _, _ := w.replay(f)
	for _, p := range passes {
		for _, x := range p.Out.Columns {
			if set := p.Out.Values(x); len(set) > 0 && set.Size() < cited(w.declared, f)(x).Size() && !w.isHidden(x) {
				return w.claimOf(&fact{shape: values, x: x, set: set, tacit: true}, w.expanded)
			}
		}
	}
	return ""
}

// cluesOf returns some premises with what counts as domains.
func (r *Ruler) cluesOf(premises []premise) []load.Clue {
	clues := slices.DeleteFunc(slices.Clone(r.Puzzle.Clues), load.Clue.IsRule)
	for _, p := range premises {
		clues = append(clues, p.Clue)
	}
	return clues
}
