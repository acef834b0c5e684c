// Package solvers lists and counts the solutions of a puzzle, up to symmetry.
//
// Each function stops soon after its context ends, and then returns the context's error.
package solvers

import (
	"context"
	"fmt"
	"iter"
	"math/big"
	"slices"

	"github.com/teaser/teaser/internal/puzzle"
	"github.com/teaser/teaser/internal/solve"
	"github.com/teaser/teaser/model"
)

// Engine is a way of solving. Every engine takes every puzzle, and gives the same results.
type Engine string

// The engines.
const (
	Auto   Engine = ""       // whichever is expected to be faster
	SAT    Engine = "sat"    // clause learning, by gini
	Search Engine = "search" // the planned search
)

// Options says how to solve. The zero value picks the engine, and uses all cores.
type Options struct {
	Engine Engine
	Jobs   int // cores to use
	// All makes Solve give every solution, not one of each class.
	All bool
	// Limit, if not 0, makes Solve stop after so many members. A small one lets it use
	// methods that find a first solution far sooner.
	Limit int64
}

func (o Options) internal() (solve.Options, error) {
	if o.Engine != Auto && o.Engine != SAT && o.Engine != Search {
		return solve.Options{}, fmt.Errorf("there is no engine %q", o.Engine)
	}
	return solve.Options{Engine: solve.Engine(o.Engine), Jobs: o.Jobs}, nil
}

// Member is a solution. Unless all were asked for, it is the least of its class.
type Member struct {
	Solution *model.Assignment
	Size     *big.Int // of its class
}

// Solve gives members as they are found, in no set order. An error comes last, with no member.
// Leaving the loop stops the search.
func Solve(ctx context.Context, p *model.Puzzle, options Options) iter.Seq2[Member, error] {
	return func(yield func(Member, error) bool) {
		o, err := options.internal()
		if err != nil {
			yield(Member{}, err)
			return
		}
		ctx, stop := context.WithCancel(ctx)
		loaded, members := puzzle.Open((*puzzle.Handle)(p)), make(chan Member, 64)
		if o.Listing, o.Limit = solve.Classes, max(options.Limit, 0); options.All {
			o.Listing = solve.All
		}
		o.Stream = func(m solve.Member) error {
			members <- Member{(*model.Assignment)(loaded.Fill(slices.Clone(m.Values))), new(big.Int).Set(m.Size.Big())}
			return ctx.Err()
		}
		go func() {
			defer close(members)
			_, err = solve.Run(ctx, loaded, o)
		}()
		defer func() {
			stop()
			for range members { //nolint:revive // draining lets the search end before this returns
			}
		}()
		for m := range members {
			if !yield(m, nil) {
				return
			}
		}
		if err != nil {
			yield(Member{}, err)
		}
	}
}

// Counts is the whole result of a puzzle, less its solutions.
type Counts struct {
	Solutions, Classes *big.Int
	Group              *big.Int // the order of the symmetry group
	Answers            []string // each distinct answer as the language writes it, ascending
}

// Count counts the solutions, which can be much faster than listing them. It never returns a partial count.
func Count(ctx context.Context, p *model.Puzzle, options Options) (*Counts, error) {
	o, err := options.internal()
	if err != nil {
		return nil, err
	}
	r, err := solve.Run(ctx, puzzle.Open((*puzzle.Handle)(p)), o)
	if err != nil {
		return nil, err
	}
	counts := &Counts{Solutions: r.Solutions.Big(), Classes: r.Classes.Big(), Group: r.Group.Big()}
	for _, answer := range r.Answers {
		counts.Answers = append(counts.Answers, answer.String())
	}
	return counts, nil
}
