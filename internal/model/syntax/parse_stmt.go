package syntax

import (
	"slices"

	"github.com/teaser/teaser/internal/model/spelling"
)

// block parses statements to the end of the text, or to a `}` if nested.
func (p *parser) block(nested bool) []*Stmt {
	var list []*Stmt
	for !p.errors.Full() {
		switch t := p.tokens[p.next]; {
		case t.kind == lineEnd || t.kind == comment || t.is(";"):
			p.next++
		case t.kind == endOfFile || nested && t.is("}"):
			return list
		default:
			list = append(list, p.guardedStatement(nested))
		}
	}
	return list
}

// guardedStatement returns what it could read of a faulty statement, so that the
// names it declares are not reported as missing.
func (p *parser) guardedStatement(nested bool) *Stmt {
	start, depth := p.next, p.depth
	s := &Stmt{Verb: Rule, Pos: p.tokens[start].pos}
	if err := p.try(func() { p.wholeStatement(s, nested) }); err != nil {
		p.errors.Add(p.misspeltVerb(start, err))
		p.resume(start)
		p.depth = depth
		s.salvage(p.tokens[start:p.next])
	}
	return s
}

func (p *parser) wholeStatement(s *Stmt, nested bool) {
	p.statement(s)
	if s.End == 0 {
		s.End = p.lastEnd
	}
	t := p.peek()
	ended := t.kind == lineEnd || t.kind == endOfFile || t.is(";") || nested && t.is("}") ||
		s.Verb == Case && (t.is("case") || t.is("otherwise"))
	if !ended {
		p.unexpected("the end of the statement")
	}
}

func (p *parser) statement(s *Stmt) {
	if p.unreservedStep(s) || p.drawing(s) {
		return
	}
	p.label(s)
	t := p.peek()
	isStage := t.is(string(Keep)) || t.is(string(Minimize)) || t.is(string(Maximize))
	if t.kind != word || !slices.Contains(statementWords, t.text) || s.Label.Text != "" && !isStage {
		s.Expr = p.condition()
		return
	}
	s.Verb = Verb(p.take().text)
	switch s.Verb {
	case Title, Credit:
		if p.peek().kind != quoted {
			p.failf(p.peek().pos, "expected text in quotation marks, as in `%s \"…\"`", s.Verb)
		}
		s.Text = p.take().text
	case SetParam, Define:
		p.definition(s)
	case Enum:
		s.declare(p.name("the name of an enum"), EnumName)
		p.require("=", "before the symbols, as in `enum colour = red, blue`")
		for _, w := range p.names("a symbol") {
			s.declare(w, EnumSymbol)
		}
	case Find, Helper:
		p.unknowns(s)
	case Letters:
		if p.accept("base") {
			s.Base = p.binary(levelAdd)
		}
		if p.accept("in") {
			s.Expr = p.expr()
		}
	case Minimize, Maximize:
		s.Expr = p.expr()
	case Keep:
		s.Expr = p.condition()
	case Answer:
		s.Expr = p.tuple(false)
	case Symmetry:
		p.generators(s)
	case Expect:
		p.expectation(s)
	default:
		p.step(s)
	}
}

func (s *Stmt) declare(w Word, role Role) *Decl {
	d := &Decl{Word: w, Role: role}
	s.Decls = append(s.Decls, d)
	return d
}

func (p *parser) label(s *Stmt) {
	if p.peek().kind == word && p.second().is(":") {
		s.Label = p.name("a label")
		p.accept(":")
	}
}

func (p *parser) definition(s *Stmt) {
	d := s.declare(p.name("a name"), Let)
	switch {
	case s.Verb == SetParam:
		d.Role = Param
	case p.peek().is("("):
		d.Role = Function
		p.openBracket()
		if !p.peek().is(")") {
			d.Params = p.names("the name of an argument")
		}
		p.closeBracket(")")
	default:
		d.Dims = p.dimensions()
	}
	p.require("=", "after the name")
	d.Body = p.expr()
	if p.peek().is("for") {
		p.failf(p.peek().pos, "put square brackets round this to make a list, or `all(…)` to make a condition")
	}
}

func (p *parser) dimensions() []*Expr {
	if !p.peek().is("[") {
		return nil
	}
	p.openBracket()
	dims := p.exprs()
	p.closeBracket("]")
	return dims
}

func (p *parser) unknowns(s *Stmt) {
	for more := true; more; more = p.accept(",") {
		d := s.declare(p.name("the name of an unknown"), Unknown)
		d.Dims = p.dimensions()
	}
	p.require("in", "and the values it may take, as in `find x in 1..9`")
	s.Expr = p.headExpr(p.expr)
	if t := p.peek(); t.is("{") {
		switch {
		case len(s.Decls) > 1:
			p.failf(t.pos, "a picture draws one array, as in `find g in 1..9 { … }`")
		case s.Decls[0].Dims != nil:
			p.pasted(s)
		default:
			p.picture(s)
		}
	}
}

// tuple parses `a, b` as the list [a, b], and `a` as itself unless always is set.
func (p *parser) tuple(always bool) *Expr {
	items := p.exprs()
	if len(items) == 1 && !always {
		return items[0]
	}
	return &Expr{Form: ListOf, Pos: items[0].Pos, At: items[0].Pos, End: p.lastEnd, Args: items}
}

func (p *parser) generators(s *Stmt) {
	for more := true; more; more = p.accept(",") {
		run := []*Expr{p.expr()}
		for p.accept("then") {
			run = append(run, p.expr())
		}
		s.Moves = append(s.Moves, run)
	}
}

func (p *parser) oneOf(purpose string, words ...string) string {
	t := p.peek()
	if t.kind != word || !slices.Contains(words, t.text) {
		p.failf(t.pos, "expected %s, but found %s%s", purpose, t.describe(), spelling.Suggest(t.text, words))
	}
	return p.take().text
}

func (p *parser) expectation(s *Stmt) {
	s.Text = p.oneOf("`solutions`, `classes`, `group`, `answer`, `answers` or `solvable`",
		"solutions", "classes", "group", "answer", "answers", Solvable)
	switch s.Text {
	case Solvable:
	case "answer", "answers":
		s.Expr = p.tuple(s.Text == "answers")
	default:
		p.counting = true
		s.Expr = p.expr()
		p.counting = false
	}
}

// Solvable is the one `expect` that gives no value.
const Solvable = "solvable"
