package compose

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/teaser/teaser/internal/model/value"
	"github.com/teaser/teaser/solvers/internal/engine"
	"github.com/teaser/teaser/solvers/internal/run"
	"github.com/teaser/teaser/solvers/internal/store"
)

// catalogue is every solution, with a number for the value of each item and of the answer.
type catalogue struct {
	solutions [][]int64
	items     [][]int32 // by item, then by solution
	answers   []int32
	marks     []int32 // by number: scratch, which is 0 between uses
}

// maxNumbers bounds those of a catalogue.
const maxNumbers = 12_000_000

func (c *composer) mostListed() int {
	return min(run.MaxKept-1, maxNumbers/(len(c.Puzzle.Unknowns)+len(c.Items)))
}

// catalogue returns nil if the solutions are too many.
func (c *composer) catalogue(ctx context.Context) (*catalogue, error) {
	p := c.Puzzle
	result, err := run.Run(ctx, p.Unasked(), run.Options{
		Settings: engine.Settings{Jobs: c.Jobs},
		Demand:   run.Demand{Listing: store.All, Limit: int64(c.mostListed()) + 1},
	})
	if err != nil || !result.Complete {
		return nil, err
	} else if len(result.Members) == 0 {
		return nil, errNoSolution
	}
	all, m, numbers := &catalogue{items: make([][]int32, len(c.Items))}, p.NewMachine(ctx), map[string]int32{}
	number := func(v value.Value) int32 {
		text := v.String()
		if numbers[text] == 0 {
			numbers[text] = int32(len(numbers) + 1)
		}
		return numbers[text]
	}
	for n, member := range result.Members {
		values, err := c.Values(m, member.Values)
		answer := value.Int(int64(n))
		if err == nil && p.Answer != nil {
			answer, err = p.Evaluate(m, p.Answer, member.Values)
		}
		if err != nil {
			return nil, err
		}
		for i, v := range values {
			all.items[i] = append(all.items[i], number(v))
		}
		all.solutions, all.answers = append(all.solutions, member.Values), append(all.answers, number(answer))
	}
	all.marks = make([]int32, len(numbers)+1)
	return all, nil
}

// group is the solutions, by their places, that agree on what has been told.
type group []int32

func (all *catalogue) whole() group {
	g := make(group, len(all.solutions))
	for i := range g {
		g[i] = int32(i)
	}
	return g
}

// split tells one more item.
func (all *catalogue) split(groups []group, item int) (parts []group) {
	values := all.items[item]
	for _, g := range groups {
		first := len(parts)
		for _, n := range g {
			place := &all.marks[values[n]]
			if *place == 0 {
				parts = append(parts, nil)
				*place = int32(len(parts))
			}
			parts[*place-1] = append(parts[*place-1], n)
		}
		for _, part := range parts[first:] {
			all.marks[values[part[0]]] = 0
		}
	}
	return parts
}

// settles reports whether split would give a part with one answer. It is much the quicker.
func (all *catalogue) settles(groups []group, item int) bool {
	const mixed = -1
	values := all.items[item]
	var seen []int32
	for _, g := range groups {
		for _, n := range g {
			if answer := &all.marks[values[n]]; *answer == 0 {
				*answer, seen = all.answers[n], append(seen, values[n])
			} else if *answer != all.answers[n] {
				*answer = mixed
			}
		}
		found := false
		for _, v := range seen {
			found, all.marks[v] = found || all.marks[v] != mixed, 0
		}
		if seen = seen[:0]; found {
			return true
		}
	}
	return false
}

func (all *catalogue) hasOneAnswer(g group) bool {
	return !slices.ContainsFunc(g, func(n int32) bool { return all.answers[n] != all.answers[g[0]] })
}

func (c *composer) ambiguity() string {
	if c.Puzzle.Answer == nil {
		return "solution"
	}
	return "answer"
}

func (c *composer) errTooLittle() error {
	return none("whatever the solution, telling all of `%s` leaves more than one %s", c.Reveal, c.ambiguity())
}

// fixable returns the solutions for which telling the whole list is enough. There is at least one.
func (c *composer) fixable(ctx context.Context) (solutions [][]int64, err error) {
	all, err := c.catalogue(ctx)
	if all == nil {
		return nil, cmp.Or(err, none(
			"telling all of `%s` left more than one %s, for each of %d solutions that were tried",
			c.Reveal, c.ambiguity(), maxDraws))
	}
	if solutions = all.fixable(); solutions == nil {
		return nil, c.errTooLittle()
	}
	return solutions, nil
}

func (all *catalogue) fixable() (solutions [][]int64) {
	groups := []group{all.whole()}
	for item := range all.items {
		groups = all.split(groups, item)
	}
	for _, g := range groups {
		if all.hasOneAnswer(g) {
			solutions = append(solutions, all.solutions[g[0]])
		}
	}
	return solutions
}

// fewest tries every set of no items, then of one, and so on, on every solution at once. So no smaller set will do
// than those of the first size that gives a puzzle, and none of their items is spare.
func (c *composer) fewest(ctx context.Context) error {
	all, err := c.catalogue(ctx)
	if all == nil {
		return cmp.Or[error](err, tooMany(c.mostListed()))
	} else if all.fixable() == nil {
		return c.errTooLittle()
	}
	order := c.random.Perm(len(c.Items))
	for size := 0; len(c.seen) == 0; size++ {
		if err := c.eachSet(ctx, all, []group{all.whole()}, nil, order, size); err != nil {
			return err
		}
	}
	switch {
	case len(c.made) == c.Count:
		return nil
	case c.ratings() >= maxRatings:
		return c.shortfall(fmt.Sprintf("was found among %d with the fewest clues", maxRatings))
	}
	return c.shortfall("has so few clues")
}

func (c *composer) isDone() bool { return len(c.made) == c.Count || c.ratings() >= maxRatings }

// eachSet tells so many more of some items in each way, and offers what that fixes.
func (c *composer) eachSet(ctx context.Context, all *catalogue, groups []group, told, rest []int, more int) error {
	for i := 0; more > 0 && i <= len(rest)-more && !c.isDone(); i++ {
		err := ctx.Err()
		if err == nil && (more > 1 || all.settles(groups, rest[i])) {
			parts := all.split(groups, rest[i])
			err = c.eachSet(ctx, all, parts, append(slices.Clip(told), rest[i]), rest[i+1:], more-1)
		}
		if err != nil {
			return err
		}
	}
	if more > 0 {
		return nil
	}
	fixed := slices.DeleteFunc(slices.Clone(groups), func(g group) bool { return !all.hasOneAnswer(g) })
	for _, i := range c.random.Perm(len(fixed)) {
		k := choice{solution: all.solutions[fixed[i][0]], told: slices.Clone(told)}
		values, err := c.Values(c.Puzzle.NewMachine(ctx), k.solution)
		if k.values = values; err == nil && !c.isDone() {
			_, err = c.offer(ctx, k)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// tooMany is the error of a puzzle that has more solutions than so many.
type tooMany int

func (n tooMany) Error() string {
	return fmt.Sprintf("to prove that clues are fewest takes a list of the solutions, and there are more than %d",
		int(n))
}
