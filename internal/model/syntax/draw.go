package syntax

import (
	"maps"
	"slices"

	"github.com/teaser/teaser/internal/model/spelling"
)

var figureArity = map[string][2]int{
	"ring": {1, 1}, "wheel": {2, 2}, "star": {2, 2}, "polygon": {2, 2}, "points": {2, 2}, "lines": {1, 1},
}

// drawing parses a `draw`, unless the word is being used as a name or a label. Its figures go in Moves.
func (p *parser) drawing(s *Stmt) bool {
	if !p.peek().is(string(Draw)) || !p.second().isName() {
		return false
	}
	s.Verb = Verb(p.take().text)
	for more := true; more; more = p.accept(",") {
		s.Moves = append(s.Moves, []*Expr{p.expr()})
	}
	return true
}

func (r *resolver) drawing(s *Stmt) {
	for i, run := range s.Moves {
		e := run[0]
		switch arity, known := figureArity[e.Text]; {
		case e.Form != Call:
			r.errorf(e.Pos, "expected a figure, such as `ring(xs)` or `wheel(hub, rim)`")
		case !known:
			r.errorf(e.Pos, "there is no figure `%s`%s", e.Text,
				spelling.Suggest(e.Text, slices.Collect(maps.Keys(figureArity))))
		case (i > 0) != (e.Text == "lines"):
			r.errorf(e.Pos, "a `draw` has one figure, and after that only `lines`")
		default:
			r.checkArity(e, arity)
			r.exprs(e.Args)
		}
	}
}
