package load

import (
	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/model/syntax"
)

// Reading gives the rules and steps of a puzzle as truths, which it makes on a builder of its own.
type Reading struct {
	*core.Builder
	Puzzle *Puzzle
	// Domains has what pictures and `letters` imply.
	Domains []*core.Node
	passes  map[*syntax.Stmt][]*core.Node
}

// NewReading returns the reading of a puzzle.
func NewReading(p *Puzzle) *Reading {
	r := &Reading{Builder: p.Builder.Fork(), Puzzle: p, passes: map[*syntax.Stmt][]*core.Node{}}
	for _, c := range p.Clues {
		if r.passes[c.Stmt] = append(r.passes[c.Stmt], c.Node); !c.IsRule() {
			r.Domains = append(r.Domains, c.Node)
		}
	}
	return r
}

// Asserted returns what must be so for a step to be true. For a cases, that is that one of them is met.
func (r *Reading) Asserted(s *syntax.Stmt) *core.Node {
	if s.Verb != syntax.Cases {
		return r.Puzzle.Conditions[s]
	}
	return r.Or(r.Meanings(s.Body)...)
}

// Meanings returns what each of some rules and steps says when it is cited, or cases and wlogs when they are in force.
// A stage is no truth about one assignment, so it counts as true.
func (r *Reading) Meanings(stmts []*syntax.Stmt) (truths []*core.Node) {
	for _, s := range stmts {
		truths = append(truths, r.Meaning(s))
	}
	return truths
}

// Meaning is Meanings for one.
func (r *Reading) Meaning(s *syntax.Stmt) *core.Node {
	if s.Verb == syntax.Rule || s.IsStage() {
		return r.And(r.passes[s]...)
	} else if s.Verb != syntax.Cases {
		return r.Puzzle.Conditions[s]
	}
	var outcomes []*core.Node
	for _, branch := range s.Body {
		outcomes = append(outcomes, r.And(append(r.Meanings(branch.Upshot()), r.Meaning(branch))...))
	}
	return r.Or(outcomes...)
}
