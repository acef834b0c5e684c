package proof

import (
	"context"
	"fmt"
	"slices"

	"github.com/teaser/teaser/model"
	"github.com/teaser/teaser/solvers/proof/internal/compose"
	"github.com/teaser/teaser/solvers/proof/internal/explain"
)

// ErrCannotCompose is behind an error of [Compose] which says that there is no such puzzle, or that none was found.
var ErrCannotCompose = compose.ErrNone

// ComposeOptions says what to compose.
type ComposeOptions struct {
	// Reveal is expressions in the language, separated by commas. Each item of a list or a grid may be told apart.
	Reveal string
	// Seed settles the puzzles, on any machine and with any number of cores.
	Seed  uint64
	Count int // of different puzzles; 0 is 1
	// Fewest tells as few as any solution allows. It takes a list of all the solutions.
	Fewest     bool
	Difficulty Difficulty // as [Explain] rates it; empty for any
	Jobs       int
}

// Composition is a puzzle that has one answer, or one solution if it asks for no answer.
type Composition struct {
	Text  string   // with its `expect` line
	Clues []string // that it tells, in the language. None is spare.
}

// Compose picks a solution of a puzzle, and tells just enough of it. A mistake in Reveal comes back as a [model.Error].
// With an error, it returns the puzzles that it has made.
func Compose(ctx context.Context, p *model.Puzzle, options ComposeOptions) (made []Composition, err error) {
	if !slices.Contains([]Difficulty{"", Easy, Medium, Hard, Computer}, options.Difficulty) {
		return nil, fmt.Errorf("there is no difficulty %q", options.Difficulty)
	}
	list, err := compose.Compose(ctx, loaded(p), compose.Options{
		Reveal: options.Reveal, Seed: options.Seed, Count: max(options.Count, 1), Fewest: options.Fewest,
		Difficulty: explain.Difficulty(options.Difficulty), Jobs: options.Jobs,
	})
	for _, c := range list {
		made = append(made, Composition(c))
	}
	return made, err
}
