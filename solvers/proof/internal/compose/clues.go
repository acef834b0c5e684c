package compose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/lazy"
	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/model/value"
)

// This file words a clue, as a rule and for the puzzle's statement.

// comment adds some clues to the puzzle's statement.
func comment(clues []string) string {
	const width = 90
	lines := []string{"# You are told:"}
	for i, clue := range clues {
		if len(lines[len(lines)-1])+len(clue) >= width {
			lines = append(lines, "#")
		}
		lines[len(lines)-1] += " " + clue + map[bool]string{false: ";", true: "."}[i == len(clues)-1]
	}
	return strings.Join(lines, "\n") + "\n"
}

func (c *composer) clue(item int, k choice) string {
	text, v := "", k.values[item]
	if l, isLine := c.lineOf(c.Items[item]); isLine {
		text = "sum(" + l.text + ")"
	} else {
		text = c.naming(c.Items[item], func(l line) string { return l.text })
	}
	switch {
	case v.Kind() != value.Truth:
		return text + " = " + v.String()
	case v.IsTrue():
		return text
	case c.Items[item].Variable >= 0:
		return "not " + text
	}
	return "not (" + text + ")"
}

func (c *composer) inWords(item int, k choice) string {
	if l, isLine := c.lineOf(c.Items[item]); isLine {
		return fmt.Sprint(l.words, " adds up to ", k.values[item])
	}
	text := c.naming(c.Items[item], func(l line) string { return l.words })
	switch v, parts := k.values[item], comparison().FindStringSubmatch(text); {
	case v.Kind() != value.Truth:
		return text + " = " + v.String()
	case v.IsTrue():
		return text
	case parts != nil:
		return parts[1] + " " + opposites[parts[2]] + " " + parts[3]
	}
	return text + " is false"
}

// comparison matches one between two cells or constants.
var comparison = lazy.Regexp(`^(\w+(?:\[[\w, ]+\])?) (=|!=|<|<=|>|>=) (\w+(?:\[[\w, ]+\])?)$`)

var opposites = map[string]string{"=": "≠", "!=": "=", "<": "≥", "<=": ">", ">": "≤", ">=": "<"}

// naming returns an item's text, with a name for each line of a grid that it spells out.
func (c *composer) naming(item load.Offer, name func(line) string) string {
	text := item.Text
	if vars := core.Support(item.Nodes...); len(vars) > 1 {
		for _, l := range linesOf(c.Puzzle.Unknowns[vars[0]].Array) {
			text = strings.ReplaceAll(text, "("+c.listOf(l.vars), "("+name(l))
		}
	}
	return text
}

func (c *composer) listOf(vars []int) string {
	var names []string
	for _, x := range vars {
		names = append(names, c.Puzzle.Name(x))
	}
	return "[" + strings.Join(names, ", ") + "]"
}

// line is a row, a column or a diagonal of a grid, in the language and in words.
type line struct {
	text, words string
	vars        []int
}

// lineOf returns the line that an item adds up, if it does that.
func (c *composer) lineOf(item load.Offer) (_ line, isLine bool) {
	vars := core.Support(item.Nodes...)
	var cells []*core.Node
	for _, x := range vars {
		cells = append(cells, c.Vars[x].Node)
	}
	sum := c.Add(cells...)
	if len(vars) < 2 || slices.ContainsFunc(item.Nodes, func(n *core.Node) bool { return n != sum && !n.Is(1) }) {
		return line{}, false
	}
	for _, l := range linesOf(c.Puzzle.Unknowns[vars[0]].Array) {
		if slices.Equal(l.vars, vars) {
			return l, true
		}
	}
	return line{}, false
}

func linesOf(a *load.Array) (lines []line) {
	width, name := widthOf(a), a.Decl.Text
	if a.Shape.Depth() != 2 || width == 0 {
		return nil
	}
	height := len(a.Vars) / width
	add := func(text, words string, first, step, length int) {
		l := line{text: text, words: words + " of " + name}
		for i := range length {
			l.vars = append(l.vars, a.Vars[first+i*step])
		}
		lines = append(lines, l)
	}
	for r := range height {
		add(fmt.Sprintf("rows(%s)[%d]", name, r+1), fmt.Sprint("row ", r+1), r*width, 1, width)
	}
	for k := range width {
		add(fmt.Sprintf("cols(%s)[%d]", name, k+1), fmt.Sprint("column ", k+1), k, width, height)
	}
	if width == height {
		add("diagonals("+name+")[1]", "the diagonal from the top left", 0, width+1, width)
		add("diagonals("+name+")[2]", "the diagonal from the top right", width-1, width-1, width)
	}
	return lines
}
