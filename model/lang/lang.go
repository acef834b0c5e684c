// Package lang reads puzzles written in the language of docs/language.md.
package lang

import (
	"context"
	"maps"

	"github.com/teaser/teaser/internal/puzzle"
	"github.com/teaser/teaser/model"
)

// Options adjusts a puzzle as it is read. The zero value leaves it as written.
type Options struct {
	Set      map[string]int64 // replaces the values of params
	Symmetry string           // if not empty, replaces the symmetry statements
}

// Parse reads a puzzle. Mistakes in it come back as [model.Error] values that carry the name given.
func Parse(ctx context.Context, name, text string, options Options) (*model.Puzzle, error) {
	p, err := puzzle.Load(ctx, name, []byte(text), puzzle.Options{Set: maps.Clone(options.Set), Symmetry: options.Symmetry})
	if err != nil {
		return nil, err
	}
	return (*model.Puzzle)(puzzle.Wrap(p)), nil
}
