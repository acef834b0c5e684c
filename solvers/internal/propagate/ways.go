package propagate

import (
	"slices"

	"github.com/teaser/teaser/internal/core"
)

// A rule such as "the two 7s stand eight apart somewhere" has a few ways of being met, each of
// which fixes unknowns. Branching on those ways can be far shorter than branching on values.
// Each way is true or false of a solution, so the two branches lose and repeat nothing.

// way is one way of meeting a rule: its cell taking a value.
type way struct {
	cell  int32
	value int64
	// anchors, if any, are two variables that it ties together. It fixes one once the other is fixed.
	anchors []int32
}

// addChoice notes a rule, if it says that one of several things is so and each would fix a variable.
func (n *Network) addChoice(rule *core.Node) {
	none, negated := rule.Literal()
	if !negated || none.Op != core.And {
		return
	}
	var ways []way
	cell := n.cells[n.index[none]]
	for i, absent := range none.Args {
		truth, _ := absent.Literal()
		w := way{cell: cell.args[i], value: cell.coefs[i]}
		switch form, _, isEquation := core.Equation(truth); {
		case truth.Op == core.Var:
		case w.value == 0:
			return
		case isEquation && form.Op == core.Sum && len(form.Args) == 2:
			w.anchors = []int32{n.index[form.Args[0]], n.index[form.Args[1]]}
		case !slices.ContainsFunc(core.Conjuncts(truth), fixesVariable):
			return
		}
		ways = append(ways, w)
	}
	hidden := slices.ContainsFunc(core.Below(none), func(x *core.Node) bool {
		return x.Op == core.Var && n.hidden[n.index[x]]
	})
	for _, w := range ways {
		n.hidden[w.cell] = n.hidden[w.cell] || hidden && n.cells[w.cell].node.Op != core.Var
	}
	n.choices = append(n.choices, ways)
}

func fixesVariable(truth *core.Node) bool {
	x, set := truth.Membership()
	return x.Op == core.Var && set.Intersect(x.Set).Size() == 1
}

// chooseWay returns the first open way of the unmet rule that has the fewest, or nil.
func (b *Brancher) chooseWay(reportedOpen bool) (best *way) {
	fewest := 0
rules:
	for _, ways := range b.choices {
		var first *way
		open := 0
		for i := range ways {
			switch w := &ways[i]; {
			case b.fixed(w.cell) && b.lo[w.cell] != w.value:
			case b.fixed(w.cell), b.hidden[w.cell] && reportedOpen, w.anchors != nil && !b.fixed(w.anchors[0]) &&
				!b.fixed(w.anchors[1]):
				b.work += 2 * int64(i)
				continue rules
			default:
				open++
				if first == nil {
					first = w
				}
			}
		}
		b.work += 2 * int64(len(ways))
		if open > 0 && (best == nil || open < fewest) {
			best, fewest = first, open
		}
	}
	return best
}
