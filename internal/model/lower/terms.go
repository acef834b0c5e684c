package lower

import (
	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/model/value"
)

// terms holds what each pending value stands for. It is in pages, so that a long list is never copied.
type terms struct {
	pages [][]stored
	count int
}

const pageSize = 1 << 10

// stored is a term as it is kept. Nearly all are plain numbers and truths, which need a fraction of the room.
type stored struct {
	sort sort
	fraction
	def  *core.Node
	full *term // nil if the rest is zero
}

func (ts *terms) add(t *term) (handle int) {
	s := stored{sort: t.sort, fraction: t.fraction, def: t.def}
	if t.sort > truth || t.enum != nil || t.addends != nil || t.listed != nil {
		s.full = new(term)
		*s.full = *t
		s.full.constant = false
	}
	if ts.count%pageSize == 0 {
		ts.pages = append(ts.pages, make([]stored, 0, min(ts.count, pageSize)))
	}
	ts.pages[ts.count/pageSize] = append(ts.pages[ts.count/pageSize], s)
	ts.count++
	return ts.count - 1
}

func (ts *terms) at(v value.Value) *stored {
	return &ts.pages[v.Ordinal()/pageSize][v.Ordinal()%pageSize]
}

// of returns what a pending value stands for. Unlike Lowerer.view, it does not count as a mention.
func (ts *terms) of(v value.Value) term {
	s := ts.at(v)
	if s.full != nil {
		return *s.full
	}
	return term{sort: s.sort, fraction: s.fraction, def: s.def}
}
