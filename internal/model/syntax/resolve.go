package syntax

import (
	"slices"
	"strings"
)

type resolver struct {
	file    *File
	arity   map[string][2]int
	errors  Errors
	globals map[string]*Decl
	labels  map[string]*Stmt
	locals  []string // loop names and arguments in scope, by slot
	frame   int      // the most slots in use so far
	current *Stmt
	letters *Stmt
	leading map[*Decl]bool
	inCase  bool
	above   *Stmt // the step before, in this block
	wlog    bool  // one is in force
	stmts   []*Stmt
	varies  bool    // something in the current statement may depend on unknowns
	hosts   []*Expr // the inner puzzles met so far, at any depth
	// For an inner puzzle, host is its expression, and outer what is resolving that.
	host  *Expr
	outer *resolver
}

func newResolver(file *File, arity map[string][2]int, errors Errors) *resolver {
	return &resolver{
		file: file, arity: arity, errors: errors, stmts: file.Stmts,
		globals: map[string]*Decl{}, labels: map[string]*Stmt{}, leading: map[*Decl]bool{},
	}
}

func (r *resolver) errorf(at Pos, format string, args ...any) {
	if !r.errors.Full() {
		r.errors.Add(r.file.Source.Errorf(at, format, args...))
	}
}

func (r *resolver) run() {
	seen := map[Verb]*Stmt{}
	for _, s := range r.stmts {
		if s.Verb == Rule || s.Verb == brokenVerb || s.IsStage() {
			r.declareLabel(s)
		}
		if first := seen[s.Verb]; first != nil && slices.Contains([]Verb{Answer, Letters, Title, Credit}, s.Verb) {
			r.errorf(s.Pos, "a puzzle has one `%s`, and there is one on %s", s.Verb, r.file.Source.Cite(first.Pos))
		}
		seen[s.Verb] = s
	}
	for _, s := range r.stmts {
		r.statement(s)
	}
	if r.letters != nil {
		slices.SortFunc(r.letters.Decls, func(a, b *Decl) int { return strings.Compare(a.Text, b.Text) })
	}
}

func (r *resolver) register(d *Decl) {
	d.Serial, d.Varies = len(r.file.Decls), d.Varies || d.Role == Unknown || d.Role == CellName
	if r.host != nil {
		d.owner = r.host.Inner
	}
	r.file.Decls = append(r.file.Decls, d)
}

func (r *resolver) declare(d *Decl) {
	r.register(d)
	old := r.globals[d.Text]
	switch {
	case old == nil || old.broken:
		r.globals[d.Text] = d
	case d.broken:
	case old.Role == Booleans:
		r.errorf(d.Pos, "`bool` is the domain of true and false; choose another name")
	default:
		r.errorf(d.Pos, "`%s` is already declared, on %s", d.Text, r.file.Source.Cite(old.Pos))
	}
}

func (r *resolver) statement(s *Stmt) {
	r.current, r.frame, r.varies = s, 0, false
	if s.Verb == Find || s.Verb == Helper {
		r.endless(s)
	}
	switch s.Verb {
	case brokenVerb, Enum:
	case SetParam, Define:
		d := s.Decls[0]
		r.exprs(d.Dims)
		r.bind(d.Params)
		r.expr(d.Body)
		r.locals, d.Frame, d.Recursion, d.Varies = nil, r.frame, recursionOf(d), r.varies
	case Symmetry:
		for _, run := range s.Moves {
			for _, move := range run {
				r.generator(move, len(run) > 1)
			}
		}
	case Draw:
		r.drawing(s)
	case Claim, Cases, Case, Wlog:
		r.step(s)
		return
	default:
		for _, d := range s.Decls {
			r.exprs(d.Dims)
		}
		r.exprs(slices.DeleteFunc([]*Expr{s.Base, s.Expr}, func(e *Expr) bool { return e == nil }))
	}
	s.Frame = r.frame
	if s.Verb == Letters {
		r.letters = s
		return
	}
	for _, d := range s.Decls {
		r.declare(d)
	}
	if s.Verb != brokenVerb {
		r.pictureNames(s)
	}
}

func (r *resolver) pictureNames(s *Stmt) {
	for _, row := range s.Picture {
		for i := range row {
			c := &row[i]
			switch {
			case c.Given == nil || c.Given.Form != Name:
			case r.globals[c.Given.Text] == s.Decls[0]:
				r.errorf(c.Pos, "`%s` names the whole picture, so it cannot name a cell too", c.Given.Text)
			case r.lookup(c.Given.Text) != nil || r.isOuterLocal(c.Given.Text) ||
				r.letters != nil && isPlainCapitals(c.Given.Text):
				r.expr(c.Given)
			default:
				c.Names, c.Given = &Decl{Word: Word{c.Given.Text, c.Pos}, Role: CellName}, nil
				r.declare(c.Names)
			}
		}
	}
}

func (r *resolver) bind(names []Word) {
	for i, w := range names {
		if w.Text != "_" && slices.ContainsFunc(names[:i], func(o Word) bool { return o.Text == w.Text }) {
			r.errorf(w.Pos, "`%s` is named twice here", w.Text)
		}
		r.locals = append(r.locals, w.Text)
	}
	r.frame = max(r.frame, len(r.locals))
}

func (r *resolver) exprs(list []*Expr) {
	for _, e := range list {
		r.expr(e)
	}
}

func (r *resolver) expr(e *Expr) {
	if r.errors.Full() {
		return
	}
	outer := len(r.locals)
	switch e.Form {
	case Name:
		r.name(e)
	case Numeral:
		r.numeral(e)
	case Call:
		r.call(e)
	case Within:
		r.inner(e)
		return
	case Binary:
		r.current.Surveys = r.current.Surveys || e.Text == "determines"
		if e.Text == "determines" && r.current.Verb != Keep {
			r.errorf(e.At, "`determines` can stand only in a `keep` statement, written out there")
		}
	case Comprehension:
		for i := range e.Clauses {
			c := &e.Clauses[i]
			r.expr(c.Expr)
			c.Slot = len(r.locals)
			r.bind(c.Names)
		}
	}
	r.exprs(e.Args)
	r.locals = r.locals[:outer]
	if e.Form == Chain {
		noteCompared(e)
	}
}

func (r *resolver) name(e *Expr) {
	for slot, local := range slices.Backward(r.locals) {
		if local == e.Text {
			e.Slot = slot
			return
		}
	}
	if r.isOuterLocal(e.Text) {
		r.borrow(e)
		return
	}
	e.Decl = r.lookup(e.Text)
	_, builtin := r.arity[e.Text]
	switch {
	case e.Decl != nil && e.Decl.Role == Function || e.Decl == nil && builtin:
		r.errorf(e.Pos, "`%s` is a function; give it arguments in brackets, as in `%s(x)`", e.Text, e.Text)
	case e.Decl != nil:
	case isCapitals(e.Text) && (r.letters != nil || r.lettersOutside()):
		e.Form = Numeral
		r.numeral(e)
	default:
		r.errorf(e.Pos, "`%s` is not declared%s", e.Text, r.nameHint(e))
	}
}
