// Package search counts and lists the solutions of a simplified problem by tree search.
//
// Each independent part gets the cheaper of two methods, by estimate: a plan, which is
// a fixed order compiled to loops over bit masks, or a search that propagates and chooses
// as it goes. Planning uses fixed seeds, counted work and integers alone.
package search

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/teaser/teaser/internal/core"
)

// Costs, in nanoseconds of counted work.
const (
	trifling      = 400_000         // a search that is cheaper than thinking about it
	maxPlanning   = 4_000_000_000   // on one part
	maxRemembered = 200_000_000_000 // past this, the sub-problems of a count would not fit in memory
	maxEffort     = 6
	// planningShare is how many times longer than a round of planning the search must be expected to take.
	planningShare = 12
)

// Options adjusts the planning.
type Options struct {
	core.Techniques
	// Sketch stops after the first, cheap plan. It is enough for an order of magnitude.
	Sketch bool
	// Glance does less still, for a problem that another engine may solve.
	Glance bool
	// Declared, if not 0, keeps cubes to the variables below it, so that they mean the
	// same to any other planner.
	Declared int
}

// Solver is a problem with its method chosen. It is never changed, so workers can share it.
type Solver struct {
	problem *core.Problem
	options Options
	methods []*method // the dearest first
	loose   []int     // variables in no rule
	// Cost is the expected work in nanoseconds, and Solutions the expected count.
	Cost, Solutions Size
}

// method is how one part is searched.
type method struct {
	*part
	plan            *plan // nil for the propagating search
	network         *network
	sketched        bool // more planning would pay
	byWays          bool
	cost, solutions Size
}

// New plans the search of a simplified problem.
func New(ctx context.Context, p *core.Problem, options Options) (*Solver, error) {
	s := &Solver{problem: p, options: options}
	if p.Impossible() {
		return s, nil
	}
	var parts []*part
	parts, s.loose = partition(p, options.NoParts)
	s.Solutions = SizeOf(1)
	for _, x := range s.loose {
		s.Solutions = s.Solutions.Times(SizeOf(p.Vars[x].Domain.Size()))
	}
	for _, part := range parts {
		m := choose(ctx, part, options)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		s.methods, s.Cost, s.Solutions = append(s.methods, m), s.Cost.Plus(m.cost), s.Solutions.Times(m.solutions)
	}
	slices.SortStableFunc(s.methods, func(a, b *method) int { return compareSizes(b.cost, a.cost) })
	return s, nil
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
		m.probe(ctx, best)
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
func (m *method) probe(ctx context.Context, rival *draft) {
	m.network = newNetwork(m.part)
	bar := SizeOf(maxPlanning * 100)
	if rival != nil {
		bar = rival.cost
	}
	if len(m.network.choices) == 0 {
		m.cost, m.solutions = m.estimate(ctx, bar)
		return
	}
	m.byWays = true
	cost, solutions := m.estimate(ctx, bar)
	if m.byWays = false; cost.Less(bar) {
		bar = cost
	}
	if m.cost, m.solutions = m.estimate(ctx, bar); cost.Less(m.cost) {
		m.cost, m.solutions, m.byWays = cost, solutions, true
	}
}

// estimate probes for a small share of the cheaper of its own result and a rival's.
func (m *method) estimate(ctx context.Context, rival Size) (cost, solutions Size) {
	b, random := m.newBrancher(ctx), rand.New(rand.NewPCG(5, 6))
	var costs, found Size
	for n := int64(1); n <= 400 && !b.stopped(); n++ {
		c, _, s := b.probe(random)
		costs, found = costs.Plus(c), found.Plus(s)
		cost, solutions = costs.Scaled(1, n), found.Scaled(1, n)
		// Such estimates mostly start too low, so one that is already far above the rival's will stay there.
		if n >= 3 && (cost.Below(30*b.work) || rival.Below(30*b.work) || rival.Scaled(6, 1).Less(cost)) || b.work > maxPlanning/40 {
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

// Planned reports whether the dearest part runs in a fixed order.
func (s *Solver) Planned() bool { return len(s.methods) == 0 || s.methods[0].plan != nil }

// ByWays reports whether the dearest part branches on the ways of meeting its rules.
func (s *Solver) ByWays() bool { return !s.Planned() && s.methods[0].byWays }

// Sketched reports whether planning stopped sooner than it would have without Sketch or Glance.
func (s *Solver) Sketched() bool {
	return slices.ContainsFunc(s.methods, func(m *method) bool { return m.sketched })
}

// Order returns the variables in the order that they become known, as far as that is fixed.
func (s *Solver) Order() []int {
	var order []int
	for _, m := range s.methods {
		for _, x := range m.order() {
			order = append(order, m.vars[x].Node.Index)
		}
	}
	return append(order, s.loose...)
}

func (m *method) order() (order []int32) {
	if m.plan == nil {
		for x := range m.vars {
			order = append(order, int32(x))
		}
		return order
	}
	for _, lv := range m.plan.levels {
		order = append(append(order, lv.x), lv.forces...)
	}
	return order
}

// Describe says how the dearest parts are searched.
func (s *Solver) Describe(name func(variable int) string) []string {
	const shown = 3
	var lines []string
	for _, m := range s.methods[:min(shown, len(s.methods))] {
		if m.plan == nil {
			lines = append(lines, fmt.Sprintf("%d unknowns by propagation, branching on %s", len(m.vars),
				map[bool]string{false: "the most constrained", true: "the rule with the fewest ways left"}[m.byWays]))
			continue
		}
		var steps []string
		for _, lv := range m.plan.levels {
			names := []string{name(m.vars[lv.x].Node.Index)}
			for _, y := range lv.forces {
				names = append(names, name(m.vars[y].Node.Index))
			}
			if step := names[0]; len(names) > 1 {
				steps = append(steps, step+" (forces "+strings.Join(names[1:], ", ")+")")
			} else {
				steps = append(steps, step)
			}
		}
		lines = append(lines, "fixed order: "+strings.Join(steps, ", "))
	}
	if len(s.methods) > shown {
		lines = append(lines, fmt.Sprintf("and %d more independent parts", len(s.methods)-shown))
	}
	return lines
}

// Split returns about the wanted number of disjoint cubes that hold every solution.
// It bounds no hidden variable, so a solution lies in one cube only.
func (s *Solver) Split(ctx context.Context, wanted int) ([]Cube, error) {
	if s.problem.Impossible() {
		return nil, nil
	}
	cubes := []Cube{nil}
	if wanted > 1 && len(s.methods) > 0 {
		cubes = s.methods[0].split(ctx, wanted, s.options.Declared)
	}
	for _, x := range s.loose {
		for before := 0; before < len(cubes) && len(cubes) < wanted && (s.options.Declared == 0 || x < s.options.Declared); {
			var finer []Cube
			for _, cube := range cubes {
				d := cube.Narrowed(x, s.problem.Vars[x].Domain)
				if middle := d.At(d.Size() / 2); d.Size() > 1 {
					finer = append(finer, cube.with(Bound{x, d.Min(), middle - 1}), cube.with(Bound{x, middle, d.Max()}))
				} else {
					finer = append(finer, cube)
				}
			}
			cubes, before = finer, len(cubes)
		}
	}
	return cubes, ctx.Err()
}

func (m *method) split(ctx context.Context, wanted, declared int) []Cube {
	b := m.newBrancher(ctx)
	if b.byWays = false; !b.alive {
		return nil
	}
	order := slices.DeleteFunc(m.order(), func(x int32) bool { return m.vars[x].Hidden || declared > 0 && m.vars[x].Node.Index >= declared })
	pick := func() int32 {
		if m.plan == nil {
			if x, _ := b.choose(); slices.Contains(order, x) {
				return x
			}
		}
		if i := slices.IndexFunc(order, func(x int32) bool { return !b.fixed(x) }); i >= 0 {
			return order[i]
		}
		return -1
	}
	const maxSplitting = 300_000 // nanoseconds for each cube wanted
	for depth := topBit(uint64(wanted)); ; {
		var cubes []Cube
		more := b.divide(nil, depth, pick, &cubes)
		if !more || 4*len(cubes) >= 3*wanted || b.work > maxSplitting*int64(wanted) || b.stopped() {
			return cubes
		}
		depth += max(1, topBit(uint64(wanted/len(cubes))))
	}
}
