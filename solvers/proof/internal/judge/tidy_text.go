package judge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/teaser/teaser/internal/model/syntax"
)

// edit replaces a stretch of the text.
type edit struct {
	from, to syntax.Pos
	with     string
}

// rewrite returns the text without what has been pruned, and without the labels and names that only that used.
func (t *tidier) rewrite() string {
	text, used := t.puzzle.Source.File(), map[*syntax.Decl]bool{}
	edits := t.editsOf(t.steps, used)
	for _, s := range slices.Backward(t.puzzle.File.Stmts) {
		switch {
		case !t.isAdded(s) || s.IsStep():
		case used[s.Decls[0]]:
			noteNames(s.Decls[0].Body, used)
		default:
			edits = append(edits, t.deletion(s))
		}
	}
	slices.SortFunc(edits, func(a, b edit) int { return int(b.from - a.from) })
	for _, e := range edits {
		text = text[:e.from] + e.with + text[e.to:]
	}
	return text
}

func (t *tidier) editsOf(block []*syntax.Stmt, used map[*syntax.Decl]bool) (edits []edit) {
	for _, s := range block {
		if slices.Contains(t.dropped, s) {
			edits = append(edits, t.deletion(s))
			continue
		}
		if noteNames(s.Expr, used); s.Verb == syntax.Claim && s.Label.Text != "" && t.citers[s] == nil {
			edits = append(edits, edit{s.Label.Pos, s.Label.Pos + syntax.Pos(len(s.Label.Text+": ")), ""})
		}
		if len(s.By) > 0 {
			edits = append(edits, recitation(s))
		}
		edits = append(edits, t.editsOf(s.Body, used)...)
	}
	return edits
}

func noteNames(e *syntax.Expr, used map[*syntax.Decl]bool) {
	if e != nil {
		e.Walk(func(part *syntax.Expr) { used[part.Decl] = true })
	}
}

// deletion takes out the lines of a statement that has them to itself.
func (t *tidier) deletion(s *syntax.Stmt) edit {
	text := t.puzzle.Source.File()
	from, to := strings.LastIndexByte(text[:s.Pos], '\n')+1, int(s.End)+strings.IndexByte(text[s.End:], '\n')+1
	if s.Verb == syntax.Cases {
		closing := "\n" + text[from:s.Pos] + "}\n"
		to = from + strings.Index(text[from:], closing) + len(closing)
	}
	return edit{syntax.Pos(from), syntax.Pos(to), ""}
}

// recitation writes a step's citations as they now are.
func recitation(s *syntax.Stmt) edit {
	var labels []string
	for _, c := range s.Cites {
		labels = append(labels, c.Label.Text)
	}
	last := s.By[len(s.By)-1]
	return edit{s.By[0].Pos, last.Pos + syntax.Pos(len(last.Text)), cmp.Or(strings.Join(labels, ", "), "domains")}
}
