package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
)

// listed joins words as a sentence does.
func listed(words []string, conjunction string) string {
	if n := len(words); n > 1 {
		return strings.Join(words[:n-1], ", ") + " " + conjunction + " " + words[n-1]
	}
	return strings.Join(words, "")
}

// grouped writes a count with commas.
func grouped(n int64) string {
	if n < 1000 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}

func counted(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return grouped(n) + " " + noun
}

// spelt writes a small count as a word.
func spelt(n int) string {
	words := strings.Fields("no one two three four five six seven eight nine ten eleven twelve")
	if n < len(words) {
		return words[n]
	}
	return grouped(int64(n))
}

var squeezed = strings.NewReplacer(" ", "").Replace

func quoted(text string) string { return "`" + strings.Join(strings.Fields(text), " ") + "`" }

// choice writes the values that a variable may have, to follow "is".
func (w *writer) choice(x int, set intset.Set) string {

	numeric := w.valueOf(x, set.Min()).Kind() == value.Number && w.isNumber(x)
	switch {
	case numeric && len(set) == 1 && set.Size() > 3:
		return fmt.Sprintf("from %d to %d", set.Min(), set.Max())
	case numeric && set.Size() > maxSpelt/2 && isProgression(set) && set.Min()%set.Stride() == 0:
		return fmt.Sprintf("a multiple of %d from %d to %d", set.Stride(), set.Min(), set.Max())
	case numeric && set.Size() > maxSpelt/2 && isProgression(set):
		return fmt.Sprintf("one of %d, %d, %d and so on to %d", set.Min(), set.At(1), set.At(2), set.Max())
	case set.Size() > maxSpelt && numeric:
		return fmt.Sprintf("one of %s from %d to %d", counted(set.Size(), "value"), set.Min(), set.Max())
	case set.Size() > maxSpelt:
		return "one of " + counted(set.Size(), "value")
	}
	return listed(w.valueTexts(x, set), "or")
}

func (w *writer) valueTexts(x int, set intset.Set) (texts []string) {
	for v := range set.Values() {
		texts = append(texts, w.valueOf(x, v).String())
	}
	return texts
}

// state puts the values of a variable into words.
func (w *writer) state(x int, set intset.Set) string {
	const fewGone = 2
	gone := w.declared[x].Without(set)
	switch {
	case set.Size() == 1 && w.valueOf(x, set.Min()).Kind() == value.Number:
		return w.spoken(x) + " = " + w.choice(x, set)
	case gone.Size() <= fewGone && set.Size() > 2*fewGone && len(gone) > 0:
		return w.spoken(x) + " is not " + listed(w.valueTexts(x, gone), "or")
	}
	return w.spoken(x) + " is " + w.choice(x, set)
}

// citation is how a step is referred to: by its number, or by the puzzle's own claims that have made it.
type citation struct {
	step   string
	claims []*syntax.Stmt
}

// ruleName says where a statement is.
func (w *writer) ruleName(s *syntax.Stmt) string {
	if w.byLabel && s.Label.Text != "" {
		return s.Label.Text
	}
	return fmt.Sprint("line ", w.puzzle.Source.Line(s.Pos))
}

// origins returns the statements and the steps that some facts stand for.
func (w *writer) origins(facts []*fact) (stmts []*syntax.Stmt, steps []string) {
	for _, f := range slices.SortedFunc(slices.Values(facts), bySerial) {
		if _, made := w.sources[f]; f.silent && !made {
			f = f.uses[0]
		}
		for _, c := range f.clues {
			if c.IsRule() || c.Stmt.Verb == syntax.Keep {
				stmts = append(stmts, c.Stmt)
			}
		}
		stmts = append(stmts, w.sources[f].claims...)
		if step := w.sources[f].step; step != "" && !slices.Contains(steps, step) {
			steps = append(steps, step)
		}
	}
	slices.SortStableFunc(stmts, func(a, b *syntax.Stmt) int { return int(a.Pos - b.Pos) })
	return slices.Compact(stmts), steps
}

// cite writes where some facts come from, in brackets after a space, or is empty if they are all givens.
func (w *writer) cite(facts []*fact, more ...*syntax.Stmt) string {
	stmts, steps := w.origins(facts)
	var labels, lines []string
	for _, s := range append(stmts, more...) {
		if line, bare := strings.CutPrefix(w.ruleName(s), "line "); !bare {
			labels = append(labels, line)
		} else if !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	var parts []string
	for i, list := range [][]string{labels, lines, steps} {
		noun := [][2]string{{"", ""}, {"line ", "lines "}, {"step ", "steps "}}[i]
		if list != nil {
			parts = append(parts, noun[min(len(list)-1, 1)]+strings.Join(list, ", "))
		}
	}
	if parts == nil {
		return ""
	}
	return " (" + strings.Join(parts, "; ") + ")"
}

func capital(sentence string) string { return strings.ToUpper(sentence[:1]) + sentence[1:] }

func either[T string | intset.Set](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
