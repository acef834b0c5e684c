package plan

import (
	"slices"

	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/rough"
	"github.com/teaser/teaser/internal/polling"
)

// beam returns the finished drafts of one search, cheapest first.
func (p *Planner) beam(width, branching, size int) (finished []*Draft) {
	for front := []*Draft{p.root()}; len(front) > 0 && polling.Err(p.ctx) == nil; {
		next := &frontier{width: width, vars: len(p.Vars), place: map[string]int{}}
		for _, d := range front {
			for _, x := range p.promising(d, branching) {
				if p.ctx.Err() != nil {
					return nil
				}
				if child := p.extend(d, x, size); child.open == 0 {
					child.sample = nil
					finished = append(finished, child)
				} else {
					next.add(child)
				}
			}
			d.sample = nil
		}
		front = next.best()
	}
	slices.SortStableFunc(finished, func(a, b *Draft) int { return rough.Compare(a.cost, b.cost) })
	return finished
}

// frontier is the drafts of one depth, with the most hopeful one for each set of known variables.
type frontier struct {
	width, vars int
	drafts      []*Draft
	place       map[string]int // by key
}

func (f *frontier) add(d *Draft) {
	key := d.key(f.vars)
	if i, seen := f.place[key]; !seen {
		f.place[key] = len(f.drafts)
		f.drafts = append(f.drafts, d)
	} else if d.outlook().Less(f.drafts[i].outlook()) {
		f.drafts[i] = d
	}
	if len(f.drafts) > 3*f.width { // keeps the memory for samples small
		f.best()
	}
}

// best keeps only the most hopeful drafts, and returns them.
func (f *frontier) best() []*Draft {
	slices.SortStableFunc(f.drafts, func(a, b *Draft) int { return rough.Compare(a.outlook(), b.outlook()) })
	f.drafts = slices.Clone(f.drafts[:min(f.width, len(f.drafts))])
	clear(f.place)
	for i, d := range f.drafts {
		f.place[d.key(f.vars)] = i
	}
	return f.drafts
}

// outlook is what ranks drafts of one depth: the cost so far, and the nodes still to be expanded.
func (d *Draft) outlook() rough.Size {
	return d.cost.Plus(d.nodes.Scaled(150*exact.Bit(d.open > 0), 1))
}

func (d *Draft) key(vars int) string {
	key := make([]byte, vars)
	for v := range key {
		key[v] = byte(exact.Bit(d.known[v]))
	}
	return string(key)
}
