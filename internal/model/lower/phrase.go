package lower

import (
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
)

// Phrase is part of a statement as a person reads it, with its loop names and arguments filled in.
type Phrase struct {
	Text string
	// Ratio is its value, and Like a constant of its sort. Num is nil unless it is a number, a truth or a symbol.
	Ratio
	Like value.Value
	// Fixed says that it depends on no unknown.
	Fixed bool
	// Ops has the operators between Args, or else the one operator or built-in function that is applied to them.
	Ops  []string
	Args []*Phrase
	Body *Phrase // of a let
	// Digits has those of a numeral or a `number`, from the left.
	Digits []*core.Node
	// Named has, for a whole condition, the numerals, lets and calls of the puzzle's functions that it reads.
	Named []*Phrase
	// Indexes has, for a whole condition, the loop names round it that stand for whole numbers.
	Indexes []Index
}

// Index is a loop name with its value.
type Index struct {
	Name  string
	Value int64
}

// Whole returns the node of a phrase that is always a whole number, a truth or a symbol, and otherwise nil.
func (p *Phrase) Whole() *core.Node {
	if p.Num == nil || !p.Den.Is(1) || !p.Defined.Is(1) {
		return nil
	}
	return p.Num
}

// Is reports whether the phrase applies one of some operators or functions to so many arguments.
func (p *Phrase) Is(args int, ops ...string) bool {
	return len(p.Args) == args && len(p.Ops) == 1 && slices.Contains(ops, p.Ops[0])
}

// tracing is what a lowerer keeps for the sake of phrases.
type tracing struct {
	origins  map[int64]written // by pending value
	numerals map[*core.Node][]*core.Node
	limit    int // on all work, past which nothing more is lowered again
}

// Trace makes the lowerer remember how each value was written, which Phrases needs.
func (l *Lowerer) Trace() {
	l.tracing = &tracing{origins: map[int64]written{}, numerals: map[*core.Node][]*core.Node{}}
}

// trace notes the expression that has just made a value. The outermost name for it wins.
func (l *Lowerer) trace(e *syntax.Expr, locals frame, v value.Value) {
	if _, known := l.tracing.origins[v.Ordinal()]; !known || e.Decl != nil {
		l.tracing.origins[v.Ordinal()] = written{e, slices.Clone(locals)}
	}
}

// veil returns what stands for a value, if it is a carry or a named quotient and those are to be opaque.
func (l *Lowerer) veil(e *syntax.Expr, locals frame, v value.Value) value.Value {
	isCall := func(e *syntax.Expr, name string) bool {
		return e.Form == syntax.Call && e.Decl == nil && e.Text == name
	}
	named := e.Form == syntax.Name && e.Decl != nil && e.Decl.Role == syntax.Let
	isQuotient := named && (e.Decl.Body.Text == "div" || isCall(e.Decl.Body, "floor"))
	isSum := named && l.OpaqueSums && (e.Decl.Body.Form == syntax.Terms || isCall(e.Decl.Body, "sum"))
	if l.Opaque == nil || !isCall(e, "carry") && !isQuotient && !isSum {
		return v
	}
	t := l.view(v)
	if t.sort != number || t.den != l.yes || t.def != l.yes || t.num.Large || t.num.Op == core.Const ||
		t.num.Op == core.Var {
		return v
	}
	return l.Opaque(t.num, func(name func(int) string) string {
		text, _ := l.spell(written{e, locals}, name)
		return text
	})
}

// again lowers part of what has been lowered, and reports whether that has a value alone.
func (l *Lowerer) again(w written) (v value.Value, lowered bool) {
	if l.tracing.limit == 0 {
		l.tracing.limit = min(l.Work+max(l.Work, MaxWork/4), 2*MaxWork)
	}
	if l.Work > l.tracing.limit {
		return v, false
	}
	sides := len(l.Sides)
	err := l.Try(w.expr.Pos, func() {
		lowered = l.attempt(amply, func() { v = l.eval(w.expr, slices.Clone(w.locals)) })
	})
	l.Sides = l.Sides[:sides]
	return v, lowered && err == nil && v.Kind() != value.Undefined
}

// Phrases returns the simplest conditions that together make a part of a rule.
func (l *Lowerer) Phrases(part Part, name func(int) string) []*Phrase {
	whole := &Phrase{Text: part.Text(name), Ratio: Ratio{part.Node, l.yes, l.yes}, Like: value.Bool(true)}
	if part.from.expr == nil || slices.ContainsFunc(core.Conjuncts(part.Node), (*core.Node).IsComputed) {
		return []*Phrase{whole}
	}
	var phrases []*Phrase
	var nodes []*core.Node
	for _, w := range l.conditions(part.from) {
		p := l.phrase(w, name, maxPhraseDepth)
		if p.Num == nil || !p.Num.IsTruth() {
			return []*Phrase{whole}
		}
		p.Ratio = Ratio{l.And(p.Defined, p.Num), l.yes, l.yes}
		if p.Text == "" {
			p.Text = whole.Text
		}
		p.Named, p.Indexes = l.named(w, name), indexes(part.from)
		phrases, nodes = append(phrases, p), append(nodes, p.Num)
	}
	if len(phrases) == 1 { // a whole rule may be written out more briefly than the same words within one
		phrases[0].Ratio = whole.Ratio
	}
	if len(phrases) == 1 || l.And(nodes...) == part.Node {
		return phrases
	}
	whole.Named = l.named(part.from, name)
	return []*Phrase{whole}
}

// PartOf returns the condition of a statement other than a rule as a part.
func (l *Lowerer) PartOf(s *syntax.Stmt) Part {
	text := func(func(int) string) string { return l.source.Slice(s.Expr.Pos, s.Expr.End) }
	return Part{l.Condition(s), text, written{s.Expr, make(frame, s.Frame)}}
}

// maxPhraseDepth reaches the numerals in `A - B = 4 * C`, and in most arithmetic that is worth reading.
const maxPhraseDepth = 6

// conditions splits a truth at each `and`, `all` and link of a chain, and within the names that stand for those.
func (l *Lowerer) conditions(w written) (list []written) {
	e := w.expr
	switch {
	case e.Form == syntax.Binary && e.Text == "and":
		return append(l.conditions(written{e.Args[0], w.locals}), l.conditions(written{e.Args[1], w.locals})...)
	case e.Form == syntax.Chain && len(e.Ops) > 1 && !slices.Contains(e.Ops, "="):
		for i := range e.Ops {
			link := *e
			link.Args, link.Ops = e.Args[i:i+2], e.Ops[i:i+1]
			list = append(list, written{&link, w.locals})
		}
	case isForAll(e):
		list = l.eachPass(written{e.Args[0], w.locals})
	case e.Form == syntax.Call && e.Decl != nil && e.Decl.Recursion == nil:
		list = l.inFunction(w)
	}
	if list == nil {
		return []written{w}
	}
	return list
}

func (l *Lowerer) eachPass(w written) (list []written) {
	locals, state := slices.Clone(w.locals), &looping{}
	var passes []written
	state.body = func(*core.Node) { passes = append(passes, written{w.expr.Args[0], slices.Clone(locals)}) }
	err := l.Try(w.expr.Pos, func() { l.loop(state, w.expr.Clauses, locals, l.yes) })
	if err != nil || state.varying || state.fault != nil || len(state.defs) > 0 {
		return nil
	}
	for _, pass := range passes {
		list = append(list, l.conditions(pass)...)
	}
	return list
}

// inFunction splits the body of a call. A body that does not split reads better as the call.
func (l *Lowerer) inFunction(w written) []written {
	locals := make(frame, w.expr.Decl.Frame)
	for i, arg := range w.expr.Args {
		var lowered bool
		if locals[i], lowered = l.again(written{arg, w.locals}); !lowered {
			return nil
		}
	}
	if list := l.conditions(written{w.expr.Decl.Body, locals}); len(list) > 1 {
		return list
	}
	return nil
}

func (l *Lowerer) phrase(w written, name func(int) string, depth int) *Phrase {
	p, e := &Phrase{}, w.expr
	if text, ok := l.spell(w, name); ok {
		p.Text = text
	}
	v, lowered := l.again(w)
	p.Fixed = lowered && v.IsConstant()
	if lowered && l.view(v).isScalar() {
		t := l.view(v)
		p.Ratio, p.Like, p.Digits = Ratio{t.num, t.den, t.def}, t.like(), l.tracing.numerals[t.num]
		if t.sort == truth {
			p.Like = value.Bool(true)
		}
	}
	switch {
	case depth == 0:
		return p
	case e.Form == syntax.Name && e.Decl != nil && e.Decl.Role == syntax.Let && p.Num != nil && !p.Fixed:
		p.Body = l.phrase(written{e.Decl.Body, make(frame, e.Decl.Frame)}, name, depth-1)
		return p
	case e.Form == syntax.Terms || e.Form == syntax.Chain:
		p.Ops = e.Ops
	case e.Form == syntax.Binary || e.Form == syntax.Unary || e.Form == syntax.Call && e.Decl == nil:
		p.Ops = []string{e.Text}
	default:
		return p
	}
	for _, arg := range e.Args {
		p.Args = append(p.Args, l.phrase(written{arg, w.locals}, name, depth-1))
	}
	return p
}

func (l *Lowerer) named(w written, name func(int) string) (list []*Phrase) {
	inner := firstBound(w)
	w.expr.Walk(func(e *syntax.Expr) {
		isName := e.Form == syntax.Numeral || isLocal(e) || e.Form == syntax.Index ||
			e.Decl != nil && (e.Decl.Role == syntax.Let || e.Decl.Role == syntax.Function) ||
			e.Form == syntax.Call && e.Text == "number"
		e.Walk(func(part *syntax.Expr) { isName = isName && (!isLocal(part) || part.Slot < inner) })
		if !isName || e == w.expr {
			return
		}
		p := l.phrase(written{e, w.locals}, name, 0)
		if p.Num != nil && p.Num.Op != core.Var && p.Num.Op != core.Const && p.Text != "" &&
			!slices.ContainsFunc(list, func(q *Phrase) bool { return q.Num == p.Num }) {
			list = append(list, p)
		}
	})
	return list
}

func indexes(w written) (list []Index) {
	inner := firstBound(w)
	found := make([]Index, inner)
	w.expr.Walk(func(e *syntax.Expr) {
		if isLocal(e) && e.Slot < inner && w.locals[e.Slot].Kind() == value.Number {
			if n, whole := w.locals[e.Slot].Int64(); whole {
				found[e.Slot] = Index{e.Text, n}
			}
		}
	})
	return slices.DeleteFunc(found, func(i Index) bool { return i.Name == "" })
}
