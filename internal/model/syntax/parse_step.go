package syntax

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
	if s.Verb == Case {
		s.Expr = p.headExpr(p.condition)
	} else if s.Verb != Cases {
		s.Expr = p.condition()
	}
	p.citations(s)
	s.End = p.lastEnd
	if s.Verb != Case && p.accept("expect") {
		s.Expected = p.oneOf("`false`, `gap`, `unsupported` or `leap`", "false", "gap", "unsupported", "leap")
	}
	if s.Verb == Cases || s.Verb == Case {
		p.body(s)
	}
}

func (p *parser) citations(s *Stmt) {
	t := p.peek()
	switch {
	case t.is("after") && s.Possible:
		p.take()
		s.After = p.name("the label of a `keep`, `minimize` or `maximize`")
	case t.is("after") && s.Verb == Claim:
		p.failf(t.pos, "only a `claim possible` takes `after`; a claim cites a stage with `by`")
	case t.is("by") && (s.Possible || s.Verb == Wlog || s.Verb == Case):
		p.failf(t.pos, "only a plain `claim` or a `cases` can cite reasons with `by`")
	case p.accept("by"):
		s.By = []Word{}
		for more := true; more; more = p.accept(",") {
			if p.peek().is(string(Symmetry)) {
				p.take()
				s.Similarly = true
			} else {
				s.By = append(s.By, p.name("a label"))
			}
		}
		if len(s.By) == 0 {
			p.failf(t.pos, "`symmetry` cites the images of other things, as in `by above, symmetry`")
		}
	}
}

func (p *parser) body(s *Stmt) {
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

// unreservedStep parses a `suppose` or an `otherwise`, unless the word is being used as a name or a label.
func (p *parser) unreservedStep(s *Stmt) bool {
	t, after := p.peek(), p.second()
	switch {
	case t.is("otherwise") && after.is("{"):
		p.take()
		s.Verb, s.Otherwise, s.End = Case, true, p.lastEnd
		p.body(s)
	case t.is("suppose") && p.isSupposition():
		p.take()
		s.Verb, s.Supposes = Cases, true
		p.label(s)
		supposed := &Stmt{Verb: Case, Pos: s.Pos, Expr: p.headExpr(p.condition)}
		s.End, supposed.End = p.lastEnd, p.lastEnd
		s.Body = []*Stmt{supposed, {Verb: Case, Otherwise: true, Pos: s.End, End: s.End}}
		p.body(supposed)
	default:
		return false
	}
	return true
}

// isSupposition reports whether the next word opens a block. Where it is a name, an operator or a bracket comes next,
// and no `{` comes straight after an operand.
func (p *parser) isSupposition() bool {
	rest := p.tokens[p.next+1:]
	_, infix := levels[rest[0].text]
	if (rest[0].kind == word || rest[0].kind == number) && !infix && !rest[0].is("for") &&
		(!rest[0].is("not") || !rest[1].is("in")) {
		return true
	}
	for i, depth := 0, 0; rest[i].kind != endOfFile && (depth > 0 || rest[i].kind != lineEnd && !rest[i].is(";")); i++ {
		t := rest[i]
		if t.is("(") || t.is("[") || t.is("{") {
			depth++
		} else if t.is(")") || t.is("]") || t.is("}") {
			depth--
		}
		endsOperand := t.kind == number || t.is(")") || t.is("]") || t.is("}") || t.is("true") || t.is("false") ||
			t.isName() && !t.is("ways") && !t.is("answers")
		if depth == 0 && endsOperand && rest[i+1].is("{") {
			return true
		}
	}
	return false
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
