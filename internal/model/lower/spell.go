package lower

import (
	"slices"

	"github.com/teaser/teaser/internal/model/eval"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
)

// written is an expression with the values of the loop names and arguments round it.
type written struct {
	expr   *syntax.Expr
	locals frame
}

// speller writes one such expression with those values filled in.
type speller struct {
	*Lowerer
	written
	name   func(variable int) string
	inner  int // the first slot that a loop within the expression binds
	failed bool
}

// spell returns the text of an expression, unless some value in it cannot be written.
func (l *Lowerer) spell(w written, name func(int) string) (text string, ok bool) {
	s := &speller{Lowerer: l, written: w, name: name, inner: firstBound(w)}
	text = syntax.Printer{Replace: s.replace}.Print(w.expr)
	return text, !s.failed
}

func firstBound(w written) int {
	first := len(w.locals)
	w.expr.Walk(func(e *syntax.Expr) {
		for _, c := range e.Clauses {
			if len(c.Names) > 0 {
				first = min(first, c.Slot)
			}
		}
	})
	return first
}

func isLocal(e *syntax.Expr) bool { return e.Form == syntax.Name && e.Decl == nil && e.Slot >= 0 }

func (s *speller) replace(e *syntax.Expr) *syntax.Expr {
	switch {
	case isLocal(e) && e.Slot < s.inner:
		return s.value(s.locals[e.Slot])
	case e.Form == syntax.Name && e.Decl != nil && e.Decl.Role == syntax.Param:
		return s.value(s.names[e.Decl.Serial])
	}
	if v, plain := s.folded(e); plain {
		return s.value(v)
	}
	s.failed = s.failed || e.Form == syntax.Within
	out := *e
	out.Args = make([]*syntax.Expr, len(e.Args))
	for i, arg := range e.Args {
		out.Args[i] = s.replace(arg)
	}
	return tidy(&out)
}

func (s *speller) value(v value.Value) *syntax.Expr {
	if x, isVariable := s.Variable(v); isVariable {
		return syntax.Verbatim(s.name(x))
	} else if e := s.traced(v); e != nil {
		return e
	} else if v.Kind() != value.List {
		s.failed = s.failed || !v.IsConstant()
		return &syntax.Expr{Value: v}
	}
	s.failed = s.failed || v.Keys() != nil || len(v.Members()) != int(v.Width())
	list := &syntax.Expr{Form: syntax.ListOf}
	for _, item := range v.Items() {
		list.Args = append(list.Args, s.value(item))
	}
	return list
}

// traced returns the expression that gave a value, or the name that it has, if the lowerer keeps those.
func (s *speller) traced(v value.Value) *syntax.Expr {
	if s.tracing == nil {
		return nil
	} else if from, known := s.tracing.origins[v.Ordinal()]; known && v.Kind() == value.Pending {
		other := &speller{Lowerer: s.Lowerer, written: from, name: s.name, inner: firstBound(from)}
		e := other.replace(from.expr)
		if hasLoops := other.inner < len(from.locals); hasLoops { // their clauses are filled in as they are printed
			text := syntax.Printer{Replace: other.replace}.Print(from.expr)
			if e.Form != syntax.Call {
				text = "(" + text + ")"
			}
			e = syntax.Verbatim(text)
		}
		s.failed = s.failed || other.failed
		return e
	}
	for _, d := range s.program.File.Decls {
		if v.Kind() == value.List && s.known[d.Serial] && s.names[d.Serial] == v {
			return syntax.Verbatim(d.Text)
		}
	}
	return nil
}

// folded returns the value of a part that the loop names make a constant or one unknown, as `g[i, 5 - i]` is.
func (s *speller) folded(e *syntax.Expr) (v value.Value, plain bool) {
	if s.tracing == nil || e == s.expr || len(e.Args) == 0 || e.Form == syntax.Comprehension {
		return v, false
	}
	outer, inner := false, false
	e.Walk(func(part *syntax.Expr) {
		outer, inner = outer || isLocal(part), inner || isLocal(part) && part.Slot >= s.inner
	})
	if !outer || inner {
		return v, false
	}
	v, lowered := s.again(written{e, s.locals})
	_, isVariable := s.Variable(v)
	return v, lowered && (isVariable || v.IsNumeric() || v.Kind() == value.Symbol || v.Kind() == value.Truth)
}

// tidy writes sum([a, b]) as a + b, g[[1, 2]] as g[1, 2], and 2 + 1 as 3.
func tidy(e *syntax.Expr) *syntax.Expr {
	switch {
	case e.Form == syntax.Call && e.Decl == nil && e.Text == "sum" && len(e.Args) == 1:
		items := e.Args[0].Args
		if e.Args[0].Form == syntax.ListOf && len(items) > 1 &&
			!slices.ContainsFunc(items, func(item *syntax.Expr) bool { return item.Slot >= 0 }) {
			return &syntax.Expr{Form: syntax.Terms, Args: items, Ops: slices.Repeat([]string{"+"}, len(items)-1)}
		}
	case e.Form == syntax.Index && len(e.Args) == 2 && e.Args[1].Form == syntax.ListOf:
		e.Args = append(e.Args[:1], e.Args[1].Args...)
	case e.Form == syntax.Terms && !slices.ContainsFunc(e.Args, func(a *syntax.Expr) bool {
		return a.Form != syntax.Literal || !a.Value.IsNumeric()
	}):
		total := e.Args[0].Value
		for i, op := range e.Ops {
			total = eval.Arithmetic(op, total, e.Args[i+1].Value)
		}
		return &syntax.Expr{Value: total}
	}
	return e
}

// Spelling returns how a value was written, if the lowerer has been tracing and that can be said.
// Unless it is a truth, the text can stand on one side of a comparison.
func (l *Lowerer) Spelling(v value.Value, name func(int) string) (text string, ok bool) {
	s := &speller{Lowerer: l, name: name}
	e := s.value(v)
	if text = (syntax.Printer{}).Print(e); e.Form == syntax.If {
		text = "(" + text + ")"
	}
	return text, !s.failed
}
