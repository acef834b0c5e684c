// Package load loads a puzzle: it reads the text, lays out the unknowns and
// lowers every statement. A loaded puzzle is never changed, so runs can share it.
package load

import (
	"slices"
	"time"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/model/compute"
	"github.com/teaser/teaser/internal/model/eval"
	"github.com/teaser/teaser/internal/model/lower"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
)

// Puzzle is a loaded puzzle. An assignment has one number for each of Unknowns.
type Puzzle struct {
	*eval.Program
	Source        *syntax.Source
	Options       Options
	Title, Credit string
	Params        []Param
	Arrays        []*Array
	Unknowns      []Unknown
	Symbolic      []int // the unknowns whose numbers are places in a list
	// Builder holds every node below. Fork it to make more.
	Builder    *core.Builder
	Clues      []Clue
	Narrowings []Narrowing
	Answer     *syntax.Stmt
	// AnswerNodes and AnswerVars are what the answer depends on.
	AnswerNodes []*core.Node
	AnswerVars  []int
	// Answered, Steps and Defined are only in a puzzle that is loaded again for an argument: see Phrased.
	Answered *core.Node
	Steps    map[*syntax.Stmt]*Clue
	Defined  []Definition
	Symmetry []Generator
	// Drawn has the figures of the `draw` statements, and rings the lists that a symmetry turns round.
	Drawn []Figure
	rings [][]int
	// Conditions has the condition of each claim, case and wlog.
	Conditions map[*syntax.Stmt]*core.Node
	Goal       *syntax.Stmt // the claim that Options.Goal makes
	Expects    []Expect
	Warnings   syntax.Errors
	waived     *syntax.Stmt // a statement that has lost a clue
	// Givens has the cells of each picture, or of the grid that replaces it, in reading order.
	Givens map[*syntax.Decl][]syntax.Cell
	// Pattern, if not nil, has all the rules but those that Pinned states.
	Pattern *Pattern
	Pinned  core.Cube
	// Took is how long it took to read, which no engine can be quicker than. Only races may go by it.
	Took time.Duration

	recipe   recipe
	loader   *loader                              // kept only for Offers
	computed map[*syntax.Stmt]*compute.Expression // the answer, costs and keeps that were not written out
	survey   *eval.Survey                         // the solutions that `options` in the answer sees
}

// Param is a parameter with the value in force.
type Param struct {
	Name  string
	Value value.Value
}

// Array is a declared unknown, with or without indexes.
type Array struct {
	Decl   *syntax.Decl
	Helper bool
	// Shape has a pending value for each cell, whose handle is its variable.
	Shape value.Value
	Vars  []int
}

// Unknown is one variable.
type Unknown struct {
	Name  string // as a rule would write it
	Array *Array
	coding
}

// Clue is a rule, one pass of a rule that is a `for`, or something that a
// picture or `letters` implies.
type Clue struct {
	lower.Part
	Stmt *syntax.Stmt
	Pos  syntax.Pos
	// Phrases, in a puzzle from Phrased, has the simplest conditions that together make it.
	Phrases []*lower.Phrase
}

// IsRule reports whether the clue is written as a rule. The others count as domains.
func (c Clue) IsRule() bool { return c.Stmt.Verb == syntax.Rule }

// Narrowing is a minimize, maximize or keep.
type Narrowing struct {
	Stmt *syntax.Stmt
	// Costs are to be minimized, one after another. A keep has none, nor has a cost that is computed.
	Costs []lower.Ratio
	Nodes []*core.Node // all that it depends on
	// Told and Asked are the same for each side, if it is a keep of one plain `determines`.
	Told, Asked []*core.Node
	// Gathers says that it is a keep or a computed cost, which the engines cannot work with.
	Gathers bool
	// Clue, in a puzzle from Phrased, is a keep that looks at one solution alone, as a rule.
	Clue *Clue
}

// Expect is a published result. For answers, Want is their set.
type Expect struct {
	Stmt *syntax.Stmt
	Want value.Value
}

// Name returns the name of a variable.
func (p *Puzzle) Name(variable int) string { return p.Unknowns[variable].Name }

// Text writes a clue in the language.
func (p *Puzzle) Text(c Clue) string { return c.Text(p.Name) }

// Problem returns a problem with the given clues for its rules.
func (p *Puzzle) Problem(clues []Clue) *core.Problem {
	problem := &core.Problem{Builder: p.Builder.Fork()}
	for _, c := range clues {
		problem.Require(c.Node, int(c.Pos))
	}
	return problem
}

// Without returns the puzzle less its i-th clue, and with no symmetry, which that may have broken.
func (p *Puzzle) Without(i int) *Puzzle {
	less := *p
	less.Pattern = nil
	less.Clues, less.waived, less.Symmetry = slices.Delete(slices.Clone(p.Clues), i, i+1), p.Clues[i].Stmt, nil
	return &less
}

// IsAsWritten reports whether no param or grid has been replaced, so that the `expect` lines are about this puzzle.
func (p *Puzzle) IsAsWritten() bool { return len(p.Options.Set) == 0 && len(p.Options.Grids) == 0 }

// Gathers reports whether every solution of the rules must be seen before any can be reported.
func (p *Puzzle) Gathers() bool {
	return p.Answer != nil && p.Answer.Surveys || slices.ContainsFunc(p.Narrowings, func(n Narrowing) bool {
		return n.Gathers
	})
}

// Among returns the puzzle with its solutions known, for `options` in its answer.
func (p *Puzzle) Among(solutions [][]int64) *Puzzle {
	if p.Answer == nil || !p.Answer.Surveys {
		return p
	}
	known := *p
	known.survey = eval.NewSurvey(slices.Clone(solutions))
	return &known
}

// Reported returns the variables that tell solutions apart, in the order declared.
func (p *Puzzle) Reported() []int {
	var vars []int
	for x, u := range p.Unknowns {
		if !u.Array.Helper {
			vars = append(vars, x)
		}
	}
	return vars
}

// Objective is one cost to be minimized.
type Objective struct {
	lower.Ratio
	Stmt *syntax.Stmt
}

// Objectives returns the costs before the first narrowing that gathers. The engines can work with those.
func (p *Puzzle) Objectives() (list []Objective) {
	for _, n := range p.Narrowings {
		if n.Gathers {
			break
		}
		for _, cost := range n.Costs {
			list = append(list, Objective{cost, n.Stmt})
		}
	}
	return list
}

// HasSymmetry reports whether the puzzle has a symmetry statement.
func (p *Puzzle) HasSymmetry() bool {
	return slices.ContainsFunc(p.File.Stmts, func(s *syntax.Stmt) bool { return s.Verb == syntax.Symmetry })
}

// ComputesCost reports whether any cost is not written out.
func (p *Puzzle) ComputesCost() bool {
	return slices.ContainsFunc(p.Narrowings, func(n Narrowing) bool { return n.Gathers && n.Stmt.Verb != syntax.Keep })
}

// Admits reports whether some numbers give each unknown a value of its domain.
func (p *Puzzle) Admits(values []int64) bool {
	for x, v := range values {
		if x >= len(p.Unknowns) || !p.Builder.Vars[x].Domain.Has(v) {
			return false
		}
	}
	return len(values) == len(p.Unknowns)
}

// Narrowed returns the puzzle with one more rule, which a function makes, and with no symmetry.
func (p *Puzzle) Narrowed(rule func(*core.Builder) *core.Node) *Puzzle {
	less := *p
	less.Pattern, less.Symmetry, less.Builder = nil, nil, p.Builder.Fork()
	less.Clues = append(slices.Clip(p.Clues), Clue{
		Part: lower.Part{Node: rule(less.Builder)}, Stmt: &syntax.Stmt{Verb: syntax.Rule},
	})
	return &less
}

// WithoutStage returns the puzzle less its i-th narrowing, and with no symmetry.
func (p *Puzzle) WithoutStage(i int) *Puzzle {
	less := *p
	less.Narrowings, less.Symmetry = slices.Delete(slices.Clone(p.Narrowings), i, i+1), nil
	return &less
}

// Unasked returns the puzzle with no answer and no symmetry, for going through its solutions one by one.
func (p *Puzzle) Unasked() *Puzzle { return p.upTo(len(p.Narrowings)) }
