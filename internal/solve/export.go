package solve

import (
	"context"
	"io"

	"github.com/teaser/teaser/internal/cnf"
	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/puzzle"
	"github.com/teaser/teaser/internal/syntax"
)

// Export writes the clauses of a puzzle as DIMACS, with no symmetry broken. It refuses
// where their models would not be exactly the solutions.
func Export(ctx context.Context, w io.Writer, p *puzzle.Puzzle) error {
	if len(p.Narrowings) > 0 {
		s := p.Narrowings[0].Stmt
		return p.Source.Errorf(s.Pos, "clauses cannot say `%s`, which compares solutions with each other, so the puzzle cannot be exported", s.Verb)
	}
	simple, err := core.Simplify(ctx, p.Problem(p.Clues), core.Techniques{})
	if err != nil {
		return err
	}
	formula, err := cnf.Encode(ctx, simple, true)
	if err != nil {
		return err
	}
	if origin, lazy := formula.Lazy(); lazy {
		return p.Source.Errorf(syntax.Pos(origin), "this rule is too large to write as clauses, so the puzzle cannot be exported")
	}
	return formula.WriteDIMACS(w, len(p.Unknowns), func(x int) (string, func(int64) string) {
		return p.Name(x), func(raw int64) string { return p.Unknowns[x].Value(raw).String() }
	})
}
