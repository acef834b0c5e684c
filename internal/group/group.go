package group

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/exact"
)

const (
	// MaxListed is the order up to which a group's elements are simply gone through.
	MaxListed = 64
	maxPoints = 1 << 21
)

// Group is the group that some moves generate. It permutes points: a variable whose
// value is only ever carried about is one point, and another has one for each value.
type Group struct {
	Moves []Move
	vars  []int     // those that it acts on, ascending
	first []int32   // by place in vars, with one more: the variable's first point
	kinds [][]int64 // by place in vars: the values of its points, or nil
	owner []int32   // by point: its place in vars
	gens  []perm
	chain chain
	all   []element // every element, for a small group
}

type element struct {
	perm
	back perm
	word Move
}

// New returns the group that moves generate, on variables with the given domains.
func New(ctx context.Context, domains []core.Domain, moves []Move) (*Group, error) {
	g := &Group{}
	if err := g.layOut(domains, moves); err != nil {
		return nil, err
	}
	for _, m := range moves {
		if len(g.gens)*len(g.owner) > maxEntries {
			return nil, ErrTooLarge
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if p := g.permOf(m); p.firstMoved(0) >= 0 {
			g.Moves, g.gens = append(g.Moves, m), append(g.gens, p)
		}
	}
	var err error
	if g.chain, err = newChain(ctx, g.gens); err != nil {
		return nil, err
	}
	if g.Order().Within(MaxListed) {
		g.all = g.list(MaxListed)
	}
	return g, nil
}

// layOut gives the variables that can trade values one set of values, closed under the moves.
func (g *Group) layOut(domains []core.Domain, moves []Move) error {
	actions := slices.Concat(moves...)
	families, touched := partition(identity(len(domains))), make([]bool, len(domains))
	for _, a := range actions {
		for i, x := range a.Vars {
			if touched[x] = true; a.Kind == Places {
				families.join(int32(x), int32(a.To[i]))
			} else if a.Kind == Inverse {
				families.join(int32(x), int32(a.Vars[0]))
			}
		}
	}
	pools, valued := map[int32]core.Domain{}, map[int32][]int64{}
	for x, d := range domains {
		if family := families.find(int32(x)); touched[x] {
			pools[family] = pools[family].Union(d)
		}
	}
	for growing := true; growing; {
		growing = false
		for _, a := range actions {
			last := int32(-1)
			for _, x := range a.Vars {
				family := families.find(int32(x))
				if a.Kind == Places || family == last {
					continue
				}
				pool := pools[family].Union(a.reach(pools[family]))
				if pool.Size() > maxPoints || len(pool) > 1<<12 && !slices.Equal(pool, pools[family]) {
					return ErrTooLarge
				}
				growing = growing || !slices.Equal(pool, pools[family])
				pools[family], valued[family], last = pool, nil, family
			}
		}
	}
	for family := range valued {
		valued[family] = slices.Collect(pools[family].Values())
	}
	for x := range domains {
		family := families.find(int32(x))
		if pools[family].Size() < 2 {
			continue // no move changes such a variable
		}
		g.first = append(g.first, int32(len(g.owner)))
		g.owner = append(g.owner, slices.Repeat([]int32{int32(len(g.vars))}, max(1, len(valued[family])))...)
		if g.vars, g.kinds = append(g.vars, x), append(g.kinds, valued[family]); len(g.owner) > maxPoints {
			return ErrTooLarge
		}
	}
	g.first = append(g.first, int32(len(g.owner)))
	return nil
}

// reach returns values that the action can make of those in pool.
func (a *Action) reach(pool core.Domain) (image core.Domain) {
	switch a.Kind {
	case Inverse:
		return core.Between(1, int64(len(a.Vars)))
	case Relabel:
		return core.DomainOf(a.Old...)
	}
	for _, r := range slices.Backward(pool) {
		image = append(image, core.Between(a.Sum-r.Hi, a.Sum-r.Lo)...)
	}
	return image
}

func (g *Group) point(place int, v int64) int32 {
	i, _ := slices.BinarySearch(g.kinds[place], v)
	return g.first[place] + int32(i)
}

func (g *Group) permOf(m Move) perm {
	p := identity(len(g.owner))
	for k := range m {
		step := identity(len(p))
		for i, x := range m[k].Vars {
			place, acted := slices.BinarySearch(g.vars, x)
			// Every permutation of two things is its own inverse.
			if !acted || m[k].Kind == Inverse && len(m[k].Vars) <= 2 {
				continue
			}
			for point := g.first[place]; point < g.first[place+1]; point++ {
				y, v := m[k].pair(i, g.valueAt(point, 0))
				target, _ := slices.BinarySearch(g.vars, y)
				step[point] = g.point(target, v)
			}
		}
		p = p.then(step)
	}
	return p
}

// valueAt returns the value that a point stands for, or carried if it stands for none.
func (g *Group) valueAt(point int32, carried int64) int64 {
	place := g.owner[point]
	if values := g.kinds[place]; values != nil {
		return values[point-g.first[place]]
	}
	return carried
}

// Order returns the number of elements.
func (g *Group) Order() exact.Int { return g.chain.order() }

// Trivial reports whether the group has one element.
func (g *Group) Trivial() bool { return len(g.chain) == 0 }

// MovesValues reports whether any generator does more than carry values about.
func (g *Group) MovesValues() bool { return len(g.owner) > len(g.vars) }

func (p perm) key() string {
	key := make([]byte, 0, 4*len(p))
	for _, x := range p {
		key = binary.LittleEndian.AppendUint32(key, uint32(x))
	}
	return string(key)
}

// list returns elements by their shortest words, the identity first and then all the generators.
func (g *Group) list(most int) []element {
	start := identity(len(g.owner))
	found, seen := []element{{start, start, nil}}, map[string]bool{start.key(): true}
	for i := 0; i < len(found) && (i == 0 || len(found) < most); i++ {
		for k, gen := range g.gens {
			if p := found[i].then(gen); !seen[p.key()] && (i == 0 || len(found) < most) {
				seen[p.key()], found = true, append(found, element{p, p.inverse(), slices.Concat(found[i].word, g.Moves[k])})
			}
		}
	}
	return found
}

// Sample returns the generators and further short products, other than the
// identity: every element, if the order is at most the given number.
func (g *Group) Sample(most int) []Move {
	var moves []Move
	for _, e := range g.list(most)[1:] {
		moves = append(moves, e.word)
	}
	return moves
}

// Conjugates returns the generators and, up to about the given number, elements of the same
// shape: from swaps of neighbouring rows, the swaps of any two. The group must move no values.
func (g *Group) Conjugates(most int) []Move {
	found, seen := slices.Clone(g.gens), map[string]bool{}
	for _, gen := range g.gens {
		seen[gen.key()] = true
	}
	for i := 0; i < len(found) && len(found) < most; i++ {
		for _, gen := range g.gens {
			if p := gen.inverse().then(found[i]).then(gen); !seen[p.key()] && len(found) < most {
				seen[p.key()], found = true, append(found, p)
			}
		}
	}
	moves := make([]Move, len(found))
	for i, p := range found {
		moves[i] = g.placesOf(p)
	}
	return moves
}

// Orbits returns the sets of variables that can trade values.
func (g *Group) Orbits() [][]int {
	sets := partition(identity(len(g.vars)))
	for _, gen := range g.gens {
		for x, y := range gen {
			sets.join(g.owner[x], g.owner[y])
		}
	}
	var result [][]int
	index := make([]int, len(g.vars))
	for place, x := range g.vars {
		root := int(sets.find(int32(place)))
		if root == place {
			index[root], result = len(result), append(result, nil)
		}
		result[index[root]] = append(result[index[root]], x)
	}
	return result
}

// Pin is a variable with its orbit under the elements that fix the pins before it.
type Pin struct {
	Orbit []int  // the variable first
	Moves []Move // for each of the others, one that takes the variable there
}

// Pins goes through variables in the order given, for a group that moves no values,
// and pins each whose orbit is usable. It reports whether only the identity fixes them all.
func (g *Group) Pins(order []int, usable func(orbit []int) bool) (pins []Pin, rigid bool) {
	c := g.chain
	for len(c) > 0 {
		place := g.pinnable(c, order, usable)
		if place < 0 {
			break
		}
		o := c.orbitOf(int32(place))
		var pin Pin
		for i, point := range o.points {
			if pin.Orbit = append(pin.Orbit, g.vars[point]); i > 0 {
				pin.Moves = append(pin.Moves, g.placesOf(o.back[point].inverse()))
			}
		}
		pins, c = append(pins, pin), c.stabiliser(o)
	}
	return pins, len(c) == 0
}

// pinnable returns the place of the first variable that a subgroup moves within a usable orbit, or -1.
func (g *Group) pinnable(c chain, order []int, usable func(orbit []int) bool) int {
	sets, members := orbits(len(g.vars), c[0].gens), map[int32][]int{}
	for place, x := range g.vars {
		members[sets.find(int32(place))] = append(members[sets.find(int32(place))], x)
	}
	for _, x := range order {
		if place, acted := slices.BinarySearch(g.vars, x); acted {
			root := sets.find(int32(place))
			if len(members[root]) > 1 && usable(members[root]) {
				return place
			}
			delete(members, root)
		}
	}
	return -1
}

func (g *Group) placesOf(p perm) Move {
	a := Action{Kind: Places}
	for place, target := range p {
		if int(target) != place {
			a.Vars, a.To = append(a.Vars, g.vars[place]), append(a.To, g.vars[target])
		}
	}
	return Move{a}
}

// Views returns one element, the identity left out, for each different way in which the group can
// fill some variables. So a function of those alone takes all its values over a class on
// these images. It reports false if there are more than most.
func (g *Group) Views(vars []int, most int) (views []Move, ok bool) {
	var watched perm
	for _, x := range vars {
		if place, acted := slices.BinarySearch(g.vars, x); acted {
			watched = append(watched, identity(int(g.first[place+1]))[g.first[place]:]...)
		}
	}
	backs := make([]perm, len(g.gens))
	for k, gen := range g.gens {
		backs[k] = gen.inverse()
	}
	sources, seen := []perm{watched}, map[string]bool{watched.key(): true}
	for i, words := 0, []Move{nil}; i < len(sources); i++ {
		for k, back := range backs {
			if source := sources[i].then(back); !seen[source.key()] {
				seen[source.key()], sources = true, append(sources, source)
				words = append(words, slices.Concat(g.Moves[k], words[i]))
			}
		}
		if views = words[1:]; len(views) > most {
			return nil, false
		}
	}
	return views, true
}
