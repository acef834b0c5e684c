package load

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/model/eval"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
)

// Offers is the expressions whose values a setter might tell. It is not safe for concurrent use.
type Offers struct {
	// Builder is a fork of the puzzle's, on which the truths are made.
	*core.Builder
	Puzzle *Puzzle
	Items  []Offer
	loader *loader
	list   *syntax.Stmt
}

// Offer is one such expression.
type Offer struct {
	Text     string
	Variable int // that it is, or -1
	Nodes    []*core.Node
	path     []int // to it, in the list
	value    value.Value
}

// WithList returns the puzzle, with its params and grids written into its text, and with a list for Offers.
func (p *Puzzle) WithList(ctx context.Context, list string) (*Puzzle, error) {
	return Text(ctx, p.Source.Name(), []byte(p.Restated()), Options{reveal: cmp.Or(list, " ")})
}

// Offers returns the items of the list from WithList, at any depth, that depend on unknowns.
func (p *Puzzle) Offers(ctx context.Context) (*Offers, error) {
	p, err := p.again(ctx, phrasing{rules: true})
	if err != nil {
		return nil, err
	}
	l, stmts := p.loader, p.recipe.file.Stmts
	l.Builder = p.Builder.Fork()
	o := &Offers{Builder: l.Builder, Puzzle: p, loader: l, list: stmts[len(stmts)-1]}
	return o, o.try(o.list, func() {
		o.gather(l.Value(o.list.Expr, o.list), nil)
		if o.Items == nil {
			l.Failf(o.list.Expr.Pos, "nothing here depends on an unknown, so there is nothing to reveal")
		}
	})
}

func (o *Offers) try(s *syntax.Stmt, f func()) error {
	o.loader.try(s, func(*syntax.Stmt) { f() })
	return cmp.Or(o.loader.ended, o.loader.errors.Err())
}

func (o *Offers) gather(v value.Value, path []int) {
	l := o.loader
	if v.IsConstant() {
		return
	} else if v.Kind() == value.List {
		for i, item := range v.Items() {
			o.gather(item, append(slices.Clip(path), i))
		}
		return
	}
	item := Offer{Variable: -1, Nodes: l.Nodes(v), path: path, value: v}
	if slices.ContainsFunc(core.Support(item.Nodes...), func(x int) bool { return o.Puzzle.Unknowns[x].Array.Helper }) {
		l.Failf(o.list.Expr.Pos, "a helper cannot be revealed; declare it with `find`")
	}
	if x, isVariable := l.Variable(v); isVariable {
		item.Variable = x
	}
	text, spelt := l.Spelling(v, o.Puzzle.Name)
	if item.Text = text; !spelt {
		item.Text = o.Puzzle.Source.Slice(o.list.Expr.Pos, o.list.Expr.End)
		for _, i := range path {
			item.Text += fmt.Sprintf("[%d]", i+1)
		}
	}
	if !slices.ContainsFunc(o.Items, func(old Offer) bool { return old.Text == item.Text }) {
		o.Items = append(o.Items, item)
	}
}

// Values returns what each item is in a solution.
func (o *Offers) Values(m *eval.Machine, solution []int64) ([]value.Value, error) {
	list, err := o.Puzzle.Evaluate(m, o.list, solution)
	values := make([]value.Value, len(o.Items))
	for i := 0; i < len(values) && err == nil; i++ {
		values[i] = list
		for _, k := range o.Items[i].path {
			values[i] = values[i].Items()[k]
		}
	}
	return values, err
}

// Tell returns the truth that an item has a value.
func (o *Offers) Tell(item int, v value.Value) (truth *core.Node, err error) {
	err = o.try(o.list, func() { truth = o.loader.Equal(o.Items[item].value, v) })
	return truth, err
}

// Agree returns the truth that the answer is that of a solution, or with no answer that the solution is.
func (o *Offers) Agree(ctx context.Context, solution []int64) (*core.Node, error) {
	p := o.Puzzle
	if p.Answer != nil {
		o.loader.answered(ctx, p.Answer, [][]int64{solution})
		return p.Answered, cmp.Or(o.loader.ended, o.loader.errors.Err())
	}
	var same []*core.Node
	for _, x := range p.Reported() {
		same = append(same, o.Eq(o.Vars[x].Node, o.Int(solution[x])))
	}
	return o.And(same...), nil
}
