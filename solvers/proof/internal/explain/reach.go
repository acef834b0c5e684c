package explain

import (
	"context"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/model/lower"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/solvers/proof/internal/table"
)

// This file has the ways in which a goal can be close to some premises. Each is bounded by counted work.

// What a careful pupil may do in one line.
const (
	maxLineSteps  = 3
	maxLineTrials = 30
)

// reach returns the trials that it takes to get from some premises to a goal, if that is no leap.
func (r *Ruler) reach(ctx context.Context, goal *core.Node, premises []premise) (trials int64, reached bool) {
	if trials, reached = r.directly(ctx, goal, premises); reached {
		return trials, true
	}
	for i, p := range slices.Backward(premises) {
		if p.branches != nil && !reached {
			trials, reached = r.caseByCase(ctx, goal, p.branches, slices.Delete(slices.Clone(premises), i, i+1))
		}
	}
	return trials, reached
}

// caseByCase charges nothing for a case that has got to the goal by its own steps.
func (r *Ruler) caseByCase(
	ctx context.Context, goal *core.Node, branches [][]premise, others []premise,
) (trials int64, reached bool) {
	for i := range others {
		others[i].branches = nil
	}
	for _, branch := range branches {
		if _, reached = r.reach(ctx, goal, branch); reached {
			continue
		}
		own, reached := r.reach(ctx, goal, slices.Concat(others, branch))
		if trials += max(own, 1); !reached || trials > maxLineTrials {
			return 0, false
		}
	}
	return trials, true
}

func (r *Ruler) directly(ctx context.Context, goal *core.Node, premises []premise) (trials int64, reached bool) {
	if goal = r.byLogic(goal, truthsOf(premises)); goal.Is(1) {
		return 0, true
	} else if ctx.Err() != nil {
		return 0, false
	}
	a := r.arguerOf(ctx, premises)
	if a.isStuck() {
		return 1, true
	}
	sieve := table.NewSieve(ctx, a.domainList(), 0)
	parts := slices.DeleteFunc(slices.Clone(core.Conjuncts(goal)), func(part *core.Node) bool {
		return sieve.Shows(table.Blank(), table.NewClue(part))
	})
	if parts, trials = a.newReckoner().show(parts); len(parts) == 0 {
		return trials, true
	}
	// From here on the reasoner is used up, and each way starts afresh from the goal's denial.
	goal = r.And(parts...)
	denied := append(slices.Clip(premises), r.wordless(&syntax.Stmt{Verb: syntax.Case}, r.Not(goal)))
	more, reached := r.arguerOf(ctx, denied).byShortcut(goal, false)
	if !reached {
		more, reached = r.arguerOf(ctx, denied).bySmallSteps(r.Int(0))
	}
	if !reached {
		more, reached = r.arguerOf(ctx, premises).bySmallSteps(goal)
	}
	return trials + more, reached && trials+more <= maxLineTrials
}

// byLogic returns what is left of a goal once some truths are taken as read, by the connectives alone.
func (r *Ruler) byLogic(goal *core.Node, truths []*core.Node) *core.Node {
	parts := core.Conjuncts(r.And(truths...))
	goal = r.And(slices.DeleteFunc(slices.Clone(core.Conjuncts(goal)), func(part *core.Node) bool {
		return slices.Contains(parts, part)
	})...)
	all := r.And(append(slices.Clip(parts), r.Not(goal))...)
	for round := 0; round < maxLineSteps && all.Op != core.Const; round++ {
		known := map[*core.Node]*core.Node{}
		for _, part := range core.Conjuncts(all) {
			atom, negated := part.Literal()
			known[atom] = r.Bool(!negated)
		}
		var simpler []*core.Node
		for _, part := range core.Conjuncts(all) {
			simpler = append(simpler, part, r.given(part, known))
		}
		all = r.And(simpler...)
	}
	if all.Is(0) {
		return r.Int(1)
	}
	return goal
}

// given returns a truth with the known values of the truths that it connects put in.
func (r *Ruler) given(truth *core.Node, known map[*core.Node]*core.Node) *core.Node {
	atom, negated := truth.Literal()
	if atom.Op != core.And {
		return truth
	}
	var args []*core.Node
	for _, arg := range atom.Args {
		switch inner, flipped := arg.Literal(); {
		case known[inner] == nil:
			args = append(args, r.given(arg, known))
		case flipped:
			args = append(args, r.Not(known[inner]))
		default:
			args = append(args, known[inner])
		}
	}
	if negated {
		return r.Not(r.And(args...))
	}
	return r.And(args...)
}

// arguerOf returns a reasoner to which a condition on one unknown of few values is a domain.
func (r *Ruler) arguerOf(ctx context.Context, premises []premise) *reasoner {
	clues := r.cluesOf(premises)
	for i, c := range clues {
		if x := c.Node.Sole(); c.IsRule() && x != nil && x.Set.Size() <= maxLineTrials {
			clues[i].Stmt = &syntax.Stmt{Verb: syntax.Claim, Pos: c.Pos}
		}
	}
	for _, truth := range r.definitions() {
		clues = append(clues, r.wordless(&syntax.Stmt{Verb: syntax.Define}, truth).Clue)
	}
	a := newArguer(ctx, r.Puzzle, clues, true)
	// to say what one sum is, is to say what all are
	if !a.isStuck() && slices.ContainsFunc(a.everyVariable(), a.isTotal) {
		equations := a.newAlgebra()
		if weights := equations.sharedTotal(); len(weights) > 0 {
			total := equations.combine(weights)
			total.silent = len(weights) <= 2
			a.accept(total)
		}
	}
	return a
}

// isStuck reports whether what is known is plainly absurd.
func (r *reasoner) isStuck() bool {
	return r.absurdity != nil || slices.ContainsFunc(r.known, func(f *fact) bool { return f != nil && len(f.set) == 0 })
}

func (r *reasoner) everyVariable() (vars []int) {
	for x := range r.declared {
		vars = append(vars, x)
	}
	return vars
}

// byShortcut looks for one small table. With forward, it must show the goal by rows that it has.
func (r *reasoner) byShortcut(goal *core.Node, forward bool) (trials int64, reached bool) {
	const work = 8_000_000
	if r.isStuck() {
		return 1, !forward
	}
	task := table.Task{Goal: table.NewClue(goal)}
	for _, f := range slices.Concat(r.cliques, r.relations, r.rules) {
		clue := r.clueOf(f)
		if isWritten(f.phrase) {
			clue.Written, clue.Listed, clue.Numeral = true, true, nil
		}
		clue.Derived = f.reason == given && f.clues[0].Stmt.Pos == 0 // the denial, or what a name means
		task.Clues = append(task.Clues, clue)
	}
	return table.NewSieve(r.ctx, r.domainList(), work).Shortcut(task, maxLineTrials, forward)
}

// isWritten reports whether a condition lists the values of a list, a set or a numeral.
func isWritten(p *lower.Phrase) bool {
	return p != nil && p.Is(2, "in", "=") && p.Args[1].Fixed && (p.Args[0].Num == nil || p.Args[0].Digits != nil)
}

// bySmallSteps takes, round after round, all the small steps that are there to be taken. So the goal is met by as short
// a chain as there is.
func (r *reasoner) bySmallSteps(goal *core.Node) (trials int64, reached bool) {
	end := &fact{shape: rule, node: goal, members: core.Support(goal), reason: restatement}
	end.clue = r.clueOf(end)
	for round := 0; ; round++ {
		if r.absurdity == nil && r.isStuck() {
			r.accept(r.record(r.lastStanding()))
		}
		if r.absurdity != nil {
			return r.lengthOf(r.absurdity)
		} else if table.NewSieve(r.ctx, r.domainList(), 0).Shows(table.Blank(), end.clue) {
			end.uses = r.about(end.members...)
			return r.lengthOf(r.record(end))
		} else if round > maxLineSteps || r.exhausted() || !r.takeAll(r.smallSteps(), end.members) {
			return 0, false
		}
	}
}

func (r *reasoner) smallSteps() (facts []*fact) {
	sieve := table.NewSieve(r.ctx, r.domainList(), 0)
	for _, f := range r.known {
		if f != nil && f.isStrike() && f.set.Size() == 1 {
			facts = append(facts, &fact{shape: values, x: f.x, set: f.set, reason: taken, uses: []*fact{f}})
		}
	}
	for _, clique := range r.cliques {
		facts = append(facts, r.byCrowding(clique), r.byPointing(clique))
	}
	for _, premise := range r.premises() {
		facts = append(facts, r.byClue(sieve, premise).fact)
	}
	return slices.DeleteFunc(facts, func(f *fact) bool { return f == nil })
}

// takeAll takes those of some steps that the others do not overtake, and reports whether there were any. A
// contradiction comes first, and then what is about the wanted variables.
func (r *reasoner) takeAll(facts []*fact, wanted []int) bool {
	about := func(f *fact) []int {
		if f.shape == listing {
			return f.table.Columns
		}
		return []int{f.x}
	}
	rank := func(f *fact) int {
		if f.isAbsurd() {
			return 0
		} else if slices.ContainsFunc(about(f), func(x int) bool { return slices.Contains(wanted, x) }) {
			return 1
		}
		return 2
	}
	slices.SortStableFunc(facts, func(f, g *fact) int { return rank(f) - rank(g) })
	before := slices.Clone(r.known)
	for _, f := range facts {
		if !r.isStuck() && !slices.ContainsFunc(about(f), func(x int) bool { return r.known[x] != before[x] }) {
			r.accept(r.record(f))
		}
	}
	return len(facts) > 0
}

func (r *reasoner) lengthOf(end *fact) (trials int64, isShort bool) {
	steps := 0
	for _, b := range batchesIn(r.lineage(nil, end)) {
		if !b.isEnd() {
			steps, trials = steps+1, trials+b.trials()
		}
	}
	return trials, steps <= maxLineSteps && trials <= maxLineTrials
}
