package audit_test

import (
	"context"
	"fmt"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
	"github.com/teaser/teaser/internal/puzzletest"
	"github.com/teaser/teaser/solvers/proof/internal/audit"
	"github.com/teaser/teaser/solvers/proof/internal/judge"
)

func TestMain(m *testing.M) {
	puzzletest.Seed(150)
	os.Exit(m.Run())
}

var clued = puzzletest.Grammar{
	"cell": {"A", "B", "C"},
	"k":    {"1", "2", "3", "4", "5", "6"},
	"rule": {
		"distinct(A, B, C)", "<cell> < <cell>", "<cell> + <cell> = <k>", "<cell> != <k>", "<cell> = 2h",
		"<cell> + h >= <k>",
	},
	"narrow": {"", "", "maximize <cell> + <cell>", "keep A determines B"},
	"answer": {"", "answer <cell>", "answer A + B", "answer {A, C}"},
	"puzzle": {"find A, B, C in 1..4\nhelper h in 0..2\n<rule>\n<rule>\n<rule>\n<narrow>\n<answer>"},
}

func outcome(t *rapid.T, p *load.Puzzle) (keys []string) {
	solutions, _ := puzzletest.Solutions(t, p)
	for _, s := range solutions {
		keys = append(keys, puzzletest.Key(p, s))
	}
	if p.Answer != nil {
		answers, _ := puzzletest.Values(p, p.Answer, solutions)
		keys = nil
		for _, v := range value.NewSet(answers).Items() {
			keys = append(keys, v.String())
		}
	}
	return keys
}

// spare returns the places of the rules, and then the stages, without which the outcome is the same.
func spare(t *rapid.T, p *load.Puzzle, whole []string) (places []syntax.Pos) {
	for i, c := range p.Clues {
		if slices.Equal(outcome(t, p.Without(i)), whole) {
			places = append(places, c.Pos)
		}
	}
	for i, n := range p.Narrowings {
		if slices.Equal(outcome(t, p.WithoutStage(i)), whole) {
			places = append(places, n.Stmt.Pos)
		}
	}
	return places
}

func TestAuditAgreesWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := puzzletest.Load(t, clued.Draw(t, "puzzle", 5))
		whole := outcome(t, p)
		want := spare(t, p, whole)
		var got []syntax.Pos
		found, err := audit.Audit(context.Background(), p, judge.Options{})
		for _, c := range found.Redundant {
			got = append(got, c.Pos)
		}
		for _, s := range found.SpareStages {
			got = append(got, s.Pos)
		}
		for _, m := range found.Mends {
			given := p.Name(m.Variable) + " = " + fmt.Sprint(m.Solution[m.Variable])
			if len(outcome(t, puzzletest.Load(t, p.Source.File()+"\n"+given))) != 1 {
				t.Fatalf("%s does not mend\n%s", given, p.Source.File())
			}
		}
		if err != nil || found.Outcomes.Int64() != int64(len(whole)) || found.Unique != (len(whole) == 1) ||
			len(found.Examples) != min(len(whole), 2) ||
			!slices.Equal(got, want) {
			t.Fatalf("%v: %+v, want %v of %v\n%s", err, found, want, whole, p.Source.File())
		}
	})
}
