package model

import (
	"math/big"

	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/model/syntax"
)

// Puzzle is a puzzle that is known to be well formed. It never changes, so goroutines can share it.
type Puzzle load.Handle

func (p *Puzzle) loaded() *load.Puzzle { return load.Open((*load.Handle)(p)) }

// Error is a mistake at a place. Its fields are File, Line, Column and Message. For a puzzle read from
// text, the place is in that text. For one that a [Builder] made, it is the Go call, and Column is 0.
// An error from reading or solving a puzzle may hold several; [errors.As] finds the first.
type Error = syntax.Error

// Errors is all the mistakes that one reading of a puzzle found, up to ten.
type Errors = syntax.Errors

// Name returns the name that the puzzle was read under, such as its path.
func (p *Puzzle) Name() string { return p.loaded().Source.Name() }

// Title returns the puzzle's title, which may be empty.
func (p *Puzzle) Title() string { return p.loaded().Title }

// Source returns where the puzzle says that it is from, which may be empty.
func (p *Puzzle) Source() string { return p.loaded().Credit }

// Text returns the puzzle in the language. The lines of steps and of rules are lines of this text.
func (p *Puzzle) Text() string { return p.loaded().Source.File() }

// Restated is [Puzzle.Text] with the values that were set for its params. If any
// were, its `expect` lines are about another puzzle, and are left out.
func (p *Puzzle) Restated() string { return p.loaded().Restated() }

// Warnings returns the places that may not mean what their writer thinks.
func (p *Puzzle) Warnings() []Error {
	var warnings []Error
	for _, w := range p.loaded().Warnings {
		warnings = append(warnings, *w)
	}
	return warnings
}

// HasAnswer reports whether the puzzle asks for an answer.
func (p *Puzzle) HasAnswer() bool { return p.loaded().Answer != nil }

// Param is a whole number of the puzzle that can be set as it is read.
type Param struct {
	Name  string
	Value *big.Int
}

// Params returns the params with their values in force, in the order declared.
func (p *Puzzle) Params() (params []Param) {
	for _, param := range p.loaded().Params {
		params = append(params, Param{param.Name, new(big.Int).Set(param.Value.Big())})
	}
	return params
}

// Expect is a result that the puzzle says is known.
type Expect struct {
	About string // "solutions", "classes", "group", "answer", "answers" or "solvable"
	Want  Value  // for answers, a set
}

// Expects returns the puzzle's `expect` lines.
func (p *Puzzle) Expects() (expects []Expect) {
	for _, e := range p.loaded().Expects {
		expects = append(expects, Expect{e.Stmt.Text, Value(e.Want)})
	}
	return expects
}
