// Package lang reads puzzles written in the language of docs/language.md.
package lang

import (
	"context"
	"maps"

	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/model/spelling"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/model"
	_ "github.com/teaser/teaser/solvers" // reading a puzzle may take solving one inside it
)

// Options adjusts a puzzle as it is read. The zero value leaves it as written.
type Options struct {
	Set      map[string]int64 // replaces the values of params
	Symmetry string           // if not empty, replaces the symmetry statements
	Grids    map[string]Grid  // replaces the givens of arrays, by name
}

// Grid is the givens of an array, written as a picture that comes with its size is.
type Grid struct {
	Text string
	// File and Line, from 1, say where the text starts, for messages. They may be left out.
	File string
	Line int
}

// Parse reads a puzzle. Mistakes in it come back as [model.Error] values that carry the name given.
func Parse(ctx context.Context, name, text string, options Options) (*model.Puzzle, error) {
	loading := load.Options{Set: maps.Clone(options.Set), Symmetry: options.Symmetry, Grids: map[string]load.Grid{}}
	for array, grid := range options.Grids {
		loading.Grids[array] = load.Grid(grid)
	}
	p, err := load.Text(ctx, name, []byte(text), loading)
	if err != nil {
		return nil, err
	}
	return (*model.Puzzle)(load.Wrap(p)), nil
}

// WithGrid returns a puzzle with other givens for one of its arrays. Going from one grid to
// the next in this way is far quicker than [Parse], and lets a solvers.Series reuse its work.
func WithGrid(ctx context.Context, p *model.Puzzle, array string, grid Grid) (*model.Puzzle, error) {
	filled, err := load.Open((*load.Handle)(p)).WithGrid(ctx, array, load.Grid(grid))
	if err != nil {
		return nil, err
	}
	return (*model.Puzzle)(load.Wrap(filled)), nil
}

// MaxBytes is the length of the longest text that Parse takes.
const MaxBytes = syntax.MaxFileBytes

// Suggest returns "; did you mean `x`?" for the candidate that a word is most
// likely a misspelling of, or "". It is how the language's own messages end.
func Suggest(word string, candidates []string) string { return spelling.Suggest(word, candidates) }

// Statement returns a puzzle in words: the opening comment of its text, with a line for each paragraph.
func Statement(text string) string { return syntax.Statement(syntax.Normal(text)) }
