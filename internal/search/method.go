package search

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/teaser/teaser/internal/core"
)

// Costs, in nanoseconds of counted work.
const (
	trifling      = 400_000         // a search that is cheaper than thinking about it
	maxPlanning   = 4_000_000_000   // on one part
	maxRemembered = 200_000_000_000 // past this, the sub-problems of a count would not fit in memory
	maxEffort     = 6
	// planningShare is how many times longer than a round of planning the search must be expected to take.
	planningShare = 16
)

// method is how one part is searched.
type method struct {
	*part
	plan            *plan // nil for the propagating search
	network         *network
	sketched        bool // more planning would pay
	byWays          bool
	cost, solutions Size
}

// choose spends on planning in proportion to the best estimate so far.
func choose(ctx context.Context, p *part, options Options) *method {
	m := &method{part: p}
	var best *draft
	planner := &planner{ctx: ctx, random: rand.New(rand.NewPCG(3, 4))}
	// A stored cube would bound such a number, where a plan goes by its digits.
	splitByDigits := options.Declared > 0 && slices.ContainsFunc(p.vars, func(v core.Variable) bool { return v.Domain.Size() > maxVariableSet })
	if !options.NoPlan && !splitByDigits {
		if planner.layout = newLayout(p, options.Techniques); planner.layout != nil {
			best = planner.attempt(0)
		}
	}
	if d := planner.repetitive(best, options); d != nil {
		m.plan, m.cost, m.solutions = newPlan(planner.layout, d, options.Techniques), planner.rememberedCost(d), d.nodes
		return m
	}
	probed := best == nil || !options.NoPropagation && !best.cost.Below(10*trifling)
	if probed {
		m.probe(ctx, best, 3+13*flag(options.Glance))
		m.byWays = m.byWays || options.Eager
	}
	share := int64(planningShare)
	for effort, last := 1, planner.work; best != nil && effort <= maxEffort; effort++ {
		bar := best.cost
		if probed && m.cost.Less(bar) {
			bar = m.cost
		}
		expected, before := 5*last, planner.work
		if (bar.Below(share*expected) || before+expected > maxPlanning) && (!options.Eager || effort > 1) {
			break
		}
		if m.sketched = options.Sketch && effort > 1 || options.Glance; m.sketched {
			break
		}
		// Later estimates come from larger samples, so they win a near tie. A round that gains nothing makes the next less tempting.
		d := planner.attempt(effort)
		if share = planningShare; d == nil || best.cost.Less(d.cost.Scaled(11, 10)) {
			share *= 3
		}
		if last = planner.work - before; d != nil && d.cost.Scaled(9, 10).Less(best.cost) {
			best = d
		}
	}
	if best != nil && (!probed || best.cost.Less(m.cost.Scaled(3, 2)) || !best.guessed && dense(best)) {
		m.plan, m.cost, m.solutions = newPlan(planner.layout, best, options.Techniques), best.cost, best.nodes
	}
	return m
}

// repetitive returns a plan whose sub-problems repeat so often that counting with it is quick
// however many the solutions, or nil. Its tree must be mostly solutions, so that it lists well too.
func (p *planner) repetitive(first *draft, options Options) *draft {
	const long, gain, perSolution = 50_000_000, 50, 5000
	if first == nil || options.NoMemo || first.cost.Below(long) {
		return nil
	}
	var chosen *draft
	bar := first.cost.Scaled(1, gain)
	for _, d := range []*draft{first, p.inOrderDeclared()} {
		if d != nil && !d.guessed && d.cost.Less(d.nodes.Scaled(perSolution, 1)) && !slices.ContainsFunc(p.vars, func(v core.Variable) bool { return v.Hidden }) {
			if cost := p.rememberedCost(d); cost.Less(bar) && cost.Below(maxRemembered) {
				chosen, bar = d, cost
			}
		}
	}
	return chosen
}

// dense reports whether so much of a plan's tree ends in solutions that propagation has nothing to prune.
func dense(d *draft) bool { return d.cost.Less(d.nodes.Scaled(200, 1)) }

// probe estimates the propagating search, in each way that it can branch.
func (m *method) probe(ctx context.Context, rival *draft, least int64) {
	m.network = newNetwork(m.part)
	bar := SizeOf(maxPlanning * 100)
	if rival != nil {
		bar = rival.cost
	}
	if len(m.network.choices) == 0 {
		m.cost, m.solutions = m.estimate(ctx, bar, least)
		return
	}
	m.byWays = true
	cost, solutions := m.estimate(ctx, bar, least)
	if m.byWays = false; cost.Less(bar) {
		bar = cost
	}
	if m.cost, m.solutions = m.estimate(ctx, bar, least); cost.Less(m.cost) {
		m.cost, m.solutions, m.byWays = cost, solutions, true
	}
}

// estimate probes at least so many times, and for a small share of the cheaper of its own result and a rival's.
func (m *method) estimate(ctx context.Context, rival Size, least int64) (cost, solutions Size) {
	b, random := m.newBrancher(ctx), rand.New(rand.NewPCG(5, 6))
	var costs, found Size
	for n := int64(1); n <= 400 && !b.stopped(); n++ {
		c, _, s := b.probe(random)
		costs, found = costs.Plus(c), found.Plus(s)
		cost, solutions = costs.Scaled(1, n), found.Scaled(1, n)
		// Such estimates mostly start too low, so one that is already far above the rival's will stay there.
		if n >= least && (cost.Below(30*b.work) || rival.Below(30*b.work) || rival.Scaled(6, 1).Less(cost)) || b.work > maxPlanning/40 {
			break
		}
	}
	return cost, solutions
}

func (m *method) newBrancher(ctx context.Context) *brancher {
	n := m.network
	if n == nil {
		n = newNetwork(m.part)
	}
	b := newBrancher(ctx, n)
	b.byWays = m.byWays
	return b
}
