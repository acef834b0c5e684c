// Package sat writes a puzzle as clauses for other SAT solvers.
package sat

import (
	"context"
	"io"

	"github.com/teaser/teaser/internal/puzzle"
	"github.com/teaser/teaser/internal/solve"
	"github.com/teaser/teaser/model"
)

// WriteDIMACS writes the clauses that gini is given, with comments that map variables back to
// unknowns; docs/cli.md has their form. The models, projected on those, are the solutions.
// Where the clauses would leave out a rule, a keep or an optimum, it returns a [model.Error] instead.
func WriteDIMACS(ctx context.Context, w io.Writer, p *model.Puzzle) error {
	return solve.Export(ctx, w, puzzle.Open((*puzzle.Handle)(p)))
}
