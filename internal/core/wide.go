package core

import (
	"slices"
	"sort"

	"github.com/teaser/teaser/internal/exact"
)

// This file deals with variables whose domains are too wide to guess from.

const (
	filterWork      = 40_000_000 // node evaluations for one variable
	pointwiseRun    = 128        // values tried one by one, where bounds cannot decide
	minDigitDomain  = 2000       // a smaller number is not worth taking apart
	maxDigitsFilter = 100_000    // a larger one is taken apart before it is filtered
)

// filter keeps the values of each variable that pass the rules on it alone.
func (s *simplifier) filter() (changed bool) {
	alone := map[*Node][]*Node{}
	for _, rule := range s.Rules {
		if x := rule.Node.sole; x != nil {
			alone[x] = append(alone[x], rule.Node)
		}
	}
	if len(alone) == 0 {
		return false
	}
	for _, v := range s.Vars {
		for _, rule := range alone[v.Node] {
			changed = s.keepPowers(rule) || changed
		}
	}
	if changed {
		return true
	}
	spoken := s.spokenOfByDigit()
	for _, v := range s.Vars {
		x := v.Node
		if alone[x] == nil || s.filtered[x.Index] || spoken[x] && !s.techniques.NoDigits && x.Set.Size() > maxDigitsFilter {
			continue
		}
		f := sifter{builder: s.Builder, work: filterWork}
		for _, rule := range alone[x] {
			f.tapes = append(f.tapes, NewTape(rule))
		}
		if x.Set.Size() <= maxDigitsFilter {
			f.work *= 50 // long rules on few values, which no search would go through any faster
		}
		slices.SortStableFunc(f.tapes, func(a, b *Tape) int { return a.Len() - b.Len() })
		for _, r := range x.Set {
			f.sift(r.Lo, r.Hi)
		}
		if s.filtered[x.Index] = f.work < 0; f.work >= 0 {
			s.Rules = slices.DeleteFunc(s.Rules, func(r Rule) bool { return r.Node.sole == x })
		}
		changed = s.restrict(x, f.kept) || changed
	}
	return changed
}

// keepPowers goes through the roots, where a rule makes a square or a cube of a multiple of one variable plus a constant.
func (s *simplifier) keepPowers(rule *Node) (changed bool) {
	const maxRoots = 4_000_000
	if rule.Op != Apply || rule.Fn != IsSquare && rule.Fn != IsCube || rule.NeedsBig() {
		return false
	}
	argument := rule.Args[0]
	atoms, coefs, k := argument.Linear()
	power, root := func(r int64) int64 { return r * r }, exact.Sqrt
	if rule.Fn == IsCube {
		power, root = func(r int64) int64 { return r * r * r }, func(n int64) int64 {
			const reach = 1 << 21 // whose cube is past every small number
			return int64(sort.Search(2*reach-1, func(i int) bool { r := int64(i) - reach + 1; return r*r*r > n })) - reach
		}
	}
	first, last := root(argument.Lo.Int64()), root(argument.Hi.Int64())
	if len(atoms) > 1 || atoms[0].Op != Var || last-first > min(maxRoots, atoms[0].Set.Size()/2) {
		return false
	}
	var values []int64
	for r := first; r <= last; r++ {
		if s.Spend(1); (power(r)-k.Int64())%coefs[0].Int64() == 0 {
			values = append(values, (power(r)-k.Int64())/coefs[0].Int64())
		}
	}
	return s.restrict(atoms[0], DomainOf(values...))
}

type sifter struct {
	builder *Builder
	tapes   []*Tape
	kept    Domain
	work    int // once it is spent, the rest is kept untried
}

func (f *sifter) spend(work int) {
	f.work -= work
	f.builder.Spend(work)
}

func (f *sifter) sift(lo, hi int64) {
	if f.work >= 0 && hi-lo < pointwiseRun {
		for v := lo; v <= hi; v++ {
			fails := func(t *Tape) bool { t.RunSole(v); f.spend(t.Len()); return t.Last() == 0 }
			if !slices.ContainsFunc(f.tapes, fails) {
				f.kept = f.kept.Extend(v, v)
				f.spend(10)
			}
		}
		return
	}
	certain := true
	for _, t := range f.tapes {
		f.spend(10 * t.Len())
		bound := t.Bound(lo, hi)
		if bound.Hi.Is(0) {
			return
		}
		certain = certain && bound.Lo.Is(1)
	}
	if certain || f.work < 0 {
		f.kept = f.kept.Extend(lo, hi)
		return
	}
	middle := lo + (hi-lo)/2
	f.sift(lo, middle)
	f.sift(middle+1, hi)
}

// spokenOfByDigit returns the variables that the rules divide by powers of ten.
func (s *simplifier) spokenOfByDigit() map[*Node]bool {
	spoken := map[*Node]bool{}
	for _, n := range Below(s.Roots()...) {
		if n.Op != Div && n.Op != Mod || n.Args[0].Op != Var || n.Args[1].Op != Const {
			continue
		}
		ten, d := exact.Of(10), n.Args[1].K
		for d.Sign() > 0 && d.Mod(ten).Is(0) {
			d = d.Div(ten)
		}
		if d.Is(1) && n.Args[0].Set.Min() >= 0 {
			spoken[n.Args[0]] = true
		}
	}
	return spoken
}

// splitDigits gives wide numbers a variable for each digit, where the rules speak of their digits.
func (s *simplifier) splitDigits() (changed bool) {
	least := int64(minDigitDomain)
	if s.techniques.Eager {
		least = maxTabulated
	}
	if !slices.ContainsFunc(s.domains, func(d Domain) bool { return d.Size() > least }) {
		return false
	}
	spoken := s.spokenOfByDigit()
	numerals := map[*Node]*Node{}
	var split []*Node
	for _, v := range s.Vars {
		x := v.Node
		if !spoken[x] || x.Set.Size() <= least {
			continue
		}
		numeral := s.Int(0)
		for place := int64(1); ; place *= 10 {
			digit := Between(0, 9)
			if x.Set.Max()/place < 10 {
				digit = Between(x.Set.Min()/place, x.Set.Max()/place)
			}
			s.domains = append(s.domains, digit)
			if numeral = s.Add(numeral, s.Scale(exact.Of(place), s.NewVar(digit, v.Hidden))); x.Set.Max()/place < 10 {
				break
			}
		}
		numerals[x], split = numeral, append(split, x)
	}
	if len(split) == 0 {
		return false
	}
	var links [][2]*Node
	s.rebuild(func(r *Rewriter, n *Node) *Node {
		if numerals[n] == nil {
			return nil
		}
		links = append(links, [2]*Node{r.Into.Vars[n.Index].Node, r.Copy(numerals[n])})
		return links[len(links)-1][1]
	})
	for _, link := range links {
		s.Require(s.In(s.Sub(link[0], link[1]), DomainOf(0)), 0)
	}
	return true
}
