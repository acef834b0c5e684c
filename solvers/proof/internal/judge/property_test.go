package judge_test

import (
	"context"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/puzzletest"
	"github.com/teaser/teaser/solvers/proof/internal/judge"
)

var arguments = puzzletest.Grammar{
	"cell": {"A", "B", "C", "D"},
	"k":    {"1", "2", "3", "4", "5", "6"},
	"fact": {"<cell> < <cell>", "<cell> = <k>", "<cell> != <k>", "<cell> + <cell> = <k>", "<cell> + <cell> >= <k>",
		"sum(g) = 10", "A + D = B + C", "odd(<cell>)", "false", "true", "<cell> <= <cell>", "<cell> <= <k>",
		"(A + B)^2 = A^2 + 2A * B + B^2", "A * (B + C) = A * B + <cell> * C", "(<cell> + 2<cell>) mod 3 = 1",
		"sum(e for e in g if e > 2) + sum(e for e in g if e <= 2) = sum(g)", "<cell> + <cell> + <cell> <= 9"},
	"rule": {"distinct(g)", "A + D = B + C", "sum(g) = 10", "<fact>", "same(sum(line) for line in rows(g))",
		"A + D = 5"},
	"cited": {"one", "two", "one, two", "domains", "first", "first, one", "early", "late", "early, first"},
	"by":    {"", "by <cited>", "by <cited>", "by <cited>, symmetry"},
	"step":  {"", "claim <fact> <by>", "claim possible <fact>", "wlog <fact>", "suppose <fact> {\n<run>\n}"},
	"run":   {"claim <fact> <by>\nclaim <fact> by above", "<step>\nclaim <fact>\nclaim <fact> by above, symmetry"},
	"last":  {"case <fact>", "otherwise"},
	"stage": {"keep true", "keep true", "minimize A + D", "keep not A + D determines A * D", "maximize <cell>",
		"keep <fact>"},
	"asked": {"A", "A + D", "sum(g)", "max(g)", "[A, B]"},
	"puzzle": {"find g in 1..4 {\nA B\nC D\n}\none: <rule>\ntwo: <rule>\nearly: <stage>\nlate: <stage>\n" +
		"answer <asked>\nclaim possible <fact> after early\nclaim first: <fact>\n<step>\n" +
		"cases split <by> {\ncase <fact> {\n<step>\n<step>\n}\n<last> {\n<step>\n}\n}\nclaim <fact> by split\n" +
		"<step>\nsuppose so: <fact> {\n<run>\n}\nclaim <fact> by so\nclaim <fact> by so, symmetry\n"},
}

// marker gives verdicts straight from the language's definitions, by going through every assignment.
type marker struct {
	*load.Puzzle
	all      [][]int64
	left     map[*syntax.Stmt][][]int64 // after each stage, and for nil the solutions
	classes  [][][]int64
	moves    []func([]int64) []int64 // that keep the solutions, and what meets the rules
	inForce  map[*syntax.Stmt][]*syntax.Stmt
	rivals   map[*syntax.Stmt][]*syntax.Stmt // of an `otherwise`
	verdicts map[*syntax.Stmt]judge.Verdict
	bare     map[*syntax.Stmt]bool // it follows without its images
	truths   map[*syntax.Stmt]map[[4]int64]bool
}

func newMarker(t *rapid.T, p *load.Puzzle) *marker {
	m := &marker{
		Puzzle: p, left: map[*syntax.Stmt][][]int64{}, inForce: map[*syntax.Stmt][]*syntax.Stmt{},
		rivals: map[*syntax.Stmt][]*syntax.Stmt{}, verdicts: map[*syntax.Stmt]judge.Verdict{},
		bare: map[*syntax.Stmt]bool{}, truths: map[*syntax.Stmt]map[[4]int64]bool{},
	}
	puzzletest.Assignments(p, func(a []int64) { m.all = append(m.all, slices.Clone(a)) })
	m.left[nil], _ = puzzletest.Solutions(t, p)
	for _, n := range p.Narrowings {
		m.left[n.Stmt], _ = puzzletest.Solutions(t, p.After(n.Stmt))
	}
	m.classes, _ = puzzletest.Classes(p, m.left[nil])
	ruled, _ := puzzletest.Solutions(t, p.Before(p.Narrowings[0].Stmt))
	for _, g := range p.Symmetry {
		for _, move := range g.Moves {
			loses := func(set [][]int64) bool {
				return slices.ContainsFunc(set, func(a []int64) bool { return !has(set, move.Image(a)) })
			}
			if !loses(ruled) && !loses(m.left[nil]) {
				m.moves = append(m.moves, move.Image)
			}
		}
	}
	return m
}

func has(set [][]int64, a []int64) bool {
	return slices.ContainsFunc(set, func(b []int64) bool { return slices.Equal(a, b) })
}

func (m *marker) images(a []int64) [][]int64 {
	class := [][]int64{a}
	for i := 0; i < len(class); i++ {
		for _, move := range m.moves {
			if !has(class, move(class[i])) {
				class = append(class, move(class[i]))
			}
		}
	}
	return class
}

func (m *marker) meets(a []int64, stmts ...*syntax.Stmt) bool {
	return !slices.ContainsFunc(stmts, func(s *syntax.Stmt) bool { return !m.means(s, a) })
}

func (m *marker) means(s *syntax.Stmt, a []int64) bool {
	switch {
	case s.IsStage():
		return has(m.left[s], a)
	case s.Otherwise:
		return !slices.ContainsFunc(m.rivals[s], func(other *syntax.Stmt) bool { return m.means(other, a) })
	case s.Verb == syntax.Cases:
		return slices.ContainsFunc(s.Body, func(branch *syntax.Stmt) bool {
			return m.means(branch, a) && m.meets(a, upshot(branch)...)
		})
	case m.truths[s] == nil:
		m.truths[s] = map[[4]int64]bool{}
		machine := m.NewMachine(context.Background())
		for _, b := range m.all {
			machine.Assign(b)
			m.truths[s][[4]int64(b)], _ = machine.Holds(s)
		}
	}
	return m.truths[s][[4]int64(a)]
}

func upshot(branch *syntax.Stmt) (steps []*syntax.Stmt) {
	for i := 0; i < len(branch.Body) && branch.Body[i].Verb != syntax.Wlog; i++ {
		if !branch.Body[i].Possible {
			steps = append(steps, branch.Body[i])
		}
	}
	return steps
}

func (m *marker) isFalse(s *syntax.Stmt) bool {
	return m.verdicts[s] == judge.False || slices.ContainsFunc(s.Body, m.isFalse)
}

// allows reports whether an assignment meets the conditions in force at a step, its citations, and perhaps their
// images.
func (m *marker) allows(s *syntax.Stmt, a []int64, similarly bool) bool {
	if !m.meets(a, m.inForce[s]...) || !m.meets(a, s.Cites...) {
		return false
	}
	return !similarly || !slices.ContainsFunc(m.images(a), func(image []int64) bool {
		return slices.ContainsFunc(s.Cites, func(c *syntax.Stmt) bool {
			return m.meets(image, m.inForce[c]...) && !m.means(c, image)
		})
	})
}

func (m *marker) verdict(s *syntax.Stmt) judge.Verdict {
	fits := func(a []int64) bool { return m.meets(a, m.inForce[s]...) && m.means(s, a) }
	breaks := func(a []int64) bool {
		return m.meets(a, m.inForce[s]...) && !m.means(s, a) &&
			!slices.ContainsFunc(s.Body, func(branch *syntax.Stmt) bool { return m.means(branch, a) })
	}
	lost := func(class [][]int64) bool {
		return slices.ContainsFunc(class, breaks) && !slices.ContainsFunc(class, fits)
	}
	escapes := func(similarly bool) bool {
		return slices.ContainsFunc(m.all, func(a []int64) bool { return breaks(a) && m.allows(s, a, similarly) })
	}
	switch {
	case s.Possible && !slices.ContainsFunc(m.left[syntax.LastStage(s.Cites)], fits),
		s.Verb == syntax.Wlog && slices.ContainsFunc(m.classes, lost),
		!s.Possible && s.Verb != syntax.Wlog && slices.ContainsFunc(m.left[nil], breaks):
		return judge.False
	case s.By != nil && escapes(s.Similarly):
		return judge.Gap
	}
	if m.bare[s] = !s.Similarly || !escapes(false); slices.ContainsFunc(s.Cites, m.isFalse) {
		return judge.Unsupported
	}
	return judge.Holds
}

func (m *marker) mark(block, inForce []*syntax.Stmt) {
	for _, s := range block {
		if !s.IsStep() {
			continue
		}
		for i, branch := range s.Body {
			m.rivals[branch] = s.Body[:i]
		}
		if m.inForce[s] = inForce; !s.Supposes {
			m.verdicts[s] = m.verdict(s)
		}
		for _, branch := range s.Body {
			m.mark(branch.Body, append(slices.Clip(inForce), branch))
		}
		if s.Verb == syntax.Wlog {
			inForce = append(slices.Clip(inForce), s)
		}
	}
}

func (m *marker) isFirm(s *syntax.Stmt) bool {
	grounds := slices.Concat(s.Cites, m.inForce[s])
	for i := 0; s.Verb == syntax.Cases && i < len(s.Body); i++ {
		grounds = append(grounds, upshot(s.Body[i])...)
	}
	verdict, judged := m.verdicts[s]
	return (!judged || verdict == judge.Holds) &&
		!slices.ContainsFunc(grounds, func(g *syntax.Stmt) bool { return !m.isFirm(g) })
}

func (m *marker) agree(set [][]int64) bool {
	answers, machine := map[string]bool{}, m.NewMachine(context.Background())
	for _, a := range set {
		v, _ := m.Evaluate(machine, m.Answer, a)
		answers[v.String()] = true
	}
	return len(answers) <= 1
}

func (m *marker) concludes() bool {
	keeps := !slices.ContainsFunc(m.classes, func(class [][]int64) bool { return !m.agree(class) })
	open, some := slices.Clone(m.all), false
	for _, s := range m.File.Stmts {
		if !s.IsStep() || s.Verb == syntax.Cases || s.Possible || !m.isFirm(s) {
			continue
		} else if s.SaysFalse() {
			return true
		} else if keeps || s.Verb == syntax.Claim && m.inForce[s] == nil {
			open, some = slices.DeleteFunc(open, func(a []int64) bool { return !m.means(s, a) }), true
		}
	}
	return some && m.agree(open)
}

func TestVerdictsAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		m := newMarker(t, puzzletest.Load(t, arguments.Draw(t, "puzzle", 7)))
		m.mark(m.File.Stmts, nil)
		report, err := judge.Check(context.Background(), m.Puzzle, judge.Options{}, nil)
		if err != nil || len(report.Steps) != len(m.verdicts) {
			t.Fatalf("%d steps of %d: %v\n%s", len(report.Steps), len(m.verdicts), err, m.Source.File())
		}
		for _, s := range report.Steps {
			want := m.verdicts[s.Stmt]
			if s.Verdict == judge.Gap && want != judge.False && !m.bare[s.Stmt] {
				m.verdicts[s.Stmt] = judge.Gap // a move can keep what meets the rules, and not the rules as written
			} else if s.Verdict != want {
				t.Fatalf("line %d is %s, want %s\n%s", m.Source.Line(s.Stmt.Pos), s.Verdict, want, m.Source.File())
			}
			m.confirmFollowThrough(t, s)
		}
		if want := m.concludes(); want != (report.Conclusion == judge.Concludes) ||
			report.NoSolution != (len(m.left[nil]) == 0) {
			t.Fatalf("it %s, want %v; no solution: %v\n%s", report.Conclusion, want, report.NoSolution, m.Source.File())
		}
	})
}

func (m *marker) confirmFollowThrough(t *rapid.T, s *judge.Step) {
	if s.Verdict != judge.False || s.Stmt.By == nil || s.Stmt.Similarly || s.Stmt.Verb != syntax.Claim {
		return
	}
	allowed := slices.DeleteFunc(slices.Clone(m.all), func(a []int64) bool { return !m.allows(s.Stmt, a, false) })
	follows := len(allowed) > 0 && !slices.ContainsFunc(allowed, func(a []int64) bool { return !m.means(s.Stmt, a) })
	if follows != (s.FollowsFrom != nil) || follows && m.verdicts[s.FollowsFrom] != judge.False {
		t.Fatalf("line %d follows: %v, but from %v\n%s",
			m.Source.Line(s.Stmt.Pos), follows, s.FollowsFrom, m.Source.File())
	}
}
