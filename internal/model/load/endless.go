package load

import (
	"context"
	"iter"
	"math"
	"math/big"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/core/bounds"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/model/eval"
	"github.com/teaser/teaser/internal/model/lower"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
)

// FirstWidth is how many values an endless unknown has at first, where the rules do not bound it.
const FirstWidth = 10

// Span is the values from Lo to Hi.
type Span struct{ Lo, Hi int64 }

func isEndless(s *syntax.Stmt) bool { return s.Endless != [2]bool{} }

func (l *loader) endlessDomain(s *syntax.Stmt) domain {
	ends := [2]int64{-eval.DomainLimit, eval.DomainLimit}
	for i, e := range s.Expr.Args {
		if s.Endless[i] {
			continue
		}
		v := eval.Numeric(l.Constant(e, s, "a domain"))
		n, fits := v.Int64()
		if !fits || n < -eval.DomainLimit || n > eval.DomainLimit {
			l.Failf(e.Pos, "the end of a range is a whole number within ±10^18")
		}
		ends[i] = n
	}
	return domain{intset.Between(ends[0], ends[1]), coding{like: value.Int(0)}, s.Endless}
}

// endless is what is known of a puzzle's endless unknowns, whatever their size.
type endless struct {
	relaxed *Puzzle               // with only the rules that could bound them
	byRules map[*syntax.Decl]Span // those that the rules do bound
}

func (r recipe) bound(ctx context.Context) (*endless, error) {
	r.options.Manner = lower.Bounding
	relaxed, err := r.load(ctx)
	if err != nil {
		return nil, err
	}
	e := &endless{relaxed: relaxed}
	e.byRules, err = e.spans(ctx, func(*core.Builder) []*core.Node { return nil })
	return e, err
}

// arrays goes through the endless unknowns, each with a variable of it.
func (e *endless) arrays() iter.Seq2[*Array, *core.Node] {
	return func(yield func(*Array, *core.Node) bool) {
		for _, a := range e.relaxed.Arrays {
			if len(a.Vars) > 0 && e.relaxed.Builder.Vars[a.Vars[0]].Node.Large &&
				!yield(a, e.relaxed.Builder.Vars[a.Vars[0]].Node) {
				return
			}
		}
	}
}

// spans returns where the rules, with some more, keep each endless unknown that they bound.
func (e *endless) spans(ctx context.Context, more func(*core.Builder) []*core.Node) (map[*syntax.Decl]Span, error) {
	problem, spans := e.relaxed.Problem(e.relaxed.Clues), map[*syntax.Decl]Span{}
	var intervals []core.Interval
	var feasible bool
	err := problem.Guard(ctx, func() error {
		intervals, feasible = bounds.Of(problem.Vars, append(problem.Roots(), more(problem.Builder)...))
		return nil
	})
	if err != nil {
		return spans, ctx.Err() // numbers too large to reason with only mean no bound
	}
	for a, x := range e.arrays() {
		span := Span{math.MaxInt64, math.MinInt64}
		for _, cell := range a.Vars {
			span = Span{min(span.Lo, intervals[cell].Lo.Int64()), max(span.Hi, intervals[cell].Hi.Int64())}
		}
		if !feasible {
			spans[a.Decl] = widened(x, 1)
		} else if span.Lo >= -eval.DomainLimit && span.Hi <= eval.DomainLimit {
			spans[a.Decl] = span
		}
	}
	return spans, nil
}

// widened returns so many of the values of an endless variable: from its end, or round 0 if it has none.
func widened(x *core.Node, width int64) Span {
	lo, hi := x.Set.Min(), x.Set.Max()
	switch {
	case bounds.IsFinite(x.Lo):
		return Span{lo, min(lo+width-1, hi)}
	case bounds.IsFinite(x.Hi):
		return Span{max(hi-width+1, lo), hi}
	}
	return Span{max(-width/2, lo), min(width/2, hi)}
}

// ranges returns the values to load each endless unknown with. One that is bounded gets
// some beyond its bounds, so that a step or an audit can tell that it takes a rule to keep it there.
func (e *endless) ranges(bounded map[*syntax.Decl]Span, width int64) map[*syntax.Decl]Span {
	ranges := map[*syntax.Decl]Span{}
	for a, x := range e.arrays() {
		span, known := bounded[a.Decl]
		if !known {
			ranges[a.Decl] = widened(x, width)
			continue
		}
		if near := widened(x, 1); bounds.IsFinite(x.Lo) || bounds.IsFinite(x.Hi) {
			span = Span{min(span.Lo, near.Lo), max(span.Hi, near.Hi)}
		}
		margin := max(FirstWidth, span.Hi-span.Lo)
		ranges[a.Decl] = Span{max(span.Lo-margin, x.Set.Min()), min(span.Hi+margin, x.Set.Max())}
	}
	return ranges
}

// Searched is an endless unknown that nothing is known to bound, with the values that it was loaded with.
type Searched struct {
	Decl *syntax.Decl
	Span
	Endless [2]bool // below and above
}

// Unbounded returns the unknowns of which only some values are loaded, so that there may be more solutions.
func (p *Puzzle) Unbounded() (list []Searched) {
	e := p.recipe.endless
	if e == nil {
		return nil
	}
	for a, x := range e.arrays() {
		if _, bounded := e.byRules[a.Decl]; !bounded {
			list = append(list, Searched{
				a.Decl, p.recipe.ranges[a.Decl], [2]bool{!bounds.IsFinite(x.Lo), !bounds.IsFinite(x.Hi)},
			})
		}
	}
	return list
}

// CutShort returns the variables that have been given only some of their endless values.
func (p *Puzzle) CutShort() (vars []int) {
	if e := p.recipe.endless; e != nil {
		for a := range e.arrays() {
			vars = append(vars, a.Vars...)
		}
	}
	return vars
}

// Widened returns the puzzle with so many values for each of Unbounded.
func (p *Puzzle) Widened(ctx context.Context, width int64) (*Puzzle, error) {
	r := p.recipe
	r.ranges = r.endless.ranges(r.endless.byRules, width)
	return r.load(ctx)
}

// BoundedBy returns the puzzle with every value at which its first cost can be as good as
// for some solution, or nil if those are not known to be few.
func (p *Puzzle) BoundedBy(ctx context.Context, solution []int64) (*Puzzle, error) {
	r, objectives := p.recipe, p.recipe.endless.relaxed.Objectives()
	if len(objectives) == 0 {
		return nil, nil
	}
	cost := objectives[0]
	v, err := p.Evaluate(p.NewMachine(ctx), cost.Stmt, solution)
	if err != nil || !value.Flatten(nil, v)[0].IsNumeric() {
		return nil, err
	}
	best := value.Flatten(nil, v)[0].Rat()
	if cost.Stmt.Verb == syntax.Maximize {
		best = new(big.Rat).Neg(best)
	}
	spans, err := r.endless.spans(ctx, func(b *core.Builder) []*core.Node {
		return []*core.Node{b.Le(b.Scale(exact.OfBig(best.Denom()), cost.Num),
			b.Scale(exact.OfBig(best.Num()), cost.Den))}
	})
	if err != nil || len(spans) < len(r.ranges) {
		return nil, err
	}
	r.endless = &endless{r.endless.relaxed, spans}
	had := true
	for d, span := range spans {
		had = had && r.ranges[d].Lo <= span.Lo && span.Hi <= r.ranges[d].Hi
	}
	if had {
		same := *p
		same.recipe = r
		return &same, nil
	}
	r.ranges = r.endless.ranges(spans, FirstWidth)
	return r.load(ctx)
}
