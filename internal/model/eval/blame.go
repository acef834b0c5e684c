package eval

import (
	"fmt"
	"strings"

	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
)

// Workings says why a statement's condition is false under the assignment: it
// finds the first part that fails and works out that part's sides.
func (m *Machine) Workings(s *syntax.Stmt) (text string, err error) {
	defer m.catch(&err)
	m.Start(m.ctx, maxSteps)
	return m.blame(s.Expr, make(frame, s.Frame)), nil
}

func (m *Machine) blame(e *syntax.Expr, locals frame) string {
	switch {
	case e.Form == syntax.Literal:
		return ""
	case e.Form == syntax.Name && e.Decl != nil && e.Decl.Role == syntax.Let:
		return m.blame(e.Decl.Body, make(frame, e.Decl.Frame))
	case e.Form == syntax.Binary && e.Text == "and" && !m.truth(e.Args[0], locals):
		return m.blame(e.Args[0], locals)
	case e.Form == syntax.Binary && (e.Text == "and" || e.Text == "implies"):
		return m.blame(e.Args[1], locals)
	case e.Form == syntax.Binary && e.Text == "or":
		return m.blame(e.Args[0], locals) + "; " + m.blame(e.Args[1], locals)
	case e.Form == syntax.Chain:
		sides := m.each(e.Args, locals)
		for i, op := range e.Ops {
			if !m.relation(e, op, sides[i], sides[i+1]) {
				return m.sides(e.Args[i:i+2], locals)
			}
		}
	case e.Form == syntax.Call && (e.Text == "all" || e.Text == syntax.ForAll) &&
		e.Args[0].Form == syntax.Comprehension:
		each, found := e.Args[0], ""
		m.loop(each.Clauses, locals, func() {
			if body := m.eval(each.Args[0], locals); found == "" && body.Kind() == value.Truth && !body.IsTrue() {
				found = "for " + loopValues(each.Clauses, locals) + ": " + m.blame(each.Args[0], locals)
			}
		})
		if found != "" {
			return found
		}
	case e.Form == syntax.Unary || e.Form == syntax.Name || e.Form == syntax.Index:
		return m.sides([]*syntax.Expr{e}, locals)
	}
	return m.sides(telling(e), locals)
}

// telling returns the arguments of a condition that are worth working out.
func telling(e *syntax.Expr) []*syntax.Expr {
	if e.Form == syntax.Binary && e.Text == "divides" && e.Args[0].Form == syntax.Literal {
		return e.Args[1:]
	}
	return e.Args
}

func loopValues(clauses []syntax.Clause, locals frame) string {
	var parts []string
	for _, c := range clauses {
		for i, name := range c.Names {
			parts = append(parts, fmt.Sprintf("%s = %v", name.Text, locals[c.Slot+i]))
		}
	}
	return strings.Join(parts, ", ")
}

func (m *Machine) sides(list []*syntax.Expr, locals frame) string {
	var parts []string
	written := ""
	for _, e := range list {
		v, text := m.eval(e, locals), syntax.Printer{}.Print(e)
		if _, _, isRange := v.Range(); isRange || e.Form == syntax.SetOf && text == v.String() {
			continue
		}
		if worked := v.String(); worked != text {
			parts = append(parts, text+" is "+worked)
		} else {
			written = text
		}
	}
	if len(parts) == 1 && written != "" && len(written) < 20 {
		return parts[0] + ", against " + written
	}
	return strings.Join(parts, ", and ")
}
