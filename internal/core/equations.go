package core

import (
	"slices"

	"github.com/teaser/teaser/internal/exact"
	"github.com/teaser/teaser/internal/linear"
)

// eliminationWork bounds the effort on one system. Leaving equations out only weakens it.
const eliminationWork = 3_000_000

// Equation returns a rule as "form = value", if it is a linear equation in its atoms.
func Equation(rule *Node) (form *Node, value int64, ok bool) {
	form, set := rule.Membership()
	if atom, _ := rule.Literal(); atom.Op != In && form.Op != Sum && form.Op != Var {
		return nil, 0, false
	}
	value, ok = set.Intersect(form.Values()).Single()
	return form, value, ok
}

// Columns numbers atoms as the columns of a linear system, in the order met.
type Columns struct {
	Atoms []*Node
	index map[*Node]int
}

// Of returns the column of an atom.
func (c *Columns) Of(atom *Node) int {
	i, known := c.index[atom]
	if !known {
		if c.index == nil {
			c.index = map[*Node]int{}
		}
		i, c.index[atom], c.Atoms = len(c.Atoms), len(c.Atoms), append(c.Atoms, atom)
	}
	return i
}

// Row returns form - value.
func (c *Columns) Row(form *Node, value int64) linear.Row {
	atoms, coefs, k := form.Linear()
	terms := make([]linear.Term, len(atoms))
	for i, a := range atoms {
		terms[i] = linear.Term{Column: c.Of(a), Coef: coefs[i]}
	}
	return linear.NewRow(terms, k.Sub(exact.Of(value)))
}

// Node returns the sum that a row stands for.
func (c *Columns) Node(b *Builder, row linear.Row) *Node {
	atoms, coefs := make([]*Node, len(row.Terms)), make([]exact.Int, len(row.Terms))
	for i, t := range row.Terms {
		atoms[i], coefs[i] = c.Atoms[t.Column], t.Coef
	}
	return b.Linear(atoms, coefs, row.Const)
}

// Pool returns the values that the arguments of a Distinct can take between them,
// or nil if any is too large to say.
func Pool(distinct *Node) Domain {
	var ranges []Range
	for _, a := range distinct.Args {
		if a.Large {
			return nil
		}
		ranges = append(ranges, a.Values()...)
	}
	return merge(ranges)
}

// Total returns the sum of the values in d.
func (d Domain) Total() exact.Int {
	var total exact.Int
	for _, r := range d {
		total = total.Add(exact.Of(r.Lo + r.Hi).Mul(exact.Of(r.Hi - r.Lo + 1)).Div(exact.Of(2)))
	}
	return total
}

// algebra is the linear equations of a problem, with those that distinctness implies.
type algebra struct {
	linear.System
	Columns
	distinct   int     // columns below this are members of a Distinct
	totals     []*Node // the implied equations
	impossible bool
}

func (a *algebra) learn(row linear.Row) {
	if a.Work < eliminationWork {
		_, consistent := a.Add(row)
		a.impossible = a.impossible || !consistent
	}
}

// gather eliminates the members of Distinct rules first, so that what remains
// speaks of their totals. The atoms given go next.
func (s *simplifier) gather(next ...*Node) *algebra {
	a := &algebra{}
	var totals []*Node
	for _, rule := range s.Rules {
		if n := rule.Node; n.Op == Distinct {
			for _, member := range n.Args {
				if member.Op == Var {
					a.Of(member)
				}
			}
			if total := s.distinctTotal(n); total != nil {
				totals = append(totals, s.Sub(s.Add(n.Args...), total))
			}
		}
	}
	a.distinct = len(a.Atoms)
	for _, atom := range next {
		a.Of(atom)
	}
	for _, rule := range s.Rules {
		if form, value, ok := Equation(rule.Node); ok {
			a.learn(a.Row(form, value))
		}
		s.Spend(16)
	}
	for _, total := range totals {
		a.learn(a.Row(total, 0))
		a.totals = append(a.totals, s.In(total, DomainOf(0)))
	}
	return a
}

// distinctTotal returns what the members of a Distinct add up to, if that is known:
// they use up their pool, or the rules already ask which of its values they use.
func (s *simplifier) distinctTotal(n *Node) *Node {
	const maxPool = 200
	pool, members := Pool(n), int64(len(n.Args))
	switch size := pool.Size(); {
	case pool == nil:
		return nil
	case size < members:
		s.Require(s.Int(0), 0)
		return nil
	case size == members:
		return s.Const(pool.Total())
	case size > maxPool || size > 2*members:
		return nil
	}
	var terms []*Node
	known, asked := s.count, 0
	for v := range pool.Values() {
		var places []*Node
		for _, member := range n.Args {
			places = append(places, s.Eq(member, s.Int(v)))
		}
		used := s.Or(places...)
		if atom, _ := used.Literal(); atom.ID < known {
			asked++
		}
		if slices.ContainsFunc(s.Rules, func(r Rule) bool { return r.Node == used }) {
			s.premises[used], used = true, s.Int(1)
		}
		if terms = append(terms, s.Scale(exact.Of(v), used)); len(terms) > 2*asked+2 {
			return nil
		}
	}
	return s.Add(terms...)
}

// settle fixes the variables, and decides the comparisons, that the equations leave no choice in.
func (s *simplifier) settle() (changed bool) {
	a := s.gather()
	if a.impossible {
		s.Require(s.Int(0), 0)
		return false
	}
	stated := map[*Node]bool{}
	for _, rule := range s.Rules {
		if _, _, ok := Equation(rule.Node); ok {
			atom, _ := rule.Node.Literal()
			stated[atom] = true
		}
	}
	decided, apart := map[*Node]bool{}, s.cliques()
	for _, n := range Below(s.Roots()...) {
		subject := n
		if n.Op == In && !stated[n] {
			subject = n.Args[0]
		} else if n.Op != Var {
			continue
		}
		if s.Spend(4); a.Work > 2*eliminationWork {
			break
		}
		rest, scale := a.Reduce(a.Row(subject, 0))
		switch v := rest.Const.Div(scale).Int64(); {
		case len(rest.Terms) > 0 && n.Op == In:
			if lo, hi, tighter := apart.reach(subject); tighter && (n.Set.Covers(lo, hi) || n.Set.Next(lo) > hi) {
				decided[n] = n.Set.Has(lo)
			}
		case len(rest.Terms) > 0:
		case n.Op == Var:
			changed = s.restrict(n, Between(v, v)) || changed
		default:
			decided[n] = n.Set.Has(v)
		}
	}
	if !changed && len(decided) == 0 {
		return false
	}
	// The equations and their premises must stay as they are, or one could vouch for itself.
	var kept []Rule
	others := slices.DeleteFunc(slices.Clone(s.Rules), func(r Rule) bool {
		_, _, equation := Equation(r.Node)
		if equation = equation || r.Node.Op == Distinct || s.premises[r.Node]; equation {
			kept = append(kept, r)
		}
		return equation
	})
	s.Rules = kept
	r := &Rewriter{Into: s.Builder, Replace: func(n *Node) *Node {
		if holds, known := decided[n]; known {
			return s.Bool(holds)
		} else if n.Op == Var {
			return n
		}
		return nil
	}}
	for _, rule := range others {
		simpler := s.truths([]*Node{r.Copy(rule.Node)})[0]
		changed = changed || simpler != rule.Node
		s.Require(simpler, rule.Origin)
	}
	if changed {
		s.rebuild(nil)
	}
	return changed
}

// shorten rewrites "these sums are all the same" with their common value, known or
// not, and records short consequences of the equations.
func (s *simplifier) shorten() {
	a := s.gather()
	alike := map[*Node][]*Node{}
	var order, short, commons []*Node
	for _, side := range s.Sides {
		if s.Spend(4); a.Work > 2*eliminationWork || side.Large {
			continue
		}
		rest, scale := a.Reduce(a.Row(side, 0))
		if len(rest.Terms) == 0 {
			short = append(short, s.Eq(s.Scale(scale, side), s.Const(rest.Const)))
			continue
		}
		key := s.Div(a.Node(s.Builder, rest), s.Const(scale))
		if alike[key] = append(alike[key], side); len(alike[key]) == 3 {
			order = append(order, key)
		}
	}
	for _, key := range order {
		domain, hidden := Between(-Small, Small), false
		for _, side := range alike[key] {
			domain = domain.Intersect(side.Values())
		}
		for _, x := range Support(alike[key]...) {
			hidden = hidden || s.Vars[x].Hidden
		}
		if len(domain) == 0 || s.namedAlready(alike[key]) {
			continue
		}
		common := s.NewVar(domain, hidden)
		for _, side := range alike[key] {
			short = append(short, s.In(s.Sub(side, common), DomainOf(0)))
		}
		if common.Op == Var {
			commons = append(commons, common)
		}
	}
	if len(short) > 0 {
		s.replaceEquations(short)
		a = s.gather(commons...)
	}
	s.imply(a)
}

// namedAlready reports whether a rule equates the first of some sums with one variable.
func (s *simplifier) namedAlready(sums []*Node) bool {
	return slices.ContainsFunc(s.Rules, func(r Rule) bool {
		form, _, ok := Equation(r.Node)
		return ok && len(form.Args) == len(sums[0].Args)+1 && (s.Sub(form, sums[0]).sole != nil || s.Add(form, sums[0]).sole != nil)
	})
}

// replaceEquations adds some equations and drops the old ones that follow from them.
func (s *simplifier) replaceEquations(short []*Node) {
	var columns Columns
	var system linear.System
	for _, n := range short {
		if form, value, ok := Equation(n); ok && system.Work < eliminationWork {
			system.Add(columns.Row(form, value))
		}
	}
	origin := 0
	s.Rules = slices.DeleteFunc(s.Rules, func(r Rule) bool {
		form, value, ok := Equation(r.Node)
		if ok = ok && system.Work < 2*eliminationWork && system.Implies(columns.Row(form, value)); ok {
			origin = r.Origin
		}
		return ok
	})
	for _, n := range short {
		s.Require(n, origin)
	}
}

func (s *simplifier) imply(a *algebra) {
	const shortRow = 3
	implied := append(a.totals, s.coverage())
	if a.impossible {
		s.Require(s.Int(0), 0)
	}
	if a.Work < eliminationWork/4 {
		for _, row := range a.Rows() {
			if len(row.Terms) <= shortRow || a.distinct > 0 && row.Terms[0].Column >= a.distinct {
				implied = append(implied, s.In(a.Node(s.Builder, row), DomainOf(0)))
			}
		}
	}
	seen := map[*Node]bool{}
	for _, rule := range s.Rules {
		seen[rule.Node] = true
	}
	for _, n := range implied {
		if n.Is(0) {
			s.Require(n, 0)
		} else if !seen[n] && !n.Is(1) {
			seen[n], s.Implied = true, append(s.Implied, n)
		}
	}
}

// coverage counts the variables that rules such as "7 is in the grid" use up.
func (s *simplifier) coverage() *Node {
	var values []int64
	var holders []*Node
	for _, rule := range s.Rules {
		none, negated := rule.Node.Literal()
		if !negated || none.Op != And {
			continue
		}
		var wanted []int64
		var vars []*Node
		for _, absent := range none.Args {
			x, set := absent.Membership()
			if x.Op != Var {
				break
			}
			if v, single := x.Set.Without(set).Single(); single {
				wanted, vars = append(wanted, v), append(vars, x)
			}
		}
		if len(vars) == len(none.Args) && len(slices.Compact(wanted)) == 1 {
			values, holders = append(values, wanted[0]), append(holders, vars...)
		}
	}
	required := DomainOf(values...)
	if required.Size() < 2 {
		return s.Int(1)
	}
	slices.SortFunc(holders, byID)
	var used []*Node
	for _, x := range slices.Compact(holders) {
		used = append(used, s.In(x, required))
	}
	return s.Le(s.Int(required.Size()), s.Add(used...))
}
