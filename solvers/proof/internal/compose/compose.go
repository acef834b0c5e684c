// Package compose makes variants of a puzzle that have one answer, by telling the values of some expressions.
//
// The same seed gives the same puzzles on any machine. Solutions are drawn by counted work or taken from a sorted list,
// and all else that is asked of an engine is a yes or a no.
package compose

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
	"github.com/teaser/teaser/solvers/internal/engine"
	"github.com/teaser/teaser/solvers/internal/run"
	"github.com/teaser/teaser/solvers/internal/store"
	"github.com/teaser/teaser/solvers/proof/internal/explain"
)

// ErrNone is behind an error that says that no such puzzle was found.
var ErrNone = errors.New("cannot compose")

func none(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrNone, fmt.Sprintf(format, args...))
}

// Options says what to compose.
type Options struct {
	Reveal     string
	Seed       uint64
	Count      int
	Fewest     bool
	Difficulty explain.Difficulty // or any
	Jobs       int
}

// Composition is a puzzle that has been made.
type Composition struct {
	Text  string
	Clues []string // that are told, in the language
}

// choice is a solution with the items that are to be told of it.
type choice struct {
	solution []int64
	values   []value.Value // of every item
	told     []int         // ascending
}

type composer struct {
	Options
	*load.Offers
	random *rand.Rand
	drawer *run.Drawer
	judge  *rivalry
	made   []Composition
	seen   map[string]bool
	rated  map[explain.Difficulty]int // puzzles that were of another difficulty
}

// Tries that give nothing new, after which it gives up.
const (
	maxDraws   = 300
	maxRatings = 100
)

// Compose returns some different puzzles. With an error, it returns those that it has made.
func Compose(ctx context.Context, p *load.Puzzle, options Options) (made []Composition, err error) {
	if p.Answer != nil && p.Answer.Surveys {
		return nil, syntax.Errors{
			p.Source.Errorf(p.Answer.Pos, "an answer with `options` in it would change with each clue"),
		}
	}
	settings := engine.Settings{Jobs: options.Jobs}
	if p, err = p.WithList(ctx, options.Reveal); err == nil {
		p, err = run.Bounded(ctx, p, settings, "a composition")
	}
	if err != nil {
		return nil, err
	}
	offers, err := p.Offers(ctx)
	if err != nil {
		return nil, err
	}
	c := &composer{
		Options: options, Offers: offers, random: rand.New(rand.NewPCG(options.Seed, 0)),
		drawer: run.NewDrawer(offers.Puzzle.Unasked(), options.Jobs), seen: map[string]bool{},
		rated: map[explain.Difficulty]int{},
	}
	c.judge = &rivalry{Offers: offers, space: c.drawer.Space}
	err = run.Supervise(ctx, offers.Puzzle, settings, func(ctx context.Context) error {
		if c.Fewest {
			return c.fewest(ctx)
		}
		return c.atRandom(ctx)
	})
	return c.made, err
}

var errNoSolution = none("the puzzle has no solution; `teaser explain` shows which rules clash")

func (c *composer) atRandom(ctx context.Context) error {
	var rare [][]int64 // the solutions that the list can fix, once chance has failed to find any
	for failures := 0; len(c.made) < c.Count; failures++ {
		var solution []int64
		var err error
		switch {
		case failures == maxDraws && len(c.seen) == 0 && rare == nil:
			if rare, err = c.fixable(ctx); err != nil {
				return err
			}
			failures = 0
			continue
		case failures == maxDraws || c.ratings() >= maxRatings:
			return c.shortfall(fmt.Sprintf("was found in %d more tries", failures))
		case rare != nil:
			solution = rare[c.random.IntN(len(rare))]
		default:
			if solution, err = c.drawer.Draw(ctx, c.random, nil); solution == nil {
				return cmp.Or(err, errNoSolution)
			}
		}
		if isNew, err := c.try(ctx, solution); err != nil {
			return err
		} else if isNew {
			failures = -1
		}
	}
	return nil
}

// try tells all of a solution, and then takes back in a random order whatever can be spared. What cannot be spared
// then cannot later, when less is told.
func (c *composer) try(ctx context.Context, solution []int64) (isNew bool, err error) {
	k := choice{solution: solution, told: c.random.Perm(len(c.Items))}
	if k.values, err = c.Values(c.Puzzle.NewMachine(ctx), solution); err != nil {
		return false, err
	} else if err = c.judge.take(ctx, k); err != nil {
		return false, err
	} else if unique, err := c.judge.isUnique(ctx, k.told); !unique {
		return false, err
	}
	for i := len(k.told) - 1; i >= 0; i-- {
		fewer := slices.Delete(slices.Clone(k.told), i, i+1)
		if unique, err := c.judge.isUnique(ctx, fewer); err != nil {
			return false, err
		} else if unique {
			k.told = fewer
		}
	}
	return c.offer(ctx, k)
}

// offer keeps a choice if it is new, and of the difficulty that is wanted.
func (c *composer) offer(ctx context.Context, k choice) (kept bool, err error) {
	slices.Sort(k.told)
	var made Composition
	for _, i := range k.told {
		made.Clues = append(made.Clues, c.clue(i, k))
	}
	key := fmt.Sprint(made.Clues)
	if c.seen[key] {
		return false, nil
	}
	c.seen[key] = true
	if made.Text, err = c.write(ctx, k); err != nil {
		return false, err
	}
	p, err := c.confirm(ctx, made.Text)
	if err != nil {
		return false, err
	}
	if c.Difficulty != "" {
		level, err := explain.Rate(ctx, p, c.Jobs, c.Difficulty)
		if err != nil || level != c.Difficulty {
			c.rated[level]++
			return false, err
		}
	}
	c.made, c.rated = append(c.made, made), map[explain.Difficulty]int{}
	return true, nil
}

// confirm reads a composed puzzle as its solver will, and has it give one answer.
func (c *composer) confirm(ctx context.Context, text string) (*load.Puzzle, error) {
	settings := engine.Settings{Jobs: c.Jobs}
	p, err := load.Text(ctx, c.Puzzle.Source.Name(), []byte(text), load.Options{})
	if err == nil {
		p, err = run.Bounded(ctx, p, settings, "a composition")
	}
	if err != nil {
		return nil, err
	}
	demand := run.Demand{Listing: store.All, AnswersOnly: p.Answer != nil, Limit: 2}
	result, err := run.Run(ctx, p, run.Options{Settings: settings, Demand: demand})
	if err == nil && len(result.Members) != 1 {
		err = fmt.Errorf("a composed puzzle is not unique: %w\n%s", run.ErrInternal, text)
	}
	return p, err
}

func (c *composer) ratings() (n int) {
	for _, count := range c.rated {
		n += count
	}
	return n
}

// shortfall says that there are not so many puzzles as were asked for.
func (c *composer) shortfall(how string) error {
	kind := "puzzle"
	if c.Difficulty != "" {
		kind = string(c.Difficulty) + " puzzle"
	}
	var others []string
	for _, level := range slices.Sorted(maps.Keys(c.rated)) {
		others = append(others, fmt.Sprint(c.rated[level], " ", level))
	}
	if others != nil {
		how += "; the others were rated " + strings.Join(others, ", ")
	}
	if len(c.made) == 0 {
		return none("no %s %s", kind, how)
	}
	return none("%d of the %d were made, and no other %s %s", len(c.made), c.Count, kind, how)
}
