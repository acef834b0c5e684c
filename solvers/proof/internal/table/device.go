package table

import (
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
)

// Device is a way of using a clue.
type Device uint8

// The devices.
const (
	// Plain rules a row out if the clue is false of it, whatever its other variables are within their bounds.
	Plain Device = iota
	// Residue looks at an equation modulo what divides all its terms that are not known, as last digits do.
	Residue
	// Factor has the known factors of a product divide what an equation makes that product.
	Factor
)

// Use is a clue with a device.
type Use struct {
	*Clue
	Device Device
}

// check is a use made ready for rows in which certain variables are known.
type check struct {
	Use
	modulus int64
	known   []knownTerm // of a Residue or a Factor
	scale   int64       // of a Factor's product, whose known factors are in divisors
	divisor []int32
	// free says that it leads straight to the values of the new variable, so that they need no trial.
	free   bool
	struck int64
}

type knownTerm struct {
	coef    int64
	factors []int32
}

// prepare returns nil if a use can say nothing once x has joined the known variables.
func prepare(u Use, known func(x int) bool, x int) *check {
	c := &check{Use: u}
	isKnown := func(n *core.Node) bool {
		if n.Op == core.Var {
			return known(n.Index)
		}
		return !slices.ContainsFunc(u.support(n), func(y int) bool { return !known(y) })
	}
	switch {
	case u.Device == Plain:
		c.free = u.Apart || u.lists(known, x) || u.solvable[x] || u.picks(known, x)
	case u.terms == nil, u.Device == Residue && !c.byResidue(isKnown, x), u.Device == Factor && !c.byFactor(isKnown, x):
		return nil
	}
	return c
}

// lists reports whether a person can take the values of x from a list.
func (c *Clue) lists(known func(x int) bool, x int) bool {
	return c.Listed && (c.Numeral == nil || slices.Contains(c.Numeral, x) &&
		!slices.ContainsFunc(c.Vars, func(y int) bool { return !known(y) && !slices.Contains(c.Numeral, y) }))
}

// picks reports whether an equation that lacks only x gives it, as x has so few values that they are seen at once.
func (c *Clue) picks(known func(x int) bool, x int) bool {
	const few = 3
	if !c.Equation || !c.Has(x) || slices.ContainsFunc(c.Vars, func(y int) bool { return !known(y) }) {
		return false
	}
	return c.sizes[x] <= few
}

func (c *Clue) support(n *core.Node) []int {
	if c.supports == nil {
		c.supports = map[*core.Node][]int{}
	}
	if _, done := c.supports[n]; !done {
		c.supports[n] = core.Support(n)
	}
	return c.supports[n]
}

func (c *check) byResidue(isKnown func(*core.Node) bool, x int) bool {
	const maxModulus = 1 << 30
	var modulus exact.Int
	var known []term
	for _, t := range c.terms {
		if slices.ContainsFunc(t.factors, func(n *core.Node) bool { return !isKnown(n) }) {
			modulus = modulus.GCD(t.coef)
		} else {
			known = append(known, t)
		}
	}
	if !modulus.Within(maxModulus) || modulus.Within(1) {
		return false
	}
	c.modulus = lastDigits(modulus.Int64())
	degree := 0
	for _, t := range known {
		if coef := t.coef.Mod(exact.Of(c.modulus)).Int64(); coef != 0 {
			c.known, degree = append(c.known, knownTerm{coef, c.registers(t.factors)}), max(degree, c.degree(t, x))
		}
	}
	c.free = degree == 1
	return degree > 0
}

// lastDigits prefers a power of ten, which a person can see at a glance, to a multiple of one.
func lastDigits(modulus int64) int64 {
	power := int64(1)
	for modulus%(10*power) == 0 {
		power *= 10
	}
	if power == 1 {
		return modulus
	}
	return power
}

// degree counts any function of x as its square: neither can be undone at a glance.
func (c *check) degree(t term, x int) (degree int) {
	for _, n := range t.factors {
		if n.Op == core.Var && n.Index == x {
			degree++
		} else if slices.Contains(c.support(n), x) {
			degree += 2
		}
	}
	return degree
}

func (c *check) registers(nodes []*core.Node) (list []int32) {
	for _, n := range nodes {
		list = append(list, c.gauge.register[n])
	}
	return list
}

func (c *check) byFactor(isKnown func(*core.Node) bool, x int) bool {
	atoms, coefs, k := c.subject.Linear()
	var product *core.Node
	c.known, c.free = []knownTerm{{coef: k.Int64()}}, true
	for i, a := range atoms {
		switch {
		case isKnown(a):
			c.known = append(c.known, knownTerm{coefs[i].Int64(), c.registers(atoms[i : i+1])})
			c.free = c.free && !slices.Contains(c.support(a), x)
		case a.Op != core.Mul || product != nil:
			return false
		default:
			product, c.scale = a, coefs[i].Int64()
		}
	}
	if product == nil {
		return false
	}
	factors := slices.DeleteFunc(slices.Clone(product.Args), func(n *core.Node) bool { return !isKnown(n) })
	c.divisor = c.registers(factors)
	c.free = c.free && slices.ContainsFunc(factors, func(n *core.Node) bool { return slices.Contains(c.support(n), x) })
	return c.free || len(factors) > 0 && slices.Contains(c.Vars, x)
}

// admits reports whether the row at hand passes.
func (c *check) admits(s *Sieve) bool {
	_, hi := c.gauge.run(s)
	values := c.gauge.lo
	switch c.Device {
	case Residue:
		total := -c.value % c.modulus
		for _, t := range c.known {
			product := t.coef
			for _, f := range t.factors {
				product = product * (values[f] % c.modulus) % c.modulus
			}
			total += product
		}
		s.Work += 2 * int64(len(c.known))
		return total%c.modulus == 0
	case Factor:
		rest, divisor := c.value-c.known[0].coef, c.scale
		for _, t := range c.known[1:] {
			rest -= t.coef * values[t.factors[0]]
		}
		for _, f := range c.divisor {
			divisor *= values[f]
		}
		return rest == 0 || divisor != 0 && rest%divisor == 0
	}
	return hi == 1
}
