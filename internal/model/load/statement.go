package load

import (
	"slices"
	"strings"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/model/syntax"
)

// Opening returns where the opening comment starts and ends: the first lines that are only comment, before any
// statement but a title, a source or a param. If there is none, both are where it would go.
func (p *Puzzle) Opening() (from, to int) {
	text, limit := p.Source.File(), len(p.Source.File())
	if i := slices.IndexFunc(p.File.Stmts, func(s *syntax.Stmt) bool {
		return s.Verb != syntax.Title && s.Verb != syntax.Credit && s.Verb != syntax.SetParam
	}); i >= 0 {
		limit = min(limit, int(p.File.Stmts[i].Pos))
	}
	at := 0
	for line := range strings.Lines(text[:limit]) {
		if isComment := strings.HasPrefix(strings.TrimSpace(line), "#"); !isComment && to > 0 {
			break
		} else if isComment && to == 0 {
			from, to = at, at+len(line)
		} else if isComment {
			to += len(line)
		}
		at += len(line)
	}
	if to == 0 {
		at = strings.LastIndex(text[:limit], "\n") + 1
		return at, at
	}
	return from, to
}

// Statement returns the opening comment in paragraphs, less its marks.
func (p *Puzzle) Statement() string {
	from, to := p.Opening()
	var words strings.Builder
	for line := range strings.Lines(p.Source.File()[from:to]) {
		if line = strings.TrimSpace(strings.TrimLeft(strings.TrimSpace(line), "#")); line == "" {
			words.WriteString("\n")
		} else {
			words.WriteString(line + " ")
		}
	}
	return strings.TrimSpace(strings.ReplaceAll(words.String(), " \n", "\n"))
}

// Told returns the numbers of the variables that a picture, or a rule such as `D = 5`, gives outright.
func (p *Puzzle) Told() map[int]int64 {
	told := map[int]int64{}
	for _, c := range p.Clues {
		e := c.Stmt.Expr
		isPlain := c.IsRule() && e.Form == syntax.Chain && len(e.Ops) == 1 && e.Ops[0] == "=" &&
			(e.Args[0].Form == syntax.Name || e.Args[0].Form == syntax.Index) && !slices.ContainsFunc(e.Args, isWorkedOut)
		if x, v, fixes := core.Equation(c.Node); fixes && x.Op == core.Var && (c.Stmt.Verb == syntax.Find || isPlain) {
			told[x.Index] = v
		}
	}
	return told
}

func isWorkedOut(e *syntax.Expr) bool {
	return e.Decl != nil && e.Decl.Role == syntax.Let ||
		!slices.Contains([]syntax.Form{syntax.Name, syntax.Index, syntax.Literal, syntax.Unary}, e.Form)
}
