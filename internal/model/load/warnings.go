package load

import (
	"fmt"
	"slices"

	"github.com/teaser/teaser/internal/model/syntax"
)

func (l *loader) warnOfUnmentioned() {
	if slices.ContainsFunc(l.puzzle.File.Stmts, (*syntax.Stmt).IsStep) &&
		(l.puzzle.IsEndless() || !slices.ContainsFunc(l.puzzle.Clues, Clue.IsRule)) {
		return // it is a proof about any value
	}
	for _, a := range l.puzzle.Arrays {
		free := slices.DeleteFunc(slices.Clone(a.Vars), func(x int) bool { return l.Mentioned[x] })
		if len(free) == 0 {
			continue
		}
		name := "`" + a.Decl.Text + "`"
		if len(free) < len(a.Vars) {
			name = "`" + l.puzzle.Name(free[0]) + "`"
			if len(free) > 1 {
				name += fmt.Sprintf(" or %d more of `%s`", len(free)-1, a.Decl.Text)
			}
		}
		l.Warnings.Add(l.puzzle.Source.Errorf(a.Decl.Pos, "no rule mentions %s, so any value will do", name))
	}
}

func (l *loader) warnOfBase(s *syntax.Stmt, letters, digits domain) {
	if top := letters.Max(); top > digits.Max() {
		l.Warn(s.Expr.Pos,
			"numerals are in base %d, though a letter may be %d; for another base, write `letters base %d`",
			digits.Max()+1, top, top+1)
	}
}

// warnOfPicture notes a picture in which `_`, or one name, may be meant as a blank.
func (l *loader) warnOfPicture(s *syntax.Stmt) {
	const many = 4
	var holes, open, repeats []syntax.Cell
	for _, c := range slices.Concat(s.Picture...) {
		switch {
		case c.Hole:
			holes = append(holes, c)
		case c.Given == nil:
			open = append(open, c)
		case len(open) > 0 && c.Given.Decl != nil && c.Given.Decl == open[0].Names:
			repeats = append(repeats, c)
		}
	}
	if len(open) == 0 && len(holes) > 0 {
		l.Warn(holes[0].Pos, "`_` is a hole, so this picture has no cell to find; write `.` for a blank")
	} else if len(open) == 1 && len(repeats)+1 >= many {
		l.Warn(open[0].Pos, "all %d cells called `%s` have one value; write `.` for a blank",
			len(repeats)+1, open[0].Names.Text)
	}
}
