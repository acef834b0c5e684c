package core

import (
	"context"
	"slices"

	"github.com/teaser/teaser/internal/exact"
)

// Techniques switches optimisations off, so that tests can show that they change no result.
type Techniques struct {
	NoRecognition bool // of distinctness that is spelt otherwise
	NoFiltering   bool // of a domain by the rules on it alone
	NoDigits      bool // taking a wide number digit by digit
	NoElimination bool // reasoning with the linear equations together
	NoPlan        bool // the fixed-order search
	NoPropagation bool // the search that chooses as it goes, wherever a fixed order can run
	NoBitTricks   bool
	NoBatches     bool // running the last levels of a plan on many nodes at once
	NoMemo        bool
	NoParts       bool // solving independent parts separately
	NoLargerGroup bool
	NoCuts        bool // using symmetry to cut the search
	// Eager uses each technique even on a problem too small to gain from it.
	Eager bool
}

// maxRounds bounds the passes of Simplify; what is left is the engines' work.
const maxRounds = 12

// Simplify returns a problem with the same solutions, in the form that engines take.
// Variables keep their numbers. Any that it adds are functions of the others.
func Simplify(ctx context.Context, p *Problem, t Techniques) (_ *Problem, err error) {
	defer Recover(&err)
	s := &simplifier{ctx: ctx, techniques: t, filtered: map[int]bool{}, premises: map[*Node]bool{}}
	if s.adopt(p.Clone()); !t.NoRecognition {
		s.adopt(Recognise(s.Problem))
	}
	s.narrow()
	s.rebuild(nil)
	for round := 0; round < maxRounds && !s.Impossible(); round++ {
		if s.narrow() || !t.NoFiltering && s.filter() {
			s.rebuild(nil)
		} else if (t.NoDigits || !s.splitDigits()) && (t.NoElimination || !s.settle()) {
			break
		}
	}
	if !t.NoElimination && !s.Impossible() {
		s.shorten()
	}
	s.Watch = nil
	return s.Problem, nil
}

type simplifier struct {
	*Problem
	ctx        context.Context
	techniques Techniques
	domains    []Domain       // narrower than the builder's until the next rebuild
	filtered   map[int]bool   // variables whose filtering ran out of work
	premises   map[*Node]bool // rules other than equations that implied equations rest on
}

func (s *simplifier) adopt(p *Problem) {
	s.Problem, s.domains = p, nil
	p.StopOn(s.ctx)
	for _, v := range p.Vars {
		s.domains = append(s.domains, v.Domain)
	}
}

// rebuild makes the rules again over the narrowed domains. replace may stand in for any node.
func (s *simplifier) rebuild(replace func(r *Rewriter, n *Node) *Node) {
	next := &Problem{Builder: NewBuilder()}
	next.forEngine = true
	next.StopOn(s.ctx)
	for i, d := range s.domains {
		if len(d) == 0 {
			next.Require(next.Int(0), 0)
			d = s.Vars[i].Domain
		}
		next.NewVar(d, s.Vars[i].Hidden)
	}
	r := &Rewriter{Into: next.Builder}
	r.Replace = func(n *Node) *Node {
		if replace != nil {
			if out := replace(r, n); out != nil {
				return out
			}
		}
		if n.Op == Var {
			return next.Vars[n.Index].Node
		}
		return nil
	}
	seen := map[*Node]bool{}
	for _, rule := range s.Rules {
		for _, part := range Conjuncts(next.truths([]*Node{r.Copy(rule.Node)})[0]) {
			if !seen[part] {
				seen[part] = true
				next.Require(part, rule.Origin)
			}
		}
	}
	for _, side := range s.Sides {
		if side = r.Copy(side); side.Op == Sum && len(side.Args) > 1 && !seen[side] {
			seen[side], next.Sides = true, append(next.Sides, side)
		}
	}
	s.adopt(next)
}

func (s *simplifier) restrict(x *Node, set Domain) (changed bool) {
	old := s.domains[x.Index]
	s.domains[x.Index] = old.Intersect(set)
	return !slices.Equal(old, s.domains[x.Index])
}

// narrow applies what each rule says of the domains at a glance, until little changes.
func (s *simplifier) narrow() (changed bool) {
	const maxPasses = 30
	for range maxPasses {
		again := false
		for _, rule := range s.Rules {
			s.Spend(1)
			switch subject, set := rule.Node.Membership(); subject.Op {
			case Var:
				again = s.restrict(subject, set) || again
			case Sum:
				again = s.narrowSum(subject, set.Intersect(subject.Values())) || again
			case Distinct:
				again = set.Has(1) && s.narrowDistinct(subject) || again
			}
		}
		if !again || slices.ContainsFunc(s.domains, func(d Domain) bool { return len(d) == 0 }) {
			return changed || again
		}
		changed = true
	}
	return changed
}

func (s *simplifier) narrowSum(sum *Node, set Domain) (changed bool) {
	terms := make([]Interval, len(sum.Args))
	for i, a := range sum.Args {
		if terms[i] = a.Interval; a.Op == Var && len(s.domains[a.Index]) > 0 {
			terms[i] = Interval{exact.Of(s.domains[a.Index].Min()), exact.Of(s.domains[a.Index].Max())}
		}
	}
	s.Spend(len(terms))
	total := sum.Over(terms)
	for i, a := range sum.Args {
		if a.Op != Var || len(set) == 0 {
			continue
		}
		c := sum.Coefs[i]
		own := terms[i].scaled(c)
		lo, hi := exact.Of(set.Min()).Sub(total.Hi.Sub(own.Hi)), exact.Of(set.Max()).Sub(total.Lo.Sub(own.Lo))
		if c.Sign() < 0 {
			lo, hi = hi, lo
		}
		if lo, hi = lo.CeilDiv(c), hi.Div(c); lo.Cmp(terms[i].Lo) > 0 || hi.Cmp(terms[i].Hi) < 0 {
			changed = s.restrict(a, Between(lo.Int64(), hi.Int64())) || changed
		}
	}
	return changed
}

// narrowDistinct takes the values of fixed members from the domains of the others.
func (s *simplifier) narrowDistinct(n *Node) (changed bool) {
	var taken []int64
	for _, a := range n.Args {
		if a.Op == Const && !a.Large {
			taken = append(taken, a.K.Int64())
		} else if a.Op == Var {
			if v, single := s.domains[a.Index].Single(); single {
				taken = append(taken, v)
			}
		}
	}
	free := DomainOf(taken...).Complement()
	for _, a := range n.Args {
		if a.Op == Var && len(taken) > 0 && s.domains[a.Index].Size() > 1 {
			s.Spend(len(free))
			changed = s.restrict(a, free) || changed
		}
	}
	return changed
}
