package cnf

import (
	"slices"

	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/sat/cdcl"
)

type lit = cdcl.Lit

// Variable 1 is always true.
const (
	yes lit = 1
	no  lit = -1
)

// circuit is a list of clauses. Its gates fold constants and share equal parts.
type circuit struct {
	vars    int
	clauses int
	lits    []lit // each clause ends in 0
	gates   map[[3]lit]lit
	spend   func(work int)
}

func (c *circuit) fresh() lit {
	c.vars++
	return lit(c.vars)
}

func (c *circuit) clause(lits ...lit) {
	if slices.Contains(lits, yes) {
		return
	}
	if cap(c.lits)-len(c.lits) <= len(lits) {
		c.lits = slices.Grow(c.lits, len(c.lits)+len(lits)) // append would copy a long list every quarter
	}
	for _, l := range lits {
		if l != no {
			c.lits = append(c.lits, l)
		}
	}
	c.lits, c.clauses = append(c.lits, 0), c.clauses+1
	c.spend(1)
}

func (c *circuit) and(lits ...lit) lit {
	if slices.Contains(lits, no) {
		return no
	}
	lits = slices.DeleteFunc(slices.Clone(lits), func(l lit) bool { return l == yes })
	slices.Sort(lits)
	lits = slices.Compact(lits)
	switch len(lits) {
	case 0:
		return yes
	case 1:
		return lits[0]
	case 2:
		return c.both(lits[0], lits[1])
	}
	out := c.fresh()
	c.conjoin(out, lits)
	return out
}

// conjoin makes out true just where all of some literals are. It overwrites those.
func (c *circuit) conjoin(out lit, lits []lit) {
	for i, l := range lits {
		c.clause(-out, l)
		lits[i] = -l
	}
	c.clause(append(lits, out)...)
}

// both is and for two literals.
func (c *circuit) both(a, b lit) lit {
	switch {
	case a == no || b == no || a == -b:
		return no
	case a == yes || a == b:
		return b
	case b == yes:
		return a
	}
	key := [3]lit{min(a, b), max(a, b), no}
	out, known := c.gates[key]
	if !known {
		out = c.freshBoth(a, b)
		c.gates[key] = out
	}
	return out
}

// freshBoth is both for a gate that nothing else will ask for.
func (c *circuit) freshBoth(a, b lit) lit {
	if a == yes || b == yes {
		return a * b
	}
	out := c.fresh()
	c.clause(-out, a)
	c.clause(-out, b)
	c.clause(-a, -b, out)
	return out
}

func (c *circuit) or(lits ...lit) lit {
	negated := make([]lit, len(lits))
	for i, l := range lits {
		negated[i] = -l
	}
	return -c.and(negated...)
}

// choose returns a if s is true, and otherwise b.
func (c *circuit) choose(s, a, b lit) lit {
	switch {
	case s == yes || a == b:
		return a
	case s == no:
		return b
	case b == no || b == yes:
		return -b * c.both(s, -b*a)
	case a == no || a == yes:
		return -a * c.both(-s, -a*b)
	}
	key := [3]lit{s, a, b}
	if c.gates[key] == 0 {
		out := c.fresh()
		c.gates[key] = out
		c.clause(s, -b, out)
		c.clause(s, b, -out)
		c.clause(-s, -a, out)
		c.clause(-s, a, -out)
		if a != -b {
			c.clause(-a, -b, out)
			c.clause(a, b, -out)
		}
	}
	return c.gates[key]
}

func (c *circuit) xor(a, b lit) lit { return c.choose(a, -b, b) }

func (c *circuit) fullAdder(a, b, d lit) (sum, carry lit) {
	if slices.ContainsFunc([]lit{a, b, d}, func(l lit) bool { return l == yes || l == no }) {
		half := c.xor(a, b)
		return c.xor(half, d), c.choose(half, d, a)
	}
	sum, carry = c.fresh(), c.fresh()
	for _, s := range []lit{1, -1} {
		c.clause(-s*a, -s*b, s*carry)
		c.clause(-s*a, -s*d, s*carry)
		c.clause(-s*b, -s*d, s*carry)
		c.clause(-s*a, -s*b, -s*d, s*sum)
		for _, t := range [][3]lit{{a, b, d}, {b, a, d}, {d, a, b}} {
			c.clause(-s*t[0], s*t[1], s*t[2], s*sum)
			c.clause(-s*sum, -s*carry, s*t[0])
		}
	}
	return sum, carry
}

const maxPairwise = 9

// atMostOne forbids each pair of a few literals. Many go in fours, each with a
// literal for "one of these" (Klieber and Kwon, 2007).
func (c *circuit) atMostOne(lits []lit) {
	const squad = 4
	if len(lits) <= maxPairwise {
		for i, a := range lits {
			for _, b := range lits[:i] {
				c.clause(-a, -b)
			}
		}
		return
	}
	var commanders []lit
	for some := range slices.Chunk(lits, squad) {
		c.atMostOne(some)
		commanders = append(commanders, c.or(some...))
	}
	c.atMostOne(commanders)
}

// weighted is a literal that adds its weight when true.
type weighted struct {
	lit    lit
	weight exact.Int
}

// addUp returns the low bits of k plus the terms, by adding up each column.
func (c *circuit) addUp(terms []weighted, k exact.Int, width int) []lit {
	columns := make([][]lit, width+1)
	spread := func(l lit, weight exact.Int) {
		for i := range width {
			if l != no && weight.Big().Bit(i) == 1 {
				columns[i] = append(columns[i], l)
			}
		}
	}
	for _, t := range terms {
		if t.weight.Sign() < 0 {
			t, k = weighted{-t.lit, t.weight.Neg()}, k.Add(t.weight)
		}
		spread(t.lit, t.weight)
	}
	spread(yes, k)
	bits := make([]lit, width)
	for i := range bits {
		column := columns[i]
		for len(column) > 1 {
			if len(column) == 2 {
				column = append(column, no)
			}
			sum, carry := c.fullAdder(column[0], column[1], column[2])
			column, columns[i+1] = append(column[3:], sum), append(columns[i+1], carry)
		}
		bits[i] = append(column, no)[0]
	}
	return bits
}

// among returns whether from plus the number in bits lies in set, as a decision tree on the bits.
func (c *circuit) among(bits []lit, from exact.Int, set intset.Set) lit {
	last := from.Add(twoTo(len(bits))).Sub(exact.Of(1))
	switch lo, hi := from.Int64(), last.Int64(); {
	case set.Covers(lo, hi):
		return yes
	case set.Next(lo) > min(hi, exact.Small):
		return no
	}
	top := len(bits) - 1
	return c.choose(bits[top], c.among(bits[:top], from.Add(twoTo(top)), set), c.among(bits[:top], from, set))
}

// atMost returns whether the number in bits is at most k.
func (c *circuit) atMost(bits []lit, k exact.Int) lit {
	if k.Sign() < 0 {
		return no
	}
	result := yes
	for i, b := range bits {
		if k.BitLen() > len(bits) {
			break
		} else if k.Big().Bit(i) == 1 {
			result = c.or(-b, result)
		} else {
			result = c.and(-b, result)
		}
	}
	return result
}

func twoTo(n int) exact.Int { return exact.Of(1).Shifted(n) }
