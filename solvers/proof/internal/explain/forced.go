package explain

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/solvers/internal/run"
)

// surveyor finds which values the unknowns have in the solutions.
type surveyor struct {
	ctx    context.Context
	puzzle *load.Puzzle
	b      *core.Builder
	space  *run.Space
	seen   []intset.Set // by unknown
}

// forced derives all that the rules force. Only which facts there are to state may depend on the time that it has.
func (e *explainer) forced() (*reasoner, []*fact, error) {
	p, err := e.puzzle.WrittenOut(e.ctx)
	if err != nil {
		return nil, nil, err
	}
	s := &surveyor{e.ctx, p, p.Builder.Fork(), run.NewSpace(p, e.Jobs), make([]intset.Set, len(p.Unknowns))}
	return s.derive()
}

// look notes the values in a solution that meets some conditions, and reports whether there is one.
func (e *surveyor) look(ctx context.Context, conditions ...*core.Node) (bool, error) {
	solution, err := e.space.Find(ctx, e.b, conditions...)
	for x, v := range solution {
		e.seen[x] = e.seen[x].Union(intset.Of(v))
	}
	return solution != nil, err
}

// survey finds all the values of each unknown that has at most so many.
func (e *surveyor) survey(ctx context.Context, most int64) error {
	for {
		var news []*core.Node
		for _, x := range e.puzzle.Reported() {
			if e.seen[x].Size() <= most {
				news = append(news, e.b.Not(e.b.In(e.b.Vars[x].Node, e.seen[x])))
			}
		}
		if found, err := e.look(ctx, e.b.Or(news...)); !found || err != nil {
			return err
		}
	}
}

// briefly runs what only improves an explanation, and reports whether it finished.
func (e *surveyor) briefly(work func(ctx context.Context) error) (bool, error) {
	ctx, cancel := context.WithTimeout(e.ctx, 2*time.Second)
	defer cancel()
	err := work(ctx)
	if errors.Is(err, context.DeadlineExceeded) && e.ctx.Err() == nil {
		return false, nil
	}
	return err == nil, err
}

func (e *surveyor) possible(x int) intset.Set {
	if x < len(e.seen) {
		return e.seen[x]
	}
	return nil
}

// fewValues is the size of a set of values that is worth stating though only a search shows it.
const fewValues = 5

func (e *surveyor) derive() (*reasoner, []*fact, error) {
	if _, err := e.look(e.ctx); err != nil {
		return nil, nil, err
	} else if err := e.survey(e.ctx, 1); err != nil {
		return nil, nil, err
	}
	surveyed, err := e.briefly(func(ctx context.Context) error { return e.survey(ctx, fewValues) })
	var orbits [][]int
	if err == nil {
		_, err = e.briefly(func(ctx context.Context) error {
			g, err := e.space.Group(ctx)
			if err == nil {
				orbits = g.Orbits()
			}
			return err
		})
	}
	if err != nil {
		return nil, nil, err
	}
	r := newReasoner(e.ctx, e.puzzle, e.puzzle.Clues)
	r.derive(e.possible, func() bool {
		return !slices.ContainsFunc(r.open(r.subjects()), func(x int) bool {
			return !subset(r.domain(x), e.possible(x))
		})
	})
	ends := r.orbitSums(orbits)
	for _, x := range r.subjects() {
		f, seen := r.known[x], e.possible(x)
		settled := seen.Size() == 1 || surveyed && seen != nil && seen.Size() <= fewValues
		if settled && !subset(r.domain(x), seen) {
			ends = append(ends, r.record(&fact{shape: values, x: x, set: seen, reason: search}))
		} else if f != nil && f.reason == given && f.set.Size() == 1 && !r.isPlain(f) {
			ends = append(ends, r.record(&fact{shape: values, x: x, set: f.set, reason: alone, uses: []*fact{f}}))
		} else if f != nil && (f.set.Size() == 1 || f.reason != given && (f.reason != taken || settled)) {
			ends = append(ends, f)
		}
	}
	return r, ends, nil
}

// forcedTexts states the facts that have been derived, with the totals that they rest on.
func (r *reasoner) forcedTexts(ends []*fact) (texts []string) {
	w := newWriter(r)
	stated := slices.DeleteFunc(slices.Clone(ends), func(f *fact) bool { return f.reason != given })
	for _, f := range append(stated, r.lineage(nil, ends...)...) {
		if slices.Contains(ends, f) || f.reason == total {
			texts = append(texts, w.say(f, w.expanded))
		}
	}
	return texts
}
