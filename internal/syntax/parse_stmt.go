package syntax

import (
	"slices"

	"github.com/teaser/teaser/internal/text"
	"github.com/teaser/teaser/internal/value"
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
func (p *parser) guardedStatement(nested bool) (s *Stmt) {
	start, depth := p.next, p.depth
	s = &Stmt{Verb: Rule, Pos: p.tokens[start].pos}
	defer func() {
		switch e := recover().(type) {
		case nil:
		case *Error:
			p.errors.Add(p.misspeltVerb(start, e))
			p.resume(start)
			p.depth = depth
			s.salvage(p.tokens[start:p.next])
		default:
			panic(e)
		}
	}()
	p.statement(s)
	if s.End == 0 {
		s.End = p.lastEnd
	}
	if t := p.peek(); t.kind != lineEnd && t.kind != endOfFile && !t.is(";") && (!nested || !t.is("}")) &&
		(s.Verb != Case || !t.is("case")) {
		p.unexpected("the end of the statement")
	}
	return s
}

// brokenVerb marks a statement that could not be read.
const brokenVerb Verb = "broken"

func (s *Stmt) salvage(tokens []token) {
	declares := len(s.Decls) > 0 || s.Verb == Rule && len(tokens) > 1 && tokens[0].isName() && tokens[1].isName()
	s.Decls = nil
	for _, t := range tokens {
		if declares && t.isName() {
			s.Decls = append(s.Decls, &Decl{Word: Word{t.text, t.pos}, broken: true})
		}
	}
	if s.Verb == Letters {
		s.Expr = nil
		return
	}
	s.Verb = brokenVerb
}

var foreignVerbs = map[string]string{
	"var": "find", "int": "find", "constraint": "", "def": "let", "const": "let", "print": "answer", "output": "answer",
	"minimise": "minimize", "maximise": "maximize", "assert": "claim",
}

// misspeltVerb prefers "did you mean `find`?" to a complaint about the second word.
func (p *parser) misspeltVerb(start int, e *Error) *Error {
	first, second := p.tokens[start], p.tokens[start+1]
	if !first.isName() || !second.isName() && second.kind != quoted {
		return e
	}
	near, foreign := foreignVerbs[first.text]
	if !foreign {
		near = text.Nearest(first.text, statementWords)
	} else if near == "" {
		return p.source.Errorf(first.pos, "a rule needs no word in front; leave out `%s`", first.text)
	}
	if near == "" {
		return e
	}
	return p.source.Errorf(first.pos, "`%s` does not begin a statement; did you mean `%s`?", first.text, near)
}

func (p *parser) statement(s *Stmt) {
	t := p.peek()
	if t.kind != word || !slices.Contains(statementWords, t.text) || p.second().is(":") {
		p.label(s)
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
		if p.openBracket(); !p.peek().is(")") {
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
	s.Expr = p.expr()
	if t := p.peek(); t.is("{") {
		if len(s.Decls) > 1 || s.Decls[0].Dims != nil {
			p.failf(t.pos, "a picture draws one array and gives its size, as in `find g in 1..9 { … }`")
		}
		p.picture(s)
	}
}

func (p *parser) picture(s *Stmt) {
	opener := p.take()
	var row []Cell
	for {
		t := p.tokens[p.next]
		switch {
		case t.kind == comment:
			p.failf(t.pos, "`#` cannot stand in a picture; write `_` for a black square, and put comments outside")
		case t.kind == endOfFile || t.kind == word && slices.Contains(statementWords, t.text):
			p.failf(opener.pos, "this picture is never closed; a `}` is missing")
		case t.kind == lineEnd || t.is(";") || t.is("}"):
			if p.take(); len(row) > 0 {
				s.Picture, row = append(s.Picture, row), nil
			}
			if t.is("}") {
				if len(s.Picture) == 0 {
					p.failf(opener.pos, "this picture has no cells")
				}
				return
			}
		case len(row) > 0 && t.pos == p.lastEnd || t.is(".."):
			p.failf(t.pos, "put spaces, and nothing else, between the cells of a picture")
		default:
			row = append(row, p.cell())
		}
	}
}

func (p *parser) cell() Cell {
	t := p.peek()
	c := Cell{Pos: t.pos}
	given := &Expr{Pos: t.pos, At: t.pos, Text: t.text}
	switch {
	case t.is(".") || t.is("_"):
		c.Hole = p.take().text == "_"
		return c
	case t.kind == number:
		given.Value = p.number()
	case t.is("-") && p.second().kind == number && p.second().pos == t.end:
		p.take()
		given.Value = value.Sub(value.Int(0), p.number())
	case t.is("true") || t.is("false"):
		given.Value = value.Bool(p.take().text == "true")
	case t.isName():
		p.take()
		given.Form = Name
	default:
		p.failf(t.pos, "a cell is a name, a number, `.` for an empty one or `_` for a hole, not %s", t.describe())
	}
	given.End, c.Given = p.lastEnd, given
	return c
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
		p.failf(t.pos, "expected %s, but found %s%s", purpose, t.describe(), text.Suggest(t.text, words))
	}
	return p.take().text
}

func (p *parser) expectation(s *Stmt) {
	s.Text = p.oneOf("`solutions`, `classes`, `group`, `answer` or `answers`", "solutions", "classes", "group", "answer", "answers")
	if s.Text == "answer" || s.Text == "answers" {
		s.Expr = p.tuple(s.Text == "answers")
	} else {
		s.Expr = p.expr()
	}
}

// step parses claim, cases, case and wlog.
func (p *parser) step(s *Stmt) {
	switch s.Verb {
	case Claim:
		p.possible(s)
		p.label(s)
		p.possible(s)
	case Cases:
		if p.peek().isName() {
			s.Label = p.name("a label")
		}
	}
	if s.Verb != Cases {
		s.Expr = p.condition()
	}
	if t := p.peek(); p.accept("by") {
		if s.Possible || s.Verb == Wlog || s.Verb == Case {
			p.failf(t.pos, "only a plain `claim` or a `cases` can cite reasons with `by`")
		}
		s.By = p.names("a label")
	}
	s.End = p.lastEnd
	if s.Verb != Case && p.accept("expect") {
		s.Expected = p.oneOf("`false`, `gap` or `unsupported`", "false", "gap", "unsupported")
	}
	if s.Verb == Cases || s.Verb == Case {
		p.skipTo("{")
		opener := p.peek()
		p.require("{", "to open the block")
		p.enter(opener.pos)
		s.Body = p.block(true)
		p.depth--
		if !p.peek().is("}") {
			p.failf(opener.pos, "this block is never closed; a `}` is missing")
		}
		p.take()
	}
}

// possible takes the word, unless it is being used as a name or a label.
func (p *parser) possible(s *Stmt) {
	after := p.second()
	_, infix := levels[after.text]
	if !s.Possible && p.peek().is("possible") && !after.is(":") && !after.is("by") && (!infix || after.is("-")) &&
		after.kind != lineEnd && after.kind != endOfFile {
		p.take()
		s.Possible = true
	}
}
