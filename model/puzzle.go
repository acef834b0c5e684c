// Package model says what a puzzle is, and builds one from Go.
//
// A [Builder] writes a puzzle statement by statement, so Go and text describe the same
// puzzles, and docs/language.md defines both. Package lang reads text; packages solvers and
// proof take the result.
package model

import (
	"github.com/teaser/teaser/internal/puzzle"
	"github.com/teaser/teaser/internal/syntax"
	"github.com/teaser/teaser/internal/value"
)

// Puzzle is a puzzle that is known to be well formed. It never changes, so goroutines can share it.
type Puzzle puzzle.Handle

// Title returns the puzzle's title, which may be empty.
func (p *Puzzle) Title() string { return puzzle.Open((*puzzle.Handle)(p)).Title }

// Text returns the puzzle in the language. The lines of errors and of steps are lines of this text.
func (p *Puzzle) Text() string { return puzzle.Open((*puzzle.Handle)(p)).Source.File() }

// Error is a mistake at a place in a puzzle's text. Its fields are File, Line, Column and
// Message. An error from reading or solving a puzzle may hold several; [errors.As] finds the first.
type Error = syntax.Error

// Assignment gives a value to each unknown: it is a solution, or a witness against a step.
type Assignment puzzle.Filled

// String writes every unknown but the helpers, as the language would.
func (a *Assignment) String() string {
	p, values := puzzle.Contents((*puzzle.Filled)(a))
	return p.Show(values)
}

func (a *Assignment) cells(name string) (cells []value.Value) {
	p, values := puzzle.Contents((*puzzle.Filled)(a))
	for x, u := range p.Unknowns {
		if !u.Array.Helper && (u.Array.Decl.Text == name || u.Name == name) {
			cells = append(cells, u.Value(values[x]))
		}
	}
	return cells
}

// Ints returns the numbers of an unknown, a named cell or an array, in reading order and
// without holes. A truth is 0 or 1, and a symbol its place in its enum, from 1. It returns nil
// if the puzzle finds nothing of that name.
func (a *Assignment) Ints(name string) (numbers []int64) {
	for _, cell := range a.cells(name) {
		n, _ := cell.Int64()
		if cell.Kind() == value.Symbol {
			n = cell.Ordinal() + 1
		}
		numbers = append(numbers, n)
	}
	return numbers
}

// Strings is like [Assignment.Ints], but writes each value as the language would.
func (a *Assignment) Strings(name string) (texts []string) {
	for _, cell := range a.cells(name) {
		texts = append(texts, cell.String())
	}
	return texts
}
