package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/maths/linear"
	"github.com/teaser/teaser/internal/model/load"
)

// common is a number that a person would name: the one value of several sums that
// the rules make equal, a carry, or a quotient. It is a sum of unknowns over a divisor.
type common struct {
	name    string
	sum     linear.Row
	divisor exact.Int
	of      load.Clue
	// node and text define a carry or a quotient as a person has it, in place of sum.
	node  *core.Node
	text  string
	ratio string // what it names, if it is a quotient
}

func (c common) isCarry() bool { return !c.divisor.Is(1) }

// name adds a common, and returns its variable.
func (r *reasoner) name(c common, domain intset.Set) int {
	r.commons, r.declared, r.known = append(r.commons, c), append(r.declared, domain), append(r.known, nil)
	r.b.NewVar(domain, false)
	return len(r.declared) - 1
}

// nameCommons turns "these sums are all the same" into one equation for each sum, as a person would.
func (r *reasoner) nameCommons() {
	stated := map[string]*fact{}
	for _, f := range r.relations {
		if f.isEquation() {
			stated[equationKey(f.row)] = f
		}
	}
	type family struct {
		sides []*core.Node
		links []*fact
	}
	var families []*family
	sides := r.puzzle.Builder.Sides
	for i := 1; i < len(sides) && len(stated) > 0; i++ {
		a, first := sideRow(sides[i-1])
		b, second := sideRow(sides[i])
		key := equationKey(linear.Combine(exact.Of(1), a, exact.Of(-1), b))
		if !first || !second || stated[key] == nil {
			continue
		}
		k := slices.IndexFunc(families, func(f *family) bool {
			return slices.Contains(f.sides, sides[i-1]) || slices.Contains(f.sides, sides[i])
		})
		if k < 0 {
			k, families = len(families), append(families, &family{})
		}
		for _, side := range sides[i-1 : i+1] {
			if !slices.Contains(families[k].sides, side) {
				families[k].sides = append(families[k].sides, side)
			}
		}
		families[k].links = append(families[k].links, stated[key])
		delete(stated, key)
	}
	for _, f := range families {
		if len(f.sides) >= 3 {
			r.nameCommon(f.sides, f.links)
		}
	}
}

func sideRow(side *core.Node) (linear.Row, bool) {
	terms := make([]linear.Term, len(side.Args))
	for i, a := range side.Args {
		if a.Op != core.Var || side.Large {
			return linear.Row{}, false
		}
		terms[i] = linear.Term{Column: a.Index, Coef: side.Coefs[i]}
	}
	return linear.NewRow(terms, side.K), true
}

func (r *reasoner) nameCommon(sides []*core.Node, links []*fact) {
	first, _ := sideRow(sides[0])
	shared, named := r.sharedValue(sides, links)
	own := slices.IndexFunc(r.puzzle.Defined, func(d load.Definition) bool { return slices.Contains(sides, d.Node) })
	switch {
	case named != nil:
		links = append(links, named)
	case own >= 0:
		shared = sumOf([]int{r.puzzle.Defined[own].Variable}, exact.Int{})
	default:
		shared = sumOf([]int{r.name(common{
			name: r.freshName("S", 0), sum: first, divisor: exact.Of(1), of: links[0].clues[0],
		}, sides[0].Values())}, exact.Int{})
	}
	var clues []load.Clue
	for _, link := range links {
		clues = append(clues, link.clues...)
	}
	// What a step says stays to hand as it was said, too.
	r.relations = slices.DeleteFunc(r.relations, func(f *fact) bool {
		return slices.Contains(links, f) && !f.clues[0].Stmt.IsStep()
	})
	for _, side := range sides {
		sum, _ := sideRow(side)
		row := linear.Combine(exact.Of(1), sum, exact.Of(-1), shared)
		r.relations = append(r.relations, r.record(&fact{
			shape: relation, row: row, sides: &[2]linear.Row{sum, shared}, set: zero, reason: given, clues: clues,
		}))
	}
}

// sharedValue returns the constant or the unknown that the same statement sets one of some sums equal to.
func (r *reasoner) sharedValue(sides []*core.Node, links []*fact) (linear.Row, *fact) {
	for _, f := range r.relations {
		if !f.isEquation() || slices.Contains(links, f) || f.clues[0].Stmt != links[0].clues[0].Stmt {
			continue
		}
		for _, side := range sides {
			row, _ := sideRow(side)
			for _, sign := range []int64{1, -1} {
				rest := linear.Combine(exact.Of(1), row, exact.Of(sign), f.row)
				if len(rest.Terms) == 0 || len(rest.Terms) == 1 && row.Coef(rest.Terms[0].Column).Is(0) {
					return rest, f
				}
			}
		}
	}
	return linear.Row{}, nil
}

// freshName returns the stem with the first number from a given one that makes it new; 0 is left off.
func (r *reasoner) freshName(stem string, from int) string {
	used := map[string]bool{}
	for _, d := range r.puzzle.File.Decls {
		used[d.Text] = true
	}
	for _, c := range r.commons {
		used[c.name] = true
	}
	for i := from; ; i++ {
		if name := strings.Replace(fmt.Sprint(stem, i), stem+"0", stem, 1); !used[name] {
			return name
		}
	}
}

// isTotal reports whether a variable is the value that some sums share.
func (r *reasoner) isTotal(x int) bool {
	return x >= len(r.puzzle.Unknowns) && !r.isCarry(x) && r.commons[x-len(r.puzzle.Unknowns)].ratio == ""
}

// namedAlready returns the unknown that stands for a carry or a quotient in the puzzle's own steps, if one does.
// It may be spelt in another way there, so they are compared at many points.
func (r *reasoner) namedAlready(n *core.Node) (x int, found bool) {
	const points = 60
	alike := slices.Clone(r.puzzle.Defined)
	tape, point := core.NewTape(n), make([]int64, len(r.declared))
	for i := 0; i < points && len(alike) > 0; i++ {
		for y, values := range r.declared {
			point[y] = values.At(r.random.Int64N(values.Size()))
		}
		for _, d := range r.puzzle.Defined { // each may be made from those before
			own := core.NewTape(d.Node)
			own.Run(point)
			point[d.Variable] = own.Value(d.Node).Int64()
		}
		tape.Run(point)
		alike = slices.DeleteFunc(alike, func(d load.Definition) bool { return !tape.Value(n).Is(point[d.Variable]) })
	}
	if len(alike) == 0 {
		return 0, false
	}
	return alike[0].Variable, true
}
