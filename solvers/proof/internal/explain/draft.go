package explain

import (
	"maps"
	"slices"
	"strings"

	"github.com/teaser/teaser/internal/core"
)

// Draft is an argument as claims that can be marked and written again. It starts with
// each step on one line wherever that might pass, and cuts up only those that turn out to be leaps.
type Draft struct {
	// Aimed says that the last claim is the conclusion, so that the others are there only for its sake.
	Aimed bool
	// ByHand says that no step is long, and so that a search from any of their citations is short.
	ByHand bool

	writer *writer
	steps  []batch
	cuts   cuts
	lines  []line
	first  int
}

func (w *writer) draftOf(steps []batch, aimed, byHand bool) *Draft {
	return &Draft{
		Aimed: aimed && w.claimOfAll(steps[len(steps)-1], w.plain) != "", ByHand: byHand,
		writer: w, steps: steps, cuts: cuts{},
	}
}

// IsSlowToMark reports whether the puzzle has a rule that is slow to compute. Marking tries it thousands of times.
func (d *Draft) IsSlowToMark() bool {
	const slow = 100_000 // nanoseconds of counted work
	p := d.writer.puzzle
	return slices.ContainsFunc(core.Below(p.Problem(p.Clues).Roots()...), func(n *core.Node) bool {
		return n.IsComputed() && n.Cost() > slow
	})
}

// cut says how finely a step is cut up.
type cut uint8

const (
	uncut cut = iota
	roomy     // into lines that are seldom leaps
	fine
)

// cuts has, by their numbers, the steps and parts of steps that have been leaps. With nil, none will be marked.
type cuts map[string]cut

func (c cuts) of(number string) cut {
	if c == nil {
		return roomy
	}
	own, marked := c[number]
	if !marked && strings.Contains(number, "_") { // a part, which has been made to measure
		return roomy
	}
	return own
}

// Text returns the puzzle and its claims, with the number of the first line that the explanation has added.
func (d *Draft) Text() (text string, first int) {
	text, d.lines = d.writer.script(d.steps, true, d.cuts)
	d.first = strings.Count(text, "\n") - len(d.lines) + 1
	return text, strings.Count(text[:strings.LastIndex(text, derivedHeading)], "\n") + 1
}

// Cut takes the lines of the last text that are leaps, and reports whether the next will have any of them in parts.
func (d *Draft) Cut(leaps []int) (changed bool) {
	finer := cuts{}
	for _, n := range leaps {
		if i := n - d.first; i >= 0 && d.lines[i].number != "" && d.cuts.of(d.lines[i].number) < fine {
			finer[d.lines[i].number] = d.cuts.of(d.lines[i].number) + 1
		}
	}
	maps.Copy(d.cuts, finer)
	return len(finer) > 0
}
