package syntax

import (
	"slices"
	"strings"
	"unicode"
)

func isCapitals(s string) bool {
	return !strings.ContainsFunc(s, func(c rune) bool { return c != '?' && !unicode.IsUpper(c) })
}

// isPlainCapitals is the test within a picture, where a new name in another script names a cell.
func isPlainCapitals(s string) bool { return strings.Trim(s, "ABCDEFGHIJKLMNOPQRSTUVWXYZ?") == "" }

func (r *resolver) numeral(e *Expr) {
	strange := func(c rune) bool { return c != '?' && !isDigit(c) && !unicode.IsLetter(c) }
	r.varies = true
	switch {
	case r.lettersOutside():
		r.borrow(e)
		return
	case e.quoted && r.letters == nil:
		r.errorf(e.Pos, "a numeral needs `letters` on a line above")
		return
	case e.quoted && (e.Text == "" || strings.ContainsFunc(e.Text, strange)):
		r.errorf(e.At, "a numeral is letters, digits and `?`, with no spaces")
		return
	case !e.quoted && (r.letters == nil || !isCapitals(e.Text)):
		r.errorf(e.Pos, "`?` stands for a digit only among capitals, after a `letters` statement%s", r.digitsHint(e))
		return
	}
	passive := r.inCase || slices.Contains([]Verb{Claim, Cases, Case, Wlog, Symmetry, Draw, Expect}, r.current.Verb)
	start := e.Pos
	if e.quoted {
		start = e.At
	}
	e.Digits = nil
	for i, c := range e.Text {
		e.Digits = append(e.Digits, r.digit(e, Word{string(c), start + Pos(i)}, passive))
	}
	if first := e.Digits[0]; len(e.Digits) > 1 && !passive && !r.leading[first] && !isDigit(rune(e.Text[0])) {
		r.leading[first] = true
		r.letters.Leading = append(r.letters.Leading, first)
	}
}

// digit returns what one character of a numeral stands for. A passive numeral can bring in no unknown.
func (r *resolver) digit(e *Expr, w Word, passive bool) *Decl {
	d := r.globals[w.Text]
	switch {
	case isDigit(rune(w.Text[0])):
		d = &Decl{Word: w, Role: ShownDigit}
		r.register(d)
		r.letters.Shown = append(r.letters.Shown, d)
	case slices.Contains(r.locals, w.Text) || d != nil && !d.broken && !slices.Contains(r.letters.Decls, d):
		r.errorf(w.Pos, "`%s` is declared otherwise, so it cannot be a digit of `%s`", w.Text, e.Text)
	case d != nil:
	case passive:
		r.errorf(w.Pos, "`%s` is not a letter of the puzzle, and a `%s` cannot bring in a new digit", w.Text,
			r.current.Verb)
	case w.Text == "?":
		d = &Decl{Word: w, Role: Unknown}
		r.register(d)
		r.letters.Blanks = append(r.letters.Blanks, d)
	default:
		d = &Decl{Word: w, Role: Unknown}
		r.declare(d)
		r.letters.Decls = append(r.letters.Decls, d)
	}
	return d
}
