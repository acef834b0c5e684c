package load

import (
	"fmt"
	"slices"
	"strings"

	"github.com/teaser/teaser/internal/model/syntax"
)

// Restated returns the puzzle's text with the params and the grids that its options gave it.
// Its `expect` lines are then about another puzzle, and are left out.
func (p *Puzzle) Restated() string { return p.Labelled(nil) }

// Labelled is Restated with labels for some statements that have none.
func (p *Puzzle) Labelled(labels map[*syntax.Stmt]string) string {
	text := p.Source.File()
	for _, s := range slices.Backward(p.File.Stmts) {
		if labels[s] != "" {
			text = text[:s.Pos] + labels[s] + ": " + text[s.Pos:]
		}
		if restated, changed := p.restate(s); changed {
			text = text[:s.Pos] + restated + text[s.End:]
		}
	}
	return text
}

func (p *Puzzle) restate(s *syntax.Stmt) (text string, changed bool) {
	switch {
	case s.Verb == syntax.Expect:
		return "", !p.IsAsWritten()
	case s.Verb == syntax.SetParam:
		n, set := p.Options.Set[s.Decls[0].Text]
		return fmt.Sprintf("param %s = %d", s.Decls[0].Text, n), set
	case !slices.ContainsFunc(s.Decls, func(d *syntax.Decl) bool { return p.recipe.grids[d] != nil }):
		return "", false
	}
	var lines []string
	for _, d := range s.Decls {
		name, picture := d.Text, p.redrawn(s, d)
		if d.Dims != nil {
			name += syntax.Printer{}.Print(&syntax.Expr{Form: syntax.ListOf, Args: d.Dims})
		}
		lines = append(lines, fmt.Sprintf("%s %s in %s%s", s.Verb, name, p.Source.Slice(s.Expr.Pos, s.Expr.End),
			picture))
	}
	return strings.Join(lines, "; "), true
}

// redrawn returns the picture of an array with the givens in force. A named cell keeps its name, and gets a rule.
func (p *Puzzle) redrawn(s *syntax.Stmt, d *syntax.Decl) string {
	givens, rows := p.Givens[d], s.Picture
	if givens == nil {
		return ""
	} else if rows == nil {
		rows = [][]syntax.Cell{make([]syntax.Cell, len(givens))}
	}
	var drawn, rules []string
	for _, row := range rows {
		var cells []string
		for _, cell := range row {
			mark := "_"
			if !cell.Hole {
				mark = "."
				if givens[0].Given != nil {
					mark = givens[0].Given.Value.String()
				}
				givens = givens[1:]
			}
			if cell.Names != nil {
				rules, mark = append(rules, "; "+cell.Names.Text+" = "+mark), cell.Names.Text
			}
			cells = append(cells, mark)
		}
		drawn = append(drawn, strings.Join(cells, " "))
	}
	rules = slices.DeleteFunc(rules, func(rule string) bool { return strings.HasSuffix(rule, ".") })
	return " { " + strings.Join(drawn, "; ") + " }" + strings.Join(rules, "")
}
