package plan

import (
	"encoding/binary"
	"slices"

	"github.com/teaser/teaser/internal/core"
)

// memoKey is what identifies the rest of the problem at one depth.
type memoKey struct {
	usable bool
	forms  []form
	words  []int32
}

// keyBuilder gathers the known parts of what is still open.
type keyBuilder struct {
	*layout
	known []bool
	seen  map[string]bool
	key   memoKey
}

func (l *layout) memoKey(known []bool) memoKey {
	b := &keyBuilder{layout: l, known: known, seen: map[string]bool{}}
	for _, s := range l.sums {
		if !s.implied && len(b.key.forms) <= maxMemoKey {
			b.add(s.form)
		}
	}
	for _, m := range l.members {
		if b.add(m.form) {
			b.addPool(m)
		}
	}
	for reg, step := range l.steps {
		switch {
		case len(b.key.forms) > maxMemoKey:
			return memoKey{}
		case known[reg]:
		case step.Node.Op == core.Sum:
			b.add(l.formOf(step.Node))
		default:
			b.addEach(step.Args, int32(reg))
		}
	}
	b.key.usable = len(b.key.forms)+len(b.key.words) <= maxMemoKey
	return b.key
}

// add takes in the known part of a form, if the rest is open, and reports whether it is.
func (b *keyBuilder) add(f form) (open bool) {
	part := form{terms: slices.DeleteFunc(slices.Clone(f.terms), func(t term) bool { return !b.known[t.reg] })}
	var text []byte
	for _, t := range part.terms {
		text = binary.AppendVarint(binary.AppendVarint(text, int64(t.reg)), t.coef)
	}
	open = len(part.terms) < len(f.terms)
	if open && text != nil && !b.seen[string(text)] {
		b.seen[string(text)] = true
		b.key.forms = append(b.key.forms, part)
	}
	return open
}

// addEach takes in each known register on its own, beside one that is open.
func (b *keyBuilder) addEach(regs []int32, open int32) {
	for _, reg := range regs {
		if b.nodes[reg].Op != core.Const {
			b.add(form{terms: []term{{reg, 1}, {open, 1}}})
		}
	}
}

// addPool takes in the values that an open member cannot have.
func (b *keyBuilder) addPool(m member) {
	b.addEach(m.pool.members, m.terms[0].reg)
	for word := m.pool.word; word < m.pool.word+int32(m.pool.words); word++ {
		if !slices.Contains(b.key.words, word) {
			b.key.words = append(b.key.words, word)
		}
	}
}
