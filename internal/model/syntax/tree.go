package syntax

import (
	"slices"

	"github.com/teaser/teaser/internal/model/value"
)

// Form is the shape of an expression.
type Form uint8

// The forms, with the fields that each uses.
const (
	Literal       Form = iota // Value
	Name                      // Text, and Decl or Slot
	Numeral                   // Text; Digits has a letter or blank for each character
	Unary                     // Text is "-" or "not"; Args[0]
	Binary                    // Text is the operator; Args[0], Args[1]
	Terms                     // Args joined by Ops, each "+" or "-"
	Chain                     // Args joined by Ops, each a comparison
	If                        // Args: condition, then, else
	ListOf                    // Args
	SetOf                     // Args[0] is a ListOf or a Comprehension
	Comprehension             // Args[0] for each pass through Clauses
	Index                     // Args[0] indexed by the rest
	Call                      // Text, Args, and Decl if the puzzle defines it
	Snippet                   // Text, which Assemble has still to parse
	Within                    // Inner, given the values of Args
)

// Expr is an expression.
type Expr struct {
	Form     Form
	Pos, End Pos // its extent
	At       Pos // where an error in its own operation points
	Text     string
	Value    value.Value
	Args     []*Expr
	Ops      []string
	Clauses  []Clause
	Decl     *Decl // nil for a loop name or an argument
	Slot     int   // the place of a loop name or an argument in its frame
	Digits   []*Decl
	Inner    *Inner
	Origin   Origin // nil unless a program built it
	grouped  bool   // written in brackets
	quoted   bool   // a Numeral written as numeral("…"), whose characters start at At
}

// Clause is `for Names in Expr`, or `if Expr` when it has no names.
type Clause struct {
	Names []Word
	Slot  int // of the first name; the others follow
	Expr  *Expr
}

// Word is a name with its place.
type Word struct {
	Text string
	Pos  Pos
}

// Role is what a declaration declares.
type Role uint8

// The roles.
const (
	Param Role = iota
	EnumName
	EnumSymbol
	Let
	Function
	Unknown    // a find, a helper, a letter or a blank digit
	CellName   // a name given to a cell in a picture
	Booleans   // the predeclared `bool`
	ShownDigit // a digit within numeral("…")
	Borrowed   // what an inner puzzle calls a loop name, an argument or a numeral from outside
)

// Decl is a declared name.
type Decl struct {
	Word
	Role      Role
	Serial    int        // its place in File.Decls
	Params    []Word     // of a function
	Body      *Expr      // of a param, let or function
	Dims      []*Expr    // of an array, or the enum that indexes a let
	Recursion *Recursion // of a function that calls itself
	Frame     int        // slots that Body needs
	Varies    bool       // its value may depend on unknowns
	owner     *Inner     // the puzzle that declares it, or nil for the file
	broken    bool       // its statement has a syntax error
}

// Cell is one entry of a picture.
type Cell struct {
	Pos   Pos
	Hole  bool
	Given *Expr // nil for `.`, a hole, or a new name
	Names *Decl
}

// Verb is the kind of a statement. All but Rule and Snippets are the word that begins it.
type Verb string

// The verbs.
const (
	Title    Verb = "title"
	Credit   Verb = "source"
	SetParam Verb = "param"
	Enum     Verb = "enum"
	Define   Verb = "let"
	Find     Verb = "find"
	Helper   Verb = "helper"
	Letters  Verb = "letters"
	Rule     Verb = "rule"
	Minimize Verb = "minimize"
	Maximize Verb = "maximize"
	Keep     Verb = "keep"
	Answer   Verb = "answer"
	Symmetry Verb = "symmetry"
	Draw     Verb = "draw"
	Claim    Verb = "claim"
	Cases    Verb = "cases"
	Case     Verb = "case"
	Wlog     Verb = "wlog"
	Expect   Verb = "expect"
	// Snippets is statements in Text, which Assemble has still to parse.
	Snippets Verb = "snippets"
)

// Stmt is a statement.
type Stmt struct {
	Verb     Verb
	Pos, End Pos
	Text     string  // of a title or source; what an expect is about
	Decls    []*Decl // what it declares; for an enum, its name and then its symbols
	Expr     *Expr   // its rule, domain, condition or value
	Frame    int     // slots that its expressions need
	Picture  [][]Cell
	Moves    [][]*Expr // a symmetry's generators, each a run of `then`
	Blanks   []*Decl   // the `?` digits of all numerals, on `letters`
	Shown    []*Decl   // the digits shown in all numerals, on `letters`
	Base     *Expr     // of `letters`, or nil
	Pasted   *Word     // the text of a picture that comes with its size
	Leading  []*Decl   // digits that start a numeral, on `letters`
	// Endless says which ends of a domain are `infinity`, the lower first. In Expr each of those has become 0.
	Endless [2]bool
	Surveys bool // it has a `determines` or an `options`, and so needs all the solutions so far

	Label     Word
	Possible  bool
	After     Word    // the stage of a `claim possible`, which is then its one citation
	By        []Word  // nil without `by`
	Cites     []*Stmt // the statements that By names
	Similarly bool    // it cites `symmetry`
	// Supposes marks a cases that is written as `suppose`, and Otherwise a last case, which has no Expr.
	Supposes, Otherwise bool
	Expected            string  // the verdict after `expect`, or ""
	Body                []*Stmt // of cases and case

	Origin Origin // nil unless a program built it
}

// File is a puzzle with its names settled.
type File struct {
	Source *Source
	Stmts  []*Stmt
	Decls  []*Decl
}

// Walk calls visit on e and on every expression within it, but not within an inner puzzle.
func (e *Expr) Walk(visit func(*Expr)) {
	visit(e)
	for _, c := range e.Clauses {
		c.Expr.Walk(visit)
	}
	for _, arg := range e.Args {
		arg.Walk(visit)
	}
}

// IsCheap reports whether e is so little work that an argument need not wait until it is used.
func (e *Expr) IsCheap() bool {
	costly := e.Form == Call || e.Form == Comprehension || e.Form == Within || e.Form == Binary && e.Text == "^" ||
		e.Form == Name && e.Decl != nil && e.Decl.Role == Let
	return !costly && !slices.ContainsFunc(e.Args, func(arg *Expr) bool { return !arg.IsCheap() })
}

// Exprs returns the expressions of a statement, and of what it declares.
func (s *Stmt) Exprs() []*Expr {
	list := append([]*Expr{s.Expr, s.Base}, slices.Concat(s.Moves...)...)
	for _, d := range s.Decls {
		list = append(append(list, d.Body), d.Dims...)
	}
	for _, c := range slices.Concat(s.Picture...) {
		list = append(list, c.Given)
	}
	return slices.DeleteFunc(list, func(e *Expr) bool { return e == nil })
}

// IsSurvey reports whether e is a `determines` or an `options`.
func (e *Expr) IsSurvey() bool {
	return e.Form == Binary && e.Text == "determines" || e.Form == Call && e.Decl == nil && e.Text == OptionsCall
}

// IsStage reports whether a statement narrows the solutions of the rules.
func (s *Stmt) IsStage() bool { return s.Verb == Keep || s.Verb == Minimize || s.Verb == Maximize }

// IsStep reports whether a statement is a claim, a cases or a wlog.
func (s *Stmt) IsStep() bool { return s.Verb == Claim || s.Verb == Cases || s.Verb == Wlog }

// Upshot returns the steps of a case that are cited along with it: its claims and cases before any wlog.
func (s *Stmt) Upshot() (shown []*Stmt) {
	for _, inner := range s.Body {
		if inner.Verb == Wlog {
			break
		} else if inner.IsStep() && !inner.Possible {
			shown = append(shown, inner)
		}
	}
	return shown
}

// SaysFalse reports whether a statement is `claim false`.
func (s *Stmt) SaysFalse() bool {
	return s.Verb == Claim && !s.Possible && s.Expr.Form == Literal && !s.Expr.Value.IsTrue()
}

// LastStage returns the stage among some statements that comes last in the text, or nil.
func LastStage(stmts []*Stmt) (last *Stmt) {
	for _, s := range stmts {
		if s.IsStage() && (last == nil || s.Pos > last.Pos) {
			last = s
		}
	}
	return last
}
