package load

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/model/compute"
	"github.com/teaser/teaser/internal/model/eval"
	"github.com/teaser/teaser/internal/model/lower"
	"github.com/teaser/teaser/internal/model/spelling"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
)

// Options adjusts a puzzle as it is loaded. It is part of the stored formats.
type Options struct {
	Set      map[string]int64 `json:"set,omitempty"`      // replaces params
	Symmetry string           `json:"symmetry,omitempty"` // replaces the symmetry statements
	// Grids replaces the givens of some arrays, by name.
	Grids  map[string]Grid `json:"grids,omitempty"`
	Goal   string          `json:"-"` // a fact to explain
	reveal string
	Manner lower.Manner `json:"-"`
}

// Grid is givens as people paste them.
type Grid struct {
	Text string `json:"text"`
	// File and Line, from 1, say where the text starts, for messages.
	File string `json:"-"`
	Line int    `json:"-"`
}

// SettingError says that Options names a param or an array that the puzzle does not have.
type SettingError string

func (e SettingError) Error() string { return string(e) }

// Text reads a puzzle. Mistakes in it come back as syntax.Errors.
func Text(ctx context.Context, name string, data []byte, options Options) (*Puzzle, error) {
	return load(ctx, options, func(_ context.Context, o syntax.Options) (*syntax.File, error) {
		source, err := syntax.NewSource(name, data)
		if err != nil {
			return nil, err
		}
		return syntax.Parse(source, o)
	})
}

// Tree is Text for statements that a program builds. Loading changes them, so each call of build makes new ones.
func Tree(ctx context.Context, name string, build func(context.Context) ([]*syntax.Stmt, error)) (*Puzzle, error) {
	return load(ctx, Options{}, func(ctx context.Context, o syntax.Options) (*syntax.File, error) {
		stmts, err := build(ctx)
		if err != nil {
			return nil, err
		}
		return syntax.Assemble(name, stmts, o)
	})
}

// WithGoal loads the puzzle again, with a fact to explain.
func (p *Puzzle) WithGoal(ctx context.Context, goal string) (*Puzzle, error) {
	options := p.Options
	options.Goal = goal
	return load(ctx, options, p.recipe.read)
}

// reader gives the statements of one puzzle, with their names settled.
type reader func(context.Context, syntax.Options) (*syntax.File, error)

func load(ctx context.Context, options Options, read reader) (*Puzzle, error) {
	start := time.Now()
	file, err := read(ctx, syntax.Options{
		Arity: eval.Arity(), Symmetry: options.Symmetry, Goal: options.Goal, Reveal: options.reveal,
	})
	if err != nil {
		return nil, err
	}
	if len(file.Stmts) == 0 {
		return nil, syntax.Errors{file.Source.Errorf(0,
			"there is no puzzle here; start with a line such as `find x in 1..9`")}
	}
	r := recipe{file: file, options: options, read: read, inners: &innerResults{}}
	if err := r.checkSettings(); err != nil {
		return nil, err
	}
	if err := r.readGrids(); err != nil {
		return nil, err
	}
	p, err := r.first(ctx)
	if err == nil {
		p.Took = time.Since(start)
	}
	return p, err
}

// recipe is all that it takes to load a puzzle whose names are settled. Loading does not change it.
type recipe struct {
	file    *syntax.File
	options Options
	read    reader
	grids   map[*syntax.Decl]*syntax.Word
	inners  *innerResults
	outside *outside // nil unless it is an inner puzzle
	endless *endless // nil if no domain is
	// ranges has, for each endless unknown, the values that it is loaded with.
	ranges   map[*syntax.Decl]Span
	phrasing *phrasing // nil unless phrases are wanted
}

// first loads a puzzle with its endless unknowns within what the rules leave them, or else their narrowest ranges.
func (r recipe) first(ctx context.Context) (*Puzzle, error) {
	if slices.ContainsFunc(r.file.Stmts, isEndless) {
		var err error
		if r.endless, err = r.bound(ctx); err != nil {
			return nil, err
		}
		r.ranges = r.endless.ranges(r.endless.byRules, FirstWidth)
	}
	return r.load(ctx)
}

func (r recipe) load(ctx context.Context) (*Puzzle, error) {
	file := *r.file
	if r.options.reveal != "" {
		file.Stmts = file.Stmts[:len(file.Stmts)-1]
	}
	p := &Puzzle{
		Source: file.Source, Options: r.options, recipe: r,
		Conditions: map[*syntax.Stmt]*core.Node{}, Givens: map[*syntax.Decl][]syntax.Cell{},
		computed: map[*syntax.Stmt]*compute.Expression{},
	}
	p.Program = &eval.Program{
		File: &file, Base: value.Int(10), Names: make([]value.Value, len(file.Decls)), Solve: p.solveInner,
		Decode:  func(x int, raw int64) value.Value { return p.Unknowns[x].Value(raw) },
		IsWhole: func(x int) bool { return p.Unknowns[x].isNumber() },
		IsPlain: func(x int) bool { return !p.Unknowns[x].IsListed() },
	}
	l := &loader{Lowerer: lower.New(ctx, p.Program), puzzle: p}
	l.Manner = r.options.Manner
	if w := r.phrasing; w != nil {
		if l.AnySize, l.OpaqueSums = w.anySize, w.sums; w.rules {
			l.Trace()
		}
	}
	l.load()
	if r.phrasing != nil && len(l.errors) == 0 {
		l.phrase(ctx, r.phrasing)
	}
	if err := cmp.Or(ctx.Err(), l.ended); err != nil {
		return nil, err
	}
	l.Watch = nil
	if r.options.Goal != "" {
		last := len(file.Stmts) - 1
		p.Goal, file.Stmts = file.Stmts[last], file.Stmts[:last]
	}
	if p.Builder, p.Warnings = l.Builder, l.Warnings; r.options.reveal != "" {
		p.loader = l
	}
	return p, l.errors.Err()
}

// WrittenOut returns the puzzle with no rule or cost computed that can be written out.
func (p *Puzzle) WrittenOut(ctx context.Context) (*Puzzle, error) {
	computes := func(n *core.Node) bool { return n.Op == core.Call }
	if !p.ComputesCost() && !slices.ContainsFunc(core.Below(p.Problem(p.Clues).Roots()...), computes) {
		return p, nil
	}
	r := p.recipe
	r.options.Manner = lower.WrittenOut
	return r.load(ctx)
}

func (r recipe) checkSettings() error {
	var params []string
	for _, d := range r.file.Decls {
		if d.Role == syntax.Param {
			params = append(params, d.Text)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.options.Set)) {
		if !slices.Contains(params, name) {
			return SettingError(fmt.Sprintf("%s has no `param %s` to set%s", r.file.Source.Name(), name,
				spelling.Suggest(name, params)))
		}
	}
	return nil
}
