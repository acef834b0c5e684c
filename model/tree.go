package model

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/teaser/teaser/internal/lazy"
	"github.com/teaser/teaser/internal/model/lower"
	"github.com/teaser/teaser/internal/model/syntax"
)

// Bounds on the tree of a puzzle. Past them it could not be written out in the steps, or on the stack, that there are.
const (
	maxNodes = lower.MaxWork / 4
	maxDepth = 100_000
)

// minShared is the size from which a part that is used twice is named, and not copied.
const minShared = 200

// converter turns nodes into the tree that the language's text also gives.
type converter struct {
	ctx    context.Context
	stmts  []*syntax.Stmt
	errors syntax.Errors
	nodes  int
	// impliesNothing says that a numeral in the statement being converted brings no rules with it.
	impliesNothing bool
	// The rest is nil when one expression is only being printed.
	loops    map[string]string // loop names, numbered afresh so that the same program gives the same text
	uses     map[*node]int     // of the nodes that could be named
	parts    map[*node]string
	operands map[[3]*node][]*syntax.Expr // of each `x[1]` or `g[1, 2]`
}

func newConverter(ctx context.Context, roots []*node) *converter {
	c := &converter{ctx: ctx, loops: map[string]string{}, uses: map[*node]int{}, parts: map[*node]string{}}
	c.operands = map[[3]*node][]*syntax.Expr{}
	for open := slices.Clone(roots); len(open) > 0; {
		n := open[len(open)-1]
		open = open[:len(open)-1]
		if n.size < minShared {
			continue
		}
		c.uses[n]++
		if c.uses[n] == 1 {
			open = append(open, n.args...)
		}
	}
	return c
}

func (c *converter) isShared(n *node) bool {
	// A `let` would give a numeral's rules, such as no leading 0, to a statement that gives none.
	return n.canBeNamed() && c.uses[n] > 1 && (!c.impliesNothing || !n.numeral || c.parts[n] != "")
}

// spend counts a node, and reports whether there is any point in converting it.
func (c *converter) spend(n *node, depth int) bool {
	c.nodes++
	switch {
	case n.mistake != "":
		c.errors.Add(n.errorf("%s", n.mistake))
	case c.nodes > maxNodes || n.copied > maxNodes || depth > maxDepth:
		if len(c.errors) == 0 && len(n.args) > 0 {
			c.errors.Add(n.errorf("this has more than %d parts, or nests more than %d deep, which is the limit",
				maxNodes, maxDepth))
		}
		return len(n.args) == 0
	default:
		return c.nodes%(1<<12) != 0 || c.ctx.Err() == nil
	}
	return false
}

// expr returns a tree of its own for a node. One that is shared is named by a `let` first,
// so that a recurrence built in a loop does not double at each step.
func (c *converter) expr(n *node, depth int) *syntax.Expr {
	if !c.isShared(n) {
		return c.copyOf(n, depth)
	}
	if c.parts[n] == "" {
		part := &syntax.Decl{Role: syntax.Let, Body: c.copyOf(n, depth)}
		part.Text = fmt.Sprint(partPrefix, len(c.parts)+1)
		c.parts[n] = part.Text
		c.stmts = append(c.stmts, &syntax.Stmt{Verb: syntax.Define, Decls: []*syntax.Decl{part}, Origin: &n.caller})
	}
	return &syntax.Expr{Form: syntax.Name, Text: c.parts[n]}
}

func (c *converter) copyOf(n *node, depth int) *syntax.Expr {
	if !c.spend(n, depth) {
		return &syntax.Expr{Form: syntax.Name}
	}
	e := &syntax.Expr{Form: n.form, Text: n.text, Value: n.value}
	switch n.form {
	case syntax.Literal:
		return e
	case syntax.Name:
		e.Text = c.renumbered(n.text)
		return e // a mistake in it is one of the call that uses it
	case syntax.Snippet:
		e.Text = c.renumbered(n.text)
	case syntax.Terms:
		e.Args, e.Ops = c.terms(n, depth)
	case syntax.Chain:
		e.Args, e.Ops = c.each(n.args, depth), []string{n.text}
	case syntax.Index:
		e.Args = c.indexed(n, depth)
	case syntax.Comprehension:
		c.comprehension(e, n, depth)
	case syntax.Call:
		if n.text == syntax.Keyed { // its two lists have no text of their own, so they cannot be named
			e.Args = []*syntax.Expr{c.copyOf(n.args[0], depth), c.copyOf(n.args[1], depth)}
		} else {
			e.Args = c.each(n.args, depth)
		}
	case syntax.Binary:
		if n.text == "and" || n.text == "or" || n.text == "*" {
			operands, _ := c.flatten(n)
			return balanced(n, c.each(operands, depth))
		}
		fallthrough
	default:
		e.Args = c.each(n.args, depth)
	}
	e.Origin = &n.caller
	return e
}

func (c *converter) each(nodes []*node, depth int) []*syntax.Expr {
	list := make([]*syntax.Expr, len(nodes))
	for i, n := range nodes {
		list[i] = c.expr(n, depth+1)
	}
	return list
}

// indexed returns the operands of an index. Those that name one cell outright are most of a large
// puzzle, and mean the same wherever they stand, so its uses share them.
func (c *converter) indexed(n *node, depth int) []*syntax.Expr {
	var cell [3]*node
	computed := slices.ContainsFunc(n.args[1:], func(index *node) bool { return index.form != syntax.Literal })
	if c.operands == nil || computed || len(n.args) > len(cell) || n.args[0].form != syntax.Name || n.loop != closed {
		return c.each(n.args, depth)
	}
	copy(cell[:], n.args)
	if c.operands[cell] == nil {
		c.operands[cell] = c.each(n.args, depth)
	}
	return c.operands[cell]
}

func (c *converter) comprehension(e *syntax.Expr, n *node, depth int) {
	parts := c.each(n.args, depth)
	e.Args = parts[:1]
	e.Clauses = []syntax.Clause{{Names: []syntax.Word{{Text: c.renumbered(n.text)}}, Expr: parts[1]}}
	if len(parts) > 2 {
		e.Clauses = append(e.Clauses, syntax.Clause{Expr: parts[2]})
	}
}

func (c *converter) terms(n *node, depth int) ([]*syntax.Expr, []string) {
	operands, operators := c.flatten(n)
	return c.each(operands, depth), operators
}

// flatten returns the operands of a run of one associative operator, or of + and -, with the
// operators between them. A run that was built in a loop is as deep as it is long, so this does not recurse.
func (c *converter) flatten(root *node) (operands []*node, operators []string) {
	type pending struct {
		*node
		after string // the operator before it
	}
	for open := []pending{{root, ""}}; len(open) > 0; {
		n := open[len(open)-1]
		open = open[:len(open)-1]
		sameRun := n.form == root.form && (n.text == root.text || n.form == syntax.Terms)
		if n.node == root || sameRun && n.after != "-" && n.mistake == "" && !c.isShared(n.node) &&
			c.nodes <= maxNodes {
			c.nodes++
			open = append(open, pending{n.args[1], n.text}, pending{n.args[0], n.after})
			continue
		}
		operands, operators = append(operands, n.node), append(operators, n.after)
	}
	return operands, operators[1:]
}

// balanced joins operands by the operator of n. A long run becomes a shallow tree, whose lowering takes linear time.
func balanced(n *node, operands []*syntax.Expr) *syntax.Expr {
	const short = 8
	if len(operands) == 1 {
		return operands[0]
	}
	middle := len(operands) - 1
	if len(operands) > short {
		middle = len(operands) / 2
	}
	args := []*syntax.Expr{balanced(n, operands[:middle]), balanced(n, operands[middle:])}
	return &syntax.Expr{Form: syntax.Binary, Text: n.text, Args: args, Origin: &n.caller}
}

var loopNames = lazy.Regexp(`\b` + loopPrefix + `\d+`)

// renumbered gives the loop names in a name or a snippet their numbers within the puzzle.
func (c *converter) renumbered(text string) string {
	if c.loops == nil || !strings.Contains(text, loopPrefix) {
		return text
	}
	return loopNames().ReplaceAllStringFunc(text, func(name string) string {
		if c.loops[name] == "" {
			c.loops[name] = fmt.Sprint(loopPrefix, len(c.loops)+1)
		}
		return c.loops[name]
	})
}
