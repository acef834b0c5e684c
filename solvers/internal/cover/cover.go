// Package cover searches a part that is an exact cover: each value of a variable is an option that takes
// up some items, and each item is to be taken once, or at most once. It branches on the item with the fewest
// options left (Knuth, "Dancing Links", 2000), and keeps the options that are left as a set of bits.
package cover

import (
	"maps"
	"math/bits"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
)

const maxOptions = 1 << 14

// Cover is a part as items and options. It is never changed, so walkers can share it.
type Cover struct {
	options []option
	items   []item
	needed  []int32 // the items that must be taken
	// idle has, by place, the option that a variable has while no other is chosen, or -1. That takes up no item.
	idle    []int32
	places  map[int]int32 // by variable
	clashes []set         // by option: those that share an item with it
	rest    []*core.Node  // rules that are checked on each whole assignment
	vars    []core.Variable
}

type option struct {
	place int32
	value int64
	items []int32
}

type item struct {
	options set
	first   int // the word of the whole set at which options starts
}

type set []uint64

func (s set) add(i int32) { s[i>>6] |= 1 << (i & 63) }

// builder has the options of each item as a list.
type builder struct {
	*Cover
	first   []int32 // by place: the variable's first option
	members [][]int32
	// withGivens lets a Distinct have constants among its members. A complete search does better to propagate those.
	withGivens bool
}

// New returns nil unless most of a part's rules say that one of some things is so, or at most one.
func New(p *core.Part) *Cover {
	b := read(p, false)
	if b == nil {
		return nil
	}
	b.finish()
	return b.Cover
}

func read(p *core.Part, withGivens bool) *builder {
	b := &builder{Cover: &Cover{vars: p.Vars, places: map[int]int32{}}, withGivens: withGivens}
	for place, v := range p.Vars {
		if v.Hidden || int64(len(b.options))+v.Domain.Size() > maxOptions {
			return nil
		}
		b.places[v.Node.Index], b.first = int32(place), append(b.first, int32(len(b.options)))
		for value := range v.Domain.Values() {
			b.options = append(b.options, option{place: int32(place), value: value})
		}
	}
	for _, rule := range p.Rules {
		if !b.addCount(rule) && !b.addDistinct(rule) {
			b.rest = append(b.rest, rule)
		}
	}
	if 4*len(b.rest) > len(p.Rules) || b.needed == nil {
		return nil
	}
	for place := range p.Vars {
		b.addVariable(place)
	}
	return b
}

func (b *builder) addItem(options []int32, needed bool) {
	for _, o := range options {
		b.options[o].items = append(b.options[o].items, int32(len(b.members)))
	}
	if needed {
		b.needed = append(b.needed, int32(len(b.members)))
	}
	b.members = append(b.members, options)
}

// where returns the options that give a variable a value in a set.
func (b *builder) where(x *core.Node, values intset.Set) (options []int32) {
	place := b.places[x.Index]
	for o := b.first[place]; int(o) < len(b.options) && b.options[o].place == place; o++ {
		if values.Has(b.options[o].value) {
			options = append(options, o)
		}
	}
	return options
}

// addCount takes a rule that a count of truths, each about a different variable, is 1 or at most 1.
func (b *builder) addCount(rule *core.Node) bool {
	sum, totals := rule.Membership()
	if sum.Op != core.Sum || sum.Large {
		return false
	}
	var options []int32
	least, seen := sum.K.Int64(), map[*core.Node]bool{}
	for i, a := range sum.Args {
		x, values := a, intset.Of(a.Hi.Int64())
		if a.Op == core.In {
			x, values = a.Args[0], a.Set
		}
		if x.Op != core.Var || !a.Hi.Sub(a.Lo).Is(1) || !sum.Coefs[i].Abs().Is(1) || seen[x] {
			return false
		}
		seen[x], least = true, least+a.Scaled(sum.Coefs[i]).Lo.Int64()
		if sum.Coefs[i].Sign() < 0 {
			values = values.Complement()
		}
		options = append(options, b.where(x, values)...)
	}
	totals = totals.Intersect(sum.Values())
	if len(totals) != 1 || totals.Max() != least+1 {
		return false
	}
	b.addItem(options, !totals.Has(least))
	return true
}

// addDistinct gives each value an item, if the members are different variables, each with a constant added.
func (b *builder) addDistinct(rule *core.Node) bool {
	if rule.Op != core.Distinct {
		return false
	}
	holders, seen := map[int64][]int32{}, map[*core.Node]bool{}
	var givens []int64
	for _, a := range rule.Args {
		x, k, plain := a.Shifted()
		if b.withGivens && a.Op == core.Const && !a.Large && !slices.Contains(givens, a.K.Int64()) {
			givens = append(givens, a.K.Int64())
			continue
		} else if !plain || x.Op != core.Var || seen[x] {
			return false
		}
		seen[x] = true
		for _, o := range b.where(x, x.Set) {
			holders[b.options[o].value+k] = append(holders[b.options[o].value+k], o)
		}
	}
	if slices.ContainsFunc(givens, func(v int64) bool { return holders[v] != nil }) {
		return false
	}
	for _, v := range slices.Sorted(maps.Keys(holders)) {
		b.addItem(holders[v], len(holders) <= len(seen))
	}
	return true
}

// addVariable sees to it that a variable has just one value. It needs no item for that if it has two values,
// of which one is idle, and the other is decided by an item that must be taken.
func (b *builder) addVariable(place int) {
	own := b.where(b.vars[place].Node, b.vars[place].Domain)
	idle := slices.IndexFunc(own, func(o int32) bool { return b.options[o].items == nil })
	isNeeded := func(i int32) bool { _, found := slices.BinarySearch(b.needed, i); return found }
	if len(own) == 2 && idle >= 0 && slices.ContainsFunc(b.options[own[1-idle]].items, isNeeded) {
		b.idle = append(b.idle, own[idle])
		return
	}
	b.idle = append(b.idle, -1)
	b.addItem(own, true)
}

// finish makes the sets.
func (b *builder) finish() {
	words := (len(b.options) + 63) / 64
	for _, members := range b.members {
		whole := make(set, words)
		for _, o := range members {
			whole.add(o)
		}
		first, end := 0, 0
		if len(members) > 0 {
			first, end = int(slices.Min(members)>>6), int(slices.Max(members)>>6)+1
		}
		b.items = append(b.items, item{whole[first:end], first})
	}
	for _, o := range b.options {
		clashes := make(set, words*int(exact.Bit(o.items != nil)))
		for _, i := range o.items {
			for w, word := range b.items[i].options {
				clashes[b.items[i].first+w] |= word
			}
		}
		b.clashes = append(b.clashes, clashes)
	}
}

// left counts the options of an item that are live, but stops once it has so many.
func (it *item) left(live set, enough int) (n int) {
	live = live[it.first:][:len(it.options)]
	for w, word := range it.options {
		if n += bits.OnesCount64(word & live[w]); n >= enough {
			break
		}
	}
	return n
}
